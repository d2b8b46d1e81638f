"""Terms and cases as they are typed, by the predictors' names."""

import csv
import re
from collections.abc import Sequence
from contextlib import suppress

from logitlab.built_in_names import shown
from logitlab.data.categories import level_number
from logitlab.data.cells import folded, listed, quoted
from logitlab.errors import InputError, input_error
from logitlab.learn.terms import NamedTerm
from logitlab.limits import MAX_DEGREE, check_range
from logitlab.messages import tr, tr_later
from logitlab.predictors import Predictors
from logitlab.typed_numbers import parse_amount, parse_numbers, refuse_per_cent


def parse_names(text: str, separator: str = ",") -> tuple[str, ...]:
    """Quotes keep a separator within a name."""
    names = next(csv.reader([" ".join(text.splitlines())], delimiter=separator, skipinitialspace=True))
    return tuple(name.strip() for name in names)


def parse_term(text: str, names: Sequence[str]) -> NamedTerm:
    """Such as `gre*gpa` or `age^2`. A name that holds one of those signs is still a name."""
    known = {folded(spelling): name for name in names for spelling in (shown(name), name)}
    known |= {name: name for name in names}

    def named(part: str) -> str | None:
        return known.get(part.strip()) or known.get(folded(part))

    term: list[str] = []
    for factor in [text] if named(text) else text.replace("**", "^").split("*"):
        raised = None if named(factor) else re.fullmatch(r"(.*)\^\s*(\d{1,9})\s*", factor)
        base, power = (raised[1], int(raised[2])) if raised else (factor, 1)
        if not (name := named(base)):
            if (level := re.fullmatch(r"(.+)\[.*\]\s*", base)) and (owner := named(level[1])):
                message = tr_later(
                    "A level is no term by itself: write {name}, which stands for all its levels."
                )
                raise input_error(message, name=quoted(owner))
            if re.search("[:+]", base) and all(map(named, re.split("[:+]", base))):
                message = tr_later("Write {term} with commas between terms, and * for an interaction.")
                raise input_error(message, term=quoted(text))
            message = tr_later("The term {term} needs {name}, which is not one of {names}.")
            raise input_error(message, term=quoted(text), name=quoted(base), names=listed(names))
        check_range(tr("A term’s degree"), power, (1, MAX_DEGREE))
        term += [name] * power
    return tuple(term)


def parse_case(text: str, predictors: Predictors) -> tuple[float, ...]:
    """A value for each predictor: a number, or the name of a level."""
    if not predictors.has_levels:
        refuse_per_cent(text)
        with suppress(InputError):
            if len(values := parse_numbers(text, len(predictors))) == len(predictors):
                return values
        message = tr_later("--at needs one number for each feature ({names}), not “{text}”.")
        raise input_error(message, names=tr(", ").join(map(shown, predictors.names)), text=text)
    for parts in (*(parse_names(text, separator) for separator in ";,；，"), text.split(), [text]):
        if len(parts) == len(predictors):
            return tuple(
                level_number(each.name, each.levels, part) if each.levels else parse_amount(part)
                for each, part in zip(predictors, parts, strict=True)
            )
    message = tr_later("--at needs a number or a level for each feature ({names}), not “{text}”.")
    raise input_error(message, names=tr(", ").join(map(shown, predictors.names)), text=text)
