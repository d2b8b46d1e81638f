"""Undo and redo."""

import pytest

from logitlab.errors import InputError
from logitlab.experiment import edits
from logitlab.experiment import store as store_module
from logitlab.experiment.document import Experiment
from logitlab.experiment.store import Store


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
