"""How maps are coloured: one TOML file for each theme in `resources/themes/`."""

import tomllib
from functools import cache
from typing import Annotated

from pydantic import Field

from designer.content.folders import data_folder
from designer.model.base import Frozen

Colour = Annotated[str, Field(pattern=r"^#([0-9A-Fa-f]{2}){3,4}$")]
WHITE = "#FFFFFF"


class Materials(Frozen):
    """What props are made of. One that is left out is drawn plain."""

    wood: Colour | None = None
    dark_wood: Colour | None = None
    stone: Colour | None = None
    dark_stone: Colour | None = None
    metal: Colour | None = None
    cloth: Colour | None = None
    canvas: Colour | None = None
    bone: Colour | None = None
    straw: Colour | None = None
    leaf: Colour | None = None
    dark_leaf: Colour | None = None
    fire: Colour | None = None
    magic: Colour | None = None


class Ground(Frozen):
    """The colours of the terrain. As they stand, they are for black ink on white."""

    deep_water: Colour = WHITE
    lava: Colour = WHITE
    crust: Colour = "#222222"
    grass: Colour = WHITE
    tuft: Colour = "#555555"
    path: Colour = WHITE
    raised: Colour = "#FFFFFF00"
    """A wash over a dais, a ledge and steps."""
    flagstone: Colour | None = None
    earth: Colour | None = None
    boulder: Colour | None = None
    """Round the walls, in place of hatching."""
    glint: Colour | None = None
    """On water."""


class Theme(Frozen):
    """A colour left out means that the thing is not drawn. Widths are in squares."""

    name: str
    order: int
    paper: Colour
    floor: Colour
    ink: Colour
    hatch: Colour | None = None
    hatch_backing: Colour | None = None
    grid: Colour
    shadow: Colour | None = None
    water: Colour
    shore: Colour
    chasm: Colour
    chest: Colour
    monster: Colour
    hero: Colour
    character: Colour
    secret: Colour
    caption: Colour | None = None
    """For writing on the paper, where the ink would not show."""
    materials: Materials = Materials()
    ground: Ground = Ground()
    wall_width: float = 0.16
    hatch_width: float = 0.04
    solid_tokens: bool = True
    tinted_paper_prints: bool = False
    props_print_as: str = ""
    """Another theme, whose materials colour the props on paper."""

    def for_print(self) -> "Theme":
        """On white paper, and without the shadows that turn muddy on a home printer."""
        if self.tinted_paper_prints:
            return self
        return self.but(
            paper=WHITE,
            materials=theme(self.props_print_as).materials
            if self.props_print_as
            else self.materials,
            hatch_backing=self.hatch_backing if self.ground.boulder else None,
            shadow=None,
            hatch_width=0.022,
            wall_width=min(self.wall_width, 0.14),
        )


@cache
def themes() -> dict[str, Theme]:
    found = {
        file.stem: Theme(**tomllib.loads(file.read_text(encoding="utf-8")))
        for file in (data_folder("resources") / "themes").glob("*.toml")
    }
    return dict(sorted(found.items(), key=lambda item: item[1].order))


def theme(theme_id: str) -> Theme:
    """An unknown theme is no reason to refuse a dungeon, so it gets the first."""
    return themes().get(theme_id) or next(iter(themes().values()))
