import errno
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from logitlab.atomic import is_same_file, read_whole, write_atomically
from logitlab.data.opening import open_file
from logitlab.errors import InputError
from logitlab.held_files import patience
from logitlab.lessons.file_format import load
from logitlab.lessons.hand_in import read_at_most
from tests.holding import HOLDERS, held, windows_only
from tests.wine import not_under_wine

posix_only = pytest.mark.skipif(os.name != "posix", reason="it uses POSIX limits and permissions")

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


@pytest.fixture
def old(tmp_path):
    """A file, with little patience for whoever holds it."""
    (path := tmp_path / "marks.csv").write_bytes(b"old")
    before = patience.set(0.05)
    yield path
    patience.reset(before)


@posix_only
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


@windows_only
@pytest.mark.parametrize("words", ["No space", "read-only"])
def test_a_failed_write_loses_nothing_on_windows(old, monkeypatch, words):
    def fill_the_disk(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    old.chmod(0o444) if words == "read-only" else monkeypatch.setattr(os, "fsync", fill_the_disk)
    with pytest.raises(InputError, match=f"could not be written: .*{words}"):
        write_atomically(old, b"new")
    assert old.read_bytes() == b"old" and list(old.parent.iterdir()) == [old]


@windows_only
def test_a_folder_that_takes_no_new_file_loses_nothing_on_windows(old, monkeypatch):
    """Wine has no access lists, so the refusal is a stand-in."""
    real_open = Path.open

    def refuse_new_files(path, *arguments, **options):
        if not path.exists():
            raise PermissionError(errno.EACCES, "Permission denied")
        return real_open(path, *arguments, **options)

    monkeypatch.setattr(Path, "open", refuse_new_files)
    with pytest.raises(InputError, match="could not be written: Permission denied"):
        write_atomically(old, b"new")
    assert old.read_bytes() == b"old" and list(old.parent.iterdir()) == [old]


@windows_only
@pytest.mark.parametrize("name", ["a?.csv", "a|b.csv", "gone/a.csv", "a" * 300])
def test_a_name_that_windows_cannot_have_is_refused(old, name):
    with pytest.raises(InputError, match="could not be written"):
        write_atomically(old.parent / name, b"new")
    assert list(old.parent.iterdir()) == [old]


@windows_only
def test_other_capitals_name_the_same_file(old):
    assert is_same_file(old, old.with_name("MARKS.CSV"))
    write_atomically(old.with_name("MARKS.CSV"), b"new")
    assert read_whole(old) == b"new" and len(list(old.parent.iterdir())) == 1


@windows_only
@pytest.mark.parametrize("holder", HOLDERS)
def test_a_held_file_is_left_whole_and_the_cause_is_named(old, holder):
    with held(old, holder), pytest.raises(InputError, match="could not be written: it is open in Excel"):
        write_atomically(old, b"new")
    assert old.read_bytes() == b"old" and list(old.parent.iterdir()) == [old]


@windows_only
@pytest.mark.parametrize("holder", HOLDERS)
def test_a_file_that_is_briefly_held_is_waited_for(old, holder):
    patience.set(60)
    with held(old, holder, seconds=0.2):
        write_atomically(old, b"new")
    with held(old, holder, seconds=0.2):
        assert read_whole(old) == b"new"


@windows_only
@pytest.mark.parametrize("read", [read_whole, load, lambda path: read_at_most(path, 100)])
def test_a_file_that_nobody_may_read_says_why(old, read):
    with held(old, "a backup"), pytest.raises(InputError, match="be read: it is open in Excel or another"):
        read(old)


@windows_only
def test_a_header_row_can_be_chosen_while_excel_has_the_table(old):
    old.write_bytes(b"a,b\n1,2\n3,4,5,6\n7,8\n9,0\n")
    with held(old, "Excel on OneDrive"):
        assert open_file(old).problem.startswith("Row 3 has 4 cells")


@posix_only
def test_a_link_and_the_permissions_stay(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.write_bytes(b"old")
    target.chmod(0o640)
    link.symlink_to(target)
    write_atomically(link, b"new")
    assert link.is_symlink() and read_whole(target) == b"new" and target.stat().st_mode & 0o777 == 0o640


@windows_only
@not_under_wine("makes no symbolic links")
def test_a_link_stays_on_windows(old):
    try:
        (link := old.with_name("link")).symlink_to(old)
    except OSError:
        pytest.skip("only an administrator may make a link")
    write_atomically(link, b"new")
    assert link.is_symlink() and read_whole(old) == b"new"


def test_a_folder_is_neither_read_nor_replaced(old, tmp_path):
    with pytest.raises(InputError, match="not a file"):
        read_whole(tmp_path)
    with pytest.raises(InputError, match="could not be written"):
        write_atomically(tmp_path, b"new")
