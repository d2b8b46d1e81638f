"""A frame's scores in words, as they stand beside a canvas and above an exported one."""

from math import floor, log10
from typing import NamedTuple

from logitlab.explain.equation import class_phrase
from logitlab.explain.picture import Picture
from logitlab.explain.uncertainty import interval_in_words
from logitlab.learn.logistic import Cost
from logitlab.learn.multiclass import OneVsOne, OneVsRest
from logitlab.messages import tr, tr_later
from logitlab.training.run import Run
from logitlab.wording import number, percent, steady


class Reading(NamedTuple):
    name: str
    value: str
    parts: str = ""  # of a sum, such as "= loss 0.241 + penalty 0.031"

    def __str__(self) -> str:
        return " ".join(self).rstrip()


def frame_title(picture: Picture) -> str:
    run = picture.run
    if picture.frame.step is not None:
        return tr("At step {step:,}", step=picture.frame.step)
    if run.end:
        return tr("End of training")
    if run.optimum is None:
        return tr(run.settings.estimator.title)
    if run.found_optimum:
        return tr("Best fit")
    return tr("Best fit not reached") if run.has_optimum else tr("No best fit · one of many")


def has_penalty(run: Run) -> bool:
    return run.settings.penalty != "none"


def loss_name(run: Run, *, of_one_classifier: bool = False) -> str:
    """Of the loss that is minimized, which must not pass for the plain one where it is another."""
    scheme = run.problem.scheme if run.problem else None
    is_weighted = run.settings.balanced and run.settings.uses("balanced")
    if isinstance(scheme, OneVsOne) and not of_one_classifier:
        return tr("weighted duel loss") if is_weighted else tr("duel loss")
    if isinstance(scheme, OneVsRest) and not of_one_classifier:
        return tr("weighted binary loss") if is_weighted else tr("binary loss")
    return tr("weighted loss") if is_weighted else tr("loss")


def cost_name(run: Run) -> str:
    """Without a penalty, the cost is only a loss."""
    return tr("cost") if has_penalty(run) else loss_name(run)


def cost_formula(run: Run, *, of_one_classifier: bool = False) -> str:
    loss = loss_name(run, of_one_classifier=of_one_classifier)
    return tr("cost = {loss} + penalty", loss=loss) if has_penalty(run) else loss


def written_sum(cost: Cost) -> tuple[str, str, str]:
    """The total, the loss and the penalty. The last takes up the rounding, so that they add up as written."""
    if not 0 < cost.total < 1e7:
        return steady(cost.total, 3), steady(cost.loss, 3), steady(cost.penalty, 3)
    decimals = 0 if cost.total >= 1000 else 3 if cost.total >= 0.01 else 1 - floor(log10(cost.total))
    total, loss = round(cost.total, decimals), round(cost.loss, decimals)

    def write(value: float) -> str:
        return f"{value:,.{decimals}f}" if decimals <= 5 else number(value, 2)

    return write(total), write(loss), write(total - loss)


def readings(picture: Picture) -> dict[str, Reading]:
    """Those of "train", "test" and "cost" that the frame has."""
    run, frame = picture.run, picture.frame
    found = {"train": Reading(tr("train"), percent(frame.train_accuracy))}
    if frame.test_accuracy is not None:
        found["test"] = Reading(tr("test"), percent(frame.test_accuracy))
    if frame.cost is not None:
        total, loss, penalty = written_sum(frame.cost)
        parts = tr("= {name} {loss} + penalty {penalty}", name=loss_name(run), loss=loss, penalty=penalty)
        found["cost"] = Reading(cost_name(run), total, parts if has_penalty(run) else "")
    return found


def baseline_in_words(run: Run) -> str:
    """What an accuracy must beat to mean anything."""
    label, train, test = run.baseline
    name = class_phrase(run.data, label)
    if test is None:
        return tr("always guessing {name}: {share}", name=name, share=percent(train))
    text = tr_later("always guessing {name}: train {train}, test {test}")
    return tr(text, name=name, train=percent(train), test=percent(test))


def likely_range(picture: Picture) -> str:
    """Of the accuracy on new points, at 95%: a few test points decide little."""
    accuracy, run = picture.frame.test_accuracy, picture.run
    return "" if accuracy is None else interval_in_words(accuracy, run.data.case_count(run.split.test))
