"""Every page of every lesson in each language, in the card and on the slide."""

import re
from functools import partial

import pytest

from logitlab.languages import known_languages
from logitlab.lessons.course import course
from logitlab.lessons.file_format import load
from logitlab.lessons.text import ABSENT, blanks, filled
from logitlab.messages import in_english
from tests.driver import Driver
from tests.gallery import shown
from tests.lessons.classroom import begin, click_on, said, tutor_of
from tests.shown_text import texts_on_screen
from tests.slides import PROJECTOR, clipped
from tests.text_faults import HAS_KNOWN_FONTS, faults_in, lasting

_UNFINISHED = re.compile(rf"[{{}}$\\…{ABSENT}]|\*\*|\b(nan|inf)\b|[은이을과]\([는가를와]\)|\(으\)로|\(이\)")
_NUMBER = re.compile(r"\d(?:[.,]?\d)+")  # a single digit may be written as a word


def faults_of_page(user, english):
    """Beside the same lesson in English."""
    tutor, texts = tutor_of(user), list(texts_on_screen(painted_only=True))
    step = english.steps[tutor.page.step]
    template = step.answer if tutor.answered else f"{step.text} {step.prompt}".strip()
    painted = "".join(text.words for text in texts if text.where.endswith("lesson-text"))
    words, original = said(user), filled(template, tutor.values)
    if original in words or not painted:
        yield "it is not translated"
    if _UNFINISHED.search(painted):
        yield f"it is unfinished: {painted}"
    if missing := set(_NUMBER.findall(original)) - set(_NUMBER.findall(words)):
        yield f"it lacks {list(missing)}: {words}"
    if unseen := [tutor.values[each] for each in blanks(template) if tutor.values[each] not in painted]:
        yield f"{unseen} are not painted"
    if not HAS_KNOWN_FONTS:
        return
    yield from map(str, faults_in(texts))
    if user.window.presenting:
        yield from (f"{each} does not fit" for each in clipped(user))
    elif user.find("lesson-text").verticalScrollBar().maximum():
        yield "the card scrolls"


@pytest.mark.parametrize("place", ["card", "slide"])
@pytest.mark.parametrize("language", known_languages()[1:])
@pytest.mark.parametrize("name", course())
def test_every_page_is_whole_and_fits(qapp, name, language, place):
    with in_english():
        english = load(course()[name])
    arrange, faults = Driver.settle if place == "card" else partial(Driver.present, size=PROJECTOR), []
    with shown(arrange, language) as user:
        tutor = begin(user, name)
        for page in tutor.lesson.pages:
            click_on(user, int(page != tutor.lesson.pages[0]))
            assert (tutor.page, tutor.on_script) == (page, True)
            found = lasting(user, partial(faults_of_page, user, english))
            faults += [f"{page.step + 1}{'a' * page.answered}: {each}" for each in found]
    assert not faults, "\n".join(faults)
