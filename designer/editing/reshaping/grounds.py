"""Changing a building that stands outdoors. The grass makes way for it, and closes behind it."""

import math
from collections.abc import Callable, Iterable, Set

from designer.editing.floor import filled, things_on
from designer.editing.reshaping.ports import End, Port
from designer.editing.things import misfit
from designer.geometry.cuts import squares_covered
from designer.geometry.polygons import squares_as_polygons
from designer.geometry.squaring import with_floor
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.grid import Box, Edge, Square, beside, edges_of
from designer.model.level import Level
from designer.model.terrain import Terrain, Wall
from designer.model.things import Door, Label, Prop, Room, Thing

_MARGIN, _LARGEST_SITE = 3, 4000
_GRASS = Terrain.GRASS.unroofed()


def is_outdoors(level: Level, old: Set[Square], new: Set[Square] = frozenset()) -> bool:
    """Whether built floor stands among grass, or is about to."""
    if 2 * sum(level.terrain(square).wild for square in old) > len(old):
        return False
    around = [level.terrain(near) for square in old for near in beside(square) if near not in old]
    wild = sum(terrain.wild for terrain in around)
    return 2 * wild > around.count(Terrain.ROCK) or any(level.terrain(s).wild for s in new - old)


def on_cleared_ground(
    dungeon: Dungeon,
    level_id: int,
    old: Set[Square],
    new: Set[Square],
    change: Callable[[Dungeon], Dungeon],
    carry: Callable[[End], End],
) -> Dungeon:
    """`change` meets rock in place of the grass nearby. Trees in its way are moved aside."""
    before = dungeon.level(level_id)
    if not is_outdoors(before, old, new):
        return change(dungeon)
    boxes = [Box.around(squares).grown(_MARGIN) for squares in (old, new)]
    if (both := Box.over(boxes)).width * both.height <= _LARGEST_SITE:
        boxes = [both]
    site = {square for box in boxes for square in box.squares()}
    wild = {square for square in site - old if before.terrain(square).wild}
    lifted: list[Thing] = [
        thing for thing in things_on(before, wild) if not isinstance(thing, Door | Label)
    ]
    cleared = filled(before.changed(remove=lifted), wild)
    dungeon = change(dungeon.with_level(cleared))
    level = dungeon.level(level_id)
    built = {
        s for s in site if (level.terrain(s), level.cut(s)) != (cleared.terrain(s), cleared.cut(s))
    }
    vacated = {s for s in built if not level.is_floor(s)} if is_outdoors(before, old) else set()
    level = _regrown(level, before, wild, vacated, built | new)
    gaps = dict(_gaps(before, old, wild, carry))
    level = level.changed(walls={e: w for e, w in gaps.items() if level.barrier(e) is Wall.THIN})
    doorways = {s for edge in gaps for s in edge.squares}
    doorways.update(s for t in things_on(level, new) if isinstance(t, Door) for s in t.squares)
    return dungeon.with_level(_set_down(level, before, lifted, site, doorways))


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
        level = grown.changed(terrain=ground)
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


def _gaps(
    before: Level, old: Set[Square], wild: set[Square], carry: Callable[[End], End]
) -> Iterable[tuple[Edge, Wall]]:
    """Where the breaks and the bars in its outer wall have gone."""
    for x, y in old:
        for near in wild.intersection(beside((x, y))):
            wall = before.barrier(Edge.between((x, y), near)) or Wall.OPENING
            if wall in (Wall.OPENING, Wall.BARS):
                port = carry(End(Port((x, y), (near[0] - x, near[1] - y), 1))).port
                yield port.edges[0], Wall(wall)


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
