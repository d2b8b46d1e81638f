"""Ten times the rows may cost twelve times the time and memory, to load a table and to save and open it."""

import tempfile
import tracemalloc
from pathlib import Path

import numpy as np

from logitlab.data.reading import read_table
from logitlab.data.source import from_table
from logitlab.experiment.document import Experiment
from logitlab.experiment.saved_file import read_saved, write_saved
from tests.benchmarks.measure import amount, best_seconds, row

ALLOWED = 12


def peak_bytes(function):
    tracemalloc.start()
    try:
        function()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def costs(folder, count, repeats):
    table, saved = folder / "table.csv", folder / "work.logitlab"
    points = np.random.default_rng(0).normal(size=(count, 2)).tolist()
    table.write_text(
        "a,b,class\n" + "".join(f"{a:.5f},{b:.5f},{'yes' if a > b else 'no'}\n" for a, b in points)
    )

    def load():
        return Experiment.of(from_table(table.name, read_table(table)))

    experiment = load()
    jobs = {
        "Load a CSV": load,
        "Save": lambda: write_saved(saved, experiment, None),
        "Open": lambda: read_saved(saved),
    }
    return {name: (best_seconds(job, repeats), peak_bytes(job)) for name, job in jobs.items()}


def rows(peer):
    with tempfile.TemporaryDirectory() as folder:
        small, large = costs(Path(folder), 100_000, 5), costs(Path(folder), 1_000_000, 3)
    for name, (seconds, size) in large.items():
        title = f"{name}, 1,000,000 rows against {ALLOWED} × 100,000"
        yield row(title, seconds, ALLOWED * small[name][0], 1)
        yield amount(f"{title}: peak MB", size / 1e6, ALLOWED * small[name][1] / 1e6, 1)
