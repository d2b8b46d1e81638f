"""What one window is showing: the store, the playhead, the live models and the passing choices."""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeVar

from PySide6.QtCore import QObject, Signal

from logitlab.errors import InputError
from logitlab.experiment.document import Experiment
from logitlab.experiment.edit import Edit
from logitlab.experiment.store import Store
from logitlab.explain.notices import descent_notices, fit_notices, source_notices
from logitlab.training.obstacles import Notice, Remedy
from logitlab.training.playhead import Playhead
from logitlab.ui.scheduler import Background
from logitlab.ui.canvas.overlay import Overlay
from logitlab.ui.live_model import SLOW, Inputs, LiveModel
from logitlab.ui.player import Player
from logitlab.ui.runtime import RightOfWay
from logitlab.ui.watch import Watch

_Value = TypeVar("_Value")
_QUIET_SECONDS = 0.05
_STOPPED = Notice("stopped", "The fit was stopped.", Remedy("Fit again", Edit("", lambda same: same)), "hint")


@dataclass(frozen=True)
class Desk:
    """Choices that are neither saved nor undone."""

    tool: str = "point"
    label: int = 0  # the class of new points
    marked: tuple[int, ...] = ()  # rows of the data that stand out on the canvas
    panel: str | None = None  # the view that is open beside the canvas
    controls: tuple[str, ...] | None = None  # those that a lesson's step names; None outside a lesson
    quiet: bool = False  # whether notices wait to be asked for, since they would spoil a lesson's question
    overlays: tuple[Overlay, ...] = ()
    message: Notice | None = None  # an answer to the last thing that the user did


class Session(QObject):
    """For the UI thread. Widgets apply edits here, and `watch` whatever they show."""

    changed = Signal()
    pointer_moved = Signal()

    def __init__(self, experiment: Experiment, playhead: Playhead, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.store = self.own_store = Store(experiment)  # they differ while a lesson borrows the window
        self.desk = Desk()
        self.pointer: tuple[float, float] | None = None  # its position on the canvas, in the data's units
        self.models: list[LiveModel] = []  # one for each of the experiment's
        self.player = Player(self, lambda: self.models, playhead)
        self.loader = Background(self, "loader")
        self.loader.refused.connect(self.say)
        self._right_of_way = RightOfWay(self)
        self._tasks: dict[Background, str] = {}
        self._dragging = self._following = False
        self._announced_at = 0.0
        self.player.moved.connect(self._follow)
        self.player.ticked.connect(self._on_tick)
        self._follow()

    @property
    def experiment(self) -> Experiment:
        return self.store.experiment

    @property
    def live(self) -> LiveModel:
        """The model that the controls edit."""
        return self.models[self.experiment.active]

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
    def settled(self) -> bool:
        return not (self.busy or self.player.playhead.playing) and all(m.settled for m in self.models)

    @property
    def activity(self) -> tuple[str, float | None] | None:
        """What has been taking long, and the share of it that is done, if that is known."""
        if self.loader.age > SLOW:
            return "Loading", self.loader.progress
        for task, name in self._tasks.items():
            if task.age > SLOW:
                return name, task.progress
        return next(filter(None, (model.activity for model in self.models)), None)

    def stop(self) -> None:
        """Cancel the activity."""
        if self.loader.busy:
            self.loader.cancel()
            self._announce()
        elif self._tasks:
            self._end_task(next(iter(self._tasks)))
        else:
            self.player.stop()

    def watch(self, owner: QObject, read: Callable[[], _Value], show: Callable[[_Value], object]) -> None:
        Watch(owner, self.changed, read, show)

    def apply(self, edit: Edit, gesture: Hashable = None) -> bool:
        """Whether anything changed. Edits of one gesture are one undo entry, until `end_gesture`."""
        before, continues = self.experiment, self.store.continues(gesture)
        try:
            changed = self.store.apply(edit, gesture)
        except InputError as error:
            self.say(str(error))
            return False
        if changed:
            self._dragging = continues
            self._after_edit(before)
        return changed

    def apply_when_ready(self, make: Callable[[], Edit], gesture: Hashable = None) -> None:
        """For an edit that takes time to prepare, such as loading data. `make` runs on a worker."""
        self.loader.run(make, lambda edit: self._on_ready(edit, gesture), wait=0.02)
        self._announce()

    def start_task(self, name: str, work: Callable[[], _Value], done: Callable[[_Value], object]) -> None:
        """Long work that edits do not cancel, such as an export. It shows its progress and can be stopped."""
        task = Background(self, name)
        self._tasks[task] = name
        task.refused.connect(self.say)
        task.ended.connect(lambda: self._end_task(task))
        task.run(work, done)
        self._announce()

    def end_gesture(self) -> None:
        self.store.end_gesture()
        self._dragging = False
        self._follow()

    def use_store(self, store: Store, playhead: Playhead) -> None:
        """Show another experiment, with its own undo history."""
        before, self.store, self._dragging = self.experiment, store, False
        self.loader.cancel()
        self.player.playhead = playhead
        self._after_edit(before)

    def undo(self) -> None:
        self._travel(self.store.undo)

    def redo(self) -> None:
        self._travel(self.store.redo)

    def choose(self, **changes: Any) -> None:
        """Change fields of the desk."""
        self.desk = replace(self.desk, **changes)
        self._announce()

    def say(self, text: str, level: Literal["trouble", "hint"] = "trouble") -> None:
        """A sentence in the strip on the canvas, until the next edit."""
        self.choose(message=Notice("message", text, level=level))

    def show_overlay(self, overlay: Overlay, shown: bool = True) -> None:
        others = tuple(each for each in self.desk.overlays if each is not overlay)
        self.choose(overlays=(*others, overlay) if shown else others)

    def point_at(self, position: tuple[float, float] | None) -> None:
        self.pointer = position
        self.pointer_moved.emit()

    def notices(self) -> list[Notice]:
        """About the active model, the most pressing first."""
        live, found = self.live, [self.desk.message] if self.desk.message else []
        if live.run:
            if self.player.playhead.step is not None or live.run.descent_obstacle:
                found += descent_notices(live.run, self.player.at_end)
            found += [*fit_notices(live.run), *(live.remarks if live.run.best else ())]
        elif live.stopped:
            found.append(_STOPPED)
        return found + source_notices(self.experiment.source.notes)

    def use_remedy(self, remedy: Remedy) -> None:
        if remedy.resumes and self.player.at_end:
            self.player.seek(self.player.total)
        for model in self.models:
            model.stopped = False
        self.apply(remedy.edit)
        self.player.play() if remedy.resumes else self._follow()

    def close(self) -> None:
        """Stops every worker and waits for it."""
        self.player.close()
        for model in self.models:
            model.close()
        self.loader.close()

    def _end_task(self, task: Background) -> None:
        del self._tasks[task]
        task.cancel()
        task.deleteLater()
        self._announce()

    def _on_ready(self, edit: Edit, gesture: Hashable) -> None:
        if not self.apply(edit, gesture):
            self._announce()

    def _travel(self, move: Callable[[], bool]) -> None:
        before = self.experiment
        self.loader.cancel()
        if move():
            self._dragging = False
            self._after_edit(before)

    def _after_edit(self, before: Experiment) -> None:
        data, desk = self.experiment.data, self.desk
        same_rows = len(data) == len(before.data) and data.features == before.data.features
        self.desk = replace(
            desk, label=min(desk.label, len(data.classes) - 1), marked=desk.marked * same_rows, message=None
        )
        if not same_rows:
            for model in self.models:
                model.remarks = [notice for notice in model.remarks if notice.code != "duplicates"]
        self._follow()

    def _follow(self) -> None:
        self._lead_models()
        self._announce()

    def _on_tick(self) -> None:
        """While pictures are coming, each announces the time as well."""
        pictures = [model.picture for model in self.models]
        self._lead_models()
        arrived = pictures != [model.picture for model in self.models]
        if arrived or not self.live.working or time.perf_counter() - self._announced_at > _QUIET_SECONDS:
            self._announce()

    def _lead_models(self) -> None:
        self._right_of_way.take()
        experiment = self.experiment
        while len(self.models) > len(experiment.models):
            self.models[-1].close()
            self.models.pop().deleteLater()
        while len(self.models) < len(experiment.models):
            self.models.append(LiveModel(self))
            self.models[-1].changed.connect(self._announce)
        self._following = True  # the announcement that follows covers whatever finishes on the way
        try:
            for model, settings in zip(self.models, experiment.models, strict=True):
                inputs = Inputs(experiment.data, experiment.split, settings)
                model.follow(inputs, experiment.viewport, self.player.playhead.step, self._dragging)
        finally:
            self._following = False

    def _announce(self) -> None:
        if not self._following:
            self._announced_at = time.perf_counter()
            self._right_of_way.take()
            self.player.keep_time(self.busy or any(model.working for model in self.models))
            self.changed.emit()
