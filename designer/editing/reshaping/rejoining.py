"""Changing some floor while its corridors follow."""

import math
from collections.abc import Callable, Iterable, Set
from functools import partial
from typing import NamedTuple

from designer.editing.levels import redirect
from designer.editing.reshaping.courses import Course, Survey
from designer.editing.reshaping.grounds import on_cleared_ground
from designer.editing.reshaping.laying import Cargo
from designer.editing.reshaping.ports import End
from designer.editing.reshaping.routing import Wishes, route
from designer.geometry.regions import region_at, regions_over, room_at
from designer.model.chunk import CHUNK, EMPTY, keys_over
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.grid import Box, Edge, Square, beside, rim
from designer.model.level import Level
from designer.model.placed import Place
from designer.model.terrain import Wall
from designer.model.things import Door, Thing

_SMALL_ANNEX, _LARGEST_ANNEX = 16, 400
_ATTEMPTS = 6


class NoWay(Refusal):
    """A corridor cannot follow. The edit could still be made without it."""


class Change(NamedTuple):
    level_id: int
    old: Set[Square]
    new: Set[Square]
    edit: Callable[[Dungeon], Dungeon]
    """Turns the old floor into the new, with no thought for what is round it."""
    carry: Callable[[End], End]
    """Where a doorway of the old floor has gone."""
    keeps: Callable[[Square], bool] = lambda _: False
    """Whether a square of the old floor is just as it was."""

    def made(self, dungeon: Dungeon, *, joined: bool) -> Dungeon:
        edit = partial(_rejoined, wanted=self) if joined else self.edit
        after = on_cleared_ground(dungeon, self.level_id, self.old, self.new, edit, self.carry)
        near = Box.around(self.old | self.new).grown(CHUNK)
        if lost := _lost(dungeon.level(self.level_id), after.level(self.level_id), near):
            raise Refusal(f"That would leave no place for the {lost[0].type} nearby.")
        return after


def _lost(before: Level, after: Level, near: Box) -> list[Thing]:
    """Where walls are slanted, a door can be left with no edge to stand on."""
    gone, kept = list[Thing](), set[int]()
    for key in keys_over(near):
        old, new = (level.chunks.get(key, EMPTY).things for level in (before, after))
        if old is not new:
            gone += old.values()
            kept.update(new)
    return [thing for thing in gone if thing.id not in kept and not after.thing(thing.id)]


def cells(level: Level, body: Set[Square]) -> list[frozenset[Square]]:
    """The small rooms that are walled off inside one room's bounds, and lead nowhere else."""
    box, first = Box.around(body), min(body)
    if len(body) == box.width * box.height or level.terrain(first).wild:
        return []
    if not room_at(level, first) or len(region_at(level, first) or ()) != len(body):
        return []
    near = {s for square in body for s in beside(square) if s not in body and box.holds(s)}
    touching = regions_over(level, sorted(s for s in near if not level.terrain(s).wild))
    small = [frozenset(r) for r in touching if 2 * len(r) <= len(body) and all(map(box.holds, r))]
    within, survey = frozenset(body).union(*small), Survey(level)
    return [cell for cell in small if all(m[0][1] in within for m in survey.mouths(cell))]


def annexes(level: Level, body: Set[Square]) -> list[frozenset[Square]]:
    """The closets, cells, stairwells and loops that can be reached only from this floor."""
    survey, found = Survey(level, body), cells(level, body)
    mouths = survey.mouths(body)
    for mouth in mouths:
        if any(mouth[0][1] in annex for annex in found):
            continue
        squares, front = set[Square](), [mouth[0][1]]
        while front:
            region = survey.region(front[-1])
            if not region or not survey.is_passage(front[-1]):
                break
            if len(squares) + len(region) > _LARGEST_ANNEX:
                break
            squares.update(region)
            beyond = (each[0][1] for each in survey.mouths(set(region)))
            front = [s for s in (*front, *beyond) if s not in squares and s not in body]
        else:
            box, loop = Box.around(body), sum(each[0][1] in squares for each in mouths) > 1
            if loop or len(squares) <= _SMALL_ANNEX or all(map(box.holds, squares)):
                found.append(frozenset(squares))
    return found


def _rejoined(dungeon: Dungeon, wanted: Change) -> Dungeon:
    """Lift the corridors, make the change, and lay them again. Any that it covers go round it."""
    level_id, old, new, change, carry, _ = wanted
    before = dungeon.level(level_id)
    survey = Survey(before, old)
    whole, steady = _courses(survey, wanted)
    barriers = {edge: before.barrier(edge) for edge in steady}
    doors = list({door.id: door for door in barriers.values() if isinstance(door, Door)}.values())
    walls = {e: None if isinstance(wall, Door) else wall for e, wall in barriers.items()}
    lifted = [_near_part(course, old, new, carry) for course in whole]
    order, refusal = list(range(len(whole))), None
    for _ in range(_ATTEMPTS):
        cargoes = [Cargo(before, course) for course in lifted]
        level = before.changed(remove=doors)
        for cargo in cargoes:
            level = cargo.lifted(level)
        changed = change(dungeon.with_level(level))
        level = _sealed(changed.level(level_id), level, old, new).changed(walls=walls, put=doors)
        for index in order:
            cargo, course = cargoes[index], lifted[index]
            ends = [carry(e) if e.port.first in old else e for e in (course.start, course.end)]
            beside_it = _neighbours(before, course) - old - new
            wishes = Wishes(course.squares, beside_it, cargo.shortest, _stiffness(course, ends[0]))
            laid = cargo.laid_diagonally(level, ends[0], ends[1])
            if not laid and (way := route(level, ends[0], ends[1], wishes)):
                laid = cargo.laid(changed, level, ends[0], ends[1], way)
            if not laid:
                refusal = refusal or _no_way(survey, whole[index], cargo)
                break
            level = laid
        else:
            return relinked(changed.with_level(level), before, lifted)
        if lifted[index] != whole[index]:
            lifted[index] = whole[index]
        elif index != order[0]:
            order.insert(0, order.pop(order.index(index)))
        elif cargo.loads and (short := course.shortened(min(cargo.loads))) != course:
            if not new.isdisjoint(course.squares - short.squares):
                break
            lifted[index] = whole[index] = short
        else:
            break
    assert refusal
    raise refusal


def relinked(dungeon: Dungeon, before: Level, courses: Iterable[Course]) -> Dungeon:
    """Stairs and pits that led into one of these corridors still do."""
    level, squares = dungeon.level(before.id), {s for each in courses for s in each.squares}

    def end(place: Place) -> Place:
        if place.level != before.id or place.at not in squares:
            return place
        for thing in before.things_at(place.at):
            if not isinstance(thing, Door) and (moved := level.thing(thing.id)):
                return place.but(at=moved.at)
        x, y = place.at
        near = filter(level.is_floor, Box.at(place.at, (1, 1)).grown(30).squares())
        survey = Survey(level)
        ranked = ((not survey.is_passage(s), abs(s[0] - x) + abs(s[1] - y), s) for s in near)
        return place.but(at=min(ranked, default=(place.at,))[-1])

    return redirect(dungeon, end) if squares else dungeon


def _courses(survey: Survey, wanted: Change) -> tuple[list[Course], list[Edge]]:
    """Those that leave the old floor or lie under the new, and the mouths that can be let be."""
    level, old, new = survey.level, wanted.old, wanted.new
    added = {near for square in new - old for near in (square, *beside(square))}
    courses, steady, taken = list[Course](), list[Edge](), set[Square]()
    for mouth in survey.mouths(old):
        if mouth[0][1] in taken:
            continue
        course = survey.course(mouth)
        clear = added.isdisjoint([*course.squares, *(outside for _, outside in mouth)])
        loop = course.end.port.first in old
        if clear and not loop and all(wanted.keeps(inside) for inside, _ in mouth):
            steady += (Edge.between(*step) for step in mouth)
        else:
            courses.append(course)
            taken |= course.squares
    covered = sorted(filter(level.is_floor, new - old - taken))
    for square in covered:
        if room := survey.room(square):
            raise Refusal(f"That would overlap room {room.number}.")
    for square in covered:
        under = None if square in taken else survey.through(square)
        if under and taken.isdisjoint(under.squares) and not _is_stub(under, new):
            courses.append(under)
            taken |= under.squares
    for end in (end for course in courses for end in (course.start, course.end)):
        if end.port.first not in old and not new.isdisjoint(end.port.squares):
            raise NoWay("That would cover the place where corridors meet.")
    for square in set(covered) - taken:
        under = survey.through(square)
        if not (under and _is_stub(under, new)) and _leads_on(level, square, new):
            raise NoWay("That would cover the place where corridors meet.")
    return courses, [edge for edge in steady if taken.isdisjoint(edge.squares)]


def _leads_on(level: Level, square: Square, new: Set[Square]) -> bool:
    """Whether a square is in a passage that would leave the new floor by more than one way."""
    under = frozenset(s for s in region_at(level, square) or () if s in new)
    return len(Survey(level).mouths(under)) > 1


def _is_stub(course: Course, new: Set[Square]) -> bool:
    """Whether it is a dead end that the room is being put on."""
    return any(end.fixed and end.port.first in new for end in (course.start, course.end))


def _near_part(
    course: Course, old: Set[Square], new: Set[Square], carry: Callable[[End], End]
) -> Course:
    """A small move leaves the far part of a long corridor as it was drawn."""
    if course.start.port.first not in old or course.end.port.first in old:
        return course
    (x0, y0), (x1, y1) = course.start.port.first, carry(course.start).port.first
    least = 2 * (abs(x1 - x0) + abs(y1 - y0)) + 6
    near = Box.around(new).grown(2)
    for index, each in enumerate(course.slices):
        if any(map(near.holds, each.squares)):
            least = max(least, index + 3)
    return next((course.shortened(n) for n in course.legs()[2:] if n >= least), course)


def _stiffness(course: Course, start: End) -> float:
    """A corridor that goes the long way round was meant to, and a nudge does not straighten it."""
    moved = math.dist(course.start.port.first, start.port.first)
    turned = start.port.way != course.start.port.way
    return 1 if turned else 1 + 1.5 * min(3, len(course.legs())) / (1 + (moved / 2) ** 2)


def _neighbours(level: Level, course: Course) -> set[Square]:
    around = {(x + i, y + j) for x, y in course.squares for i in (-1, 0, 1) for j in (-1, 0, 1)}
    ports = [s for end in (course.start, course.end) for s in end.port.squares]
    return set(filter(level.is_floor, around - course.squares)).difference(ports)


def _sealed(level: Level, lifted: Level, old: Set[Square], new: Set[Square]) -> Level:
    """The new floor is walled from what it only brushes, but joins a passage that it is put on."""
    walls = {}
    for edge in rim(new):
        if level.barrier(edge) is Wall.OPENING and all(map(level.is_floor, edge.squares)):
            own, other = edge.squares if edge.squares[0] in new else edge.squares[::-1]
            straight_on = (2 * other[0] - own[0], 2 * other[1] - own[1])
            beyond = [s for s in beside(other) if s not in new and level.is_floor(s)]
            put_on = own not in old and lifted.is_floor(own)
            met = beyond == [straight_on] and not any(s in old for s in beside(other))
            if not put_on and not (met and lifted.barrier(Edge.between(own, other)) is None):
                walls[edge] = Wall.THIN
    return level.changed(walls=walls)


def _no_way(survey: Survey, course: Course, cargo: Cargo) -> NoWay:
    rooms = (survey.room(end.port.first) for end in (course.end, course.start))
    numbers = [room.number for room in rooms if room]
    corridor = f"the corridor to room {numbers[0]}" if numbers else "one of the corridors"
    if cargo.loads:
        return NoWay(f"That leaves no space for {corridor} and what is in it.")
    return NoWay(f"That leaves no space for {corridor}.")
