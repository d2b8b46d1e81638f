import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from logitlab.data.catalogue import Recipe
from logitlab.data.source import built_in, from_table
from logitlab.data.table import Table
from logitlab.errors import InputError
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.experiment.open_view import OpenView
from logitlab.experiment.settings import Settings
from logitlab.lessons import file_format
from logitlab.lessons.course import course, find_lesson, listings
from logitlab.lessons.file_format import decode, encode, load
from logitlab.lessons.goals import Goal
from logitlab.lessons.lesson import MAX_MARKED, Lesson, Scene, Step
from logitlab.lessons.quantities import QUANTITIES
from logitlab.lessons.quantity import Shown
from logitlab.lessons.text import Blank, read_blanks
from logitlab.training.run import Run

# Never regenerate it: lessons that teachers saved in format 1 must open for good.
FORMAT_1 = Path(__file__).parent / "fixtures" / "format-1.logitlesson"
TYPED = course()["separation"].read_bytes()
ODD_VALUES = st.sampled_from(
    [
        None,
        True,
        -1,
        0,
        1,
        3,
        2**31,
        2**70,
        0.5,
        -1e308,
        "",
        "play",
        "../x",
        "x" * 2_000,
        [],
        [[]],
        [9, 9],
        {},
        {"a": 1},
    ]
)


def typed(step="", top=""):
    return f'logitlab_lesson = 1\ntitle = "T"\n{top}\n[[steps]]\n{step}'.encode()


def test_a_lesson_of_format_1_still_opens():
    lesson = load(FORMAT_1)
    question, task = lesson.steps
    assert (lesson.title, question.text) == ("Première leçon", "It gets {train} & {test:2} <b>right</b>.")
    scene = question.scene
    unasked = ("numbers", "timeline", "classes", "view-controls", "caption")  # what Present showed then
    assert (scene.show, scene.controls) == (7, ("degree", *unasked))
    assert scene.experiment.open_view == OpenView("sigmoid", {}, (2,))
    assert scene.experiment.data.points[:2].tolist() == [[0, 0], [1, 1]]
    assert scene.experiment.data.classes == ("no", "yes") and scene.experiment.split.test.tolist() == [6, 2]
    assert [model.model for model in scene.experiment.models] == ["logistic", "knn"]
    assert question.answer_scene.show == "play"
    assert task.goals == (Goal("at_least", "train", 1),) and task.answer_scene.experiment.settings.degree == 4


@pytest.mark.parametrize("name", course())
def test_each_lesson_of_the_course_survives_saving(name):
    lesson = load(course()[name])
    assert decode(encode(lesson)) == lesson and 5 <= len(lesson.steps) <= 8
    assert any(step.goals for step in lesson.steps)


def test_a_step_does_not_depend_on_those_before_it():
    start, *steps = TYPED.split(b"[[steps]]")
    assert decode(b"[[steps]]".join([start, *reversed(steps)])).steps == decode(TYPED).steps[::-1]


def test_the_open_view_is_kept_until_a_key_changes_it_and_new_data_drops_only_its_marks():
    start = '[start]\npanel = "weights"\nchoices = { units = "data", line = [1, 0.5] }\nmarked = [1]'
    steps = ["", 'set = { data = { name = "xor" } }', 'prompt = "?"\nthen = { panel = "", choices = {} }']
    lesson = decode(typed("\n[[steps]]\n".join(steps), start))
    choices = {"units": "data", "line": (1, 0.5)}
    assert [step.scene_at(True).experiment.open_view for step in lesson.steps] == [
        OpenView("weights", choices, (1,)),
        OpenView("weights", choices),
        OpenView(None, {}, (1,)),
    ]
    assert decode(encode(lesson)) == lesson


def test_only_so_many_marks_are_saved():
    experiment = Experiment.of(built_in("xor", recipe=Recipe(2_000, 0, 0)))
    scene = Scene(edits.mark(*np.arange(2_000)).apply(experiment))
    (step,) = decode(encode(Lesson("T", (Step("", "", scene),)))).steps
    assert step.scene.experiment.open_view.marked == tuple(range(MAX_MARKED))


def test_half_an_emoji_does_not_stop_saving():
    lesson = Lesson("T\ud83d", (Step("", "a\ud83d", Scene(Experiment.opening())),))
    assert decode(encode(lesson)).steps[0].text == "a?"


def test_a_saved_lesson_holds_shared_data_once_and_no_unused_column():
    columns = {"x": np.arange(6.0), "pupil": np.array(list("uvwxyz")), "label": np.array(list("ababab"))}
    table = Table.from_columns({**columns, "pupil": np.char.add(columns["pupil"], "-private")})
    experiment = Experiment.of(from_table("Marks", table))
    steps = [Step("", "", Scene(edits.change_settings(degree=np.int64(d)).apply(experiment))) for d in (1, 2)]
    content = encode(Lesson("T", tuple(steps)))
    assert len(json.loads(content)["experiments"]) == 1 and b"private" not in content
    first, second = (step.scene.experiment for step in decode(content).steps)
    assert first.data is second.data and first.data == experiment.data and second.settings.degree == 2


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "not a LogitLab lesson"),
        (b"\x89PNG\xff", "not a LogitLab lesson"),
        (b'{"logitlab": 1}', "not a LogitLab lesson"),
        (b'{"logitlab_lesson": 99, "new": 1}', "newer LogitLab"),
        (b'{"a":' * 100_000, "cannot be used"),
        (b"logitlab_lesson = 1\na = " + b"[\n" * 50_000, "cannot be used"),
        (typed(top="a" + ".a" * 5_000 + " = 1"), "2,000 a line"),
        (typed('run = "import os"'), "unknown field run"),
        (typed('set = { data = { name = "../../etc/passwd" } }'), "step 1: The data must be one of clouds"),
        (typed('set = { data = { name = "iris", seed = 1 } }'), "no size, noise or seed"),
        (typed('set = { data = { name = "xor", size = 1000000 } }'), "<= 100000"),
        (typed('set = { data = { name = "iris", features = ["wing"] } }'), "no column “wing”"),
        (typed("set = { data = 0 }"), "not among the lesson’s experiments"),
        (typed("set = { model = { dergee = 2 } }"), "no setting “dergee”"),
        (typed("set = { model = { degree = 99 } }"), "from 1 to 20"),
        (typed("set = { model = { C = nan } }"), "C must be"),
        (typed("set = { split = { share = nan } }"), "test size"),
        (typed(f"set = {{ model = {{ C = {10**400} }} }}"), "out of range"),
        (typed(f"set = {{ split = {{ share = {10**400} }} }}"), "out of range"),
        (typed("set = { model = { C = 1979-05-27 } }"), "Expected float"),
        (typed("set = { active = 1 }"), "not among its models"),
        (typed("set = { choices = { cost = nan } }"), "choices"),
        (typed("set = { choices = { line = [1, inf] } }"), "choices"),
        (typed("set = { marked = [100] }"), "marked point"),
        (typed("set = { move = [{ row = 100, to = [0, 0] }] }"), "moved point"),
        (typed("set = { move = [{ row = 1, to = [nan, 0] }] }"), "Expected float"),
        (typed("set = { axes = [1, 1] }"), "axes"),
        (typed("set = { axes = [0, 2] }"), "axes"),
        (typed("set = { bounds = [1, 1, 0, 2] }"), "cannot be drawn"),
        (typed('goals = [{ goal = "eval" }]'), "must be one of at_least"),
        (typed('goals = [{ goal = "at_most", of = "__class__" }]'), "live number"),
        (typed('prompt = "Do it"\ngoals = [{ goal = "converges" }]'), "its solution"),
        (typed("[[steps]]\n" * 100), "“steps” has more entries than the limit of 100"),
        (typed(f'title = "{"a" * 1_000}"'), r"“steps\[0\].title” is longer than the limit of \d+ characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_file_is_refused_with_its_cause(content, words):
    with pytest.raises(InputError, match=words):
        decode(content)


def test_a_small_file_cannot_ask_for_much_work():
    moves = ", ".join(["{ row = 0, to = [0, 0] }"] * 20)
    start = '[start]\ndata = { name = "xor", size = 100000 }'
    with pytest.raises(InputError, match=r"step 3.*limit of 10,000,000 values"):
        decode(typed("[[steps]]\n".join([f"set = {{ move = [{moves}] }}\n"] * 50), start))


def test_the_size_limit_holds_for_reading_and_for_writing(monkeypatch):
    lesson = load(FORMAT_1)
    monkeypatch.setattr(file_format, "MAX_LESSON_BYTES", 1_000)
    for attempt in (lambda: load(FORMAT_1), lambda: encode(lesson)):
        with pytest.raises(InputError, match="larger than the limit"):
            attempt()


def refused_or_playable(content):
    with suppress(InputError):
        lesson = decode(content)
        assert decode(encode(lesson)) == lesson
        for scene in (lesson.steps[page.step].scene_at(page.answered) for page in lesson.pages[:3]):
            experiment = scene.experiment
            experiment.viewport.positions(experiment.data)[list(experiment.open_view.marked)]
            run = Run(experiment.data, experiment.split, experiment.settings)
            shown = run.best and Shown(run, run.best, experiment.source, experiment.open_view.marked)
            names = [name for name, quantity in QUANTITIES.items() if not quantity.slow]
            assert not {"nan", "inf"} & set(read_blanks(map(Blank, names), [shown]).values())


def places(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from places(value[key])


@settings(max_examples=200)
@given(st.data())
def test_any_value_may_be_damaged(data):
    table = json.loads(FORMAT_1.read_bytes())
    holder, key = data.draw(st.sampled_from(list(places(table))))
    if data.draw(st.integers(0, 5)):
        holder[key] = data.draw(ODD_VALUES)
    else:
        del holder[key]
    refused_or_playable(json.dumps(table).encode())


@settings(max_examples=120)
@given(
    st.sampled_from([TYPED, FORMAT_1.read_bytes()]),
    st.floats(0, 1),
    st.integers(0, 30),
    st.binary(max_size=4),
)
def test_any_bytes_may_be_damaged(content, where, cut, put):
    place = int(where * len(content))
    refused_or_playable(content[:place] + put + content[place + cut :])


def test_lessons_are_found_by_name_number_or_path(tmp_path):
    assert (
        find_lesson("Descent") == find_lesson(str(list(course()).index("descent") + 1)) == course()["descent"]
    )
    assert find_lesson(str(FORMAT_1)) == find_lesson(FORMAT_1) == FORMAT_1
    assert [each.title for each in listings()] == [load(path).title for path in course().values()]
    for missing in ("calculus", "", "x" * 5_000, tmp_path):
        with pytest.raises(InputError, match=", ".join(course())):
            find_lesson(missing)
    with pytest.raises(InputError, match="could not be read"):
        load(tmp_path / "gone.logitlesson")


def test_settings_are_kept_where_they_are_another_kinds_defaults():
    compared = [
        (Settings(),),
        (Settings(model="network"),),
        (Settings(model="network", optimizer="adam", C=100.0),),
        (Settings(optimizer="adam", C=100.0), Settings(model="network")),
    ]
    steps = (Step("", "", Scene(replace(Experiment.opening(), models=models))) for models in compared)
    reopened = decode(encode(Lesson("Kinds", tuple(steps))))
    assert [step.scene.experiment.models for step in reopened.steps] == compared
