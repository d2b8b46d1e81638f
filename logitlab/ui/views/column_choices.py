"""The controls above the data's rows: sheet, label, features, kept classes and the positive class."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from logitlab.data.choosing import label_names
from logitlab.data.selection import Selection
from logitlab.data.source import Source
from logitlab.data.table import Table
from logitlab.experiment import edits
from logitlab.messages import tr
from logitlab.ui.controls.column_chooser import ColumnChooser
from logitlab.ui.controls.data_options import class_checks, feature_checks
from logitlab.ui.inputs import Choice
from logitlab.ui.session import Session
from logitlab.ui.theme import theme
from logitlab.ui.views.content import Act, Control, Now
from logitlab.ui.widgets import Popover, button, column, holding, label, row

_TITLE_WIDTH = 54


def column_choices(now: Now, source: Source) -> list[list[Control]]:
    """Two to a row."""
    table, selection, classes = source.table, source.selection or Selection(), now.experiment.data.classes
    controls = []
    if table and len(table.sheets) > 1:
        tip = tr("The sheet to read.")
        controls.append(
            _one_of(
                "sheet",
                tr("Sheet"),
                tip,
                table.sheets,
                table.sheet,
                lambda session, name: ColumnChooser.of(session).change_sheet(name),
            )
        )
    if table:
        offered = {
            *now.remembered("labels", id(table), lambda: (table, label_names(table)))[1],
            selection.label,
        }
        names, tip = (
            [name for name in table.names if name in offered],
            tr("The column that holds each point’s class."),
        )
        controls.append(
            _one_of(
                "label",
                tr("Label"),
                tip,
                names,
                selection.label,
                lambda session, name: ColumnChooser.of(session).change(label=name),
            )
        )
        for field, title, tip, checks in (
            ("features", tr("Features"), tr("The columns that place each point."), feature_checks),
            ("classes", tr("Classes"), tr("The classes to keep."), class_checks),
        ):
            build = partial(_several_of, field, title, tip, checks)
            controls.append(Control(f"table-{field}-row", build, enabled=selection.label is not None))
    if len(classes) == 2 and not now.unfinished:
        tip = tr("The class whose probability the model gives.")
        controls.append(
            _one_of(
                "positive",
                tr("Positive"),
                tip,
                sorted(classes),
                classes[1],
                lambda session, _: session.apply(edits.swap_classes()),
            )
        )
    controls += [Control("table-blank", lambda _: QWidget())] * (len(controls) % 2)
    return [[replace(each, stretch=1) for each in controls[at : at + 2]] for at in range(0, len(controls), 2)]


def _one_of(name: str, title: str, tip: str, options: Sequence[str], value: str | None, act: Act) -> Control:
    def build(_: Session) -> QWidget:
        choice = Choice(title, tip, {each: each for each in options})
        choice.title.setMinimumWidth(theme().px(_TITLE_WIDTH))
        choice.box.setPlaceholderText(tr("Choose…"))
        choice.box.view().setMinimumWidth(theme().px(200))
        return choice

    return Control(
        f"table-{name}", build, options, value or "", lambda session, new: new != value and act(session, new)
    )


def _several_of(
    field: str,
    title: str,
    tip: str,
    checks: Callable[[Session, Table, ColumnChooser], QWidget],
    session: Session,
) -> QWidget:
    """A button that says how many are chosen, and opens the list."""
    chooser = ColumnChooser.of(session)

    def open_list() -> None:
        if table := chooser.source.table:
            Popover(opener, column(checks(session, table, chooser)), 240).move(
                opener.mapToGlobal(QPoint(0, opener.height() + 4))
            )

    def summary() -> str:
        chosen = getattr(chooser.selection, field)
        return tr("{count:,} chosen", count=len(chosen)) if chosen else tr("Choose…")

    opener, name = button(title, tip, open_list, icon_name="down"), label(title)
    opener.setObjectName(f"table-{field}")
    opener.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
    opener.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    session.watch(opener, summary, opener.setText)
    name.setMinimumWidth(theme().px(_TITLE_WIDTH))
    return holding(row(name, opener))
