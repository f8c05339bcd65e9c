"""Dated copies of open work and of replaced files, kept well away from the user's own files.

Each thing that is copied gets a folder of copies, with a note of what they are copies of.
"""

import hashlib
import os
import secrets
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise
from pathlib import Path

from pydantic import BaseModel, ValidationError

from designer.content.folders import user_folder
from designer.content.saving import with_retries, write_atomically
from designer.formats.native.dungeon_file import SUFFIX
from designer.model.errors import BadFile

COPIES_KEPT = 8
FOLDERS_KEPT = 30
REPLACED_KEPT_FOR = timedelta(days=90)
_STAMP = "%Y-%m-%d %H.%M.%S.%f"
_STAMP_LENGTH = 26
_PICTURE_STARTS = (b"%PDF", b"\x89PNG", b"<svg", b"<?xml")
_NOTE = "about.json"


class Note(BaseModel):
    title: str = "Untitled dungeon"
    file: str = ""
    """The user's own file, if there is one."""
    unsaved: bool = True
    """Still true when the app has stopped only if it stopped without warning."""
    replaced: bool = False
    """Whether these are what `file` held before it was written over. They may be of any kind."""


@dataclass(frozen=True)
class Copy:
    path: Path
    when: datetime
    note: Note


def recovery_folder() -> Path:
    return user_folder() / "recovery"


def new_folder(root: Path) -> Path:
    return root / f"{datetime.now():%Y-%m-%d %H.%M.%S} {secrets.token_hex(3)}"


def write_copy(folder: Path, data: bytes, note: Note, suffix: str = SUFFIX) -> None:
    """Raises `BadFile` if it cannot."""
    _write(folder, data, note, suffix)
    _thin(copies_in(folder))


def keep_replaced(file: Path) -> Path | None:
    """Copy a file that is about to be written over, and return the copy.

    Returns None if there is nothing to lose. Raises `BadFile` if there is, and it cannot be kept.
    """
    if not os.path.isfile(file):  # noqa: PTH113 (it never raises)
        return None
    try:
        data = with_retries(file.read_bytes)
        return _keep(file.resolve(), data) if data else None
    except (OSError, BadFile) as fault:
        why = fault.strerror if isinstance(fault, OSError) else fault
        cause = f"it was not replaced, because no recovery copy of it could be kept: {why}"
        raise BadFile(file, cause) from fault


def mark_settled(folder: Path) -> None:
    """The user has saved this work, let it go, or been offered it. The copies stay."""
    with suppress(BadFile):
        write_atomically(
            folder / _NOTE,
            _note(folder).model_copy(update={"unsaved": False}).model_dump_json().encode(),
        )


def copies_in(folder: Path) -> list[Copy]:
    """Newest first."""
    note, copies = _note(folder), []
    for path in folder.glob("[0-9]*"):
        with suppress(ValueError):
            copies.append(Copy(path, datetime.strptime(path.name[:_STAMP_LENGTH], _STAMP), note))
    return sorted(copies, key=lambda copy: copy.when, reverse=True)


def all_copies(root: Path) -> list[Copy]:
    """Of every kind, newest first."""
    copies = (copy for folder in root.glob("*/") for copy in copies_in(folder))
    return sorted(copies, key=lambda copy: copy.when, reverse=True)


def prune(root: Path) -> None:
    """Old folders go, but never one with work that nobody has been asked about."""
    copies = all_copies(root)
    settled = (c.path.parent for c in copies if not c.note.unsaved and not c.note.replaced)
    for folder in list(dict.fromkeys(settled))[FOLDERS_KEPT:]:
        shutil.rmtree(folder, ignore_errors=True)
    replaced = [copy for copy in copies if copy.note.replaced]
    for copy in replaced[FOLDERS_KEPT:]:
        if datetime.now() - copy.when > REPLACED_KEPT_FOR:
            with suppress(OSError):
                copy.path.unlink()
    for folder in {copy.path.parent for copy in replaced}:
        if not copies_in(folder):
            shutil.rmtree(folder, ignore_errors=True)


def _keep(file: Path, data: bytes) -> Path:
    """Only pictures and PDFs are thinned: they are big, and are written over again and again."""
    is_picture = data.startswith(_PICTURE_STARTS)
    name = hashlib.sha256(os.fsencode(file)).hexdigest()[:12]
    folder = recovery_folder() / f"replaced {'picture' if is_picture else 'file'} {name}"
    readable = os.fsencode(file).decode(errors="replace")
    note = Note(title=Path(readable).name, file=readable, unsaved=False, replaced=True)
    copy = _write(folder, data, note, file.suffix[:20])
    if is_picture:
        _thin(copies_in(folder))
    return copy


def _write(folder: Path, data: bytes, note: Note, suffix: str) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadFile(folder.parent, f"cannot be written: {error.strerror}") from error
    when = datetime.now()
    # Some clocks tick slowly enough to give two copies one name.
    while os.path.exists(path := folder / f"{when:{_STAMP}}{suffix}"):  # noqa: PTH110
        when += timedelta(microseconds=1)
    write_atomically(folder / _NOTE, note.model_dump_json().encode())
    write_atomically(path, data)
    return path


def _note(folder: Path) -> Note:
    try:
        return Note.model_validate_json((folder / _NOTE).read_bytes())
    except (OSError, ValidationError):
        return Note()


def _thin(copies: list[Copy]) -> None:
    """Drop the copy nearest in time to the one before it, so that those left span the evening."""
    if len(copies) > COPIES_KEPT:
        crowded, _ = min(pairwise(copies[2:]), key=lambda pair: pair[0].when - pair[1].when)
        with suppress(OSError):
            crowded.path.unlink()
