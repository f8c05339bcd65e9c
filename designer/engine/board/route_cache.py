"""A cache of the layers of long route searches, shared by all games on a board."""

from __future__ import annotations

from designer.engine.board.board import Board
from designer.engine.board.features import Door
from designer.engine.board.grid import Footprint, Tile

Tiles = frozenset[Tile]
Ways = tuple[tuple[Tile, Tile], ...]
"""Steps through doors, by stairs and down pits, each from a tile to a tile."""

NO_TILES: Tiles = frozenset()
_TILES_KEPT = 1_500_000
_OVERHEAD = 12
"""A layer itself takes about the memory of this many tiles."""


class Layer:
    """The tiles that are so many steps from the start.

    The next layer follows from which of them are unseen, and which ways on are open.
    """

    __slots__ = ("came_by", "doors", "front", "onward", "paths", "plain_onward", "shafts", "tiles")

    def __init__(self, board: Board, tiles: Tiles, front: Tiles, came_by: Ways) -> None:
        self.tiles, self.came_by = tiles, came_by
        self.front = front
        """The tiles of the layer before from which one could walk on."""
        self.doors: list[tuple[Door, Tile, Ways]] = []
        """Those that it touches, each with its near side and the step through it."""
        for tile in () if tiles.isdisjoint(board.portals) else sorted(tiles & board.portals):
            for far, door in board.doors_at.get(tile, {}).items():
                if tile not in door.wrong_side:
                    self.doors.append((door, tile, ((tile, far),)))
        self.shafts = () if tiles.isdisjoint(board.shafts) else tuple(sorted(tiles & board.shafts))
        self.onward: dict[tuple[Tiles, Ways], Layer] = {}
        self.plain_onward: Layer | None = None
        """The next layer once all of this one is seen, if no door or shaft can change it."""
        self.paths: dict[tuple[Tile, int], Footprint] = {}
        """By their last tile, and the orientation that broke their ties."""


class RouteCache:
    def __init__(self, board: Board) -> None:
        self._board, self._kept = board, 0
        self._first: dict[tuple[Tile, Tiles, Tiles], Layer] = {}

    def first(self, start: Tile, barred: Tiles, drops: Tiles) -> Layer:
        if layer := self._first.get((start, barred, drops)):
            return layer
        layer = self._first[start, barred, drops] = self._made(frozenset((start,)), NO_TILES, ())
        self._kept += len(barred)
        return layer

    def after(self, front: Tiles, ways: Ways, closed: set[Tile]) -> Layer:
        board, tiles = self._board, set[Tile]()
        tiles.update(*map(board.links.__getitem__, front))
        for _, far in ways:
            if board.can_stand(far):
                tiles.add(far)
        return self._made(frozenset(tiles - closed), front, ways)

    def path(self, layers: list[Layer], tile: Tile, way: int) -> Footprint:
        """From the first of these layers to a tile of the last."""
        links, path = self._board.links_by_way[way], []
        for layer in layers[:0:-1]:
            path.append(tile)
            for before in links[tile]:
                if before in layer.front:
                    break
            else:
                before = next(near for near, far in layer.came_by if far == tile)
            tile = before
        self._kept += 1 + len(path) // 4
        return tuple(reversed(path))

    def _made(self, tiles: Tiles, front: Tiles, came_by: Ways) -> Layer:
        self._kept += len(tiles) + _OVERHEAD
        if self._kept > _TILES_KEPT:
            self._first.clear()
            self._kept = 0
        return Layer(self._board, tiles, front, came_by)
