"""Points that were placed, or a table that was opened, while a lesson had the window."""

from PySide6.QtCore import QObject

from logitlab.experiment.store import Strand
from logitlab.messages import tr
from logitlab.ui.files.recovery import Work
from logitlab.ui.files.shelf import Shelf
from logitlab.ui.shell import Shell


class LessonPoints(QObject):
    """For the UI thread. They are set aside when the lesson moves on, silently: a class is watching."""

    def __init__(self, window: Shell, shelf: Shelf) -> None:
        super().__init__(window)
        self._session, self._shelf = window.session, shelf
        self._strand: Strand | None = None
        self._session.changed.connect(self._follow)

    def unsaved(self) -> Work | None:
        strand = self._strand
        return Work.of(strand.latest) if strand and (strand.has_loose_points or _is_opened(strand)) else None

    def set_aside(self) -> None:
        if self._strand and (work := self.unsaved()):
            self._shelf.put(self._strand, work)

    def _follow(self) -> None:
        store = self._session.store
        shown = None if store is self._session.own_store else store.strand
        if shown is not self._strand:
            self.set_aside()
            left, self._strand = self._strand, shown
            if shown is None and left and _is_opened(left):
                self._session.say(tr("Your earlier work waits in the File menu, under Open recent."), "hint")


def _is_opened(strand: Strand) -> bool:
    """Whether it is a table from a file, which would take the choice of its columns with it."""
    table = strand.latest.source.table
    return bool(table and table.path) and strand.latest.data not in strand.kept
