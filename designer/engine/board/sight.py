"""What can be seen from a tile, remembered for each state of the doors in sight."""

from collections.abc import Callable, Hashable, Sequence
from itertools import pairwise, product
from operator import itemgetter
from typing import NamedTuple

from designer.engine.board import grid
from designer.engine.board.board import Board
from designer.engine.board.features import OPEN, SECRET, Door, Spawn, Trap
from designer.engine.board.grid import Footprint, Tile, level_of, square_at, tile_at
from designer.engine.board.lazy import Lazy
from designer.geometry.sight import EVERYTHING, RANGE, behind, line_to, shadows, squares_in
from designer.model.grid import Box, Square
from designer.model.terrain import Wall

View = frozenset[Tile]

_MOST_CACHED_TILES = 2_000_000
_BLOCK = 8
_BLOCKS_AWAY = -(-RANGE // _BLOCK)
_BLOCKS = sorted(
    product(range(-_BLOCKS_AWAY * _BLOCK, _BLOCKS_AWAY * _BLOCK + 1, _BLOCK), repeat=2),
    key=lambda block: abs(block[0]) + abs(block[1]),
)
"""Walls are taken a block at a time, the nearest first. Most are by then hidden already."""


def states_of(doors: Sequence[Door]) -> Callable[[Sequence[int]], Hashable]:
    """A quick reader of just these doors' states, to key a cache by."""
    return itemgetter(*(door.index for door in doors)) if doors else len


class ViewSummary(NamedTuple):
    """The monsters and traps in a view, and its tiles as bits, for quick tests."""

    bits: int
    shift: int
    """Its tiles are `bits << shift`. They are numbered as they are first seen."""
    posts: list[Spawn]
    traps: list[Trap]


class _OpenView:
    """The view with every door open, and the shadow of each door in it."""

    __slots__ = ("doors", "mask", "states", "views")

    def __init__(self, mask: int, doors: list[tuple[Door, int]]) -> None:
        self.mask, self.doors = mask, doors
        self.states = states_of([door for door, _ in doors])
        self.views: dict[Hashable, View] = {}


class Views:
    """A cache of the tiles in a straight line from each tile."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._open_views = Lazy(self._open_view)
        self._door_states: Sequence[int] = b""
        self._latest: dict[Tile, View] = {}
        """The views so far with the doors as they last were."""
        self._by_door_states: Lazy[bytes, dict[Tile, View]] = Lazy(lambda _: {}, limit=256)
        self._numbers: dict[Tile, int] = {}
        self._blockers = Lazy(self._blockers_in)
        self.summaries = Lazy(self._summary, limit=65_536)
        self.lines = Lazy(self._line, limit=100_000)
        """The tiles that a line crosses between two others."""
        self._cached_tiles = 0

    def share_caches(self, other: "Views") -> None:
        """Use those of a board with the same floor, walls and doors."""
        self._open_views, self.lines = other._open_views, other.lines
        self._cached_tiles = other._cached_tiles

    def seen_from(self, tile: Tile, door_states: Sequence[int]) -> View:
        if door_states != self._door_states:
            self._door_states = bytearray(door_states)
            self._latest = self._by_door_states[bytes(door_states)]
        if view := self._latest.get(tile):
            return view
        open_view = self._open_views[tile]
        states = open_view.states(door_states)
        if states not in open_view.views:
            open_view.views[states] = self._view(tile, open_view, door_states)
        view = self._latest[tile] = open_view.views[states]
        return view

    def _summary(self, view: View) -> ViewSummary:
        board, known = self._board, self._numbers
        for tile in view.difference(known):
            known[tile] = len(known)
        numbers = list(map(known.__getitem__, view))
        shift = min(numbers, default=0)
        bits = sum([1 << number - shift for number in numbers])
        sights = (sight for post in sorted(view & board.posted) for sight in board.sights[post])
        posts = [sight for sight in sights if isinstance(sight, Spawn)]
        traps = [trap for tile in view & board.trapped for trap in board.traps_over[tile]]
        return ViewSummary(bits, shift, posts, traps)

    def _line(self, ends: tuple[Tile, Tile]) -> Footprint:
        (x, y), (to_x, to_y) = map(square_at, ends)
        return tuple(ends[0] + grid.offset(dx, dy) for dx, dy in line_to(to_x - x, to_y - y))[:-1]

    def _view(self, tile: Tile, open_view: _OpenView, door_states: Sequence[int]) -> View:
        mask = open_view.mask
        for door, shadow in open_view.doors:
            state = door_states[door.index]
            if state == SECRET or (state != OPEN and not door.see_through):
                mask &= ~shadow
        self._cached_tiles += mask.bit_count()
        if self._cached_tiles > _MOST_CACHED_TILES:
            self._cached_tiles = 0
            self._open_views.clear()
            self._by_door_states.clear()
            self._latest.clear()
        view = frozenset(
            self._board.shared([tile + y * grid.SOUTH + x for x, y in squares_in(mask)])
        )
        # Where a blow can go round a corner, so can a glance.
        return view.union(self._board.touch[tile]) if self._board.ground_rules.cut_corners else view

    def _open_view(self, tile: Tile) -> _OpenView:
        (x, y), level_index = square_at(tile), level_of(tile)
        cast, mask, doors = shadows(), EVERYTHING, []
        for across, down in _BLOCKS:
            left, top = across - x % _BLOCK, down - y % _BLOCK
            if not mask & behind(left, top, _BLOCK):
                continue
            hidden = 0
            for wall_x, wall_y, north, door in self._blockers[level_index, (x + left, y + top)]:
                if shadow := cast.get((wall_x - x, wall_y - y, north)):
                    if door:
                        doors.append((door, shadow))
                    else:
                        hidden |= shadow
            mask &= ~hidden
        return _OpenView(mask, [(door, shadow) for door, shadow in doors if shadow & mask])

    def _blockers_in(self, where: tuple[int, Square]) -> list[tuple[int, int, bool, Door | None]]:
        """The north and west sides in a block that stop sight, or may."""
        (level_index, (left, top)), board = where, self._board
        rows = board.dungeon.levels[level_index].rows(
            Box(left - 1, top - 1, left + _BLOCK, top + _BLOCK)
        )
        blockers: list[tuple[int, int, bool, Door | None]] = []
        for y, (above, row) in enumerate(pairwise(rows), top):
            for x, (here, *others) in enumerate(zip(row[1:], above[1:], row, strict=False), left):
                for north, other in zip((True, False), others, strict=True):
                    if bool(here) != bool(other):
                        blockers.append((x, y, north, None))
                    elif here:
                        tile = tile_at(level_index, (x, y))
                        beyond = tile - (grid.SOUTH if north else grid.EAST)
                        if board.walls.get((beyond, tile)) is Wall.THIN:
                            blockers.append((x, y, north, None))
                        elif door := board.doors_at.get(tile, {}).get(beyond):
                            blockers.append((x, y, north, door))
        return blockers
