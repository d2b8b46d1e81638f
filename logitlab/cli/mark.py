"""`logitlab mark`: a class's hand-ins as a table, with a row a student and a column a question."""

import glob
import os
import sys
from pathlib import Path

from logitlab.atomic import write_atomically
from logitlab.cli.parser import Parser
from logitlab.errors import input_error
from logitlab.lessons.course import find_lesson
from logitlab.lessons.file_format import load
from logitlab.lessons.marking import csv_bytes, mark_all, one_line
from logitlab.messages import tr


def main(arguments: list[str]) -> int:
    parser = Parser("mark", tr("Mark hand-ins by fitting each student’s models again."))
    parser.add_argument("lesson", metavar="LESSON", help=tr("your own lesson file, with its answers"))
    parser.add_argument(
        "hand_ins", nargs="+", type=Path, metavar="HAND-IN", help=tr("a file, or a folder of them")
    )
    parser.add_argument(
        "-o", "--output", required=True, type=Path, metavar="OUT.csv", help=tr("the table to write")
    )
    parser.add_csv_style()
    options = parser.parse(arguments)
    output = options.output
    if output.suffix.lower() != ".csv":  # so it is neither the lesson nor a hand-in
        raise input_error("“{name}” must end in .csv.", name=output.name)
    if not os.path.isdir(output.parent):  # noqa: PTH112 (`Path.is_dir` raises on a name that is too long)
        raise input_error(
            "There is no folder “{folder}” to write “{name}” in.", folder=output.parent, name=output.name
        )
    book = mark_all(
        load(find_lesson(options.lesson)), [each for typed in options.hand_ins for each in _matching(typed)]
    )
    write_atomically(output, csv_bytes(book, options.csv_style))
    notes = [f"{one_line(row.file.name)}: {note}" for row in book.rows for note in row.notes]
    for note in (*book.notes, *notes):
        print(tr("logitlab: note: {note}", note=note), file=sys.stderr)
    marked = sum(bool(row.marks) for row in book.rows)
    print(tr("Hand-ins marked: {marked:,} of {all:,}.", marked=marked, all=len(book.rows)))
    return 0


def _matching(typed: Path) -> list[Path]:
    """The shells of Windows leave * and ? to the program. No name can hold them there."""
    if sys.platform != "win32" or not set("*?") & set(str(typed)):
        return [typed]
    return [Path(each) for each in sorted(glob.glob(str(typed).replace("[", "[[]")))] or [typed]  # noqa: PTH207
