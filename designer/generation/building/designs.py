"""What a theme says of a kind of room: how big it is, its shape, its ground and its furniture."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from designer.content.props import prop_kinds
from designer.model.base import Frozen

Size = Literal["small", "medium", "large", "great"]
Shape = Literal["square", "long", "round", "octagon", "cross", "ell", "apse", "cave"]
Ground = Literal["plain", "pool", "flooded", "stream", "chasm", "lava", "dais", "ledge", "garden"]
Arrangement = Literal[
    "centre", "far wall", "walls", "corners", "rows", "columns", "around", "beside", "scattered"
]
_Count = Annotated[int, Field(ge=0, le=40)]


class Furniture(Frozen):
    prop: str
    at: Arrangement
    """`around` and `beside` mean the entry before, as with chairs round a table."""
    count: tuple[_Count, _Count] = (1, 1)
    """The fewest and the most. What does not fit is left out."""

    @field_validator("prop")
    @classmethod
    def _is_known(cls, prop: str) -> str:
        if prop not in prop_kinds():
            raise ValueError(f"there is no prop called “{prop}”")
        return prop

    @field_validator("count")
    @classmethod
    def _is_in_order(cls, count: tuple[int, int]) -> tuple[int, int]:
        if count[0] > count[1]:
            raise ValueError("the smaller number must come first")
        return count


class RoomDesign(Frozen):
    size: Size = "medium"
    shapes: tuple[Shape, ...] = Field(default=("square",), min_length=1)
    """One is chosen."""
    ground: Ground = "plain"
    furniture: tuple[Furniture, ...] = ()
    """Placed in this order, so what matters most comes first."""
