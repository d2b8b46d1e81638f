"""The formula beside the canvas."""

from dataclasses import replace

import numpy as np
import pytest

from logitlab.explain.equation import class_phrase, equation
from tests.references import clouds, dataset, problem_of, run_of


def written(weights, classes=2, most_terms=None, **settings):
    points, labels = clouds(0, classes=classes)
    problem = problem_of(points, labels, standardize=False, **settings)
    model = problem.model(np.resize(np.array(weights, dtype=float), problem.shape))
    return " ".join(equation(model, dataset(points, labels), 0, most_terms).pieces)


def test_signs_and_zeros():
    assert written([-1, 2.5, -0.25]) == "P(B) = σ(−1.00 + 2.50 x1 − 0.25 x2)"
    assert written([1, 0, 3]) == "P(B) = σ(1.00 + 3.00 x2)"
    assert written([0, 0, 0]) == "P(B) = σ(0.00)"


def test_a_long_formula_keeps_its_heaviest_terms_in_order():
    expected = "P(B) = σ(1.00 + 3.00 x2 − 4.00 x1x2 + 2 smaller terms)"
    assert written([1, 0.1, 3, 0, -4, 0.2], most_terms=2, degree=2) == expected


@pytest.mark.parametrize(
    ("multiclass", "text"),
    [("softmax", "z(A) = 1.00"), ("ovr", "P(A vs rest) = σ(1.00)"), ("ovo", "P(B vs A) = σ(1.00)")],
)
def test_each_scheme_says_what_its_row_means(multiclass, text):
    assert written([1, 0, 0], classes=3, multiclass=multiclass) == text


@pytest.mark.parametrize("standardize", [True, False])
def test_the_printed_digits_give_the_same_scores_despite_an_offset(standardize):
    points, labels = clouds(0, features=1)
    data = dataset(points + 2000, labels)
    model = run_of(data, standardize=standardize).best.model
    text = "".join(equation(model, data, 0).pieces[1:]).replace("−", "-").replace(",", "").replace(" ", "")
    text = text.removeprefix("σ(").removesuffix("x1)")
    cut = max(text.rfind("+"), text.rfind("-"))
    scores = float(text[:cut]) + float(text[cut:]) * data.points[:, 0]
    np.testing.assert_allclose(scores, model.scores(data.points)[0], atol=0.02)


def test_a_numeric_class_does_not_read_as_a_quantity():
    data = replace(dataset(*clouds(0)), classes=("-1", "2.5", "setosa"))
    assert [class_phrase(data, label) for label in range(3)] == ["y = -1", "y = 2.5", "setosa"]
    assert class_phrase(replace(data, outcome="Was the applicant admitted?"), 0) == "Was the appli… = -1"
    answers = replace(data, classes=("No", "Yes", "setosa"), outcome="Damage Incident")
    assert [class_phrase(answers, label) for label in (1, 2)] == ["Damage Incident = Yes", "setosa"]
