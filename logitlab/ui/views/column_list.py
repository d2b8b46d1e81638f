"""The data view's list of columns, where a role, a kind or a reference level drops down its choices."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QMenu, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from logitlab.built_in_names import shown
from logitlab.data.cells import listed, quoted
from logitlab.data.choosing import with_kind, with_role
from logitlab.data.column_uses import ColumnUse
from logitlab.data.roles import Role
from logitlab.messages import tr, tr_later
from logitlab.ui.controls.column_chooser import Change
from logitlab.ui.inputs import Input
from logitlab.ui.table.cells import Cell, CellTable, LazyRows, TableRow, paint_cell
from logitlab.ui.table.table_view import TableView
from logitlab.ui.theme import BODY, SMALL, icon, shortened, text_width, theme
from logitlab.ui.widgets import describe, literal, row
from logitlab.wording import joined

NAME, ROLE, KIND, DETAIL = range(4)
ROW_HEIGHT = 26
_WIDTHS, _ARROW, _LONGEST_ENTRY = (68, 57, 70, 84), 15, 260
_ROLES: dict[Role, tuple[str, str]] = {
    "class": (tr_later("class"), tr_later("The outcome that the model predicts.")),
    "feature": (tr_later("feature"), tr_later("The model predicts from it.")),
    "counts": (tr_later("counts"), tr_later("How many cases each row stands for.")),
    "trials": (tr_later("trials"), tr_later("The class column counts successes out of this many trials.")),
    "unused": (tr_later("unused"), tr_later("It stays in the table, and the model does not see it.")),
}


class _Option(NamedTuple):
    text: str
    change: Change | None = None  # None: it is only a remark
    is_chosen: bool = False
    tip: str = ""


@dataclass(frozen=True, eq=False)
class ListedColumns:
    uses: Sequence[ColumnUse]
    rows_in_sight: float


def _has_choices(use: ColumnUse, field: int) -> bool:
    if field == KIND:
        return use.role in ("feature", "unused") and use.column.is_numeric
    return field == ROLE or (field == DETAIL and bool(use.levels))


def _options(uses: Sequence[ColumnUse], field: int) -> list[_Option]:
    """For the first. A role can be given to the others too."""
    use, column = uses[0], uses[0].column
    if field == DETAIL:
        options = [_Option(tr("Compare the other levels with"))]
        for level in use.levels:
            change = partial(with_kind, column=column, is_categories=True, reference=level)
            text = tr("{level} (very rare)", level=level) if level in use.rare else shown(level)
            options.append(_Option(text, change, level == use.reference))
        return options
    if field == KIND:
        kinds = (
            (False, tr("number"), tr("It gets one weight, for each unit more.")),
            (True, tr("categories"), tr("Each level but the reference gets a weight of its own.")),
        )
        present = use.is_categories if use.role == "feature" else None
        return [_Option(tr("Use as a feature of this kind"))] * (present is None) + [
            _Option(text, partial(with_kind, column=column, is_categories=kind), kind == present, tip)
            for kind, text, tip in kinds
        ]
    if len(uses) == 1 and use.role == "class":
        return [_Option(tr("To change this, make another column the class."))]
    columns = [each.column for each in uses]
    return [
        _Option(
            tr(text),
            partial(with_role, columns=columns, role=role),
            all(u.role == role for u in uses),
            tr(tip),
        )
        for role, (text, tip) in _ROLES.items()
        if len(uses) == 1 or role in ("feature", "unused")
    ]


def _detail(use: ColumnUse) -> Cell:
    if use.levels:
        about = tr("The other levels are compared with {level}.", level=quoted(use.reference))
        if use.rare:
            about = joined([about, tr("Very rare: {levels}.", levels=listed(use.rare))])
        return Cell(
            tr("reference: {level}", level=" ".join(shown(use.reference).split())), size=SMALL, whole=about
        )
    texts = {"counts": tr("cases in each row"), "trials": tr("trials in each row")}
    if use.role == "class":
        texts["class"] = tr("the outcome") if use.is_categories else tr("successes")
    text = texts.get(use.role, use.reason)
    return Cell(text, size=SMALL, colour="muted", whole=text)


def _widths() -> list[float]:
    """No role is shortened. A cell's type first gets up to a fifth smaller."""
    widths = list(map(float, _WIDTHS))
    longest = max(text_width(tr(role), SMALL) for role, _ in _ROLES.values())
    widths[ROLE] = max(widths[ROLE], 0.8 * longest + _ARROW + 10)
    return widths


def _row(uses: Sequence[ColumnUse], at: int) -> TableRow:
    use, name = uses[at], shown(uses[at].column.name)
    is_used, (role, tip) = use.role != "unused", _ROLES[use.role]
    look = partial(Cell, size=SMALL, colour="text" if is_used else "muted")
    kind = tr("categories") if use.is_categories else tr("number")
    cells = [
        look(" ".join(name.split()), bold=is_used, whole=name),
        look(tr(role), whole=tr(tip)),
        look("" if use.column.missing.all() else kind),
        _detail(use),
    ]
    return TableRow(cells, ROW_HEIGHT)


class _Boxes(QStyledItemDelegate):
    """A cell that has choices looks like a drop-down list."""

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        view, style, rect = self.parent(), theme(), QRectF(option.rect)
        assert isinstance(view, _Columns)
        use, is_selected = view.uses[index.row()], option.state & QStyle.StateFlag.State_Selected
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if _has_choices(use, index.column()):
            box = rect.adjusted(0.5, 2.5, -3.5, -1.5)
            painter.setPen(style.colour("accent" if is_selected else "outline"))
            painter.setBrush(style.colour("card" if use.role == "unused" else "accent_soft"))
            painter.drawRoundedRect(box, 5, 5)
            side = style.px(_ARROW)
            arrow = QRect(round(box.right()) - side - 2, round(box.center().y() - side / 2), side, side)
            icon("down", style.muted).paint(painter, arrow)
            rect.setRight(arrow.left() + 2)
        elif is_selected:
            painter.fillRect(
                rect.adjusted(0, 2, -3, -1), style.colour("hover" if index.column() else "accent_soft")
            )
        paint_cell(painter, rect, view.cells.cell(index.row(), index.column()), style)


class _Columns(TableView):
    asked = Signal(object)  # a Change

    def __init__(self) -> None:
        super().__init__()
        self.uses: Sequence[ColumnUse] = ()
        self.setItemDelegate(_Boxes(self))
        self.horizontalHeader().setSectionsClickable(False)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if not self._has_choices(index) or event.modifiers() != Qt.KeyboardModifier.NoModifier:
            super().mousePressEvent(event)
            return
        if len(rows := self._selected_rows()) < 2 or index.row() not in rows:
            self.select((index.row(), index.column()))
        self._drop_down(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        index = self.currentIndex()
        if is_enter and index.isValid():
            self._drop_down(index if self._has_choices(index) else index.siblingAtColumn(ROLE))
        else:
            super().keyPressEvent(event)

    def _has_choices(self, index: QModelIndex) -> bool:
        return index.isValid() and _has_choices(self.uses[index.row()], index.column())

    def _selected_rows(self) -> list[int]:
        selection = self.selectionModel().selection()
        ranges = [selection.at(at) for at in range(selection.count())]
        return sorted({at for each in ranges for at in range(each.top(), each.bottom() + 1)})

    def _drop_down(self, index: QModelIndex) -> None:
        rows, px = self._selected_rows(), theme().px
        rows = rows if index.column() == ROLE and index.row() in rows else [index.row()]
        menu = QMenu(self, toolTipsVisible=True)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
        menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
        for text, change, is_chosen, tip in _options([self.uses[at] for at in rows], index.column()):
            text = " ".join(text.split())
            action = menu.addAction(
                literal(shortened(text, px(_LONGEST_ENTRY), px(BODY)) if change else text)
            )
            action.setEnabled(change is not None)
            action.setCheckable(change is not None)
            action.setChecked(is_chosen)
            action.setToolTip(tip or "<qt></qt>")  # or the user's text would be shown as markup
            if is_chosen:
                menu.setActiveAction(action)
            else:
                action.triggered.connect(partial(self._ask, change))
        menu.popup(self.viewport().mapToGlobal(self.visualRect(index).bottomLeft()))

    def _ask(self, change: Change | None, *_: object) -> None:
        self.asked.emit(change)


class ColumnList(Input):
    """`chosen` gives a change to the selection."""

    def __init__(self) -> None:
        super().__init__()
        self.view = _Columns()
        self._shown: ListedColumns | None = None
        tip = tr("Each column’s role and kind. Select several names to give them one role.")
        describe(self.view, tr("Columns"), tip)
        self.view.asked.connect(self.chosen)
        self.view.refused.connect(self.refused)
        self.setLayout(row(self.view))

    def show_value(self, value: ListedColumns) -> None:
        if value is self._shown:
            return
        if len(value.uses) != len(self.view.uses):
            self.view.scrollToTop()
        self._shown, self.view.uses = value, value.uses
        header = TableRow(
            [Cell(text, size=SMALL) for text in (tr("Column"), tr("Role"), tr("Kind"), tr("Details"))]
        )
        rows = LazyRows(len(value.uses), partial(_row, value.uses))
        self.view.show_table(CellTable(rows, "scrolls", _widths(), header))
        heading = self.view.horizontalHeader().sizeHint().height()
        self.view.setFixedHeight(heading + round(value.rows_in_sight * theme().px(ROW_HEIGHT)) + 2)
