"""The header of Weka's ARFF files. Their rows are read as those of any text table.

scipy.io.arff takes no text attributes and only ASCII values, and knows no limits or line numbers.
"""

import csv
import re
from collections.abc import Iterator

from logitlab.data.reading.assembly import check_shape
from logitlab.errors import input_error

RELATION = re.compile(r"(\s*%.*\n)*+\s*@relation\b", re.IGNORECASE)
_ATTRIBUTE = re.compile(
    r"""@attribute\s+(?:'(.+?)(?<!\\)'|"(.+?)"|([^\s{]+))\s*(?:\{(.*)\}|\w+)""", re.IGNORECASE
)


def read_attributes(lines: Iterator[str]) -> tuple[list[tuple[str, list[str]]], int]:
    """Each column's name with the values that it declares, and the line of @data, which is the last read."""
    attributes: list[tuple[str, list[str]]] = []
    for number, line in enumerate(map(str.strip, lines), 1):
        if match := _ATTRIBUTE.match(line):
            declared = match[4] or ""
            values = next(csv.reader([declared], quotechar=quote_of(declared), skipinitialspace=True))
            attributes.append((match[1] or match[2] or match[3], values))
            check_shape(0, len(attributes))
        elif line.lower().startswith("@data") and attributes:
            return attributes, number
        elif line and not line.lower().startswith(("%", "@relation")):
            raise input_error("Row {row} of the ARFF file is neither an attribute nor @data.", row=number)
    raise input_error("The ARFF file has no @data line, so it holds no rows.")


def quote_of(text: str) -> str:
    return '"' if re.search(r'(?m)(^|,) *"', text) else "'"


def data_line(line: str) -> str:
    if line.lstrip().startswith("{"):
        raise input_error(
            "Sparse ARFF files cannot be read, so save this one with all its values, or as CSV."
        )
    return "" if line.lstrip().startswith("%") else line
