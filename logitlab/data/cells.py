"""What the text of one cell means, and how a sentence shows it."""

import re
import unicodedata
from collections.abc import Sequence

# Exact spellings, so that "Na", "None" and "-" can still name a class.
MISSING = frozenset({"", "?", "NA", "na", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NAN", "NULL", "null"})

_NUMBER = re.compile(r"[+-]?(?:(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:e[+-]?[0-9]+)?|inf|infinity)")
_LONGEST_QUOTE = 40
_LONGEST_LIST = 12


def folded(text: str) -> str:
    """The form in which names are compared: without case, padding, subscripts or full-width letters."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def plain_number(text: str) -> float | None:
    """The value of a number written with a decimal point. Unlike `float`, this refuses 1_000 and nan."""
    text = text.strip().lower().replace("−", "-")
    return float(text) if _NUMBER.fullmatch(text) else None


def number_text(number: float) -> str:
    """The shortest text that reads back as this number."""
    return repr(float(number) + 0.0).removesuffix(".0")  # adding zero turns −0 into 0


def value_key(text: str) -> str:
    """Equal for all spellings of one value, such as "Yes" and " yes", or "1" and "+1.0"."""
    key = folded(text)
    number = plain_number(key)
    return key if number is None else number_text(number)


def quoted(text: str) -> str:
    """A cell or a name, short enough for a sentence of one line."""
    text = " ".join(text.split())
    return f"“{text}”" if len(text) <= _LONGEST_QUOTE else f"“{text[:_LONGEST_QUOTE]}…”"


def listed(names: Sequence[str]) -> str:
    shown = [quoted(name) for name in names[:_LONGEST_LIST]]
    if len(names) > _LONGEST_LIST:
        shown.append(f"{len(names) - _LONGEST_LIST:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))
