"""From launch to the whole first screen, the memory once idle, and the size of the archive."""

import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from tests.benchmarks.measure import amount, best_seconds, row
from tests.bundle.outside import IN_CANVAS, ROOT, WHOLE_WINDOW, Running, built_archive, grab

RUNS = 5
MOST_ARCHIVE_MB = 130
IDLE_SECONDS = 2
COLUMNS = (500, 800, 1100)  # through the canvas with the loss curve, twice, and the numbers


def rows(peer):
    programs = {
        "installed": Path(sys.executable).with_name("logitlab"),
        "bundle": ROOT / "dist/LogitLab/LogitLab",
    }
    for name, program in programs.items():
        if peer and program.exists():
            orange = peer["cold_start"]
            seconds, first_mib, warm_mib = measure_start(program)
            yield row(f"Launch to the first screen, {name}", seconds, orange["wall_range_ms"][0] / 1000, 3)
            yield amount(f"Memory at the first screen, {name} (MiB)", first_mib, orange["rss_mib"], 2)
            yield amount(f"Memory with scikit-learn loaded, {name} (MiB)", warm_mib, orange["rss_mib"], None)
        for way, seconds in (
            (("the window", seconds_to_show), ("fit", seconds_to_fit)) if program.exists() else ()
        ):
            times = np.min(
                [[seconds(program, data) for data in ("iris", "circle")] for _ in range(RUNS)], axis=0
            )
            yield row(
                f"Iris from cold by {way}, {name}, against 1.3 × the circle", times[0], 1.3 * times[1], 1
            )
    if archive := built_archive():
        yield amount("Archive (MB), against its limit", archive.stat().st_size / 1e6, MOST_ARCHIVE_MB, 1)


def seconds_to_fit(program, data):
    return best_seconds(lambda: subprocess.check_output([program, "fit", data]), 1)


def seconds_to_show(program, data):
    while grab(*IN_CANVAS).any():  # the last window is still going
        time.sleep(0.01)
    began = time.perf_counter()
    with tempfile.TemporaryDirectory() as home, Running([program, data], {"HOME": home}) as window:
        window.wait_for_boundary()
        return time.perf_counter() - began


def measure_start(program):
    """The quickest start, as Orange's is. A first run warms the caches and finds the window."""
    with tempfile.TemporaryDirectory() as home:
        with Running([program], {"HOME": home}) as window:
            window.wait_for_boundary()
            finished = window.look_when_still(WHOLE_WINDOW)
            first_mib = settled_mib(window.process)
            window.keys("alt+d", "Escape", "Escape")  # opening a menu loads scikit-learn
            warm_mib = settled_mib(window.process)

        def is_finished():
            """One column of pixels after another, since watching them all would slow the start."""
            columns = ((x, window.look((x, 0, 1, len(finished)))) for x in COLUMNS)
            return all(np.array_equal(column, finished[:, x : x + 1]) for x, column in columns)

        starts = []
        for _ in range(RUNS):
            while window.look(IN_CANVAS).any():  # the last window is still going
                time.sleep(0.01)
            began = time.perf_counter()
            with Running([program], {"HOME": home}) as again:
                again.wait_until(is_finished, "the whole first screen", poll=0.002)
                starts.append(time.perf_counter() - began)
    return min(starts), first_mib, warm_mib


def peak_mib(process):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) / 1024


def settled_mib(process):
    before = None
    while before != (before := peak_mib(process)):
        time.sleep(IDLE_SECONDS)
    return before
