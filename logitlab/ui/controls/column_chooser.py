"""Choosing a table's columns, also while the choice does not give a data set yet."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject

from logitlab.data.choosing import Unfinished, attempt, changed
from logitlab.data.opening import read_again
from logitlab.data.selection import Selection
from logitlab.data.source import Loaded, Source
from logitlab.experiment import edits
from logitlab.experiment.rechoosing import rechoose
from logitlab.ui.scheduler import Pace
from logitlab.ui.session import Session

DATA_VIEW = "table"

Take = Callable[[Loaded], object]
Change = Callable[[Selection], Selection]


class ColumnChooser(QObject):
    """For the UI thread. An unfinished choice waits in the data view, and the work stays as it was."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.unfinished: Unfinished | None = None
        self._take: Take = self._load
        self._asked: Source | None = None  # with the selection that is being worked out
        session.watch(
            self, lambda: (session.experiment.open_view.name, id(session.experiment.source)), self._on_change
        )

    @classmethod
    def of(cls, session: Session) -> "ColumnChooser":
        return session.findChild(cls) or cls(session)

    @property
    def source(self) -> Source:
        """The one whose columns are being chosen."""
        return self.unfinished.source if self.unfinished else self._session.experiment.source

    @property
    def selection(self) -> Selection:
        return self.source.selection or Selection()

    def change(self, **changes: Any) -> None:
        """Fields of the selection."""
        self.alter(lambda selection: changed(selection, **changes))

    def alter(self, change: Change) -> None:
        """In a large table, a change may come before the last one has been worked out, and adds to it."""
        source = self._asked if self._asked and self._session.loader.busy else self.source
        selection = change(source.selection or Selection())
        if source.table and selection != source.selection:
            self._attempt(lambda: attempt(source, selection))
            self._asked = replace(source, selection=selection)

    def read_again(self, sheet: str | None = None, header_row: int | None = None) -> None:
        source, self._asked = self.source, None
        if source.table is not None and (source.table.path or source.table.text):
            self._attempt(lambda: read_again(source, sheet, header_row))

    def offer(self, outcome: Loaded | Unfinished, take: Take) -> None:
        """`take` gets the data, now or when the user has finished the choice."""
        self._asked = None
        if isinstance(outcome, Unfinished):
            self._session.apply(edits.open_view(DATA_VIEW).then(edits.mark()))
            self.unfinished, self._take = outcome, take
            self._session.choose(message=None)
        else:
            self.give_up()
            take(outcome)

    def give_up(self) -> None:
        self.unfinished, self._take = None, self._load
        self._session.announce()

    def _attempt(self, work: Callable[[], Loaded | Unfinished]) -> None:
        take = self._take
        self._session.loader.request(work, lambda outcome: self.offer(outcome, take), Pace.BEFORE_PAINTING)

    def _load(self, loaded: Loaded) -> None:
        self._session.apply(rechoose(loaded))
        # The list of columns shows all that these notes say.
        self._session.choose(closed=self._session.desk.closed | {"text_coded", "counts", "grouped"})

    def _on_change(self, _: object) -> None:
        self._asked = None
        if self.unfinished:
            self.give_up()
