"""A file of the user's own monsters, traps and items, to keep or to share."""

from collections.abc import Mapping
from pathlib import Path

from pydantic import Field

from designer.content.saving import Stamp, write_atomically
from designer.formats.native.envelope import Envelope, Lines, fields_of
from designer.formats.native.pictures import check_pictures, pictures_as_text, pictures_from_text
from designer.formats.native.validate import check_entries
from designer.formats.reading import faults_at
from designer.model.base import Frozen
from designer.model.entries import Entry
from designer.model.limits import MAX_THINGS

ENVELOPE = Envelope("library")


class Shelf(Frozen):
    entries: tuple[Entry, ...] = Field(default=(), max_length=MAX_THINGS, fail_fast=True)
    pictures: Mapping[str, bytes] = Field(default_factory=dict, repr=False)
    """PNG files, by the SHA-256 of their bytes."""


def read_library(path: Path | str) -> Shelf:
    raw = ENVELOPE.read(path)
    with faults_at(path):
        pictures = pictures_from_text(raw.get("pictures", {}), path)
        shelf = Shelf.model_validate({**raw, "pictures": pictures})
        _check(shelf, path)
    return shelf


def save_library(shelf: Shelf, path: Path | str, unchanged_since: Stamp | None = None) -> None:
    _check(shelf, path)
    contents = {
        **fields_of(shelf, without=("entries", "pictures")),
        "entries": Lines(map(fields_of, shelf.entries)),
        "pictures": pictures_as_text(shelf.pictures),
    }
    write_atomically(path, ENVELOPE.wrap(contents, path), unchanged_since)


def _check(shelf: Shelf, file: object) -> None:
    check_entries(shelf.entries, file)
    check_pictures(shelf.pictures, file)
