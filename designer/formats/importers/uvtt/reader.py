"""Importing a Universal VTT battle map: a picture, and lines that block the way across it."""

import base64
import math
from collections.abc import Iterable, Sequence
from itertools import count, pairwise

from designer.formats.importers.common import Remarks
from designer.formats.importers.picture import Scan, TooLarge, read_scan
from designer.formats.importers.rooms import key_rooms
from designer.formats.importers.uvtt.entrance import Ground
from designer.formats.importers.uvtt.file import BattleMap, Point
from designer.formats.importers.uvtt.lines import Line, crossed, enclosed, nearest_edge
from designer.formats.native.validate import check_size
from designer.formats.reading import Json, Opened, faults_at
from designer.model.backdrop import Backdrop
from designer.model.dungeon import Dungeon
from designer.model.errors import BadFile
from designer.model.grid import Box, Edge, Square, reading_order
from designer.model.level import Level
from designer.model.terrain import Terrain, Wall
from designer.model.things import Door, Entrance, Prop
from designer.text import counted, listed

_MOST_CROSSINGS = 2_000_000
_SLANT = 0.05
"""In squares. A piece of wall that strays no more than this runs with the grid."""


def read_uvtt(data: Json, file: object, title: str) -> Opened:
    with faults_at(file):
        return _Import(BattleMap.model_validate(data), file).opened(title)


class _Import:
    def __init__(self, battle: BattleMap, file: object) -> None:
        self.battle, self.file, self.remarks = battle, file, Remarks()
        self.size = battle.resolution.map_size.x, battle.resolution.map_size.y
        self.box = Box(0, 0, *(math.ceil(side - 0.01) for side in self.size))
        self.ground = Ground(self.box)
        self.chasm: set[Square] = set()
        self.cropped: list[str] = []

    def opened(self, title: str) -> Opened:
        scan, ground, ids = self._scan(), self.ground, count(2)
        self._read_walls()
        see_through = self._read_portals()
        self._read_objects()
        self._place_see_through(see_through)
        pillars = sorted(ground.blocked - self.chasm, key=reading_order)
        check_size(len(ground.doors) + len(pillars), 0, self.file)
        start = self.battle.entrance
        reached = (start and ground.part_around(start)) or ground.main_part()
        indoors = ground.indoors(reached)
        if start is None or start not in reached:
            start = ground.way_in(indoors)
            self.remarks.add("The format has no entrance, so one was guessed", start)
        entrance = Entrance(id=next(ids), at=start)
        floor = dict.fromkeys(self.box.squares(), Terrain.FLOOR)
        level = Level(id=1, lit=not self.battle.environment.is_dark).changed(
            terrain=floor | dict.fromkeys(self.chasm, Terrain.CHASM),
            walls=ground.walls,
            put=[
                entrance,
                *(Door(id=next(ids), at=edge[:2], side=edge.side) for edge in ground.doors),
                *(Prop(id=next(ids), at=at, kind="pillar", tall=True) for at in pillars),
            ],
        )
        level = key_rooms(level, ids, within=indoors)
        self._remark_on_the_rest(len(floor) - len(reached) - len(ground.blocked))
        if scan:
            middle = self.size[0] / 2, self.size[1] / 2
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
        self._compare_shapes(*scan.size)
        return scan

    def _compare_shapes(self, width: int, height: int) -> None:
        across, down = self.size
        narrow, wide = sorted((width / across, height / down))
        if max(self.size) * (wide / narrow - 1) > 1:  # Out by a whole square at the far side.
            shape = f"{across:g} × {down:g} squares"
            self.remarks.add(f"The picture is not the shape of {shape}, and was stretched to fit")

    def _spot(self, point: Point) -> tuple[float, float]:
        origin = self.battle.resolution.map_origin
        return point.x - origin.x, point.y - origin.y

    def _is_off(self, line: Line, margin: float = 0) -> bool:
        sides = zip(*line, self.size, strict=True)
        return any(max(a, b) < -margin or min(a, b) > most + margin for a, b, most in sides)

    def _refuse_a_tangle(self, lines: Iterable[Line]) -> None:
        longest = sum(self.size)
        if sum(min(math.dist(*line), longest) for line in lines) > _MOST_CROSSINGS:
            raise BadFile(self.file, f"its walls run for more than {_MOST_CROSSINGS:,} squares")

    def _read_walls(self) -> None:
        runs = (pairwise(map(self._spot, run)) for run in self.battle.line_of_sight)
        pieces = [piece for run in runs for piece in run]
        near = [piece for piece in pieces if not self._is_off(piece, 0.5)]
        self._refuse_a_tangle(near)
        for piece in near:
            slants = min(abs(a - b) for a, b in zip(*piece, strict=True)) > _SLANT
            for edge in crossed(piece, self.box.grown(1)):
                if all(map(self.box.holds, edge.squares)):
                    self.ground.walls[edge] = Wall.THIN
                else:
                    self.ground.fenced.add(edge)
                if slants:
                    self.ground.slanting.add(edge)
        if off := sum(map(self._is_off, pieces)):
            self.cropped.append(f"{counted(off, 'piece')} of wall")

    def _read_portals(self) -> list[Edge]:
        """Hangs the closed ones as doors, and returns the edges of the rest."""
        portals = [
            ((self._spot(portal.ends[0]), self._spot(portal.ends[1])), portal.closed)
            for portal in self.battle.portals
        ]
        pictured = [(line, closed) for line, closed in portals if not self._is_off(line)]
        self._refuse_a_tangle(line for line, _ in pictured)
        if off := len(portals) - len(pictured):
            self.cropped.append(counted(off, "door"))
        see_through = []
        for line, closed in pictured:
            for edge in list(crossed(line, self.box)) or self._moved(line):
                if closed:
                    self.ground.doors[edge] = None
                else:
                    see_through.append(edge)
        return [edge for edge in dict.fromkeys(see_through) if edge not in self.ground.doors]

    def _place_see_through(self, edges: Sequence[Edge]) -> None:
        """The format writes an open door and a window alike."""
        windows = self.ground.windows_among(edges)
        for edge in edges:
            if edge in windows:
                self.ground.walls[edge] = Wall.WINDOW
                remark = "a window, as there is a door to the same place"
            else:
                self.ground.doors[edge] = None
                remark = "a door"
            self.remarks.add(f"What may be an open door or a window came in as {remark}", edge[:2])

    def _moved(self, portal: Line) -> list[Edge]:
        """For a portal that parts no two middles. Left out, it would seal its room."""
        edge = nearest_edge(portal)
        inside = [square for square in edge.squares if self.box.holds(square)]
        if len(inside) == 2:
            self.remarks.add("A door between grid lines was moved to the nearest", edge[:2])
            return [edge]
        self.ground.ways_out.update(inside)
        self.remarks.add("A door on the picture’s border leads nowhere, and was left out", edge[:2])
        return []

    def _read_objects(self) -> None:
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
        if len(blocked) == self.box.width * self.box.height:
            self.remarks.add("Its objects cover every square, so they were left out")
            return
        self.chasm, self.ground.blocked = chasm, blocked
        if rings:
            objects = counted(len(rings), "object")
            self.remarks.add(
                f"Made into pillars, on each square whose middle is covered: {objects}"
            )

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
