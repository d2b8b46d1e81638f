"""A student's homework: kept on this computer under their name as they go, and handed in as one file."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject

from logitlab.atomic import KnownFile, write_atomically
from logitlab.errors import InputError
from logitlab.lessons.course import HAND_IN_SUFFIX, file_name
from logitlab.lessons.hand_in import HandIns, check_size, cover_of, read_at_most
from logitlab.lessons.lesson import Page, Progress
from logitlab.limits import MAX_CELLS, MAX_FILE_BYTES
from logitlab.messages import tr, tr_count, tr_later
from logitlab.ui.backup import Copy, new_name
from logitlab.ui.dialogs import Answer, ask, ask_to_save
from logitlab.ui.folders import user_folder
from logitlab.ui.lessons.tutor import Tutor
from logitlab.ui.saving import Writer
from logitlab.ui.scheduler import Lane, Pace
from logitlab.ui.shell import Shell
from logitlab.wording import joined


class Earlier(NamedTuple):
    time: datetime
    path: Path | None  # None if it answers another version, and so must stay as it is
    progress: Progress


class _Kept(Copy[Progress]):
    """It is never removed, not even after handing in."""

    def __init__(self, path: Path, hand_ins: HandIns) -> None:
        super().__init__(path)
        self.hand_ins, self.written = hand_ins, Progress()

    def _write(self, work: Progress) -> None:
        if work != self.written and (work.replies or work.attempts or self.path.exists()):
            write_atomically(self.path, self.hand_ins.encode(work))
            self.written = work


def _folder(hand_ins: HandIns) -> Path:
    return user_folder("homework") / hand_ins.version


def _earlier_work(hand_ins: HandIns, name: str) -> list[Earlier]:
    """The newest first, with that from before the teacher mended the lesson."""
    found = []
    for path in user_folder("homework").glob(f"*/*{HAND_IN_SUFFIX}"):
        with suppress(InputError, OSError):
            content = read_at_most(path, MAX_FILE_BYTES)
            if (cover := cover_of(content)).name.casefold() == name.casefold():
                own = path if cover.version == hand_ins.version else None
                time = datetime.fromtimestamp(path.stat().st_mtime)
                found.append(Earlier(time, own, hand_ins.decode(content, MAX_CELLS)))
    return sorted(found, key=lambda each: each.time, reverse=True)


class Homework(QObject):
    """For the UI thread."""

    def __init__(self, window: Shell, tutor: Tutor) -> None:
        super().__init__(window)
        self._window, self._session, self._tutor = window, window.session, tutor
        self._kept: _Kept | None = None
        self._has_warned = False
        self._writer = Lane(self)
        self._writer.refused.connect(self._warn)
        window.session.watch(self, lambda: tutor.progress, self._keep)
        tutor.leaving.connect(self._finish)
        window.closed.connect(self._finish)
        window.close_guards.append(self._may_close)

    @classmethod
    def of(cls, window: Shell, tutor: Tutor) -> "Homework":
        return window.findChild(cls) or cls(window, tutor)

    def look_for(self, name: str, then: Callable[[HandIns, list[Earlier]], object]) -> None:
        lesson = self._tutor.lesson
        assert lesson is not None

        def look() -> tuple[HandIns, list[Earlier]]:
            return (hand_ins := HandIns(lesson)), _earlier_work(hand_ins, name)

        self._session.start_task(
            tr("Opening the lesson…"), look, lambda found: self._tutor.lesson is lesson and then(*found)
        )

    def begin(self, hand_ins: HandIns, progress: Progress, path: Path | None = None) -> None:
        """Without the `path` of earlier work, it is kept beside all other work, and replaces none."""
        self._finish()
        kept = _Kept(path or _folder(hand_ins) / f"{new_name()}{HAND_IN_SUFFIX}", hand_ins)
        if path and not kept.claim():
            self._session.say(tr("That work is open in another window. Go on there, or close it first."))
            return
        self._kept, self._has_warned = kept, False
        self._tutor.resume(progress)

    def change_student(self) -> None:
        self._finish()
        self._tutor.resume(Progress())

    def hand_in(self) -> None:
        tutor = self._tutor
        if not (left := tutor.unanswered):
            self._ask_for_file()
            return
        text = tr_count(
            "{count} question has no answer yet.", "{count} questions have no answer yet.", len(left)
        )
        back = Answer(tr("Go to step {step}", step=left[0] + 1), lambda: tutor.go(Page(left[0])))
        text = joined([text, tutor.objection])
        ask(self._window, tr("Hand in"), text, back, Answer(tr("Hand in anyway"), self._ask_for_file))

    def _ask_for_file(self) -> None:
        assert self._kept is not None
        hand_ins, progress = self._kept.hand_ins, self._tutor.progress

        def checked() -> bytes:
            content = hand_ins.encode(progress)
            refusal = tr_later("A hand-in for this lesson can have {limit:.1f} MB, so use fewer points.")
            check_size(content, hand_ins.most_bytes, refusal)
            hand_ins.decode(content)  # better refused now than on the teacher's desk
            return content

        def write(path: Path) -> None:
            text = tr("Your work is saved as “{name}”. Send that file to your teacher.", name=path.name)
            file = KnownFile(path.absolute())
            Writer.of(self._window).write(
                tr("Saving…"), file, checked, lambda: self._session.say(text, "hint")
            )

        name = file_name(f"{progress.name} {hand_ins.lesson.title}") + HAND_IN_SUFFIX
        ask_to_save(self._window, tr("Hand in"), name, tr("Hand-in"), write)

    def _keep(self, progress: Progress) -> None:
        if kept := self._kept:
            self._writer.request(lambda: kept.write(progress), pace=Pace.IN_A_PAUSE, subject=kept)

    def _write_now(self) -> bool:
        self._writer.close()
        try:
            if self._kept:
                self._kept.write(self._tutor.progress)
        except InputError as error:
            self._warn(str(error))
            return False
        return True

    def _finish(self) -> None:
        self._write_now()
        if self._kept:
            self._kept.release()
        self._kept = None

    def _may_close(self) -> bool:
        def give_up() -> None:
            self._kept = None
            self._window.close()

        if not (is_kept := self._write_now()):
            text = tr("Your answers could not be kept on this computer. A hand-in holds them all.")
            answers = Answer(tr("Hand in"), self._ask_for_file), Answer(tr("Close anyway"), give_up)
            ask(self._window, tr("Unsaved answers"), text, *answers)
        return is_kept

    def _warn(self, reason: str) -> None:
        if not self._has_warned:
            self._has_warned = True
            self._session.say(
                tr(
                    "Your answers cannot be kept here, so press Hand in before you stop. {reason}",
                    reason=reason,
                )
            )
