"""A fight: a round with each monster met, and as many more as the hero likes (KZ-04, KZ-05)."""

from designer.engine.board.grid import NOWHERE, distance, footprint
from designer.engine.core.choices import AGAIN, Play
from designer.engine.core.log import Met, begin
from designer.engine.rules.awareness import update_sight
from designer.engine.rules.characters.morale import check_morale
from designer.engine.rules.free_squares import has_room
from designer.engine.rules.movement import leap
from designer.rulesets.kazuhiko.rules.actions import BREAK_OFF, KazuhikoFightTurn
from designer.rulesets.kazuhiko.rules.rooms import monsters_met
from designer.rulesets.kazuhiko.rules.state import FIGHT, Creature, KazuhikoTable


def play_fight(table: KazuhikoTable) -> Play[None]:
    hero = table.heroes[0]
    begin(table, FIGHT)
    while hero.tiles and (foes := _gather_foes(table, hero)):
        turn = KazuhikoFightTurn(table, hero, foes)
        choice = yield turn
        if choice is not AGAIN:
            yield from turn.do(choice)
            check_morale(table)
        if choice == BREAK_OFF:
            break
    for monster in table.monsters:
        monster.last_saw_hero_at = NOWHERE


def _gather_foes(table: KazuhikoTable, hero: Creature) -> list[Creature]:
    """The monsters that are met here, and any that have come after the hero from elsewhere."""
    for monster in monsters_met(table, hero.tile):
        monster.last_saw_hero_at = hero.tile
    foes = [foe for foe in table.monsters if foe.last_saw_hero_at and not foe.dormant]
    if unseen := [foe for foe in foes if not foe.in_sight]:
        for foe in unseen:
            _step_into_view(table, hero, foe)
        update_sight(table)
    if strangers := [foe for foe in foes if not foe.met]:
        table.log.append(Met(hero.id, [foe.id for foe in strangers]))
    for foe in foes:
        foe.met = foe.in_sight = True  # Even one that found no room to step into view.
        foe.last_seen = foe.tile
    return foes


def _step_into_view(table: KazuhikoTable, hero: Creature, foe: Creature) -> None:
    """Move a monster to where the hero can see it. Its square makes no difference to the rules."""
    board, view = table.board, table.view(hero.tile)
    here = board.areas[hero.tile].tiles
    if foe.tile in here and not view.isdisjoint(foe.tiles):
        return
    places = [
        tile
        for tile in board.outward(hero.tile)
        if tile in view
        and here.issuperset(tiles := footprint(tile, foe.size))
        and board.trapped.isdisjoint(tiles)
        and board.portals.isdisjoint(tiles)
        and board.entrance not in tiles
        and has_room(table, tile, foe.size, foe)
    ]
    if places:
        leap(table, foe, min(places, key=lambda tile: distance(tile, foe.tile)))
