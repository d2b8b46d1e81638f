"""The live numbers that judge a model: its counts of outcomes, and its inference."""

from collections.abc import Callable

from logitlab.lessons.quantity import Quantity, Shown, Value, percentage
from logitlab.messages import tr_later


def _of_counts(read: Callable[[int, int, int], Value]) -> Callable[[Shown], Value]:
    """Of the second class's training points: those found, those missed, and the false alarms."""

    def of(shown: Shown) -> Value:
        if len(shown.run.data.classes) != 2:
            return None
        rows = shown.run.split.train
        real, called = shown.run.data.labels[rows] == 1, shown.frame.predictions[rows] == 1
        return read(int((real & called).sum()), int((real & ~called).sum()), int((~real & called).sum()))

    return of


def _share(part: int, rest: int) -> float | None:
    return part / (part + rest) if part + rest else None


STATISTICAL: dict[str, Quantity] = {
    "recall": percentage(tr_later("Recall"), _of_counts(lambda found, missed, _: _share(found, missed))),
    "precision": percentage(
        tr_later("Precision"), _of_counts(lambda found, _, alarms: _share(found, alarms))
    ),
    "missed": Quantity(tr_later("Misses"), _of_counts(lambda _, missed, __: missed), widest="00"),
    "false_alarms": Quantity(tr_later("False alarms"), _of_counts(lambda _, __, alarms: alarms), widest="00"),
}
