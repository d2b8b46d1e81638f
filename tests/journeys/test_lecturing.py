"""Giving a lecture: the clicker, the pointer, the pen and the rest, and fingers on a whiteboard."""

from functools import cache
from random import Random

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from logitlab.experiment import edits
from logitlab.lessons.goals import Goal
from logitlab.lessons.lesson import Page
from logitlab.ui.plot.area import Pick
from logitlab.ui.plot.layers import Curves
from logitlab.ui.views.catalogue import VIEWS
from tests.driver import LEFT, PLAIN, RIGHT, pause
from tests.lessons.classroom import begin, click_on, settle
from tests.slides import PROJECTOR, SMALL_SCREENS, draw, give, move_to, open_dock, place_of, scene, step


def colour_at(user, x, y):
    return user.screenshot().toImage().pixelColor(x, y)


def choose_in_dock(user, opener, name):
    open_dock(user)
    user.press(f"dock-{opener}")
    menu = QApplication.activePopupWidget()
    QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(user.window.commands.actions[name]).center())
    settle(user)


def test_every_clicker_s_keys_turn_the_pages_whatever_was_clicked(user):
    tutor = give(user, step("space"), step("table"), step(None, "C"), step(scene(show=3)))
    pairs = [("PgDown", "PgUp"), ("Right", "Left"), ("Down", "Up"), ("Space", "Left"), ("Return", "Up")]
    for index in range(4):
        for forward, back in pairs:
            tutor.go(Page(index))
            settle(user)
            shown = user.find("slide").findChildren(QWidget)
            takers = [
                each for each in shown if each.isVisible() and each.focusPolicy() != Qt.FocusPolicy.NoFocus
            ]
            [each for each in takers if not (each.inherits("QLineEdit") or each.focusProxy())][-1].setFocus()
            click_on(user, key=forward)
            assert tutor.page == Page(index, True) and tutor.on_script, forward
            click_on(user, key=back)
            assert tutor.page == Page(index) and tutor.on_script, back


def test_the_clicker_goes_on_into_the_next_lesson_and_back(user):
    tutor = begin(user, "sigmoid")
    first, last = tutor.lesson.title, tutor.lesson.pages[-1]
    user.present(PROJECTOR)
    tutor.go(last)
    click_on(user, key="Right")
    assert tutor.lesson.title != first and tutor.page == Page(0)
    click_on(user, key="Left")
    assert (tutor.lesson.title, tutor.page) == (first, last) and tutor.on_script


def test_b_and_full_stop_blank_the_screen_and_lose_no_page(user):
    tutor = give(user, step(scene(show=3)))
    for blank, restore in (("B", "B"), (".", "."), ("B", "Right"), (".", "Esc")):
        user.key(blank)
        assert colour_at(user, 900, 300).name() == colour_at(user, 5, 5).name() == "#000000"
        user.key(restore)
        assert colour_at(user, 5, 5).name() == "#ffffff"
    assert user.window.presenting and tutor.on_script and tutor.page == Page(0) and user.frame.step == 3


def test_the_descent_has_other_keys_and_the_usual_ones_come_back(user):
    user.key("Shift+F5")
    user.settle()
    tutor = give(user, step(scene(show=3)))
    for key, expected in (("Ctrl+Right", 4), ("Ctrl+Left", 3), ("Ctrl+B", None)):
        user.key(key)
        user.settle()
        assert user.frame.step == expected and tutor.page == Page(0)
    user.key("T")
    assert user.session.player.playhead.playing
    keys = [key.toString() for action in user.window.actions() for key in action.shortcuts()]
    assert [key for key in set(keys) if keys.count(key) > 1] == ["Esc"]
    click_on(user, key="Ctrl+R")
    click_on(user, key="Esc")
    for key, expected in (("Right", 4), ("B", None)):
        click_on(user, key=key)
        assert user.frame.step == expected
    click_on(user, key="PgDown")
    assert tutor.page == Page(0, True)


def test_a_typed_number_and_a_control_reached_by_tab_keep_their_keys(user):
    tutor = give(user, step(None, "C", "degree"))
    user.set("C", "0.5")
    assert user.experiment.settings.C == 0.5 and tutor.page == Page(0)
    while QApplication.focusWidget() is not user.find("degree").track:
        user.key("Tab")
    user.key("Right")
    assert user.experiment.settings.degree == 2 and tutor.page == Page(0)


def test_the_list_of_keys_is_that_of_present(user):
    give(user, step())
    user.key("?")
    keys = user.find("keys")
    texts = [each.text() for each in keys.findChildren(QLabel)]
    listed = {text: texts[at - 1].split() for at, text in enumerate(texts)}
    assert listed["Next"] == ["PgDown", "Right", "Down", "Space", "Enter"] and listed["Blank screen"] == [
        "B",
        ".",
    ]
    assert listed["Play or pause"] == ["T"] and listed["Step forward"] == ["Ctrl+Right"]
    assert texts.count("Next") == 1 and keys.width() <= PROJECTOR[0]


def test_a_click_points_until_the_teacher_takes_a_tool(user):
    tutor = give(user, step())
    data, point = user.experiment.data, user.experiment.data.points[0]
    user.click(-2, 1.5)
    assert user.session.desk.spot == pytest.approx((-2, 1.5), abs=0.02)
    user.drag(point, (0, 0), (1, 1))
    user.click(*point, RIGHT)
    user.hover(*point)
    user.key("Del")
    assert user.experiment.data == data and tutor.on_script
    user.key("P")
    user.settle()
    user.click(-2, 1.5)
    assert len(user.experiment.data) == len(data) + 1
    click_on(user)
    user.click(-2, 1.5)
    assert user.experiment.data == data
    click_on(user, key="Esc")
    user.click(-2, 1.5)
    assert len(user.experiment.data) == len(data) + 1


def test_a_step_can_ask_for_the_tool_and_views_keep_their_picks(user):
    moved = scene(edit=edits.add_points(np.array([[0.0, 0.0]]), 0))
    task = step(goals=(Goal("at_least", "train", 1),), answer_scene=moved)
    tutor = give(user, task, step(None, "tools"), step("explain"), step("space"), step(scene("beat", show=0)))
    count = len(user.experiment.data)
    for index in (0, 1):
        tutor.go(Page(index))
        settle(user)
        user.click(-2, 1.5)
        assert len(user.experiment.data) == count + 1 and user.shows("tool-spray") == bool(index)
    tutor.go(Page(2))
    settle(user)
    user.click(*user.experiment.data.points[7])
    assert user.experiment.open_view.marked == (7,) and len(user.experiment.data) == count
    click_on(user, 2)
    choices = user.experiment.open_view.choices
    user.drag_on(user.find("space-plot"), [QPoint(200, 200), QPoint(260, 220)])
    assert user.experiment.open_view.choices != choices
    click_on(user, 2)
    canvas, start = user.window.canvas, user.experiment.settings.start
    pixels = (QPointF(x, y) for x in range(80, canvas.width(), 8) for y in range(8, canvas.height() - 80, 8))
    handle = next(
        each for each in pixels if user.session.overlay.has_handle(Pick("hover", each, canvas.area))
    )
    user.drag_on(canvas, [handle.toPoint(), handle.toPoint() + QPoint(30, 30)])
    assert user.experiment.settings.start != start


def test_the_pen_s_marks_can_be_cleared_and_go_with_the_page(user):
    give(user, step())
    data, bare = user.experiment.data, colour_at(user, 700, 650)
    user.key("I")
    for clearing in ("Shift+I", "Right"):
        draw(user, (200, 650), (500, 650), (900, 650))
        assert colour_at(user, 700, 650).name() == "#c81e3c"
        click_on(user, key=clearing)
        assert colour_at(user, 700, 650) == bare
    user.key("Esc")
    draw(user, (200, 650), (900, 650))
    assert colour_at(user, 700, 650) == bare and user.window.presenting and user.experiment.data == data


def test_the_spotlight_follows_the_pointer_and_lets_clicks_through(user):
    give(user, step())
    user.key("O")
    for x, lit, dark in ((60, 5, 400), (400, 400, 5)):
        move_to(user, x, 600)
        assert colour_at(user, lit, 600).lightness() == 255 and colour_at(user, dark, 600).lightness() < 100
    draw(user, (900, 300))
    assert user.session.desk.spot is not None
    user.key("O")
    assert colour_at(user, 5, 600).lightness() == 255


def test_a_pinned_boundary_stays_through_an_edit_a_zoom_and_the_answer(user):
    def ghosts():
        user.settle()
        layers = user.window.canvas.chart.layers
        return [np.vstack(each.lines) for each in layers if isinstance(each, Curves) and each.pen.opacity < 1]

    give(user, step(answer_scene=scene(edit=edits.change_settings(degree=4))), step())
    weights = user.frame.formula.data_weights[0]
    user.key("G")
    click_on(user)
    for _ in range(3):
        user.key("-")
    (line,) = ghosts()
    np.testing.assert_allclose(weights[0] + line @ weights[1:], 0, atol=0.05)
    assert np.ptp(line[:, 1]) > 8 and "pinned" in [text for _, text in user.find("legend").entries]
    click_on(user)
    assert ghosts() == []


def test_data_views_and_comparisons_are_reached_from_a_bar_that_hides(user):
    user.present(PROJECTOR)
    assert not user.shows("dock") and not user.shows("dock-handle")
    choose_in_dock(user, "data", "data-iris")
    assert user.experiment.source.built_in == "iris" and not user.shows("dock") and not user.shows("notes")
    open_dock(user)
    user.press("dock-inside")
    user.key("Down")
    user.key("Down")
    click_on(user, key="Return")
    assert not user.shows("dock")
    assert user.shows("space-mode")
    choose_in_dock(user, "compare", "add-model")
    assert len(user.experiment.models) == 2 and not user.shows("remove-model-1")
    open_dock(user)
    user.press("notes")
    assert user.notice is not None
    move_to(user, 600, 300)
    assert not user.shows("dock")
    user.press("dock-handle")
    user.press("leave")
    settle(user)
    assert user.shows("data") and not user.window.presenting


@cache
def touch_screen():
    return QTest.createTouchDevice()


def touch(user, *moments):
    """Each moment has the pixels, on the canvas, of the fingers that are down."""
    handle, canvas, before = user.window.windowHandle(), user.window.canvas, []
    for moment in (*moments, ()):
        now, sequence = (
            [canvas.mapTo(user.window, each) for each in moment],
            QTest.touchEvent(handle, touch_screen(), False),
        )
        for finger in range(max(len(before), len(now))):
            if finger >= len(now):
                sequence.release(finger, before[finger], handle)
            else:
                (sequence.press if finger >= len(before) else sequence.move)(finger, now[finger], handle)
        sequence.commit()
        pause(0)
        before = now
    user.settle()


@pytest.mark.parametrize("presenting", [False, True])
def test_two_fingers_zoom_and_pan_and_add_no_point(user, presenting):
    if presenting:
        user.present(PROJECTOR)
        user.key("P")
        user.settle()
    data, middle, apart, aside = user.experiment.data, user.pixel(-1, 1), QPoint(40, 0), QPoint(90, 60)
    width = np.ptp(user.window.canvas.area.bounds[:2])
    pinch = [(middle - apart * times, middle + apart * times) for times in (1, 1.5, 2)]
    touch(user, pinch[0][:1], *pinch, pinch[-1][:1])
    assert np.ptp(user.window.canvas.area.bounds[:2]) == pytest.approx(width / 2)
    assert (user.pixel(-1, 1) - middle).manhattanLength() <= 3
    touch(user, pinch[0], [each + aside / 2 for each in pinch[0]], [each + aside for each in pinch[0]])
    assert (user.pixel(-1, 1) - middle - aside).manhattanLength() <= 3
    touch(
        user, [middle], [middle + apart], [middle + apart, middle + aside], pinch[2]
    )  # a late second finger
    assert user.experiment.data == data


def test_one_finger_is_the_mouse(user):
    count, place = len(user.experiment.data), user.pixel(-2, 1.5)
    touch(user, [place], [place + QPoint(2, 1)])
    assert len(user.experiment.data) == count + 1
    touch(user, [place], [user.pixel(-1, 1.5)], [user.pixel(0, 1.5)])
    assert len(user.experiment.data) == count + 1
    assert user.experiment.data.points[-1] == pytest.approx((0, 1.5), abs=0.03)
    user.present(PROJECTOR)
    touch(user, [user.pixel(2, -2)])
    assert len(user.experiment.data) == count + 1 and user.session.desk.spot and user.shows("dock-handle")


def test_homework_and_the_editor_work_in_present(user):
    tutor = give(user, step(reply="number"), step(), is_homework=True)
    assert not user.shows("lesson-text") and user.find("student-name").hasFocus()
    user.type(user.find("student-name"), "Ada B. King")
    settle(user)
    user.type(user.find("reply-entry"), "0.5")
    assert (tutor.progress.name, tutor.reply, tutor.page) == ("Ada B. King", "0.5", Page(0))
    click_on(user, key="Right")
    assert tutor.page == Page(1) and user.shows("lesson-text")
    tutor.close()
    user.command("lesson-write")
    user.press("editor-add")
    QTest.keyClicks(user.find("editor-text"), "b. i o")
    assert user.find("editor-text").toPlainText() == "b. i o" and not user.shows("glass")
    assert not place_of(user.find("lesson-editor")).intersects(place_of(user.find("canvas")))


def test_a_flustered_teacher_breaks_nothing(user):
    random = Random(1)
    keys = [*["Right"] * 8, *"B.OIGKFTAPSD", "Left", "Up", "Shift+I", "F10", "Tab"]
    keys += ["Ctrl+D", "Ctrl+Z", "Ctrl+R", "Ctrl+Right"]
    tutor = begin(user, "descent")
    user.present(PROJECTOR)
    for _ in range(150):
        if (chance := random.random()) < 0.75:
            user.key(random.choice(keys))
        elif chance < 0.9:
            draw(user, *((random.randrange(800), random.randrange(400)) for _ in range(2)))
        elif chance < 0.97:
            user.session.apply(edits.open_view(random.choice([None, *VIEWS])))
        else:
            user.window.resize(*random.choice([PROJECTOR, *SMALL_SCREENS]))
        pause(random.choice([0, 15]))
        user.close_popups()
    click_on(user, key="Ctrl+R")
    assert user.window.presenting and tutor.on_script and user.find("lesson-text").block.height > 0
