"""The data view: the rows, and the choice of what to use of them."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QFrame, QHeaderView, QTableView, QWidget

from logitlab.data.choosing import label_names
from logitlab.data.listing import Listing
from logitlab.data.table import Table
from logitlab.ui.background import Background
from logitlab.ui.files.chooser import Chooser
from logitlab.ui.panels.panel import Panel
from logitlab.ui.panels.table_choices import choice_controls
from logitlab.ui.panels.table_model import TableModel
from logitlab.ui.session import Session
from logitlab.ui.theme import SMALL, theme
from logitlab.ui.widgets import Line, button, column, describe, label, row
from logitlab.wording import counted

_SAMPLE_ROWS = 12  # that decide a column's width
_FITTED_COLUMNS = 60
_WIDEST = 150


class TablePanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._chooser, self._inspector = Chooser.of(session), Background(self, "columns")
        self._inspected: tuple[Table | None, list[str]] = None, []
        self._controls: tuple[object, QWidget] | None = None
        self._following = False
        self.model = TableModel(self)
        self.rows = _rows_view(self.model)
        self.rows.selectionModel().selectionChanged.connect(self._mark)

        self.problem = label(wrap=True)
        self.problem.setObjectName("table-problem")
        cancel = button("Cancel", "Go back to the data that is on the canvas.", self._chooser.give_up)
        cancel.setObjectName("table-cancel")
        self._trouble = QFrame()
        self._trouble.setProperty("role", "trouble")
        self._trouble.setLayout(trouble := row(self.problem, cancel, margins=(10, 6, 6, 6)))
        trouble.setStretch(0, 1)

        self.summary = Line("muted")
        self._find = button("Next left out", "Go to the next row that is left out.", self._next, role="link")
        self._find.setObjectName("table-next")
        footer = row(self.summary, self._find)
        footer.setStretch(0, 1)
        self._body = column(self._trouble, self.rows, footer)
        self._body.setStretchFactor(self.rows, 1)
        self.caption.setText("Other columns or classes bring back the unedited points.")
        self.set_body(self._body)
        session.watch(self, lambda: session.desk.marked, lambda _: self._select(scroll=True))

    @property
    def settled(self) -> bool:
        return super().settled and not self._inspector.busy

    def inputs(self) -> object:
        experiment = self.session.experiment
        source = experiment.source
        return id(self._chooser.unfinished), source, source.table, experiment.data, experiment.split

    def why_not(self) -> str | None:
        if not (self._chooser.source.table or len(self.session.experiment.data)):
            return "There are no points yet. Click on the canvas, or open, drop or paste a table."
        return None

    def refresh(self) -> None:
        source, unfinished, experiment = (
            self._chooser.source,
            self._chooser.unfinished,
            self.session.experiment,
        )
        if (table := source.table) and table is not self._inspected[0]:
            self._inspector.run(
                lambda: label_names(table), lambda names: self._on_inspected(table, names), 0.02
            )
            return
        listing = Listing(source) if unfinished else Listing(source, experiment.data, experiment.split)
        self._following = True
        scrolled = self.rows.verticalScrollBar().value()
        if self.model.show(listing):
            self._fit_columns()
        self.rows.verticalScrollBar().setValue(scrolled)
        self._select(scroll=False)
        self._show_controls()

        left_out = 0 if unfinished else len(listing) - len(experiment.data)
        self.problem.setText(unfinished.problem if unfinished else "")
        self._trouble.setVisible(unfinished is not None)
        if unfinished:
            self.summary.setText(f"{counted(len(listing), 'row')} of “{source.title}”, not in use yet")
        else:
            points = counted(len(experiment.data), "point")
            self.summary.setText(f"{points}, {counted(left_out, 'row')} left out" if left_out else points)
        self._find.setVisible(left_out > 0)
        self.caption.setVisible(bool(source.edited and source.table))

    def leave(self) -> None:
        super().leave()
        self._inspector.cancel()
        self.session.choose(marked=())

    def _on_inspected(self, table: Table, names: list[str]) -> None:
        self._inspected = table, names
        self.invalidate()

    def _show_controls(self) -> None:
        """An open list of features or classes belongs to the panel, and so outlives these."""
        chooser = self._chooser
        classes = None if chooser.unfinished else self.session.experiment.data.classes
        key = chooser.source.table, chooser.selection.label, classes
        if self._controls is None or self._controls[0] != key:
            controls = choice_controls(self, self.session, chooser, self._inspected[1])
            focused = self.focusWidget()
            self._body.insertWidget(0, controls)
            if self._controls:
                old = self._controls[1]
                if focused and old.isAncestorOf(focused):
                    _focus_twin(focused, controls)
                old.hide()
                old.deleteLater()
            self._controls = key, controls

    def _fit_columns(self) -> None:
        """Long names give way where that lets all the chosen columns show."""
        listing, style = self.model.listing, theme()
        bold = QFontMetrics(style.font(SMALL, bold=True))
        self.rows.horizontalHeader().setDefaultSectionSize(style.px(90))
        headings = listing.headings[:_FITTED_COLUMNS]
        needed = [self._cell_width(place) for place in range(len(headings))]
        wanted = [bold.horizontalAdvance(heading.name) + style.px(16) for heading in headings]
        chosen = sum(bool(heading.role) for heading in headings)
        room = self.width() - self.rows.verticalHeader().sizeHint().width() - style.px(14)

        def widths(longest: int) -> list[int]:
            return [max(cells, min(name, longest)) for cells, name in zip(needed, wanted, strict=True)]

        trials = [widths(style.px(longest)) for longest in range(_WIDEST, 70, -5)]
        for place, width in enumerate(next((w for w in trials if sum(w[:chosen]) <= room), trials[0])):
            self.rows.setColumnWidth(place, width)

    def _cell_width(self, place: int) -> int:
        listing, style = self.model.listing, theme()
        role = listing.headings[place].role
        texts = [
            self.model.text(at, place) for at in range(0, len(listing), len(listing) // _SAMPLE_ROWS + 1)
        ]
        texts.append(
            {"use": "class not kept", "feature": "-00.0000"}.get(role, "000")
        )  # what edits may bring
        metrics = QFontMetrics(style.font(SMALL, even_digits=True))
        width = max(map(metrics.horizontalAdvance, texts)) + style.px(34 if role == "label" else 12)
        return min(width, style.px(_WIDEST))

    def _select(self, *, scroll: bool) -> None:
        """The marked point's row. A selected row that has no point stays selected."""
        listing, marked, selected = self.model.listing, self.session.desk.marked, self._selected()
        self._following = True
        if marked and listing.data is not None and marked[0] < len(listing.data):
            if (wanted := listing.row(marked[0])) != selected:
                self._go_to(wanted, scroll=scroll)
        elif selected is not None and listing.point(selected) is not None:
            self.rows.clearSelection()
        self._following = False

    def _selected(self) -> int | None:
        ranges = self.rows.selectionModel().selection()
        return None if ranges.isEmpty() else ranges.at(0).top()

    def _go_to(self, at: int, *, scroll: bool = True) -> None:
        index = self.model.index(at, max(self.rows.columnAt(0), 0))
        self.rows.setCurrentIndex(index)
        if scroll:
            self.rows.scrollTo(index, QTableView.ScrollHint.PositionAtCenter)

    def _mark(self) -> None:
        listing, selected = self.model.listing, self._selected()
        if not self._following and listing.data == self.session.experiment.data:
            point = None if selected is None else listing.point(selected)
            self.session.choose(marked=() if point is None else (point,))

    def _next(self) -> None:
        selected = self._selected()
        self._go_to(self.model.listing.next_left_out(-1 if selected is None else selected))


def _focus_twin(focused: QWidget, controls: QWidget) -> None:
    for other in controls.findChildren(type(focused)):
        if other.accessibleName() == focused.accessibleName():
            other.setFocus()


def _rows_view(model: TableModel) -> QTableView:
    view, style = QTableView(), theme()
    view.setObjectName("table-rows")
    view.setModel(model)
    describe(view, "Rows", "Select a row to mark its point on the canvas.")
    view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    view.setSelectionMode(QTableView.SelectionMode.SingleSelection)
    view.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
    view.setTabKeyNavigation(False)
    view.setWordWrap(False)
    view.setStyleSheet("QAbstractScrollArea::corner { border: 0; }")
    view.setCornerButtonEnabled(False)
    view.setIconSize(QSize(style.px(14), style.px(14)))
    for header in (view.horizontalHeader(), view.verticalHeader()):
        header.setFont(style.font(SMALL))
        header.setHighlightSections(False)
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
    view.horizontalHeader().setSectionsClickable(False)
    view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    view.verticalHeader().setMinimumSectionSize(0)
    view.verticalHeader().setDefaultSectionSize(style.px(23))
    return view
