"""A report as a Word document: a zip of three small XML files, which is all that the format needs."""

import io
from html import escape
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from logitlab.explain.report import Block, Report
from logitlab.export.table_text import one_line
from logitlab.wording import columns, script_of

_SCHEMAS = "http://schemas.openxmlformats.org"
_PACKAGE = {
    "[Content_Types].xml": (
        f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        '<Default Extension="xml" ContentType="application/xml"/>'
        '<Override PartName="/word/document.xml" '
        'ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/>'
        "</Types>"
    ),
    "_rels/.rels": (
        f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">'
        f'<Relationship Id="rId1" Type="{_SCHEMAS}/officeDocument/2006/relationships/officeDocument" '
        'Target="word/document.xml"/></Relationships>'
    ),
}
# Lengths are in twentieths of a point, and type in half points.
_PAGE, _MARGIN = (11_906, 16_838), 1_000
_LETTER, _PADDING, _INDENT = 118, 70, 240  # a letter is as in the widest font that may stand in
_FONT = 'w:ascii="Arial" w:hAnsi="Arial" w:cs="Arial"'
_EAST_ASIAN = {  # more fonts, and the language. The hint gives Chinese its wide quotation marks
    "": ("", ""),
    "zh": (' w:eastAsia="Microsoft YaHei" w:hint="eastAsia"', '<w:lang w:eastAsia="zh-CN"/>'),
    "ko": (' w:eastAsia="Malgun Gothic"', '<w:lang w:eastAsia="ko-KR"/>'),
}
_MIDDLE = '<w:vAlign w:val="center"/>'  # a Chinese name is taller than the numbers beside it
_RULE = 'w:val="single" w:sz="6" w:space="0" w:color="000000"'


def _paragraph(text: str, layout: str = '<w:spacing w:before="120" w:after="60"/>', look: str = "") -> str:
    font, language = _EAST_ASIAN[script_of(text)]
    look = f'<w:rFonts {_FONT}{font}/>{look}<w:sz w:val="18"/>{language}'
    run = f"<w:r><w:rPr>{look}</w:rPr><w:t>{escape(one_line(text))}</w:t></w:r>"
    return f"<w:p><w:pPr>{layout}</w:pPr>{run}</w:p>"


def _widths(rows: list[list[str]]) -> list[int]:
    """Numbers get the room that they need, and names wrap in what is left."""

    def needed(text: str) -> int:
        return _LETTER * (2 * columns(text) - sum(map(text.count, " .,il"))) // 2 + 3 * _PADDING

    name, *numbers = (max(map(needed, column)) for column in zip(*rows, strict=True))
    return [min(name + _INDENT, max(_PAGE[0] - 2 * _MARGIN - sum(numbers), 12 * _LETTER)), *numbers]


def _table(block: Block) -> str:
    header, rows = [title.text for title in block.header], list(block.rows())
    widths = _widths([header, *(texts for line, texts in rows if line.kind != "heading")])

    def row(texts: list[str], indent: int = 0, is_header: bool = False) -> str:
        """A single text spans all the columns."""
        own = widths if len(texts) > 1 else [sum(widths)]
        span = f'<w:gridSpan w:val="{len(widths)}"/>' * (len(texts) == 1)
        edge, look = f"<w:tcBorders><w:bottom {_RULE}/></w:tcBorders>" * is_header, "<w:b/>" * is_header
        sides = [f'<w:ind w:left="{indent}"/>', *['<w:jc w:val="right"/>'] * (len(texts) - 1)]
        cells = (
            f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{span}{edge}{_MIDDLE}</w:tcPr>'
            + _paragraph(text, f'<w:spacing w:before="30" w:after="30"/>{side}', look)
            + "</w:tc>"
            for text, width, side in zip(texts, own, sides, strict=True)
        )
        return f"<w:tr>{'<w:trPr><w:tblHeader/></w:trPr>' * is_header}{''.join(cells)}</w:tr>"

    padding = f'w:w="{_PADDING}" w:type="dxa"'
    parts = [
        _paragraph(block.title, look="<w:b/>" if script_of(block.title) else "<w:i/>") * bool(block.title),
        f'<w:tbl><w:tblPr><w:tblW w:w="{sum(widths)}" w:type="dxa"/>',
        f"<w:tblBorders><w:top {_RULE}/><w:bottom {_RULE}/></w:tblBorders>",
        f"<w:tblCellMar><w:left {padding}/><w:right {padding}/></w:tblCellMar></w:tblPr><w:tblGrid>",
        *(f'<w:gridCol w:w="{width}"/>' for width in widths),
        "</w:tblGrid>",
        row(header, is_header=True),
        *(
            row(texts[:1] if line.kind == "heading" else texts, _INDENT * (line.kind == "level"))
            for line, texts in rows
        ),
        "</w:tbl>",
    ]
    return "".join(parts)


def docx_bytes(report: Report) -> bytes:
    margins = " ".join(f'w:{side}="{_MARGIN}"' for side in ("top", "right", "bottom", "left"))
    parts = [
        f'<w:document xmlns:w="{_SCHEMAS}/wordprocessingml/2006/main"><w:body>',
        _paragraph(report.title, look="<w:b/>"),
        *map(_paragraph, report.above),
        *map(_table, report.blocks),
        *map(_paragraph, report.below),
        f'<w:sectPr><w:pgSz w:w="{_PAGE[0]}" w:h="{_PAGE[1]}"/>',
        f'<w:pgMar {margins} w:header="0" w:footer="0" w:gutter="0"/></w:sectPr></w:body></w:document>',
    ]
    with ZipFile(file := io.BytesIO(), "w") as archive:
        for name, xml in (_PACKAGE | {"word/document.xml": "".join(parts)}).items():
            archive.writestr(ZipInfo(name), f'<?xml version="1.0" encoding="UTF-8"?>\n{xml}', ZIP_DEFLATED)
    return file.getvalue()
