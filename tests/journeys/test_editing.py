"""Placing and changing points with the mouse and the keyboard."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tests.driver import LEFT, MIDDLE, PLAIN, RIGHT, pause, wait_until

CORNERS = {"1": (-2, -1.5), "2": (2, -1.5), "3": (0, 2)}


def place_three_classes(user):
    user.command("blank")
    user.press(user.find("classes").add)
    for key, (x, y) in CORNERS.items():
        user.key(key)
        for dx, dy in ((0, 0), (0.5, 0.1), (-0.3, 0.5), (0.2, -0.6)):
            user.click(x + dx, y + dy)
    user.settle()


def test_place_three_classes_play_scrub_and_undo(user):
    start = user.experiment
    place_three_classes(user)
    assert user.experiment.data.counts == (4, 4, 4)
    assert [chip.count for chip in user.find("classes").chips] == ["4", "4", "4"]
    assert user.frame.step is None and user.frame.train_accuracy == 1
    assert user.shows("multiclass")

    user.key("Space")
    wait_until(lambda: user.frame.step)
    user.key("Space")
    user.scrub(3, 30, 12)
    user.settle()
    assert user.frame.step == 12
    assert np.array_equal(user.frame.model.weights, user.session.live.descent.weights_at(12))

    for _ in range(12 + 2):
        user.key("Ctrl+Z")
    assert user.experiment == start and not user.find("undo").isEnabled()
    for _ in range(12 + 2):
        user.press("redo")
    assert user.experiment.data.counts == (4, 4, 4)


def test_no_points_and_one_class_are_hints(user):
    user.command("clear")
    user.settle()
    assert (user.notice.code, user.notice.level) == ("no_points", "hint")
    assert user.frame is None and not user.find("play").isEnabled()
    user.click(0, 0)
    user.settle()
    assert user.notice.code == "one_class"
    user.press(user.find("classes").chips[1])
    user.click(1, 1)
    user.settle()
    assert user.notice is None and user.frame.train_accuracy == 1


def test_a_click_lands_where_it_was_made_even_if_it_slips(user):
    user.command("blank")
    at = user.pixel(1.25, -0.5)
    user.drag_on(user.window.canvas, [at, at + QPoint(2, 1)])
    assert user.experiment.data.points.tolist() == [pytest.approx([1.25, -0.5], abs=0.01)]


def test_quick_clicks_each_add_a_point(user):
    user.command("blank")
    user.click(0, 0)
    QTest.mouseDClick(user.window.canvas, LEFT, PLAIN, user.pixel(0.5, 0.5))
    assert len(user.experiment.data) == 2


def test_a_drag_moves_one_point_and_the_fit_but_not_the_view_and_is_one_undo(user):
    before, weights = user.experiment, user.frame.model.weights
    row = int(before.data.points[:, 0].argmin())
    user.drag(before.data.points[row], (-1, 0), (1, 1), (2.5, -2))
    user.settle()
    moved = np.flatnonzero((user.experiment.data.points != before.data.points).any(axis=1))
    assert moved.tolist() == [row]
    assert user.experiment.data.points[row] == pytest.approx([2.5, -2], abs=0.02)
    assert user.experiment.viewport == before.viewport
    assert not np.allclose(user.frame.model.weights, weights)
    user.key("Ctrl+Z")
    assert user.experiment == before and user.session.store.undo_label is None


def test_right_click_removes_just_the_point_under_it(user):
    points = user.experiment.data.points
    row = int(points[:, 0].argmax())
    user.click(*points[row], RIGHT)
    assert np.array_equal(user.experiment.data.points, np.delete(points, row, axis=0))
    user.click(*points[row], RIGHT)
    assert len(user.experiment.data) == len(points) - 1


def test_a_fast_stroke_of_the_eraser_or_the_relabel_brush_misses_nothing(user):
    user.command("blank")
    for x in (-2, 0, 2):
        user.click(x, 1)
        user.click(x, -1)
    user.key("2")
    user.key("L")
    user.drag((-2.5, 1), (2.5, 1))
    assert user.experiment.data.labels.tolist() == [1, 0] * 3
    user.press("tool-erase")
    user.drag((-2.5, -1), (0.5, -1))
    assert user.experiment.data.counts == (1, 3)
    user.key("Ctrl+Z")
    assert user.experiment.data.counts == (3, 3)


def test_the_spray_goes_on_while_held_and_is_one_undo(user):
    user.command("blank")
    user.key("S")
    QTest.mousePress(user.window.canvas, LEFT, PLAIN, user.pixel(1, 1))
    wait_until(lambda: len(user.experiment.data) >= 10)
    QTest.mouseRelease(user.window.canvas, LEFT, PLAIN, user.pixel(1, 1))
    count = len(user.experiment.data)
    pause(120)
    assert len(user.experiment.data) == count
    assert np.abs(user.experiment.data.points - 1).max() < 1.5
    user.key("Ctrl+Z")
    assert len(user.experiment.data) == 0


def test_points_can_be_placed_and_removed_by_keyboard(user):
    user.command("blank")
    user.window.canvas.setFocus()
    for key in ("Shift+Right", "Return", "Shift+Up", "Shift+Up", "2", "Return"):
        user.key(key)
    (x0, y0), (x1, y1) = user.experiment.data.points
    assert x0 == x1 > 0 and y1 > y0 and user.experiment.data.counts == (1, 1)
    user.key("Delete")
    assert user.experiment.data.counts == (1, 0)


def test_zoom_keeps_the_place_under_the_pointer_and_home_returns(user):
    home, pixel = user.experiment.viewport.bounds, user.pixel(1, -1)
    user.scroll(1, -1, 3)
    bounds = user.experiment.viewport.bounds
    assert bounds.right - bounds.left == pytest.approx((home.right - home.left) / 1.2**3)
    assert (user.pixel(1, -1) - pixel).manhattanLength() <= 2
    user.settle()
    assert user.session.live.picture.viewport.bounds == pytest.approx(user.window.canvas.area.bounds)
    user.key("Home")
    assert user.experiment.viewport.bounds == home


@pytest.mark.parametrize("how", [{"button": MIDDLE}, {"modifier": Qt.KeyboardModifier.ShiftModifier}, {}])
def test_panning_moves_the_view_and_no_point(user, how):
    before = user.experiment
    if not how:
        user.press("tool-pan")
    user.drag((0, 0), (1, 0), **how)
    assert user.experiment.viewport.bounds.left == pytest.approx(before.viewport.bounds.left - 1, abs=0.02)
    assert user.experiment.data is before.data


def test_renaming_a_class_keeps_markup_as_text_and_refuses_a_twin(user):
    def rename(label, name):
        QTest.mouseDClick(user.find("classes").chips[label], LEFT)
        user.type(user.popup.focusWidget(), name)
        user.settle()

    rename(1, "<b>x</b> & 高")
    assert user.experiment.data.classes == ("A", "<b>x</b> & 高")
    assert "P(<b>x</b> & 高)" in user.window.sidebar.readout.text()
    assert "<b>" not in user.find("classes").chips[1].toolTip()
    rename(1, "a")
    assert "already named" in user.notice.text and user.experiment.data.classes[1] != "a"


def test_there_are_two_to_ten_classes(user):
    assert not user.window.commands.actions["remove-class"].isEnabled()
    for _ in range(9):
        user.key("N")
    assert len(user.experiment.data.classes) == 10 and not user.find("classes").add.isVisible()
    user.key("0")
    user.click(2.5, -2.5)
    assert user.experiment.data.counts[9] == 1
    user.command("remove-class")
    assert user.experiment.data.counts == (50, 50, *[0] * 7) and user.session.desk.label == 8


def test_editing_never_moves_other_points_between_train_and_test(user):
    def test_points():
        return {tuple(point) for point in user.experiment.data.points[user.experiment.split.test]}

    user.adjust(test_share="30%")
    held = test_points()
    assert len(held) == 30
    user.click(*user.experiment.data.points[user.experiment.split.train[0]], RIGHT)
    user.click(2.8, -2.5)
    assert test_points() == held
    user.adjust(split_seed=7)
    assert len(test_points()) == 30 and test_points() != held


def test_generated_data_has_size_noise_and_seed(user):
    user.load("moons")
    first = user.experiment.data
    user.adjust(data_size=64, data_noise=0, data_seed=3)
    assert len(user.experiment.data) == 64
    arc = user.experiment.data.points[user.experiment.data.labels == 0]
    assert np.hypot(*arc.T) == pytest.approx(np.ones(32))
    user.adjust(data_size=5)
    assert "from 10 to 1,000,000" in user.notice.text and len(user.experiment.data) == 64
    for _ in range(3):
        user.key("Ctrl+Z")
    assert user.experiment.data == first


@pytest.mark.parametrize("is_dragged", [False, True])
def test_a_point_put_beside_the_data_stays_in_sight_when_the_canvas_narrows(user, is_dragged):
    canvas, start = user.window.canvas, user.experiment
    wide = canvas.area.bounds
    place = 0.9 * wide.right, 0
    assert place[0] > start.viewport.bounds.right
    user.drag(start.data.points[0], place) if is_dragged else user.click(*place)
    user.settle()
    assert canvas.area.bounds == pytest.approx(wide)
    user.command("view-weights")
    user.rest()
    assert canvas.area.shows(canvas.area.to_pixels(user.experiment.data.points), margin=-6).all()
    user.key("Ctrl+Z")
    assert (user.experiment.data, user.experiment.viewport) == (start.data, start.viewport)
