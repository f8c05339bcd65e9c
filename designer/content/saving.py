"""Writing a file so that, whatever goes wrong, it is either all new or just as it was."""

import errno
import os
import re
import secrets
import stat
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from designer.content.folders import user_folder
from designer.model.errors import BadFile

_READ_ONLY = "it is read-only. Save under another name, or make it writable."
_LOCKED = "another program has it open. Close it there, or save under another name."
_FORBIDDEN = "you may not write in its folder. Choose another."
_CAUSES = {
    errno.ENOENT: "its folder does not exist",
    errno.ENOTDIR: "its folder does not exist",
    errno.ENOSPC: "the disk is full. Free some space, or save somewhere else.",
    errno.EDQUOT: "your share of the disk is full. Free some space, or save somewhere else.",
    errno.EROFS: "the disk is read-only. Save somewhere else.",
    errno.ENAMETOOLONG: "the name is too long",
    errno.EINVAL: "the name has a character that this disk does not allow",
    errno.EACCES: _FORBIDDEN,
    errno.EPERM: _FORBIDDEN,
    errno.EBUSY: _LOCKED,
}
_PAUSES = (0.02, 0.03, 0.05, *[0.1] * 19)
"""Two seconds in all."""
_TEMPORARY = re.compile(r"\.(?P<signed>overfiend-)?[0-9a-f]{12}\.tmp")
_OWN_START = b'{\n  "overfiend": "'
_STALE_SECONDS = 3600

T = TypeVar("T")
Stamp = tuple[int, ...]
"""Differs whenever a file has been written. It is empty if there is no file."""


class ChangedOnDisk(BadFile):
    def __init__(self, file: object) -> None:
        super().__init__(file, "something else has just changed it. Try again.")


def stamp_of(path: Path | str) -> Stamp:
    try:
        status = Path(path).stat()
    except (OSError, ValueError):
        return ()
    return status.st_mtime_ns, status.st_size, status.st_ino


def has_changed(path: Path | str, since: Stamp) -> bool:
    """Whether something else has written it. A deleted file has nothing left to lose."""
    return stamp_of(path) not in (since, ())


def write_atomically(path: Path | str, data: bytes, unchanged_since: Stamp | None = None) -> None:
    """A symbolic link stays one, and permissions are kept.

    Raises `BadFile` if it cannot, or `ChangedOnDisk` if the file no longer has the given stamp.
    """
    try:
        target = Path(os.path.realpath(path))
        mode = with_retries(lambda: _mode_to_keep(path, target))
        temporary = with_retries(lambda: _write_temporary(target.parent, data, mode))
        try:
            _rename(path, temporary, target, unchanged_since)
        except BaseException:
            _remove(temporary)
            raise
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0, error.strerror or str(error))
        raise _refusal(path, cause) from error
    _settle(target.parent)
    _clear_stale_temporaries(target)


def write_both(small: Path, small_data: bytes, large: Path, large_data: bytes) -> None:
    """Both files or neither. The small one goes first, as it can be put back on a full disk."""
    target = Path(os.path.realpath(small))
    try:
        before = with_retries(target.read_bytes) if target.is_file() else None
    except OSError as error:
        raise _refusal(small, error.strerror or str(error)) from error
    write_atomically(small, small_data)
    try:
        write_atomically(large, large_data)
    except BaseException:
        if before is None:
            _remove(target)
        else:
            write_atomically(small, before)
        raise


def with_retries(step: Callable[[], T]) -> T:
    """A virus scanner or OneDrive holds a file for a moment, so try for two seconds."""
    for pause in _PAUSES:
        try:
            return step()
        except (OSError, BadFile) as error:
            if not _is_held(error.__cause__ if isinstance(error, BadFile) else error):
                raise
        time.sleep(pause)
    return step()


def _is_held(error: BaseException | None) -> bool:
    """Windows reports a file that another program holds as one that is forbidden."""
    busy = isinstance(error, OSError) and error.errno == errno.EBUSY
    return busy or isinstance(error, PermissionError)


def _refusal(path: Path | str, cause: str) -> BadFile:
    return BadFile(path, f"cannot be written: {cause}")


def _mode_to_keep(path: Path | str, target: Path) -> int | None:
    """Renaming would replace a read-only file or a device without complaint, so look first."""
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode):
        raise _refusal(path, "it is a folder" if stat.S_ISDIR(mode) else "it is not a plain file")
    if not mode & 0o222 or not os.access(target, os.W_OK):
        raise _refusal(path, _READ_ONLY)
    return stat.S_IMODE(mode)


def _write_temporary(folder: Path, data: bytes, mode: int | None) -> Path:
    # The name is short and its own, so that it fits wherever the target's does.
    temporary = folder / f".overfiend-{secrets.token_hex(6)}.tmp"
    file = temporary.open("xb")
    try:
        with file:
            if mode is not None:
                # Memory sticks and some network disks have no permissions to set.
                with suppress(OSError):
                    temporary.chmod(mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        _remove(temporary)
        raise
    return temporary


def _rename(path: Path | str, temporary: Path, target: Path, unchanged_since: Stamp | None) -> None:
    def attempt() -> None:
        if unchanged_since is not None and has_changed(target, unchanged_since):
            raise ChangedOnDisk(path)
        temporary.replace(target)

    try:
        with_retries(attempt)
    except PermissionError as error:
        raise _refusal(path, _LOCKED) from error


def _remove(temporary: Path) -> None:
    with suppress(OSError):
        with_retries(temporary.unlink)


def _clear_stale_temporaries(written: Path) -> None:
    """Those that a crash left. Their age is by the disk's own clock, which may not be ours."""
    with suppress(OSError):
        long_ago = written.stat().st_mtime - _STALE_SECONDS
        for path in written.parent.glob(".*.tmp"):
            with suppress(OSError):
                status = path.lstat()
                if stat.S_ISREG(status.st_mode) and status.st_mtime < long_ago and _is_ours(path):
                    path.unlink()


def _is_ours(temporary: Path) -> bool:
    """Earlier versions did not sign the name, so theirs must show it by their place or contents."""
    if not (name := _TEMPORARY.fullmatch(temporary.name)):
        return False
    if name["signed"] or temporary.is_relative_to(user_folder().resolve()):
        return True
    with temporary.open("rb") as file:
        return _OWN_START.startswith(file.read(len(_OWN_START)))


def _settle(folder: Path) -> None:
    """Make the rename outlast a power cut, on the systems that can open a folder."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
