"""Trouble as a plain sentence on the canvas, with its remedy as a button."""

import re
from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, QRect
from PySide6.QtWidgets import QBoxLayout, QFrame, QWidget

from logitlab.messages import tr, tr_count
from logitlab.training.obstacles import Notice
from logitlab.ui.session import Session
from logitlab.ui.theme import theme
from logitlab.ui.timers import timer
from logitlab.ui.widgets import button, describe, label, literal, row, set_role
from logitlab.wording import columns, isolated

_QUOTED = re.compile("(?<=“)[^”]+(?=”)")
_LANE = 0.08  # of the height
_GLANCE, _PER_LETTER = 4000, 60  # milliseconds that a hint is given to be read
_LEAST_TEXT = 220  # pixels across
_Direction = QBoxLayout.Direction


class Introduction(Notice):
    """Of data that has just been opened."""


class NoticeStrip(QFrame):
    """Floats over the top of its parent, so that the canvas does not move in mid-gesture.

    If it `takes_room`, what is said of a newly opened table stands above the canvas instead.

    A notice that was closed stays closed for as long as its cause lasts. A hint closes by itself,
    since it covers points; trouble does not.
    """

    def __init__(self, session: Session, parent: QWidget, *, takes_room: bool = False) -> None:
        super().__init__(parent)
        self._session, self._takes_room = session, takes_room
        self.notice: Notice | None = None
        self.setObjectName("notice")
        self.text = label(wrap=True)
        self.remedy = button("", "", self._use_remedy)
        self.dismiss = button(
            tr("Close"),
            tr("Hide this notice."),
            self._close,
            icon_name="close",
            role="quiet",
            show_text=False,
        )
        self._message = row(self.text, self.remedy, spacing=8)
        self._message.setStretch(0, 1)
        layout = row(self._message, self.dismiss, spacing=8, margins=(12, 5, 5, 5))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.notes = button(
            tr("Notes"),
            tr("Show what else there is to say about this data."),
            self._reopen,
            icon_name="info",
            role="quiet",
        )
        self.notes.setObjectName("notes")
        self.notes.setParent(parent)  # until the footer takes it; without one it would open as a window
        self.reading_time = timer(self, _GLANCE, self._on_read)
        parent.installEventFilter(self)
        session.watch(self, self._wording, self._show)
        session.watch(self, self._passing_hint, self._time_reading)
        session.watch(self, lambda: (len(session.models), self._has_points_on_top()), lambda _: self._place())

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _wording(self) -> tuple[tuple[str, str, str] | None, int]:
        """The notice to show, as text since remedies do not compare, and how many more are waiting."""
        session, notices = self._session, self._session.notices()
        closed = session.desk.closed & {notice.code for notice in notices}
        open_ones = [each for each in notices if each.code not in closed and not self._waits(each)]
        self.notice = notice = next(iter(open_ones), None)
        asks = session.desk.asks_for_notes and notice is not None
        if (closed, asks) != (session.desk.closed, session.desk.asks_for_notes):
            session.desk = replace(session.desk, closed=closed, asks_for_notes=asks)
        wording = (
            (notice.text, notice.remedy.label if notice.remedy else "", notice.level) if notice else None
        )
        return wording, len(notices) - (notice is not None)

    def _waits(self, notice: Notice) -> bool:
        is_hushed = self._session.desk.quiet and notice.code != "message"
        return (is_hushed or notice.level == "remark") and not self._session.desk.asks_for_notes

    def _show(self, shown: tuple[tuple[str, str, str] | None, int]) -> None:
        wording, waiting = shown
        self.notes.setText(tr_count("{count} note", "{count} notes", waiting))
        self.notes.setVisible(waiting > 0)
        if wording:
            text, remedy, level = wording
            self.text.setText(_QUOTED.sub(lambda name: isolated(name[0]), text))
            self.remedy.setText(literal(remedy))
            tip = tr("{remedy}. Undo takes it back.", remedy=remedy) if level == "trouble" else remedy
            describe(self.remedy, remedy, tip)
            self.remedy.setVisible(bool(remedy))
            set_role(self, level)
        self._place()
        self.setVisible(wording is not None)

    def _passing_hint(self) -> str | None:
        """An answer passes. One that was asked for, offers a remedy or says how to get a model, stays."""
        notice = self.notice
        if notice is None or notice.level != "hint" or self._session.desk.asks_for_notes:
            return None
        passes = notice.code == "message" or (self._session.live.picture and not notice.remedy)
        return notice.text if passes else None

    def _time_reading(self, text: str | None) -> None:
        if text:
            self.reading_time.start(_GLANCE + _PER_LETTER * columns(text))
        else:
            self.reading_time.stop()

    def _on_read(self) -> None:
        if self.underMouse():  # or a click meant for Close would add a point
            self.reading_time.start(_GLANCE)
        else:
            self._close()

    def _has_points_on_top(self) -> bool:
        """With one feature, all of the positive class lies along the top, and must not be covered."""
        data = self._session.experiment.data
        return len(data.predictors) == 1 and len(data.classes) == 2

    def _introduces(self) -> bool:
        notice, source = self.notice, self._session.experiment.source
        is_note = notice is not None and source.locked and notice.code in dict(source.notes)
        return is_note or isinstance(notice, Introduction)

    def _place(self) -> None:
        parent, margin = self.parentWidget(), theme().px(10)
        assert parent is not None
        headers = theme().px(26) * (len(self._session.models) > 1)
        lane = round(_LANE * parent.height()) + theme().px(8) if self._has_points_on_top() else 0
        room = parent.rect().adjusted(theme().px(52) + margin, margin + headers + lane, -margin, 0)
        if is_above := self._takes_room and self._introduces():
            room = parent.rect()
        buttons = self.dismiss.sizeHint().width() + (self.remedy.sizeHint().width() + 8) * (
            not self.remedy.isHidden()
        )
        width = min(self.text.fontMetrics().horizontalAdvance(self.text.text()) + buttons + 34, room.width())
        is_narrow = room.width() - buttons < theme().px(_LEAST_TEXT)  # then the remedy goes under the text
        self._message.setDirection(_Direction.TopToBottom if is_narrow else _Direction.LeftToRight)
        height = max(self.heightForWidth(width), theme().px(40))
        self.setGeometry(QRect(room.center().x() - width // 2, room.top(), width, height))
        parent.setContentsMargins(0, (height + theme().px(4)) * is_above, 0, 0)
        self.raise_()

    def _use_remedy(self) -> None:
        if self.notice and self.notice.remedy:
            self._session.use_remedy(self.notice.remedy)

    def _close(self) -> None:
        desk = self._session.desk
        if self.notice and self.notice.code == "message":
            self._session.choose(message=None)
        elif self.notice:
            self._session.choose(closed=desk.closed | {self.notice.code})

    def _reopen(self) -> None:
        """Goes round the notices, one a click."""
        codes = {notice.code for notice in self._session.notices()}
        closed = self._session.desk.closed | ({self.notice.code} if self.notice else set())
        self._session.choose(closed=frozenset() if closed >= codes else closed, asks_for_notes=True)
