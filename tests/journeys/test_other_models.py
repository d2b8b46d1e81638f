"""The models behind "Other", chosen and read in the window."""

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LinearRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from logitlab.ui.canvas.chart import legend_entries
from logitlab.ui.canvas.pointer_tag import verdicts
from logitlab.ui.plot.layers import Rings

REFERENCES = {
    "least-squares": LinearRegression(),
    "lda": LinearDiscriminantAnalysis(),
    "naive-bayes": GaussianNB(),
    "svm": SVC(kernel="linear"),
    "tree": DecisionTreeClassifier(max_depth=3, random_state=0),
}


def fitted(user, name):
    data = user.experiment.data
    return make_pipeline(StandardScaler(), REFERENCES[name]).fit(data.points, data.labels)


@pytest.mark.parametrize("name", REFERENCES)
def test_each_is_one_choice_away_and_gives_scikit_learns_predictions(user, name):
    assert user.find("other-models").text() == "Other"
    user.set("model", name)
    user.settle()
    expected = fitted(user, name).predict(user.experiment.data.points) > 0.5
    assert np.array_equal(user.frame.predictions, expected)
    assert user.find("other-models").isChecked() and user.session.live.picture.boundary
    assert not user.shows("rate") and not user.shows("penalty")
    has_probabilities = hasattr(REFERENCES[name], "predict_proba")
    assert all(
        text.endswith("%") == has_probabilities
        for _, text in verdicts(user.session.live.picture, np.zeros(2))
    )


def test_an_svm_rings_its_support_vectors_between_its_margins(user):
    user.set("model", "svm")
    user.settle()
    reference, picture = fitted(user, "svm"), user.session.live.picture
    (rings,) = (layer for layer in user.window.canvas.chart.layers if isinstance(layer, Rings))
    assert np.array_equal(rings.positions, user.experiment.data.points[reference[-1].support_])
    assert abs(reference.decision_function(np.vstack(picture.margins))) == pytest.approx(1, abs=0.01)
    words = [text for _, text in legend_entries(user.experiment, [picture], user.session.overlay)]
    assert {"margin", "support vector"} <= set(words)
