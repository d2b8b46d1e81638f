"""The controls above the data's rows: the sheet and header row, the columns, and the classes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from logitlab.built_in_names import shown
from logitlab.data.cells import folded
from logitlab.data.column_uses import ColumnUse, column_uses
from logitlab.data.selection import Selection
from logitlab.data.source import Source
from logitlab.data.table import Table
from logitlab.experiment import edits
from logitlab.messages import tr
from logitlab.ui.controls.column_chooser import ColumnChooser
from logitlab.ui.controls.data_options import class_checks
from logitlab.ui.inputs import Choice, DropDown, Field
from logitlab.ui.popover import Popover
from logitlab.ui.session import Session
from logitlab.ui.theme import theme
from logitlab.ui.views.column_list import ROW_HEIGHT, ColumnList, ListedColumns
from logitlab.ui.views.content import Act, Control, Now
from logitlab.ui.views.controls import BLANK
from logitlab.ui.widgets import column, describe, holding, label, row, widened

_TITLE_WIDTH, _PAIRS_FROM = 50, 350  # pixels
_LIST_SHARE = 0.38  # of the view's height, at most
_FIND, _FIND_FROM = "table-find", 13  # columns
_MOST_HEADER_ROWS = 200


def listed_columns(now: Now, source: Source) -> ListedColumns:
    """All, or those whose name or role has the text that is searched for."""
    table, selection = source.table, source.selection or Selection()
    if not table:
        return ListedColumns([], 0)
    data = None if now.unfinished else now.experiment.data
    uses = now.remembered("uses", (table, selection, data), lambda: column_uses(table, selection, data))
    wanted, most = folded(_searched(now, table)), max(int(_LIST_SHARE * now.room[1] / ROW_HEIGHT), 2)

    def has_it(use: ColumnUse) -> bool:
        names = use.column.name, shown(use.column.name)
        return any(wanted in folded(name) for name in names) or wanted == folded(tr(use.role))

    in_sight = len(uses) if len(uses) <= most + 1 else most + 0.5  # half a row shows that there are more
    return now.remembered(
        "listed",
        (uses, wanted, in_sight),
        lambda: ListedColumns(list(filter(has_it, uses)) if wanted else uses, in_sight),
    )


def _searched(now: Now, table: Table) -> str:
    text = now.view.choices.get(_FIND)
    return text if isinstance(text, str) and len(table.columns) >= _FIND_FROM else ""


def column_choices(now: Now, source: Source, listed: ListedColumns) -> list[list[Control]]:
    table, selection, classes = source.table, source.selection or Selection(), now.experiment.data.classes
    rows, outcome = [] if table is None else _in_pairs(now, _reading_controls(now, table)), []
    if table:
        rows.append([Control("table-columns", lambda _: ColumnList(), None, listed, _change, stretch=1)])
        if not selection.trials:
            outcome.append(Control("table-classes-row", _kept_classes, enabled=selection.label is not None))
    if len(classes) == 2 and not now.unfinished:
        tip, names = (
            tr("The class whose probability the model gives."),
            {name: name for name in sorted(classes)},
        )
        outcome.append(_one_of("positive", tr("Positive"), tip, names, classes[1], _swap))
    return rows + _in_pairs(now, outcome)


def _change(session: Session, change: Any) -> None:
    ColumnChooser.of(session).alter(change)


def _swap(session: Session, _: str) -> None:
    session.apply(edits.swap_classes())


def _reading_controls(now: Now, table: Table) -> list[Control]:
    def read_sheet(session: Session, sheet: str) -> None:
        ColumnChooser.of(session).read_again(sheet=sheet)

    def read_from(session: Session, line: int) -> None:
        ColumnChooser.of(session).read_again(header_row=line)

    controls = []
    if len(table.sheets) > 1:
        sheets = {name: name for name in table.sheets}
        controls.append(
            _one_of("sheet", tr("Sheet"), tr("The sheet to read."), sheets, table.sheet, read_sheet)
        )
    if table.can_choose_header:
        end = min(int(table.lines[-1]), _MOST_HEADER_ROWS) if table else _MOST_HEADER_ROWS
        lines = sorted({*range(1, end), table.header_row} - {0, -1})
        options = {0: tr("none"), **{line: tr("row {row}", row=line) for line in lines}}
        tip = tr("The row of the file that names the columns. The rows above it are passed over.")
        controls.append(_one_of("header", tr("Header"), tip, options, table.header_row, read_from))
    if len(table.columns) >= _FIND_FROM:
        controls.append(Control(_FIND, _finder, value=_searched(now, table)))
    return controls


def _in_pairs(now: Now, controls: Sequence[Control]) -> list[list[Control]]:
    """Two to a row, where there is room."""
    count = 1 if now.room[0] < _PAIRS_FROM else 2
    if len(controls) % count:
        controls = [*controls, replace(BLANK, name=f"beside-{controls[-1].name}")]
    filled = [replace(each, stretch=1) for each in controls]
    return [filled[at : at + count] for at in range(0, len(filled), count)]


def _one_of(field: str, title: str, tip: str, options: Mapping[Any, str], value: object, act: Act) -> Control:
    def build(_: Session) -> QWidget:
        choice = Choice(title, tip, options)
        widened(choice.title, _TITLE_WIDTH)
        choice.box.setPlaceholderText(tr("Choose…"))
        choice.box.view().setMinimumWidth(theme().px(200))
        return choice

    return Control(
        f"table-{field}", build, options, value, lambda session, new: new == value or act(session, new)
    )


def _finder(_: Session) -> QWidget:
    tip = tr("List only the columns with this in their name, or with this role.")
    field = Field(tr("Find"), tip, str, str, width=140)
    field.entry.setAlignment(Qt.AlignmentFlag.AlignLeft)
    field.entry.setPlaceholderText(tr("a name or a role"))
    field.entry.setMaxLength(100)
    return field


class _ClassList(DropDown):
    """It says how many classes are kept, and drops down their tick boxes."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._chooser = session, ColumnChooser.of(session)
        self.setObjectName("table-classes")
        self.addItem("")
        session.watch(self, self._summary, partial(self.setItemText, 0))

    def showPopup(self) -> None:
        # Under the whole row, since a child of this box would be styled as its list.
        if (table := self._chooser.source.table) and (anchor := self.parentWidget()):
            Popover(anchor, column(class_checks(self._session, table)), 240)

    def _summary(self) -> str:
        kept = self._chooser.selection.classes
        return tr("{count:,} kept", count=len(kept)) if kept else tr("Choose…")


def _kept_classes(session: Session) -> QWidget:
    name, box = widened(label(tr("Classes")), _TITLE_WIDTH), _ClassList(session)
    describe(box, tr("Classes"), tr("The classes to keep."))
    return holding(row(name, box))
