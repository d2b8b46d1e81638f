import numpy as np
import pytest
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from statsmodels.stats.proportion import proportion_confint

from logitlab.data.split import Split
from logitlab.explain.calibration import calibration
from logitlab.explain.confusion import BINS, outcomes_of, precision_recall
from tests.counted import on_table, repeated, table_data
from tests.references import clouds, dataset, reference_model, run_of


@pytest.mark.parametrize("test", [False, True])
@pytest.mark.parametrize(
    ("classes", "settings"),
    [
        (2, {"threshold": 0.3, "degree": 2}),
        (2, {"balanced": True}),
        (2, {"model": "knn"}),
        (3, {"model": "knn"}),
        (3, {"multiclass": "ovr"}),
        (3, {"multiclass": "ovo"}),
        (10, {}),
    ],
)
def test_every_number_is_scikit_learns(classes, settings, test):
    points, labels = clouds(5, rows=600, classes=classes, features=4)
    split = Split.draw(600, 0.3, 1)
    run = run_of(dataset(points, labels), split, **settings)
    knn = make_pipeline(StandardScaler(), KNeighborsClassifier())
    theirs = reference_model(run.settings, classes) if run.problem else knn
    theirs.fit(points[split.train], labels[split.train])
    rows = split.test if test else split.train
    actual = labels[rows]
    support = getattr(theirs, "predict_proba", None) or theirs.decision_function
    support = support(points[rows])
    predicted = support[:, 1] > run.settings.threshold if classes == 2 else theirs.predict(points[rows])

    ours = outcomes_of(run, run.best, test=test)
    np.testing.assert_array_equal(ours.matrix, metrics.confusion_matrix(actual, predicted))
    np.testing.assert_array_equal(ours.rows_in(1), rows[(actual == 0) & (predicted == 1)])
    precision, recall, *_ = metrics.precision_recall_fscore_support(actual, predicted, zero_division=np.nan)
    by_class = metrics.multilabel_confusion_matrix(actual, predicted)
    assert list(ours.rocs) == ([1] if classes == 2 else list(range(classes)))
    for k, roc in ours.rocs.items():
        assert ours.precision(k).share == (None if np.isnan(precision[k]) else pytest.approx(precision[k]))
        assert ours.recall(k).share == pytest.approx(recall[k])
        assert ours.false_positive_rate(k) == (by_class[k, 0, 1], by_class[k, 0].sum())
        assert roc.area == pytest.approx(metrics.roc_auc_score(actual == k, support[:, k]), abs=1e-4)
        assert metrics.auc(*roc.curve.T) == pytest.approx(roc.area, abs=2e-3)
        assert roc.curve[[0, -1]].tolist() == [[0, 0], [1, 1]]
    if classes == 2:
        assert ours.histograms[:, BINS // 2 :].sum(axis=1).tolist() == [
            np.count_nonzero(support[actual == k, 1] > 0.5) for k in (0, 1)
        ]


def test_what_has_no_points_is_undefined():
    data = dataset([0, 1, 2, 3, 0.5, 0.2], [0, 0, 2, 2, 0, 0], class_count=4)
    run = run_of(data, Split(0.3, 0, np.arange(4), np.array([4, 5])))
    ours = outcomes_of(run, run.best, test=True)
    assert (ours.classes, ours.matrix.tolist(), ours.rocs) == ([0, 2], [[2, 0], [0, 0]], {1: None})
    assert ours.precision(1).share is ours.recall(1).share is None


def test_a_class_that_was_never_trained_is_never_found():
    data = dataset([0, 1, 2, 3, 0.5, 9], [0, 0, 2, 2, 0, 1])
    run = run_of(data, Split(0.3, 0, np.arange(4), np.array([4, 5])))
    ours = outcomes_of(run, run.best, test=True)
    assert (ours.recall(1), ours.rocs[1].area, ours.rocs[2]) == ((0, 1), 0.5, None)


def test_the_curve_survives_probabilities_that_round_to_0_and_1():
    points, labels = clouds(6)
    run = run_of(dataset(points, labels))
    blown_up = run.frame_of(run.optimum.weights * 1e90, 9)
    areas = [outcomes_of(run, frame, test=False).rocs[1].area for frame in (run.best, blown_up)]
    assert areas[0] == areas[1] > 0.6


@pytest.mark.parametrize("test", [False, True])
@pytest.mark.parametrize("most", [None, 9])
@pytest.mark.parametrize(("classes", "model"), [(2, "logistic"), (3, "logistic"), (2, "tree")])
def test_curves_and_calibration_are_those_of_the_repeated_rows(classes, model, most, test):
    experiment = on_table(table_data(classes=classes, rows=400, most=most), 0.3, model=model)
    run = run_of(experiment.data, experiment.split, model=model)
    ours = outcomes_of(run, run.best, test=test)
    rows = repeated(run.data.only(ours.rows)) if most else run.data.only(ours.rows)
    predicted, chances = run.best.model.predict(rows.points), run.best.model.probabilities(rows.points)
    np.testing.assert_array_equal(ours.matrix, metrics.confusion_matrix(rows.labels, predicted))
    assert classes > 2 or ours.histograms.sum(axis=1).tolist() == list(rows.counts)
    for k, roc in ours.rocs.items():
        yes, p = rows.labels == k, chances[:, k]
        assert roc.area == pytest.approx(metrics.roc_auc_score(yes, p))
        assert ours.specificity(k).share == pytest.approx(metrics.recall_score(~yes, predicted != k))
        curve = precision_recall(ours, k)
        assert curve.area == pytest.approx(metrics.average_precision_score(yes, p))
        assert metrics.auc(*curve.curve.T) == pytest.approx(curve.area, abs=2e-3)
        assert curve.curve[0, 0] == 0 and curve.curve[-1] == pytest.approx([1, yes.mean()])
        found = calibration(ours, k)
        observed, promised = calibration_curve(yes, (p - 1e-12).clip(0), n_bins=10)  # edges count downwards
        assert found.observed == pytest.approx(observed) and found.predicted == pytest.approx(
            promised, abs=1e-9
        )
        wilson = proportion_confint(np.rint(observed * found.cases), found.cases, method="wilson")
        assert pytest.approx(np.array(wilson), abs=1e-12) == found.intervals.T and found.cases.sum() == len(
            rows
        )
        assert (found.brier, found.mean_probability) == pytest.approx(
            (metrics.brier_score_loss(yes, p), p.mean())
        )
