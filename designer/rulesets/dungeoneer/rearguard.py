"""Where the tactics move those who keep out of the front line: healers, archers and the hurt."""

from __future__ import annotations

from typing import TYPE_CHECKING

from designer.engine.decisions import Choice
from designer.engine.entrance import exits
from designer.engine.fray.go import STAY, SWAP
from designer.engine.fray.steering import (
    DETOUR,
    beside,
    close_with,
    go,
    passable,
    travel,
)
from designer.engine.reach import Reach
from designer.engine.survey import Routes
from designer.engine.tiles import NOWHERE, Footprint, Tile, distance
from designer.rulesets.dungeoneer.choices import FIEND, RAISE
from designer.rulesets.dungeoneer.figures import Combatant, DungeoneerTable
from designer.rulesets.dungeoneer.kit import packed
from designer.rulesets.dungeoneer.movement import targets_from
from designer.rulesets.dungeoneer.sneaking import opponents
from designer.rulesets.dungeoneer.spells import bodies, too_many_zombies
from designer.rulesets.dungeoneer.tactics import refuge, swappable
from designer.rulesets.dungeoneer.weighing import endangered, hurls_spells, needs_healing

if TYPE_CHECKING:
    from designer.rulesets.dungeoneer.moves import Move

_PLACES_TRIED = 8
_USUAL_ROLL = 3.5
_STRAYED = 4
"""Further than this from the rest, a figure goes back to them."""


def henchman_move(move: Move, foes: list[Combatant], engaged: list[Combatant]) -> Choice:
    """A Guard stands its ground, a Physician does its rounds, and the rest keep out of the way."""
    henchman = move.figure
    if engaged and henchman.attack > 0 and not endangered(henchman):
        return STAY
    if "heal-toughness" in henchman.abilities and (aid := go_to_aid(move, foes)):
        return aid
    return fall_back(move, foes) if engaged else _keep_up(move, foes)


def fall_back(move: Move, foes: list[Combatant]) -> Choice:
    """Out of the foe's reach: to a healer if need be, or else behind a friend."""
    table, hero, reach = move.table, move.figure, move.reach
    clear = _clear_of(reach, foes)
    friends = [friend for friend in table.heroes if friend is not hero and not friend.hired]
    havens = [_healers(table, hero)] if needs_healing(hero) else []
    havens += [[f.tiles for f in friends if not table.foes_beside(f)], [f.tiles for f in friends]]
    for haven in havens:
        if tile := reach.toward(beside(reach, haven) & clear, move.allowance):
            return go(move, tile)
    return go(move, refuge(table, reach))


def hang_back(move: Move, foes: list[Combatant]) -> Choice:
    """A caster needs only a view. Anybody else joins in against a foe that is busy."""
    table, hero = move.table, move.figure
    if needs_healing(hero) and (healers := _healers(table, hero)):
        reach = move.reach
        clear = _clear_of(reach, foes)
        if tile := reach.toward(beside(reach, healers) & clear, move.allowance):
            return go(move, tile)
    if RAISE in hero.spells and not too_many_zombies(table, hero):
        reach, view = move.reach, table.sight(hero)
        dead: list[Footprint] = [(b.tile,) for b in bodies(table) if b.side and b.tile in view]
        clear = _clear_of(reach, foes)
        if tile := reach.toward(beside(reach, dead) & clear, move.allowance):
            return go(move, tile)
    if hurls_spells(hero):
        return find_a_view(move, foes)
    if endangered(hero):
        return STAY
    busy, free = list[Footprint](), list[Footprint]()
    for foe in foes:
        (busy if table.foes_beside(foe) else free).append(foe.tiles)
    if not busy:
        return STAY
    reach = move.reach
    return go(move, reach.toward(beside(reach, busy) & ~beside(reach, free), move.allowance))


def find_a_view(move: Move, foes: list[Combatant]) -> Choice:
    """Of any foe, but above all of one that throws bolts."""
    table, caster = move.table, move.figure
    view = table.sight(caster)
    foes = [foe for foe in foes if foe.last_spell == FIEND] or foes
    for foe in foes:
        if not view.isdisjoint(foe.tiles):
            return STAY
    reach = move.reach
    windows = 0
    for foe in foes:
        windows |= reach.ground.patch.views[table.view(foe.tile)]
    clear = _clear_of(reach, foes)
    known = reach.ground.patch.seen(table.sightings)
    if tile := reach.toward(windows & clear & known, move.allowance + DETOUR):
        return go(move, tile)
    # In a queue, it changes places with whoever is ahead of it and idle.
    ahead = Reach(reach.ground, caster, 1, ~passable(move)).toward(windows & clear)
    for friend in swappable(move):
        if friend.tile == ahead and not (table.foes_beside(friend) or friend.spells or friend.holy):
            return Choice(SWAP, friend.id)
    tile = reach.nearest_to(windows & clear & known, passable(move))
    return go(move, tile) if clear & reach.ground.patch.body[tile,] else STAY


def perch(move: Move, foes: list[Combatant]) -> Tile:
    """A place with a clear shot and no foe beside it: where the archer is, or close by."""
    table, archer = move.table, move.figure
    if targets_from(table, archer, archer.tile, foes, most=1):
        return archer.tile
    reach = move.reach
    for tile in reach.nearby(~_clear_of(reach, foes), _PLACES_TRIED):
        if targets_from(table, archer, tile, foes, most=1):
            return tile
    return NOWHERE


def go_to_aid(move: Move, foes: list[Combatant]) -> Choice | None:
    table, healer = move.table, move.figure
    hurt = []
    for hero in table.heroes:
        if needs_healing(hero) and hero is not healer and not hero.raised_by:
            hurt.append(hero)
    if not hurt:
        return None
    reach, within = move.reach, move.allowance + (DETOUR if foes else 1_000)
    clear = _clear_of(reach, foes)
    for patient in sorted(hurt, key=lambda h: (h.follower, not h.poisoned_by, h.toughness)):
        ring = reach.ground.ring[patient.tiles]
        tile = reach.toward(ring & clear, move.allowance) or reach.toward(ring, move.allowance)
        if tile:
            return go(move, tile)
    # In a passage, the only way to a patient is past whoever stands between.
    for friend in swappable(move):
        near = table.board.ring(friend.tiles, table.gates)
        at_hand = any(patient.tile in near for patient in hurt)
        if at_hand and friend not in hurt and not opponents(table, friend):
            return Choice(SWAP, friend.id)
    tile = reach.toward(beside(reach, [patient.tiles for patient in hurt]), within)
    return go(move, tile) if tile else None


def bear_the_light(move: Move, foes: list[Combatant], engaged: list[Combatant]) -> Choice:
    """Keep a square from the Undead, and beside whoever most needs the shelter."""
    table, priest, reach = move.table, move.figure, move.reach
    marks = [foe.tiles for foe in foes if "undead" in foe.abilities]
    clear = ~beside(reach, marks)
    hurt = [h.tiles for h in table.heroes if h is not priest and needs_healing(h)]
    if tile := reach.toward(beside(reach, hurt) & clear, move.allowance):
        return go(move, tile)
    if hurt and not endangered(priest) and (aid := go_to_aid(move, foes)):
        return aid
    return fall_back(move, foes) if any("undead" in foe.abilities for foe in engaged) else STAY


def rejoin(move: Move) -> Choice:
    """With no foe in sight, the poisoned make for a healer, and the rest hunt or close ranks."""
    table, hero = move.table, move.figure
    if hero.poisoned_by and (healers := _healers(table, hero)):
        if tile := move.reach.toward(beside(move.reach, healers)):
            return go(move, tile)
        return travel(move, [tiles[0] for tiles in healers], heedless=True) or STAY
    lull = table.turn - table.stirred >= 2
    for monster in () if endangered(hero) else table.monsters:
        sniping = monster.cast >= table.turn - 1
        if monster.last_seen and (lull or sniping):
            return close_with(move, [(monster.last_seen,)], heedless=False)
    return _keep_up(move, [])


def must_get_out(table: DungeoneerTable, hero: Combatant) -> bool:
    """Poison that nobody can cure will kill, unless its victim reaches the way out in time."""
    if table.delve.tactics == "reckless" or hero.move is None:
        return False
    if _healers(table, hero) or _has_a_cure(table, hero):
        return False
    path = Routes(table, hero.tile).path(exits(table))
    if path is None:
        return False
    turns = len(path) / max(_USUAL_ROLL + hero.move, 1)
    fighting = any(monster.in_sight and monster.quarry for monster in table.monsters)
    return not fighting or hero.toughness - 2 <= turns <= hero.toughness + 1


def _has_a_cure(table: DungeoneerTable, hero: Combatant) -> bool:
    return "heal-toughness" in hero.abilities or bool(packed(table, hero, "heal"))


def _keep_up(move: Move, foes: list[Combatant]) -> Choice:
    table, figure = move.table, move.figure
    leader = next((hero for hero in table.heroes if not hero.follower), figure)
    if distance(figure.tile, leader.tile) <= _STRAYED:
        return STAY
    reach = move.reach
    goal = reach.ground.ring[leader.tiles] & _clear_of(reach, foes)
    tile = reach.toward(goal, move.allowance + DETOUR)
    if tile or foes:
        return go(move, tile)
    return travel(move, [leader.tile], heedless=False) or STAY


def _healers(table: DungeoneerTable, hero: Combatant) -> list[Footprint]:
    return [h.tiles for h in table.heroes if h is not hero and _has_a_cure(table, h)]


def _clear_of(reach: Reach, foes: list[Combatant]) -> int:
    """The squares that are beside none of them."""
    ring, near = reach.ground.ring, 0
    for foe in foes:
        near |= ring[foe.tiles]
    return ~near
