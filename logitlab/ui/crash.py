"""An error that nobody expected: written to the log and shown once, while the window carries on."""

import platform
import sys
import threading
import time
import traceback
from contextlib import suppress
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal, qVersion
from PySide6.QtWidgets import QApplication, QDialog, QPlainTextEdit, QWidget

from logitlab import __version__
from logitlab.messages import tr, tr_later
from logitlab.ui.folders import user_folder
from logitlab.ui.theme import BODY, SMALL, theme
from logitlab.ui.widgets import STRETCH, button, column, describe, label, row

MOST_LOG_BYTES = 1_000_000
_CARRY_ON = tr_later(
    "This is a fault in LogitLab, not in what you did. Your points are still there, and you can carry on."
)
_NO_WINDOW = tr_later("This is a fault in LogitLab, and its window could not be opened.")


class CrashReporter(QObject):
    """Takes every thread's uncaught errors, once `install` is called."""

    _caught = Signal(str, str)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.window: QWidget | None = None
        self._seen: set[object] = set()
        # Queued, since the error may come from another thread, or from the middle of painting.
        self._caught.connect(self._show, Qt.ConnectionType.QueuedConnection)
        self._dialog: CrashDialog | None = None

    def install(self) -> None:
        def on_error(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
            self.report(error)

        def on_thread_error(failure: threading.ExceptHookArgs) -> None:
            if isinstance(failure.exc_value, Exception):
                self.report(failure.exc_value)

        sys.excepthook, threading.excepthook = on_error, on_thread_error

    def report(self, error: BaseException) -> None:
        """For any thread. An error that comes again from the same line, as on every frame, is passed over."""
        places = [(frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__)]
        fault = (type(error), *places[-1:])
        if fault in self._seen:
            return
        self._seen.add(fault)
        details = (
            f"{time.strftime('%Y-%m-%d %H:%M:%S')}, LogitLab {__version__}, Qt {qVersion()}, "
            f"Python {platform.python_version()}, {platform.platform()}\n"  # untranslated
            + "".join(traceback.format_exception(error))
        )
        if sys.stderr:  # a windowed app has none
            with suppress(OSError, ValueError):
                sys.stderr.write(details)
        self._caught.emit(details, _write_to_log(details))

    def _show(self, details: str, where: str) -> None:
        if self._dialog is None:
            self._dialog = CrashDialog(self.window, where)
            self._dialog.finished.connect(self._forget_dialog)
            self._dialog.show()
        self._dialog.add(details)

    def _forget_dialog(self) -> None:
        self._dialog = None


def log_file() -> Path:
    return user_folder("logs") / "logitlab.log"


def _write_to_log(details: str) -> str:
    """Returns a sentence on how that went."""
    path = log_file()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > MOST_LOG_BYTES:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{details}\n")
    except OSError as error:
        return tr("They could not be written to {path}: {reason}.", path=path, reason=error.strerror)
    return tr("They are also in {path}", path=path)


class CrashDialog(QDialog):
    """Not modal, and it leaves the keyboard with the window: a lecture can go on around it."""

    def __init__(self, window: QWidget | None, where: str) -> None:
        super().__init__(window)
        self.setWindowTitle("LogitLab")
        self.setObjectName("crash")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating, window is not None)
        title = label(tr("Something went wrong"))
        title.setFont(theme().font(BODY + 4, bold=True))
        self._reports: list[str] = []
        self._details = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self._details.setObjectName("crash-details")
        self._details.setFont(theme().font(SMALL))
        describe(self._details, tr("Details of the error"), tr("What a developer needs to find the fault."))
        self._copy = button(
            tr("Copy details"), tr("Copy these details, to paste into a report."), self._copy_details
        )
        self._copy.setObjectName("crash-copy")
        close = button(
            tr("Carry on") if window else tr("Close"), tr("Close this message."), self.accept, role="primary"
        )
        close.setObjectName("crash-close")
        close.setDefault(True)
        advice = label(
            tr("If you report it, please send these details. {where}", where=where), "muted", wrap=True
        )
        advice.setObjectName("crash-log")
        advice.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        summary = label(tr(_CARRY_ON if window else _NO_WINDOW), wrap=True)
        buttons = row(STRETCH, self._copy, close)
        self.setLayout(column(title, summary, self._details, advice, buttons, spacing=10, margins=(18,)))
        self.resize(theme().px(560), theme().px(350))
        close.setFocus()

    def add(self, details: str) -> None:
        self._reports.append(details)
        self._details.appendPlainText(details.rstrip())
        self._copy.setText(tr("Copy details"))

    def _copy_details(self) -> None:
        QApplication.clipboard().setText("\n".join(self._reports))
        self._copy.setText(tr("Copied"))
