"""Each process-wide setting, on and off. One that does not pay should go."""

import gc
import subprocess
import sys
from contextlib import ExitStack
from unittest.mock import patch

import numpy as np

from logitlab.ui.scheduler import Scheduler
from tests.benchmarks.measure import best_seconds, row
from tests.benchmarks.smoothness import ENDLESS, frame_gap
from tests.benchmarks.windows import fresh_experiment, window_on

USUAL_SWITCH_SECONDS = 0.005
LEFT_OUT = ("nothing", "switch", "priority")
LOAD_IRIS = """
import time, logitlab.data.source as source, logitlab.ui.runtime as runtime
{prepare}
began = time.perf_counter(); source.built_in("iris"); print(time.perf_counter() - began)
"""


def gap_in_training(without):
    with window_on(fresh_experiment(200, 10, {"degree": 2, **ENDLESS})) as user, ExitStack() as changes:
        if without == "switch":
            changes.callback(sys.setswitchinterval, sys.getswitchinterval())
            sys.setswitchinterval(USUAL_SWITCH_SECONDS)
        elif without == "priority":
            changes.enter_context(patch.object(Scheduler, "give_window_priority"))
        user.key("Space")
        return frame_gap(user, 3)


def iris_seconds(prepare):
    return float(subprocess.check_output([sys.executable, "-c", LOAD_IRIS.format(prepare=prepare)]))


def rows(_):
    usual, switch, priority = np.median([list(map(gap_in_training, LEFT_OUT)) for _ in range(3)], axis=0)
    yield row("frame gap in training (peer: Python's own switch interval)", usual, switch, 1.05)
    yield row("frame gap in training (peer: workers never rest)", usual, priority, 1.05)
    gc.freeze()
    with window_on(fresh_experiment()):
        frozen = best_seconds(gc.collect, 3)
        gc.unfreeze()
        yield row(
            "full garbage collection (peer: modules not frozen)", frozen, best_seconds(gc.collect, 3), 2
        )
    warm, cold = iris_seconds("runtime._import_slow_modules()"), iris_seconds("")
    yield row("first load of iris (peer: no warm-up)", warm, cold, 2)
