"""A lesson as a PDF, read back by poppler."""

from dataclasses import replace

import pytest

from logitlab.atomic import KnownFile
from logitlab.cli import main
from logitlab.data.reading import parse_table
from logitlab.data.selection import Selection
from logitlab.data.source import from_table
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.lessons.course import course
from logitlab.lessons.file_format import decode, encode, load
from logitlab.lessons.lesson import Lesson, Scene, Step
from logitlab.ui.lessons.menu import open_lesson
from tests.lessons.classroom import tutor_of
from tests.readers import output_of, reading

LESSON = b"""logitlab_lesson = 3
title = "Week <b>3</b>"
[[steps]]
title = "Halves"
text = 'A **line** gets {train} right, where $z=0$.'
prompt = "What will a curve get?"
answer = "It gets {train}."
set = { data = { name = "circle" } }
then = { model = { degree = 2 } }
[[steps]]
title = "Inside"
text = "Four race."
set = { panel = "complexity", compare = [{}, { C = 2 }, { C = 3 }, { model = "knn" }] }
[[steps]]
title = "Too many"
set = { data = { name = "wine", features = ["1", "2", "3", "4"] }, model = { degree = 20 } }
"""


def pages_of(path):
    text = output_of("pdftotext", "-layout", path, "-").decode()
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


def test_the_window_exports_a_page_a_step_with_or_without_the_answers(user, tmp_path):
    (path := tmp_path / "week.logitlesson").write_bytes(LESSON)
    assert not user.window.commands.actions["lesson-pdf"].isEnabled()
    open_lesson(user.window, path)
    user.settle()
    for command in ("lesson-pdf", "lesson-pdf-answers"):
        user.command(command)
        user.answer_file_dialog(tmp_path / f"{command}.pdf")
        user.settle()
    plain, answered = (pages_of(tmp_path / f"{name}.pdf") for name in ("lesson-pdf", "lesson-pdf-answers"))
    assert len(plain) == len(answered) == 3 and all("Week <b>3</b>" in page for page in plain)
    line = f"{100 * user.frame.train_accuracy:g}%"
    assert f"A line gets {line} right" in plain[0] and "What will a curve get?" in plain[0]
    assert "It gets" not in plain[0] and "96%" not in plain[0] and "It gets 96%" in answered[0]
    assert "cross-validated" in plain[1] and "kNN" in plain[1]
    assert "the limit is 2,000" in plain[2]


def test_a_tables_unused_columns_reach_neither_the_lesson_nor_its_pdf(user, tmp_path):
    rows = [f"{row % 7},{row % 5},Pupil{row},{'gout' if row % 4 else 'mumps'},{row % 2}" for row in range(30)]
    table = parse_table("\n".join(["hours,sleep,nickname,illness,passed", *rows]))
    loaded = from_table("class.csv", table, Selection(label="passed", features=("hours", "sleep")))
    experiment = edits.open_view("data").apply(Experiment.of(loaded))
    own = Lesson("Week 1", (Step("Rows", "Look.", Scene(experiment)),))
    tutor_of(user).begin(own, KnownFile.at(tmp_path / "own.logitlesson"))
    user.settle()
    user.command("lesson-pdf")
    user.answer_file_dialog(tmp_path / "week.pdf")
    user.settle()
    for text in (encode(own).decode(), *pages_of(tmp_path / "week.pdf")):
        assert "hours" in text
        assert not any(word in text for word in ("nickname", "Pupil", "illness", "mumps"))


@pytest.mark.parametrize("name", course())
def test_the_command_exports_every_lesson_of_the_course(qapp, tmp_path, name):
    assert main(["export", "--lesson", name, "-o", str(tmp_path / "lesson.pdf")]) == 0
    steps, pages = load(course()[name]).steps, pages_of(tmp_path / "lesson.pdf")
    assert [step.title in page for step, page in zip(steps, pages, strict=True)] == [True] * len(steps)
    assert not any("{" in page or "$" in page for page in pages)
    for step, page in zip(steps, pages, strict=True):
        if step.scene.experiment.open_view.name == "weights":
            assert "95% interval" in page or "standardized weight" in page, step.title


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--lesson loss -o OUT.png", "to a .pdf"),
        ("iris --lesson loss -o OUT.pdf", "only --answers"),
        ("--lesson loss --degree 2 -o OUT.pdf", "only --answers"),
        ("--lesson calculus -o OUT.pdf", "no lesson “calculus”"),
        ("--lesson OUT.logitlesson --answers -o OUT.pdf", "holds no answers"),
        ("iris --answers -o OUT.pdf", "alone takes --answers"),
        ("-o OUT.pdf", "Give a source"),
    ],
)
def test_refusals(capsys, tmp_path, arguments, words):
    (tmp_path / "out.logitlesson").write_bytes(encode(replace(decode(LESSON), is_homework=True)))
    assert main(["export", *(each.replace("OUT", str(tmp_path / "out")) for each in arguments.split())]) == 2
    assert words in capsys.readouterr().err


def test_a_reader_finds_no_fault_in_a_page_with_a_surface(qapp, tmp_path):
    path = tmp_path / "lesson.pdf"
    assert main(["export", "--lesson", "polynomial", "--answers", "-o", str(path)]) == 0
    assert reading("pdftoppm", "-r", 10, "-f", 3, "-l", 3, path).stderr == b""
