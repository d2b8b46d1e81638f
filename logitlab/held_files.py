"""Files that another program holds open, which Windows lets nobody replace and sometimes nobody read.

A virus scanner or OneDrive lets go after a moment, so that is waited for. Excel does not, so that is said.
"""

import os
import sys
import time
from collections.abc import Callable
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO, TypeVar

from logitlab.cancel import checkpoint
from logitlab.messages import tr

_Result = TypeVar("_Result")

patience = ContextVar("patience", default=3.0)  # seconds; the window's thread sets its own
_BETWEEN_TRIES = 0.02  # seconds
_DENIED, _HELD = 5, (32, 33)  # Windows' error numbers. Replacing a held file gives the first
_FOR_EXCEL = (".csv", ".tsv", ".xlsx", ".xls", ".ods")

if sys.platform == "win32":
    import ctypes
    import msvcrt
    from ctypes import wintypes

    _READ, _SHARE_ALL, _EXISTING = 0x80000000, 7, 3
    _create_file = ctypes.WinDLL("kernel32", use_last_error=True).CreateFileW
    _create_file.restype = ctypes.c_ssize_t
    _create_file.argtypes = [wintypes.LPCWSTR, *[wintypes.DWORD, wintypes.DWORD, wintypes.LPVOID] * 2]

    def _open(path: Path, *, alone: bool = False) -> BinaryIO:
        """Python's own `open` is refused by any holder that may delete the file, and does not say why."""
        handle = _create_file(str(path), _READ, 0 if alone else _SHARE_ALL, None, _EXISTING, 0, None)
        if handle == -1:
            raise ctypes.WinError(ctypes.get_last_error())
        return os.fdopen(msvcrt.open_osfhandle(handle, os.O_RDONLY | os.O_NOINHERIT), "rb")

else:

    def _open(path: Path, *, alone: bool = False) -> BinaryIO:
        return path.open("rb")


def _code(error: OSError) -> int | None:
    return getattr(error, "winerror", None)


def patiently(action: Callable[[], _Result], codes: tuple[int, ...] = (_DENIED, *_HELD)) -> _Result:
    """Tries again for a while, if it fails as it does on a held file."""
    deadline = time.monotonic() + patience.get()
    while True:
        try:
            return action()
        except OSError as error:
            if _code(error) not in codes or time.monotonic() > deadline:
                raise
        time.sleep(_BETWEEN_TRIES)
        checkpoint()


def open_to_read(path: Path) -> BinaryIO:
    return patiently(lambda: _open(path), _HELD)


def is_held(path: Path) -> bool:
    try:
        if os.path.isfile(path):  # noqa: PTH113 (`Path.is_file` raises without permission)
            _open(path, alone=True).close()
    except OSError as error:
        return _code(error) in _HELD
    return False


def held_cause(path: Path) -> str:
    if path.suffix.lower() in _FOR_EXCEL:
        return tr("it is open in Excel or another program, so close it there and try again")
    return tr("it is open in another program, so close it there and try again")


def cause(error: OSError, path: Path) -> str:
    """Why the file could not be read or written, to follow a colon."""
    if _code(error) in _HELD or (_code(error) == _DENIED and is_held(path)):
        return held_cause(path)
    return (error.strerror or str(error)).rstrip(".")
