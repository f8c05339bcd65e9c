"""The JSON of Watabou's One Page Dungeon, as it is written. Unknown keys are ignored."""

from enum import IntEnum
from typing import Annotated, Self

from pydantic import Field, model_validator

from designer.formats.importers.common import MANY, MAX_AREA, Part
from designer.model.base import Coordinate, Prose
from designer.model.grid import COMPASS, Box, Square
from designer.model.level import WORLD
from designer.model.limits import MAX_COORDINATE

_Position = Annotated[float, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]


class Way(IntEnum):
    """The `type` of a door. The format counts stairs as doors."""

    GAP = 0
    DOOR = 1
    ARCH = 2
    ENTRANCE = 3
    PORTCULLIS = 4
    GATE = 5
    SECRET = 6
    BARRED = 7
    STAIRS_DOWN = 8
    STEPS = 9


class Spot(Part):
    x: Coordinate
    y: Coordinate

    @property
    def square(self) -> Square:
        return self.x, self.y


class Point(Part):
    x: _Position
    y: _Position


class Rect(Spot):
    w: int = Field(ge=1)
    h: int = Field(ge=1)
    rotunda: bool = False
    ending: bool = False
    hidden: bool = False

    @model_validator(mode="after")
    def _on_the_map(self) -> Self:
        if not WORLD.holds((self.x + self.w - 1, self.y + self.h - 1)):
            raise ValueError(f"runs off the map, which ends {MAX_COORDINATE:,} squares out")
        return self

    @property
    def box(self) -> Box:
        return Box.at(self.square, (self.w, self.h))

    @property
    def is_room(self) -> bool:
        return self.w > 1 and self.h > 1


class Doorway(Spot):
    """A whole square. `dir` is the step through it, going further in."""

    dir: Spot
    type: int = Field(default=Way.GAP, ge=-999, le=999)

    @model_validator(mode="after")
    def _goes_one_way(self) -> Self:
        if self.dir.square not in COMPASS:
            raise ValueError("its dir must be one step north, east, south or west")
        return self

    @property
    def behind(self) -> Square:
        return self.x - self.dir.x, self.y - self.dir.y

    @property
    def ahead(self) -> Square:
        return self.x + self.dir.x, self.y + self.dir.y


class Note(Part):
    text: Prose = ""
    ref: str = ""
    pos: Point


class OnePage(Part):
    title: Prose = ""
    story: Prose = ""
    rects: Annotated[list[Rect], MANY]
    doors: Annotated[list[Doorway], MANY] = Field(default=[])
    notes: Annotated[list[Note], MANY] = Field(default=[])
    columns: Annotated[list[Point], MANY] = Field(default=[])
    water: list[Spot] = Field(default=[], max_length=MAX_AREA, fail_fast=True)

    @model_validator(mode="after")
    def _of_a_sane_size(self) -> Self:
        if not self.rects:
            raise ValueError("the map has no floor: its list of rects is empty")
        if sum(rect.w * rect.h for rect in self.rects) > MAX_AREA:
            raise ValueError(f"its rects may cover at most {MAX_AREA:,} squares")
        return self
