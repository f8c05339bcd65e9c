"""The floor of one room, as furniture and feet find it."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from functools import cached_property, lru_cache

from designer.generation.building.turning import Port, Turn, stepped
from designer.model.cuts import UNIT, Cut, offset_of
from designer.model.grid import Box, Square, beside
from designer.model.terrain import Terrain

_NEARLY_WHOLE = 0.8
_DRY = (Terrain.FLOOR, Terrain.DAIS, Terrain.LEDGE, Terrain.GRASS)


@dataclass(frozen=True)
class Floor:
    terrain: dict[Square, Terrain]
    cuts: dict[Square, Cut]
    ports: tuple[Port, ...]
    """The ways out. The first is the way in."""
    barred: frozenset[tuple[Square, Square]] = frozenset()
    """Steps within it that cannot be taken, as over a drop. Each is here both ways round."""

    def turned(self, turn: Turn) -> "Floor":
        return Floor(
            {turn.square(square): kind for square, kind in self.terrain.items()},
            {turn.square(square): turn.cut(cut) for square, cut in self.cuts.items()},
            tuple(map(turn.port, self.ports)),
            frozenset((turn.square(a), turn.square(b)) for a, b in self.barred),
        )

    @cached_property
    def box(self) -> Box:
        return Box.around(self.terrain)

    @cached_property
    def whole(self) -> set[Square]:
        """Its squares, but for those that a curved or slanted wall cuts well into."""
        return {s for s in self.terrain if s not in self.cuts or is_nearly_whole(self.cuts[s])}

    @cached_property
    def walkable(self) -> set[Square]:
        return {s for s, kind in self.terrain.items() if kind.ground is not Terrain.CHASM}

    @cached_property
    def approaches(self) -> set[Square]:
        """The doorways, the square beyond the way in, and the ends of bridges and steps."""
        near = {port.inside for port in self.ports}
        near |= {stepped(port.inside, port.step, -1) for port in self.ports[:1]}
        for square, kind in self.terrain.items():
            if kind.crossing or kind.cover is Terrain.STEPS:
                near.update(beside(square))
        return near

    @cached_property
    def facing_doors(self) -> set[Square]:
        """The approaches, and the square beyond each doorway. Nothing tall stands on these."""
        return self.approaches | {stepped(port.inside, port.step, -1) for port in self.ports}

    @cached_property
    def dry(self) -> set[Square]:
        """Where a thing could be put down."""
        return {square for square in self.whole if self.terrain[square].cover in _DRY}

    @cached_property
    def _steps(self) -> dict[Square, Sequence[Square]]:
        steps: dict[Square, Sequence[Square]] = {square: beside(square) for square in self.terrain}
        for square, barred in self.barred:
            steps[square] = [near for near in steps[square] if near != barred]
        return steps

    def walk(self, start: Square, within: Set[Square]) -> dict[Square, Square]:
        """Each square that can be reached, nearest first, with the one before it."""
        before, front = {start: start}, [start]
        for square in front:
            for near in self._steps[square]:
                if near in within and near not in before:
                    before[near] = square
                    front.append(near)
        return before

    def is_cut_by(self, squares: Iterable[Square], within: Set[Square]) -> bool:
        """Whether blocking these would part any squares that they now join."""
        steps, blocked = self._steps, set(squares)
        left = set(within) - blocked
        around = {near for square in blocked for near in steps[square] if near in left}
        front = sorted(around)[:1]
        left.difference_update(front)
        around.difference_update(front)
        for square in front:
            if not around:
                break
            for near in steps[square]:
                if near in left:
                    left.remove(near)
                    around.discard(near)
                    front.append(near)
        return bool(around)


@lru_cache(maxsize=1024)
def is_nearly_whole(cut: Cut) -> bool:
    own = (part for part in cut if offset_of(part) == (0, 0))
    sides = (side for part in own for side in zip(part, (*part[1:], part[0]), strict=True))
    return sum(a[0] * b[1] - a[1] * b[0] for a, b in sides) >= 2 * _NEARLY_WHOLE * UNIT**2
