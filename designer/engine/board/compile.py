"""Filling a `Board` from a dungeon: its walls, its things and its monsters."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, count

from designer.engine.board.board import Board, GroundRules
from designer.engine.board.features import (
    LOCKED,
    OPEN,
    SECRET,
    SHUT,
    Door,
    Event,
    Furniture,
    Lock,
    Loot,
    Room,
    Spawn,
    Stairway,
    Trap,
)
from designer.engine.board.grid import NOWHERE, Footprint, Tile, distance, footprint, tile_at
from designer.geometry.ledges import drops
from designer.model import events, things
from designer.model.dungeon import Dungeon
from designer.model.grid import STEPS, Edge, rim
from designer.model.level import Level
from designer.model.terrain import Wall
from designer.model.things import NO_TREASURE, Monster, Treasure
from designer.rulebook.catalogue import Catalogue
from designer.rulebook.names import one_of_many

_DOOR_NAMES = {"plain": "door", "double": "door", "arch": "archway"}
_BAND_REACH = 4


def compile_board(catalogue: Catalogue, dungeon: Dungeon, ground_rules: GroundRules) -> Board:
    """Everything but the monsters, for how many there are depends on the party."""
    board = Board(catalogue, dungeon, ground_rules)
    for level_index, level in enumerate(dungeon.levels):
        for edge, wall in level.walls():
            if wall is not Wall.OPENING:
                board.walls[_sides(level_index, edge)] = wall
        for squares in drops(level):
            board.walls[_sides(level_index, Edge.between(*squares))] = Wall.WINDOW
        for thing in sorted(level.things(), key=lambda thing: thing.id):
            _add(board, level_index, level, thing)
    _index(board)
    return board


def _index(board: Board) -> None:
    """File by tile whatever play must look up at every step."""
    for trap in board.traps.values():
        for tile in trap.tiles:
            board.traps_over.setdefault(tile, []).append(trap)
    board.trapped = frozenset(board.traps_over)
    pits = (tile for tile, trap in board.trap_at.items() if trap.leads_to)
    board.shafts = frozenset((*board.stairway_at, *pits))
    board.portals = board.shafts.union(board.doors_at)
    findable: list[Loot | Stairway] = [*board.loot.values(), *board.stairways.values()]
    board.hiding_places = frozenset(tile for f in findable if f.hidden for tile in f.tiles)
    for event in board.events.values():
        when, subject = event.design.when, event.design.subject
        if when in ("examine", "use"):
            board.usable[event.id] = event
        elif subject and when in events.WITH_SUBJECT:
            board.events_on.setdefault(subject, []).append(event)
            board.watched += [event] if when in ("fall", "hurt", "take") else []
        for tile in zone_of(board, event):
            board.events_over.setdefault(tile, []).append(event)


def zone_of(board: Board, event: Event) -> Iterable[Tile]:
    """Where a step sets an event off. Nearness is counted in steps, and does not pass a door."""
    if event.design.when == "entry":
        return board.areas[event.tiles[0]].tiles
    zone = set(event.tiles if event.design.when == "approach" else ())
    for _ in range(event.design.within):
        zone.update(*map(board.touch.__getitem__, list(zone)))
    return zone


def _add(board: Board, level_index: int, level: Level, thing: things.Thing) -> None:
    tiles = footprint(tile_at(level_index, thing.at), (thing.box.width, thing.box.height))
    match thing:
        case things.Door():
            _add_door(board, level_index, level, thing)
        case things.Chest():
            _add_loot(board, loot_of(thing.id, "chest", tiles, thing.treasure, thing.hidden))
            _add_lock_and_trap(board, thing, "chest", tiles)
        case things.Prop():
            board.props[thing.id] = Furniture(
                thing.id, thing.noun, tiles, thing.tall, thing.flammable
            )
            if thing.conceals:
                _add_prop_back(board, level_index, level, thing)
            if thing.tall:
                board.tall.update(tiles)
            if thing.treasure != NO_TREASURE or thing.id in board.dungeon.goal_links:
                loot = loot_of(thing.id, thing.noun, tiles, thing.treasure, thing.hidden)
                _add_loot(board, loot)
        case things.Trap():
            _add_trap(board, thing, tiles)
        case events.Event():
            _add_event(board, thing, tiles)
        case things.Stairs():
            _add_stairs(board, thing, tiles)
        case things.Room():
            board.rooms[thing.id] = Room(
                thing.id, thing.name.strip(), tiles, thing.number, thing.lit
            )
            board.show(board.rooms[thing.id])


def _add_loot(board: Board, loot: Loot) -> None:
    board.loot[loot.id] = loot
    board.show(loot)


def _add_trap(board: Board, trap: things.Trap, tiles: Footprint) -> None:
    board.traps[trap.id] = board.trap_at[tiles[0]] = Trap(
        trap.id,
        "pit" if trap.pit else board.catalogue.entry(trap, "trap").name.lower(),
        tiles,
        board.catalogue.stats(trap, "trap"),
        pit=trap.pit,
        ledge=trap.pit and trap.ledge is not None,
        leads_to=board.tile_of(trap.leads_to) if trap.pit else NOWHERE,
    )


def _add_event(board: Board, event: events.Event, tiles: Footprint) -> None:
    name, stats = event.noun, board.catalogue.stats
    check = stats(event, "check") if event.check == "roll" else None
    board.events[event.id] = Event(event.id, name, tiles, event, check)
    board.show(board.events[event.id])
    if event.harms:
        kind = board.catalogue.entry(event, "trap").name.lower()
        board.traps[event.id] = Trap(event.id, kind, (), stats(event, "trap"), on=name)


def _add_prop_back(board: Board, level_index: int, level: Level, prop: things.Prop) -> None:
    """Its back is a door, wherever there is open floor behind it."""
    dx, dy = STEPS[prop.facing]
    for x, y in prop.box.squares():
        edge = Edge.between((x, y), (x - dx, y - dy))
        behind = not prop.box.holds((x - dx, y - dy)) and level.is_floor((x - dx, y - dy))
        near, far = sides = _sides(level_index, edge)
        free = level.barrier(edge) in (None, Wall.OPENING) and far not in board.doors_at.get(
            near, ()
        )
        if behind and free and level.is_floor((x, y)):
            door = Door(prop.id, prop.noun, sides, len(board.first_states), SHUT, is_prop=True)
            _hang(board, [door], False)
            if board.doors.setdefault(prop.id, door) is not door:
                board.extra_edges.setdefault(prop.id, []).append(door)
            board.show(door)


def _add_stairs(board: Board, stairs: things.Stairs, tiles: Footprint) -> None:
    landing = board.tile_of(stairs.leads_to) if stairs.is_link else NOWHERE
    if landing or stairs.use == "exit":
        stairway = Stairway(stairs.id, stairs.noun, tiles, landing, stairs.hidden)
        board.stairways[stairs.id] = stairway
        board.stairway_at.update(dict.fromkeys(tiles, stairway))
        board.show(stairway)


def _add_door(board: Board, level_index: int, level: Level, door: things.Door) -> None:
    edges = [edge for edge in door.edges if all(map(level.is_floor, edge.squares))]
    if not edges:
        return
    name, pairs = (
        _DOOR_NAMES.get(door.style, door.style),
        [_sides(level_index, edge) for edge in edges],
    )
    tiles = tuple(sorted({tile for pair in pairs for tile in pair}))
    barred = door.locked or door.sealed
    doorless = door.style == "arch" and not barred
    # A trapped archway counts as shut, so that the first hero through it springs the trap.
    found = LOCKED if barred else OPEN if doorless and not door.trapped else SHUT
    clear = doorless or door.style == "portcullis"
    wrong_side = frozenset(tile_at(level_index, square) for square in door.wrong_side)
    whole = Door(door.id, name, tiles, len(board.first_states), found, clear, False, wrong_side)
    board.doors[door.id] = whole
    board.has_one_way_doors |= door.one_way
    _hang(board, [replace(whole, tiles=pair) for pair in pairs], door.secret)
    _add_lock_and_trap(board, door, name, tiles)
    board.show(whole)
    for edge in rim(door.recesses) if door.secret else ():
        unbarred = level.barrier(edge) in (None, Wall.OPENING)
        if unbarred and all(map(level.is_floor, edge.squares)):
            sides = _sides(level_index, edge)
            far_side = Door(door.id, name, sides, len(board.first_states), OPEN)
            board.extra_edges.setdefault(door.id, []).append(far_side)
            _hang(board, [far_side], True)


def _hang(board: Board, edges: Sequence[Door], secret: bool) -> None:
    """Edges that have one state between them."""
    board.first_states.append(SECRET if secret else edges[0].found)
    board.door_edges += edges
    for edge in edges:
        near, far = edge.tiles
        board.doors_at.setdefault(near, {})[far] = edge
        board.doors_at.setdefault(far, {})[near] = edge


def _add_lock_and_trap(board: Board, thing: things.Lockable, name: str, tiles: Footprint) -> None:
    stats = board.catalogue.stats
    if thing.locked:
        door = stats(thing, "door") if isinstance(thing, things.Door) else None
        key = thing.key.strip().casefold()
        board.locks[thing.id] = Lock(thing.id, name, tiles, stats(thing, "lock"), key, door)
    if thing.trapped:
        kind = board.catalogue.entry(thing, "trap").name.lower()
        board.traps[thing.id] = Trap(thing.id, kind, tiles, stats(thing, "trap"), on=name)


def _sides(level_index: int, edge: Edge) -> Footprint:
    return tuple(tile_at(level_index, square) for square in edge.squares)


def loot_of(thing_id: int, name: str, tiles: Footprint, treasure: Treasure, hidden: bool) -> Loot:
    held = treasure.gold, treasure.items, treasure.keys
    return Loot(thing_id, name, tiles, *held, hidden, handouts=treasure.handouts)


def post_monsters(
    board: Board,
    kinds: Sequence[Sequence[str]],
    within: frozenset[Tile] | None,
    before: Board | None = None,
) -> None:
    """A token that stands for several puts the rest as near itself as there is room.

    They keep any ids that they had on the board `before`.
    """
    crowds, speakers = [], _speakers(board, kinds)
    for level_index, level in enumerate(board.dungeon.levels):
        for monster in level.all(Monster):
            tile = tile_at(level_index, monster.at)
            if (within is None or tile in within) and (number := monster.headcount.count(kinds)):
                spawn = _spawn(board.catalogue, monster, tile)
                if speakers or spawn.attitude == "parley":
                    spawn = replace(spawn, band=_band(board, spawn, speakers))
                board.post(spawn if number == 1 else _nth(spawn, 0, spawn.id, tile))
                crowds += [(spawn, number)] if number > 1 else []
    fresh, had = count(board.dungeon.next_id), before.crowds if before else {}
    for spawn, number in crowds:
        ids = chain(had.get(spawn.id, ())[1:], fresh)
        crowd = board.crowds[spawn.id] = [spawn.id]
        for nth, tile in zip(range(1, number), _places(board, spawn), strict=False):
            crowd.append(next(ids))
            board.post(_nth(spawn, nth, crowd[-1], tile))


def _speakers(board: Board, kinds: Sequence[Sequence[str]]) -> dict[Tile, Spawn]:
    """The first who parleys in each area, by its first tile."""
    speakers: dict[Tile, Spawn] = {}
    for level_index, level in enumerate(board.dungeon.levels):
        for monster in sorted(level.all(Monster), key=lambda monster: monster.id):
            present = monster.habit == "guard" and monster.attitude == "parley"
            if present and monster.headcount.count(kinds):
                tile = tile_at(level_index, monster.at)
                speakers.setdefault(board.areas[tile].first, _spawn(board.catalogue, monster, tile))
    return speakers


def _band(board: Board, spawn: Spawn, speakers: dict[Tile, Spawn]) -> int:
    """The guards of a speaker's room hold back with it. In a passage, those close by do."""
    area = board.areas[spawn.tiles[0]]
    speaker = speakers.get(area.first)
    near = speaker and (area.room or distance(speaker.tiles[0], spawn.tiles[0]) <= _BAND_REACH)
    if speaker and near and spawn.stance == "guard" and not spawn.is_character:
        return speaker.id
    return spawn.id if spawn.attitude == "parley" else 0


def _spawn(catalogue: Catalogue, monster: Monster, tile: Tile) -> Spawn:
    name, tiles = catalogue.name(monster), footprint(tile, monster.size)
    return Spawn(
        monster.id,
        name,
        tiles,
        catalogue.entry(monster, "monster"),
        catalogue.stats(monster, "monster"),
        monster.size,
        loot_of(monster.id, name, tiles, monster.treasure, False),
        stance=monster.habit,
        wakes=monster.wakes,
        wakes_within=monster.wakes_within,
        attitude=monster.attitude,
        morale=monster.morale,
        want=monster.want.strip().rstrip("."),
        says=tuple(line for line in monster.says.splitlines() if line.strip()),
        special_rule=monster.special_rule.strip(),
    )


def _places(board: Board, first: Spawn) -> Iterator[Tile]:
    area = board.areas[first.tiles[0]].tiles
    for tile in board.outward(first.tiles[0]):
        tiles = footprint(tile, first.size)
        clear = board.posted.isdisjoint(tiles) and board.trap_at.keys().isdisjoint(tiles)
        if clear and board.entrance not in tiles and area.issuperset(tiles) and board.fits(tiles):
            yield tile


def _nth(first: Spawn, nth: int, figure_id: int, tile: Tile) -> Spawn:
    """Only the first has the keys, handouts and fixed items."""
    name = first.name + one_of_many(first.name, nth)
    tiles, loot = footprint(tile, first.size), first.loot
    if loot:
        loot = replace(loot, id=figure_id, name=name, tiles=tiles)
        if nth:
            loot = replace(loot, keys=(), handouts=(), items=loot.items and ())
    return replace(first, id=figure_id, name=name, tiles=tiles, loot=loot)
