"""The path, the resampling and the truth, with the course's points about L1 and overfitting."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from logitlab.data.catalogue import Recipe
from logitlab.data.selection import Selection
from logitlab.data.source import Source, built_in
from logitlab.data.split import Split
from logitlab.experiment.settings import Settings
from logitlab.experiment.viewport import Viewport
from logitlab.explain.analyses import truth
from logitlab.explain.analyses.path import next_to_drop, regularization_path
from logitlab.explain.analyses.resample import disagreement_rate, outline, resampled
from logitlab.explain.analyses.study import Study
from logitlab.explain.uncertainty import accuracy_interval
from logitlab.learn.terms import Terms
from tests.references import dataset, reference_model, reference_weights, run_of

COURSE_SPLIT = Split.draw(200, 0.25, 666)


def draws_of(name, **settings):
    source, data = built_in(name)
    return list(resampled(Study(data, Split.draw(len(data)), Settings(**settings)), source))


@pytest.mark.parametrize("penalty", ["l1", "l2"])
def test_the_path_passes_through_scikit_learns_optima(penalty):
    data, settings = built_in("parabola").data, Settings(degree=2, penalty=penalty)
    stops = list(regularization_path(Study(data, COURSE_SPLIT, settings)))
    assert len(stops) == 50 and np.abs(stops[0].weights[:, 1:]).max() < 0.05
    for stop in stops[16::8]:
        peer = reference_model(replace(settings, C=stop.C), 2)
        peer.fit(data.points[COURSE_SPLIT.train], data.labels[COURSE_SPLIT.train])
        np.testing.assert_allclose(stop.weights, reference_weights(peer), atol=1e-5)


def test_l1_keeps_the_two_terms_that_made_the_parabola_and_drops_them_last():
    data = built_in("parabola").data
    study = Study(data, COURSE_SPLIT, Settings(degree=20, penalty="l1", C=0.1))
    weights = study.fit(COURSE_SPLIT.train).optimum.weights[0]
    kept = np.flatnonzero(weights[1:]) + 1
    assert len(weights) - 1 == 230
    assert [Terms(2, 20).name(term, data.features) for term in kept] == ["x₂", "x₁²"]
    stops = list(regularization_path(study))
    dropping, by = next_to_drop(stops, 0, 0.1, weights)
    assert by < 0.1 and not study.at("C", by).fit(COURSE_SPLIT.train).optimum.weights[0, dropping].any()
    assert {term for s in stops if s.C <= 0.1 for term in np.flatnonzero(s.weights[0, 1:]) + 1} == set(kept)


def test_degree_20_loses_by_one_test_point_but_wins_on_fresh_ones():
    source, data = built_in("parabola")
    low, high = (run_of(data, COURSE_SPLIT, degree=degree).best for degree in (2, 20))
    assert (low.test_accuracy, high.test_accuracy) == (0.94, 0.92)
    assert accuracy_interval(high.test_accuracy, 50)[1] > low.test_accuracy
    fresh = [truth.fresh_accuracy(frame.model, source) for frame in (low, high)]
    assert fresh == pytest.approx([0.908, 0.919], abs=0.006) and fresh[1] > fresh[0]


def test_on_the_noisy_curve_variance_grows_with_the_degree_and_shrinks_with_the_penalty():
    plain, wild, tamed = (
        draws_of("noisy-curve", degree=degree, C=C) for degree, C in ((2, 1), (12, 10_000), (12, 1))
    )
    for draws, expected in ((plain, (0.86, 0.85)), (wild, (0.98, 0.75)), (tamed, (0.89, 0.83))):
        means = np.mean([(draw.train_accuracy, draw.unseen_accuracy) for draw in draws], axis=0)
        assert len(draws) == 30 and means == pytest.approx(expected, abs=0.02)
    assert all(a.unseen_accuracy < b.unseen_accuracy for a, b in zip(wild, plain, strict=True))
    assert disagreement_rate(plain) < disagreement_rate(tamed) < disagreement_rate(wild) / 1.5


def test_the_disagreement_rate_is_the_mean_over_pairs():
    draws = draws_of("iris", model="knn")[:6]
    expected = np.mean([(a.predictions != b.predictions).mean() for a, b in combinations(draws, 2)])
    assert expected > 0 and disagreement_rate(draws) == pytest.approx(expected)


def test_the_bootstrap_trains_on_training_rows_alone_and_can_be_resumed():
    source, data = built_in("iris")
    study = Study(data, Split.draw(150, 0.3, 1), Settings())
    points = data.points.copy()
    points[study.split.test] += 100
    moved = resampled(replace(study, data=replace(data, points=points)), source, first=25)
    for draw, other in zip(list(resampled(study, source))[25:], moved, strict=True):
        np.testing.assert_allclose(draw.model.weights, other.model.weights, atol=1e-6)


def test_tiny_samples_that_miss_a_class_are_drawn_again():
    source, data = built_in("imbalanced", recipe=Recipe(10, 0.8, 0))
    for origin in (source, replace(source, edited=True)):
        assert len(list(resampled(Study(data, Split.draw(10), Settings()), origin))) == 30


def test_samples_that_a_model_refuses_are_drawn_again_and_the_same_when_resumed():
    study, source = Study(dataset([0, 1, 5, 7], [0, 0, 1, 1]), Split.draw(4), Settings("lda")), Source("Own")
    draws, resumed = (list(resampled(study, source, first)) for first in (0, 20))
    assert len(draws) == 30
    means = [draw.model.fitted.means_.tolist() for draw in draws[20:] + resumed]
    assert means[:10] == means[10:]


@pytest.mark.parametrize(("model", "upright"), [("logistic", False), ("svm", True)])
def test_with_one_feature_an_outline_is_the_curve_if_there_is_one(model, upright):
    data = dataset([100, 101, 105, 107], [0, 0, 1, 1])
    (line,) = outline(run_of(data, model=model).best.model, Viewport.of(data), (300, 200))
    assert (np.ptp(line[:, 0]) == 0) == upright
    assert np.interp(0.5, *line[np.argsort(line[:, 1])].T[::-1]) == pytest.approx(103, abs=0.5)


def test_fresh_points_follow_the_chosen_features_and_classes():
    source, data = built_in("blobs", Selection("class", ("x₂", "x₁"), ("C", "A")))
    fresh = truth.fresh_points(source)
    assert (len(fresh), fresh.features, fresh.classes) == (20_000, data.features, data.classes)
    assert not np.isin(data.points, fresh.points).any()
    (line,) = truth.true_boundary(source)
    to_c, to_a = (np.linalg.norm(line - centre, axis=1) for centre in ((1.5, 0), (-0.9, -1.6)))
    np.testing.assert_allclose(to_c, to_a, atol=1e-6)
    assert truth.best_accuracy(source) == pytest.approx(
        truth.fresh_accuracy(run_of(fresh).best.model, source), abs=0.002
    )


def test_the_traced_boundary_lies_on_the_formula():
    (line,) = truth.true_boundary(built_in("noisy-curve").source)
    np.testing.assert_allclose(line[:, 1], 1 - line[:, 0] ** 2, atol=1e-3)


def test_the_truth_is_unknown_for_measured_edited_or_partial_data():
    source, one_feature = built_in("moons").source, built_in("moons", Selection("class", ("x₂",))).source
    assert truth.has_true_boundary(source)
    assert "edited" in truth.why_no_fresh_points(replace(source, edited=True))
    assert "generated" in truth.why_no_fresh_points(built_in("iris").source)
    assert not truth.has_true_boundary(one_feature) and not truth.why_no_fresh_points(one_feature)
