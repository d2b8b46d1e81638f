import numpy as np
import pytest
from sklearn.metrics import log_loss
from sklearn.preprocessing import StandardScaler

from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.experiment.settings import Settings
from logitlab.explain.line_by_hand import LineUnits, Pose, verdict, yardstick_of
from logitlab.training.run import run_to
from tests.references import clouds, dataset, reference_model, run_of


@pytest.mark.parametrize("standardize", [True, False])
def test_a_pose_becomes_the_start_and_comes_back(standardize):
    settings = edits.change_settings(standardize=standardize, threshold=0.2, steps=0)
    experiment = settings.apply(Experiment.opening())
    run, _ = run_to(experiment, None)
    lines, pose = LineUnits(run.problem, yardstick_of(run).features), Pose(60, 0.5, 2)
    standardized = StandardScaler().fit_transform(run.data.points)
    for taken, sign in ((pose, 1), (pose.swapped, -1)):
        placed = lines.with_pose(taken).apply(experiment)
        assert lines.pose(placed.settings) == pytest.approx(taken)
        expected = np.log(0.25) + sign * 2 * (standardized @ [0.5, np.sqrt(0.75)] - 0.5)
        np.testing.assert_allclose(run_to(placed, 0)[1].model.scores(run.data.points)[0], expected)


@pytest.mark.parametrize("handicap", [{"C": 0.05}, {"penalty": "none", "balanced": True}])
def test_the_best_possible_loss_ignores_the_machines_handicap(handicap):
    points, labels = clouds(1)
    run = run_of(dataset(points, labels), **handicap)
    plain = reference_model(Settings(penalty="none"), 2).fit(points, labels)
    yardstick = yardstick_of(run)
    assert yardstick.reached and yardstick.loss == pytest.approx(
        log_loss(labels, plain.predict_proba(points))
    )
    assert verdict(run, yardstick.loss, yardstick).startswith("You beat the machine")
    assert "can be beaten" in verdict(run, 5, yardstick)


def test_without_a_handicap_the_machine_can_only_be_matched():
    run = run_of(dataset(*clouds(1)), penalty="none")
    assert verdict(run, run.best.loss, yardstick_of(run)).endswith(
        "matched the machine. No line does better than it."
    )


@pytest.mark.parametrize(("points", "floor"), [([0, 1, 2, 3], 0), ([0, 1, 1, 2], np.log(2) / 2)])
def test_separable_classes_have_a_floor_that_is_never_reached(points, floor):
    run = run_of(dataset(points, [0, 0, 1, 1]), penalty="none")
    yardstick = yardstick_of(run)
    assert not yardstick.reached and yardstick.loss == pytest.approx(floor, abs=1e-6)
    assert verdict(run, 1, yardstick).startswith("No line is best")
