import json
from dataclasses import fields, replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from logitlab import limits
from logitlab.data.catalogue import CATALOGUE
from logitlab.data.column_uses import column_uses
from logitlab.data.listing import Listing
from logitlab.data.reading import parse_table
from logitlab.data.selection import Selection
from logitlab.data.source import blank, built_in, from_table, reselected
from logitlab.errors import InputError
from logitlab.experiment import edits, file_format, restoring, saving
from logitlab.experiment.document import Experiment
from logitlab.experiment.file_format import decode, encode
from logitlab.experiment.lock import set_lock
from logitlab.experiment.open_view import OpenView
from logitlab.experiment.restoring import from_saved
from logitlab.experiment.saving import to_saved
from logitlab.experiment.settings import SETTINGS, Settings
from logitlab.experiment.viewport import Viewport
from logitlab.explain.picture import picture_of
from logitlab.training.run import run_to

TABLE = (
    "name,<b>x</b>,身高,odd,sex,passed\nAnn,1.5,170,inf,f,no\nBo,NA,171,2,m,yes\nCy,3.25,165,?,m,yes\n"
    "Di,0.1,180,oops,f,no\nEd,2.2,172,1,m,Yes\nFlo,2.4,169,1,f,no\nGus,1.9,175,1,m,yes\n"
)
FORMAT_1 = Path(__file__).parent / "fixtures" / "format-1.logitlab"
FORMAT_2 = FORMAT_1.with_name("format-2.logitlab")


def own_table(selection=None):
    return from_table("marks.csv", parse_table(TABLE), selection)


SOURCES = [
    own_table,
    lambda: own_table(Selection("passed", ("sex",))),
    lambda: own_table(Selection("passed", ("身高", "sex", "<b>x</b>"))),
    lambda: built_in("xor"),
    lambda: built_in("penguins"),
    blank,
]
models = st.builds(
    Settings,
    **{name: st.sampled_from(list(each.options)) for name, each in SETTINGS.items() if each.options},
    degree=st.integers(1, 3),
    C=st.floats(1e-3, 1e3),
    threshold=st.floats(0.01, 0.99),
    rate=st.none() | st.floats(1e-3, 1),
    steps=st.integers(0, 12),
    seed=st.integers(0, limits.MAX_SEED),
    standardize=st.booleans(),
    start=st.sampled_from(["random", "zeros"]),
)
choices = st.booleans() | st.integers(-9, 9) | st.text(max_size=3) | st.tuples(st.floats(-1e300, 1e300))
switches = {field.name: st.booleans() for field in fields(Viewport) if field.type is bool}
del switches["on_plane"]  # which has its own edit


@st.composite
def experiments(draw):
    experiment = Experiment.of(draw(st.sampled_from(SOURCES))())
    place = st.tuples(*[st.floats(-1e6, 1e6)] * len(experiment.data.features))
    for edit in [
        edits.resplit(draw(st.floats(0, 0.4)), draw(st.integers(0, limits.MAX_SEED))),
        *(
            edits.add_points(np.array([each]), draw(st.integers(0, 1)))
            for each in draw(st.lists(place, max_size=4))
        ),
        edits.rename_class(0, "<" + draw(st.text(max_size=5))),
        edits.open_view(draw(st.none() | st.text(min_size=1, max_size=5))),
        edits.choose("any", draw(choices)),
        edits.zoom(draw(st.floats(0.1, 10))),
        edits.change_viewport(**draw(st.fixed_dictionaries(switches))),
        edits.show_plane(draw(st.booleans())),
    ]:
        experiment = set_lock(False).then(edit).apply(experiment)
    if len(experiment.data) and draw(st.booleans()):
        experiment = set_lock(False).then(edits.remove_points(np.array([0]))).apply(experiment)
    compared = tuple(draw(st.lists(models, min_size=1, max_size=4)))
    return replace(experiment, models=compared, active=draw(st.integers(0, len(compared) - 1)))


def cells(experiment):
    source = experiment.source
    uses = column_uses(source.table, source.selection, experiment.data) if source.table else []
    others = [use.column for use in uses if use.role == "unused"]
    listing = Listing(source, experiment.data, experiment.split, others)
    columns = range(len(listing.headings))
    return [[listing.line(row), *(listing.text(row, at) for at in columns)] for row in range(len(listing))]


def outcome(experiment, step):
    try:
        run, frame = run_to(experiment, step)
    except InputError as error:
        return str(error)
    shading = picture_of(run, frame, experiment.viewport, (24, 16), None).shading
    colours = [each[shading.codes].tobytes() for each in (shading.favourite, shading.lead)]
    return frame.step, frame.loss, frame.train_accuracy, frame.test_accuracy, colours


@settings(max_examples=60)
@given(experiments(), st.none() | st.integers(0, 15))
def test_it_reopens_to_the_same_picture_and_numbers(experiment, step):
    content = encode(experiment, step)
    reopened, reopened_step = decode(content)
    assert (reopened, reopened_step) == (experiment, step) == from_saved(to_saved(experiment, step))
    assert reopened.data.points.tobytes() == experiment.data.points.tobytes()
    assert cells(reopened) == cells(experiment)
    assert outcome(reopened, step) == outcome(experiment, step)
    assert encode(reopened, step) == content


@given(st.lists(st.floats(-1e100, 1e100), min_size=2, max_size=2))
def test_floats_are_exact(place):
    experiment = edits.add_points(np.array([place]), 0).apply(Experiment.of(blank()))
    assert decode(encode(experiment, None))[0].data.points.tobytes() == np.array(place).tobytes()


@pytest.mark.parametrize("name", CATALOGUE)
def test_a_built_in_set_can_still_be_adjusted(name):
    experiment = Experiment.of(built_in(name))
    content = encode(experiment, None)
    source = decode(content)[0].source
    assert "table" not in json.loads(content)["source"]
    assert source.table.names == experiment.source.table.names
    assert reselected(source, source.selection).data == experiment.data


def test_a_users_table_keeps_its_other_columns():
    source = decode(encode(Experiment.of(own_table()), None))[0].source
    other = Selection("sex", ("身高",))
    assert reselected(source, other).data == own_table(other).data


def test_a_table_that_is_too_large_leaves_its_points(monkeypatch):
    experiment = Experiment.of(own_table())
    whole = encode(experiment, None)
    for module, limit, value in (
        (saving, "MAX_KEPT_CELLS", 10),
        (file_format, "MAX_FILE_BYTES", len(whole) - 1),
    ):
        with monkeypatch.context() as patch:
            patch.setattr(module, limit, value)
            reopened = decode(encode(experiment, None))[0]
        assert reopened == experiment and reopened.source.table is None


def test_limits_hold_both_ways(monkeypatch):
    content = encode(Experiment.opening(), None)
    monkeypatch.setattr(restoring, "MAX_ROWS", 99)
    with pytest.raises(InputError, match="more rows than the limit"):
        decode(content)
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 1000)
    for refused in lambda: decode(content), lambda: encode(Experiment.opening(), None):
        with pytest.raises(InputError, match="larger than the limit"):
            refused()


def test_numbers_of_other_types_and_broken_text_can_be_saved():
    experiment = edits.change_settings(k=np.int64(3), degree=2.0, C=np.float64(0.5)).apply(
        Experiment.opening()
    )
    experiment = replace(experiment, source=replace(experiment.source, title="caf\udce9.csv"))
    reopened = decode(encode(experiment, None))[0]
    assert (reopened.models, reopened.source.title) == (experiment.models, "caf?.csv")


def test_a_format_1_file_opens_for_good():
    experiment, step = decode(FORMAT_1.read_bytes())
    assert experiment.data.features == ("<b>x</b>", "身高") and experiment.data.classes == ("no", "yes")
    assert experiment.data.points[[0, -1]].tolist() == [[1.5, 170], [0.1 + 0.2, 168]]
    assert experiment.data.labels.tolist() == [0, 1, 0, 1, 0, 1, 1]
    assert (experiment.split.train.tolist(), experiment.split.test.tolist()) == ([4, 1, 0, 2, 6], [3, 5])
    assert experiment.models == (
        Settings(model="knn", k=3),
        Settings(degree=2, C=10, optimizer="adam", rate=0.1),
    )
    assert (experiment.active, step, experiment.viewport.ring_mistakes) == (1, 7, True)
    assert cells(experiment)[1] == ["3", "missing value", "yes", "", "171", "Bo", "2", "m"]
    assert experiment.open_view == OpenView()


def test_a_format_2_file_opens_for_good():
    experiment, step = decode(FORMAT_2.read_bytes())
    choices = {"on": True, "row": 1, "cost": 2.5, "units": "data", "line": (1.0, -0.5)}
    assert experiment.open_view == OpenView("weights", choices, (6, 0))
    assert list(map(type, experiment.open_view.choices.values())) == list(map(type, choices.values()))
    assert (replace(experiment, open_view=OpenView()), step) == decode(FORMAT_1.read_bytes())


def test_a_choice_or_mark_that_no_file_may_hold_does_not_stop_a_save():
    choices = {"nan": (np.nan,), "inf": np.inf, "long": "x" * 5_000, "half": "\ud83d", "kept": np.int64(2)}
    experiment = replace(Experiment.opening(), open_view=OpenView("later", choices, (np.int64(5), 100)))
    assert decode(encode(experiment, None))[0].open_view == OpenView("later", {"kept": 2}, (5,))


def changed(path, value, content=None):
    saved = part = json.loads(content or FORMAT_1.read_bytes())
    for key in path[:-1]:
        part = part[key]
    if value is ...:
        del part[path[-1]]
    else:
        part[path[-1]] = value
    return json.dumps(saved).encode()


def test_missing_keys_take_their_defaults_and_unknown_ones_are_passed_over():
    assert decode(changed(("models", 1), {"later": 1}))[0].settings == Settings()
    assert not decode(changed(("view", "ring_mistakes"), ...))[0].viewport.ring_mistakes
    unknown = decode(changed(("source", "built_in"), "later", encode(Experiment.opening(), None)))[0]
    assert (
        unknown.data == replace(Experiment.opening().data, outcome="class") and unknown.source.recipe is None
    )


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "cut short"),
        (FORMAT_1.read_bytes()[:400], "cut short"),
        (b'{"a": 1}', "not a LogitLab experiment"),
        (b'{"a":' + b"[" * 100_000, "not a LogitLab experiment"),
        (b'{"logitlab": 99, "models": "other"}', "newer LogitLab"),
        (changed(("models",), []), "models"),
        (changed(("models",), [{}] * 5), "models"),
        (changed(("models", 0, "degree"), 21), "Degree must be from 1 to 20"),
        (changed(("open_view",), {"marked": [7]}), "marked point"),
        (changed(("open_view",), {"marked": [-1]}), "marked point"),
        (changed(("open_view",), {"choices": dict.fromkeys(range(201), 1)}), "choices"),
        (changed(("open_view",), {"choices": {"a": "x" * 1_001}}), "choices"),
        (changed(("open_view",), {"choices": {"a": [0] * 30_000}}), "choices"),
        (changed(("open_view",), {"choices": {"a": [7.5]}}).replace(b"[7.5]", b"[1e999]"), "choices"),
        (changed(("active",), 2), "model in use"),
        (changed(("step",), -1), "step"),
        (changed(("view", "axes"), [0, 0]), "axes"),
        (changed(("view", "bounds"), [1, 1, 0, 1]), "bounds"),
        (changed(("data", "labels", 0), 2), "label"),
        (changed(("data", "values", 0, 0), 1e200), "not within"),
        (changed(("data", "values", 0, 0), None), "values"),
        (changed(("data", "table_rows", 0), 7), "row that its table"),
        (changed(("data", "table_rows", 0), 2), "row that its table"),
        (changed(("split", "test", 0), 0), "exactly once"),
        (changed(("source", "selection", "label"), "other"), "chosen columns"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(content, words):
    with pytest.raises(InputError, match=words):
        decode(content)


def paths(part, path=()):
    keys = part if isinstance(part, dict) else range(min(len(part), 6)) if isinstance(part, list) else ()
    return [found for key in keys for found in [(*path, key), *paths(part[key], (*path, key))]]


def is_refused_or_usable(content):
    try:
        experiment, step = decode(content)
    except InputError as error:
        assert str(error).endswith(".") and "\n" not in str(error)
    else:
        cells(experiment)
        outcome(edits.change_settings(steps=3).apply(experiment), step)
        assert decode(encode(experiment, step)) == (experiment, step)


SOUND = [FORMAT_2.read_bytes(), encode(Experiment.opening(), None)]
junk = st.sampled_from(
    [..., None, True, -2, -1, 0, 1, 3, 2**31, 2**70, 1e308, -1e100, 0.5, "", "iris", [], [0], {}]
)


@settings(max_examples=500)
@given(st.sampled_from([(each, path) for each in SOUND for path in paths(json.loads(each))]), junk)
def test_any_changed_value_is_refused_or_usable(place, value):
    is_refused_or_usable(changed(place[1], value, place[0]))


@given(st.integers(0, len(SOUND[0])), st.integers(0, 6), st.binary(max_size=3))
def test_any_changed_bytes_are_refused_or_usable(at, length, new):
    is_refused_or_usable(SOUND[0][:at] + new + SOUND[0][at + length :])
