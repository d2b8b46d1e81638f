"""Numbers and text as people read them."""

from unicodedata import bidirectional

MINUS = "−"
ISOLATES = "\u2068\u2069"  # invisible brackets, within which text has its own direction
_RIGHT_TO_LEFT = {"R", "AL", "AN", "RLE", "RLO", "RLI"}


def number(value: float, digits: int = 3) -> str:
    """To a few significant digits, with a true minus sign, and an exponent only at the extremes."""
    rounded = float(f"{value:.{digits}g}") + 0.0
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
    first_word = phrase.partition(" ")[0].rstrip(",")
    return phrase[0].upper() + phrase[1:] if len(first_word) > 1 and first_word.islower() else phrase


def isolated(name: str) -> str:
    """For showing a name among other text. A Hebrew or Arabic one would reorder the numbers beside it."""
    if name.isascii() or _RIGHT_TO_LEFT.isdisjoint(map(bidirectional, name)):
        return name
    return ISOLATES[0] + without_isolates(name) + ISOLATES[1]


def without_isolates(text: str) -> str:
    """For text that goes to a terminal, a file or the clipboard."""
    return text.replace(ISOLATES[0], "").replace(ISOLATES[1], "")


def encodable(text: str) -> str:
    """Without the halves of surrogate pairs that a file's name or cut text may hold, and UTF-8 cannot."""
    return text.encode(errors="replace").decode()
