"""The penalty's shape touches the drawn contour, and the landscape counts cases."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.interpolate import RegularGridInterpolator
from scipy.optimize import minimize_scalar
from sklearn.linear_model import LogisticRegression

from logitlab.data.split import split_up
from logitlab.explain.landscape import survey
from logitlab.explain.penalty_shape import touch
from logitlab.training.run import run_to
from tests.export.scenes import typed
from tests.references import run_of
from tests.textbook import random_run

CASES = {
    "l1": ("clouds --penalty l1 --C 0.1", (1, 2)),
    "corner": ("clouds --penalty l1 --C 0.028", (1, 2)),
    "l2": ("clouds --C 0.05", (2, 1)),
    "weak": ("clouds --C 3", (1, 2)),
    "elastic": ("clouds --penalty elasticnet --C 0.05", (1, 2)),
    "held": ("moons --degree 3 --C 0.1", (1, 6)),
    "strip": ("moons --C 0.05", (0, 2)),
    "intercept": ("breast-cancer --penalty l1 --C 0.02 --penalize-intercept", (0, 1)),
    "raw": ("breast-cancer --C 0.005 --no-standardize", (1, 2)),
    "separable": ("halfplane --penalty l1 --C 0.3", (1, 2)),
    "softmax": ("iris --C 0.1", (1, 2)),
    "one-vs-one": ("iris --C 0.1 --multiclass ovo", (1, 2)),
    "sampled": ("moons --size 20000 --C 0.001", (1, 2)),
}


def run_for(arguments):
    return run_to(typed(arguments).experiment, None)[0]


def penalties(run, terms, positions):
    ratio = {"l1": 1, "l2": 0, "elasticnet": run.settings.l1_ratio}[run.settings.penalty]
    counted = np.array(terms) > -run.settings.penalize_intercept
    return (ratio * np.abs(positions) + (1 - ratio) * positions**2 / 2) @ counted


def assert_tangent(run, terms):
    """The shape is the best fit's penalty. The contour reaches the best fit, and never enters the shape."""
    found = touch(run, 0, terms)
    best, (left, right, bottom, top) = run.optimum.weights[0, list(terms)], found.land.bounds
    pixel, contour = (right - left) / 300, np.vstack(found.contour)
    assert top - bottom == pytest.approx(right - left)
    shown = found.outline[np.abs(found.outline).max(axis=1) < right - left]
    assert penalties(run, terms, shown) == pytest.approx(penalties(run, terms, best))
    assert np.linalg.norm(found.outline - best, axis=1).min() < 1e-6 * pixel
    assert np.linalg.norm(contour - best, axis=1).min() < 1.5 * pixel  # its corners are two pixels apart
    outward = contour * (1 + 0.3 * pixel / np.linalg.norm(contour, axis=1, keepdims=True))
    assert penalties(run, terms, outward).min() > penalties(run, terms, best)
    return found


@pytest.mark.parametrize("case", CASES)
def test_the_contour_touches_the_shape(case):
    arguments, terms = CASES[case]
    found = assert_tangent(run_for(arguments), terms)
    assert (found.lowest is None) >= (case == "separable") and bool(found.land.sample) == (case == "sampled")
    assert case != "corner" or np.count_nonzero(found.land.plane.origin) == 1


@pytest.mark.parametrize("seed", range(1, 6))
def test_it_touches_with_levels_counts_and_chosen_terms(seed):
    run = random_run(seed, penalty=["l1", "l2"][seed % 2], C=0.05, standardize=True, balanced=seed == 4)
    assert_tangent(run, tuple(np.argsort(-np.abs(run.optimum.weights[0, 1:]))[:2] + 1))


def test_the_contours_are_of_the_loss_alone_and_stay_as_c_moves():
    runs = [run_for(f"clouds --C {C}") for C in (0.01, 0.03)]
    small, large = (touch(run, 0, (1, 2)) for run in runs)
    X, y = runs[0].problem.X[:, 1:], runs[0].problem.y
    free = LogisticRegression(C=1e12, tol=1e-10).fit(X, y)
    assert small.lowest == pytest.approx(free.coef_[0], abs=1e-3)
    assert small.land.heights == pytest.approx(large.land.heights, abs=1e-3)
    assert small.outline.max() < 0.7 * large.outline.max()
    for w in np.vstack(small.contour)[::25]:
        least = minimize_scalar(lambda b, w=w: np.logaddexp(0, (1 - 2 * y) * (X @ w + b)).mean())
        assert least.fun == pytest.approx(small.loss, abs=1e-3)


def test_a_sampled_landscape_keeps_the_rows_with_many_cases():
    data = typed("moons --size 20000").experiment.data
    cases = np.where(np.arange(len(data)) % 2_000 == 7, 50_000, 1)
    run = run_of(*split_up(replace(data, cases=cases), 0, 0))
    land = survey(run, 0, (1, 2))
    axes = (np.linspace(*ends, len(land.heights)) for ends in (land.bounds[2:], land.bounds[:2]))
    drawn = RegularGridInterpolator(tuple(axes), land.heights)
    assert land.sample
    for position in (land.plane.origin, np.reshape(land.bounds, (2, 2)) @ (0.8, 0.2)):
        w = land.plane.weights(position)
        losses = np.logaddexp(0, (1 - 2 * data.labels) * (run.problem.X @ w))
        cost = (cases @ losses + w[1:] @ w[1:] / 2) / cases.sum()
        assert drawn(position[::-1])[0] == pytest.approx(cost, rel=0.03)
