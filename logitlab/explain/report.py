"""A table of results as text, which the window, the command line and each kind of file lay out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from logitlab.explain.worksheet import term_title
from logitlab.learn.terms import Monomial, Terms
from logitlab.messages import language, tr
from logitlab.predictors import Predictors
from logitlab.wording import isolated


class Entry(NamedTuple):
    text: str = ""
    exact: tuple[str, ...] = ("",)  # for a spreadsheet: with every digit, and an interval as two cells


def titled(text: str) -> Entry:
    return Entry(text, (text,))


def valued(text: str, value: float) -> Entry:
    return Entry(text, (repr(float(value)),))


class Line(NamedTuple):
    """What a row is about. A heading stands over the levels of a categorical feature."""

    kind: Literal["term", "level", "heading", "test"]
    name: Entry
    monomial: Monomial = ()
    predictor: int | None = None  # if there is just one in it
    aside: str = ""  # after a heading's name

    @property
    def title(self) -> str:
        return tr("{name} ({aside})", name=self.name.text, aside=self.aside) if self.aside else self.name.text


@dataclass(frozen=True, eq=False)
class Block:
    header: Sequence[Entry]
    lines: Sequence[Line]
    numbers: Callable[[Line], Sequence[Entry]]  # on demand, since the window shows a few rows of thousands
    title: str = ""

    def numbers_of(self, line: Line) -> Sequence[Entry]:
        """Where there are none, each column is blank."""
        given = () if line.kind == "heading" else self.numbers(line)
        return given or [Entry("", ("",) * len(title.exact)) for title in self.header[1:]]

    def rows(self) -> Iterator[tuple[Line, list[str]]]:
        """Each line with its texts, its title first."""
        for line in self.lines:
            yield line, [line.title, *(entry.text for entry in self.numbers_of(line))]


class Report(NamedTuple):
    title: str
    above: list[str]
    blocks: list[Block]
    below: list[str]


def term_lines(terms: Terms, predictors: Predictors) -> tuple[Line, ...]:
    """A line a term, with the levels under their feature."""
    return _term_lines(terms, predictors, language())


@lru_cache(maxsize=4)
def _term_lines(terms: Terms, predictors: Predictors, _language: str) -> tuple[Line, ...]:
    lines: list[Line] = []
    for term, monomial in enumerate(terms.monomials):
        name = titled(term_title(terms, term, predictors.features))
        owners = {predictors.owners[feature] for feature in monomial}
        owner = owners.pop() if len(owners) == 1 else None
        if owner is None or not (predictor := predictors[owner]).levels:
            lines.append(Line("term", name, monomial, owner))
            continue
        if (place := predictors.columns[owner].index(monomial[0])) == 0:
            reference = predictor.levels[predictor.reference]
            exact = tr("{name}[{level}] (reference)", name=predictor.name, level=reference)
            aside = tr("reference: {level}", level=isolated(reference))
            lines.append(Line("heading", Entry(isolated(predictor.name), (exact,)), (), owner, aside))
        level = isolated(predictor.levels[predictor.compared[place]])
        lines.append(Line("level", name._replace(text=level), monomial, owner))
    return tuple(lines)
