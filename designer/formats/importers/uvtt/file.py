"""The JSON of a Universal VTT map, as it is written. Its geometry is in squares."""

import math
from typing import Annotated, Self

from pydantic import Field, ModelWrapValidatorHandler, model_validator

from designer.formats.importers.common import MANY, MAX_AREA, Part
from designer.formats.importers.uvtt.squares import SQUARES, Squares, fingerprint
from designer.model.errors import Refusal
from designer.model.limits import MAX_COORDINATE

CHASMS = "overfiend_chasms"
"""Our own key, which tabletops pass over: the indexes of the outlines that are of chasms."""
ENTRANCE = "overfiend_entrance"
"""Another of our own: the square at which the party comes in."""

_Position = Annotated[float, Field(ge=-1_000_000, le=1_000_000)]
_Length = Annotated[float, Field(ge=1, le=MAX_COORDINATE)]


class Point(Part):
    x: _Position
    y: _Position

    @model_validator(mode="wrap")
    @classmethod
    def _or_a_pair(cls, raw: object, read: ModelWrapValidatorHandler[Self]) -> Self:
        return read({"x": raw[0], "y": raw[1]} if isinstance(raw, list) and len(raw) == 2 else raw)


_Runs = Annotated[list[Annotated[list[Point], MANY]], MANY]


class Size(Part):
    x: _Length
    y: _Length

    @model_validator(mode="after")
    def _of_a_sane_size(self) -> Self:
        if self.x * self.y > MAX_AREA:
            raise ValueError(f"a map may cover at most {MAX_AREA:,} squares")
        return self


class Resolution(Part):
    map_origin: Point = Point(x=0, y=0)
    map_size: Size
    pixels_per_grid: float = 0


class Portal(Part):
    bounds: Annotated[list[Point], MANY] = Field(default=[])
    position: Point | None = None
    rotation: float = 0
    closed: bool = True
    """Really whether it blocks light."""

    @property
    def ends(self) -> tuple[Point, Point]:
        """With no bounds, it is a square wide."""
        if len(self.bounds) > 1:
            return self.bounds[0], self.bounds[-1]
        if self.position is None:
            raise Refusal("a portal has neither its two bounds nor a position")
        x, y = self.position.x, self.position.y
        dx, dy = math.cos(self.rotation) / 2, math.sin(self.rotation) / 2
        return Point(x=x - dx, y=y - dy), Point(x=x + dx, y=y + dy)


class Environment(Part):
    ambient_light: str = "ffffffff"
    """AARRGGBB."""

    @property
    def is_dark(self) -> bool:
        try:
            return max(bytes.fromhex(self.ambient_light[-6:])) < 0x60
        except ValueError:
            return False


class BattleMap(Part):
    resolution: Resolution
    line_of_sight: _Runs = Field(default=[])
    objects_line_of_sight: _Runs = Field(default=[])
    chasms: Annotated[list[int], MANY] = Field(default=[], alias=CHASMS)
    entrance: tuple[int, int] | None = Field(default=None, alias=ENTRANCE)
    squares: Squares | None = Field(default=None, alias=SQUARES)
    portals: Annotated[list[Portal], MANY] = Field(default=[])
    lights: list[object] = Field(default=[])
    environment: Environment = Environment()
    image: str = Field(default="", repr=False)

    @property
    def own_squares(self) -> Squares | None:
        """Those of our own export, unless its walls or portals have been changed since."""
        if self.squares is None:
            return None
        runs = (*self.line_of_sight, *(portal.bounds for portal in self.portals))
        lines = fingerprint((point.x, point.y) for run in runs for point in run)
        return self.squares if self.squares.of == lines else None
