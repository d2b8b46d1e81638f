"""The canvas in its card, with the slice bar above and the hint, progress and legend below."""

from PySide6.QtWidgets import QProgressBar, QWidget

from logitlab.messages import tr
from logitlab.ui.canvas.chart import legend_entries
from logitlab.ui.canvas.tools import TOOLS
from logitlab.ui.commands import Commands
from logitlab.ui.controls.canvas_grid import CanvasGrid
from logitlab.ui.controls.notice_strip import NoticeStrip
from logitlab.ui.controls.slice_bar import SliceBar
from logitlab.ui.controls.table_lock import lock_button
from logitlab.ui.inputs import show_while
from logitlab.ui.plot.legend import Legend
from logitlab.ui.session import Session
from logitlab.ui.theme import theme
from logitlab.ui.widgets import Card, Sentences, column, holding, row


class CanvasCard(Card):
    def __init__(self, session: Session, commands: Commands) -> None:
        super().__init__()
        self._session = session
        self.grid = CanvasGrid(session)
        self.strip = NoticeStrip(session, self.grid, takes_room=True)
        self.hint, self.legend = Sentences("muted"), Legend(keeps_right=True)
        self._progress = QProgressBar(textVisible=False)
        self._progress.setAccessibleName(tr("Progress"))
        self._progress.setFixedWidth(theme().px(110))
        self.busy: QWidget = holding(
            row(self._progress, commands.button("stop", role="link", show_text=True))
        )
        lock = lock_button(session)
        footer = row(
            lock,
            self.hint,
            self.busy,
            self.strip.notes,
            6,
            self.legend,
            *(commands.button(name, role="quiet") for name in ("rings", "home")),
            spacing=4,
            margins=(4, 0, 0, 0),
        )
        footer.setStretchFactor(self.hint, 1)
        self.footer = holding(footer)
        slice_bar = SliceBar(session)
        layout = column(slice_bar, self.grid, self.footer, spacing=2, margins=(8, 9, 9, 5))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        show_while(session, lock, lambda: session.experiment.source.is_own_table)
        show_while(session, slice_bar, lambda: len(session.experiment.data.predictors) > 2)
        session.watch(
            self,
            lambda: (session.experiment, session.pictures, session.overlay),
            lambda shown: self.legend.show_entries(legend_entries(*shown)),
        )
        session.watch(self, self._status, self._show_status)

    def _status(self) -> tuple[str, int | None]:
        """The line of text, and the percentage done: −1 where that is not known."""
        if activity := self._session.activity:
            text, share = activity
            return (text, -1) if share is None else (f"{text} {share:.0%}", round(100 * share))
        session, tool = self._session, TOOLS[self._session.desk.tool]
        hint = tr(tool.locked_hint if session.experiment.source.locked and tool.locked_hint else tool.hint)
        hint = (session.desk.tool == "point" and session.overlay.hint) or hint
        return hint, None

    def _show_status(self, status: tuple[str, int | None]) -> None:
        text, percent = status
        self.hint.setText(text)
        self.busy.setVisible(percent is not None)
        self._progress.setRange(0, 0 if percent == -1 else 100)
        self._progress.setValue(percent or 0)
