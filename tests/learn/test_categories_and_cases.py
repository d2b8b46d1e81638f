"""Levels, chosen terms and counts, against the same problem written out in full."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from logitlab.data.dataset import Dataset
from logitlab.data.split import Split, split_up
from logitlab.experiment.viewport import Viewport
from logitlab.learn.terms import term_count, terms_of
from logitlab.predictors import Predictor, Predictors
from tests.references import clouds, dataset, run_of

MIXED = Predictors(
    (Predictor("age"), Predictor("ward", ("a", "b", "c"), 1), Predictor("smoker", has_two_values=True))
)


def mixed(seed=0, rows=300, classes=2):
    random = np.random.default_rng(seed)
    values = np.column_stack([random.normal(size=rows), *(random.integers(0, n, rows) for n in (3, 2))])
    labels = (values @ random.normal(size=(3, classes)) + random.gumbel(size=(rows, classes))).argmax(axis=1)
    return Dataset(MIXED.points_of(values), labels, MIXED, tuple("ABC"[:classes]), np.arange(rows))


def test_levels_are_never_raised_or_multiplied_together():
    terms = terms_of(MIXED, 2)
    assert [terms.name(term, MIXED.features) for term in range(1, len(terms))] == [
        *("age", "ward[a]", "ward[c]", "smoker"),
        *("age²", "age·ward[a]", "age·ward[c]", "age·smoker", "ward[a]·smoker", "ward[c]·smoker"),
    ]


@pytest.mark.parametrize("degree", [1, 2, 3, 7])
def test_terms_are_counted_without_being_made(degree):
    powers = product(range(degree + 1), range(2), range(2), range(2))
    expected = sum(0 < sum(each) <= degree and each[1] + each[2] < 2 for each in powers)
    assert term_count(MIXED, degree) == len(terms_of(MIXED, degree)) - 1 == expected


def test_chosen_terms_give_the_fit_of_just_those_columns():
    data = mixed()
    age, a, c, smoker = data.points.T
    columns = np.column_stack([age * a, age * c, smoker, age**3])
    reference = LogisticRegression(C=np.inf, tol=1e-12, solver="newton-cholesky").fit(columns, data.labels)
    terms = (("ward", "age"), ("smoker",), ("age",) * 3)
    for standardize in (True, False):
        weights = run_of(data, penalty="none", terms=terms, standardize=standardize).best.formula.data_weights
        assert weights[0] == pytest.approx([*reference.intercept_, *reference.coef_[0]], rel=1e-6)


def test_a_level_of_one_class_has_no_best_fit():
    data = mixed()
    data = replace(data, labels=np.where(data.values[:, 1] == 2, 1, data.labels))
    assert run_of(data, penalty="none", degree=2).optimum.status == "no_optimum"
    assert run_of(data, penalty="none", terms=(("age",), ("smoker",))).optimum.status == "converged"


@pytest.mark.parametrize("axes", [(0, 1), (1, 0), (1, 2), (0, 2)])
@pytest.mark.parametrize(
    "settings",
    [
        {"degree": 2},
        {"terms": (("age", "ward"), ("smoker", "age", "age"))},
        {"model": "knn"},
        {"model": "lda"},
    ],
)
def test_the_map_of_a_slice_is_what_the_model_predicts(axes, settings):
    data = mixed(classes=3)
    model = run_of(data, **settings).best.model
    viewport = replace(Viewport.of(data), axes=axes, held=(0.3, 2, 1), on_plane=False).at_home(data)
    grid = viewport.grid(60, 45)
    values = np.tile(viewport.held, (45 * 60, 1))
    values[:, axes] = np.dstack(np.meshgrid(grid.xs, grid.ys)).reshape(-1, 2)
    ward = np.rint(values[:, 1])
    expected = model.predict(np.column_stack([values[:, 0], ward == 0, ward == 2, values[:, 2]]))
    shading = model.shading(grid)
    assert (shading.favourite[shading.codes].ravel() == expected).mean() > 0.998
    assert viewport.cut.positions(data.points) == pytest.approx(data.values[:, axes])


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(
    "settings",
    [
        {"penalty": "none"},
        {"degree": 2, "C": 0.05},
        {"penalty": "l1", "C": 0.05, "standardize": False},
        {"balanced": True},
        {"balanced": True, "multiclass": "ovr"},
        {"balanced": True, "multiclass": "ovo"},
        {"multiclass": "ovo"},
    ],
)
def test_counts_give_the_numbers_of_the_repeated_rows(classes, settings):
    points, labels = clouds(3, 40, classes)
    cases = np.random.default_rng(1).integers(1, 9, 40)
    counted = run_of(replace(dataset(points, labels), cases=cases), **settings)
    repeated = run_of(dataset(points.repeat(cases, axis=0), labels.repeat(cases)), **settings)
    for run in (counted, repeated):
        run.new_descent().train()
    assert counted.baseline == repeated.baseline
    for step in (None, 0, 7):
        ours, theirs = counted.frame(step), repeated.frame(step)
        assert ours.formula.data_weights == pytest.approx(theirs.formula.data_weights, abs=1e-6)
        assert (ours.loss, *ours.cost) == pytest.approx((theirs.loss, *theirs.cost), abs=1e-7)
        assert ours.train_accuracy == theirs.train_accuracy


@pytest.mark.parametrize("scale", [1, 10**12])
def test_a_split_holds_out_cases_and_can_be_undone(scale):
    whole = replace(dataset([1, 1, 2, 2], [0, 1, 0, 1]), cases=np.array([90, 10, 1, 99]) * scale)
    data, split = split_up(whole, 0.25, 4)
    assert data.case_count(split.test) == pytest.approx(50 * scale, rel=1e-5)
    assert np.bincount(data.table_rows, data.cases).tolist() == whole.cases.tolist()
    assert len(split.test) >= 3 and len(data) <= 8
    assert split_up(data) == (whole, Split.draw(4))
