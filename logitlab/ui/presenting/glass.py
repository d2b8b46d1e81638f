"""What lies over the whole slide: the pen's marks, the spotlight and the blank screen."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QCursor, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from logitlab.ui.presenting.presenter import Presenter
from logitlab.ui.theme import theme

_SPOTLIGHT, _NIB = 0.15, 0.007  # their radius and width, in shares of the slide's height
_DUSK = QColor(0, 0, 0, 165)


class Glass(QWidget):
    """It is hidden while it shows nothing, and takes the mouse only for the pen or a blank screen."""

    def __init__(self, presenter: Presenter, parent: QWidget) -> None:
        super().__init__(parent)
        self._presenter, self._light, self._is_drawing = presenter, QPointF(), False
        self.setObjectName("glass")
        presenter.session.watch(
            self, lambda: (presenter.aid, presenter.is_blank, len(presenter.strokes)), lambda _: self._show()
        )

    def follow(self, pixel: QPointF) -> None:
        """The pointer is here now."""
        before, self._light = self._light, pixel
        if self._presenter.aid == "spotlight":
            self._update_around(before, pixel, _SPOTLIGHT)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        presenter = self._presenter
        if presenter.is_blank:
            presenter.toggle_blank()
        elif event.button() == Qt.MouseButton.LeftButton:
            self._is_drawing = True
            presenter.strokes.append([self._in_shares(event.position())])
            presenter.session.announce()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._is_drawing and (strokes := self._presenter.strokes):
            self._update_around(self._in_pixels(strokes[-1][-1]), event.position(), _NIB)
            strokes[-1].append(self._in_shares(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._is_drawing = False

    def paintEvent(self, event: QPaintEvent) -> None:
        presenter, pen = self._presenter, QPen(theme().colour("mistake"), _NIB * self.height())
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        with QPainter(self) as painter:
            if presenter.is_blank:
                painter.fillRect(self.rect(), Qt.GlobalColor.black)
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen)
            for stroke in presenter.strokes:
                painter.drawPoint(self._in_pixels(stroke[0]))
                painter.drawPolyline(QPolygonF(list(map(self._in_pixels, stroke))))
            if presenter.aid == "spotlight":
                dark, radius = QPainterPath(), _SPOTLIGHT * self.height()
                dark.addRect(QRectF(self.rect()))
                dark.addEllipse(self._light, radius, radius)
                painter.fillPath(dark, _DUSK)

    def _show(self) -> None:
        presenter = self._presenter
        if self._light.isNull():
            self._light = QPointF(self.mapFromGlobal(QCursor.pos()))
        takes_mouse = presenter.is_blank or presenter.aid == "pen"
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not takes_mouse)
        self.setCursor(Qt.CursorShape.BlankCursor if presenter.is_blank else Qt.CursorShape.CrossCursor)
        self.setVisible(bool(presenter.is_blank or presenter.aid or presenter.strokes))
        self.update()

    def _in_shares(self, pixel: QPointF) -> QPointF:
        return QPointF(pixel.x() / self.width(), pixel.y() / self.height())

    def _in_pixels(self, shares: QPointF) -> QPointF:
        return QPointF(shares.x() * self.width(), shares.y() * self.height())

    def _update_around(self, one: QPointF, other: QPointF, share_of_height: float) -> None:
        margin = share_of_height * self.height() + 2
        self.update(
            QRectF(one, other).normalized().adjusted(-margin, -margin, margin, margin).toAlignedRect()
        )
