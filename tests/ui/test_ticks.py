from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from logitlab.typed_numbers import parse_number
from logitlab.ui.inputs import Notches
from logitlab.ui.plot.chart import round_ticks


@given(st.floats(-1e12, 1e12), st.floats(-9, 0), st.integers(2, 14))
def test_ticks_say_their_values_and_differ(centre, exponent, most):
    span = max(abs(centre), 1e-9) * 10**exponent
    found = list(round_ticks(centre, centre + span, most).items())
    assert len(found) <= most + 1
    assert all(left[1] != right[1] for left, right in pairwise(found))
    for value, text in found:
        assert parse_number(text) == pytest.approx(value, abs=span / 1000)


def test_the_c_slider_stops_on_every_power_of_ten():
    scale = Notches(1e-4, 1e4, 160, logarithmic=True)
    assert [scale.value(scale.notch(10.0**power)) for power in range(-4, 5)] == [
        10.0**p for p in range(-4, 5)
    ]


@given(st.floats(-100, 100), st.floats(0.01, 100), st.integers(0, 8))
def test_even_a_short_axis_has_two_ticks_to_give_it_a_scale(low, span, most):
    assert len(round_ticks(low, low + span, most)) >= 2
