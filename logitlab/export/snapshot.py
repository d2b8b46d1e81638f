"""What an export is made from: an experiment at one step."""

from copy import copy
from dataclasses import dataclass

from logitlab.errors import InputError
from logitlab.experiment.document import Experiment
from logitlab.training.run import Frame, Run


@dataclass(frozen=True)
class Snapshot:
    """Its methods may train, so they are for a worker."""

    experiment: Experiment
    step: int | None = None  # None for the best fit
    known: tuple[Run, ...] = ()  # they only save work

    def run(self, slot: int) -> Run:
        """The export's own, so that training it does not disturb the window."""
        inputs = (self.experiment.data, self.experiment.split, self.experiment.models[slot])
        known = next((run for run in self.known if run.is_of(*inputs)), None)
        run = copy(known) if known else Run(*inputs)
        if run.obstacle and run.obstacle.level == "trouble":
            raise InputError(run.obstacle.text)
        return run

    def fit(self, slot: int | None = None) -> tuple[Run, Frame | None]:
        """By default of the active model. There is no frame until there are points of two classes."""
        run = self.run(self.experiment.active if slot is None else slot)
        if self.step is not None and run.descent_obstacle and len(self.experiment.models) == 1:
            raise InputError(run.descent_obstacle.text)
        frame = run.frame(self.step)
        if frame is None and run.can_descend:
            run.new_descent().train()
            frame = run.frame(self.step)
        return run, frame
