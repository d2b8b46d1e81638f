"""Keeps one model's fit, descent and picture up with the experiment and the playhead."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from logitlab.data.dataset import Dataset
from logitlab.data.split import Split
from logitlab.experiment.settings import Settings
from logitlab.experiment.viewport import Viewport
from logitlab.explain.notices import data_notices
from logitlab.explain.picture import Picture, Pixels, picture_of
from logitlab.learn.models.estimator import Fit
from logitlab.messages import tr
from logitlab.training.descent import Descent
from logitlab.training.obstacles import Notice
from logitlab.training.run import Frame, Run
from logitlab.ui.plot.images import shading_image
from logitlab.ui.scheduler import Lane, Pace
from logitlab.ui.theme import Theme, theme

_PREVIEW_WORK = 5e8  # rows × weights × steps of a descent that is run unasked, for its loss curve
_PREVIEW_STEPS = 20_000
_UNSEEN_SIZE = (560, 480)  # views and live numbers need a picture, even where no canvas shows it


class Inputs(NamedTuple):
    data: Dataset
    split: Split
    settings: Settings


class Activity(NamedTuple):
    text: str
    progress: float | None = None  # the share that is done


class LiveModel(QObject):
    """For the UI thread."""

    fitted = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.run: Run | None = None  # the newest whose best fit is known
        self.trained_run: Run | None = None  # the newest whose descent has begun, which trails it in a drag
        self.picture: Picture | None = None  # stays up until the next is there
        self.remarks: list[Notice] = []
        self.stopped = False
        self._lanes = self._fitter, self._trainer, self._painter, self._checker = [
            Lane(self) for _ in range(4)
        ]
        self._wanted: tuple[Inputs, Viewport | None, int | None, bool] | None = None
        self._canvas_size, self._is_unseen = (0, 0), False
        self._last_fit: Fit | None = None

    @property
    def frame(self) -> Frame | None:
        """What is on screen."""
        return self.picture.frame if self.picture else None

    @property
    def current(self) -> bool:
        """Whether `run` is of the present experiment."""
        return self.run is not None and not self._fitter.busy

    @property
    def descent(self) -> Descent | None:
        return self.run.descent if self.run and self.current else None

    @property
    def previews(self) -> bool:
        """Whether there is a loss curve to show without anyone pressing Train."""
        run = self.run
        return bool(run and run.can_descend and (_is_cheap(run) or (run.descent and run.descent.status)))

    @property
    def working(self) -> bool:
        return any(lane.busy for lane in self._lanes)

    @property
    def activity(self) -> Activity | None:
        """What has been taking long."""
        if self._fitter.is_slow:
            return Activity(
                tr("Fitting…"),
                self._fitter.progress if self._wanted and self._wanted[0].settings.ends_in_fit else None,
            )
        if self._trainer.is_slow and self._wanted and self._wanted[2] is not None:
            return Activity(tr("Training…"), self._trainer.progress)
        return Activity(tr("Drawing…")) if self._painter.is_slow else None

    def follow(self, inputs: Inputs, viewport: Viewport | None, step: int | None, dragging: bool) -> None:
        """Without a viewport, nothing new is drawn."""
        self.stopped = self.stopped and self._wanted is not None and inputs == self._wanted[0]
        self._wanted = inputs, viewport, step, dragging
        self._catch_up()

    def set_size(self, size: Pixels) -> None:
        """Of the canvas, in device pixels."""
        self._canvas_size = size
        self._catch_up()

    def set_unseen(self, is_unseen: bool) -> None:
        """Whether its canvas is hidden."""
        self._is_unseen = is_unseen
        self._catch_up()

    def stop(self) -> None:
        """Cancels the training. The steps so far can still be shown."""
        self.stopped = True
        self._trainer.cancel()
        if self._fitter.busy:
            self._fitter.cancel()
            self._painter.cancel()
            self.run = self.trained_run = self.picture = None

    def close(self) -> None:
        self._wanted = None
        for lane in self._lanes:
            lane.cancel()

    def _catch_up(self) -> None:
        if self._wanted is None:
            return
        inputs, viewport, step, dragging = self._wanted
        if not self.stopped:
            fit = partial(Run, *inputs, self._last_fit)
            self._fitter.request(fit, self._on_fit, Pace.BEFORE_PAINTING, question=inputs)
        if self._fitter.busy and not dragging:
            self._trainer.cancel()
            self._painter.cancel()
            return
        if self.run and not self.stopped:
            self._train(self.run, step)
        # In a drag every fit is already an edit behind, and is shown all the same.
        for run in (self.run, self.trained_run if dragging else None):
            if run and run.best and run.has_reached(step) and run.data.predictors == inputs.data.predictors:
                self._draw(run, viewport, step)
                break

    def _on_fit(self, run: Run) -> None:
        self.run, self._last_fit = run, run.fit or self._last_fit
        if run.best is None:
            self._painter.cancel()
            self.picture = self.trained_run = None
        self._checker.request(lambda: list(data_notices(run)), self._on_remarks, Pace.IN_A_PAUSE)
        self._catch_up()
        self.fitted.emit()

    def _on_remarks(self, remarks: list[Notice]) -> None:
        self.remarks = remarks

    def _train(self, run: Run, step: int | None) -> None:
        if not run.can_descend:
            self._trainer.cancel()
        elif not (run.descent and run.descent.status):
            whole, pace = step is not None or _is_cheap(run), Pace.IN_A_PAUSE if step is None else Pace.SOON
            self._trainer.stream(partial(_descend, run, whole), self._on_descent, pace, question=(run, whole))

    def _on_descent(self, runs: list[Run]) -> None:
        self.trained_run = runs[0]
        self._catch_up()

    def _draw(self, run: Run, viewport: Viewport | None, step: int | None) -> None:
        size = _UNSEEN_SIZE if self._is_unseen else self._canvas_size
        if viewport is None or min(size) < 2:
            return
        viewport = viewport.filling(*size)
        if not run.can_descend:
            step = None
        elif step and run.descent:
            step = run.descent.kept_step(step)
        last, shot = self.picture, (run, step, viewport, size, theme())
        # A new step changes nothing on screen until its picture comes, so no repaint need wait for it.
        only_steps = last is not None and (last.run, last.viewport, last.size) == (run, viewport, size)
        pace = Pace.SOON if only_steps else Pace.BEFORE_PAINTING
        self._painter.request(
            partial(_render, *shot, last), self._on_picture, pace, question=shot, subject=run
        )

    def _on_picture(self, picture: Picture | None) -> None:
        if picture:
            self.picture = picture
        else:  # a stopped descent has just begun again
            self._painter.question = None


def _is_cheap(run: Run) -> bool:
    assert run.trainable is not None
    models, terms = run.trainable.shape
    steps = run.most_steps
    return steps <= _PREVIEW_STEPS and (len(run.split.train) * terms + 2_000) * models * steps < _PREVIEW_WORK


def _descend(run: Run, whole: bool) -> Iterator[Run]:
    """Even untrained, a descent knows its automatic rate."""
    descent = run.new_descent()
    yield run
    if whole:
        descent.train()


def _render(
    run: Run, step: int | None, viewport: Viewport, size: Pixels, style: Theme, last: Picture | None
) -> Picture | None:
    if (frame := run.frame(step)) is None:
        return None
    picture = picture_of(run, frame, viewport, size, last)
    shading_image(picture.shading, style)  # it is remembered, so the UI thread only copies it
    return picture
