"""Every view with the models that are only there to compare against."""

import re

import pytest

from logitlab.learn.models import MODELS
from logitlab.ui.plot.layers import Label
from logitlab.ui.views.catalogue import VIEWS
from logitlab.ui.views.content import Plotted, Tabulated, Words
from tests.export.scenes import own_points
from tests.gallery.inside_model import choose, look

WITHOUT_PROBABILITIES = ("least-squares", "svm")
OF_WEIGHTS = ("sigmoid", "step", "landscape", "weights", "path")


def all_text(content):
    found = [content.caption]
    for part in (part for row in content.rows for part in row):
        if isinstance(part, Words):
            found.append(part.text)
        elif isinstance(part, Tabulated):
            found += [
                f"{cell.text} {cell.note} {cell.beside}" for row in part.table.rows for cell in row.cells
            ]
        elif isinstance(part, Plotted):
            found += [part.chart.across.title, part.chart.up.title]
            found += [layer.text for layer in part.chart.layers if isinstance(layer, Label)]
    return " ".join(found)


@pytest.mark.parametrize(("classes", "features"), [(2, 2), (3, 2), (2, 1), (3, 1)])
@pytest.mark.parametrize("model", ["least-squares", "lda", "naive-bayes", "svm", "tree"])
def test_a_view_works_or_says_why_not(open_window, model, classes, features):
    user = open_window(own_points(48, classes, features, share=0.25))
    choose(user, "model", model)
    reasons = dict.fromkeys(OF_WEIGHTS, f"the model now is “{MODELS[model].title}”")
    reasons["beat"] = "Use logistic regression."
    reasons["classes"] = "nothing to take apart" if classes == 2 else "takes apart logistic regression"
    if model not in ("svm", "tree"):
        reasons["complexity"] = "has no setting that makes it bend"
    if model in WITHOUT_PROBABILITIES:
        reasons["effects"] = "gives none"
    for view in VIEWS:
        look(user, view)
        user.window.grab()
        if view in reasons:
            assert reasons[view] in user.reason, view
            continue
        text = all_text(user.content)
        assert user.content.rows and not user.reason, view
        assert not re.search(r"\b(nan|inf|None|loss)\b", text) and "…" not in text.replace("“…”", ""), view
        if model in WITHOUT_PROBABILITIES:
            assert not re.search("probability|likeliest|chance of", text), view
        if view == "explain":
            assert ("%" in text) == (model not in WITHOUT_PROBABILITIES)
        if view == "threshold":
            assert user.shows("probabilities") == (classes == 2 and model not in WITHOUT_PROBABILITIES)
            assert user.shows("roc") and not (user.shows("threshold") or user.shows("balanced"))


@pytest.mark.parametrize("view", [*OF_WEIGHTS, "classes", "beat"])
def test_the_remedy_makes_a_view_apply(user, view):
    user.load("blobs")
    choose(user, "model", "svm")
    look(user, view)
    user.press("remedy-0")
    user.settle()
    assert user.experiment.settings.model == "logistic" and not user.reason
