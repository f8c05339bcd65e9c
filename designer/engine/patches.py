"""The board round a figure, cropped to bitboards small enough to flood quickly."""

from collections.abc import Hashable, Iterable, Sequence

from designer.engine.board import Board
from designer.engine.features import SHUT
from designer.engine.lazy import Lazy
from designer.engine.tiles import ROW, Footprint, Tile, square_at, storey_of, tile_at
from designer.engine.views import View, states_of
from designer.geometry.paths import Size, Steps
from designer.model.grid import Box

_BLOCK = 8
_MARGIN = 12
"""A patch holds a block of squares and at least this many more on every side."""


class Patch:
    """What never changes about a box of squares."""

    def __init__(self, board: Board, storey: int, box: Box) -> None:
        self.board, self.box = board, box
        self.tiles = list(board.shared([tile_at(storey, square) for square in box.squares()]))
        self.index = {tile: i for i, tile in enumerate(self.tiles) if board.ground[tile]}
        self.body: Lazy[Footprint, int] = Lazy(self.mask)
        self.outside: Lazy[tuple[Box, int, int], list[int]] = Lazy(self._outside, limit=2048)
        """For a box, a gap and a count: what is further from it than the gap, then one more..."""
        self.views: Lazy[View, int] = Lazy(self.mask, limit=2048)
        self._seen: tuple[list[View], int, int] = ([], 0, 0)
        standing = [tile for tile in self.index if board.can_stand(tile)]
        self.stand = self.mask(standing)
        self.steps = [
            self.mask(t for t in standing if t + step in board.links[t] and t + step in self.index)
            for step in (1, ROW, ROW + 1, ROW - 1)
        ]
        self.gates = [
            gate
            for tile in standing
            for far, gate in board.gates_at.get(tile, {}).items()
            if far > tile and far in self.index and board.can_stand(far)
        ]
        nearby = (gate for tile in self.index for gate in board.gates_at.get(tile, {}).values())
        self.states = states_of(list({gate.index: gate for gate in nearby}.values()))
        self.grounds: dict[Hashable, Ground] = {}
        sights = (sight for tile in self.index for sight in board.sights.get(tile, ()))
        self.posts = {s.id: self.mask(s.tiles) for s in sights if board.monsters.get(s.id) is s}
        """Where each monster stands until it is mustered."""
        traps = (board.trap_at[tile] for tile in self.index if tile in board.trap_at)
        self.pits = self.mask(trap.tiles[0] for trap in traps if trap.pit and not trap.ledge)

    def mask(self, tiles: Iterable[Tile]) -> int:
        """Of those that are in the patch."""
        index, mask = self.index, 0
        for tile in tiles:
            if tile in index:
                mask |= 1 << index[tile]
        return mask

    def seen(self, sightings: list[View]) -> int:
        """The mask of a party's sightings. It is kept up to date for the last party that asked."""
        known, count, mask = self._seen
        if known is not sightings:
            count = mask = 0
        if count < len(sightings):
            for view in sightings[count:]:
                mask |= self.views[view]
            self._seen = sightings, len(sightings), mask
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


class Ground:
    """A patch with its doors in one state."""

    __slots__ = ("patch", "ring", "steps")

    def __init__(self, patch: Patch, gates: Sequence[int]) -> None:
        self.patch = patch
        east, south, south_east, south_west = patch.steps
        for gate in patch.gates:
            if gates[gate.index] <= SHUT:
                near, far = gate.tiles
                if far == near + 1:
                    east |= 1 << patch.index[near]
                else:
                    south |= 1 << patch.index[near]
        small = Steps(patch.box.width, patch.stand, east, south, south_east, south_west)
        self.steps: Lazy[Size, Steps] = Lazy(small.for_size)
        self.steps[1, 1] = small
        states = bytes(gates)
        self.ring: Lazy[Footprint, int] = Lazy(
            lambda tiles: patch.mask(patch.board.ring(tiles, states))
        )


class Patches:
    def __init__(self, board: Board) -> None:
        self._storeys: Lazy[int, Box | None] = Lazy(
            lambda storey: board.dungeon.levels[storey].bounds()
        )
        self._by_box: Lazy[tuple[int, Box], Patch] = Lazy(lambda at: Patch(board, *at), limit=256)
        self._by_tile: Lazy[Tile, Patch] = Lazy(self._around, limit=8192)

    def ground(self, tile: Tile, reach: int, gates: Sequence[int]) -> Ground:
        """Ground that holds everything within `reach` squares of a tile."""
        patch = self._by_tile[tile] if reach <= _MARGIN else self._around(tile, reach)
        states = patch.states(gates)
        if ground := patch.grounds.get(states):
            return ground
        if len(patch.grounds) > 64:
            patch.grounds.clear()
        ground = patch.grounds[states] = Ground(patch, gates)
        return ground

    def _around(self, tile: Tile, reach: int = _MARGIN) -> Patch:
        x, y = square_at(tile)
        block = Box.at((x - x % _BLOCK, y - y % _BLOCK), (_BLOCK, _BLOCK))
        box = block.grown(reach + -reach % _MARGIN)
        return self._by_box[storey_of(tile), box.cropped(self._storeys[storey_of(tile)] or box)]
