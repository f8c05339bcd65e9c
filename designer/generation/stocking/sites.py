"""Where on a map there is room for something, and how deep each such place lies."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from designer.editing.rooms import key_room
from designer.editing.things import add
from designer.engine.board.lazy import Lazy
from designer.generation.stocking.access import Reachable, reachable
from designer.geometry.cuts import fit
from designer.geometry.ledges import drops
from designer.geometry.regions import Region, all_regions, region_at, rooms_in
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.events import Event, Result
from designer.model.grid import Box, Square, beside, edges_of, reading_order
from designer.model.level import Level
from designer.model.terrain import SOLID, Terrain, Wall
from designer.model.things import Chest, Door, Entrance, Monster, Prop, Room, Stairs, Thing, Trap

_VAST, _PATCH, _LEAST_PATCH = 200, 12, 16
"""A room of more squares than the first is stocked in patches, as an open cave must be."""
_BREATHING_SPACE = 2
_HALL = (4, 4)
"""Floor with space for this is no passage."""
_Ways = Mapping[Square, list[tuple[Square, Wall | Door | None]]]
"""Where one can step from each square, and through what."""


@dataclass(frozen=True)
class Site:
    level: int
    room: int
    free: tuple[Square, ...]
    """Clear of things and of doorways, from the nearest to the way in to the farthest."""
    by_wall: frozenset[Square]
    secret: bool
    """Every way into it is."""
    has_treasure: bool


def made_playable(dungeon: Dungeon, entrance: bool) -> tuple[Dungeon, list[str], Reachable | None]:
    """With room numbers and an entrance if it lacks them, a word on each, and where one can go."""
    if not any(level.floor_count() for level in dungeon.levels):
        raise Refusal("there is no floor to stock. Draw some rooms first.")
    remarks = []
    if entrance and not dungeon.entrance:
        level = next(level for level in dungeon.levels if level.floor_count())
        x, y = _likely_entrance(level)
        dungeon = add(dungeon, level.id, Entrance(id=1, at=(x, y)))[0]
        remarks.append(f"It had no entrance, so one was put at square {x}, {y}.")
    within, before = reachable(dungeon) if entrance else None, dungeon.next_id
    for level in dungeon.levels:
        for region in _unnumbered(level, within):
            dungeon = key_room(dungeon, level.id, region.first)
    if dungeon.next_id > before:
        remarks.insert(0, "Rooms that had no numbers were given some.")
    return dungeon, remarks, within


def _unnumbered(level: Level, within: Reachable | None) -> list[Region]:
    """Only what can be reached, since the party is expected to enter every numbered room."""
    if within is None and level.count(Room):
        return []
    regions = [r for r in all_regions(level) if not (within and within[level.id].isdisjoint(r))]
    bare = [region for region in regions if not rooms_in(level, region)]
    roomy = [region for region in bare if region.first_block()]
    if len(bare) < len(regions):
        return list(filter(_is_hall, roomy))
    return roomy or sorted(regions, key=len)[-1:]


def halls_beyond(dungeon: Dungeon, within: Reachable) -> int:
    """How many room-sized regions cannot be reached."""
    return sum(
        within[level.id].isdisjoint(region) and _is_hall(region)
        for level in dungeon.levels
        for region in all_regions(level)
    )


def _is_hall(region: Region) -> bool:
    return any(all(s in region for s in Box.at(corner, _HALL).squares()) for corner in region)


def empty_sites(
    dungeon: Dungeon,
    rooms: Collection[int] | None,
    within: Reachable | None = None,
    ours: Collection[int] = (),
) -> list[Site]:
    """Shallowest first. The party's first room is left in peace, unless it is most of the map.

    Rooms that are `ours` count as empty, whatever is in them.
    """
    sites, porch = list[Site](), list[Site]()
    places = [dungeon.entrance, *(stairs.leads_to for _, stairs in dungeon.all(Stairs))]
    results = [result for _, event in dungeon.all(Event) for result in event.results]
    places += (result.place for result in results if result.do == "teleport")
    for level in dungeon.levels:
        starts = [place.at for place in places if place and place.level == level.id]
        ways = _ways_on(level)
        steps = _walk(ways, starts[:1])
        busy = {n for s in starts for n in Box.at(s, (1, 1)).grown(_BREATHING_SPACE).squares()}
        busy |= set(level.floor()) - within[level.id] if within else set()
        for result in results:
            if (
                result.do == "terrain"
                and result.box
                and result.place
                and result.place.level == level.id
            ):
                busy.update(result.box.squares())
        found: list[Site] = []
        for room in level.all(Room):
            if rooms is not None and room.id not in rooms:
                continue
            floor = set(region_at(level, room.at) or ())
            things = (
                [t for t in level.things_in(Box.around(floor)) if t.at in floor] if floor else []
            )
            doorstep = {thing.at for thing in things if isinstance(thing, Entrance)}
            if room.id in ours:
                patches, doorstep = [floor] if floor else [], set()
            else:
                patches = [] if any(map(_is_stock, things)) else _patches(floor)
            for patch in patches:
                site = _site(level, ways, room, patch - busy, patch, steps)
                if site.free:
                    first = rooms is None and not doorstep.isdisjoint(patch)
                    (porch if first else found).append(site)
        # The far side of a vast first room, such as the yard round a house, is still the outside.
        yard = {site.room for site in porch}
        found.sort(key=lambda site: (site.room not in yard, steps.get(site.free[0], len(steps))))
        sites += found
    one_hall = (
        not ours
        and _space(porch) > _space(sites)
        and all(m.is_character for _, m in dungeon.all(Monster))
    )
    return sites + porch if one_hall else sites


def _space(sites: list[Site]) -> int:
    return sum(len(site.free) for site in sites)


def _is_stock(thing: Thing) -> bool:
    """A chest that holds only a key, or a clue that only reveals, belongs to its door."""
    if isinstance(thing, Event):
        return thing.results != (Result(do="reveal"),)
    if isinstance(thing, Chest):
        return not (thing.treasure.keys and thing.treasure.gold == 0 and not thing.treasure.items)
    return isinstance(thing, Monster | Trap)


def _patches(squares: set[Square]) -> list[set[Square]]:
    if len(squares) <= _VAST:
        return [squares] if squares else []
    patches: defaultdict[Square, set[Square]] = defaultdict(set)
    for x, y in sorted(squares):
        patches[x // _PATCH, y // _PATCH].add((x, y))
    return [patch for patch in patches.values() if len(patch) >= _LEAST_PATCH] or [squares]


def _site(
    level: Level,
    ways: _Ways,
    room: Room,
    spare: set[Square],
    patch: set[Square],
    steps: dict[Square, int],
) -> Site:
    things = [t for t in level.things_in(Box.around(patch)) if not isinstance(t, Door)]
    taken = {square for thing in things for square in thing.box.squares()}
    doorways = {s for s in patch for near, _ in ways[s] if near not in patch}
    taken |= doorways
    taken |= {s for s in spare if level.cut(s) and fit(level, Box.at(s, (1, 1))).scale < 0.9}
    free = [s for s in spare - taken if _has_room(level.terrain(s))]
    free.sort(key=lambda square: (steps.get(square, 0), square))
    by_wall = frozenset(s for s in free if len(ways[s]) < 4)
    secret = bool(doorways) and all(_is_secret(ways, square, patch) for square in doorways)
    rich = any(isinstance(t, Chest) and t.at in patch and _is_stock(t) for t in things)
    return Site(level.id, room.id, tuple(free), by_wall, secret, rich)


def _has_room(terrain: Terrain) -> bool:
    """Bridges, stepping stones and steps are kept clear, as doorways are."""
    return not (
        terrain.ground is Terrain.CHASM or terrain.crossing or terrain.cover is Terrain.STEPS
    )


def _is_secret(ways: _Ways, doorway: Square, room: set[Square]) -> bool:
    """Whether all that lies outside is a secret door, or a short passage that ends in one."""
    seen, front, secret = {doorway}, [doorway], False
    while front and len(seen) < _PATCH:
        for near, way in ways[front.pop()]:
            if isinstance(way, Door) and way.secret:
                secret = True
            elif near not in room and near not in seen:
                seen.add(near)
                front.append(near)
    return secret and not front


def _ways_on(level: Level) -> _Ways:
    ground = {s for s in level.floor() if level.terrain(s).ground in (Terrain.FLOOR, Terrain.WATER)}
    falls = {way for high, low in drops(level) for way in ((high, low), (low, high))}

    def ways(square: Square) -> list[tuple[Square, Wall | Door | None]]:
        sides = zip(beside(square), edges_of(square), strict=True)
        steps = ((near, level.barrier(edge)) for near, edge in sides if near in ground)
        return [(near, by) for near, by in steps if by not in SOLID and (square, near) not in falls]

    return Lazy(ways)


def _walk(ways: _Ways, starts: Iterable[Square]) -> dict[Square, int]:
    """How many steps it is to each square."""
    steps = dict.fromkeys(starts, 0)
    front = list(steps)
    for square in front:
        for near, _ in ways[square]:
            if near not in steps:
                steps[near] = steps[square] + 1
                front.append(near)
    return steps


def _likely_entrance(level: Level) -> Square:
    """In the largest joined-up part: by stairs that go up, or else at its top."""
    solid = (t for t in level.things() if isinstance(t, Monster | Prop | Chest | Trap | Room))
    taken = {square for thing in solid for square in thing.box.squares()}
    left = {s for s in level.floor() if level.terrain(s).ground != Terrain.CHASM}
    largest, ways = set[Square](), _ways_on(level)
    while len(left) > len(largest):
        part = set(_walk(ways, [min(left)]))
        left -= part
        largest = max(largest, part, key=len)
    ups = {s for stairs in level.all(Stairs) if stairs.way == "up" for s in stairs.box.squares()}
    if not (clear := largest - taken):
        raise Refusal("there is no clear floor for an entrance. Place one, and try again.")
    return min(clear & ups or clear, key=reading_order)
