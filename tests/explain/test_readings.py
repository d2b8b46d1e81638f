"""The cost and the baseline, against scikit-learn's metrics."""

from decimal import Decimal
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit, softmax
from scipy.stats import binomtest
from sklearn.dummy import DummyClassifier
from sklearn.metrics import log_loss
from sklearn.utils.class_weight import compute_sample_weight

from logitlab.experiment import edits
from logitlab.experiment.viewport import Viewport
from logitlab.explain.picture import picture_of
from logitlab.explain.readings import cost_formula, likely_range, written_sum
from logitlab.learn.logistic import Cost
from logitlab.training.run import run_to
from tests.counted import on_table, table_data
from tests.export.scenes import own_points


def uneven(classes, **settings):
    experiment = own_points(150, classes, **settings)
    thinned = edits.remove_points(np.flatnonzero(experiment.data.labels == 0)[::2])
    return thinned.then(edits.resplit(0.3)).apply(experiment)


def reference(run, model, rows):
    """The mean loss and the mean penalty of the classifiers."""
    settings, y, scores = run.settings, run.data.labels[rows], model.scores(run.data.points[rows])
    classes, weights = np.unique(y), model.weights[:, 1:]
    if len(classes) == 2:
        fits = [(y, expit(scores[0]), weights)]
    elif settings.multiclass == "softmax":
        fits = [(y, softmax(scores, axis=0).T, weights)]
    elif settings.multiclass == "ovr":
        fits = [(y == k, expit(scores[k]), weights[k]) for k in classes]
    else:
        seen = [np.isin(y, pair) for pair in combinations(classes, 2)]
        fits = [(y[each], expit(scores[at, each]), weights[at]) for at, each in enumerate(seen)]
    balance = "balanced" if settings.balanced else None
    losses = [log_loss(own, p, sample_weight=compute_sample_weight(balance, own)) for own, p, _ in fits]
    strength = 1 / settings.C  # the λ beside the slider
    penalties = [strength / len(own) * (np.abs(w).sum() + (w**2).sum() / 2) / 2 for own, _, w in fits]
    return np.mean(losses), np.mean(penalties)


@pytest.mark.parametrize("balanced", [False, True])
@pytest.mark.parametrize(("classes", "scheme"), [(2, "softmax"), (3, "softmax"), (3, "ovr"), (4, "ovo")])
def test_the_curve_is_the_cost_and_no_step_is_below_the_best_fit(classes, scheme, balanced):
    experiment = uneven(classes, multiclass=scheme, balanced=balanced, penalty="elasticnet", C=0.3, steps=300)
    run, frame = run_to(experiment, 300)
    assert frame.cost == pytest.approx(reference(run, frame.model, run.split.train))
    last, costs = run.descent.curve[-1], np.array([point.cost for point in run.descent.curve])
    assert last.cost == pytest.approx(frame.cost.total)
    assert last.test_loss == pytest.approx(reference(run, frame.model, run.split.test)[0])
    assert (np.diff(costs) < 1e-12).all() and costs.min() > run.best.cost.total - 1e-12
    assert ("weighted" in cost_formula(run)) == balanced


@given(st.floats(0, 1e6), st.floats(0, 1e6), st.sampled_from([1, 1e-3, 1e-6, 1e-9]))
def test_the_parts_add_up_as_they_are_written(loss, penalty, scale):
    cost = Cost(round(loss, 4) * scale, round(penalty, 4) * scale)
    total, *parts = (Decimal(text.replace(",", "").replace("−", "-")) for text in written_sum(cost))
    assert total == sum(parts) and min(parts) >= 0
    assert float(total) == pytest.approx(cost.total, rel=0.051)


@pytest.mark.parametrize("model", ["logistic", "knn"])
def test_the_baseline_guesses_the_commonest_training_class(model):
    run, _ = run_to(uneven(3, model=model), None)
    train, test = (
        (run.data.points[rows], run.data.labels[rows]) for rows in (run.split.train, run.split.test)
    )
    guesser = DummyClassifier().fit(*train)
    assert run.baseline == (guesser.predict([[0, 0]])[0], guesser.score(*train), guesser.score(*test))


def test_the_likely_range_counts_cases():
    experiment = on_table(table_data(most=500), 0.25)
    run, frame = run_to(experiment, None)
    picture = picture_of(run, frame, Viewport.of(run.data), (40, 30))
    low, high = map(float, likely_range(picture).removesuffix("%").split("–"))
    cases = int(run.data.cases[run.split.test].sum())
    peer = binomtest(round(frame.test_accuracy * cases), cases).proportion_ci(method="wilson")
    assert (low, high) == pytest.approx((100 * peer.low, 100 * peer.high), abs=0.11)
