"""Keeping out of a dragon's breath."""

from designer.engine.board.bitboards import Window
from designer.engine.board.grid import Tile
from designer.engine.core.choices import Choice
from designer.engine.core.state import Setup
from designer.engine.fight.turn import SWAP, WAIT
from designer.engine.rules.move_range import MoveRange
from designer.engine.tactics.steering import move_to, passable
from designer.rulesets.dungeoneer.rules.movement.turn import MoveTurn
from designer.rulesets.dungeoneer.rules.state import Combatant, DungeoneerTable
from designer.rulesets.dungeoneer.tactics.fight.back_line import find_a_view, step_beside
from designer.rulesets.dungeoneer.tactics.fight.estimates import (
    can_hurt,
    has_spell_for,
    needs_healing,
)
from designer.rulesets.dungeoneer.tactics.fight.passages import beside_passages
from designer.rulesets.dungeoneer.tactics.fight.targets import swappable


def avoid_breath(turn: MoveTurn, foes: list[Combatant]) -> Choice | None:
    """Only those who can do something to a dragon stand in its breath, and their healer."""
    table, hero = turn.table, turn.figure
    dragons = []
    for monster in table.monsters:
        if "dragonbreath" in monster.abilities and monster.met and monster.last_saw_hero_at:
            dragons.append(monster)
    if not dragons:
        return None
    reach, window = turn.reach, turn.reach.ground.window
    fighters = [friend for friend in table.heroes if _can_fight(table, friend, foes or dragons)]
    if not fighters:
        return None
    safe = table.known.seen_in(window) & ~_flames(turn, dragons)
    if hero in fighters:
        idle = (friend for friend in table.heroes if friend not in fighters)
        if turn.may_wait and any(window.body[friend.tiles] & ~safe for friend in idle):
            return WAIT
        return find_a_view(turn, dragons) if not foes and has_spell_for(hero, dragons) else None
    aside = safe & ~table.delve.recall(beside_passages, window)
    if "heal-toughness" in hero.abilities:
        if move := step_beside(turn, [friend.tiles for friend in fighters], aside):
            return move
        fit = 2 * hero.toughness > hero.full
        hurt = [friend.tiles for friend in fighters if needs_healing(friend)]
        if fit and (aid := step_beside(turn, hurt, safe) or step_beside(turn, hurt, -1)):
            return aid
    if tile := reach.toward(aside) or reach.toward(safe):
        return move_to(turn, tile)
    way = MoveRange(reach.ground, hero, 1, ~passable(turn)).toward(safe)
    for friend in swappable(turn):
        stays = friend in fighters or "heal-toughness" in friend.abilities
        if friend.tile == way and stays:
            return Choice(SWAP, friend.id)
    if turn.may_wait:
        return WAIT
    return move_to(turn, reach.nearest_to(safe, passable(turn))) if way else None


def _flames(turn: MoveTurn, dragons: list[Combatant]) -> int:
    """The squares that they could breathe on, now or from a doorway of their own rooms."""
    table, window, flames = turn.table, turn.reach.ground.window, 0
    for dragon in dragons:
        flames |= table.delve.recall(_around, window, table.board.areas[dragon.tile].first)
    return flames


def _around(delve: Setup[Combatant], window: Window, lair: Tile) -> int:
    """An area, and those that open on to it."""
    board = delve.board
    tiles = window.index.keys() & board.areas[lair].tiles
    areas = {lair, *(board.areas[near].first for tile in tiles for near in board.touch[tile])}
    return window.mask(tile for first in areas for tile in board.areas[first].tiles)


def _can_fight(table: DungeoneerTable, hero: Combatant, foes: list[Combatant]) -> bool:
    useful = has_spell_for(hero, foes) or any(can_hurt(table, hero, foe) for foe in foes)
    return useful and not hero.hired
