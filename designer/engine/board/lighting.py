"""What the heroes can make out: lit places, their own light, and what is close at hand."""

from typing import NamedTuple

from designer.engine.board.board import Board
from designer.engine.board.grid import Tile, distance
from designer.engine.board.lazy import Lazy
from designer.engine.board.sight import View

DARK: View = frozenset()


class Light(NamedTuple):
    radius: int
    fills: int = 0
    """It lights the whole of a region that has no more squares than this."""


class Lighting:
    def __init__(self, board: Board) -> None:
        self._board = board
        self.throughout = board.ground_rules.all_lit or all(v.lit for v in board.dungeon.levels)
        self.glows = Lazy(self._glow, limit=20_000)
        """The tiles that a light falls on, by its tile, the view from there and the light."""
        self._unaided = Lazy(self._without_torch, limit=20_000)
        self.sights = Lazy(self._sight, limit=20_000)
        """What can be made out, by a tile, the view from it, the dark sight and the glow."""
        self._alike: Lazy[View, View] = Lazy(lambda view: view, limit=20_000)
        """Many places give the same sight. One copy of it is quick to recognise, and small."""

    def _glow(self, source: tuple[Tile, View, Light]) -> View:
        tile, view, light = source
        near = frozenset(other for other in view if distance(tile, other) <= light.radius)
        area = self._board.areas[tile].tiles
        return self._alike[near | area if len(area) <= light.fills else near]

    def _without_torch(self, eyes: tuple[Tile, View, int]) -> View:
        tile, view, reach = eyes
        return frozenset(t for t in view if distance(tile, t) <= reach or self._board.is_lit(t))

    def _sight(self, eyes: tuple[Tile, View, int, View]) -> View:
        _, view, _, glow = eyes
        return view if view <= glow else self._alike[self._unaided[eyes[:3]] | view & glow]
