"""A frame's scores in words, as they stand beside a canvas and above an exported one."""

from typing import NamedTuple

from logitlab.explain.picture import Picture
from logitlab.explain.uncertainty import interval_in_words
from logitlab.messages import tr
from logitlab.wording import percent, steady


class Reading(NamedTuple):
    name: str
    value: str


def frame_title(picture: Picture) -> str:
    run = picture.run
    if picture.frame.step is not None:
        return tr("At step {step:,}", step=picture.frame.step)
    if run.optimum is None:
        return tr(run.settings.estimator.title)
    return tr("Best fit") if run.has_optimum else tr("No best fit · one of many")


def loss_name(picture: Picture) -> str:
    """One-vs-one's is a mean over its duels, so it must not pass for the other schemes' loss."""
    formula = picture.frame.formula
    by_duels = formula and picture.run.settings.estimator.curve_kind(len(formula.trained_classes)) == "duels"
    return tr("duel loss") if by_duels else tr("loss")


def readings(picture: Picture) -> dict[str, Reading]:
    """Those of "train", "test" and "loss" that the frame has."""
    frame = picture.frame
    found = {"train": Reading(tr("train"), percent(frame.train_accuracy))}
    if frame.test_accuracy is not None:
        found["test"] = Reading(tr("test"), percent(frame.test_accuracy))
    if frame.loss is not None:
        found["loss"] = Reading(loss_name(picture), steady(frame.loss, 3))
    return found


def likely_range(picture: Picture) -> str:
    """Of the accuracy on new points, at 95%: a few test points decide little."""
    accuracy = picture.frame.test_accuracy
    return "" if accuracy is None else interval_in_words(accuracy, len(picture.run.split.test))
