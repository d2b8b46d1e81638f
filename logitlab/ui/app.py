"""Starts the application and its window."""

import os
import signal
import sys
from collections.abc import Callable

from PySide6.QtCore import QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QMenu

from logitlab import __version__
from logitlab.errors import InputError
from logitlab.experiment.document import Experiment
from logitlab.messages import tr
from logitlab.resources import resource
from logitlab.training.playhead import Playhead
from logitlab.ui import runtime
from logitlab.ui.crash import CrashReporter
from logitlab.ui.input_methods import InputMethods, route_fcitx_through_ibus
from logitlab.ui.language import translate_qt
from logitlab.ui.shell import Shell
from logitlab.ui.theme import LIGHT, apply_theme
from logitlab.ui.window import Window


def application() -> QApplication:
    """The one application, set up on first use."""
    app = QApplication.instance() or _on_the_display()
    assert isinstance(app, QApplication)
    if not app.property("set_up"):
        app.setProperty("set_up", True)
        app.setApplicationVersion(__version__)
        app.setDesktopFileName("logitlab")
        app.setWindowIcon(QIcon(str(resource("app-icon.svg"))))
        runtime.tune(app)
        InputMethods(app)
        translate_qt()
        apply_theme(app, LIGHT)
    return app


def _on_the_display() -> QApplication:
    """Without one, Qt aborts with the advice to reinstall. Its last message is the only chance to step in."""
    if sys.platform in ("win32", "darwin"):
        return QApplication(sys.argv[:1])
    route_fcitx_through_ibus()
    warnings: list[str] = []

    def on_message(kind: QtMsgType, _: object, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            print(_why_no_window(warnings), file=sys.stderr, flush=True)
            os._exit(2)
        warnings.append(message)

    earlier = qInstallMessageHandler(on_message)
    app = QApplication(sys.argv[:1])
    qInstallMessageHandler(earlier)
    for warning in warnings:
        print(warning, file=sys.stderr)
    return app


def _why_no_window(warnings: list[str]) -> str:
    if not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        return tr(
            "logitlab: There is no display to open the window on. "
            "`logitlab fit` and `logitlab export` work without one."
        )
    return tr(
        "logitlab: The window cannot be opened on this display. "
        "`logitlab fit` and `logitlab export` work without one. Qt reports:\n{details}",
        details="\n".join(warnings),
    )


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
