import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from logitlab.atomic import read_whole, write_atomically
from logitlab.errors import InputError

pytestmark = pytest.mark.skipif(os.name != "posix", reason="it uses POSIX limits and permissions")

CHILD = """
import os, resource, sys
from pathlib import Path
from logitlab.atomic import write_atomically
from logitlab.errors import InputError
{hindrance}
try:
    write_atomically(Path(sys.argv[1]), b"new" * 100_000)
except InputError as error:
    print(ascii(str(error)))
"""
FULL = (
    "resource.setrlimit(resource.RLIMIT_FSIZE, (5_000, 5_000))"  # the write fails part-way, as on a full disk
)
NOT_ROOT = "os.getuid() or os.setuid(65534)"  # permissions do not bind root


@pytest.mark.parametrize(
    ("hindrance", "folder_mode", "file_mode", "words"),
    [
        (FULL, 0o777, 0o666, "too large"),
        (NOT_ROOT, 0o555, 0o666, "Permission denied"),
        (NOT_ROOT, 0o777, 0o444, "read-only"),
    ],
    ids=["full disk", "read-only folder", "read-only file"],
)
def test_a_failed_write_loses_nothing(hindrance, folder_mode, file_mode, words):
    with tempfile.TemporaryDirectory() as folder:  # another user cannot reach pytest's own folders
        path = Path(folder, "work.logitlab")
        path.write_bytes(b"old")
        path.chmod(file_mode)
        path.parent.chmod(folder_mode)
        said = subprocess.check_output(
            [sys.executable, "-c", CHILD.format(hindrance=hindrance), path], text=True
        )
        assert "could not be written" in said and words in said
        assert path.read_bytes() == b"old" and list(path.parent.iterdir()) == [path]


def test_a_link_and_the_permissions_stay(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.write_bytes(b"old")
    target.chmod(0o640)
    link.symlink_to(target)
    write_atomically(link, b"new")
    assert link.is_symlink() and read_whole(target) == b"new" and target.stat().st_mode & 0o777 == 0o640


def test_a_folder_is_neither_read_nor_replaced(tmp_path):
    with pytest.raises(InputError, match="not a file"):
        read_whole(tmp_path)
    with pytest.raises(InputError, match="could not be written"):
        write_atomically(tmp_path, b"new")
