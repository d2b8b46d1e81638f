"""How long each view, model, lesson and command takes, on small and large fresh data. Linux only.

There is no peer for these, so each stands against what a class would wait for.
"""

import secrets
import tempfile
import time
from pathlib import Path

import numpy as np
import pyreadstat
from pandas import DataFrame
from PySide6.QtWidgets import QMenu

from logitlab.data.reading import read_table
from logitlab.data.source import from_table
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.learn.models import MODELS
from logitlab.lessons.course import course
from logitlab.ui.lessons.menu import open_lesson
from logitlab.ui.views.catalogue import VIEWS
from tests.benchmarks.endurance import BUNDLE, INSTALLED, command
from tests.benchmarks.measure import row
from tests.benchmarks.windows import fresh_experiment, window_on
from tests.driver import pause, wait_until
from tests.lessons.assignment import ASSIGNMENT, all_right, handed_in
from tests.view_driver import pieces

SMALL, LARGE = 200, 100_000
SECONDS_IN_THE_WINDOW, SECONDS_BY_COMMAND = {SMALL: 0.5, LARGE: 3}, {SMALL: 2, LARGE: 10}
MODES = {
    "sigmoid": ("sigmoid-curve", "probability", "likelihood", "odds", "loss"),  # in this order none glides
    "space": ("space-mode", "probability", "score", "loss", "lift"),
    "weights": ("weights-mode", "bars", "table"),
    "step": ("step-mode", "numbers", "formulas"),
    "landscape": ("landscape-mode", "cost", "penalty"),
    "threshold": ("threshold-page", "matrix", "roc", "precision", "calibration"),
}


def survey(count):
    """Two numbers, two sets of categories, and an outcome."""
    random = np.random.default_rng(secrets.randbits(32))
    age, dose = random.normal(50, 10, count).round(1), random.gamma(2, 1, count).round(2)
    ward, sex = random.choice(list("ABCD"), count), random.choice(["f", "m"], count)
    is_ill = random.logistic(size=count) < (age - 50) / 10 - dose / 2 + (ward == "A")
    return DataFrame({"age": age, "dose": dose, "ward": ward, "sex": sex, "ill": is_ill.astype(int)})


def seconds_until_shown(user, act, *arguments):
    began = time.perf_counter()
    act(*arguments)
    user.settle()
    return time.perf_counter() - began


def views(name, experiment, allowed):
    with window_on(experiment) as user:
        began = time.perf_counter()  # with many rows, its 100 fits come in over minutes
        user.session.apply(edits.open_view("complexity"))
        wait_until(lambda: pieces(user))
        yield row(f"the complexity curve's first point, {name}", time.perf_counter() - began, allowed, 1)
        for view in (each for each in VIEWS if each != "complexity"):
            choice, *modes = MODES.get(view, ("", ""))
            for mode in modes:
                edit = edits.open_view(view).then(edits.choose(choice, mode))
                seconds = seconds_until_shown(user, user.session.apply, edit)
                yield row(f"open {view} {mode}, {name}", seconds, allowed, 1)


def models(count):
    with window_on(fresh_experiment(count)) as user:
        for model in reversed(MODELS):
            seconds = seconds_until_shown(user, user.set, "model", model)
            yield row(f"choose {model}, {count:,} points", seconds, SECONDS_IN_THE_WINDOW[count], 1)


def lecture():
    allowed = SECONDS_IN_THE_WINDOW[SMALL]
    with window_on(fresh_experiment()) as user:
        user.window.findChild(QMenu, "language").aboutToShow.emit()
        for name in ("language-zh", "language-ko", "language-en", "manual", "present"):
            seconds = seconds_until_shown(user, user.window.commands.actions[name].trigger)
            yield row(f"the command {name}", seconds, allowed, 1)
        for lesson in course():
            seconds = seconds_until_shown(
                user, lambda name: (open_lesson(user.window, name), pause(0)), lesson
            )
            yield row(f"begin the lesson {lesson} in Present", seconds, allowed, 1)


def commands(folder, count):
    table, spss, hand_ins = (folder / f"{count}{ending}" for ending in (".csv", ".sav", ""))
    pyreadstat.write_sav(survey(count), spss)
    hand_ins.mkdir()
    for number in range(students := 30 if count == SMALL else 300):
        (hand_ins / f"{number}.logitwork").write_bytes(handed_in(all_right(f"Student {number}")))
    jobs = {
        f"fit with every test, {count:,} rows": ["fit", table],
        f"the same in Korean, {count:,} rows": ["fit", table, "--language", "ko"],
        f"the same from SPSS, {count:,} rows": ["fit", spss],
        f"a table for Word, {count:,} rows": ["export", table, "-o", folder / "table.docx"],
        f"a network, {count:,} rows": ["fit", table, "--model", "network"],
        f"a tree, {count:,} rows": ["fit", table, "--model", "tree"],
        f"mark {students} hand-ins": ["mark", ASSIGNMENT, hand_ins, "-o", folder / "marks.csv"],
    }
    if count == LARGE:
        jobs["a lesson as a PDF"] = [
            "export",
            "--lesson",
            "penalties",
            "--answers",
            "-o",
            folder / "lesson.pdf",
        ]
    for door, program in {"command line": INSTALLED, "bundle": BUNDLE}.items():
        for name, arguments in jobs.items() if program.exists() else ():
            status, seconds, _ = command(*arguments, program=program)
            assert status == 0, name
            yield row(f"{door}: {name}", seconds, SECONDS_BY_COMMAND[count], 1)


def rows(_):
    with tempfile.TemporaryDirectory() as folder:
        for count, allowed in SECONDS_IN_THE_WINDOW.items():
            survey(count).to_csv(path := Path(folder, f"{count}.csv"), index=False)
            yield from views(f"{count:,} points", fresh_experiment(count, 2, {"degree": 2}), allowed)
            yield from views(
                f"a table of {count:,}", Experiment.of(from_table("", read_table(path))), allowed
            )
            yield from models(count)
            yield from commands(Path(folder), count)
    yield from lecture()
