"""Undo and redo."""

import numpy as np
import pytest

from logitlab.data.selection import Selection
from logitlab.data.source import built_in
from logitlab.errors import InputError
from logitlab.experiment import edits
from logitlab.experiment import store as store_module
from logitlab.experiment.document import Experiment
from logitlab.experiment.open_view import OpenView
from logitlab.experiment.store import Store
from logitlab.experiment.unsaved import is_unsaved


@pytest.fixture
def store():
    return Store(Experiment.opening())


def undo_count(store):
    return len(list(iter(store.undo, False)))


def test_undo_and_redo_walk_the_same_states(store):
    states = [store.experiment]
    for edit in (edits.move_point(0, (1, 2)), edits.change_settings(degree=3), edits.clear()):
        assert store.apply(edit)
        states.append(store.experiment)
    assert store.undo_label == "Clear points"
    assert [store.undo() and store.experiment for _ in range(4)] == [*states[-2::-1], False]
    assert store.redo_label == "Move point"
    assert [store.redo() and store.experiment for _ in range(4)] == [*states[1:], False]


def test_a_gesture_is_one_entry(store):
    for _ in range(2):
        for x in range(5):
            store.apply(edits.move_point(0, (x, store.experiment.data.points[0, 1] + 1)), "drag")
        store.end_gesture()
    assert undo_count(store) == 2
    assert store.experiment == Experiment.opening()


def test_what_changes_nothing_leaves_no_entry(store):
    assert not store.apply(edits.change_settings(degree=1))
    with pytest.raises(InputError):
        store.apply(edits.change_settings(degree=21))
    store.apply(edits.change_settings(degree=2), "slider")
    store.apply(edits.change_settings(degree=1), "slider")
    assert undo_count(store) == 0


def test_a_new_edit_ends_redo(store):
    store.apply(edits.clear())
    store.undo()
    store.apply(edits.add_class())
    assert not store.redo()


@pytest.mark.parametrize(("limit", "value"), [("_MAX_ENTRIES", 5), ("_MAX_POINT_BYTES", 16_000)])
def test_history_is_bounded(store, monkeypatch, limit, value):
    monkeypatch.setattr(store_module, limit, value)
    for x in range(30):
        store.apply(edits.move_point(0, (x, 0)))
    assert 5 <= undo_count(store) <= 6


LOOKED = OpenView("weights", {"units": "data"}, (3, 4))


def look(store):
    for edit in (edits.open_view("weights"), edits.choose("units", "data"), edits.mark(3, 4)):
        assert store.apply(edit)
    assert store.experiment.open_view == LOOKED


def test_looking_is_neither_an_entry_nor_unsaved_work(store):
    look(store)
    assert undo_count(store) == 0
    assert not any(is_unsaved(store.experiment, Experiment.opening(), has_file) for has_file in (False, True))


def test_the_open_view_stays_through_undo_and_does_not_end_redo(store):
    for edit in (edits.change_settings(degree=2), edits.move_point(3, (0, 0))):
        store.apply(edit)
    store.undo()
    look(store)
    assert store.redo() and store.experiment.open_view == LOOKED
    assert undo_count(store) == 2 and store.experiment.open_view == LOOKED


def test_marking_in_mid_gesture_does_not_split_it(store):
    store.apply(edits.change_settings(degree=2), "slider")
    look(store)
    store.apply(edits.change_settings(degree=3), "slider")
    assert undo_count(store) == 1


@pytest.mark.parametrize(
    "change",
    [
        edits.remove_points(np.array([0])),
        edits.load(built_in("iris", Selection(classes=("virginica", "setosa")))),
    ],
    ids=["fewer rows", "as many other rows"],
)
def test_marks_go_when_the_rows_change(change):
    store = Store(Experiment.of(built_in("iris", Selection(classes=("versicolor", "setosa")))))
    for act in (lambda: store.apply(change), store.undo, store.redo):
        store.apply(edits.open_view("weights").then(edits.mark(3)))
        assert act() and store.experiment.open_view == OpenView("weights")
