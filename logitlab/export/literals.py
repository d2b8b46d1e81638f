"""Values as Python source. Users' text enters a script only through `text`, and never in a comment."""

import textwrap
from collections.abc import Iterable

from logitlab.arrays import Floats
from logitlab.data.cells import number_text

WIDTH = 72
MOST_BRIEF_LINES = 5


def text(value: str) -> str:
    written = repr(value)
    return written if "'" in value or '"' in value else f'"{written[1:-1]}"'


def enclosed(opening: str, items: Iterable[str], closing: str) -> str:
    """On one line if it fits, else on as few as hold the items whole."""
    items = list(items)
    line = opening + ", ".join(items) + closing
    if len(line) <= WIDTH:
        return line
    rows: list[str] = []
    for item in items:
        if rows and len(rows[-1]) + len(item) + 2 <= WIDTH:
            rows[-1] += f" {item},"
        else:
            rows.append(indented(f"{item},"))
    return lines(opening, *rows, closing)


def texts(name: str, values: Iterable[str]) -> str:
    return enclosed(f"{name} = [", map(text, values), "]")


def matrix(name: str, rows: Floats, brief: bool) -> str:
    """With every digit. A brief one is only to be looked at."""
    wrap = textwrap.TextWrapper(WIDTH, subsequent_indent=" ", break_on_hyphens=False).wrap
    lines = [line for row in rows.tolist() for line in wrap(f"{row},")]
    if brief and len(lines) > 2 * MOST_BRIEF_LINES:
        lines = [*lines[:MOST_BRIEF_LINES], f"… {rows.size:,} numbers in all"]  # untranslated
    return "\n".join([f"{name} = np.array([", *map(indented, lines), "])"])


def vector(name: str, values: Iterable[float]) -> str:
    return enclosed(f"{name} = np.array([", map(number_text, values), "])")


def numbers(values: Iterable[float]) -> str:
    return ", ".join(map(number_text, values))


def mean(values: str, cases: str | None) -> str:
    return f"np.average({values}, weights={cases})" if cases else f"np.mean({values})"


def comment(sentences: str) -> str:
    return textwrap.fill(sentences, WIDTH, initial_indent="# ", subsequent_indent="# ")


def indented(code: str) -> str:
    return "\n".join(f"    {line}" if line else "" for line in code.split("\n"))


def lines(*parts: str | bool | None) -> str:
    """A part that is False or None is left out, so that `condition and "code"` is an optional line."""
    return "\n".join(part for part in parts if isinstance(part, str))
