"""A change to a dungeon as plain data, so that a ruling can hold it."""

from base64 import b64decode
from typing import Annotated, Literal

from pydantic import Field

from designer.model.base import Coordinate, Frozen, Id
from designer.model.cuts import Cut
from designer.model.dungeon import Dungeon
from designer.model.grid import Edge
from designer.model.level import Level
from designer.model.terrain import Terrain, Wall
from designer.model.things import AnyThing


class LevelChange(Frozen):
    terrain: tuple[tuple[Coordinate, Coordinate, Annotated[int, Field(ge=0, le=255)]], ...] = ()
    walls: tuple[tuple[int, int, Literal["north", "west"], Wall | None], ...] = ()
    cuts: tuple[tuple[Coordinate, Coordinate, Cut | None], ...] = ()
    remove: tuple[Id, ...] = ()
    """These include the things that are put back changed."""
    put: tuple[AnyThing, ...] = ()

    def applied(self, level: Level) -> Level:
        return level.changed(
            terrain={(x, y): Terrain(kind) for x, y, kind in self.terrain},
            walls={Edge(x, y, side): wall for x, y, side, wall in self.walls},
            cuts={(x, y): cut for x, y, cut in self.cuts},
            remove=filter(None, map(level.thing, self.remove)),
            put=self.put,
        )


class Revision(Frozen):
    outline: Dungeon
    """The dungeon as it is to be, but with nothing on its levels, and no pictures."""
    levels: tuple[LevelChange, ...]
    pictures: dict[str, str] = Field(default_factory=dict)
    """Those that are new, in base 64."""

    def applied(self, dungeon: Dungeon) -> Dungeon:
        chunks = {level.id: level.chunks for level in dungeon.levels}
        levels = tuple(
            change.applied(level.model_copy(update={"chunks": chunks.get(level.id, {})}))
            for level, change in zip(self.outline.levels, self.levels, strict=True)
        )
        pictures = {name: b64decode(text) for name, text in self.pictures.items()}
        whole = {"levels": levels, "pictures": {**pictures, **dungeon.pictures}}
        return self.outline.model_copy(update=whole)
