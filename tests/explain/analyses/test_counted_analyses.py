"""Folds, samples and sheets count the cases that rows stand for."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from logitlab.explain.analyses import curves
from logitlab.explain.analyses.dealing import Counted, bootstrap, nested_samples
from logitlab.explain.analyses.disagreement import disagreement
from logitlab.explain.analyses.path import path_values, regularization_path
from logitlab.explain.analyses.resample import disagreement_rate, resampled
from logitlab.explain.analyses.study import Study
from logitlab.explain.explanation import explain
from logitlab.explain.explanation_sheet import logistic_sheet, neighbour_rows, vote_sheet
from logitlab.explain.picture import picture_of
from logitlab.explain.single_classifiers import disputed_points
from tests.counted import on_table, repeated, table_data
from tests.references import dataset, run_of


def spread_out(part, data):
    return np.bincount(part.rows, part.cases, len(data)).astype(np.int64)


@pytest.mark.parametrize("most", [9, 10**12])
def test_every_training_case_is_held_out_once_and_no_test_case_ever(most):
    study = Study.of(on_table(table_data(classes=3, most=most), 0.2))
    whole, folds = spread_out(study.counted, study.data), study.folds()
    assert np.array_equal(sum(spread_out(fold.held_out, study.data) for fold in folds), whole)
    for train, held_out in folds:
        assert np.array_equal(spread_out(train, study.data) + spread_out(held_out, study.data), whole)
        assert held_out.cases.sum() / whole.sum() == pytest.approx(0.2, abs=0.004) and train.cases.all()


def test_folds_have_the_sizes_and_the_scores_of_the_repeated_rows():
    study = Study.of(on_table(data := table_data(classes=3), penalty="l2"))
    rows, starts, folds = repeated(data), data.cases.cumsum() - data.cases, study.folds()
    theirs = [
        np.bincount(rows.labels[test]) for _, test in StratifiedKFold(5).split(rows.points, rows.labels)
    ]
    ours = [np.bincount(data.labels[fold.held_out.rows], fold.held_out.cases) for fold in folds]
    assert np.array_equal(np.sort(ours, axis=0), np.sort(theirs, axis=0))
    assert min(fold.train.cases.sum() for fold in folds) == study.smallest_fold
    peer = make_pipeline(StandardScaler(), LogisticRegression(C=0.1, tol=1e-10))
    cv = [[starts[part.rows].repeat(part.cases) for part in fold] for fold in folds]
    point = next(each for each in curves.complexity_curve(study, "C") if each.value == 0.1)
    for metric, scoring in (("accuracy", "accuracy"), ("loss", "neg_log_loss")):
        expected = abs(cross_val_score(peer, rows.points, rows.labels, cv=cv, scoring=scoring))
        assert curves.values_of(point.held_out, metric) == pytest.approx(expected, 1e-5)


def test_a_class_of_one_row_is_folded_by_its_cases():
    data = replace(dataset([0, 0, 1], [0, 1, 0]), cases=np.array([50, 3, 20]))
    study = Study.of(on_table(data, model="knn"))
    assert study.fold_count == 3 and max(curves.sweep_values(study, "k")) > 20


@pytest.mark.parametrize("most", [9, 10**12])
def test_the_learning_curve_grows_case_by_case(most):
    study = Study.of(on_table(data := table_data(classes=3, most=most), penalty="l2"))
    sizes = curves.learning_sizes(study).tolist()
    samples = nested_samples(study.counted, data.labels, sizes)
    assert [each.cases.sum() for each in samples] == pytest.approx(sizes, 1e-4) and samples[
        0
    ].cases.sum() == 10
    assert all((spread_out(a, data) <= spread_out(b, data)).all() for a, b in pairwise(samples))
    shares = [np.bincount(data.labels[each.rows], each.cases) / each.cases.sum() for each in samples]
    assert np.min(shares) > 0 and shares[-3] == pytest.approx(
        np.array(data.counts) / sum(data.counts), abs=0.02
    )
    assert [point.value for point in curves.learning_curve(study)] == sizes


def test_the_bootstrap_scatters_and_scores_as_that_of_the_repeated_rows():
    data, random = table_data(most=30), np.random.default_rng(0)
    assert bootstrap(Counted(np.arange(len(data)), data.cases), random).cases.sum() == data.cases.sum()
    found = []
    for each in (data, repeated(data)):
        experiment = on_table(each)
        draws = list(resampled(Study.of(experiment), experiment.source))
        spread = np.std([draw.model.data_weights for draw in draws], axis=0).mean()
        found.append((spread, disagreement_rate(draws), np.mean([draw.unseen_accuracy for draw in draws])))
    assert found[0] == pytest.approx(found[1], 0.3) and found[0][2] == pytest.approx(found[1][2], abs=0.015)


def test_the_path_is_that_of_the_repeated_rows():
    data, options = table_data(most=99), {"penalty": "l1", "terms": (("ward",), ("dose", "ward"))}
    ours, theirs = (
        list(regularization_path(Study.of(on_table(each, **options)))) for each in (data, repeated(data))
    )
    assert [stop.C for stop in ours] == [stop.C for stop in theirs] and ours[0].weights.shape == (1, 5)
    np.testing.assert_allclose([stop.weights for stop in ours], [stop.weights for stop in theirs], atol=1e-5)
    huge = Study.of(on_table(table_data(most=10**13), penalty="l2"))
    assert pytest.approx(1e-12, abs=0) == huge.at("C", path_values(huge)[0]).settings.C


def test_categories_alone_run_out_of_degrees():
    assert curves.sweep_values(Study.of(on_table(table_data("ward sex smokes"))), "degree") == [1, 2, 3]


def test_a_point_pulls_for_all_its_cases():
    data = table_data(classes=2)
    row = int(data.cases.argmax())
    run, plain = run_of(data), run_of(repeated(data))
    one = explain(plain, plain.best.model, 0, data.points[row], int(data.cases[:row].sum())).pull
    assert explain(run, run.best.model, 0, data.points[row], row).pull == pytest.approx(9 * one, abs=1e-8)
    titles = [line.title for line in logistic_sheet(run, run.best.model, 0, data.points[row], row)]
    assert titles[0].endswith(", 9 cases") and titles[-2:] == [
        f"× error ÷ {data.cases.sum()}",
        "pull: × 9 cases",
    ]
    place = logistic_sheet(run, run.best.model, 0, np.array([1.5, 0, 1, 2]), None)[0]
    assert place.title == "The place (1.5, west, 2)"


def test_the_vote_sheet_shows_shared_votes():
    data = replace(dataset([0, 1, 1], [0, 0, 1]), cases=np.array([2, 1, 3]))
    run, place = run_of(data, model="knn", k=4, standardize=False), np.zeros(1)
    sheet = vote_sheet(run, run.best.model, place, None, *neighbour_rows(run, run.best.model, place))
    assert [line.cells[1:] for line in sheet[2:5]] == [("2", "2"), ("1", "0.5"), ("3", "1.5")]
    assert [line.cells for line in sheet[-2:]] == [("2.5 of 4", "62.5%"), ("1.5 of 4", "37.5%")]


def test_disagreement_and_disputes_on_a_categorical_axis():
    data, size = table_data("dose ward", 3), (40, 30)
    viewport = on_table(data).viewport
    runs = [run_of(data, multiclass="ovr"), run_of(data, multiclass="ovo", terms=(("dose", "ward"),))]
    first, second = (picture_of(run, run.best, viewport, size) for run in runs)
    grid = viewport.grid(*size)
    places = grid.places(*map(np.ravel, np.meshgrid(grid.xs, grid.ys)))
    differs = runs[0].best.model.predict(places) != runs[1].best.model.predict(places)
    assert differs.any() and np.array_equal(disagreement(first, [second], size).ravel(), differs)
    plain = run_of(repeated(data), multiclass="ovr")
    assert disputed_points(first) == disputed_points(picture_of(plain, plain.best, viewport, size))
