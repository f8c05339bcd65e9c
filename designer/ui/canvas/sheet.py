"""What the canvas shows, and how to draw any part of it."""

from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtGui import QImage

from designer.content.themes import Theme
from designer.drawing.ground import DETAILED_FROM, plain_colour
from designer.drawing.level_scene import level_scene
from designer.drawing.look import Look
from designer.drawing.qt_painter import qt_colour
from designer.drawing.scene import (
    Item,
    Pattern,
    Patterned,
    Shape,
    faded,
    lines,
    polygons,
    rectangle,
)
from designer.drawing.things import LABEL_REACH, thing_scene
from designer.geometry.outlines import Outlines
from designer.geometry.seams import seams
from designer.model.chunk import keys_over
from designer.model.grid import Box
from designer.model.level import Level
from designer.model.terrain import SOLID, Terrain
from designer.model.things import Stairs

_GHOST = "#3D7FD6"


@dataclass(frozen=True, eq=False)
class Sheet:
    level: Level
    look: Look
    ghost: Level | None = None
    guides: bool = False
    """Dots on the bare paper, to draw by."""

    def matches(self, other: "Sheet") -> bool:
        """Whether the two differ in nothing but edits to the level."""
        return (
            self.level.id == other.level.id
            and self.look.matches(other.look)
            and self.level.backdrop == other.level.backdrop
            and self.ghost is other.ghost
            and self.guides == other.guides
        )

    def is_bare(self, area: Box) -> bool:
        if self.level.backdrop and self.level.backdrop.box.meets(area):
            return False
        levels = [self.level, self.ghost] if self.ghost else [self.level]
        near = keys_over(area.grown(LABEL_REACH))
        return not any(key in level.chunks for key in near for level in levels)

    def scene(self, area: Box, pixels: float, ratio: float) -> list[Item]:
        """Everything that goes on the paper of an area."""
        theme, items = self.look.theme, list[Item]()
        if self.guides and pixels / ratio >= DETAILED_FROM:
            dots = _dots(faded(theme.caption or theme.ink, 0.13), 2 * round(ratio) / pixels)
            items.append(Patterned(rectangle(*area.centre, area.width, area.height), dots))
        level = level_scene(self.level, area, self.look, pixels / ratio)
        if self.ghost is None:
            return [*items, level]
        # Its floor lies under this level's, but its stairs show through, to line up with.
        floor = polygons(Outlines(self.ghost, area).floor())
        under = Shape(floor, faded(_GHOST, 0.13), faded(_GHOST, 0.55), 0.07)
        walls = (seam.ends for seam in seams(self.ghost, area.grown(1)) if seam.barrier in SOLID)
        thin = Shape(lines(walls), None, faded(_GHOST, 0.55), 0.07)
        return [*items, under, thin, level, *self._ghost_stairs(self.ghost, area)]

    def rough(self, area: Box) -> QImage:
        """A pixel a square: enough to look at until the real tile is ready."""
        theme, squares = self.look.theme, b"".join(self.level.rows(area))
        image = QImage(squares, area.width, area.height, area.width, QImage.Format.Format_Indexed8)
        image.setColorTable(_plain_colours(theme))
        return image.convertToFormat(QImage.Format.Format_RGB32)

    def _ghost_stairs(self, level: Level, area: Box) -> list[Item]:
        tint = self.look.theme.but(ink=faded(_GHOST, 0.6), floor=faded(_GHOST, 0))
        look = Look(tint, self.look.catalogue, {})
        stairs = (t for t in level.things_in(area.grown(1)) if isinstance(t, Stairs))
        return [thing_scene(flight, look) for flight in stairs]


@lru_cache(maxsize=4)
def _plain_colours(theme: Theme) -> list[int]:
    return [qt_colour(plain_colour(Terrain(value), theme)).rgb() for value in range(256)]


@lru_cache(maxsize=4)
def _dots(colour: str, side: float) -> Pattern:
    return Pattern(1, [Shape(rectangle(0, 0, side, side), fill=colour)])
