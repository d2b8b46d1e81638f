"""The best fit from cold, beside the fastest solver of scikit-learn, glum and skglm, on fresh data.

Times are processor times, and include making and standardizing the terms.
"""

import os
import pickle
import secrets
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import product

from logitlab.cancel import Cancelled, Ticket, current_ticket
from logitlab.data.catalogue import Recipe
from logitlab.data.source import built_in
from logitlab.experiment.settings import Settings
from logitlab.learn.models.estimator import Training
from tests.benchmarks import fitting_peers
from tests.benchmarks.fitting_peers import CLOSE, LONG, processor_seconds
from tests.benchmarks.measure import row
from tests.references import clouds

ROWS = 200, 2_000, 10_000, 100_000
CELLS = [  # rows, classes, degree, penalty, C
    *product(ROWS, (2, 3), (2, 5, 10, 20), ("none", "l2", "l1"), [1]),
    *product(ROWS, [10], [2], ["l2"], [1]),
    *product([200], [2], [20], ["l1"], (0.1, 100)),
]
TARGET = 2
CUT_OFF, LEAST_CUT_OFF_SECONDS = 3, 0.15  # a peer is stopped at this multiple of our time
MOST_SECONDS, TURNS = 6, 6


def rows(python, cells=CELLS) -> Iterator[dict]:
    with peers(python or sys.executable) as fastest:
        for cell in cells:
            yield from measured(fastest, *cell)


@contextmanager
def peers(python):
    command = [python, "-P", fitting_peers.__file__]
    threads = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "NUMBA_NUM_THREADS"), "1")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=os.environ | threads, **pipes) as process:
        for library, version in pickle.load(process.stdout).items():
            print(library, version or "is absent, so it is left out.", file=sys.stderr)

        def fastest(*problem):
            pickle.dump(problem, process.stdin)
            process.stdin.flush()
            return pickle.load(process.stdout)

        yield fastest


def fresh_data(count, classes):
    if classes > 2:
        return clouds(secrets.randbits(32), count, classes, spread=1.5)
    data = built_in("parabola", recipe=Recipe(count, 0.1, secrets.randbits(32))).data
    return data.points, data.labels


@contextmanager
def at_most(seconds):
    """Of processor time. It cancels the fit as the window would."""
    token = current_ticket.set(ticket := Ticket())
    signal.signal(signal.SIGVTALRM, lambda *_: setattr(ticket, "cancelled", True))
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        with suppress(Cancelled):
            yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        current_ticket.reset(token)


def measured(fastest, count, classes, degree, penalty, C):
    name = f"best fit, {count:,} rows, {classes} classes, degree {degree}, {penalty}"
    name += f", C = {C}" * (C != 1)
    points, labels = fresh_data(count, classes)
    estimator = Settings(degree=degree, penalty=penalty, C=C).estimator
    fit = partial(estimator.fit, Training(points, labels, classes))
    status, began = "cut off", time.thread_time()
    with at_most(MOST_SECONDS):
        found = fit()
        status = found.optimum.status
    ours = time.thread_time() - began
    if status != "converged":
        print(f"{name}: left out, as {status} after {ours * 1000:,.0f} ms", file=sys.stderr)
        return
    if ours < LONG:
        ours = min(ours, processor_seconds(fit))
    lowest, limit = found.problem.value(found.optimum.weights), max(CUT_OFF * ours, LEAST_CUT_OFF_SECONDS)
    if not (peer := fastest(points, labels, degree, penalty, C, lowest, limit)):
        yield row(f"{name} (all cut off)", ours, limit, TARGET)
        return
    for _ in range(min(TURNS, int(LONG / ours))):  # in turns, since the machine's load changes
        ours, peer = min(ours, processor_seconds(fit)), min(peer, fastest())
    theirs, solver, reached = peer
    assert reached > lowest - CLOSE / 1000, f"{name}: {solver} went lower"
    yield row(f"{name} ({solver})", ours, theirs, TARGET)
