import re
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from logitlab import limits
from logitlab.data.reading import read_table, reread
from logitlab.data.selection import Selection, select
from logitlab.errors import InputError

# Each has a sheet "Notes", and a sheet "Marks" with a title in B2 and a table from B4 on.
WORKBOOKS = {
    suffix: Path(__file__).parent / "fixtures" / f"marks.{suffix}" for suffix in ("xlsx", "xls", "ods")
}
MARKS_XML = {"xlsx": "xl/worksheets/sheet2.xml", "ods": "content.xml"}


def edited(folder, suffix, edit):
    """A copy of a zipped workbook with the XML of its sheet "Marks" changed."""
    path = folder / f"edited.{suffix}"
    with zipfile.ZipFile(WORKBOOKS[suffix]) as original, zipfile.ZipFile(path, "w") as copy:
        for name in original.namelist():
            content = original.read(name)
            copy.writestr(name, edit(content) if name == MARKS_XML[suffix] else content)
    return path


@pytest.mark.parametrize("suffix", WORKBOOKS)
def test_the_sheet_with_data_is_found(suffix):
    table = read_table(WORKBOOKS[suffix])
    assert (table.sheet, table.sheets) == ("Marks", ("Notes", "Marks"))
    assert table.lines.tolist() == [5, 6, 8, 9]
    selected = select(table, Selection())
    assert selected.selection == Selection("passed", ("hours", "score"), ("FALSE", "TRUE"))
    # One score is stored as the text "7,5", which must not turn the number 1.234 into 1234.
    assert selected.dataset.points.tolist() == [[1.234, 4], [2.125, 7.5], [3.375, 6], [4.625, 9]]
    assert [code for code, _ in selected.notes] == ["sheet", "lines_skipped"]


@pytest.mark.parametrize(
    ("first", "read"), [("Term 1", "Term 1"), ("Codebook", "Marks"), ("变量说明", "Marks")]
)
def test_a_codebook_is_passed_over_though_it_looks_like_data(tmp_path, first, read):
    with zipfile.ZipFile(WORKBOOKS["xlsx"]) as original, zipfile.ZipFile(tmp_path / "two.xlsx", "w") as copy:
        for name in original.namelist():
            content = original.read(name.replace("sheet1.xml", "sheet2.xml"))
            copy.writestr(name, content.replace(b'"Notes"', f'"{first}"'.encode()))
    assert read_table(tmp_path / "two.xlsx").sheet == read


def test_a_sheet_can_be_chosen():
    assert read_table(WORKBOOKS["xlsx"], " notes").sheet == "Notes"
    assert read_table(WORKBOOKS["xlsx"], "2").sheet == "Marks"
    with pytest.raises(InputError, match="no sheet “Data”; the workbook has “Notes” and “Marks”"):
        read_table(WORKBOOKS["xlsx"], "Data")


@pytest.mark.parametrize(
    ("suffix", "end", "far_cell"),
    [
        ("xlsx", b"</sheetData>", b'<row r="900000"><c r="XFD900000"><v>1</v></c></row>'),
        ("xlsx", b"</sheetData>", b'<row r="900000">' + b"<c><v>1</v></c>" * 20 + b"</row>"),
        (
            "ods",
            b"</table:table>",
            b'<table:table-row table:number-rows-repeated="900000"><table:table-cell '
            b'table:number-columns-repeated="900" office:value-type="float" office:value="1"/>'
            b"</table:table-row>",
        ),
    ],
    ids=["xlsx", "xlsx without cell names", "ods"],
)
def test_a_huge_extent_is_refused_before_it_is_loaded(tmp_path, suffix, end, far_cell):
    with pytest.raises(InputError, match="stray cells"):
        read_table(edited(tmp_path, suffix, lambda xml: xml.replace(end, far_cell + end)))


def test_formatting_far_away_is_harmless(tmp_path):
    formatted = b'<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>'
    assert len(read_table(edited(tmp_path, "xlsx", lambda xml: xml.replace(b"</sheetData>", formatted)))) == 4


def test_the_size_limit_is_for_the_unpacked_workbook(monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", WORKBOOKS["xlsx"].stat().st_size)
    with pytest.raises(InputError, match="unpacked workbook is larger"):
        read_table(WORKBOOKS["xlsx"])


@pytest.mark.parametrize("suffix", WORKBOOKS)
def test_half_a_workbook_is_called_damaged(tmp_path, suffix):
    (tmp_path / "half").write_bytes(WORKBOOKS[suffix].read_bytes()[:700])
    with pytest.raises(InputError, match="damaged"):
        read_table(tmp_path / "half")


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.sampled_from(list(MARKS_XML)), st.floats(0, 1), st.integers(0, 40), st.binary(max_size=4))
def test_a_damaged_sheet_gives_a_table_or_a_sentence(tmp_path_factory, suffix, share, length, junk):
    def damage(xml):
        start = int(share * len(xml))
        return xml[:start] + junk + xml[start + length :]

    try:
        table = read_table(edited(tmp_path_factory.mktemp("damaged"), suffix, damage))
    except InputError as error:
        assert str(error).endswith(".")
    else:
        assert {len(column) for column in table.columns} == {len(table)}


def test_the_header_row_of_a_sheet_can_be_chosen():
    table = read_table(WORKBOOKS["xlsx"])
    assert table.header_row == 4
    assert reread(table, header_row=5).names == ("1.234", "4", "FALSE")
    with pytest.raises(InputError, match="Row 50 cannot be the header"):
        read_table(WORKBOOKS["xlsx"], header_row=50)


def merged_xlsx(xml):
    xml = xml.replace(b'<c r="D6" t="b"><v>1</v></c>', b"")
    return xml.replace(b"</sheetData>", b'</sheetData><mergeCells><mergeCell ref="D5:D6"/></mergeCells>')


def merged_ods(xml):
    cell = (
        rb'<table:table-cell office:value-type="boolean" office:boolean-value="true">.*?</table:table-cell>'
    )
    xml = re.sub(cell, b"<table:covered-table-cell/>", xml, count=1)
    return xml.replace(b'boolean-value="false"', b'boolean-value="false" table:number-rows-spanned="2"', 1)


@pytest.mark.parametrize(("suffix", "merge"), [("xlsx", merged_xlsx), ("ods", merged_ods)])
def test_a_cell_that_is_merged_downwards_counts_for_each_row(tmp_path, suffix, merge):
    table = read_table(edited(tmp_path, suffix, merge))
    assert [table.column("passed").cell_text(row) for row in range(4)] == ["FALSE", "FALSE", "FALSE", "TRUE"]
    assert "merged_cells" in dict(table.notes)
