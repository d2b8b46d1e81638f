"""The Threshold view's charts: the confusion matrix, the ROC curves, and the numbers that they give."""

from dataclasses import dataclass
from functools import cached_property
from itertools import permutations

import numpy as np
from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from logitlab.training.equation import class_phrase
from logitlab.training.inside.confusion import BINS, Outcomes, Ratio
from logitlab.training.picture import Picture
from logitlab.ui.figures.figure import CellFigure, Figure
from logitlab.ui.figures.ink import LEFT, RIGHT, Ink, faded
from logitlab.ui.theme import BODY, HEADING, LARGE, SMALL, theme
from logitlab.wording import number, percent

UNDEFINED = "—"
CELL_NAMES = ("true negative", "false positive", "false negative", "true positive")

_QUARTERS = [(0.0, "0"), (0.25, "0.25"), (0.5, "0.5"), (0.75, "0.75"), (1.0, "1")]
_LINE = 19


@dataclass(frozen=True, eq=False)
class Report:
    picture: Picture
    outcomes: Outcomes
    rows: str  # "training" or "test"

    @cached_property
    def names(self) -> list[str]:
        return [self.picture.run.data.classes[label] for label in self.outcomes.classes]

    @property
    def threshold(self) -> float:
        settings = self.picture.run.settings
        return settings.threshold if settings.has_weights else 0.5

    def area(self, place: int) -> str:
        roc = self.outcomes.rocs[place]
        if roc is None:
            return UNDEFINED
        return ">0.999" if 0.9995 <= roc.area < 1 - 1e-12 else f"{roc.area:.3f}"


def share_text(ratio: Ratio) -> str:
    return UNDEFINED if ratio.share is None else percent(ratio.share)


def _squarish(room: QRectF) -> QRectF:
    """In its middle, and not much longer one way than the other."""
    across, down = (max(a - 1.2 * b, 0) // 2 for a, b in permutations((room.width(), room.height())))
    return room.adjusted(across, down, -across, -down)


class Matrix(CellFigure):
    def __init__(self) -> None:
        tip = "How many points of each class get each prediction; click a cell to mark its points."
        super().__init__("confusion-matrix", "Confusion matrix", tip)
        self.report: Report | None = None

    def cells(self) -> list[QRectF]:
        count = len(self.report.names) if self.report else 0
        grid = self._grid()
        width, height = grid.width() // max(count, 1), grid.height() // max(count, 1)
        return [
            QRectF(grid.left() + across * width, grid.top() + down * height, width, height)
            for down in range(count)
            for across in range(count)
        ]

    def draw(self, ink: Ink) -> None:
        if (report := self.report) is None:
            return
        px, style, outcomes, cells = ink.style.px, ink.style, report.outcomes, self.cells()
        count, grid = len(report.names), cells[0].united(cells[-1])
        ink.use(style.text)
        ink.write(
            QRectF(grid.left() - px(9), grid.top() - px(17 + _LINE), grid.width() + px(18), px(16)),
            f"predicted ({report.rows})",
        )
        ink.write_up(QRectF(grid.left() - px(36), grid.top(), px(16), grid.height()), "actual")
        for place, (label, name) in enumerate(zip(outcomes.classes, report.names, strict=True)):
            ink.name(
                QRectF(cells[place].left(), grid.top() - px(_LINE + 1), cells[0].width() - 2, px(_LINE)),
                label,
                name,
            )
            ink.marker(QPointF(grid.left() - px(10), cells[place * count].center().y()), label)
        counts = outcomes.matrix.ravel().tolist()
        shares = (outcomes.matrix / outcomes.matrix.sum(axis=1, keepdims=True).clip(1)).ravel()
        ink.painter.fillRect(grid, QColor(style.hover))
        filled = np.flatnonzero(counts).tolist()
        for cell in filled:
            colour = style.mistake if cell % (count + 1) else style.classes[outcomes.classes[cell // count]]
            ink.painter.fillRect(cells[cell], faded(colour, 0.1 + 0.32 * shares[cell]))
        gaps = [QLineF(c.left(), grid.top(), c.left(), grid.bottom()) for c in cells[1:count]]
        gaps += [QLineF(grid.left(), c.top(), grid.right(), c.top()) for c in cells[count::count]]
        ink.lines(gaps, style.card, 2)
        room = min(cells[0].width() / (0.62 * len(f"{max(counts):,}") + 0.5), cells[0].height() / 2.2)
        ink.use(style.text, int(min(max(room / style.text_scale, 8), LARGE)), bold=True)
        for cell in filled if count > 4 else range(len(cells)):
            ink.figures(cells[cell].adjusted(0, 0, 0, -px(16) * (count == 2)), f"{counts[cell]:,}")
        if count == 2:
            ink.use(style.text, HEADING)
            for cell, name in enumerate(CELL_NAMES):
                short = name if cells[0].width() > px(80) else name[:-5] + "."
                ink.write(cells[cell].adjusted(0, px(28), 0, 0), short)
        self.draw_choice(ink)

    def _grid(self) -> QRectF:
        grid = QRectF(self.rect()).marginsRemoved(QMarginsF(theme().px(36), theme().px(17 + _LINE), 0, 0))
        return _squarish(grid)


class ReportFigure(Figure):
    report: Report | None = None

    def draw(self, ink: Ink) -> None:
        if self.report:
            self.draw_report(ink, self.report)

    def draw_report(self, ink: Ink, report: Report) -> None:
        raise NotImplementedError


class RocCurves(ReportFigure):
    def __init__(self) -> None:
        tip = "Each curve is what every threshold would give for its class; the dot is what is predicted now."
        super().__init__("roc", "ROC curve", tip)

    def draw_report(self, ink: Ink, report: Report) -> None:
        px, style, outcomes = ink.style.px, ink.style, report.outcomes
        plot = _squarish(QRectF(self.rect()).marginsRemoved(QMarginsF(px(45), px(8), px(8), px(36))))
        ink.outline(plot, style.border)
        ink.axis_below(plot, _QUARTERS[::2], "false positive rate")
        ink.write_up(
            QRectF(plot.left() - px(45), plot.top() - px(8), px(16), plot.height() + px(16)),
            "true positive rate",
        )
        ink.ticks_left(plot, _QUARTERS[::2], px(8))
        rocs = {place: roc for place, roc in outcomes.rocs.items() if roc}
        if not rocs:
            ink.write(plot.adjusted(0, -px(16), 0, 0), "No curve: these points")
            ink.write(plot.adjusted(0, px(16), 0, 0), "are all of one class.")
            return
        ink.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        ink.lines([QLineF(plot.bottomLeft(), plot.topRight())], style.faint, dashed=True)
        scale, origin = np.array([plot.width(), -plot.height()]), (plot.left(), plot.bottom())
        for place, roc in rocs.items():
            pixels = roc.curve * scale + origin
            pieces = [QLineF(*ends) for ends in np.hstack([pixels[:-1], pixels[1:]]).tolist()]
            ink.lines(
                pieces,
                style.classes[outcomes.classes[place]],
                (2.4 if len(rocs) < 5 else 1.6) * style.mark_scale,
            )
        for place in rocs:
            rates = (outcomes.false_positive_rate(place).share, outcomes.recall(place).share)
            at = QPointF(*(np.array(rates) * scale + origin))
            if len(outcomes.classes) == 2:
                ink.dot(at, px(6), style.text, style.card)
            else:
                ink.marker(at, outcomes.classes[place], 13)


class Histograms(ReportFigure):
    def __init__(self) -> None:
        tip = "Each class’s points by probability: right of the line, the second class is predicted."
        super().__init__("probabilities", "The points by their probability", tip)

    def draw_report(self, ink: Ink, report: Report) -> None:
        px, style, counts = ink.style.px, ink.style, report.outcomes.histograms
        if counts is None or self.height() < px(64):
            return
        plot = QRectF(self.rect()).marginsRemoved(QMarginsF(px(36), 2, px(8), px(37)))
        name = class_phrase(report.names[1])
        logistic = report.picture.run.settings.has_weights
        ink.axis_below(
            plot, _QUARTERS, f"probability of {name}" if logistic else f"share of votes for {name}"
        )
        ink.write_up(QRectF(0, plot.top(), px(16), plot.height()), "share")
        pitch, middle, half = plot.width() / BINS, plot.center().y(), plot.height() / 2 - 2
        # Each class has its own scale, or a rare one would vanish.
        heights = (counts / counts.max(axis=1, keepdims=True).clip(1) * half).clip(2).tolist()
        for place, (label, sign) in enumerate(zip(report.outcomes.classes, (-1, 1), strict=True)):
            ink.marker(QPointF(px(26), middle + sign * half / 2), label)
            colour = QColor(style.classes[label])
            for index in np.flatnonzero(counts[place]).tolist():
                bar = QRectF(plot.left() + index * pitch, middle, pitch - 1, sign * heights[place][index])
                ink.painter.fillRect(bar, colour)
        ink.lines([QLineF(plot.left(), middle, plot.right(), middle)], style.outline)
        x = plot.left() + report.threshold * plot.width()
        ink.lines([QLineF(x, plot.top(), x, plot.bottom())], style.text, 2)
        ink.use(style.text, bold=True)
        tag = QRectF(x + px(5), plot.top(), px(60), px(14))
        fits = report.threshold < 0.85
        ink.figures(
            tag if fits else tag.translated(-px(70), 0), number(report.threshold), LEFT if fits else RIGHT
        )


class Measures(ReportFigure):
    """For two classes a row of large numbers, and for more a line a class."""

    def __init__(self) -> None:
        tip = (
            "Precision is the share of a class’s predictions that are right, recall the share of its points "
            "that are found, and AUC the area under its ROC curve."
        )
        super().__init__("measures", "Precision, recall and AUC", tip)

    def fit(self, count: int) -> None:
        lines = count if count <= 4 else (count + 1) // 2
        self.setFixedHeight(theme().px(62 if count == 2 else (lines + 1) * (_LINE + 12 * (count <= 4))))

    def draw_report(self, ink: Ink, report: Report) -> None:
        count = len(report.names)
        if count == 2:
            self._draw_large(ink, report)
        elif count <= 4:
            self._draw_lines(
                ink, report, range(count), QRectF(0, 0, self.width(), self.height() / (count + 1))
            )
        else:
            half, line = (count + 1) // 2, QRectF(0, 0, self.width() / 2 - 6, ink.style.px(_LINE))
            self._draw_lines(ink, report, range(half), line)
            self._draw_lines(ink, report, range(half, count), line.translated(self.width() / 2 + 6, 0))

    def _draw_large(self, ink: Ink, report: Report) -> None:
        px, outcomes, width = ink.style.px, report.outcomes, self.width() / 4
        ratios = {
            "precision": outcomes.precision(1),
            "recall": outcomes.recall(1),
            "false pos. rate": outcomes.false_positive_rate(1),
        }
        columns = [
            (share_text(ratio), name, f"{ratio.part:,} of {ratio.whole:,}" if ratio.whole else "undefined")
            for name, ratio in ratios.items()
        ]
        columns.append((report.area(1), "AUC", "any threshold" if outcomes.rocs[1] else "undefined"))
        for line, (colour, size, top, height) in enumerate(
            (
                (ink.style.text, LARGE - 4, 0, 28),
                (ink.style.text, SMALL, 28, 17),
                (ink.style.muted, HEADING, 45, 16),
            )
        ):
            ink.use(colour, size, bold=line == 0)
            for index, texts in enumerate(columns):
                ink.figures(QRectF(index * width, px(top), width, px(height)), texts[line])

    def _draw_lines(self, ink: Ink, report: Report, places: range, line: QRectF) -> None:
        px, outcomes, roomy = ink.style.px, report.outcomes, len(report.names) <= 4
        pitch = min(px(80), line.width() / 5) if roomy else min(px(50), (line.width() - px(14)) / 3)
        cells = [line.adjusted(0, 0, -pitch * (2 - index), 0) for index in range(3)]
        ink.use(ink.style.muted, SMALL if roomy else HEADING)
        for cell, title in zip(cells, ("precision", "recall", "AUC"), strict=True):
            ink.figures(cell, title, RIGHT)
        ink.use(ink.style.text, BODY + 3 if roomy else SMALL)
        for index, place in enumerate(places, start=1):
            down = index * line.height()
            ink.name(
                line.adjusted(0, down, -3 * pitch, down), outcomes.classes[place], report.names[place], LEFT
            )
            texts = (
                share_text(outcomes.precision(place)),
                share_text(outcomes.recall(place)),
                report.area(place),
            )
            for cell, text in zip(cells, texts, strict=True):
                ink.figures(cell.translated(0, down), text, RIGHT)
