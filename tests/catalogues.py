"""Keeps the gettext catalogues in step with the code and the course: `python run.py languages [NEW_CODE]`."""

import ast
import io
import re
import sys
import tomllib
from collections import Counter
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, mofile, pofile

from logitlab.lessons import text as markup
from logitlab.lessons.course import WORDS, course

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "resources" / "logitlab_resources" / "languages"
TEMPLATE = FOLDER / "logitlab.pot"
# How many of the first arguments are messages.
MESSAGE_COUNTS = {"tr": 1, "tr_later": 1, "tr_count": 2, "tr_as": 2, "input_error": 1}


def messages_in_code():
    """A comment just above a message, beginning “Translators:”, goes with it."""
    for path in sorted((ROOT / "logitlab").rglob("*.py"), key=Path.as_posix):
        source = path.read_text("utf-8")
        lines, calls = (
            source.splitlines(),
            (n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.Call)),
        )
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            given = call.args[: MESSAGE_COUNTS.get(getattr(call.func, "id", ""), 0)]
            if given and all(isinstance(each, ast.Constant) for each in given):
                words = tuple(each.value for each in given)
                notes = re.findall("# Translators: (.*)", lines[call.lineno - 2])
                if call.func.id == "tr_as":
                    yield path, words[1], notes, words[0]
                else:
                    yield path, words if len(words) > 1 else words[0], notes, None


def messages_in_lessons():
    for path in course().values():
        lesson = tomllib.loads(path.read_text("utf-8"))
        for number, part in enumerate([lesson, *lesson["steps"]]):
            for key in filter(part.get, WORDS):
                yield path, part[key], [f"step {number}, {key}" if number else key], None


def template():
    """Without line numbers or dates, so that it changes only when a message does."""
    catalogue = Catalog(project="LogitLab")
    for path, words, notes, context in (*messages_in_code(), *messages_in_lessons()):
        place = f"lessons/{path.name}" if path.suffix == ".toml" else path.relative_to(ROOT).as_posix()
        message = catalogue.add(words, locations=[(place, None)], auto_comments=notes, context=context)
        message.flags.clear()  # Babel takes “70% of” for a printf format
    return catalogue


def read(path):
    with path.open("rb") as file:
        catalogue = pofile.read_po(file, abort_invalid=True)
    for message in catalogue:
        message.flags &= {"fuzzy"}
    return catalogue


def as_po(catalogue):
    written = io.BytesIO()
    pofile.write_po(written, catalogue, width=110, ignore_obsolete=True, omit_header=True)
    header = {"Project-Id-Version": "LogitLab", "Content-Type": "text/plain; charset=utf-8"}
    if catalogue.locale:
        header |= {"Language": catalogue.locale_identifier, "Plural-Forms": catalogue.plural_forms}
    lines = ['msgid ""', 'msgstr ""', *(f'"{key}: {value}\\n"' for key, value in header.items())]
    credit = catalogue.header_comment + "\n" if catalogue.locale else ""
    return (credit + "\n".join(lines) + "\n\n").encode() + written.getvalue().rstrip() + b"\n"


def compiled(catalogue):
    written = io.BytesIO()
    mofile.write_mo(written, catalogue)
    return written.getvalue()


def forms(text):
    return tuple(text) if isinstance(text, list | tuple) else (text or "",)


def placeholders(text, message):
    """All that a translation must keep, in any order."""
    if all(place.endswith(".toml") for place, _ in message.locations):
        pieces = [repr(piece) for piece in markup.pieces(text) if not isinstance(piece, str)]
        words = "".join(piece for piece in markup.pieces(text) if isinstance(piece, str))
        return Counter(pieces + re.findall(r"[{}]|\*\*", words))
    kept = {f"{{{name}:{spec}}}" for _, name, spec, _ in Formatter().parse(text) if name is not None}
    if any(place.startswith("logitlab/cli/") for place, _ in message.locations):  # argparse fills in %
        kept |= set(re.findall(r"%\(\w+\)\w|%[%sr]?", text))
    return Counter([*kept, *re.findall(r"&(?=\w)|[\n\t]", text)])


def fault(message):
    """Why a translation cannot be used, or None."""
    if not all(forms(message.string)):
        return "is missing"
    if message.fuzzy:
        return "needs work"
    english = [placeholders(each, message) for each in forms(message.id)]
    for index, text in enumerate(reversed(forms(message.string))):
        try:
            found = placeholders(text, message)
        except ValueError:
            return "has a brace without its pair"
        if found not in (english if index else english[-1:]):  # only a singular may leave the count out
            return f"differs in {', '.join(map(repr, (found - english[-1]) + (english[-1] - found)))}"
    return None


def faults(catalogue, wanted):
    had, needed = ({(each.context, forms(each.id)) for each in one} for one in (catalogue, wanted))
    found = [f"{each.id!r} is missing" for each in wanted if (each.context, forms(each.id)) not in had]
    for each in (each for each in catalogue if each.id):
        if (each.context, forms(each.id)) not in needed:
            found.append(f"{each.id!r} is no longer used")
        elif why := fault(each):
            found.append(f"{each.id!r} {why}")
    return found


def updated(catalogue, wanted):
    """A reworded message keeps its old translation, marked as needing work."""
    credit = catalogue.header_comment
    catalogue.update(wanted)
    catalogue.header_comment = credit
    for message in catalogue:
        message.flags &= {"fuzzy"}
        message.previous_id = []
    return catalogue


def save(catalogue, path):
    path.write_bytes(as_po(catalogue))
    usable = Catalog(catalogue.locale, project="LogitLab", fuzzy=False)
    for message in catalogue:
        if message.id and not fault(message):
            usable[message.id] = message
    if not path.with_suffix(".mo").exists() or translations(usable) != translations_in(
        path.with_suffix(".mo")
    ):
        path.with_suffix(".mo").write_bytes(compiled(usable))  # only then, since it holds the date


def translations(catalogue):
    def sense(message):  # Babel reads a compiled one as bytes
        return message.context.decode() if isinstance(message.context, bytes) else message.context

    return {(sense(each), forms(each.id)[0]): forms(each.string) for each in catalogue if each.id}


def translations_in(compiled_file):
    with compiled_file.open("rb") as file:
        return translations(mofile.read_mo(file))


def main(new_codes):
    wanted, failed = template(), False
    TEMPLATE.write_bytes(as_po(wanted))
    for path in sorted({*FOLDER.glob("*.po"), *(FOLDER / f"{code}.po" for code in new_codes)}):
        catalogue = (
            read(path) if path.exists() else Catalog(path.stem, header_comment=f"# LogitLab in {path.stem}.")
        )
        save(updated(catalogue, wanted), path)
        found = faults(catalogue, wanted)
        print(f"{path.name}: {len(found)} of {len(catalogue)} messages need work", *found[:20], sep="\n  ")
        failed |= bool(found)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
