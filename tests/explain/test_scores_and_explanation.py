"""The Sigmoid and Explain views' numbers, against scikit-learn."""

import numpy as np
import pytest
from scipy.special import expit
from sklearn.metrics import log_loss
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import StandardScaler

from logitlab.data.split import Split
from logitlab.explain.explanation import classifier_for, explain, pull_sizes, telling_row
from logitlab.explain.explanation_sheet import logistic_sheet, neighbour_rows, vote_sheet
from logitlab.explain.scores import spread_of
from tests.references import clouds, dataset, reference_model, run_of


def fitted(classes=2, features=2, rows=90, **settings):
    points, labels = clouds(3, rows, classes, features)
    run = run_of(dataset(points, labels), Split.draw(rows, 0.2), **settings)
    train = run.split.train
    return run, run.best.model, reference_model(run.settings, classes).fit(points[train], labels[train])


def read(text):
    return float(text.replace("−", "-").replace(",", ""))


@pytest.mark.parametrize(("classes", "row", "column"), [(2, 0, 1), (4, 2, 2)])
def test_the_curve_gives_each_point_its_probability(classes, row, column):
    run, model, reference = fitted(classes, degree=2)
    spread = spread_of(run, model, row)
    assert expit(spread.z) == pytest.approx(reference.predict_proba(run.data.points)[:, column], abs=1e-6)
    assert spread.bars.sum() == np.count_nonzero(np.abs(spread.z) <= spread.axis_end)


@pytest.mark.parametrize(("classes", "row"), [(2, 0), (3, None)])
def test_the_mean_loss_is_that_of_the_training_points(classes, row):
    run, model, reference = fitted(classes)
    train = run.split.train
    expected = log_loss(run.data.labels[train], reference.predict_proba(run.data.points[train]))
    assert spread_of(run, model, row).mean_loss == pytest.approx(expected, abs=1e-7)


def test_a_duel_shows_only_its_two_classes():
    run, model, reference = fitted(3, multiclass="ovo")
    spread = spread_of(run, model, 1)
    assert spread.rows.tolist() == np.flatnonzero(run.data.labels != 1).tolist()
    terms = reference[:-1].transform(run.data.points[spread.rows])
    assert spread.z == pytest.approx(reference[-1].estimators_[1].decision_function(terms), abs=1e-6)


def test_many_points_are_thinned_but_keep_their_extremes():
    run, model, _ = fitted(rows=20_000)
    spread = spread_of(run, model, 0)
    assert len(spread.drawn) < 400
    assert spread.z[spread.drawn].max() > min(spread.z.max(), spread.axis_end) - 0.2


@pytest.mark.parametrize(("classes", "features"), [(2, 1), (2, 2), (3, 4)])
def test_a_point_has_scikit_learns_score_probability_and_loss(classes, features):
    run, model, reference = fitted(classes, features, degree=2)
    for row, (place, label) in enumerate(zip(run.data.points[:8], run.data.labels, strict=False)):
        found, chances = (
            explain(run, model, len(model.weights) - 1, place, row),
            reference.predict_proba([place])[0],
        )
        assert found.values @ found.weights == pytest.approx(
            reference.decision_function([place]).flat[-1], abs=1e-5
        )
        assert (found.p, found.loss) == pytest.approx((chances[-1], -np.log(chances[label])), abs=1e-6)


@pytest.mark.parametrize("balanced", [False, True])
@pytest.mark.parametrize(("classes", "multiclass"), [(2, "softmax"), (3, "softmax"), (3, "ovr"), (3, "ovo")])
def test_the_pulls_add_up_to_the_gradient(classes, multiclass, balanced):
    run = run_of(
        dataset(*clouds(3, 60, classes)),
        Split.draw(60, 0.2),
        multiclass=multiclass,
        balanced=balanced,
        penalty="none",
    )
    problem, weights = run.problem, run.problem.random_start(1)
    model, classifier = problem.model(weights), len(weights) - 1
    pulls = {row: explain(run, model, classifier, at, row).pull for row, at in enumerate(run.data.points)}
    assert all(pulls[row] is None for row in run.split.test)
    objective, w = problem.objectives[-1], problem.parts(weights)[-1]
    slopes = [(objective.value(w + h) - objective.value(w - h)) / 2e-6 for h in 1e-6 * np.eye(len(w))[-3:]]
    assert sum(pull for pull in pulls.values() if pull is not None) == pytest.approx(slopes, abs=1e-7)
    rows, sizes = pull_sizes(run, model, classifier)
    lengths = np.array([np.linalg.norm(pulls[row]) for row in rows])
    assert sizes / sizes.sum() == pytest.approx(lengths / lengths.sum())


def test_a_long_column_still_adds_up():
    run, model, reference = fitted(degree=8)
    sheet = logistic_sheet(run, model, 0, run.data.points[5], 5)
    end = [row.title for row in sheet].index("score z")
    assert sheet[end - 1].title == "40 other terms"
    assert sum(read(row.cells[-1]) for row in sheet[2:end]) == pytest.approx(
        read(sheet[end].cells[0]), abs=4e-3
    )
    assert read(sheet[end].cells[0]) == pytest.approx(
        reference.decision_function(run.data.points[5:6])[0], abs=1e-3
    )


def test_what_has_no_pull_says_why():
    run, model, _ = fitted(3, multiclass="ovo")
    test, outsider = int(run.split.test[0]), int(np.flatnonzero(run.data.labels == 2)[0])
    own = classifier_for(model, int(run.data.labels[test]), 0)
    for classifier, row, why in (
        (own, test, "test point"),
        (0, outsider, "never sees its class"),
        (0, None, "place"),
    ):
        assert why in logistic_sheet(run, model, classifier, run.data.points[row or 0], row)[-1].title


def test_the_telling_point_trains_and_is_wrong():
    run, _, _ = fitted()
    assert telling_row(run) in run.split.train
    assert run.best.wrong[telling_row(run)]


def test_the_vote_is_of_scikit_learns_neighbours():
    points, labels = clouds(3, 90, 3)
    run, place = (
        run_of(dataset(points * (1, 50), labels), Split.draw(90, 0.2), model="knn", k=7),
        np.array([0.3, 9]),
    )
    scaler = StandardScaler().fit(training := run.data.points[run.split.train])
    search = NearestNeighbors(n_neighbors=7).fit(scaler.transform(training))
    distances, nearest = (each[0] for each in search.kneighbors(scaler.transform([place])))
    voters, votes = neighbour_rows(run, run.best.model, place)
    assert voters.tolist() == run.split.train[nearest].tolist()
    sheet = vote_sheet(run, run.best.model, place, None, voters, votes)
    assert [read(row.cells[0]) for row in sheet[2:9]] == pytest.approx(distances, abs=1e-3)
    winner = next(row for row in sheet if row.kind == "result")
    assert winner.cells[0] == f"{np.bincount(labels[voters]).max()} of 7"
