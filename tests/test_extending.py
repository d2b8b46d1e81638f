"""A new model, optimizer or setting is one definition and one entry in a table, and nothing else.

They are added to a copy of the package, and `toys/journey.py` then runs on that copy.
"""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

OPTIMIZER = """
def sign_descent(objective, w, tuning):
    while True:
        gradient = objective.gradient(w)
        yield w, gradient
        w = w - tuning.rate * np.sign(gradient)


"""
OPTIMIZER_ENTRY = """
    "sign": Optimizer(
        "Sign descent",
        sign_descent,
        lambda objective: 0.05,
        takes_l1=False,
        about="Moves each weight by the rate.",
        rule="w ← w − η·sign(g)",
        always_falls=False,
    ),"""
SETTING = """
    stretch: float = Setting(
        "Stretch",
        "How much the first feature counts in a distance.",
        "stretch {value}",
        limits=(0.001, 1000),
        slider=(0.01, 100),
        sweep=Sweep((0.01, 0.1, 1.0, 10.0, 100.0), "stretch"),
    ).field(1.0)
"""


def insert(path, *, before="", after="", text):
    source = path.read_text("utf-8")
    assert source.count(before or after) == 1
    path.write_text(source.replace(before or after, after + text + before), "utf-8")


def test_a_toy_model_optimizer_and_setting_work_everywhere(tmp_path):
    for name in ("logitlab", "tests"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    package = tmp_path / "logitlab"

    shutil.copy(ROOT / "tests/toys/centroid.py", package / "learn/models")
    models = package / "learn/models/__init__.py"
    insert(models, before="\nMODELS: ", text="from logitlab.learn.models.centroid import Centroid\n")
    insert(models, after='"tree": Tree,', text='\n    "centroid": Centroid,')

    optimizers = package / "learn/optimizers.py"
    insert(optimizers, before="OPTIMIZERS = {", text=OPTIMIZER)
    insert(optimizers, after="OPTIMIZERS = {", text=OPTIMIZER_ENTRY)

    insert(package / "experiment/settings.py", before="    degree: int = Setting(", text=SETTING)

    options = ["-q", "--tb=short", f"--basetemp={tmp_path / 'files'}"]
    command = [sys.executable, "-m", "pytest", *options, "tests/toys/journey.py"]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", errors="replace")
    assert ran.returncode == 0, ran.stdout + ran.stderr
