"""Writing a file so that a failure leaves the old one whole."""

import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from logitlab.errors import InputError


def write_atomically(path: Path, content: bytes) -> None:
    target = path.resolve()  # through a link, so that the link stays one
    draft = target.with_name(f".logitlab-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise InputError(f"“{path.name}” could not be written: {error.strerror or error}.") from error
