import pytest

from logitlab.cancel import Cancelled, Ticket, current_ticket
from logitlab.data.reading import assembly, parse_table, read_table
from logitlab.data.selection import Selection, select
from logitlab.errors import InputError
from logitlab.limits import MAX_FILE_BYTES

CLEAN = "a,b,label\n1.5,20,no\n-2.25,10,yes\n3.5,40,no\n4.5,30,yes\n"
ROWS = CLEAN.partition("\n")[2]


def numbered(form, header):
    return header + "".join(form.format(n) + row for n, row in enumerate(ROWS.splitlines(True), 1))


SAME_AS_CLEAN = {
    "semicolons": CLEAN.replace(",", ";"),
    "full-width commas": CLEAN.replace(",", "，"),
    "full-width semicolons": CLEAN.replace(",", "；"),
    "each line in quotes": "".join(f'"{line}"\n' for line in CLEAN.replace("no", '""no""').splitlines()),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", "   ").replace("\n", " \n  "),
    "tabs and spaces": CLEAN.replace(",", " ", 5).replace(",", "\t"),
    "a spare tab": CLEAN.replace(",", "\t").replace("\t10", "\t\t10"),
    "padding": CLEAN.replace(",", " , "),
    "tabs as padding": CLEAN.replace(",", ",\t"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "decimal commas and tabs": CLEAN.replace(",", "\t").replace(".", ","),
    "decimal commas and spaces": CLEAN.replace(",", " ").replace(".", ","),
    "quoted decimal commas": 'a,b,label\n"1,5",20,no\n"-2,25",10,yes\n"3,5",40,no\n"4,5",30,yes\n',
    "both decimal marks": CLEAN.replace(",", ";").replace("3.5", "3,5"),
    "padded quotes": CLEAN.replace(",no", ', "no" ').replace("a,b", '"a" , "b"'),
    "single quotes": CLEAN.replace("no", "'no'").replace("yes", "'yes'").replace("a,b", "'a','b'"),
    "line ends": CLEAN.replace("\n", "\r", 2).replace("no\n", "no\r\r\n"),
    "empty rows": "\n" * 500 + CLEAN.replace("\n", "\n,,\n \n"),
    "title": "Results, week 3\n\n" + CLEAN,
    "title as wide as the table": "Results, week three, final\n" + CLEAN,
    "title over spaces": "Results of week 3\n" + CLEAN.replace(",", " "),
    "title over semicolons": "Results, week 3\n" + CLEAN.replace(",", ";"),
    "a year as title": "2024,,\n" + CLEAN,
    "export details": "Exported:,2024-01-31\nRows:,4\n\n" + CLEAN,
    "groups of columns": "Input,Input,Output\n" + CLEAN,
    "units": "a,b,label\ncm,kg,\n" + ROWS,
    "comments": "# made by hand\n" + CLEAN.replace("3.5", "# later\n3.5"),
    "numpy's header": "# " + CLEAN.replace(",", " "),
    "footer": CLEAN + "Total,100,\nSource: our class\n",
    "a remark with commas": CLEAN + "Made up by Ann, Bob, Cy, and Di\n",
    "a remark below spaces": CLEAN.replace(",", " ") + "Note: 1 = pass, 0 = fail\n",
    "remarks as wide as the table": CLEAN.replace(",", "\t") + "Source: our class\nn = 4\n",
    "a sentence below spaces": CLEAN.replace(",", " ") + "Collected in class\n",
    "a sentence below tabs": CLEAN.replace(",", "\t") + "Collected in class\n",
    "header twice": CLEAN.replace("3.5", "a,b,label\n3.5"),
    "stated separator": "sep=;\n" + CLEAN.replace(",", ";"),
    "trailing separators": "a,b,label\n" + ROWS.replace("\n", ",\n"),
    "markdown": "```\n|a|b|label|\n|---|---|---|\n|" + ROWS.replace(",", "|").replace("\n", "|\n|") + "\n```",
    "write.csv": numbered('"{}",', '"","a","b","label"\n'),
    "write.table": numbered('"{}",', '"a","b","label"\n').replace(",", " "),
    "named rows": numbered("car{},", "a,b,label\n"),
    "typographic digits": CLEAN.replace("-", "−").replace("40", "４０"),
    "accountants' minus": CLEAN.replace("-2.25", "(2.25)"),
    "a currency's letters": CLEAN.replace(",20", ",R$ 20").replace(",10", ",R$ 10").replace(",40", ",R$ 40"),
    "a unit with a power": CLEAN.replace("0,", "0 kg/m2,"),
    "a semicolon ends one line": CLEAN.replace("no\n", "no;\n", 1),
    "ARFF with a comment after a row": "@relation r\n@attribute a real\n@attribute b real\n"
    + "@attribute label {yes,no}\n@data\n"
    + ROWS.replace("no\n", "no % checked\n", 1),
    "units in cells": CLEAN.replace("0,", "0 kg,"),
}


def dataset(text):
    return select(parse_table(text), Selection()).dataset


def cells(table):
    return [
        [table.columns[at].cell_text(row) for at in range(len(table.columns))] for row in range(len(table))
    ]


@pytest.mark.parametrize("form", SAME_AS_CLEAN)
def test_same_as_a_clean_table(form):
    assert dataset(SAME_AS_CLEAN[form]) == dataset(CLEAN)


@pytest.mark.parametrize(
    ("text", "names", "first_row"),
    [
        (ROWS, ("column 1", "column 2", "column 3"), ["1.5", "20", "no"]),
        ("Week 3\n" + ROWS, ("column 1", "column 2", "column 3"), ["1.5", "20", "no"]),
        ("Marks, week 3\n\n" + ROWS, ("column 1", "column 2", "column 3"), ["1.5", "20", "no"]),
        (
            "Exam results\n" + ROWS.replace(",", " "),
            ("column 1", "column 2", "column 3"),
            ["1.5", "20", "no"],
        ),
        ("Marks of week 3\n1.5 no\n2.5 yes\n3.5 no\n", ("column 1", "column 2"), ["1.5", "no"]),
        ("x, y, label\n46, 24, 1\n5, 71, 0\n47, 16, 0\n", ("x", "y", "label"), ["46", "24", "1"]),
        ('"x", "label"\n33, "a"\n17, "a"\n79, "b"\n', ("x", "label"), ["33", "a"]),
        ("Week 2 marks\n\nclass x\na 1\na 2\nb 3\nb 4\n", ("class", "x"), ["a", "1"]),
        ("1.5,target\n2.5,other\n3.5,other\n", ("column 1", "column 2"), ["1.5", "target"]),
        ("x,who\n1,a\ud800\n2,b\ud800\n", ("x", "who"), ["1", "a?"]),
        ("1,5;0\n2,5;1\n3,5;0\n", ("column 1", "column 2"), ["1.5", "0"]),
        ("1,5\t2,5\n2,5\t1,5\n", ("column 1", "column 2"), ["1.5", "2.5"]),
        (",2,0\n1,3,1\n4,5,0\n", ("column 1", "column 2", "column 3"), ["", "2", "0"]),
        ("NA,a\n1,b\n2,c\n3,c\n", ("column 1", "column 2"), ["", "a"]),
        ("m,no\nf,yes\nm,no\nf,no\n", ("column 1", "column 2"), ["m", "no"]),
        ("2023,2024,class\n" + ROWS, ("2023", "2024", "class"), ["1.5", "20", "no"]),
        (
            "Wing size,Age now,Can fly\nSize of a wing,Age in days,Does it fly\n" + ROWS,
            ("Wing size", "Age now", "Can fly"),
            ["1.5", "20", "no"],
        ),
        ("0,1,2\n" + ROWS, ("0", "1", "2"), ["1.5", "20", "no"]),
        ("hours,pass\n1,fail\n2,pass\n3,pass\n", ("hours", "pass"), ["1", "fail"]),
        ("x,x,\n" + ROWS, ("x", "x (2)", "column 3"), ["1.5", "20", "no"]),
        ("leaf size  kind\n1.5  red oak\n2.5  elm\n", ("leaf size", "kind"), ["1.5", "red oak"]),
        ('x,note\n1,"a, ""b""\nc"\n2,d\n3,e\n', ("x", "note"), ["1", 'a, "b"\nc']),
        ("x,who\n1,O'Neil\n2,'t Hooft\n3,Jones'\n", ("x", "who"), ["1", "O'Neil"]),
        ("x,dose\n1,5 mg\n2,9 mg\n3,5 mg\n4,9 mg\n", ("x", "dose"), ["1", "5"]),
    ],
)
def test_header_and_first_row(text, names, first_row):
    table = parse_table(text)
    assert (table.names, cells(table)[0]) == (names, first_row)


def test_lines_are_those_of_the_file_and_skipped_ones_are_told():
    table = parse_table('Title\n\nx,note\n1,"two\nlines"\n\n2,b\n3,c\nTotal,\n')
    assert table.lines.tolist() == [4, 7, 8]
    assert dict(table.notes)["lines_skipped"].endswith("rows 1 and 9.")


def test_a_y_that_never_repeats_is_a_coordinate():
    assert dataset("group,x,y\n0,55,77\n0,82,5\n1,51,20\n1,32,39\n").features == ("x", "y")


@pytest.mark.parametrize(("header", "names"), [("", "1 1.1 1.2 1.3"), ("X,", "1 2 2.1 4")])
def test_row_names_of_a_resample_with_many_copies_or_read_back(header, names):
    rows = "".join(f"{name},{row}" for name, row in zip(names.split(), ROWS.splitlines(True), strict=True))
    assert dataset(f"{header}a,b,label\n{rows}") == dataset(CLEAN)


def test_a_class_called_average_is_no_total():
    assert len(parse_table("grade,x\ngood,1\ngood,2\npoor,3\naverage,4\n")) == 4


@pytest.mark.parametrize(
    ("separator", "written", "numbers", "codes"),
    [
        ("\t", ["1.234", "2.500"], [1.234, 2.5], []),
        ("\t", ["950", "1,234"], [950, 1234], ["number_format"]),
        (",", ['"$52,000"', '"$950"'], [52000, 950], ["units", "number_format"]),
        ("\t", ["1,234", "0,500"], [1.234, 0.5], []),
        ("\t", ["1,234", "2,500.5"], [1234, 2500.5], ["number_format"]),
        ("\t", ["1,234", "2,500,000"], [1234, 2500000], ["number_format"]),
        (";", ["1.234", "2.500,5"], [1234, 2500.5], ["number_format"]),
        (";", ["1,234", "2,500"], [1.234, 2.5], ["number_format"]),
        (";", ["1.234", "2.500"], [1.234, 2.5], ["number_format"]),
        (";", ["1 234,5", "2'500"], [1234.5, 2500], []),
        (";", ["12,5 %", "50 %"], [0.125, 0.5], ["units"]),
        ("\t", ["$1,200.50", "-$3"], [1200.5, -3], ["units"]),
    ],
)
def test_number_formats(separator, written, numbers, codes):
    text = "x|label\n{}|a\n{}|b\n".format(*written).replace("|", separator)
    selected = select(parse_table(text), Selection())
    assert selected.dataset.points.ravel().tolist() == numbers
    assert [code for code, _ in selected.notes] == codes


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n\n", "empty"),
        ("x,label\n", "no rows of data"),
        ("x\tlabel\n9.500\ta\n1,234\tb\n", "Row 3 of column “x” holds “1,234”, which could be decimals or"),
        ("x\n1\n2\n", "only one column"),
        (CLEAN + "five,ten,yes\n", "Row 6 of column “a” holds “five”"),
        ('x,label\n1,a\n2,"b\n3,a\n4,b\n', "Row 3 has a quote"),
        (CLEAN.replace("3.5", "3,5"), "Row 4 has 4 cells but the table has 3"),
        ("x,label\n1,5,0\n2,5,1\n3,5,0\n4,5,1\n5,a,b,c\n", "Row 6 has 4 cells"),
        ("1," * 20_000 + "1\n", "more columns than the limit"),
        ("1" * 2_000_000, "line is longer"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        dataset(text)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("utf-8", "Größe,密度,맛"),
        ("utf-8-sig", "Größe,b,label"),
        ("utf-16", "Größe,密度,맛"),
        ("utf-16-le", "a,b,label"),
        ("gbk", "密度,含糖率,好瓜"),
        ("cp949", "공부시간,출석,합격여부"),
        ("cp1252", "Größe,Länge,Prüfung"),
    ],
)
def test_encodings(tmp_path, encoding, names):
    path = tmp_path / "table.csv"
    path.write_bytes(f"{names}\n{ROWS}".encode(encoding))
    table = read_table(path)
    assert table.names == tuple(names.split(","))
    assert ("encoding" in dict(table.notes)) == (not encoding.startswith("utf"))


def test_gbk_that_windows_1252_cannot_hold_is_read(tmp_path):
    path = tmp_path / "table.csv"
    path.write_bytes(("體重,類別\n" + "1.5,貓\n2.5,狗\n" * 3).encode("gbk"))
    assert read_table(path).names == ("體重", "類別")


def test_the_end_of_a_long_file_counts_as_much_as_its_start(tmp_path):
    path = tmp_path / "long.csv"
    path.write_text("x\tlabel\n" + "1,234\tno\n" * 30_000 + "0,5\tsí\n", encoding="utf-8")
    table = read_table(path)
    assert table.columns[0].numbers[[0, -1]].tolist() == [1.234, 0.5]
    assert table.columns[1].values.names == ("no", "sí")
    assert table.lines[-1] == 30_002


def test_files_that_cannot_be_used(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    (tmp_path / "picture.csv").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    causes = {
        "huge.csv": "200 MB",
        "picture.csv": "neither",
        "absent.csv": "cannot be read",
        "": "not a file",
    }
    for name, cause in causes.items():
        with pytest.raises(InputError, match=cause):
            read_table(tmp_path / name)


def test_the_row_limit_counts_only_rows_of_data(monkeypatch):
    monkeypatch.setattr(assembly, "MAX_ROWS", 4)
    assert len(parse_table(f"Title\n\n{CLEAN}\n")) == 4
    with pytest.raises(InputError, match="more rows than the limit"):
        parse_table(CLEAN + "5,50,no\n")


def test_reading_shows_progress_and_can_be_cancelled():
    ticket = Ticket()
    token = current_ticket.set(ticket)
    try:
        parse_table(CLEAN)
        assert ticket.progress == 1
        ticket.cancelled = True
        with pytest.raises(Cancelled):
            parse_table(CLEAN)
    finally:
        current_ticket.reset(token)


def test_a_web_page_under_the_name_of_a_workbook(tmp_path):
    (path := tmp_path / "marks.xls").write_text("<html><table><tr><td>1</td><td>a</td></tr></table></html>")
    with pytest.raises(InputError, match="web page"):
        read_table(path)


def test_a_full_width_comma_in_a_remark_separates_nothing():
    assert parse_table("年龄 购买 备注\n20 否 年轻，无房\n30 是 已婚，有房\n").names == (
        "年龄",
        "购买",
        "备注",
    )
