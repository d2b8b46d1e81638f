"""The lesson that a teacher is writing. It outlives the editor, which is rebuilt with the window."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject

from logitlab.atomic import write_atomically
from logitlab.experiment import edits
from logitlab.experiment.settings import SETTINGS
from logitlab.experiment.store import Store
from logitlab.lessons.course import SUFFIX
from logitlab.lessons.lesson import MAX_LESSON_STEPS, Lesson, Step, differences
from logitlab.messages import tr
from logitlab.ui.dialogs import ask_about_unsaved, ask_to_save
from logitlab.ui.folders import user_folder
from logitlab.ui.lessons.scenes import Bookmark, current_scene, show_scene
from logitlab.ui.lessons.tutor import Tutor, load_lesson
from logitlab.ui.scheduler import Lane
from logitlab.ui.shell import Shell
from logitlab.ui.timers import timer

_BACKUP_MS = 1_000


def _write(path: Path, lesson: Lesson, *, check: bool) -> None:
    from logitlab.lessons.file_format import decode, encode

    content = encode(lesson)
    if check:
        decode(content)  # better refused now than in front of a class
    write_atomically(path, content)


class Author(QObject):
    """For the UI thread. An unsaved draft is backed up in the user's folder, in case of a crash."""

    def __init__(self, window: Shell, tutor: Tutor) -> None:
        super().__init__(window)
        self._window, self._session, self._tutor = window, window.session, tutor
        self.draft: Lesson | None = None
        self.index = 0
        self.path: Path | None = None
        self.deleted: list[tuple[int, Step]] = []
        self._saved: Lesson | None = None
        self._bookmark: Bookmark | None = None
        self._backup: Path | None = None
        self._backup_writer = Lane(self)
        self._backup_writer.refused.connect(self._session.say)
        self._back_up_soon = timer(self, _BACKUP_MS, self._back_up)

    @property
    def steps(self) -> list[Step]:
        """A copy, to change and give to `_revise`."""
        return list(self.draft.steps) if self.draft else []

    @property
    def step(self) -> Step | None:
        return self.draft.steps[self.index] if self.draft and self.draft.steps else None

    @property
    def unsaved(self) -> bool:
        return self.step is not None and self.draft != self._saved

    def abandoned_drafts(self) -> list[Path]:
        """Those that a crash left behind, the newest last."""
        return sorted(set(user_folder("lesson-drafts").glob(f"*{SUFFIX}")) - {self._backup})

    def write_new(self) -> None:
        def begin() -> None:
            self._begin(Lesson(tr("My lesson"), ()), None)
            if self.abandoned_drafts():
                self._session.say(
                    tr("An earlier draft was never saved. Recover it from the Lessons menu."), "hint"
                )

        self._after_asking(begin)

    def edit(self, lesson: Lesson, path: Path | None, index: int = 0) -> None:
        self._after_asking(lambda: self._begin(lesson, path, index))

    def edit_file(self, path: Path) -> None:
        self._load(path, lambda lesson: self.edit(lesson, path if path.suffix == SUFFIX else None))

    def recover(self) -> None:
        def resume(lesson: Lesson) -> None:
            self._begin(lesson, None)
            self._saved, self._backup = None, path
            self._session.announce()

        for path in self.abandoned_drafts()[-1:]:
            self._load(path, lambda lesson: self._after_asking(lambda: resume(lesson)))

    def select(self, index: int) -> None:
        """Shows the step by an edit, so that Undo brings back a picture that was not yet added as a step."""
        self.index = index
        if step := self.step:
            self._session.apply(replace(edits.become(step.scene.experiment), label=tr("Show step")))
            show_scene(self._session, step.scene, self._session.store)
        self._session.announce()

    def add_step(self) -> None:
        """After the chosen step. Its controls in Present are the settings that differ from that step's."""
        steps, before = self.steps, self.step
        if len(steps) >= MAX_LESSON_STEPS:
            self._session.say(tr("A lesson can have {limit} steps.", limit=MAX_LESSON_STEPS))
            return
        changed = differences(before.scene.experiment, self._session.experiment) if before else set()
        scene = current_scene(self._session, tuple(name for name in SETTINGS if name in changed))
        self.index += bool(steps)
        steps.insert(self.index, Step("", "", scene))
        self._revise(steps=tuple(steps))

    def change_step(self, **changes: Any) -> None:
        if step := self.step:
            steps = self.steps
            steps[self.index] = replace(step, **changes)
            self._revise(steps=tuple(steps))

    def rename(self, title: str) -> None:
        self._revise(title=title)

    def move_step(self, offset: int) -> None:
        steps = self.steps
        steps.insert(self.index + offset, steps.pop(self.index))
        self.index += offset
        self._revise(steps=tuple(steps))

    def delete_step(self) -> None:
        steps = self.steps
        self.deleted.append((self.index, steps.pop(self.index)))
        self.index = max(min(self.index, len(steps) - 1), 0)
        self._revise(steps=tuple(steps))
        self.select(self.index)

    def restore_step(self) -> None:
        steps, (index, step) = self.steps, self.deleted.pop()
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
        name = self.path.name if self.path else (" ".join(name.split()) or tr("Lesson")) + SUFFIX
        ask_to_save(
            self._window, tr("Save the lesson"), name, tr("Lesson"), lambda path: self._save_to(path, then)
        )

    def close(self) -> None:
        self._after_asking(self._end)

    def may_close_window(self) -> bool:
        if self.unsaved:
            self._after_asking(self._window.close)
            return False
        self._delete_backup()
        return True

    def _load(self, path: Path, then: Callable[[Lesson], object]) -> None:
        self._session.start_task(tr("Opening the lesson…"), lambda: load_lesson(path), then)

    def _begin(self, lesson: Lesson, path: Path | None, index: int = 0) -> None:
        """It starts from whatever is on screen, in a history of its own."""
        session = self._session
        experiment, playhead = session.experiment, session.player.playhead
        self._tutor.close()
        self._delete_backup()
        self._bookmark = self._bookmark or Bookmark(self._session)
        self.draft, self._saved, self.path, self.index, self.deleted = lesson, lesson, path, index, []
        session.use_store(Store(experiment), playhead)
        self.select(index)

    def _end(self) -> None:
        self._tutor.close()
        self._delete_backup()
        bookmark, self._bookmark, self.draft = self._bookmark, None, None
        if bookmark:
            bookmark.restore()
        self._session.announce()

    def _revise(self, **changes: Any) -> None:
        assert self.draft is not None
        self.draft = replace(self.draft, **changes)
        if not self._back_up_soon.isActive():
            self._back_up_soon.start()
        self._session.announce()

    def _save_to(self, path: Path, then: Callable[[], object]) -> None:
        draft = self.draft
        assert draft is not None

        def saved(_: None) -> None:
            self._saved, self.path = draft, path
            if not self.unsaved:
                self._delete_backup()
            text = tr("The lesson is saved as “{name}”. Students need only that file.", name=path.name)
            self._session.say(text, "hint")
            then()

        self._session.start_task(tr("Saving the lesson…"), lambda: _write(path, draft, check=True), saved)

    def _back_up(self) -> None:
        draft = self.draft
        if draft is None or not self.unsaved:
            return
        path = self._backup = self._backup or user_folder("lesson-drafts") / f"{time.time_ns()}{SUFFIX}"
        with suppress(OSError):  # writing will say what is wrong
            path.parent.mkdir(parents=True, exist_ok=True)
        self._backup_writer.request(lambda: _write(path, draft, check=False))

    def _delete_backup(self) -> None:
        self._back_up_soon.stop()
        self._backup_writer.close()  # waits, so that no write lands after the deletion
        if self._backup:
            self._backup.unlink(missing_ok=True)
            self._backup = None

    def _after_asking(self, then: Callable[[], object]) -> None:
        """At once, or after asking what should become of an unsaved draft."""
        if self.draft is None or not self.unsaved:
            then()
            return

        def discard() -> None:
            self._end()
            then()

        text = tr("The lesson “{title}” has changes that are not saved.", title=self.draft.title)
        ask_about_unsaved(self._window, tr("Unsaved lesson"), text, lambda: self.save(then), discard)
