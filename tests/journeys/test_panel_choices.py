"""A view keeps its choices through a new theme, a closing and an export."""

import numpy as np
import pytest
from PIL import Image
from PySide6.QtWidgets import QFileDialog

from logitlab.experiment.store import Store
from logitlab.training.playhead import Playhead
from logitlab.ui.exporting.light_twin import LightTwin
from logitlab.ui.theme import DARK, theme
from tests.driver import pause, wait_until
from tests.export.scenes import typed

IRIS = "iris --degree 2 --multiclass ovr"
CHOICES = {
    "sigmoid": {"sigmoid-curve": "loss", "classifier-choice": 2},
    "step": {"classifier-choice": 1, "step-terms": 1},
    "landscape": {"classifier-choice": 2, "landscape-across": 0, "landscape-up": 4},
    "weights": {"weights-mode": "table", "classifier-choice": 1},
    "classes": {"classes-disputes": False},
    "complexity": {"against": "C", "metric": "loss"},
    "path": {"classifier-choice": 2},
}


def run(user, *commands):
    for command in commands:
        user.window.commands.actions[command].trigger()
        pause(0)
        user.settle()


def open_with(open_window, panel, choices, source=IRIS):
    user = open_window(typed(source).experiment)
    run(user, f"panel-{panel}")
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
    user.press("export-panel")
    user.answer_file_dialog(path)
    user.settle()
    with Image.open(path) as image:
        return np.array(image.convert("RGB")).astype(int)


@pytest.mark.parametrize("panel", CHOICES)
def test_choices_outlive_a_closing_and_a_theme_and_the_export_stays_light(open_window, tmp_path, panel):
    user = open_with(open_window, panel, CHOICES[panel])
    experiment, light = user.experiment, exported(user, tmp_path / "light.png")
    for commands in ([f"panel-{panel}"] * 2, ["theme-dark"]):
        run(user, *commands)
        assert {name: shown(user, name) for name in CHOICES[panel]} == CHOICES[panel]
    open_panel, desk = user.panel, user.session.desk
    from_dark = exported(user, tmp_path / "dark.png")
    slack = 1e-2 if panel == "complexity" else 1e-3  # pyqtgraph places a new axis title by the one before
    assert from_dark.shape == light.shape and (np.abs(from_dark - light) > 8).mean() < slack
    assert (theme(), user.panel, user.session.desk.overlays) == (DARK, open_panel, desk.overlays)
    assert user.experiment is experiment and not user.window.findChildren(LightTwin)


@pytest.mark.parametrize("panel", ["explain", "threshold", "code", "table"])
def test_an_export_from_the_dark_has_the_step_and_the_point(open_window, tmp_path, panel):
    user = open_window(playhead=Playhead(7))
    run(user, f"panel-{panel}")
    user.session.choose(marked=(4,))
    user.settle()
    light = exported(user, tmp_path / "light.png")
    run(user, "theme-dark")
    from_dark = exported(user, tmp_path / "dark.png")
    assert from_dark.shape == light.shape and (np.abs(from_dark - light) > 8).mean() < 1e-3


def test_an_export_that_is_called_off_leaves_nothing_behind(user):
    run(user, "theme-dark", "panel-sigmoid")
    user.press("export-panel")
    user.window.findChild(QFileDialog).reject()
    wait_until(lambda: not user.window.findChildren(LightTwin))


def test_swapped_axes_are_kept(open_window):
    user = open_with(open_window, "landscape", {}, "halfplane")
    for term in (2, 0):
        user.set("landscape-across", term)
    run(user, "larger")
    assert (shown(user, "landscape-across"), shown(user, "landscape-up")) == (0, 1)


def test_a_picked_cell_and_a_clicked_place_survive_present(user):
    run(user, "panel-threshold")
    user.press(user.panel.matrix, user.panel.matrix.cells()[3].center().toPoint())
    user.settle()
    marked = user.session.desk.marked
    user.present()
    assert marked and (user.panel.matrix.picked, user.session.desk.marked) == (3, marked)
    run(user, "panel-explain")
    user.click(-2.5, 1.4)
    user.settle()
    title = user.panel.sheet.rows[0].title
    run(user, "present")
    assert title.startswith("The place") and user.panel.sheet.rows[0].title == title


def test_reopening_never_edits_the_experiment(open_window):
    user = open_with(open_window, "threshold", {"threshold-rows": "test", "balanced": True}, "clouds")
    run(user, "panel-threshold", "panel-threshold")
    assert shown(user, "threshold-rows") == "test"
    run(user, "panel-threshold", "undo", "undo")
    experiment = user.experiment
    run(user, "panel-threshold")
    assert user.experiment is experiment and not len(experiment.split.test)
    assert (shown(user, "threshold-rows"), shown(user, "balanced")) == ("train", False)


def test_an_entry_that_other_data_lacks_is_not_picked(open_window):
    user = open_with(open_window, "sigmoid", {"classifier-choice": 2})
    run(user, "panel-sigmoid", "data-blobs", "panel-sigmoid")
    assert shown(user, "classifier-choice") == 0


def test_a_lessons_views_open_afresh_and_leave_the_users_choices(open_window):
    user = open_with(open_window, "sigmoid", {"sigmoid-curve": "loss"}, "halfplane")
    for store, curve in ((Store(user.experiment), "probability"), (user.session.own_store, "loss")):
        user.session.choose(panel=None)
        user.session.use_store(store, Playhead())
        run(user, "panel-sigmoid")
        assert shown(user, "sigmoid-curve") == curve
        user.set("sigmoid-curve", "probability")
