"""Rooms are the game's locations: entering one is a turn, and starts its fights (KZ-R8)."""

from designer.engine.board import Area
from designer.engine.decisions import Play
from designer.engine.events import Rolled
from designer.engine.lines import Roll
from designer.engine.table import HEROES
from designer.engine.tiles import NOWHERE, Tile, distance
from designer.engine.trouble import muster, start_trouble
from designer.rulesets.kazuhiko.figures import Creature, KazuhikoTable, numbers, trail_of
from designer.rulesets.kazuhiko.gains import give_life, regenerate, wound
from designer.rulesets.kazuhiko.switches import BESIDE, TROLL_FEEDS


def dwellers(table: KazuhikoTable, tile: Tile) -> list[Creature]:
    """The monsters of a tile's room. Passages have no bounds, so there it is those close by."""
    area = table.board.areas[tile]
    inside = [monster for monster in table.monsters if monster.tile in area.tiles]
    if area.room or not inside:
        return inside
    reach, view = numbers(table).passage_reach, table.view(tile)
    return [m for m in inside if any(t in view and distance(t, tile) <= reach for t in m.tiles)]


def met_from(table: KazuhikoTable, tile: Tile) -> list[Creature]:
    """Those that a hero on a tile cannot avoid. Sleepers and lurkers bide their time."""
    if BESIDE in table.delve.house_rules:
        ring = table.board.ring((tile,), table.gates)
        near = [monster for monster in table.monsters if not ring.isdisjoint(monster.tiles)]
    else:
        near = dwellers(table, tile)
    return [monster for monster in near if not monster.dormant]


def muster_room(table: KazuhikoTable, area: Area) -> None:
    """Even the monsters that are round a corner."""
    board = table.board
    for tile in sorted(area.tiles & board.posted) if area.room else ():
        for feature in board.sights[tile]:
            if feature.id in board.monsters:
                muster(table, board.monsters[feature.id])


def step(table: KazuhikoTable, hero: Creature, tile: Tile) -> None:
    trail, area = trail_of(table), table.board.areas[tile]
    if trail.tile not in area.tiles:
        _come_into(table, hero, area)
    trail.tile = tile
    if table.monsters and any(m.id not in trail.faced for m in met_from(table, tile)):
        start_trouble(table)


def _come_into(table: KazuhikoTable, hero: Creature, area: Area) -> None:
    trail = trail_of(table)
    trail.came_from = trail.tile
    trail.faced.clear()
    for monster in table.monsters:
        if monster.tile not in area.tiles:
            monster.quarry = NOWHERE
    if not area.room:
        return
    table.turn += bool(trail.came_from)
    muster_room(table, area)
    if area.room.id not in trail.rooms:
        trail.rooms.add(area.room.id)
        if TROLL_FEEDS not in table.delve.house_rules:
            regenerate(table, hero)
        tables = numbers(table)
        black = len(dwellers(table, area.first)) >= tables.black_from
        if (area.room.lit or black) and tables.effect_on <= 6:
            trail.effects.append((area.room.id, area.room.lit))


def room_effect(table: KazuhikoTable, hero: Creature) -> Play[None]:
    """On the first visit, a light room may give life and a black one take it (KZ-R11)."""
    room, light = trail_of(table).effects.pop(0)
    face = table.dice.roll(6, hero, "for the room’s effect")
    felt = face >= numbers(table).effect_on
    deed = "stands in the light" if light else "feels the blackness press in"
    note = "" if felt else "Nothing comes of it"
    table.tell(Rolled(hero.id, deed, Roll((face,), 0, HEROES), note=note))
    if felt and light:
        yield from give_life(table, hero)
    elif felt:
        wound(table, hero, 1, room)
