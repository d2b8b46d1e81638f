"""Choosing data and models through the controls, and reading the result off the window."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor

from logitlab.data.catalogue import CATALOGUE
from logitlab.explain.readings import readings
from logitlab.ui.canvas.pointer_tag import verdicts
from logitlab.ui.theme import theme
from tests.references import reference_model

SPLIT = {"test_share": "25", "split_seed": 666}
TEXTBOOK_DESCENT = {"penalty": "none", "rate": 0.01, "start": "zeros", "steps": "10,000"}
PETALS = {"features:petal length": True, "features:petal width": True}


def choose(user, **settings):
    for name, value in settings.items():
        user.set(name, value)
    user.settle()


def shown(user):
    return {name: each.value for name, each in readings(user.session.live.picture).items()}


def last_step(user):
    user.key("End")
    user.settle()
    return user.frame.model.data_weights[0]


def test_it_opens_on_two_clouds_with_their_best_line(user):
    assert user.experiment.data.counts == (50, 50) and user.notice is None
    assert user.frame.step is None and 0.8 < user.frame.train_accuracy < 1
    assert len(user.session.live.picture.boundary) == 1
    assert "Click to add points" in user.window.canvas_card.hint.text()


def test_every_built_in_set_loads_from_the_menu(user):
    for name, entry in CATALOGUE.items():
        user.load(name)
        assert user.experiment.source.title == entry.title
        assert user.session.live.picture.run.data is user.experiment.data


def test_iris_through_every_model_gives_scikit_learns_predictions(user):
    user.load("iris")
    points, labels = user.experiment.data.points, user.experiment.data.labels
    for change in (
        {},
        {"multiclass": "ovr"},
        {"multiclass": "ovo"},
        {"degree": 3},
        {"penalty": "l1", "degree": 1},
        {"penalty": "elasticnet", "l1_ratio": 0.3, "multiclass": "softmax"},
        {"penalty": "l2", "C": 0.1, "standardize": False},
    ):
        choose(user, **change)
        expected = reference_model(user.experiment.settings, 3).fit(points, labels).predict(points)
        assert np.array_equal(user.frame.predictions, expected), change
    choose(user, model="knn", k=50)
    assert user.frame.model.k == 50 and "cost" not in shown(user)


def test_a_control_shows_only_when_it_matters(user):
    def showing():
        return {
            n for n in ("k", "degree", "C", "l1_ratio", "multiclass", "rate", "batch_size") if user.shows(n)
        }

    assert showing() == {"degree", "C", "rate"}
    choose(user, penalty="none", optimizer="cg")
    assert showing() == {"degree"}
    choose(user, penalty="elasticnet", optimizer="sgd")
    user.load("blobs")
    assert showing() == {"degree", "C", "l1_ratio", "multiclass", "rate", "batch_size"}
    choose(user, model="knn")
    assert showing() == {"k"}


def test_the_course_figures_for_iris_in_two_classes(user):
    user.load("iris")
    user.adjust(**{"classes:virginica": False}, test_share="20", split_seed=666)
    choose(user, standardize=False, **TEXTBOOK_DESCENT)
    assert last_step(user) == pytest.approx([-0.69377193, 3.01796521, -5.04447145])
    assert shown(user)["test"] == "100%"
    assert "σ(−0.69 + 3.02 sepal length − 5.04 sepal width)" in " ".join(
        user.window.sidebar.readout.text().split()
    )


def test_the_course_figures_for_the_circle_and_the_halfplane(user):
    user.load("circle")
    choose(user, **TEXTBOOK_DESCENT)
    for change, accuracy in (
        ({"degree": 2}, "95%"),
        ({"degree": 20}, "95.5%"),
        ({"degree": 1, "standardize": False}, "60.5%"),
    ):
        choose(user, **change)
        last_step(user)
        assert shown(user)["train"] == accuracy
    user.load("halfplane")
    choose(user, start="-1, 1, 1", rate=0.1, steps=2999)
    assert last_step(user) == pytest.approx([4.98710921, -6.79191491, -5.95635347])
    choose(user, start="-1, -1, -1", steps=0)
    assert shown(user)["cost"] == "0.717"


def test_the_course_figures_for_the_parabola(user):
    user.load("parabola")
    user.adjust(**SPLIT)
    for change, scores in (
        ({"standardize": False}, ["79.3%", "86%"]),
        ({"standardize": True, "degree": 2}, ["90.7%", "94%"]),
        ({"degree": 20}, ["94%", "92%"]),
        ({"C": 0.1}, ["84%", "92%"]),
        ({"penalty": "l1"}, ["82%", "90%"]),
    ):
        choose(user, **change)
        assert [shown(user)[part] for part in ("train", "test")] == scores
    assert np.count_nonzero(user.frame.model.data_weights[0, 1:]) == 2


def test_the_course_figures_for_three_classes(user):
    user.load("iris")
    user.adjust(**SPLIT)
    choose(user, standardize=False)
    changes = [
        {"multiclass": "ovr", "penalize_intercept": True},
        {"penalize_intercept": False},
        {"multiclass": "ovo"},
        {"multiclass": "softmax"},
    ]
    for scores in (["65.8%", "78.9%", "84.2%", "78.9%"], ["94.7%", "97.4%", "100%", "100%"]):
        assert [choose(user, **change) or shown(user)["test"] for change in changes] == scores
        user.adjust(**PETALS)


def test_the_pixels_on_screen_are_the_models_probability(user):
    user.load("circle")
    choose(user, degree=2, C=0.05)
    canvas, style = user.window.canvas, theme()
    shot, checked = canvas.grab().toImage(), 0
    taken = canvas.area.to_pixels(user.experiment.data.points)
    for x, y in np.random.default_rng(0).uniform(-2.4, 2.4, (300, 2)):
        pixel = user.pixel(x, y)
        place = canvas.area.to_data(QPointF(pixel) + QPointF(0.5, 0.5))
        p = user.frame.model.probabilities(np.array([place]))[0, 1]
        if np.hypot(*(taken - (pixel.x(), pixel.y())).T).min() > 12 and abs(p - 0.5) > 0.05:
            paper, ink = (np.array(QColor(c).getRgb()[:3]) for c in (style.card, style.classes[int(p > 0.5)]))
            expected = paper + (ink - paper) * style.tint * abs(2 * p - 1)
            assert shot.pixelColor(pixel).getRgb()[:3] == pytest.approx(expected, abs=2)
            checked += 1
    assert checked > 100


def test_the_probability_under_the_pointer(user):
    user.hover(1.5, -2)
    assert user.session.pointer == pytest.approx((1.5, -2), abs=0.01)
    b, w1, w2 = user.frame.model.data_weights[0]
    x, y = user.session.pointer
    p = 1 / (1 + np.exp(-(b + w1 * x + w2 * y)))
    assert dict(verdicts(user.session.live.picture, np.array([x, y])))[1] == f"{round(100 * p, 1):g}%"


def test_one_feature_shows_the_s_curve(user):
    user.load("iris")
    user.adjust(**{"classes:setosa": False, "features:sepal width": False})
    ((x, height),) = (curve.T for curve in user.session.live.picture.curves.values())
    assert height == pytest.approx(user.frame.model.probabilities(x[:, None])[:, 1])
    user.click(4.7, 0.6)
    assert user.experiment.data.points[-1] == pytest.approx([4.7], abs=0.01)


def test_a_slice_moves_the_picture_and_not_the_numbers(user):
    user.load("iris")
    assert not user.shows("slice")
    user.adjust(**PETALS)
    choose(user, **{"on-plane": False})
    numbers, codes = shown(user), user.session.live.picture.shading.codes
    user.slide("held:2", 0.5, 0.9)
    user.settle()
    assert user.experiment.viewport.held[2] > 6 and shown(user) == numbers
    assert not np.array_equal(user.session.live.picture.shading.codes, codes)
    user.click(4.3, 4.2)
    assert user.experiment.data.points[-1, 2:] == pytest.approx(user.experiment.viewport.held[2:])
    user.press("slice-axes")
    user.set("axis-0", 2)
    assert user.experiment.viewport.axes == (2, 1)


def test_k_is_limited_visibly(user):
    choose(user, model="knn")
    assert user.find("k").note.text() == "at most 100"
    choose(user, k=500)
    assert user.notice.code == "k_limited" and user.frame.model.k == 100


def test_sliding_c_is_logarithmic_and_one_undo(user):
    user.slide("C", 0.5, 0.25, 0.0)
    assert user.experiment.settings.C == 1e-4
    user.slide("C", 1.0)
    assert user.experiment.settings.C == 1e4
    user.key("Ctrl+Z")
    user.key("Ctrl+Z")
    assert user.experiment.settings.C == 1 and user.session.store.undo_label is None


@pytest.mark.parametrize(
    ("name", "typed", "words"),
    [
        ("degree", "21", "from 1 to 20"),
        ("C", "much", "not a number"),
        ("steps", "2e6", "1,000,000"),
        ("degree", "2.5", "whole"),
    ],
)
def test_a_bad_typed_value_is_named_and_changes_nothing(user, name, typed, words):
    before = user.experiment
    user.set(name, typed)
    assert words in user.notice.text and user.experiment == before
    assert user.find(name).entry.text() != typed


def test_separable_data_is_named_and_the_remedy_works(user):
    user.load("halfplane")
    choose(user, penalty="none")
    assert "separated perfectly" in user.notice.text
    user.press(user.window.canvas_card.strip.remedy)
    user.settle()
    assert user.notice is None and user.experiment.settings.penalty == "l2"


def test_a_remark_waits_until_it_is_asked_for_and_a_closed_notice_stays_closed(user):
    user.load("iris")
    assert user.notice is None
    user.press("notes")
    assert user.notice.code == "duplicates"
    user.press(user.window.canvas_card.strip.dismiss)
    choose(user, degree=2)
    assert user.notice is None
