"""The frame gap while the 3-D view turns or plays, and how long a picture takes to show."""

from itertools import count, product
from math import cos, sin

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from logitlab.ui.timers import timer
from tests.benchmarks.measure import row
from tests.benchmarks.smoothness import ENDLESS, frame_gap, gap_row
from tests.benchmarks.windows import fresh_experiment, window_on
from tests.driver import LEFT, PLAIN
from tests.space_driver import in_space

SECONDS = 4.0
SCENES = (("probability", 2), ("probability", 10), ("score", 2), ("loss", 2), ("lift", 2))


def turning(user):
    """The frame gap, and the mean time from one new picture to the next."""
    plot, moves, shown = user.find("space-plot"), count(1), []

    def move():
        angle = next(moves) / 40
        QTest.mouseMove(plot, QPoint(round(200 + 180 * sin(angle)), round(220 - 20 * cos(angle))))
        if (image := plot._images["shot"]) not in shown[-1:]:
            shown[-1:] = [None, image]

    hand = timer(user.window, 8, move, repeats=True)
    QTest.mousePress(plot, LEFT, PLAIN, QPoint(200, 200))
    hand.start()
    gap = frame_gap(user, SECONDS)
    hand.stop()
    QTest.mouseRelease(plot, LEFT, PLAIN, QPoint(200, 200))
    assert len(shown) > 10, "the picture did not follow the drag"
    return gap, SECONDS / (len(shown) - 1)


def playing(user):
    """Likewise."""
    shown = []
    user.find("space-plot").drawn.connect(lambda: shown.append(user.session.shown_step))
    user.key("Space")
    gap = frame_gap(user, SECONDS)
    assert len(set(shown)) > 10, "the picture did not follow the descent"
    return gap, SECONDS / len(shown)


def rows(_):
    with window_on(fresh_experiment()) as user:
        idle = frame_gap(user)
    for (mode, classes), points in product(SCENES, (200, 10_000)):
        with window_on(in_space(fresh_experiment(points, classes, {"degree": 2}), mode=mode)) as user:
            gap, between = turning(user)
            name = f"turning “{mode}”, {points:,} points, {classes} classes"
            yield gap_row(name, gap, idle, 1.5)
            yield row(f"time a picture, {name} (peer: idle gap)", between, idle, None)
    for mode, points in product(("probability", "loss", "lift"), (200, 10_000)):
        with window_on(in_space(fresh_experiment(points, 2, {"degree": 2, **ENDLESS}), mode=mode)) as user:
            gap, between = playing(user)
            name = f"playing “{mode}” in 3-D, {points:,} points"
            yield gap_row(name, gap, idle, 1.5)
            yield row(f"time a picture, {name} (peer: idle gap)", between, idle, None)
