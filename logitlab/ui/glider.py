"""Keeps the canvas on the model's plane, and glides from one cut through the features to the next."""

import time
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QObject, Signal

from logitlab.arrays import Floats
from logitlab.experiment.document import Experiment
from logitlab.experiment.store import Store
from logitlab.experiment.viewport import Bounds, Viewport
from logitlab.explain.model_plane import model_plane, placeholder
from logitlab.explain.picture import Picture
from logitlab.learn.plane import Plane
from logitlab.training.run import Run
from logitlab.ui.scheduler import Lane, Pace
from logitlab.ui.timers import timer

_SECONDS, _TICK_MS = 0.5, 16
_NOTICEABLE = 0.004  # of the canvas's side; a smaller change needs no glide
_SAMPLED = 200  # points, by which a change is judged


class _Glide(NamedTuple):
    start: Plane
    end: Plane  # both in the coordinates of `bounds`
    bounds: Bounds
    spreads: Floats
    began: float


class Glider(QObject):
    """For the UI thread. The plane follows from the fit, so the store and its undo history never hold it."""

    moved = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._lane, self._timer = Lane(self), timer(self, _TICK_MS, self._tick, repeats=True)
        self._subject: object = None
        self._store: Store | None = None
        self._plane: Plane | None = None  # the model's
        self._heading_for: object = None  # a viewport's projection
        self._glide: _Glide | None = None
        self._on_the_way: Plane | None = None
        self._shown: tuple[object, Experiment, Experiment] | None = None

    @property
    def is_gliding(self) -> bool:
        return self._glide is not None

    def has_plane_for(self, stored: Experiment) -> bool:
        return not stored.viewport.on_plane or (self._plane is not None and self._subject == _subject(stored))

    def shown(self, stored: Experiment) -> Experiment:
        """With the plane that the canvas shows at this moment."""
        viewport = stored.viewport
        glide = self._glide if self._glide and self._subject == _subject(stored) else None
        if not (glide or viewport.on_plane):
            return stored
        key = id(stored), self._plane, self._on_the_way
        if self._shown is None or self._shown[0] != key:
            if glide and not viewport.on_plane:
                viewport = replace(viewport, plane=self._on_the_way, bounds=glide.bounds)
            else:
                plane = (self._on_the_way or self._plane) if self.has_plane_for(stored) else None
                viewport = replace(viewport, plane=plane or placeholder(stored.data))
            self._shown = key, replace(stored, viewport=viewport), stored  # the last keeps its id in use
        return self._shown[1]

    def follow(self, store: Store, run: Run | None, picture: Picture | None, is_playing: bool) -> None:
        """`run` is the active model's, if it is up to date, and `picture` is what is on screen."""
        stored = store.experiment
        if self._subject != _subject(stored):
            self._subject, self._plane, self._heading_for = _subject(stored), None, None
            self._lane.cancel()
            self._stop()
        if store is not self._store:  # a lesson's page looks the same whichever came before it
            self._store, self._plane = store, None
            self._lane.cancel()
        if len(stored.data.predictors) <= 2:
            return
        if store.is_in_gesture and self._glide and stored.viewport.on_plane:  # it stops under the hand
            self._plane = self._heading_for = self._on_the_way
            self._lane.cancel()
            self._stop()
        if self._plane and (store.is_in_gesture or is_playing):
            if self._lane.busy:
                self._lane.cancel()
        elif run:  # also under a slice, so that the plane is ready
            pace = Pace.BEFORE_PAINTING if stored.viewport.on_plane else Pace.IN_A_PAUSE
            self._lane.request(partial(model_plane, run, self._plane), self._on_plane, pace, question=run)
        goal = replace(stored.viewport, plane=self._plane if stored.viewport.on_plane else None)
        if self.has_plane_for(stored) and goal.projection != self._heading_for:
            is_first, self._heading_for = self._heading_for is None, goal.projection
            self._stop()
            if picture and not is_first and picture.run.data.predictors == stored.data.predictors:
                self._begin(picture, goal.filling(*picture.size))

    def _on_plane(self, plane: Plane) -> None:
        self._plane = plane
        self.moved.emit()

    def _begin(self, picture: Picture, goal: Viewport) -> None:
        (centre, sides), (goal_centre, goal_sides) = _frame(picture.viewport.bounds), _frame(goal.bounds)
        start = picture.viewport.cut.rescaled(centre, goal_sides / sides, goal_centre)
        points = picture.run.data.points[:_SAMPLED]
        if np.abs((start.positions(points) - goal.cut.positions(points)) / goal_sides).max() > _NOTICEABLE:
            spreads = (self._plane or start).spreads
            self._glide, self._on_the_way = (
                _Glide(start, goal.cut, goal.bounds, spreads, time.monotonic()),
                start,
            )
            self._timer.start()

    def _tick(self) -> None:
        assert self._glide is not None
        start, end, _, spreads, began = self._glide
        if (share := (time.monotonic() - began) / _SECONDS) < 1:
            self._on_the_way = start.towards(end, share * share * (3 - 2 * share), spreads)
        else:
            self._stop()
        self.moved.emit()

    def _stop(self) -> None:
        self._glide = self._on_the_way = None
        self._timer.stop()


def _subject(experiment: Experiment) -> object:
    """A plane says nothing about other data."""
    return experiment.source.title, experiment.data.predictors


def _frame(bounds: Bounds) -> tuple[Floats, Floats]:
    """Its centre and its sides."""
    ends = np.reshape(bounds, (2, 2))
    return ends.mean(axis=1), ends[:, 1] - ends[:, 0]
