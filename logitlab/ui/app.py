"""Starts the application and its window."""

import signal
import sys
from collections.abc import Callable

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QMenu

from logitlab import __version__
from logitlab.errors import InputError
from logitlab.experiment.document import Experiment
from logitlab.resources import resource
from logitlab.training.playhead import Playhead
from logitlab.ui import runtime
from logitlab.ui.crash import CrashReporter
from logitlab.ui.shell import Shell
from logitlab.ui.theme import LIGHT, apply_theme
from logitlab.ui.window import Window


def application() -> QApplication:
    """The one application, set up on first use."""
    app = QApplication.instance() or QApplication(sys.argv[:1])
    assert isinstance(app, QApplication)
    if not app.property("set_up"):
        app.setProperty("set_up", True)
        app.setApplicationName("LogitLab")
        app.setApplicationVersion(__version__)
        app.setDesktopFileName("logitlab")
        app.setWindowIcon(QIcon(str(resource("app-icon.svg"))))
        runtime.tune(app)
        apply_theme(app, LIGHT)
    return app


def run_window(
    experiment: Experiment, playhead: Playhead, begin: Callable[[Shell], None] | None = None
) -> int:
    """`begin` gets the window just before it is shown."""
    app = application()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would swallow Ctrl+C in a terminal
    reporter = CrashReporter(app)
    reporter.install()
    try:
        window = Window(experiment, playhead)
        if begin:
            begin(window)
    except InputError:
        raise
    except Exception as error:  # after a double click there is no terminal to show it
        reporter.report(error)
        app.exec()
        return 1
    reporter.window = window
    room = window.screen().availableSize()
    if room.width() <= window.width() or room.height() <= window.height():
        window.showMaximized()
    else:
        window.show()
    runtime.WarmUp(window, [window.sidebar, *window.findChildren(QMenu)])
    return app.exec()
