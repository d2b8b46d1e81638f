"""Keeps one model's fit, descent and picture up with the experiment and the playhead."""

import time
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from logitlab.arrays import Floats
from logitlab.data.dataset import Dataset
from logitlab.data.split import Split
from logitlab.experiment.settings import Settings
from logitlab.experiment.viewport import Viewport
from logitlab.training.descent import Descent
from logitlab.explain.notices import data_notices
from logitlab.training.obstacles import Notice
from logitlab.explain.picture import Picture, picture_of
from logitlab.training.run import Frame, Run
from logitlab.ui.scheduler import Background
from logitlab.ui.canvas.painting import shading_image
from logitlab.ui.theme import Theme, theme
from logitlab.ui.timers import timer

_WAIT = 0.010  # seconds for which the UI thread waits for work that is usually quicker
_PATIENCE = 0.25  # in a drag, work this young may finish; cancelling all of it would freeze the picture
_PAUSE_MS = 150  # after which editing counts as paused
SLOW = 0.3  # seconds after which work shows as busy
_PREVIEW_WORK = 5e8  # rows × weights × steps of a descent that is run unasked, for its loss curve
_PREVIEW_STEPS = 20_000


class Inputs(NamedTuple):
    data: Dataset
    split: Split
    settings: Settings


class _Shot(NamedTuple):
    run: Run
    step: int | None
    viewport: Viewport
    size: tuple[int, int]
    theme: Theme


class LiveModel(QObject):
    """For the UI thread. One worker trains, and another turns frames into pictures."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.run: Run | None = None  # the newest whose best fit is known
        self.picture: Picture | None = None  # stays up until the next is there
        self.image = QImage()  # the picture's shading
        self.remarks: list[Notice] = []
        self.stopped = False
        self._trainer, self._painter = Background(self, "trainer"), Background(self, "painter")
        self._pause = timer(self, _PAUSE_MS, self._on_pause)
        self._wanted: Inputs | None = None
        self._asked: Inputs | None = None
        self._asked_at = 0.0
        self._view: Viewport | None = None
        self._step: int | None = None
        self._dragging = False
        self._size = (0, 0)
        self._shot: _Shot | None = None
        self._hint: Floats | None = None
        self._fitting = self._descending = self._remarked = False

    @property
    def frame(self) -> Frame | None:
        """What is on screen."""
        return self.picture.frame if self.picture else None

    @property
    def current(self) -> bool:
        """Whether `run` is of the present experiment."""
        return self.run is not None and not self._fitting and self._asked == self._wanted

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
        return self._trainer.busy or self._painter.busy

    @property
    def settled(self) -> bool:
        """Whether nothing more will happen without another edit."""
        return not (self.working or self._pause.isActive())

    @property
    def activity(self) -> tuple[str, float | None] | None:
        """What has been taking long, and the share of it that is done."""
        if self._trainer.age > SLOW and (self._fitting or self._step is not None):
            return ("Fitting", None) if self._fitting else ("Training", self._trainer.progress)
        return ("Drawing", None) if self._painter.age > SLOW else None

    def follow(self, inputs: Inputs, viewport: Viewport, step: int | None, dragging: bool) -> None:
        if inputs != self._wanted:
            self.stopped = False
        self._wanted, self._view, self._step, self._dragging = inputs, viewport, step, dragging
        self.catch_up()

    def set_size(self, size: tuple[int, int]) -> None:
        """Of the canvas, in device pixels."""
        self._size = size
        self.catch_up()

    def stop(self) -> None:
        """Cancels the training. The steps so far can still be shown."""
        self.stopped, self._descending = True, False
        self._trainer.cancel()
        self._pause.stop()
        if self._fitting:
            self._asked, self.run, self.picture, self._shot = None, None, None, None

    def close(self) -> None:
        self._wanted = None
        self._pause.stop()
        self._trainer.close()
        self._painter.close()

    def catch_up(self) -> None:
        if self._wanted is None:
            return
        if self._wanted != self._asked and not self.stopped and not self._finishing():
            self._fit(self._wanted)
        elif self.run and not self._fitting:
            self._steer_descent(self.run)
            self._draw(self.run)

    def _finishing(self) -> bool:
        shown = self.picture is not None and self.picture.run is self.run
        # Past step 0 the loss curve counts too, so that dragging the rate bends the whole run.
        unseen = (
            self._fitting
            or self._painter.busy
            or (self._descending and self._step is not None and (self._step > 0 or not shown))
        )
        return self._dragging and unseen and time.perf_counter() - self._asked_at < _PATIENCE

    def _fit(self, inputs: Inputs) -> None:
        self._asked, self._asked_at = inputs, time.perf_counter()
        self._fitting, self._descending, self._remarked, self._shot = True, False, False, None
        self._pause.stop()
        self._painter.cancel()
        hint = self._hint
        self._trainer.run(lambda: Run(*inputs, hint), self._on_fit, _WAIT)

    def _on_fit(self, run: Run) -> None:
        self.run, self._fitting = run, False
        self._hint = run.optimum.weights if run.optimum else self._hint
        if run.best is None:
            self.picture = None
        self._pause.start()
        self._steer_descent(run)
        self._draw(run)
        self._report()

    def _report(self) -> None:
        self.catch_up()
        self.changed.emit()

    def _on_pause(self) -> None:
        run = self.run
        if run is None or self._trainer.busy:
            return
        if not self._remarked:
            self._trainer.run(lambda: list(data_notices(run)), self._on_remarks)
        elif run.can_descend and run.descent is None:
            self._descend(run, _is_cheap(run))

    def _on_remarks(self, remarks: list[Notice]) -> None:
        self.remarks, self._remarked = remarks, True
        self._on_pause()
        self._report()

    def _steer_descent(self, run: Run) -> None:
        if not run.can_descend or self.stopped or (run.descent and run.descent.status):
            return
        if self._step is not None and not self._descending:
            self._descend(run, True)
        elif self._step is None and self._descending and not _is_cheap(run):
            self._trainer.cancel()
            self._descending = False
            self._pause.start()

    def _descend(self, run: Run, train: bool) -> None:
        """Even untrained, a descent knows its automatic rate."""
        self._descending = train
        self._trainer.run(lambda: run.new_descent().train() if train else run.new_descent(), self._on_descent)

    def _on_descent(self, _: object) -> None:
        self._descending = False
        if not self._remarked:
            self._pause.start()
        self._report()

    def _draw(self, run: Run) -> None:
        if run.best is None or self._view is None or min(self._size) < 2 or self._painter.busy:
            return
        step = self._step if run.can_descend else None
        if step is not None:
            descent = run.descent
            if descent is None or (descent.status is None and descent.last_step < step):
                return
            step = descent.kept_step(step)
        shot, last = _Shot(run, step, self._view, self._size, theme()), self.picture
        if shot != self._shot:
            self._shot = shot
            # A new step changes nothing on screen until its picture comes, so nothing is painted twice.
            only_steps = last is not None and (last.run, last.viewport, last.size) == (run, shot.viewport, shot.size)
            self._painter.run(lambda: _render(shot, last), self._on_picture, 0 if only_steps else _WAIT)

    def _on_picture(self, rendered: tuple[Picture, QImage] | None) -> None:
        if rendered:
            self.picture, self.image = rendered
        else:
            self._shot = None
        self.changed.emit()
        self.catch_up()


def _is_cheap(run: Run) -> bool:
    assert run.problem is not None
    models, terms = run.problem.shape
    steps = run.settings.steps
    return steps <= _PREVIEW_STEPS and (len(run.split.train) * terms + 2_000) * models * steps < _PREVIEW_WORK


def _render(shot: _Shot, last: Picture | None) -> tuple[Picture, QImage] | None:
    frame = shot.run.frame(shot.step)
    if frame is None:  # a stopped descent has just begun again
        return None
    picture = picture_of(shot.run, frame, shot.viewport, shot.size, last)
    return picture, shading_image(picture.shading, shot.theme)
