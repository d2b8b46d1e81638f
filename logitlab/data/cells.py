"""What the text of one cell means, and how a sentence shows it."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from logitlab.built_in_names import shown
from logitlab.messages import tr, tr_count
from logitlab.typed_numbers import plain_number
from logitlab.wording import start_of

# Exact spellings, so that "Na" and "None" can still name a class.
MISSING = frozenset(
    {"", "?", "NA", "na", "N/A", "N/a", "n/a", "N.A.", "n.a.", "<NA>", "NaN", "nan", "NAN"}
    | {"NULL", "null", "\\N"}
    | {"#N/A", "#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#SPILL!", "#CALC!", "#ERROR!"}
    | {"#NV", "#WERT!", "#ZAHL!", "#BEZUG!"}
)
# These are gaps only in some columns: beside "+", "-" is a class, and beside "Mild", so is "None".
GAP_SIGNS = frozenset({".", "..", "...", "…", "-", "--", "---", "–", "—", "——", "−", "－", "/"})
GAP_WORDS = re.compile(r"None|(?i:missing|null|n/?a)|\.[a-z]|Err:\d+|缺失|결측")

_LONGEST_QUOTE = 40


def folded(text: str) -> str:
    """The form in which names are compared: without case, padding, subscripts or full-width letters."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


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
    text = " ".join(shown(text).split())
    return tr("“{text}”", text=text if len(text) <= _LONGEST_QUOTE else f"{start_of(text, _LONGEST_QUOTE)}…")


def listed(names: Sequence[str], write: Callable[[str], str] = quoted, most: int = 12) -> str:
    """Such as “a”, “b” and “c”. With `write=str`, there are no quotes."""
    items = [write(shown(name)) for name in names[:most]]
    if len(names) > most:
        items.append(tr_count("{count} more", "{count} more", len(names) - most))
    if len(items) < 2:
        return "".join(items)
    return tr("{items} and {last}", items=tr(", ").join(items[:-1]), last=items[-1])
