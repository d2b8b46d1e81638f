"""Above each compared canvas: the model's colour, what sets it apart, and its scores."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from logitlab.experiment.comparison import choose_model, remove_model, slot_titles
from logitlab.learn.logistic import LogisticModel
from logitlab.ui.controls.readout import loss_name, numbers_of
from logitlab.ui.session import Session
from logitlab.ui.theme import BODY, SMALL, theme
from logitlab.ui.widgets import button, describe

_LINE, _SWATCH, _GAP = 22, 28, 10
_ONE_LINE_FROM = 430  # pixels of width
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


class Header(QWidget):
    """Painted by hand, since its numbers change in every frame."""

    def __init__(self, session: Session, slot: int) -> None:
        super().__init__()
        self._session, self._slot, self._live = session, slot, session.models[slot]
        self.title, self.active = "", False
        self.scores: dict[str, str] = {}
        self.setObjectName(f"model-{slot}")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedHeight(theme().px(_LINE))
        self._close = button(
            "Remove this model",
            "Take this model out of the comparison.",
            lambda: session.apply(remove_model(slot)),
            icon_name="close",
            role="quiet",
            show_text=False,
        )
        self._close.setObjectName(f"remove-model-{slot}")
        self._close.setParent(self)
        self._close.setFixedSize(theme().px(_LINE + 4), theme().px(_LINE))
        self._close.setIconSize(self._close.iconSize() * 0.8)
        session.watch(self, self._identity, self._show_title)
        session.watch(self, lambda: (self._live.picture, session.experiment.models), self._show_scores)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._session.apply(choose_model(self._slot))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setFixedHeight(theme().px(_LINE + (0 if self._has_one_line else 16)))
        self._close.move(self.width() - self._close.width(), 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        style = theme()
        line, start, end = style.px(_LINE), style.px(_SWATCH), self._close.x()
        plain, bold = style.font(SMALL), style.font(SMALL, bold=True, even_digits=True)
        widths = {
            name: (
                QFontMetricsF(plain).horizontalAdvance(f"{name} "),
                QFontMetricsF(bold).horizontalAdvance(text),
            )
            for name, text in self.scores.items()
        }
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(style.accent_soft if self.active else style.hover))
            painter.setPen(QPen(QColor(style.models[self._slot]), style.px(4)))
            painter.drawLine(QPointF(style.px(8), line / 2), QPointF(start - style.px(8), line / 2))
            painter.setFont(style.font(BODY, bold=True))
            painter.setPen(QColor(style.text))
            room = (end - start) * (0.55 if self._has_one_line else 1)
            title = painter.fontMetrics().elidedText(self.title, Qt.TextElideMode.ElideRight, int(room))
            painter.drawText(QRectF(start, 0, room, line), _LEFT, title)
            if self._has_one_line:
                after = start + painter.fontMetrics().horizontalAdvance(title) + style.px(_GAP + 4)
                place = QRectF(after, 0, end - after, line)
            else:
                place = QRectF(style.px(6), line - style.px(4), self.width() - style.px(8), style.px(19))
            for name, text in self.scores.items():
                if sum(widths[name]) > place.width():
                    break  # they come in order of importance
                painter.setFont(plain)
                painter.setPen(QColor(style.muted))
                painter.drawText(place, _LEFT, name)
                painter.setFont(bold)
                painter.setPen(QColor(style.text))
                painter.drawText(place.adjusted(widths[name][0], 0, 0, 0), _LEFT, text)
                place.adjust(sum(widths[name]) + style.px(_GAP), 0, 0, 0)

    @property
    def _has_one_line(self) -> bool:
        return self.width() >= theme().px(_ONE_LINE_FROM)

    def _identity(self) -> object:
        experiment = self._session.experiment
        return experiment.models, experiment.active, experiment.data.counts

    def _show_title(self, _: object) -> None:
        experiment = self._session.experiment
        if self._slot < len(experiment.models):
            self.title, self.active = slot_titles(experiment)[self._slot], experiment.active == self._slot
            use = "the controls edit this model" if self.active else "click to edit this model"
            describe(self, self.title, f"{self.title}: {use}.")
            self.update()

    def _show_scores(self, _: object) -> None:
        picture, scores = self._live.picture, {}
        if picture:
            numbers, model = numbers_of(picture), picture.frame.model
            scores = {name: numbers[name] for name in ("train", "test") if numbers.get(name)}
            sparse = any(s.has_weights and s.full_penalty.l1_ratio for s in self._session.experiment.models)
            if sparse and isinstance(model, LogisticModel):
                in_use = model.weights[:, 1:].any(axis=0)
                scores["terms"] = f"{np.count_nonzero(in_use):,} of {len(model.terms) - 1:,}"
            if (loss := loss_name(picture)) in numbers:
                scores[loss] = numbers[loss]
        if scores != self.scores:
            self.scores = scores
            self.setAccessibleDescription(", ".join(f"{name} {text}" for name, text in scores.items()))
            self.update()
