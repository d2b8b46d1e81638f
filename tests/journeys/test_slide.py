"""Present as a slide: its type, what is on it, and the screens that it fits."""

from itertools import pairwise

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter, QPdfWriter

from logitlab.experiment import edits
from logitlab.experiment.comparison import add_model
from logitlab.lessons.course import course
from logitlab.lessons.goals import Goal
from logitlab.lessons.text import Blank
from logitlab.ui.lessons.rich_text import formulas_in
from logitlab.ui.lessons.slide_text import SlideText, Words
from logitlab.ui.lessons.tutor import load_lesson
from logitlab.ui.theme import LIGHT, theme
from tests.driver import pause, wait_until
from tests.lessons.classroom import click_on, said, settle, tutor_of
from tests.readers import output_of
from tests.slides import PROJECTOR, SMALL_SCREENS, TEXT, clipped, controls_in, give, place_of, scene, step


def test_every_page_of_the_course_has_large_type_in_short_lines_and_fits(user):
    """The models are not waited for: a number's gap does not depend on them."""
    user.present(PROJECTOR)
    tutor, faults, screens = tutor_of(user), [], [PROJECTOR, (1920, 1080), *SMALL_SCREENS]
    lessons = {name: load_lesson(path)[0] for name, path in course().items()}
    for size in screens:
        user.window.resize(*size)
        pause(0)
        slide = user.find("slide")
        assert slide.size().toTuple() == size
        for name, lesson in lessons.items():
            for page in lesson.pages:
                tutor.begin(lesson, None, page)
                if "$" in "".join(tutor.step.texts):
                    wait_until(lambda slide=slide: not slide.words.is_typesetting)
                block, room = slide.words.block, slide.words.parentWidget().parentWidget().parentWidget()
                is_legible = block.size >= 0.04 * size[1] and max(block.line_lengths) <= 70
                fits = block.height <= room.height() and block.width <= room.width()
                if not (
                    fits and (is_legible or size in SMALL_SCREENS) and slide.stage.height() > 0.45 * size[1]
                ):
                    faults.append(
                        (size, name, page, block.size, max(block.line_lengths), slide.stage.height())
                    )
    assert faults == []


def test_the_measured_lines_are_the_painted_ones(qapp):
    def ink(text, width=2000):
        block = SlideText(Words("", text), width, 30, formulas_in([text]), {})
        image = QImage(2100, 600, QImage.Format.Format_Grayscale8)
        image.fill(Qt.GlobalColor.white)
        with QPainter(image) as painter:
            painter.translate(0, 50)
            block.paint(painter, LIGHT)
        rows = [y - 50 for y in range(600) if min(image.constScanLine(y)[:2100]) < 128]
        assert rows[0] >= 0 and rows[-1] <= block.height
        return block, sum(after - before > 1 for before, after in pairwise(rows)) + 1

    block, bands = ink("all " * 60)
    assert block.line_lengths == [68, 68, 68, 35] and bands == 4
    block, bands = ink("概率" * 50, 600)  # no spaces
    assert block.width <= 600 and sum(block.line_lengths) == 200  # each counts twice
    tall, plain = ink(r"a $\dfrac{\dfrac{1}{x}}{\dfrac{1}{y}}$")[0], ink("a $x$")[0]
    assert tall.height > 2 * plain.height and plain.height == ink("a x")[0].height
    assert ink("$" + "x+" * 60 + "x$", 500)[0].width <= 500


def test_the_words_can_be_painted_into_a_pdf(qapp, tmp_path):
    numbers = {Blank("train"): "91%", Blank("loss"): "0.249"}
    block = SlideText(Words.of(step(), False), 900, 29, formulas_in([TEXT]), numbers)
    writer = QPdfWriter(str(tmp_path / "page.pdf"))
    with QPainter(writer) as painter:
        painter.scale(*[writer.width() / 900] * 2)
        block.paint(painter, LIGHT)
    text = output_of("pdftotext", "-raw", tmp_path / "page.pdf", "-").decode()
    assert [
        word for word in ("sigmoid", "91%", "0.249", "doubled?") if word not in "".join(text.split())
    ] == []


@pytest.mark.parametrize("size", SMALL_SCREENS)
def test_nothing_is_clipped_on_a_small_screen(user, size):
    four = add_model().then(add_model()).then(add_model())
    steps = [
        *(step(view) for view in ("space", "sigmoid", "weights", "effects", "explain")),
        step(scene("step", step_mode="formulas")),
        step("landscape", "timeline", "rate"),
        step("threshold", "threshold"),
        step(None, "penalty", "C", "numbers", "tools"),
        step(scene(edit=four)),
    ]
    user.present(size)
    assert clipped(user) == []
    for each in steps:
        give(user, each)
        assert clipped(user) == [], each.scene
    user.key("F10")
    assert user.window.size().toTuple() == size and user.window.rect().contains(place_of(user.find("dock")))


def test_a_step_shows_nothing_that_it_does_not_use(user):
    bent = edits.change_settings(degree=20)
    steps = step("threshold"), step(scene(None, "C", "numbers", edit=bent)), step("threshold", "threshold")
    give(user, *steps)
    slide = user.find("slide")
    assert controls_in(slide) == [] and not user.shows("scores") and not user.shows("timeline")
    assert "P(B)" in [text for _, text in user.find("legend").entries]
    click_on(user, 2)
    assert user.shows("C") and not user.shows("degree")
    assert "always guessing" in user.find("scores").text() and "term" not in user.find("scores").text()
    click_on(user, 2)
    assert user.find("view").isAncestorOf(user.find("threshold")) and not user.shows("balanced")


def test_the_picture_that_matters_gets_the_room(user):
    def shares():
        return [
            round(user.find(name).width() / 1280, 1) if user.shows(name) else 0 for name in ("canvas", "view")
        ]

    names = [("space",), ("space", "no-canvas"), ("space", "half-canvas"), ("sigmoid", "small-canvas")]
    give(user, *(step(*each, prompt="") for each in names))
    assert shares() == [0.4, 0.6] and user.find("view").height() > 640 > 480 > user.find("canvas").height()
    click_on(user)
    assert shares() == [0, 0.6] and user.find("view").height() > 680
    click_on(user)
    assert shares() == [0.5, 0.5]
    click_on(user)
    assert shares() == [0.3, 0.6]
    user.key("F")
    assert shares() == [0, 0.6]


def test_a_task_gets_the_means_to_solve_it(user):
    solution, goal = scene(edit=edits.change_settings(degree=3)), Goal("at_least", "degree", 3)
    tutor = give(user, step(goals=(goal,), answer_scene=solution))
    before = place_of(user.find("canvas"))
    user.set("degree", 4)
    settle(user)
    assert tutor.solved and user.find("lesson-verdict").text() == "✓ Solved" and said(user) == "It stays put."
    assert place_of(user.find("canvas")) == before


def test_live_numbers_do_not_move_the_words(user):
    text = "At step {step} the loss is {loss}, the first weight {w1} and the accuracy {train}, and so on."
    give(user, step(scene(None, "timeline", show=0), text=text))
    words, texts = user.find("lesson-text"), set()
    at_rest, blocks = words.block.line_lengths, set()
    for _ in range(4):
        user.key("Ctrl+Right")
        user.settle()
        texts.add(said(user))
        blocks.add(words.block)
    user.key("End")
    user.settle()
    assert len(texts) == 4 and blocks == {words.block}
    assert sum(at_rest) < sum(words.block.line_lengths)  # numbers that stand still have no spare room


def test_a_choice_shows_its_options_and_takes_a_click(user):
    tutor = give(user, step(reply="choice", options=("It turns", "It shifts", "It stays"), right=3))
    words = user.find("lesson-text")
    assert "It shifts" in said(user)
    user.press(words, words.block.option_boxes[1].center().toPoint())
    assert tutor.reply == 2
    click_on(user)
    assert said(user).startswith("Answer:") and "It stays" in said(user)


@pytest.mark.parametrize("view", [None, "sigmoid"])
def test_the_longest_text_is_still_usable(user, view):
    words = "Every prediction is a weighted sum, squeezed into a probability. "
    give(
        user, step(view, text=(words * 16)[:1000], prompt=(words * 5)[:300]), step(view, text="line\n" * 200)
    )
    assert clipped(user) == [] and user.find("lesson-text").block.size >= 16
    click_on(user, 2)
    (scrolling,) = (
        each for each in clipped(user) if not isinstance(each, tuple) and each.inherits("QScrollArea")
    )
    assert scrolling.verticalScrollBar().isVisible() and user.find("canvas").height() > 200


def test_the_slide_follows_a_move_to_another_screen(user):
    give(user, step("sigmoid"))
    small = theme().text_scale
    user.window.resize(1920, 1080)  # as the system does to a window that fills a screen
    settle(user)
    assert theme().text_scale == pytest.approx(1.5 * small) and user.find("lesson-text").block.size == 44


def test_leaving_full_screen_through_the_system_restores_the_type(user):
    user.key("F5")
    user.settle()
    assert theme() != LIGHT
    user.window.showNormal()
    user.settle()
    assert theme() == LIGHT and user.shows("data") and not user.window.presenting


def test_closing_a_second_window_that_presents_restores_the_type(open_window):
    first, second = open_window(), open_window()
    height = first.find("play").height()
    second.present()
    second.window.close()
    first.settle()
    assert theme() == LIGHT and first.find("play").height() == height


def test_without_a_lesson_the_scores_and_settings_give_way_to_a_view(user):
    user.present(PROJECTOR)
    assert "P(B) = σ(" in user.find("scores").text() and user.shows("degree") and not user.shows("timeline")
    user.key("Space")
    assert user.shows("timeline")
    user.session.apply(edits.open_view("weights"))
    settle(user)
    assert not user.shows("scores") and user.shows("weights-mode")
    user.key("K")
    assert user.shows("scores") and user.shows("degree") and clipped(user) == []
