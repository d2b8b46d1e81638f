"""The header of Weka's ARFF files. Their rows are read as those of any text table.

scipy.io.arff takes no text attributes and only ASCII values, and knows no limits or line numbers.
"""

import re
from collections.abc import Iterator

from logitlab.data.reading.assembly import check_shape
from logitlab.errors import input_error

RELATION = re.compile(r"(\s*%.*\n)*+\s*@relation\b", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""@attribute\s+(?:'(.+?)(?<!\\)'|"(.+?)"|([^\s{]+))\s*[{\w]""", re.IGNORECASE)
_COMMENT = re.compile(r"""^\s*%.*|\s%[^'"]*$""")


def read_names(lines: Iterator[str]) -> tuple[list[str], int]:
    """And the line of @data, which is the last that is read."""
    names: list[str] = []
    for number, line in enumerate(map(str.strip, lines), 1):
        if match := _ATTRIBUTE.match(line):
            names.append(match[1] or match[2] or match[3])
            check_shape(0, len(names))
        elif line.lower().startswith("@data") and names:
            return names, number
        elif line and not line.lower().startswith(("%", "@relation")):
            raise input_error("Row {row} of the ARFF file is neither an attribute nor @data.", row=number)
    raise input_error("The ARFF file has no @data line, so it holds no rows.")


def data_line(line: str) -> str:
    if line.lstrip().startswith("{"):
        raise input_error(
            "Sparse ARFF files cannot be read, so save this one with all its values, or as CSV."
        )
    return _COMMENT.sub("", line)
