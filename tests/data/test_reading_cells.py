"""Gaps, units and second headers, as people really write them."""

import numpy as np
import pytest

from logitlab.data.guessing import guess_label
from logitlab.data.reading import parse_table, read_table, reread
from logitlab.data.selection import Selection, select
from logitlab.data.table import Table
from logitlab.errors import InputError

ROWS = "1.5,7,no\n2,5,yes\n2.5,8,no\n3,6,yes\n3.5,6,no\n4,9,yes\n"
NAN = float("nan")


def table_of(cells):
    return parse_table("x\ty\tlabel\n" + "".join(f"{x}\t{n}.5\t{'ab'[n % 2]}\n" for n, x in enumerate(cells)))


@pytest.mark.parametrize("gap", [".", "-", "--", "—", "#NULL!", "#DIV/0!", "#VALUE!", "n.a.", "N/a", " . "])
@pytest.mark.parametrize("row", [0, 2, 5])
@pytest.mark.parametrize("at", [0, 2])
def test_a_mark_for_a_gap_is_one(gap, row, at):
    cells = [line.split(",") for line in ROWS.split()]
    cells[row][at] = gap
    table = parse_table("\n".join(map(",".join, [["a", "b", "ok"], *cells])))
    assert table.names == ("a", "b", "ok")
    assert np.flatnonzero(table.columns[at].missing).tolist() == [row]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("+,-,+,-", ("+", "-")),
        ("+,-,.,++", ("+", "++", "-")),
        ("x,-,-,x", ("-", "x")),
        ("None,Mild,None,Mild", ("Mild", "None")),
        ("1st,2nd,3rd,1st,2nd,3rd", ("1st", "2nd", "3rd")),
        ("1G,2A,3B,4C", ("1G", "2A", "3B", "4C")),
        ("1组,2组,1组,2组", ("1组", "2组")),
        ("10 mg,placebo,5 mg,10 mg,placebo,5 mg", ("10 mg", "5 mg", "placebo")),
        ("week 10,week 2,week 10,week 2", ("week 10", "week 2")),
    ],
)
def test_categories_stay(cells, values):
    assert table_of(cells.split(",")).columns[0].values.names == values


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        ("25%|50%|25%|50%|100%|100%", [0.25, 0.5, 0.25, 0.5, 1, 1]),
        ("25%|50|0|(5%)|75 %|10％", [0.25, 0.5, 0, -0.05, 0.75, 0.1]),
        ("5 mg|10 mg|5mg|10 mg|5 mg|10 MG", [5, 10, 5, 10, 5, 10]),
        ("5 drops|10 drops|5 drops|10 drops", [5, 10, 5, 10]),
        ("$1,750.00|($250.00)|$ (3.50)|$ -|-$2", [1750, -250, -3.5, 0, -2]),
        ("$5|6|7|8", [5, 6, 7, 8]),
        ("56 kg|66|-|58 Kg", [56, 66, NAN, 58]),
        ("1,5 kg|1,250 kg|2 kg|3 kg", [1.5, 1.25, 2, 3]),
        ("1 hour|2 hours|3 hours|4 hours", [1, 2, 3, 4]),
        ("1 yr|2 years|3 yrs|4 years", [1, 2, 3, 4]),
        ("30岁|40岁|30岁|40岁", [30, 40, 30, 40]),
        ("1|None|3|.a|5|6", [1, NAN, 3, NAN, 5, 6]),
    ],
)
def test_numbers_with_units(cells, numbers):
    table = table_of(cells.split("|"))
    np.testing.assert_array_equal(table.columns[0].numbers, numbers)
    assert select(table, Selection()).selection.features == ("x", "y")


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ("500 mg|250 mg|1 g|500 mg|250 mg|500 mg", "Row 4 .* “1 g”, but others are like “500 mg”"),
        ("$5|$6|€7|$8", "Row 4 .* “€7”, but others"),
        ("25%|0.5|75%|10%", "Row 3 .* “0.5”, but others"),
        ("25k|30k|500|10k", "Row 4 .* “500”, but others"),
        ("56 kg|58 kg|heavy|60 kg", "Row 4 .* “heavy”"),
        ("11|12|1O|14", "Row 4 .* “1O”"),
    ],
)
def test_a_column_with_an_odd_cell_is_still_guessed_and_that_cell_is_blamed(cells, cause):
    with pytest.raises(InputError, match=cause):
        select(table_of(cells.split("|")), Selection())


@pytest.mark.parametrize(
    "second",
    [
        "Hours of study,Hours of sleep,Did you pass?",
        "每天学习的时间,每天睡眠的时间,是否通过了这次考试",
        "numeric,integer,factor",
        "Study,Sleep,Result",
        "学习,睡眠,通过",
        "Scale,Scale,Nominal",
        "float64,int64,object",
        "<dbl>,<int>,<chr>",
        "c,c,d\n,,class",
        "continuous,continuous,no yes\n,meta,class",
        'How long?,How much sleep?,Passed?\n"{""ImportId"":""Q1""}","{""Id"":""Q2""}","{""Id"":""Q3""}"',
    ],
)
@pytest.mark.parametrize("header_row", [None, 1])
def test_a_second_header_is_passed_over(second, header_row):
    table = parse_table(f"hours,sleep,ok\n{second}\n{ROWS}", header_row)
    assert (table.names, len(table), table.header_row) == (("hours", "sleep", "ok"), 6, 1)
    assert "lines_skipped" in dict(table.notes)


def test_the_flag_of_orange_names_the_label():
    table = parse_table("ok\tx\tsex\nd\tc\td\nclass\t\t\n" + "no\t1\tm\nyes\t2\tf\nno\t3\tf\nyes\t4\tm\n")
    assert guess_label(table, (), ()).name == "ok"


def test_a_sorted_table_of_only_text_keeps_its_first_rows():
    table = parse_table("smoker,ill\n" + "never,no\n" * 10 + "daily,yes\n" * 12)
    assert (table.names, len(table)) == (("smoker", "ill"), 22)


@pytest.mark.parametrize("header", ['"a","b","ok"', '"","a","b","ok"'])
def test_row_names_of_a_resample_are_no_feature(header):
    rows = [f'"{name}",{row}' for name, row in zip([4, 3, 3.1, 9, 3.2, 1], ROWS.split(), strict=True)]
    assert select(parse_table("\n".join([header, *rows])), Selection()).selection.features == ("a", "b")


@pytest.mark.parametrize("end", [";", ";;;", " ;"])
@pytest.mark.parametrize("separator", [",", "\t", " "])
def test_semicolons_that_pad_the_lines(end, separator):
    table = parse_table(f"a,b,ok\n{ROWS}\n".replace(",", separator).replace("\n", f"{end}\n"))
    assert (table.names, table.columns[2].values.names) == (("a", "b", "ok"), ("no", "yes"))


def test_the_header_row_can_be_chosen_and_changed(tmp_path):
    text = f'A "title; with, odd signs\n\n2023,2024,ok\n{ROWS}'
    (tmp_path / "t.csv").write_text(text)
    for table in (parse_table(text, 3), read_table(tmp_path / "t.csv", header_row=3)):
        assert (table.names, table.header_row, table.lines[0]) == (("2023", "2024", "ok"), 3, 4)
        assert table.can_choose_header
        assert reread(table, header_row=4).names == ("1.5", "7", "no")
    bare = reread(parse_table(f"a,b,ok\n{ROWS}"), header_row=0)
    assert (bare.names[0], bare.header_row, len(bare)) == ("column 1", 0, 7)
    with pytest.raises(InputError, match="open its own file"):
        reread(Table.from_columns({"x": np.arange(3)}))


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (2, "it is empty; the nearest with cells is row 3"),
        (9, "no rows of data"),
        (10**9, "nearest with cells is row 9"),
    ],
)
def test_a_header_row_that_cannot_be_one(row, cause):
    with pytest.raises(InputError, match=cause):
        parse_table(f"Title\n\na,b,ok\n{ROWS}", row)


@pytest.mark.parametrize("separator", ["\t", ";"])
@pytest.mark.parametrize("sign", [".", ","])
def test_thousands_beside_hundreds(separator, sign):
    def read(*cells):
        rows = (f"{cell.replace('.', sign)}{separator}{'ab'[at % 2]}\n" for at, cell in enumerate(cells))
        return parse_table(f"income{separator}label\n" + "".join(rows)).columns[0]

    column = read("600", "990", "1.290", "2.070", "1.000")
    assert column.numbers.tolist() == [600, 990, 1290, 2070, 1000] and "number_format" in dict(column.notes)
    assert read("850", "1.000", "12.500", "990").numbers.tolist() == [850, 1000, 12500, 990]
    if sign == "." or separator == ";":
        assert read("2", "1.125", "2.375").numbers.tolist() == [2, 1.125, 2.375]
        assert read("3.125", "999", "998", "-999").numbers[0] == read("3.125", "850").numbers[0] == 3.125
        assert read("120", "121.125", "118.375").numbers.tolist() == [120, 121.125, 118.375]


def test_a_letter_beside_its_word_is_pointed_out():
    def notes(*labels):
        table = parse_table("x,label\n" + "".join(f"{at}.5,{each}\n" for at, each in enumerate(labels * 2)))
        return dict(select(table, Selection()).notes)

    assert "“Y” and “yes”" in notes("Y", "yes", "no")["similar_classes"]
    assert "similar_classes" not in notes("A", "AB", "O") | notes("상", "중상", "중", "중하")
