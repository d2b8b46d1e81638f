"""Where a line may end. Chinese breaks between characters, and Korean only at spaces.

Qt follows Unicode's rules, which suit Chinese, but would break a Korean word between any two syllables.
"""

import re
from collections.abc import Callable, Iterator

from logitlab.wording import HANGUL, columns, graphemes, is_wide

JOINER = "\ufeff"  # invisible, and no line ends at it. Unlike U+2060, it needs no font besides Inter
BREAK = "\u200b"  # invisible, and a line may end at it
_SYLLABLES = re.compile(f"(?<![{HANGUL}])[{HANGUL}]{{1,12}}(?![{HANGUL}])")  # more might not fit on a line
_OPENING = "([{“‘（［｛〈《「『【〔"
_CLOSING = ")]}”’）］｝〉》」』】〕，。、；：！？％…—·,.;:!?%"


def unbroken(text: str) -> str:
    """For Qt to wrap: a Korean word holds together, and a particle stays with its number or name."""

    def join(word: re.Match[str]) -> str:
        before, after = text[word.start() - 1 : word.start()], text[word.end() : word.end() + 1]
        is_particle = before.strip() not in ("", "·", "/", ",", JOINER)
        return JOINER * is_particle + JOINER.join(word[0]) + JOINER * after.isalnum()

    return text if text.isascii() else _SYLLABLES.sub(join, text)


def without_marks(text: str) -> str:
    """As it was before `unbroken`."""
    return text.replace(JOINER, "").replace(BREAK, "")


def may_break(before: str, after: str) -> bool:
    """Between two characters that have no space between them."""
    is_chinese = any(is_wide(each) and not _SYLLABLES.match(each) for each in (before, after))
    return is_chinese and before not in _OPENING and after not in _CLOSING and not _SYLLABLES.match(after)


def words(text: str) -> Iterator[tuple[str, str]]:
    """The pieces that stay on one line, each after the space that goes before it, or ""."""
    for spaced in text.split():
        space, word = " ", ""
        for letter in graphemes(spaced):
            if word and may_break(word[-1], letter[0]):
                yield space, word
                space, word = "", ""
            word += letter
        yield space, word


def lines_of(text: str, room: float, width_of: Callable[[str], float] = columns) -> list[str]:
    """For a terminal, unless given another measure. A word that is too long has a line to itself."""
    lines: list[str] = []
    for space, word in words(text):
        if lines and width_of(lines[-1] + space + word) <= room:
            lines[-1] += space + word
        else:
            lines.append(word)
    return lines
