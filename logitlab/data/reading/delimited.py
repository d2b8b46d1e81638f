"""Text tables: from bytes to lines, and from lines to rows of cells."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import TextIO

from logitlab.cancel import checkpoint
from logitlab.data.reading import arff
from logitlab.data.reading.assembly import assemble
from logitlab.data.reading.dialect import WIDE_GAP, Dialect, find_dialect
from logitlab.data.reading.layout import HEAD_ROWS, Row
from logitlab.data.table import Table
from logitlab.errors import input_error
from logitlab.limits import MAX_ROWS
from logitlab.messages import in_english, tr

# A table has few words to judge by, and with more to choose from these are often mistaken for others.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp949", "cp1252")
_BLOCK_CHARACTERS = 1 << 17
_LONGEST_LINE = 1_000_000
_STATED_SEPARATOR = re.compile(r'"?sep=([,;|\t ])"?[,;\t]*', re.IGNORECASE)
_MARKUP = re.compile(r"\s*<(html|table|!doctype|\?xml|meta)\b", re.IGNORECASE)  # often under the name .xls
# As a spreadsheet saves lines that it did not split.
_LINE_IN_QUOTES = re.compile(r'"(?=.*[,;\t])([^"]|"")*+"')
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)


def read_bytes(content: bytes, header_row: int | None) -> Table:
    import chardet

    encoding = chardet.detect(
        content,
        include_encodings=_ENCODINGS,
        max_bytes=max(1, len(content)),  # the first accent may come on the last line
        prefer_superset=True,
        no_match_encoding="gb18030",  # it has a character for nearly every pair of bytes
    )["encoding"]
    if encoding is None:
        raise input_error("The file is neither a text table, a workbook, nor an SPSS or Stata file.")
    try:
        table = read_text(io.TextIOWrapper(io.BytesIO(content), encoding), len(content), header_row)
    except UnicodeError as error:
        raise input_error(
            "The file is damaged: part of it is not {encoding} text like the rest.", encoding=encoding
        ) from error
    if content.isascii() or encoding.lower().startswith("utf"):
        return table
    with in_english():
        note = tr(
            "The file was read as {encoding} text. If names look garbled, save it as UTF-8.",
            encoding=encoding,
        )
    return replace(table, notes=(*table.notes, ("encoding", note)))


def read_text(stream: TextIO, size: int, header_row: int | None) -> Table:
    """Read a stream that has turned every line end into a newline, of about `size` characters."""
    read = 0

    def blocks_of_lines() -> Iterator[list[str]]:
        nonlocal read
        while block := stream.read(_BLOCK_CHARACTERS):
            checkpoint()
            rest = stream.readline(_LONGEST_LINE)
            if len(rest) == _LONGEST_LINE:
                raise input_error(
                    "A line is longer than the limit of {limit:,} characters.", limit=_LONGEST_LINE
                )
            read += len(block) + len(rest)
            yield _clean_lines(block + rest)

    lines: Iterator[str] = chain.from_iterable(blocks_of_lines())
    head = _first_lines(lines)
    lines = chain(head, lines)
    if arff.RELATION.match("\n".join(head)):
        return _read_arff(lines, lambda: min(1.0, read / size))
    if _MARKUP.match("".join(head[:3])):
        raise input_error(
            "This is a web page or XML, so open it in a spreadsheet and save it as xlsx or CSV."
        )
    if all(map(_LINE_IN_QUOTES.fullmatch, filter(None, head))):
        lines = (line[1:-1].replace('""', '"') if line.startswith('"') else line for line in lines)
    stated = _STATED_SEPARATOR.fullmatch(head[0]) if head else None
    if stated:
        head[0] = ""
    above = list(islice(lines, min(max(0, (header_row or 0) - 1), MAX_ROWS)))  # not split: they may be prose
    first = _first_lines(lines)
    dialect = find_dialect(first, stated[1] if stated else None)
    titles = ((line, [text]) for line, text in enumerate(above, 1) if text.strip(" \t,;"))
    rows = chain(titles, _rows(chain([""] * len(above), first, lines), dialect))
    return assemble(rows, lambda: min(1.0, read / size), header_row, dialect.separator)


def _read_arff(lines: Iterator[str], share_read: Callable[[], float]) -> Table:
    names, above = arff.read_names(lines)
    lines = map(arff.data_line, lines)
    first = _first_lines(lines)
    sample = "\n".join(first)
    dialect = Dialect("," if "," in sample else " ", '"' if re.search(r'(?m)(^|,) *"', sample) else "'", "\\")
    table = assemble(_rows(chain([""] * above, first, lines), dialect), share_read, None, ",", names)
    return replace(table, has_own_names=True)


def _first_lines(lines: Iterator[str]) -> list[str]:
    """Enough lines to judge the dialect by, however many empty ones come between them."""
    head = []
    filled = 0
    for line in islice(lines, MAX_ROWS):
        head.append(line)
        filled += bool(line.strip(" \t,;")) and not line.startswith("%")  # ARFF's comments can be long
        if filled == HEAD_ROWS:
            break
    return head


def _clean_lines(block: str) -> list[str]:
    for invisible in "\0\ufeff\x1a":  # padding, byte-order marks and the end mark of DOS
        block = block.replace(invisible, "")
    if "```" in block:
        block = _CODE_FENCE.sub("", block)
    return block.removesuffix("\n").split("\n")


def _rows(lines: Iterable[str], dialect: Dialect) -> Iterator[Row]:
    separator = "\t" if dialect.wide_gaps else dialect.separator
    if dialect.trailing:
        lines = (line.rstrip(dialect.trailing) for line in lines)
    if dialect.wide_gaps:
        lines = (WIDE_GAP.sub("\t", line.strip()) for line in lines)
    elif separator == " ":
        lines = (line.strip().replace("\t", " ") for line in lines)
    quote = dialect.quote
    padded = f"{quote} "
    padding = re.compile(rf"(?<={quote}) +(?=[{separator}]|$)")
    # The reader is strict, or a quote that is never closed would swallow rows in silence.
    reader = csv.reader(
        ((padding.sub("", line) if padded in line else line) + "\n" for line in lines),
        delimiter=separator,
        quotechar=quote,
        escapechar=dialect.escape,
        skipinitialspace=True,
        strict=True,
    )
    line = 1
    try:
        for cells in reader:
            if "".join(cells).strip():
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise input_error(
            "Row {row} has a quote that is not closed where its cell ends.", row=line
        ) from error
