"""One grammar of numbers for fields, options and tables."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from logitlab.data.reading import parse_table
from logitlab.errors import InputError
from logitlab.typed_numbers import parse_number, parse_numbers, parse_whole, readings_of
from logitlab.wording import number

SPELLINGS = {
    "0,5": 0.5,
    "0,001": 0.001,
    "10,000": 1e4,
    "1.234": 1.234,
    "1.234,5": 1234.5,
    "1,234.5": 1234.5,
    " 1 000 ": 1e3,
    "1e4": 1e4,
    "−2": -2,
    "1.5e−7": 1.5e-7,
    "１２": 12,
}


@pytest.mark.parametrize(("text", "value"), SPELLINGS.items())
def test_a_field_a_list_of_one_and_a_table_agree(text, value):
    cell = parse_table(f"x\tlabel\n{text}\ta\n7\tb\n8\tb\n").column("x").numbers[0]
    assert parse_number(text) == cell == value and parse_numbers(text, 1) == (value,)


def test_what_only_a_typed_number_may_have():
    assert [parse_number("25%"), parse_number("2,5 %"), parse_whole("10_000")] == [25, 2.5, 10_000]


def test_numbers_typed_through_an_input_method():
    assert list(map(parse_number, ["0。5", "０，５", "－2。5％", "1ｅ－3", "　１２　"])) == [
        0.5,
        0.5,
        -2.5,
        0.001,
        12,
    ]
    assert parse_numbers("1，-0。5、2") == (1, -0.5, 2) and parse_numbers("0，5；1，5") == (0.5, 1.5)


def test_an_answer_may_have_several_readings():
    assert readings_of("1,386") == readings_of("１，３８６") == {1386, 1.386}
    assert readings_of("1.386") == {1.386} and readings_of("５０％") == {50, 0.5}


@pytest.mark.parametrize("text", ["", "%", "nan", "inf", "1e999", "1,2,3", "1_2", "10²", "two"])
def test_what_is_no_number_is_refused(text):
    with pytest.raises(InputError, match="not a number"):
        parse_number(text)


def test_a_fraction_is_not_whole():
    with pytest.raises(InputError, match="not a whole number"):
        parse_whole("1,5")


@given(st.floats(-1e12, 1e12, allow_subnormal=False))
def test_what_the_app_writes_reads_back(value):
    assert parse_number(number(value, 7)) == pytest.approx(value, rel=1e-6)


@pytest.mark.parametrize(
    ("text", "count", "values"),
    [
        ("5.1,3.5", None, (5.1, 3.5)),
        ("1,2", 2, (1, 2)),
        ("0,5", 2, (0, 5)),
        ("0,5", 1, (0.5,)),
        ("1,500", 2, (1, 500)),
        ("-1,1,1", None, (-1, 1, 1)),
        ("1, −0.5, 2", None, (1, -0.5, 2)),
        ("1,2, 3", None, (1, 2, 3)),
        ("0,5; 1,5", None, (0.5, 1.5)),
        ("0,5;1,500", None, (0.5, 1.5)),
        ("0,5 1,5", None, (0.5, 1.5)),
        ("0,5, 1,5", 2, (0.5, 1.5)),
        ("1.234; 1.234,5", None, (1.234, 1234.5)),
        ("5.1,3.5 2", None, (5.1, 3.5, 2)),
        ("1,2,3", 2, (1, 2, 3)),
    ],
)
def test_lists(text, count, values):
    assert parse_numbers(text, count) == values


@pytest.mark.parametrize("text", ["one, two", "1,inf", "1; nan"])
def test_what_is_no_list_is_refused(text):
    with pytest.raises(InputError, match="not a list of numbers"):
        parse_numbers(text)


def test_the_first_experiment_loads_no_table_reader():
    code = "import sys, logitlab.experiment.document as d; d.Experiment.opening(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"logitlab.data.reading", "chardet", "clevercsv", "python_calamine"} & set(loaded.split())
