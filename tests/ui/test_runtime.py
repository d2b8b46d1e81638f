import subprocess
import sys
import threading
import weakref

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

from logitlab.experiment import edits
from logitlab.ui import runtime
from logitlab.ui.theme import FONT_FAMILY
from logitlab.ui.views.catalogue import VIEWS
from tests.driver import pause, wait_until


def enter_sidebar(user):
    QTest.mouseMove(user.window.windowHandle(), user.window.sidebar.mapTo(user.window, QPoint(40, 40)))


@pytest.mark.parametrize(
    "head_for_it", [enter_sidebar, lambda user: user.load("circle")], ids=["kNN", "data"]
)
def test_scikit_learn_is_imported_once_the_user_heads_for_it(user, monkeypatch, head_for_it):
    imported = []
    monkeypatch.setattr(runtime, "import_module", imported.append)
    monkeypatch.setattr(runtime.gc, "freeze", lambda: None)  # it would hide leaks from later tests
    user.hover(0, 0)
    pause(0)
    runtime.WarmUp(user.window, [user.window.sidebar, *user.window.findChildren(QMenu)])

    def imported_by_now():
        pause(0)
        for thread in threading.enumerate():
            if thread.name == "warm-up":
                thread.join()
        return imported

    user.click(0.3, 2.4)
    user.key("Space")
    assert imported_by_now() == []
    for _ in range(2):
        head_for_it(user)
        assert imported_by_now() == ["sklearn.neighbors"]
        user.hover(0, 0)


@pytest.mark.parametrize("data", ["circle", "blobs"])
def test_a_replaced_run_is_freed_without_a_collection(user, monkeypatch, data):
    """One can hold hundreds of megabytes, and a full collection is rare."""
    monkeypatch.setattr(runtime.gc, "collect", lambda _=2: None)
    user.load(data)
    for view in (None, *VIEWS):
        user.session.apply(edits.open_view(view))
        user.settle()
        runs = weakref.WeakSet()
        for _ in range(4):
            runs.add(user.session.live.run)
            user.session.apply(edits.change_settings(C=user.session.live.run.settings.C + 0.1))
            user.settle()
        wait_until(lambda runs=runs: len(runs) <= 1)  # a view may remember the one that it began on
    monkeypatch.undo()


QUIT_AT_ONCE = """
from PySide6.QtCore import QPoint, QTimer
from logitlab.cli import main
from logitlab.ui.app import application
from logitlab.ui.window import Window

def open_a_menu_and_quit():
    (window,) = (each for each in application().topLevelWidgets() if isinstance(each, Window))
    window.commands.menus["data"].popup(QPoint())
    window.commands.menus["data"].close()
    window.commands.actions["quit"].trigger()

application()
QTimer.singleShot(0, open_a_menu_and_quit)
raise SystemExit(main([]))
"""


def test_quitting_during_the_warm_up_is_quiet(qapp):
    ended = subprocess.run([sys.executable, "-c", QUIT_AT_ONCE], capture_output=True, text=True)
    assert ended.returncode == 0 and "Error" not in ended.stderr


FONTS = """
from PySide6.QtWidgets import QMenu, QMenuBar, QMessageBox, QToolTip
from logitlab.ui.app import application

application()
print(*{each.font().family() for each in (QMenu(), QMenuBar(), QMessageBox(), QToolTip)})
"""


def test_menus_start_in_the_app_s_font(qapp):
    assert subprocess.check_output([sys.executable, "-c", FONTS], text=True).strip() == FONT_FAMILY
