"""The tactics of a party out of trouble. Nothing here changes the table."""

from collections.abc import Iterator

from designer.engine.decisions import Choice
from designer.engine.entrance import exits
from designer.engine.features import Snare
from designer.engine.survey import Routes
from designer.rulesets.dungeoneer import gear, skills
from designer.rulesets.dungeoneer.choices import HEAL
from designer.rulesets.dungeoneer.figures import DungeoneerTable
from designer.rulesets.dungeoneer.ground_deeds import (
    BURN,
    COVER,
    DESCEND,
    SPAN,
    bars_the_way,
    crossing,
)
from designer.rulesets.dungeoneer.item_deeds import LOAD, PEEK, handing
from designer.rulesets.dungeoneer.kit import stores, wears
from designer.rulesets.dungeoneer.sharing import better_home
from designer.rulesets.dungeoneer.skills import DISARM, KICK, PICK, SEARCH, expert
from designer.rulesets.dungeoneer.torches import spare_light

_NERVE = {"cautious": 0.6, "standard": 0.4, "reckless": 0.0}
"""A party turns back when less than this share of its Toughness is left."""
_LIGHT_IN_HAND = {"cautious": 20, "standard": 10, "reckless": 0}
"""How many turns of light it likes to have, beyond what the way home takes."""
_LIGHT_ENOUGH = 120


def battered(table: DungeoneerTable) -> bool:
    left = full = 0
    for hero in table.party:
        left, full = left + hero.toughness, full + hero.full
    temper = table.delve.tactics
    grieving = temper == "cautious" and any(hero.fallen for hero in table.party)
    return grieving or left < _NERVE[temper] * full


def benighted(table: DungeoneerTable) -> bool:
    """Whether the light will only just see the party home."""
    if table.delve.lighting.throughout or table.delve.approach:
        return False
    here, light = table.heroes[0].tile, stores(table).flame + spare_light(table)
    if light >= _LIGHT_ENOUGH or table.board.is_lit(here):
        return False
    steps = len(Routes(table, here).path(exits(table)) or ())
    return light <= steps / table.delve.rules.paces_per_turn + _LIGHT_IN_HAND[table.delve.tactics]


def recovery(table: DungeoneerTable) -> Choice | None:
    """Raise the fallen, mend the hurt, share out the loot, and look before opening."""
    laden = hurt = False
    for hero in table.heroes:
        if hero.kit.pack or hero.kit.worn or hero.follower:
            laden = True
        if hero.toughness < hero.full:
            hurt = True
    bereaved = laden and any(hero.fallen for hero in table.party)
    if bereaved and (rescue := _within_reach(table, gear.REVIVE) or _within_reach(table, LOAD)):
        return rescue
    if hurt and (care := _care(table)):
        return care
    if not laden:
        return None
    if move := better_home(table):
        target = handing(table, *move)
        if target in table.delve.deeds[gear.HAND].targets(table):
            return Choice(gear.HAND, target)
    return None if table.retreating else _peeking(table)


def errands(table: DungeoneerTable) -> Iterator[Choice]:
    """Fire, rope and ladder, wherever they would open a new way."""
    deeds, board = table.delve.deeds, table.board
    routes = Routes(table, table.heroes[0].tile)
    for target in deeds[SPAN].targets(table):
        if routes.path((crossing(table, target).beyond,)) is None:
            yield Choice(SPAN, target)
    for pit in deeds[COVER].targets(table):
        if bars_the_way(table, routes, table.traps[pit].tiles):
            yield Choice(COVER, pit)
    for prop in map(board.props.__getitem__, deeds[BURN].targets(table)):
        if prop.tall and bars_the_way(table, routes, prop.tiles):
            yield Choice(BURN, prop.id)


def way_past_lock(table: DungeoneerTable, lock: int) -> Choice | None:
    """The better chance. Picking wins a tie, unless the party is reckless."""
    best, choice = 0.0, None
    for verb in (KICK, PICK) if table.delve.tactics == "reckless" else (PICK, KICK):
        hero = expert(table, verb)
        if hero and lock in skills.targets(table, verb):
            chance = skills.chance(table, hero, verb, lock)
            if chance > best:
                best, choice = chance, Choice(verb, lock)
    return choice


def way_past_trap(table: DungeoneerTable, trap: int) -> Choice | None:
    """Nobody tries who would die of failing."""
    if table.traps[trap].pit:
        return _way_past_pit(table, table.traps[trap])
    if (hero := expert(table, DISARM)) is None:
        return None
    chance = skills.chance(table, hero, DISARM, trap)
    return Choice(DISARM, trap) if chance == 1 or (chance and hero.toughness > 1) else None


def way_to_search(table: DungeoneerTable, area: int) -> Choice | None:
    return Choice(SEARCH, area) if expert(table, SEARCH) else None


def _care(table: DungeoneerTable) -> Choice | None:
    """Healing is free, so it comes first. A potion is for a hero at half Toughness."""
    deeds = table.delve.deeds
    for healer in deeds[HEAL].targets(table):
        return Choice(HEAL, healer)
    for hero in map(table.figures.__getitem__, deeds[gear.DRINK].targets(table)):
        mending = hero.follower or wears(table, hero, "mend-each-turn")
        if 2 * hero.toughness <= hero.full and not mending:
            return Choice(gear.DRINK, hero.id)
    return None


def _within_reach(table: DungeoneerTable, verb: str) -> Choice | None:
    """For a fallen hero that no known monster stands near. One failure is enough."""
    deed, board = table.delve.deeds[verb], table.board
    haunts = {board.areas[m.last_seen].first for m in table.monsters if m.last_seen}
    for body in map(table.figures.__getitem__, deed.targets(table)):
        tired = table.tries.get((verb, body.id), 0) > 2
        if body.follower or tired or board.areas[body.tile].first in haunts:
            continue
        if Routes(table, table.heroes[0].tile).safe.path(deed.spots(table, body.id)) is not None:
            return Choice(verb, body.id)
    return None


def _peeking(table: DungeoneerTable) -> Choice | None:
    """Through the doors of the place that the party is in."""
    here = table.heroes[0].tile
    for door in map(table.board.doors.__getitem__, table.delve.deeds[PEEK].targets(table)):
        near = table.board.areas[here].tiles.intersection(door.tiles)
        untried = (PEEK, door.id) not in table.tries and not table.seen.issuperset(door.tiles)
        if near and untried and Routes(table, here).safe.path(near) is not None:
            return Choice(PEEK, door.id)
    return None


def _way_past_pit(table: DungeoneerTable, pit: Snare) -> Choice | None:
    if pit.id not in table.delve.deeds[COVER].targets(table):
        return None
    if bars_the_way(table, Routes(table, table.heroes[0].tile), pit.tiles):
        return Choice(COVER, pit.id)
    # In a passage the question is asked before the party has any wish to go down.
    in_a_room = table.board.areas[pit.tiles[0]].room
    return Choice(DESCEND, pit.id) if pit.leads_to and in_a_room else None
