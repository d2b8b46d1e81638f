"""Where one window is in its lesson. It outlives the card, which is rebuilt with the window."""

from pathlib import Path

from PySide6.QtCore import QObject

from logitlab.atomic import KnownFile
from logitlab.experiment.settings import SETTINGS
from logitlab.experiment.store import Store
from logitlab.lessons.course import course
from logitlab.lessons.lesson import OTHER_CONTROLS, Lesson, Page, Step
from logitlab.lessons.quantities import OF_MARKED, Shown
from logitlab.lessons.text import Blank, blanks, read_blanks
from logitlab.messages import tr
from logitlab.ui.lessons.scenes import Bookmark, show_scene
from logitlab.ui.live_model import LiveModel
from logitlab.ui.scheduler import Lane, Pace
from logitlab.ui.shell import Shell

_STEPS_SET_AHEAD = 12


def load_lesson(path: Path) -> tuple[Lesson, KnownFile]:
    from logitlab.lessons.file_format import load
    from logitlab.ui.lessons.rich_text import formulas_in

    file, lesson = KnownFile.at(path), load(path)
    # So that they are ready when their step comes.
    formulas_in(
        text for step in lesson.steps[:_STEPS_SET_AHEAD] for text in (step.text, step.prompt, step.answer)
    )
    return lesson, file


class Tutor(QObject):
    """For the UI thread."""

    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        self._session = window.session
        self.lesson: Lesson | None = None
        self.file: KnownFile | None = None  # None for the preview of a draft
        self.page = Page(0)
        self.values: dict[Blank, str] = {}
        self.on_script, self.solved = True, False
        self._bookmark: Bookmark | None = None
        self._is_set_up = False  # whether the window shows the page yet
        self._opening: Path | None = None
        self._next_lesson: Path | None = None
        self._blanks: set[Blank] = set()
        self._arrived = self._speaks_of_marked = False
        self._reader = Lane(self)
        self._session.changed.connect(self._follow)

    @property
    def step(self) -> Step:
        assert self.lesson is not None
        return self.lesson.steps[self.page.step]

    @property
    def answered(self) -> bool:
        return self.page.answered or self.solved

    @property
    def at_end(self) -> bool:
        return self._neighbour(1) is None

    @property
    def has_next_lesson(self) -> bool:
        return self._next_lesson is not None

    def shown(self) -> list[Shown | None]:
        """Each model as it is on screen."""
        session = self._session
        source, marked = session.experiment.source, session.experiment.open_view.marked
        pictures = [model.picture for model in session.models]
        return [Shown(each.run, each.frame, source, marked) if each else None for each in pictures]

    def open(self, path: Path) -> None:
        def begin(loaded: tuple[Lesson, KnownFile]) -> None:
            if self._opening == path:
                self.begin(*loaded)

        self._opening = path
        self._session.start_task(tr("Opening the lesson…"), lambda: load_lesson(path), begin)

    def begin(self, lesson: Lesson, file: KnownFile | None, step: int = 0) -> None:
        paths, path = list(course().values()), file.path if file else None
        self._bookmark = self._bookmark or Bookmark(self._session)
        self._next_lesson = paths[paths.index(path) + 1] if path in paths[:-1] else None
        self.lesson, self.file, self._opening = lesson, file, None
        self.go(Page(step))

    def go(self, page: Page) -> None:
        self._is_set_up = self._arrived = False
        self._reader.cancel()
        self.page, self.values, self.on_script, self.solved = page, {}, True, False
        step, scene = self.step, self.step.scene_at(page.answered)
        self._blanks = blanks(step.text, step.prompt, step.answer)
        self._speaks_of_marked = any(blank.name in OF_MARKED for blank in self._blanks)
        show_scene(self._session, scene, Store(scene.experiment))
        self._is_set_up = True
        known = tuple(name for name in scene.controls if name in SETTINGS or name in OTHER_CONTROLS)
        self._session.choose(controls=known, quiet=scene.quiet)

    def back_to_script(self) -> None:
        self.go(self.page)

    def next(self) -> None:
        """Past the end is the course's next lesson. A clicker never drops a class out of a lesson."""
        if page := self._neighbour(1):
            self.go(page)
        elif self._next_lesson:
            self.open(self._next_lesson)

    def previous(self) -> None:
        if page := self._neighbour(-1):
            self.go(page)

    def close(self) -> None:
        self._opening = None
        if bookmark := self._bookmark:
            self._reader.cancel()
            self.lesson = self._bookmark = None
            bookmark.restore()

    def _neighbour(self, offset: int) -> Page | None:
        if self.lesson is None:
            return None
        pages = self.lesson.pages
        index = pages.index(self.page) + offset + (self.solved and offset > 0)  # skips a solved task's answer
        return pages[index] if 0 <= index < len(pages) else None

    def _follow(self) -> None:
        session = self._session
        if self.lesson is None or not self._is_set_up:
            return
        playhead, step, scene = session.player.playhead, self.step, self.step.scene_at(self.page.answered)
        on_script = step.on_script(self.page.answered, session.store.experiment, playhead.step)
        if self._speaks_of_marked:
            on_script &= session.experiment.open_view.marked[:1] == scene.experiment.open_view.marked[:1]
        if on_script != self.on_script:
            self.on_script, self.solved = on_script, False
            session.choose(quiet=on_script and scene.quiet)
        caught_up = all(_caught_up(model, playhead.step) for model in session.models)
        self._arrived |= caught_up  # until then, the numbers would be the last step's
        if not self._arrived:
            return
        shown, wanted = self.shown(), self._blanks
        descents = [(model.descent, model.descent and model.descent.status) for model in session.models]
        judging = caught_up and not playhead.playing
        goals = step.goals if judging and on_script and not self.page.answered else ()
        # A solved task stays so while its descent is still being worked out, or the verdict would flicker.
        final = judging and not session.models[0].working

        def read() -> tuple[dict[Blank, str], bool]:
            first = shown[0]
            return read_blanks(wanted, shown), bool(goals and first and all(g.met(first) for g in goals))

        def take(found: tuple[dict[Blank, str], bool]) -> None:
            self.values, met = found
            self.solved = self.on_script and (met or (self.solved and not final))

        question = shown, descents, judging, final, on_script
        self._reader.request(read, take, Pace.BEFORE_PAINTING, question=question, subject=self.page)


def _caught_up(model: LiveModel, step: int | None) -> bool:
    run, picture = model.run, model.picture
    if run is None or not model.current:
        return False
    if picture is None:
        return run.best is None
    return picture.run is run and (picture.frame.step is None) == (step is None or not run.can_descend)
