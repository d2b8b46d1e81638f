"""The card that holds the open panel."""

from collections.abc import Mapping

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from logitlab.ui.commands import Commands
from logitlab.ui.controls.inputs import Choice
from logitlab.ui.panels.panel import Panel, PanelEntry, PanelState
from logitlab.ui.session import Session
from logitlab.ui.theme import theme
from logitlab.ui.widgets import Card, button, column, holding, row


class _Memory(QObject):
    """A child of the session, which outlives the host."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.closed: dict[str, PanelState] = {}
        self.interrupted: dict[str, PanelState] = {}  # the panel that was open when the window was cleared


class PanelHost(Card):
    """A lesson's panels open afresh, since its text describes them so, and leave the user's choices alone."""

    def __init__(self, session: Session, commands: Commands, entries: Mapping[str, PanelEntry]) -> None:
        super().__init__()
        self._session, self._commands, self._entries = session, commands, entries
        self.panel: Panel | None = None
        self._contents: QWidget | None = None
        self._memory = session.findChild(_Memory) or _Memory(session)
        self._name, self._is_users = "", True
        self._rows = column(margins=(10, 8))
        self.setLayout(self._rows)
        self.setObjectName("panel")
        self.setMinimumWidth(theme().px(320))
        self.hide()

    def follow_session(self) -> None:
        """Once it has a parent."""
        self._session.watch(self, lambda: self._session.desk.panel, self._open)

    def close_panel(self) -> None:
        """For a new layout, whose host goes on with the panel as it is now."""
        if self.panel:
            self._memory.interrupted = {self._name: self.panel.state}
            marked = self._session.desk.marked
            self._close()
            self._session.choose(marked=marked)

    def _close(self) -> None:
        panel, contents, self.panel, self._contents = self.panel, self._contents, None, None
        if panel and contents:
            if self._is_users:
                self._memory.closed[self._name] = PanelState(panel.keeper.choices, {})
            panel.leave()
            contents.hide()
            contents.deleteLater()

    def _open(self, name: str | None) -> None:
        self._close()
        session, memory = self._session, self._memory
        interrupted, memory.interrupted = memory.interrupted, {}
        if name:
            entry, self._name, self._is_users = self._entries[name], name, session.store is session.own_store
            self.panel = entry.build(session)
            if state := interrupted.get(name) or (memory.closed.get(name) if self._is_users else None):
                self.panel.resume(state)
            layout = column(self._header(entry), self.panel)
            layout.setStretch(1, 1)
            self._contents = holding(layout)
            self._rows.addWidget(self._contents)
        self.setVisible(name is not None)

    def _header(self, entry: PanelEntry) -> QWidget:
        session = self._session
        titles = {other.name: other.title for other in self._entries.values() if other.group == entry.group}
        choice = Choice("View", entry.about, titles, show_title=False)
        choice.setObjectName("panel-choice")
        choice.show_value(entry.name)
        choice.chosen.connect(lambda name: session.choose(panel=name))
        close = button(
            "Close",
            "Close this view.",
            lambda: session.choose(panel=None),
            icon_name="close",
            role="quiet",
            show_text=False,
        )
        close.setObjectName("panel-close")
        export = [
            self._commands.button(name, role="quiet")
            for name in ("export-panel",)
            if name in self._commands.actions
        ]
        return holding(row(choice, *export, close, spacing=2))
