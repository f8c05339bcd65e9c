"""The board round a figure, cropped to bitboards small enough to flood quickly."""

from collections.abc import Hashable, Iterable, Sequence

from designer.engine.board import grid
from designer.engine.board.board import Board
from designer.engine.board.features import SHUT
from designer.engine.board.grid import Footprint, Tile, level_of, square_at, tile_at
from designer.engine.board.lazy import Lazy
from designer.engine.board.orientation import ORIENTATIONS, Orientation
from designer.engine.board.sight import View, states_of
from designer.geometry.paths import BACK_STEPS, OneWaySteps, Size, Steps
from designer.model.grid import Box, Square

_STEPS = {grid.offset(*step): step for step in BACK_STEPS}
_BLOCK = 8
_MARGIN = 12
"""A window holds a block of squares and at least this many more on every side."""


class Window:
    """A box of squares, as bitboards of what never changes in it."""

    def __init__(self, board: Board, level_index: int, box: Box) -> None:
        self.board, self.box = board, box
        self.tiles = list(board.shared([tile_at(level_index, square) for square in box.squares()]))
        self.index = {tile: i for i, tile in enumerate(self.tiles) if board.ground[tile]}
        self.body: Lazy[Footprint, int] = Lazy(self.mask)
        self.outside: Lazy[tuple[Box, int, int], list[int]] = Lazy(self._outside, limit=2048)
        """For a box, a gap and a count: what is further from it than the gap, then one more..."""
        self.views: Lazy[View, int] = Lazy(self.mask, limit=2048)
        standing = [tile for tile in self.index if board.can_stand(tile)]
        self.stand = self.mask(standing)
        self.steps = [
            self.mask(t for t in standing if t + step in board.links[t] and t + step in self.index)
            for step in (grid.EAST, grid.SOUTH, grid.SOUTH + grid.EAST, grid.SOUTH + grid.WEST)
        ]
        self.doors = [
            door
            for tile in standing
            for far, door in board.doors_at.get(tile, {}).items()
            if far > tile and far in self.index and board.can_stand(far)
        ]
        nearby = (door for tile in self.index for door in board.doors_at.get(tile, {}).values())
        self.states = states_of(list({door.index: door for door in nearby}.values()))
        self.grounds: dict[Hashable, WindowWithDoors] = {}
        self.rings: dict[Hashable, Lazy[Footprint, int]] = {}
        """By the states of its doors. All orientations share them."""
        sights = (sight for tile in self.index for sight in board.sights.get(tile, ()))
        self.posts = {s.id: self.mask(s.tiles) for s in sights if board.monsters.get(s.id) is s}
        """Where each monster stands until it comes into play."""
        traps = (board.trap_at[tile] for tile in self.index if tile in board.trap_at)
        self.pits = self.mask(trap.tiles[0] for trap in traps if trap.pit and not trap.ledge)

    def mask(self, tiles: Iterable[Tile]) -> int:
        """The bitboard of those of these tiles that are in the window."""
        index, mask = self.index, 0
        for tile in tiles:
            if tile in index:
                mask |= 1 << index[tile]
        return mask

    def _outside(self, wanted: tuple[Box, int, int]) -> list[int]:
        box, gap, count = wanted
        return [~self._box_mask(box.grown(gap + step)) for step in range(count)]

    def _box_mask(self, box: Box) -> int:
        if not box.meets(self.box):
            return 0
        left, top, right, bottom = box.cropped(self.box)
        width = self.box.width
        rows = ((1 << (bottom - top) * width) - 1) // ((1 << width) - 1)
        corner = (top - self.box.top) * width + left - self.box.left
        return ((1 << right - left) - 1) * rows << corner


class WindowWithDoors:
    """A window with its doors in one state, read in one orientation."""

    __slots__ = ("rank", "ring", "steps", "window")

    def __init__(self, window: Window, door_states: Sequence[int], way: Orientation) -> None:
        self.window, self.rank = window, way.rank
        east, south, south_east, south_west = window.steps
        barred: dict[Square, int] = {}
        for door in window.doors:
            if door_states[door.index] <= SHUT:
                near, far = door.tiles
                if far == near + grid.EAST:
                    east |= 1 << window.index[near]
                else:
                    south |= 1 << window.index[near]
                if door.wrong_side:
                    start, end = (near, far) if near in door.wrong_side else (far, near)
                    step = _STEPS[end - start]
                    barred[step] = barred.get(step, 0) | 1 << window.index[start]
        masks = window.stand, east, south, south_east, south_west
        small = Steps(window.box.width, *masks, way.steps(BACK_STEPS))
        if barred:
            small = OneWaySteps(small, barred)
        self.steps: Lazy[Size, Steps] = Lazy(small.for_size)
        self.steps[1, 1] = small
        states = bytes(door_states)
        self.ring = window.rings.setdefault(
            window.states(states), Lazy(lambda tiles: window.mask(window.board.ring(tiles, states)))
        )


class Windows:
    """A cache of the windows of one board."""

    def __init__(self, board: Board) -> None:
        self._level_boxes: Lazy[int, Box | None] = Lazy(
            lambda level_index: board.dungeon.levels[level_index].bounds()
        )
        self._by_box: Lazy[tuple[int, Box], Window] = Lazy(
            lambda at: Window(board, *at), limit=1024
        )
        self._by_tile: Lazy[Tile, Window] = Lazy(self._around, limit=32_768)

    def ground(
        self, tile: Tile, reach: int, door_states: Sequence[int], way: Orientation = ORIENTATIONS[0]
    ) -> WindowWithDoors:
        """A window that holds everything within `reach` squares of a tile."""
        window = self._by_tile[tile] if reach <= _MARGIN else self._around(tile, reach)
        states = window.states(door_states), way
        if ground := window.grounds.get(states):
            return ground
        if len(window.grounds) > 256:
            window.grounds.clear()
            window.rings.clear()
        ground = window.grounds[states] = WindowWithDoors(window, door_states, way)
        return ground

    def _around(self, tile: Tile, reach: int = _MARGIN) -> Window:
        x, y = square_at(tile)
        block = Box.at((x - x % _BLOCK, y - y % _BLOCK), (_BLOCK, _BLOCK))
        box = block.grown(reach + -reach % _MARGIN)
        return self._by_box[level_of(tile), box.cropped(self._level_boxes[level_of(tile)] or box)]
