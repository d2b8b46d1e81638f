"""All the text that a window offers: what it paints, what it keeps for later, and what it would export."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from html import unescape
from operator import and_
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QAction, QPolygonF
from PySide6.QtWidgets import (
    QAbstractItemView,
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QFileDialog,
    QHeaderView,
    QLabel,
    QLayout,
    QLineEdit,
    QListView,
    QMenu,
    QMenuBar,
    QPlainTextEdit,
    QSplitter,
    QTextBrowser,
)

from logitlab.errors import InputError
from logitlab.export.size import Size
from logitlab.line_breaks import without_marks
from logitlab.messages import tr
from logitlab.ui.exporting.canvas_page import CanvasPage
from logitlab.ui.exporting.exporter import Exporter
from logitlab.ui.exporting.view_page import ViewPage
from logitlab.ui.views.code_text import CodeText
from logitlab.wording import without_isolates
from tests.painted_text import runs_of, runs_of_page

SLACK = 1.5  # pixels
_MOST_ROWS, _MOST_COLUMNS = 40, 20
_Role = Qt.ItemDataRole


class Text(NamedTuple):
    where: str
    words: str
    layer: object = None  # within which no two may overlap. None: it is not painted now
    outline: QPolygonF | None = None  # of as much as is in sight
    is_clipped: bool = False
    tips: tuple[str, ...] = ()  # where it might be read whole


def _lineage(widget):
    yield widget
    if not widget.isWindow():
        yield from _lineage(widget.parentWidget())


def _name_of(widget):
    names = (each.objectName() for each in _lineage(widget))
    name = next((each for each in names if each and not each.startswith(("qt_", "scrolled"))), None)
    return f"{type(widget).__name__} in {name or type(widget.window()).__name__}"


def _plain(texts):
    texts = (without_marks(without_isolates(text)) for text in texts if text and isinstance(text, str))
    return tuple(unescape(re.sub("</?qt>", "", text)) for text in texts)


def _cells(view, role):
    model, is_list = view.model(), isinstance(view, QListView)
    columns = range(1 if is_list else min(model.columnCount(), _MOST_COLUMNS))
    yield from (
        model.index(y, x).data(role) for y in range(min(model.rowCount(), _MOST_ROWS)) for x in columns
    )
    yield from (model.headerData(x, Qt.Orientation.Horizontal, role) for x in columns if not is_list)


def _entries(widget):
    return filter(QAction.isVisible, widget.actions() if isinstance(widget, QMenu | QMenuBar) else ())


def _tips(widget):
    yield widget.toolTip()
    yield from (action.toolTip() for action in _entries(widget))
    if isinstance(widget, QComboBox):
        yield from map(widget.itemText, range(widget.count()))
    if isinstance(widget, QAbstractItemView) and not isinstance(widget, QHeaderView):
        yield from _cells(widget, _Role.ToolTipRole)


def _unpainted(widget):
    yield from (*_tips(widget), widget.accessibleName(), widget.accessibleDescription(), widget.windowTitle())
    yield from (action.text() for action in _entries(widget))
    if isinstance(widget, QLineEdit | QComboBox | QPlainTextEdit):
        yield widget.placeholderText()
    if isinstance(widget, QAbstractItemView) and not isinstance(widget, QHeaderView):
        yield from _cells(widget, _Role.DisplayRole)


def _is_cut(ink, room, across=True, down=True):
    room = room.adjusted(-SLACK, -SLACK, SLACK, SLACK)
    is_too_wide = ink.left() < room.left() or ink.right() > room.right()
    return (across and is_too_wide) or (down and (ink.top() < room.top() or ink.bottom() > room.bottom()))


def _on_screen(widget, shape):
    return shape.translated(widget.mapToGlobal(QPoint()).toPointF())


def _is_clipped(widget, run):
    """By its own box, a widget around it or the screen. What scrolls can be brought into sight."""
    ink, down = _on_screen(widget, run.ink), True
    across = not (type(widget) is QLineEdit and widget.text())
    for each in _lineage(widget):
        area = None if each.isWindow() else each.parentWidget()
        area = area.parentWidget() if isinstance(area, QHeaderView) else area
        if isinstance(area, QAbstractScrollArea):
            across &= not area.horizontalScrollBar().isVisible()
            down &= not area.verticalScrollBar().isVisible()
        if _is_cut(ink, _on_screen(each, run.clip if each is widget else QRectF(each.rect())), across, down):
            return True
    return _is_cut(ink, QRectF(widget.screen().geometry()), across, down)


def _has_lost_lines(widget):
    """A label does not paint those that fall below it."""
    is_wrapped = type(widget) is QLabel and widget.wordWrap()
    return is_wrapped and widget.heightForWidth(widget.width()) > widget.height() + SLACK


def _holds(layout, widget):
    """Not by `itemAt`: its wrappers outlive the items, and PySide crashes on what next takes their place."""
    return any(each.indexOf(widget) >= 0 for each in (layout, *layout.findChildren(QLayout)))


def _floats(widget):
    """Text may lie under such a widget, as it does under a notice."""
    if widget.isWindow():
        return True
    parent = widget.parentWidget()
    is_laid_out = parent.layout() and _holds(parent.layout(), widget)
    return not (is_laid_out or isinstance(parent, QSplitter | QAbstractScrollArea))


def _is_in_english(widget):
    """Code, a crash's details, the manual and the glossary's terms. File dialogs are the system's."""
    kinds = CodeText | QTextBrowser | QFileDialog
    owners = [
        each for each in _lineage(widget) if isinstance(each, kinds) or each.objectName() == "crash-details"
    ]
    return bool(owners) and (owners[0] is not widget or isinstance(widget, QFileDialog))


def _painted(widget, where):
    runs, owners = runs_of(widget), list(_lineage(widget))
    if runs:
        tips = _plain(tip for each in owners[:3] for tip in _tips(each))
        layer = next(filter(_floats, owners))
        in_sight = reduce(and_, (_on_screen(each, QRectF(each.rect())) for each in owners))
    for run in runs:
        room, ink = _on_screen(widget, run.clip) & in_sight, _on_screen(widget, run.ink)
        outline = _on_screen(widget, run.outline) if room.contains(ink) else QPolygonF(ink & room)
        yield Text(where, run.text, layer, outline, _is_clipped(widget, run) or _has_lost_lines(widget), tips)


def texts_on_screen(painted_only=False):
    """Otherwise with those of tooltips, closed menus and screen readers."""
    for widget in QApplication.allWidgets():
        if (widget.isVisible() or isinstance(widget, QMenu)) and not _is_in_english(widget):
            where = _name_of(widget)
            if not painted_only:
                yield from (Text(where, words) for words in _plain(_unpainted(widget)))
            if widget.isVisible():
                yield from _painted(widget, where)


def texts_of_page(page):
    for run in runs_of_page(page):
        yield Text(type(page).__name__, run.text, page, run.outline, _is_cut(run.ink, run.clip))


def texts_exported(user):
    """Of the open view, or else of the canvas."""
    view, experiment = user.window.live_view, user.experiment
    with suppress(InputError):  # it has no picture to give
        if not view.entry:
            size = replace(Size.usual(len(experiment.models), ".png"), scale=1)
            yield from texts_of_page(CanvasPage(Exporter(user.window)._snapshot(), size))
        elif not view.content.obstacle and experiment.open_view.name != "code":
            yield from texts_of_page(ViewPage(view.content, tr(view.entry.title), view.room))
