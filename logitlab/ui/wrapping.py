"""Text that a painter draws on several lines."""

from PySide6.QtGui import QFont, QTextLayout, QTextLine, QTextOption

from logitlab.line_breaks import unbroken, without_marks


def text_on(line: QTextLine, whole: str) -> str:
    units = whole.encode("utf-16-le", "surrogatepass")  # as Qt counts
    return units[2 * line.textStart() :][: 2 * line.textLength()].decode("utf-16-le", "surrogatepass")


def broken(text: str, font: QFont, width: float) -> str:
    """Already in lines, since the marks that keep Korean words whole would litter an SVG."""
    marked, option, lines = unbroken(text).replace("\n", "\N{LINE SEPARATOR}"), QTextOption(), []
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout = QTextLayout(marked, font)
    layout.setTextOption(option)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width - 1)  # so that the painter finds no line too long
        lines.append(without_marks(text_on(line, marked)).rstrip())
    layout.endLayout()
    return "\n".join(lines)
