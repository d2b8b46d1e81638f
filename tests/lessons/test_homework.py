"""The students' copy, hand-ins and their marks, without a window."""

import csv
import io
import json
import os
import subprocess
import sys
import tracemalloc
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from logitlab.cli import main
from logitlab.data.catalogue import Recipe
from logitlab.data.selection import Selection
from logitlab.data.source import built_in
from logitlab.errors import InputError
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.lessons import hand_in, marking, schema
from logitlab.lessons.course import course, file_name
from logitlab.lessons.file_format import decode, encode, load
from logitlab.lessons.goals import Goal
from logitlab.lessons.hand_in import HandIns
from logitlab.lessons.homework import shown_solution, students_copy, version_of
from logitlab.lessons.judging import check_task, judge
from logitlab.lessons.lesson import Attempt, Lesson, Progress, Scene, Step
from logitlab.lessons.marking import csv_bytes, mark_all
from tests.lessons.assignment import ASSIGNMENT, FIXTURES, all_right, handed_in, lesson, tried, write_class
from tests.lessons.test_file_format import ODD_VALUES, places

IRIS = ("sepal length", "sepal width", "petal length", "petal width")
# Never regenerate these two: what teachers and students have saved must be marked for good.
SAVED_LESSON, SAVED_HAND_IN = FIXTURES / "format-3.logitlesson", FIXTURES / "format-1.logitwork"


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    path = tmp_path_factory.mktemp("marked") / "one.logitwork"

    def mark(content, of=None):
        path.write_bytes(content)
        return mark_all(of or lesson(), [path])

    return mark


def table_of(book):
    return list(csv.reader(io.StringIO(csv_bytes(book).decode("utf-8-sig"))))


def with_step(index, **changes):
    steps = list(lesson().steps)
    steps[index] = replace(steps[index], **changes)
    return replace(lesson(), steps=tuple(steps))


def task_of(**changes):
    return replace(lesson().steps[2], **changes)


def test_the_saved_formats_are_still_marked():
    (row,) = mark_all(load(SAVED_LESSON), [SAVED_HAND_IN]).rows
    assert (row.name, row.score, row.notes) == ("Ada", 4, ()) and "noise" in row.marks[4].text


def test_a_saved_lesson_has_its_words_first_and_only_what_differs():
    text = encode(lesson()).decode()
    assert decode(text.encode()) == lesson()
    saved = json.loads(text)
    assert list(saved) == ["logitlab_lesson", "title", "about", "steps", "experiments"]
    bend = saved["steps"][2]
    assert list(bend) == ["title", "text", "prompt", "answer", "goals", "set", "then"]
    assert (bend["set"], bend["then"]) == ({"data": 0, "model": {"C": 100}}, {"model": {"degree": 2}})
    changed = with_step(2, answer_scene=tried(lesson().steps[2], edits.change_settings(degree=4)).scene)
    pairs = zip(text.splitlines(), encode(changed).decode().splitlines(), strict=True)
    assert [new.strip() for old, new in pairs if old != new] == ['"degree": 4']


@pytest.mark.parametrize(
    "change",
    [
        edits.zoom(1.7),
        edits.show_plane(False),
        edits.show_feature(0, 3).then(edits.hold_feature(2, 1.5)),
        edits.change_viewport(equal_scales=False, ring_mistakes=True, show_contours=True),
        edits.open_view("weights").then(edits.choose("turn", (0.25, 1.0))).then(edits.mark(4)),
    ],
)
def test_a_view_is_saved_exactly_and_an_answer_can_undo_it(change):
    plain = Scene(Experiment.of(built_in("iris", Selection(features=IRIS))))
    changed = tried(Step("", "", plain), change).scene
    written = Lesson(
        "T", (Step("", "", plain, "?", answer_scene=changed), Step("", "", changed, "?", answer_scene=plain))
    )
    assert changed != plain and decode(encode(written)) == written


def test_the_students_copy_holds_no_answer_in_any_form():
    whole, content = encode(lesson()), encode(students_copy(lesson()))
    for secret in (
        b'"then"',
        b'"answer"',
        b'"right"',
        b'"tolerance"',
        b"0.987654",
        b"overfits",
        b'"degree": 2',
    ):
        assert secret in whole and secret not in content
    copy = decode(content)
    assert [step.means for step in copy.steps[2:4]] == [step.means for step in lesson().steps[2:4]]
    assert not any(page.answered for page in copy.pages)
    # It is the same whatever the answers are, so nothing in it can tell them.
    other_solution = tried(lesson().steps[3], edits.move_point(5, (0.1, 0.1))).scene
    for other in (
        with_step(0, right=1),
        with_step(1, right=7, tolerance=2),
        with_step(3, answer_scene=other_solution),
    ):
        assert encode(students_copy(other)) == content and version_of(other) == version_of(copy)


def test_a_goal_that_is_the_solution_stays_with_the_teacher(marked):
    lowest = with_step(2, goals=(*lesson().steps[2].goals, Goal("at_most", "degree", 2)))
    task = students_copy(lowest).steps[2]
    assert task.is_task and not task.goals and "degree" in task.means
    for degree in (2, 3):
        work = Progress("A", attempts={2: tried(task, edits.change_settings(degree=degree))})
        assert marked(handed_in(work, lowest), lowest).rows[0].score == (degree == 2)


def test_a_step_that_shows_a_solution_is_found():
    assert shown_solution(lesson()) is None
    assert shown_solution(with_step(4, scene=lesson().steps[2].answer_scene)) == (5, 3)


@pytest.mark.parametrize("name", course())
def test_each_task_of_the_course_starts_unsolved_and_its_solution_is_marked_right(name):
    whole = load(course()[name])
    hand_ins = HandIns(decode(encode(students_copy(whole))))
    tasks = {index: step for index, step in enumerate(whole.steps) if step.goals}
    work = Progress("A", attempts={index: Attempt(step.answer_scene) for index, step in tasks.items()})
    for index, attempt in HandIns(whole).decode(hand_ins.encode(work)).attempts.items():
        assert check_task(tasks.pop(index)).is_good
        assert judge(whole.steps[index], attempt.scene).is_solved
    assert not tasks


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"goals": (Goal("at_least", "train", 0.5),)}, "nothing to do"),
        ({"goals": (Goal("at_most", "loss", 1e-9),)}, "does not meet"),
        ({"answer_scene": None}, "Keep as solution"),
    ],
)
def test_a_task_that_does_not_work_is_told(changes, words):
    verdict = check_task(task_of(**changes))
    assert not verdict.is_good and words in verdict.text


@pytest.mark.parametrize(
    ("typed", "is_right"),
    [
        ("0.5", True),
        ("0,51", True),
        (".49", True),
        ("50 %", True),
        ("５０％", True),
        ("0.52", False),
        ("50", False),
        ("nan", False),
    ],
)
def test_a_number_is_right_within_its_tolerance(typed, is_right):
    assert lesson().steps[1].is_right(typed) is is_right


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (edits.change_settings(model="knn"), "Model"),
        (edits.change_settings(degree=2, C=1e4), "C"),
        (edits.load(built_in("xor", recipe=Recipe(60, 0.0, 2))), "Data set"),
        (edits.move_point(0, (1.0, 1.0)), "Points"),
        (edits.resplit(0.5), "Test split"),
    ],
)
def test_a_task_counts_only_by_its_own_means_and_never_by_a_flag(marked, change, words):
    attempt = tried(lesson().steps[2], edits.change_settings(degree=2), change)._replace(solved=True)
    (row,) = marked(handed_in(Progress("A", attempts={2: attempt}))).rows
    assert row.score == 0 and words in row.notes[0] and row.marks[2].has_picture


def test_test_points_cannot_be_picked_by_hand():
    task = task_of(scene=tried(lesson().steps[2], edits.resplit(0.25)).scene, may_change=("split",))
    scene = tried(task, edits.change_settings(degree=2), edits.resplit(seed=4)).scene
    split = scene.experiment.split
    picked = replace(split, train=np.append(split.train, split.test[1:]), test=split.test[:1])
    assert judge(task, scene).is_solved
    assert (
        "by hand" in judge(task, replace(scene, experiment=replace(scene.experiment, split=picked))).objection
    )


def test_the_best_fit_does_not_stand_for_a_descent_that_never_gets_there():
    slow = tried(lesson().steps[2], edits.change_settings(degree=2, rate=1e-4, steps=20), show=20).scene
    task = task_of(scene=slow, goals=(Goal("at_most", "loss", 0.3),), answer_scene=None, may_change=("rate",))
    assert not judge(task, replace(slow, show="best")).is_solved
    assert judge(task, tried(task, edits.change_settings(rate=2.0)).scene).is_solved


def test_a_hand_in_cannot_ask_for_much_time(marked, monkeypatch):
    monkeypatch.setattr(marking, "SECONDS_A_TASK", 1)
    free = with_step(2, may_change=("steps", "rate"))
    endless = tried(free.steps[2], edits.change_settings(degree=20, steps=10**6, rate=1e-9), show=10**6)
    (row,) = marked(handed_in(replace(all_right(), attempts={2: endless}), free), free).rows
    assert "too long" in row.notes[0] and row.marks[2].is_right is None and row.score == 2


def test_a_mended_lesson_marks_what_still_matches(marked):
    content, (choice, number, *rest) = handed_in(all_right()), lesson().steps
    turned = replace(
        choice, prompt=choice.prompt + "!", options=choice.options[1:] + choice.options[:1], right=1
    )
    (row,) = marked(content, replace(lesson(), steps=(number, turned, *rest))).rows
    assert row.score == 4 and choice.prompt in row.marks[1].worded and "another version" in row.notes[0]
    (row,) = marked(content, with_step(1, prompt=number.prompt + " At 7?")).rows
    assert row.score == 3 and row.marks[1].is_right is None and "“0,5”" in row.notes[-1]


def test_a_task_on_points_allows_only_a_few(marked):
    many = tried(lesson().steps[3], edits.move_point(2, (0.8, 0.9)), edits.remove_points(np.arange(5, 10)))
    for of, score in ((lesson(), 0), (with_step(3, most_points=6), 1)):
        (row,) = marked(handed_in(Progress("A", attempts={3: many}), of), of).rows
        assert row.score == score and ("more than 3 points" in row.marks[3].text) != score


def tampered(change):
    saved = json.loads(handed_in(all_right()))
    change(saved)
    return json.dumps(saved).encode()


def vast_table(saved):
    columns = [{"name": str(n)} for n in range(1_000)]
    saved["experiments"][0]["source"] = {"title": "", "table": {"lines": [0] * 50_000, "columns": columns}}


def vast_model(saved):
    saved["answers"][2]["picture"] = {"data": {"name": "xor", "size": 100_000}, "model": {"degree": 20}}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (lambda: b"", "not a LogitLab hand-in"),
        (lambda: encode(lesson()), "not a LogitLab hand-in"),
        (lambda: b'{"a":' * 100_000, "damaged"),
        (lambda: b"{" + b" " * 3_000_000, "larger than"),
        (lambda: b'{"logitlab_hand_in": 2}', "newer LogitLab"),
        (lambda: handed_in(all_right(), replace(lesson(), title="Other")), "another lesson, “Other”"),
        (
            lambda: handed_in(
                all_right(), replace(lesson(), steps=tuple(replace(s, prompt="?") for s in lesson().steps))
            ),
            "another version",
        ),
        (lambda: tampered(lambda saved: saved["answers"][0].update(reply=4)), "does not fit"),
        (lambda: tampered(lambda saved: saved["answers"].append({"step": 1, "reply": 1})), "does not fit"),
        (lambda: tampered(lambda saved: saved.update(score=4)), "unknown field score"),
        (lambda: tampered(vast_table), "whole table"),
        (
            lambda: tampered(lambda saved: saved["experiments"][0]["source"]["recipe"].update(size=10**6)),
            "limit",
        ),
        (lambda: tampered(vast_model), "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_hand_in_is_a_row_that_says_so_and_takes_little_memory(marked, content, words):
    content, free = content(), with_step(2, may_change=("data", "points"))
    marked(handed_in(all_right()))  # so that imports do not count
    tracemalloc.start()
    try:
        (row,) = marked(content, free).rows
        assert tracemalloc.get_traced_memory()[1] < 60_000_000
    finally:
        tracemalloc.stop()
    assert words in row.notes[0]


@settings(max_examples=120)
@given(st.data())
def test_any_value_of_a_hand_in_may_be_damaged(marked, data):
    saved = json.loads(SAVED_HAND_IN.read_bytes())
    holder, key = data.draw(
        st.sampled_from([(h, k) for h, k in places(saved) if isinstance(k, str) or k < 4])
    )
    if data.draw(st.integers(0, 5)):
        holder[key] = data.draw(ODD_VALUES)
    else:
        del holder[key]
    head, row = table_of(marked(json.dumps(saved).encode(), load(SAVED_LESSON)))
    assert len(row) == len(head) and (row[1] or row[-3])  # a score, or why there is none


@settings(max_examples=150)
@given(st.floats(0, 1), st.integers(0, 30), st.binary(max_size=4))
def test_any_bytes_of_a_hand_in_may_be_damaged(where, cut, put):
    content = handed_in(all_right())
    place = int(where * len(content))
    try:
        progress = HandIns(lesson()).decode(content[:place] + put + content[place + cut :])
    except InputError as error:
        assert str(error).startswith("It ")
    else:
        assert progress.attempts.keys() <= {2, 3}


def test_students_text_stays_text(marked):
    work = Progress("\u202e=cmd|' /C x'!A0\x1b[2J", {1: "@x", 4: '\t＝1+1\r\n"b";+2,<b>c</b>\u2028d\u2066'})
    _, row = table_of(marked(handed_in(work)))
    assert (row[0], row[4], row[7]) == ("'=cmd|' /C x'!A0[2J", "0", "'＝1+1 \"b\";'+2,<b>c</b> d")


def test_the_command_marks_a_folder_without_qt(tmp_path):
    write_class(tmp_path)
    (tmp_path / "fay").mkdir()
    (tmp_path / "fay" / "work.LOGITWORK").write_bytes(handed_in(all_right("Fay")))
    (tmp_path / "essay.pdf").touch()
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe.logitwork")
    code = "import sys; from logitlab.cli import main; sys.exit(main() or 'PySide6' in sys.modules)"
    arguments = ["mark", ASSIGNMENT, tmp_path, tmp_path / "ada.logitwork", "-o", tmp_path / "marks.csv"]
    done = subprocess.run(
        [sys.executable, "-c", code, *arguments], capture_output=True, encoding="utf-8", check=True
    )
    head, *rows = csv.reader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines())
    assert head[:4] == ["Name", "Score", "Out of", "1. Which extra term would separate the classes?"]
    assert [row[:7] for row in rows[:6]] == [
        ["Ada", "4", "4", "1", "1", "1", "1"],
        ["Ben", "4", "4", "1", "1", "1", "1"],
        ["Ben", "0", "4", "0", "0", "0", ""],
        ["Dana", "2", "4", "1", "1", "0", ""],
        ["Fay", "4", "4", "1", "1", "1", "1"],
        ["陈静", "3", "4", "0", "1", "1", "1"],
    ]
    assert (
        "same name" in rows[1][-3]
        and all(row[-3] and not row[1] for row in rows[6:])
        and rows[-1][0] == "Eli"
    )
    assert "1 other file was passed over" in done.stderr and "marked: 6 of" in done.stdout


def test_the_command_writes_semicolons_on_request(tmp_path):
    write_class(tmp_path)
    tables = []
    for separator, options in ((",", []), (";", ["--decimal-comma"])):
        assert main(["mark", str(ASSIGNMENT), str(tmp_path), *options, "-o", str(tmp_path / "m.csv")]) == 0
        lines = (tmp_path / "m.csv").read_text("utf-8-sig").splitlines()
        tables.append(list(csv.reader(lines, delimiter=separator)))
    assert tables[0] == tables[1] and tables[1][1][:3] == ["Ada", "4", "4"]


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere the shell does it")
def test_the_command_expands_a_star(tmp_path, capsys):
    (folder := tmp_path / "week [3]").mkdir()
    write_class(folder)
    assert main(["mark", str(ASSIGNMENT), str(folder / "ad*.logitwork"), "-o", str(folder / "m.csv")]) == 0
    assert "1 of 1" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("title", "name"), [("Con", "Con_"), ("aux.", "aux_"), ("Con: a?", "Con a"), ("a" * 300, "a" * 100)]
)
def test_a_suggested_name_is_one_that_windows_allows(title, name):
    assert file_name(title) == name


def test_the_command_refuses_what_it_cannot_use(tmp_path, capsys):
    (copy := tmp_path / "copy.logitlesson").write_bytes(encode(students_copy(lesson())))
    for arguments, words in (
        ((copy, SAVED_HAND_IN, "-o", tmp_path / "a.csv"), "students’ copy"),
        ((ASSIGNMENT, tmp_path, "-o", tmp_path / "a.csv"), "no hand-ins"),
        ((ASSIGNMENT, tmp_path / "gone", "-o", tmp_path / "a.csv"), "no file or folder"),
        ((ASSIGNMENT, tmp_path / ("x" * 300), "-o", tmp_path / "a.csv"), "no file or folder"),
        ((ASSIGNMENT, SAVED_HAND_IN, "-o", copy), "must end in .csv"),
        ((ASSIGNMENT, SAVED_HAND_IN, "-o", tmp_path / "gone" / "a.csv"), "no folder"),
    ):
        assert main(["mark", *map(str, arguments)]) == 2 and words in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [copy]


def test_the_manual_lists_every_key():
    docs = Path(__file__).parents[2] / "docs"
    pages = {
        "homework": (hand_in.SavedHandIn, hand_in.SavedAnswer),
        "teaching": (schema.SavedLesson, schema.SavedStep),
    }
    for page, shapes in pages.items():
        manual = (docs / f"{page}.md").read_text("utf-8")
        assert [key for shape in shapes for key in shape.__struct_fields__ if f"`{key}`" not in manual] == []
