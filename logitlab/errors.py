"""The one kind of error that users are meant to see."""

from logitlab.messages import tr

_LONGEST_CAUSE = 240


class InputError(Exception):
    """Input that cannot be used. The message is one plain sentence that names the cause."""


def input_error(message: str, /, **blanks: object) -> InputError:
    """With a message that is translated and filled in, as by `tr`."""
    return InputError(tr(message, **blanks))


def cause_of(error: Exception) -> str:
    """Why a file was refused, as one short line. A parser's own words stay in English."""
    text = " ".join(str(error).split())
    if isinstance(error, InputError) and len(text) <= _LONGEST_CAUSE:
        return text
    return text.replace("`", "").replace(" - at $.", ", at ")[:_LONGEST_CAUSE].rstrip(".") + "."
