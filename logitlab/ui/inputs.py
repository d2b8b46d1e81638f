"""Input widgets with one shape: `chosen` says what the user picked, and `show_value` what is now so."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from math import exp, log
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLineEdit,
    QListView,
    QSizePolicy,
    QSlider,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QWidget,
)

from logitlab.built_in_names import shown
from logitlab.errors import InputError
from logitlab.experiment.edit import Edit
from logitlab.typed_numbers import parse_number, parse_whole
from logitlab.ui.held_button import HeldButton
from logitlab.ui.input_methods import is_composing
from logitlab.ui.popover import Popover
from logitlab.ui.session import Session
from logitlab.ui.theme import theme
from logitlab.ui.widgets import STRETCH, button, column, describe, label, literal, row, widened
from logitlab.wording import number, significant


class Input(QWidget):
    chosen = Signal(object)
    released = Signal()  # a drag has ended
    refused = Signal(str)

    @property
    def dragging(self) -> bool:
        return False

    @property
    def is_typed_in(self) -> bool:
        return False

    def show_value(self, value: Any) -> None:
        raise NotImplementedError


def bind(session: Session, control: Input, read: Callable[[], Any], edit: Callable[[Any], Edit]) -> None:
    """The control shows `read()` and applies `edit(value)`. A whole drag is one undo entry."""

    def on_chosen(value: Any) -> None:
        session.apply(edit(value), gesture=control if control.dragging else None)
        control.show_value(read())  # the edit may have been refused

    control.chosen.connect(on_chosen)
    control.released.connect(session.end_gesture)
    control.refused.connect(session.say)
    session.watch(control, read, control.show_value)


def show_while(session: Session, widget: QWidget, matters: Callable[[], bool]) -> None:
    def show(shown: bool) -> None:
        if widget.parentWidget() or not shown:  # without a parent, showing would open it as a window
            widget.setVisible(shown)

    session.watch(widget, matters, show)


class _Entry(QLineEdit):
    """Enter and Esc hand the keyboard back, so that Space and the number keys work again."""

    _just_clicked = False

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._just_clicked = event.reason() == Qt.FocusReason.MouseFocusReason

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if self._just_clicked:
            self._just_clicked = False
            self.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.setModified(False)
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            popover = Popover.over(self.window())
            heir = popover.frame if popover else self.window().findChild(QWidget, "canvas")
            heir.setFocus() if heir else self.clearFocus()
        else:
            super().keyPressEvent(event)


class Field(Input):
    """A typed value. `parse` raises InputError for what it cannot read."""

    def __init__(
        self,
        title: str,
        tip: str,
        parse: Callable[[str], Any] = parse_whole,
        write: Callable[[Any], str] = "{:,}".format,
        width: int = 84,
    ) -> None:
        super().__init__()
        self._parse, self._write, self._text = parse, write, ""
        self.title, self.note = label(title), label(role="muted")
        self.entry = _Entry(alignment=Qt.AlignmentFlag.AlignRight)
        self.entry.setProperty("role", "value")
        self.entry.setFixedSize(theme().px(width), theme().px(22))
        self.entry.editingFinished.connect(self._on_typed)
        describe(self, title, tip)
        describe(self.entry, title, tip)
        self.first_row = row(self.title, STRETCH, self.note, self.entry)
        self.rows = column(self.first_row, spacing=1)
        self.setLayout(self.rows)

    @property
    def is_typed_in(self) -> bool:
        return self.entry.isModified() or is_composing(self.entry)

    def show_value(self, value: Any) -> None:
        self._text = self._write(value)
        if not is_composing(self.entry):
            self.entry.setText(self._text)
            self.entry.setCursorPosition(0)

    def _on_typed(self) -> None:
        text, typed = self.entry.text(), self.entry.isModified()
        self.entry.setText(self._text)
        if typed:
            try:
                value = self._parse(text)
            except InputError as error:
                self.refused.emit(str(error))
            else:
                self.chosen.emit(value)


@dataclass(frozen=True)
class Notches:
    """The values along a slider."""

    low: float
    high: float
    count: int
    logarithmic: bool = False
    whole: bool = False
    digits: int = 2  # significant ones that a dragged value keeps

    def value(self, notch: int) -> float:
        share = notch / max(self.count, 1)
        if self.logarithmic:
            value = significant(self.low * exp(share * log(self.high / self.low)), self.digits)
        else:
            value = significant(self.low + share * (self.high - self.low), 12)
        return round(value) if self.whole else value

    def notch(self, value: float) -> int:
        if value <= self.low or self.high <= self.low:
            return 0
        if self.logarithmic:
            share = log(value / self.low) / log(self.high / self.low)
        else:
            share = (value - self.low) / (self.high - self.low)
        return round(min(share, 1) * self.count)


class _Track(QSlider):
    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        HeldButton(self)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """The handle comes to the pointer, and the drag starts from there."""
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            self.setValue(round((event.position().x() - 8) / max(self.width() - 16, 1) * self.maximum()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling past a slider must not change the model


class Slider(Field):
    """Its value can be typed too, also beyond the slider's ends."""

    def __init__(
        self,
        title: str,
        tip: str,
        scale: Notches,
        parse: Callable[[str], Any] | None = None,
        write: Callable[[Any], str] = lambda value: number(value, 7),
        width: int = 64,
    ) -> None:
        super().__init__(title, tip, parse or (parse_whole if scale.whole else parse_number), write, width)
        self.track, self._value = _Track(), scale.low
        describe(self.track, title, tip)
        self.rows.addWidget(self.track)
        self.set_scale(scale)
        self.track.valueChanged.connect(self._on_slid)
        self.track.sliderReleased.connect(self.released)

    @property
    def dragging(self) -> bool:
        return self.track.isSliderDown()

    def put_on_one_line(self) -> None:
        self.first_row.takeAt(1)
        self.first_row.insertWidget(1, self.track, 1)
        self.note.hide()

    def set_scale(self, scale: Notches) -> None:
        self.scale = scale
        self.track.blockSignals(True)
        self.track.setRange(0, scale.count)
        self.track.setPageStep(max(scale.count // 8, 1))
        self.track.setValue(scale.notch(self._value))
        self.track.blockSignals(False)

    def show_value(self, value: Any) -> None:
        super().show_value(value)
        if value is not None:
            self._value = value
            if self.scale.value(self.track.value()) != value:  # several notches may round to one value
                self.set_scale(self.scale)

    def _on_slid(self, notch: int) -> None:
        self.chosen.emit(self.scale.value(notch))


class Segments(Input):
    """A few choices side by side. `choices` maps each value to its text and its tooltip."""

    def __init__(self, choices: Mapping[Any, tuple[str, str]], title: str = "") -> None:
        super().__init__()
        self.buttons = {
            value: button(text, tip, partial(self.chosen.emit, value), role="segment")
            for value, (text, tip) in choices.items()
        }
        for each in self.buttons.values():
            each.setCheckable(True)
        self.row = row(*self.buttons.values(), spacing=4)
        if title:
            self.row.insertWidget(0, label(title))
        self.setLayout(self.row)

    def show_value(self, value: Any) -> None:
        for choice, each in self.buttons.items():
            each.setChecked(choice == value)


class DropDown(QComboBox):
    """Unlike Qt's, it lets the wheel scroll past, and shows that a text is cut short."""

    def __init__(self) -> None:
        super().__init__(maxVisibleItems=16)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        self.initStyleOption(option := QStyleOptionComboBox())
        box, field = QStyle.ComplexControl.CC_ComboBox, QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(box, option, field, self).width()
        text = self.currentText() or self.placeholderText()
        option.currentText = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room)
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(box, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)


class Choice(Input):
    """A drop-down list. `choices` maps each value to its text."""

    def __init__(self, title: str, tip: str, choices: Mapping[Any, str], *, show_title: bool = True) -> None:
        super().__init__()
        self.box, self.values = DropDown(), list(choices)
        self.box.setView(QListView())
        self.box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.box.addItems(list(map(shown, choices.values())))
        self.box.activated.connect(self._on_activated)
        describe(self.box, title, tip)
        self.title = widened(label(title), 64)
        self.setLayout(row(self.title, self.box))
        self.title.setVisible(show_title)

    def show_value(self, value: Any) -> None:
        self.box.setCurrentIndex(self.values.index(value) if value in self.values else -1)

    def _on_activated(self, index: int) -> None:
        self.chosen.emit(self.values[index])


class Check(Input):
    def __init__(self, title: str, tip: str) -> None:
        super().__init__()
        self.box = QCheckBox(literal(title))
        self.box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.box.clicked.connect(self._on_clicked)
        describe(self.box, title, tip)
        self.setLayout(row(self.box))

    def show_value(self, value: Any) -> None:
        self.box.setChecked(value)

    def _on_clicked(self) -> None:
        self.chosen.emit(self.box.isChecked())
