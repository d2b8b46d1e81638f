"""Where one window is in its lesson. It outlives the card, which is rebuilt with the window."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from logitlab.atomic import KnownFile
from logitlab.experiment.document import Experiment
from logitlab.experiment.settings import SETTINGS
from logitlab.experiment.store import Store
from logitlab.lessons.course import PATHS, SUFFIX, Place, place_of, translated
from logitlab.lessons.lesson import OTHER_CONTROLS, Attempt, Lesson, Page, Progress, Reply, Step, differences
from logitlab.lessons.quantities import OF_MARKED
from logitlab.lessons.quantity import Shown
from logitlab.lessons.text import Blank, blanks, read_blanks
from logitlab.messages import tr
from logitlab.ui.lessons.scenes import Bookmark, current_scene, show_scene
from logitlab.ui.live_model import LiveModel
from logitlab.ui.scheduler import Lane, Pace
from logitlab.ui.shell import Shell

_STEPS_SET_AHEAD = 12
_FIRST, _NOWHERE = Page(0), Place()


def load_lesson(path: Path, is_draft: bool = False) -> tuple[Lesson, KnownFile]:
    from logitlab.lessons.file_format import load
    from logitlab.ui.lessons.rich_text import formulas_in

    file, lesson = KnownFile.at(path), load(path, is_draft)
    # So that they are ready when their step comes.
    formulas_in(text for step in lesson.steps[:_STEPS_SET_AHEAD] for text in step.texts)
    return lesson, file


class Tutor(QObject):
    """For the UI thread."""

    leaving = Signal()  # the lesson is about to close, or to give way to another
    unfinished = Signal(object, object, int)  # an opened lesson, its file, and the step that lacks something

    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        self._session = window.session
        self.lesson: Lesson | None = None
        self.file: KnownFile | None = None  # None for the preview of a draft
        self.page, self.place, self.progress = Page(0), Place(), Progress()
        self.values: dict[Blank, str] = {}
        self.on_script, self.solved = True, False
        self._bookmark: Bookmark | None = None
        self._is_set_up = False  # whether the window shows the page yet
        self._opening: Path | None = None
        self._earlier: dict[Path, Progress] = {}  # in the lessons of the course that were passed through
        self._objected_to: Experiment | None = None
        self._blanks: set[Blank] = set()
        self._arrived = self._speaks_of_marked = False
        self._reader = Lane(self)
        self._session.changed.connect(self._follow)
        self._session.translating.connect(self._translate)

    @classmethod
    def of(cls, window: Shell) -> "Tutor":
        tutor = window.findChild(cls)
        assert tutor is not None
        return tutor

    @property
    def step(self) -> Step:
        assert self.lesson is not None
        return self.lesson.steps[self.page.step]

    @property
    def answered(self) -> bool:
        """Whether the step's answer shows."""
        return self.page.answered or (self.solved and not self.is_homework)

    @property
    def can_reveal(self) -> bool:
        """Whether the next press shows this step's answer."""
        return self._neighbour(1) == Page(self.page.step, True)

    @property
    def withholds_caption(self) -> bool:
        """Whether a quiet prediction or task is open, which a view's caption might give away."""
        if self.lesson is None or self.is_homework or self.answered or not self._session.desk.quiet:
            return False
        step = self.step
        return bool(step.prompt) and not step.reply and {"numbers", "caption"}.isdisjoint(step.scene.controls)

    @property
    def withholds_numbers(self) -> bool:
        """A task needs them."""
        return self.withholds_caption and not self.step.is_task

    @property
    def hides_canvas(self) -> bool:
        """Whether the step's own view is open, and is to be seen alone."""
        if self.lesson is None:
            return False
        scene, view = self.step.scene_at(self.page.answered), self._session.experiment.open_view.name
        return "no-canvas" in scene.controls and view is not None and view == scene.experiment.open_view.name

    @property
    def is_homework(self) -> bool:
        return self.lesson is not None and self.lesson.is_homework

    @property
    def needs_name(self) -> bool:
        """Homework begins once it is known whose it is."""
        return self.is_homework and not self.progress.name

    @property
    def objection(self) -> str:
        """Why the picture on screen is no answer to this step's homework."""
        if self.on_script or not (self.is_homework and self.step.is_task):
            return ""
        if (
            "points"
            in differences(self.step.scene.experiment, self._session.store.experiment) - self.step.means
        ):
            return tr("This step does not let you change the points, so this picture is not handed in.")
        return tr("You have changed more than this step allows, so this picture is not handed in.")

    @property
    def reply(self) -> Reply | None:
        """What was chosen or typed for this step's question."""
        return self.progress.replies.get(self.page.step)

    @property
    def unanswered(self) -> list[int]:
        """The steps that ask for something, and have had neither a reply nor a try."""
        done, steps = (
            {*self.progress.replies, *self.progress.attempts},
            self.lesson.steps if self.lesson else (),
        )
        return [index for index, step in enumerate(steps) if step.prompt and index not in done]

    @property
    def can_go_back(self) -> bool:
        return self.lesson is not None and bool(self._neighbour(-1) or self.place.before)

    @property
    def at_end(self) -> bool:
        return self._neighbour(1) is None

    @property
    def has_next_lesson(self) -> bool:
        return self.place.after is not None

    @property
    def ends_course(self) -> bool:
        return self.place.path is not None and self.at_end and not self.has_next_lesson

    def shown(self) -> list[Shown | None]:
        """Each model as it is on screen."""
        session = self._session
        source, marked = session.experiment.source, session.experiment.open_view.marked
        pictures = session.pictures
        return [Shown(each.run, each.frame, source, marked) if each else None for each in pictures]

    def open(self, file: Path, path: str | None = None, *, at_end: bool = False) -> None:
        """`path` is the one through the course that Next lesson and Page Up then follow."""
        path = path or self.place.path

        def begin(loaded: tuple[tuple[Lesson, KnownFile], Place]) -> None:
            from logitlab.lessons.scene_building import first_unfinished

            (lesson, known), place = loaded
            if self._opening == file and (lack := first_unfinished(lesson)):
                self.unfinished.emit(lesson, known, lack[0])
            elif self._opening == file:
                self.begin(lesson, known, lesson.pages[-1 if at_end else 0], place)

        self._opening, is_draft = file, file.suffix.lower() == SUFFIX
        self._session.start_task(
            tr("Opening the lesson…"), lambda: (load_lesson(file, is_draft), place_of(file, path)), begin
        )

    def begin(
        self, lesson: Lesson, file: KnownFile | None, page: Page = _FIRST, place: Place = _NOWHERE
    ) -> None:
        self._leave()
        self._bookmark = self._bookmark or Bookmark(self._session)
        self.lesson, self.file, self.place = lesson, file, place
        self.progress = self._earlier.get(file.path, Progress()) if file and place.path else Progress()
        self.go(page)

    def resume(self, progress: Progress) -> None:
        self.progress = progress
        self.go(Page(progress.step))

    def give(self, reply: Reply) -> None:
        """To this step's question. An empty text takes the reply back."""
        replies = {**self.progress.replies, self.page.step: reply}
        self.progress = replace(self.progress, replies={at: each for at, each in replies.items() if each})
        self._session.announce()

    def go(self, page: Page, *, afresh: bool = False) -> None:
        """A task shows the picture that was kept for it, unless it is set up `afresh`."""
        self._is_set_up = self._arrived = False
        self._reader.cancel()
        kept = None if afresh or page.answered else self.progress.attempts.get(page.step)
        self.page, self.values, self.on_script, self.solved = page, {}, True, bool(kept and kept.solved)
        self.progress = replace(self.progress, step=page.step)
        step, scene = self.step, self.step.scene_at(page.answered)
        scene = replace(scene, experiment=kept.scene.experiment, show=kept.scene.show) if kept else scene
        self._blanks = blanks(*step.texts)
        self._speaks_of_marked = any(blank.name in OF_MARKED for blank in self._blanks)
        show_scene(self._session, scene, Store(scene.experiment))
        self._is_set_up = True
        known = tuple(name for name in scene.controls if name in SETTINGS or name in OTHER_CONTROLS)
        self._session.choose(controls=known, quiet=scene.quiet)

    def back_to_script(self) -> None:
        """In homework, that is first the student's last picture that counts."""
        self.go(self.page, afresh=self.on_script or not self.is_homework)

    def next(self) -> None:
        """Past the end is the path's next lesson. A clicker never drops a class out of a lesson."""
        if page := self._neighbour(1):
            self.go(page)
        elif self.lesson and self.place.after:
            self.open(self.place.after)
        elif self.place.path:
            path = tr(PATHS[self.place.path])
            self._session.say(tr("That was the last lesson of the course “{path}”.", path=path), "hint")

    def previous(self) -> None:
        if page := self._neighbour(-1):
            self.go(page)
        elif self.lesson and self.place.before:
            self.open(self.place.before, at_end=True)

    def close(self) -> None:
        self._leave()
        self._earlier.clear()
        if bookmark := self._bookmark:
            self._reader.cancel()
            self.lesson = self._bookmark = None
            self.place, self.progress = Place(), Progress()
            bookmark.restore()

    def _translate(self) -> None:
        if self.lesson and self.file:
            self.lesson = translated(self.lesson, self.file.path)

    def _leave(self) -> None:
        self._opening = None
        if self.lesson:
            self.leaving.emit()
            if self.file and self.place.path:
                self._earlier[self.file.path] = self.progress

    def _neighbour(self, offset: int) -> Page | None:
        """A solved task's own solution is passed over."""
        if self.lesson is None or self.needs_name:
            return None

        def is_solved(step: int) -> bool:
            return self.solved if step == self.page.step else self.progress.has_solved(step)

        pages = [p for p in self.lesson.pages if p == self.page or not (p.answered and is_solved(p.step))]
        index = pages.index(self.page) + offset
        return pages[index] if 0 <= index < len(pages) else None

    def _keep(self, attempt: Attempt) -> None:
        """A solving picture gives way only to another. Until there is one, homework keeps the latest."""
        index = self.page.step
        if attempt.solved or (self.is_homework and not self.progress.has_solved(index)):
            attempts = {**self.progress.attempts, index: attempt}
            if not (attempt.solved or self.step.is_tried_by(attempt.scene)):
                del attempts[index]
            elif self.is_homework:  # so its points are not set aside too, for the next student to find
                self._session.store.strand.kept[1:] = [attempt.scene.experiment.data]
            if attempts != self.progress.attempts:
                self.progress = replace(self.progress, attempts=attempts)

    def _follow(self) -> None:
        session = self._session
        if self.lesson is None or not self._is_set_up:
            return
        playhead, step, scene = session.player.playhead, self.step, self.step.scene_at(self.page.answered)
        on_script = step.on_script(self.page.answered, session.store.experiment, playhead.step)
        if self._speaks_of_marked and (self.page.answered or not (step.is_task and "marked" in step.means)):
            on_script &= session.experiment.open_view.marked[:1] == scene.experiment.open_view.marked[:1]
        if on_script != self.on_script:
            self.on_script, self.solved = on_script, False
            session.choose(quiet=on_script and scene.quiet)
        if session.store.experiment is not self._objected_to and self.objection:
            self._objected_to = session.store.experiment
            session.say(self.objection)
        is_trying = step.is_task and on_script and not self.page.answered
        picture = current_scene(session, scene.controls)
        if is_trying:  # before the verdict, which a student may not wait for
            self._keep(Attempt(picture))
        caught_up = all(_caught_up(model, playhead.step) for model in session.models)
        self._arrived |= caught_up  # until then, the numbers would be the last step's
        if not self._arrived:
            return
        shown, wanted = self.shown(), self._blanks
        # The words name what is measured, so the numbers of other data would make them false.
        is_elsewhere = not on_script and scene.experiment.source.title != session.experiment.source.title
        descents = [(model.descent, model.descent and model.descent.status) for model in session.models]
        judging = caught_up and not playhead.playing
        # A solved task stays so while its descent is still being worked out, or the verdict would flicker.
        final = judging and not session.models[0].working

        def read() -> tuple[dict[Blank, str], bool]:
            first, values = shown[0], read_blanks(wanted, [] if is_elsewhere else shown)
            return values, bool(judging and is_trying and first and step.is_met(first))

        def take(found: tuple[dict[Blank, str], bool]) -> None:
            self.values, met = found
            self.solved = self.on_script and (met or (self.solved and not final))
            if met and shown[0]:  # at the step that was judged, which trails the playhead in a drag
                judged = shown[0].frame.step
                self._keep(Attempt(replace(picture, show="best" if judged is None else judged), solved=True))

        question = shown, descents, judging, final, on_script, is_elsewhere
        self._reader.request(read, take, Pace.BEFORE_PAINTING, question=question, subject=self.page)


def _caught_up(model: LiveModel, step: int | None) -> bool:
    run, picture = model.run, model.picture
    if run is None or not model.current:
        return False
    if picture is None:
        return run.best is None
    return picture.run is run and (picture.frame.step is None) == (step is None or not run.can_descend)
