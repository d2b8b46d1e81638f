"""Writing the user's files in the background, never over what they have not seen, and to the end."""

import threading
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from logitlab.atomic import KnownFile, is_same_file, write_atomically
from logitlab.cancel import checkpoint
from logitlab.messages import tr
from logitlab.ui.dialogs import Answer, ask
from logitlab.ui.scheduler import Lane
from logitlab.ui.shell import Shell

Then = Callable[[], object]


def is_in_use(path: Path) -> bool:
    """Whether it is a table, an experiment or a lesson that the user has opened, in any window."""
    windows = [each for each in QApplication.topLevelWidgets() if isinstance(each, Shell)]
    return any(
        is_same_file(path, used) for each in windows for files in each.files_in_use for used in files()
    )


class Writer(QObject):
    """For the UI thread. Its window does not close unasked while a file is being written."""

    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        self._window, self._session = window, window.session
        self._writing = threading.Lock()
        self._newest: dict[Path, object] = {}
        self._under_way: dict[Lane, Path] = {}  # with those that failed or were stopped
        self._closes = False
        window.close_guards.insert(0, self._may_close)

    @classmethod
    def of(cls, window: Shell) -> "Writer":
        return window.findChild(cls) or cls(window)

    def write(
        self, text: str, file: KnownFile, make: Callable[[], bytes], done: Then, save_as: Then | None = None
    ) -> None:
        """With `save_as`, nobody has agreed to replace the file, so it must be as it was last seen."""
        path = file.path
        self._newest[path] = this = object()

        def work() -> bool:
            content = make()
            with self._writing:
                checkpoint()
                if self._newest[path] is not this:  # an older save must never land on a newer one
                    return False
                if save_as and file.has_changed():
                    return False
                write_atomically(path, content)
                file.note(content)
                return True

        def report(is_written: bool) -> None:
            del self._under_way[task]
            if is_written:
                done()
                if self._closes and not self._busy():
                    self._window.close()
            elif save_as and self._newest[path] is this:
                self._closes = False
                self._ask_about_change(path, save_as, lambda: self.write(text, file, make, done))

        self._closes = False
        task = self._session.start_task(text, work, report)
        self._under_way = self._busy() | {task: path}

    def _busy(self) -> dict[Lane, Path]:
        return {task: path for task, path in self._under_way.items() if task.busy}

    def _ask_about_change(self, path: Path, save_as: Then, replace: Then) -> None:
        text = tr(
            "“{name}” was changed elsewhere after you opened it. Replacing it would lose those changes.",
            name=path.name,
        )
        self._session.choose(message=None)  # it may say that the file is saved
        answers = Answer(tr("Save as…"), save_as), Answer(tr("Replace it"), replace)
        ask(self._window, tr("The file has changed"), text, *answers)

    def _may_close(self) -> bool:
        self._closes = False
        if not (busy := self._busy()):
            return True
        waited_for = set(busy)

        def finish() -> None:
            self._closes = True
            if not waited_for & set(self._under_way):  # they were written while the question was open
                self._window.close()

        def stop() -> None:
            for task in busy:
                task.cancel()
            self._window.close()

        text = tr("“{name}” is still being written.", name=next(iter(busy.values())).name)
        answers = Answer(tr("Finish, then close"), finish), Answer(tr("Close without it"), stop)
        ask(self._window, tr("Unfinished file"), text, *answers)
        return False
