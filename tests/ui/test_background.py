import threading

import numpy as np
import pytest
from PySide6.QtCore import QObject

from logitlab.cancel import checkpoint
from logitlab.errors import InputError
from logitlab.ui.scheduler import Background
from tests.driver import wait_until
from tests.references import problem_of


@pytest.fixture
def background(qapp):
    owner = QObject()
    made = Background(owner, "test")
    yield made
    made.close()


def test_replaced_work_stops_and_never_reports(background):
    results, began = [], threading.Event()

    def endless():
        began.set()
        while True:
            checkpoint()

    background.run(endless, results.append)
    assert began.wait(10)
    background.run(lambda: "newest", results.append)
    wait_until(lambda: not background.busy)
    assert results == ["newest"]


def test_bad_input_is_refused_in_words(background):
    def bad():
        raise InputError("No such column.")

    refusals = []
    background.refused.connect(refusals.append)
    background.run(bad, pytest.fail)
    wait_until(lambda: refusals)
    assert refusals == ["No such column."]


def test_a_saturated_sigmoid_gives_its_limit_without_a_warning(background):
    (objective,) = problem_of(np.array([[-1.0], [1.0]]), np.array([0, 1]), penalty="none").objectives
    results = []
    background.run(lambda: objective.gradient(np.array([0, 1e6])), results.append)
    wait_until(lambda: not background.busy)
    assert results[0].tolist() == [0, 0]
