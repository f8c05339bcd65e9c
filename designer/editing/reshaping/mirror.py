"""The axes of mirror drawing."""

from typing import NamedTuple

from designer.editing.clip import Motion
from designer.editing.rooms import settle_rooms
from designer.model.dungeon import Dungeon
from designer.model.grid import Edge
from designer.model.level import Level
from designer.model.terrain import Wall


class Mirror(NamedTuple):
    """Each axis is a grid line, or the middle of a row of squares, or else is not in use."""

    x: float | None = None
    y: float | None = None

    @property
    def motions(self) -> list[Motion]:
        """One for each image: none, one or three."""
        xs = [(1, 0)] + ([] if self.x is None else [(-1, int(2 * self.x) - 1)])
        ys = [(1, 0)] + ([] if self.y is None else [(-1, int(2 * self.y) - 1)])
        return [Motion((sx, 0), (0, sy), (dx, dy)) for sy, dy in ys for sx, dx in xs][1:]

    def joined(self, dungeon: Dungeon, before: Level) -> Dungeon:
        """Floor that is drawn up to an axis makes one room with its image."""
        level, seam = dungeon.level(before.id), list[Edge]()
        for key, chunk in level.chunks.items():
            if chunk is not before.chunks.get(key):
                seam += [
                    edge
                    for edge, wall in chunk.walls.items()
                    if wall in (Wall.THIN, Wall.OPENING)
                    and (edge.x == self.x if edge.side == "west" else edge.y == self.y)
                    and not any(map(before.is_floor, edge.squares))
                ]
        joined = dungeon.with_level(level.changed(walls=dict.fromkeys(seam)))
        return settle_rooms(joined, level, [square for edge in seam for square in edge.squares])
