"""What one window is showing: the store, the playhead, the live models and what is in the user's hand."""

import time
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeVar

from PySide6.QtCore import QObject, Signal

from logitlab.errors import InputError
from logitlab.experiment.document import Experiment
from logitlab.experiment.edit import Edit
from logitlab.experiment.lock import LockedError, set_lock
from logitlab.experiment.store import Store
from logitlab.explain.notices import descent_notices, fit_notices, source_notices
from logitlab.explain.picture import Picture
from logitlab.messages import tr
from logitlab.training.obstacles import Notice, Remedy, stopped_notice
from logitlab.training.playhead import Playhead
from logitlab.ui.glider import Glider
from logitlab.ui.live_model import Activity, Inputs, LiveModel
from logitlab.ui.player import Player
from logitlab.ui.plot.area import Pick
from logitlab.ui.plot.layers import Layer
from logitlab.ui.scheduler import Lane, Pace, scheduler
from logitlab.ui.watch import Watches

_Value = TypeVar("_Value")
_QUIET_SECONDS = 0.05

OnPick = Callable[["Session", Pick], object]  # untranslated


@dataclass(frozen=True)
class Desk:
    """What passes with the moment, and so is neither saved nor undone."""

    tool: str = "point"
    label: int = 0  # the class of new points
    controls: tuple[str, ...] | None = None  # those that a lesson's step names; None outside a lesson
    quiet: bool = False  # whether notices wait to be asked for, since they would spoil a lesson's question
    message: Notice | None = None  # an answer to the last thing that the user did
    closed: frozenset[str] = frozenset()  # the codes of notices that stay closed while their cause lasts
    asks_for_notes: bool = False  # whether even remarks are shown
    unfolded: frozenset[str] = frozenset()  # the cards that show their rarer settings
    is_pointing: bool = False  # in Present: whether a click only points, whatever the tool
    spot: tuple[float, float] | None = None  # where such a click has just pointed
    ghost: Picture | None = None  # whose boundary is pinned


@dataclass(frozen=True, eq=False)
class Overlay:
    """What the open view adds to the canvases. Its layers are by the model's slot."""

    under: Mapping[int, Sequence[Layer]] = field(default_factory=dict)  # below the boundary and the points
    over: Mapping[int, Sequence[Layer]] = field(default_factory=dict)
    hint: str = ""  # what a click does now, where that is not what the point tool says
    hides_answer: bool = False  # whether the dashed best fit would spoil a task at step 0
    has_handle: Callable[[Pick], bool] = lambda _: False
    # Given a left click, it may take the drag from the tool, by returning what each move does.
    take_drag: Callable[["Session", Pick], OnPick | None] = lambda *_: None


class Session(QObject):
    """For the UI thread. Widgets apply edits here, and `watch` whatever they show."""

    changed = Signal()
    pointer_moved = Signal()
    translating = Signal()  # the language has changed, and the widgets are about to be built again

    def __init__(self, experiment: Experiment, playhead: Playhead, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.store = self.own_store = Store(experiment)  # they differ while a lesson borrows the window
        self.desk, self.overlay = Desk(), Overlay()
        self.pointer: tuple[float, float] | None = None  # its position on the canvas, in the data's units
        self.pointed_row: int | None = None  # the point under the pointer
        self.models: list[LiveModel] = []  # one for each of the experiment's
        self.player = Player(self, lambda: self.models, playhead)
        self.glider = Glider(self)
        self.glider.moved.connect(self._follow)
        self.loader = Lane(self)
        self.loader.refused.connect(self.say)
        self._watches = Watches()
        self.unhurried_watches = Watches()  # for what can wait until a drag has ended
        self._tasks: dict[Lane, str] = {}
        self.dragging = False
        self._announced_at = 0.0
        self.player.moved.connect(self._follow)
        self.player.ticked.connect(self._on_tick)
        scheduler().advanced.connect(self.announce)
        scheduler().started.connect(self._on_start)
        self._follow()

    @property
    def experiment(self) -> Experiment:
        """As it is shown: the store's, with the model's plane."""
        return self.glider.shown(self.store.experiment)

    @property
    def live(self) -> LiveModel:
        """The model that the controls edit."""
        return self.models[self.experiment.active]

    @property
    def pictures(self) -> list[Picture | None]:
        """One a model."""
        return [model.picture for model in self.models]

    @property
    def shown_step(self) -> int | None:
        """The step on screen, which trails the playhead while a picture is being made."""
        steps = [model.frame.step for model in self.models if model.frame]
        return max((step for step in steps if step is not None), default=None)

    @property
    def busy(self) -> bool:
        """Whether something is being loaded, or a task is running."""
        return self.loader.busy or bool(self._tasks)

    @property
    def activity(self) -> Activity | None:
        """What has been taking long."""
        for lane, text in ((self.loader, tr("Loading…")), *self._tasks.items()):
            if lane.is_slow:
                return Activity(text, lane.progress)
        return next(filter(None, (model.activity for model in self.models)), None)

    def stop(self) -> None:
        """Cancel the activity."""
        if self.busy:
            (self.loader if self.loader.busy else next(iter(self._tasks))).cancel()
            self.announce()
        else:
            self.player.stop()

    def watch(self, owner: QObject, read: Callable[[], _Value], show: Callable[[_Value], object]) -> None:
        self._watches.add(owner, read, show)

    def apply(self, edit: Edit, gesture: Hashable = None) -> bool:
        """Whether anything changed. Edits of one gesture are one undo entry, until `end_gesture`."""
        before, continues = self.store.experiment, self.store.continues(gesture)
        try:
            changed = self.store.apply(edit, gesture)
        except LockedError as error:
            self.choose(message=Notice("message", str(error), Remedy(tr("Unlock"), set_lock(False)), "hint"))
            return False
        except InputError as error:
            self.say(str(error))
            return False
        after = self.store.experiment
        if changed and replace(before, open_view=after.open_view) == after:
            self.announce()
        elif changed:
            self._after_edit(dragging=continues)
        return changed

    def apply_when_ready(self, make: Callable[[], Edit], gesture: Hashable = None) -> None:
        """For an edit that takes time to prepare, such as loading data. `make` runs on a worker."""
        self.loader.request(make, lambda edit: self.apply(edit, gesture), Pace.BEFORE_PAINTING)

    def start_task(self, text: str, work: Callable[[], _Value], done: Callable[[_Value], object]) -> Lane:
        """Long work that edits do not cancel, such as an export. It shows its progress and can be stopped."""
        task = Lane(self)
        self._tasks[task] = text
        task.refused.connect(self.say)
        task.request(work, done)
        return task

    def end_gesture(self) -> None:
        self.store.end_gesture()
        self.dragging = False
        self._follow()

    def use_store(self, store: Store, playhead: Playhead) -> None:
        """Show another experiment, with its own undo history."""
        self.store, self.player.playhead = store, playhead
        self.loader.cancel()
        self._after_edit()

    def undo(self) -> None:
        self._travel(self.store.undo)

    def redo(self) -> None:
        self._travel(self.store.redo)

    def choose(self, **changes: Any) -> None:
        """Change fields of the desk."""
        self.desk = replace(self.desk, **changes)
        self.announce()

    def say(self, text: str, level: Literal["trouble", "hint"] = "trouble") -> None:
        """A sentence in the strip on the canvas, until the next edit."""
        self.choose(message=Notice("message", text, level=level))

    def point_at(self, position: tuple[float, float] | None, row: int | None = None) -> None:
        self.pointer, self.pointed_row = position, row
        self.pointer_moved.emit()

    def notices(self) -> list[Notice]:
        """About the active model, the most pressing first."""
        live, found = self.live, [self.desk.message] if self.desk.message else []
        if live.run:
            if self.player.playhead.step is not None or live.run.descent_obstacle:
                found += descent_notices(live.run, self.player.at_end)
            found += [*fit_notices(live.run), *(live.remarks if live.run.best else ())]
        elif live.stopped:
            found.append(stopped_notice())
        return found + source_notices(self.experiment.source.shown_notes)

    def use_remedy(self, remedy: Remedy) -> None:
        if remedy.resumes and self.player.at_end:
            self.player.seek(self.player.total)
        for model in self.models:
            model.stopped = False
        self.apply(remedy.edit)
        self.player.play() if remedy.resumes else self._follow()

    def announce(self) -> None:
        """Has every watch look again."""
        for task in [task for task in self._tasks if not task.busy]:
            del self._tasks[task]
            task.deleteLater()
        self._announced_at = time.perf_counter()
        scheduler().give_window_priority()
        self.player.keep_time(self.busy or any(model.working for model in self.models))
        self.changed.emit()
        self._watches.check()
        if not self.dragging:
            self.unhurried_watches.check()

    def translate(self) -> None:
        """Runs and pictures hold sentences, so they are made again."""
        self.desk = replace(self.desk, message=None)
        self._keep_models(0)
        self._lead_models()
        self.translating.emit()

    def close(self) -> None:
        scheduler().advanced.disconnect(self.announce)
        scheduler().started.disconnect(self._on_start)
        self.player.close()
        for model in self.models:
            model.close()

    def _travel(self, move: Callable[[], bool]) -> None:
        self.loader.cancel()
        if move():
            self._after_edit()

    def _after_edit(self, dragging: bool = False) -> None:
        self.dragging, data = dragging, self.store.experiment.data
        self.pointed_row = None
        self.desk = replace(self.desk, label=min(self.desk.label, len(data.classes) - 1), message=None)
        scheduler().note_edit()
        self._lead_models()
        if not dragging:  # in a drag, once is enough: the scheduler does it before the next repaint
            self.announce()

    def _follow(self) -> None:
        self._lead_models()
        self.announce()

    def _on_start(self) -> None:
        """In a playback, work starts for each frame, and the frame's own announcement is enough."""
        if not self.player.playhead.playing:
            self.announce()

    def _on_tick(self) -> None:
        """While pictures are coming, each announces the time as well."""
        if self.player.playhead.step is not None:
            self._lead_models()
        if time.perf_counter() - self._announced_at > _QUIET_SECONDS:
            self.announce()

    def _lead_glider(self) -> None:
        stored, live = self.store.experiment, self.live
        run = live.run if len(stored.data.predictors) > 2 else None
        run = run if run and run.is_of(stored.data, stored.split, stored.settings) else None
        self.glider.follow(self.store, run, live.picture, self.player.playhead.playing)

    def _keep_models(self, count: int) -> None:
        while len(self.models) > count:
            self.models[-1].close()
            self.models.pop().deleteLater()

    def _lead_models(self) -> None:
        experiment = self.store.experiment
        self._keep_models(len(experiment.models))
        while len(self.models) < len(experiment.models):
            self.models.append(LiveModel(self))
            self.models[-1].fitted.connect(self._lead_glider)
        self._lead_glider()
        experiment = self.experiment
        viewport = experiment.viewport if self.glider.has_plane_for(self.store.experiment) else None
        for model, settings in zip(self.models, experiment.models, strict=True):
            inputs = Inputs(experiment.data, experiment.split, settings)
            model.follow(inputs, viewport, self.player.playhead.step, self.dragging)
