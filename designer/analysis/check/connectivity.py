"""How the parts of a dungeon join up, and how far a party could get through them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Set
from typing import NamedTuple

from designer.engine.board.board import Board
from designer.engine.board.features import SECRET, Door, Feature, Loot
from designer.engine.board.grid import STRAIGHT, Tile, level_of, square_at, tile_at
from designer.geometry.ledges import is_drop
from designer.model.terrain import Terrain
from designer.model.things import NO_TREASURE, Prop, Room

_LARGEST_NOOK = 8


class Way(NamedTuple):
    to: int
    gate: Door | None = None


class Connectivity:
    """The numbered pockets of a board, and the ways between them.

    A pocket is floor that can be walked about without passing a door.
    """

    def __init__(self, board: Board) -> None:
        self.board = board
        self.pockets: list[list[Tile]] = []
        self.pocket_at: dict[Tile, int] = {}
        standing, awkward = _footing(board)
        for tile in sorted(standing):
            if tile not in self.pocket_at:
                self._fill(tile, standing, awkward)
        self._ways: defaultdict[int, list[Way]] = defaultdict(list)
        for near, gates in board.doors_at.items():
            for far, gate in gates.items():
                if near not in gate.wrong_side:
                    self._join(near, far, gate)
        for tile in board.shafts:
            shaft = board.stairway_at.get(tile) or board.trap_at[tile]
            self._join(tile, shaft.leads_to)

    def beside(self, feature: Feature) -> set[int]:
        """The pockets from which something can be touched."""
        near = (t for tile in feature.tiles for t in (tile, *self.board.touch[tile]))
        return {self.pocket_at[tile] for tile in near if tile in self.pocket_at}

    def reached(self, passes: Callable[[Door], bool]) -> set[int]:
        return self._spread(self.pocket_at[self.board.entrance], passes)

    def _spread(self, start: int, passes: Callable[[Door], bool]) -> set[int]:
        reached = {start}
        front = list(reached)
        while front:
            for to, gate in self._ways[front.pop()]:
                if to not in reached and (gate is None or passes(gate)):
                    reached.add(to)
                    front.append(to)
        return reached

    def homeward(self, passes: Callable[[Door], bool]) -> set[int]:
        """The pockets from which the entrance or another way out can be reached."""
        board, ways_in = self.board, defaultdict[int, list[int]](list)
        for start, ways in self._ways.items():
            for to, gate in ways:
                if gate is None or passes(gate):
                    ways_in[to].append(start)
        exits = (
            t for stairs in board.stairways.values() if not stairs.leads_to for t in stairs.tiles
        )
        reached = {self.pocket_at[t] for t in (board.entrance, *exits) if t in self.pocket_at}
        front = list(reached)
        while front:
            fresh = set(ways_in[front.pop()]) - reached
            reached |= fresh
            front += fresh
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
        return {n for start in beyond - reached for n in self._spread(start, lambda _: True)}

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
                    for beyond in self._spread(pocket, lambda _: True) - reached - found.keys():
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
        links, pocket_at = self.board.links, self.pocket_at
        number, tiles = len(self.pockets), [start]
        pocket_at[start] = number
        for tile in tiles:
            for near in links[tile] if tile in awkward else [tile + step for step in STRAIGHT]:
                if near in standing and near not in pocket_at:
                    pocket_at[near] = number
                    tiles.append(near)
        self.pockets.append(tiles)

    def _join(self, near: Tile, far: Tile, gate: Door | None = None) -> None:
        if near in self.pocket_at and far in self.pocket_at:
            self._ways[self.pocket_at[near]].append(Way(self.pocket_at[far], gate))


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
