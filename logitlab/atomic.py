"""Whole files: read within the size limit, and written so that a failure leaves the old one as it was."""

import hashlib
import os
import secrets
import shutil
import stat
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from logitlab.errors import InputError, input_error
from logitlab.held_files import cause, held_cause, is_held, open_to_read, patiently
from logitlab.limits import check_bytes


@dataclass(eq=False)
class KnownFile:
    """A file, with a digest of what it held when it was last read or written here."""

    path: Path
    digest: str | None = None

    @classmethod
    def at(cls, path: Path) -> Self:
        """Call it before reading, so that a change in between counts as one."""
        return cls(path.absolute(), _digest_of(path))

    def note(self, content: bytes) -> None:
        self.digest = hashlib.sha256(content).hexdigest()

    def has_changed(self) -> bool:
        """A file that is gone has nothing to lose. Times are no guide, since syncing alters them."""
        if not os.path.isfile(self.path):  # noqa: PTH113
            return False
        if (digest := _digest_of(self.path)) is None and is_held(self.path):
            raise _not_written(self.path, held_cause(self.path))
        return digest != (self.digest or "")


def _digest_of(path: Path) -> str | None:
    with suppress(InputError):
        return hashlib.sha256(read_whole(path)).hexdigest()
    return None


def is_same_file(one: Path, other: Path) -> bool:
    """Also through a link, or in other capitals where the disk ignores them."""
    with suppress(OSError):
        return one.samefile(other)
    return False


def read_whole(path: Path) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise input_error("“{name}” is not a file.", name=path.name)
        check_bytes(status.st_size)
        with open_to_read(path) as file:
            return file.read()
    except OSError as error:
        raise input_error(
            "“{name}” cannot be read: {cause}.", name=path.name, cause=cause(error, path)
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
        patiently(lambda: draft.replace(target))
    except OSError as error:
        raise _not_written(path, cause(error, path)) from error
    finally:
        remove(draft)


def remove(path: Path) -> None:
    """If it is there, and can be removed."""
    with suppress(OSError):
        patiently(path.unlink)


def _not_written(path: Path, cause: str) -> InputError:
    return input_error("“{name}” could not be written: {cause}.", name=path.name, cause=cause)
