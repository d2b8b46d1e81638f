"""The view that takes one-vs-rest and one-vs-one apart into their two-class classifiers."""

from collections.abc import Callable
from functools import partial
from math import ceil

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter, QResizeEvent

from logitlab.data.source import built_in
from logitlab.experiment import edits
from logitlab.experiment.edit import Edit
from logitlab.learn.logistic import LogisticModel
from logitlab.learn.multiclass import Contest, Softmax
from logitlab.training.inside.apart import CONTESTED, UNCLAIMED
from logitlab.training.inside.contests import contest_title
from logitlab.training.obstacles import Remedy
from logitlab.training.picture import Picture
from logitlab.ui.canvas.overlay import Overlay, Stage
from logitlab.ui.canvas.painting import line_pen, paint_lines, placing
from logitlab.ui.controls.inputs import Check
from logitlab.ui.figures.figure import CellFigure
from logitlab.ui.figures.ink import LEFT, RIGHT, Ink, text_width
from logitlab.ui.panels.inside.offering import Obstacle, OfferingPanel
from logitlab.ui.panels.inside.small_maps import Maps, Order, hatching, paint_maps
from logitlab.ui.panels.inside.spotlight import is_about
from logitlab.ui.session import Session
from logitlab.ui.theme import HEADING, SMALL, theme
from logitlab.ui.widgets import column
from logitlab.wording import counted

_AXIS, _KEY = 18, 24
_SCHEMES = [
    Remedy("Use one-vs-rest", edits.change_settings(model="logistic", multiclass="ovr")),
    Remedy("Use one-vs-one", edits.change_settings(model="logistic", multiclass="ovo")),
]
_BLOBS = Edit("Load data", lambda experiment: edits.load(built_in("blobs")).apply(experiment))


class MapGrid(CellFigure):
    def __init__(self) -> None:
        tip = "Point at a classifier’s map to lay its boundary on the canvas, and click to keep it there."
        super().__init__("small-maps", "Each classifier’s map", tip)
        self.maps: Maps | None = None

    def places(self, count: int) -> list[QRectF]:
        """For the maps, each with room for a title above it, in the grid that makes them largest."""
        px = theme().px
        title, gap = px(20 if count < 17 else 14), px(8 if count < 17 else 4)
        room = QSizeF(self.width() - px(_AXIS) + gap - 1, self.height() - px(_AXIS + _KEY))

        def size_in(across: int) -> tuple[float, float]:
            return max(room.width() // across - gap, 4), max(room.height() // ceil(count / across) - title, 4)

        across = max(range(1, count + 1), key=lambda across: min(size_in(across)))
        width, height = size_in(across)
        return [
            QRectF(px(_AXIS) + x * (width + gap), title + y * (height + title), width, height)
            for y, x in (divmod(index, across) for index in range(count))
        ]

    def cells(self) -> list[QRectF]:
        return self.places(len(self.maps.images))[:-1] if self.maps else []

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.changed.emit()

    def draw(self, ink: Ink) -> None:
        if (maps := self.maps) is None:
            return
        px, places, names = ink.style.px, self.places(len(maps.images)), maps.order.picture.run.data.classes
        for place, image in zip(places, maps.images, strict=True):
            ink.painter.drawImage(place, image)
        ink.painter.setPen(QColor(ink.style.outline))
        ink.painter.drawRects(places)
        titles = [place.adjusted(0, -places[0].top(), 0, -place.height()) for place in places]
        size = SMALL if len(places) < 17 else HEADING - 1
        ink.use(ink.style.text, size)
        for title, contest in zip(titles, maps.contests, strict=False):
            self._draw_title(ink, title, contest, names, size)
        ink.use(ink.style.text, size, bold=True)
        ink.write(
            titles[-1], "together" if titles[-1].width() > text_width("together", size, True) else "all"
        )
        ink.use(ink.style.muted)
        picture, bottom = maps.order.picture, places[-1].bottom()
        across, up, *_ = [*(picture.run.data.features[axis] for axis in picture.view.axes), "probability"]
        ink.write(QRectF(px(_AXIS), bottom + 2, self.width() - px(_AXIS), px(_AXIS)), across)
        ink.write_up(QRectF(0, 0, px(_AXIS - 2), bottom), up)
        self._draw_key(ink, maps)
        self.draw_choice(ink)

    def _draw_title(
        self, ink: Ink, title: QRectF, contest: Contest, names: tuple[str, ...], size: int
    ) -> None:
        """With the names where they fit, and else with the markers alone."""
        text, mark = contest_title(contest, names), ink.style.px(size + 2)
        labels = [label for label in contest if label is not None]
        if text_width(text, size) + mark * len(labels) > title.width():
            if title.width() > 9 * mark and contest.negative is not None:
                half = (title.width() - 1.6 * mark) / 2
                ink.name(
                    title.adjusted(0, 0, half - title.width(), 0), contest.positive, names[labels[0]], RIGHT
                )
                ink.name(
                    title.adjusted(title.width() - half, 0, 0, 0), contest.negative, names[labels[1]], LEFT
                )
                ink.write(title, "vs")
                return
            text = "vs" if contest.negative is not None else text if title.width() > 9 * mark else "vs rest"
        width = min(text_width(text, size), title.width() - mark * len(labels))
        if len(text) <= len("vs rest") and width < text_width(text, size):
            text, width = "", 0
        left = title.center().x() - width / 2 + mark * (2 - len(labels)) / 2
        ink.write(QRectF(left, title.top(), width, title.height()), text)
        for x, label in zip((left - mark / 2, left + width + mark / 2), labels, strict=False):
            ink.marker(QPointF(x, title.center().y()), label, size - 2)

    def _draw_key(self, ink: Ink, maps: Maps) -> None:
        px, ratio = ink.style.px, self.devicePixelRatioF()
        by_votes = maps.contests[0].negative is not None
        kinds = (
            {CONTESTED: "votes tie"} if by_votes else {UNCLAIMED: "none claims", CONTESTED: "several claim"}
        )
        pitch = (self.width() - px(_AXIS)) / len(kinds)
        for index, (kind, name) in enumerate(kinds.items()):
            swatch = QRectF(px(_AXIS) + index * pitch, self.height() - px(_KEY - 4), px(22), px(17))
            shape = round(swatch.height() * ratio), round(swatch.width() * ratio)
            ink.painter.drawImage(swatch, hatching(np.full(shape, kind), ink.style, ratio))
            ink.outline(swatch, ink.style.outline)
            ink.use(ink.style.text)
            text = f"{name}: {counted(maps.disputed[kind], 'point')}"
            text = text if pitch > px(175) else text.rpartition(" ")[0]
            ink.write(QRectF(swatch.right() + px(6), swatch.top(), pitch - px(30), px(17)), text, LEFT)


class _Laid(Overlay):
    maps: Maps | None = None

    def paint_under(self, painter: QPainter, stage: Stage) -> None:
        if self.maps and self.maps.hatching:
            self.maps.hatching.paint(painter, stage)

    def paint_over(self, painter: QPainter, stage: Stage) -> None:
        if (
            (maps := self.maps)
            and maps.laid
            and maps.order.laid is not None
            and is_about(maps.laid.view, stage)
        ):
            style, lines = stage.theme, [*maps.laid.boundary, *maps.laid.curves.values()]
            own = style.classes[maps.contests[maps.order.laid].positive]
            for colour, width in ((style.card, 7), (own, 4)):
                pen = line_pen(colour, width * style.mark_scale)
                paint_lines(painter, lines, pen, placing(maps.laid, stage.plane))


class ClassesPanel(OfferingPanel[Maps]):
    carried = ("grid.picked",)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.overlay = self._laid = _Laid()
        self.grid = MapGrid()
        self._hatch = Check(
            "Mark the disputed places on the canvas", "Show where no single class wins outright."
        )
        self._hatch.setObjectName("classes-disputes")
        self._hatch.show_value(True)
        self._hatch.chosen.connect(lambda _: self.invalidate())
        self.grid.changed.connect(self.invalidate)
        self.set_body(column(self.grid, self._hatch, spacing=2))

    def obstacle(self, picture: Picture) -> Obstacle | None:
        run, model = picture.run, picture.frame.model
        if len(np.flatnonzero(run.data.counts) if run.problem is None else run.problem.trained_classes) < 3:
            text = (
                "Two classes need only one classifier, so there is nothing to take apart. Add a third class."
            )
            return text, [Remedy("Load three blobs", _BLOBS.then(_SCHEMES[0].edit))]
        if not isinstance(model, LogisticModel):
            return "kNN counts its neighbours’ votes for all classes at once, so it has no parts.", _SCHEMES
        if isinstance(model.scheme, Softmax):
            text = (
                "Softmax is one model that weighs all classes together, so it has no separate classifiers. "
                "These two schemes are made of two-class ones:"
            )
            return text, _SCHEMES
        return None

    def choices(self) -> object:
        grid = self.grid
        return self.session.live.picture, grid.size(), grid.pointed, grid.picked, self._hatch.box.isChecked()

    def prepare(self, picture: Picture) -> Callable[[], Maps]:
        assert picture.run.problem is not None
        grid, count, ratio = self.grid, picture.run.problem.shape[0], self.devicePixelRatioF()
        if self.result and len(self.result.contests) != count:
            grid.picked = None
        size = (grid.places(count + 1)[0].size() * ratio).toSize()
        laid = grid.picked if grid.pointed is None else grid.pointed
        order = Order(
            picture, (size.width(), size.height()), ratio, theme(), laid, self._hatch.box.isChecked()
        )
        return partial(paint_maps, order, self.result)

    def present(self, result: Maps) -> None:
        self.result = self.grid.maps = self._laid.maps = result
        self.grid.update()
        self.caption.setText(
            "The surest classifier decides. Point at a map."
            if result.contests[0].negative is None
            else "Duels vote, and scores break ties. Point at a map."
        )
        self.session.show_overlay(self._laid)
