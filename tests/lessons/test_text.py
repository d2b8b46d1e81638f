from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

from logitlab.data.selection import Selection
from logitlab.data.source import built_in
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.lessons.file_format import load
from logitlab.lessons.goals import GOALS
from logitlab.lessons.quantities import QUANTITIES
from logitlab.lessons.quantity import Shown
from logitlab.lessons.schema import Change
from logitlab.lessons.text import ABSENT, Blank, Bold, Maths, blanks, filled, from_plain, pieces, read_blanks
from logitlab.training.run import Run, run_to


def shown(name, step=None, selection=None, **settings):
    experiment = edits.resplit(0.25, 1).apply(Experiment.of(built_in(name, selection)))
    return Shown(*run_to(edits.change_settings(**settings).apply(experiment), step), experiment.source, (1,))


def test_the_numbers_are_scikit_learns():
    model = shown("imbalanced", standardize=False)
    X, y, train, test = (
        model.run.data.points,
        model.run.data.labels,
        model.run.split.train,
        model.run.split.test,
    )
    fit = LogisticRegression(solver="newton-cholesky", tol=1e-12).fit(X[train], y[train])
    called, loss = fit.predict(X[train]), metrics.log_loss(y[train], fit.predict_proba(X[train]))
    (_, alarms), (missed, _) = metrics.confusion_matrix(y[train], called)
    chance = fit.predict_proba(X[[1]])[0, y[1]]
    expected = {
        "train": fit.score(X[train], y[train]),
        "test": fit.score(X[test], y[test]),
        "loss": loss,
        "best_loss": loss,
        "mistakes": alarms + missed,
        "test_mistakes": (fit.predict(X[test]) != y[test]).sum(),
        "intercept": fit.intercept_[0],
        "w1": fit.coef_[0, 0],
        "w2": fit.coef_[0, 1],
        "length": np.linalg.norm(fit.coef_),
        "recall": metrics.recall_score(y[train], called),
        "specificity": metrics.recall_score(y[train], called, pos_label=0),
        "odds_ratio": np.exp(fit.coef_[0, 0]),
        "precision": metrics.precision_score(y[train], called),
        "missed": missed,
        "false_alarms": alarms,
        "score": fit.decision_function(X[[1]])[0],
        "probability": chance,
        "point_loss": -np.log(chance),
        "point_odds": np.exp(fit.decision_function(X[[1]])[0]),
        "fitted": fit.predict_proba(X[[1]])[0, 1],
    }
    assert {name: QUANTITIES[name].value(model) for name in expected} == approx(expected, rel=1e-6)


def test_counts_are_of_cases():
    model = shown("clouds", model="knn", k=500)
    data, split, cases = model.run.data, model.run.split, np.arange(1, 101) % 4 + 1
    run = Run(replace(data, cases=cases), split, model.run.settings)
    counted = model._replace(run=run, frame=run.frame(None))
    wrong = cases * counted.frame.wrong
    expected = {
        "train_points": cases[split.train].sum(),
        "test_points": cases[split.test].sum(),
        "mistakes": wrong[split.train].sum(),
        "test_mistakes": wrong[split.test].sum(),
        "k": cases[split.train].sum(),
    }
    assert {name: QUANTITIES[name].value(counted) for name in expected} == expected


@pytest.mark.parametrize(
    ("model", "absent"),
    [
        (lambda: shown("iris", model="knn"), {"loss", "w1", "terms", "recall", "fresh", "score", "step"}),
        (lambda: shown("iris", multiclass="ovo"), {"w1", "k", "probability", "missed"}),
        (lambda: shown("clouds", 10**6, C=0.001, rate=1.0), {"k", "crossing"}),
        (
            lambda: shown("clouds", 0, Selection(features=("x₁",)), start="zeros"),
            {"crossing", "w2", "precision"},
        ),
        (lambda: shown("halfplane", penalty="none", degree=20), {"C"}),
        (
            lambda: shown("clouds", model="svm"),
            {"k", "degree", "threshold", "loss", "kept_names", "probability"},
        ),
        (lambda: shown("clouds", model="tree"), {"k", "C", "w1", "best_loss", "rate"}),
    ],
    ids=["knn", "ovo", "diverged", "flat", "separable", "svm", "tree"],
)
def test_a_number_that_the_model_lacks_is_a_dash_and_never_nan(model, absent):
    values = read_blanks([*map(Blank, QUANTITIES), Blank("train", 3)], [model()])
    assert {values[Blank(name)] for name in absent} == {ABSENT} == {values[Blank("train", 3)]}
    assert values[Blank("train")].endswith("%")
    assert not [text for text in values.values() if "nan" in text or "inf" in text]


def test_only_names_from_the_table_are_filled_in():
    text = "{train} {train:2} {train:5} {train.__class__} {0} {} %s ${loss} {{k}} {nope}"
    assert blanks(text) == {Blank("train"), Blank("train", 1), Blank("loss"), Blank("k")}
    values = {Blank("train"): "{k}", Blank("train", 1): "B", Blank("loss"): "L", Blank("k"): "5"}
    assert filled(text, values) == "{k} B {train:5} {train.__class__} {0} {} %s $L {5} {nope}"


@given(st.lists(st.sampled_from(["{", "}", "loss", ":2", "{k}"]) | st.text(max_size=3)).map("".join))
def test_no_text_is_lost(text):
    assert "".join(map(str, pieces(text))) == text


def test_the_manual_lists_every_number_goal_and_key():
    manual = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text("utf-8")
    assert [
        name for name in (*QUANTITIES, *GOALS, *Change.__struct_fields__) if f"`{name}`" not in manual
    ] == []


def test_bold_and_formulas_are_the_only_markup():
    assert pieces(r"**A {loss}** is $\frac{C}{k}$, <b>$5 or $6</b>, \*\*2**3") == [
        *(Bold(True), "A ", Blank("loss"), Bold(False), " is ", Maths(r"\frac{C}{k}")),
        *(", <b>$5 or $6</b>, ", "*", "*", "2", "**", "3"),
    ]


@given(st.text(alphabet="$*\\a 1", max_size=12))
def test_the_text_of_an_older_lesson_reads_as_it_did(text):
    found = pieces(from_plain(text))
    assert all(isinstance(piece, str) for piece in found) and "".join(found) == text


def test_a_lesson_of_format_2_opens_whole():
    (step,) = load(Path(__file__).parent / "fixtures" / "format-2.logitlesson").steps
    assert filled(step.text, {Blank("train"): "50%"}) == "Train accuracy is 50%. 2 * 3 costs $5 and $6."
    experiment = step.scene.experiment
    assert (experiment.open_view.name, experiment.open_view.choices) == ("sigmoid", {"sigmoid-curve": "loss"})
    assert run_to(step.answer_scene.experiment, None)[1].formula.data_weights[0, 0] == approx(1.25972176)
