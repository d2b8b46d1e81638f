"""An opened table is a record: its points change only once the user has unlocked it."""

from dataclasses import replace

from logitlab.errors import InputError
from logitlab.experiment.document import Experiment
from logitlab.experiment.edit import Edit, Label
from logitlab.messages import tr, tr_later


class LockedError(InputError):
    pass


def check_unlocked(experiment: Experiment) -> None:
    """For each edit that adds, moves, relabels or removes points."""
    if experiment.source.locked:
        raise LockedError(tr("This table is locked, so that a stray click cannot change your data."))


def set_lock(locked: bool) -> Edit:
    def change(experiment: Experiment) -> Experiment:
        source = experiment.source
        return replace(experiment, source=replace(source, locked=locked and source.is_own_table))

    return Edit(Label(tr_later("Lock the table") if locked else tr_later("Unlock the table")), change)
