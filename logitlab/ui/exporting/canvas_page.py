"""The canvases as a page: each under its title and scores, and then the legend."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from logitlab.cancel import checkpoint
from logitlab.data.cells import listed
from logitlab.errors import InputError
from logitlab.experiment.comparison import slot_titles
from logitlab.experiment.document import Experiment
from logitlab.explain.picture import Picture, picture_of
from logitlab.explain.readings import frame_title, readings
from logitlab.export.size import Size
from logitlab.messages import tr
from logitlab.training.run import Frame, Run
from logitlab.ui.canvas.chart import BOUNDARY_PEN, canvas_axes, canvas_layers, legend_entries
from logitlab.ui.plot.layers import Cached, Layer, Points, Shade
from logitlab.ui.plot.legend import LEGEND_LINE, Entry, legend_places, paint_legend
from logitlab.ui.plot.marks import Marker
from logitlab.ui.plot.plot import PlacedChart
from logitlab.ui.session import Overlay
from logitlab.ui.table.cells import Cell, paint_cell
from logitlab.ui.theme import BODY, LIGHT, SMALL
from logitlab.wording import number

Fits = Sequence[tuple[Run, Frame | None]]  # one a model

MARGIN, _GAP, _LINE = 14, 14, 20
_LEAST_PLOT = 70
_MOST_TRACING_SCALE = 2  # lines are vectors, and tracing them more finely would only cost memory
_MOST_HELD = 3
_MODEL_ENTRIES = 330  # pixels of the legend that a model's own entries may need


class CanvasPage:
    """It is laid out on the UI thread, the same for every step, and then any one thread may paint it."""

    def __init__(self, experiment: Experiment, size: Size) -> None:
        self.experiment, self.size = experiment, size
        self._pictures: list[Picture | None] = [None] * len(experiment.models)
        self._still_points: dict[int, Layer] = {}
        room = QRectF(MARGIN, MARGIN - 4, size.width - 2 * MARGIN, size.height - 2 * MARGIN + 8)
        self._note, indent = _slice_note(experiment), 46
        last = legend_places(self._entries(), room.width() - indent, LIGHT)[-1]
        height = last.bottom() + LEGEND_LINE * (last.right() + _MODEL_ENTRIES > room.width() - indent)
        top = room.bottom() - height - _LINE * bool(self._note)
        self._key = QRectF(room.left() + indent, top, room.width() - indent, height)
        count = len(experiment.models)
        columns = 2 if count == 4 else count
        width, height = (room.width() + _GAP) // columns - _GAP, (top - room.top()) // ceil(count / columns)
        self._plots = []
        for slot in range(count):
            down, across = divmod(slot, columns)
            cell = QRectF(room.left() + across * (width + _GAP), room.top() + down * height, width, height)
            self._plots.append(
                PlacedChart.of(canvas_axes(experiment, slot), cell.adjusted(0, 2 * _LINE + 3, 0, -6), LIGHT)
            )
        if min(self._plots[0].area.rect.width(), self._plots[0].area.rect.height()) < _LEAST_PLOT:
            raise InputError(
                tr(
                    "{width:,} × {height:,} leaves no room for the plot, so choose a larger size.",
                    width=size.width,
                    height=size.height,
                )
            )

    def paint(self, painter: QPainter, fits: Fits, *, is_frame: bool = False) -> None:
        """Only the shading is an image. In an animation, so are the points, which stand still."""
        self._pictures = [self._picture(slot, *fit) for slot, fit in enumerate(fits)]
        for slot, (plot, picture, title) in enumerate(
            zip(self._plots, self._pictures, self._titles(), strict=True)
        ):
            checkpoint()
            heading = QRectF(
                plot.place.left() + plot.area.rect.left() - 5,
                plot.place.top() - 2 * _LINE - 3,
                plot.area.rect.width() + 10,
                _LINE,
            )
            paint_cell(painter, heading, Cell(title, size=BODY + 1, bold=True), LIGHT)
            scores = (
                [frame_title(picture), *map(" ".join, readings(picture).values())]
                if picture
                else [tr("No model")]
            )
            paint_cell(
                painter,
                heading.translated(0, _LINE),
                Cell("  ·  ".join(scores), size=SMALL, colour="muted"),
                LIGHT,
            )
            layers = canvas_layers(self.experiment, slot, self._pictures, Overlay())
            if picture and (pixels := self._pixels(slot, self.size.scale)) != picture.size:
                layers[0] = Shade(
                    picture.frame.model.shading(picture.viewport.grid(*pixels)), picture.viewport.bounds
                )
            plot.paint(painter, [self._kept(slot, layer) for layer in layers] if is_frame else layers)
        paint_legend(painter, self._key, self._entries(), LIGHT)
        note = QRectF(self._key.left() - 5, self._key.bottom(), self._key.width(), _LINE)
        paint_cell(painter, note, Cell(self._note, size=SMALL, colour="muted"), LIGHT)

    def _kept(self, slot: int, layer: Layer) -> Layer:
        if not isinstance(layer, Points | Cached):
            return layer
        if slot not in self._still_points:
            self._still_points[slot] = Cached(None, None, [layer]).image(
                self._plots[slot].area, self.size.scale
            )
        return self._still_points[slot]

    def _pixels(self, slot: int, scale: float) -> tuple[int, int]:
        size = (self._plots[slot].area.rect.size() * scale).toSize()
        return size.width(), size.height()

    def _picture(self, slot: int, run: Run, frame: Frame | None) -> Picture | None:
        size = self._pixels(slot, min(max(self.size.scale, 1), _MOST_TRACING_SCALE))
        return picture_of(run, frame, self.experiment.viewport, size, self._pictures[slot]) if frame else None

    def _titles(self) -> list[str]:
        experiment, name = self.experiment, self.experiment.source.shown_title
        if len(experiment.models) > 1:
            return slot_titles(experiment)
        return [
            f"{name}  ·  {experiment.settings.summary(len(experiment.data.classes))}"
            if self._pictures[0]
            else name
        ]

    def _entries(self) -> list[Entry]:
        """Where the models' solid lines mean different things, their headings say which."""
        entries = list(
            dict.fromkeys(
                each
                for picture in self._pictures
                for each in legend_entries(self.experiment, picture, Overlay())
            )
        )
        if sum(mark == BOUNDARY_PEN for mark, _ in entries) > 1:
            entries = [(BOUNDARY_PEN, tr("boundary")), *(each for each in entries if each[0] != BOUNDARY_PEN)]
        return [
            *((Marker(label, 11), name) for label, name in enumerate(self.experiment.data.classes)),
            *entries,
        ]


def _slice_note(experiment: Experiment) -> str:
    viewport, features = experiment.viewport, experiment.data.features
    held = [
        f"{name} = {number(viewport.held[at], 4)}"
        for at, name in enumerate(features)
        if at not in viewport.axes
    ]
    return (
        tr("A slice at {values}. The numbers use all features.", values=listed(held, str, _MOST_HELD))
        if held
        else ""
    )
