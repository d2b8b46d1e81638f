"""The `.logitwork` file: one student's name, replies and pictures. `docs/homework.md` describes each key."""

import codecs
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct

from logitlab.errors import InputError, cause_of, input_error
from logitlab.experiment.schema import SavedExperiment
from logitlab.held_files import cause, open_to_read
from logitlab.lessons.homework import version_of
from logitlab.lessons.lesson import MAX_LESSON_STEPS, MAX_TEXT, Attempt, Lesson, Progress, Reply, Scene, Step
from logitlab.lessons.matching import Question, StepNumber, is_mended, matched, questions_of, same_option
from logitlab.lessons.scene_building import SceneBuilder
from logitlab.lessons.scene_writing import SceneWriter, readable
from logitlab.lessons.schema import Change, Name, Text
from logitlab.messages import tr, tr_later
from logitlab.wording import encodable

FORMAT = 1
_SPARE_BYTES, _SPARE_VALUES = 2_000_000, 300_000  # for the words, and for points that a student adds
_BYTES_A_VALUE = 40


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
    questions: Annotated[tuple[Question, ...], Meta(max_length=MAX_LESSON_STEPS)] = ()
    experiments: Annotated[tuple[SavedExperiment, ...], Meta(max_length=MAX_LESSON_STEPS)] = ()


class _Header(Struct):
    logitlab_hand_in: Any = None


class Reading(NamedTuple):
    """A hand-in in terms of the present lesson."""

    progress: Progress
    asked: dict[int, str] | None = None  # if it answers another version: its matching prompts, by step
    unmatched: tuple[tuple[str, str], ...] = ()  # other prompts, and the words that answered them


class HandIns:
    """Reads and writes those of one lesson, which may be the teacher's or the students' copy."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson, self.version = lesson, version_of(lesson)
        self._questions = questions_of(lesson)
        free = [step for step in lesson.steps if step.is_task and step.means & {"data", "points", "split"}]
        datasets = [step.scene.experiment.data for step in free]
        values = sum(data.points.size + 3 * len(data) for data in datasets)
        self.most_bytes = _SPARE_BYTES + _BYTES_A_VALUE * values
        self._most_values = _SPARE_VALUES + 2 * values

    def encode(self, progress: Progress) -> bytes:
        writer, answers = SceneWriter(), []
        for index, step in enumerate(self.lesson.steps):
            if attempt := progress.attempts.get(index):
                picture = writer.change(step.scene, _without_needless_data(step.scene, attempt.scene))
                answers.append(SavedAnswer(index + 1, solved=attempt.solved, picture=picture))
            elif reply := progress.replies.get(index):
                text = encodable(reply)[:MAX_TEXT] if isinstance(reply, str) else reply
                answers.append(SavedAnswer(index + 1, text))
        time = datetime.now().astimezone().isoformat(" ", "seconds")
        cover = FORMAT, encodable(progress.name), encodable(self.lesson.title), self.version, time
        work = progress.step + 1, tuple(answers), self._questions, tuple(writer.experiments)
        return readable(SavedHandIn(*cover, *work))

    def read(self, path: Path) -> bytes:
        return read_at_most(path, self.most_bytes)

    def decode(self, content: bytes, most_values: int | None = None) -> Progress:
        return self.reading(content, most_values).progress

    def reading(self, content: bytes, most_values: int | None = None) -> Reading:
        """Raises InputError for one that is damaged, or has no question of this lesson."""
        cover, title, steps = cover_of(content), encodable(self.lesson.title), self.lesson.steps
        if not is_mended(cover.lesson, title):
            raise input_error("It answers another lesson, “{title}”.", title=cover.lesson)
        with _refusing():
            saved = msgspec.json.decode(content, type=SavedHandIn)
            if any(each.source.table for each in saved.experiments):  # a few bytes can ask for a vast one
                raise input_error("It holds a whole table.")
        is_current = cover.version == self.version
        old = {each.step: each for each in (self._questions if is_current else saved.questions)}
        new = old if is_current else matched(list(old.values()), self._questions)
        if not (new or is_current):
            if cover.lesson != title:
                raise input_error("It answers another lesson, “{title}”.", title=cover.lesson)
            raise input_error("It answers another version of this lesson, and no question is the same.")
        replies, attempts, unmatched = dict[int, Reply](), dict[int, Attempt](), list[tuple[str, str]]()
        asked, seen = {now.step - 1: old[step].prompt for step, now in new.items()}, set[int]()
        builder = SceneBuilder(saved.experiments, most_values or self._most_values)
        with _refusing():
            for answer in saved.answers:
                was, now = old.get(answer.step), new.get(answer.step)
                if (
                    was is None
                    or answer.step in seen
                    or not _fits(answer, was, steps[now.step - 1] if now else None)
                ):
                    raise input_error("Its answer to step {step} does not fit that step.", step=answer.step)
                seen.add(answer.step)
                words = reply = answer.reply
                if isinstance(reply, int):
                    words, reply = was.options[reply - 1], same_option(reply, was, now) if now else None
                if now and answer.picture is not None:
                    scene = builder.changed(steps[now.step - 1].scene, answer.picture)
                    attempts[now.step - 1] = Attempt(scene, answer.solved and is_current)
                elif now and reply:
                    replies[now.step - 1] = reply
                elif answer.reply != "":
                    unmatched.append((was.prompt, str(words or tr("A picture"))))
                    if now:
                        del asked[now.step - 1]
        progress = Progress(saved.name, replies, attempts, min(saved.step, len(steps)) - 1)
        return Reading(progress, None if is_current else asked, tuple(unmatched))


def _without_needless_data(given: Scene, scene: Scene) -> Scene:
    """Merely unlocking a table is no reason to hand in all its points."""
    old, new = given.experiment, scene.experiment
    is_same = (old.data, old.split) == (new.data, new.split)
    return replace(scene, experiment=replace(new, source=old.source)) if is_same else scene


def _fits(answer: SavedAnswer, asked: Question, step: Step | None) -> bool:
    """Without a `step`, the question is no longer in the lesson."""
    if answer.picture is not None:
        return answer.reply is None and (step is None or step.is_task)
    if isinstance(answer.reply, int):
        return 1 <= answer.reply <= len(asked.options) and (step is None or step.reply == "choice")
    return answer.reply is not None and (step is None or not (step.is_task or step.reply == "choice"))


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
        with open_to_read(path) as file:
            content = file.read(most_bytes + 1)
    except OSError as error:
        raise input_error("It could not be read: {cause}.", cause=cause(error, path)) from error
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
