"""Which questions of a mended lesson are still the ones that a student answered."""

import hashlib
import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from logitlab.cancel import checkpoint
from logitlab.lessons.homework import models_of, point_bytes, students_copy
from logitlab.lessons.lesson import MAX_LESSON_STEPS, MAX_OPTIONS, Lesson, Step
from logitlab.lessons.schema import Name, Prompt
from logitlab.wording import encodable

StepNumber = Annotated[int, Meta(ge=1, le=MAX_LESSON_STEPS)]

_ALIKE = 0.75  # the share of their letters that a text and its mended form have in common, at least
_NUMBER = re.compile(r"(?:(?<!\w)[-−])?\d+(?:[.,]\d+)*")


class Question(Struct, frozen=True, forbid_unknown_fields=True):
    """As the student saw it."""

    step: StepNumber
    prompt: Prompt
    basis: Name  # a digest of what, besides the words, its answer depends on
    title: Name = ""
    options: Annotated[tuple[Name, ...], Meta(max_length=MAX_OPTIONS)] = ()


def questions_of(lesson: Lesson) -> tuple[Question, ...]:
    """From the students' copy, so that they tell nothing of the answers."""
    return tuple(
        Question(
            place,
            encodable(step.prompt),
            _basis(step),
            encodable(step.title),
            tuple(map(encodable, step.options)),
        )
        for place, step in enumerate(students_copy(lesson).steps, 1)
        if step.prompt
    )


def _basis(step: Step) -> str:
    """A sentence is only read, and a task is judged by its present goals. Other numbers ask another thing."""
    checkpoint()
    if step.reply == "sentence":
        return step.reply
    experiment = step.scene.experiment
    asked = "task" if step.is_task else [step.reply, _NUMBER.findall(f"{step.text} {step.prompt}")]
    features, marked = list(map(encodable, experiment.data.features)), experiment.open_view.marked[:1]
    shown = [asked, features, list(map(int, marked)), models_of(experiment), step.scene.show]
    content = msgspec.json.encode(shown, order="sorted") + point_bytes(experiment)
    return hashlib.sha256(content).hexdigest()[:16]


def _likeness(old: str, new: str) -> float:
    checkpoint()
    return 1.0 if old == new else SequenceMatcher(None, old.casefold(), new.casefold(), False).ratio()


def is_mended(old: str, new: str) -> bool:
    """Whether it is the same text but for a slip. “Week 4” is no mended “Week 3”."""
    return _NUMBER.findall(old) == _NUMBER.findall(new) and _likeness(old, new) >= _ALIKE


def matched(asked: Sequence[Question], now: Sequence[Question]) -> dict[int, Question]:
    """The present questions, by the steps at which they were asked. The most alike are paired first."""
    pairs = [
        (likeness, old.title == new.title, -abs(old.step - new.step), old, new)
        for old in asked
        for new in now
        if old.basis == new.basis and (likeness := _likeness(old.prompt, new.prompt)) >= _ALIKE
    ]
    found = dict[int, Question]()
    for *_, old, new in sorted(pairs, key=lambda pair: pair[:3], reverse=True):
        if old.step not in found and new not in found.values():
            found[old.step] = new
    return found


def same_option(chosen: int, old: Question, new: Question) -> int | None:
    """Options count from 1. One that was mended must have kept its place, and be no other old option."""
    words, in_place = old.options[chosen - 1], "".join(new.options[chosen - 1 : chosen])
    if words == in_place or (
        words not in new.options and in_place not in old.options and is_mended(words, in_place)
    ):
        return chosen
    return new.options.index(words) + 1 if words in new.options else None
