import threading
import time

import numpy as np
import pytest
from PySide6.QtCore import QObject
from shiboken6 import delete

from logitlab.cancel import checkpoint
from logitlab.errors import InputError
from logitlab.ui.scheduler import Lane, Pace, scheduler
from tests.driver import pause, wait_until
from tests.references import problem_of


@pytest.fixture
def lane(qapp):
    owner = QObject()
    made = Lane(owner)
    yield made
    made.close()


class Held:
    """Work that runs until it is let go, or stopped."""

    def __init__(self):
        self.began, self.let_go, self.ended = threading.Event(), threading.Event(), threading.Event()

    def __call__(self):
        self.began.set()
        try:
            while not self.let_go.wait(0.001):
                checkpoint()
        finally:
            self.ended.set()
        return "held"


@pytest.mark.parametrize("pace", Pace)
def test_even_instant_work_never_reports_from_inside_the_call(lane, pace):
    results = []
    for count in range(3):
        lane.request(lambda: "done", results.append, pace)
        time.sleep(0.02)
        assert len(results) == count
        wait_until(lambda: not lane.busy)
    assert results == ["done"] * 3


def test_old_work_is_stopped_those_between_are_dropped_and_the_newest_reports(lane):
    results, held = [], Held()
    lane.request(held, results.append)
    wait_until(held.began.is_set)
    lane.request(lambda: "between", results.append)
    lane.request(lambda: "newest", results.append)
    wait_until(lambda: not lane.busy)
    assert results == ["newest"]


def test_young_work_may_finish_first(lane, monkeypatch):
    monkeypatch.setattr("logitlab.ui.scheduler._GRACE", 60)
    results, held = [], Held()
    lane.request(held, results.append)
    wait_until(held.began.is_set)
    lane.request(lambda: "newest", results.append)
    held.let_go.set()
    wait_until(lambda: not lane.busy)
    assert results == ["held", "newest"]


def test_work_on_the_same_subject_is_never_stopped(lane):
    results, held = [], Held()
    lane.request(held, results.append, subject="run")
    wait_until(held.began.is_set)
    lane.request(lambda: "next frame", results.append, subject="run")
    pause(400)
    held.let_go.set()
    wait_until(lambda: not lane.busy)
    assert results == ["held", "next frame"]


def test_a_question_is_not_answered_twice(lane):
    results = []
    for question in ("a", "a", "b"):
        lane.request(lambda asked=question: asked, results.append, question=question)
        wait_until(lambda: not lane.busy)
    assert results == ["a", "b"]


def test_a_stream_reports_its_pieces_so_far_and_then_all(lane):
    reports, held = [], Held()

    def work():
        yield "first"
        yield held()

    lane.stream(work, reports.append)
    wait_until(lambda: reports)
    assert reports == [["first"]] and lane.busy
    held.let_go.set()
    wait_until(lambda: not lane.busy)
    assert reports[-1] == ["first", "held"]


def test_a_piece_on_the_heels_of_another_is_reported_while_the_next_takes_long(lane):
    reports, seen, held = [], threading.Event(), Held()

    def work():
        yield "first"
        seen.wait()
        time.sleep(0.02)
        yield "second"
        yield held()

    lane.stream(work, lambda pieces: (reports.append(pieces), seen.set()))
    wait_until(lambda: reports[-1:] == [["first", "second"]], seconds=5)
    assert lane.busy
    held.let_go.set()


def test_patient_work_waits_for_a_pause_in_the_editing(lane, monkeypatch):
    results = []
    monkeypatch.setattr(scheduler()._editing, "isActive", lambda: True)
    lane.request(lambda: "done", results.append, Pace.IN_A_PAUSE)
    pause(50)
    assert results == []
    monkeypatch.undo()
    scheduler().note_edit()
    wait_until(lambda: results)


def test_work_stops_and_never_reports_once_its_owner_is_gone(qapp):
    owner, held = QObject(), Held()
    Lane(owner).request(held, pytest.fail)
    wait_until(held.began.is_set)
    delete(owner)
    wait_until(held.ended.is_set)
    pause(20)


def test_bad_input_is_refused_in_words(lane):
    def bad():
        raise InputError("No such column.")

    refusals = []
    lane.refused.connect(refusals.append)
    lane.request(bad, pytest.fail)
    wait_until(lambda: refusals)
    assert refusals == ["No such column."]


def test_a_saturated_sigmoid_gives_its_limit_without_a_warning(lane):
    (objective,) = problem_of(np.array([[-1.0], [1.0]]), np.array([0, 1]), penalty="none").objectives
    results = []
    lane.request(lambda: objective.gradient(np.array([0, 1e6])), results.append)
    wait_until(lambda: not lane.busy)
    assert results[0].tolist() == [0, 0]
