"""Every text that a user reads is one whole message. `-k data/` checks one folder.

Words that are data and not a message, such as a column's or a key's name, end their line in `# untranslated`.
"""

import ast
import gettext
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from string import Formatter

import pytest

import logitlab
from logitlab import messages
from logitlab.messages import tr, tr_as, tr_count, tr_later
from tests.catalogues import MESSAGE_COUNTS

PACKAGE = Path(logitlab.__file__).parent
FILES = sorted(path.relative_to(PACKAGE).as_posix() for path in PACKAGE.rglob("*.py"))

WRITE_CODE = ("export/script", "export/table_docx", "export/table_text")
# Two words, a word beside a blank, or a capitalized word alone.
PROSE = re.compile(r"[A-Za-z]{2}[,.:;]? [A-Za-z]{2}|[a-z]{3} \0|\0 [a-z]{3}|^[A-Z][a-z]+[….:?!]?$")
STYLE_SHEET = re.compile(r"\b[a-z-]+: [^;]+;\s*(}|$|[a-z-]+: )")
FOR_PROGRAMMERS = re.compile(r"re\.\w+|TypeVar|ParamSpec|cast|.*log(ger|ging)?\.\w+|(?!Input)[A-Z]\w*Error")


def template(node: ast.AST) -> str | None:
    """The text of a literal, or of an f-string with a null for each blank."""
    if isinstance(node, ast.JoinedStr):
        return "".join(part.value if isinstance(part, ast.Constant) else "\0" for part in node.values)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def faults_of_call(call: ast.Call, name: str) -> Iterator[str]:
    given = call.args[: MESSAGE_COUNTS[name]]
    if any(isinstance(each, ast.JoinedStr | ast.BinOp) for each in given):
        yield "the message is put together from parts"
    elif all(isinstance(each, ast.Constant) for each in given):
        blanks = {field for each in given for _, field, _, _ in Formatter().parse(each.value)} - {None}
        keywords = {keyword.arg for keyword in call.keywords}
        if name == "tr_count":
            blanks.discard("count")
        if name != "tr_later" and None not in keywords and blanks != keywords:
            yield f"the blanks are {sorted(blanks)}, but the arguments are {sorted(keywords)}"
    elif name == "tr_later":
        yield "only a literal can be marked"


def with_messages_in_place(tree: ast.AST) -> ast.AST:
    """Puts the literal of `text = tr_later(…)` into the next statement, to have its blanks checked."""
    for node in ast.walk(tree):
        for first, second in pairwise(body if isinstance(body := getattr(node, "body", []), list) else []):
            if isinstance(first, ast.Assign) and ast.unparse(first.value).startswith("tr_later("):
                call = getattr(second, "exc", None) or getattr(second, "value", None)
                if re.match(
                    rf"(tr|input_error)\({ast.unparse(first.targets[0])},", ast.unparse(call or first)
                ):
                    call.args[0] = first.value.args[0]
    return tree


def faults(source: str, may_hold_code: bool = False) -> list[str]:
    lines, found = source.splitlines(), []

    def visit(node: ast.AST, at_import: bool) -> None:
        children = list(ast.iter_child_nodes(node))
        if isinstance(node, ast.Assert) or (isinstance(node, ast.Expr) and template(node.value)):
            return  # a docstring is such an expression
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__":
            return
        if isinstance(node, ast.Call):
            name = ast.unparse(node.func)
            if name in MESSAGE_COUNTS:
                found.extend(f"{node.lineno}: {fault}" for fault in faults_of_call(node, name))
                if at_import and name != "tr_later":
                    found.append(f"{node.lineno}: {name} is called at import, before a language is chosen")
                marked = [each for each in node.args[: MESSAGE_COUNTS[name]] if template(each) is not None]
                children = [child for child in children if child not in marked]
            elif FOR_PROGRAMMERS.fullmatch(name):
                return
        elif (text := template(node)) is not None:
            is_data = any("# untranslated" in line for line in lines[node.lineno - 1 : node.end_lineno])
            if PROSE.search(text) and not (is_data or may_hold_code or STYLE_SHEET.search(text)):
                found.append(f"{node.lineno}: not a message: {text[:60].replace(chr(0), '{}')!r}")
        types = [getattr(node, "annotation", None), getattr(node, "returns", None)]
        body = [node.body] if isinstance(node, ast.Lambda) else getattr(node, "body", [])
        is_function = isinstance(node, ast.FunctionDef | ast.Lambda)
        for child in children:
            is_part = isinstance(node, ast.JoinedStr) and isinstance(child, ast.Constant)
            if child not in types and not is_part:
                visit(child, at_import and not (is_function and child in body))

    visit(with_messages_in_place(ast.parse(source)), True)
    return found


@pytest.mark.parametrize("name", FILES)
def test_text_is_whole_messages(name):
    found = faults((PACKAGE / name).read_text("utf-8"), may_hold_code=name.startswith(WRITE_CODE))
    if found:
        pytest.fail("\n".join(f"logitlab/{name}:{fault}" for fault in found), pytrace=False)


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ('def f(): tr("Saved {name}.")', "the blanks"),
        ('def f(): tr("Saved {name}.", title=1)', "the blanks"),
        ('def f(): tr("Saved {}.", name=1)', "the blanks"),
        ('def f(): tr_count("A row", "{count} rows in {name}", 2)', "the blanks"),
        ('def f(): raise input_error("No {name}.")', "the blanks"),
        ('def f(): text = tr_later("No {name}."); return tr(text, title=1)', "the blanks"),
        ('def f(): tr(f"Saved {name}.")', "from parts"),
        ('def f(): tr("x" + name)', "from parts"),
        ("A = tr_later(name)", "only a literal"),
        ('def f(): raise InputError("No rows.")', "not a message"),
        ('def f(): label(f"{count} rows")', "not a message"),
        ('def f(): label("Zoom")', "not a message"),
        ('def f(): tr("In {place}.", place="the table")', "not a message"),
        ('def f(): tr("Play" if paused else name)', "not a message"),
        ('A = tr("Zoom")', "at import"),
        ('class A: title = tr("Zoom")', "at import"),
        ('@edit(tr("Zoom"))\ndef f(): pass', "at import"),
        ('def f(title=tr("Zoom")): pass', "at import"),
    ],
)
def test_each_fault_is_found(source, fault):
    (found,) = faults(source)
    assert fault in found


@pytest.mark.parametrize(
    "source",
    [
        'def f(a: "Table") -> "Table":\n    """Some words."""\n    assert a, "more words"',
        'def f(): tr_count("One row in {name}", "{count} rows in {name}", 2, name="x")',
        'A = {"zoom": tr_later("Zoom to {size}"), "late": lambda: tr("Zoom")}',
        'A = "QLabel { font-weight: bold; border: 1px solid red; }"',
        'A = "sepal length"  # untranslated',
    ],
)
def test_sound_code_passes(source):
    assert faults(source) == []


def test_a_catalogue_changes_words_order_and_plurals(monkeypatch):
    class Reversed(gettext.NullTranslations):
        def gettext(self, message):
            return {"{a} before {b}": "{b} 앞에 {a}"}[message]

        def ngettext(self, one, many, count):
            return "{count}행"

    assert [tr_count("{count} row", "{count} rows", count) for count in (1, 1000)] == ["1 row", "1,000 rows"]
    monkeypatch.setattr(messages, "_catalogue", Reversed())
    assert tr(tr_later("{a} before {b}"), a=1, b="{x}") == "{x} 앞에 1"
    assert tr_count("{count} row", "{count} rows", 1) == "1행"


def test_a_word_has_a_translation_for_each_sense():
    assert tr_as("a student’s mark", "Score") == tr("Score") == "Score"
    messages.speak("zh")
    assert (tr_as("a student’s mark", "Score"), tr("Score")) == ("成绩", "得分")


@pytest.mark.parametrize(
    ("name", "filled"),
    [
        ("良性", "把良性删除"),
        ("B", "把 B 删除"),
        ("“B”", "把“B”删除"),
        ("A 型", "把 A 型删除"),
        ("甲 乙", "把甲 乙删除"),
    ],
)
def test_chinese_has_a_space_only_beside_other_scripts(name, filled):
    assert tr("把 {name} 删除", name=name) == filled
    assert tr("{name} 삭제", name=name) == f"{name} 삭제"
