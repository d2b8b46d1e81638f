"""The 99th-percentile gap between the ticks of a 16 ms timer, beside that of the same window when idle."""

import time
from itertools import product

import numpy as np

from logitlab.cancel import checkpoint
from logitlab.export.formats import PICTURE_SUFFIXES, TEXT_FORMATS
from logitlab.export.snapshot import Snapshot
from logitlab.ui.timers import timer
from tests.benchmarks.exports import export_work
from tests.benchmarks.measure import row
from tests.benchmarks.windows import fresh_experiment, window_on
from tests.driver import pause

ENDLESS = {"steps": 1_000_000, "rate": 1e-4}
INSIDE = ("sigmoid", "explain", "step", "landscape", "weights", "threshold", "classes", "beat")


def frame_gap(user, seconds=4.0):
    ticks = []
    clock = timer(user.window, 16, lambda: ticks.append(time.perf_counter()), repeats=True)
    clock.start()
    pause(round(1000 * seconds))
    clock.stop()
    return float(np.percentile(np.diff(ticks), 99))


def gap_row(name, busy, idle, most):
    return row(f"frame gap, {name} (peer: {most} × idle)", busy, most * idle, 1)


def training(idle):
    for count, classes, degree in (
        (200, 2, 2),
        (200, 2, 20),
        (200, 3, 2),
        (200, 10, 2),
        (10_000, 3, 5),
        (100_000, 2, 5),
        (100_000, 10, 2),
    ):
        with window_on(fresh_experiment(count, classes, {"degree": degree, **ENDLESS})) as user:
            user.key("Space")
            busy = frame_gap(user)
            assert user.session.player.playhead.playing
            yield gap_row(f"training, {count:,} points, {classes} classes, degree {degree}", busy, idle, 1.25)


def plane(idle):
    for count, features in ((200, 4), (100_000, 30)):
        with window_on(fresh_experiment(count, 3, ENDLESS, features=features)) as user:
            user.key("Space")
            name = f"training on the model's plane, {count:,} points, {features} features"
            yield gap_row(name, frame_gap(user), idle, 1.25)


def views(idle):
    for name, count in product(INSIDE, (200, 100_000)):
        classes, settings = (3, {"multiclass": "ovr"}) if name == "classes" else (2, {})
        with window_on(
            fresh_experiment(count, classes, {"degree": 1 if name == "beat" else 2, **settings})
        ) as user:
            user.command(f"view-{name}")
            user.settle()
            user.key("Space")
            yield gap_row(f"playing with “{name}” open, {count:,} points", frame_gap(user), idle, 1.5)


def sweeps(idle):
    for count in (200, 100_000):
        with window_on(fresh_experiment(count, 2, {"degree": 2})) as user:
            user.command("view-complexity")
            pause(300)
            yield gap_row(f"sweeping degrees, {count:,} points", frame_gap(user, 1.5), idle, 1.25)


def exports(idle):
    with window_on(fresh_experiment(100_000, 2, {"degree": 2, "steps": 100})) as user:
        snapshot = Snapshot(user.experiment)
        for suffix in (*PICTURE_SUFFIXES, *TEXT_FORMATS):
            make = export_work(snapshot, suffix)

            def again_and_again(make=make):
                while make():
                    checkpoint()

            user.session.start_task("Exporting", again_and_again, print)
            busy = frame_gap(user)
            user.session.stop()
            user.settle()
            yield gap_row(f"exporting {suffix}, 100,000 points", busy, idle, 1.5)


def rows(_):
    with window_on(fresh_experiment()) as user:
        idle = frame_gap(user)
    for group in (training, plane, views, sweeps, exports):
        yield from group(idle)
