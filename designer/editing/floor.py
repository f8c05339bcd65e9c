"""Digging and filling."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache

from designer.editing.numbers import number_monsters
from designer.editing.rooms import settle_rooms
from designer.editing.terrain.outdoors import cleared_for_building, room_floor, walls_built_over
from designer.editing.terrain.painting import fill_from, painted
from designer.geometry.cuts import squares_covered, squares_overlapped
from designer.geometry.polygons import Polygon, squares_as_polygons
from designer.geometry.regions import Region, region_at, regions_over, room_at, rooms_in
from designer.geometry.squaring import settled, squares_meeting, with_floor
from designer.model.cuts import Cut
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.grid import Box, Edge, Square, beside, edges_of, rim
from designer.model.level import Level
from designer.model.limits import MAX_SQUARES
from designer.model.terrain import Terrain, Wall
from designer.model.things import Door, Label, Room, Thing


def draw_room(
    dungeon: Dungeon, level_id: int, shape: Box | Polygon | list[Square], *, rough: bool = False
) -> Dungeon:
    """A room that overlaps others joins them. One that only touches another is walled from it."""
    before, ground = dungeon.level(level_id), Terrain.FLOOR.roughened(rough)
    if isinstance(shape, Polygon):
        squares, outline = [], [shape]
    else:
        squares = shape if isinstance(shape, list) else list(shape.squares())
        if isinstance(shape, Box) and min(shape.width, shape.height) == 1:
            return paint(dungeon, level_id, squares, ground)
        outline = _outline_among_cuts(before, squares)
    under = squares_overlapped(before, outline) if outline else squares
    before, wild = cleared_for_building(before, under)
    built = (square for square in under if square not in wild)
    joined = [region for region in regions_over(before, built) if rooms_in(before, region)]

    @cache
    def border(beyond: Square) -> Wall | None:
        if wild and before.terrain(beyond).wild:
            return Wall.THIN
        if any(beyond in region for region in joined):
            return None
        return Wall.THIN if room_at(before, beyond) else Wall.OPENING

    walls: dict[Edge, Wall | None] = {}
    if outline:
        level = with_floor(before, outline, ground, border, absorb=True)
        squares = sorted(squares_overlapped(level, outline))
    else:
        level, inside = before, set(squares)
        walls = {edge: border(beyond) for edge, beyond, _ in borders(before, inside)}
        for edge in (e for s in squares if before.is_floor(s) for e in edges_of(s)):
            if before.barrier(edge) is Wall.OPENING and inside.issuperset(edge.squares):
                walls[edge] = None
    walls |= dict.fromkeys(walls_built_over(before, squares, joined) if wild else ())
    terrain = {s: room_floor(before.terrain(s), rough, outdoors=bool(wild)) for s in squares}
    level = dig(dungeon, level, terrain, walls)
    level = level.changed(remove=_swallowed(before, level, set(squares)))
    return settle_rooms(dungeon.with_level(level), before, squares, keyed=squares)


def _outline_among_cuts(level: Level, squares: Collection[Square]) -> list[Polygon]:
    """Near a slanted or curved wall, even whole squares are dug as a shape. Elsewhere, nothing."""
    near = level.cuts_in(Box.around(squares).grown(2)) if squares else {}
    covered = squares_covered(level, near)
    met = any(s in covered for square in squares for s in (square, *beside(square))) if near else 0
    return squares_as_polygons(squares) if met else []


def paint(
    dungeon: Dungeon,
    level_id: int,
    stroke: Sequence[Square],
    terrain: Terrain,
    *,
    roomy: bool = False,
    outline: Sequence[Polygon] = (),
) -> Dungeon:
    """A narrow stroke is a passage, and stays apart from the rooms that it meets.

    A `roomy` one enlarges the first room it meets, or else becomes a room. So does a narrow one
    that only lines a room's wall. No stroke ever merges two rooms. A passage that is not made
    of whole squares has an `outline`. Grass that is laid up to a room leaves its wall standing.
    """
    before = dungeon.level(level_id)
    changes = painted(before, stroke, terrain)
    if terrain.crossing and not (stroke := list(changes)):
        raise Refusal(f"Paint the {terrain.noun} across water, lava or a chasm.")
    fills = terrain in (Terrain.FLOOR, Terrain.ROUGH_FLOOR)
    dug = dict.fromkeys(s for s in stroke if not before.is_floor(s) or (fills and before.cut(s)))
    met = list(borders(before, dug))
    regions = dict.fromkeys([*(region for *_, region in met), *regions_over(before, dug)])
    keyed = [region for region in regions if rooms_in(before, region)]
    home = keyed[0] if keyed else None
    passage = not roomy and terrain.ground is not Terrain.CHASM
    if passage and home and (outline or len(regions) > 1 or any(_apart(s, home) for s in dug)):
        home = None
    if outdoors := bool(dug) and all(changes[square].wild for square in dug):
        home = next((region for _, beyond, region in met if before.terrain(beyond).wild), None)
    apart = set(regions if home or roomy or outdoors else keyed) - {home}

    def border(beyond: Square) -> Wall | None:
        if region := region_at(before, beyond):
            parted = region in apart if region in regions else bool(rooms_in(before, region))
            walled = outdoors and not before.terrain(beyond).rough and rooms_in(before, region)
            return (Wall.THIN if walled else Wall.OPENING) if parted else None
        return None

    if outline := outline or _outline_among_cuts(before, dug):
        ground = Terrain.FLOOR.roughened(terrain.rough)
        level, walls = with_floor(before, outline, ground, border), {}
        stroke = list(filter(level.is_floor, stroke))
        dug = dict.fromkeys(squares_overlapped(level, outline))
    else:
        level, walls = (
            before,
            {edge: border(beyond) for edge, beyond, region in met if region in apart},
        )
    level = dig(dungeon, level, {square: changes[square] for square in stroke}, walls)
    return settle_rooms(dungeon.with_level(level), before, dug, keyed=dug if roomy else ())


def flood_fill(dungeon: Dungeon, level_id: int, start: Square, terrain: Terrain) -> Dungeon:
    """Unlike a stroke, it leaves slanted and curved walls as they are."""
    level = dungeon.level(level_id)
    patch = fill_from(level, start, terrain)
    if terrain.crossing or not level.is_floor(start):
        return paint(dungeon, level_id, patch, terrain, roomy=True)
    return dungeon.with_level(level.changed(terrain=painted(level, patch, terrain)))


def erase_floor(dungeon: Dungeon, level_id: int, squares: Iterable[Square]) -> Dungeon:
    """Back to rock, with whatever stood there."""
    before = dungeon.level(level_id)
    gone = {square for square in squares if before.is_floor(square)}
    if not gone:
        return dungeon
    lost = [t for t in things_on(before, gone) if not isinstance(t, Room | Label)]
    level = filled(before, gone).changed(remove=lost)
    return number_monsters(settle_rooms(dungeon.with_level(level), before, gone), lost)


def filled(level: Level, squares: Collection[Square]) -> Level:
    """With these squares rock, and without the walls that needed them."""
    edges = (edge for square in squares for edge in edges_of(square))
    walls = {edge: None for edge in edges if isinstance(level.barrier(edge), Wall)}
    return settled(
        level.changed(terrain=dict.fromkeys(squares, Terrain.ROCK), walls=walls), squares
    )


def things_on(level: Level, squares: Collection[Square]) -> list[Thing]:
    """Those that cover any of the squares, and the doors on their edges."""

    def touches(thing: Thing) -> bool:
        own = thing.squares if isinstance(thing, Door) else thing.box.squares()
        return any(square in squares for square in own)

    return list(filter(touches, level.things_in(Box.around(squares).grown(1)))) if squares else []


def borders(level: Level, squares: Collection[Square]) -> Iterator[tuple[Edge, Square, Region]]:
    """The bare edges from these squares to other floor, with the square and region beyond."""
    known: list[Region] = []
    for square in squares:
        for beyond in beside(square):
            if beyond in squares or not level.is_floor(beyond):
                continue
            edge = Edge.between(square, beyond)
            if level.barrier(edge) is None:
                region = next((r for r in reversed(known) if beyond in r), None)
                if region is None and (region := region_at(level, beyond)):
                    known.append(region)
                if region:
                    yield edge, beyond, region


def dig(
    dungeon: Dungeon,
    level: Level,
    terrain: Mapping[Square, Terrain],
    walls: Mapping[Edge, Wall | None],
    cuts: Mapping[Square, Cut] | None = None,
) -> Level:
    """With `cuts`, the squares take those shapes and no others.

    A square that is dug around is no longer a door's recess.
    """
    if len(terrain) > 1000:
        added = sum(not level.is_floor(square) for square in terrain)
        if added + sum(each.floor_count() for each in dungeon.levels) > MAX_SQUARES:
            raise Refusal(f"A dungeon holds at most {MAX_SQUARES:,} floor squares.")
    if cuts is None:
        level = level.changed(terrain=terrain, walls=walls)
    else:
        shapes = {square: cuts.get(square) for square in terrain}
        met = squares_meeting(level, shapes)
        level = settled(level.changed(terrain=terrain, walls=walls, cuts=shapes), met)
    near = level.things_in(Box.around(terrain).grown(2)) if terrain else []
    widened = [
        door.but(recess=None)
        for door in near
        if isinstance(door, Door)
        and door.recess
        and sum(all(map(level.is_floor, e.squares)) for e in rim(door.recesses))
        > 2 * len(door.recesses)
    ]
    return level.changed(put=widened)


def _swallowed(before: Level, after: Level, inside: set[Square]) -> list[Door]:
    """Doors whose wall has been dug away on both sides, unless something is written on them."""

    def flanks(door: Door) -> list[Square]:
        dx, dy = (1, 0) if door.side == "north" else (0, 1)
        return [(x + dx * way, y + dy * way) for x, y in door.squares for way in (-1, 1)]

    return [
        door
        for door in things_on(after, inside)
        if isinstance(door, Door)
        and not door.notes
        and inside.issuperset(door.squares)
        and all(map(after.is_floor, flanks(door)))
        and not all(map(before.is_floor, flanks(door)))
    ]


def _apart(square: Square, region: Region) -> bool:
    return not any(near in region for near in beside(square))
