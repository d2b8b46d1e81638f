"""The course's form: its paths, and how much a page may say."""

import pytest

from logitlab.lessons.course import PATHS, course, listings, place_of
from logitlab.lessons.file_format import load
from logitlab.lessons.text import Maths, pieces
from logitlab.ui.typeset import typeset

MOST_WORDS = 40
BOTH, LEARNING, STATISTICS = set(PATHS), {"machine-learning"}, {"statistics"}
PLAN = {
    **dict.fromkeys(("line", "sigmoid", "odds", "loss"), BOTH),
    **dict.fromkeys(("descent", "iris", "standardize", "knn", "polynomial"), LEARNING),
    **dict.fromkeys(("overfitting", "penalties"), LEARNING),
    **dict.fromkeys(("separation", "multiclass", "threshold"), BOTH),
    **dict.fromkeys(("inference", "confounding"), STATISTICS),
    "network": LEARNING,
}


def word_count(text):
    """A formula or a live number is one word."""
    words = (
        piece if isinstance(piece, str) else "x" * bool(str(piece))  # bold is no word
        for piece in pieces(text)
    )
    return len("".join(words).split())


def test_formulas_and_live_numbers_count_as_one_word():
    assert word_count("The **log odds** are $z = w_0 + w_1 x$, here {score}.") == 7


@pytest.mark.parametrize("name", PLAN)
def test_a_lesson_is_short_and_has_a_task(name):
    lesson = load(course()[name])
    assert set(lesson.paths) == PLAN[name]
    assert 5 <= len(lesson.steps) <= 8 and any(step.goals for step in lesson.steps)
    pages = [text for step in lesson.steps for text in (f"{step.text} {step.prompt}", step.answer)]
    assert [(word_count(text), text) for text in pages if word_count(text) > MOST_WORDS] == []


@pytest.mark.parametrize("name", PLAN)
def test_all_markup_is_set(name):
    for text in (text for step in load(course()[name]).steps for text in step.texts):
        for piece in pieces(text):
            if isinstance(piece, Maths):
                assert typeset(piece.latex, inline=True).width > 0
            elif isinstance(piece, str):
                assert not set(piece) & set("$*\\{}"), text


@pytest.mark.parametrize("path", PATHS)
def test_a_path_leads_through_its_lessons_in_order(path):
    files = course()
    names = [each.name for each in listings() if path in each.paths]
    assert names == [name for name, paths in PLAN.items() if path in paths]
    row = [None, *(files[name] for name in names), None]
    for before, file, after in zip(row, row[1:], row[2:], strict=False):
        assert place_of(file, path) == (path, before, after)


@pytest.mark.parametrize("name", PLAN)
def test_no_canvas_shows_the_band_before_it_is_taught(name):
    """New data switches it on again. Only the Effects view of `inference` introduces it."""
    for place, step in enumerate(load(course()[name]).steps, 1):
        for scene in (step.scene, step.scene_at(True)):
            data, viewport = scene.experiment.data, scene.experiment.viewport
            has_band = any(each.model == "logistic" for each in scene.experiment.models)
            if (
                has_band
                and (len(data.features), len(data.classes)) == (1, 2)
                and "no-canvas" not in scene.controls
            ):
                assert not viewport.show_band, place
