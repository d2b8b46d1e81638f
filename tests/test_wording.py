"""Numbers as people read them."""

import pytest

from logitlab.wording import as_title, number, percent, steady


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0, "0"),
        (-0.0, "0"),
        (-0.12345, "−0.123"),
        (0.0001, "0.0001"),
        (999.9, "1,000"),
        (1234567, "1,230,000"),
        (1.5e-7, "1.5e−7"),
        (-1e100, "−1e100"),
    ],
)
def test_number(value, text):
    assert number(value) == text


@pytest.mark.parametrize(
    ("value", "text"), [(-0.0, "0.00"), (-1.5, "−1.50"), (0.0123, "0.012"), (12345.6, "12,350"), (2e9, "2e9")]
)
def test_steady(value, text):
    assert steady(value) == text


def test_percent_never_rounds_to_certainty():
    assert [percent(share) for share in (0, 1e-9, 0.605, 0.99999, 1)] == [
        "0%",
        "<0.1%",
        "60.5%",
        ">99.9%",
        "100%",
    ]


def test_a_title_gets_a_capital_unless_it_begins_with_a_symbol():
    phrases = ["degree 2", "linear, C = 1", "one-vs-rest", "k = 5", "kNN, k = 5", "차수 2", ""]
    assert list(map(as_title, phrases)) == ["Degree 2", "Linear, C = 1", "One-vs-rest", *phrases[3:]]
