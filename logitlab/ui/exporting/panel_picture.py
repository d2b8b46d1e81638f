"""The open panel as a sharp picture, under its title and without its controls."""

import numpy as np
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QRegion
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QComboBox, QLineEdit, QWidget

from logitlab.ui.controls.inputs import Input
from logitlab.ui.exporting.pictures import pixels_of
from logitlab.ui.theme import BODY, theme

SCALE = 3
_CONTROLS = (Input, QAbstractButton, QAbstractSlider, QComboBox, QLineEdit)
_MARGIN, _TITLE = 14, 28


def panel_image(panel: QWidget, title: str) -> QImage:
    """For the UI thread. The controls are clipped away, since hiding them would lay the panel out again."""
    style, region = theme(), QRegion(panel.rect())
    top, margin = style.px(_MARGIN + _TITLE), style.px(_MARGIN)
    vacated = np.zeros(panel.height() + top + margin, dtype=bool)
    for child in panel.findChildren(QWidget):
        if isinstance(child, _CONTROLS) and child.isVisible() and not child.isWindow():
            place = child.visibleRegion().boundingRect().translated(child.mapTo(panel, QPoint()))
            region -= QRegion(place)
            vacated[top + place.top() : top + place.bottom() + 1] = True
    image = QImage((panel.width() + 2 * margin) * SCALE, len(vacated) * SCALE, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(SCALE)
    image.fill(QColor(style.card))
    offset = QPoint(margin, top) + region.boundingRect().topLeft()
    panel.render(image, offset, region, QWidget.RenderFlag.DrawChildren)
    with QPainter(image) as painter:
        painter.setFont(style.font(BODY + 1, bold=True))
        painter.setPen(QColor(style.text))
        painter.drawText(QRect(margin, margin, panel.width(), top), Qt.AlignmentFlag.AlignLeft, title)
    pixels = pixels_of(image)
    blank = (pixels == pixels[0, 0]).all(axis=1)
    kept = np.ascontiguousarray(pixels[~(blank & vacated.repeat(SCALE))])
    return QImage(kept.data, kept.shape[1], len(kept), QImage.Format.Format_RGB32).copy()
