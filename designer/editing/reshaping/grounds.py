"""Changing a building that stands outdoors. The grass makes way for it, and closes behind it."""

import math
from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import replace

from designer.editing.clip import Clip
from designer.editing.floor import things_on
from designer.editing.reshaping.ports import WAYS, End, Port
from designer.editing.reshaping.routing import can_stand
from designer.editing.rooms import settle_rooms
from designer.editing.things import misfit
from designer.geometry.cuts import squares_covered
from designer.geometry.polygons import squares_as_polygons
from designer.geometry.seams import cut_seams
from designer.geometry.slants import doorway_in
from designer.geometry.squaring import with_floor, with_lines
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.grid import Box, Edge, Square, beside, edges_of, rim
from designer.model.level import Level
from designer.model.terrain import Terrain, Wall
from designer.model.things import Door, Label, Prop, Room, Thing

WayOut = tuple[Port, Door | Wall]

_MARGIN, _LARGEST_SITE = 3, 4000
_GRASS = Terrain.GRASS.unroofed()


def is_outdoors(level: Level, old: Set[Square], new: Set[Square] = frozenset()) -> bool:
    """Whether built floor stands among grass, or is about to."""
    if 2 * sum(level.terrain(square).wild for square in old) > len(old):
        return False
    around = [level.terrain(near) for square in old for near in beside(square) if near not in old]
    sky = sum(terrain.open_sky for terrain in around)
    return 2 * sky > around.count(Terrain.ROCK) or any(level.terrain(s).wild for s in new - old)


def on_cleared_ground(
    dungeon: Dungeon,
    level_id: int,
    old: Set[Square],
    new: Set[Square],
    change: Callable[[Dungeon], Dungeon],
    carry: Callable[[End], End] | None = None,
    fresh: Sequence[WayOut] = (),
) -> Dungeon:
    """`change` meets rock in place of the grass nearby. Trees in its way are moved aside.

    `carry` says where the old ways out go. Without it, the `fresh` ones are opened instead.
    """
    before = dungeon.level(level_id)
    if not is_outdoors(before, old, new):
        return change(dungeon)
    boxes = [Box.around(squares).grown(_MARGIN) for squares in (old, new) if squares]
    if (both := Box.over(boxes)).width * both.height <= _LARGEST_SITE:
        boxes = [both]
    site = {square for box in boxes for square in box.squares()}
    wild = {square for square in site - old if before.terrain(square).wild}
    met = things_on(before, wild)
    lifted: list[Thing] = [thing for thing in met if not isinstance(thing, Door | Label)]
    doors = [thing for thing in met if isinstance(thing, Door)]
    # A wide door may reach beyond the site, where its room must not run into the meadow.
    shut = {edge: Wall.THIN for door in doors for edge in door.edges}
    cleared = _mown(before.changed(remove=[*lifted, *doors], walls=shut), wild)
    dungeon = change(dungeon.with_level(cleared))
    level = dungeon.level(level_id)
    built = {s for s in site if level.terrain(s) is not cleared.terrain(s)}
    built |= {s for s in site if level.cut(s) != cleared.cut(s)}
    vacated = {s for s in built if not level.is_floor(s)} if is_outdoors(before, old) else set()
    level = _regrown(level, before, wild, vacated, built | new)
    others = [door for door in doors if old.isdisjoint(door.squares)]
    if any(not new.isdisjoint(door.squares) for door in others):
        raise Refusal("That would block the door of another building.")
    level, doorways = level.changed(put=others), set[Square]()
    for port, way_out in _ways_out(before, old, wild) if carry else fresh:
        wanted = carry(End(port)).port if carry else port
        level, port = _reopened(level, new, port, wanted, way_out, next_door=not carry)
        doorways.update(port.ahead().squares)
    return dungeon.with_level(_set_down(level, before, lifted, site, doorways))


def built_on_grass(
    dungeon: Dungeon, level_id: int, clip: Clip, drop: Callable[[Dungeon, Clip], Dungeon]
) -> Dungeon:
    """`drop` lays the clip's floor. Its outer doors and gaps then open on to the grass."""
    new = set(clip.terrain)
    walls = {e: clip.gaps.get(e, Wall.THIN) for e in rim(new) if not clip.level.barrier(e)}
    outside = {near for square in new for near in beside(square)} - new
    ways = _ways_out(clip.level.changed(walls=walls), new, outside)
    doors = {way_out.id for _, way_out in ways if isinstance(way_out, Door)}
    inner = replace(clip, things=tuple(thing for thing in clip.things if thing.id not in doors))
    built = on_cleared_ground(dungeon, level_id, set(), new, lambda d: drop(d, inner), fresh=ways)
    return settle_rooms(built, built.level(level_id), new)


def _mown(level: Level, wild: set[Square]) -> Level:
    """With rock for these squares. Unlike `filled`, it gives a building no new squares."""
    edges = (edge for square in wild for edge in edges_of(square))
    walls = {edge: None for edge in edges if isinstance(level.barrier(edge), Wall)}
    return level.changed(
        terrain=dict.fromkeys(wild, Terrain.ROCK), walls=walls, cuts=dict.fromkeys(wild)
    )


def _regrown(
    level: Level, before: Level, wild: set[Square], vacated: set[Square], built: set[Square]
) -> Level:
    near = {(x + i, y + j) for x, y in built for i in (-1, 0, 1) for j in (-1, 0, 1)}
    ground = {s: before.terrain(s) if s in wild else _GRASS for s in (wild | vacated)}
    ground = {square: kind for square, kind in ground.items() if not level.is_floor(square)}
    box = Box.around(near)
    shaped = near if level.cuts_in(box) or before.cuts_in(box) else set()
    plain = {square: kind for square, kind in ground.items() if square not in shaped}
    level = level.changed(terrain=plain, cuts={s: before.cut(s) for s in plain if s in wild})
    level = _walled(level, before, plain, built)
    if shaped:
        gone = built if vacated else set()
        spots = squares_covered(before, (wild & near) | gone) | (built & wild)
        grown = with_floor(
            level,
            squares_as_polygons(spots),
            _GRASS,
            lambda beyond: None if level.terrain(beyond).wild else Wall.THIN,
        )
        ground = {s: kind for s, kind in ground.items() if grown.terrain(s).wild}
        level = _walled(grown.changed(terrain=ground), before, ground, built)
    return level


def _walled(level: Level, before: Level, ground: Iterable[Square], built: set[Square]) -> Level:
    """Round grass that has grown back: the walls that were there, and those of what is new."""
    walls: dict[Edge, Wall | None] = {}
    for edge in {edge for square in ground for edge in edges_of(square)}:
        if all(map(level.is_floor, edge.squares)):
            if built.isdisjoint(edge.squares):
                if not isinstance(was := before.barrier(edge), Door):
                    walls[edge] = was
            elif level.barrier(edge) is None:
                walls[edge] = (
                    None if all(level.terrain(s).wild for s in edge.squares) else Wall.THIN
                )
    return level.changed(walls=walls)


def _ways_out(level: Level, old: Set[Square], wild: set[Square]) -> list[WayOut]:
    """The doors of its outer wall, and then the breaks and the bars."""
    doors: dict[int, WayOut] = {}
    gaps: list[WayOut] = []
    for x, y in sorted(old):
        for near in sorted(wild.intersection(beside((x, y)))):
            port = Port((x, y), (near[0] - x, near[1] - y), 1)
            barrier = level.barrier(port.edges[0]) or Wall.OPENING
            if isinstance(barrier, Door) and barrier.slant:
                doors.setdefault(barrier.id, (port, barrier.over(port.edges)))
            elif isinstance(barrier, Door):
                whole = port._replace(width=barrier.width)
                if set(whole.edges) == set(barrier.edges):
                    doors[barrier.id] = whole, barrier
                doors.setdefault(barrier.id, (port, barrier.over(port.edges)))
            elif barrier in (Wall.OPENING, Wall.BARS):
                gaps.append((port, barrier))
    return [*doors.values(), *gaps]


def _reopened(
    level: Level,
    new: Set[Square],
    old: Port,
    wanted: Port,
    way_out: Door | Wall,
    *,
    next_door: bool,
) -> tuple[Level, Port]:
    """In the nearest stretch of plain wall that has grass outside it.

    With `next_door`, it may stay where it is wanted even if another building is outside it.
    """
    facing = (
        Port((x, y), way, old.width)
        for x, y in new
        for way in WAYS
        if (x + way[0], y + way[1]) not in new
    )
    ranked = ((math.dist(p.first, wanted.first) + 2 * (p.way != wanted.way), p) for p in facing)
    for _, port in sorted(ranked):
        outside = map(level.terrain, port.ahead().squares)
        walled = all(level.barrier(edge) is Wall.THIN for edge in port.edges)
        barred = (t for s in port.squares for t in level.things_at(s) if isinstance(t, Prop))
        stays = next_door and port == wanted
        if not (walled and all((t.wild or stays) and can_stand(t) for t in outside)):
            continue
        if not set(port.squares) <= new or any(prop.tall for prop in barred):
            continue
        if isinstance(way_out, Wall):
            return level.changed(walls=dict.fromkeys(port.edges, way_out)), port
        door, edge = old.motion_to(port).door(way_out).but(recess=None), port.edges[0]
        slant = [s for s in cut_seams(level, Box.around(edge.squares)) if s.squares == edge.squares]
        if not slant or door.width > 1:
            return level.changed(put=[door]), port
        lines = doorway_in(level, max(slant, key=lambda seam: seam.length)).lines
        if (hung := with_lines(level, [(line, door) for line in lines])).thing(door.id):
            return hung, port
    raise Refusal("That would leave one of its doorways with no grass outside it.")


def _set_down(
    level: Level, before: Level, things: list[Thing], site: set[Square], doorways: set[Square]
) -> Level:
    def fits(thing: Thing) -> bool:
        squares = list(thing.box.squares())
        outside = any(level.terrain(square).wild for square in squares)
        blocks = isinstance(thing, Prop) and thing.tall and not doorways.isdisjoint(squares)
        return outside and not blocks and not misfit(level, thing)

    def undisturbed(thing: Thing) -> bool:
        squares = list(thing.box.squares())
        return doorways.isdisjoint(squares) and all(
            level.terrain(s) is before.terrain(s) for s in squares
        )

    level = level.changed(put=filter(undisturbed, things))
    for thing in [thing for thing in things if not undisturbed(thing)]:
        spots = sorted(site, key=lambda square: (math.dist(square, thing.at), square))
        if moved := next(filter(fits, (thing.but(at=spot) for spot in spots)), None):
            level = level.changed(put=[moved])
        elif isinstance(thing, Room):
            raise Refusal(f"That would overlap room {thing.number}.")
        else:
            name = thing.noun if isinstance(thing, Prop) else thing.type
            raise Refusal(f"That would leave no space outside for the {name}.")
    return level
