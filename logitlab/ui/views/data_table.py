"""The data view: the rows, and the choice of what to use of them."""

from collections.abc import Sequence
from functools import cache, lru_cache, partial
from typing import Any

from PySide6.QtWidgets import QFrame, QWidget

from logitlab.built_in_names import shown
from logitlab.data.listing import Listing
from logitlab.data.source import Source
from logitlab.experiment import edits
from logitlab.messages import tr, tr_count
from logitlab.typed_numbers import plain_number
from logitlab.ui.controls.column_chooser import ColumnChooser
from logitlab.ui.plot.marks import Marker
from logitlab.ui.session import Session
from logitlab.ui.table.cells import Cell, CellTable, LazyRows, TableRow
from logitlab.ui.theme import SMALL
from logitlab.ui.views.column_choices import column_choices, listed_columns
from logitlab.ui.views.content import Content, Control, NotApplicable, Now, Parts, Tabulated, Words
from logitlab.ui.views.controls import link
from logitlab.ui.widgets import button, label, row
from logitlab.wording import clauses, start_of

_LONGEST_CELL, _LONGEST_NUMBER = 200, 12
_KEPT_ROWS = 128
_ROW = "table-row"  # a selected row that has no point to mark


def content(now: Now) -> Content:
    experiment, unfinished, data = now.experiment, now.unfinished, now.experiment.data
    source = unfinished.source if unfinished else experiment.source
    if source.table is None and not len(data):
        reason = tr("There are no points yet. Click on the canvas, or open, drop or paste a table.")
        raise NotApplicable(reason)
    columns, problem = listed_columns(now, source), unfinished.problem if unfinished else ""
    parts: list[Parts] = [
        Control("table-trouble", partial(_trouble, problem), problem) if unfinished else None,
        *column_choices(now, source, columns),
    ]
    if unfinished and not source.table:
        text = tr(
            "If “{name}” has a title or notes above its table, choose the header row.",
            name=source.shown_title,
        )
        return Content([*parts, Words("table-summary", text, "muted")])
    used = (None, None) if unfinished else (data, experiment.split)
    listing = now.remembered(
        "listing",
        (source, source.table, used, columns if source.table else None),
        lambda: Listing(
            source, used[0], used[1], [use.column for use in columns.uses if use.role == "unused"]
        ),
    )
    selected = _selected_row(now, listing)

    def select(session: Session, place: tuple[int, int] | None) -> None:
        if unfinished or session.experiment.data is data:
            points = listing.points(place[0]).tolist() if place else []
            row = edits.choose(_ROW, place[0] if place and not points else None)
            session.apply(edits.mark(*points).then(row))

    def find_next(session: Session) -> None:
        select(session, (listing.next_left_out(selected[0] if selected else -1), 0))

    summary = Words("table-summary", _summary(source, listing), "muted")
    finder = link("table-next", tr("Next left out"), tr("Go to the next row that is left out."), find_next)
    table = now.remembered("rows", listing, lambda: _table(listing))
    tip = tr("Select a row to mark its point on the canvas.")
    parts += [
        Tabulated("table-rows", tr("Rows"), tip, table, select, selected),
        [summary, finder if len(listing.left_out) else None],
    ]
    is_edited = source.edited and source.table is not None
    return Content(parts, tr("Other columns or classes bring back the unedited points.") if is_edited else "")


def _table(listing: Listing) -> CellTable:
    """Its rows are kept, since each new layout measures the same ones."""
    rows = LazyRows(len(listing), lru_cache(_KEPT_ROWS)(partial(_row, listing)))
    return CellTable(rows, "scrolls", None, _header(listing), True)


def _summary(source: Source, listing: Listing) -> str:
    data, left_out = listing.data, len(listing.left_out)
    used = len(listing) - left_out
    if data is None:
        name = source.shown_title
        said = [
            tr_count(
                "{count} row of “{name}”, not in use yet",
                "{count} rows of “{name}”, not in use yet",
                used,
                name=name,
            )
        ]
    elif data.cases is None:
        said = [tr_count("{count} point", "{count} points", used)]
    else:
        rows = tr_count("{count} row", "{count} rows", used)
        said = [tr_count("{count} case in {rows}", "{count} cases in {rows}", sum(data.counts), rows=rows)]
    if left_out:
        said.append(tr_count("{count} row left out", "{count} rows left out", left_out))
    if listing.unlisted:
        said.append(tr_count("{count} column not shown", "{count} columns not shown", listing.unlisted))
    return clauses(said)


def _selected_row(now: Now, listing: Listing) -> tuple[int, int] | None:
    if now.view.marked and not now.unfinished:
        return listing.row(now.view.marked[0]), 0
    at = now.view.choices.get(_ROW)
    return (at, 0) if type(at) is int and 0 <= at < len(listing) and not len(listing.points(at)) else None


def _trouble(problem: str, session: Session) -> QWidget:
    frame, text = QFrame(), label(problem, wrap=True)
    tip = tr("Go back to the data that is on the canvas.")
    cancel = button(tr("Cancel"), tip, ColumnChooser.of(session).give_up)
    text.setObjectName("table-problem")
    cancel.setObjectName("table-cancel")
    frame.setProperty("role", "trouble")
    frame.setLayout(layout := row(text, cancel, margins=(10, 6, 6, 6)))
    layout.setStretch(0, 1)
    return frame


def _is_numeric(listing: Listing, column: int) -> bool:
    heading = listing.headings[column]
    if heading.role in ("use", "class"):
        return heading.role == "class" and any(each.role == "trials" for each in listing.headings[:3])
    return heading.column is None or heading.column.is_numeric


def _header(listing: Listing) -> TableRow:
    cells = [Cell(align=1)]
    for column, (name, role, *_) in enumerate(listing.headings):
        about = {
            "use": tr("Whether the row trains the model or tests it, or why it is left out."),
            "feature": tr("“{name}” is a feature.", name=name),
            "class": tr("“{name}” is the outcome.", name=name),
            "counts": tr("“{name}” says how many cases each row stands for.", name=name),
            "trials": tr("“{name}” says how many trials each row stands for.", name=name),
        }.get(role) or tr("“{name}” is not used.", name=name)
        text, is_used = " ".join(shown(name).split()), role not in ("use", "unused")
        cells.append(Cell(text, _is_numeric(listing, column), SMALL, is_used, whole=about))
    return TableRow(cells)


class _Cells(Sequence[Cell]):
    """Each is made when it is asked for: Qt asks many rows for their line number alone."""

    def __init__(self, listing: Listing, at: int) -> None:
        self._places, self._cell = range(len(listing.headings) + 1), cache(partial(_cell, listing, at))

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, index: Any) -> Any:
        return self._cell(self._places[index] - 1)


def _row(listing: Listing, at: int) -> TableRow:
    return TableRow(_Cells(listing, at), fill="window" if listing.is_left_out(at) else None, is_ruled=True)


def _cell(listing: Listing, at: int, column: int) -> Cell:
    """On one line, and with a long number rounded. Its tooltip has all of it."""
    if column < 0:
        return Cell(listing.line(at), 1, SMALL, colour="muted", fill=("hover", 1), is_number=True)
    role, is_left_out = listing.headings[column].role, listing.is_left_out(at)
    whole, is_numeric = shown(listing.text(at, column)), _is_numeric(listing, column)
    text, value = (
        " ".join(start_of(whole, _LONGEST_CELL).split()),
        plain_number(whole) if is_numeric else None,
    )
    if value is not None and len(text) > _LONGEST_NUMBER and "." in text:
        text = f"{value:.4f}" if 0.01 <= abs(value) < 1e12 else f"{value:.2e}"
    is_used = role not in ("use", "unused") and not is_left_out
    cell = Cell(text, is_numeric, SMALL, colour="text" if is_used else "muted", whole=whole)
    if role == "class" and (label := listing.class_of(at)) is not None:
        cell = cell._replace(mark=Marker(label, 9, bool(listing.is_test[listing.points(at)].all())))
    return cell._replace(is_number=value is not None, is_struck=is_left_out and role != "use")
