"""The one kind of error that users are meant to see."""

import re

from logitlab.messages import tr

_LONGEST_CAUSE = 240
# How msgspec says that something is past its limit.
_TOO_LONG = re.compile(r"Expected `(array|object|str)` of length <= (\d+) - at `\$\.([^`]{1,100})`")


class InputError(Exception):
    """Input that cannot be used. The message is one plain sentence that names the cause."""


def input_error(message: str, /, **blanks: object) -> InputError:
    """With a message that is translated and filled in, as by `tr`."""
    return InputError(tr(message, **blanks))


def cause_of(error: Exception) -> str:
    """Why a file was refused, as one short line. Most of a parser's own words stay in English."""
    text = " ".join(str(error).split())
    if isinstance(error, InputError) and len(text) <= _LONGEST_CAUSE:
        return text
    if found := _TOO_LONG.fullmatch(text):
        limit, place = int(found[2]), found[3]
        if found[1] == "str":
            return tr("“{place}” is longer than the limit of {limit:,} characters.", place=place, limit=limit)
        return tr("“{place}” has more entries than the limit of {limit:,}.", place=place, limit=limit)
    return text.replace("`", "").replace(" - at $.", ", at ")[:_LONGEST_CAUSE].rstrip(".") + "."
