"""A dungeon compiled for play. Any number of games can share one board.

Tables fill as play reaches them, so a fight in one room costs the same on any size of level.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from designer.engine.board import grid
from designer.engine.board.features import (
    OPEN,
    SECRET,
    Door,
    Event,
    Feature,
    Furniture,
    Lock,
    Loot,
    Room,
    Spawn,
    Stairway,
    Trap,
)
from designer.engine.board.grid import Footprint, Tile, level_of, square_at, tile_at
from designer.engine.board.lazy import Lazy
from designer.engine.board.orientation import ORIENTATIONS, Orientation
from designer.geometry.regions import region_at, rooms_in
from designer.model.dungeon import Dungeon
from designer.model.grid import Box, Edge
from designer.model.placed import Place
from designer.model.terrain import EVERY_TERRAIN, Terrain, Wall
from designer.rulebook.catalogue import Catalogue
from designer.text import key_in_words

_FURTHEST = 400
_LAVA_GLOW = 2
_LAVA = frozenset(terrain for terrain in EVERY_TERRAIN if terrain.under is Terrain.LAVA)
_Ring = tuple[frozenset[Tile], list[tuple[int, Tile]], frozenset[Tile]]
"""With every door shut; each door's index and the tile beyond it; and with every door open."""


class Area:
    """A region: one room, or one stretch of passage."""

    __slots__ = ("first", "room", "tiles")

    def __init__(self, tiles: frozenset[Tile], room: Room | None) -> None:
        self.tiles, self.room = tiles, room
        self.first = min(tiles)
        """Stands for the area in choices and in the table's records."""


class GroundRules(NamedTuple):
    """How sight and movement work, as a game and its house rules choose."""

    cut_corners: bool = False
    """Steps, blows and sight may go diagonally past one corner."""
    all_lit: bool = False
    traps_halt: bool = False
    """Setting off a trap in a fight ends a move."""
    lone_falls: bool = False
    """The party does not follow its leader down a pit that nobody knew of."""
    alarm: bool = True
    """The waking monsters of a room all join a fight as it starts, seeing a hero or not."""
    squeeze: bool = False
    """Large figures can get through narrow doors."""


class Board:
    """It starts empty. `compile_board` fills it, and after that only its caches change."""

    def __init__(self, catalogue: Catalogue, dungeon: Dungeon, ground_rules: GroundRules) -> None:
        self.catalogue, self.dungeon, self.ground_rules = catalogue, dungeon, ground_rules
        self.entrance = self.tile_of(dungeon.entrance)

        # The dungeon's things, by id and by tile.
        self.door_edges: list[Door] = []
        self.first_states = bytearray()
        self.doors_at: dict[Tile, dict[Tile, Door]] = {}
        """By the tile on one side, then by the tile on the other."""
        self.doors: dict[int, Door] = {}
        self.has_one_way_doors = False
        self.extra_edges: dict[int, list[Door]] = {}
        """The further edges of a concealing prop, or of a secret door's recess, by its id."""
        self.locks: dict[int, Lock] = {}
        self.traps: dict[int, Trap] = {}
        self.trap_at: dict[Tile, Trap] = {}
        """Floor traps only."""
        self.loot: dict[int, Loot] = {}
        self.stairways: dict[int, Stairway] = {}
        self.stairway_at: dict[Tile, Stairway] = {}
        self.rooms: dict[int, Room] = {}
        self.monsters: dict[int, Spawn] = {}
        self.posted: set[Tile] = set()
        """The tiles on which monsters wait."""
        self.props: dict[int, Furniture] = {}
        self.events: dict[int, Event] = {}
        self.usable: dict[int, Event] = {}
        """The events that wait to be examined or used."""
        self.events_on: dict[int, list[Event]] = {}
        """The events that have a subject, by its id."""
        self.watched: list[Event] = []
        """Those whose cause is looked for between rounds."""
        self.crowds: dict[int, list[int]] = {}
        """The ids of all the monsters of a token that stands for several, by its own."""
        self.tall: set[Tile] = set()
        self.walls: dict[Footprint, Wall] = {}
        """Thin walls and windows, by the two tiles that they part. A ledge's drop is a window."""
        self.sights: dict[Tile, list[Feature]] = {}
        """What there is to notice on a tile, traps apart."""
        self.noticeable: set[Tile] = set()
        """The keys of `sights`."""
        self.traps_over: dict[Tile, list[Trap]] = {}
        self.trapped = frozenset[Tile]()
        """The keys of `traps_over`."""
        self.shafts = frozenset[Tile]()
        """The tiles with stairs, or with a pit that leads somewhere."""
        self.portals = frozenset[Tile]()
        """The tiles with a way on that `links` does not list: a shaft or a door."""
        self.hiding_places = frozenset[Tile]()
        self.lurkers: dict[Tile, list[Spawn]] = {}
        """The monsters that sleep or lie in ambush, by the first tile of their area."""
        self.roamers: list[Spawn] = []
        self.wavering: list[Spawn] = []
        """The monsters that may surrender or flee."""
        self.events_over: dict[Tile, list[Event]] = {}
        """The events that a hero may set off by stepping on a tile."""

        # Caches, which fill as they are read.
        self._tiles: dict[Tile, Tile] = {}
        self.ground: Lazy[Tile, int] = Lazy(self._ground)
        self._standable: Lazy[Tile, bool] = Lazy(self._can_stand)
        self.can_stand = self._standable.__getitem__
        self.is_lit = Lazy(self._is_lit).__getitem__
        """Whether a tile is lit without a torch."""
        self.touch: Lazy[Tile, Footprint] = Lazy(self._touch)
        """The neighbours within arm's reach, leaving out those across a door."""
        self.links: Lazy[Tile, Footprint] = Lazy(self._links)
        """Those of them that can be stepped to, straight steps first."""
        self.links_by_way = [Lazy(partial(self._links_in, way)) for way in ORIENTATIONS]
        """The same, in the order in which each orientation breaks ties."""
        self.sides: Lazy[Tile, Footprint] = Lazy(self._sides)
        """The tiles beyond its straight sides that are rock, or behind a wall or a door."""
        self.areas: Lazy[Tile, Area] = Lazy(self._area, limit=20_000_000)
        self._rings: Lazy[Footprint, _Ring] = Lazy(self._ring)
        self.plain_rings: dict[Footprint, frozenset[Tile]] = {}
        """Those found so far that no door can change."""

    def share_caches(self, other: "Board") -> None:
        """Use those of a board with the same floor, walls, doors, props and rooms."""
        self._tiles, self.ground, self.can_stand = other._tiles, other.ground, other.can_stand
        self.touch, self.links, self.links_by_way = other.touch, other.links, other.links_by_way
        self.sides, self.areas = other.sides, other.areas
        self._rings, self.plain_rings = other._rings, other.plain_rings

    def edges_of(self, door: int) -> tuple[Door, ...]:
        """The door itself, and the other edges that are found or drawn back with it."""
        return self.doors[door], *self.extra_edges.get(door, ())

    def door_places(self) -> dict[tuple[int, Tile, Tile], int]:
        """Each edge's index, by its id and where it is. Another board may order them otherwise."""
        return {(door.id, min(door.tiles), max(door.tiles)): door.index for door in self.door_edges}

    def doorways(self, tiles: Footprint) -> list[Edge]:
        """The edges on which a door stands between two of these tiles."""
        pairs = ((a, b) for a in tiles for b in self.doors_at.get(a, ()) if a < b and b in tiles)
        return [Edge.between(*map(square_at, pair)) for pair in pairs]

    def against_arrow(self, here: Tile, there: Tile) -> bool:
        """Whether a step would go the wrong way through a one-way door."""
        door = self.doors_at.get(here, {}).get(there) if self.has_one_way_doors else None
        return door is not None and here in door.wrong_side

    def tile_of(self, place: Place | None) -> Tile:
        tile = self.corner_of(place) if place else grid.NOWHERE
        return tile if tile and self.terrain(tile) else grid.NOWHERE

    def corner_of(self, place: Place) -> Tile:
        """As `tile_of`, but it may be in rock."""
        if not self.dungeon.has_level(place.level):
            return grid.NOWHERE
        return tile_at(self.dungeon.level_number(place.level) - 1, place.at)

    def partner_of(self, event: Event) -> Event | None:
        """The event that must be used at the same moment. Either of the two may name the other."""
        pair = (
            other
            for other in self.usable.values()
            if other is not event
            and other.design.when == event.design.when == "use"
            and (other.id == event.design.partner or other.design.partner == event.id)
        )
        return next(pair, None)

    def changeable(self, tiles: Footprint) -> list[Tile]:
        """Those whose ground an event can change: not rock, nor a way in or out of a level."""
        ways: list[Stairway | Trap] = [*self.stairways.values(), *self.trap_at.values()]
        fixed = {self.entrance, *self.shafts, *(way.leads_to for way in ways)}
        return [tile for tile in tiles if self.terrain(tile) and tile not in fixed]

    def show(self, feature: Feature) -> None:
        """Make a feature noticeable to whoever sees one of its tiles."""
        self.noticeable.update(feature.tiles)
        for tile in feature.tiles:
            self.sights.setdefault(tile, []).append(feature)

    def post(self, monster: Spawn) -> None:
        """Put a monster where it waits until it comes into play."""
        self.monsters[monster.id] = monster
        if monster.morale != "fights":
            self.wavering.append(monster)
        if monster.stance == "reserve":
            return
        self.posted.update(monster.tiles)
        self.show(monster)
        if monster.stance in ("sleep", "ambush"):
            self.lurkers.setdefault(self.areas[monster.tiles[0]].first, []).append(monster)
        elif monster.stance == "wander":
            self.roamers.append(monster)

    def posts(self) -> Iterator[Spawn]:
        """The monsters that are on the map from the start."""
        return (spawn for spawn in self.monsters.values() if spawn.stance != "reserve")

    def shared(self, tiles: Sequence[Tile]) -> Iterator[Tile]:
        """Interned tiles: one object for each number, which sets compare more quickly."""
        return map(self._tiles.setdefault, tiles, tiles)

    def terrain(self, tile: Tile) -> Terrain:
        return self.dungeon.levels[level_of(tile)].terrain(square_at(tile))

    def _is_lit(self, tile: Tile) -> bool:
        level = self.dungeon.levels[level_of(tile)]
        if self.ground_rules.all_lit or level.lit:
            return True
        area = self.areas[tile]
        if (area.room and area.room.lit) or self.terrain(tile).open_sky:
            return True
        near = Box.at(square_at(tile), (1, 1)).grown(_LAVA_GLOW)
        return not _LAVA.isdisjoint(b"".join(level.rows(near))) and any(
            level.terrain(square) in _LAVA and tile_at(level_of(tile), square) in area.tiles
            for square in near.squares()
        )

    def fits(self, tiles: Footprint) -> bool:
        """Whether one figure could cover these tiles, were they empty."""
        return all(map(self.can_stand, tiles)) and all(
            b in self.links[a] for a in tiles for b in tiles if b - a in (grid.EAST, grid.SOUTH)
        )

    def onward(self, tile: Tile, secrets: bool) -> list[Tile]:
        """Where a party that could open any lock might step next, and one that knew all secrets."""
        onward = list(self.links[tile])
        for far, door in self.doors_at.get(tile, {}).items():
            if (secrets or self.first_states[door.index] != SECRET) and tile not in door.wrong_side:
                onward.append(far)
        if (stairs := self.stairway_at.get(tile)) and (secrets or not stairs.hidden):
            onward.append(stairs.leads_to)
        if secrets and (trap := self.trap_at.get(tile)):
            onward.append(trap.leads_to)
        return [other for other in onward if other]

    def outward(self, tile: Tile) -> Iterator[Tile]:
        """A tile and a few hundred round it, nearest first, without passing a door."""
        queue, reached = [tile], {tile}
        for near in queue:
            yield near
            if len(queue) < _FURTHEST:
                onward = [other for other in self.links[near] if other not in reached]
                reached.update(onward)
                queue += onward

    def key_name(self, key: str) -> str:
        wanted = key.strip().casefold()
        return key_in_words(key, any(lock.key == wanted for lock in self.locks.values()))

    def level_id(self, tile: Tile) -> int:
        return self.dungeon.levels[level_of(tile)].id

    def _can_stand(self, tile: Tile) -> bool:
        return self.ground[tile] in (Terrain.FLOOR, Terrain.WATER) and tile not in self.tall

    def ring(self, tiles: Footprint, door_states: Sequence[int]) -> frozenset[Tile]:
        """The tiles next to a footprint: not round a corner, nor through a shut door."""
        near, doorways, widest = self._rings[tiles]
        for index, _ in doorways:
            if door_states[index] != OPEN:
                return near.union([tile for index, tile in doorways if door_states[index] == OPEN])
        return widest

    def _ring(self, tiles: Footprint) -> _Ring:
        near = frozenset(other for tile in tiles for other in self.touch[tile]).difference(tiles)
        doors = (pair for tile in tiles for pair in self.doors_at.get(tile, {}).items())
        doorways = [(door.index, far) for far, door in doors if far not in tiles]
        if not doorways:
            self.plain_rings[tiles] = near
        return near, doorways, near.union(far for _, far in doorways) if doorways else near

    def _ground(self, tile: Tile) -> int:
        return self.terrain(tile) & 3

    def _joined(self, a: Tile, b: Tile) -> bool:
        return bool(
            self.ground[a]
            and self.ground[b]
            and ((a, b) if a < b else (b, a)) not in self.walls
            and b not in self.doors_at.get(a, ())
        )

    def _touch(self, tile: Tile) -> Footprint:
        straight = [tile + step for step in grid.STRAIGHT if self._joined(tile, tile + step)]
        # A diagonal needs both ways round its corner, so it never cuts a wall or a doorjamb.
        ways = any if self.ground_rules.cut_corners else all
        slanting = [
            tile + down + across
            for down in (grid.NORTH, grid.SOUTH)
            for across in (grid.WEST, grid.EAST)
            if ways(
                side in straight and self._joined(side, tile + down + across)
                for side in (tile + down, tile + across)
            )
        ]
        return tuple(self.shared(straight + slanting))

    def _links(self, tile: Tile) -> Footprint:
        return tuple(filter(self.can_stand, self.touch[tile])) if self.can_stand(tile) else ()

    def _links_in(self, way: Orientation, tile: Tile) -> Footprint:
        links = self.links[tile]
        return tuple(self.shared([tile + step for step in way.neighbours if tile + step in links]))

    def _sides(self, tile: Tile) -> Footprint:
        return tuple(tile + step for step in grid.STRAIGHT if tile + step not in self.touch[tile])

    def _area(self, tile: Tile) -> Area:
        level_index = level_of(tile)
        level = self.dungeon.levels[level_index]
        region = region_at(level, square_at(tile))
        if region is None:
            return Area(frozenset((tile,)), None)
        room = next((self.rooms[pin.id] for pin in rooms_in(level, region)), None)
        area = Area(frozenset(self.shared([tile_at(level_index, at) for at in region])), room)
        self.areas.update(dict.fromkeys(area.tiles, area))
        return area
