"""The map as the story sees it: places, between which only a lock, an event or a drop matters."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import cache

from designer.analysis.check.connectivity import Connectivity, Way
from designer.analysis.check.plot import Passage
from designer.engine.board.board import Board
from designer.engine.board.compile import zone_of
from designer.engine.board.features import LOCKED, Door, Feature
from designer.engine.board.grid import Tile, footprint
from designer.model.events import Result

TELLING = frozenset(
    ("open", "shut", "lock", "reveal", "teleport", "give", "take", "bring", "side", "terrain")
) | {"handout", "goal"}
"""The results that can change where the party gets to, or whether it wins."""


def changed_tiles(board: Board, result: Result) -> list[Tile]:
    """Those whose ground a result changes, leaving out where nobody could stand anyway."""
    if result.do != "terrain" or not (result.place and (corner := board.corner_of(result.place))):
        return []
    return [t for t in board.changeable(footprint(corner, result.size)) if t not in board.tall]


def with_events(board: Board, bridged: Iterable[Tile] = ()) -> Connectivity:
    """Pockets that end wherever a step sets off an event that matters, or the ground can change."""
    changes, zones = defaultdict[Tile, list[Hashable]](list), defaultdict[Tile, list[int]](list)
    named = {link for event in board.events.values() for link in event.design.links()}
    for event in board.events.values():
        results = event.design.results
        for number, result in enumerate(results):
            for tile in changed_tiles(board, result):
                changes[tile].append((event.id, number, board.terrain(tile)))
        if event.id in named or any(result.do in TELLING for result in results):
            for tile in zone_of(board, event):
                zones[tile].append(event.id)
    for tile in bridged:
        changes[tile] = ["bridged"]
    tiles = sorted({*changes, *filter(board.can_stand, zones)})
    return Connectivity(board, {t: (tuple(changes[t]), tuple(zones[t])) for t in tiles})


class Stage:
    """A place is all the pockets that the party can always walk among, with nothing coming of it.

    `needs_of` gives the facts without which a door cannot be passed.
    """

    def __init__(self, ways: Connectivity, needs_of: Callable[[Door], int]) -> None:
        self.ways, self.board = ways, ways.board
        self.place_of = [-1] * len(ways.pockets)
        self.pockets: list[list[int]] = []
        self.walked_from = cache(self._walked_from)

        def is_free(start: int, way: Way) -> bool:
            marks = (ways.marks.get(ways.pockets[pocket][0]) for pocket in (start, way.to))
            plain = way.gate and not (way.gate.wrong_side or needs_of(way.gate))
            return bool(plain) and len(set(marks)) == 1

        for first in range(len(ways.pockets)):
            if self.place_of[first] < 0:
                self.place_of[first], pockets = len(self.pockets), [first]
                for pocket in pockets:
                    for way in ways.ways[pocket]:
                        if self.place_of[way.to] < 0 and is_free(pocket, way):
                            self.place_of[way.to] = len(self.pockets)
                            pockets.append(way.to)
                self.pockets.append(pockets)
        self.passages = [self._passages(place, needs_of) for place in range(len(self.pockets))]

    def _passages(self, place: int, needs_of: Callable[[Door], int]) -> list[Passage]:
        found: dict[tuple[int, int, int], Passage] = {}
        for way in (way for pocket in self.pockets[place] for way in self.ways.ways[pocket]):
            to, needs = self.place_of[way.to], needs_of(way.gate) if way.gate else 0
            thing = self.board.doors[way.gate.id] if way.gate else way.shaft
            if to != place:
                found[to, needs, thing.id if thing else 0] = Passage(place, to, needs, thing)
        return list(found.values())

    def within(self, tiles: Iterable[Tile]) -> frozenset[int]:
        return frozenset(self.place_of[pocket] for pocket in self.ways.within(tiles))

    def at(self, tile: Tile) -> int | None:
        pocket = self.ways.pocket_at.get(tile)
        return None if pocket is None else self.place_of[pocket]

    def by(self, thing: Feature) -> frozenset[int]:
        """From where a thing is reached. A room is reached by setting foot anywhere in it."""
        if thing.id in self.board.rooms:
            return self.within(self.board.areas[thing.tiles[0]].tiles)
        if (door := self.board.doors.get(thing.id)) and not door.is_prop:
            return self.within(set(door.tiles) - door.wrong_side)
        return frozenset(self.place_of[pocket] for pocket in self.ways.beside(thing))

    def _walked_from(self, places: frozenset[int]) -> frozenset[int]:
        """Where a monster could get to, by the doors that are not locked at first."""
        reached = list(places)
        known = set(reached)
        for place in reached:
            for passage in self.passages[place]:
                way = passage.thing
                plain = way is None or (
                    isinstance(way, Door) and self.board.first_states[way.index] < LOCKED
                )
                firm = self.board.can_stand(self.ways.pockets[self.pockets[passage.to][0]][0])
                if plain and firm and passage.to not in known:
                    known.add(passage.to)
                    reached.append(passage.to)
        return frozenset(reached)

    def overlooking(self, ground: frozenset[int]) -> frozenset[int]:
        """From where this ground may be seen: over gaps, and through bars and open doors."""
        near = defaultdict[int, set[int]](set)
        for passage in (passage for some in self.passages for passage in some):
            way = passage.thing
            state = self.board.first_states[way.index] if isinstance(way, Door) else None
            bars = isinstance(way, Door) and way.see_through
            if way is None or bars or (state is not None and state < LOCKED):
                near[passage.start].add(passage.to)
                near[passage.to].add(passage.start)
        found, front = set(ground), list(ground)
        for place in front:
            fresh = near[place] - found
            found |= fresh
            front += (
                p for p in fresh if self.ways.pockets[self.pockets[p][0]][0] in self.ways.marks
            )
        return frozenset(found)
