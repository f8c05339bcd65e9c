"""What the heroes can make out: lit places, their own light, and what is close at hand."""

from __future__ import annotations

from typing import TYPE_CHECKING

from designer.engine.lazy import Lazy
from designer.engine.tiles import Tile, distance

if TYPE_CHECKING:
    from designer.engine.board import Board
    from designer.engine.table import AnyTable, Figure, Light
    from designer.engine.views import View

_DARK: frozenset[Tile] = frozenset()


class Lighting:
    def __init__(self, board: Board) -> None:
        self._board = board
        self.throughout = board.ground_rules.all_lit or all(v.lit for v in board.dungeon.levels)
        self._glows = Lazy(self._glow, limit=20_000)
        self._unaided = Lazy(self._without_torch, limit=20_000)
        self._sights = Lazy(self._sight, limit=20_000)
        self._alike: Lazy[View, View] = Lazy(lambda view: view, limit=20_000)
        """Many places give the same sight. One copy of it is quick to recognise, and small."""

    def glow(self, table: AnyTable, bearer_at: Tile) -> View:
        if not table.light:
            return _DARK
        return self._glows[
            bearer_at, table.delve.views.seen_from(bearer_at, table.gates), table.light
        ]

    def sight(self, table: AnyTable, hero: Figure, tile: Tile, view: View) -> View:
        """Of the view from a tile where a hero stands, or is passing."""
        if self.throughout:
            return view
        bearer = table.heroes[0] if table.heroes else hero
        glow = self.glow(table, tile if bearer is hero else bearer.tile)
        return self._sights[tile, view, hero.dark_sight, glow]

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


def glow(table: AnyTable) -> View:
    """The tiles that the party's own light falls on. The leader carries it."""
    return table.delve.lighting.glow(table, table.heroes[0].tile) if table.heroes else _DARK
