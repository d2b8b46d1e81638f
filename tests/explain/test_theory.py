"""The numbers of the odds, the likelihood and the formulas, against plain numpy and exact arithmetic."""

import re
from dataclasses import replace
from decimal import Decimal, localcontext
from itertools import product

import numpy as np
import pytest
from scipy.special import expit, softmax
from sklearn.linear_model import LogisticRegression

from logitlab.data.split import Split
from logitlab.explain.formula_numbers import Focus, sections
from logitlab.explain.formulas import Notation
from logitlab.explain.likelihood import from_log, slice_along
from logitlab.explain.odds import odds_at, walk_through
from logitlab.explain.scores import spread_of
from logitlab.learn.multiclass import OneVsOne, OneVsRest, Softmax, TwoClasses
from logitlab.learn.optimizers import OPTIMIZERS
from logitlab.ui.typeset import typeset
from logitlab.ui.views.symbol_marks import SYMBOLS
from tests.gallery.theory import frequency_table
from tests.references import SIGN_DESCENT, clouds, dataset, run_of

LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


def numbers(text):
    """With the sign that stands before each."""
    found = re.findall(r"−? ?\d[\d.]*(?:e−?\d+)?", text)
    return [float(each.replace("−", "-").replace(" ", "")) for each in found]


def at_step(data, step, **settings):
    run = run_of(data, steps=step + 2, **settings)
    run.new_descent().train()
    return run, run.frame(step)


def with_counts(classes=2):
    data = dataset(*clouds(1, 60, classes))
    return replace(data, cases=np.random.default_rng(0).integers(1, 9, 60))


def terms_of(data):
    mean = np.average(data.points, 0, data.cases)
    deviation = np.sqrt(np.average((data.points - mean) ** 2, 0, data.cases))
    return np.column_stack([np.ones(len(data)), (data.points - mean) / deviation])


@pytest.mark.parametrize("logarithm", [-12.0, -800.0, -28_490.123, -2_302_585.2, 40.0, -9.21036, -23.03])
def test_a_product_beyond_any_float_is_written_rightly(logarithm):
    digits, power = from_log(logarithm).split(" × 10")
    with localcontext(Emin=-(10**9)):
        assert f"{digits}e{int(power.translate(LOWERED)):+}" == f"{Decimal(logarithm).exp():.1e}"


def test_ordinary_and_absurd_products():
    written = [from_log(each) for each in (0.0, np.log(0.25), 0.0023, -3e-9, -1e100)]
    assert written == ["1", "0.25", "1.0023", "1 − 3e−9", "10^(−4.34e99)"]


def test_counts_weigh_the_bars_and_the_mean_loss_as_repeated_rows_do():
    data = with_counts()
    repeated = dataset(data.points.repeat(data.cases, axis=0), data.labels.repeat(data.cases))
    short, long = (spread_of(run, run.best.model, 0) for run in (run_of(data), run_of(repeated)))
    assert short.bars.tolist() == long.bars.tolist() and short.mean_loss == pytest.approx(long.mean_loss)


def test_the_odds_ratios_of_a_number_and_of_a_level_are_scikit_learns():
    data = frequency_table()
    run = run_of(data, penalty="none")
    reference = LogisticRegression(C=1e12, solver="newton-cholesky", tol=1e-12)
    weights = reference.fit(data.points, data.labels, data.cases).coef_[0]
    for feature, title in enumerate(["+100 dose (mg)", "地区: north → south", "地区: north → west"]):
        walk = walk_through(run, run.best.model, 0, feature, point=4)  # a point in the south
        assert (walk.title, walk.is_even) == (title, True)
        assert np.diff(odds_at(run.best.model, 0, walk.places)) == pytest.approx(walk.size * weights[feature])


@pytest.mark.parametrize(("classes", "degree"), [(3, 1), (2, 2)])
def test_the_ratio_is_not_called_constant_where_it_is_not(classes, degree):
    run = run_of(dataset(*clouds(1, 90, classes)), degree=degree)
    model, row = run.best.model, classes - 2
    walk = walk_through(run, model, row, 1, point=7)
    p = model.probabilities(walk.places)[:, 1]
    assert odds_at(model, row, walk.places) == pytest.approx(np.log(p / (1 - p)))
    assert not walk.is_even and walk.places[1].tolist() == run.data.points[7].tolist()


def test_only_the_features_of_a_chosen_product_have_uneven_steps():
    run = run_of(dataset(*clouds(1, 90, 2, 4)), terms=(("x1", "x2"), ("x3",)))
    walks = [walk_through(run, run.best.model, 0, feature, 0) for feature in range(4)]
    assert [walk.is_even for walk in walks] == [False, False, True, True]
    assert np.ptp(odds_at(run.best.model, 0, walks[3].places)) == 0


@pytest.mark.parametrize(("classes", "multiclass"), [(2, "softmax"), (3, "softmax"), (3, "ovr"), (3, "ovo")])
def test_both_losses_along_a_weight(classes, multiclass):
    data, row = with_counts(classes), classes - 2
    run, frame = at_step(data, 3, multiclass=multiclass)
    cut, X, (own, rival) = (
        slice_along(run, frame.formula, row, 2),
        terms_of(data),
        frame.formula.classifiers[row],
    )
    cases = data.cases * (rival is None or np.isin(data.labels, (own, rival)))
    assert cut.weights[cut.now] == frame.formula.weights[row, 2]
    for value, loss, error in zip(cut.weights, cut.log_loss, cut.squared_error, strict=True):
        W = frame.formula.weights.copy()
        W[row, 2] = value
        heights = expit(np.where(data.labels == own, 1, -1) * (X @ W[row]))
        if (classes, multiclass) == (3, "softmax"):
            heights = softmax(X @ W.T, axis=1)[np.arange(60), data.labels]
        assert loss == pytest.approx(np.average(-np.log(heights), weights=cases))
        assert error == pytest.approx(np.average((1 - heights) ** 2, weights=cases))


def test_a_sample_stands_in_for_many_points():
    run = run_of(dataset(*clouds(1, 20_000)), Split.draw(20_000, 0.2))
    cut = slice_along(run, run.best.model, 0, 1)
    assert cut.is_sample and cut.log_loss[cut.now] == pytest.approx(run.best.loss, rel=0.1)


@pytest.mark.parametrize("balanced", [False, True])
@pytest.mark.parametrize(("classes", "multiclass"), [(2, "softmax"), (3, "softmax"), (3, "ovr"), (3, "ovo")])
def test_the_numbers_are_what_the_printed_formulas_give(classes, multiclass, balanced):
    data, k, j, i, rate, strength, r = with_counts(classes), classes - 2, 2, 11, 0.2, 20, 0.25
    penalty = {"penalty": "elasticnet", "C": 1 / strength, "l1_ratio": r}
    run, frame = at_step(data, 2, multiclass=multiclass, balanced=balanced, rate=rate, **penalty)
    model, cost, gradient, update = sections(run, frame, Focus(k, j, i), None)
    W, X, (own, rival) = frame.formula.weights, terms_of(data), frame.formula.classifiers[k]
    c, y = data.cases * (rival is None or np.isin(data.labels, (own, rival))), data.labels == own
    if (classes, multiclass) == (3, "softmax"):
        P, groups, penalized = softmax(X @ W.T, axis=1), data.labels, W[:, 1:]
        p, losses = P[:, k], -np.log(P[np.arange(60), data.labels])
    else:
        p, groups, penalized = expit(X @ W[k]), y.astype(int), W[k, 1:]
        losses = -(y * np.log(p) + (1 - y) * np.log(1 - p))
    n, sizes = c.sum(), np.bincount(groups, c)
    s = n / (len(sizes) * sizes[groups]) if balanced else 1
    loss = (c * s * losses).sum() / n
    extra = strength / n * (r * np.abs(penalized) + (1 - r) / 2 * penalized**2).sum()
    g = (c * s * (p - y) * X[:, j]).sum() / n + strength * (1 - r) / n * W[k, j]
    u = W[k, j] - rate * g
    expected = [W[k, 0], W[k, 1], X[i, 1], W[k, 2], X[i, 2], X[i] @ W[k], p[i]]
    assert numbers(model.numbers) == pytest.approx(expected, abs=0.006)
    assert numbers(cost.numbers) == pytest.approx([loss, extra, loss + extra], abs=0.0011)
    assert numbers(cost.note) == [n, 1, strength, r]
    assert numbers(gradient.numbers)[-1] == pytest.approx(g, abs=1e-4)
    assert numbers(update.numbers)[-1] == pytest.approx(
        np.sign(u) * max(abs(u) - rate * strength * r / n, 0), abs=1e-4
    )
    assert all("c_i" in each.latex[0] and ("s_i" in each.latex[0]) == balanced for each in (cost, gradient))


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_each_update_adds_up_to_the_next_steps_weight(optimizer):
    run, frame = at_step(with_counts(), 1, optimizer=optimizer)
    text = sections(run, frame, Focus(0, 1, 0), None)[-1].numbers.partition("←")[2]
    *parts, new = numbers(text)
    if "×" in text:
        parts[1:3] = [parts[1] * parts[2]]
    assert sum(parts) == pytest.approx(new, abs=2e-4)
    assert new == pytest.approx(run.frame(2).formula.weights[0, 1], abs=1e-4)


def test_every_formula_can_be_set_and_every_symbol_has_its_place():
    sources, flags = set(), [(False, True)] * 5
    for scheme, optimizer in product(
        (TwoClasses, Softmax, OneVsRest, OneVsOne), (*OPTIMIZERS.values(), SIGN_DESCENT)
    ):
        for *rest, is_intercept in product(*flags, (False, True)):
            notation = Notation(scheme, *rest, optimizer, is_intercept, optimizer.uses_batches)
            sources |= {*notation.model(), *notation.cost(), *notation.gradient(), *notation.update()}
    assert {symbol.name for latex in sources for symbol in typeset(latex).symbols} == set(SYMBOLS)
