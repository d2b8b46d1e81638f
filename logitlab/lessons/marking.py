"""A class's hand-ins as a table of students by questions, and that table as CSV."""

import csv
import io
import os
import re
import time
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

from logitlab.cancel import checkpoint
from logitlab.csv_style import PLAIN, CsvStyle
from logitlab.errors import InputError, input_error
from logitlab.lessons.course import HAND_IN_SUFFIX
from logitlab.lessons.hand_in import HandIns, cover_of
from logitlab.lessons.judging import check_task, judge, stopping_after
from logitlab.lessons.lesson import Lesson, Progress, Step
from logitlab.lessons.plain_formula import plain_formula
from logitlab.lessons.scene_building import first_unfinished
from logitlab.lessons.text import Maths, agreeing, blanks, pieces
from logitlab.messages import tr, tr_as, tr_count
from logitlab.wording import encodable, joined

SECONDS_A_TASK = 10.0  # besides a few times what the teacher's own pictures take
_SECONDS_TO_READ, _TIMES_THE_TEACHERS = 20.0, 2
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")


class Mark(NamedTuple):
    text: str = ""  # what was answered, or how the task went. Empty without an answer
    is_right: bool | None = None  # None: it is not scored
    has_picture: bool = False
    is_flagged: bool = False  # whether the teacher should read why
    worded: str = ""  # the question as the student saw it, if it has been mended since


@dataclass(frozen=True)
class Row:
    file: Path
    name: str = ""
    time: str = ""
    marks: tuple[Mark, ...] = ()  # one a question, or none if the file could not be marked
    notes: tuple[str, ...] = ()

    @property
    def score(self) -> int | None:
        return sum(bool(mark.is_right) for mark in self.marks) if self.marks else None


@dataclass(frozen=True)
class MarkBook:
    hand_ins: HandIns
    questions: dict[int, Step]  # by their place in the lesson, from 0
    rows: tuple[Row, ...]
    notes: tuple[str, ...]  # about the lesson or the folder

    @property
    def out_of(self) -> int:
        return sum(map(is_scored, self.questions.values()))


def is_scored(step: Step) -> bool:
    return bool(step.goals) or step.reply in ("choice", "number")


def one_line(text: str) -> str:
    """Without line breaks, and without the unseen signs that reorder text or command a terminal."""
    return " ".join(_INVISIBLE.sub("", " ".join(encodable(text).split())).split())


def in_words(text: str) -> str:
    """A lesson's text without its markup."""
    parts = pieces(agreeing(text, {each: str(each) for each in blanks(text)}))
    return one_line("".join(plain_formula(p.latex) if isinstance(p, Maths) else str(p) for p in parts))


def why_unmarkable(lesson: Lesson) -> str | None:
    if lesson.is_homework:
        return tr("That is the students’ copy, which has no answers. Use your own lesson file.")
    if unfinished := first_unfinished(lesson):
        return tr("Finish step {step} first. {lack}", step=unfinished[0] + 1, lack=unfinished[1])
    return None if any(step.prompt for step in lesson.steps) else tr("The lesson has no question or task.")


def mark_all(lesson: Lesson, sources: Sequence[Path]) -> MarkBook:
    """Each source is a hand-in or a folder of them."""
    if refusal := why_unmarkable(lesson):
        raise InputError(refusal)
    questions = {index: step for index, step in enumerate(lesson.steps) if step.prompt}
    files, notes = _files_in(sources)
    seconds = dict[int, float]()  # each task has its own, so that an endless one costs no other its mark
    for index, step in questions.items():
        began = time.perf_counter()
        if step.goals and not (verdict := check_task(step)).is_good:
            notes.append(tr("Step {step}: {note}", step=index + 1, note=verdict.text))
        seconds[index] = SECONDS_A_TASK + _TIMES_THE_TEACHERS * (time.perf_counter() - began)
    hand_ins, rows = HandIns(lesson), []
    for place, file in enumerate(files):
        checkpoint(place / len(files))
        rows.append(_row(hand_ins, questions, file, seconds))
    names, twice = Counter(row.name.casefold() for row in rows), tr("Another hand-in has the same name.")
    rows = [
        replace(r, notes=(*r.notes, twice)) if r.name and names[r.name.casefold()] > 1 else r for r in rows
    ]
    rows.sort(key=lambda row: (not row.marks, row.name.casefold(), row.file))
    return MarkBook(hand_ins, questions, tuple(rows), tuple(notes))


def _files_in(sources: Sequence[Path]) -> tuple[list[Path], list[str]]:
    """With those one folder down, since a course's website often gives each student a folder."""
    files, others = dict[str, Path](), 0
    for source in sources:
        if not os.path.lexists(source):
            raise input_error("There is no file or folder “{name}”.", name=source)
        inside = [*source.glob("[!.]*"), *source.glob("[!.]*/[!.]*")] if source.is_dir() else None
        for file in [source] if inside is None else sorted(inside):
            if inside is None or file.suffix.lower() == HAND_IN_SUFFIX:
                files.setdefault(os.path.realpath(file), file)
            else:
                others += os.path.isfile(file)  # noqa: PTH113 (`Path.is_file` raises without permission)
    if not files:
        raise input_error("The folder holds no hand-ins: their names end in {suffix}.", suffix=HAND_IN_SUFFIX)
    passed_over = tr_count(
        "{count} other file was passed over, since its name does not end in {suffix}.",
        "{count} other files were passed over, since their names do not end in {suffix}.",
        others,
        suffix=HAND_IN_SUFFIX,
    )
    return list(files.values()), [passed_over] * bool(others)


def _row(hand_ins: HandIns, questions: dict[int, Step], file: Path, seconds: dict[int, float]) -> Row:
    row = Row(file)
    try:
        with stopping_after(_SECONDS_TO_READ, tr("It took too long to read.")):
            cover = cover_of(content := hand_ins.read(file))
            row = Row(file, one_line(cover.name), one_line(cover.time))
            progress, asked, unmatched = hand_ins.reading(content)
    except InputError as error:
        return replace(row, notes=(one_line(str(error)),))
    marks, notes = list[Mark](), [] if asked is None else [tr("It answers another version of this lesson.")]
    for index, step in questions.items():
        if asked is not None and index not in asked:
            mark = Mark(tr("Not marked: the student was asked something else."), is_flagged=True)
        else:
            mark = _mark(index, step, progress, seconds[index])
        if asked and index in asked and asked[index] != encodable(step.prompt):
            mark = mark._replace(worded=tr("It was worded “{prompt}”", prompt=in_words(asked[index])))
        for note in filter(None, (mark.is_flagged and mark.text, mark.worded)):
            notes.append(tr("Step {step}: {note}", step=index + 1, note=note))
        marks.append(mark)
    for prompt, answer in unmatched:
        words = in_words(prompt), one_line(answer)
        notes.append(tr("The answer to “{prompt}” was “{answer}”.", prompt=words[0], answer=words[1]))
    return replace(row, marks=tuple(marks), notes=tuple(notes))


def _mark(index: int, step: Step, progress: Progress, seconds: float) -> Mark:
    if (attempt := progress.attempts.get(index)) and not step.goals:
        return Mark(tr("A picture"), has_picture=True)
    if attempt:
        try:
            with stopping_after(seconds, tr("Not marked: it took too long to fit again.")):
                verdict = judge(step, attempt.scene)
        except InputError as error:
            return Mark(one_line(str(error)), has_picture=True, is_flagged=True)
        text = verdict.objection or (tr("Solved") if verdict.is_solved else tr("Not solved"))
        return Mark(text, verdict.is_solved, True, bool(verdict.objection))
    reply = progress.replies.get(index)
    if isinstance(reply, int):
        return Mark(
            f"{ascii_uppercase[reply - 1]}: {in_words(step.options[reply - 1])}", step.is_right(reply)
        )
    if reply and (text := one_line(reply)):
        return Mark(text, step.is_right(text))
    return Mark(is_right=False if is_scored(step) else None)


def csv_bytes(book: MarkBook, style: CsvStyle = PLAIN) -> bytes:
    """A scored question is 1 or 0, or empty if it has no mark. Any other is what the student wrote."""
    asked = [f"{index + 1}. {in_words(step.prompt)}" for index, step in book.questions.items()]
    lines: list[list[object]] = [
        [
            tr("Name"),
            tr_as("a student’s mark", "Score"),
            tr("Out of"),
            *asked,
            tr("Note"),
            tr("Time"),
            tr("File"),
        ]
    ]
    for row in book.rows:
        cells: list[object] = [""] * len(asked)
        for place, (step, mark) in enumerate(zip(book.questions.values(), row.marks, strict=False)):
            if mark.text and not (is_scored(step) or mark.is_flagged):
                cells[place] = mark.text
            elif mark.text and mark.is_right is not None:
                cells[place] = int(mark.is_right)
        score = (row.score, book.out_of) if row.marks else ("", "")
        lines.append([row.name, *score, *cells, joined(row.notes), row.time, one_line(row.file.name)])
    text = io.StringIO()
    style.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_guarded, line) for line in lines)
    return text.getvalue().encode("utf-8-sig")  # without that mark, Excel garbles what is not ASCII


def _guarded(cell: object) -> object:
    """So that a spreadsheet runs nothing, not even one that splits its lines at semicolons."""
    if not isinstance(cell, str):
        return cell

    def starts_formula(part: str) -> bool:
        return unicodedata.normalize("NFKC", part).lstrip(' "').startswith(tuple("=+-@"))

    return ";".join("'" * starts_formula(part) + part for part in cell.split(";"))
