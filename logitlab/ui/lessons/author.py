"""The lesson that a teacher is writing. It outlives the editor, which is rebuilt with the window."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject

from logitlab.atomic import KnownFile
from logitlab.data.dataset import Dataset
from logitlab.experiment import edits
from logitlab.experiment.edit import Label
from logitlab.experiment.settings import SETTINGS
from logitlab.experiment.store import Store
from logitlab.experiment.unsaved import has_own_points
from logitlab.lessons.course import SUFFIX, file_name
from logitlab.lessons.lesson import MAX_LESSON_STEPS, Lesson, Page, Step, differences
from logitlab.messages import tr, tr_later
from logitlab.ui.backup import Backup
from logitlab.ui.dialogs import ask_about_unsaved, ask_to_save
from logitlab.ui.lessons.drafts import (
    Draft,
    DraftFile,
    has_abandoned_draft,
    new_draft_file,
    newest_abandoned_draft,
)
from logitlab.ui.lessons.scenes import Bookmark, current_scene, show_scene
from logitlab.ui.lessons.tutor import Tutor, load_lesson
from logitlab.ui.saving import Writer
from logitlab.ui.shell import Shell


def _checked_bytes(lesson: Lesson) -> bytes:
    from logitlab.lessons.file_format import decode, encode

    content = encode(lesson)
    decode(content, is_draft=True)  # better refused now than in front of a class
    return content


class Author(QObject):
    """For the UI thread. An unsaved draft is backed up in the user's folder, in case of a crash."""

    def __init__(self, window: Shell, tutor: Tutor) -> None:
        super().__init__(window)
        self._window, self._session, self._tutor = window, window.session, tutor
        self.draft: Lesson | None = None
        self.index = 0
        self.file: KnownFile | None = None
        self.deleted: list[tuple[int, Step]] = []
        self._saved: Lesson | None = None
        self._bookmark: Bookmark | None = None
        self._store: Store | None = None  # the editor's own, also during a preview
        self._first_points: Dataset | None = None  # they stay in the work that the editor began from
        self._backup = Backup(window, new_draft_file(), self._unsaved_draft)
        tutor.unfinished.connect(self.edit)

    @property
    def steps(self) -> list[Step]:
        """A copy, to change and give to `_revise`."""
        return list(self.draft.steps) if self.draft else []

    @property
    def step(self) -> Step | None:
        return self.draft.steps[self.index] if self.draft and self.draft.steps else None

    @property
    def unsaved(self) -> bool:
        return self.draft != self._saved or self._has_loose_points

    @property
    def saved_file(self) -> KnownFile | None:
        """The file, while it holds the draft as it is now."""
        return self.file if self.draft == self._saved else None

    @property
    def _has_loose_points(self) -> bool:
        """Whether points were placed that no step shows."""
        return self._store is not None and self._store.strand.has_loose_points

    def write_new(self) -> None:
        def begin() -> None:
            self._begin(Lesson(tr("My lesson"), ()), None)
            if has_abandoned_draft():
                self._session.say(
                    tr("An earlier draft was never saved. Recover it from the Lessons menu."), "hint"
                )

        self._after_asking(begin)

    def edit(self, lesson: Lesson, file: KnownFile, index: int = 0) -> None:
        """One in TOML, as those of the course are, is saved as a copy."""
        if lesson.is_homework:
            self._session.say(
                tr("That is the students’ copy, which has no answers. Use your own lesson file.")
            )
            return
        own = file if file.path.suffix.lower() == SUFFIX else None
        self._after_asking(lambda: self._begin(lesson, own, index))

    def edit_file(self, path: Path) -> None:
        self._session.start_task(
            tr("Opening the lesson…"),
            lambda: load_lesson(path, is_draft=True),
            lambda loaded: self.edit(*loaded),
        )

    def recover(self) -> None:
        def resume(draft: Draft, path: Path) -> None:
            if (copy := DraftFile(path)).claim():
                self._begin(draft.lesson, draft.file and KnownFile(*draft.file))
                self._saved = None
                self._backup.adopt(copy)
                self._session.announce()

        self._session.start_task(
            tr("Opening the lesson…"),
            newest_abandoned_draft,
            lambda found: self._after_asking(lambda: resume(*found)),
        )

    def select(self, index: int, *, answered: bool = False) -> None:
        """Shows the step by an edit, so that Undo brings back a picture that was not yet added as a step."""
        self.index = index
        if step := self.step:
            scene = step.scene_at(answered)
            self._session.apply(
                replace(edits.become(scene.experiment), label=Label(tr_later("Show step")), starts_anew=True)
            )
            self._keep_points()
            show_scene(self._session, scene, self._session.store)
        self._session.announce()

    def add_step(self) -> None:
        """After the chosen step. Its controls in Present are the settings that differ from that step's."""
        steps, before = self.steps, self.step
        if len(steps) >= MAX_LESSON_STEPS:
            self._session.say(tr("A lesson can have {limit} steps.", limit=MAX_LESSON_STEPS))
            return
        changed = differences(before.scene.experiment, self._session.store.experiment) if before else set()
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

    def describe(self, about: str) -> None:
        self._revise(about=about)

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
        self._tutor.begin(self.draft, None, Page(self.index))

    def save(self, then: Callable[[], object] = lambda: None, *, ask: bool = False, title: str = "") -> None:
        """A lesson needs a step, so without one the picture becomes the first."""
        if not self.steps:
            self._add_picture()
        assert self.draft is not None
        if self.file and not ask:
            self._save_to(self.file, then, lambda: self.save(then, ask=True))
            return

        def write(path: Path) -> None:
            self._save_to(KnownFile(path.absolute()), then)

        name = self.file.path.name if self.file else file_name(self.draft.title) + SUFFIX
        ask_to_save(self._window, title or tr("Save the lesson"), name, tr("Lesson"), write)

    def close(self) -> None:
        self._after_asking(self._end)

    def may_close_window(self) -> bool:
        if self.unsaved:
            self._after_asking(self._window.close)
        return not self.unsaved

    def _begin(self, lesson: Lesson, file: KnownFile | None, index: int = 0) -> None:
        """It starts from whatever is on screen, in a history of its own."""
        session = self._session
        experiment, playhead = session.store.experiment, session.player.playhead
        self._tutor.close()
        self._bookmark = self._bookmark or Bookmark(self._session)
        self.draft, self._saved, self.file, self.index, self.deleted = lesson, lesson, file, index, []
        self._store, self._first_points = Store(experiment), experiment.data
        session.use_store(self._store, playhead)
        self.select(index)

    def _end(self) -> None:
        self._tutor.close()
        bookmark = self._bookmark
        self._bookmark = self.draft = self._saved = self._store = self.file = None
        if bookmark:
            bookmark.restore()
        self._session.announce()

    def _revise(self, **changes: Any) -> None:
        assert self.draft is not None
        self.draft = replace(self.draft, **changes)
        self._keep_points()
        self._session.announce()

    def _keep_points(self) -> None:
        """Notes whether a step shows the points that are on screen."""
        if self._store and has_own_points(self._store.experiment):
            data, kept = self._store.experiment.data, self._store.strand.kept
            scenes = (step.scene_at(answered) for step in self.steps for answered in (False, True))
            is_shown = data is self._first_points or any(scene.experiment.data == data for scene in scenes)
            kept[:] = [*(each for each in kept if each != data), *[data] * is_shown]

    def _add_picture(self) -> None:
        self._tutor.close()
        self.add_step()

    def _unsaved_draft(self) -> Draft | None:
        if self.draft is None or not self.step or self.draft == self._saved:
            return None
        return Draft(self.draft, (self.file.path, self.file.digest) if self.file else None)

    def _save_to(
        self, file: KnownFile, then: Callable[[], object], save_as: Callable[[], object] | None = None
    ) -> None:
        draft, store = self.draft, self._store
        assert draft is not None

        def saved() -> None:
            from logitlab.lessons.scene_building import first_unfinished

            if store is self._store:  # or another lesson is being written by now
                self._saved, self.file = draft, file
            text = tr_later("The lesson is saved as “{name}”. Students need only that file.")
            if any(step.prompt for step in draft.steps):
                text = tr_later(
                    "The lesson is saved as “{name}”, with its answers. Homework saves a copy without them."
                )
            if self._has_loose_points:
                text = tr_later("The lesson is saved as “{name}”, but no step shows these points yet.")
            message = tr(text, name=file.path.name)
            if (unfinished := first_unfinished(draft)) and not self._has_loose_points:
                text = tr_later("The lesson is saved as “{name}”, but step {step} is not finished. {lack}")
                message = tr(text, name=file.path.name, step=unfinished[0] + 1, lack=unfinished[1])
            self._session.say(message, "hint")
            then()

        writer = Writer.of(self._window)
        writer.write(tr("Saving the lesson…"), file, lambda: _checked_bytes(draft), saved, save_as)

    def _after_asking(self, then: Callable[[], object]) -> None:
        """At once, or after asking what should become of an unsaved draft."""
        if self.draft is None or not self.unsaved:
            then()
            return

        def save() -> None:
            if self._has_loose_points:
                self._add_picture()
            self.save(lambda: self._after_asking(then))  # it may have changed while it was written

        def discard() -> None:
            if store := self._store:  # so that they are not set aside either
                store.strand.kept.append(store.experiment.data)
            self._end()
            then()

        text = tr_later("The lesson “{title}” has changes that are not saved.")
        if self._has_loose_points:
            text = tr_later(
                "No step of the lesson “{title}” shows the points that you placed. Save adds one."
            )
        ask_about_unsaved(self._window, tr("Unsaved lesson"), tr(text, title=self.draft.title), save, discard)
