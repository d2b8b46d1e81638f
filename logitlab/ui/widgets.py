"""Small building blocks in the app's style. Users' text is always shown as plain text."""

import re
from collections.abc import Callable
from html import escape

from PySide6.QtCore import QEvent, QSize, Qt, QTextBoundaryFinder
from PySide6.QtGui import QAction, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from logitlab.built_in_names import shown
from logitlab.line_breaks import unbroken, without_marks
from logitlab.ui.input_methods import finish_composing
from logitlab.ui.theme import HEADING, SMALL, icon, theme
from logitlab.wording import in_capitals, script_of

STRETCH = None
Part = QWidget | QLayout | int | None  # a number is a gap


def as_tip(text: str) -> str:
    """A tooltip that wraps, and in which markup stays text."""
    return f"<qt>{escape(unbroken(text))}</qt>"


def describe(widget: QWidget, name: str, tip: str) -> None:
    """A name for screen readers, and a tooltip."""
    widget.setAccessibleName(shown(name))
    widget.setToolTip(as_tip(shown(tip)))


def set_role(widget: QWidget, role: str | None) -> None:
    """Qt applies the style sheet to a changed property only when asked."""
    widget.setProperty("role", role)
    widget.style().polish(widget)


def discard(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()


def literal(text: str) -> str:
    """For a button or a menu, where & would underline the next letter."""
    return shown(text).replace("&", "&&")


def title_of(action: QAction) -> str:
    """Without its ellipsis, or the mark of its key, which in Chinese and Korean is added as in 文件(&F)."""
    key = re.search(r"(\s*[(（])&([^&][)）])", action.text())
    title = action.iconText().replace("…", "")  # Qt 6.9 leaves it
    return title.replace(key[1] + key[2], "") if key else title


class _Wrapping(QLabel):
    def text(self) -> str:
        return without_marks(super().text())

    def setText(self, text: str) -> None:
        super().setText(marked := unbroken(text))
        self.setAccessibleName(text * (marked != text))  # a screen reader would stop at each mark


def label(text: str = "", role: str | None = None, *, wrap: bool = False) -> QLabel:
    widget = (_Wrapping if wrap else QLabel)(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setText(shown(text))
    widget.setProperty("role", role)
    return widget


def widened(title: QLabel, least: int) -> QLabel:
    """To line up with the titles near it. A longer one keeps the room that it needs."""
    title.setMinimumWidth(max(theme().px(least), title.fontMetrics().horizontalAdvance(title.text()) + 1))
    return title


def heading(text: str) -> QLabel:
    widget = label(in_capitals(text), "heading")
    widget.setFont(theme().font(SMALL if script_of(text) else HEADING, bold=True))
    return widget


class Line(QLabel):
    """One line that shortens itself to fit. Unlike a label's, its changes never lay the window out again."""

    def __init__(self, role: str | None = None, align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._text, self._align = "", align | Qt.AlignmentFlag.AlignVCenter
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.setAccessibleName(text)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self._align, self.fitted())

    def fitted(self) -> str:
        return self.fontMetrics().elidedText(self._text, Qt.TextElideMode.ElideRight, self.width())


class Paragraph(Line):
    """Its text can change in every frame: it lays the window out only when it needs more lines than ever."""

    def __init__(self, role: str | None = None) -> None:
        super().__init__(role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def setText(self, text: str) -> None:
        if text != self._text:
            super().setText(text)
            self.setFixedHeight(max(self._needed_height(), self.minimumHeight()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.setFixedHeight(self._needed_height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.TextFlag.TextWordWrap, unbroken(self._text))

    def _needed_height(self) -> int:
        return (
            self.fontMetrics()
            .boundingRect(0, 0, self.width(), 0, Qt.TextFlag.TextWordWrap, unbroken(self._text))
            .height()
        )


class Sentences(Line):
    """Shortens itself by whole sentences, which Qt finds in any language."""

    def fitted(self) -> str:
        text = self.text()
        ends = QTextBoundaryFinder(QTextBoundaryFinder.BoundaryType.Sentence, text)
        ends.toEnd()
        while self.fontMetrics().horizontalAdvance(text.rstrip()) > self.width():
            text = text[: max(ends.toPreviousBoundary(), 0)]
        return text


def button(
    text: str,
    tip: str,
    clicked: Callable[[], object] | None = None,
    *,
    icon_name: str | None = None,
    role: str | None = None,
    show_text: bool = True,
) -> QPushButton:
    """A click does not take the keyboard's focus, so Space goes on playing."""
    widget = QPushButton(literal(text) if show_text else "")
    describe(widget, text, tip)
    widget.setProperty("role", role or (None if show_text else "icon"))
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if icon_name:
        widget.setIcon(icon(icon_name))
        widget.setIconSize(QSize(theme().px(18), theme().px(18)))
    widget.pressed.connect(finish_composing)
    if clicked:
        widget.clicked.connect(lambda: clicked())
    return widget


def _filled(
    layout: QBoxLayout, parts: tuple[Part, ...], spacing: int, margins: tuple[int, ...]
) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(*(margins * 4)[:4])
    for part in parts:
        if isinstance(part, QWidget):
            layout.addWidget(part)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        elif part is STRETCH:
            layout.addStretch(1)
        else:
            layout.addSpacing(part)
    return layout


def row(*parts: Part, spacing: int = 6, margins: tuple[int, ...] = (0,)) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing, margins)


def column(*parts: Part, spacing: int = 6, margins: tuple[int, ...] = (0,)) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, margins)


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


class Card(QFrame):
    def __init__(self, layout: QLayout | None = None) -> None:
        super().__init__()
        self.setProperty("role", "card")
        if layout:
            self.setLayout(layout)


class Scrolled(QScrollArea):
    """As tall as its contents, and scrolling only when there is no room for that."""

    def __init__(self, contents: QWidget) -> None:
        super().__init__(widgetResizable=True)
        contents.setObjectName("scrolled")
        self._contents = contents
        self.setWidget(contents)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def sizeHint(self) -> QSize:
        return self._contents.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, min(self._contents.sizeHint().height(), 60))

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().viewportEvent(event)


def give_keyboard_back(part: QWidget) -> None:
    """To the canvas, if the part has it. Qt would pass it to some button, which Space would then press."""
    window = part.window()
    if part.isAncestorOf(window.focusWidget() or window) and (canvas := window.findChild(QWidget, "canvas")):
        canvas.setFocus()
