"""Choosing a table's columns, also while the choice does not give a data set yet."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject

from logitlab.data.choosing import Unfinished, attempt, changed
from logitlab.data.selection import Selection
from logitlab.data.source import Loaded, Source
from logitlab.experiment import edits
from logitlab.messages import tr
from logitlab.ui.scheduler import Pace
from logitlab.ui.session import Session

DATA_VIEW = "table"

Take = Callable[[Loaded], object]


def table_choice(path: Path, sheet: str | None = None) -> Loaded | Unfinished:
    from logitlab.data.reading import read_table

    return attempt(Source(path.name, table=read_table(path, sheet)), Selection())


class ColumnChooser(QObject):
    """For the UI thread. An unfinished choice waits in the data view, and the work stays as it was."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.unfinished: Unfinished | None = None
        self._take: Take = self._load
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
        source, selection = self.source, changed(self.selection, **changes)
        self._attempt(lambda: attempt(source, selection))

    def change_sheet(self, sheet: str) -> None:
        if (table := self.source.table) and (path := table.path) and sheet != table.sheet:
            self._attempt(lambda: table_choice(path, sheet))

    def offer(self, outcome: Loaded | Unfinished, take: Take) -> None:
        """`take` gets the data, now or when the user has finished the choice."""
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
        self._session.apply(replace(edits.load(loaded), label=tr("Choose columns")))

    def _on_change(self, _: object) -> None:
        if self.unfinished:
            self.give_up()
