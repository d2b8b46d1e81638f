"""A lesson's text is plain. Only `{name}` or `{name:2}`, with a name from the table, stands for a number."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from logitlab.cancel import checkpoint
from logitlab.lessons.quantities import QUANTITIES, Shown
from logitlab.limits import MAX_MODELS

ABSENT = "–"
_BLANK = re.compile(rf"\{{({'|'.join(QUANTITIES)})(?::([1-{MAX_MODELS}]))?\}}")


class Blank(NamedTuple):
    name: str
    model: int = 0  # of those that are compared

    def __str__(self) -> str:
        return f"{{{self.name}:{self.model + 1}}}" if self.model else f"{{{self.name}}}"


def pieces(text: str) -> list[str | Blank]:
    found: list[str | Blank] = []
    position = 0
    for match in _BLANK.finditer(text):
        found += [text[position : match.start()], Blank(match[1], int(match[2] or 1) - 1)]
        position = match.end()
    return [piece for piece in (*found, text[position:]) if piece]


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


def filled(text: str, values: Mapping[Blank, str]) -> str:
    return "".join(piece if isinstance(piece, str) else values.get(piece, "…") for piece in pieces(text))
