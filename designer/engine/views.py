"""What can be seen from a tile, remembered for each state of the doors in sight."""

from collections.abc import Callable, Hashable, Sequence
from itertools import pairwise, product
from operator import itemgetter
from typing import NamedTuple

from designer.engine.board import Board
from designer.engine.features import OPEN, SECRET, Gate, Recruit, Snare
from designer.engine.lazy import Lazy
from designer.engine.tiles import ROW, Footprint, Tile, square_at, storey_of, tile_at
from designer.geometry.sight import EVERYTHING, RANGE, behind, line_to, shadows, squares_in
from designer.model.grid import Box, Square
from designer.model.terrain import Wall

View = frozenset[Tile]

_TILES_REMEMBERED = 2_000_000
_BLOCK = 8
_FURTHEST = -(-RANGE // _BLOCK)
_BLOCKS = sorted(
    product(range(-_FURTHEST * _BLOCK, _FURTHEST * _BLOCK + 1, _BLOCK), repeat=2),
    key=lambda offset: abs(offset[0]) + abs(offset[1]),
)
"""Walls are taken a block at a time, the nearest first. Most are by then hidden already."""


def states_of(gates: Sequence[Gate]) -> Callable[[Sequence[int]], Hashable]:
    """A quick reader of just these gates' states, to key a cache by."""
    return itemgetter(*(gate.index for gate in gates)) if gates else len


class Gist(NamedTuple):
    """What a look needs to know of a view, without going through its tiles."""

    bits: int
    shift: int
    """Its tiles are `bits << shift`. They are numbered as they are first seen."""
    posts: list[Recruit]
    traps: list[Snare]


class _Outlook:
    """The view with every door open, and the shadow of each door in it."""

    __slots__ = ("doors", "mask", "states", "views")

    def __init__(self, mask: int, doors: list[tuple[Gate, int]]) -> None:
        self.mask, self.doors = mask, doors
        self.states = states_of([gate for gate, _ in doors])
        self.views: dict[Hashable, View] = {}


class Views:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._outlooks = Lazy(self._outlook)
        self._gates: Sequence[int] = b""
        self._latest: dict[Tile, View] = {}
        """The views so far with the gates as they last were."""
        self._by_gates: Lazy[bytes, dict[Tile, View]] = Lazy(lambda _: {}, limit=256)
        self._numbers: dict[Tile, int] = {}
        self._screens = Lazy(self._screens_in)
        self.gists = Lazy(self._gist, limit=8_192)
        self.lines = Lazy(self._line, limit=100_000)
        """The tiles that a line crosses between two others."""
        self._remembered = 0

    def seen_from(self, tile: Tile, gates: Sequence[int]) -> View:
        if gates != self._gates:
            self._gates, self._latest = bytearray(gates), self._by_gates[bytes(gates)]
        if view := self._latest.get(tile):
            return view
        outlook = self._outlooks[tile]
        states = outlook.states(gates)
        if states not in outlook.views:
            outlook.views[states] = self._view(tile, outlook, gates)
        view = self._latest[tile] = outlook.views[states]
        return view

    def _gist(self, view: View) -> Gist:
        board, known = self._board, self._numbers
        for tile in view.difference(known):
            known[tile] = len(known)
        numbers = list(map(known.__getitem__, view))
        shift = min(numbers, default=0)
        bits = sum([1 << number - shift for number in numbers])
        sights = (sight for post in sorted(view & board.posted) for sight in board.sights[post])
        posts = [sight for sight in sights if isinstance(sight, Recruit)]
        traps = [trap for tile in view & board.trapped for trap in board.traps_over[tile]]
        return Gist(bits, shift, posts, traps)

    def _line(self, ends: tuple[Tile, Tile]) -> Footprint:
        (x, y), (to_x, to_y) = map(square_at, ends)
        return tuple(ends[0] + dy * ROW + dx for dx, dy in line_to(to_x - x, to_y - y))[:-1]

    def _view(self, tile: Tile, outlook: _Outlook, gates: Sequence[int]) -> View:
        mask = outlook.mask
        for gate, shadow in outlook.doors:
            state = gates[gate.index]
            if state == SECRET or (state != OPEN and not gate.see_through):
                mask &= ~shadow
        self._remembered += mask.bit_count()
        if self._remembered > _TILES_REMEMBERED:
            self._remembered = 0
            self._outlooks.clear()
            self._by_gates.clear()
            self._latest.clear()
        view = frozenset(self._board.shared([tile + y * ROW + x for x, y in squares_in(mask)]))
        # Where a blow can go round a corner, so can a glance.
        return view.union(self._board.touch[tile]) if self._board.ground_rules.cut_corners else view

    def _outlook(self, tile: Tile) -> _Outlook:
        (x, y), storey = square_at(tile), storey_of(tile)
        cast, mask, doors = shadows(), EVERYTHING, []
        for across, down in _BLOCKS:
            left, top = across - x % _BLOCK, down - y % _BLOCK
            if not mask & behind(left, top, _BLOCK):
                continue
            hidden = 0
            for wall_x, wall_y, north, gate in self._screens[storey, (x + left, y + top)]:
                if shadow := cast.get((wall_x - x, wall_y - y, north)):
                    if gate:
                        doors.append((gate, shadow))
                    else:
                        hidden |= shadow
            mask &= ~hidden
        return _Outlook(mask, [(gate, shadow) for gate, shadow in doors if shadow & mask])

    def _screens_in(self, where: tuple[int, Square]) -> list[tuple[int, int, bool, Gate | None]]:
        """The north and west sides in a block that stop sight, or may."""
        (storey, (left, top)), board = where, self._board
        rows = board.dungeon.levels[storey].rows(
            Box(left - 1, top - 1, left + _BLOCK, top + _BLOCK)
        )
        screens: list[tuple[int, int, bool, Gate | None]] = []
        for y, (above, row) in enumerate(pairwise(rows), top):
            for x, (here, *others) in enumerate(zip(row[1:], above[1:], row, strict=False), left):
                for north, other in zip((True, False), others, strict=True):
                    if bool(here) != bool(other):
                        screens.append((x, y, north, None))
                    elif here:
                        tile = tile_at(storey, (x, y))
                        beyond = tile - (ROW if north else 1)
                        if board.walls.get((beyond, tile)) is Wall.THIN:
                            screens.append((x, y, north, None))
                        elif gate := board.gates_at.get(tile, {}).get(beyond):
                            screens.append((x, y, north, gate))
        return screens
