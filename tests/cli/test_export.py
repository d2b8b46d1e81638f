"""`logitlab export`."""

import os
import subprocess
import sys

import pytest
from PIL import Image

from logitlab.cli import main
from logitlab.experiment.file_format import decode

pytestmark = pytest.mark.usefixtures("qapp")
WITHOUT_DISPLAY = """
import sys
from logitlab.cli import main
for suffix in ("py", "csv", "logitlab", "png", "svg", "pdf", "gif"):
    assert ("PySide6" in sys.modules) == (suffix in ("svg", "pdf", "gif")), suffix
    assert main(["export", "circle", "--optimizer", "gd", "--steps", "2", "-o", f"out.{suffix}"]) == 0
"""


@pytest.fixture
def export(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return lambda arguments: (main(["export", *arguments.split()]), capsys.readouterr().err)


def test_every_kind_is_written_without_a_display_and_only_pictures_load_qt(tmp_path):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    done = subprocess.run(
        [sys.executable, "-c", WITHOUT_DISPLAY], cwd=tmp_path, env=environment, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")
    starts = {path.suffix: path.read_bytes()[:4] for path in tmp_path.iterdir()}
    assert starts.pop(".logitlab").startswith(b"{")
    assert starts == {
        ".py": b'"""L',
        ".csv": b"\xef\xbb\xbfx",
        ".png": b"\x89PNG",
        ".svg": b"<?xm",
        ".pdf": b"%PDF",
        ".gif": b"GIF8",
    }


@pytest.mark.parametrize(
    ("options", "size"),
    [("", (1600, 1200)), ("--scale 0.5", (400, 300)), ("--figure-size 500x400 --scale 3", (1500, 1200))],
)
def test_size_and_scale(export, options, size):
    assert export(f"clouds {options} -o out.PNG") == (0, "")
    with Image.open("out.PNG") as image:
        assert image.size == size


def test_a_saved_experiment_exports_the_same(export, tmp_path):
    options = "iris --degree 2 --multiclass ovr --optimizer gd --steps 30 --test-size 0.2"
    export(f"{options} -o saved.logitlab")
    assert decode((tmp_path / "saved.logitlab").read_bytes())[1] == 30
    for suffix in ("py", "csv", "svg"):
        assert (
            export(f"{options} -o first.{suffix}") == export(f"saved.logitlab -o second.{suffix}") == (0, "")
        )
        assert (tmp_path / f"first.{suffix}").read_bytes() == (tmp_path / f"second.{suffix}").read_bytes()


def test_rows_are_not_dropped_in_silence(export):
    status, said = export("penguins -o out.csv")
    assert status == 0 and "2 rows were left out" in said


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("clouds", "-o"),
        ("clouds -o out.jpg", ".png .svg"),
        ("clouds -o nowhere/out.png", "no folder"),
        ("nothing -o out.png", "neither a file"),
        ("clouds -o out.png --scale 0", "Scale must be"),
        ("clouds -o out.png --scale nan", "scale"),
        ("clouds -o out.png --figure-size big", "800x600"),
        ("clouds -o out.png --figure-size 10x400", "Width must be"),
        ("clouds -o out.png --figure-size 8000x8000", "limit"),
        ("clouds -o out.gif --scale 4", "limit"),
        ("clouds -o out.csv --scale 2", "for pictures"),
        ("clouds -o out.gif --model knn", "kNN"),
        ("clouds -o out.py --optimizer adam --penalty l1", "smooth"),
        ("iris -o out.svg --features 1,2,3,4 --degree 20", "limit"),
        ("own.csv -o own.csv", "source itself"),
    ],
)
def test_bad_input_gets_one_sentence_and_no_file(export, tmp_path, arguments, words):
    (tmp_path / "own.csv").write_text("x,label\n1,0\n2,1\n")
    status, said = export(arguments)
    assert status == 2 and words in said and said.count("\n") == 1
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [
        ("own.csv", "x,label\n1,0\n2,1\n")
    ]


def test_neither_a_saved_experiment_nor_its_table_is_exported_over(export, tmp_path):
    (tmp_path / "own.csv").write_text(table := "x,label\n1,0\n2,1\n")
    assert export("own.csv -o own.logitlab")[0] == 0
    for output in ("own.csv", "own.logitlab"):
        assert export(f"own.logitlab -o {output}")[0] == 2
    assert (tmp_path / "own.csv").read_text() == table
