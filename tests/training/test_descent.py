"""Descents, against plain loops over the formulas."""

import tracemalloc

import numpy as np
import pytest
from scipy.special import expit, softmax

from logitlab.cancel import Cancelled, Ticket, current_ticket
from logitlab.data.catalogue import CATALOGUE
from logitlab.data.source import built_in
from logitlab.data.split import Split
from logitlab.learn.optimizers import OPTIMIZERS
from logitlab.training import descent as descent_module
from logitlab.training.descent import Descent
from tests.references import clouds, dataset, run_of

POINTS, LABELS = clouds(0)
DATA, X = dataset(POINTS, LABELS), np.column_stack([np.ones(90), POINTS])
START, L2 = (0.5, -1.0, 2.0), np.array([0, 1, 1]) / 90
PLAIN = {"standardize": False, "start": START}


def trained(data, split=None, **settings):
    run = run_of(data, split, **settings)
    run.new_descent().train()
    return run, run.descent


def gradient(w, rows=slice(None)):
    return X[rows].T @ (expit(X[rows] @ w) - LABELS[rows]) / len(X[rows]) + L2 * w


@pytest.mark.parametrize("optimizer", ["gd", "sgd", "momentum", "adam"])
def test_each_step_is_the_textbook_update(optimizer):
    run, descent = trained(DATA, optimizer=optimizer, rate=0.05, steps=70, batch_size=7, **PLAIN)
    w, m, v = np.array(START), 0, 0
    for step in range(71):
        np.testing.assert_allclose(descent.weights_at(step)[0], w, rtol=1e-11)
        g = gradient(w, descent.batch_rows(step)) if optimizer == "sgd" else gradient(w)
        if optimizer == "momentum":
            g = m = 0.9 * m + g
        if optimizer == "adam":
            m, v = 0.9 * m + 0.1 * g, 0.999 * v + 0.001 * g * g
            g = m / (1 - 0.9 ** (step + 1)) / (np.sqrt(v / (1 - 0.999 ** (step + 1))) + 1e-8)
        w = w - 0.05 * g
    assert (descent.status, descent.last_step) == ("step_limit", 70)
    assert all(point.cost == pytest.approx(run.frame(point.step).cost.total) for point in descent.curve)


def test_newtons_steps_are_the_textbook_ones():
    _, descent = trained(DATA, optimizer="newton", standardize=False, start="zeros")
    w = np.zeros(3)
    for step in range(descent.last_step + 1):
        np.testing.assert_allclose(descent.weights_at(step)[0], w, atol=1e-12)
        p = expit(X @ w)
        w = w - np.linalg.solve(X.T * (p * (1 - p)) @ X / 90 + np.diag(L2), gradient(w))
    assert descent.status == "converged"


def test_softmax_steps_are_the_textbook_ones():
    points, labels = clouds(1, classes=3)
    _, descent = trained(dataset(points, labels), rate=0.1, steps=50, **PLAIN)
    terms, W = np.column_stack([np.ones(90), points]), np.tile(START, (3, 1))
    for _ in range(50):
        W = W - 0.1 * ((softmax(terms @ W.T, axis=1) - np.eye(3)[labels]).T @ terms / 90 + L2 * W)
    np.testing.assert_allclose(descent.weights_at(50), W, rtol=1e-11)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("parabola", {"degree": 2}),
        ("iris", {}),
        ("iris", {"multiclass": "ovr"}),
        ("iris", {"multiclass": "ovo"}),
    ],
    ids=str,
)
def test_every_optimizer_reaches_the_best_loss_at_its_defaults(optimizer, name, settings):
    run, descent = trained(built_in(name).data, optimizer=optimizer, **settings)
    assert run.frame(10_000).loss == pytest.approx(run.best.loss, abs=1e-2 if optimizer == "sgd" else 1e-3)
    assert descent.status == ("step_limit" if optimizer == "sgd" else "converged")


@pytest.mark.parametrize("optimizer", ["newton", "cg", "lbfgs"])
@pytest.mark.parametrize("size", [1, 1e4])
def test_a_line_search_never_goes_uphill_even_from_saturation(optimizer, size):
    run, descent = trained(DATA, optimizer=optimizer, start=tuple(size * np.array(START)))
    values = [run.problem.value(w) for w in descent.trail()[1]]
    assert np.diff(values).max() < 1e-15
    np.testing.assert_allclose(descent.weights_at(10_000), run.optimum.weights, atol=1e-4)


@pytest.mark.parametrize("optimizer", [name for name, each in OPTIMIZERS.items() if each.takes_l1])
def test_l1_reaches_exact_zeros(optimizer):
    settings = {"degree": 3, "penalty": "l1", "C": 0.05, "batch_size": 100, "steps": 3_000}
    run, descent = trained(built_in("circle").data, optimizer=optimizer, **settings)
    final, best = descent.weights_at(3_000), run.optimum.weights
    assert np.count_nonzero(best) == 3
    np.testing.assert_array_equal(final == 0, best == 0)
    np.testing.assert_allclose(final, best, atol=0.03 if optimizer == "sgd" else 1e-4)


@pytest.mark.parametrize("degree", [1, 2])
@pytest.mark.parametrize("name", CATALOGUE)
def test_the_default_descent_is_worth_watching(name, degree):
    run, descent = trained(built_in(name).data, degree=degree)
    early = np.array([run.frame(step).predictions for step in range(40)])
    assert np.mean(early[0] != run.best.predictions) > 0.25
    assert len(set(early[0])) > 1  # so there is a boundary to see
    assert np.mean(early[1:] != early[:-1], axis=1).max() < 0.2
    values = [run.problem.value(descent.weights_at(point.step)) for point in descent.curve]
    assert np.diff(values).max() < 0
    assert values[-1] < run.problem.value(run.optimum.weights) + 1e-6


def test_the_gradient_rule_stops_at_the_first_flat_step():
    _, descent = trained(DATA, **PLAIN)
    before, last = (abs(gradient(w)).max() for w in descent.trail()[1][-2:])
    assert descent.status == "converged"
    assert last < 1e-6 <= before


def test_the_loss_rule_stops_at_the_first_small_change():
    run, descent = trained(DATA, stop_rule="loss", **PLAIN)
    changes = -np.diff([run.problem.value(w) for w in descent.trail()[1]])
    assert descent.status == "converged"
    assert changes[-1] < 1e-8 <= changes[:-1].min()


@pytest.mark.parametrize(
    ("data", "settings"),
    [
        (DATA, {"rate": 1e-9, "stop_rule": "loss"}),
        (dataset(POINTS * 1e-7, LABELS), {"penalty": "none", "standardize": False, "start": "zeros"}),
        (dataset([1, 2, 3, 4], [0, 0, 1, 1]), {"penalty": "none", "optimizer": "newton"}),
    ],
    ids=["tiny rate", "tiny units", "no best fit"],
)
def test_a_stop_away_from_the_best_fit_is_a_stall(data, settings):
    assert trained(data, **settings)[1].status == "stalled"


@pytest.mark.parametrize("optimizer", ["gd", "sgd", "momentum"])
def test_divergence_keeps_the_last_finite_step(optimizer):
    run, descent = trained(DATA, optimizer=optimizer, C=1e-4, rate=10.0)
    assert descent.status == "diverged"
    assert abs(descent.weights_at(10_000)).max() > 1e90
    assert np.isfinite([run.frame(10_000).loss, *(point.cost for point in descent.curve)]).all()


def test_the_automatic_rate_is_safe_on_raw_features():
    run, descent = trained(dataset(POINTS * 1000, LABELS), standardize=False, steps=200)
    assert 0.9 < descent.rate * run.problem.objectives[0].steepest_curvature() <= 1
    assert not descent.rising


def test_a_constant_feature_starts_and_stays_at_zero():
    _, descent = trained(dataset(POINTS * (1, 0) + 4, LABELS), steps=50)
    assert not descent.trail()[1][:, 2].any()


def test_a_million_steps_fit_in_bounded_memory():
    run = run_of(dataset(*clouds(0, classes=10)), degree=20, multiclass="ovo", steps=1_000_000)
    tracemalloc.start()
    run.new_descent()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 60e6


def test_a_long_run_is_thinned_but_true(monkeypatch):
    settings = {"rate": 1e-6, **PLAIN}
    _, whole = trained(DATA, steps=5_000, **settings)
    monkeypatch.setattr(descent_module, "_KEPT_WEIGHTS", 3_000)
    _, thinned = trained(DATA, steps=1_000_000, **settings)
    steps, weights = thinned.trail()
    assert len(steps) <= 1_000
    assert steps[:64].tolist() == list(range(64))
    assert steps[-1] == 1_000_000
    np.testing.assert_array_equal(weights[steps <= 5_000], whole.trail()[1][steps[steps <= 5_000]])
    assert thinned.kept_step(4_000.5) <= 4_000 < thinned.kept_step(4_000.5, 1)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_cancelling(optimizer):
    descent = run_of(DATA, optimizer=optimizer).new_descent()
    token = current_ticket.set(Ticket(cancelled=True))
    with pytest.raises(Cancelled):
        descent.train()
    current_ticket.reset(token)
    assert descent.status is None
    assert descent.last_step <= 0


def test_batches_deal_out_the_training_rows():
    split = Split.draw(90, 1 / 3, 5)

    def batches(**settings):
        run = run_of(DATA, split, **{"optimizer": "sgd", "batch_size": 10} | settings)
        descent = Descent(run.problem, run.settings, lambda _: None, split.train)
        return [descent.batch_rows(step) for step in range(12)]

    first, second = np.reshape(batches(), (2, 60))
    assert sorted(first) == sorted(second) == sorted(split.train)
    assert (first != second).any()
    np.testing.assert_array_equal(batches(), batches())
    assert not np.array_equal(batches(), batches(seed=1))
    assert batches(batch_size=500)[3].tolist() == sorted(split.train)
    assert batches(optimizer="gd") == [None] * 12


def test_a_one_vs_one_step_depends_on_no_row_outside_its_batches():
    points, labels = clouds(1, classes=3)
    settings = {"optimizer": "sgd", "multiclass": "ovo", "batch_size": 4, "steps": 1, "rate": 0.1, **PLAIN}
    _, descent = trained(dataset(points, labels), **settings)
    rows = descent.batch_rows(0)
    others_moved = points + ~np.isin(np.arange(90), rows)[:, None]
    assert 4 < len(rows) <= 12
    np.testing.assert_array_equal(
        trained(dataset(others_moved, labels), **settings)[1].trail()[1], descent.trail()[1]
    )


def test_a_frame_is_of_the_descent_that_had_its_step_though_another_begins_meanwhile(monkeypatch):
    run, descent = trained(DATA, rate=0.05, steps=20)
    has_reached = descent.has_reached

    def interrupted(step):
        run.new_descent()  # as another thread may, between the check and the reading
        return has_reached(step)

    monkeypatch.setattr(descent, "has_reached", interrupted)
    frame = run.frame(10)
    assert run.descent is not descent and frame.step == 10
    assert np.array_equal(frame.model.weights, descent.weights_at(10))
