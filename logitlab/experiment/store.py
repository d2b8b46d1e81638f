"""The current experiment, and the earlier ones for undo."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from logitlab.data.dataset import Dataset
from logitlab.experiment.document import Experiment
from logitlab.experiment.edit import Edit, Label
from logitlab.experiment.unsaved import has_own_points, is_other_data

_MAX_ENTRIES = 2_000
_MAX_POINT_BYTES = 400_000_000


@dataclass(eq=False)
class Strand:
    """The work on one data set. Other data begins another strand, and Undo leads back into this one."""

    latest: Experiment
    kept: list[Dataset] = field(default_factory=list)  # its points, as a lesson holds them

    @property
    def has_loose_points(self) -> bool:
        """Whether the user has made points that are not kept."""
        return has_own_points(self.latest) and self.latest.data not in self.kept


class _Entry(NamedTuple):
    label: Label
    experiment: Experiment
    strand: Strand


class Store:
    """For one thread. Edits that name the same gesture, one after another, are undone together.

    Looking is not an action to undo: the open view and its choices make no entry, and stay through Undo.
    """

    def __init__(self, experiment: Experiment) -> None:
        assert experiment.viewport.plane is None, "the plane follows from the fit, and is not stored"
        self.strand = Strand(experiment, [experiment.data])
        self._past: list[_Entry] = []
        self._future: list[_Entry] = []
        self._gesture: Hashable = None

    @property
    def experiment(self) -> Experiment:
        return self.strand.latest

    @property
    def undo_label(self) -> str | None:
        return self._past[-1].label.text if self._past else None

    @property
    def redo_label(self) -> str | None:
        return self._future[-1].label.text if self._future else None

    @property
    def is_in_gesture(self) -> bool:
        return self._gesture is not None

    def continues(self, gesture: Hashable) -> bool:
        """Whether this gesture made the last edit, and has not ended."""
        return gesture is not None and gesture == self._gesture

    def apply(self, edit: Edit, gesture: Hashable = None) -> bool:
        """Whether anything changed. An edit that raises changes nothing."""
        edited = edit.apply(self.experiment)
        if edited == self.experiment:
            return False
        if edited.open_view is self.experiment.open_view:
            edited = self._with_open_view(edited)
        elif self._with_open_view(edited) == self.experiment:
            self.strand.latest = edited
            return True
        if not self.continues(gesture):
            self._past.append(_Entry(edit.label, self.experiment, self.strand))
            self._forget_oldest()
        if edit.starts_anew or is_other_data(self.experiment, edited):
            self.strand = Strand(edited)
        self.strand.latest, self._gesture = edited, gesture
        self._future.clear()
        return True

    def end_gesture(self) -> None:
        if self._gesture is not None and self._with_open_view(self._past[-1].experiment) == self.experiment:
            self._past.pop()  # it ended where it began
        self._gesture = None

    def undo(self) -> bool:
        return self._travel(self._past, self._future)

    def redo(self) -> bool:
        return self._travel(self._future, self._past)

    def _travel(self, source: list[_Entry], destination: list[_Entry]) -> bool:
        self.end_gesture()
        if not source:
            return False
        label, experiment, strand = source.pop()
        destination.append(_Entry(label, self.experiment, self.strand))
        strand.latest, self.strand = self._with_open_view(experiment), strand
        return True

    def _with_open_view(self, other: Experiment) -> Experiment:
        """The other, with the present open view. Marks are row numbers, so they go if the rows change."""
        view = self.experiment.open_view
        if view.marked and not _same_rows(self.experiment, other):
            view = replace(view, marked=())
        return other if other.open_view is view else replace(other, open_view=view)

    def _forget_oldest(self) -> None:
        del self._past[:-_MAX_ENTRIES]
        size, later = 0, None
        for index in range(len(self._past) - 1, 0, -1):
            data = self._past[index].experiment.data
            if data is not later:  # an edit that leaves the points alone shares them
                size += data.points.nbytes + data.labels.nbytes + data.table_rows.nbytes
            if size > _MAX_POINT_BYTES:
                del self._past[:index]
                return
            later = data


def _same_rows(one: Experiment, other: Experiment) -> bool:
    same_kind = (one.source.title, one.data.features) == (other.source.title, other.data.features)
    return same_kind and np.array_equal(one.data.table_rows, other.data.table_rows)
