"""Where one window is in its lesson. It outlives the card, which is rebuilt with the window."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from logitlab.experiment.store import Store
from logitlab.lessons.course import course
from logitlab.lessons.lesson import Lesson, Page, Step
from logitlab.lessons.quantities import OF_MARKED, Shown
from logitlab.lessons.text import Blank, blanks, read_blanks
from logitlab.ui.scheduler import Background
from logitlab.ui.lessons.scenes import Loan, known_controls, show_scene
from logitlab.ui.live_model import LiveModel

if TYPE_CHECKING:
    from logitlab.ui.window import Window

_WAIT = 0.004  # nearly always enough for the numbers to be painted with the frame that they come from


def load_lesson(path: Path) -> Lesson:
    from logitlab.lessons.file_format import load

    return load(path)


class Tutor(QObject):
    """For the UI thread."""

    changed = Signal()

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, self._session = window, window.session
        self.lesson: Lesson | None = None
        self.path: Path | None = None  # None for the preview of a draft
        self.page = Page(0)
        self.values: dict[Blank, str] = {}
        self.on_script, self.solved = True, False
        self._loan: Loan | None = None
        self._store: Store | None = None
        self._opening: Path | None = None
        self._following: Path | None = None
        self._blanks: set[Blank] = set()
        self._read_from: object = None
        self._arrived = self._speaks_of_marked = False
        self._reader = Background(self, "lesson")
        self._session.changed.connect(self._follow)

    @property
    def step(self) -> Step:
        assert self.lesson is not None
        return self.lesson.steps[self.page.step]

    @property
    def answered(self) -> bool:
        return self.page.answered or self.solved

    @property
    def settled(self) -> bool:
        return not self._reader.busy

    @property
    def at_end(self) -> bool:
        return self._neighbour(1) is None

    @property
    def goes_on_to_another(self) -> bool:
        return self.at_end and self._following is not None

    def shown(self) -> list[Shown | None]:
        """Each model as it is on screen."""
        session = self._session
        source, marked = session.experiment.source, session.desk.marked
        pictures = [model.picture for model in session.models]
        return [Shown(each.run, each.frame, source, marked) if each else None for each in pictures]

    def open(self, path: Path) -> None:
        def begin(lesson: Lesson) -> None:
            if self._opening == path:
                self.begin(lesson, path)

        self._opening = path
        self._session.start_task("Opening the lesson", lambda: load_lesson(path), begin)

    def begin(self, lesson: Lesson, path: Path | None, step: int = 0) -> None:
        paths = list(course().values())
        self._loan = self._loan or Loan(self._window)
        self._following = paths[paths.index(path) + 1] if path in paths[:-1] else None
        self.lesson, self.path, self._opening = lesson, path, None
        self.go(Page(step))

    def go(self, page: Page) -> None:
        self._store = None
        self._reader.cancel()
        self.page, self.values, self.on_script, self.solved = page, {}, True, False
        step, scene = self.step, self.step.scene_at(page.answered)
        self._blanks = blanks(step.text, step.prompt, step.answer)
        self._speaks_of_marked = any(blank.name in OF_MARKED for blank in self._blanks)
        self._read_from, self._arrived = None, False
        store = Store(scene.experiment)
        show_scene(self._window, scene, store)
        self._store = store
        self._session.choose(controls=known_controls(scene), quiet=scene.quiet)
        self.changed.emit()

    def back_to_script(self) -> None:
        self.go(self.page)

    def next(self) -> None:
        """Past the end is the course's next lesson. A clicker never drops a class out of a lesson."""
        if page := self._neighbour(1):
            self.go(page)
        elif self._following:
            self.open(self._following)

    def previous(self) -> None:
        if page := self._neighbour(-1):
            self.go(page)

    def close(self) -> None:
        self._opening = None
        if loan := self._loan:
            self._reader.cancel()
            self.lesson = self._loan = self._store = None
            loan.give_back()
            self.changed.emit()

    def _neighbour(self, offset: int) -> Page | None:
        if self.lesson is None:
            return None
        pages = self.lesson.pages
        index = pages.index(self.page) + offset + (self.solved and offset > 0)  # it needs no showing
        return pages[index] if 0 <= index < len(pages) else None

    def _follow(self) -> None:
        session = self._session
        if self.lesson is None or self._store is None:
            return
        playhead, step = session.player.playhead, self.step
        on_script = step.on_script(self.page.answered, session.experiment, playhead.step)
        if self._speaks_of_marked:
            on_script &= session.desk.marked[:1] == step.scene_at(self.page.answered).marked[:1]
        if on_script != self.on_script:
            self.on_script, self.solved = on_script, False
            session.choose(quiet=on_script and step.scene_at(self.page.answered).quiet)
            self.changed.emit()
        caught_up = all(_caught_up(model, playhead.step) for model in session.models)
        self._arrived |= caught_up  # until then, the numbers would be the last step's
        if not self._arrived or self._reader.busy:
            return
        shown = self.shown()
        descents = [(model.descent, model.descent and model.descent.status) for model in session.models]
        # A descent may still be on its way, and the verdict must not flicker while it is waited for.
        judging = caught_up and not playhead.playing
        final = judging and session.models[0].settled
        if (read_from := (shown, descents, judging, final, on_script)) == self._read_from:
            return
        self._read_from, wanted = read_from, self._blanks
        goals = step.goals if judging and on_script and not self.page.answered else ()

        def read() -> tuple[dict[Blank, str], bool]:
            first = shown[0]
            return read_blanks(wanted, shown), bool(goals and first and all(g.met(first) for g in goals))

        self._reader.run(read, lambda found: self._on_read(*found, final), _WAIT)

    def _on_read(self, values: dict[Blank, str], met: bool, final: bool) -> None:
        self.values, self.solved = values, self.on_script and (met or (self.solved and not final))
        self.changed.emit()
        self._follow()


def _caught_up(model: LiveModel, step: int | None) -> bool:
    run, picture = model.run, model.picture
    if run is None or not model.current:
        return False
    if picture is None:
        return run.best is None
    return picture.run is run and (picture.frame.step is None) == (step is None or not run.can_descend)
