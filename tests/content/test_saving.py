import errno
import os
import stat
import sys
import time
from pathlib import Path

import pytest

from designer.content import saving
from designer.content.saving import ChangedOnDisk, stamp_of, write_atomically
from designer.model.errors import BadFile

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs links and permission bits")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "cave.dungeon"
    path.write_bytes(b"old")
    return path


def untouched(path):
    return path.read_bytes() == b"old" and list(path.parent.iterdir()) == [path]


def failing(error):
    def fail(*_):
        raise error

    return fail


def test_a_file_is_replaced_and_nothing_is_left_beside_it(old):
    write_atomically(old, b"new")
    assert old.read_bytes() == b"new"
    assert list(old.parent.iterdir()) == [old]


@posix_only
def test_a_link_stays_a_link_and_permissions_are_kept(old):
    old.chmod(0o640)
    link = old.with_name("link")
    link.symlink_to(old.name)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert old.read_bytes() == b"new"
    assert stat.S_IMODE(old.stat().st_mode) == 0o640


def test_a_read_only_file_is_refused(old):
    old.chmod(0o444)
    with pytest.raises(BadFile, match="read-only"):
        write_atomically(old, b"new")
    assert untouched(old)


def test_a_full_disk_leaves_the_old_file_whole(old, monkeypatch):
    monkeypatch.setattr(os, "fsync", failing(OSError(errno.ENOSPC, "No space")))
    with pytest.raises(BadFile, match=r"cave\.dungeon: cannot be written: the disk is full"):
        write_atomically(old, b"new")
    assert untouched(old)


def test_an_interruption_leaves_the_old_file_whole(old, monkeypatch):
    monkeypatch.setattr(os, "fsync", failing(KeyboardInterrupt()))
    with pytest.raises(KeyboardInterrupt):
        write_atomically(old, b"new")
    assert untouched(old)


def test_a_locked_file_is_explained(old, monkeypatch):
    monkeypatch.setattr(saving, "_PAUSES", (0, 0))
    monkeypatch.setattr(Path, "replace", failing(PermissionError(errno.EACCES, "Denied")))
    with pytest.raises(BadFile, match="another program has it open"):
        write_atomically(old, b"new")
    assert untouched(old)


def test_a_folder_and_a_missing_folder_are_explained(tmp_path):
    with pytest.raises(BadFile, match="it is a folder"):
        write_atomically(tmp_path, b"new")
    with pytest.raises(BadFile, match="its folder does not exist"):
        write_atomically(tmp_path / "gone" / "cave.dungeon", b"new")


@pytest.mark.parametrize("step", ["open", "replace"])
@pytest.mark.parametrize("code", [errno.EACCES, errno.EBUSY])
def test_a_file_that_is_held_for_two_seconds_is_saved(old, monkeypatch, step, code):
    slept, real = [], getattr(Path, step)

    def held(*arguments, **named):
        if sum(slept) < 1.99:
            raise OSError(code, "Held")
        return real(*arguments, **named)

    monkeypatch.setattr(time, "sleep", slept.append)
    monkeypatch.setattr(Path, step, held)
    write_atomically(old, b"new")
    assert (old.read_bytes(), list(old.parent.iterdir())) == (b"new", [old])


def test_a_file_that_has_changed_is_not_written(old):
    write_atomically(old, b"mine", stamp_of(old))
    stamp = stamp_of(old)
    write_atomically(old, b"old")
    with pytest.raises(ChangedOnDisk):
        write_atomically(old, b"new", stamp)
    assert untouched(old)


@pytest.mark.parametrize(
    ("name", "contents", "hours", "stays"),
    [
        (".overfiend-00ff00ff00ff.tmp", b"%PDF", 2, False),
        (".overfiend-00ff00ff00ff.tmp", b"being written", 0, True),
        (".00ff00ff00ff.tmp", b'{\n  "overfiend": "dungeon",\n  "for', 2, False),
        (".00ff00ff00ff.tmp", b"", 2, False),
        (".00ff00ff00ff.tmp", b"", 0, True),
        (".00ff00ff00ff.tmp", b"another program's", 2, True),
        (".notes.tmp", b'{\n  "overfiend": "dungeon"', 2, True),
    ],
)
def test_only_our_own_stale_temporary_files_are_cleared(old, name, contents, hours, stays):
    left = old.with_name(name)
    left.write_bytes(contents)
    os.utime(left, (time.time() - hours * 3600,) * 2)
    write_atomically(old, b"new")
    assert left.exists() == stays
