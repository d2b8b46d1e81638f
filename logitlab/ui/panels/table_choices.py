"""The controls above the rows: sheet, label, features, kept classes and the positive class."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QGridLayout, QPushButton, QSizePolicy, QStyleOptionButton, QWidget

from logitlab.data.table import Table
from logitlab.experiment.document import Experiment
from logitlab.experiment.edit import edit
from logitlab.ui.controls.data_options import class_checks, feature_checks
from logitlab.ui.controls.inputs import Choice, Input
from logitlab.ui.files.chooser import Chooser
from logitlab.ui.session import Session
from logitlab.ui.theme import theme
from logitlab.ui.widgets import Popover, column, describe, holding, label, row


@edit("Change the positive class")
def swap_classes(experiment: Experiment) -> Experiment:
    """Of two. Unlike choosing them again, this keeps edited points."""
    data, source = experiment.data, experiment.source
    if (chosen := source.selection) and chosen.classes and len(chosen.classes) == 2:
        source = replace(source, selection=replace(chosen, classes=chosen.classes[::-1]))
    return replace(
        experiment, source=source, data=replace(data, labels=1 - data.labels, classes=data.classes[::-1])
    )


def choice_controls(panel: QWidget, session: Session, chooser: Chooser, labels: Sequence[str]) -> QWidget:
    """For the present table, label and classes. `labels` are the columns that can be the label."""
    table, selection = chooser.source.table, chooser.selection
    controls: list[QWidget] = []

    def choice(
        name: str, tip: str, names: Sequence[str], value: str | None, take: Callable[[str], object]
    ) -> Choice:
        control = Choice(name, tip, {each: each for each in names})
        control.setObjectName(f"table-{name.lower()}")
        control.title.setMinimumWidth(theme().px(54))
        control.box.setPlaceholderText("Choose…")
        control.box.setMinimumWidth(theme().px(80))
        control.box.view().setMinimumWidth(theme().px(200))
        control.show_value(value)

        def on_chosen(chosen: str) -> None:
            control.show_value(value)  # it turns when the data has
            if chosen != value:
                take(chosen)

        control.chosen.connect(on_chosen)
        return control

    if table:
        if len(table.sheets) > 1:
            controls.append(
                choice("Sheet", "The sheet to read.", table.sheets, table.sheet, chooser.change_sheet)
            )
        offered = {*labels, selection.label}
        names = [name for name in table.names if name in offered]
        tip = "The column that holds each point’s class."
        controls.append(choice("Label", tip, names, selection.label, lambda name: chooser.change(label=name)))
        controls.append(
            _ticked(panel, session, chooser, "features", "The columns that place each point.", feature_checks)
        )
        controls.append(_ticked(panel, session, chooser, "classes", "The classes to keep.", class_checks))
    classes = session.experiment.data.classes
    if len(classes) == 2 and not chooser.unfinished:
        tip = "The class whose probability the model gives."
        controls.append(
            choice("Positive", tip, sorted(classes), classes[1], lambda _: session.apply(swap_classes()))
        )

    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setHorizontalSpacing(12)
    for place, control in enumerate(controls):
        grid.addWidget(control, *divmod(place, 2))
    for side in (0, 1):
        grid.setColumnStretch(side, 1)
    return holding(grid)


class _ListButton(QPushButton):
    """Looks like the drop-down lists beside it."""

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setStyleSheet("QPushButton { text-align: left; padding: 0 2px; }")

    def initStyleOption(self, option: QStyleOptionButton) -> None:
        super().initStyleOption(option)
        option.text = f"  {option.text}"  # with an arrow, Qt ignores the padding
        option.features |= QStyleOptionButton.ButtonFeature.HasMenu


def _ticked(
    panel: QWidget,
    session: Session,
    chooser: Chooser,
    field: str,
    tip: str,
    checks: Callable[[Session, Table, Chooser], QWidget],
) -> QWidget:
    """A button that says how many are chosen, and opens the list."""

    def open_list() -> None:
        if table := chooser.source.table:
            popover = Popover(panel, column(checks(session, table, chooser)), 240)
            popover.move(opener.mapToGlobal(QPoint(0, opener.height() + 4)))

    def summary() -> str:
        chosen = getattr(chooser.selection, field)
        return f"{len(chosen):,} chosen" if chosen else "Choose…"

    opener = _ListButton()
    describe(opener, field.capitalize(), tip)
    opener.clicked.connect(open_list)
    opener.setObjectName(f"table-{field}")
    opener.setEnabled(chooser.selection.label is not None)
    session.watch(opener, summary, opener.setText)
    title = label(field.capitalize())
    title.setMinimumWidth(theme().px(54))
    control = Input()
    control.setLayout(row(title, opener))
    return control
