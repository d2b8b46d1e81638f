"""Works the real window as a user does: by clicks, drags and keys."""

import shutil
import time
from math import log1p

from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence, QPainter, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractItemView, QApplication, QFileDialog, QLineEdit, QMenu, QWidget

from logitlab.experiment.document import Experiment
from logitlab.messages import tr
from logitlab.training.playhead import Playhead
from logitlab.ui.folders import preferences, user_folder
from logitlab.ui.popover import Popover
from logitlab.ui.timers import timer
from logitlab.ui.views.catalogue import VIEWS
from logitlab.ui.window import Window

LEFT, RIGHT, MIDDLE = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.MiddleButton
PLAIN = Qt.KeyboardModifier.NoModifier


def pause(milliseconds):
    """Runs the event loop. Unlike `QTest.qWait`, it lets the worker threads run meanwhile."""
    loop = QEventLoop()
    timer(loop, milliseconds, loop.quit).start()
    loop.exec()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    pause(0)
    while not condition():
        assert time.monotonic() < deadline, "the window never got there"
        pause(3)


def forget_the_user():
    """Whatever one window leaves for the next."""
    preferences().clear()
    for name in ("set-aside", "recovery", "lesson-drafts"):
        shutil.rmtree(user_folder(name), ignore_errors=True)


class Driver:
    def __init__(self, experiment=None, playhead=None, size=(1280, 720)):
        self.window = Window(experiment or Experiment.opening(), playhead or Playhead())
        self.session = self.window.session
        self.window.setMaximumSize(10_000, 10_000)  # or Windows would keep it within a small screen
        self.window.setGeometry(0, 0, *size)
        self.window.show()
        assert QTest.qWaitForWindowExposed(self.window)
        self.focus()
        self.settle()

    def close(self):
        self.close_popups()
        self.window.close_guards.clear()
        self.window.close()
        self.window.deleteLater()
        pause(0)

    @property
    def popup(self):
        """The menu, list or popover that is on top."""
        return QApplication.activePopupWidget() or Popover.over(self.window)

    def close_popups(self):
        while self.popup:
            self.popup.close()

    @property
    def experiment(self):
        return self.session.experiment

    @property
    def frame(self):
        return self.session.live.frame

    @property
    def content(self):
        """What the open view describes."""
        return self.window.live_view.content

    @property
    def reason(self):
        """Why the open view shows nothing, as its card says."""
        return self.find("reason").text() if self.shows("reason") else ""

    @property
    def notice(self):
        """The notice in the strip, if the strip is showing."""
        strip = self.window.canvas_card.strip
        return strip.notice if strip.isVisible() else None

    def focus(self):
        """Without a window manager, nothing else gives a window the keyboard."""
        if not self.window.isActiveWindow():
            self.window.activateWindow()
            assert QTest.qWaitForWindowActive(self.window)

    def settle(self):
        wait_until(lambda: self.window.settled)
        pause(0)

    def rest(self):
        """Also until no widget moves. A new size sets off work, whose result may change sizes again."""

        def places():
            QApplication.sync()
            self.settle()
            return {each: each.geometry() for each in QApplication.allWidgets() if each.isVisible()}

        wait_until(lambda: places() == places() and self.window.settled)

    def find(self, name):
        """The one visible widget with this object name."""
        pause(0)
        found = [widget for widget in self.window.findChildren(QWidget, name) if widget.isVisible()]
        assert len(found) == 1, f"{len(found)} visible widgets are named {name}"
        return found[0]

    def shows(self, name):
        pause(0)
        return any(widget.isVisible() for widget in self.window.findChildren(QWidget, name))

    def press(self, target, at=None):
        """Click a button, given as a widget or by name."""
        widget = self.find(target) if isinstance(target, str) else target
        assert widget.isVisible() and widget.isEnabled()
        QTest.mouseClick(widget, LEFT, PLAIN, at or widget.rect().center())

    def key(self, keys):
        """Such as "Space" or "Ctrl+Z", to whatever has the keyboard."""
        if not QApplication.activePopupWidget():
            self.focus()
        target = QApplication.focusWidget() or self.window
        combination = QKeySequence(keys)[0]
        QTest.keyClick(target, combination.key(), combination.keyboardModifiers())

    def command(self, name):
        """Choose a command from its menu, or a view from the list of views."""
        action = self.window.commands.actions[name]
        if name.removeprefix("view-") in VIEWS:
            self.window.findChild(QMenu, "inside").popup(self.window.mapToGlobal(QPoint(10, 60)))
            return self.press(f"open-{name}")
        menu = next(owner for owner in action.associatedObjects() if isinstance(owner, QMenu))
        return self._choose_in(menu, action)

    def _choose_in(self, menu, action):
        menu.popup(self.window.mapToGlobal(QPoint(10, 60)))
        pause(0)
        assert action.isEnabled(), f"{action.text()} is disabled"
        QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())

    def present(self, size=None):
        """Without a window manager, nothing else makes the window fill the screen."""
        self.key("F5")
        self.window.setGeometry(self.window.screen().geometry())
        if size:  # as if it were moved to a screen of that size
            pause(0)
            self.window.setGeometry(0, 0, *size)
        self.settle()

    def load(self, name):
        self.command(f"data-{name}")
        self.settle()

    def set(self, name, value):
        """Type into a field, pick a segment or a list's entry, or tick a box, opening More if need be."""
        for more in ("more-model", "more-training"):
            if not self.shows(name) and self.shows(more) and self.find(more).text() == tr("More"):
                self.press(more)
        control = self.find(name)
        if hasattr(control, "entry"):
            self.type(control.entry, str(value))
        elif hasattr(control, "other") and value not in control.buttons:
            self._choose_in(
                control.other.menu(), next(a for a in control.other.menu().actions() if a.data() == value)
            )
        elif hasattr(control, "buttons"):
            self.press(control.buttons[value])
        elif isinstance(value, bool):
            if control.box.isChecked() != value:
                self.press(control.box, QPoint(8, control.box.height() // 2))
        else:
            self.press(control.box)
            view = control.box.view()
            index = view.model().index(control.values.index(value), 0)
            view.scrollTo(index)
            view.setCurrentIndex(index)
            QTest.keyClick(view, Qt.Key.Key_Return)

    def type(self, entry, text):
        if not QApplication.activePopupWidget():
            self.focus()
        QTest.mouseClick(entry, LEFT)
        entry.selectAll()
        if text.isascii():
            QTest.keyClicks(entry, text)
        else:
            entry.insert(text)  # as an input method would
        QTest.keyClick(entry, Qt.Key.Key_Return)

    def answer_file_dialog(self, path):
        """Type a path into the open file dialog."""
        pause(0)
        (dialog,) = (each for each in self.window.findChildren(QFileDialog) if each.isVisible())
        entry = dialog.findChild(QLineEdit, "fileNameEdit")
        for view in dialog.findChildren(QAbstractItemView):
            view.clearSelection()  # as typing does; a selected file would win over the text
        entry.setText(str(path))
        QTest.keyClick(entry, Qt.Key.Key_Return)
        pause(0)

    def slide(self, name, *shares):
        """Drag a slider through these shares of its length."""
        track = self.find(name).track
        self.drag_on(
            track, [QPoint(round(8 + s * (track.width() - 16)), track.height() // 2) for s in shares]
        )

    def adjust(self, **values):
        """Set controls in the Adjust popover. Underscores in their names stand for hyphens."""
        self.press("adjust")
        for name, value in values.items():
            self.set(name.replace("_", "-"), value)
            self.settle()
        self.popup.close()

    def pixel(self, x, y):
        return self.window.canvas.area.to_point(x, y).toPoint()

    def pixel_of_row(self, row):
        return self.pixel(*self.experiment.viewport.positions(self.experiment.data)[row])

    def click(self, x, y, button=LEFT):
        """On the canvas, in the data's units."""
        QTest.mouseClick(self.window.canvas, button, PLAIN, self.pixel(x, y))

    def hover(self, x, y):
        QTest.mouseMove(self.window.windowHandle(), self.window.canvas.mapTo(self.window, self.pixel(x, y)))

    def drag(self, *positions, button=LEFT, modifier=PLAIN):
        self.drag_on(self.window.canvas, [self.pixel(*position) for position in positions], button, modifier)

    def drag_on(self, widget, pixels, button=LEFT, modifier=PLAIN):
        QTest.mousePress(widget, button, modifier, pixels[0])
        for pixel in pixels[1:]:
            QTest.mouseMove(widget, pixel)
            pause(0)
        QTest.mouseRelease(widget, button, modifier, pixels[-1])

    def scroll(self, x, y, notches):
        canvas, at = self.window.canvas, QPointF(self.pixel(x, y))
        turn, no_button = QPoint(0, 120 * notches), Qt.MouseButton.NoButton
        wheel = QWheelEvent(
            at, canvas.mapToGlobal(at), QPoint(), turn, no_button, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
        )
        QApplication.sendEvent(canvas, wheel)

    def scrub(self, *steps):
        """Drag along the loss curve through these steps."""
        plot = self.window.timeline.plot
        self.drag_on(
            plot, [plot.area.to_point(log1p(step), plot.area.bounds.top / 2).toPoint() for step in steps]
        )

    def cell(self, name, row, column):
        """Click a cell of a table."""
        table = self.find(name)
        self.press(table.viewport(), table.visualRect(table.model().index(row, column)).center())

    def screenshot(self):
        """The window, with any menus or dialogs that are open over it."""
        pause(30)
        shot = self.window.grab()
        with QPainter(shot) as painter:
            for other in QApplication.topLevelWidgets():
                if other.isVisible() and other is not self.window:
                    painter.drawPixmap(self.window.mapFromGlobal(other.geometry().topLeft()), other.grab())
        return shot
