"""Every text that a user reads goes through one of these, as a whole message with named blanks."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from gettext import NullTranslations

from logitlab.han_spacing import closed_up
from logitlab.languages import ENGLISH, catalogue_of
from logitlab.particles import with_particles

_language, _catalogue = ENGLISH, NullTranslations()
_instead: ContextVar[NullTranslations | None] = ContextVar("instead", default=None)


def language() -> str:
    return _language


def speak(code: str) -> None:
    """From now on, in the whole process. The code is one of `known_languages`."""
    global _language, _catalogue
    if code != _language:
        _language, _catalogue = code, catalogue_of(code)


@contextmanager
def in_english() -> Iterator[None]:
    """For this thread, while it writes what is kept in a file."""
    before = _instead.set(NullTranslations())
    try:
        yield
    finally:
        _instead.reset(before)


def tr(message: str, /, **blanks: object) -> str:
    """Such as `tr("Saved “{name}”.", name=name)`."""
    translated = message and (_instead.get() or _catalogue).gettext(message)  # "" would give the header
    return _filled(translated, blanks) if blanks else translated


def tr_count(one: str, many: str, count: int, /, **blanks: object) -> str:
    """A message with a plural. Its `{count}` is written with grouped thousands."""
    translated = (_instead.get() or _catalogue).ngettext(one, many, count)
    return _filled(translated, {"count": f"{count:,}", **blanks})


def tr_as(sense: str, message: str, /) -> str:
    """For a word of several meanings, which another language may tell apart. gettext calls it a context."""
    return (_instead.get() or _catalogue).pgettext(sense, message)


def tr_later(message: str) -> str:
    """Marks a message that is kept in English, as in a table. Whoever shows it calls `tr`."""
    return message


def _filled(message: str, blanks: Mapping[str, object]) -> str:
    def value_of(blank: str) -> str:
        return blank.format_map(blanks)

    if not message.isascii():
        message = closed_up(with_particles(message, value_of), value_of)
    return value_of(message)
