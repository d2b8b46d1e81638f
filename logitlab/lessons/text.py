r"""A lesson's text: plain words, `**bold**`, a `$formula$`, and `{name}` or `{name:2}` for a live number.

`\*` and `\$` are those signs themselves. Nothing else is markup, so a text can load nothing.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from logitlab.cancel import checkpoint
from logitlab.lessons.quantities import QUANTITIES
from logitlab.lessons.quantity import Shown
from logitlab.limits import MAX_MODELS
from logitlab.particles import with_particles

ABSENT = "–"
_BLANK = re.compile(rf"\{{({'|'.join(QUANTITIES)})(?::([1-{MAX_MODELS}]))?\}}")
MOST_FORMULAS = 16  # in one text
# As in Pandoc, a formula hugs its dollars and no digit follows it, so "$5 or $6" is none.
_MARKUP = re.compile(rf"{_BLANK.pattern}|\\([*$])|\$([^\s$](?:[^$]*[^\s$\\])?)\$(?!\d)|\*\*")


class Blank(NamedTuple):
    name: str
    model: int = 0  # of those that are compared

    def __str__(self) -> str:
        return f"{{{self.name}:{self.model + 1}}}" if self.model else f"{{{self.name}}}"


@dataclass(frozen=True)
class Maths:
    latex: str

    def __str__(self) -> str:
        return f"${self.latex}$"


@dataclass(frozen=True)
class Bold:
    begins: bool

    def __str__(self) -> str:
        return ""


def pieces(text: str) -> list[str | Blank | Maths | Bold]:
    found: list[str | Blank | Maths | Bold] = []
    position, formulas, opened = 0, 0, None
    for match in _MARKUP.finditer(text):
        name, model, sign, latex = match.groups()
        found.append(text[position : match.start()])
        position, formulas = match.end(), formulas + bool(latex)
        if name:
            found.append(Blank(name, int(model or 1) - 1))
        elif latex:
            found.append(Maths(latex) if formulas <= MOST_FORMULAS else match[0])
        elif sign:
            found.append(sign)
        elif opened is None:
            opened = len(found)
            found.append(match[0])  # until its pair comes
        else:
            found[opened], opened = Bold(True), None
            found.append(Bold(False))
    return [piece for piece in (*found, text[position:]) if piece]


def formulas_of(text: str) -> list[str]:
    """With those past the limit."""
    return [match[4] for match in _MARKUP.finditer(text) if match[4]]


def from_plain(text: str) -> str:
    """The same text, of a lesson from before there was markup."""
    is_read_alike = "".join(map(str, pieces(text))) == text and not any(
        isinstance(p, Maths) for p in pieces(text)
    )
    return text if is_read_alike else re.sub(r"[*$]", r"\\\g<0>", text)


def blanks(*texts: str) -> set[Blank]:
    return {piece for text in texts for piece in pieces(text) if isinstance(piece, Blank)}


def read_blanks(wanted: Iterable[Blank], models: Sequence[Shown | None]) -> dict[Blank, str]:
    values = {}
    for blank in wanted:
        checkpoint()
        quantity, shown = QUANTITIES[blank.name], models[blank.model] if blank.model < len(models) else None
        value = quantity.value(shown) if shown else None
        values[blank] = ABSENT if value is None else quantity.write(value)
    return values


def agreeing(text: str, values: Mapping[Blank, str]) -> str:
    """With the Korean particles that those values take."""
    return with_particles(text, lambda name: next((values.get(each, "") for each in blanks(name)), ""))


def filled(text: str, values: Mapping[Blank, str]) -> str:
    parts = pieces(agreeing(text, values))
    return "".join(values.get(piece, "…") if isinstance(piece, Blank) else str(piece) for piece in parts)
