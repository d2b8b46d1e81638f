"""Settings refuse what cannot be used."""

import math

import numpy as np
import pytest

from logitlab.errors import InputError
from logitlab.experiment.settings import SETTINGS, Settings, parse_start
from logitlab.learn.logistic import Penalty
from logitlab.learn.models.estimator import Training


@pytest.mark.parametrize("field", [name for name, each in SETTINGS.items() if each.limits])
def test_each_range_holds_at_both_ends(field):
    name, (low, high) = SETTINGS[field].title, SETTINGS[field].limits
    for value in (low, high):
        assert getattr(Settings(**{field: value}), field) == value
    for value in (math.nextafter(low, -1), math.nextafter(high, math.inf), math.nan):
        with pytest.raises(InputError, match=name):
            Settings(**{field: value})


@pytest.mark.parametrize("field", [name for name, each in SETTINGS.items() if each.options])
def test_an_unknown_choice_is_named(field):
    with pytest.raises(InputError, match="other"):
        Settings(**{field: "other"})


@pytest.mark.parametrize(
    ("penalty", "expected"),
    [
        ("none", Penalty(math.inf)),
        ("l1", Penalty(3, 1)),
        ("l2", Penalty(3, 0)),
        ("elasticnet", Penalty(3, 0.2)),
    ],
)
def test_the_penalty(penalty, expected):
    settings = Settings(penalty=penalty, C=3, l1_ratio=0.2)
    assert settings.estimator.problem(Training(np.eye(2), np.arange(2), 2)).penalty == expected
    assert settings.has_l1 is (expected.l1_ratio > 0)


def test_l1_needs_weights_and_a_share():
    assert not Settings(model="knn", penalty="l1").has_l1
    assert not Settings(penalty="elasticnet", l1_ratio=0).has_l1


def test_typed_starts():
    assert [parse_start(text) for text in (" Random", "zero", "−1, 2;3e1 4")] == [
        "random",
        "zeros",
        (-1, 2, 30, 4),
    ]
    for text in ("one, two", "1, nan", "1e100"):
        with pytest.raises(InputError):
            Settings(start=parse_start(text))


def test_a_decimal_comma_is_not_taken_for_two_weights():
    with pytest.raises(InputError, match=r"one number or two, so write 0\.5 or 0; 5"):
        parse_start("0,5")
    typed = {"0; 5": (0, 5), "0, 5": (0, 5), "0,0": (0, 0), "-1,1": (-1, 1), "0,5 1,5": (0.5, 1.5)}
    assert {text: parse_start(text) for text in typed} == typed


def test_the_summary_names_only_what_matters():
    assert Settings(penalty="none").summary(2) == "Logistic, degree 1, no penalty"
    assert Settings(multiclass="ovo").summary(3) == "Logistic, degree 1, L2, C = 1, one-vs-one"
    assert Settings(model="knn", standardize=False).summary(3) == "kNN, k = 5, not standardized"
