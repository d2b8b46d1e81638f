"""A model of rows with counts is scikit-learn's model of the repeated rows."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LinearRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from logitlab.experiment.viewport import Viewport
from tests.counted import repeated, table_data
from tests.references import dataset, run_of

PEERS = [
    ({"model": "knn", "k": 15}, KNeighborsClassifier(15), 1e-11),
    ({"model": "lda"}, LinearDiscriminantAnalysis(solver="lsqr"), 1e-9),
    ({"model": "naive-bayes"}, GaussianNB(), 1e-9),
    ({"model": "tree", "depth": 3}, DecisionTreeClassifier(max_depth=3, random_state=0), 1e-12),
    ({"model": "least-squares"}, LinearRegression(), 1e-9),
    ({"model": "svm", "kernel": "linear"}, SVC(kernel="linear", decision_function_shape="ovo"), 2e-2),
    ({"model": "svm", "kernel": "rbf"}, SVC(decision_function_shape="ovo"), 1e-2),
]


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(("settings", "peer", "tolerance"), PEERS)
def test_the_fit_is_that_of_the_repeated_rows(settings, peer, tolerance, classes, standardize):
    data, places = table_data(classes=classes), table_data(seed=1).points
    model, rows = run_of(data, standardize=standardize, **settings).best.model, repeated(data)
    peer = make_pipeline(*[StandardScaler()] * standardize, peer)
    if settings["model"] == "least-squares":
        ours, theirs = (
            model.curves(places),
            peer.fit(rows.points, np.eye(classes)[rows.labels]).predict(places),
        )
    elif settings["model"] == "svm":
        ours = model.ask("decision_function", places)
        theirs = peer.fit(rows.points, rows.labels).decision_function(places)
    else:
        ours, theirs = model.probabilities(places), peer.fit(rows.points, rows.labels).predict_proba(places)
    np.testing.assert_allclose(ours, theirs, atol=tolerance)


@pytest.mark.parametrize("model", ["lda", "naive-bayes", "tree", "least-squares"])
def test_trillions_of_cases_in_the_same_shares_give_the_same_model(model):
    data = table_data()
    data = replace(data, points=data.points + np.array([2000, 0, 0, 0]))
    few, many = (
        run_of(each, model=model).best.model for each in (data, replace(data, cases=data.cases * 10**12))
    )
    np.testing.assert_allclose(many.curves(data.points), few.curves(data.points), atol=1e-8)


def test_an_svm_of_trillions_says_that_it_lowers_c_and_finds_the_same_line():
    data = table_data()
    few, many = (run_of(replace(data, cases=data.cases * times), model="svm") for times in (100, 10**12))
    assert [caveat.code for caveat in many.fit.caveats] == ["c_limited"] and not few.fit.caveats
    assert np.array_equal(many.best.predictions, few.best.predictions)


def test_naive_bayes_widens_a_level_that_a_class_lacks_as_the_repeated_rows_would():
    data = replace(dataset([[0, 1], [0, 2], [1, 4], [0, 9]], [0, 0, 1, 1]), cases=np.array([50, 9, 3, 1]))
    rows, model = repeated(data), run_of(data, model="naive-bayes", standardize=False).best.model
    theirs = GaussianNB().fit(rows.points, rows.labels).predict_proba(data.points)
    np.testing.assert_allclose(model.probabilities(data.points), theirs, rtol=1e-6)


def test_equally_near_cases_share_the_last_votes():
    data = dataset([0, 1, 1, -1, 5], [0, 0, 1, 1, 0])
    data = replace(data, cases=np.array([2, 1, 3, 4, 10**12]))
    model = run_of(data, model="knn", k=6, standardize=False).best.model
    assert model.probabilities(np.array([[0.0], [4]])) == pytest.approx(np.array([[2.5, 3.5], [6, 0]]) / 6)
    rows, votes = model.ballots(np.zeros(1))
    assert rows[0] == 0 and dict(zip(rows.tolist(), votes, strict=True)) == {0: 2, 1: 0.5, 2: 1.5, 3: 2}


def test_k_is_limited_by_the_cases_and_not_by_the_rows():
    data = replace(dataset([0, 1], [0, 1]), cases=np.array([3, 4]))
    assert not run_of(data, model="knn", k=7).fit.caveats
    run = run_of(data, model="knn", k=8)
    assert run.fit.caveats[0].changes == {"k": 7}
    assert run.best.model.probabilities(data.points)[0] == pytest.approx([3 / 7, 4 / 7])


@pytest.mark.parametrize("most", [3, 10**12])
@pytest.mark.parametrize(("classes", "k"), [(2, 1), (2, 12), (3, 7), (2, 260)])
@pytest.mark.parametrize("features", ["dose age", "dose ward"])
def test_the_knn_map_has_the_fair_vote_at_every_pixel(features, classes, k, most):
    data = table_data(features, classes, 200, most)
    data = replace(data, points=data.points[np.arange(200) % 120])  # so that some piles have two classes
    model, grid = run_of(data, model="knn", k=k).best.model, Viewport.of(data).grid(70, 50)
    shading, shares = (
        model.shading(grid),
        model.probabilities(grid.places(*map(np.ravel, np.meshgrid(grid.xs, grid.ys)))),
    )
    assert np.array_equal(shading.favourite[shading.codes].ravel(), shares.argmax(axis=1))
    np.testing.assert_allclose(
        shading.lead[shading.codes].ravel(), np.diff(np.sort(shares))[:, -1], atol=1 / 255
    )
