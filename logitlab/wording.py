"""Numbers and text as people read them."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from unicodedata import bidirectional, category, east_asian_width

from logitlab.built_in_names import shown
from logitlab.han_spacing import HAN
from logitlab.messages import tr_as

MINUS = "−"
ISOLATES = "\u2068\u2069"  # invisible brackets, within which text has its own direction
_RIGHT_TO_LEFT = {"R", "AL", "AN", "RLE", "RLO", "RLI"}
HANGUL = "가-힣ㄱ-ㆎ"  # as ranges in a pattern
_INVISIBLE = "Cf"  # untranslated: Unicode's category
_FULL_STOPS = ("。", "！", "？", "：", "；", "。”", "。）")  # each has its own room after it
# A flag's second half, what follows a joiner, a skin tone, and the vowel or end of a decomposed syllable.
_CONTINUES = re.compile("^[\U0001f1e6-\U0001f1ff]{2}$|\u200d.$|[\u200d\U0001f3fb-\U0001f3ff\u1160-\u11ff]$")


def significant(value: float, digits: int) -> float:
    """Rounded to so many significant digits."""
    return float(f"{value:.{digits}g}")


def number(value: float, digits: int = 3) -> str:
    """To a few significant digits, with a true minus sign, and an exponent only at the extremes."""
    rounded = significant(value, digits) + 0.0
    if rounded == 0 or 1e-4 <= abs(rounded) < 10 ** max(7, digits):
        text = f"{rounded:,.0f}" if rounded.is_integer() else f"{rounded:,.{digits}g}"
    else:
        mantissa, exponent = f"{rounded:.{digits - 1}e}".split("e")
        text = f"{float(mantissa):.{digits}g}e{int(exponent)}"
    return text.replace("-", MINUS)


def steady(value: float, decimals: int = 2) -> str:
    """With fixed decimals where they say enough, so that a changing number does not jitter."""
    if value == 0 or 10.0 ** (1 - decimals) <= abs(value) < 1000:
        return f"{value + 0.0:.{decimals}f}".replace("-", MINUS)
    return number(value, 2 if abs(value) < 1 else 4 if abs(value) < 1e7 else 3)


def percent(share: float) -> str:
    """To a tenth, and never rounded to 0% or 100% unless it is so."""
    tenths = round(share * 1000)
    if 0 < share < 1 and tenths in (0, 1000):
        return "<0.1%" if tenths == 0 else ">99.9%"
    return f"{tenths / 10:g}%"


def as_title(phrase: str) -> str:
    """With an initial capital, in scripts that have them. A symbol such as k or kNN keeps its case."""
    first_word = "".join(takewhile(lambda letter: not is_wide(letter), phrase.partition(" ")[0])).rstrip(",")
    return phrase[0].upper() + phrase[1:] if len(first_word) > 1 and first_word.islower() else phrase


def in_capitals(heading: str) -> str:
    """Not among Chinese or Korean, where the odd Latin word would shout."""
    return heading if script_of(heading) else heading.upper()


def joined(sentences: Iterable[str | None]) -> str:
    """Those that are not empty, as a paragraph. Chinese has no space between them."""
    text = ""
    for sentence in filter(None, sentences):
        text += sentence if not text or text.endswith(_FULL_STOPS) else f" {sentence}"
    return text


def clauses(parts: Iterable[str]) -> str:
    """With commas between. Chinese has another comma for a list of names."""
    return tr_as("between clauses", ", ").join(parts)


def script_of(text: str) -> str:
    """It is "ko" if the text has any Hangul, "zh" if it has Chinese characters, and otherwise ""."""
    if text.isascii():
        return ""
    return "ko" if re.search(f"[{HANGUL}]", text) else "zh" if re.search(f"[{HAN}]", text) else ""


def is_wide(letter: str) -> bool:
    return east_asian_width(letter) in "WF"


def graphemes(text: str) -> Iterator[str]:
    """What a reader takes for single characters, such as a letter with its accents."""
    found = ""
    for letter in text:
        if found and not (category(letter)[0] == "M" or _CONTINUES.search(found[-2:] + letter)):
            yield found
            found = ""
        found += letter
    if found:
        yield found


def start_of(text: str, most: int) -> str:
    """Its start, of at most so many code points, and never with half a character."""
    return text if len(text) <= most else "".join(list(graphemes(text[: most + 1]))[:-1])


def columns(text: str) -> int:
    """Its width in a terminal, where a Chinese or Korean character takes two."""
    if text.isascii():
        return len(text)
    return sum(1 + is_wide(each[0]) for each in graphemes(text) if category(each[0]) != _INVISIBLE)


def padding(text: str, width: int) -> str:
    return " " * (width - columns(text))


def isolated(name: str) -> str:
    """For showing a name among other text. A Hebrew or Arabic one would reorder the numbers beside it."""
    name = shown(name)
    if name.isascii() or _RIGHT_TO_LEFT.isdisjoint(map(bidirectional, name)):
        return name
    return ISOLATES[0] + without_isolates(name) + ISOLATES[1]


def without_isolates(text: str) -> str:
    """For text that goes to a terminal, a file or the clipboard."""
    return text.replace(ISOLATES[0], "").replace(ISOLATES[1], "")


def encodable(text: str) -> str:
    """Without the halves of surrogate pairs that a file's name or cut text may hold, and UTF-8 cannot."""
    return text.encode(errors="replace").decode()
