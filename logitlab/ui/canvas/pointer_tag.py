"""The small label that says what the model thinks of the place under the pointer."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from logitlab.explain.equation import class_phrase
from logitlab.explain.picture import Picture, shares
from logitlab.ui.plot.marks import paint_marker
from logitlab.ui.canvas.overlay import Stage
from logitlab.ui.theme import BODY
from logitlab.wording import counted, percent

_MOST_CLASSES = 3


def verdicts(picture: Picture, position: tuple[float, float]) -> list[tuple[int, str]]:
    """The likeliest classes at a position, each with its probability or its votes."""
    model, place = picture.frame.model, picture.viewport.places(np.array([position]))
    if (probabilities := model.probabilities(place)) is not None:
        ranking = probabilities[0]
        texts = [percent(share) for share in ranking]
    else:
        duels = len(np.unique(picture.run.data.labels[picture.run.split.train])) - 1
        ranking = shares(model, place)[0] * duels
        texts = [counted(round(votes), "vote") for votes in ranking]
        ranking[model.predict(place)[0]] += 0.5  # of tied classes, the winner comes first
    present = [k for k in np.argsort(-ranking, kind="stable").tolist() if picture.run.data.counts[k]]
    return [(k, texts[k]) for k in present[:_MOST_CLASSES]]


def paint_pointer_tag(painter: QPainter, stage: Stage, position: tuple[float, float]) -> None:
    assert stage.picture is not None
    theme, rect, rows = stage.theme, stage.plane.rect, verdicts(stage.picture, position)
    rows = rows[:1] if min(rect.width(), rect.height()) < theme.px(250) else rows
    plain, bold = theme.font(BODY), theme.font(BODY, bold=True, even_digits=True)
    metrics, line, pad = QFontMetricsF(plain), theme.px(19), theme.px(8)
    classes = stage.picture.run.data.classes
    names = [
        metrics.elidedText(class_phrase(classes[k]), Qt.TextElideMode.ElideRight, theme.px(130))
        for k, _ in rows
    ]
    number_width = max(
        QFontMetricsF(bold).horizontalAdvance(text) for text in ["88.8%", *dict(rows).values()]
    )
    width = 3 * pad + line + max(map(metrics.horizontalAdvance, names)) + number_width
    tag, at = QRectF(0, 0, width, len(rows) * line + pad), stage.plane.to_point(*position)
    left = at.x() + 18 if at.x() + 20 + width < rect.right() else at.x() - 18 - width
    tag.moveLeft(round(max(left, rect.left() + 2)) + 0.5)
    tag.moveTop(
        round(at.y() + 18 if at.y() + 20 + tag.height() < rect.bottom() else at.y() - 18 - tag.height()) + 0.5
    )

    painter.setPen(QPen(QColor(theme.outline), 1))
    painter.setBrush(QColor(theme.card))
    painter.drawRoundedRect(tag, 6, 6)
    for index, ((label, text), name) in enumerate(zip(rows, names, strict=True)):
        row = QRectF(
            tag.left() + pad + line, tag.top() + pad / 2 + index * line, width - 2 * pad - line, line
        )
        paint_marker(painter, QPointF(row.left() - 0.65 * line, row.center().y()), label, theme.px(11), theme)
        painter.setPen(QColor(theme.muted if index else theme.text))
        painter.setFont(plain)
        painter.drawText(row, Qt.AlignmentFlag.AlignVCenter, name)
        painter.setFont(bold)
        painter.drawText(row, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, text)
