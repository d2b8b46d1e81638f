"""Finds text that missed the catalogue, is clipped, overlaps, or is shortened and cannot be read whole."""

import re
import sys
from functools import cache
from typing import NamedTuple

from logitlab.built_in_names import shown
from logitlab.lessons.course import course
from logitlab.messages import language, tr
from logitlab.ui.controls.column_chooser import ColumnChooser
from logitlab.wording import HAN, HANGUL
from tests.catalogues import forms, messages_in_code
from tests.driver import pause
from tests.lessons.classroom import tutor_of
from tests.pseudo import PSEUDO, readable
from tests.shown_text import SLACK, texts_exported, texts_on_screen

HAS_KNOWN_FONTS = sys.platform == "linux"  # which run.py installs. Only with them is the fit of text judged
# The same in every language: names of formats, keys' caps, and functions in formulas.
_SYMBOLS = (
    "LogitLab PNG SVG PDF log exp softmax "
    "Ctrl Shift Alt Esc Space Enter Backspace Menu Home End PgUp PgDown Left Right Up Down"
)
_WORD = re.compile("(…?)([A-Za-z]{2,})(…?)")
_FORMULA = re.compile(r"\$[^$]+\$")
_SHORTENED = re.compile(f"[{HAN}{HANGUL}][^A-Za-z…=]{{0,6}}…")


class Fault(NamedTuple):
    kind: str
    where: str
    text: str

    def __str__(self):
        return f"{self.kind} ({self.where}): {self.text}"


@cache
def _own_ellipses(language):
    """The words before those that belong to a message, as in “Open…”."""
    messages = (tr(text) for _, words, *_ in messages_in_code() for text in forms(words) if "…" in text)
    return tuple(end for text in messages for end in re.findall("[^{}…&]+…", text))


def _is_unreadable(text, own):
    if not (cut := _SHORTENED.search(text.words)):
        return False
    kept = text.words[: cut.end() - 1].strip()[-8:]
    is_elsewhere = any(re.search(f"{re.escape(kept)}[^…]", tip) for tip in text.tips)
    is_whole = text.words[: cut.end()].endswith(_own_ellipses(language()))
    return not (is_elsewhere or is_whole or re.findall(f"[{HAN}{HANGUL}]+", kept)[-1][-2:] in own)


def _untranslated(text, own, words):
    found = _WORD.findall(_FORMULA.sub("", text.words))
    return [
        word for before, word, after in found if not (word in words or ((before or after) and word in own))
    ]


def _overlaps(texts):
    layers = {}
    for text in texts:
        if text.outline:
            layers.setdefault(id(text.layer), []).append((text, text.outline.boundingRect()))
    for layer in layers.values():
        above = []
        for one, box in sorted(layer, key=lambda each: each[1].top()):
            above = [each for each in above if each[1].bottom() > box.top()]
            for other, other_box in above:
                both = box & other_box
                if min(both.width(), both.height()) > SLACK and one.outline.intersects(other.outline):
                    yield Fault("overlapping", one.where, f"{one.words} | {other.words}")
            above.append((one, box))


def faults_in(texts, own=""):
    """`own` holds all that the user wrote. Only in the pseudo-language does English stand out."""
    texts, words = list(texts), {word for _, word, _ in _WORD.findall(f"{_SYMBOLS} {own}")}
    found = set(_overlaps(texts))
    for text in texts:
        if language() == PSEUDO and (english := _untranslated(text, own, words)):
            found.add(Fault("untranslated", text.where, f"{' '.join(english[:6])} | {text.words[:200]}"))
        if text.is_clipped:
            found.add(Fault("clipped", text.where, text.words))
        if text.layer and _is_unreadable(text, own):
            found.add(Fault("shortened", text.where, text.words))
    return sorted(each._replace(text=readable(each.text)) if language() == PSEUDO else each for each in found)


def words_of(lesson):
    yield from (lesson.title, lesson.about)
    yield from (text for step in lesson.steps for text in (step.title, *step.texts))


def _users_words(user):
    """And the built-in data's names, which are shortened as theirs are."""
    source, data, tutor = ColumnChooser.of(user.session).source, user.experiment.data, tutor_of(user)
    yield from (name for each in data.predictors for name in (each.name, *each.levels))
    yield from data.classes
    if source.is_own_table:
        yield source.title
    if source.is_own_table and source.table:
        yield from source.table.sheets
        yield from (text for column in source.table.columns for text in (column.name, *column.texts))
    if tutor.lesson and not (tutor.file and tutor.file.path in course().values()):
        yield from words_of(tutor.lesson)


def lasting(user, look):
    """What `look` finds, and finds again a moment later. A window that was caught changing has no fault."""
    user.rest()
    if not (first := list(look())):
        return []
    pause(200)
    user.rest()
    return [each for each in look() if each in first]


def faults_of(user, typed=""):
    """In the window and its export. `typed` holds the user's words that are not in the data or the lesson."""
    own = "\n".join([typed, *map(shown, _users_words(user))])
    return lasting(user, lambda: faults_in([*texts_on_screen(), *texts_exported(user)], own))
