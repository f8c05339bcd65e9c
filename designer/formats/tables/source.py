"""A file or pasted text that may hold monsters, read once for all the games."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from designer.content.text import decode, read_bytes
from designer.formats.tables import json_list, stat_blocks
from designer.formats.tables.cells import MAX_BYTES, Record, Row, filled_rows
from designer.formats.tables.workbook import read_sheets
from designer.model.errors import BadFile, Refusal

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_TOO_BIG = f"a table may be at most {MAX_BYTES // 2**20} MB"
_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)


@dataclass(frozen=True)
class Source:
    """It has one of `text`, `sheets` and `records`."""

    name: Path | str
    text: str = ""
    sheets: Mapping[str, list[Row]] = field(default_factory=dict)
    records: list[Record] = field(default_factory=list)
    remarks: tuple[str, ...] = ()

    @cached_property
    def stat_blocks(self) -> list[Record]:
        return stat_blocks.records(self.text)


def read_source(path: Path | str) -> Source:
    """Raises `BadFile`."""
    data = read_bytes(path)
    if data.startswith(b"PK\x03\x04"):
        try:
            return Source(path, sheets=read_sheets(data))
        except Refusal as refusal:
            raise BadFile(path, str(refusal)) from None
    if data.startswith(_OLD_EXCEL):
        raise BadFile(
            path, "it is an old or password-protected Office file. Save it as xlsx or CSV."
        )
    if len(data) > MAX_BYTES:
        raise BadFile(path, _TOO_BIG)
    return text_source(path, *decode(data, path))


def text_source(name: Path | str, text: str, remarks: tuple[str, ...] = ()) -> Source:
    """Raises `BadFile`."""
    if len(text) > MAX_BYTES:
        raise BadFile(name, _TOO_BIG)
    text = _FENCE.sub("", text)
    if not json_list.is_json(text):
        return Source(name, text, remarks=remarks)
    data = json_list.read_json(text, name)
    try:
        if isinstance(data, list) and data and all(isinstance(row, list) for row in data):
            rows = filled_rows([json_list.as_text(cell) for cell in row] for row in data)
            return Source(name, sheets={"": rows} if rows else {}, remarks=remarks)
        return Source(name, records=json_list.records(data), remarks=remarks)
    except Refusal as refusal:
        raise BadFile(name, str(refusal)) from None
