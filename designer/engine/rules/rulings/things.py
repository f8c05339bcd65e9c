"""Rulings on doors, props, secrets and events."""

from designer.engine.board.features import LOCKED, OPEN, SECRET, SHUT, Door
from designer.engine.board.grid import Footprint, Tile, footprint, level_of, tile_at
from designer.engine.core.figure import F
from designer.engine.core.state import Table
from designer.engine.core.words import Span
from designer.engine.rules.doors import open_by_itself, rebuild_board, remember
from designer.engine.rules.free_squares import is_posted
from designer.engine.rules.perception import notice, reveal
from designer.engine.rules.regrouping import keeping_together
from designer.engine.rules.results import is_straddled, shut_door
from designer.engine.rules.rulings.log import in_sight, log_ruling, privately
from designer.model import things
from designer.model.errors import Refusal
from designer.model.events import Event
from designer.model.terrain import Terrain
from designer.model.things import Chest, Label, Prop, Stairs, Thing, Trap
from designer.text import a


def noun_of(thing: Thing) -> str:
    if isinstance(thing, things.Door | Prop | Stairs | Event):
        return thing.noun
    return "pit" if isinstance(thing, Trap) and thing.pit else thing.type


def is_movable(thing: Thing) -> bool:
    """Whether it looks like furniture."""
    return isinstance(thing, Prop | Chest) or (isinstance(thing, Event) and bool(thing.prop))


def secret_of(table: Table, thing: Thing) -> str:
    """What revealing it would show the party, if anything."""
    door, trap = table.board.doors.get(thing.id), table.board.traps.get(thing.id)
    if door and table.door_states[door.index] == SECRET:
        return "secret door"
    if _is_hidden(table, thing):
        return noun_of(thing)
    live = trap and trap.tiles and trap.id not in table.disarmed
    if trap and live and trap.id not in table.known.traps:
        return f"trap on the {trap.on}" if trap.on else trap.name
    return ""


def can_hide(table: Table, thing: Thing) -> bool:
    if isinstance(thing, things.Door):
        door = table.board.doors.get(thing.id)
        return door is not None and table.door_states[door.index] != SECRET
    if isinstance(thing, Trap):
        return thing.id in table.known.traps and thing.id not in table.disarmed
    if not isinstance(thing, Chest | Prop | Stairs) or _is_hidden(table, thing):
        return False
    emptied = thing.id in table.looted and (
        isinstance(thing, Chest) or thing.id in table.known.loot
    )
    return not (emptied or thing.id in table.board.doors)


def open_door(table: Table[F], door_id: int, witnessed_only: bool) -> None:
    door = _door(table, door_id)
    if table.door_states[door.index] == OPEN:
        raise Refusal(f"That {door.name} is open already.")
    unseen, was = not in_sight(table, door.tiles), table.as_last_seen(door)
    log_ruling(table, f"opens {a(door.name)}", private=unseen)
    open_by_itself(table, door)
    if unseen and witnessed_only:
        remember(table, door, was)


def shut(table: Table[F], door_id: int, lock: bool) -> None:
    door = _door(table, door_id)
    if door.is_prop or door.found == OPEN or (lock and door.id not in table.board.locks):
        raise Refusal(f"That {door.name} cannot be {'locked' if lock else 'shut'}.")
    if table.door_states[door.index] >= (LOCKED if lock else SHUT):
        raise Refusal(f"That {door.name} is {'locked' if lock else 'shut'} already.")
    _check_doorway(table, door)
    unseen = not in_sight(table, door.tiles)
    log_ruling(table, f"{'locks' if lock else 'shuts'} {a(door.name)}", private=unseen)
    if unseen:
        remember(table, door, table.as_last_seen(door))
    shut_door(table, door, table.heroes[0], lock)


def show(table: Table[F], thing_id: int) -> None:
    """The party's map gains it, if they have seen its square. So then does their log."""
    thing, tiles = find_thing(table, thing_id)
    board, known = table.board, table.known
    if not (secret := secret_of(table, thing)):
        raise Refusal(f"That {noun_of(thing)} is no secret.")
    words = a(secret) if secret == "secret door" else f"the {secret}"
    log_ruling(table, f"reveals {words}", private=known.seen.isdisjoint(tiles))
    known.unwitnessed.pop(thing.id, None)
    if (door := board.doors.get(thing.id)) and table.door_states[door.index] == SECRET:
        reveal(table, door)
    elif not _is_hidden(table, thing):
        known.traps[thing.id] = board.traps[thing.id]
    elif feature := board.loot.get(thing.id) or board.stairways.get(thing.id):
        notice(table, feature)
    else:
        known.noticed.add(thing.id)


def hide(table: Table[F], thing_id: int) -> None:
    """It becomes a secret, to be found like one that was designed so."""
    thing, tiles = find_thing(table, thing_id)
    known, door = table.known, table.board.doors.get(thing.id)
    if not can_hide(table, thing):
        raise Refusal(f"That {noun_of(thing)} cannot be hidden now.")
    if door:
        _check_doorway(table, door)
    log_ruling(table, f"hides the {noun_of(thing)}", private=True)
    picked = thing.id in known.noticed and thing.id not in known.locks
    if door:
        picked = table.door_states[door.index] != LOCKED
        if not in_sight(table, tiles):
            remember(table, door, table.as_last_seen(door))
        with privately(table), keeping_together(table, table.heroes[0]):
            for edge in table.board.edges_of(door.id):
                table.door_states[edge.index] = SECRET
    else:
        _remember(table, thing, tiles, tiles)
    (table.story.unlocked.add if picked else table.story.unlocked.discard)(thing.id)
    known.noticed.discard(thing.id)
    for found in (known.loot, known.locks, known.traps, known.stairways):
        found.pop(thing.id, None)
    if not isinstance(thing, Trap):
        table.concealed = tuple(sorted({*table.concealed, thing.id}))
        rebuild_board(table)


def move(table: Table[F], thing_id: int, tile: Tile) -> None:
    thing, old = find_thing(table, thing_id)
    if not is_movable(thing) or thing.id in table.board.doors:
        raise Refusal(f"That {noun_of(thing)} is fixed in place.")
    new, known = footprint(tile, (thing.box.width, thing.box.height)), table.known
    if level_of(tile) != level_of(old[0]):
        raise Refusal(f"The {noun_of(thing)} must stay on its own level.")
    if not fits(table, thing, old, new):
        raise Refusal(f"The {noun_of(thing)} does not fit there.")
    unseen = _is_hidden(table, thing) or not in_sight(table, old + new)
    log_ruling(table, f"moves the {noun_of(thing)}", private=unseen)
    _remember(table, thing, old, old + new)
    table.moved = tuple(sorted({**dict(table.moved), thing.id: tile}.items()))
    rebuild_board(table)
    shows = thing.id not in known.noticed and not _is_hidden(table, thing)
    feature = table.board.loot.get(thing.id) or table.board.events.get(thing.id)
    if feature and shows and not known.seen.isdisjoint(new):
        notice(table, feature)


def fire_event(table: Table[F], event_id: int) -> None:
    """Whatever its cause and its conditions, and even if it has happened before."""
    if (event := table.board.events.get(event_id)) is None:
        raise Refusal("There is no such event.")
    if any(queued == event_id for queued, _ in table.triggered):
        raise Refusal("That event is about to happen already.")
    note = "It happens when this round is over" if table.in_fight else ""
    name = Span(event.design.title, stressed=True)
    log_ruling(table, "sets off an event:", name, note=note, private=True)
    table.story.spent.add(event_id)
    table.story.resting.discard(event_id)
    table.story.ruled.add(event_id)
    table.triggered.append((event_id, table.heroes[0].id))


def _door(table: Table, door_id: int) -> Door:
    if door_id not in table.board.doors:
        raise Refusal("There is no such door.")
    return table.board.doors[door_id]


def _check_doorway(table: Table, door: Door) -> None:
    if is_straddled(table, door):
        raise Refusal("Something is standing in the doorway.")


def find_thing(table: Table, thing_id: int) -> tuple[Thing, Footprint]:
    """As it now stands."""
    dungeon = table.board.dungeon
    if (found := dungeon.find(thing_id)) is None:
        raise Refusal("There is no such door or thing.")
    level, thing = found
    squares = thing.squares if isinstance(thing, things.Door) else thing.box.squares()
    return thing, tuple(tile_at(dungeon.level_number(level.id) - 1, at) for at in squares)


def _is_hidden(table: Table, thing: Thing) -> bool:
    hidden = isinstance(thing, Chest | Prop | Stairs | Label) and thing.hidden
    return hidden and thing.id not in table.known.noticed


def _remember(table: Table, thing: Thing, was: Footprint, telling: Footprint) -> None:
    """The party's map keeps it where it was, until they see one of the `telling` tiles."""
    known = table.known
    if not (_is_hidden(table, thing) or in_sight(table, telling)):
        if thing.id not in known.unwitnessed:
            known.things_were[thing.id] = was[0]
        known.unwitnessed[thing.id] = known.unwitnessed.get(thing.id, ()) + telling


def fits(table: Table, thing: Thing, old: Footprint, new: Footprint) -> bool:
    board = table.board
    on_floor = all(board.ground[tile] in (Terrain.FLOOR, Terrain.WATER) for tile in new)
    free = board.tall.difference(old).isdisjoint(new) and len(board.changeable(new)) == len(new)
    if not (on_floor and free and board.areas[new[0]].tiles.issuperset(new)):
        return False
    stood_on = {tile for figure in table.figures.values() for tile in figure.tiles}
    tall = isinstance(thing, Prop) and thing.tall
    return not (tall and any(tile in stood_on or is_posted(table, tile) for tile in new))
