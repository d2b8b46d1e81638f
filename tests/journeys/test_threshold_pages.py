"""The Threshold view's curves and calibration, and views of a table with counts, worked by hand."""

import numpy as np
import pytest
from sklearn import metrics

from logitlab.experiment import edits
from logitlab.ui.plot.layers import Label, Marks
from tests.export.scenes import own_points, renamed
from tests.gallery.inside_model import choose, look
from tests.gallery.outcomes import counted
from tests.journeys.test_exporting import MARKUP, export_view, texts_of
from tests.references import reference_model
from tests.view_driver import layers, texts


def dots(user, name):
    return np.vstack([layer.positions for layer in layers(user, name, Marks)])


def test_the_dot_follows_the_threshold_along_both_curves(user):
    user.load("imbalanced")
    look(user, "threshold")
    data = user.experiment.data
    p = (
        reference_model(user.experiment.settings, 2)
        .fit(data.points, data.labels)
        .predict_proba(data.points)[:, 1]
    )
    for share in (0.15, 0.6):
        choose(user, "threshold-page", "precision")
        user.slide("threshold", share)
        user.settle()
        said = p > (threshold := user.experiment.settings.threshold)
        recall, precision = (
            metrics.recall_score(data.labels, said),
            metrics.precision_score(data.labels, said),
        )
        assert dots(user, "precision-recall")[0] == pytest.approx([recall, precision])
        assert f"threshold {threshold:g}" in [each.text for each in layers(user, "precision-recall", Label)]
        assert texts(user, "measures")[0][2] == f"{metrics.average_precision_score(data.labels, p):.3f}"
        choose(user, "threshold-page", "roc")
        assert dots(user, "roc")[0] == pytest.approx([said[data.labels == 0].mean(), recall])
        assert texts(user, "measures")[1][:2] == ["sensitivity", "specificity"]


def test_calibration_follows_the_playhead_and_shows_what_balancing_costs(user):
    user.load("imbalanced")
    look(user, "threshold")
    choose(user, "threshold-page", "calibration")
    best = dots(user, "calibration")
    assert texts(user, "measures")[0][:2] == ["10%", "10%"] and not user.shows("threshold")
    choose(user, "balanced", True)
    assert float(texts(user, "measures")[0][0].rstrip("%")) > 20
    choose(user, "balanced", False)
    user.session.player.seek(0)
    user.settle()
    assert not np.array_equal(dots(user, "calibration"), best)


@pytest.mark.parametrize("settings", [{"model": "svm"}, {"model": "least-squares"}, {"multiclass": "ovo"}])
def test_without_probabilities_calibration_says_why_and_offers_a_way(user, settings):
    user.load("blobs")
    user.session.apply(edits.change_settings(**settings))
    look(user, "threshold")
    choose(user, "threshold-page", "precision")
    assert len(dots(user, "precision-recall")) == 3
    choose(user, "threshold-page", "calibration")
    assert "checks probabilities" in user.content.part("calibration-reason").text
    user.press("calibration-remedy")
    user.settle()
    choose(user, "threshold-class", 2)
    assert user.find("calibration").chart.across.title.endswith("of C")


def test_views_of_a_table_with_counts_speak_of_its_cases(user):
    counted()(user)
    look(user, "threshold")
    choose(user, "threshold-rows", "test")
    held_out = user.experiment.data.case_count(user.experiment.split.test)
    assert sum(int(text) for row in texts(user, "confusion-matrix")[2:] for text in row[1:]) == held_out
    look(user, "truth")
    assert f"A test on {held_out} cases" in user.content.caption


@pytest.mark.parametrize(
    ("page", "words"),
    [("roc", "sensitivity"), ("precision", "average precision"), ("calibration", MARKUP[1])],
)
def test_each_page_exports_and_says_which_data_it_counts(open_window, tmp_path, page, words):
    opening = edits.open_view("threshold").then(edits.choose("threshold-page", page))
    user = open_window(opening.apply(renamed(own_points(200), MARKUP, MARKUP)))
    for text in texts_of(*export_view(user, tmp_path, ("svg", "pdf"))):
        assert all(each.replace(" ", "") in text for each in (words, "On the training data."))
