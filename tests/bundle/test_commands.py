"""The unpacked app gives what the source gives. A late import that was left out of it fails here."""

import json
import re
import shutil
import subprocess
import zipfile

import numpy as np
import pytest
from PIL import Image

from logitlab import __version__
from logitlab.cli import main
from logitlab.data.catalogue import CATALOGUE
from logitlab.experiment.settings import SETTINGS
from logitlab.export.formats import PICTURE_SUFFIXES, TEXT_FORMATS
from logitlab.languages import catalogue_of, known_languages
from tests.bundle.outside import ROOT, share_changed
from tests.cli.test_fit import DESCENT, QUARTER, TWO_IRISES, assert_has

MODELS = [
    *(
        f"iris --{option} {value}"
        for option in ("model", "penalty", "multiclass")
        for value in SETTINGS[option].options
        if value != "knn"  # iris has equally near points, among which each system chooses its own
    ),
    *(f"moons --degree 3 --steps 50 --optimizer {optimizer}" for optimizer in SETTINGS["optimizer"].options),
    "iris --classes setosa,versicolor --penalty none",  # proving separation needs more of SciPy
    "moons --model knn",
    "breast-cancer --features 1,2,3,4 --test-size 0.3 --model knn",
    "moons --model svm --kernel rbf",
]
TABLE = "身高;体重;班级\n" + "".join(
    f"{150 + i},5;{40 + i * 7 % 30};{'甲乙'[i % 3 > 0]}组\n" for i in range(40)
)


def assert_same_fit(app, capsys, *arguments):
    ran = app.run("fit", *arguments, "--json")
    assert (ran.returncode, ran.stderr) == (0, "")
    assert main(["fit", *arguments, "--json"]) == 0
    bundled, source = json.loads(ran.stdout), json.loads(capsys.readouterr().out)
    assert bundled.keys() == source.keys()
    for key in source.keys() & {"rows", "features", "classes", "status", "train_accuracy"}:
        assert bundled[key] == source[key]
    np.testing.assert_allclose(bundled.get("coef", []), source.get("coef", []), rtol=1e-5, atol=1e-8)


@pytest.mark.parametrize("arguments", [*MODELS, *CATALOGUE])
def test_each_model_and_built_in_data_set(app, capsys, arguments):
    assert_same_fit(app, capsys, *arguments.split())


def test_the_figures_of_the_course(app):
    def fit(arguments):
        return json.loads(app.run("fit", *arguments.split(), "--json").stdout)

    iris = fit(f"{TWO_IRISES} {DESCENT}")
    assert_has(iris, 1e-8, intercept=[-0.69377193], coef=[[3.01796521, -5.04447145]], test_accuracy=1)
    assert_has(fit(f"circle --degree 20 {DESCENT}"), train_accuracy=0.955, loss=0.145075944)
    assert_has(fit(f"parabola --degree 2 {QUARTER}"), train_accuracy=136 / 150, test_accuracy=0.94)
    assert_has(fit(f"iris --features 1,2 --no-standardize {QUARTER}"), test_accuracy=30 / 38)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_each_kind_of_text_table(app, capsys, encoding):
    table = app.work / "成绩 表.csv"
    table.write_text(TABLE, encoding)
    assert_same_fit(app, capsys, str(table))


@pytest.mark.parametrize("name", ["marks.xlsx", "marks.xls", "marks.ods"])
def test_each_kind_of_workbook(app, capsys, name):
    assert_same_fit(app, capsys, shutil.copy(ROOT / "tests/data/fixtures" / name, app.work))


def test_the_version_and_a_refusal(app):
    assert app.run("--version").stdout == f"LogitLab {__version__}\n"
    refused = app.run("fit", "没有.csv")
    assert refused.returncode == 2 and refused.stderr.startswith("logitlab: “没有.csv”")


def words_and_numbers(path):
    """A number's last digit may differ between two processes."""
    text_file = zipfile.Path(path, "word/document.xml") if path.suffix == ".docx" else path
    parts = re.split(r"(\d+\.\d+)", text_file.read_text(encoding="utf-8"))
    return [float(part) if index % 2 else part for index, part in enumerate(parts)]


@pytest.mark.parametrize("suffix", [*PICTURE_SUFFIXES, *TEXT_FORMATS])
def test_each_export_without_a_display(app, qapp, tmp_path, suffix):
    arguments = ["export", "moons", "--degree", "3", "--optimizer", "gd", "--steps", "20", "-o"]
    bundled, source = app.work / f"图{suffix}", tmp_path / f"图{suffix}"
    ran = app.run(*arguments, bundled)
    assert ran.returncode == 0, ran.stderr
    assert main([*arguments, str(source)]) == 0
    if suffix in TEXT_FORMATS:
        assert words_and_numbers(bundled) == pytest.approx(words_and_numbers(source))
    elif suffix in (".png", ".gif"):
        with Image.open(bundled) as ours, Image.open(source) as theirs:
            assert (ours.format, ours.n_frames) == (theirs.format, theirs.n_frames)
            assert share_changed(*(np.asarray(each.convert("RGB"), int) for each in (ours, theirs))) < 0.01
    else:
        assert bundled.read_bytes()[:5] == source.read_bytes()[:5]
        assert bundled.stat().st_size == pytest.approx(source.stat().st_size, rel=0.05)


def test_a_saved_experiment(app, capsys):
    saved = str(app.work / "实验.logitlab")
    assert app.run("export", "spirals", "--degree", "4", "-o", saved).returncode == 0
    assert_same_fit(app, capsys, saved)


def test_a_lesson_is_exported_with_its_formulas_typeset(app):
    assert app.run("export", "--lesson", "odds", "--answers", "-o", app.work / "odds.pdf").returncode == 0
    text = subprocess.check_output(["pdftotext", app.work / "odds.pdf", "-"], encoding="utf-8")
    assert "odds ratio" in text and "$" not in text


@pytest.mark.parametrize("code", known_languages()[1:])
def test_a_lesson_is_exported_in_each_language(app, code):
    assert app.run("export", "--language", code, "--lesson", "odds", "-o", "odds.pdf").returncode == 0
    text = subprocess.check_output(["pdftotext", app.work / "odds.pdf", "-"], encoding="utf-8")
    title = catalogue_of(code).gettext(english := "Odds and log odds")
    assert title != english and "".join(title.split()) in "".join(text.split())


def test_homework_is_marked(app, tmp_path):
    names = "format-3.logitlesson", "format-1.logitwork"
    arguments = [
        "mark",
        *(shutil.copy(ROOT / "tests/lessons/fixtures" / name, app.work) for name in names),
        "-o",
    ]
    assert (
        app.run(*arguments, app.work / "marks.csv").returncode
        == main([*arguments, str(tmp_path / "m.csv")])
        == 0
    )
    assert (app.work / "marks.csv").read_bytes() == (tmp_path / "m.csv").read_bytes()
