"""Switching terms, the usual penalty, and what the canvas adds: levels, a band, contours and weights."""

import numpy as np
import pytest
import statsmodels.api as sm

from logitlab.experiment.file_format import decode, encode
from logitlab.ui.canvas.guides import WeightVector, weight_arrows
from logitlab.ui.plot.layers import Band, Curves
from logitlab.ui.theme import theme
from tests import exercises
from tests.bundle.outside import pixels_of
from tests.file_driver import paste
from tests.gallery.categories import held_level, lanes
from tests.kinds_of_table import DOSES, choose


def layers(user, kind):
    user.settle()
    return [layer for layer in user.window.canvas.chart.layers if isinstance(layer, kind)]


def term_names(user):
    user.settle()
    terms = user.frame.formula.terms
    return [terms.name(term, user.experiment.data.features) for term in range(1, len(terms))]


def test_terms_are_switched_one_by_one_and_follow_the_features(user):
    held_level(user)
    user.press("choose-terms")
    user.set("term:gre·gpa", True)
    user.set("term:rank", False)
    assert term_names(user) == ["gre", "gpa", "gre·gpa"] and not user.shows("degree")
    assert decode(encode(user.experiment, None))[0] == user.session.store.experiment
    user.popup.close()
    choose(user, features=("gre", "rank"))
    assert term_names(user) == ["gre"]
    user.press("choose-terms")
    user.set("term:gre", False)
    assert term_names(user) == ["gre"] and "from 1 to" in user.notice.text
    user.set("term:rank", True)
    assert user.experiment.settings.terms is None and len(term_names(user)) == 4


def test_one_product_solves_xor_and_only_for_its_own_model(user):
    user.load("xor")
    user.command("add-model")
    user.press("more-model")
    user.press("choose-terms")
    user.set("term:x₁·x₂", True)
    user.settle()
    plain, crossed = (model.frame.train_accuracy for model in user.session.models)
    assert plain < 0.7 and crossed > 0.85


def test_a_table_has_no_penalty_unless_one_was_chosen(user):
    paste(user, exercises.admissions())
    assert user.experiment.settings.penalty == "none"
    user.load("iris")
    assert user.experiment.settings.penalty == "l2"
    paste(user, exercises.admissions())
    user.set("penalty", "l2")
    user.load("iris")
    paste(user, DOSES)
    assert user.experiment.settings.penalty == "l2"


def test_levels_name_the_ticks_and_a_placed_point_takes_one(user):
    lanes(user)
    assert list(user.window.canvas.chart.up.ticks.values()) == ["Adelie", "Chinstrap", "Gentoo"]
    user.click(5800, 1.3)
    assert user.experiment.data.points[-1, 1:].tolist() == [1, 0]
    user.drag(user.experiment.viewport.positions(user.experiment.data)[-1], (5800, 0.6), (5800, 0.1))
    assert user.experiment.data.points[-1, 1:].tolist() == [0, 0]


def test_with_one_feature_the_canvas_has_the_band(user):
    paste(user, DOSES)
    dose, trials, deaths = np.loadtxt(DOSES.split()[1:], delimiter=",").T
    outcomes = np.column_stack([deaths, trials - deaths])
    reference = sm.GLM(outcomes, sm.add_constant(dose), sm.families.Binomial()).fit()
    (band,) = layers(user, Band)
    expected = reference.get_prediction(sm.add_constant(band.xs)).conf_int()
    assert np.column_stack([band.low, band.high]) == pytest.approx(expected, abs=1e-6)
    user.command("show-band")
    assert not layers(user, Band)
    user.command("show-band")
    user.set("penalty", "l2")
    assert not layers(user, Band)


def test_the_dashed_best_fit_can_be_hidden(user):
    def dashed():
        return [each for each in layers(user, Curves) if each.pen.dash == "dashed" and each.lines]

    user.scrub(3)
    assert dashed()
    user.command("show-target")
    assert not dashed()


@pytest.mark.parametrize(("name", "degree"), [("clouds", 1), ("circle", 2), ("blobs", 1)])
def test_each_contour_lies_where_its_probability_is(user, name, degree):
    user.load(name)
    user.set("degree", degree)
    user.command("show-contours")
    user.settle()
    contours = user.session.live.picture.contours
    assert len(contours) >= 5
    for label, probability, lines in contours:
        found = user.frame.model.probabilities(np.vstack(lines))[:, label]
        assert found == pytest.approx(probability, abs=0.005)


def test_the_weight_vector_stands_on_the_boundary_and_is_the_weights(user):
    user.set("C", 0.1)
    user.command("show-weights")
    user.settle()
    picture, area = user.session.live.picture, user.window.canvas.area
    (arrow,) = weight_arrows(picture)
    side = min(area.rect.width(), area.rect.height())
    foot, middle, tip = (
        area.rect.center() + type(area.rect.center())(place.real, -place.imag) * side
        for place in (arrow.foot + share * arrow.shaft for share in (0, 0.9, 1))
    )
    foot, tip = np.array(area.to_data(foot)), np.array(area.to_data(tip))
    assert tip - foot == pytest.approx(user.frame.formula.data_weights[0, 1:], rel=0.01)
    assert user.frame.model.probabilities(foot[None])[0, 1] == pytest.approx(0.5, abs=0.005)
    seen = pixels_of(user.window.canvas.grab())[round(middle.y()), round(middle.x())]
    assert seen.tolist() == list(theme().colour("accent").getRgb()[:3])
    user.set("degree", 2)
    assert not layers(user, WeightVector)


def test_on_a_slide_chosen_terms_take_the_degrees_place_and_can_give_it_back(user):
    user.set("degree", 2)
    user.present()
    assert not user.shows("choose-terms")
    user.press("term-count")
    user.set("term:x₁²", False)
    user.popup.close()
    user.press("choose-terms")
    user.press("all-terms")
    assert user.shows("degree") and not user.shows("choose-terms")
