"""Opening and unlocking doors, and the changes that open other ways: fire and bridges."""

from collections.abc import Iterable
from copy import copy
from dataclasses import replace

from designer.engine.board.compile import compile_board
from designer.engine.board.features import OPEN, SECRET, SHUT, Door, Lock
from designer.engine.board.grid import Tile, level_of, square_at
from designer.engine.core.choices import Play
from designer.engine.core.figure import F, Figure
from designer.engine.core.state import Setup, Table
from designer.engine.rules.causes import events_on, key_called, set_off
from designer.engine.rules.perception import look, look_about, reveal
from designer.engine.rules.traps import spring_trap_on
from designer.model import things
from designer.model.dungeon import Dungeon
from designer.model.events import laid
from designer.model.terrain import Terrain
from designer.model.things import NO_TREASURE, Prop, Trap

_OPENS = {"portcullis": "raises", "archway": "steps into", "curtain": "draws back"}


def unlock(table: Table, lock: int) -> None:
    del table.known.locks[lock]
    if door := table.board.doors.get(lock):
        table.door_states[door.index] = SHUT


def has_key(table: Table, lock: int) -> bool:
    return key_called(table, table.board.locks[lock].key) is not None


def use_key(table: Table, hero: Figure, lock: Lock) -> None:
    key = table.board.key_name(key_called(table, lock.key) or lock.key)
    table.say(hero, f"unlocks the {lock.name} with {key}")
    unlock(table, lock.id)


def is_in_sight(table: Table, door: Door) -> bool:
    return any(not table.sight(hero).isdisjoint(door.tiles) for hero in table.heroes)


def remember(table: Table, door: Door, state: int) -> None:
    """It has moved out of the party's sight. Their map keeps it as it was until they see it."""
    if not table.known.seen.isdisjoint(door.tiles):
        table.known.unwitnessed[door.id], table.known.doors_were[door.id] = door.tiles, state


def open_door(table: Table[F], figure: F, door: Door, quietly: bool = False) -> None:
    """A door comes open. Every hero takes in the new view."""
    was = table.as_last_seen(door)
    table.door_states[door.index] = OPEN
    if door.is_prop:
        for edge in table.board.edges_of(door.id):
            table.door_states[edge.index] = OPEN
    else:
        door = table.board.doors[door.id]
    table.clock.note_activity()
    if door.id in table.board.events_on and table.heroes:
        opener = table.heroes[0] if figure.is_monster else figure
        set_off(table, opener, events_on(table, door.id, "open"))
    if unseen := bool(figure.is_monster) and not is_in_sight(table, door):
        remember(table, door, was)
    if not quietly:
        verb = "looks behind" if door.is_prop else _OPENS.get(door.name, "opens")
        table.say(figure, f"{verb} the {door.name}", private=unseen)
    if table.in_fight:
        for hero in table.heroes:
            look_about(table, hero)


def open_by_itself(table: Table, door: Door) -> None:
    """For an event or the Overfiend: whatever its secret, its lock or its trap."""
    if table.door_states[door.index] == SECRET:
        reveal(table, door)
    for edge in table.board.edges_of(door.id):
        table.door_states[edge.index] = OPEN
    table.known.locks.pop(door.id, None)
    table.known.traps.pop(door.id, None)
    table.disarmed.add(door.id)
    table.clock.note_activity()
    if table.heroes:
        set_off(table, table.heroes[0], events_on(table, door.id, "open"))


def open_and_look(
    table: Table[F], hero: F, door: Door, spotter: F | None, quietly: bool = False
) -> Play[bool]:
    """True if there is a new monster or trap behind it, or it sets off an event."""
    known, queued = _dangers_known(table), len(table.triggered)
    open_door(table, hero, door, quietly)
    eventful = len(table.triggered) > queued
    yield from spring_trap_on(table, door.id, hero)
    if not hero.fallen:
        look(table, hero, hero.tile, spotter)
    return eventful or _dangers_known(table) > known


def _dangers_known(table: Table) -> int:
    known = len(table.known.traps)
    for monster in table.monsters:
        known += monster.met
    return known


_MOST_KEPT = 16


def burn(table: Table, prop: int) -> None:
    """With whatever is in it."""
    table.burnt = tuple(sorted({*table.burnt, prop}))
    table.known.loot.pop(prop, None)
    if prop in table.board.doors:
        for door in table.board.edges_of(prop):
            table.door_states[door.index] = OPEN
    rebuild_board(table)


def bridge(table: Table, tiles: Iterable[Tile]) -> None:
    """Chasm becomes floor, and a pit safe to pass."""
    table.bridged = tuple(sorted({*table.bridged, *tiles}))
    rebuild_board(table)


def board_changes(table: Table) -> tuple[object, ...]:
    return table.burnt, table.bridged, table.story.ground, table.moved, table.concealed


def rebuild_board(table: Table) -> None:
    """A board never changes, so the table moves to one that shows what play has changed."""
    original, changes = table.delve.original, board_changes(table)
    if changes not in original.variants:
        if len(original.variants) >= _MOST_KEPT:
            original.variants.clear()
        original.variants[changes] = _variant(table, original)
    table.delve = original.variants[changes]
    table.board, table.known.charted = table.delve.board, 0
    known, board = table.known, table.board
    known.traps = {trap: board.traps[trap] for trap in known.traps}
    known.locks = {lock: board.locks.get(lock, old) for lock, old in known.locks.items()}
    for thing in known.loot.keys() & board.loot.keys() & dict(table.moved).keys():
        known.loot[thing] = replace(known.loot[thing], tiles=board.loot[thing].tiles)


def _variant(table: Table[F], delve: Setup[F]) -> Setup[F]:
    """The same delve on changed ground. Its `dungeon` stays the one that was designed."""
    dungeon = _altered(table, _ruled_on(table, delve.dungeon))
    board = compile_board(delve.catalogue, dungeon, delve.board.ground_rules)
    # The log still names what has been destroyed.
    ruled = {*dict(table.moved), *table.concealed}.difference(table.burnt)
    board.loot = delve.board.loot | {i: one for i, one in board.loot.items() if i in ruled}
    board.props = delve.board.props | {i: one for i, one in board.props.items() if i in ruled}
    board.entrance, board.crowds = delve.board.entrance, delve.board.crowds
    for monster in delve.board.monsters.values():
        board.post(monster)
    other = copy(delve)
    other.use_board(board)
    return other


def _ruled_on(table: Table, dungeon: Dungeon) -> Dungeon:
    changes: list[tuple[int, dict[str, object]]]
    changes = [(thing, {"at": square_at(tile)}) for thing, tile in table.moved]
    changes += [(thing, {"hidden": True}) for thing in table.concealed]
    for thing_id, change in changes:
        if found := dungeon.find(thing_id):
            level, thing = found
            if isinstance(thing, Prop) and "at" in change:
                change["conceals"] = False  # Or it might become a door, and renumber the others.
            if isinstance(thing, things.Door):
                # It gains no recess, whose edges would renumber all other doors.
                change = {} if thing.secret else {"secret": True, "recess": None}
            dungeon = dungeon.with_level(level.changed(remove=[thing], put=[thing.but(**change)]))
    return dungeon


def _altered(table: Table, dungeon: Dungeon) -> Dungeon:
    for level, prop in filter(None, map(dungeon.find, table.burnt)):
        # One that conceals leaves its ashes, or all other doors would be renumbered.
        conceals = isinstance(prop, Prop) and prop.conceals
        ashes = [prop.but(tall=False, treasure=NO_TREASURE)] if conceals else []
        dungeon = dungeon.with_level(dungeon.level(level.id).changed(remove=[prop], put=ashes))
    for tile, ground in table.story.ground:
        level, square = dungeon.levels[level_of(tile)], square_at(tile)
        terrain = {square: laid(ground, level.terrain(square))}
        dungeon = dungeon.with_level(level.changed(terrain=terrain))
    for tile in table.bridged:
        level, square = dungeon.levels[level_of(tile)], square_at(tile)
        pits = [trap for trap in level.all(Trap) if trap.at == square and trap.pit]
        if pits:
            level = level.changed(put=[pit.but(ledge=pit.ledge or "north") for pit in pits])
        elif level.terrain(square) & 3 == Terrain.CHASM:
            level = level.changed(terrain={square: Terrain.BRIDGE.over(level.terrain(square))})
        dungeon = dungeon.with_level(level)
    return dungeon
