"""The card beside the canvas, which shows the open view's content."""

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QMenu, QPushButton, QSizePolicy, QWidget
from shiboken6 import delete

from logitlab.experiment import edits
from logitlab.messages import tr
from logitlab.ui.commands import Commands
from logitlab.ui.inputs import Choice
from logitlab.ui.session import Session
from logitlab.ui.theme import theme
from logitlab.ui.views.catalogue import VIEWS, ViewEntry
from logitlab.ui.views.content import GAP, Content, Control, NotApplicable, Part, row_stretch
from logitlab.ui.views.controls import remedy_button
from logitlab.ui.views.live_view import LiveView
from logitlab.ui.views.part_widgets import PartWidget
from logitlab.ui.widgets import (
    Card,
    Paragraph,
    Scrolled,
    button,
    column,
    discard,
    give_keyboard_back,
    holding,
    label,
    row,
)
from logitlab.wording import joined

_Align = Qt.AlignmentFlag


class ViewCard(Card):
    def __init__(self, session: Session, commands: Commands, live: LiveView) -> None:
        super().__init__()
        self._session, self._commands, self._live = session, commands, live
        self._header, self._body, self.caption = QWidget(), QWidget(), Paragraph("muted")
        self._shown: dict[str, PartWidget] = {}
        self._shape: object = None
        self._body.setMinimumWidth(1)
        scrolled = Scrolled(self._body)  # where the type is large, so that no plot is squeezed away
        scrolled.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._rows = column(self._header, scrolled, self.caption, margins=(10, 8))
        self._rows.setStretch(1, 1)
        self.setLayout(self._rows)
        self.setObjectName("view")
        self.setMinimumWidth(theme().px(300))
        session.watch(self, lambda: live.entry, self._show_header)
        session.watch(self, lambda: live.content, self._show)

    def resizeEvent(self, event: QResizeEvent) -> None:
        scale = theme().text_scale
        self._live.set_room((round(self.width() / scale) - 20, round(self.height() / scale) - 56))

    def _show_header(self, entry: ViewEntry | None) -> None:
        if entry is None:
            return
        session = self._session
        titles = {name: tr(other.title) for name, other in VIEWS.items() if other.group == entry.group}
        choice = Choice(tr("View"), tr(entry.about), titles, show_title=False)
        choice.setObjectName("view-choice")
        choice.show_value(session.experiment.open_view.name)
        choice.chosen.connect(lambda name: session.apply(edits.open_view(name)))
        export = _header_button("view-export", "image", tr("Export"), tr("Save this view as a picture."))
        menu = QMenu(export)
        menu.addActions([self._commands.actions[f"export-view-{kind}"] for kind in ("png", "svg", "pdf")])
        export.clicked.connect(lambda: menu.popup(export.mapToGlobal(export.rect().bottomLeft())))
        close = _header_button("view-close", "close", tr("Close"), tr("Close this view."))
        close.clicked.connect(lambda: session.apply(edits.open_view(None)))
        old, self._header = self._header, holding(row(choice, export, close, spacing=2))
        self._rows.replaceWidget(old, self._header)
        self.caption.setFixedHeight(0)
        discard(old)

    def _show(self, content: Content | None) -> None:
        obstacle = content and content.obstacle
        rows = content.rows if content else []
        above = len(rows) if obstacle else None  # rows that stay beside a reason, such as a view's modes
        rows += _reason_rows(obstacle) if obstacle else []
        shape = [[_shape_of(part) for part in parts] for parts in rows], [row_stretch(each) for each in rows]
        if shape != self._shape:
            self._shape = shape
            self._rebuild(rows, above)
        for part in (part for parts in rows for part in parts if part is not GAP):
            self._shown[part.name].show(part)
        self.caption.setText(joined([content.caption, content.hint]) if content else "")
        self.caption.setVisible(bool(self.caption.text()))

    def _rebuild(self, rows: list[list[Part]], centred_from: int | None) -> None:
        """Widgets that are still wanted are kept, with their focus and any drag."""
        old, self._shown = self._shown, {}
        if (layout := self._body.layout()) is not None:
            delete(layout)
        body = column(spacing=6 if centred_from is None else 14)
        for at, parts in enumerate(rows):
            if at == centred_from:
                body.addStretch(1)
            body.addLayout(self._row(parts, old), row_stretch(parts))
        body.addStretch(int(not any(map(row_stretch, rows))))
        for unused in old.values():
            give_keyboard_back(unused.widget)
            discard(unused.widget)
        self._body.setLayout(body)
        # Qt does not ask for this itself if the same widgets only change rows.
        QCoreApplication.postEvent(self._body, QEvent(QEvent.Type.LayoutRequest))

    def _row(self, parts: list[Part], old: dict[str, PartWidget]) -> QLayout:
        layout = row(spacing=8)
        for part in parts:
            if part is GAP:
                layout.addStretch(1)
                continue
            is_kept = part.name in old and _shape_of(old[part.name].part) == _shape_of(part)
            self._shown[part.name] = old.pop(part.name) if is_kept else PartWidget(self._session, part)
            widget = self._shown[part.name].widget
            if isinstance(widget, Choice):  # or a short title seems to belong to what comes before it
                side = _Align.AlignRight if layout.count() else _Align.AlignLeft
                widget.title.setAlignment(side | _Align.AlignVCenter)
            layout.addWidget(widget, part.stretch if isinstance(part, Control) else 1)
        return layout


def _header_button(name: str, icon: str, text: str, tip: str) -> QPushButton:
    widget = button(text, tip, icon_name=icon, role="quiet", show_text=False)
    widget.setObjectName(name)
    return widget


def _shape_of(part: Part) -> object:
    return part.name, type(part), part.shape if isinstance(part, Control) else None


def _reason_rows(obstacle: NotApplicable) -> list[list[Part]]:
    def reason(_: Session) -> QWidget:
        text = label(obstacle.reason, "muted", wrap=True)
        text.setAlignment(_Align.AlignCenter)
        text.setContentsMargins(24, 0, 24, 0)
        return text

    tip = tr("Change the experiment so that this view applies.")
    remedies = [remedy_button(f"remedy-{at}", each, tip) for at, each in enumerate(obstacle.remedies)]
    return [[Control("reason", reason, obstacle.reason)], [GAP, *remedies, GAP]]
