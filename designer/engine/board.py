"""A dungeon compiled for play. Any number of games can share one board.

Tables fill as play reaches them, so a fight in one room costs the same on any size of level.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from designer.engine.contents import Contents
from designer.engine.features import OPEN, SECRET, Chamber, Cue, Hoard, Recruit, Stairway
from designer.engine.lazy import Lazy
from designer.engine.rulebook import Catalogue
from designer.engine.tiles import ROW, STRAIGHT, Footprint, Tile, square_at, storey_of, tile_at
from designer.geometry.regions import region_at, rooms_in
from designer.model.dungeon import Dungeon
from designer.model.terrain import Terrain

_Ring = tuple[frozenset[Tile], list[tuple[int, Tile]], frozenset[Tile]]
"""With every gate shut; each gate's index and the tile beyond it; and with every gate open."""


class Area:
    """A region: one room, or one stretch of passage."""

    __slots__ = ("first", "room", "tiles")

    def __init__(self, tiles: frozenset[Tile], room: Chamber | None) -> None:
        self.tiles, self.room = tiles, room
        self.first = min(tiles)
        """Stands for the area in choices and in the table's records."""


class GroundRules(NamedTuple):
    """The house rules that the engine must know of."""

    cut_corners: bool = False
    all_lit: bool = False
    traps_halt: bool = False
    lone_falls: bool = False
    """The party does not follow its leader down a pit that nobody knew of."""
    squeeze: bool = False
    """The game gets large figures through narrow doors."""


class Board(Contents):
    def __init__(self, catalogue: Catalogue, dungeon: Dungeon, ground_rules: GroundRules) -> None:
        super().__init__(catalogue, dungeon)
        self.ground_rules = ground_rules
        self.entrance = self.tile_of(dungeon.entrance)
        self._tiles: dict[Tile, Tile] = {}
        self.ground: Lazy[Tile, int] = Lazy(self._ground)
        self._footing: Lazy[Tile, bool] = Lazy(self._can_stand)
        self.can_stand = self._footing.__getitem__
        self.touch: Lazy[Tile, Footprint] = Lazy(self._touch)
        """The neighbours within arm's reach, leaving out those across a gate."""
        self.links: Lazy[Tile, Footprint] = Lazy(self._links)
        """Those of them that can be stepped to, straight steps first."""
        self.sides: Lazy[Tile, Footprint] = Lazy(self._sides)
        """The tiles beyond its straight sides that are rock, or behind a wall or a gate."""
        self.areas: Lazy[Tile, Area] = Lazy(self._area, limit=20_000_000)
        self._rings: Lazy[Footprint, _Ring] = Lazy(self._ring)
        self.plain_rings: dict[Footprint, frozenset[Tile]] = {}
        """Those found so far that no door can change."""
        pits = (tile for tile, trap in self.trap_at.items() if trap.leads_to)
        self.shafts = frozenset((*self.stairway_at, *pits))
        self.portals = self.shafts.union(self.gates_at)
        """The tiles with a way on that `links` does not list."""
        self.noticeable = set(self.sights)
        findable: list[Hoard | Stairway] = [*self.hoards.values(), *self.stairways.values()]
        self.hiding_places = frozenset(tile for f in findable if f.hidden for tile in f.tiles)
        self.trapped = frozenset(self.traps_over)
        self.lurkers: dict[Tile, list[Recruit]] = {}
        """The monsters that sleep or lie in ambush, by the first tile of their area."""
        self.roamers: list[Recruit] = []
        self.cues_over: dict[Tile, list[Cue]] = {}
        """The triggers that a hero may set off by stepping on a tile."""
        for cue in self.cues.values():
            for tile in self._zone(cue):
                self.cues_over.setdefault(tile, []).append(cue)

    def _zone(self, cue: Cue) -> Iterable[Tile]:
        """Nearness is counted in steps, and does not pass a door."""
        if cue.design.when == "entry":
            return self.areas[cue.tiles[0]].tiles
        zone = set(cue.tiles if cue.design.when == "approach" else ())
        for _ in range(cue.design.within):
            zone.update(*map(self.touch.__getitem__, list(zone)))
        return zone

    def post(self, monster: Recruit) -> None:
        super().post(monster)
        self.noticeable.update(monster.tiles)
        if monster.stance in ("sleep", "ambush"):
            self.lurkers.setdefault(self.areas[monster.tiles[0]].first, []).append(monster)
        elif monster.stance == "wander":
            self.roamers.append(monster)

    def shared(self, tiles: Sequence[Tile]) -> Iterator[Tile]:
        """The same numbers, as one object each. Sets then match them without reading them."""
        return map(self._tiles.setdefault, tiles, tiles)

    def is_lit(self, tile: Tile) -> bool:
        """With no torch."""
        if self.ground_rules.all_lit or self.dungeon.levels[storey_of(tile)].lit:
            return True
        room = self.areas[tile].room
        return bool(room and room.lit)

    def fits(self, tiles: Footprint) -> bool:
        """Whether one figure could cover these tiles, were they empty."""
        return all(map(self.can_stand, tiles)) and all(
            b in self.links[a] for a in tiles for b in tiles if b - a in (1, ROW)
        )

    def onward(self, tile: Tile, secrets: bool) -> list[Tile]:
        """Where a party that could open any lock might step next, and one that knew all secrets."""
        onward = list(self.links[tile])
        for far, gate in self.gates_at.get(tile, {}).items():
            if secrets or self.first_states[gate.index] != SECRET:
                onward.append(far)
        if (stairs := self.stairway_at.get(tile)) and (secrets or not stairs.hidden):
            onward.append(stairs.leads_to)
        if secrets and (trap := self.trap_at.get(tile)):
            onward.append(trap.leads_to)
        return [other for other in onward if other]

    def level_id(self, tile: Tile) -> int:
        return self.dungeon.levels[storey_of(tile)].id

    def _can_stand(self, tile: Tile) -> bool:
        return self.ground[tile] in (Terrain.FLOOR, Terrain.WATER) and tile not in self.tall

    def ring(self, tiles: Footprint, gates: Sequence[int]) -> frozenset[Tile]:
        """The tiles next to a footprint: not round a corner, nor through a shut door."""
        near, gated, widest = self._rings[tiles]
        for index, _ in gated:
            if gates[index] != OPEN:
                return near.union([tile for index, tile in gated if gates[index] == OPEN])
        return widest

    def _ring(self, tiles: Footprint) -> _Ring:
        near = frozenset(other for tile in tiles for other in self.touch[tile]).difference(tiles)
        gates = (pair for tile in tiles for pair in self.gates_at.get(tile, {}).items())
        gated = [(gate.index, far) for far, gate in gates if far not in tiles]
        if not gated:
            self.plain_rings[tiles] = near
        return near, gated, near.union(far for _, far in gated) if gated else near

    def _ground(self, tile: Tile) -> int:
        return self.dungeon.levels[storey_of(tile)].terrain(square_at(tile)) & 3

    def _joined(self, a: Tile, b: Tile) -> bool:
        return bool(
            self.ground[a]
            and self.ground[b]
            and ((a, b) if a < b else (b, a)) not in self.walls
            and b not in self.gates_at.get(a, ())
        )

    def _touch(self, tile: Tile) -> Footprint:
        straight = [tile + step for step in STRAIGHT if self._joined(tile, tile + step)]
        # A diagonal needs both ways round its corner, so it never cuts a wall or a doorjamb.
        ways = any if self.ground_rules.cut_corners else all
        slanting = [
            tile + down + across
            for down in (-ROW, ROW)
            for across in (-1, 1)
            if ways(
                side in straight and self._joined(side, tile + down + across)
                for side in (tile + down, tile + across)
            )
        ]
        return tuple(self.shared(straight + slanting))

    def _links(self, tile: Tile) -> Footprint:
        return tuple(filter(self.can_stand, self.touch[tile])) if self.can_stand(tile) else ()

    def _sides(self, tile: Tile) -> Footprint:
        return tuple(tile + step for step in STRAIGHT if tile + step not in self.touch[tile])

    def _area(self, tile: Tile) -> Area:
        storey = storey_of(tile)
        level = self.dungeon.levels[storey]
        region = region_at(level, square_at(tile))
        if region is None:
            return Area(frozenset((tile,)), None)
        room = next((self.rooms[pin.id] for pin in rooms_in(level, region)), None)
        area = Area(frozenset(self.shared([tile_at(storey, at) for at in region])), room)
        self.areas.update(dict.fromkeys(area.tiles, area))
        return area
