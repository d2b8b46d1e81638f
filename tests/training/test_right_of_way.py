import threading

import pytest

from logitlab.experiment.document import Experiment
from logitlab.experiment.settings import Settings
from logitlab.training import descent, right_of_way
from logitlab.training.run import Run


def test_giving_way_lasts_until_the_picture_ends_even_in_an_error(monkeypatch):
    monkeypatch.setattr(right_of_way, "_LONGEST_REST", 60)
    resting = threading.Thread(target=right_of_way.give_way, daemon=True)
    with pytest.raises(ZeroDivisionError), right_of_way.right_of_way():
        resting.start()
        resting.join(0.05)
        assert resting.is_alive()
        raise ZeroDivisionError
    resting.join(30)
    assert not resting.is_alive()


def test_training_gives_way_only_when_far_ahead_of_the_step_on_screen(monkeypatch):
    experiment, rests = Experiment.opening(), []
    run = Run(experiment.data, experiment.split, Settings(rate=1e-4, steps=2_000))
    training = run.new_descent()
    monkeypatch.setattr(descent, "give_way", lambda: rests.append(training.last_step))
    monkeypatch.setattr("logitlab.learn.descent.checkpoint", lambda _: run.frame(100))
    training.train()
    assert rests and min(rests) > 200
