import numpy as np
import pytest
from sklearn.preprocessing import StandardScaler

from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.explain.line_by_hand import LineUnits, Pose, feature_scaling, least_cost, verdict
from logitlab.training.run import run_to
from tests.references import clouds, dataset, run_of


@pytest.mark.parametrize("standardize", [True, False])
def test_a_pose_becomes_the_start_and_comes_back(standardize):
    settings = edits.change_settings(standardize=standardize, threshold=0.2, steps=0)
    experiment = settings.apply(Experiment.opening())
    run, _ = run_to(experiment, None)
    lines, pose = LineUnits(run.problem, feature_scaling(run)), Pose(60, 0.5, 2)
    standardized = StandardScaler().fit_transform(run.data.points)
    for taken, sign in ((pose, 1), (pose.swapped, -1)):
        placed = lines.with_pose(taken).apply(experiment)
        assert lines.pose(placed.settings) == pytest.approx(taken)
        expected = np.log(0.25) + sign * 2 * (standardized @ [0.5, np.sqrt(0.75)] - 0.5)
        np.testing.assert_allclose(run_to(placed, 0)[1].model.scores(run.data.points)[0], expected)


@pytest.mark.parametrize("settings", [{"C": 0.05}, {"penalty": "none", "balanced": True}])
def test_the_line_of_least_plain_loss_does_not_beat_a_machine_that_minimizes_another_cost(settings):
    points, labels = clouds(1)
    kept = (labels == 0) | (np.arange(len(labels)) % 3 == 0)
    run = run_of(dataset(points[kept], labels[kept]), **settings)
    plain = run_of(run.data, penalty="none").best
    assert plain.loss < run.best.loss
    assert "behind the machine" in verdict(run, run.problem.cost(plain.model.weights).total)
    assert verdict(run, run.best.cost.total).startswith("You have matched the machine.")


@pytest.mark.parametrize(("points", "floor"), [([0, 1, 2, 3], 0), ([0, 1, 1, 2], np.log(2) / 2)])
def test_separable_classes_have_a_floor_that_is_never_reached(points, floor):
    run = run_of(dataset(points, [0, 0, 1, 1]), penalty="none")
    assert least_cost(run) == pytest.approx(floor, abs=1e-6)
    assert verdict(run, 1).startswith("No line is best")
