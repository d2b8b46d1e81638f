"""The controls above the data's rows: sheet, label, features, kept classes and the positive class."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from logitlab.data.choosing import label_names
from logitlab.data.selection import Selection
from logitlab.data.source import Source
from logitlab.experiment import edits
from logitlab.messages import tr
from logitlab.ui.controls.column_chooser import ColumnChooser
from logitlab.ui.controls.data_options import class_checks, feature_checks
from logitlab.ui.inputs import Choice, DropDown
from logitlab.ui.session import Session
from logitlab.ui.theme import theme
from logitlab.ui.views.content import Control, Now
from logitlab.ui.views.controls import BLANK
from logitlab.ui.widgets import Popover, column, describe, holding, label, row

_TITLE_WIDTH, _PAIRS_FROM = 54, 350  # pixels


def column_choices(now: Now, source: Source) -> list[list[Control]]:
    """Two to a row, where there is room."""
    table, selection, classes = source.table, source.selection or Selection(), now.experiment.data.classes
    controls = []
    if table and len(table.sheets) > 1:
        controls.append(_one_of("sheet", tr("Sheet"), tr("The sheet to read."), table.sheets, table.sheet))
    if table:
        offered = {*now.remembered("labels", table, lambda: label_names(table)), selection.label}
        names = [name for name in table.names if name in offered]
        tip = tr("The column that holds each point’s class.")
        controls.append(_one_of("label", tr("Label"), tip, names, selection.label))
        for field, title, tip in (
            ("features", tr("Features"), tr("The columns that place each point.")),
            ("classes", tr("Classes"), tr("The classes to keep.")),
        ):
            build = partial(_several_of, field, title, tip)
            controls.append(Control(f"table-{field}-row", build, enabled=selection.label is not None))
    if len(classes) == 2 and not now.unfinished:
        tip = tr("The class whose probability the model gives.")
        controls.append(_one_of("positive", tr("Positive"), tip, sorted(classes), classes[1]))
    if now.room[0] < _PAIRS_FROM:
        return [[replace(each, stretch=1)] for each in controls]
    controls += [BLANK] * (len(controls) % 2)
    return [[replace(each, stretch=1) for each in controls[at : at + 2]] for at in range(0, len(controls), 2)]


def _one_of(field: str, title: str, tip: str, options: Sequence[str], value: str | None) -> Control:
    def build(_: Session) -> QWidget:
        choice = Choice(title, tip, {each: each for each in options})
        choice.title.setMinimumWidth(theme().px(_TITLE_WIDTH))
        choice.box.setPlaceholderText(tr("Choose…"))
        choice.box.view().setMinimumWidth(theme().px(200))
        return choice

    def choose(session: Session, new: str) -> None:
        if new == value:
            return
        if field == "sheet":
            ColumnChooser.of(session).change_sheet(new)
        elif field == "label":
            ColumnChooser.of(session).change(label=new)
        else:
            session.apply(edits.swap_classes())

    return Control(f"table-{field}", build, options, value or "", choose)


class _CheckList(DropDown):
    """It says how many features or classes are chosen, and drops down their tick boxes."""

    def __init__(self, session: Session, field: str) -> None:
        super().__init__()
        self._session, self._chooser, self._field = session, ColumnChooser.of(session), field
        self.setObjectName(f"table-{field}")
        self.addItem("")
        session.watch(self, self._summary, partial(self.setItemText, 0))

    def showPopup(self) -> None:
        checks = feature_checks if self._field == "features" else class_checks
        # Under the whole row, since a child of this box would be styled as its list.
        if (table := self._chooser.source.table) and (anchor := self.parentWidget()):
            Popover(anchor, column(checks(self._session, table, self._chooser)), 240)

    def _summary(self) -> str:
        chosen = getattr(self._chooser.selection, self._field)
        return tr("{count:,} chosen", count=len(chosen)) if chosen else tr("Choose…")


def _several_of(field: str, title: str, tip: str, session: Session) -> QWidget:
    name, box = label(title), _CheckList(session, field)
    name.setMinimumWidth(theme().px(_TITLE_WIDTH))
    describe(box, title, tip)
    return holding(row(name, box))
