"""The lesson that a teacher is writing. It outlives the editor, which is rebuilt with the window."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMessageBox

from logitlab.atomic import write_atomically
from logitlab.experiment import edits
from logitlab.experiment.store import Store
from logitlab.lessons.course import SUFFIX
from logitlab.lessons.lesson import MAX_LESSON_STEPS, Lesson, Step, differences
from logitlab.ui.scheduler import Background
from logitlab.ui.controls.settings import CONTROLS
from logitlab.ui.dialogs import ask_to_save
from logitlab.ui.folders import user_folder
from logitlab.ui.lessons.scenes import Loan, present_scene, show_scene
from logitlab.ui.lessons.tutor import Tutor, load_lesson
from logitlab.ui.timers import timer

if TYPE_CHECKING:
    from logitlab.ui.window import Window

_KEEP_MS = 1_000
_Button = QMessageBox.StandardButton


def _write(path: Path, lesson: Lesson, *, check: bool) -> None:
    from logitlab.lessons.file_format import decode, encode

    content = encode(lesson)
    if check:
        decode(content)  # better refused now than in front of a class
    write_atomically(path, content)


class Author(QObject):
    """For the UI thread. An unsaved draft is also kept in the user's folder, in case of a crash."""

    changed = Signal()

    def __init__(self, window: "Window", tutor: Tutor) -> None:
        super().__init__(window)
        self._window, self._session, self._tutor = window, window.session, tutor
        self.draft: Lesson | None = None
        self.index = 0
        self.path: Path | None = None
        self.deleted: list[tuple[int, Step]] = []
        self._saved: Lesson | None = None
        self._loan: Loan | None = None
        self._kept: Path | None = None
        self._keeper = Background(self, "draft")
        self._keeper.refused.connect(self._session.say)
        self._keep_soon = timer(self, _KEEP_MS, self._keep)

    @property
    def step(self) -> Step | None:
        return self.draft.steps[self.index] if self.draft and self.draft.steps else None

    @property
    def unsaved(self) -> bool:
        return self.step is not None and self.draft != self._saved

    def left_drafts(self) -> list[Path]:
        """Those that a crash left behind, the newest last."""
        return sorted(set(user_folder("lesson-drafts").glob(f"*{SUFFIX}")) - {self._kept})

    def write_new(self) -> None:
        def begin() -> None:
            self._begin(Lesson("My lesson", ()), None)
            if self.left_drafts():
                self._session.say(
                    "An earlier draft was never saved. Recover it from the Lessons menu.", "hint"
                )

        self._once_safe(begin)

    def edit(self, lesson: Lesson, path: Path | None, index: int = 0) -> None:
        self._once_safe(lambda: self._begin(lesson, path, index))

    def edit_file(self, path: Path) -> None:
        self._load(path, lambda lesson: self.edit(lesson, path if path.suffix == SUFFIX else None))

    def recover(self) -> None:
        def resume(lesson: Lesson) -> None:
            self._begin(lesson, None)
            self._saved, self._kept = None, path
            self._announce()

        for path in self.left_drafts()[-1:]:
            self._load(path, lambda lesson: self._once_safe(lambda: resume(lesson)))

    def select(self, index: int) -> None:
        """As an edit, so that Undo brings back a state that was not yet added."""
        self.index = index
        if step := self.step:
            self._session.apply(replace(edits.become(step.scene.experiment), label="Show step"))
            show_scene(self._window, step.scene, self._session.store)
        self._announce()

    def add_step(self) -> None:
        """After the chosen one. In Present it offers the settings that have changed since that."""
        assert self.draft is not None
        steps, before = list(self.draft.steps), self.step
        if len(steps) >= MAX_LESSON_STEPS:
            self._session.say(f"A lesson can have {MAX_LESSON_STEPS} steps.")
            return
        changed = differences(before.scene.experiment, self._session.experiment) if before else set()
        scene = present_scene(self._window, tuple(name for name in CONTROLS if name in changed))
        self.index += bool(steps)
        steps.insert(self.index, Step("", "", scene))
        self._revise(steps=tuple(steps))

    def change_step(self, **changes: Any) -> None:
        if self.draft and (step := self.step):
            steps = list(self.draft.steps)
            steps[self.index] = replace(step, **changes)
            self._revise(steps=tuple(steps))

    def rename(self, title: str) -> None:
        self._revise(title=title)

    def move_step(self, offset: int) -> None:
        assert self.draft is not None
        steps = list(self.draft.steps)
        steps.insert(self.index + offset, steps.pop(self.index))
        self.index += offset
        self._revise(steps=tuple(steps))

    def delete_step(self) -> None:
        assert self.draft is not None
        steps = list(self.draft.steps)
        self.deleted.append((self.index, steps.pop(self.index)))
        self.index = max(min(self.index, len(steps) - 1), 0)
        self._revise(steps=tuple(steps))
        self.select(self.index)

    def restore_step(self) -> None:
        assert self.draft is not None
        steps, (index, step) = list(self.draft.steps), self.deleted.pop()
        steps.insert(index, step)
        self._revise(steps=tuple(steps))
        self.select(min(index, len(steps) - 1))

    def preview(self) -> None:
        assert self.draft is not None
        self._tutor.begin(self.draft, None, self.index)

    def save(self, then: Callable[[], object] = lambda: None, *, ask: bool = False) -> None:
        assert self.draft is not None
        if self.path and not ask:
            self._save_to(self.path, then)
            return
        name = "".join(letter if letter.isalnum() else " " for letter in self.draft.title)
        name = self.path.name if self.path else (" ".join(name.split()) or "Lesson") + SUFFIX
        ask_to_save(self._window, "Save the lesson", name, "Lesson", lambda path: self._save_to(path, then))

    def close(self) -> None:
        self._once_safe(self._end)

    def may_close_window(self) -> bool:
        if self.unsaved:
            self._once_safe(self._window.close)
            return False
        self._forget_kept()
        return True

    def _load(self, path: Path, then: Callable[[Lesson], object]) -> None:
        self._session.start_task("Opening the lesson", lambda: load_lesson(path), then)

    def _begin(self, lesson: Lesson, path: Path | None, index: int = 0) -> None:
        """It starts from whatever is on screen, in a history of its own."""
        session = self._session
        experiment, playhead = session.experiment, session.player.playhead
        self._tutor.close()
        self._forget_kept()
        self._loan = self._loan or Loan(self._window)
        self.draft, self._saved, self.path, self.index, self.deleted = lesson, lesson, path, index, []
        session.use_store(Store(experiment), playhead)
        self.select(index)

    def _end(self) -> None:
        self._tutor.close()
        self._forget_kept()
        loan, self._loan, self.draft = self._loan, None, None
        if loan:
            loan.give_back()
        self._announce()

    def _revise(self, **changes: Any) -> None:
        assert self.draft is not None
        self.draft = replace(self.draft, **changes)
        if not self._keep_soon.isActive():
            self._keep_soon.start()
        self._announce()

    def _announce(self) -> None:
        self.changed.emit()
        self._session.choose()

    def _save_to(self, path: Path, then: Callable[[], object]) -> None:
        draft = self.draft
        assert draft is not None

        def saved(_: None) -> None:
            self._saved, self.path = draft, path
            if not self.unsaved:
                self._forget_kept()
            self._session.say(f"The lesson is saved as “{path.name}”. Students need only that file.", "hint")
            self._announce()
            then()

        self._session.start_task("Saving the lesson", lambda: _write(path, draft, check=True), saved)

    def _keep(self) -> None:
        draft = self.draft
        if draft is None or not self.unsaved:
            return
        path = self._kept = self._kept or user_folder("lesson-drafts") / f"{time.time_ns()}{SUFFIX}"
        with suppress(OSError):  # writing will say what is wrong
            path.parent.mkdir(parents=True, exist_ok=True)
        self._keeper.run(lambda: _write(path, draft, check=False), lambda _: None)

    def _forget_kept(self) -> None:
        """On the same worker, so that it comes after a write that is under way."""
        self._keep_soon.stop()
        if path := self._kept:
            self._kept = None
            self._keeper.run(lambda: path.unlink(missing_ok=True), lambda _: None, wait=2)

    def _once_safe(self, then: Callable[[], object]) -> None:
        """At once, or after asking what should become of an unsaved draft."""
        if self.draft is None or not self.unsaved:
            then()
            return
        box = QMessageBox(self._window, textFormat=Qt.TextFormat.PlainText)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.setWindowTitle("Unsaved lesson")
        box.setText(f"The lesson “{self.draft.title}” has changes that are not saved.")
        box.setStandardButtons(_Button.Save | _Button.Discard | _Button.Cancel)

        def decide(answer: int) -> None:
            if answer == _Button.Save:
                self.save(then)
            elif answer == _Button.Discard:
                self._end()
                then()

        box.finished.connect(decide)
        box.open()
