"""Lifting a corridor with all that is in it, and laying it along a new route."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from designer.editing.clip import Motion
from designer.editing.floor import dig, filled, things_on
from designer.editing.reshaping.courses import Course
from designer.editing.reshaping.ports import End, Port
from designer.editing.reshaping.routing import Route
from designer.editing.reshaping.slants import diagonals, dug_as_shape, hung, is_slanted
from designer.editing.things import misfit
from designer.geometry.cuts import squares_covered
from designer.geometry.polygons import squares_as_polygons
from designer.geometry.regions import region_at, room_at
from designer.model.dungeon import Dungeon
from designer.model.grid import Box, Edge, Square, beside, edges_of, rim
from designer.model.level import Level
from designer.model.terrain import Terrain, Wall
from designer.model.things import Door, Label, Thing


@dataclass
class _Load:
    """What one slice holds, other than plain floor."""

    things: list[Thing] = field(default_factory=list)
    walls: dict[Edge, Wall] = field(default_factory=dict)
    terrain: dict[Square, Terrain] = field(default_factory=dict)


class Cargo:
    """The ground of a corridor, and its traps, monsters, pools and inner doors in their order."""

    def __init__(self, level: Level, course: Course) -> None:
        self.course = course
        squares, ends = course.squares, (course.start, course.end)
        self._old = {square: level.terrain(square) for square in squares}
        dry = Counter(kind for kind in self._old.values() if kind.cover is Terrain.FLOOR)
        between = min(Terrain.FLOOR.set_like(level.terrain(end.port.first)) for end in ends)
        plain = Counter(self._old.values()) or Counter([between])
        self.ground = (dry or plain).most_common(1)[0][0]
        self.loads: dict[int, _Load] = {}
        self._index = {s: n for n, each in enumerate(course.slices) for s in each.squares}
        at_ends = {door.id for end in ends for door in end.doors}
        self._lifted = [door for i in at_ends if (door := _door(level, course, i))]
        for thing in things_on(level, squares):
            if thing.id not in at_ends:
                self._lifted.append(thing)
                if isinstance(thing, Door):
                    index = max(self._nearest(s) for s in thing.squares if s in squares)
                else:
                    index = min(self._nearest(s) for s in thing.box.squares() if s in squares)
                self._load(index).things.append(thing)
        for square, kind in self._old.items():
            if kind.cover is not self.ground.cover:
                self._load(self._nearest(square)).terrain[square] = kind
        for edge in {edge for square in squares for edge in edges_of(square)}:
            wall, own = level.barrier(edge), [s for s in edge.squares if s in squares]
            if wall is Wall.WINDOW or (isinstance(wall, Wall) and len(own) == 2):
                self._load(max(map(self._nearest, own))).walls[edge] = wall

    @property
    def shortest(self) -> int:
        """The fewest slices that could hold it all."""
        loads, ends = self.loads.values(), (self.course.start, self.course.end)
        things = [[t for t in load.things if not isinstance(t, Label)] for load in loads]
        inner_door = any(isinstance(thing, Door) for each in things for thing in each)
        needed = sum(max(max(t.box.width, t.box.height) for t in each) for each in things if each)
        return max(needed + inner_door, len(loads), int(all(end.doors for end in ends)))

    def lifted(self, level: Level) -> Level:
        level = level.changed(remove=self._lifted)
        if self.course.squares:
            return filled(level, self.course.squares)
        edges = {e for end in (self.course.start, self.course.end) for e in end.port.edges}
        edges.update(e for door in self._lifted if isinstance(door, Door) for e in door.edges)
        closed = (edge for edge in edges if all(map(level.is_floor, edge.squares)))
        return level.changed(walls=dict.fromkeys(closed, Wall.THIN))

    def laid(
        self, dungeon: Dungeon, level: Level, start: End, end: End, route: Route
    ) -> Level | None:
        """`None` if something in the corridor would have no place."""
        ends = [start.slid(route.start), end.slid(route.end)]
        squares = {square for each in route.slices for square in each.squares}
        squares |= self._bulges(level, squares)
        terrain = {s: self.ground.set_like(self._old.get(s, self.ground)) for s in squares}
        walls = _walls(level, squares, ends)
        inside = {square for each in ends for square in each.port.squares}
        cuts = level.cuts_in(Box.around(squares | inside).grown(1))
        if squares and not squares_covered(level, cuts).isdisjoint(squares | inside):
            outline = squares_as_polygons(squares | inside)
            level, _, mouths = dug_as_shape(level, outline, self.ground, ends)
            for each, mouth in zip(list(ends), mouths, strict=True):
                if len(each.doors) < 2 and is_slanted(mouth, each.port):
                    made = hung(level, mouth, each.doors[0]) if each.doors else level
                    level = made or level
                    if made:
                        ends.remove(each)
                        pairs = {seam.squares for seam in mouth}
                        walls = {e: wall for e, wall in walls.items() if e.squares not in pairs}
        level = dig(dungeon, level, terrain, walls)
        level = level.changed(put=[_recessed(d, e, route) for e in ends for d in e.doors])
        return self._stowed(level, route.slices, squares)

    def laid_diagonally(self, level: Level, start: End, end: End) -> Level | None:
        ways = diagonals(level, start, end, self.ground) if self.course.diagonal else ()
        return next(filter(None, (self._stowed(*way) for way in ways)), None)

    def _load(self, index: int) -> _Load:
        return self.loads.setdefault(index, _Load())

    def _nearest(self, square: Square) -> int:
        if square in self._index:
            return self._index[square]
        x, y = square
        return self._index[min(self._index, key=lambda s: abs(s[0] - x) + abs(s[1] - y))]

    def _bulges(self, level: Level, squares: set[Square]) -> set[Square]:
        """The old squares of a rough tunnel that are beside its new line and clear of all else."""
        kept: set[Square] = set()
        for square in sorted(self._old.keys() - squares) if self.ground.rough else ():
            x, y = square
            around = [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
            joined = any(near in squares and near in self._old for near in beside(square))
            if joined and square not in self._index and not any(map(level.is_floor, around)):
                kept.add(square)
        return kept

    def _stowed(self, level: Level, slices: list[Port], squares: set[Square]) -> Level | None:
        """Each load stays put if it can, or else goes as far along as it was, in the same order."""
        old, lowest = self.course.slices, 0
        for done, (index, load) in enumerate(sorted(self.loads.items())):
            highest = len(slices) - (len(self.loads) - done)
            if old[index] in slices:
                wanted: float = slices.index(old[index])
            else:
                wanted = index * (len(slices) - 1) / max(1, len(old) - 1)
            cramped = {n for n, each in enumerate(slices) if level.cut(each.first)}
            places = (
                (abs(n - wanted) + 1.5 * (n in cramped), n) for n in range(lowest, highest + 1)
            )
            for _, place in sorted(places):
                motions = self._motions(load, old[index], slices[place])
                if stowed := next(
                    filter(None, (_put(level, load, m, squares) for m in motions)), None
                ):
                    level, lowest = stowed, place + 1
                    break
            else:
                return None
        return level

    def _motions(self, load: _Load, old: Port, new: Port) -> Iterator[Motion]:
        """What lay in a bulge may have to come on to the line."""
        if self.course.winding:
            yield Motion() if old.first == new.first else old.motion_to(new)
            for x, y in [*(thing.at for thing in load.things), *load.terrain]:
                yield Motion(shift=(new.first[0] - x, new.first[1] - y))
        else:
            yield old.motion_to(new)


def _walls(level: Level, squares: set[Square], ends: list[End]) -> dict[Edge, Wall | None]:
    """What parts a new corridor from the floor that it meets."""
    brushed = (edge for edge in rim(squares) if any(map(level.is_floor, edge.squares)))
    walls: dict[Edge, Wall | None] = {e: Wall.THIN for e in brushed if not level.barrier(e)}
    for end in ends:
        walls.update(dict.fromkeys(end.port.edges))
        if not end.doors and level.terrain(end.port.first).rough:
            walls.update(dict.fromkeys(_ragged(level, end.port, squares), Wall.OPENING))
    for end in ends:
        if room_at(level, end.port.first):
            walls.update(dict.fromkeys(end.port.edges, Wall.OPENING))
    return walls | {edge: wall for end in ends for edge, wall in end.walls}


def _ragged(level: Level, port: Port, squares: set[Square]) -> list[Edge]:
    """The other edges by which the mouth of a tunnel meets its cave."""
    cave = region_at(level, port.first) or ()
    mouth = squares.intersection(port.block.squares())
    return [edge for edge in rim(mouth) if any(square in cave for square in edge.squares)]


def _door(level: Level, course: Course, door_id: int) -> Thing | None:
    """As it stands on the level, where it may be slanted."""
    ports = (course.start.port, course.end.port)
    near = things_on(level, {s for port in ports for s in port.squares} | course.squares)
    return next((thing for thing in near if thing.id == door_id), None) or level.thing(door_id)


def _put(level: Level, load: _Load, motion: Motion, squares: set[Square]) -> Level | None:
    things = [motion.thing(thing) for thing in load.things]
    terrain = {motion.square(square): kind for square, kind in load.terrain.items()}
    walls = {motion.edge(edge): wall for edge, wall in load.walls.items()}
    doors = [edge for thing in things if isinstance(thing, Door) for edge in thing.edges]
    covered = (s for t in things if not isinstance(t, Door | Label) for s in t.box.squares())
    if not squares.issuperset([*terrain, *covered]):
        return None
    for edge in (*doors, *walls):
        floor = set(filter(level.is_floor, edge.squares))
        clear = level.barrier(edge) is None and floor and floor <= squares
        if not clear and walls.get(edge) is not Wall.WINDOW:
            return None
    level = level.changed(terrain=terrain, walls=walls)
    if any(misfit(level, thing) for thing in things):
        return None
    return level.changed(put=things)


def _recessed(door: Door, end: End, route: Route) -> Door:
    """A door that had a recess keeps it, and one in a wall a square thick gets one."""
    if not route.slices or not (door.recess or (len(route.slices) == 1 and door.secret)):
        return door.but(recess=None)
    beyond = set(end.port.ahead().squares)
    return door.but(recess=next(square for square in door.squares if square in beyond))
