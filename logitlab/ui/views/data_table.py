"""The data view: the rows, and the choice of what to use of them."""

from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from logitlab.data.listing import Listing
from logitlab.experiment import edits
from logitlab.messages import tr, tr_count
from logitlab.typed_numbers import plain_number
from logitlab.ui.controls.column_chooser import ColumnChooser
from logitlab.ui.plot.marks import Marker
from logitlab.ui.session import Session
from logitlab.ui.table.cells import Cell, CellTable, LazyRows, TableRow
from logitlab.ui.theme import SMALL
from logitlab.ui.views.column_choices import column_choices
from logitlab.ui.views.content import Content, Control, NotApplicable, Now, Tabulated, Words
from logitlab.ui.views.controls import push
from logitlab.ui.widgets import button, label, row

_LONGEST_CELL, _LONGEST_NUMBER = 200, 12
_ROW = "table-row"  # a selected row that has no point to mark


def content(now: Now) -> Content:
    experiment, unfinished, data = now.experiment, now.unfinished, now.experiment.data
    source = unfinished.source if unfinished else experiment.source
    if not (source.table or len(data)):
        raise NotApplicable(
            tr("There are no points yet. Click on the canvas, or open, drop or paste a table.")
        )
    listing = Listing(source) if unfinished else Listing(source, data, experiment.split)
    marked, selected = () if unfinished else now.view.marked, now.view.choices.get(_ROW)
    if marked:
        selected = listing.row(marked[0])
    elif not (isinstance(selected, int) and 0 <= selected < len(listing) and listing.point(selected) is None):
        selected = None

    def select(session: Session, place: tuple[int, int] | None) -> None:
        if unfinished or session.experiment.data is data:
            point = listing.point(place[0]) if place else None
            mark = edits.mark() if point is None else edits.mark(point)
            session.apply(mark.then(edits.choose(_ROW, place[0] if place and point is None else None)))

    left_out = 0 if unfinished else len(listing) - len(data)
    summary = tr_count("{count} point", "{count} points", len(data))
    if unfinished:
        summary = tr_count(
            "{count} row of “{name}”, not in use yet",
            "{count} rows of “{name}”, not in use yet",
            len(listing),
            name=source.shown_title,
        )
    elif left_out:
        summary += ", " + tr_count("{count} row left out", "{count} rows left out", left_out)
    finder = push(
        "table-next",
        tr("Next left out"),
        tr("Go to the next row that is left out."),
        lambda session: select(session, (listing.next_left_out(-1 if selected is None else selected), 0)),
        "link",
    )
    table = CellTable(LazyRows(len(listing), partial(_row, listing)), "scrolls", header=_header(listing))
    tip = tr("Select a row to mark its point on the canvas.")
    rows = [
        *column_choices(now, source),
        Control("table-trouble", partial(_trouble, unfinished.problem), unfinished.problem)
        if unfinished
        else None,
        Tabulated(
            "table-rows", tr("Rows"), tip, table, select, None if selected is None else (selected, 0), True
        ),
        [Words("table-summary", summary), finder if left_out else None],
    ]
    is_edited = source.edited and source.table is not None
    return Content(rows, tr("Other columns or classes bring back the unedited points.") if is_edited else "")


def _trouble(problem: str, session: Session) -> QWidget:
    frame, text = QFrame(), label(problem, wrap=True)
    cancel = button(
        tr("Cancel"), tr("Go back to the data that is on the canvas."), ColumnChooser.of(session).give_up
    )
    text.setObjectName("table-problem")
    cancel.setObjectName("table-cancel")
    frame.setProperty("role", "trouble")
    frame.setLayout(layout := row(text, cancel, margins=(10, 6, 6, 6)))
    layout.setStretch(0, 1)
    return frame


def _is_numeric(listing: Listing, column: int) -> bool:
    heading = listing.headings[column]
    return heading.role not in ("use", "label") and (heading.column is None or heading.column.is_numeric)


def _header(listing: Listing) -> TableRow:
    cells = [Cell()]
    for column, (name, role, *_) in enumerate(listing.headings):
        about = {
            "use": tr("Whether the row trains the model or tests it, or why it is left out."),
            "feature": tr("“{name}” is a feature.", name=name),
            "label": tr("“{name}” is the label.", name=name),
        }.get(role) or tr("“{name}” is not used.", name=name)
        cells.append(
            Cell(
                " ".join(name.split()),
                _is_numeric(listing, column),
                SMALL,
                role in ("feature", "label"),
                whole=about,
            )
        )
    return TableRow(cells)


def _row(listing: Listing, at: int) -> TableRow:
    """Each cell on one line, and with a long number rounded. Its tooltip has all of it."""
    point, is_left_out = listing.point(at), listing.is_left_out(at)
    cells = [Cell(listing.line(at), 1, SMALL, colour="muted", is_number=True)]
    for column, heading in enumerate(listing.headings):
        whole, is_numeric = listing.text(at, column), _is_numeric(listing, column)
        text, value = " ".join(whole[:_LONGEST_CELL].split()), plain_number(whole) if is_numeric else None
        if value is not None and len(text) > _LONGEST_NUMBER and "." in text:
            text = f"{value:.4f}" if 0.01 <= abs(value) < 1e12 else f"{value:.2e}"
        mark = None
        if heading.role == "label" and listing.data is not None and point is not None:
            mark = Marker(int(listing.data.labels[point]), 9, bool(listing.is_test[point]))
        colour = "text" if heading.role in ("feature", "label") and not is_left_out else "muted"
        is_struck = is_left_out and heading.role != "use"
        cells.append(
            Cell(
                text,
                is_numeric,
                SMALL,
                colour=colour,
                mark=mark,
                is_number=value is not None,
                is_struck=is_struck,
                whole=whole,
            )
        )
    return TableRow(cells, fill="window" if is_left_out else None, is_ruled=True)
