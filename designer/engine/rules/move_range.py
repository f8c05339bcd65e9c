"""Where a figure can get to in a measured move, and by which path."""

from collections.abc import Sequence

from designer.engine.board.bitboards import WindowWithDoors
from designer.engine.board.grid import NOWHERE, Tile, squared_distance
from designer.engine.board.orientation import ORIENTATIONS
from designer.engine.core.figure import Figure
from designer.engine.core.state import Table

_SMALL = (1, 1)


def window_for(table: Table, figure: Figure, allowance: int) -> WindowWithDoors:
    reach = allowance + len(figure.tiles)
    way = ORIENTATIONS[table.players.orientation]
    return table.delve.windows.ground(figure.tile, reach, table.door_states, way)


def dangers(table: Table, ground: WindowWithDoors, figure: Figure) -> tuple[int, int]:
    """Squares that a figure cannot enter though no figure in play is there, and known traps."""
    window = ground.window
    if figure.is_monster:
        barred = window.pits
        for monster_id, post in window.posts.items():
            if monster_id not in table.figures:
                barred |= post
        return barred, 0
    if not table.known.traps:
        return 0, 0
    known = 0
    for trap in table.known.traps.values():
        if not (trap.on or trap.ledge):
            known |= window.body[trap.tiles[:1]]
    return known & window.pits, known & ~window.pits


class MoveRange:
    """A flood from a figure, grown only as far as somebody asks.

    All masks are of squares. `halts` end a move, and `hazards` are crossed only when there is no
    other way within the allowance. Step n must land in `stages[n - 1]`, if those are given.
    A `crowd` can be passed through, but no move ends in it.
    """

    __slots__ = (
        "_blocked",
        "_bold",
        "_crowd",
        "_free",
        "_hazards",
        "_layers",
        "_planned",
        "_stages",
        "allowance",
        "figure",
        "ground",
        "halts",
        "steps",
    )

    def __init__(
        self,
        ground: WindowWithDoors,
        figure: Figure,
        allowance: int,
        blocked: int = 0,
        halts: int = 0,
        hazards: int = 0,
        stages: Sequence[int] = (),
        crowd: int = 0,
    ) -> None:
        self.ground, self.figure, self.allowance = ground, figure, allowance
        self.steps = steps = ground.steps[figure.size]
        self._blocked, self._hazards, self._stages = blocked, hazards, stages
        blocked |= hazards
        if figure.size != _SMALL:
            blocked, halts = steps.anchors(blocked, figure.size), steps.anchors(halts, figure.size)
            crowd = steps.anchors(crowd, figure.size)
        self._crowd = crowd
        start = ground.window.body[figure.tiles[:1]]
        self.halts = halts & ~start
        self._free = steps.stand & ~(blocked | start)
        self._layers = [start]
        self._bold: MoveRange | None = None
        self._planned: list[Tile] = []

    def safe(self) -> int:
        """The anchors that it can end on without crossing a hazard, its own included."""
        self._find(0, self.allowance)
        return sum(self._layers[: self.allowance + 1]) & ~self._crowd

    def tiles(self) -> list[Tile]:
        """Everywhere else that it can end, in reading order."""
        mask = self.safe() | (self.bold().safe() if self._hazards else 0)
        return self._in_order(mask & ~self._layers[0])

    def path(self, tile: Tile) -> list[Tile]:
        """The steps to a tile. Empty if it is out of reach."""
        if self._planned and self._planned[-1] == tile:
            return self._planned
        index = self.ground.window.index.get(tile)
        if index is None or self._crowd >> index & 1:
            return []
        if (depth := self._find(1 << index, self.allowance)) > 0:
            return self._trace(index, depth)
        return self.bold().path(tile) if self._hazards else []

    def toward(self, goal: int, within: int = 1_000) -> Tile:
        """As far as it can get along the shortest safe way to cover any square of the goal."""
        if self.figure.size != _SMALL:
            goal = self.steps.anchors(goal, self.figure.size)
        return self.toward_anchors(goal, within)

    def toward_anchors(self, goal: int, within: int = 1_000) -> Tile:
        """The same, for a goal that its north-west square must reach."""
        goal &= ~self._crowd
        if not goal & self.steps.stand or (depth := self._find(goal, within)) < 0:
            return NOWHERE
        found = self._layers[depth] & goal
        self._planned = self._trace(self._first(found), depth)[: self.allowance] if depth else []
        while self._crowd and self._crowd & self.ground.window.mask(self._planned[-1:]):
            self._planned.pop()
        return self._planned[-1] if self._planned else self.figure.tile

    def nearest_to(self, goal: int, known: int = -1) -> Tile:
        """The place in reach from which the goal is fewest steps away, were nobody between."""
        steps, within = self.steps, self.safe()
        flood = front = steps.anchors(goal, self.figure.size) & steps.stand
        while front:
            if found := front & within:
                if found & self._layers[0]:
                    return self.figure.tile
                return self.ground.window.tiles[self._first(found)]
            front = steps.gather(front) & known & ~flood
            flood |= front
        return NOWHERE

    def straight_at(self, target: Tile) -> Tile:
        """The place in reach that is closest as the crow flies. A tie means staying."""
        tiles = self.figure.tile, *self._in_order(self.safe())
        return min(tiles, key=lambda tile: squared_distance(tile, target))

    def furthest(self, shunned: int) -> Tile:
        """The end of the longest safe move that covers no shunned square."""
        self._find(0, self.allowance)
        shunned = self.steps.anchors(shunned, self.figure.size) | self._crowd
        for layer in reversed(self._layers[1 : self.allowance + 1]):
            if found := layer & ~shunned:
                return self.ground.window.tiles[self._first(found)]
        return NOWHERE

    def furthest_tiles(self) -> list[Tile]:
        """Everywhere that its longest moves end, in reading order."""
        safe, bold = self.safe(), self.bold()
        risky = bold.safe() & ~safe
        for depth in range(self.allowance, 0, -1):
            here = slice(depth, depth + 1)
            if found := sum(self._layers[here]) & safe | sum(bold._layers[here]) & risky:
                return self._in_order(found)
        return []

    def nearby(self, shunned: int, most: int) -> list[Tile]:
        """A few places in safe reach, nearest first."""
        found: list[Tile] = []
        wanted = ~(shunned | self._crowd)
        for depth in range(1, self.allowance + 1):
            if depth >= len(self._layers):
                self._find(0, depth)
                if depth >= len(self._layers):
                    break
            found += self._in_order(self._layers[depth] & wanted)
            if len(found) >= most:
                return found[:most]
        return found

    def bold(self) -> "MoveRange":
        """The same move, heedless of hazards."""
        if not self._hazards:
            return self
        self._bold = self._bold or MoveRange(
            self.ground,
            self.figure,
            self.allowance,
            self._blocked,
            self.halts,
            0,
            self._stages,
            self._crowd,
        )
        return self._bold

    def _in_order(self, mask: int) -> list[Tile]:
        tiles, found = self.ground.window.tiles, []
        while mask:
            index = mask.bit_length() - 1
            found.append(tiles[index])
            mask ^= 1 << index
        found.sort(key=self.ground.rank)
        return found

    def _first(self, mask: int) -> int:
        """The index of the square that wins a tie."""
        if not mask & mask - 1:
            return mask.bit_length() - 1
        return self.ground.window.index[self._in_order(mask)[0]]

    def _find(self, goal: int, limit: int) -> int:
        """The fewest steps to the goal, or -1 if that is over the limit."""
        layers, depth = self._layers, -1
        for layer in layers:
            depth += 1
            if layer & goal:
                return depth if depth <= limit else -1
        if depth >= limit or not layer:
            return -1
        steps, onward, stages, free = self.steps, ~self.halts, self._stages, self._free
        while layer and depth < limit:
            layer = steps.spread(layer & onward) & free
            if stages:
                layer &= stages[depth] if depth < len(stages) else 0
            free ^= layer
            layers.append(layer)
            depth += 1
            if layer & goal:
                self._free = free
                return depth
        self._free = free
        return -1

    def _trace(self, index: int, depth: int) -> list[Tile]:
        if not depth:
            return []
        tiles, steps, onward = self.ground.window.tiles, self.steps, ~self.halts
        path = [tiles[index]]
        for layer in self._layers[depth - 1 : 0 : -1]:
            index = steps.back(index, layer & onward)
            path.append(tiles[index])
        path.reverse()
        return path
