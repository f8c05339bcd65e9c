"""One floor of a dungeon."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Self, TypeVar

from pydantic import ConfigDict, Field, SkipValidation

from designer.model.backdrop import Backdrop
from designer.model.base import Frozen, Id, Name
from designer.model.chunk import (
    CHUNK,
    EMPTY,
    Chunk,
    ChunkKey,
    chunk_key,
    index_of,
    keys_over,
    square_of,
)
from designer.model.cuts import Cut
from designer.model.errors import Refusal
from designer.model.grid import Box, Edge, Square
from designer.model.limits import MAX_COORDINATE, MAX_FOOTPRINT
from designer.model.placed import Placed
from designer.model.terrain import Terrain, Wall
from designer.model.things import Door, Thing

T = TypeVar("T", bound=Placed)
K = TypeVar("K")
V = TypeVar("V")

WORLD = Box(-MAX_COORDINATE, -MAX_COORDINATE, MAX_COORDINATE + 1, MAX_COORDINATE + 1)
_TERRAIN = [Terrain(value) for value in range(256)]


class Level(Frozen):
    model_config = ConfigDict(arbitrary_types_allowed=True)

    id: Id
    name: Name = Field(default="", title="Level name")
    lit: bool = Field(default=False, title="Lit", description="Heroes need no torch on this level")
    backdrop: Backdrop | None = None
    chunks: SkipValidation[Mapping[ChunkKey, Chunk]] = Field(default_factory=dict, repr=False)
    """No chunk here is empty."""

    def unexplored(self) -> "Level":
        """All rock, with what the players may see of its backdrop waiting for floor to show on."""
        return Level(id=self.id, backdrop=self.backdrop and self.backdrop.as_known())

    def terrain(self, square: Square) -> Terrain:
        x, y = square
        return _TERRAIN[self.chunks.get((x >> 4, y >> 4), EMPTY).terrain[(y & 15) << 4 | x & 15]]

    def is_floor(self, square: Square) -> bool:
        """Anything but rock."""
        x, y = square
        return self.chunks.get((x >> 4, y >> 4), EMPTY).terrain[(y & 15) << 4 | x & 15] != 0

    def is_open_sky(self, *squares: Square) -> bool:
        """Whether none of them has a roof. A thin wall between two such is a broken one."""
        return all(self.terrain(square).open_sky for square in squares)

    def floor(self) -> Iterator[Square]:
        for key, chunk in self.chunks.items():
            yield from (square_of(key, i) for i, terrain in enumerate(chunk.terrain) if terrain)

    def floor_count(self) -> int:
        return sum(CHUNK * CHUNK - chunk.terrain.count(0) for chunk in self.chunks.values())

    def rows(self, box: Box) -> list[bytes]:
        """The terrain of a box, a row at a time."""
        first, last = box.left >> 4, (box.right - 1) >> 4
        start, rows = box.left & 15, []
        for band in range(box.top >> 4, ((box.bottom - 1) >> 4) + 1):
            across = [self.chunks.get((x, band), EMPTY).terrain for x in range(first, last + 1)]
            for y in range(max(box.top, band << 4), min(box.bottom, (band + 1) << 4)):
                offset = (y & 15) << 4
                row = b"".join([terrain[offset : offset + CHUNK] for terrain in across])
                rows.append(row[start : start + box.width])
        return rows

    def bounds(self) -> Box | None:
        """The smallest box around the floor and the things, unless there are none."""
        corners = []
        for key, chunk in self.chunks.items():
            if local := chunk.derived(_floor_box):
                x, y = square_of(key, 0)
                corners += [(x + local.left, y + local.top)]
                corners += [(x + local.right - 1, y + local.bottom - 1)]
            corners += chunk.derived(_thing_corners)
        return Box.around(corners) if corners else None

    def barrier(self, edge: Edge) -> Wall | Door | None:
        return self.chunks.get((edge.x >> 4, edge.y >> 4), EMPTY).barriers.get(edge)

    def walls(self) -> Iterator[tuple[Edge, Wall]]:
        for chunk in self.chunks.values():
            yield from chunk.walls.items()

    def walls_in(self, box: Box) -> dict[Edge, Wall]:
        """Those on the north and west sides of its squares."""
        near = (self.chunks.get(key, EMPTY).walls for key in keys_over(box))
        return {edge: wall for walls in near for edge, wall in walls.items() if box.holds(edge[:2])}

    def cut(self, square: Square) -> Cut | None:
        return self.chunks.get(chunk_key(square), EMPTY).cuts.get(square)

    def cuts_in(self, box: Box) -> dict[Square, Cut]:
        near = (self.chunks.get(key, EMPTY).cuts for key in keys_over(box))
        return {square: cut for cuts in near for square, cut in cuts.items() if box.holds(square)}

    def things(self) -> Iterator[Thing]:
        """In no set order. `all` sorts."""
        for chunk in self.chunks.values():
            yield from chunk.things.values()

    def all(self, kind: type[T]) -> list[T]:
        """Every thing of one kind, oldest first."""
        found = [t for c in self.chunks.values() for t in c.derived(_by_kind).get(kind, ())]
        return sorted((t for t in found if isinstance(t, kind)), key=lambda thing: thing.id)

    def count(self, kind: type[Placed]) -> int:
        return sum(len(chunk.derived(_by_kind).get(kind, ())) for chunk in self.chunks.values())

    def things_in(self, box: Box) -> list[Thing]:
        """Those that cover any square of the box, oldest first."""
        reach = Box(box.left - MAX_FOOTPRINT, box.top - MAX_FOOTPRINT, box.right, box.bottom)
        left, top, right, bottom = box
        found = {
            thing.id: thing
            for key in keys_over(reach)
            for (x0, y0, x1, y1), thing in self.chunks.get(key, EMPTY).derived(_boxed)
            if x0 < right and left < x1 and y0 < bottom and top < y1
        }
        return [found[thing_id] for thing_id in sorted(found)]

    def things_at(self, square: Square) -> list[Thing]:
        return self.things_in(Box.at(square, (1, 1)))

    def thing(self, thing_id: int) -> Thing | None:
        for chunk in self.chunks.values():
            if thing_id in chunk.things:
                return chunk.things[thing_id]
        return None

    def changed(
        self,
        *,
        terrain: Mapping[Square, Terrain] | None = None,
        walls: Mapping[Edge, Wall | None] | None = None,
        cuts: Mapping[Square, Cut | None] | None = None,
        remove: Iterable[Thing] = (),
        put: Iterable[Thing] = (),
    ) -> Self:
        """A level that shares every chunk left as it was, or this one if none changes.

        To move a thing, remove it as it was and put it as it is. Putting a door clears the
        walls from its edges, and rock has no cut.
        """
        drafts: defaultdict[ChunkKey, _Draft] = defaultdict(_Draft)
        for square, kind in (terrain or {}).items():
            if not WORLD.holds(square):
                raise Refusal(
                    f"Square {square[0]}, {square[1]} is off the map, which ends "
                    f"{MAX_COORDINATE:,} squares from its middle."
                )
            drafts[chunk_key(square)].terrain[index_of(square)] = kind
        for edge, wall in (walls or {}).items():
            drafts[chunk_key(edge[:2])].walls[edge] = wall
        for square, cut in (cuts or {}).items():
            drafts[chunk_key(square)].cuts[square] = cut
        remove, put = list(remove), list(put)
        for thing in (*remove, *put):
            drafts[chunk_key(thing.at)].things[thing.id] = None
            old = self.chunks.get(chunk_key(thing.at), EMPTY).things.get(thing.id)
            for edge in old.edges if isinstance(old, Door) else ():
                drafts[chunk_key(edge[:2])].doors[edge] = None
        for thing in put:
            drafts[chunk_key(thing.at)].things[thing.id] = thing
            if isinstance(thing, Door):
                for edge in thing.edges:
                    draft = drafts[chunk_key(edge[:2])]
                    draft.walls[edge], draft.doors[edge] = None, thing
        fresh = {key: draft.over(self.chunks.get(key, EMPTY)) for key, draft in drafts.items()}
        fresh = {key: chunk for key, chunk in fresh.items() if chunk != self.chunks.get(key, EMPTY)}
        if not fresh:
            return self
        chunks = {**self.chunks, **fresh}
        for key, chunk in fresh.items():
            if not chunk:
                del chunks[key]
        return self.model_copy(update={"chunks": chunks})


class _Draft:
    """The changes to one chunk. `None` takes something away."""

    def __init__(self) -> None:
        self.terrain: dict[int, Terrain] = {}
        self.walls: dict[Edge, Wall | None] = {}
        self.things: dict[int, Thing | None] = {}
        self.doors: dict[Edge, Door | None] = {}
        self.cuts: dict[Square, Cut | None] = {}

    def over(self, chunk: Chunk) -> Chunk:
        terrain, cuts = chunk.terrain, _overlaid(chunk.cuts, self.cuts)
        if self.terrain:
            squares = bytearray(terrain)
            for index, kind in self.terrain.items():
                squares[index] = kind
            terrain = bytes(squares)
        if cuts and (self.terrain or self.cuts):
            cuts = {square: cut for square, cut in cuts.items() if terrain[index_of(square)]}
        walls, things = _overlaid(chunk.walls, self.walls), _overlaid(chunk.things, self.things)
        return Chunk(terrain, walls, things, _overlaid(chunk.doors, self.doors), cuts)


def _overlaid(old: Mapping[K, V], changes: Mapping[K, V | None]) -> Mapping[K, V]:
    return {key: value for key, value in {**old, **changes}.items() if value} if changes else old


def _boxed(chunk: Chunk) -> list[tuple[Box, Thing]]:
    things = {**chunk.things, **{door.id: door for door in chunk.doors.values()}}
    return [(thing.box, thing) for thing in things.values()]


def _by_kind(chunk: Chunk) -> dict[type[Placed], list[Placed]]:
    kinds: dict[type[Placed], list[Placed]] = {}
    for thing in chunk.things.values():
        kinds.setdefault(type(thing), []).append(thing)
    return kinds


def _floor_box(chunk: Chunk) -> Box | None:
    rows = [chunk.terrain[y * CHUNK : (y + 1) * CHUNK] for y in range(CHUNK)]
    used = [y for y, row in enumerate(rows) if any(row)]
    if not used:
        return None
    left = CHUNK - max(len(row.lstrip(b"\0")) for row in rows)
    return Box(left, used[0], max(len(row.rstrip(b"\0")) for row in rows), used[-1] + 1)


def _thing_corners(chunk: Chunk) -> list[Square]:
    """Doors are left out: one on a south or east wall is `at` a square of rock."""
    boxes = [thing.box for thing in chunk.things.values() if not isinstance(thing, Door)]
    if not boxes:
        return []
    left, top, right, bottom = Box.over(boxes)
    return [(left, top), (right - 1, bottom - 1)]
