"""A report as CSV, as text for the clipboard, as HTML and as LaTeX. Users' text stays text in each."""

import io
import re
from collections.abc import Iterator
from html import escape

from logitlab.csv_style import PLAIN, CsvStyle
from logitlab.explain.report import Block, Report
from logitlab.export.points_csv import guarded
from logitlab.messages import tr
from logitlab.wording import MINUS, encodable, joined, script_of, without_isolates

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ufffe\uffff]")
_WORD_JOINER = "\u2060"  # invisible, yet a spreadsheet no longer sees a formula after it
# By script. The language picks the characters' forms.
_HTML_BODIES = {
    "": "<body>",
    "zh": '<body lang="zh-Hans">',
    "ko": '<body lang="ko" style="word-break:keep-all">',
}
_LATEX_PACKAGES = {"zh": r"\usepackage{ctex}", "ko": r"\usepackage{kotex}"}


def one_line(text: str) -> str:
    """Without what a file could not hold."""
    return " ".join(_CONTROLS.sub(" ", encodable(without_isolates(text))).split())


def spreadsheet_text(text: str) -> str:
    """Between tabs, so that a spreadsheet never runs it."""
    text = guarded(one_line(text))
    return f"'{text}" if text.startswith('"') else text


def _spreadsheet_rows(report: Report) -> Iterator[tuple[list[str], list[str]]]:
    """Each row's words, and then its numbers with every digit."""
    for block in report.blocks:
        if block.title:
            yield [block.title], []
        yield [text for title in block.header for text in title.exact], []
        for line in block.lines:
            yield [*line.name.exact], [text for entry in block.numbers_of(line) for text in entry.exact]
        yield [], []
    for note in (report.title, *report.above, *report.below):
        yield [note], []


def csv_bytes(report: Report, style: CsvStyle = PLAIN) -> bytes:
    text = io.StringIO()
    rows = (
        [*(guarded(one_line(each)) for each in words), *style.numbers(rest)]
        for words, rest in _spreadsheet_rows(report)
    )
    style.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # without a byte-order mark, Excel garbles what is not ASCII


def tabbed_text(report: Report) -> str:
    rows = ([*map(spreadsheet_text, words), *numbers] for words, numbers in _spreadsheet_rows(report))
    return "\n".join(map("\t".join, rows))


def _html(text: str) -> str:
    text = one_line(text)
    return _WORD_JOINER * (guarded(text) != text) + escape(text)


def _html_table(block: Block) -> str:
    rule = "1px solid #000"

    def row(tag: str, texts: list[str], edges: str, indent: int = 0) -> str:
        name = "&nbsp;" * indent + _html(texts[0])
        first = f'<{tag} style="text-align:left;padding:2px 8px;{edges}">{name}</{tag}>'
        # Spreadsheets read a hyphen as a minus sign, and a true minus sign as text.
        look = f"text-align:right;white-space:nowrap;padding:2px 8px;{edges}"
        others = (f'<{tag} style="{look}">{escape(text.replace(MINUS, "-"))}</{tag}>' for text in texts[1:])
        return f"<tr>{first}{''.join(others)}</tr>"

    rows = [row("th", [title.text for title in block.header], f"border-top:{rule};border-bottom:{rule}")]
    for line, texts in block.rows():
        edges = f"border-bottom:{rule}" * (line is block.lines[-1])
        rows.append(row("td", texts, edges, 4 * (line.kind == "level")))
    tag = "b" if script_of(block.title) else "i"  # Chinese and Korean have no italics
    title = f"<p><{tag}>{_html(block.title)}</{tag}></p>\n" * bool(block.title)
    return "\n".join([f'{title}<table style="border-collapse:collapse">', *rows, "</table>"])


def html_text(report: Report) -> str:
    above, below = ([f"<p>{_html(note)}</p>" for note in notes] for notes in (report.above, report.below))
    parts = [f"<p><b>{_html(report.title)}</b></p>", *above, *map(_html_table, report.blocks), *below]
    body = _HTML_BODIES[script_of("".join(parts))]
    return "\n".join([f'<html><head><meta charset="utf-8"></head>{body}', *parts, "</body></html>"])


_LATEX_SIGNS = str.maketrans(
    {sign: f"\\{sign}" for sign in "#$%&_{}"}
    | {sign: f"{{{sign}}}" for sign in "[]*"}  # after \\, these would begin its option
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\texttt{\char34}",
        "`": r"\textasciigrave{}",
        MINUS: "$-$",
        "·": r"$\cdot$",
        "χ": r"$\chi$",
        "≤": r"$\le$",
        "≥": r"$\ge$",
    }
)
_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"
_DIGITS = str.maketrans(_RAISED + _LOWERED, "0123456789" * 2)
_EXPONENT = re.compile(r"(?<=\d)e(?:\$(-)\$)?(\d+)")  # once it is LaTeX


def _latex(text: str) -> str:
    text = re.sub("-(?=-)", "-{}", one_line(text).translate(_LATEX_SIGNS))
    for digits, sign in ((_RAISED, "^"), (_LOWERED, "_")):
        text = re.sub(f"[{digits}]+", f"${sign}{{\\g<0>}}$", text)
    return text.translate(_DIGITS)


def _latex_number(text: str) -> str:
    return _EXPONENT.sub(r"${\\times}10^{\1\2}$", _latex(text))


def _latex_table(block: Block) -> Iterator[str]:
    if block.title:
        look = r"\textbf" if script_of(block.title) else r"\emph"
        yield rf"{look}{{{_latex(block.title)}}}\par\smallskip"
    yield r"\makebox[\linewidth]{%"  # one that is too wide goes into both margins alike
    yield rf"\begin{{tabular}}{{l{'r' * (len(block.header) - 1)}}}"
    yield r"\hline"
    yield " & ".join(_latex(title.text) for title in block.header) + r" \\"
    yield r"\hline"
    for line, (name, *numbers) in block.rows():
        first = {"level": r"\quad %s", "heading": r"\rlap{%s}"}.get(line.kind, "%s") % _latex(name)
        yield " & ".join([first, *map(_latex_number, numbers)]) + r" \\"
    yield r"\hline"
    yield r"\end{tabular}}\par\medskip"


def latex_bytes(report: Report) -> bytes:
    """A table to put into a document with \\input. It needs no package, except for Chinese or Korean."""
    lines = [
        r"\begin{table}[htbp]",
        r"\centering\footnotesize\setlength{\tabcolsep}{4pt}\renewcommand{\arraystretch}{1.25}",
        rf"\caption{{{_latex(report.title)}}}\smallskip",
        *(rf"{_latex(note)}\par\smallskip" for note in report.above),
        *(line for block in report.blocks for line in _latex_table(block)),
        rf"\parbox{{\linewidth}}{{{_latex(joined(report.below))}}}",
        r"\end{table}",
    ]
    if package := _LATEX_PACKAGES.get(script_of("".join(lines))):
        advice = tr("Put {package} in the document’s preamble, and compile it with XeLaTeX.", package=package)
        lines.insert(0, f"% {advice}")
    return "".join(f"{line}\n" for line in lines).encode()
