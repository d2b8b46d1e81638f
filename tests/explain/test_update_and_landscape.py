"""The numbers of This step and of the landscape."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.special import expit, softmax
from sklearn.metrics import log_loss

from logitlab.explain.landscape import horizon, survey
from logitlab.explain.update import Updates, at_rest
from logitlab.explain.update_sheet import term_pages, update_sheet
from logitlab.learn.optimizers import OPTIMIZERS
from logitlab.training import descent as descent_module
from tests.references import SIGN_DESCENT, clouds, dataset, reference_model, reference_weights, run_of


def trained(classes=2, shift=0, **settings):
    points, labels = clouds(3, 80, classes)
    run = run_of(dataset(points + shift, labels), **{"steps": 90} | settings)
    run.new_descent().train()
    return run


def weights_at(run, step, part=-1):
    return run.problem.parts(run.descent.weights_at(step))[part]


def lines_at(run, step):
    updates = Updates(run.descent, len(run.problem.objectives) - 1)
    return {line.title: line.values for line in updates.at(step, weights_at(run, step))}


@pytest.mark.parametrize(("classes", "multiclass"), [(2, "softmax"), (3, "softmax"), (3, "ovo")])
@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_the_moves_lead_to_the_descents_next_weights(optimizer, classes, multiclass):
    penalty = "elasticnet" if OPTIMIZERS[optimizer].takes_l1 else "l2"
    run = trained(classes, optimizer=optimizer, multiclass=multiclass, penalty=penalty, degree=2)
    updates = Updates(run.descent, len(run.problem.objectives) - 1)
    for step in (70, 0, 1, 40, 2, 3):  # in any order, as in scrubbing
        if step < run.descent.last_step:
            lines = updates.at(step, weights_at(run, step))
            total = sum(line.values for line in lines if line.role in ("weight", "move"))
            assert total == pytest.approx(weights_at(run, step + 1), abs=1e-12)
            assert lines[-1].values.tolist() == weights_at(run, step + 1).tolist()
            if optimizer in ("cg", "newton") and step < 3:
                assert "direction d" in [line.title for line in lines]


@pytest.mark.parametrize("penalty", ["none", "l1"])
def test_an_optimizer_without_a_rule_shows_its_move_and_its_path(monkeypatch, penalty):
    monkeypatch.setitem(OPTIMIZERS, "gd", SIGN_DESCENT)
    run = trained(penalty=penalty)
    lines = lines_at(run, 4)
    assert list(lines) == ["weight w", "gradient g", "move", "new w"]
    assert lines["move"] == pytest.approx(-0.05 * np.sign(lines["gradient g"]))
    assert "Sign descent" in update_sheet(run, run.frame(4), 0, (0, 1), Updates(run.descent, 0))[0].note
    assert len(survey(run, 0, None).trail(run.descent, 4)) == 5


def test_step_0_is_explained_before_there_is_a_descent():
    done = trained()
    run = run_of(done.data, steps=90)
    expected = update_sheet(done, done.frame(0), 0, (0, 1), Updates(done.descent, 0))
    assert update_sheet(run, run.frame(0), 0, (0, 1), None) == expected
    assert survey(run, 0, None).trail(None, 0) == pytest.approx(survey(done, 0, None).trail(done.descent, 0))


@pytest.mark.parametrize("optimizer", ["gd", "sgd", "momentum"])
def test_l1_shrinks_by_the_stated_amount_and_stops_at_zero(optimizer):
    run = trained(optimizer=optimizer, penalty="l1", C=0.05, rate=0.2, degree=2)
    lines = lines_at(run, 6)
    moved = lines["weight w"] + lines["move"] + lines.get("momentum", 0)
    expected = -np.sign(moved) * np.minimum(np.abs(moved), 0.2 / (0.05 * 80))
    assert lines["L1 shrink"] == pytest.approx([0, *expected[1:]])
    assert 0 in lines["new w"]


def test_slopes_and_curvature_are_those_of_statsmodels():
    run = trained(optimizer="newton", C=0.5)
    reference, lines = sm.Logit(run.data.labels, run.problem.X), lines_at(run, 1)
    w, l2 = lines["weight w"], np.array([0, 1, 1]) / 40
    assert lines["slope of the loss"] == pytest.approx(-reference.score(w) / 80)
    assert lines["+ slope of L2"] == pytest.approx(l2 * w)
    hessian = np.diag(l2) - reference.hessian(w) / 80
    assert lines["curvature H"] == pytest.approx(hessian[0])
    assert hessian @ lines["direction d"] == pytest.approx(-lines["= gradient g"])


def test_sgd_shows_the_gradient_of_the_ringed_batch():
    run = trained(optimizer="sgd", penalty="none", batch_size=8)
    rows, lines = run.descent.batch_rows(13), lines_at(run, 13)
    X = run.problem.X[rows]
    assert lines["gradient g"] == pytest.approx(
        (expit(X @ lines["weight w"]) - run.data.labels[rows]) @ X / 8
    )


def test_steps_that_were_not_kept_are_taken_again(monkeypatch):
    whole = trained(optimizer="adam")
    monkeypatch.setattr(descent_module, "_KEPT_WEIGHTS", 10)
    thinned = trained(optimizer="adam")
    assert thinned.descent.kept_step(65) == 64
    lines = lines_at(thinned, 64)
    assert lines["weight w"] + lines["move"] == pytest.approx(weights_at(whole, 65), abs=1e-12)


@pytest.mark.parametrize("penalty", ["none", "l1", "l2", "elasticnet"])
def test_the_slopes_cancel_at_scikit_learns_fit(penalty):
    run = trained(penalty=penalty, C=0.2, degree=2)
    w = reference_weights(reference_model(run.settings, 2).fit(run.data.points, run.data.labels))[0]
    lines = at_rest(run.problem.objectives[0], w)
    assert lines[-1].values == pytest.approx(0, abs=1e-6)
    assert sum(line.values for line in lines[1:-1]) == pytest.approx(0, abs=1e-6)


def test_the_printed_sum_can_be_checked_late_in_a_descent():
    run = trained(3, steps=400, degree=3)
    pages = term_pages(run, 2)
    assert sorted(sum(pages, ())) == list(range(10))
    sheet = update_sheet(run, run.frame(390), 2, pages[1], Updates(run.descent, 0))
    printed = {row.title: np.array([float(c.replace("−", "-")) for c in row.cells]) for row in sheet[3:]}
    size = np.abs(printed["move"]).max()
    assert printed["weight w"] == pytest.approx(
        run.frame(390).model.weights[2, list(pages[1])], abs=size / 100
    )
    assert printed["new w"] - printed["weight w"] == pytest.approx(printed["move"], abs=size / 50)
    assert printed["move"] == pytest.approx(-run.descent.rate * printed["= gradient g"], abs=size / 50)


@pytest.mark.parametrize("terms", [(1, 2), None])
@pytest.mark.parametrize("classes", [2, 3])
def test_a_contour_has_the_height_on_its_label(classes, terms):
    run = trained(classes, C=0.5)
    land = survey(run, classes - 2, terms)
    assert len(land.contours) >= 8
    for level, lines in land.contours:
        w = land.plane.weights(lines[0][len(lines[0]) // 2]).reshape(-1, 3)
        scores = run.problem.X @ w.T
        loss = log_loss(run.data.labels, softmax(scores, axis=1) if classes > 2 else expit(scores[:, 0]))
        assert loss + (w[:, 1:] ** 2).sum() / 80 == pytest.approx(level, rel=2e-3)
    best = reference_weights(reference_model(run.settings, classes).fit(run.data.points, run.data.labels))
    assert land.best == pytest.approx(best.ravel(), abs=1e-5)


def test_a_softmax_trail_ends_on_the_cross_from_any_start():
    run = trained(3, start=(5.0, 1.0, 1.0), steps=5_000)
    land = survey(run, 0, (0, 1))
    assert land.trail(run.descent, None)[-1] == pytest.approx(land.plane.positions(land.best), abs=1e-3)


def test_the_trail_is_the_two_weights_up_to_the_step():
    run = trained(3, multiclass="ovr")
    land = survey(run, 1, (2, 0))
    expected = np.array([run.descent.weights_at(step)[1, [2, 0]] for step in range(31)])
    assert land.trail(run.descent, 30) == pytest.approx(expected)
    start = np.reshape(land.start_at((1.5, -2)), (3, 3))
    assert start[1] == pytest.approx([-2, run.optimum.weights[1, 1], 1.5])
    assert start[[0, 2]].tolist() == run.descent.start[[0, 2]].tolist()


def test_a_raw_zigzag_fills_a_good_part_of_the_map():
    run = trained(shift=8, standardize=False, rate=0.1, start="zeros")
    land = survey(run, 0, None, horizon(run, 30))
    sideways = np.diff(land.trail(run.descent, 30)[:, 1])
    assert land.close_up == 40
    assert (sideways[1:] * sideways[:-1] < 0).mean() > 0.9
    assert np.median(np.abs(sideways)) > 0.1 * (land.bounds.top - land.bounds.bottom)


@pytest.mark.parametrize("terms", [(0, 1), None])
@pytest.mark.parametrize(
    "settings",
    [
        {"rate": 1e12, "C": 1e-6},
        {"steps": 0},
        {"start": (1e99, 1e99, -1e99)},
        {"start": (1.0,)},
        {"start": "zeros", "penalty": "l1", "C": 1e-9, "penalize_intercept": True},
        {"degree": 20, "standardize": False},
    ],
)
def test_an_awkward_descent_still_has_a_map(settings, terms):
    land = survey(run_of(dataset(*clouds(3, 40)), **settings), 0, terms, 40)
    assert land.bounds.drawable
    assert np.isfinite(land.heights).all()
    assert land.plane.directions @ land.plane.directions.T == pytest.approx(np.eye(2))
