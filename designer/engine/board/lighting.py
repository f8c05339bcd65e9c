"""What the heroes can make out: lit places, their own light, and what is close at hand."""

from functools import cache
from itertools import product, starmap
from typing import NamedTuple

from designer.engine.board.board import Board
from designer.engine.board.grid import Tile, offset
from designer.engine.board.lazy import Lazy
from designer.engine.board.sight import View
from designer.geometry.sight import RANGE

DARK: View = frozenset()


class Light(NamedTuple):
    radius: int
    fills: int = 0
    """It lights the whole of a region that has no more squares than this."""


def _within(tile: Tile, view: View, reach: int) -> View:
    """The part of a view that is so near its tile."""
    steps = _steps_within(min(reach, RANGE))
    return frozenset([other for other in view if other - tile in steps])


@cache
def _steps_within(reach: int) -> frozenset[int]:
    return frozenset(starmap(offset, product(range(-reach, reach + 1), repeat=2)))


class Lighting:
    def __init__(self, board: Board) -> None:
        self._board = board
        self.throughout = board.ground_rules.all_lit or all(v.lit for v in board.dungeon.levels)
        self.glows = Lazy(self._glow, limit=20_000)
        """The tiles that a light falls on, by its tile, the view from there and the light."""
        self._is_lit = Lazy(board.is_lit).__getitem__
        self._unaided = Lazy(self._without_torch, limit=20_000)
        self.sights = Lazy(self._sight, limit=20_000)
        """What can be made out, by a tile, the view from it, the dark sight and the glow."""
        self._alike: Lazy[View, View] = Lazy(lambda view: view, limit=20_000)
        """Many places give the same sight. One copy of it is quick to recognise, and small."""

    def _glow(self, source: tuple[Tile, View, Light]) -> View:
        tile, view, light = source
        near = _within(tile, view, light.radius)
        area = self._board.areas[tile].tiles
        return self._alike[near | area if len(area) <= light.fills else near]

    def _without_torch(self, eyes: tuple[Tile, View, int]) -> View:
        return _within(*eyes).union(filter(self._is_lit, eyes[1]))

    def _sight(self, eyes: tuple[Tile, View, int, View]) -> View:
        _, view, _, glow = eyes
        return view if view <= glow else self._alike[self._unaided[eyes[:3]] | view & glow]
