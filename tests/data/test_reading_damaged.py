"""Whatever the file holds, the outcome is a sound data set or one sentence."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from logitlab.data.reading import parse_table, read_table
from logitlab.data.selection import Selection, select
from logitlab.errors import InputError
from tests.data.test_reading_formats import ARFF, written
from tests.data.test_reading_workbooks import WORKBOOKS

quick = settings(max_examples=150, deadline=None, derandomize=True, database=None)

SOUND = "Größe,b,label\n1.5,20,no\n2.5,10,yes\n3.5,40,no\n4.5,30,yes\n"
PIECES = [
    *",;\t |\n\r\"'\\#.-%$(1²٣\0\ufeff\u200b",
    "1,234",
    "1.234",
    "1e999",
    "NA",
    "Total",
    "label",
    "sep=;\n",
]
junk = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=6).map("".join)


def check(read):
    try:
        table = read()
        assert {len(column) for column in table.columns} == {len(table)}
        assert len(set(table.names)) == len(table.columns)
        dataset = select(table, Selection()).dataset
    except InputError as error:
        assert str(error).endswith(".")
        assert "\n" not in str(error)
    else:
        assert np.isfinite(dataset.points).all()
        assert len(dataset.classes) >= 2
        assert min(dataset.counts) >= 1


@quick
@given(st.lists(st.tuples(st.integers(0, len(SOUND)), st.integers(0, 8), junk), max_size=4))
def test_damaged_text(edits):
    text = SOUND
    for start, length, inserted in edits:
        text = text[:start] + inserted + text[start + length :]
    check(lambda: parse_table(text))


@quick
@given(st.lists(st.lists(junk, max_size=4), max_size=6), st.sampled_from(",;\t "))
def test_cells_of_junk(rows, separator):
    check(lambda: parse_table("\n".join(separator.join(row) for row in rows)))


@quick
@given(st.sampled_from(["utf-8", "utf-16", "cp1252"]), st.integers(0, 120), st.binary(max_size=8))
def test_damaged_bytes(tmp_path_factory, encoding, start, inserted):
    content = SOUND.encode(encoding)
    path = tmp_path_factory.getbasetemp() / "damaged.csv"
    path.write_bytes(content[:start] + inserted + content[start + 3 :])
    check(lambda: read_table(path))


@quick
@given(
    st.lists(st.tuples(st.floats(-1e100, 1e100), st.floats(-1e4, 1e4)), min_size=2, max_size=8),
    st.sampled_from([",.", ";.", "\t.", " .", ";,"]),
    st.sampled_from(["", "a|b|label\n"]),
)
def test_numbers_come_back_exactly(points, signs, header):
    text = header + "".join(f"{a!r}|{b!r}|{row % 2}\n" for row, (a, b) in enumerate(points))
    table = parse_table(text.replace(".", signs[1]).replace("|", signs[0]))
    assert select(table, Selection("3", ("1", "2"))).dataset.points.tolist() == [list(row) for row in points]


@settings(quick, max_examples=30)
@given(st.data())
@pytest.mark.parametrize("kind", [*WORKBOOKS, "arff"])
def test_damaged_files_of_other_programs(tmp_path_factory, kind, data):
    content = ARFF.encode() if kind == "arff" else WORKBOOKS[kind].read_bytes()
    (path := tmp_path_factory.getbasetemp() / "damaged").write_bytes(overwritten(content, data))
    check(lambda: read_table(path))


@settings(quick, max_examples=4)  # each takes a process
@given(st.data())
@pytest.mark.parametrize("kind", ["sav", "zsav", "por", "dta12"])
def test_damaged_spss_and_stata_files(tmp_path_factory, kind, data):
    path = written(tmp_path_factory.getbasetemp(), kind)
    path.write_bytes(overwritten(path.read_bytes(), data))
    check(lambda: read_table(path))


def overwritten(content, data):
    start, put = data.draw(st.integers(0, len(content) - 1)), data.draw(st.binary(min_size=1, max_size=4))
    return content[:start] + put + content[start + len(put) :]
