"""What the lines and the hollow markers mean. It lists only what is on the canvas."""

from collections.abc import Iterable
from math import ceil

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from logitlab.experiment.document import Experiment
from logitlab.explain.picture import Picture
from logitlab.ui.canvas.overlay import Overlay, shows_target
from logitlab.ui.canvas.painting import BOUNDARY_WIDTH, TARGET_WIDTH, line_pen
from logitlab.ui.compare.overlays import hatch_pen, shows_disagreement, shows_truth, truth_pen
from logitlab.ui.session import Session
from logitlab.ui.theme import SMALL, Theme, theme

Entries = tuple[tuple[str, str], ...]  # (kind of sample, text)

_SAMPLE, _GAP = 22, 14


def legend_entries(
    experiment: Experiment, picture: Picture | None, overlays: Iterable[Overlay] = ()
) -> Entries:
    entries = []
    if picture and picture.frame.step is not None:
        entries.append(("line", "this step"))
        entries += [("dashes", "best fit")] * shows_target(picture, overlays)
    elif picture:
        entries.append(("line", "best fit" if picture.run.has_optimum else "boundary"))
    entries += [("filled", "train"), ("hollow", "test")] * bool(len(experiment.split.test))
    entries += [("ring", "wrong")] * (experiment.viewport.ring_mistakes and picture is not None)
    entries += [("hatching", "disagree")] * shows_disagreement(experiment)
    entries += [("dots", "truth")] * shows_truth(experiment)
    return tuple(entries)


def legend_width(entries: Entries, style: Theme) -> float:
    metrics = QFontMetricsF(style.font(SMALL))
    return sum(
        metrics.horizontalAdvance(text) + _sample_width(kind, style) + style.px(_GAP)
        for kind, text in entries
    )


def _sample_width(kind: str, style: Theme) -> int:
    return style.px(_SAMPLE if kind in ("line", "dashes", "dots") else 15)


def paint_legend(painter: QPainter, rect: QRectF, entries: Entries, style: Theme) -> None:
    """From the left of the rectangle."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setFont(style.font(SMALL))
    x, y, muted = rect.left(), rect.center().y(), QColor(style.muted)
    pens = {
        "line": line_pen(style.text, BOUNDARY_WIDTH),
        "dashes": line_pen(muted, TARGET_WIDTH, dashed=True),
        "dots": truth_pen(style),
    }
    for kind, text in entries:
        if kind in pens:
            painter.setPen(pens[kind])
            painter.drawLine(QPointF(x, y), QPointF(x + style.px(_SAMPLE - 4), y))
        elif kind == "hatching":
            painter.setPen(hatch_pen(style))
            for left in (x - 1, x + style.px(4)):
                painter.drawLine(QPointF(left, y + style.px(4)), QPointF(left + style.px(8), y - style.px(4)))
        else:
            painter.setPen(QPen(QColor(style.mistake) if kind == "ring" else muted, 1.5))
            painter.setBrush(muted if kind == "filled" else QColor(style.card))
            painter.drawEllipse(QPointF(x + style.px(5), y), style.px(4), style.px(4))
        painter.setPen(muted)
        start = x + _sample_width(kind, style)
        painter.drawText(
            QRectF(start, rect.top(), rect.width(), rect.height()), Qt.AlignmentFlag.AlignVCenter, text
        )
        x += legend_width(((kind, text),), style)


class Legend(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.entries: Entries = ()
        session.watch(
            self,
            lambda: legend_entries(session.experiment, session.live.picture, session.desk.overlays),
            self._show,
        )

    def sizeHint(self) -> QSize:
        return QSize(ceil(legend_width(self.entries, theme())), theme().px(20))

    def paintEvent(self, event: QPaintEvent) -> None:
        entries = self.entries
        while legend_width(entries, theme()) > self.width() + theme().px(_GAP):
            entries = entries[1:]  # the first are the plainest
        with QPainter(self) as painter:
            paint_legend(painter, QRectF(self.rect()), entries, theme())

    def _show(self, entries: Entries) -> None:
        self.entries = entries
        self.setAccessibleName("Legend: " + ", ".join(text for _, text in entries))
        self.updateGeometry()
        self.update()
