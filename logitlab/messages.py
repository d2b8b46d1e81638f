"""Every text that a user reads goes through one of these, as a whole message with named blanks."""

from gettext import NullTranslations

_catalogue = NullTranslations()


def tr(message: str, /, **blanks: object) -> str:
    """Such as `tr("Saved “{name}”.", name=name)`."""
    translated = message and _catalogue.gettext(message)  # for "", gettext gives its catalogue's header
    return translated.format(**blanks) if blanks else translated


def tr_count(one: str, many: str, count: int, /, **blanks: object) -> str:
    """A message with a plural. Its `{count}` is written with grouped thousands."""
    return _catalogue.ngettext(one, many, count).format(count=f"{count:,}", **blanks)


def tr_later(message: str) -> str:
    """Marks a message in a table that is made at import. Whoever shows it calls `tr`."""
    return message
