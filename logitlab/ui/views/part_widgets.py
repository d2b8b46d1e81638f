"""The widget for each kind of part. It shows whatever part it is given, and passes on what the user does."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QTableView, QWidget

from logitlab.experiment import edits
from logitlab.ui.inputs import Input, Slider
from logitlab.ui.plot.area import Pick
from logitlab.ui.plot.layers import Veil
from logitlab.ui.plot.legend import Legend
from logitlab.ui.plot.plot import Plot
from logitlab.ui.session import Session
from logitlab.ui.table.table_view import TableView
from logitlab.ui.views.code_text import CodeText
from logitlab.ui.views.content import Code, Control, Key, Part, Plotted, Tabulated, Words
from logitlab.ui.widgets import Paragraph, describe

_STALE = Veil("card", 0.75)


class PartWidget:
    def __init__(self, session: Session, part: Any) -> None:
        self.session, self.part = session, part
        self.widget = self.build()
        self.widget.setObjectName(part.name)

    def build(self) -> Any:
        raise NotImplementedError

    def show(self) -> None:
        raise NotImplementedError


class _Plotted(PartWidget):
    def build(self) -> QWidget:
        plot, part = Plot(), self.part
        describe(plot, part.title, part.tip)
        plot.setFocusPolicy(Qt.FocusPolicy.TabFocus if part.on_step else Qt.FocusPolicy.NoFocus)
        plot.setCursor(Qt.CursorShape.PointingHandCursor if part.on_pick else Qt.CursorShape.ArrowCursor)
        plot.picked.connect(self._on_pick)
        plot.stepped.connect(lambda step: self.part.on_step(self.session, step))
        return plot

    def show(self) -> None:
        old = self.widget.chart
        self.widget.show_chart(
            self.part.chart or replace(old, layers=[*(x for x in old.layers if x is not _STALE), _STALE])
        )

    def _on_pick(self, pick: Pick) -> None:
        if self.part.on_pick and self.part.chart:
            self.part.on_pick(self.session, pick)
        if pick.phase == "release":
            self.session.end_gesture()


class _Tabulated(PartWidget):
    def build(self) -> QWidget:
        view, part = TableView(), self.part
        describe(view, part.title, part.tip)
        if part.selects_rows:
            view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        view.chosen.connect(lambda place: self.part.on_select and self.part.on_select(self.session, place))
        view.refused.connect(self.session.say)
        self._selected = None
        return view

    def show(self) -> None:
        view, wanted = self.widget, self.part.selected
        view.show_table(self.part.table)
        is_lost = wanted and view.selected is None
        if (wanted != self._selected or is_lost) and wanted != view.selected:
            view.select(wanted)
        self._selected = wanted


class _Key(PartWidget):
    def build(self) -> QWidget:
        return Legend()

    def show(self) -> None:
        self.widget.show_entries(self.part.entries)


class _Words(PartWidget):
    def build(self) -> QWidget:
        return Paragraph()

    def show(self) -> None:
        self.widget.setText(self.part.text)


class _Code(PartWidget):
    def build(self) -> QWidget:
        return CodeText()

    def show(self) -> None:
        self.widget.show_code(self.part.text, self.part.subject)


class _Control(PartWidget):
    def build(self) -> QWidget:
        widget: QWidget = self.part.build(self.session)
        if isinstance(widget, Input):
            widget.chosen.connect(self._on_chosen)
            widget.released.connect(self.session.end_gesture)
            widget.refused.connect(self.session.say)
        elif isinstance(widget, QAbstractButton) and self.part.act:
            widget.clicked.connect(self._on_chosen)
        return widget

    def show(self) -> None:
        self.widget.setEnabled(self.part.enabled)
        if self.part.value is not None and not self.widget.is_typed_in:
            self.widget.show_value(self.part.value)

    def _on_chosen(self, value: Any) -> None:
        if self.part.act is None:
            self.session.apply(edits.choose(self.part.name, value))
            self.widget.show_value(value)
        else:
            self.part.act(self.session, value)
            if (
                isinstance(self.widget, Slider) and not self.widget.dragging
            ):  # it was typed, or moved by a key
                self.session.end_gesture()
            if not isinstance(self.widget, Slider):
                self.show()  # it turns only when the state has


WIDGETS: dict[type[Part], type[PartWidget]] = {
    Plotted: _Plotted,
    Tabulated: _Tabulated,
    Key: _Key,
    Words: _Words,
    Code: _Code,
    Control: _Control,
}
