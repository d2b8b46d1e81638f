"""Each process-wide setting, on and off. One that does not pay should go."""

import gc
import platform
import subprocess
import sys
from contextlib import nullcontext
from unittest.mock import patch

import numpy as np

from logitlab.export.snapshot import Snapshot
from logitlab.ui.scheduler import Scheduler
from tests.benchmarks.exports import export_work
from tests.benchmarks.measure import best_seconds, row
from tests.benchmarks.smoothness import ENDLESS, frame_gap
from tests.benchmarks.windows import fresh_experiment, window_on

USUAL_SWITCH_SECONDS = 0.005
FIT_KNN = """
import time, logitlab.cli as cli, logitlab.cli.fit, logitlab.ui.runtime as runtime, contextlib
{prepare}
began = time.perf_counter()
with contextlib.redirect_stdout(None):
    cli.main(["fit", "circle", "--model", "knn"])
print(time.perf_counter() - began)
"""
MOVE_A_POINT = """
import logitlab.ui.app as app, logitlab.ui.runtime as runtime
from tests.benchmarks.editing import MANY, moved_point_seconds
from tests.benchmarks.windows import fresh_experiment, window_on
{prepare}
app.application()
with window_on(fresh_experiment(MANY, 2, dict(degree=2))) as user:
    print(moved_point_seconds(user, 30))
"""


def gap_in_training(workers_rest):
    with window_on(fresh_experiment(200, 10, {"degree": 2, **ENDLESS})) as user:
        user.key("Space")
        with nullcontext() if workers_rest else patch.object(Scheduler, "give_window_priority"):
            return frame_gap(user, 2)


def gap_in_an_export(switch_seconds):
    with window_on(fresh_experiment(100_000, 2, {"degree": 2, "steps": 100})) as user:
        make, tuned = export_work(Snapshot(user.experiment), ".csv"), sys.getswitchinterval()
        user.session.start_task("Exporting", lambda: all(iter(make, None)), print)
        user.key("Space")
        sys.setswitchinterval(switch_seconds or tuned)
        gap = frame_gap(user, 2)
        sys.setswitchinterval(tuned)
        user.session.stop()
        return gap


def with_and_without(measure, *settings):
    return np.median([list(map(measure, settings)) for _ in range(3)], axis=0).tolist()


def in_new_process(script):
    """A measure of the seconds that it prints, for a setting that cannot be taken back."""
    return lambda prepare: float(
        subprocess.check_output([sys.executable, "-c", script.format(prepare=prepare)])
    )


def rows(_):
    gaps = with_and_without(gap_in_an_export, None, USUAL_SWITCH_SECONDS)
    yield row("frame gap, playing in an export (peer: Python's own switch interval)", *gaps, 1.05)
    yield row(
        "frame gap, training (peer: workers never rest)",
        *with_and_without(gap_in_training, True, False),
        1.05,
    )
    gc.freeze()
    with window_on(fresh_experiment()):
        frozen = best_seconds(gc.collect, 3)
        gc.unfreeze()
        yield row(
            "full garbage collection (peer: modules not frozen)", frozen, best_seconds(gc.collect, 3), 2
        )
    warm, cold = map(in_new_process(FIT_KNN), ("runtime._import_slow_modules()", ""))
    yield row("first kNN fit (peer: no warm-up)", warm, cold, 2)

    if platform.libc_ver()[0] == "glibc":
        moves = with_and_without(in_new_process(MOVE_A_POINT), "", "runtime._KEPT_BLOCK_BYTES = 0")
        yield row("moved point → window, 100,000 points (peer: freed memory is not kept)", *moves, 1.05)
