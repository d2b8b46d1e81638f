"""A made-up language with no Latin letters, so that any that show have missed the catalogue.

Each pair of letters becomes one Hangul syllable. That is a little wider than real Korean or Chinese.
"""

import re
from contextlib import contextmanager
from functools import cache
from gettext import NullTranslations
from string import ascii_letters
from unittest.mock import patch

from PySide6.QtWidgets import QApplication

from logitlab import messages
from logitlab.data import retelling
from logitlab.languages import catalogue_of, messages_of
from logitlab.ui.language import translate_qt
from logitlab.ui.theme import EAST_ASIAN_FAMILIES, apply_theme, theme

PSEUDO = "ko_XX"
_LETTERS, _FIRST = " " + ascii_letters, ord("가")
_PADDING = chr(_FIRST)  # the pair of no letters
_SHORT = 12  # letters. Such a message is the likeliest to grow in translation
# Blanks, formulas, tags, entities, files' patterns and lone symbols stay. The last group is a word.
_PIECE = re.compile(r"\{[^{}]*\}|\$[^$]+\$|</?\w+>|&\w+;|\*?\B\.[a-z]+|%\(\w+\)\w|([A-Za-z]{2,}|\ba\b)")


def _syllables(found):
    if not found[1]:
        return found[0]
    places = [_LETTERS.index(letter) for letter in found[1] + " "]
    return "".join(
        chr(_FIRST + a * len(_LETTERS) + b) for a, b in zip(places[::2], places[1::2], strict=False)
    )


@cache
def translated(message):
    text = _PIECE.sub(_syllables, message)
    is_short = sum(len(each[1] or "") for each in _PIECE.finditer(message)) <= _SHORT
    return re.sub("(?=[가-힣])", _PADDING, text, count=1) if is_short else text


def readable(text):
    """For reading what a check found."""

    def letters(found):
        first, second = divmod(ord(found[0]) - _FIRST, len(_LETTERS))
        return (_LETTERS[first] + _LETTERS[second]).strip() if first < len(_LETTERS) else found[0]

    return re.sub("[가-힣]+", lambda word: f"‹{re.sub('.', letters, word[0])}›", text).replace("› ‹", " ")


class Pseudo(NullTranslations):
    def gettext(self, message):
        return translated(message)

    def pgettext(self, sense, message):
        return translated(message)

    def ngettext(self, one, many, count):
        return translated(many)


def _speak(code):
    if code != messages.language():
        messages.speak(code)
        translate_qt()
        apply_theme(QApplication.instance(), theme())


@contextmanager
def speaking(code):
    """A real language, or `pseudo`, which has Korean's fonts and Qt's Korean words."""
    before = messages.language()
    with (
        patch.object(messages, "catalogue_of", lambda key: Pseudo() if key == PSEUDO else catalogue_of(key)),
        patch.object(retelling, "messages_of", lambda key: messages_of("ko" if key == PSEUDO else key)),
        patch.dict(EAST_ASIAN_FAMILIES, {PSEUDO: EAST_ASIAN_FAMILIES["ko"]}),
    ):
        _speak(PSEUDO if code == "pseudo" else code)
        try:
            yield
        finally:
            _speak(before)
