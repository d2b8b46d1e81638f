"""The one kind of error that users are meant to see."""


class InputError(Exception):
    """Input that cannot be used. The message is one plain sentence that names the cause."""


def cause_of(error: Exception, longest: int = 240) -> str:
    """Why a file was refused, as one short line. A parser's own words stay in English."""
    text = " ".join(str(error).split())
    if isinstance(error, InputError) and len(text) <= longest:
        return text
    return text.replace("`", "").replace(" - at $.", ", at ")[:longest].rstrip(".") + "."
