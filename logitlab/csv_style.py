"""How a CSV file that LogitLab writes separates cells and marks decimals."""

import csv
from collections.abc import Iterable
from typing import Any, NamedTuple, TextIO

from logitlab.typed_numbers import COMMA, POINT


class CsvStyle(NamedTuple):
    """Excel splits and reads a CSV by the computer's region, whatever the file holds."""

    separator: str = COMMA
    mark: str = POINT

    def writer(self, text: TextIO, **options: Any) -> Any:
        return csv.writer(text, delimiter=self.separator, **options)

    def numbers(self, values: Iterable[object]) -> Iterable[object]:
        """Each is a number, or the text of one."""
        return values if self.mark == POINT else [str(value).replace(POINT, self.mark) for value in values]


PLAIN, DECIMAL_COMMA = CsvStyle(), CsvStyle(";", COMMA)
