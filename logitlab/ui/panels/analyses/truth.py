"""Truth: how far each measured accuracy can be trusted, beside the accuracy on 20,000 fresh points."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter

from logitlab.data.source import Source
from logitlab.experiment import edits
from logitlab.experiment.comparison import slot_titles
from logitlab.training.analyses.truth import (
    FRESH_ROWS,
    best_accuracy,
    fresh_accuracy,
    has_true_boundary,
    why_no_fresh_points,
)
from logitlab.training.picture import Picture
from logitlab.training.run import Model
from logitlab.training.uncertainty import accuracy_interval, interval_in_words
from logitlab.ui.canvas.overlay import Stage
from logitlab.ui.compare.overlays import TrueBoundary, shows_truth, truth_pen
from logitlab.ui.controls.inputs import Check, bind
from logitlab.ui.figures.figure import Figure
from logitlab.ui.figures.ink import LEFT, RIGHT, Ink, faded, text_width
from logitlab.ui.panels.analyses.analysis import AnalysisPanel
from logitlab.ui.panels.analyses.chart import accuracy_scale, paint_dot
from logitlab.ui.panels.analyses.stream import Stream
from logitlab.ui.session import Session
from logitlab.ui.theme import BODY
from logitlab.ui.widgets import STRETCH, button, column, row
from logitlab.wording import counted, percent


class Measure(NamedTuple):
    name: str
    rows: int
    accuracy: float | None  # None while it is being worked out

    @property
    def interval(self) -> tuple[float, float] | None:
        """Training accuracy has none: its error is a bias, not chance."""
        if self.accuracy is None or self.name == "train":
            return None
        return accuracy_interval(self.accuracy, self.rows)


class Block(NamedTuple):
    title: str  # empty for a model that is not compared
    slot: int
    measures: list[Measure]


class Intervals(Figure):
    """Each accuracy as a dot, on a bar that is its 95% interval."""

    def __init__(self) -> None:
        tip = "Each accuracy, with the range in which the true one lies 19 times in 20."
        super().__init__("truth-plot", "Accuracies and their uncertainty", tip)
        self.blocks: list[Block] = []
        self.best: float | None = None

    def show_blocks(self, blocks: list[Block], best: float | None) -> None:
        self.blocks, self.best = blocks, best
        self.update()

    def draw(self, ink: Ink) -> None:
        px, style = ink.style.px, ink.style
        measures = [measure for block in self.blocks for measure in block.measures]
        if not measures:
            return
        known = [(m.interval or (m.accuracy,))[0] for m in measures]
        scale = accuracy_scale(
            min((value for value in [*known, self.best] if value is not None), default=0.5)
        )
        plot = QRectF(self.rect()).adjusted(px(112), px(20), -px(18), -px(37))
        lines = len(measures) + sum(bool(block.title) for block in self.blocks)
        height = plot.height() / lines

        def x_of(accuracy: float) -> float:
            return plot.left() + plot.width() * (accuracy - scale.low) / (scale.high - scale.low)

        ink.lines([QLineF(x_of(at), plot.top(), x_of(at), plot.bottom()) for at in scale.marks], style.border)
        marks = list(scale.marks.items())[:: -1 if plot.width() > px(44) * len(scale.marks) else -2]
        ink.axis_below(
            plot, [((x_of(at) - plot.left()) / plot.width(), text) for at, text in marks], "accuracy"
        )
        ink.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.best is not None:
            x, text = x_of(self.best), f"true boundary {percent(self.best)}"
            ink.painter.setPen(truth_pen(style))
            ink.painter.drawLine(QLineF(x, plot.top(), x, plot.bottom()))
            width = text_width(text)
            ink.use(style.mistake)
            ink.figures(QRectF(min(x - width / 2, self.width() - width), 0, width, px(17)), text)
        place = QRectF(0, plot.top(), self.width(), height)
        for block in self.blocks:
            if block.title:
                ink.use(style.models[block.slot], bold=True)
                ink.write(place.adjusted(2, max(height - px(20), 0), 0, 0), block.title, LEFT)
                place.translate(0, height)
            for measure in block.measures:
                self._draw_name(ink, QRectF(2, place.top(), plot.left() - px(10), height), measure)
                y, colour = (
                    place.center().y(),
                    style.muted if measure.name == "train" else style.models[block.slot],
                )
                if interval := measure.interval:
                    thickness = min(px(14), 0.55 * height)
                    bar = QRectF(
                        QPointF(x_of(interval[0]), y - thickness / 2),
                        QPointF(x_of(interval[1]), y + thickness / 2),
                    )
                    ink.painter.fillRect(bar, faded(colour, 0.28))
                if measure.accuracy is not None:
                    at = QPointF(x_of(measure.accuracy), y)
                    paint_dot(
                        ink.painter, at, colour, 4.5 if height > px(24) else 3.5, measure.name == "test"
                    )
                place.translate(0, height)

    @staticmethod
    def _draw_name(ink: Ink, place: QRectF, measure: Measure) -> None:
        px, text = ink.style.px, "…" if measure.accuracy is None else percent(measure.accuracy)
        roomy = place.height() >= px(38)
        first = place.translated(0, -px(8) * roomy)
        ink.use(ink.style.text)
        ink.figures(first, measure.name, LEFT)
        ink.use(ink.style.text, BODY + 3 * roomy, bold=True)
        ink.figures(first, text, RIGHT)
        if roomy:
            ink.use(ink.style.muted)
            ink.figures(place.translated(0, px(10)), counted(measure.rows, "point"), LEFT)


class _Preview(TrueBoundary):
    def paint_under(self, painter: QPainter, stage: Stage) -> None:
        if has_true_boundary(stage.experiment.source) and not shows_truth(stage.experiment):
            super().paint_under(painter, stage)


def _on_fresh_points(source: Source, models: list[Model]) -> Iterator[float | None]:
    """The true boundary's accuracy first, then each model's."""
    yield best_accuracy(source) if has_true_boundary(source) else None
    for model in models:
        yield fresh_accuracy(model, source)


class TruthPanel(AnalysisPanel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._stream: Stream[float | None] = self.new_stream()
        self._best: tuple[Source, float | None] | None = None
        self.overlay, self.chart = _Preview(), Intervals()
        self._keep = Check(
            "Keep the true boundary", "Leave it on the canvas when this view is closed, and in exports."
        )
        self._keep.setObjectName("keep-truth")
        bind(
            session,
            self._keep,
            lambda: session.experiment.view.show_truth,
            lambda on: edits.change_view(show_truth=on),
        )
        self._hold_out = button(
            "Hold out test points",
            "Keep a quarter of the points out of training, to test the model on.",
            lambda: session.apply(edits.resplit(share=0.25)),
            role="link",
        )
        self._hold_out.setObjectName("truth-hold-out")
        body = column(row(self._keep, STRETCH, self._hold_out), self.chart)
        body.setStretch(1, 1)
        self.set_body(body)

    def inputs(self) -> object:
        return super().inputs(), self.session.experiment.source, [m.picture for m in self.session.models]

    def refresh(self) -> None:
        experiment, source = self.session.experiment, self.session.experiment.source
        # While new data is being fitted, the pictures are still those of the old.
        pictures = {
            slot: picture
            for slot, live in enumerate(self.session.models)
            if (picture := live.picture) and (source.edited or picture.run.data == experiment.data)
        }
        no_fresh = why_no_fresh_points(source)
        if no_fresh:
            self._stream.forget()
        else:
            question = source, [(picture.run, picture.frame.step) for picture in pictures.values()]
            self._stream.ask(
                question, partial(_on_fresh_points, source, [p.frame.model for p in pictures.values()])
            )
        found = self._stream.pieces
        if found:
            self._best = source, found[0]
        fresh = dict(zip(pictures, found[1:], strict=False))
        titles = slot_titles(experiment) if len(experiment.models) > 1 else [""]
        blocks = [
            Block(
                titles[slot],
                slot,
                _measures(picture) + [Measure("fresh", FRESH_ROWS, fresh.get(slot))] * (not no_fresh),
            )
            for slot, picture in pictures.items()
        ]
        self.chart.show_blocks(blocks, self._best[1] if self._best and self._best[0] == source else None)
        self._keep.setVisible(has_true_boundary(source))
        self._hold_out.setVisible(not len(experiment.split.test))
        truth = "On fresh points, no model can expect to beat the dotted true boundary."
        if not has_true_boundary(source):
            truth = no_fresh or "With a feature left out, the true boundary is not known."
        self.caption.setText(f"{_uncertainty(pictures.get(experiment.active))} {truth}".strip())


def _measures(picture: Picture) -> list[Measure]:
    frame, split = picture.frame, picture.run.split
    test = [Measure("test", len(split.test), frame.test_accuracy)] * bool(len(split.test))
    return [Measure("train", len(split.train), frame.train_accuracy), *test]


def _uncertainty(picture: Picture | None) -> str:
    if picture is None or (accuracy := picture.frame.test_accuracy) is None:
        return ""
    rows = len(picture.run.split.test)
    known = interval_in_words(accuracy, rows)
    return f"{counted(rows, 'test point')} can only place the accuracy at {known} (95% interval)."
