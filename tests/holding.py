"""Holding a file open, as other programs do on Windows."""

import sys
import threading
from contextlib import contextmanager

import pytest

windows_only = pytest.mark.skipif(sys.platform != "win32", reason="only Windows lets a program hold a file")

_READ, _WRITE, _DELETE = 0x80000000, 0x40000000, 0x10000
# What each does with the file, and what it lets others do: 1 is to read, 2 to write and 4 to delete.
HOLDERS = {
    "Excel": (_READ | _WRITE, 1),
    "Excel on OneDrive": (_READ | _WRITE | _DELETE, 1),
    "a virus scanner": (_READ, 3),
    "a backup": (_READ, 0),
}


@contextmanager
def held(path, by, seconds=None):
    """To the end of the block, or for so many seconds."""
    import _winapi

    handle = _winapi.CreateFile(str(path), *HOLDERS[by], 0, _winapi.OPEN_EXISTING, 0, 0)
    done = threading.Event()
    holder = threading.Thread(target=lambda: (done.wait(seconds), _winapi.CloseHandle(handle)))
    holder.start()
    try:
        yield
    finally:
        done.set()
        holder.join()
