"""A seeded user who does anything that the window offers, in any order, also during training.

LOGITLAB_ACTIONS=50000 makes it a long run, and LOGITLAB_SEED another one.
"""

import os
import pkgutil
import re
import sys
import time
import traceback
from collections import deque
from dataclasses import replace
from importlib import import_module
from random import Random

import numpy as np
import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test
from PySide6.QtCore import QPoint, Qt, qInstallMessageHandler
from PySide6.QtGui import QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QSlider,
    QTableView,
    QWidget,
)
from shiboken6 import isValid

from logitlab import ui
from logitlab.learn.models import MODELS
from logitlab.training.run import run_to
from logitlab.ui.folders import preferences
from logitlab.ui.plot.plot import Plot
from logitlab.ui.views.catalogue import VIEWS
from tests.driver import LEFT, MIDDLE, PLAIN, RIGHT, Driver, pause

ACTIONS, SEED = (
    int(os.environ.get(f"LOGITLAB_{name}", usual)) for name, usual in (("ACTIONS", 600), ("SEED", 0))
)
ACTIONS_A_WINDOW = 100
PATIENCE = 0.7  # seconds; a user who has asked for more work than this moves on
NOT_FINITE = re.compile(r"\b(nan|inf)\b", re.IGNORECASE)
TYPED = [
    "0",
    "1",
    "2",
    "3",
    "7",
    "20",
    "50",
    "0.5",
    "0,01",
    "1e-4",
    "1e4",
    "-1",
    "1e300",
    "",
    "x",
    "1, -2, 3",
    "<b>x</b>",
    "高",
]
KEYS = [
    "Space",
    "Space",
    "Left",
    "Right",
    "End",
    "B",
    "1",
    "2",
    "3",
    "N",
    "Ctrl+Z",
    "Ctrl+Z",
    "Ctrl+Shift+Z",
    "PgDown",
    "PgDown",
    "PgUp",
]
PART_KEYS = [
    *((key,) for key in (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down)),
    *((key, Qt.KeyboardModifier.ControlModifier) for key in (Qt.Key.Key_A, Qt.Key.Key_C)),
]
MODEL_SETTINGS = {"k": [1, 9, 500], "depth": [1, 4, 100], "kernel": ["linear", "rbf"], "C": [1e-4, 1, 1e4]}
LEFT_OUT = {"quit", "new-window"}


class Record:
    """Faults are gathered: threads keep Hypothesis from repeating one, and a long run finds several."""

    def __init__(self):
        self.faults, self.painted, self.history, self.actions = {}, [], deque(maxlen=16), 0

    def add(self, kind, details):
        self.faults.setdefault(kind, f"{details}\nafter: {', '.join(self.history)}")

    def add_error(self, error):
        self.add(
            str(traceback.extract_tb(error.__traceback__)[-1]), "".join(traceback.format_exception(error))
        )


def action(method):
    @rule(number=st.integers(0, 2**32))
    def checked(self, number):
        self.record.actions += 1
        self.note(method.__name__)
        try:
            method(self, Random(number + self.record.actions))  # Hypothesis favours a few small numbers
            self.look_around()
        except Exception as error:
            self.record.add_error(error)

    checked.__name__ = method.__name__
    return checked


class RandomUser(RuleBasedStateMachine):
    def __init__(self, folder, record):
        super().__init__()
        self.folder, self.record = folder, record
        self.user = Driver()
        self.window, self.session = self.user.window, self.user.session
        for menu in self.window.findChildren(QMenu):
            menu.aboutToShow.emit()  # some fill themselves only then
        self.start, self.first_store = self.session.experiment, self.session.store

    def note(self, what):
        self.record.history.append(str(what))

    def pick(self, random, kind, within=None):
        root = within or QApplication.activePopupWidget() or self.window.centralWidget()
        usable = [each for each in root.findChildren(kind) if each.isVisible() and each.isEnabled()]
        chosen = random.choice(usable) if usable else None
        self.note(chosen and (chosen.accessibleName() or chosen.objectName() or type(chosen).__name__))
        return chosen

    def close_popups(self):
        for popup in iter(QApplication.activePopupWidget, None):
            popup.close()

    def caught_up(self):
        """A loss curve or a remark may still be on its way."""
        return not self.session.busy and all(
            not live.working or (live.current and live.picture and live.picture.run is live.run)
            for live in self.session.models
        )

    def settle(self, with_view=False):
        """Whether it came to rest in time."""
        self.session.player.pause()
        deadline = time.monotonic() + PATIENCE
        while not (self.window.settled if with_view else self.caught_up()) and time.monotonic() < deadline:
            pause(3)
        return self.caught_up()

    @action
    def use_a_command(self, random):
        self.close_popups()
        actions = self.window.commands.actions
        name = random.choice([name for name in actions if name not in LEFT_OUT and actions[name].isEnabled()])
        self.note(name)
        actions[name].trigger()

    @action
    def press_a_key(self, random):
        self.close_popups()
        self.window.canvas.setFocus()
        key = random.choice(KEYS)
        self.note(key)
        self.user.key(key)

    @action
    def press_a_button(self, random):
        button = self.pick(random, QAbstractButton)
        if button and button.objectName() not in ("data", "other-models"):  # their menus block
            QTest.mouseClick(button, LEFT, PLAIN, QPoint(8, button.height() // 2))

    @action
    def drag_a_slider(self, random):
        if slider := self.pick(random, QSlider):
            self.drag(slider, [QPoint(round(random.random() ** 2 * slider.width()), 8) for _ in range(3)])

    @action
    def type_a_value(self, random):
        if entry := self.pick(random, QLineEdit):
            text = random.choice(TYPED)
            self.note(text)
            self.user.type(entry, text)

    @action
    def choose_from_a_list(self, random):
        if box := self.pick(random, QComboBox):
            for _ in range(random.randint(1, 3)):
                QTest.keyClick(box, random.choice([Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Up]))

    @action
    def work_on_a_canvas(self, random):
        self.close_popups()
        canvas = random.choice(self.window.canvas_card.grid.canvases)
        path = self.path_over(random, canvas)
        if len(self.session.experiment.data) and random.random() < 0.5:
            path[0] = self.user.pixel_of_row(random.randrange(len(self.session.experiment.data)))
        self.drag(canvas, path, random.choice([LEFT, LEFT, LEFT, RIGHT, MIDDLE]), random)
        if random.random() < 0.2:
            self.user.scroll(*canvas.area.to_data(path[-1].toPointF()), random.choice([-30, -2, 2, 30]))

    @action
    def drag_over_a_view_or_the_timeline(self, random):
        self.close_popups()
        holder = (
            self.window.view_card if self.user.content and random.random() < 0.7 else self.window.timeline
        )
        if holder.isVisible() and (widget := holder.childAt(self.path_over(random, holder)[0])):
            self.note(type(widget).__name__)
            self.drag(widget, self.path_over(random, widget))

    @action
    def choose_a_model_and_a_setting(self, random):
        self.close_popups()
        if not self.user.shows("model"):
            return
        self.note(model := random.choice(list(MODELS)))
        self.user.set("model", model)
        setting, values = random.choice(list(MODEL_SETTINGS.items()))
        if self.user.shows(setting):
            self.note((setting, value := random.choice(values)))
            self.user.set(setting, value)

    @action
    def use_a_part_of_the_view(self, random):
        self.close_popups()
        if not self.window.live_view.entry:
            self.window.commands.actions[f"view-{random.choice(list(VIEWS))}"].trigger()
        self.settle(with_view=True)
        pause(0)  # for its layout
        kind = random.choice([Plot, Plot, QTableView, QAbstractButton, QComboBox, QSlider])
        if not (part := self.pick(random, kind, self.window.view_card)):
            return
        if kind is QAbstractButton:
            QTest.mouseClick(part, LEFT, PLAIN, QPoint(8, part.height() // 2))
            return
        if kind is not QComboBox:
            surface = part.viewport() if kind is QTableView else part
            if not surface.size().isEmpty():  # the largest text can leave a plot no room
                self.drag(surface, self.path_over(random, surface))
        for key in random.choices(PART_KEYS, k=2):
            if isValid(part):
                QTest.keyClick(part, *key)

    @action
    def export_the_view_or_the_canvas(self, random):
        self.close_popups()
        actions, suffix = self.window.commands.actions, random.choice(["png", "svg", "pdf"])
        is_view = actions["export-view-png"].isEnabled() and random.random() < 0.8
        if random.random() < 0.8:
            self.settle(with_view=True)
        self.note(name := f"export-view-{suffix}" if is_view else f"export-{suffix}")
        actions[name].trigger()
        if self.user.shows("export-go"):
            self.user.press("export-go")
        if any(dialog.isVisible() for dialog in self.window.findChildren(QFileDialog)):
            self.user.answer_file_dialog(self.folder / f"{time.monotonic_ns()}.{suffix}")

    @action
    def open_a_view_or_wait(self, random):
        if random.random() < 0.5:
            pause(random.randint(1, 60))
        else:
            name = random.choice(list(VIEWS))
            self.note(name)
            self.window.commands.actions[f"view-{name}"].trigger()

    @action
    def save_and_reopen_or_check_the_numbers(self, random):
        self.close_popups()
        if not self.settle():
            return
        experiment, actions = self.session.experiment, self.window.commands.actions
        if random.random() < 0.3 and actions["save-as"].isEnabled():
            path = self.folder / f"{time.monotonic_ns()}.logitlab"
            for name in ("save-as", "open"):
                actions[name].trigger()
                self.user.answer_file_dialog(path)
                while self.session.busy:
                    pause(3)
            assert self.session.experiment == experiment
            if not self.settle():
                return
        for slot, live in enumerate(self.session.models):
            if (
                live.frame
                and not live.stopped
                and (live.run.optimum is None or live.run.optimum.status == "converged")
            ):
                assert (live.run.data, live.run.settings) == (experiment.data, experiment.models[slot])
                step = live.frame.step
                alone = replace(experiment, models=(replace(live.run.settings, steps=step or 0),), active=0)
                self.compare(live.frame, run_to(alone, step)[1])

    def compare(self, shown, fresh):
        assert (shown.step, shown.loss or 0) == (
            fresh.step,
            pytest.approx(fresh.loss or 0, rel=1e-4, abs=1e-6),
        )
        differing = shown.predictions != fresh.predictions
        if differing.any():  # only where the classes are level to within rounding
            assert shown.formula, "a model without weights differs from a fresh fit"
            places = self.session.experiment.data.points[differing]
            assert np.allclose(shown.model.scores(places), fresh.model.scores(places), atol=1e-4)

    def path_over(self, random, widget):
        return [
            QPoint(random.randrange(widget.width()), random.randrange(widget.height()))
            for _ in range(random.randint(1, 4))
        ]

    def drag(self, widget, path, button=LEFT, random=None):
        """A widget may be replaced as the result of being pressed, and a key may come in mid-drag."""
        gone = []
        widget.destroyed.connect(lambda: gone.append(True))
        QTest.mousePress(widget, button, PLAIN, path[0])
        for pixel in path[1:]:
            if random and random.random() < 0.1:
                self.user.key(random.choice(KEYS))
            pause(0)
            if not gone:
                QTest.mouseMove(widget, pixel)
        QTest.mouseRelease(self.window if gone else widget, button, PLAIN, path[-1])

    def look_around(self):
        pause(0)
        for dialog in self.window.findChildren(QDialog):
            dialog.reject()
        pause(0)
        texts = [
            each.text()
            for each in self.window.findChildren(QWidget)
            if isinstance(each, QLabel | QLineEdit) and each.isVisible()
        ]
        texts += [self.record.painted.pop() for _ in range(len(self.record.painted))]
        assert not [text for text in texts if NOT_FINITE.search(text)]

    def teardown(self):
        try:
            self.session.loader.cancel()
            while self.first_store.undo():
                pass
            undone = replace(self.first_store.experiment, open_view=self.start.open_view)
            assert undone == self.start  # undo leaves the open view as it is
        finally:
            self.user.close()
            preferences().clear()


def test_a_drag_does_not_bring_back_the_model_of_cleared_points(user):
    user.command("blank")
    user.settle()
    user.slide("degree", 0.1, 0.2, 0.3, 0.4)
    user.settle()
    assert user.frame is None


@pytest.mark.no_qt_log
def test_a_random_user_breaks_nothing(qapp, tmp_path, monkeypatch):
    record, draw_text = Record(), QPainter.drawText

    def record_text(painter, *arguments):
        record.painted.extend(each for each in arguments if isinstance(each, str))
        return draw_text(painter, *arguments)

    def record_warning(_, __, message):
        record.add(re.sub(r"\d+", "", message), message + "\n" + "".join(traceback.format_stack(limit=5)))

    def recording(paint):
        def paint_event(widget, event):
            try:
                paint(widget, event)
            except Exception as error:  # under QTest, PySide would crash on it before reporting it
                record.add_error(error)

        return paint_event

    for module in pkgutil.walk_packages(ui.__path__, "logitlab.ui."):
        for kind in vars(import_module(module.name)).values():
            if isinstance(kind, type) and kind.__module__ == module.name and "paintEvent" in vars(kind):
                monkeypatch.setattr(kind, "paintEvent", recording(kind.paintEvent))
    monkeypatch.setattr(Plot, "paint_layers", recording(Plot.paint_layers))
    monkeypatch.setattr(QPainter, "drawText", record_text)
    monkeypatch.setattr(sys, "excepthook", lambda _, error, __: record.add_error(error))
    earlier_handler = qInstallMessageHandler(record_warning)
    machine = seed(SEED)(lambda: RandomUser(tmp_path, record))
    run = settings(
        max_examples=max(ACTIONS // ACTIONS_A_WINDOW, 1),
        stateful_step_count=ACTIONS_A_WINDOW,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
        derandomize=False,
    )
    drag_distance = qapp.startDragDistance()
    qapp.setStartDragDistance(10_000)  # dragging selected text would wait for a real button to come up
    try:
        run_state_machine_as_test(machine, settings=run)
    finally:
        qapp.setStartDragDistance(drag_distance)
        qInstallMessageHandler(earlier_handler)
        print(f"{record.actions:,} actions", *record.faults.values(), sep="\n\n")
    assert not record.faults and record.actions > ACTIONS / 2
