"""Cutting off the corners of a room or a passage."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from designer.editing.floor import things_on
from designer.editing.rooms import settle_rooms
from designer.geometry.cuts import true_outline
from designer.geometry.polygons import Point, Polygon
from designer.geometry.regions import Region
from designer.geometry.squaring import with_floor, without_floor
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.level import Level
from designer.model.things import Label, Room


class Corner(NamedTuple):
    at: Point
    sides: tuple[Point, Point]
    """The far ends of the two walls that meet in it."""
    outer: bool
    """As against one that juts into the floor."""

    def triangle(self, by: float) -> Polygon:
        """What is cut off, so many squares along each wall, or as far as the walls go."""
        (x, y), ends = self.at, []
        by = min(by, *(max(abs(to_x - x), abs(to_y - y)) for to_x, to_y in self.sides))
        for to_x, to_y in self.sides:
            share = by / max(abs(to_x - x), abs(to_y - y))
            ends.append((x + (to_x - x) * share, y + (to_y - y) * share))
        return Polygon(((self.at, *ends),))


def corners_of(level: Level, region: Region) -> Iterator[Corner]:
    """The sharp ones: those of a curve, or of a corner that is already cut, are left out."""
    for ring in true_outline(level, list(region)):
        for before, at, after in zip([ring[-1], *ring], ring, [*ring[1:], ring[0]], strict=False):
            turn = (complex(*after) - complex(*at)) / (complex(*at) - complex(*before))
            if abs(math.atan2(turn.imag, turn.real)) > 1:
                yield Corner(at, (before, after), turn.imag > 0)


def cut_corners(dungeon: Dungeon, level_id: int, corners: Sequence[Corner], by: float) -> Dungeon:
    """An outer corner is filled with rock, and an inner one is dug away."""
    before = level = dungeon.level(level_id)
    for corner in corners:
        triangle = corner.triangle(by)
        level = without_floor(level, triangle) if corner.outer else with_floor(level, [triangle])
    squares = {s for corner in corners for s in corner.triangle(by).box.squares()}
    lost = {square for square in squares if before.is_floor(square) and not level.is_floor(square)}
    buried = things_on(before, lost)
    for thing in things_on(before, squares):
        if not isinstance(thing, Room | Label) and (
            thing in buried or level.thing(thing.id) != thing
        ):
            raise Refusal(f"Move the {getattr(thing, 'kind', thing.type)} out of the corner first.")
    return settle_rooms(dungeon.with_level(level), before, squares)
