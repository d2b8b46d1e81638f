"""Whatever the text, the outcome is a sound data set or one sentence."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from logitlab.data.reading import parse_table, read_table
from logitlab.data.selection import Selection, select
from logitlab.errors import InputError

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
