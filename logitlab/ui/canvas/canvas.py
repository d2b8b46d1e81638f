"""The plot that shows one model over the points."""

from dataclasses import replace

from PySide6.QtCore import Qt

from logitlab.experiment.document import Experiment
from logitlab.messages import tr
from logitlab.ui.canvas.chart import canvas_axes, canvas_layers, is_about, shows_disagreement
from logitlab.ui.canvas.ghost import Ghost
from logitlab.ui.canvas.pointer_input import PointerInput
from logitlab.ui.canvas.pointer_tag import PointerTag
from logitlab.ui.canvas.tools import tool_in_hand
from logitlab.ui.canvas.touch import Touch
from logitlab.ui.plot.layers import Layer, mark_at
from logitlab.ui.plot.marks import Dot, Marker, Pen, Strokes
from logitlab.ui.plot.plot import Plot
from logitlab.ui.session import Overlay, Session

_SPOT = (Dot(None, 17, "card", 6), Dot("mistake", 17, "mistake", 3, opacity=0.12))


class Canvas(Plot):
    def __init__(self, session: Session, slot: int = 0) -> None:
        super().__init__()
        self.session, self.slot, self.live = session, slot, session.models[slot]
        self._model_layers: list[Layer] = []
        self._drawn: object = None
        self.setObjectName("canvas")
        self.setAccessibleName(tr("Canvas: the points and the decision boundary"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(150, 90)
        self.input = PointerInput(self, session, slot)
        Touch(self, session)  # after the input, so that it is asked first
        self._ghost = Ghost(session, self.live, self)
        self._ghost.changed.connect(self._show_pointer)
        session.watch(self, lambda: session.desk.spot, lambda _: self._show_pointer())
        self.area_changed.connect(self._resize_picture)
        session.pointer_moved.connect(self._show_pointer)
        session.watch(self, self._contents, self._show)

    def _contents(self) -> object:
        session = self.session
        rivals = session.pictures if shows_disagreement(session.experiment) else None
        return self._subject, self.live.picture, rivals, session.overlay, tool_in_hand(session)

    @property
    def _subject(self) -> object:
        """Not the views' choices: what a view draws here is in its overlay."""
        experiment = self.session.experiment
        return vars(experiment) | {"open_view": experiment.open_view.marked}

    @property
    def _experiment(self) -> Experiment:
        """In a glide, the points wait for the shading that goes with them."""
        experiment, picture = self.session.experiment, self.live.picture
        if (
            picture
            and picture.run.data.predictors == experiment.data.predictors
            and not is_about(picture, experiment)
        ):
            return replace(experiment, viewport=picture.viewport)
        return experiment

    def _show(self, _: object) -> None:
        session, experiment, self._drawn = self.session, self._experiment, self._subject
        if self.slot < len(session.models):  # or it is about to be removed
            pictures = session.pictures
            overlay = Overlay() if session.glider.is_gliding else session.overlay
            self._model_layers = canvas_layers(experiment, self.slot, pictures, overlay)
            chart = canvas_axes(experiment, self.slot)
            self.show_chart(replace(chart, layers=self._model_layers + self._pointer_layers()))

    def _show_pointer(self) -> None:
        if self._subject == self._drawn:  # or an edit is about to redraw it all
            self.show_chart(replace(self.chart, layers=self._model_layers + self._pointer_layers()))

    def _pointer_layers(self) -> list[Layer]:
        experiment, position, picture = self._experiment, self.session.pointer, self.live.picture
        layers = list(self._ghost.layers)
        if spot := self.session.desk.spot:
            layers += [mark_at(spot, ring) for ring in _SPOT]
        row, data = self.input.row_in_hand, experiment.data
        if row is not None and row < len(data):
            marker = Marker(int(data.labels[row]), 15, bool((experiment.split.test == row).any()))
            layers.append(mark_at(experiment.viewport.positions(data)[row], marker))
        if position is None:
            return layers
        radius = tool_in_hand(self.session).radius
        if not self.input.shows_cursor:
            layers.append(mark_at(position, Strokes.plus(Pen("muted"))))
        elif radius:
            layers.append(mark_at(position, Dot(None, radius / self.area.style.mark_scale, "muted")))
        if (
            picture
            and is_about(picture, experiment)
            and not (radius or self.input.is_busy or self.session.dragging)
        ):
            row = self.session.pointed_row if len(picture.run.data) == len(data) else None
            row = row if row is None or row < len(data) else None
            line = None if row is None else experiment.source.line_of(data, row)
            layers.append(PointerTag(picture, position, row, line))
        return layers

    def _resize_picture(self) -> None:
        if self.testAttribute(Qt.WidgetAttribute.WA_Resized):
            size = (self.area.rect.size() * self.devicePixelRatioF()).toSize()
            self.live.set_size((size.width(), size.height()))
