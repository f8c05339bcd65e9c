"""Giving a room a new size or outline."""

from dataclasses import replace
from functools import cache, partial

from designer.editing import arranging
from designer.editing.clip import Clip, Motion
from designer.editing.floor import things_on
from designer.editing.reshaping.courses import Survey
from designer.editing.reshaping.ports import End, Port
from designer.editing.reshaping.refitting import new_port, refitted
from designer.editing.reshaping.rejoining import Change
from designer.editing.reshaping.routing import can_stand
from designer.editing.reshaping.shapes import Plan
from designer.editing.selection import Selection
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.grid import Box, Edge, Square, beside, rim
from designer.model.terrain import Wall
from designer.model.things import Door, Room


def resize_room(
    dungeon: Dungeon, level_id: int, plan: Plan, *, joined: bool = True
) -> tuple[Dungeon, Selection]:
    """It keeps its key entry and all that is in it. Unless `joined`, its corridors stay behind."""
    level, shape = dungeon.level(level_id), plan.shape
    floor = frozenset(plan.floor.floor())
    if not floor:
        raise Refusal("It is too narrow to stand in.")
    arranging.stay_on_the_map(Box.around(floor))
    mouths = Survey(level).mouths(shape.squares)
    ports = [_port(*step) for mouth in mouths for step in mouth]
    carried = _carried(plan, ports, floor) if joined else {}
    old = shape.squares.union(*carried)
    new = floor.union(*(map(motion.square, annex) for annex, motion in carried.items()))
    moved = cache(partial(new_port, plan))
    doorways = {moved(port).first for port in ports}
    doorways |= {port.first for port in ports if port.ahead().first not in floor}
    screens = {t.id for port in ports for t in level.things_at(port.first)}

    def change(lifted: Dungeon) -> Dungeon:
        whole = Clip.of(lifted, level_id, Selection(squares=old))
        parts = [_annex(lifted, level_id, a, shape.squares).moved(m) for a, m in carried.items()]
        taken = {thing.id for part in parts for thing in part.things}
        own = Clip.of(lifted, level_id, Selection(squares=shape.squares))
        own = replace(own, things=tuple(t for t in own.things if t.id not in taken))
        clip = _together(refitted(own, plan, doorways, screens), parts)
        places = {thing.id: thing.at for thing in clip.things}

        def where(square: Square) -> Square:
            if stood := [t for t in level.things_at(square) if not isinstance(t, Door | Room)]:
                return places.get(stood[0].id, square)
            x, y = plan.square(square)
            return min(clip.terrain, key=lambda s: (abs(s[0] - x) + abs(s[1] - y), s))

        return arranging.exchange(lifted, level_id, whole, clip, where)

    def carry(end: End) -> End:
        return end.slid(moved(end.port))

    def keeps(square: Square) -> bool:
        same = square in floor and plan.floor.cut(square) == level.cut(square)
        return same and can_stand(plan.terrain[square])

    after = Change(level_id, old, new, change, carry, keeps).made(dungeon, joined=joined)
    resized = after.level(level_id)
    own = {room.id for room in things_on(level, shape.room) if isinstance(room, Room)}
    return after, Selection.of(resized, *(t for t in things_on(resized, floor) if t.id in own))


def _port(inside: Square, outside: Square) -> Port:
    return Port(inside, (outside[0] - inside[0], outside[1] - inside[1]), 1)


def _carried(
    plan: Plan, ports: list[Port], floor: frozenset[Square]
) -> dict[frozenset[Square], Motion]:
    """The closets and stairwells that can go along with their walls."""
    carried, taken = {}, set(floor)
    level, own = plan.shape.level, plan.shape.squares
    for annex in plan.shape.annexes:
        mouths = [port for port in ports if port.ahead().first in annex]
        motions = {port.motion_to(new_port(plan, port)) for port in mouths}
        if len(motions) == 1:
            (motion,) = motions
            squares = set(map(motion.square, annex))
            others = (s for s in squares if s not in own and s not in annex)
            if taken.isdisjoint(squares) and not any(map(level.is_floor, others)):
                carried[annex] = motion
                taken |= squares
    return carried


def _annex(
    dungeon: Dungeon, level_id: int, squares: frozenset[Square], room: frozenset[Square]
) -> Clip:
    """With what parts it from the room."""
    level, clip = dungeon.level(level_id), Clip.of(dungeon, level_id, Selection(squares=squares))
    shared = (edge for edge in rim(squares) if not room.isdisjoint(edge.squares))
    walls = {edge: wall for edge in shared if isinstance(wall := level.barrier(edge), Wall)}
    return replace(clip, walls={**clip.walls, **walls})


def _together(room: Clip, parts: list[Clip]) -> Clip:
    for part in parts:
        met = (
            Edge.between(square, near)
            for square in part.terrain
            for near in beside(square)
            if near in room.terrain
        )
        terrain = {**room.terrain, **part.terrain}
        own = {
            edge: wall
            for edge, wall in part.walls.items()
            if wall is Wall.WINDOW or all(square in terrain for square in edge.squares)
        }
        room = replace(
            room,
            terrain=terrain,
            walls={**dict.fromkeys(met, Wall.THIN), **room.walls, **own},
            things=(*room.things, *part.things),
            cuts={**room.cuts, **part.cuts},
        )
    return room
