"""From launch to the first boundary on the X screen, the memory once idle, and the size of the archive."""

import re
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.measure import amount, row
from tests.bundle.outside import IN_CANVAS, ROOT, WHOLE_WINDOW, Running, built_archive, grab, shows_boundary

RUNS = 5
MOST_ARCHIVE_MB = 130
IDLE_SECONDS = 2


def rows(peer):
    programs = {
        "installed": Path(sys.executable).with_name("logitlab"),
        "bundle": ROOT / "dist/LogitLab/LogitLab",
    }
    for name, program in programs.items():
        if peer and program.exists():
            orange = peer["cold_start"]
            seconds, first_mib, warm_mib = measure_start(program)
            yield row(
                f"Launch to the first boundary, {name}", seconds, orange["wall_range_ms"][0] / 1000, 2.5
            )
            yield amount(f"Memory at the first screen, {name} (MiB)", first_mib, orange["rss_mib"], 2)
            yield amount(f"Memory with scikit-learn loaded, {name} (MiB)", warm_mib, orange["rss_mib"], None)
    if archive := built_archive():
        yield amount("Archive (MB), against its limit", archive.stat().st_size / 1e6, MOST_ARCHIVE_MB, 1)


def measure_start(program):
    """The quickest start, as Orange's is. A first run warms the caches and finds the window."""
    with tempfile.TemporaryDirectory() as home:
        with Running([program], {"HOME": home}) as window:
            window.wait_for_boundary()
            window.look_when_still(WHOLE_WINDOW)
            first_mib = settled_mib(window.process)
            window.keys("alt+d", "Escape", "Escape")  # opening a menu loads scikit-learn
            warm_mib = settled_mib(window.process)
        x, y, width, height = IN_CANVAS
        line = (window.x + x, window.y + y + height // 2, width, 1)  # watching more would slow the start
        starts = []
        for _ in range(RUNS):
            while shows_boundary(grab(*line)):  # the last window is still going
                time.sleep(0.01)
            began = time.perf_counter()
            with Running([program], {"HOME": home}) as window:
                window.wait_until(lambda: shows_boundary(grab(*line)), "the boundary", poll=0.002)
                starts.append(time.perf_counter() - began)
    return min(starts), first_mib, warm_mib


def peak_mib(process):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) / 1024


def settled_mib(process):
    before = None
    while before != (before := peak_mib(process)):
        time.sleep(IDLE_SECONDS)
    return before
