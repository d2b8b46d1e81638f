"""Idle cost, memory over a long lecture, and the command line at the stated limits. Linux only."""

import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from tests.benchmarks.measure import amount, row
from tests.benchmarks.windows import fresh_experiment, window_on
from tests.bundle.outside import ROOT
from tests.driver import pause

INSTALLED, BUNDLE = Path(sys.executable).with_name("logitlab"), ROOT / "dist/LogitLab/LogitLab"
FRAMES, EDITS, MOST_GROWTH_MIB = 100_000, 1_000, 20
MEMORY_CAP_MIB, FIT_SECONDS, REFUSAL_SECONDS = 4_096, 60, 5


def resident_mib():
    return int(re.search(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def command(*arguments, program=INSTALLED):
    """The exit status, seconds and peak MiB of `logitlab`, run under the cap on memory."""
    began, capped = time.perf_counter(), ["prlimit", f"--as={MEMORY_CAP_MIB << 20}"]
    call = [*capped, program, *map(str, arguments)]
    process = subprocess.Popen(call, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:  # the kernel's own count would start from this large process's
        found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
        peak = int(found[1]) if found else peak
        time.sleep(0.005)
    return process.returncode, time.perf_counter() - began, peak / 1024


def lecture():
    with window_on(fresh_experiment(200, 2, {"degree": 2})) as user:
        pause(2_000)
        began = time.process_time()
        pause(5_000)
        yield row("idle window: CPU time in 5 s (peer: 0.2%)", time.process_time() - began, 0.01, 1)

        def work(frames, edits):
            random = np.random.default_rng(0)
            for frame in range(frames):
                user.session.player.seek(frame % 500)
                pause(0)
            for _ in range(edits):
                user.click(*random.normal(0, 0.7, 2))
                pause(0)
            user.settle()
            return resident_mib()

        before = work(1_000, 50)
        growth = max(work(FRAMES, EDITS) - before, 0.1)
        yield amount(f"MiB gained in {FRAMES:,} frames and {EDITS:,} edits", growth, MOST_GROWTH_MIB, 1)


def scaling():
    fits = {
        "best fit": [],
        "kNN": ["--model", "knn"],
        "1,000 steps": ["--optimizer", "gd", "--steps", 1000, "--rate", 0.001],
    }
    for door, program in {"command line": INSTALLED, "bundle": BUNDLE}.items():
        for name, options in fits.items() if program.exists() else ():
            fit = ["fit", "parabola", "--degree", 3, *options, "--size"]
            few, many = (command(*fit, size, program=program) for size in (10_000, 100_000))
            assert few[0] == many[0] == 0
            yield row(f"{door}, {name}, 100,000 rows (peer: 12 × 10,000)", many[1], 12 * few[1], 1)
    status, _, peak = command(
        "fit", "spirals", "--degree", 20, "--C", 1e4, "--optimizer", "gd", "--steps", 1_000_000
    )
    assert status == 0
    yield amount("MiB for a million steps of 231 weights", peak, 477, 1)  # 500 MB


def table(folder, rows, columns=2, classes=2, size=None):
    """With a size, a column of text pads the file to just that many bytes."""
    path, random = folder / f"{rows}-{columns}-{classes}-{size}.csv", np.random.default_rng(0)
    cells = np.column_stack([random.normal(size=(rows, columns)), np.arange(rows) % classes])
    header = ",".join([*(f"f{n}" for n in range(columns)), "class"])
    np.savetxt(path, cells, "%.4g", ",", header=header, comments="")
    if size:
        first, *lines = path.read_text().splitlines()
        each, rest = divmod(size - path.stat().st_size - len(",note") - rows, rows)
        padded = (f"{line},{'x' * (each + (n < rest))}\n" for n, line in enumerate(lines))
        path.write_text(f"{first},note\n{''.join(padded)}")
        assert path.stat().st_size == size
    return path


def text_file(folder, lines):
    (path := folder / f"{time.monotonic_ns()}.csv").write_text("\n".join(lines))
    return path


def lesson_file(folder, steps):
    step = '[[steps]]\ntitle = "A"\ntext = "It gets {train}."'
    path = text_file(
        folder, ['logitlab_lesson = 3\ntitle = "A"\n[start]\ndata = { name = "moons" }', *[step] * steps]
    )
    return path.rename(path.with_suffix(".toml"))


def limits(folder):
    wide = table(folder, 300, 2_001)

    def features(count):
        return ["--features", ",".join(map(str, range(1, count + 1)))]

    cases = {
        "200 MB": [[table(folder, 100_000, size=200_000_000 + over)] for over in (0, 1)],
        "1,000,000 rows": [[table(folder, 1_000_000 + over)] for over in (0, 1)],
        "10 classes": [[table(folder, 1_000, classes=10 + over), "--label", "class"] for over in (0, 1)],
        "2,000 terms": [[wide, *features(2_000 + over)] for over in (0, 1)],
        "50 million rows × terms": [
            ["parabola", "--degree", 20, "--size", 217_391 + over] for over in (0, 1)
        ],
    }
    for over in (0, 1):
        levels = ["g,y", *(f"{n % (50 + over)},{n // 100 % 2}" for n in range(5_000))]
        counts = ["x,y,n", "1,0,1", "2,1,1", "3,0,1", f"4,1,{10**15 - 3 + over}"]
        more = {
            "16,384 columns": [table(folder, 100, 16_383 + over), "--label", "class", *features(2)],
            "50 levels": [text_file(folder, levels), "--label", "y", "--categorical", "g"],
            "10¹⁵ cases": [text_file(folder, counts), "--label", "y", "--counts", "n"],
            "5,000 rows for an SVM": ["moons", "--model", "svm", "--kernel", "rbf", "--size", 5_000 + over],
            "10 million rows × units": [
                "moons",
                "--model",
                "network",
                "--hidden",
                32,
                "--size",
                312_500 + over,
                "--steps",
                100,
            ],
        }
        for name, arguments in more.items():
            cases.setdefault(name, []).append(arguments)
    cases = {name: [["fit", *each] for each in pair] for name, pair in cases.items()}
    pdf = ["export", "-o", folder / "lesson.pdf", "--lesson"]
    cases["100 steps in a lesson"] = [[*pdf, lesson_file(folder, 100 + over)] for over in (0, 1)]
    png = ["export", "moons", "-o", folder / "figure.png", "--scale", 4, "--figure-size"]
    cases["100 million pixels"] = [[*png, f"2500x{2500 + over}"] for over in (0, 1)]
    for name, (within, beyond) in cases.items():
        fitted, refused = command(*within), command(*beyond)
        assert (fitted[0], refused[0]) == (0, 2), name
        yield row(f"at the limit of {name}: done, in {fitted[2]:,.0f} MiB", fitted[1], FIT_SECONDS, 1)
        yield row(
            f"past the limit of {name}: refusal, in {refused[2]:,.0f} MiB", refused[1], REFUSAL_SECONDS, 1
        )


def rows(_):
    yield from lecture()
    yield from scaling()
    with tempfile.TemporaryDirectory() as folder:
        yield from limits(Path(folder))
