"""Moves the playhead: by the clock, by steps, or to wherever it is dragged."""

import time
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from logitlab.training.playhead import SPEEDS, Playhead
from logitlab.ui.live_model import LiveModel
from logitlab.ui.timers import timer

_FRAME_MS = 16


class Player(QObject):
    """For the UI thread. Its timer runs only while something plays or trains."""

    moved = Signal()
    ticked = Signal()  # time has passed, and perhaps moved the playhead on

    def __init__(self, parent: QObject, models: Callable[[], list[LiveModel]], playhead: Playhead) -> None:
        super().__init__(parent)
        self.playhead = playhead
        self._models = models
        self._ticked_at = 0.0
        self._timer = timer(self, _FRAME_MS, self._tick, repeats=True)

    @property
    def _descending(self) -> list[LiveModel]:
        return [model for model in self._models() if model.run and model.run.can_descend]

    @property
    def can_play(self) -> bool:
        return bool(self._descending)

    @property
    def finished(self) -> bool:
        """Whether every descent has been computed to its end."""
        return all(model.descent and model.descent.status for model in self._descending)

    @property
    def total(self) -> int:
        """The longest descent's last step, or its limit while it is still being computed."""
        return max(
            (
                model.descent.last_step if model.descent and model.descent.status else model.run.most_steps
                for model in self._descending
                if model.run
            ),
            default=0,
        )

    @property
    def ready(self) -> int:
        """The last step that every model can show."""
        unfinished = [
            model.descent for model in self._descending if not (model.descent and model.descent.status)
        ]
        return min(
            (max(descent.last_step, 0) if descent else 0 for descent in unfinished), default=self.total
        )

    @property
    def at_end(self) -> bool:
        step = self.playhead.step
        return step is not None and self.finished and step >= self.total

    def set(self, playhead: Playhead) -> None:
        if playhead.playing and not self.playhead.playing:
            self._ticked_at = time.perf_counter()
        self.playhead = playhead
        self.moved.emit()

    def play(self) -> None:
        """From where it is paused, or else from the start."""
        for model in self._models():
            model.stopped = False
        position = 0.0 if self.at_end else self.playhead.position or 0.0
        self.set(replace(self.playhead, position=position, playing=True))

    def pause(self) -> None:
        self.set(replace(self.playhead, playing=False))

    def toggle(self) -> None:
        self.pause() if self.playhead.playing else self.play()

    def seek(self, step: float) -> None:
        self.set(replace(self.playhead, position=float(min(max(step, 0), self.total)), playing=False))

    def restart(self) -> None:
        self.set(replace(self.playhead, position=0.0))

    def show_best(self) -> None:
        self.set(replace(self.playhead, position=None, playing=False))

    def step_by(self, offset: int) -> None:
        """From the best fit, forwards leads to the first step and backwards to the last."""
        step = self.playhead.step
        descents = [model.descent for model in self._descending if model.descent]
        longest = max(descents, key=lambda descent: descent.last_step, default=None)
        if step is None:
            self.seek(0 if offset > 0 else self.ready)
        elif longest and (longest.status or step < longest.last_step):
            self.seek(longest.kept_step(step, offset))
        else:
            self.seek(step + offset)

    def change_speed(self, offset: int, *, wrap: bool = False) -> None:
        index = SPEEDS.index(self.playhead.speed) + offset
        index = index % len(SPEEDS) if wrap else min(max(index, 0), len(SPEEDS) - 1)
        self.set(replace(self.playhead, speed=SPEEDS[index]))

    def stop(self) -> None:
        """Cancel the training, and stay on a step that it reached."""
        for model in self._models():
            model.stop()
        position = self.playhead.position
        self.set(replace(self.playhead, position=position and min(position, self.ready), playing=False))

    def keep_time(self, working: bool) -> None:
        wanted = self.playhead.playing or working
        if wanted != self._timer.isActive():
            self._timer.start() if wanted else self._timer.stop()

    def close(self) -> None:
        self.playhead = replace(self.playhead, playing=False)
        self._timer.stop()

    def _tick(self) -> None:
        now = time.perf_counter()
        seconds, self._ticked_at = min(now - self._ticked_at, 0.1), now
        if not self.playhead.playing or not all(model.current for model in self._models()):
            self.ticked.emit()  # the step that is waited for may have arrived
        elif not self.can_play:
            self.pause()
        elif not self.at_end:
            self.playhead = self.playhead.advanced(seconds, self.total, self.ready)
            self.ticked.emit()
        elif all(_reached_best(model) for model in self._descending):
            self.show_best()
        else:
            self.pause()


def _reached_best(model: LiveModel) -> bool:
    return bool(model.descent and model.descent.ends_in_fit)
