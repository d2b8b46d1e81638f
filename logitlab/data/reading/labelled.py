"""SPSS and Stata files, whose columns of codes may have value labels."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from logitlab.cancel import checkpoint
from logitlab.data.cells import folded, listed, number_text, quoted
from logitlab.data.column import NO_TEXT, Column
from logitlab.data.reading.assembly import check_shape, damage_as, unique_names
from logitlab.data.reading.readstat import read_in_subprocess
from logitlab.data.table import Table
from logitlab.errors import input_error
from logitlab.messages import in_english, tr, tr_later

_SIGNATURES = {  # by the name of pyreadstat's reader
    "read_sav": re.compile(rb"\$FL[23]@\(#\)"),
    "read_por": re.compile(rb".{40}ASCII SPSS PORT FILE", re.DOTALL),
    "read_dta": re.compile(rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01"),
}
_UNANSWERED = re.compile(
    r"(user[ -])?missing.*|refus(ed|al).*|(don[’']?t|do not) know.*|dk|n\.?/?a\.?|unknown|"
    r"no (answer|response|data)|not (applicable|answered|asked|known|recorded|stated)|inapplicable|"
    r"fehlend.*|keine angabe|缺失.*|不知道|不适用|拒绝回答|결측.*|무응답|모름.*|해당 ?없음"
)
_DAMAGED = tr_later("The SPSS or Stata file cannot be read: it is damaged, or cut short.")


def reader_of(content: bytes) -> str | None:
    return next((name for name, signature in _SIGNATURES.items() if signature.match(content)), None)


def read_labelled(path: Path, reader: str) -> Table:
    with damage_as(_DAMAGED):
        shape, cells, labels = read_in_subprocess(path, reader)
    check_shape(*shape)
    if not shape[0]:
        raise input_error("The table is empty.")
    columns: list[Column] = []
    labelled = []
    for key, name in zip(cells, unique_names([key or "" for key in cells], False), strict=True):
        checkpoint(len(columns) / len(cells))
        column = _labelled(name, cells[key], labels[key]) if key in labels else None
        labelled += [name] * (column is not None)
        if column is None:
            column = _without_unanswered(Column.from_array(name, cells[key]), labels.get(key, {}))
        columns.append(column)
    with in_english():
        note = tr("Value labels stand for the codes in {names}.", names=listed(labelled, most=5))
    notes = (("value_labels", note),) if labelled else ()
    return Table(tuple(columns), np.arange(1, shape[0] + 1), notes=notes, has_own_names=True)


def _labelled(name: str, cells: NDArray[Any], labels: Mapping[Any, str]) -> Column | None:
    """None unless each code has a label: a scale with words only for its ends stays a number."""
    is_filled = cells != "" if cells.dtype == object else ~np.isnan(cells)
    present, places = np.unique(cells[is_filled], return_inverse=True)
    words = [labels.get(code, "").strip() for code in present.tolist()]
    if not words or not all(words):
        return None
    codes = np.full(len(cells), NO_TEXT, np.int32)
    codes[is_filled] = places
    texts = unique_names(words, False)  # two codes may have one label
    return Column(name, np.full(len(cells), np.nan), codes, tuple(texts)).in_order(texts)


@in_english()
def _without_unanswered(column: Column, labels: Mapping[Any, str]) -> Column:
    """Among numbers, a code such as 999 that is labelled "Refused" is no measurement."""
    codes = [code for code, text in labels.items() if _UNANSWERED.fullmatch(folded(text))]
    if not (is_gap := np.isin(column.numbers, [code for code in codes if not isinstance(code, str)])).any():
        return column
    note = tr(
        "In column {column}, what is labelled as no answer counts as missing: {codes}.",
        column=quoted(column.name),
        codes=listed([number_text(code) for code in np.unique(column.numbers[is_gap])], str),
    )
    return replace(column, numbers=np.where(is_gap, np.nan, column.numbers), notes=(("missing_codes", note),))
