from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from logitlab.errors import InputError
from logitlab.ui.canvas.axes import ticks
from logitlab.ui.inputs import Scale, parse_number
from logitlab.wording import number


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0,5", 0.5),
        ("0,001", 0.001),
        ("10,000", 1e4),
        ("1,234.5", 1234.5),
        (" 1 000 ", 1e3),
        ("−2", -2),
        ("1e-4", 1e-4),
    ],
)
def test_numbers_are_read_as_people_type_them(text, value):
    assert parse_number(text) == value


@pytest.mark.parametrize("text", ["", "nan", "inf", "1,2,3", "two"])
def test_what_is_no_number_is_refused(text):
    with pytest.raises(InputError, match="not a number"):
        parse_number(text)


@given(st.floats(-1e12, 1e12, allow_subnormal=False))
def test_a_shown_number_can_be_typed_back(value):
    assert parse_number(number(value, 7)) == pytest.approx(value, rel=1e-6)


@given(st.floats(-1e12, 1e12), st.floats(-9, 0), st.integers(2, 14))
def test_ticks_say_their_values_and_differ(centre, exponent, most):
    span = max(abs(centre), 1e-9) * 10**exponent
    found = ticks(centre, centre + span, most)
    assert len(found) <= most + 1
    assert all(left[1] != right[1] for left, right in pairwise(found))
    for value, text in found:
        assert parse_number(text) == pytest.approx(value, abs=span / 1000)


def test_the_c_slider_stops_on_every_power_of_ten():
    scale = Scale(1e-4, 1e4, 160, logarithmic=True)
    assert [scale.value(scale.notch(10.0**power)) for power in range(-4, 5)] == [
        10.0**p for p in range(-4, 5)
    ]


@given(st.floats(-100, 100), st.floats(0.01, 100), st.integers(0, 8))
def test_even_a_short_axis_has_two_ticks_to_give_it_a_scale(low, span, most):
    assert len(ticks(low, low + span, most)) >= 2
