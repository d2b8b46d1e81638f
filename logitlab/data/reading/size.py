"""Refusals of tables that are too large."""

from logitlab.errors import InputError
from logitlab.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise InputError(f"The table has more rows than the limit of {MAX_ROWS:,}.")
    if columns > MAX_COLUMNS:
        raise InputError(f"The table has more columns than the limit of {MAX_COLUMNS:,}.")
    if rows * columns > MAX_CELLS:
        raise InputError(f"The table has more cells than the limit of {MAX_CELLS:,}.")
