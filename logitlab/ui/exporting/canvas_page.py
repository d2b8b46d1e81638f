"""The canvases as a page, or as a GIF's frames: each under its title and scores, and then the legend."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from logitlab.cancel import checkpoint
from logitlab.data.cells import listed
from logitlab.errors import input_error
from logitlab.experiment.comparison import slot_titles
from logitlab.experiment.document import Experiment
from logitlab.experiment.viewport import Viewport
from logitlab.explain.model_plane import with_plane
from logitlab.explain.picture import Picture, picture_of
from logitlab.explain.readings import baseline_in_words, frame_title, readings
from logitlab.export.gif import Palette, Pixels, gif_bytes, schedule, trained_runs
from logitlab.export.size import Size
from logitlab.export.snapshot import Snapshot
from logitlab.messages import tr
from logitlab.training.run import Frame, Run
from logitlab.ui.canvas.chart import BOUNDARY_PEN, canvas_axes, canvas_layers, legend_entries
from logitlab.ui.exporting.page import MARGIN, ExportPage, edit_note
from logitlab.ui.plot.layers import Cached, Layer, Points, Shade
from logitlab.ui.plot.legend import Entry, legend_places, paint_legend
from logitlab.ui.plot.marks import Marker
from logitlab.ui.plot.plot import PlacedChart
from logitlab.ui.session import Overlay
from logitlab.ui.table.cells import Cell, paint_cell
from logitlab.ui.theme import BODY, LIGHT, SMALL
from logitlab.wording import clauses, isolated, joined

_GAP, _LINE, _LEAST_PLOT, _MOST_HELD = 14, 20, 70, 3
_EXPECTED_ENTRIES = 5
_SCORE_LINE, _SCORE_WIDTHS = 16, (1020, 680, 380)  # below each width, a plot's scores take one more line
_MOST_TRACING_SCALE = 2  # lines are vectors, and tracing them more finely would only cost memory


class CanvasPage(ExportPage):
    """The layout is the same at every step. `speed` is the playback's, for a GIF."""

    def __init__(
        self,
        snapshot: Snapshot,
        size: Size,
        speed: float = 1.0,
        overlay: Overlay | None = None,
        has_scores: bool = True,
    ) -> None:
        self._overlay = overlay or Overlay()
        self._snapshot, self._size, self._speed = snapshot, size, speed
        self.width, self.height, self.scale = size.width, size.height, size.scale
        self._experiment = experiment = snapshot.experiment
        count = len(experiment.models)
        self._note = joined([edit_note(experiment.source), _cut_note(experiment)])
        self._pictures: list[Picture | None] = [None] * count
        self._gif_fits: list[tuple[Run, Frame | None]] = []  # of the frame that is being painted
        self._still_points: dict[int, Layer] = {}
        room = QRectF(MARGIN, MARGIN - 4, size.width - 2 * MARGIN, size.height - 2 * MARGIN + 8)
        indent = PlacedChart.of(canvas_axes(experiment, 0), room, LIGHT).area.rect.left() - 2
        self._key = room.adjusted(indent, 0, 0, -_LINE * bool(self._note))
        expected = [
            *self._entries(),
            *[(BOUNDARY_PEN, tr("boundary"))] * _EXPECTED_ENTRIES,
        ]  # there is no fit yet
        self._key.setTop(self._key.bottom() - legend_places(expected, self._key.width(), LIGHT)[-1].bottom())
        columns = 2 if count == 4 else count
        width = (room.width() + _GAP) // columns
        height = (self._key.top() - room.top()) // ceil(count / columns)
        self._score_lines = (1 + sum(width < least for least in _SCORE_WIDTHS)) * has_scores
        self._heading = (_LINE + _SCORE_LINE * self._score_lines + 4) * (has_scores or count > 1)
        first = QRectF(room.left(), room.top(), width, height).adjusted(0, self._heading + 3, -_GAP, -6)
        places = [first.translated(slot % columns * width, slot // columns * height) for slot in range(count)]
        self._plots = [PlacedChart.of(canvas_axes(experiment, at), places[at], LIGHT) for at in range(count)]
        if min(self._pixels(0, 1)) < _LEAST_PLOT:
            raise input_error(
                "{width:,} × {height:,} leaves no room for the plot, so choose a larger size.", **vars(size)
            )

    def to_bytes(self, suffix: str) -> bytes:
        self._size.check(suffix)
        return self._gif() if suffix == ".gif" else super().to_bytes(suffix)

    def paint(self, painter: QPainter) -> None:
        fits = self._gif_fits or list(map(self._snapshot.fit, range(len(self._plots))))
        self._experiment = with_plane(self._experiment, fits[self._experiment.active][0])
        self._pictures = [self._picture(slot, *fit) for slot, fit in enumerate(fits)]
        for slot, title in enumerate(self._titles()):
            checkpoint()
            plot, picture = self._plots[slot], self._pictures[slot]
            if self._heading:
                self._paint_heading(painter, plot, title, picture)
            plot.paint(painter, self._layers(slot, picture))
        entries = self._entries()
        for size in range(SMALL, SMALL // 2, -1):  # with more entries than expected, the type shrinks
            style = replace(LIGHT, text_scale=size / SMALL)
            if legend_places(entries, self._key.width(), style)[-1].bottom() <= self._key.height() + 4:
                break
        paint_legend(painter, self._key, entries, style)
        line = QRectF(self._key.left() - 3, self._key.bottom(), self._key.width(), _LINE)
        paint_cell(painter, line, _small(self._note), LIGHT)

    def _paint_heading(
        self, painter: QPainter, plot: PlacedChart, title: str, picture: Picture | None
    ) -> None:
        line = plot.area.rect.translated(plot.place.topLeft()).adjusted(-5, -self._heading - 5, 5, 0)
        line.setHeight(_LINE)
        paint_cell(painter, line, Cell(title, size=BODY + 1, bold=True), LIGHT)
        for at, text in enumerate(_scores(picture, self._score_lines) if self._score_lines else ()):
            paint_cell(painter, line.translated(0, _LINE + at * _SCORE_LINE), _small(text), LIGHT)

    def _gif(self) -> bytes:
        runs = trained_runs(self._snapshot)
        times = schedule(runs, self._speed)

        def frames() -> Iterator[Pixels]:
            for index, step in enumerate(times):
                checkpoint(index / len(times))
                self._gif_fits = [(run, run.frame(step)) for run in runs]
                image = self.image()
                yield np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1).copy()

        classes = LIGHT.classes[: len(self._experiment.data.classes)]
        lines = LIGHT.muted, LIGHT.outline, LIGHT.mistake
        palette = Palette(LIGHT.card, LIGHT.text, classes, LIGHT.tint, lines)
        return gif_bytes(frames(), list(times.values()), palette)

    def _layers(self, slot: int, picture: Picture | None) -> list[Layer]:
        """Only the shading is an image. In a GIF so are the points, which stand still."""
        layers = canvas_layers(self._experiment, slot, self._pictures, self._overlay)
        area, viewport = self._plots[slot].area, self._viewport(slot)
        if picture and (pixels := self._pixels(slot, self.scale)) != picture.size:
            layers[0] = Shade(picture.frame.model.shading(viewport.grid(*pixels)), viewport.bounds)
        for at, layer in enumerate(layers):
            if self._gif_fits and isinstance(layer, Points | Cached):
                kept = self._still_points.get(slot) or Cached(None, None, [layer]).image(area, self.scale)
                layers[at] = self._still_points[slot] = kept
        return layers

    def _viewport(self, slot: int) -> Viewport:
        return replace(self._experiment.viewport, bounds=self._plots[slot].area.bounds)

    def _pixels(self, slot: int, scale: float) -> tuple[int, int]:
        size = (self._plots[slot].area.rect.size() * scale).toSize()
        return size.width(), size.height()

    def _picture(self, slot: int, run: Run, frame: Frame | None) -> Picture | None:
        size = self._pixels(slot, min(max(self.scale, 1), _MOST_TRACING_SCALE))
        viewport, last = self._viewport(slot), self._pictures[slot]
        return picture_of(run, frame, viewport, size, last) if frame else None

    def _titles(self) -> list[str]:
        experiment, name = self._experiment, self._experiment.source.shown_title
        if experiment.source.is_altered:
            name = tr("{name} (edited)", name=name)
        if len(experiment.models) > 1:
            return slot_titles(experiment)
        summary = experiment.settings.summary(len(experiment.data.classes))
        return [f"{isolated(name)}  ·  {summary}" if self._pictures[0] else name]

    def _entries(self) -> list[Entry]:
        return [
            *((Marker(at, 11), isolated(name)) for at, name in enumerate(self._experiment.data.classes)),
            *legend_entries(self._experiment, self._pictures, self._overlay),
        ]


def _small(text: str) -> Cell:
    return Cell(text, size=SMALL, colour="muted")


def _scores(picture: Picture | None, lines: int) -> list[str]:
    if picture is None:
        return [tr("No model")]
    found, join = {kind: str(each) for kind, each in readings(picture).items()}, "  ·  ".join
    cost = [found.pop("cost")] if "cost" in found else []
    accuracy = tr("accuracy: {scores}", scores=clauses(found.values()))
    texts, shared = [frame_title(picture), accuracy, baseline_in_words(picture.run), *cost], 5 - lines
    return [join(texts[:shared]), *texts[shared:]]


def _cut_note(experiment: Experiment) -> str:
    viewport = experiment.viewport
    if viewport.on_plane:
        return tr("The model’s plane through all {count} features.", count=len(viewport.held))
    held = [
        f"{isolated(each.name)} = {isolated(each.text(viewport.held[at], 4))}"
        for at, each in enumerate(experiment.data.predictors)
        if at not in viewport.axes
    ]
    if not held:
        return ""
    return tr("A slice at {values}. The numbers use all features.", values=listed(held, str, _MOST_HELD))
