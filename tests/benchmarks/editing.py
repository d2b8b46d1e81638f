"""From a moved point to the repainted 1280×800 window."""

import statistics
import time

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QObject, QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QGraphicsView

from tests.benchmarks.measure import row
from tests.benchmarks.real_mouse import changed_pixels_seconds
from tests.benchmarks.windows import fresh_experiment, leftmost_point, window_on
from tests.driver import LEFT, PLAIN

ROUNDS = 5  # a window's moves take under a second, and a shared machine has slow seconds
MANY = 100_000
FOUR = [{"degree": degree} for degree in (1, 2, 3, 5)]
# name, points, classes (and features), models, Orange's timing to compare with, target
AGAINST_ORANGE = [
    ("degree 2", 200, 2, [{"degree": 2}], "logreg_degree2", 40),
    ("degree 5", 200, 2, [{"degree": 5}], "logreg_degree5", 40),
    ("degree 20 (Orange: 5)", 200, 2, [{"degree": 20}], "logreg_degree5", 25),
    ("three classes, degree 2", 200, 3, [{"degree": 2}], "logreg_degree2", 25),
    ("ten classes, degree 2", 200, 10, [{"degree": 2}], "logreg_degree2", 15),
    ("kNN, k = 5", 200, 2, [{"model": "knn"}], "knn5_degree2", 25),
    ("the model's plane, 3 classes, 4 features", 200, (3, 4), [{}], "logreg_degree2", 25),
    ("the same, kNN", 200, (3, 4), [{"model": "knn"}], "knn5_degree2", None),
    ("four canvases (Orange: one)", 200, 2, FOUR, "logreg_degree2", 25),
    ("100,000 points (Orange: 200)", MANY, 2, [{"degree": 2}], "logreg_degree2", 8),
    ("the same, three classes", MANY, 3, [{"degree": 2}], "logreg_degree2", 5),
    ("the same, ten classes", MANY, 10, [{"degree": 2}], "logreg_degree2", 3),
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


def moved_point_seconds(user, moves):
    """The median, each until every canvas has painted the new fit and the event queue is drained."""
    canvas, application = user.window.canvas, QApplication.instance()
    paints = _Paints(user.window.canvas_card.grid.canvases)
    start = leftmost_point(user)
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
    paints.deleteLater()
    return statistics.median(times)


def _seconds_in_new_window(points, classes, models):
    classes, features = classes if isinstance(classes, tuple) else (classes, 2)
    with window_on(fresh_experiment(points, classes, *models, features=features)) as user:
        return moved_point_seconds(user, 60 if points <= 200 else 9)


def rows(peer):
    cases = AGAINST_ORANGE if peer else []
    rounds = [[_seconds_in_new_window(*case[1:4]) for case in cases] for _ in range(ROUNDS)]
    for (name, *_, against, target), seconds in zip(cases, np.median(rounds, axis=0), strict=True):
        theirs = peer[against]["set_data"]["wall_ms"] / 1000
        yield row(f"moved point → window, {name}", float(seconds), theirs, target)
    for classes in (2, 3, 10):
        few, many = (
            _seconds_in_new_window(points, classes, [{"degree": 2}]) for points in (MANY // 10, MANY)
        )
        name = f"moved point → window, {classes} classes, 100,000 points (peer: 12 × 10,000 points)"
        yield row(name, many, 12 * few, 1)
    screens = (3840, 2160, 2), (1280, 800, 1)
    dense, usual = np.median([[changed_pixels_seconds(*each) for each in screens] for _ in range(ROUNDS)], 0)
    name = "real mouse move → changed pixels, 3840×2160 at 200% (peer: 2 × 1280×800)"
    yield row(name, float(dense), 2 * float(usual), 1)
