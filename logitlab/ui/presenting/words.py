"""The step's words on the slide, and the corner that says where the lesson stands."""

from dataclasses import replace
from functools import partial
from math import ceil

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from logitlab.lessons.lesson import Step, differences
from logitlab.lessons.quantities import QUANTITIES
from logitlab.lessons.text import Blank, blanks, filled
from logitlab.messages import tr
from logitlab.ui.lessons.rich_text import Formulas, formulas_in
from logitlab.ui.lessons.slide_text import SlideText, Words, number_width
from logitlab.ui.lessons.tutor import Tutor
from logitlab.ui.presenting.arrangement import Setting
from logitlab.ui.scheduler import Lane, Pace
from logitlab.ui.session import Session
from logitlab.ui.theme import BODY, shortened, theme
from logitlab.ui.widgets import STRETCH, label, row, set_role
from logitlab.wording import isolated

_MOST_SQUEEZE = 1.4  # a number that outgrows its gap by less is narrowed, and does not push the words
_ANY_SIZE = 20
_VERDICT_ROOM, _LONGEST_TITLE = 96, 190


class SlideWords(QWidget):
    """It keeps room for the question and for the answer, so that revealing one moves no picture."""

    outgrown = Signal()  # it has to be measured again

    def __init__(self, session: Session, tutor: Tutor) -> None:
        super().__init__()
        self._session, self._tutor = session, tutor
        self._step: Step | None = None
        self._formulas: Formulas = {}
        self._samples: dict[Blank, str] = {}  # the text that each number has room for
        self._gaps: dict[Blank, str] = {}  # and that its gap is made for now
        self._seen: set[Blank] = set()
        self._setting: Setting | None = None
        self.block: SlideText | None = None
        self._typesetter = Lane(self)
        session.watch(self, lambda: tutor.step if tutor.lesson else None, self._begin)
        session.watch(self, lambda: tutor.answered, lambda _: self._set())
        session.watch(
            self, lambda: (tutor.values, tutor.on_script, tutor.reply, self._is_still()), self._show_values
        )

    @property
    def is_typesetting(self) -> bool:
        return self._typesetter.busy

    def text(self) -> str:
        words = self.block.words if self.block else Words("", "")
        return filled(" ".join(filter(None, (words.text, words.prompt, *words.options))), self._tutor.values)

    def height_in(self, setting: Setting) -> float:
        return max((self._block_of(each, setting, self._samples).height for each in self._pages()), default=0)

    def set_in(self, setting: Setting) -> None:
        self._setting = setting
        self._set()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.block:
            style, tutor = theme(), self._tutor
            style = style if tutor.on_script else replace(style, text=style.muted, accent=style.muted)
            with QPainter(self) as painter:
                self.block.paint(painter, style, tutor.values, tutor.reply)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        boxes: list[QRectF] = self.block.option_boxes if self.block else []
        for place, box in enumerate(boxes, 1):
            if box.contains(event.position()):
                self._tutor.give(place)

    def _pages(self) -> list[Words]:
        """Without the question above its answer, which gets only room that is to spare."""
        if (step := self._step) is None:
            return []
        sides = (False, True) if step.prompt and not self._tutor.is_homework else (False,)
        return [Words.of(step, answered)._replace(asked="") for answered in sides]

    def _block_of(self, words: Words, setting: Setting, gaps: dict[Blank, str]) -> SlideText:
        width, size, indent, longest = setting
        return SlideText(words, width, size, self._formulas, gaps, title_indent=indent, longest_line=longest)

    def _begin(self, step: Step | None) -> None:
        self._step, self._seen = step, set()
        self._samples = (
            {each: QUANTITIES[each.name].widest or "00" for each in blanks(*step.texts)} if step else {}
        )
        if step and "$" in "".join(step.texts):
            self._typesetter.request(
                partial(formulas_in, step.texts), self._on_formulas, Pace.BEFORE_PAINTING
            )
        self.outgrown.emit()

    def _on_formulas(self, formulas: Formulas) -> None:
        self._formulas = formulas
        self.outgrown.emit()

    def _set(self) -> None:
        self.block, self._gaps = None, self._wanted_gaps()
        if self._step and self._setting:
            words, height = Words.of(self._step, self._tutor.answered), ceil(self.height_in(self._setting))
            self.block = self._block_of(words, self._setting, self._gaps)
            if self.block.height > height:
                self.block = self._block_of(words._replace(asked=""), self._setting, self._gaps)
            self.setMinimumHeight(height)
        self._show_text()

    def _show_values(self, _: object) -> None:
        values, width = self._tutor.values, partial(number_width, size=_ANY_SIZE)
        longer = {
            blank: text
            for blank, text in values.items()
            if width(text)
            > width(self._samples.get(blank, text)) * (_MOST_SQUEEZE if blank in self._seen else 1)
        }
        self._seen |= values.keys()
        if longer:
            self._samples |= longer
            self.outgrown.emit()
        self._show_text() if self._gaps == self._wanted_gaps() else self._set()

    def _wanted_gaps(self) -> dict[Blank, str]:
        return self._samples | (self._tutor.values if self._is_still() else {})

    def _is_still(self) -> bool:
        """Whether the numbers need no room to run in, as they do in a descent or a drag."""
        tutor, player = self._tutor, self._session.player
        if tutor.lesson is None or player.playhead.playing:
            return False
        scene, step = tutor.step.scene_at(tutor.page.answered), player.playhead.step
        has_arrived = (
            (step is None or player.at_end) if scene.show == "play" else step == scene.playhead().step
        )
        store = self._session.store
        return has_arrived and not (store.is_in_gesture and differences(scene.experiment, store.experiment))

    def _show_text(self) -> None:
        self.setAccessibleName(self.text())
        self.update()


def _place_in_words(tutor: Tutor) -> str:
    """The first step names its lesson, since a clicker goes on from one into the next."""
    if tutor.lesson is None:
        return ""
    place = tr("{step} of {steps}", step=tutor.page.step + 1, steps=len(tutor.lesson.steps))
    if tutor.page.step and tutor.step.title:
        return place
    title = shortened(tutor.lesson.title, theme().px(_LONGEST_TITLE), theme().px(BODY))
    return f"{isolated(title)} · {place}"


class Status(QWidget):
    """The step's number, and the verdict when there is one."""

    def __init__(self, session: Session, tutor: Tutor, parent: QWidget) -> None:
        super().__init__(parent)
        self._place, self._verdict = label(role="muted"), label()
        self._place.setObjectName("slide-place")
        self._verdict.setObjectName("lesson-verdict")
        self._verdict.setFont(theme().font(BODY + 1, bold=True))
        self._row = row(self._place, self._verdict, STRETCH, spacing=theme().px(10))
        self.setLayout(self._row)
        session.watch(self, lambda: _place_in_words(tutor), self._place.setText)
        session.watch(self, lambda: (tutor.on_script, tutor.solved), lambda shown: self._show_verdict(*shown))

    def sizeHint(self) -> QSize:
        """With room for a verdict, so that none moves the words."""
        return QSize(self._place.sizeHint().width() + theme().px(_VERDICT_ROOM), theme().px(24))

    def keep_right(self, is_right: bool) -> None:
        self._row.setDirection(
            self._row.Direction.RightToLeft if is_right else self._row.Direction.LeftToRight
        )

    def _show_verdict(self, on_script: bool, solved: bool) -> None:
        self._verdict.setText(tr("✓ Solved") if on_script else tr("Off script"))
        set_role(self._verdict, "solved" if on_script else "trouble")
        self._verdict.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._verdict.setHidden(on_script and not solved)
