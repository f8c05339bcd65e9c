"""Which patches of floor count as squares, and which squares the other patches go with."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field

from designer.geometry.faces import Face, merged
from designer.geometry.seams import Barrier, hardness, passable
from designer.model.cuts import UNIT, Part, tidied, turns
from designer.model.grid import Square
from designer.model.things import Door

_HALF = 0.495
_LEAST = 0.2
"""A smaller patch counts only to keep a way open."""
_STANDING_ROOM = 0.25
"""The end of a narrow way counts if it has this much of a square."""


@dataclass(eq=False)
class Patch:
    """Floor in one square with no barrier across it."""

    square: Square
    faces: list[Face]
    links: list[tuple["Patch", Barrier, float]] = field(default_factory=list)
    """Each patch that it touches, what lies between them, and for what length."""
    counts: bool = True
    owner: Square | None = None

    def __post_init__(self) -> None:
        self.area = round(sum(face.area for face in self.faces), 3)
        self.old_owners = {face.owner for face in self.faces}

    @property
    def claim(self) -> tuple[bool, bool, float, tuple[float, float]]:
        """To be its square's own floor. What has been so stays so, with whatever stands on it."""
        x, y = self.faces[0].middle
        return self.square in self.old_owners, None in self.old_owners, self.area, (-y, x)

    def ways(self) -> Iterator["Patch"]:
        """The patches that count and can be stepped to."""
        return (other for other, barrier, _ in self.links if other.counts and passable(barrier))

    def is_roomy(self) -> bool:
        """It is no hairline: it matters itself, or is the corner between two patches that do."""
        return self.matters() or sum(way.matters() for way in set(self.ways())) > 1

    def matters(self) -> bool:
        return self.area >= _LEAST or any(isinstance(met, Door) for _, met, _ in self.links)


def choose_squares(by_square: dict[Square, list[Patch]], kept: Set[Square]) -> None:
    """Leave at most one patch counting in each of these squares, and one in those to be `kept`.

    Patches of under half a square drop out, smallest first, unless a way depends on them.
    """
    patches = sorted((p for each in by_square.values() for p in each), key=lambda p: p.claim)

    def rivals(patch: Patch) -> list[Patch]:
        return [other for other in by_square[patch.square] if other.counts and other is not patch]

    def may_go(patch: Patch) -> bool:
        if others := rivals(patch):
            # Across a wall, the greater patch gives way to a lesser one that a way depends on.
            walled = set(others).isdisjoint(patch.ways())
            return any(o.claim > patch.claim or (walled and o.is_roomy()) for o in others)
        if patch.area >= _HALF or patch.square in kept:
            return False
        ways = set(patch.ways())
        return patch.area < _STANDING_ROOM or len(ways) > 1 or any(w.area >= _HALF for w in ways)

    going = True
    while going:
        going = False
        for patch in patches:
            if patch.counts and may_go(patch) and _is_spare(patch):
                patch.counts, going = False, True
    for patch in patches:
        patch.counts = patch.counts and not rivals(patch)
        patch.owner = patch.square if patch.counts else None


def _is_spare(patch: Patch) -> bool:
    """Whether its neighbours can reach each other without it, by the squares round it."""
    wanted = list(patch.ways())
    reached = wanted[:1]
    for near in reached:
        onward = (o for o in near.ways() if o is not patch and _touch(o.square, patch.square))
        reached += [other for other in dict.fromkeys(onward) if other not in reached]
    return set(reached).issuperset(wanted)


def share_out(slivers: Sequence[Patch], counted: dict[Square, Patch]) -> None:
    """Give each to a square close by on its own side of any wall.

    One that nobody can take counts after all if its square is free, and is otherwise left as rock.
    """
    _offer_round(slivers, counted)
    for patch in sorted(slivers, key=lambda patch: -patch.area):
        if patch.owner is None and patch.area >= _LEAST and patch.square not in counted:
            patch.counts, patch.owner, counted[patch.square] = True, patch.square, patch
            _offer_round(slivers, counted)


def _offer_round(slivers: Sequence[Patch], counted: dict[Square, Patch]) -> None:
    for hardest in (0, 1):
        while True:
            offers = {p: _offers(p, counted, hardest) for p in slivers if p.owner is None}
            if not any(offers.values()):
                break
            for patch, offered in offers.items():
                patch.owner = max(offered)[-1] if offered else None


def _offers(
    patch: Patch, counted: dict[Square, Patch], hardest: int
) -> list[tuple[bool, bool, bool, float, Square]]:
    """Best is an owner whose seam with the patch's square would then be all of one kind."""
    own = counted.get(patch.square)
    joined = {other.owner for other, barrier, _ in own.links if not barrier} if own else set()
    return [
        (
            owner not in joined,
            owner in patch.old_owners,
            owner[0] == patch.square[0] or owner[1] == patch.square[1],
            length,
            owner,
        )
        for other, barrier, length in patch.links
        if (owner := other.owner) and hardness(barrier) <= hardest and _touch(owner, patch.square)
    ]


def parts_of(patches: Iterable[Patch]) -> defaultdict[Square, list[Part]]:
    """By owner, as they are kept in its cut."""
    faces: defaultdict[tuple[Square, Square], list[Face]] = defaultdict(list)
    for patch in patches:
        if patch.owner:
            faces[patch.square, patch.owner] += patch.faces
    rings = {key: merged(group) for key, group in faces.items()}
    # Inside a square, parts that meet must keep the same corners.
    turning = {corner for group in rings.values() for ring in group for corner in turns(ring)}
    parts = defaultdict(list)
    for (_, (x, y)), group in rings.items():
        for ring in group:
            own = set(turns(ring))
            kept = (c for c in ring if c in own or (c in turning and c[0] % UNIT and c[1] % UNIT))
            parts[x, y].append(tidied([(cx - x * UNIT, cy - y * UNIT) for cx, cy in kept]))
    return parts


def ways_between(
    start: Patch, end: Patch, seams: Mapping[tuple[Square | None, Square | None], Barrier]
) -> Iterable[Barrier]:
    """The worst barrier on each way from one to the other that stays in their two squares."""
    front: list[tuple[Patch, Barrier]] = [(start, None)]
    best = {start: 0}
    for patch, met in front:
        for other in (other for other, *_ in patch.links if other.owner):
            barrier = None if other.owner == patch.owner else seams[patch.owner, other.owner]
            worst = max(met, barrier, key=hardness)
            if other is end:
                yield worst
            elif other.square in (start.square, end.square) and hardness(worst) < best.get(
                other, 9
            ):
                best[other] = hardness(worst)
                front.append((other, worst))


def _touch(a: Square, b: Square) -> bool:
    return abs(a[0] - b[0]) <= 1 and abs(a[1] - b[1]) <= 1
