"""Which regions of a dungeon lead to which, openly or by a secret."""

from collections import defaultdict
from collections.abc import Iterable, Set

from designer.geometry.regions import Region, all_regions, rooms_in
from designer.model.chunk import ChunkKey, chunk_key, index_of
from designer.model.dungeon import Dungeon
from designer.model.grid import Square, rim
from designer.model.level import Level
from designer.model.terrain import SEE_THROUGH, Wall
from designer.model.things import Door, Prop, Stairs, Trap

Area = tuple[int, int]
"""A level's id, and the index of one of its regions."""


class RegionGraph:
    """`found` holds the ids of the secrets that count as open ways."""

    def __init__(self, dungeon: Dungeon, found: Set[int]) -> None:
        self.regions: dict[Area, Region] = {}
        self.hidden: set[Area] = set()
        """Hidden rooms, and the recesses of secret doors."""
        self._screens: set[Area] = set()
        """The squares of concealing props, which can be reached but not passed."""
        self._masks: defaultdict[tuple[int, ChunkKey], list[tuple[int, Area]]] = defaultdict(list)
        self._open: defaultdict[Area, list[Area]] = defaultdict(list)
        self._secret: defaultdict[Area, list[Area]] = defaultdict(list)
        self._windows: defaultdict[Area, list[Area]] = defaultdict(list)
        self._found = found
        cuts = [self._divide(level) for level in dungeon.levels]
        for cut in cuts:
            self._join(cut)

    @property
    def has_secrets(self) -> bool:
        return bool(self.hidden or self._screens or any(self._secret.values()))

    def areas(self, level_id: int, squares: Iterable[Square]) -> list[Area]:
        return [
            area
            for square in squares
            for mask, area in self._masks.get((level_id, chunk_key(square)), ())
            if mask >> index_of(square) & 1
        ]

    def next_to(self, area: Area, *, secrets: bool = False) -> list[Area]:
        """Through one door or opening, or by one flight of stairs."""
        if secrets:
            return [*self._open[area], *self._secret[area]]
        return [far for far in self._open[area] if far not in self.hidden]

    def reached(
        self, starts: Iterable[Area], *, secrets: bool = False, windows: bool = False
    ) -> set[Area]:
        """By doors and stairs, locked or not, and if asked by secret ways or through windows."""
        barred = set() if secrets else self.hidden
        links = [self._open, *[self._secret] * secrets, *[self._windows] * windows]
        reached = set(starts) - barred
        front = list(reached)
        while front:
            area = front.pop()
            if secrets or area not in self._screens:
                fresh = {far for each in links for far in each[area]} - reached - barred
                reached |= fresh
                front += fresh
        return reached

    def _divide(self, level: Level) -> Level:
        """Find the regions, with secret recesses and concealing props as regions of their own."""
        doors = [d for d in level.all(Door) if d.secret and d.id not in self._found]
        recesses = [square for door in doors for square in door.recesses]
        props = [p for p in level.all(Prop) if p.conceals and p.id not in self._found]
        screens = [list(prop.box.squares()) for prop in props]
        rims = (edge for squares in (*screens, *([r] for r in recesses)) for edge in rim(squares))
        cut = level.changed(walls={e: Wall.OPENING for e in rims if level.barrier(e) is None})
        for index, region in enumerate(all_regions(cut)):
            self.regions[level.id, index] = region
            for key, mask in region.masks:
                self._masks[level.id, key].append((mask, (level.id, index)))
            if any(room.hidden and room.id not in self._found for room in rooms_in(cut, region)):
                self.hidden.add((level.id, index))
        self.hidden.update(self.areas(level.id, recesses))
        self._screens.update(self.areas(level.id, (s for squares in screens for s in squares)))
        return cut

    def _join(self, level: Level) -> None:
        for chunk in level.chunks.values():
            for edge, barrier in chunk.barriers.items():
                sides = self.areas(level.id, edge.squares)
                if len(sides) == 2 and barrier is not Wall.THIN:
                    links = self._windows if barrier in SEE_THROUGH else self._open
                    if isinstance(barrier, Door) and barrier.secret:
                        links = self._open if barrier.id in self._found else self._secret
                    barred = barrier.wrong_side if isinstance(barrier, Door) else ()
                    for square, near, far in zip(edge.squares, sides, sides[::-1], strict=True):
                        if square not in barred:
                            links[near].append(far)
        ways: list[Stairs | Trap] = [*level.all(Stairs), *level.all(Trap)]
        for way in ways:
            if way.leads_to and (way.is_link if isinstance(way, Stairs) else way.pit):
                secret = (isinstance(way, Trap) or way.hidden) and way.id not in self._found
                ends = self.areas(way.leads_to.level, [way.leads_to.at])
                for start in self.areas(level.id, way.box.squares()):
                    (self._secret if secret else self._open)[start] += ends
