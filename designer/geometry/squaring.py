"""The one rule that turns drawn shapes and lines into the squares and edges that the rules see.

- A square counts if at least half of it is floor, or if a way would be lost without it.
- Floor that is left over goes with a square beside it, on the same side of any wall.
- Two squares are joined only if their floors meet with no wall between.

So what looks walkable is walkable, and what looks sealed is sealed.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

import shapely

from designer.geometry.counting import Patch, choose_squares, parts_of, share_out, ways_between
from designer.geometry.faces import Face, faces_of, in_units, joined, squares_along, squares_within
from designer.geometry.polygons import NARROWEST, Point, Polygon
from designer.geometry.seams import (
    Barrier,
    barrier_between,
    chains,
    chord,
    contacts,
    hardness,
    on_level,
    passable,
)
from designer.model.cuts import UNIT, WHOLE, Corner, Cut, offset_of, squares_under
from designer.model.grid import Box, Edge, Square, beside, edges_of
from designer.model.level import WORLD, Level
from designer.model.terrain import Terrain, Wall
from designer.model.things import Door

Line = tuple[Sequence[Point], Barrier]
Border = Callable[[Square], Wall | None]
_Contact = tuple[Face, Face, Corner, Corner]


def with_floor(
    level: Level,
    polygons: Iterable[Polygon],
    ground: Terrain = Terrain.FLOOR,
    border: Border = lambda _: None,
    *,
    absorb: bool = False,
) -> Level:
    """`border` gives what is to part the new floor from a square of the old.

    With `absorb`, old floor inside the shape becomes part of it, and loses its openings.
    """
    return _Change(level, polygons, ground=ground, border=border, absorb=absorb).result()


def without_floor(level: Level, polygon: Polygon) -> Level:
    """Things are left where they stood, even on rock."""
    return _Change(level, [polygon], ground=Terrain.ROCK).result()


def with_lines(level: Level, lines: Sequence[Line]) -> Level:
    """Later lines win, and `None` clears. A door is put on the edges that its lines bar, if any,
    and no line moves one that is there already.

    Where a line ends inside a square without meeting another, that square stays whole.
    """
    return _Change(level, lines=lines).result()


def settled(level: Level, squares: Iterable[Square]) -> Level:
    """After these squares have been set or cleared outright, next to some that may be cut."""
    changed = set(squares)
    if not changed or not (cuts := level.cuts_in(Box.around(changed).grown(3))):
        return level
    near = _grown(_covered(cuts))
    if changed.isdisjoint(near):
        return level
    return _Change(level, also=near & _grown(changed & _grown(near))).result()


def squares_meeting(level: Level, new: Mapping[Square, Cut | None]) -> list[Square]:
    """Of these new squares, those that will need settling, as their floor comes up to the old."""
    old = level.cuts_in(Box.around(new).grown(3)) if new else {}
    if not (old or any(new.values())):
        return []
    cut = _covered(old)
    near = _grown(s for s in _grown({*new, *_covered(new)}) if s in cut or level.is_floor(s))
    return [s for s in new if s in near or not near.isdisjoint(squares_under(s, new[s] or ()))]


def squares_counted(polygons: Iterable[Polygon]) -> list[Square]:
    """Those that a shape would have, were it dug in solid rock."""
    return sorted(with_floor(Level(id=1), polygons).floor())


def squares_estimated(polygon: Polygon) -> set[Square]:
    """As `squares_counted` but for a sharp corner or a narrow neck, in a tenth of the time."""
    return squares_within(in_units(polygon.as_shape()).buffer(1, join_style="mitre"))


class _Change:
    def __init__(
        self,
        level: Level,
        polygons: Iterable[Polygon] = (),
        *,
        ground: Terrain = Terrain.FLOOR,
        border: Border = lambda _: None,
        absorb: bool = False,
        lines: Sequence[Line] = (),
        also: Iterable[Square] = (),
    ) -> None:
        self._level, self._ground, self._border, self._absorb = level, ground, border, absorb
        self._shape, self._lines = joined(polygons), lines
        self._strokes = [in_units(shapely.LineString(points)) for points, _ in lines]
        rim = () if self._shape.is_empty else (self._shape.boundary,)
        self._linework = shapely.GeometryCollection([*rim, *self._strokes])
        self._crossed = squares_along(self._linework)
        within = squares_within(self._shape) - self._crossed
        self._deep = self._in_solid_rock(within) if ground else set()
        """Whole squares that are dug far from anything, and need no working out."""
        self._touched = set(filter(WORLD.holds, {*self._crossed, *(within - self._deep), *also}))
        for square in list(self._touched):
            self._touched |= squares_under(square, level.cut(square) or ())

    def _in_solid_rock(self, squares: set[Square]) -> set[Square]:
        return squares - _grown(filter(self._level.is_floor, squares | _grown(self._crossed)))

    def result(self) -> Level:
        level, touched = self._level, self._touched
        if not touched:
            return level
        faces = faces_of(level, _grown(touched), self._linework, self._crossed, self._shape)
        filled = set() if self._ground else {f.square for f in faces if f.inside and f.owner}
        floor = [f for f in faces if (self._ground if f.inside else f.owner)]
        patches = self._patches(floor)
        by_square = defaultdict(list)
        for patch in patches:
            if patch.square in touched:
                by_square[patch.square].append(patch)
            else:
                patch.owner = patch.faces[0].owner or patch.square
                patch.counts = patch.owner == patch.square
        choose_squares(by_square, set(filter(level.is_floor, touched - filled)))
        counted = {patch.square: patch for patch in patches if patch.counts}
        share_out([patch for patch in patches if not patch.owner], counted)
        terrain = dict.fromkeys(self._deep, self._ground)
        for square in touched:
            terrain[square] = self._terrain(counted[square]) if square in counted else Terrain.ROCK
        level = level.changed(terrain=terrain, cuts=self._cuts(patches))
        return self._with_barriers(level, _barriers(patches, counted, touched))

    def _terrain(self, patch: Patch) -> Terrain:
        was = (self._level.terrain(owner) for owner in sorted(filter(None, patch.old_owners)))
        own = patch.square in patch.old_owners
        return self._level.terrain(patch.square) if own else next(was, self._ground)

    def _patches(self, faces: list[Face]) -> list[Patch]:
        met = [(faces[a], faces[b], p, q) for a, b, p, q in contacts([f.ring for f in faces])]
        barriers = self._between(met)
        groups = {face: [face] for face in faces}
        for (a, b, *_), barrier in zip(met, barriers, strict=True):
            if not barrier and a.square == b.square and groups[a] is not groups[b]:
                groups[a] += groups[b]
                groups.update(dict.fromkeys(groups[b], groups[a]))
        patches = [Patch(face.square, group) for face, group in groups.items() if group[0] is face]
        patch_of = {face: patch for patch in patches for face in patch.faces}
        for (a, b, p, q), barrier in zip(met, barriers, strict=True):
            if (one := patch_of[a]) is not (other := patch_of[b]):
                length = math.dist(p, q) / UNIT
                one.links.append((other, barrier, length))
                other.links.append((one, barrier, length))
        return patches

    def _between(self, met: list[_Contact]) -> list[Barrier]:
        """What is to stand along each contact."""
        barriers = [self._as_it_was(a, b) for a, b, *_ in met]
        rim = []
        for index, (a, b, *_) in enumerate(met):
            dug = [face.inside and (self._absorb or not face.owner) for face in (a, b)]
            if all(dug) and barriers[index] is Wall.OPENING:
                barriers[index] = None
            elif any(dug) and not all(dug) and not barriers[index]:
                old = b if dug[0] else a
                barriers[index] = self._border(old.owner or old.square)
                rim += [index] if not (a.owner and b.owner) else []
        for chain in chains([met[index][2:] for index in rim]):
            if sum(math.dist(*met[rim[n]][2:]) for n in chain) < NARROWEST * UNIT:
                for n in chain:
                    barriers[rim[n]] = Wall.THIN
        if self._strokes and met:
            standing = list(barriers)
            middles = shapely.points([((p[0] + q[0]) / 2, (p[1] + q[1]) / 2) for *_, p, q in met])
            pairs = shapely.STRtree(self._strokes).query(middles, "dwithin", distance=1.5)
            for index, line in sorted(pairs.T.tolist()):
                drawn = self._lines[line][1]
                # A speck of wall where a door meets it is near to both, and is no way through.
                speck = math.dist(*met[index][2:]) < 4 and barriers[index] is Wall.THIN
                if not isinstance(standing[index], Door) and not (
                    speck and isinstance(drawn, Door)
                ):
                    barriers[index] = drawn
        return barriers

    def _as_it_was(self, a: Face, b: Face) -> Barrier:
        if a.owner and b.owner:
            return barrier_between(self._level, a.owner, b.owner)
        # A door or a window in an outer wall stays when the rock behind it is dug.
        outer = self._level.is_floor(a.square) != self._level.is_floor(b.square)
        return self._level.barrier(Edge.between(a.square, b.square)) if outer else None

    def _cuts(self, patches: list[Patch]) -> dict[Square, Cut | None]:
        level, rings = self._level, parts_of(p for p in patches if p.square in self._touched)
        owners = (o for p in patches if p.square in self._touched for o in p.old_owners if o)
        cuts: dict[Square, Cut | None] = {}
        for x, y in {*rings, *owners, *self._touched}:
            old = level.cut((x, y)) or (
                (WHOLE,) if level.is_floor((x, y)) or (x, y) in self._deep else ()
            )
            untouched = [p for p in old if offset_of(on_level((x, y), p)) not in self._touched]
            cut = tuple(sorted([*untouched, *rings[x, y]]))
            cuts[x, y] = cut if cut and cut != (WHOLE,) else None
        return cuts

    def _with_barriers(self, level: Level, barriers: dict[Edge, Barrier]) -> Level:
        for square in self._touched:
            if self._level.is_floor(square) and not level.is_floor(square):
                barriers |= dict.fromkeys(edges_of(square))
        old = {d.id: d for edge in barriers if isinstance(d := level.barrier(edge), Door)}
        drawn = defaultdict(list)
        for points, barrier in self._lines:
            if isinstance(barrier, Door):
                drawn[barrier.id].append(points)
        doors, spans = dict(old), defaultdict[int, set[Edge]](set)
        for door in old.values():
            spans[door.id].update(edge for edge in door.edges if edge not in barriers)
        for edge, barrier in barriers.items():
            if isinstance(barrier, Door):
                doors[barrier.id] = (
                    barrier if barrier.id in drawn else doors.get(barrier.id, barrier)
                )
                spans[barrier.id].add(edge)
        moved = [d for d in doors.values() if d.id in drawn or spans[d.id] != set(d.edges)]
        return level.changed(
            walls={edge: b if isinstance(b, Wall) else None for edge, b in barriers.items()},
            remove=[old[door.id] for door in moved if door.id in old],
            put=[
                door.over(spans[door.id], chord(drawn.get(door.id, [door.ends])))
                for door in moved
                if spans[door.id]
            ],
        )


def _barriers(
    patches: list[Patch], counted: dict[Square, Patch], touched: set[Square]
) -> dict[Edge, Barrier]:
    """For each edge between a touched square and more floor."""
    along = defaultdict(list)
    for patch in patches:
        for other, barrier, length in patch.links:
            along[patch.owner, other.owner].append((barrier, length))
    seams = {owners: _seam_barrier(links) for owners, links in along.items() if all(owners)}
    barriers: dict[Edge, Barrier] = {}
    for square in touched & counted.keys():
        for near, edge in zip(beside(square), edges_of(square), strict=True):
            if (square, near) in seams:
                barriers[edge] = seams[square, near]
            elif near in counted and edge not in barriers:
                ways = ways_between(counted[square], counted[near], seams)
                barriers[edge] = min(ways, key=hardness, default=Wall.THIN)
    return barriers


def _seam_barrier(links: list[tuple[Barrier, float]]) -> Barrier:
    """One kind stands for the whole seam. It can be passed if its gap is wide enough."""
    if len(links) == 1:
        return links[0][0]
    gap = [(barrier, length) for barrier, length in links if passable(barrier)]
    wide = sum(length for _, length in gap) >= NARROWEST
    return max((barrier for barrier, _ in (gap if wide else links)), key=hardness)


def _covered(cuts: Mapping[Square, Cut | None]) -> set[Square]:
    return {under for square, cut in cuts.items() if cut for under in squares_under(square, cut)}


def _grown(squares: Iterable[Square]) -> set[Square]:
    rows = {(x + dx, y) for x, y in squares for dx in (-1, 0, 1)}
    return {(x, y + dy) for x, y in rows for dy in (-1, 0, 1)}
