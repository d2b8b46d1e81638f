"""The one kind of error that users are meant to see."""


class InputError(Exception):
    """Input that cannot be used. The message is one plain sentence that names the cause."""
