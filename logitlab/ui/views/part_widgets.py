"""The widget for each kind of part. It shows whatever part it is given, and passes on what the user does."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QWidget

from logitlab.experiment import edits
from logitlab.ui.inputs import Input, Slider
from logitlab.ui.plot.area import Pick
from logitlab.ui.plot.layers import Veil
from logitlab.ui.plot.legend import Legend
from logitlab.ui.plot.plot import Plot
from logitlab.ui.plot.turning import Turning
from logitlab.ui.session import Session
from logitlab.ui.table.table_view import TableView
from logitlab.ui.theme import theme
from logitlab.ui.views.code_text import CodeText
from logitlab.ui.views.content import Code, Control, Key, Part, Plotted, Tabulated, Words
from logitlab.ui.widgets import Paragraph, describe

_STALE = Veil("card", 0.75)
_LEAST_HEIGHT = 45  # pixels of a plot, for each share of the height that it asks for


class PartWidget:
    def __init__(self, session: Session, part: Part) -> None:
        self._session = session
        self.part: Any = part
        builders: dict[type[Part], Callable[[], QWidget]] = {
            Plotted: self._plot,
            Tabulated: self._table,
            Control: self._control,
            Words: lambda: Paragraph(self.part.role),
            Key: Legend,
            Code: CodeText,
        }
        self.widget: Any = builders[type(part)]()
        self.widget.setObjectName(part.name)
        if isinstance(part, Plotted | Tabulated):
            describe(self.widget, part.title, part.tip)

    def show(self, part: Part) -> None:
        widget, last, self.part = self.widget, self.part, part
        match part:
            case Plotted():
                layers = [layer for layer in widget.chart.layers if layer is not _STALE]
                widget.show_chart(part.chart or replace(widget.chart, layers=[*layers, _STALE]))
            case Tabulated():
                widget.show_table(part.table)
                # Otherwise the selection is the user's own, made for copying.
                if part.selected != last.selected or not widget.selected:
                    widget.select(part.selected)
            case Control():
                widget.setEnabled(part.enabled)
                # A choice that is being dragged is ahead of the content, which would pull its handle back.
                if part.value is not None and not (widget.is_typed_in or (widget.dragging and not part.act)):
                    widget.show_value(part.value)
            case Words():
                widget.setText(part.text)
            case Key():
                widget.show_entries(part.entries)
            case Code():
                widget.show_code(part.text, part.subject)

    def _plot(self) -> QWidget:
        plot = Plot()
        plot.setMinimumHeight(theme().px(_LEAST_HEIGHT * min(self.part.stretch, 3)))
        plot.setFocusPolicy(Qt.FocusPolicy.TabFocus if self.part.on_step else Qt.FocusPolicy.NoFocus)
        plot.setCursor(Qt.CursorShape.PointingHandCursor if self.part.on_pick else Qt.CursorShape.ArrowCursor)
        if self.part.on_turn:
            Turning(plot).turned.connect(lambda by: self.part.on_turn(self._session, by))
        plot.picked.connect(self._on_pick)
        plot.stepped.connect(lambda step: self.part.on_step(self._session, step))
        return plot

    def _on_pick(self, pick: Pick) -> None:
        if self.part.on_pick and self.part.chart:
            self.part.on_pick(self._session, pick)
        if pick.phase == "release":
            self._session.end_gesture()

    def _table(self) -> QWidget:
        view = TableView()
        if self.part.table.has_gutter:
            view.setSelectionBehavior(TableView.SelectionBehavior.SelectRows)
        view.chosen.connect(lambda place: self.part.on_select and self.part.on_select(self._session, place))
        view.refused.connect(self._session.say)
        return view

    def _control(self) -> QWidget:
        widget: QWidget = self.part.build(self._session)
        if isinstance(widget, Input):
            widget.chosen.connect(self._on_chosen)
            widget.released.connect(self._session.end_gesture)
            widget.refused.connect(self._session.say)
        elif isinstance(widget, QAbstractButton):
            widget.clicked.connect(self._on_chosen)
        return widget

    def _on_chosen(self, value: Any) -> None:
        if self.part.act is None:
            self._session.apply(edits.choose(self.part.name, value))
            self.widget.show_value(value)
            return
        self.part.act(self._session, value)
        if not isinstance(self.widget, Slider):
            self.show(self.part)  # it turns only when the state has
        elif not self.widget.dragging:  # it was typed, or moved by a key
            self._session.end_gesture()
