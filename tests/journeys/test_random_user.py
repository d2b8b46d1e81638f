"""A seeded user who does anything that the window offers, in any order, also during training.

A point that it placed must stay recoverable until it does something that says otherwise.

LOGITLAB_ACTIONS=50000 makes it a long run, and LOGITLAB_SEED another one.
The windows start in turn on the first screen, a table, a lesson in Present, homework and the editor,
each in the language that the last one left.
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
from pathlib import Path
from random import Random
from tempfile import mkdtemp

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
    QCheckBox,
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
from logitlab.data.selection import Selection, select
from logitlab.data.source import built_in
from logitlab.experiment import edits
from logitlab.experiment.lock import set_lock
from logitlab.languages import known_languages
from logitlab.learn.models import MODELS
from logitlab.lessons.course import PATHS, course
from logitlab.lessons.file_format import encode
from logitlab.lessons.homework import students_copy
from logitlab.messages import language, tr
from logitlab.training.run import run_to
from logitlab.ui.files import recent
from logitlab.ui.lessons.menu import author_of, marker_of, open_lesson
from logitlab.ui.menus.help_window import HelpWindow
from logitlab.ui.plot.plot import Plot
from logitlab.ui.views.catalogue import VIEWS
from tests.column_driver import COHORT, DOSES, applicants
from tests.driver import LEFT, MIDDLE, PLAIN, RIGHT, Driver, forget_the_user, pause, wait_until
from tests.file_driver import answer, drop, question, recent_menu
from tests.lessons.assignment import ASSIGNMENT, lesson
from tests.lessons.classroom import forget_homework, tutor_of
from tests.owed_work import holds, missing
from tests.pseudo import speaking

ACTIONS, SEED = (
    int(os.environ.get(f"LOGITLAB_{name}", usual)) for name, usual in (("ACTIONS", 500), ("SEED", 0))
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
MODEL_SETTINGS |= {"hidden": [1, 3, 12]}
PRESENT_KEYS = [*"AOIIGGKFVB.TP", "Shift+I", "F10", "Ctrl+R", "Ctrl+B", "Ctrl+Right", "Return", *KEYS]
SCREENS = [(1024, 768), (1280, 720), (853, 480)]
SWITCHES = ["rings", "show-weights", "show-contours", "equal-scales", "home"]
IRIS = ("sepal length", "sepal width", "petal length", "petal width")
LEFT_OUT = {"quit", "new-window"}
# The commands, keys and buttons by which a user asks for points to go.
REMOVING = {"undo", "redo", "remove-class", "Ctrl+Z", "Ctrl+Shift+Z"}
REMOVING |= {"editor-erase", "editor-update", "editor-reveal"}
TABLE = "name,hours,score,passed\nAl,1.5,3,no\nBo,4.5,8,yes\nCy,2,7,no\nDi,3,5,yes\n"
STATISTICS = {"categories": applicants(60), "counts": COHORT, "trials": DOSES}


class Record:
    """Faults are gathered: threads keep Hypothesis from repeating one, and a long run finds several."""

    def __init__(self):
        self.faults, self.painted, self.history, self.actions = {}, [], deque(maxlen=24), 0
        self.windows = 0

    def add(self, kind, details):
        self.faults.setdefault(kind, f"{details}\nafter: {', '.join(self.history)}")

    def add_error(self, error):
        self.add(
            str(traceback.extract_tb(error.__traceback__)[-1]), "".join(traceback.format_exception(error))
        )


def is_dragged(widget):
    return widget.isSliderDown() if isinstance(widget, QSlider) else widget.button != Qt.MouseButton.NoButton


def unmarked(experiment):
    """For comparing, since a view that has just opened marks a point when it is ready."""
    return replace(experiment, open_view=replace(experiment.open_view, marked=()))


def action(method):
    @rule(number=st.integers(0, 2**32))
    def checked(self, number):
        self.record.actions += 1
        self.note(method.__name__)
        try:
            self.has_said, before = False, self.session.store.experiment.data
            method(self, Random(number + self.record.actions))  # Hypothesis favours a few small numbers
            self.look_around()
            self.check_that_nothing_is_lost(before)
            self.check_that_an_unedited_table_is_whole()
        except Exception as error:
            self.record.add_error(error)

    checked.__name__ = method.__name__
    return checked


class RandomUser(RuleBasedStateMachine):
    def __init__(self, folder, record):
        super().__init__()
        self.folder, self.record = Path(mkdtemp(dir=folder)), record
        self.table = self.folder / "marks.csv"
        self.table.write_text(TABLE)
        self.owed, self.has_said, self.users = set(), False, []
        self.open_a_window()
        self.start, self.first_store = self.session.experiment, self.session.store
        self.homework = Path(folder) / "homework.logitlesson"
        starts = (
            [],
            [self.open_a_table_or_turn_its_lock],
            [self.follow_a_lesson, self.present],
            [self.do_or_mark_homework],
            [self.open_a_table_or_turn_its_lock, self.write_questions],
        )
        for begin in starts[(SEED + record.windows) % len(starts)]:
            begin(number=SEED + record.windows)
        record.windows += 1

    def open_a_window(self):
        self.users.append(Driver())
        self.turn_to(self.users[-1])
        for menu in self.window.findChildren(QMenu):
            menu.aboutToShow.emit()  # some fill themselves only then

    def turn_to(self, user):
        self.user, self.window, self.session = user, user.window, user.session
        user.focus()

    def note(self, what):
        self.record.history.append(str(what))
        self.has_said |= str(what) in REMOVING

    def check_that_nothing_is_lost(self, before):
        assert self.table.read_text() == TABLE
        if self.has_said:
            now = self.session.store.experiment.data
            self.owed -= {point for point in self.owed if holds(before, point) and not holds(now, point)}
        lost = missing(self.owed, [user.window for user in self.users], self.folder)
        self.owed -= lost
        assert self.has_said or not lost, "points were lost"

    def check_that_an_unedited_table_is_whole(self):
        source, data = self.session.experiment.source, self.session.experiment.data
        if source.is_own_table and source.table and not source.edited:
            written = select(source.table, source.selection).dataset
            assert (data.counts, data.predictors) == (written.counts, written.predictors)

    def finish_files(self):
        wait_until(lambda: not (self.window.isVisible() and self.session.busy))

    def answer_everything(self, random):
        """A new name replaces nothing, so only the answer Discard is a say."""
        while True:
            self.finish_files()
            if question(self.user):
                choice = random.choice(["Save", "Save", "Discard", "Cancel"])
                self.note(choice)
                self.has_said |= choice == "Discard"
                answer(self.user, choice)
            elif any(  # a dialog for opening would refuse that name in a box that blocks
                dialog.isVisible() and dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave
                for dialog in self.window.findChildren(QFileDialog)
            ):
                self.user.answer_file_dialog(self.folder / f"week 1.{time.monotonic_ns()}")
            else:
                return

    def place_a_point(self, random):
        self.close_popups()
        self.window.commands.actions["tool-point"].trigger()
        if self.session.experiment.source.locked and random.random() < 0.7:
            self.session.apply(set_lock(False))
        pause(0)
        before, canvas = self.session.store.experiment, self.window.canvas
        QTest.mouseClick(canvas, LEFT, PLAIN, self.path_over(random, canvas)[0])
        is_homework = tutor_of(self.user).is_homework  # its points are kept under the student's name instead
        if len(data := self.session.store.experiment.data) == len(before.data) + 1 and not is_homework:
            self.owed.add(tuple(data.points[-1]))

    def pick(self, random, kind, within=None):
        root = within or self.user.popup or self.window.centralWidget()
        usable = [each for each in root.findChildren(kind) if each.isVisible() and each.isEnabled()]
        chosen = random.choice(usable) if usable else None
        self.note(chosen and (chosen.accessibleName() or chosen.objectName() or type(chosen).__name__))
        return chosen

    def close_popups(self):
        self.user.close_popups()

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
    def look_at_many_features(self, random):
        self.close_popups()
        if len(self.session.experiment.data.features) <= 2:
            self.session.apply(edits.load(built_in("iris", Selection(None, IRIS))))
        elif self.user.shows("on-plane"):
            random.choice(list(self.user.find("on-plane").buttons.values())).click()

    @action
    def open_a_table_or_turn_its_lock(self, random):
        self.close_popups()
        self.finish_files()
        if self.user.shows("lock") and random.random() < 0.7:
            self.user.press("lock")
            return
        self.settle()
        self.note(name := random.choice(list(STATISTICS)))
        QApplication.clipboard().setText(STATISTICS[name])
        self.window.commands.actions["paste"].trigger()
        self.finish_files()

    @action
    def change_a_role_a_kind_or_a_reference(self, random):
        self.close_popups()
        if self.session.experiment.open_view.name != "table":
            self.window.commands.actions["view-table"].trigger()
        self.settle(with_view=True)
        if not self.user.shows("table-columns") or not (view := self.user.find("table-columns").view).uses:
            return
        index = view.model().index(random.randrange(len(view.uses)), random.choice([1, 1, 2, 3]))
        view.scrollTo(index)
        QTest.mouseClick(view.viewport(), LEFT, PLAIN, view.visualRect(index).center())
        if isinstance(menu := QApplication.activePopupWidget(), QMenu):
            entry = random.choice(menu.actions())
            self.note((view.uses[index.row()].column.name, entry.text()))
            QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(entry).center())
        self.close_popups()
        self.finish_files()

    @action
    def switch_some_terms(self, random):
        self.close_popups()
        openers = self.window.findChildren(QAbstractButton, "choose-terms")
        if usable := [each for each in openers if each.isVisible() and each.isEnabled()]:
            self.user.press(random.choice(usable))
            for _ in range(random.randint(1, 3)):
                if box := self.pick(random, QCheckBox):
                    QTest.mouseClick(box, LEFT, PLAIN, QPoint(8, box.height() // 2))
            self.close_popups()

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
        if button:  # centring, which is a remedy, gives each point other values
            self.has_said |= button.objectName() in REMOVING or button.text() == tr("Centre it")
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
        self.has_said, canvas = True, random.choice(self.window.canvas_card.grid.canvases)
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
        self.finish_files()  # a lesson that opens meanwhile would take the controls away
        if not self.user.shows("model"):
            return
        self.note(model := random.choice(list(MODELS)))
        self.user.set("model", model)
        if shown := [setting for setting in MODEL_SETTINGS if self.user.shows(setting)]:
            setting = random.choice(shown)
            self.note((setting, value := random.choice(MODEL_SETTINGS[setting])))
            self.user.set(setting, value)

    @action
    def use_a_part_of_the_view(self, random):
        self.close_popups()
        if not self.window.live_view.entry:
            self.window.commands.actions[f"view-{random.choice(list(VIEWS))}"].trigger()
        self.use_a_part(random, random.choice([Plot, Plot, QTableView, QAbstractButton, QComboBox, QSlider]))

    @action
    def choose_a_view_from_the_list_and_go_through_its_modes(self, random):
        self.close_popups()
        self.finish_files()
        self.note(name := random.choice([*VIEWS, *["space"] * 5]))
        self.window.findChild(QMenu, "inside").popup(self.window.mapToGlobal(QPoint(10, 60)))
        for key in random.choices(["Down", "Up", "Left", "Right", "Tab"], k=2):
            self.user.key(key)
        self.user.press(f"open-view-{name}") if random.random() < 0.8 else self.user.key("Return")
        for kind in (random.choice([QAbstractButton, QComboBox, QSlider]), QAbstractButton, Plot):
            self.use_a_part(random, kind)

    def use_a_part(self, random, kind):
        self.close_popups()
        self.settle(with_view=True)
        pause(0)  # for its layout
        if not (part := self.pick(random, kind, self.window.view_card)):
            return
        if kind is QAbstractButton:
            self.has_said |= part.text() == tr("Centre it")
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
    def place_a_point_and_bring_other_work(self, random):
        self.place_a_point(random)
        actions = self.window.commands.actions
        self.note(way := random.choice(["command", "command", "paste", "file", "file", "recent", "recent"]))
        if way == "command":
            names = ["new", "blank", "clear", "data-moons", "data-clouds", "lesson-next", "lesson-close"]
            actions[random.choice([name for name in names if actions[name].isEnabled()])].trigger()
        elif way == "paste":
            self.settle()
            QApplication.clipboard().setText(TABLE)
            actions["paste"].trigger()
        elif way == "file":
            drop(
                self.user,
                random.choice([self.table, *sorted(self.folder.glob("[!.]*.logitl*"))]),
                settle=False,
            )
        else:
            menu = recent_menu(self.user)
            entries = [each for each in menu.actions() if "\t" in each.text()]
            menu.close()
            if entries:
                random.choice(entries).trigger()
        self.finish_files()

    @action
    def place_a_point_and_save_or_export(self, random):
        self.place_a_point(random)
        self.note(name := random.choice(["save", "save", "save", "save-as", "export-csv"]))
        self.window.commands.actions[name].trigger()
        if name == "export-csv":
            for dialog in self.window.findChildren(QFileDialog):
                dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
                self.user.answer_file_dialog(
                    self.table if self.table in recent.paths() else self.folder / "a"
                )
        self.answer_everything(random)

    @action
    def use_the_other_window_or_close_it(self, random):
        self.finish_files()  # a dialog that opens meanwhile would take the keyboard back
        self.close_popups()
        if len(self.users) == 1:
            self.open_a_window()
        elif self.user is self.users[0] or random.random() < 0.7:
            self.turn_to(self.users[self.user is self.users[0]])
        else:
            self.place_a_point(random)
            self.window.close()
            self.answer_everything(random)
            if not self.window.isVisible():
                self.users.pop().close()
                self.turn_to(self.users[0])

    @action
    def write_a_lesson(self, random):
        self.close_popups()
        self.finish_files()  # a lesson that opens meanwhile would take the editor away
        if author_of(self.window).draft is None:
            self.window.commands.actions[random.choice(["lesson-write", "lesson-recover"])].trigger()
        elif self.user.shows("lesson-editor"):
            self.place_a_point(random)
            self.note(name := f"editor-{random.choice(['add', 'add', 'save', 'preview', 'close', 'erase'])}")
            if self.user.find(name).isEnabled():
                self.user.press(name)
        else:
            self.window.commands.actions["lesson-close"].trigger()
        self.answer_everything(random)

    def choose_in_the_popup(self, random):
        pause(0)
        while isinstance(menu := QApplication.activePopupWidget(), QMenu):
            usable = [
                each for each in menu.actions() if each.text() and each.isEnabled() and each.isVisible()
            ]
            if not usable or (entry := random.choice(usable)).objectName() in LEFT_OUT:
                break
            self.note(entry.text())
            self.has_said = True  # it may be Undo
            if not (inner := QMenu.menuInAction(entry)):  # in PySide 6.9, entry.menu() would own it
                QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(entry).center())
                break
            inner.popup(menu.pos())
        if self.user.popup:
            self.use_a_field(random, None)
        self.close_popups()

    def use_a_field(self, random, within):
        kind = random.choice([QLineEdit, QComboBox])
        if (field := self.pick(random, kind, within)) and kind is QLineEdit:
            self.user.type(field, random.choice([*TYPED, "**$x^$** {w1:2}"]))
        elif field:
            for _ in range(random.randint(1, 4)):
                QTest.keyClick(field, random.choice([Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Up]))

    @action
    def change_the_language(self, random):
        self.close_popups()
        self.finish_files()
        self.window.findChild(QMenu, "language").aboutToShow.emit()

        def state():
            both = self.session.store.experiment, self.session.own_store.experiment
            return list(map(unmarked, both)), tutor_of(self.user).page

        before = state()
        self.note(code := random.choice(known_languages()))
        self.window.commands.actions[f"language-{code}"].trigger()
        pause(0)
        assert language() == code
        assert state() == before

    @action
    def turn_a_switch_of_the_canvas(self, random):
        self.note(name := random.choice(SWITCHES))
        self.window.commands.actions[name].trigger()

    @action
    def present(self, random):
        """The mouse goes through the window, so that it meets whatever lies over the slide."""
        self.close_popups()
        if not self.window.presenting:
            self.window.commands.actions["present"].trigger()
            pause(0)
            self.window.setGeometry(0, 0, *random.choice(SCREENS))
        self.has_said, screen = True, self.window.windowHandle()
        for key in random.choices(PRESENT_KEYS, k=3):
            self.note(key)
            self.user.key(key)
            self.choose_in_the_popup(random)
        if random.random() < 0.6:
            self.drag(screen, self.path_over(random, self.window))
        else:
            QTest.mouseMove(screen, QPoint(self.window.width() // 2, self.window.height() - 1))
            if self.user.shows("dock"):  # the next event may hide it again
                dock = next(each for each in self.window.findChildren(QWidget, "dock") if each.isVisible())
                self.user.press(self.pick(random, QAbstractButton, dock))
        self.choose_in_the_popup(random)

    @action
    def follow_a_lesson(self, random):
        self.close_popups()
        tutor = tutor_of(self.user)
        if not tutor.lesson or random.random() < 0.4:
            self.note(chosen := (random.choice(list(course())), random.choice(list(PATHS))))
            open_lesson(self.window, *chosen)
            self.finish_files()
        if tutor.lesson and not tutor.needs_name:
            self.note(page := random.choice(tutor.lesson.pages))
            tutor.go(page)
            self.reply(random)

    def reply(self, random):
        if self.user.shows("reply-entry"):
            self.user.type(self.user.find("reply-entry"), random.choice(TYPED))
        elif self.user.shows(option := f"reply-{random.randint(1, 3)}"):
            self.user.press(option)

    @action
    def do_or_mark_homework(self, random):
        """Any hand-in that the window writes must be marked."""
        self.close_popups()
        self.finish_files()
        tutor, actions = tutor_of(self.user), self.window.commands.actions
        if not tutor.is_homework:
            open_lesson(self.window, self.homework)
            self.finish_files()
        if self.user.shows("student-name"):
            self.user.type(self.user.find("student-name"), random.choice(["Ada", "=高"]))
            self.finish_files()
            self.choose_in_the_popup(random)
        if tutor.needs_name or not tutor.is_homework:
            return
        tutor.go(random.choice(tutor.lesson.pages))
        self.reply(random)
        if random.random() < 0.4:
            actions["homework-hand-in"].trigger()
            if question(self.user):
                answer(self.user, "Discard")
            self.user.answer_file_dialog(path := self.folder / f"{time.monotonic_ns()}.logitwork")
            self.finish_files()
            if random.random() < 0.5:
                open_lesson(self.window, ASSIGNMENT)
                self.finish_files()
                marker_of(self.window).open([path])
                self.finish_files()
                assert self.user.find("marks").book.rows[0].marks
                QTest.mouseClick(self.user.find("marks-picture"), LEFT)

    @action
    def write_questions(self, random):
        self.close_popups()
        self.finish_files()
        if author_of(self.window).draft is None:
            self.window.commands.actions["lesson-write"].trigger()
            author_of(self.window).add_step()
        for _ in range(4):
            if not self.user.shows("lesson-editor") or QApplication.activeModalWidget():
                break
            editor = self.user.find("lesson-editor")
            self.use_a_field(random, editor)
            if (button := self.pick(random, QAbstractButton, editor)).objectName() != "editor-close":
                self.note(button.objectName())
                self.user.press(button)
                self.choose_in_the_popup(random)
            self.answer_everything(random)

    @action
    def read_the_help(self, random):
        self.close_popups()
        self.window.commands.actions[random.choice(["manual", "glossary"])].trigger()
        shown = self.window.findChild(HelpWindow)
        shown.pages.setCurrentRow(random.randrange(shown.pages.count()))
        QTest.mouseClick(page := shown.page.viewport(), LEFT, PLAIN, self.path_over(random, page)[0])
        QTest.keyClicks(shown.search, random.choice(["odds", "(", "", "<b>"]) + "\r")

    @action
    def open_a_popup_in_mid_stroke(self, random):
        self.close_popups()
        self.window.commands.actions[f"tool-{random.choice(['spray', 'erase', 'point'])}"].trigger()
        pause(0)
        self.user.focus()  # first, since a view's slider may be replaced while it waits
        self.window.canvas.setFocus()
        self.has_said, widget = True, self.pick(random, random.choice([Plot, Plot, QSlider]))
        if widget is None or widget.size().isEmpty():
            return
        QTest.mousePress(widget, LEFT, PLAIN, self.path_over(random, widget)[0])
        self.note(key := random.choice(["Ctrl+O", "F2", "Alt+D"]))
        self.user.key(key)
        pause(40)
        if isValid(widget) and (self.user.popup or QApplication.activeModalWidget()):
            wait_until(lambda: not (isValid(widget) and is_dragged(widget)), seconds=5)
        QTest.mouseRelease(widget if isValid(widget) else self.window, LEFT)
        self.close_popups()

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
        experiment, actions = self.session.store.experiment, self.window.commands.actions
        if random.random() < 0.3 and self.session.store is self.session.own_store:
            path = self.folder / f"{time.monotonic_ns()}.logitlab"
            for name in ("save-as", "open"):
                actions[name].trigger()
                self.user.answer_file_dialog(path)
                while self.session.busy:
                    pause(3)
            assert experiment in (reopened := self.session.store.experiment, unmarked(reopened))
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
                own = live.run.settings
                steps = own.steps if own.ends_in_fit and step is None else step or 0
                alone = replace(experiment, models=(replace(own, steps=steps),), active=0)
                self.note((own, len(experiment.data), f"current: {live.picture.run is live.run}"))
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
            QPoint(random.randrange(widget.width() or 1), random.randrange(widget.height() or 1))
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
            for user in self.users:
                user.close()
            forget_the_user()
            forget_homework()


def test_a_drag_does_not_bring_back_the_model_of_cleared_points(user):
    user.command("blank")
    user.settle()
    user.slide("degree", 0.1, 0.2, 0.3, 0.4)
    user.settle()
    assert user.frame is None


@pytest.mark.no_qt_log
def test_a_random_user_breaks_nothing(qapp, tmp_path, monkeypatch, pytestconfig):
    record, draw_text = Record(), QPainter.drawText
    (tmp_path / "homework.logitlesson").write_bytes(encode(students_copy(lesson())))

    def record_text(painter, *arguments):
        record.painted.extend(each for each in arguments if isinstance(each, str))
        return draw_text(painter, *arguments)

    def record_warning(_, __, message):
        if any(re.search(each, message) for each in pytestconfig.getini("qt_log_ignore")):  # Wine's own
            return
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
        with speaking("en"):
            run_state_machine_as_test(machine, settings=run)
    finally:
        qapp.setStartDragDistance(drag_distance)
        qInstallMessageHandler(earlier_handler)
        print(f"{record.actions:,} actions", *record.faults.values(), sep="\n\n")
    assert not record.faults and record.actions > ACTIONS / 2
