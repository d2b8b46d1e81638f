"""The table of students by questions. Whatever a student wrote is only ever drawn as plain text."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QDialog, QHeaderView, QPlainTextEdit, QTableView

from logitlab.lessons.marking import Mark, MarkBook, Row, in_words, is_scored, one_line
from logitlab.messages import tr, tr_as
from logitlab.training.obstacles import Notice
from logitlab.ui.shell import Shell
from logitlab.ui.theme import BODY, theme
from logitlab.ui.widgets import Line, as_tip, button, column, label, row
from logitlab.wording import isolated, joined

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_FIRST = 2  # the first question's column


def _signed(mark: Mark) -> str:
    sign = {True: "✓ ", False: "✗ ", None: ""}[mark.is_right]
    return sign + isolated(mark.text) if mark.text else "–"


def _in_role(text: str, role: int) -> str | None:
    if role == _Role.ToolTipRole and text:
        return as_tip(text)
    return text if role == _Role.DisplayRole else None


class _Marks(QAbstractTableModel):
    def __init__(self, book: MarkBook, parent: QDialog) -> None:
        super().__init__(parent)
        self._book = book
        asked = (
            f"{at + 1}. {one_line(step.title) or in_words(step.prompt)}"
            for at, step in book.questions.items()
        )
        self._titles = [tr("Student"), tr_as("a student’s mark", "Score"), *asked, tr("Note")]

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self._book.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self._titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        return _in_role(self._titles[section], role) if orientation == Qt.Orientation.Horizontal else None

    def mark_at(self, index: Index) -> Mark | None:
        marks, place = self._book.rows[index.row()].marks, index.column() - _FIRST
        return marks[place] if 0 <= place < len(marks) else None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        student, mark, style = self._book.rows[index.row()], self.mark_at(index), theme()
        if role == _Role.BackgroundRole:
            is_trouble = not student.marks or (mark and mark.is_flagged)
            return QColor(
                style.trouble if is_trouble else style.accent_soft if mark and mark.is_right else style.card
            )
        if role == _Role.ForegroundRole:
            return QColor(style.mistake if mark and mark.text and mark.is_right is False else style.text)
        return _in_role(self._text(index), role)

    def _text(self, index: Index) -> str:
        student, mark = self._book.rows[index.row()], self.mark_at(index)
        if index.column() == 0:
            return student.name or one_line(student.file.name)
        if index.column() == 1 and student.marks:
            return f"{student.score} / {self._book.out_of}" if self._book.out_of else ""
        return _signed(mark) if mark else joined(student.notes)


class MarksDialog(QDialog):
    def __init__(
        self,
        window: Shell,
        book: MarkBook,
        show_picture: Callable[[MarkBook, Row, int], object],
        export: Callable[[MarkBook], object],
    ) -> None:
        super().__init__(window)
        self.book, self._show_picture, style = book, show_picture, theme()
        self.setObjectName("marks")
        self.setWindowTitle(tr("Marks"))
        title, self._said = Line(), label(joined(book.notes), "muted", wrap=True)
        title.setFont(style.font(BODY + 2, bold=True))
        marked = sum(bool(each.marks) for each in book.rows)
        name = one_line(book.hand_ins.lesson.title)
        title.setText(
            tr(
                "{title}: {marked:,} of {all:,} marked",
                title=isolated(name),
                marked=marked,
                all=len(book.rows),
            )
        )
        self._model = _Marks(book, self)
        self._table = self._make_table()
        self._detail = QPlainTextEdit(readOnly=True)
        self._detail.setObjectName("marks-detail")
        self._detail.setFixedHeight(style.px(96))
        self._open = button(
            tr("Show picture"), tr("Open the student’s experiment for this task."), self._open_picture
        )
        self._open.setObjectName("marks-picture")
        save = button(
            tr("Export CSV…"), tr("Save this table for a spreadsheet."), lambda: export(book), role="primary"
        )
        save.setObjectName("marks-export")
        close = button(tr("Close"), tr("Close the table."), self.close)
        for each in (self._open, save, close):
            each.setAutoDefault(False)
        bottom = row(self._said, self._open, save, close)
        bottom.setStretch(0, 1)
        self.setLayout(column(title, self._table, self._detail, bottom, spacing=8, margins=(14,)))
        self.resize(window.size() * 0.9)
        self._table.selectionModel().currentChanged.connect(self._show_detail)
        self._table.activated.connect(self._open_picture)
        self._table.setCurrentIndex(self._model.index(0, 0))
        window.session.watch(self, lambda: window.session.desk.message, self._repeat)

    def _repeat(self, message: Notice | None) -> None:
        """The window's own notices are behind this table."""
        if message and self.isVisible():
            self._said.setText(message.text)

    def _make_table(self) -> QTableView:
        table, px, count = QTableView(wordWrap=False), theme().px, self._model.columnCount()
        table.setObjectName("marks-table")
        table.setAccessibleName(tr("Marks"))
        table.setModel(self._model)
        table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        table.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        table.setTabKeyNavigation(False)
        chosen = f"background: {theme().accent}; color: {theme().on_accent};"
        table.setStyleSheet(f"QTableView {{ outline: 0; }} QTableView::item:selected {{ {chosen} }}")
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(px(26))
        header: QHeaderView = table.horizontalHeader()
        header.setStretchLastSection(True)
        header.setHighlightSections(False)
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        widths = (160, 60, *(130 if is_scored(step) else 220 for step in self.book.questions.values()), 140)
        for place, width in enumerate(widths):
            header.resizeSection(place, px(width))
        for place, student in enumerate(self.book.rows):
            if not student.marks:  # its note takes the whole row
                table.setSpan(place, 1, 1, count - 1)
        return table

    def _picture_at(self, index: Index) -> int | None:
        """The chosen task, or else the student's first."""
        marks = dict(zip(self.book.questions, self.book.rows[index.row()].marks, strict=False))
        steps = [list(marks)[index.column() - _FIRST]] if self._model.mark_at(index) else list(marks)
        return next((step for step in steps if marks[step].has_picture), None)

    def _open_picture(self) -> None:
        index = self._table.currentIndex()
        if (step := self._picture_at(index)) is not None:
            self._show_picture(self.book, self.book.rows[index.row()], step)

    def _show_detail(self, index: QModelIndex) -> None:
        student, mark = self.book.rows[index.row()], self._model.mark_at(index)
        lines = [
            " · ".join(map(isolated, filter(None, (student.name, one_line(student.file.name), student.time))))
        ]
        if mark:
            at, step = list(self.book.questions.items())[index.column() - _FIRST]
            lines += [f"{at + 1}. {in_words(step.prompt)}", _signed(mark) if mark.text else tr("No answer")]
            lines += filter(None, [mark.worded])
        else:
            lines += student.notes
        self._detail.setPlainText("\n".join(lines))
        self._open.setEnabled(self._picture_at(index) is not None)
