"""How the parts of a dungeon join up, and how far a party could get through them."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Set
from typing import NamedTuple

from designer.engine.board.board import Board
from designer.engine.board.features import SECRET, Door, Feature, Loot, Stairway, Trap
from designer.engine.board.grid import STRAIGHT, Tile, level_of, square_at, tile_at
from designer.geometry.ledges import is_drop
from designer.model.terrain import Terrain
from designer.model.things import NO_TREASURE, Prop, Room

_LARGEST_NOOK = 8


class Way(NamedTuple):
    to: int
    gate: Door | None = None
    shaft: Stairway | Trap | None = None


class Connectivity:
    """The numbered pockets of a board, and the ways between them.

    A pocket is floor that can be walked about without passing a door. Tiles with `marks`
    count as floor, and share a pocket only with those that are marked alike.
    """

    def __init__(self, board: Board, marks: Mapping[Tile, Hashable] | None = None) -> None:
        self.board, self.marks = board, marks or {}
        self.pockets: list[list[Tile]] = []
        self.pocket_at: dict[Tile, int] = {}
        standing, awkward = _footing(board)
        standing.update(self.marks)
        awkward.update(self.marks, (tile + step for tile in self.marks for step in STRAIGHT))
        for tile in sorted(standing):
            if tile not in self.pocket_at:
                self._fill(tile, standing, awkward)
        self.ways: defaultdict[int, list[Way]] = defaultdict(list)
        for near, gates in board.doors_at.items():
            for far, gate in gates.items():
                if near not in gate.wrong_side:
                    self._join(near, far, gate)
        for tile in board.shafts:
            shaft = board.stairway_at.get(tile) or board.trap_at[tile]
            self._join(tile, shaft.leads_to, shaft=shaft)
        for tile in self.marks:
            for near in board.touch[tile]:
                self._join(tile, near)
                self._join(near, tile)

    def beside(self, feature: Feature) -> set[int]:
        """The pockets from which something can be touched."""
        return self.within(t for tile in feature.tiles for t in (tile, *self.board.touch[tile]))

    def within(self, tiles: Iterable[Tile]) -> set[int]:
        return {self.pocket_at[tile] for tile in tiles if tile in self.pocket_at}

    def everywhere(self) -> set[int]:
        """Were every door open, and every event that teleports set off."""
        results = (r for event in self.board.events.values() for r in event.design.results)
        landings = [self.board.tile_of(r.place) for r in results if r.do == "teleport"]
        return self._spread(self.within([self.board.entrance, *landings]))

    def unparted(self, pocket: int) -> set[int]:
        """A pocket, and those from which only marks part it."""
        found = [pocket]
        for each in found:
            plain = (way.to for way in self.ways[each] if not (way.gate or way.shaft))
            found += (to for to in plain if to not in found)
        return set(found)

    def _spread(self, starts: Set[int]) -> set[int]:
        reached = set(starts)
        front = list(reached)
        while front:
            for to, _, _ in self.ways[front.pop()]:
                if to not in reached:
                    reached.add(to)
                    front.append(to)
        return reached

    def against_arrows(self, reached: Set[int]) -> set[int]:
        """The pockets that lie beyond the wrong side of a one-way door."""
        beyond = {
            self.pocket_at[far]
            for near, gates in self.board.doors_at.items()
            for far, gate in gates.items()
            if near in gate.wrong_side and self.pocket_at.get(near) in reached
            if far in self.pocket_at
        }
        return self._spread(beyond - reached)

    def obstacles(self, reached: Set[int]) -> dict[int, Terrain]:
        """For the pockets that lie beyond a chasm, deep water, lava or a ledge: which it is."""
        board, found = self.board, dict[int, Terrain]()
        front = [
            (tile, Terrain.ROCK) for number in sorted(reached) for tile in self.pockets[number]
        ]
        passed = set[Tile]()
        for tile, first in front:
            for near in (tile + step for step in STRAIGHT):
                pocket = self.pocket_at.get(near)
                if near in passed or pocket in reached or pocket in found or not board.ground[near]:
                    continue
                obstacle = self._obstacle(tile, near, first)
                if obstacle and pocket is not None:
                    for beyond in self._spread({pocket}) - reached - found.keys():
                        found[beyond] = obstacle
                        front += [(each, obstacle) for each in self.pockets[beyond]]
                elif obstacle:
                    passed.add(near)
                    front.append((near, obstacle))
        return found

    def _obstacle(self, tile: Tile, near: Tile, first: Terrain) -> Terrain | None:
        """The first one on a way that takes this step, unless something else bars the step."""
        board = self.board
        if is_drop(board.dungeon.levels[level_of(tile)], square_at(tile), square_at(near)):
            gaps = [t for t in map(board.terrain, (tile, near)) if t.ground is Terrain.CHASM]
            return first or (gaps[0].cover if gaps else Terrain.LEDGE)
        if near not in board.touch[tile] or near in board.tall:
            return None
        return first or board.terrain(near).cover

    def is_nook(self, pocket: int) -> bool:
        """Whether it is only a few squares of empty grass, such as lie behind trees."""
        tiles, levels = self.pockets[pocket], self.board.dungeon.levels
        return len(tiles) <= _LARGEST_NOOK and all(
            self.board.terrain(tile) is Terrain.GRASS
            and all(
                isinstance(thing, Room)
                or (isinstance(thing, Prop) and thing.treasure == NO_TREASURE)
                for thing in levels[level_of(tile)].things_at(square_at(tile))
            )
            for tile in tiles
        )

    def is_secret(self, gate: Door) -> bool:
        return self.board.first_states[gate.index] == SECRET

    def all_loot(self) -> Iterable[Loot]:
        """The monsters' too."""
        carried = (monster.loot for monster in self.board.monsters.values() if monster.loot)
        return (*self.board.loot.values(), *carried)

    def _fill(self, start: Tile, standing: Set[Tile], awkward: Set[Tile]) -> None:
        touch, pocket_at, mark_of = self.board.touch, self.pocket_at, self.marks.get
        number, tiles, mark = len(self.pockets), [start], mark_of(start)
        pocket_at[start] = number
        for tile in tiles:
            for near in touch[tile] if tile in awkward else [tile + step for step in STRAIGHT]:
                if near in standing and near not in pocket_at and mark_of(near) == mark:
                    pocket_at[near] = number
                    tiles.append(near)
        self.pockets.append(tiles)

    def _join(
        self, near: Tile, far: Tile, gate: Door | None = None, shaft: Stairway | Trap | None = None
    ) -> None:
        start, end = self.pocket_at.get(near), self.pocket_at.get(far)
        if start is None or end is None or start == end:
            return
        way = Way(end, gate, shaft)
        if gate or way not in self.ways[start]:
            self.ways[start].append(way)


def _footing(board: Board) -> tuple[set[Tile], set[Tile]]:
    """Where one can stand, and where the board must be asked the way on, which is slow.

    Elsewhere nothing bars a straight step, and a slanting one only saves two straight ones.
    """
    floor = {
        tile_at(level_index, square)
        for level_index, level in enumerate(board.dungeon.levels)
        for square in level.floor()
    }
    standing = set(filter(board.can_stand, floor))
    awkward = {tile + step for tile in floor - standing for step in STRAIGHT}
    return standing, awkward.union(board.doors_at, *board.walls)
