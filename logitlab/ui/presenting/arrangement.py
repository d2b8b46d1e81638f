"""Where a slide's parts go: the words beside one picture, above two, or above a small canvas."""

from collections.abc import Callable, Iterator
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QSize

from logitlab.ui.lessons.slide_text import LONGEST_LINE
from logitlab.ui.presenting.plan import Plan

# Shares of the screen's height.
TYPE_SIZE, _SMALLEST_TYPE, _MARGIN = 0.04, 0.022, 0.025
_TALLEST_BAND, _TALLEST_CONTROLS = 0.46, 0.27  # above the pictures
_LOWEST_INSET = 0.32
_COLUMNS, _INSET_COLUMNS = (0.36, 0.42, 0.5), (0.42, 0.48, 0.54)  # of its width
_WIDE_SCREEN = 1.5
_MEASURE = 35  # sizes of the type, in which about as many characters fit as a line may have


class Setting(NamedTuple):
    """How the words are set."""

    width: int
    size: int
    title_indent: int = 0
    longest_line: int | None = LONGEST_LINE


class Arrangement(NamedTuple):
    stage: QRect
    controls: QRect
    words: QRect = QRect()
    status: QRect = QRect()
    setting: Setting = Setting(1, 1)
    inset: QRect | None = None  # for the canvas, under the words, while the view has the stage


def without_words(screen: QSize, controls: QSize) -> Arrangement:
    return Arrangement(*_parted(_inside(screen), controls, _margin(screen)))


def with_words(
    screen: QSize,
    height_of: Callable[[Setting], float],
    controls: QSize,
    status: QSize,
    plan: Plan,
    zoom: float = 1,
) -> Arrangement:
    """The type gets smaller only for a text that fits nowhere. In the smallest, it has to scroll."""
    full = size = ceil(TYPE_SIZE * screen.height() * zoom)
    while True:
        longest = LONGEST_LINE if size >= min(full, TYPE_SIZE * screen.height()) else None
        for found, fits in _candidates(screen, height_of, controls, status, plan, size, longest):
            if fits:
                return found
        if size <= _SMALLEST_TYPE * screen.height():
            return found
        size -= max(size // 14, 1)


def _candidates(
    screen: QSize,
    height_of: Callable[[Setting], float],
    controls: QSize,
    status: QSize,
    plan: Plan,
    size: int,
    longest: int | None,
) -> Iterator[tuple[Arrangement, bool]]:
    """The best first, each with whether it fits."""
    room, gap = _inside(screen), _margin(screen)
    left, top = room.left() + gap // 2, room.top()
    corner = QRect(room.right() - status.width(), top, status.width(), status.height())

    def beside(share: float) -> tuple[Arrangement, bool]:
        setting = Setting(round(share * screen.width()) - left, size, 0, longest)
        words = QRect(left, top, setting.width, ceil(height_of(setting)))
        under = QRect(left, words.bottom() + gap, setting.width, controls.height())
        foot = QRect(left, room.bottom() - status.height(), setting.width, status.height())
        stage = room.adjusted(words.right(), 0, 0, 0)
        return Arrangement(stage, under, words, foot, setting), under.bottom() <= foot.top()

    def with_inset(share: float) -> tuple[Arrangement, bool]:
        found, _ = beside(share)
        below = found.words.bottom() if controls.isEmpty() else found.controls.bottom()
        inset = QRect(QPoint(room.left(), below + gap), QPoint(found.words.right(), room.bottom()))
        stage = found.stage.adjusted(0, status.height(), 0, 0)
        return found._replace(
            stage=stage, status=corner, inset=inset
        ), inset.height() >= _LOWEST_INSET * screen.height()

    def above(has_controls: bool) -> tuple[Arrangement, bool]:
        free = room.right() - left - (controls.width() + gap) * has_controls
        width = min(free, _MEASURE * size) if longest else free
        setting = Setting(width, size, max(left + width + status.width() - room.right(), 0), longest)
        needed, most = ceil(height_of(setting)), round(_TALLEST_BAND * screen.height())
        words = QRect(left, top, width, min(needed, most))
        if has_controls:
            place = QRect(room.right() - controls.width(), corner.bottom() + gap // 2, *controls.toTuple())
            stage = room.adjusted(0, max(words.bottom(), place.bottom()) - top + gap, 0, 0)
        else:
            stage, place = _parted(room.adjusted(0, words.height() + gap, 0, 0), controls, gap)
        return Arrangement(stage, place, words, corner, setting), needed <= most

    if plan.is_tall:
        yield from map(with_inset, _INSET_COLUMNS)
    if not plan.is_wide and screen.width() > screen.height():
        yield from map(
            beside, _COLUMNS if screen.width() >= _WIDE_SCREEN * screen.height() else _COLUMNS[1:2]
        )
    if 0 < controls.height() <= _TALLEST_CONTROLS * screen.height():
        yield above(True)
    yield above(False)


def _margin(screen: QSize) -> int:
    return round(_MARGIN * screen.height())


def _inside(screen: QSize) -> QRect:
    margin = _margin(screen)
    return QRect(margin, margin, screen.width() - 2 * margin, screen.height() - margin - margin // 2)


def _parted(room: QRect, controls: QSize, gap: int) -> tuple[QRect, QRect]:
    """For the pictures, and for a column of controls at their right."""
    if controls.isEmpty():
        return room, QRect()
    stage = room.adjusted(0, 0, -controls.width() - gap, 0)
    return stage, room.adjusted(stage.width() + gap, 0, 0, 0)
