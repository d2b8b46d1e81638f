"""Points that were placed while a lesson had the window."""

from PySide6.QtCore import QObject

from logitlab.experiment.store import Strand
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
        return Work.of(self._strand.latest) if self._strand and self._strand.has_loose_points else None

    def set_aside(self) -> None:
        if self._strand and (work := self.unsaved()):
            self._shelf.put(self._strand, work)

    def _follow(self) -> None:
        store = self._session.store
        shown = None if store is self._session.own_store else store.strand
        if shown is not self._strand:
            self.set_aside()
            self._strand = shown
