"""The five models to compare against: beside scikit-learn used directly, and on awkward data."""

import time

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LinearRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from logitlab.experiment.viewport import Viewport
from logitlab.explain.confusion import outcomes_of
from logitlab.explain.explanation import telling_row
from logitlab.explain.explanation_sheet import verdict_sheet
from logitlab.explain.notices import data_notices, fit_notices
from logitlab.explain.picture import picture_of
from logitlab.learn.models import svm
from tests.references import clouds, dataset, run_of

KINDS = {
    "least-squares": ({"model": "least-squares"}, LinearRegression),
    "lda": ({"model": "lda"}, lambda: LinearDiscriminantAnalysis("lsqr")),  # as the default is from 1.9 on
    "naive-bayes": ({"model": "naive-bayes"}, GaussianNB),
    "linear": ({"model": "svm", "C": 0.5}, lambda: SVC(kernel="linear", C=0.5)),
    "rbf": ({"model": "svm", "kernel": "rbf", "C": 4}, lambda: SVC(C=4)),
    "tree": ({"model": "tree", "depth": 4}, lambda: DecisionTreeClassifier(max_depth=4, random_state=0)),
}
every_kind = pytest.mark.parametrize("kind", KINDS)


@every_kind
@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize(("classes", "features"), [(2, 1), (2, 2), (4, 30)])
def test_each_is_scikit_learns(kind, standardize, classes, features):
    settings, make = KINDS[kind]
    points, labels = clouds(1, 120, classes, features)
    points, places = points * 7 + 3, clouds(2, 300, classes, features)[0] * 7 + 3
    model = run_of(dataset(points, labels), standardize=standardize, **settings).best.model
    peer = make_pipeline(StandardScaler(with_mean=standardize, with_std=standardize), make())
    if kind == "least-squares":
        values = peer.fit(points, np.eye(classes)[labels]).predict(places)
        assert model.curves(places) == pytest.approx(values)
        assert np.array_equal(model.predict(places), values.argmax(axis=1))
    else:
        assert np.array_equal(model.predict(places), peer.fit(points, labels).predict(places))
    if hasattr(peer, "predict_proba"):
        assert model.probabilities(places) == pytest.approx(peer.predict_proba(places))
    else:
        assert model.probabilities(places) is None
    if settings["model"] == "svm":
        scores = peer.decision_function(places)
        assert model.ranking(places)[:, 1 if classes == 2 else slice(None)] == pytest.approx(scores)
        assert np.array_equal(model.support_rows(), peer[-1].support_)
        assert model.curves(places) is None


@every_kind
@pytest.mark.parametrize(("classes", "features"), [(2, 1), (2, 2), (5, 2), (3, 4)])
def test_the_map_agrees_with_predict(kind, classes, features):
    data = dataset(*clouds(3, 150, classes, features, spread=1.2))
    model, grid = run_of(data, **KINDS[kind][0]).best.model, Viewport.of(data).grid(301, 200)
    places = grid.places(*(values.ravel() for values in np.meshgrid(grid.xs, grid.ys)))
    shading = model.shading(grid)
    differs = shading.favourite[shading.codes].ravel() != model.predict(places)
    assert differs.mean() <= (2e-4 if model.is_smooth else 0)
    if (probabilities := model.probabilities(places)) is not None:
        leads = np.diff(np.sort(probabilities))[:, -1]
        assert np.abs(shading.lead[shading.codes].ravel() - leads).max() < 0.05


@pytest.mark.parametrize("kind", ["linear", "rbf"])
@pytest.mark.parametrize(("classes", "features"), [(2, 1), (2, 2), (3, 1), (4, 2)])
def test_on_a_margin_a_class_wins_its_closest_duel_by_1(kind, classes, features):
    points, labels = clouds(4, 100, classes, features, spread=0)
    data = dataset(points + 4 * np.array([[0, 0], [1, 0], [2, 1], [0, 1]])[labels, :features], labels)
    run, viewport = run_of(data, **KINDS[kind][0]), Viewport.of(data)
    margins = picture_of(run, run.best, viewport, (600, 400)).margins
    assert len(margins) >= classes
    places = viewport.places(np.vstack(margins))
    peer = make_pipeline(StandardScaler(), KINDS[kind][1]().set_params(decision_function_shape="ovo"))
    duels = peer.fit(data.points, labels).decision_function(places).reshape(len(places), -1)
    first, second = np.triu_indices(classes, 1)
    closest = [np.hstack([duels[:, first == k], -duels[:, second == k]]).min(axis=1) for k in range(classes)]
    assert np.max(closest, axis=0) == pytest.approx(1, abs=0.03)
    if features == 1:
        for line in margins:
            assert np.ptp(line[:, 0]) < 1e-9 and sorted(line[:, 1]) == pytest.approx(viewport.bounds[2:])


POINTS, LABELS = clouds(5, 40, 3)
AWKWARD = {
    "identical points": dataset([[1, 2]] * 4, [0, 1, 0, 1]),
    "one point a class": dataset([[0, 0], [1, 1], [0, 3]], [0, 1, 2]),
    "one place a class": dataset([[0.1, 0.1]] * 3 + [[0.7, 0.3]] * 3, [0] * 3 + [1] * 3),
    "a class of one": dataset([[0, 0], [1, 1], [2, 1.5]], [0, 1, 1]),
    "the same means": dataset([-1, 1, -2, 2], [0, 0, 1, 1]),
    "a constant feature": dataset(POINTS * (1, 0) + 0.1, LABELS),
    "a huge constant feature": dataset(POINTS * (1, 0) + (0, 1e99 / 3), LABELS),
    "a missing class": dataset(POINTS, LABELS + (LABELS > 0), 5),
    "more features than rows": dataset(*clouds(6, 8, 2, 30)),
    "large": dataset(POINTS * 1e14, LABELS),
    "huge": dataset(POINTS * 1e99, LABELS),
    "small": dataset(POINTS * 1e-30, LABELS),
    "tiny": dataset(POINTS * 1e-160, LABELS),
    "tiny beside plain": dataset(POINTS * (1e-160, 1), LABELS),
    "a class without spread": dataset(POINTS * (LABELS > 0)[:, None], LABELS),
    "a huge offset": dataset(POINTS + 1e12, LABELS),
}


@every_kind
@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_data_gives_finite_answers_or_a_reason(kind, standardize, name, monkeypatch):
    monkeypatch.setattr(svm, "_SOLVER_WORK", 2_000_000)
    data, settings = AWKWARD[name], KINDS[kind][0] | {"standardize": standardize}
    sizes = np.array([0, 1e-300, 1, 1e30, 1e100, 1e308])
    places = np.random.default_rng(0).choice([*sizes, *-sizes], (200, len(data.features)))
    for C in (1e-12, 1, 1e12) if settings["model"] == "svm" else (1,):
        run = run_of(data, **settings | {"C": C})
        assert all(notice.text.endswith(".") for notice in [*fit_notices(run), *data_notices(run)])
        if run.obstacle:
            assert not standardize or name not in ("a missing class", "huge", "small", "a constant feature")
            if remedy := run.obstacle.remedy:
                assert remedy.label == "Standardize"
            continue
        model = run.best.model
        assert set(model.predict(places)) <= set(data.labels)
        assert np.isfinite(model.ranking(places)).all() and model.ranking(places[:0]).shape[0] == 0
        if (probabilities := model.probabilities(places)) is not None:
            assert probabilities.sum(axis=1) == pytest.approx(1)
        picture = picture_of(run, run.best, Viewport.of(data), (40, 30))
        assert all(np.isfinite(line).all() for line in [*picture.boundary, *picture.margins])
        assert outcomes_of(run, run.best, test=False).matrix.sum() == len(data)
        row = telling_row(run)
        assert verdict_sheet(run, model, data.points[row], row)[-1].title == run.fit.in_words


@pytest.mark.parametrize(
    ("kind", "name", "cause"),
    [
        ("lda", "one place a class", "two different points"),
        ("naive-bayes", "identical points", "two different points"),
        ("tree", "huge", "unless standardized"),
    ],
)
def test_a_refusal_names_its_cause(kind, name, cause):
    assert cause in run_of(AWKWARD[name], standardize=False, **KINDS[kind][0]).obstacle.text


def test_an_svm_ends_soon_and_says_if_it_was_cut_short():
    began = time.process_time()
    run = run_of(dataset(*clouds(7, svm.MAX_ROWS, 2, 30, spread=0.05)), model="svm", C=1e12)
    assert time.process_time() - began < 20
    (notice,) = fit_notices(run)
    assert notice.code == "inexact" and notice.remedy
    assert "the limit is 5,000" in run_of(dataset(*clouds(7, svm.MAX_ROWS + 1)), model="svm").obstacle.text


def test_the_verdict_sheet_shows_what_a_model_offers():
    data = dataset([0, 1, 2, 3, 10, 11], [0, 0, 0, 1, 1, 1])

    def sheet(model, row):
        run = run_of(data, model=model, C=100)
        return [
            (each.title, *each.cells) for each in verdict_sheet(run, run.best.model, data.points[row], row)
        ]

    assert sheet("tree", 4)[1:4] == [("class", "probability"), ("B", "100%"), ("A", "0%")]
    assert "is a support vector" in sheet("svm", 2)[1][0] and "not a support vector" in sheet("svm", 5)[1][0]
    assert len(sheet("least-squares", 0)) == 2
