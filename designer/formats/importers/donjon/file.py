"""The JSON of donjon's dungeon generators, as it is written."""

from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from designer.formats.importers.common import MANY, MAX_AREA, Part, as_object
from designer.model.base import Coordinate, Prose
from designer.model.limits import MAX_COORDINATE

_Flags = Annotated[int, Field(ge=-(2**31), lt=2**32)]
_Side = Field(max_length=MAX_COORDINATE, fail_fast=True)


def _as_lines(raw: object) -> object:
    """Each game's generator has its own habits: one text, a list of them, or lists in a list."""
    lines = raw if isinstance(raw, list) else [raw]
    flat = (line for each in lines for line in (each if isinstance(each, list) else [each]))
    return [line for line in flat if line not in (None, "", "--")]


Lines = Annotated[list[Prose], BeforeValidator(_as_lines)]
_Table = BeforeValidator(as_object)


class Bits(Part):
    room: _Flags
    corridor: _Flags
    room_id: _Flags = 0xFFC0
    arch: _Flags = 0
    door: _Flags = 0
    locked: _Flags = 0
    trapped: _Flags = 0
    secret: _Flags = 0
    portcullis: _Flags = 0
    stair_down: _Flags = 0
    stair_up: _Flags = 0

    @property
    def any_door(self) -> int:
        return self.arch | self.door | self.locked | self.trapped | self.secret | self.portcullis

    def room_number(self, cell: int) -> int:
        return (cell & self.room_id) // (self.room_id & -self.room_id or 1)


class Settings(Part):
    name: Prose = ""
    bleed: int = Field(default=0, ge=0, le=MAX_COORDINATE)
    """Rows and columns around the map, which only `cells` and the marks count."""
    grid: str = ""
    dungeon_layout: str = ""


class Cell(Part):
    row: Coordinate
    col: Coordinate


class Doorway(Cell):
    desc: Prose = ""
    trap: Lines = Field(default=[])
    secret: Lines = Field(default=[])


class Contents(Part):
    summary: Prose = ""
    inhabited: Prose = ""
    detail: Annotated[dict[str, Lines], _Table] = Field(default={})


class Chamber(Part):
    id: int = Field(ge=1, le=1_000_000)
    shape: str = ""
    polygon: int = 0
    """How many sides it has, if that is its shape."""
    doors: Annotated[dict[str, Annotated[list[Doorway], MANY]], _Table] = Field(default={})
    contents: Contents = Contents()


class Feature(Part):
    summary: Prose = ""
    detail: Lines = Field(default=[])
    marks: Annotated[list[Cell], MANY] = Field(default=[])


class Donjon(Part):
    cell_bit: Bits
    cells: Annotated[list[Annotated[list[_Flags], _Side]], _Side]
    settings: Settings = Settings()
    rooms: Annotated[list[Chamber | None], MANY] = Field(default=[])
    egress: list[object] = Field(default=[])
    corridor_features: Annotated[dict[str, Feature], _Table] = Field(default={})
    wandering_monsters: Annotated[dict[str, Lines], _Table] = Field(default={})
    details: Annotated[dict[str, Lines], _Table] = Field(default={})

    @property
    def wanderers(self) -> list[tuple[str, list[str]]]:
        """In the order of their rolls, in which 10 follows 9."""
        return sorted(self.wandering_monsters.items(), key=lambda row: (len(row[0]), row[0]))

    @model_validator(mode="after")
    def _of_a_sane_size(self) -> Self:
        if sum(map(len, self.cells)) > MAX_AREA:
            raise ValueError(f"its cells may cover at most {MAX_AREA:,} squares")
        return self
