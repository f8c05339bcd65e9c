"""Fitting all that a room holds into its new shape. Nothing is left out: it fits, or is refused."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from designer.editing.clip import Clip, Motion
from designer.editing.edges import without_doors
from designer.editing.reshaping.ports import Port
from designer.editing.reshaping.routing import can_stand
from designer.editing.reshaping.shapes import Plan
from designer.editing.reshaping.stretching import Axis
from designer.editing.things import misfit
from designer.geometry.ledges import is_drop
from designer.geometry.polygons import Point
from designer.geometry.regions import all_regions
from designer.geometry.seams import chains, cut_seams, seams
from designer.geometry.squaring import Line, with_lines
from designer.model.errors import Refusal
from designer.model.grid import Box, Edge, Square, beside
from designer.model.level import Level
from designer.model.terrain import SOLID, Wall
from designer.model.things import Door, Label, Prop, Room, Stairs, Thing


def refitted(old: Clip, plan: Plan, doorways: set[Square], screens: set[int]) -> Clip:
    """The new floor's `doorways` are kept clear, but for the `screens`, which stood in the old."""
    if lost := {t.cover for t in old.terrain.values()} - {t.cover for t in plan.terrain.values()}:
        raise Refusal(f"That would leave no space for its {min(lost).noun}.")
    level = _inner_walls(old, plan, plan.floor.changed(terrain=plan.terrain))
    level = _outer_openings(old, plan, level)
    if len(all_regions(level)) != len(all_regions(old.level)):
        raise Refusal("That would close off part of the room, or open one of its walls.")
    level = _furnished(old, plan, level, doorways, screens)
    if _pockets(level) > _pockets(old.level):
        raise Refusal("That would leave no way through the room.")
    floor = list(level.floor())
    return replace(
        old,
        terrain={square: level.terrain(square) for square in floor},
        walls=dict(level.walls()),
        things=tuple(sorted(level.things(), key=lambda thing: thing.id)),
        cuts={square: cut for square in floor if (cut := level.cut(square))},
    )


def new_port(plan: Plan, port: Port) -> Port:
    """Where a doorway is in the new outer wall: where it was, if the wall still runs there.

    One that had footing keeps it.
    """
    floor, dry = plan.floor, all(can_stand(plan.shape.level.terrain(s)) for s in port.squares)

    def in_wall(there: Port) -> bool:
        inside, outside = there.squares, there.ahead().squares
        fits = all(map(floor.is_floor, inside)) and not any(map(floor.is_floor, outside))
        return fits and (not dry or all(can_stand(plan.terrain[square]) for square in inside))

    x, y = plan.square(port.first)
    moved = port._replace(first=(x, port.first[1]) if port.way[0] else (port.first[0], y))
    if not plan.shape.is_cut and not plan.shape.is_rough and in_wall(moved):
        return moved
    ports = (Port(first, way, port.width) for first, way, _ in plan.walls)
    ranked = sorted((math.dist(p.first, (x, y)) + 3 * (p.way != port.way), p) for p in ports)
    if (best := next((there for _, there in ranked if in_wall(there)), None)) is None:
        raise Refusal("That would leave no wall wide enough for one of its doorways.")
    return best


def _inner_walls(old: Clip, plan: Plan, level: Level) -> Level:
    inner = [t for t in old.things if isinstance(t, Door) and _is_inner(old, t.edges)]
    if plan.polygon and (old.cuts or level.cuts_in(plan.polygon.box)):
        level = _redrawn_walls(old, plan, level)
    else:
        walled = without_doors(old.level, inner).walls()
        walls = {edge: wall for edge, wall in walled if _is_inner(old, [edge])}
        images = {edge: _edge_image(plan, edge, level) for edge in walls}
        edges = list(walls)
        for chain in chains([edge.ends for edge in edges]):
            if not any(images[edges[n]] for n in chain):
                raise Refusal("That would leave no space for one of the walls inside it.")
        level = level.changed(walls={new: walls[e] for e in walls for new in images[e]})
        for door in inner:
            level = level.changed(put=[_inner_door(door, plan, level)])
    if any(level.thing(door.id) is None for door in inner):
        raise Refusal("That would leave no space for one of the doors inside it.")
    return level


def _is_inner(old: Clip, edges: Sequence[Edge]) -> bool:
    return all(square in old.terrain for edge in edges for square in edge.squares)


def _edge_image(plan: Plan, edge: Edge, level: Level) -> list[Edge]:
    x, y, side = edge
    if side == "north":
        edges = [Edge(n, plan.ys.line(y), side) for n in plan.xs.span(x)]
    else:
        edges = [Edge(plan.xs.line(x), n, side) for n in plan.ys.span(y)]
    return [each for each in edges if all(map(level.is_floor, each.squares))]


def _inner_door(door: Door, plan: Plan, level: Level) -> Door:
    x, y = plan.xs.line(door.at[0]) - door.at[0], plan.ys.line(door.at[1]) - door.at[1]
    for slide in range(door.width + 2):
        shift = (x - slide, y) if door.side == "north" else (x, y - slide)
        moved = Motion(shift=shift).door(door)
        if all(isinstance(level.barrier(edge), Wall) for edge in moved.edges):
            return moved
    raise Refusal("That would leave no space for one of the doors inside it.")


def _redrawn_walls(old: Clip, plan: Plan, level: Level) -> Level:
    """Along their true lines. One that reached the outer wall is run on until it does again."""
    box = old.box.grown(1)
    found = [seam for seam in seams(old.level, box) if all(s in old.terrain for s in seam.squares)]
    meeting = Counter(end for seam in found for end in seam.ends)
    ring = plan.shape.rings[0]
    sides = list(zip(ring, [*ring[1:], ring[0]], strict=True))
    reach = max(math.dist(a, b) for a, b in sides)
    lines: list[Line] = []
    for seam in found:
        a, b = (complex(*plan.point(end)) for end in seam.ends)
        if a == b:
            continue
        lines.append(([(a.real, a.imag), (b.real, b.imag)], seam.barrier))
        for end, here, other in zip(seam.ends, (a, b), (b, a), strict=True):
            if meeting[end] == 1 and any(_is_on(end, *side) for side in sides):
                far = here + (here - other) / abs(here - other) * reach
                wall = seam.barrier if isinstance(seam.barrier, Wall) else Wall.THIN
                lines.insert(0, ([(here.real, here.imag), (far.real, far.imag)], wall))
    level = with_lines(level, lines) if lines else level
    if found and not (cut_seams(level, level.bounds() or box) or any(level.walls())):
        raise Refusal("That would leave no space for one of the walls inside it.")
    return level


def _is_on(point: Point, a: Point, b: Point) -> bool:
    return math.dist(a, point) + math.dist(point, b) < math.dist(a, b) + 0.002


def _outer_openings(old: Clip, plan: Plan, level: Level) -> Level:
    """Its windows, and the doors that have not been lifted with a corridor."""

    def place(edges: Sequence[Edge], noun: str) -> tuple[Port, Port]:
        inside, outside = sorted(edges[0].squares, key=lambda s: s not in old.terrain)
        way = outside[0] - inside[0], outside[1] - inside[1]
        row = [edge.squares[edge.squares[0] not in old.terrain] for edge in edges]
        port = Port(min(row) if way in ((1, 0), (0, -1)) else max(row), way, len(row))
        there = new_port(plan, port)
        for slide in (0, -1, 1, -2, 2, -3, 3):
            shift = Motion(shift=(-there.way[1] * slide, there.way[0] * slide))
            slid = there.moved(shift)
            in_wall = all(sum(map(level.is_floor, edge.squares)) == 1 for edge in slid.edges)
            if in_wall and not any(map(level.barrier, slid.edges)):
                return port, slid
        raise Refusal(f"That would leave no space for one of its {noun}.")

    for door in old.things:
        if isinstance(door, Door) and not _is_inner(old, door.edges):
            door = door.over(door.edges[:1]) if door.slant else door
            port, there = place(door.edges, "doors")
            level = level.changed(put=[port.motion_to(there).door(door)])
    for edge, wall in old.walls.items():
        if not _is_inner(old, [edge]):
            level = level.changed(walls={place([edge], "windows")[1].edges[0]: wall})
    return level


def _furnished(
    old: Clip, plan: Plan, level: Level, doorways: set[Square], screens: set[int]
) -> Level:
    """First all that fits where it belongs, and then the rest, as near to that as they can be."""
    things = [thing for thing in old.things if not isinstance(thing, Door)]
    things.sort(key=lambda t: (isinstance(t, Room), -t.box.width * t.box.height))
    doors = {s for door in level.all(Door) for s in door.squares}
    was_clear = {t.id for t in things if not _shares(old.level, t)}
    displaced = []
    for thing in things:
        moved = thing.but(at=_wanted(old, plan, thing))
        blocks = thing.id not in screens and _is_tall(moved) and any(map(moved.box.holds, doorways))
        if blocks or not _fits(level, moved) or (thing.id in was_clear and _shares(level, moved)):
            displaced.append(moved)
        else:
            level = level.changed(put=[moved])
    for thing in displaced:
        level = level.changed(put=[_nearest_fit(level, thing, doorways | doors)])
    return level


def _wanted(old: Clip, plan: Plan, thing: Thing) -> Square:
    """What stood against a wall goes with it, and what stood in the very middle stays there."""
    box, corner = thing.box, []
    for n, axis in enumerate((plan.xs, plan.ys)):
        low, high = box[n::2]
        before, after = (_is_backed(old, box, (way, 0) if n == 0 else (0, way)) for way in (-1, 1))
        if before or after:
            corner.append(axis.line(low) if before else axis.line(high) - (high - low))
        elif box.centre == plan.shape.box.centre:
            corner.append(math.floor(axis.evenly(box.centre[n]) - (high - low) / 2 + 0.01))
        else:
            corner.append(_kept_or_centred(axis, low, high))
    return corner[0], corner[1]


def _kept_or_centred(axis: Axis, low: int, high: int) -> int:
    spare = axis.line(high) - axis.line(low) - (high - low)
    return axis.line(low) + spare // 2


def _is_backed(old: Clip, box: Box, way: Square) -> bool:
    behind = ((x + way[0], y + way[1]) for x, y in box.squares())
    return not any(square in old.terrain for square in behind if not box.holds(square))


def _fits(level: Level, thing: Thing) -> bool:
    return all(map(level.is_floor, thing.box.squares())) and not misfit(level, thing)


def _shares(level: Level, thing: Thing) -> bool:
    others = level.things_in(thing.box)
    return any(t.id != thing.id and not isinstance(t, Door | Room | Label) for t in others)


def _is_tall(thing: Thing) -> bool:
    return isinstance(thing, Prop) and thing.tall


def _nearest_fit(level: Level, thing: Thing, doorways: set[Square]) -> Thing:
    size = thing.box.width, thing.box.height

    def cost(square: Square) -> float:
        box = Box.at(square, size)
        awkward = 4 * any(map(box.holds, doorways)) + 1.5 * any(map(level.cut, box.squares()))
        return math.dist(square, thing.at) + awkward

    near = sorted(level.floor(), key=lambda square: math.dist(square, thing.at))
    spots = [*sorted(near[:60], key=cost), *near[60:]]
    if _is_tall(thing):
        spots = [s for s in spots if doorways.isdisjoint(Box.at(s, size).squares())]
    for alone in (True, False):
        for moved in (thing.but(at=spot) for spot in spots):
            if _fits(level, moved) and not (alone and _shares(level, moved)):
                return moved
    name = thing.noun if isinstance(thing, Prop | Stairs) else thing.type
    raise Refusal(f"That would leave no space for the {name}.")


def _pockets(level: Level) -> int:
    """How many parts of the floor one cannot walk between."""
    barred = {s for prop in level.all(Prop) if prop.tall for s in prop.box.squares()}
    left = {s for s in level.floor() if s not in barred and can_stand(level.terrain(s))}
    solid = {edge for edge, wall in level.walls() if wall in SOLID}

    def onward(square: Square) -> Iterator[Square]:
        near = (s for s in beside(square) if s in left and not is_drop(level, square, s))
        return (s for s in near if Edge.between(square, s) not in solid) if solid else near

    count = 0
    while left:
        front, count = [left.pop()], count + 1
        while front:
            fresh = list(onward(front.pop()))
            left.difference_update(fresh)
            front += fresh
    return count
