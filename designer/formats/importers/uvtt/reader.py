"""Importing a Universal VTT battle map: a picture, and lines that block the way across it."""

import base64
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, pairwise

from designer.formats.importers.common import Remarks
from designer.formats.importers.free_lines import grid_edges, with_walls_and_doors
from designer.formats.importers.picture import Scan, TooLarge, read_scan
from designer.formats.importers.rooms import key_rooms, whole_square_near
from designer.formats.importers.uvtt.alignment import border_of, grid_start
from designer.formats.importers.uvtt.entrance import Ground
from designer.formats.importers.uvtt.file import BattleMap, Point
from designer.formats.importers.uvtt.lines import Line, border_crossed, enclosed, nearest_edge
from designer.formats.native.validate import check_size
from designer.formats.reading import Json, Opened, faults_at
from designer.geometry.touching import Run, clipped
from designer.model.backdrop import Backdrop
from designer.model.dungeon import Dungeon
from designer.model.errors import BadFile
from designer.model.grid import Box, Square, edges_of, reading_order
from designer.model.level import Level
from designer.model.terrain import SOLID, Terrain, Wall
from designer.model.things import Door, Entrance, Prop
from designer.text import counted, listed

_MOST_CROSSINGS = 2_000_000
_MOST_FREE = 100_000
"""Pieces of wall that are off the grid's lines. A long one counts once for each square."""


def read_uvtt(data: Json, file: object, title: str) -> Opened:
    with faults_at(file):
        return _Import(BattleMap.model_validate(data), file).opened(title)


class _Import:
    def __init__(self, battle: BattleMap, file: object) -> None:
        self.battle, self.file, self.remarks = battle, file, Remarks()
        self.size = battle.resolution.map_size.x, battle.resolution.map_size.y
        self.origin = battle.resolution.map_origin.x, battle.resolution.map_origin.y
        self.scan = self._scan()
        self.corner = self._line_up()
        """Where the picture's top left lies."""
        # A picture that is cut short keeps its last squares, and one with a border does not.
        spare = 0.51 if any(self.corner) else 0.01
        ends = (start + side - spare for start, side in zip(self.corner, self.size, strict=True))
        self.box = Box(0, 0, *(max(1, math.ceil(end)) for end in ends))
        self.ground = Ground(self.box)
        self.chasm: set[Square] = set()
        self.cropped: list[str] = []
        self.see_through: list[Door] = []

    def opened(self, title: str) -> Opened:
        scan, ground, ids = self.scan, self.ground, count(2)
        level = Level(id=1, lit=not self.battle.environment.is_dark)
        level = self._as_exported(level, ids) or self._walled(level, ids)
        pillars = self._read_objects(level)
        level = self._with_windows(level)
        check_size(len(ground.doors) + len(pillars), 0, self.file)
        start = self.battle.entrance
        reached = (start and ground.part_around(start)) or ground.main_part()
        indoors = ground.indoors(reached)
        if start is None or start not in reached:
            start = ground.way_in(indoors)
            start = start if (near := whole_square_near(level, start)) in ground.blocked else near
            self.remarks.add("The format has no entrance, so one was guessed", start)
        entrance = Entrance(id=next(ids), at=start)
        level = level.changed(
            terrain={at: Terrain.CHASM for at in self.chasm if level.terrain(at) is Terrain.FLOOR},
            put=[
                entrance,
                *(Prop(id=next(ids), at=at, kind="pillar", tall=True) for at in pillars),
            ],
        )
        level = key_rooms(level, ids, within=indoors)
        self._remark_on_the_rest(self.box.width * self.box.height - len(reached | ground.blocked))
        if scan:
            middle = self.corner[0] + self.size[0] / 2, self.corner[1] + self.size[1] / 2
            level = level.but(backdrop=Backdrop(picture=scan.name, centre=middle, size=self.size))
        pictures = {scan.name: scan.png} if scan else {}
        dungeon = Dungeon(title=title, levels=(level,), pictures=pictures, next_id=next(ids))
        check_size(dungeon.next_id - 2, 0, self.file)
        return Opened(dungeon, report=(*self.remarks, *(scan.remarks if scan else ())))

    def _scan(self) -> Scan | None:
        text = self.battle.image.strip()
        if not text:
            self.remarks.add("The file has no picture, so the map is drawn from its walls")
            return None
        try:
            scan = read_scan(base64.b64decode(text.rpartition(",")[2] + "=="), self.file)
        except (ValueError, BadFile) as fault:
            cause = "too large even to reduce" if isinstance(fault, TooLarge) else "damaged"
            self.remarks.add(f"The picture is {cause}, so the map is drawn from its walls")
            return None
        return scan

    def _line_up(self) -> tuple[float, float]:
        """Moves the origin on to the picture's own grid, and says where the picture then begins."""
        battle, (x, y) = self.battle, self.origin
        runs = [list(map(self._spot, run)) for run in battle.line_of_sight]
        right, down = (0, 0) if battle.entrance or battle.squares else grid_start(runs, self.origin)
        self.origin = x + right, y + down
        per_square, border = battle.resolution.pixels_per_grid, 0.0
        if self.scan:
            border = border_of(self.scan.first_size or self.scan.size, per_square, self.size)
            self.size = self.size[0] + 2 * border, self.size[1] + 2 * border
            self._compare_shapes(*self.scan.size)
        if right or down or border:
            self.remarks.add("The map has a border of part of a square, and was lined up")
        # Walls that are off the grid already allow for the border.
        return -(right or border), -(down or border)

    def _compare_shapes(self, width: int, height: int) -> None:
        across, down = self.size
        narrow, wide = sorted((width / across, height / down))
        if max(self.size) * (wide / narrow - 1) > 1:  # Out by a whole square at the far side.
            shape = f"{across:g} × {down:g} squares"
            self.remarks.add(f"The picture is not the shape of {shape}, and was stretched to fit")

    def _spot(self, point: Point) -> tuple[float, float]:
        return round(point.x - self.origin[0], 3), round(point.y - self.origin[1], 3)

    def _is_off(self, line: Line) -> bool:
        sides = zip(*line, self.box[2:], strict=True)
        return any(max(a, b) < 0 or min(a, b) > most for a, b, most in sides)

    def _refuse_a_tangle(self, lines: Iterable[Line]) -> None:
        longest = sum(self.size)
        if sum(min(math.dist(*line), longest) for line in lines) > _MOST_CROSSINGS:
            raise BadFile(self.file, f"its walls run for more than {_MOST_CROSSINGS:,} squares")

    def _as_exported(self, empty: Level, ids: Iterator[int]) -> Level | None:
        squares = self.battle.own_squares
        if not squares or not (level := squares.laid_on(empty, self.box, ids)).floor_count():
            return None
        self.ground.walls.update(pair for pair in level.walls() if pair[1] in SOLID)
        self.ground.doors.update((edge, None) for door in level.all(Door) for edge in door.edges)
        return level

    def _walled(self, level: Level, ids: Iterator[int]) -> Level:
        """With every portal as a door."""
        box, ground, walls = self.box, self.ground, self._walls()
        portals = {next(ids): portal for portal in self._portals()}
        doors = {door_id: line for door_id, (line, _) in portals.items()}
        pieces = [*(piece for run in walls for piece in pairwise(run)), *doors.values()]
        self._refuse_a_tangle(pieces)
        if sum(max(1, math.dist(*piece)) for piece in pieces if not grid_edges(piece)) > _MOST_FREE:
            cause = f"its slanted and curved walls have more than {_MOST_FREE:,} pieces"
            raise BadFile(self.file, cause)
        check_size(len(doors), 0, self.file)
        level = level.changed(terrain=dict.fromkeys(box.squares(), Terrain.FLOOR))
        border = (0, 0), (box.right, 0), box[2:], (0, box.bottom)
        level = with_walls_and_doors(level, walls, doors, [border])
        ground.walls.update(level.walls())
        ground.fenced.update(edge for piece in pieces for edge in border_crossed(piece, box))
        ground.slanting.update(edge for square in level.cuts_in(box) for edge in edges_of(square))
        hung = {door.id: door for door in level.all(Door)}
        for door_id, (line, closed) in portals.items():
            if door_id not in hung:
                self._leave_out(line)
            elif closed:
                ground.doors.update(dict.fromkeys(hung[door_id].edges))
            else:
                self.see_through.append(hung[door_id])
        return level

    def _walls(self) -> list[Run]:
        runs = [list(map(self._spot, run)) for run in self.battle.line_of_sight]
        if off := sum(self._is_off(piece) for run in runs for piece in pairwise(run)):
            self.cropped.append(f"{counted(off, 'piece')} of wall")
        return clipped(runs, self.box.grown(1))

    def _portals(self) -> Iterator[tuple[Line, bool]]:
        """Each with whether it is closed."""
        off = 0
        for portal in self.battle.portals:
            line = self._spot(portal.ends[0]), self._spot(portal.ends[1])
            if self._is_off(line):
                off += 1
            elif runs := clipped([line], self.box.grown(1)):
                yield (runs[0][0], runs[0][-1]), portal.closed
            else:
                self._leave_out(line)
        if off:
            self.cropped.append(counted(off, "door"))

    def _leave_out(self, portal: Line) -> None:
        edge = nearest_edge(portal)
        inside = [square for square in edge.squares if self.box.holds(square)]
        if len(inside) == 2:
            self.remarks.add("A door that shuts no way was left out", edge[:2])
        else:
            self.ground.ways_out.update(inside)
            self.remarks.add(
                "A door on the picture’s border leads nowhere, and was left out", edge[:2]
            )

    def _with_windows(self, level: Level) -> Level:
        """The format writes an open door and a window alike."""
        ground = self.ground
        windows = ground.windows_among([edge for door in self.see_through for edge in door.edges])
        for door in self.see_through:
            if windows.issuperset(door.edges):
                ground.walls.update(panes := dict.fromkeys(door.edges, Wall.WINDOW))
                level = level.changed(remove=[door], walls=panes)
                remark = "a window, as there is a door to the same place"
            else:
                ground.doors.update(dict.fromkeys(door.edges))
                remark = "a door"
            self.remarks.add(f"What may be an open door or a window came in as {remark}", door.at)
        return level

    def _read_objects(self, level: Level) -> list[Square]:
        """Marks the squares that nobody can stand on, and gives those that are pillars."""
        outlines = [list(map(self._spot, run)) for run in self.battle.objects_line_of_sight]
        near = {n: run for n, run in enumerate(outlines) if run and not self._is_off(_span(run))}
        if off := sum(map(bool, outlines)) - len(near):
            self.cropped.append(counted(off, "object"))
        rings = {n: outline for n, outline in near.items() if _is_ring(outline)}
        self._refuse_a_tangle(line for ring in rings.values() for line in pairwise(ring))
        if unclosed := len(near) - len(rings):
            self.remarks.add(f"Left out, as enclosing nothing: {counted(unclosed, 'outline')}")
        chasm = enclosed([[rings.pop(n) for n in self.battle.chasms if n in rings]], self.box)
        blocked = chasm | enclosed(([ring] for ring in rings.values()), self.box)
        rock = self.ground.blocked = {at for at in self.box.squares() if not level.is_floor(at)}
        if len(blocked - rock) == level.floor_count():
            self.remarks.add("Its objects cover every square, so they were left out")
            return []
        self.chasm, self.ground.blocked = chasm - rock, blocked | rock
        if rings:
            objects = counted(len(rings), "object")
            self.remarks.add(
                f"Made into pillars, on each square whose middle is covered: {objects}"
            )
        return sorted(blocked - chasm - rock, key=reading_order)

    def _remark_on_the_rest(self, cut_off: int) -> None:
        if self.cropped:
            self.remarks.add(f"Left out, as lying off the picture: {listed(self.cropped)}")
        if lights := len(self.battle.lights):
            self.remarks.add(
                f"Left out, as having no part in the rules: {counted(lights, 'light')}"
            )
        if cut_off:
            squares = counted(cut_off, "square")
            self.remarks.add(
                f"Walled off from the entrance, and so given no room number: {squares}"
            )


def _span(outline: Sequence[tuple[float, float]]) -> Line:
    """The diagonal of the box around it."""
    xs, ys = zip(*outline, strict=True)
    return (min(xs), min(ys)), (max(xs), max(ys))


def _is_ring(outline: Sequence[tuple[float, float]]) -> bool:
    """One traced from a picture stops a little short of its start."""
    return len(outline) > 2 and math.dist(outline[0], outline[-1]) <= 1
