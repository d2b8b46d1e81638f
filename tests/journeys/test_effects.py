"""The Effects view and the penalty's shape, by real input. What is drawn is checked against statsmodels."""

import io
from itertools import permutations

import numpy as np
import pytest
import statsmodels.api as sm
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from logitlab.data.selection import Selection
from logitlab.data.source import Loaded, Source
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.explain.effects import group_values, observed
from logitlab.ui.controls.column_chooser import ColumnChooser
from logitlab.ui.plot.layers import Band, Curves, Label, Marks, Rule, Sticks
from logitlab.ui.views.penalty_shape import Shape
from tests import exercises
from tests.file_driver import open_file, paste, save_as
from tests.gallery.effects import thirty_features
from tests.painted_text import runs_of
from tests.textbook import TERMS, design, random_run, reference_fit
from tests.view_driver import layers

PLOT = "effects-plot"


def opened(user, text=None):
    if text:
        paste(user, text)
    user.command("view-effects")
    user.settle()
    return text and np.genfromtxt(io.StringIO(text), delimiter=",", names=True, dtype=None, encoding="utf-8")


def enter(user, **values):
    for name, value in values.items():
        user.set(f"effects-case:{name}", value)
        user.settle()


def words(user, name):
    return user.find(f"effects-{name}").text()


def predicted(fit, X):
    """The probability and its interval's ends."""
    return fit.get_prediction(X).summary_frame()[["mean", "mean_ci_lower", "mean_ci_upper"]].to_numpy().T


def logit(y, *columns):
    return sm.GLM(y, np.column_stack([np.ones(len(y)), *columns]), sm.families.Binomial()).fit(tol=1e-12)


def test_a_cold_launch_is_predicted_with_a_warning_and_is_exported_and_saved(user, tmp_path):
    table = opened(user, exercises.launches())
    assert not user.shows("effects-answer") and not user.session.overlay.over
    enter(user, temperature=31)
    p, low, high = predicted(logit(table["damage"], table["temperature"]), [[1, 31]])[:, 0]
    answer = words(user, "answer")
    assert f"31: P(damage = 1) = {p:.4f}, with a 95% interval from {low:.2f} to {high:.2f}." in answer
    assert "from 52 to 82" in words(user, "warning") and user.find(PLOT).area.bounds.left < 31
    solid, dashed = layers(user, PLOT, Curves)
    assert (solid.lines[0][0, 0], dashed.pen.dash, *dashed.lines[0][[0, -1], 0]) == (52, "dashed", 31, 52)
    assert "no data" in [each.text for each in layers(user, PLOT, Label)]
    assert layers(user, PLOT, Sticks)[0].ends[0] == pytest.approx([31, low, 31, high])
    assert user.session.overlay.over[0][0].position == pytest.approx((31, p))

    user.command("export-view-svg")
    user.answer_file_dialog(picture := tmp_path / "launch.svg")
    user.settle()
    assert all(each in picture.read_text("utf-8") for each in (f"{p:.4f}", "temperature = 31", "Outside"))
    save_as(user, tmp_path / "launch.logitlab")
    enter(user, temperature=70)
    assert not user.shows("effects-warning")
    user.press("effects-clear")
    user.settle()
    assert not user.shows("effects-answer")
    open_file(user, tmp_path / "launch.logitlab")
    assert words(user, "answer") == answer


def test_students_default_more_overall_and_less_at_any_one_balance(user):
    table = opened(user, exercises.defaults())
    user.press("effects-add")
    user.settle()
    y, student = table["default"] == "Yes", table["student"] == "Yes"
    fit = logit(1 * y, table["balance"], table["income"], student)
    income = round(table["income"].mean(), -2)
    assert words(user, "held") == f"Held at income = {income:,.0f}."
    for level, (band, curve) in enumerate(
        zip(layers(user, PLOT, Band), layers(user, PLOT, Curves), strict=True)
    ):
        expected = predicted(fit, [[1, x, income, level] for x in band.xs])
        assert np.allclose([curve.lines[0][:, 1], band.low, band.high], expected, atol=1e-7)
    rates = [each.y for each in layers(user, PLOT, Rule)]
    assert rates == pytest.approx([y[~student].mean(), y[student].mean()]) and rates[1] > rates[0]
    assert "student = Yes is higher overall, yet lower at any one balance" in user.content.caption
    enter(user, balance="1,500", income=40_000, student="Yes")
    assert f"= {fit.predict([1, 1500, 40_000, 1])[0]:.3f}," in words(user, "answer")
    assert "40,000" in words(user, "held")


@pytest.mark.parametrize("seed", [1, 4, 5, 6])
def test_curves_and_whiskers_with_counts_levels_and_chosen_terms(open_window, seed):
    run = random_run(seed)
    experiment = Experiment.of(Loaded(Source("Trial"), run.data))
    user = open_window(edits.change_settings(penalty="none", terms=TERMS[seed // 2]).apply(experiment))
    opened(user)
    fit, terms = reference_fit(user.session.live.run), TERMS[seed // 2]
    enter(user, dose=500, age=61.5, sex="m")
    bands = layers(user, PLOT, Band)
    assert len(bands) == 3
    for site, (band, curve) in enumerate(zip(bands, layers(user, PLOT, Curves), strict=True)):
        expected = predicted(fit, design(np.array([[x, site, 61.5, 1] for x in band.xs]), terms))
        assert np.allclose([curve.lines[0][:, 1], band.low, band.high], expected, atol=1e-6)
    user.set("effects-across", "site")
    user.settle()
    user.set("effects-by", "")
    user.settle()
    expected = predicted(fit, design(np.array([[500, site, 61.5, 1] for site in range(3)]), terms))
    dots, whiskers = layers(user, PLOT, Marks)[0].positions, layers(user, PLOT, Sticks)[0].ends[:3]
    assert np.allclose([dots[:, 1], whiskers[:, 1], whiskers[:, 3]], expected, atol=1e-6)


@pytest.mark.parametrize("seed", range(3))
def test_observed_shares_count_each_training_case_once(seed):
    run = random_run(seed)
    rows = np.repeat(run.split.train, 1 if run.data.cases is None else run.data.cases[run.split.train])
    values, labels = run.data.values[rows], run.data.labels[rows]
    for site, seen in enumerate(observed(run, 0, 1, group_values(run, 1))):
        own = np.flatnonzero(values[:, 1] == site)
        bins = np.split(own[np.argsort(values[own, 0])], np.cumsum(seen.cases).astype(int)[:-1])
        assert seen.cases.sum() == len(own) and len(bins) > 2
        assert seen.xs == pytest.approx([values[each, 0].mean() for each in bins])
        assert seen.shares(1) == pytest.approx([labels[each].mean() for each in bins])
    by_age = observed(run, 3, 2, ages := group_values(run, 2))
    assert ages.tolist() == np.quantile(values[:, 2], [0.1, 0.5, 0.9]).round(-1).tolist()
    assert sum(each.cases.sum() for each in by_age) == len(rows)


def test_without_bands_it_follows_the_model_and_offers_the_remedy(user):
    def follows_the_model():
        user.settle()
        (line,) = layers(user, PLOT, Curves)[0].lines
        places = np.column_stack([line[:, 0], np.full(len(line), 0.5)])
        return np.allclose(line[:, 1], user.frame.model.probabilities(places)[:, 1])

    opened(user)
    enter(user, **{"x₂": 0.5})
    user.set("model", "knn")
    assert follows_the_model() and "interval" not in words(user, "answer")
    user.press("effects-mend")
    user.settle()
    user.session.player.seek(3)
    for reason in ("penalty", "best fit"):
        assert follows_the_model() and reason in words(user, "no-bands") and not layers(user, PLOT, Band)
        user.press("effects-mend")
    assert follows_the_model() and layers(user, PLOT, Band) and not user.shows("effects-no-bands")


def test_more_classes_have_a_curve_each_or_one_class_by_groups(user):
    user.load("iris")
    opened(user)
    enter(user, **{user.experiment.data.features[0]: 6})
    assert np.allclose(sum(each.lines[0][:, 1] for each in layers(user, PLOT, Curves)), 1)
    assert all(name in words(user, "answer") for name in user.experiment.data.classes)
    user.set("effects-by", user.experiment.data.features[1])
    user.settle()
    user.set("effects-class", 2)
    user.settle()
    assert "virginica" in user.find(PLOT).chart.up.title and "setosa" not in words(user, "answer")


def test_tab_goes_through_thirty_fields_and_bad_input_loses_nothing(user):
    thirty_features(user)
    user.settle()
    opened(user)
    names = user.experiment.data.features
    user.press(user.find(f"effects-case:{names[0]}").entry)
    for value in range(len(names)):
        QTest.keyClicks(field := QApplication.focusWidget(), str(value))
        assert not field.visibleRegion().isEmpty()
        user.key("Tab")
    user.settle()
    choices = user.experiment.open_view.choices
    assert [choices[f"effects-case:{name}"] for name in names] == list(range(len(names)))
    user.window.grab()
    for text, complaint in (("warm", "is not a number"), ("1e200", "must be from"), ("50%", "without %")):
        enter(user, **{names[-1]: text})
        assert complaint in user.notice.text and user.experiment.open_view.choices == choices


@pytest.mark.parametrize("model", ["logistic", "knn", "tree", "lda", "naive-bayes", "network"])
def test_a_case_very_far_out_still_gets_an_answer(user, model):
    user.session.apply(edits.change_settings(model=model, degree=5, penalty="none"))
    opened(user)
    enter(user, **{"x₁": "1e100", "x₂": "-1e100"})
    user.window.grab()
    assert "nan" not in words(user, "answer") and "Outside" in words(user, "warning")


def test_the_penaltys_shape_grows_with_c(user):
    user.command("view-landscape")
    user.set("penalty", "none")
    user.settle()
    user.set("landscape-mode", "penalty")
    user.settle()
    user.press("remedy-0")
    sizes = []
    for C in (0.028, 0.2):
        user.set("C", C)
        user.settle()
        (shape,), area = layers(user, "landscape-shape", Shape), user.find("landscape-shape").area
        sizes.append(np.abs(user.frame.formula.weights[0, 1:]).sum())
        assert np.abs(shape.outline).sum(axis=1) == pytest.approx(sizes[-1])
        assert np.ptp(area.to_pixels(shape.outline), axis=0).std() < 0.01  # as wide as it is high
        assert ("At this corner" in user.content.caption) == (C < 0.1)
    assert sizes[0] < sizes[1]


def test_every_pair_of_awkward_features_can_be_drawn(user):
    random = np.random.default_rng(0)
    rows = (f"{row % 2},7,site {row % 12},{1e9 + random.random()},{row % 3 // 2}" for row in range(96))
    paste(user, "\n".join(["ill,constant,site,time,smoker", *rows]))
    names = ("constant", "site", "time", "smoker")
    ColumnChooser.of(user.session).alter(lambda _: Selection("ill", names))
    user.settle()
    opened(user)
    enter(user, constant=8, site="site 9")
    for across, by in permutations(names, 2):
        choices = {"effects-across": across, "effects-by": by, "effects-rates": True, "effects-shares": True}
        for choice in choices.items():
            user.session.apply(edits.choose(*choice))
        user.settle()
        user.window.grab()
        assert user.find(PLOT).chart.across.title == across and f"{by} = " in words(user, "answer")
        assert ("commonest levels" in user.content.caption) == (by == "site")


def test_figures_name_a_tables_outcome_by_its_column_also_in_a_saved_file(user, tmp_path):
    opened(user, exercises.launches())
    save_as(user, tmp_path / "launches.logitlab")
    user.load("clouds")
    open_file(user, tmp_path / "launches.logitlab")
    assert user.find(PLOT).chart.up.title == user.window.canvas.chart.up.title == "probability of damage = 1"
    assert [chip.texts()[0] for chip in user.find("classes").chips] == ["damage = 0", "damage = 1"]


def test_where_the_outcomes_name_has_no_room_the_class_stays(user):
    paste(user, "dose,WOUND HAS HEALED\n1,0\n2,0\n3,1\n4,0\n5,1\n")
    assert [chip.texts()[0] for chip in user.find("classes").chips] == ["0", "1"]
    assert "always guessing 0: 60%" in [run.text for run in runs_of(user.find("readout"))]


def test_the_shadings_key_stays_beside_a_wide_view_with_a_long_outcome(user):
    paste(user, exercises.launches().replace("damage", "damaged_rings"))
    user.session.apply(edits.open_view("weights").then(edits.choose("weights-mode", "table")))
    user.rest()
    assert runs_of(user.window.canvas_card.legend)[-1].text.startswith("P(dam")
