"""Rooms are the game's locations: entering one is a turn, and starts its fights (KZ-R8)."""

from designer.engine.board.board import Area
from designer.engine.board.grid import NOWHERE, Tile, distance
from designer.engine.core.choices import Play
from designer.engine.core.figure import HEROES
from designer.engine.rules.awareness import bring_into_play, start_fight
from designer.rulebook.dice import Roll
from designer.rulesets.kazuhiko.book.settings import BESIDE, TROLL_FEEDS
from designer.rulesets.kazuhiko.rules.harm import gain_life, regenerate, wound
from designer.rulesets.kazuhiko.rules.state import Creature, KazuhikoTable


def monsters_around(table: KazuhikoTable, tile: Tile) -> list[Creature]:
    """The monsters of a tile's room. Passages have no bounds, so there it is those close by."""
    area = table.board.areas[tile]
    inside = [monster for monster in table.monsters if monster.tile in area.tiles]
    if area.room or not inside:
        return inside
    reach, view = table.settings.passage_reach, table.view(tile)
    return [m for m in inside if any(t in view and distance(t, tile) <= reach for t in m.tiles)]


def monsters_met(table: KazuhikoTable, tile: Tile) -> list[Creature]:
    """The monsters that a hero on a tile must fight. Those asleep or in ambush are not met."""
    if BESIDE in table.delve.house_rules:
        ring = table.board.ring((tile,), table.door_states)
        near = [monster for monster in table.monsters if not ring.isdisjoint(monster.tiles)]
    else:
        near = monsters_around(table, tile)
    return [monster for monster in near if not monster.dormant]


def bring_room_into_play(table: KazuhikoTable, area: Area) -> None:
    """Bring in all of a room's monsters, even those round a corner."""
    board = table.board
    for tile in sorted(area.tiles & board.posted) if area.room else ():
        for feature in board.sights[tile]:
            if feature.id in board.monsters:
                bring_into_play(table, board.monsters[feature.id])


def step_on(table: KazuhikoTable, hero: Creature, tile: Tile) -> None:
    """The hero reaches a tile, which may be in a new room and may start a fight."""
    trail, area = table.state, table.board.areas[tile]
    if trail.tile not in area.tiles:
        _enter_area(table, hero, area)
    trail.tile = tile
    for monster in monsters_met(table, tile) if table.monsters else ():
        if monster.id not in trail.fought:
            start_fight(table)
            return


def _enter_area(table: KazuhikoTable, hero: Creature, area: Area) -> None:
    trail = table.state
    trail.came_from = trail.tile
    trail.fought.clear()
    for monster in table.monsters:
        if monster.tile not in area.tiles:
            monster.last_saw_hero_at = NOWHERE
    if not area.room:
        return
    table.clock.spend(bool(trail.came_from))
    bring_room_into_play(table, area)
    if area.room.id not in trail.rooms:
        trail.rooms.add(area.room.id)
        if TROLL_FEEDS not in table.delve.house_rules:
            regenerate(table, hero)
        settings = table.settings
        black = len(monsters_around(table, area.first)) >= settings.black_from
        if (area.room.lit or black) and settings.effect_on <= 6:
            trail.effects.append((area.room.id, area.room.lit))


def room_effect(table: KazuhikoTable, hero: Creature) -> Play[None]:
    """On the first visit, a light room may give life and a black one take it (KZ-R11)."""
    room, light = table.state.effects.pop(0)
    face = table.dice.roll(6, hero, "for the room’s effect")
    felt = face >= table.settings.effect_on
    words = "stands in the light" if light else "feels the blackness press in"
    note = "" if felt else "Nothing comes of it"
    table.rolled(hero, words, roll=Roll((face,), 0, HEROES), note=note)
    if felt and light:
        yield from gain_life(table, hero)
    elif felt:
        wound(table, hero, 1, room)
