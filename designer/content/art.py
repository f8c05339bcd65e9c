"""Vector drawings as written in data files. `docs/figures/props.md` describes the format."""

from collections.abc import Mapping

from pydantic import Field

from designer.model.base import Frozen


class Part(Frozen):
    """One shape, or a group of parts. Its numbers are formulas, so it can suit any size."""

    path: str = ""
    """SVG path data, with formulas in braces."""
    box: str = ""
    """The middle, the width and the height, and perhaps the radius of its corners."""
    disc: str = ""
    """The middle and the radius, and perhaps a second radius."""
    stone: str = ""
    """The middle, the radius and a seed."""
    parts: tuple["Part", ...] = ()

    fill: str = ""
    line: str = "ink"
    """Each is the names of colours, of which the first that the theme has is used."""
    width: float | None = None
    thick: float = 0
    """Its path is a limb or a pole this thick, in the colour of `fill`, with an outline."""
    sharp: bool = False
    """Mitred corners and flat ends, for it and all of its parts."""

    each: Mapping[str, str | int] = Field(default_factory=dict)
    """It is repeated, with each of these names counting from 0 to just below its number."""
    let: Mapping[str, str] = Field(default_factory=dict)
    scale: str = "1"
    turn: str = "0"
    at: str = "0, 0"
    mirror: bool = False
    """It is drawn again, flipped from left to right."""
    joined: bool = False
    """Its repeats make one line, which is closed if it is filled."""
