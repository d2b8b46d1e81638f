"""pyreadstat, in a process of its own.

Some damaged files make it end its process, and while it reads, no other thread runs and Esc cannot stop it.
"""

import os
import pickle
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from logitlab.cancel import checkpoint
from logitlab.held_files import open_to_read
from logitlab.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS

FLAG = "--readstat"  # with this first, the bundled app runs `main`
_NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)  # or Windows would flash one


class Contents(NamedTuple):
    shape: tuple[int, int]
    cells: dict[str, NDArray[Any]]  # numbers or text; none, if the stated shape is past a limit
    labels: dict[str, dict[Any, str]]


def read_in_subprocess(path: Path, reader: str) -> Contents:
    """`reader` names one of pyreadstat's functions."""
    code = f"import sys, {__name__} as readstat; readstat.main(*sys.argv[1:])"  # untranslated
    start = [FLAG] if getattr(sys, "frozen", False) else ["-P", "-c", code]  # -P: no modules from the folder
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:  # a virus scanner may hold the result
        result = Path(folder, "contents")
        command = [sys.executable, *start, reader, str(path), str(result)]
        with subprocess.Popen(
            command, env=environment, stderr=subprocess.DEVNULL, creationflags=_NO_CONSOLE
        ) as child:
            try:
                while child.poll() is None:
                    checkpoint()
                    with suppress(subprocess.TimeoutExpired):
                        child.wait(0.05)
            finally:
                child.kill()
        return Contents(*pickle.loads(result.read_bytes()))


def main(reader: str, path: str, result: str) -> None:
    """Writes no result if the file is damaged."""
    import pyreadstat

    read = getattr(pyreadstat, reader)
    with suppress(Exception), open_to_read(Path(path)) as file:  # or the bundled app would show a traceback
        cells, about = {}, read(file, metadataonly=True, output_format="dict")[1]
        most = min(MAX_ROWS, MAX_CELLS // about.number_columns)
        if (about.number_rows or 0) <= most and about.number_columns <= MAX_COLUMNS:
            file.seek(0)
            cells, about = read(file, row_limit=most + 1, output_format="dict")  # not all state their rows
        arrays = {name: _array(cells.pop(name)) for name in list(cells)}
        shape = about.number_rows or 0, about.number_columns
        Path(result).write_bytes(pickle.dumps((shape, arrays, about.variable_value_labels)))


def _array(values: list[Any]) -> NDArray[Any]:
    """User-missing values come as None, like all other gaps."""
    if set(map(type, values)) <= {float, int, type(None)}:
        return np.array(values, float)
    return np.array(["" if value is None else str(value) for value in values], object)
