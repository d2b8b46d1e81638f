"""One painter for every exported picture: the canvases, their titles and scores, and the legend."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import ceil

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter

from logitlab.cancel import checkpoint
from logitlab.errors import InputError
from logitlab.experiment.comparison import slot_titles
from logitlab.experiment.document import Experiment
from logitlab.export.size import Size
from logitlab.explain.picture import Picture, picture_of
from logitlab.training.run import Frame, Run
from logitlab.ui.canvas.axes import paint_axes, plane_within
from logitlab.ui.canvas.legend import Entries, legend_entries, legend_width, paint_legend
from logitlab.ui.plot.marks import paint_marker
from logitlab.ui.canvas.overlay import Stage
from logitlab.ui.canvas.painting import paint_plot, shading_image
from logitlab.ui.compare.overlays import saved_overlays
from logitlab.ui.controls.readout import numbers_of, title_of
from logitlab.ui.theme import BODY, LIGHT, SMALL
from logitlab.wording import counted, number

Fits = Sequence[tuple[Run, Frame | None]]  # one a model
Points = Callable[[QPainter, Stage], None]

_MARGIN, _GAP, _LINE, _MARKER, _LONGEST_NAME = 14, 14, 20, 16, 220
_LEAST_PLOT = 70
_MOST_TRACING_SCALE = 2  # lines are vectors, and tracing them more finely would only cost memory
_MOST_HELD = 3
_MODEL_ENTRIES = (
    ("line", "boundary"),
    ("dashes", "best fit"),
    ("ring", "wrong"),
)  # the most that a step adds


class Figure:
    """Always in the light theme. Any thread may use one. The layout is the same at every step."""

    def __init__(self, experiment: Experiment, size: Size) -> None:
        self.experiment, self.size = experiment, size
        self._pictures: list[Picture | None] = [None] * len(experiment.models)
        self._room = room = QRectF(
            _MARGIN, _MARGIN - 4, size.width - 2 * _MARGIN, size.height - 2 * _MARGIN + 8
        )
        self._notes = _notes(experiment)
        self._indent = plane_within(room, experiment, LIGHT).rect.left()
        self._names = self._flow_names()
        widest = legend_width((*legend_entries(experiment, None), *_MODEL_ENTRIES), LIGHT)
        self._shares_row = self._names[-1].right() + _GAP + widest <= room.right()
        self._key_height = self._names[-1].bottom() + _LINE * (not self._shares_row)
        self._key_top = room.bottom() - self._key_height - _LINE * len(self._notes)
        count = len(experiment.models)
        columns = 2 if count == 4 else count
        width = (room.width() + _GAP) // columns - _GAP
        height = (self._key_top - room.top()) // ceil(count / columns)
        places = (divmod(slot, columns) for slot in range(count))
        # Below its two lines of heading, each is what a canvas is in the window.
        self._cells = [
            QRectF(room.left() + across * (width + _GAP), room.top() + down * height, width, height).adjusted(
                0, 2 * _LINE + 3, 0, -6
            )
            for down, across in places
        ]
        self._planes = [plane_within(cell, experiment, LIGHT) for cell in self._cells]
        if min(self._planes[0].rect.width(), self._planes[0].rect.height()) < _LEAST_PLOT:
            raise InputError(
                f"{size.width:,} × {size.height:,} leaves no room for the plot, so choose a larger size."
            )

    def paint(self, painter: QPainter, fits: Fits, points: Points | None = None) -> None:
        """In the layout's units. Only the shading is an image, made at the size's scale."""
        self._pictures = [self._picture(slot, *fit) for slot, fit in enumerate(fits)]
        painter.fillRect(QRectF(0, 0, self.size.width + 5, self.size.height + 5), QColor(LIGHT.card))
        overlays = saved_overlays(self.experiment, self._pictures)
        for slot, title in enumerate(self._titles()):
            checkpoint()
            cell, plane, picture = self._cells[slot], self._planes[slot], self._pictures[slot]
            stage = Stage(self.experiment, slot, picture, plane, LIGHT)
            painter.save()
            own = replace(self.experiment, active=slot)  # with one feature, the axis names its model's curves
            paint_axes(painter, cell, plane, own, LIGHT)
            heading = QRectF(plane.rect.left(), cell.top() - 2 * _LINE - 3, plane.rect.width(), _LINE)
            _write(painter, heading, title, LIGHT.font(BODY + 1, bold=True), LIGHT.text)
            _write(painter, heading.translated(0, _LINE), _scores(picture), LIGHT.font(SMALL), LIGHT.muted)
            paint_plot(painter, stage, self._shading(stage), overlays, points, vector=True)
            painter.restore()
        self._paint_key(painter)

    def _plot_pixels(self, slot: int, scale: float) -> tuple[int, int]:
        size = (self._planes[slot].rect.size() * scale).toSize()
        return size.width(), size.height()

    def _picture(self, slot: int, run: Run, frame: Frame | None) -> Picture | None:
        size = self._plot_pixels(slot, min(max(self.size.scale, 1), _MOST_TRACING_SCALE))
        return picture_of(run, frame, self.experiment.viewport, size, self._pictures[slot]) if frame else None

    def _shading(self, stage: Stage) -> QImage:
        picture, size = stage.picture, self._plot_pixels(stage.slot, self.size.scale)
        if picture is None:
            return QImage()
        shading = (
            picture.shading if size == picture.size else picture.frame.model.shading(picture.viewport.grid(*size))
        )
        return shading_image(shading, LIGHT)

    def _titles(self) -> list[str]:
        experiment = self.experiment
        if len(experiment.models) > 1:
            return slot_titles(experiment)
        summary = experiment.settings.summary(len(experiment.data.classes))
        return [f"{experiment.source.title}  ·  {summary}" if self._pictures[0] else experiment.source.title]

    def _flow_names(self) -> list[QRectF]:
        """Each class's place in the legend, with its top at 0."""
        metrics, left = QFontMetricsF(LIGHT.font(BODY)), self._indent
        places, x, row = [], left, 0
        for name in self.experiment.data.classes:
            width = _MARKER + min(metrics.horizontalAdvance(_one_line(name)) + 2, _LONGEST_NAME)
            if x > left and x + width > self._room.right():
                x, row = left, row + 1
            places.append(QRectF(x, row * _LINE, width, _LINE))
            x += width + _GAP
        return places

    def _paint_key(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for label, name in enumerate(self.experiment.data.classes):
            place = self._names[label].translated(0, self._key_top)
            paint_marker(painter, QPointF(place.left() + 5, place.center().y()), label, 11, LIGHT)
            _write(painter, place.adjusted(_MARKER, 0, 0, 0), name, LIGHT.font(BODY), LIGHT.text)
        left, top = self._indent, self._key_top + self._key_height - _LINE
        line, entries = QRectF(left, top, self._room.right() - left, _LINE), self._entries()
        while legend_width(entries, LIGHT) > line.width() + _GAP:
            entries = entries[:-1]
        shift = (line.width() + _GAP - 2 - legend_width(entries, LIGHT)) * self._shares_row
        paint_legend(painter, line.translated(shift, 0), entries, LIGHT)
        for note in self._notes:
            line.translate(0, _LINE)
            _write(painter, line, note, LIGHT.font(SMALL), LIGHT.muted)

    def _entries(self) -> Entries:
        """Where the models' solid lines mean different things, their headings say which."""
        entries = {entry: None for each in self._pictures for entry in legend_entries(self.experiment, each)}
        if sum(kind == "line" for kind, _ in entries) < 2:
            return tuple(entries)
        return (("line", "boundary"), *(entry for entry in entries if entry[0] != "line"))


def _scores(picture: Picture | None) -> str:
    if picture is None:
        return "No model"
    numbers = [f"{name} {value}" for name, value in numbers_of(picture).items() if value]
    return "  ·  ".join([title_of(picture), *numbers])


def _notes(experiment: Experiment) -> list[str]:
    view, notes = experiment.viewport, []
    held = [
        f"{name} = {number(view.held[feature], 4)}"
        for feature, name in enumerate(experiment.data.features)
        if feature not in view.axes
    ]
    if len(held) > _MOST_HELD:
        held[_MOST_HELD - 1 :] = [f"and {counted(len(held) - _MOST_HELD + 1, 'more feature')} held still"]
    if held:
        notes.append(f"A slice at {', '.join(held)}. The numbers use all features.")
    return notes


def _one_line(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _write(painter: QPainter, rect: QRectF, text: str, font: QFont, colour: str) -> None:
    metrics = QFontMetricsF(font)
    painter.setFont(font)
    painter.setPen(QColor(colour))
    fitted = metrics.elidedText(_one_line(text), Qt.TextElideMode.ElideRight, rect.width())
    painter.drawText(QPointF(rect.left(), rect.center().y() + metrics.capHeight() / 2), fitted)
