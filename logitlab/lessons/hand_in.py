"""The `.logitwork` file: one student's name, replies and pictures. `docs/homework.md` describes each key."""

import codecs
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from logitlab.errors import InputError, cause_of, input_error
from logitlab.experiment.schema import SavedExperiment
from logitlab.lessons.homework import version_of
from logitlab.lessons.lesson import MAX_LESSON_STEPS, MAX_TEXT, Attempt, Lesson, Progress, Reply, Step
from logitlab.lessons.scene_building import SceneBuilder
from logitlab.lessons.scene_writing import SceneWriter, readable
from logitlab.lessons.schema import Change, Name, Text
from logitlab.messages import tr_later
from logitlab.wording import encodable

FORMAT = 1
_SPARE_BYTES, _SPARE_VALUES = 2_000_000, 300_000  # for the words, and for points that a student adds
_BYTES_A_VALUE = 40

StepNumber = Annotated[int, Meta(ge=1, le=MAX_LESSON_STEPS)]


class Cover(Struct, frozen=True):
    """Whose it is, and for which lesson."""

    logitlab_hand_in: Annotated[int, Meta(ge=1, le=FORMAT)]
    name: Name
    lesson: Name
    version: Name
    time: Name = ""  # by the student's own clock


class SavedAnswer(Struct, frozen=True, forbid_unknown_fields=True):
    step: StepNumber
    reply: int | Text | None = None
    solved: bool = False
    picture: Change | None = None  # how it differs from the step's


class SavedHandIn(Cover, frozen=True, forbid_unknown_fields=True):
    step: StepNumber = 1
    answers: Annotated[tuple[SavedAnswer, ...], Meta(max_length=MAX_LESSON_STEPS)] = ()
    experiments: Annotated[tuple[SavedExperiment, ...], Meta(max_length=MAX_LESSON_STEPS)] = ()


class _Header(Struct):
    logitlab_hand_in: Any = None


class HandIns:
    """Reads and writes those of one lesson, which may be the teacher's or the students' copy."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson, self.version = lesson, version_of(lesson)
        free = [step for step in lesson.steps if step.is_task and step.means & {"data", "points", "split"}]
        datasets = [step.scene.experiment.data for step in free]
        values = sum(data.points.size + 3 * len(data) for data in datasets)
        self.most_bytes = _SPARE_BYTES + _BYTES_A_VALUE * values
        self._most_values = _SPARE_VALUES + 2 * values

    def encode(self, progress: Progress) -> bytes:
        writer, answers = SceneWriter(), []
        for index, step in enumerate(self.lesson.steps):
            if attempt := progress.attempts.get(index):
                picture = writer.change(step.scene, attempt.scene)
                answers.append(SavedAnswer(index + 1, solved=attempt.solved, picture=picture))
            elif reply := progress.replies.get(index):
                text = encodable(reply)[:MAX_TEXT] if isinstance(reply, str) else reply
                answers.append(SavedAnswer(index + 1, text))
        time = datetime.now().astimezone().isoformat(" ", "seconds")
        cover = FORMAT, encodable(progress.name), encodable(self.lesson.title), self.version, time
        return readable(SavedHandIn(*cover, progress.step + 1, tuple(answers), tuple(writer.experiments)))

    def read(self, path: Path) -> bytes:
        return read_at_most(path, self.most_bytes)

    def decode(self, content: bytes, most_values: int | None = None) -> Progress:
        """Raises InputError for one that is damaged, or is of another lesson."""
        cover = cover_of(content)
        if cover.lesson != encodable(self.lesson.title):
            raise input_error("It answers another lesson, “{title}”.", title=cover.lesson)
        if cover.version != self.version:
            raise input_error("It answers another version of this lesson.")
        replies, attempts, steps = dict[int, Reply](), dict[int, Attempt](), self.lesson.steps
        with _refusing():
            saved = msgspec.json.decode(content, type=SavedHandIn)
            if any(each.source.table for each in saved.experiments):  # a few bytes can ask for a vast one
                raise input_error("It holds a whole table.")
            builder = SceneBuilder(saved.experiments, most_values or self._most_values)
            for answer in saved.answers:
                index = answer.step - 1
                if index >= len(steps) or index in {*replies, *attempts} or not _fits(answer, steps[index]):
                    raise input_error("Its answer to step {step} does not fit that step.", step=answer.step)
                if answer.picture is not None:
                    attempts[index] = Attempt(
                        builder.changed(steps[index].scene, answer.picture), answer.solved
                    )
                elif answer.reply:
                    replies[index] = answer.reply
        return Progress(saved.name, replies, attempts, min(saved.step, len(steps)) - 1)


def _fits(answer: SavedAnswer, step: Step) -> bool:
    if answer.picture is not None:
        return step.is_task and answer.reply is None
    if step.reply == "choice":
        return answer.reply in range(1, len(step.options) + 1)
    return bool(step.prompt) and not step.is_task and isinstance(answer.reply, str)


def cover_of(content: bytes) -> Cover:
    with _refusing():
        version = msgspec.json.decode(content, type=_Header).logitlab_hand_in if content[:1] == b"{" else None
    if not isinstance(version, int):
        raise input_error("It is not a LogitLab hand-in.")
    if version > FORMAT:
        raise input_error("It was made by a newer LogitLab, so update LogitLab to read it.")
    with _refusing():
        return msgspec.json.decode(content, type=Cover)


def read_at_most(path: Path, most_bytes: int) -> bytes:
    try:
        if not stat.S_ISREG(path.stat().st_mode):  # reading a pipe would wait for ever
            raise input_error("It is not a LogitLab hand-in.")
        with path.open("rb") as file:
            content = file.read(most_bytes + 1)
    except OSError as error:
        raise input_error("It could not be read: {cause}.", cause=error.strerror or error) from error
    check_size(content, most_bytes, tr_later("It is larger than this lesson’s limit of {limit:.1f} MB."))
    return content.removeprefix(codecs.BOM_UTF8).lstrip()


def check_size(content: bytes, most_bytes: int, refusal: str) -> None:
    if len(content) > most_bytes:
        raise input_error(refusal, limit=most_bytes / 1e6)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except (ValueError, RecursionError, InputError) as error:
        raise input_error("It is damaged: {cause}", cause=cause_of(error)) from error
