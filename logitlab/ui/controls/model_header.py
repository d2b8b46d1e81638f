"""Above each compared canvas: the model's colour, what sets it apart, and its scores."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from logitlab.experiment.comparison import choose_model, remove_model, slot_titles
from logitlab.explain.readings import Reading, readings
from logitlab.messages import tr
from logitlab.ui.plot.marks import Pen
from logitlab.ui.session import Session
from logitlab.ui.table.cells import Cell, number_cell, paint_cell
from logitlab.ui.theme import BODY, SMALL, text_width, theme
from logitlab.ui.widgets import button, describe

_LINE, _SWATCH = 22, 24
_ONE_LINE_FROM = 430  # pixels of width


class ModelHeader(QWidget):
    def __init__(self, session: Session, slot: int) -> None:
        super().__init__()
        self._session, self._slot, self._live = session, slot, session.models[slot]
        self.title, self.active = "", False
        self.scores: list[Reading] = []
        self.setObjectName(f"model-{slot}")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedHeight(theme().px(_LINE))
        self._close = button(
            tr("Remove this model"),
            tr("Take this model out of the comparison."),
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
        session.watch(
            self,
            lambda: (self._live.picture, session.experiment.models, session.desk.controls),
            self._show_scores,
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._session.apply(choose_model(self._slot))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setFixedHeight(theme().px(_LINE + (0 if self._has_one_line else 16)))
        self._close.move(self.width() - self._close.width(), 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        style, px, end = theme(), theme().px, self._close.x()
        room = (end - px(_SWATCH)) * (0.55 if self._has_one_line else 1)
        title = QRectF(px(_SWATCH), 0, min(text_width(self.title, px(BODY), True) + px(12), room), px(_LINE))
        place = QRectF(title.right(), 0, end - title.right(), px(_LINE))
        if not self._has_one_line:
            place = QRectF(1, px(_LINE - 4), self.width() - 1, px(19))
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), style.colour("accent_soft" if self.active else "hover"))
            Pen(f"model-{self._slot}", 4.5).paint(
                painter, QPointF(px(14), px(_LINE) / 2), style, 0.88 * style.text_scale
            )
            paint_cell(painter, title, Cell(self.title, bold=True), style)
            for name, value, parts in self.scores:  # they come in order of importance
                indent = text_width(f"{name} ", px(SMALL))
                width = indent + text_width(value, px(SMALL), True, True) + px(10)
                if width > place.width():
                    break
                paint_cell(painter, place, Cell(name, size=SMALL, colour="muted"), style)
                paint_cell(
                    painter,
                    place.translated(indent, 0),
                    number_cell(value, align=0, size=SMALL, bold=True),
                    style,
                )
                place.adjust(width, 0, 0, 0)
                if parts and (width := text_width(parts, px(SMALL)) + px(5)) <= place.width():
                    place.adjust(-px(6), 0, 0, 0)
                    paint_cell(painter, place, Cell(parts, size=SMALL, colour="muted"), style)
                    place.adjust(width + px(6), 0, 0, 0)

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
            if self.active:
                describe(self, self.title, tr("{model}: the controls edit this model.", model=self.title))
            else:
                describe(self, self.title, tr("{model}: click to edit this model.", model=self.title))
            self.update()

    def _show_scores(self, _: object) -> None:
        picture = self._live.picture
        scores = list(readings(picture).values()) if picture else []
        if (
            picture
            and (formula := picture.frame.formula)
            and any(s.has_l1 for s in self._session.experiment.models)
        ):
            used = np.count_nonzero(formula.weights[:, 1:].any(axis=0))
            scores.insert(
                -1, Reading(tr("terms"), tr("{used:,} of {all:,}", used=used, all=len(formula.terms) - 1))
            )
        if picture and "no-details" in (self._session.desk.controls or ()):  # the loss may not be taught yet
            scores = [each for name, each in readings(picture).items() if name != "cost"]
        if scores != self.scores:
            self.scores = scores
            self.setAccessibleDescription(", ".join(map(str, scores)))
            self.update()
