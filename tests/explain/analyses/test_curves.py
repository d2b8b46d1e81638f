from dataclasses import replace

import numpy as np
import pytest
from scipy.special import log_softmax
from sklearn import model_selection
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from logitlab.data.source import built_in
from logitlab.data.split import Split
from logitlab.errors import InputError
from logitlab.experiment.settings import Settings
from logitlab.explain.analyses import curves
from logitlab.explain.analyses.curves import best_point, complexity_curve, values_of
from logitlab.explain.analyses.study import Study
from tests.references import clouds, dataset, problem_of, reference_model, run_of


def exact_loss(model, points, labels):
    """scikit-learn's own log loss clips the probabilities."""
    scores = model.decision_function(points)
    scores = np.column_stack([0 * scores, scores]) if scores.ndim == 1 else scores
    return -log_softmax(scores, axis=1)[np.arange(len(labels)), labels].mean()


SCORING = {"accuracy": "accuracy", "loss": exact_loss}


def study_of(name, **settings):
    data = built_in(name).data
    return Study(data, Split.draw(len(data), 0.25, 666), Settings(**settings))


def peer_of(study):
    if study.settings.has_weights:
        return reference_model(study.settings, len(study.data.classes))
    return make_pipeline(StandardScaler(), KNeighborsClassifier(study.settings.k))


def assert_same_scores(points, train, held_out, metric):
    for ours, theirs in (([p.train for p in points], train), ([p.held_out for p in points], held_out)):
        np.testing.assert_allclose([values_of(each, metric) for each in ours], theirs, 1e-5, 1e-7)


@pytest.mark.parametrize(
    ("name", "settings", "field", "parameter", "metric"),
    [
        ("parabola", {}, "degree", "polynomialfeatures__degree", "accuracy"),
        ("noisy-curve", {"C": 100}, "degree", "polynomialfeatures__degree", "loss"),
        ("iris", {"degree": 2}, "C", "logisticregression__C", "loss"),
        ("moons", {"degree": 3, "balanced": True}, "C", "logisticregression__C", "loss"),
        ("wine", {"multiclass": "ovo"}, "C", "onevsoneclassifier__estimator__C", "accuracy"),
        ("iris", {"model": "knn"}, "k", "kneighborsclassifier__n_neighbors", "accuracy"),
    ],
)
def test_the_complexity_curve_is_scikit_learns_validation_curve(name, settings, field, parameter, metric):
    study = study_of(name, **settings)
    points = list(complexity_curve(study, field))[:: 1 if field == "k" else 2]
    expected = model_selection.validation_curve(
        peer_of(study),
        study.data.points,
        study.data.labels,
        param_name=parameter,
        param_range=[point.value for point in points],
        cv=study.folds(),
        scoring=SCORING[metric],
    )
    assert len(points) >= 10
    assert_same_scores(points, *expected, metric)


@pytest.mark.parametrize(
    ("name", "settings", "metric"),
    [
        ("moons", {"degree": 4}, "accuracy"),
        ("iris", {}, "loss"),
        ("wine", {"model": "knn", "k": 15}, "accuracy"),
    ],
)
def test_the_learning_curve_is_scikit_learns(name, settings, metric):
    study = study_of(name, **settings)
    points = list(curves.learning_curve(study))
    sizes, *expected = model_selection.learning_curve(
        peer_of(study),
        study.data.points,
        study.data.labels,
        train_sizes=[point.value for point in points],
        cv=curves.learning_folds(study),
        scoring=SCORING[metric],
    )
    assert len(sizes) == len(points) == 12
    assert_same_scores(points, *expected, metric)


@pytest.mark.parametrize(
    ("settings", "fields"),
    [
        ({}, ("degree", "C")),
        ({"penalty": "none"}, ("degree",)),
        ({"model": "knn"}, ("k",)),
        ({"model": "svm", "kernel": "rbf"}, ("C",)),
        ({"model": "tree"}, ("depth",)),
        ({"model": "lda"}, ()),
        ({"model": "least-squares"}, ()),
        ({"model": "naive-bayes"}, ()),
    ],
)
def test_every_model_has_its_own_sweeps_and_a_learning_curve(settings, fields):
    study = study_of("iris", **settings)
    assert curves.sweepable(study.settings) == fields
    for field in fields:
        points = list(complexity_curve(study, field))
        assert [point.value for point in points] == list(curves.sweep_values(study, field))
        assert len({tuple(point.train) for point in points}) > 2
    assert [point.value for point in curves.learning_curve(study)] == curves.learning_sizes(study).tolist()


def test_the_test_curve_is_what_the_window_shows_at_each_degree():
    study = study_of("parabola")
    for point in complexity_curve(study, "degree"):
        assert point.test.accuracy == run_of(study.data, study.split, degree=point.value).best.test_accuracy


@pytest.mark.parametrize(
    ("field", "settings"), [("degree", {"C": 100}), ("C", {"degree": 6}), ("k", {"model": "knn"})]
)
def test_the_test_rows_cannot_affect_the_choice(field, settings):
    study = study_of("noisy-curve", **settings)
    points, labels, test = study.data.points.copy(), study.data.labels.copy(), study.split.test
    points[test], labels[test] = 50 * points[test] + 7, 1 - labels[test]
    spoilt = replace(study, data=replace(study.data, points=points, labels=labels))
    honest, other = (list(complexity_curve(each, field)) for each in (study, spoilt))
    assert [p.test for p in honest] != [p.test for p in other]
    assert [(p.train, p.held_out) for p in honest] == [(p.train, p.held_out) for p in other]
    assert best_point(honest, field, "accuracy").value == best_point(other, field, "accuracy").value


def test_the_choice_finds_the_degree_that_made_the_data():
    points = list(complexity_curve(study_of("noisy-curve", C=10_000), "degree"))
    assert best_point(points, "degree", "loss").value == 2


@pytest.mark.parametrize(("field", "settings", "simplest"), [("degree", {}, 1), ("k", {"model": "knn"}, 30)])
def test_of_equal_scores_the_simplest_is_chosen(field, settings, simplest):
    data = dataset(np.r_[np.arange(20.0), np.arange(20.0) + 1000], np.repeat([0, 1], 20))
    points = list(complexity_curve(Study(data, Split.draw(40), Settings(**settings)), field))
    assert best_point(points, field, "accuracy").value == simplest


def test_separable_folds_are_marked_and_chosen_only_as_a_last_resort():
    points = list(complexity_curve(study_of("noisy-curve", penalty="none"), "degree"))
    assert not points[0].separable and points[-1].separable
    assert np.isfinite([values_of(point.held_out, "loss") for point in points]).all()
    assert not best_point(points, "degree", "accuracy").separable


def test_a_tiny_class_gives_fewer_folds_and_a_lone_point_a_sentence():
    points, labels = clouds(0, 30)
    labels[:3] = 2
    study = Study(dataset(points, labels), Split.draw(30), Settings())
    assert [np.count_nonzero(labels[fold.held_out] == 2) for fold in study.folds()] == [1, 1, 1]
    assert all(np.isfinite(values_of(p.train, "loss")).all() for p in curves.learning_curve(study))
    lone = replace(study, split=Split(0.1, 0, np.arange(2, 30), np.arange(2)))
    with pytest.raises(InputError, match="“C” has 1 point"):
        lone.folds()


def test_settings_that_cannot_change_a_best_fit_make_equal_studies():
    data, split = study_of("moons").data, Split.draw(200)

    def trimmed(ignoring=(), **settings):
        return Study.trimmed(data, split, Settings(**settings), ignoring)

    assert trimmed() == trimmed(rate=3, optimizer="adam", k=9, l1_ratio=0.2) == trimmed(("C",), C=9)
    assert trimmed(penalty="none") == trimmed(penalty="none", C=9)
    for change in ({"C": 9}, {"balanced": True}, {"standardize": False}, {"threshold": 0.2}):
        assert trimmed(**change) != trimmed()


@pytest.mark.parametrize("offset", [0, 0.02, 0.5, 1000])
@pytest.mark.parametrize(
    ("classes", "settings"), [(2, {}), (2, {"C": 1e4}), (3, {"multiclass": "ovo"}), (3, {})]
)
def test_a_warm_start_reaches_the_best_fit_from_near_or_far(classes, settings, offset):
    problem = problem_of(*clouds(3, classes=classes), degree=5, **settings)
    best = problem.best_fit().weights
    hint = best + offset * np.random.default_rng(0).normal(size=best.shape)
    np.testing.assert_allclose(problem.best_fit(hint).weights, best, rtol=1e-4, atol=1e-5)
