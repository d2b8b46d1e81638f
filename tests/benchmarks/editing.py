"""From a moved point to the repainted 1280×800 window."""

import statistics
import time

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QObject, QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QGraphicsView

from tests.benchmarks.measure import row
from tests.benchmarks.windows import fresh_experiment, window_on
from tests.driver import LEFT, PLAIN

ROUNDS = 5  # a window's moves take under a second, and a shared machine has slow seconds
FOUR = [{"degree": degree} for degree in (1, 2, 3, 5)]
# name, classes (and features), models, Orange's timing to compare with, target
AGAINST_ORANGE = [
    ("degree 2", 2, [{"degree": 2}], "logreg_degree2", 33),
    ("degree 5", 2, [{"degree": 5}], "logreg_degree5", 33),
    ("degree 20 (Orange: 5)", 2, [{"degree": 20}], "logreg_degree5", 10),
    ("three classes, degree 2", 3, [{"degree": 2}], "logreg_degree2", 10),
    ("ten classes, degree 2", 10, [{"degree": 2}], "logreg_degree2", None),
    ("kNN, k = 5", 2, [{"model": "knn"}], "knn5_degree2", 8),
    ("the model's plane, 3 classes, 4 features", (3, 4), [{}], "logreg_degree2", 10),
    ("the same, kNN", (3, 4), [{"model": "knn"}], "knn5_degree2", None),
    ("four canvases (Orange: one)", 2, FOUR, "logreg_degree2", 4),
]


class _Paints(QObject):
    """Which data each canvas's picture was of when it was last painted."""

    def __init__(self, canvases):
        super().__init__()
        self.data = dict.fromkeys(canvases)
        self._canvases = {each.findChild(QGraphicsView).viewport(): each for each in canvases}
        for surface in self._canvases:
            surface.installEventFilter(self)

    def eventFilter(self, surface, event):
        canvas = self._canvases[surface]
        if event.type() == QEvent.Type.Paint and canvas.live.picture:
            self.data[canvas] = canvas.live.picture.run.data
        return False


def moved_point_seconds(user, moves=60):
    """The median, each until every canvas has painted the new fit and the event queue is drained."""
    canvas, application = user.window.canvas, QApplication.instance()
    paints = _Paints(user.window.canvas_card.grid.canvases)
    start = user.pixel_of_row(int(user.experiment.viewport.positions(user.experiment.data)[:, 0].argmin()))
    QTest.mousePress(canvas, LEFT, PLAIN, start)
    times = []
    for angle in np.arange(moves) * 0.2:
        application.processEvents()
        before, began = user.experiment.data, time.perf_counter()
        QTest.mouseMove(canvas, start + QPoint(round(70 + 50 * np.cos(angle)), round(20 * np.sin(angle))))
        assert user.experiment.data is not before
        while any(data is not user.experiment.data for data in paints.data.values()):
            application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        application.processEvents()
        times.append(time.perf_counter() - began)
    QTest.mouseRelease(canvas, LEFT, PLAIN, start)
    return statistics.median(times)


def _seconds_in_new_window(classes, models):
    classes, features = classes if isinstance(classes, tuple) else (classes, 2)
    with window_on(fresh_experiment(200, classes, *models, features=features)) as user:
        return moved_point_seconds(user)


def rows(peer):
    cases = AGAINST_ORANGE if peer else []
    rounds = [[_seconds_in_new_window(*case[1:3]) for case in cases] for _ in range(ROUNDS)]
    for (name, _, _, against, target), seconds in zip(cases, np.median(rounds, axis=0), strict=True):
        theirs = peer[against]["set_data"]["wall_ms"] / 1000
        yield row(f"moved point → window, {name}", float(seconds), theirs, target)
    for classes in (2, 3, 10):
        seconds = []
        for count in (10_000, 100_000):
            with window_on(fresh_experiment(count, classes, {"degree": 2})) as user:
                seconds.append(moved_point_seconds(user, 9))
        name = f"moved point → window, {classes} classes, 100,000 points (peer: 12 × 10,000 points)"
        yield row(name, seconds[1], 12 * seconds[0], 1)
