"""Every page of every lesson, with a clicker in the real window."""

import re
from math import log

import pytest

from logitlab.lessons.course import course
from logitlab.lessons.text import ABSENT, pieces
from logitlab.ui.lessons.step_text import USUAL_LINES
from tests.lessons.claims import CLAIMS
from tests.lessons.classroom import begin, click_on, said, settle
from tests.lessons.shown_model import FIGURE, Model

_SENTENCE_END = re.compile(r"(?<=[.?]) ")
_FORMULA = re.compile(r"\$[^$]+\$")


def unchecked_numbers(template, text, phrases):
    """The sentences that have a typed number, not a live one, and no claim that touches them."""
    spans = [(text.index(phrase), text.index(phrase) + len(phrase)) for phrase in phrases]
    sentences = _SENTENCE_END.split(template.replace("**", ""))
    for written, shown in zip(sentences, _SENTENCE_END.split(text), strict=False):
        start = text.index(shown)
        typed = "".join(piece for piece in pieces(written) if isinstance(piece, str))
        if re.search(r"\b[0-9]", typed) and not any(a < start + len(shown) and b > start for a, b in spans):
            yield shown


def test_each_lesson_has_claims():
    assert course().keys() == CLAIMS.keys()


@pytest.mark.parametrize("name", course())
def test_every_page_is_true(user, name):
    own = user.experiment
    tutor, claims, faults, heights = begin(user, name), dict(CLAIMS[name]), [], set()
    for page in tutor.lesson.pages:
        if page != tutor.lesson.pages[0]:
            click_on(user)
        step, key, text = tutor.step, f"{page.step + 1}{'a' * page.answered}", said(user)
        scene = step.scene_at(page.answered)
        assert (tutor.page, tutor.on_script, tutor.solved) == (page, True, False), key
        stored = user.session.store.experiment
        assert (stored, user.session.desk.controls) == (scene.experiment, scene.controls), key
        assert user.experiment.open_view.name is None or not user.content.obstacle, key
        assert user.notice is None, key
        assert not re.search(f"[{{}}…{ABSENT}]|\\b(nan|inf)\\b", _FORMULA.sub("", text)), text
        assert user.find("lesson-text").lines == USUAL_LINES, key
        heights.add(user.find("lesson").height())

        claimed = claims.pop(key)
        phrases = {phrase: holds for phrase, holds in claimed.items() if phrase in text}
        faults += [(key, "not said", phrase, text) for phrase in claimed.keys() - phrases.keys()]
        model = Model(user)
        faults += [
            (key, phrase) for phrase, holds in phrases.items() if holds is not FIGURE and not holds(model)
        ]
        template = step.answer if page.answered else step.text
        faults += [(key, "unchecked", each) for each in unchecked_numbers(template, text, phrases)]
        if step.goals:
            met = all(goal.met(each) for goal in step.goals for each in tutor.shown()[:1])
            assert met == page.answered, f"{key}: a task starts unsolved, and Show me solves it"
    assert not faults, "\n".join(map(str, faults))
    assert claims == {}
    assert len(heights) == 1 and heights.pop() <= 115
    user.press("lesson-close")
    assert user.experiment is own


@pytest.mark.parametrize("is_presenting", [False, True])
def test_the_odds_are_found_by_clicking_on_the_sigmoid(user, is_presenting):
    tutor = begin(user, "odds")
    if is_presenting:
        user.present()
    click_on(user, 2)
    plot = user.find("sigmoid-plot")
    for odds, is_solved in ((3.06, False), (10.2, True)):
        user.press(plot, plot.area.to_point(log(odds), odds / (1 + odds)).toPoint())
        settle(user)
        assert (tutor.solved, tutor.on_script) == (is_solved, True)
