"""Whole files: read within the size limit, and written so that a failure leaves the old one as it was."""

import os
import secrets
import shutil
import stat
from contextlib import suppress
from pathlib import Path

from logitlab.errors import input_error
from logitlab.limits import check_bytes


def read_whole(path: Path) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise input_error("“{name}” is not a file.", name=path.name)
        check_bytes(status.st_size)
        return path.read_bytes()
    except OSError as error:
        raise input_error(
            "“{name}” cannot be read: {cause}.", name=path.name, cause=error.strerror
        ) from error


def write_atomically(path: Path, content: bytes) -> None:
    target = Path(os.path.realpath(path))  # through a link, so that the link stays one
    draft = target.parent / f".logitlab-{secrets.token_hex(6)}.tmp"
    try:
        if target.exists() and not os.access(target, os.W_OK):  # a rename would replace it regardless
            raise input_error("“{name}” could not be written: it is read-only.", name=path.name)
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # there is no old file, or the disk has no permissions
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise input_error(
            "“{name}” could not be written: {cause}.", name=path.name, cause=error.strerror or error
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()
