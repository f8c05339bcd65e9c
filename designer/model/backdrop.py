"""A picture that lies under a level: a battle map to play on, or a scan to trace."""

import math
from typing import Annotated

from pydantic import Field

from designer.model.base import Frozen, Name, Position, shown
from designer.model.grid import Box
from designer.model.limits import MAX_COORDINATE

OVERFIEND_ONLY = "For the Overfiend's eyes only"
"""The comment in each picture that is exported with the secrets on it."""

_Length = Annotated[float, Field(gt=0, le=MAX_COORDINATE)]


class Backdrop(Frozen):
    """It is only drawn: the rules never see it. Everything is measured in squares."""

    picture: Name
    """Its hash, among the dungeon's pictures."""
    centre: tuple[Position, Position]
    size: tuple[_Length, _Length]
    turn: float = Field(default=0, ge=-180, le=180)
    """Degrees clockwise, to straighten a crooked scan."""
    strength: int = Field(
        default=100, ge=0, le=100, title="Strength, %", description="Lower it to fade the picture"
    )
    for_players: bool = Field(
        default=True,
        title="For players",
        description="On their map too, with anything that is drawn in it",
        json_schema_extra=shown(when="may_be_shared"),
    )
    despite_secrets: bool = Field(
        default=False,
        title="Despite secrets",
        description="Even with a secret way or room in it. A secret room leaves a hole",
        json_schema_extra=shown(when="is_shared"),
    )
    overfiend_only: bool = False
    """It is our own export of the Overfiend's map, so the players never see it."""
    floor_only: bool = False
    """It is cut off where the floor ends."""

    @property
    def may_be_shared(self) -> bool:
        return not self.overfiend_only

    @property
    def is_shared(self) -> bool:
        return self.for_players and self.may_be_shared

    @property
    def box(self) -> Box:
        """The squares that it touches."""
        cos, sin = (abs(f(math.radians(self.turn))) for f in (math.cos, math.sin))
        (x, y), (width, height) = self.centre, self.size
        dx, dy = (width * cos + height * sin) / 2, (width * sin + height * cos) / 2
        return Box(math.floor(x - dx), math.floor(y - dy), math.ceil(x + dx), math.ceil(y + dy))

    def as_known(self) -> "Backdrop | None":
        """The players see it only where they know of floor."""
        return self.but(floor_only=True) if self.is_shared and self.strength else None
