"""The application's windows: what the first one starts with, further ones, and files sent by the system."""

import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QMargins, QObject, Qt
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from logitlab.atomic import KnownFile
from logitlab.errors import InputError
from logitlab.experiment.document import Experiment
from logitlab.experiment.saved_file import is_saved
from logitlab.messages import tr
from logitlab.ui.backup import Backup
from logitlab.ui.files import recent
from logitlab.ui.files.lesson_points import LessonPoints
from logitlab.ui.files.opener import Opener
from logitlab.ui.files.recovery import Work, WorkFolder, abandoned_folders, new_folder
from logitlab.ui.lessons.drafts import has_abandoned_draft
from logitlab.ui.lessons.menu import open_lesson
from logitlab.ui.shell import Shell

_STAGGER = 32  # pixels between a window and the next, so that neither hides the other
_further: list[Shell] = []  # keeps them from being collected


def opener_of(window: QObject) -> Opener:
    opener = window.findChild(Opener)
    assert opener is not None
    return opener


def begin(window: Shell, file: KnownFile | None, *, is_free: bool, lesson: Path | None = None) -> None:
    """Starts the first window, which shows `file`. Recovered work goes into it only if it `is_free`."""
    opener = opener_of(window)
    if file and is_saved(file.path):
        opener.document.begin(file)
    elif file:
        recent.remember(file.path)
        opener.tables.add(file.path.absolute())
        opener.tell_guess()
    own_folder = None
    for folder in abandoned_folders():
        try:
            work = folder.read()
        except InputError as error:
            window.session.say(
                tr(
                    "Unsaved work could not be recovered from “{path}”. {reason}",
                    path=folder.move_out(),
                    reason=error,
                )
            )
            continue
        if is_free:
            _recover(window, work)
            is_free, own_folder = False, folder
        else:
            other = _another_window(window)
            _recover(other, work)
            _autosave(other, folder)
            other.show()
            window.session.say(tr("Unsaved work was recovered into another window."), "hint")
    _autosave(window, own_folder)
    if has_abandoned_draft() and not window.session.desk.message:
        window.session.say(tr("An earlier draft was never saved. Recover it from the Lessons menu."), "hint")
    if lesson:
        open_lesson(window, lesson)
    # Only macOS sends files this way, and a filter on the application sees every event.
    if sys.platform == "darwin" and (application := QApplication.instance()):
        application.installEventFilter(SystemFiles(application))


def new_window(beside: Shell) -> None:
    window = _another_window(beside)
    _autosave(window, None)
    window.show()


def _autosave(window: Shell, folder: WorkFolder | None) -> None:
    """Each copy stays until any work that it held is on the shelf."""
    document, lesson_points = opener_of(window).document, window.findChild(LessonPoints)
    assert lesson_points is not None
    Backup(window, folder or new_folder(), document.unsaved, document.shelf.is_busy)
    Backup(window, new_folder(), lesson_points.unsaved, document.shelf.is_busy)


def _another_window(beside: Shell) -> Shell:
    window = type(beside)(Experiment.opening())
    window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    _further.append(window)
    window.destroyed.connect(lambda: _further.remove(window))
    room, offset = beside.screen().availableGeometry(), _STAGGER * len(_further)
    window.resize(window.size().boundedTo(room.size().shrunkBy(QMargins() + _STAGGER)))
    window.move(
        min(beside.x() + offset, room.right() - window.width()),
        min(beside.y() + offset, room.bottom() - window.height()),
    )
    return window


def _recover(window: Shell, work: Work) -> None:
    opener_of(window).show(work, saved=False)
    window.session.say(tr("This unsaved work was recovered, since LogitLab did not close normally."), "hint")


class SystemFiles(QObject):
    """Opens a file that was dropped on the app's icon, or double-clicked, in the front window."""

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        # macOS sends the command line's arguments this way too.
        if not isinstance(event, QFileOpenEvent) or not event.file() or event.file() in sys.argv:
            return False
        for window in filter(None, [QApplication.activeWindow(), *QApplication.topLevelWidgets()]):
            if window.isVisible() and (opener := window.findChild(Opener)):
                opener.open(Path(event.file()))
                break
        return True
