import pytest
from statsmodels.stats.proportion import proportion_confint

from logitlab.explain.uncertainty import accuracy_interval, interval_in_words


@pytest.mark.parametrize(("right", "rows"), [(0, 1), (1, 1), (0, 20), (46, 50), (50, 50), (18_380, 20_000)])
def test_the_interval_is_wilsons(right, rows):
    expected = proportion_confint(right, rows, method="wilson")
    assert accuracy_interval(right / rows, rows) == pytest.approx(expected, abs=1e-12)


def test_no_rows_say_nothing():
    assert accuracy_interval(0.0, 0) == (0, 1)


def test_a_narrow_interval_keeps_its_tenths():
    assert interval_in_words(0.92, 50) == "81–97%"
    assert interval_in_words(0.919, 20_000) == "91.5–92.3%"
