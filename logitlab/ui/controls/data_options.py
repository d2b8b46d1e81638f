"""The controls that adjust the present data: its recipe, its columns and classes, and the test split."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtWidgets import QWidget

from logitlab.arrays import Ints
from logitlab.data.catalogue import CATALOGUE, MIN_SIZE, Measured
from logitlab.data.dataset import Dataset
from logitlab.data.positive import positive_last
from logitlab.data.selection import Selection
from logitlab.data.source import built_in
from logitlab.data.table import Table
from logitlab.experiment import edits
from logitlab.limits import MAX_CLASSES, MAX_SEED
from logitlab.messages import tr, tr_as, tr_count, tr_later
from logitlab.typed_numbers import parse_number
from logitlab.ui.controls.column_chooser import DATA_VIEW, ColumnChooser
from logitlab.ui.inputs import Check, Field, Input, Notches, Slider, bind, show_while
from logitlab.ui.popover import Popover
from logitlab.ui.session import Session
from logitlab.ui.theme import theme
from logitlab.ui.widgets import Part, Scrolled, button, column, heading, holding, label
from logitlab.wording import number

_MOST_LISTED = 200


def open_data_options(session: Session, anchor: QWidget) -> None:
    source = session.experiment.source
    parts: list[Part] = []
    if source.recipe:
        parts += [heading(tr("Generate")), recipe_controls(session), 6]
    elif source.table and source.is_own_table:
        parts += [heading(tr("Columns")), _data_view_button(session), 6]
    elif source.table:
        ColumnChooser.of(session).give_up()  # these lists are about the data on the canvas
        parts += [heading(tr("Features")), _feature_checks(session, source.table), 6]
        if not (source.selection and source.selection.trials):
            parts += [heading(tr("Classes")), class_checks(session, source.table), 6]
    if parts and source.edited and not source.is_own_table:
        parts += [label(tr("A change above starts again from the unedited points."), "muted", wrap=True), 6]
    parts += [heading(tr("Test split")), split_controls(session)]
    if isinstance(entry := CATALOGUE.get(source.built_in or ""), Measured):
        parts += [6, label(tr("Data: {credit}", credit=tr(entry.credit)), "muted", wrap=True)]
    Popover(anchor, column(*parts))


def _data_view_button(session: Session) -> QWidget:
    def show() -> None:
        opener.window().close()
        session.apply(edits.open_view(DATA_VIEW))

    tip = tr("Each column’s role and kind, and the classes to keep.")
    opener = button(tr("Choose in the data view"), tip, show)
    opener.setObjectName("choose-columns")
    return opener


def _seed_field(tip: str, action: str, action_tip: str, read: Callable[[], int]) -> Field:
    field = Field(tr("Seed"), tip, write=str, width=64)
    following = button(action, action_tip, lambda: field.chosen.emit((read() + 1) % MAX_SEED), role="link")
    field.first_row.insertWidget(2, following)
    return field


def split_controls(session: Session) -> QWidget:
    def held_out(data: Dataset, test: Ints) -> str:
        if data.cases is None:
            return tr_count("{count} point", "{count} points", len(test))
        return tr_count("{count} case", "{count} cases", data.case_count(test))

    share = Slider(
        tr("Test set"),
        tr("The share of the points that is kept out of training, to test the model on."),
        Notches(0, 0.5, 10),
        parse=lambda text: parse_number(text) / 100,
        write=lambda value: f"{number(100 * value, 4)}%",
    )
    share.setObjectName("test-share")
    bind(session, share, lambda: session.experiment.split.share, lambda value: edits.resplit(share=value))
    session.watch(
        share,
        lambda: held_out(session.experiment.data, session.experiment.split.test),
        share.note.setText,
    )

    def current_seed() -> int:
        return session.experiment.split.seed

    seed = _seed_field(
        tr("Decides which points are in the test set."),
        tr("Reshuffle"),
        tr("Test on other points."),
        current_seed,
    )
    seed.setObjectName("split-seed")
    bind(session, seed, current_seed, lambda value: edits.resplit(seed=value))
    session.watch(seed, lambda: session.experiment.split.share > 0, seed.setEnabled)
    return holding(column(share, seed))


def recipe_controls(session: Session) -> QWidget:
    def read(field: str) -> Any:
        return getattr(session.experiment.source.recipe, field, 0)

    def connect(control: Input, field: str) -> Input:
        def draw(value: float) -> None:
            source = session.experiment.source
            if (name := source.built_in) and (recipe := source.recipe):
                session.apply_when_ready(
                    lambda: edits.redraw(built_in(name, source.selection, replace(recipe, **{field: value}))),  # type: ignore[arg-type]
                    gesture=control if control.dragging else None,
                )

        control.setObjectName(f"data-{field}")
        control.chosen.connect(draw)
        control.released.connect(session.end_gesture)
        control.refused.connect(session.say)
        session.watch(control, lambda: read(field), control.show_value)
        return control

    size = Slider(
        tr_as("how many", "Points"),
        tr("How many points to draw."),
        Notches(MIN_SIZE, 100_000, 80, True, whole=True),
        width=76,
    )
    noise = Slider(tr("Noise"), tr("How much chance blurs the classes."), Notches(0, 1.5, 75), width=76)
    seed = _seed_field(
        tr("The same seed gives the same points."),
        tr("Draw again"),
        tr("Draw other points."),
        lambda: read("seed"),
    )
    controls = holding(column(connect(size, "size"), connect(noise, "noise"), connect(seed, "seed")))
    show_while(session, controls, lambda: session.experiment.source.recipe is not None)
    return controls


def _feature_checks(session: Session, table: Table) -> QWidget:
    """For a built-in set, which has few columns."""
    label = ColumnChooser.of(session).selection.label
    names = [name for name in table.names if name != label]
    return _checks(session, "features", names, 1, tr_later("Use “{name}” as a feature."))


def class_checks(session: Session, table: Table) -> QWidget:
    values = table.column(ColumnChooser.of(session).selection.label or "").values
    listed = np.sort(np.argsort(-np.array(values.counts), kind="stable")[: _MOST_LISTED + 1])  # the commonest
    names = [values.names[value] for value in listed.tolist()]
    return _checks(session, "classes", names, 2, tr_later("Keep the points of “{name}”."))


def _checks(session: Session, field: str, offered: list[str], fewest: int, tip: str) -> QWidget:
    chooser = ColumnChooser.of(session)
    is_own = chooser.source.is_own_table

    def chosen() -> tuple[str, ...]:
        return getattr(chooser.selection, field) or ()

    def may_change(name: str) -> bool:
        if name in chosen():
            return len(chosen()) > fewest or bool(chooser.unfinished)
        return field != "classes" or len(chosen()) < MAX_CLASSES

    def check_for(name: str) -> Check:
        check = Check(name, tr(tip, name=name))
        check.setObjectName(f"{field}:{name!s}")

        def toggled(on: bool, selection: Selection) -> Selection:
            old = getattr(selection, field) or ()
            kept = tuple(
                each for each in dict.fromkeys([*names, *old]) if (on if each == name else each in old)
            )
            if field == "features":
                return replace(selection, features=kept)
            return replace(
                selection,
                classes=tuple(kept[at] for at in positive_last(kept)) if len(kept) == 2 and is_own else kept,
            )

        def toggle(on: bool) -> None:
            check.show_value(not on)  # the tick changes only once the data has changed
            chooser.alter(partial(toggled, on))

        check.chosen.connect(toggle)
        session.watch(check, lambda: name in chosen(), check.show_value)
        session.watch(check, lambda: may_change(name), check.setEnabled)
        return check

    names = list(dict.fromkeys([*offered[:_MOST_LISTED], *chosen()]))
    parts: list[Part] = list(map(check_for, names))
    if len(offered) > _MOST_LISTED:
        more = tr("There are more; the command line’s {option} takes any.", option=f"--{field}")
        parts.append(label(more, "muted", wrap=True))
    scrolled = Scrolled(holding(column(*parts, spacing=0)))
    scrolled.setMaximumHeight(theme().px(275 if is_own else 165))
    return scrolled
