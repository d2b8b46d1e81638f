"""A made-up language with no Latin letters, so that any that show have missed the catalogue.

Each pair of letters becomes one Hangul syllable. That is a little wider than real Korean or Chinese.
"""

import re
from contextlib import contextmanager
from functools import cache
from gettext import NullTranslations
from string import ascii_letters
from unittest.mock import patch

from logitlab import messages
from logitlab.ui.language import translate_qt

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


def in_english(text):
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
    messages.speak(code)
    translate_qt()


@contextmanager
def speaking(code):
    """A real language, or `pseudo`, for which Qt's own words are the Korean ones."""
    if code == "pseudo":
        with patch.object(messages, "catalogue_of", lambda _: Pseudo()):
            _speak("ko_XX")
    else:
        _speak(code)
    try:
        yield
    finally:
        _speak("en")
