"""A view keeps its choices through a closing, a theme, Undo and a file, and puts up with any choice."""

import json

import numpy as np
import pytest
from PIL import Image
from PySide6.QtWidgets import QApplication, QFileDialog

from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.experiment.store import Store
from logitlab.training.playhead import Playhead
from logitlab.ui.theme import DARK, theme
from logitlab.ui.views.catalogue import VIEWS
from logitlab.ui.views.content import Control
from tests.driver import pause
from tests.export.scenes import typed
from tests.file_driver import drop
from tests.view_driver import texts

IRIS = "iris --degree 2 --multiclass ovr"
CHOICES = {
    "sigmoid": {"sigmoid-curve": "loss", "sigmoid-classifier": 2},
    "explain": {"explain-classifier": 0, "explain-sizes": False},
    "step": {"step-classifier": 1, "step-terms": 1},
    "landscape": {"landscape-classifier": 2, "landscape-across": 0, "landscape-up": 4},
    "weights": {"weights-units": True, "weights-classifier": 1},
    "classes": {"classes-disputes": False},
    "complexity": {"against": "C", "metric": "loss"},
    "path": {"path-classifier": 2},
}
# Those that no control of their own name makes.
HIDDEN = ("explain-place", "explain-chosen-for", "threshold-cell", "classes-kept", "classes-pointed")
HIDDEN += ("beat-anchor", "learning-size", "table-row")
NONSENSE = [True, -1, 1.0, 2.5, 2**53, 1e308, "", "<b>x</b>", [], [0, 1], [7, -3], [1e308, -1e308], [0.5] * 3]
NONSENSE += [[2**53, 0.5], [1e308, -1e308, 0, 1], [0, 0, 0, 1]]


def run(user, *commands):
    for command in commands:
        user.window.commands.actions[command].trigger()
        pause(0)
        user.settle()


def open_with(open_window, view, choices, source):
    return choose_in(open_window(typed(source).experiment), view, choices)


def choose_in(user, view, choices):
    run(user, f"view-{view}")
    for name, value in choices.items():
        user.set(name, value)
        user.settle()
    return user


def shown(user, name):
    control = user.find(name)
    if hasattr(control, "buttons"):
        return next(value for value, button in control.buttons.items() if button.isChecked())
    if hasattr(control, "values"):
        return control.values[control.box.currentIndex()]
    return control.box.isChecked()


def exported(user, path):
    user.command("export-view-png")
    user.answer_file_dialog(path)
    user.settle()
    with Image.open(path) as image:
        return np.array(image.convert("RGB"))


def save(user, path):
    user.key("Ctrl+S")
    user.answer_file_dialog(path)
    user.settle()


@pytest.mark.parametrize("view", CHOICES)
def test_choices_outlive_a_closing_a_theme_undo_and_a_file(open_window, tmp_path, view):
    user = open_window(typed(IRIS).experiment)
    user.set("C", 3)
    user.settle()
    choose_in(user, view, CHOICES[view])
    light = exported(user, tmp_path / "light.png")
    for commands in ([f"view-{view}"] * 2, ["undo"], ["redo"], ["theme-dark"]):
        run(user, *commands)
        assert {name: shown(user, name) for name in CHOICES[view]} == CHOICES[view]
        assert (user.experiment.settings.C == 3) == (commands != ["undo"])
    experiment = user.experiment
    np.testing.assert_array_equal(exported(user, tmp_path / "dark.png"), light)
    assert theme() == DARK and user.experiment is experiment
    save(user, path := tmp_path / "work.logitlab")
    other = open_window()
    drop(other, path)
    assert {name: shown(other, name) for name in CHOICES[view]} == CHOICES[view]


@pytest.mark.parametrize("view", ["explain", "threshold", "code", "table"])
def test_an_export_from_the_dark_has_the_step_and_the_point(open_window, tmp_path, view):
    user = open_window(playhead=Playhead(7))
    run(user, f"view-{view}")
    user.session.apply(edits.mark(4))
    user.settle()
    light = exported(user, tmp_path / "light.png")
    run(user, "theme-dark")
    np.testing.assert_array_equal(exported(user, tmp_path / "dark.png"), light)


def test_an_export_that_is_called_off_leaves_nothing_behind(user):
    run(user, "theme-dark", "view-sigmoid")
    before = set(QApplication.topLevelWidgets())
    user.command("export-view-png")
    user.window.findChild(QFileDialog).reject()
    user.settle()
    assert set(QApplication.topLevelWidgets()) <= before


def test_swapped_axes_are_kept(open_window):
    user = open_with(open_window, "landscape", {}, "halfplane")
    for term in (2, 0):
        user.set("landscape-across", term)
        user.settle()
    run(user, "larger")
    assert (shown(user, "landscape-across"), shown(user, "landscape-up")) == (0, 1)


def test_a_picked_cell_and_a_clicked_place_survive_present(user):
    run(user, "view-threshold")
    user.cell("confusion-matrix", 3, 2)
    user.settle()
    (before,) = user.session.overlay.over[0]
    user.present()
    assert len(before.positions) and user.find("confusion-matrix").selected == (3, 2)
    np.testing.assert_array_equal(user.session.overlay.over[0][0].positions, before.positions)
    run(user, "view-explain")
    user.click(-2.5, 1.4)
    user.settle()
    title = texts(user, "sheet")[0][0]
    run(user, "present")
    assert title.startswith("The place") and texts(user, "sheet")[0][0] == title


def test_reopening_never_edits_the_experiment(open_window):
    user = open_with(open_window, "threshold", {"threshold-rows": "test", "balanced": True}, "clouds")
    run(user, "view-threshold", "view-threshold")
    assert shown(user, "threshold-rows") == "test"
    run(user, "view-threshold", "undo", "undo")
    before = user.experiment
    run(user, "view-threshold")
    assert (user.experiment.split, user.experiment.models) == (before.split, before.models)
    assert not len(before.split.test) and user.session.store.undo_label is None
    assert (shown(user, "threshold-rows"), shown(user, "balanced")) == ("train", False)


def test_an_entry_that_another_model_lacks_is_not_picked(open_window):
    user = open_with(open_window, "step", {"step-terms": 3}, "clouds --degree 4")
    user.set("degree", 2)
    user.settle()
    assert shown(user, "step-terms") == 0


def test_a_lessons_views_open_afresh_and_leave_the_users_choices(open_window):
    user = open_with(open_window, "sigmoid", {"sigmoid-curve": "loss"}, "halfplane")
    lesson = Store(edits.open_view("sigmoid").apply(Experiment.opening()))
    for store, curve in ((lesson, "probability"), (user.session.own_store, "loss")):
        user.session.use_store(store, Playhead())
        user.settle()
        assert shown(user, "sigmoid-curve") == curve
        user.set("sigmoid-curve", "probability")


@pytest.mark.parametrize("view", VIEWS)
def test_nonsense_choices_in_a_file_never_raise(open_window, tmp_path, view):
    user = open_with(
        open_window, view, {}, "clouds --size 30" if view == "beat" else "blobs --size 30 --multiclass ovr"
    )
    controls = [part.name for row in user.content.rows for part in row if isinstance(part, Control)]
    save(user, path := tmp_path / "work.logitlab")
    saved = json.loads(path.read_text("utf-8"))
    for choice in NONSENSE:
        saved["open_view"] = {"name": view, "choices": dict.fromkeys([*controls, *HIDDEN], choice)}
        path.write_text(json.dumps(saved), "utf-8")
        drop(user, path)
        user.window.grab()
        assert user.experiment.open_view.choices["table-row"] == (
            tuple(choice) if type(choice) is list else choice
        )
        assert user.content.rows and not user.reason
