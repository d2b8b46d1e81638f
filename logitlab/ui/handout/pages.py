"""A page a step: its words over its pictures. With the answers, each is under its question."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter

from logitlab.cancel import checkpoint
from logitlab.export.size import Size
from logitlab.lessons.lesson import Lesson, Step
from logitlab.lessons.scene_writing import without_table
from logitlab.lessons.text import blanks
from logitlab.limits import MAX_MODELS
from logitlab.messages import tr
from logitlab.ui.exporting.canvas_page import CanvasPage
from logitlab.ui.exporting.page import MARGIN, ExportPage, pdf_of
from logitlab.ui.exporting.view_page import ViewPage
from logitlab.ui.handout.sheet import Sheet
from logitlab.ui.lessons.rich_text import formulas_in
from logitlab.ui.lessons.slide_text import SlideText, Words
from logitlab.ui.plot.layers import saved
from logitlab.ui.presenting.plan import plan_for
from logitlab.ui.presenting.view_parts import as_named
from logitlab.ui.session import Overlay
from logitlab.ui.theme import BODY, LIGHT, shortened
from logitlab.ui.views.content import Content, Plotted

OnUiThread = Callable[[Callable[[], Any]], Any]  # widgets lay the pictures out

_LONG, _SHORT, _EDGE, _FOOT = 1123, 794, 44, 34  # A4, in the layout's units
_TYPE_SIZES, _MOST_FOR_WORDS = (24, 20, 16, 12, 8, 4), 0.42
_SHARE_A_COLUMN = 0.22
_TABLE_WIDTH = 560
_ENLARGED = 1.15  # the pictures' type is made for a screen


@dataclass(frozen=True)
class _Slide:
    words: SlideText
    pictures: list[tuple[ExportPage, QRectF]]
    foot: tuple[str, str]

    def paint(self, painter: QPainter) -> None:
        with saved(painter):
            painter.translate(_EDGE, _EDGE)
            self.words.paint(painter, LIGHT)
        for page, place in self.pictures:
            with saved(painter):
                scale = min(place.width() / page.width, place.height() / page.height)
                painter.translate(place.center().x() - scale * page.width / 2, place.top())
                painter.scale(scale, scale)
                page.paint(painter)
        line = QRectF(_EDGE, _SHORT - _FOOT - 14, _LONG - 2 * _EDGE, _FOOT)
        painter.setFont(LIGHT.font())
        painter.setPen(LIGHT.colour("muted"))
        for text, side in zip(
            self.foot, (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight), strict=True
        ):
            painter.drawText(
                line, side | Qt.AlignmentFlag.AlignVCenter, shortened(text, 0.8 * line.width(), BODY)
            )


class _Paper(ExportPage):
    def __init__(self, slides: list[_Slide], is_upright: bool) -> None:
        self._slides, self.scale = slides, 1
        self.width, self.height = (_SHORT, _LONG) if is_upright else (_LONG, _SHORT)

    def paint(self, painter: QPainter) -> None:
        with saved(painter):
            painter.scale(self.width / _LONG, self.width / _LONG)
            for slide in self._slides:
                slide.paint(painter)
                painter.translate(0, _SHORT)


def lesson_pdf(lesson: Lesson, with_answers: bool, on_ui_thread: OnUiThread) -> bytes:
    """For a worker. Only one page is held at a time."""

    def papers() -> Iterator[_Paper]:
        for index, step in enumerate(lesson.steps):
            checkpoint(index / len(lesson.steps))
            foot = lesson.title, tr("{step} of {steps}", step=index + 1, steps=len(lesson.steps))
            sides = (False, True) if with_answers and step.prompt else (False,)
            yield _Paper([_slide(step, answered, foot, on_ui_thread) for answered in sides], with_answers)

    return pdf_of(papers(), lesson.title)


def _slide(step: Step, answered: bool, foot: tuple[str, str], on_ui_thread: OnUiThread) -> _Slide:
    scene, words = step.scene_at(answered), Words.of(step, answered)._replace(asked="")
    sheet = Sheet.of(
        replace(scene, experiment=replace(scene.experiment, source=without_table(scene.experiment.source)))
    )
    words = words._replace(title=tr("Answer") if answered else words.title, asked=sheet.trouble)
    formulas, values = formulas_in(step.texts), sheet.values(blanks(*step.texts))
    sizes = (
        SlideText(words, _LONG - 2 * _EDGE, size, formulas, values, longest_line=None) for size in _TYPE_SIZES
    )
    for text in sizes:
        if text.height <= _MOST_FOR_WORDS * _SHORT:
            break
    stage = QRectF(0, 0, _LONG, _SHORT).adjusted(_EDGE - MARGIN, 0, MARGIN - _EDGE, -_FOOT - 8)
    stage.setTop(_EDGE + min(text.height, _MOST_FOR_WORDS * _SHORT) + 8)
    if sheet.trouble:
        return _Slide(text, [], foot)

    plan = plan_for(scene.experiment, scene.playhead(), step, answered)
    count = len(sheet.fits)
    share = plan.canvas_share and max(plan.canvas_share, _SHARE_A_COLUMN * (2 if count == 4 else count))
    canvas = stage.adjusted(0, 0, -stage.width() * (1 - share), 0)
    view = stage.adjusted(canvas.width(), 0, 0, 0)
    room = _sides(view.size() - QSizeF(2, 5) * MARGIN)
    content = sheet.view(_sides(canvas.size() if plan.canvas_share else stage.size()), room)
    makers: list[tuple[Callable[[], ExportPage], QRectF]] = []
    if content and plan.canvas_share < 1:
        content = as_named(content, plan.names)
        makers.append((partial(ViewPage, content, "", _room_for(content, room)), view))
    if plan.canvas_share or not content:
        canvas, overlay = (canvas, content.overlay) if content else (stage, Overlay())
        has_scores = "numbers" in plan.names and count < MAX_MODELS  # they may give the question away
        size = Size(*_sides(canvas.size()), 2)
        makers.append(
            (partial(CanvasPage, sheet.snapshot, size, overlay=overlay, has_scores=has_scores), canvas)
        )
    return _Slide(text, [(on_ui_thread(make), place) for make, place in makers], foot)


def _room_for(content: Content, room: tuple[int, int]) -> tuple[int, int]:
    """A table without a chart is laid out smaller, and so is enlarged more."""
    has_chart = any(isinstance(part, Plotted) for row in content.rows for part in row)
    shrink = 1 if has_chart else max(room[0] / _TABLE_WIDTH, 1)
    return round(room[0] / shrink), round(room[1] / shrink)


def _sides(size: QSizeF) -> tuple[int, int]:
    return round(size.width() / _ENLARGED), round(size.height() / _ENLARGED)
