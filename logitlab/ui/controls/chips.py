"""One chip a class: its marker, its name and its count. The chosen one is the class of new points."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QContextMenuEvent, QFontMetrics, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidget

from logitlab.built_in_names import shown
from logitlab.experiment import edits
from logitlab.explain.amounts import short_count
from logitlab.explain.equation import class_phrase
from logitlab.limits import MAX_CLASSES
from logitlab.messages import tr, tr_as, tr_count
from logitlab.ui.inputs import Field, bind
from logitlab.ui.plot.marks import paint_marker
from logitlab.ui.popover import Popover
from logitlab.ui.session import Session
from logitlab.ui.theme import BODY, text_width, theme
from logitlab.ui.widgets import button, column, describe, row
from logitlab.wording import isolated, without_isolates

_MARKER_ROOM, _PAD, _GAP, _SHORTEST_NAME, _LONGEST_NAME = 25, 9, 8, 36, 110


def add_class(session: Session) -> None:
    if session.apply(edits.add_class()):
        session.choose(label=len(session.experiment.data.classes) - 1)


def rename_class(session: Session, label: int, anchor: QWidget) -> None:
    field = Field(
        tr_as("of a class", "Name"), tr("The class’s name, wherever it is shown."), str, str, width=180
    )
    field.entry.setAlignment(Qt.AlignmentFlag.AlignLeft)
    field.entry.setMaxLength(100)
    popover = Popover(anchor, column(field), width=260)
    bind(
        session,
        field,
        lambda: shown((*session.experiment.data.classes, *[""] * MAX_CLASSES)[label]),
        lambda name: edits.rename_class(label, name),
    )
    field.entry.editingFinished.connect(popover.close)
    field.entry.setFocus()
    field.entry.selectAll()


class Chip(QPushButton):
    def __init__(self, session: Session, label: int) -> None:
        super().__init__()
        self.setCheckable(True)
        self._session, self.label, self.name, self.count = session, label, "", ""
        self._bare_name = ""
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.clicked.connect(self._choose)

    def show_class(self, name: str, phrase: str, count: int, is_locked: bool) -> None:
        self._bare_name, self.count = isolated(name), short_count(count)
        fits = text_width(phrase, theme().px(BODY), True) <= theme().px(_LONGEST_NAME)
        self.name = phrase if fits else self._bare_name  # cut at its end, a phrase would lose the class
        title = tr_count("Class {name}, {count} point", "Class {name}, {count} points", count, name=name)
        if is_locked:
            tip = tr_count(
                "“{name}” has {count} case. Double-click to rename it.",
                "“{name}” has {count} cases. Double-click to rename it.",
                count,
                name=isolated(name),
            )
        else:
            tip = tr_count(
                "“{name}” has {count} point. Click to add more (key {key}); double-click to rename it.",
                "“{name}” has {count} points. Click to add more (key {key}); double-click to rename it.",
                count,
                name=isolated(name),
                key=(self.label + 1) % 10,
            )
        describe(self, title, tip)
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        name = QFontMetrics(theme().font(BODY, bold=True)).horizontalAdvance(self.name)
        return self._size_with(min(name, theme().px(_LONGEST_NAME)) + theme().px(_GAP) + self._count_width())

    def minimumSizeHint(self) -> QSize:
        return self._size_with(0)

    def texts(self) -> tuple[str, str]:
        """The name and the count, as far as they fit. A count is whole or absent, and goes first."""
        px, metrics = theme().px, QFontMetrics(theme().font(BODY, bold=True))
        room = self.width() - px(_MARKER_ROOM + _PAD)
        beside_count = room - self._count_width() - px(_GAP - 3)
        has_count = beside_count >= min(metrics.horizontalAdvance(self.name), px(_SHORTEST_NAME))
        width = beside_count + 1 if has_count else room + px(_PAD - 3)
        name = self.name if metrics.horizontalAdvance(self.name) <= width else self._bare_name
        name = metrics.elidedText(name, Qt.TextElideMode.ElideRight, width)
        return "" if without_isolates(name) == "…" else name, self.count * has_count

    def _size_with(self, width: int) -> QSize:
        return QSize(theme().px(_MARKER_ROOM + _PAD) + width, theme().px(28) + 2)

    def _count_width(self) -> int:
        return self.fontMetrics().horizontalAdvance("0" * len(self.count))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        style, middle = theme(), Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip
        room = QRectF(self.rect()).adjusted(style.px(_MARKER_ROOM), 0, -style.px(_PAD), 0)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_marker(
                painter, QPointF(style.px(14), self.height() / 2 + 0.5), self.label, style.px(12), style
            )
            name, count = self.texts()
            painter.setPen(QColor(style.muted))
            painter.drawText(room, middle | Qt.AlignmentFlag.AlignRight, count)
            painter.setPen(QColor(style.text))
            painter.setFont(style.font(BODY, bold=True))
            painter.drawText(room, middle, name)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._rename()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(tr("Rename…"), self._rename)
        remove = menu.addAction(tr("Remove class and its points"), self._remove)
        remove.setEnabled(len(self._session.experiment.data.classes) > 2)
        menu.popup(event.globalPos())

    def _choose(self) -> None:
        self._session.choose(label=self.label)
        self.setChecked(True)

    def _rename(self) -> None:
        rename_class(self._session, self.label, self)

    def _remove(self) -> None:
        self._session.apply(edits.remove_class(self.label))


class Chips(QWidget):
    def __init__(self, session: Session, *, can_add: bool = True) -> None:
        super().__init__()
        self._session, self._can_add = session, can_add
        self.chips: list[Chip] = []
        self.add = button(
            tr("Add class"),
            tr("Add another class."),
            lambda: add_class(session),
            icon_name="plus",
            show_text=False,
        )
        self._row = row(self.add, spacing=4)
        self.setLayout(self._row)
        self.setObjectName("classes")
        session.watch(self, self._classes, self._show)
        session.watch(self, lambda: (session.desk.label, len(self.chips)), self._show_chosen)

    def _classes(self) -> tuple[list[tuple[str, str]], tuple[int, ...], bool]:
        data, source = self._session.experiment.data, self._session.experiment.source
        names = [(shown(name), class_phrase(data, label)) for label, name in enumerate(data.classes)]
        return names, data.counts, source.locked

    def _show(self, classes: tuple[list[tuple[str, str]], tuple[int, ...], bool]) -> None:
        names, counts, is_locked = classes
        while len(self.chips) < len(names):
            self.chips.append(Chip(self._session, len(self.chips)))
            self._row.insertWidget(len(self.chips) - 1, self.chips[-1])
        for chip in self.chips:
            if chip.label < len(names):
                chip.show_class(*names[chip.label], counts[chip.label], is_locked)
            chip.setVisible(chip.label < len(names))
        self.add.setVisible(self._can_add and len(names) < MAX_CLASSES and not is_locked)

    def _show_chosen(self, _: object) -> None:
        for chip in self.chips:
            chip.setChecked(chip.label == self._session.desk.label)
