"""What the app's own files have in common: a kind, a format number, and their JSON's layout."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, TypeAdapter

from designer.content.text import TOO_BIG, read_text
from designer.formats.reading import Json, faults_at, looks_like_json, parse_json, refuse_vast_json
from designer.model.base import Id
from designer.model.errors import BadFile
from designer.model.limits import MAX_FILE_BYTES

MARK = "overfiend"
_NUMBER: TypeAdapter[int] = TypeAdapter(Id)
_one_line = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


@dataclass(frozen=True)
class Envelope:
    kind: str
    migrations: Sequence[Callable[[Json], Json]] = ()
    """Each takes raw data one format further: the first from 1 to 2, and so on."""

    @property
    def format(self) -> int:
        return len(self.migrations) + 1

    def read(self, path: Path | str) -> Json:
        text = read_text(path)
        return self.unwrap(parse_json(text, path) if looks_like_json(text) else None, path)

    def unwrap(self, data: object, file: object) -> Json:
        """The contents, brought up to the present format but not yet checked."""
        if not isinstance(data, dict) or MARK not in data:
            raise BadFile(file, f"it is not an Overfiend {self.kind}")
        contents = dict(data)
        kind, number = contents.pop(MARK), contents.pop("format", None)
        if kind != self.kind:
            known = isinstance(kind, str) and re.fullmatch("[a-z]{1,20}", kind)
            other = f"an Overfiend {kind}" if known else "some other kind of file"
            raise BadFile(file, f"it is {other}, not a {self.kind}")
        with faults_at(file, "format"):
            number = _NUMBER.validate_python(number)
        if number > self.format:
            raise BadFile(
                file,
                f"it was saved by a newer Overfiend, in format {number}, and this one reads up to "
                f"format {self.format}. Update Overfiend to open it.",
            )
        for migrate in self.migrations[number - 1 :]:
            try:
                contents = migrate(contents)
            except (AttributeError, LookupError, TypeError, ValueError) as error:
                # Raw data may be of any shape, and no step should have to check it.
                raise BadFile(file, f"it is not a whole file of format {number}") from error
        return contents

    def wrap(self, contents: Json, file: object) -> bytes:
        """Refuses what would be too big to read back."""
        text = _laid_out({MARK: self.kind, "format": self.format, **contents}, "") + "\n"
        refuse_vast_json(text, file)
        # Half of a surrogate pair comes out as its JSON escape.
        data = text.encode("utf-8", "backslashreplace")
        if len(data) > MAX_FILE_BYTES:
            raise BadFile(file, f"cannot be written: {TOO_BIG}")
        return data


class Lines(list[object]):
    """A list that is written an item a line."""


class Section(dict[str, object]):
    """An object that is written a key a line."""


class Written:
    """A value that is already JSON."""

    def __init__(self, value: object) -> None:
        self.text = _one_line(value)


def fields_of(model: BaseModel, without: Iterable[str] = ()) -> Json:
    """Defaults are left out, so changing one in a model takes a migration."""
    return model.model_dump(mode="json", exclude_defaults=True, exclude=set(without))


def _laid_out(section: Json, indent: str) -> str:
    """Empty `Lines` and `Section`s are left out."""
    inner = indent + "  "
    lines = (
        f"{inner}{_one_line(key)}: {_value(value, inner)}"
        for key, value in section.items()
        if value or not isinstance(value, Lines | Section)
    )
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


def _value(value: object, indent: str) -> str:
    if isinstance(value, Section):
        return _laid_out(value, indent)
    if isinstance(value, Lines):
        inner = indent + "  "
        return "[\n" + ",\n".join(inner + _value(item, inner) for item in value) + f"\n{indent}]"
    return value.text if isinstance(value, Written) else _one_line(value)
