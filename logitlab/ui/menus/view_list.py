"""The list of views: under each question, the views that answer it, each with a small picture and a line."""

from itertools import groupby
from math import ceil

from PySide6.QtCore import QEvent, QObject, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from logitlab.line_breaks import unbroken
from logitlab.messages import tr
from logitlab.ui.theme import BODY, SMALL, theme
from logitlab.ui.views.catalogue import QUESTIONS, VIEWS
from logitlab.ui.views.sketch import SKETCH_SIZE, paint_sketch
from logitlab.ui.widgets import STRETCH, Scrolled, column, holding, label, row

_COLUMNS, _WIDEST, _NARROWEST = 3, 336, 280
_PADDING, _GAP, _TITLE = 6, 10, 18
_WRAPPED = Qt.TextFlag.TextWordWrap


class _Tile(QAbstractButton):
    """Like a menu's entry, it is lit by the pointer and by the keys alike."""

    def __init__(self, name: str, width: int, is_open: bool) -> None:
        super().__init__()
        self.name, self._entry, self._is_open, px = name, VIEWS[name], is_open, theme().px
        self.setObjectName(f"open-view-{name}")
        self.setText(tr(self._entry.title))
        self.setAccessibleDescription(tr(self._entry.about))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self._indent = px(_PADDING + SKETCH_SIZE[0] + _GAP)
        metrics, room = QFontMetrics(theme().font(SMALL)), width - self._indent - px(_PADDING)
        line = metrics.boundingRect(0, 0, room, 0, _WRAPPED, unbroken(tr(self._entry.about)))
        self.setFixedSize(width, max(px(SKETCH_SIZE[1]), px(_TITLE) + line.height()) + 2 * px(_PADDING))

    def paintEvent(self, event: QPaintEvent) -> None:
        style, padding = theme(), theme().px(_PADDING)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(style.colour("accent", self._is_open))
            painter.setBrush(style.colour("accent_soft", self.hasFocus()))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)
            picture = QRectF(padding, padding, *map(style.px, SKETCH_SIZE))
            painter.setPen(style.colour("border"))
            painter.setBrush(style.colour("hover"))
            painter.drawRoundedRect(picture.adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            paint_sketch(painter, picture, self._entry.sketch, style)
            words = self.rect().adjusted(self._indent, padding - 1, -padding, 0)
            painter.setPen(style.colour("text"))
            painter.setFont(style.font(BODY, bold=True))
            painter.drawText(words, 0, self.text())
            painter.setPen(style.colour("muted"))
            painter.setFont(style.font(SMALL))
            painter.drawText(
                words.adjusted(0, style.px(_TITLE), 0, 0), _WRAPPED, unbroken(self.accessibleDescription())
            )


class ViewList(QWidget):
    """In as many columns as the room holds. It scrolls only where the type is large or the screen small."""

    chosen = Signal(str)

    def __init__(self, open_view: str | None, room: QSize) -> None:
        super().__init__()
        px, self._tiles = theme().px, list[_Tile]()
        count = min(max((room.width() - 30) // px(_NARROWEST), 1), _COLUMNS)
        width = min((room.width() - 30) // count, px(_WIDEST))
        stacks = []
        for _, questions in groupby(
            enumerate(QUESTIONS), lambda each: each[0] // ceil(len(QUESTIONS) / count)
        ):
            groups = [self._group(question, width, open_view) for _, question in questions]
            stacks.append(column(*groups, STRETCH, spacing=px(10)))
        contents = holding(row(*stacks, spacing=4, margins=(4, 6)))
        self._scrolled, wanted = Scrolled(contents), contents.sizeHint()
        self.setLayout(column(self._scrolled))
        self.setFixedSize(
            wanted.width() + 10 * (wanted.height() > room.height()), min(wanted.height(), room.height())
        )
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._current = next((each for each in self._tiles if each.name == open_view), self._tiles[0])

    def _group(self, question: str, width: int, open_view: str | None) -> QWidget:
        title = label(tr(QUESTIONS[question]), wrap=True)
        title.setFont(theme().font(BODY + 2, bold=True))
        title.setStyleSheet(f"color: {theme().accent_strong};")
        title.setContentsMargins(theme().px(_PADDING), 2, 0, 3)
        title.setFixedWidth(width)
        tiles = [_Tile(name, width, name == open_view) for name in VIEWS if VIEWS[name].group == question]
        for tile in tiles:
            tile.clicked.connect(self._on_clicked)
            tile.installEventFilter(self)
        self._tiles += tiles
        return holding(column(title, *tiles, spacing=1))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.FocusIn):
            self._go_to(self._current)
        return super().event(event)

    def eventFilter(self, tile: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseMove and isinstance(tile, _Tile):
            self._light(tile)
        elif event.type() == QEvent.Type.KeyPress:  # before the button or the scroll area can take it
            self.event(event)
            return True
        return False

    def focusNextPrevChild(self, forwards: bool) -> bool:
        self._go_to(self._after(1 if forwards else -1))
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, keys, letter = event.key(), Qt.Key, event.text().casefold()
        if key in (keys.Key_Return, keys.Key_Enter, keys.Key_Space):
            self.chosen.emit(self._current.name)
        elif key in (keys.Key_Up, keys.Key_Down):
            self.focusNextPrevChild(key == keys.Key_Down)
        elif key in (keys.Key_Home, keys.Key_End):
            self._go_to(self._tiles[0 if key == keys.Key_Home else -1])
        elif key in (keys.Key_Left, keys.Key_Right) and (
            beside := self._beside(1 if key == keys.Key_Right else -1)
        ):
            self._go_to(beside)
        elif letter.isalnum():
            onward = (self._after(step + 1) for step in range(len(self._tiles)))
            self._go_to(
                next((each for each in onward if each.text().casefold().startswith(letter)), self._current)
            )
        else:
            event.ignore()  # Esc goes on to the menu

    def _after(self, steps: int) -> _Tile:
        return self._tiles[(self._tiles.index(self._current) + steps) % len(self._tiles)]

    def _beside(self, side: int) -> _Tile | None:
        here = self._current.mapTo(self, self._current.rect().topLeft())
        ways = {each: each.mapTo(self, each.rect().topLeft()) - here for each in self._tiles}
        there = [each for each, way in ways.items() if way.x() * side > 0]
        return min(there, key=lambda each: (abs(ways[each].x()), abs(ways[each].y())), default=None)

    def _light(self, tile: _Tile) -> None:
        self._current = tile
        tile.setFocus()

    def _go_to(self, tile: _Tile) -> None:
        self._light(tile)
        self._scrolled.ensureWidgetVisible(tile, 0, theme().px(40))

    def _on_clicked(self) -> None:
        tile = self.sender()
        assert isinstance(tile, _Tile)
        self.chosen.emit(tile.name)
