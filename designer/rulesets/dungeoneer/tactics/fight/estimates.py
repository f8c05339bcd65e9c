"""How dangerous figures are to each other, roughly, as a player would judge it."""

from functools import lru_cache

from designer.engine.board.grid import Tile, distance
from designer.engine.core.figure import MONSTERS
from designer.engine.core.players import scrambled
from designer.engine.core.state import Setup
from designer.engine.rules.figures import exits
from designer.engine.rules.routes import Routes
from designer.rulesets.dungeoneer.book.lists import FIEND, HOSTILE
from designer.rulesets.dungeoneer.book.odds import chance_to_beat, mean_hits
from designer.rulesets.dungeoneer.book.stats import MonsterStats
from designer.rulesets.dungeoneer.rules.rolls import (
    casting_bonus,
    immune_to,
    terrifies,
    turns_bolts,
)
from designer.rulesets.dungeoneer.rules.state import Combatant, DungeoneerTable

_HOSTILE = frozenset(HOSTILE)
_POISON = 2.0
"""A poisoned wound is worth this many others."""
_EARSHOT = 8
_LONG_SHOT = 0.15
"""Nobody casts a spell that has less chance than this."""


def expected_hits(table: DungeoneerTable, attacker: Combatant, foe: Combatant) -> float:
    """The hits that one attack would deal, on average."""
    hits = mean_hits(attacker.attack, foe.defence)
    if foe.active_spells or "dragonscale" in foe.abilities or "terrifying" in foe.abilities:
        if immune_to(table, foe, attacker):
            return 0.0
        if terrifies(table, foe, attacker):
            return hits * chance_to_beat(attacker.magic, foe.magic)
    return hits


def threat_of(figure: Combatant, defence: int, crowd: int = 1) -> float:
    """The hits a turn that it would deal to a crowd of foes with this Defence."""
    hits = mean_hits(figure.attack, defence)
    if "poisonous" in figure.abilities:
        return hits * _POISON
    return max(hits, crowd) if "dragonbreath" in figure.abilities else hits


def spell_threat(figure: Combatant) -> float:
    """The hits a turn that its spells are worth. Only those seen to be cast are known."""
    if not figure.spells:
        return 0.0
    return 1.5 if figure.last_spell == FIEND else 0.4


def has_hostile_spell(figure: Combatant) -> bool:
    return not _HOSTILE.isdisjoint(figure.spells)


def spell_chance(caster: Combatant, foe: Combatant) -> float:
    """The chance that a hostile spell works, or 0 if it is not worth trying."""
    chance = 1 - chance_to_beat(foe.magic, casting_bonus(caster))
    return chance if chance >= _LONG_SHOT else 0.0


def has_spell_for(caster: Combatant, foes: list[Combatant]) -> bool:
    for foe in foes:
        if spell_chance(caster, foe):
            return has_hostile_spell(caster)
    return False


def can_hurt(table: DungeoneerTable, hero: Combatant, foe: Combatant) -> bool:
    if FIEND in hero.spells and spell_chance(hero, foe) and not turns_bolts(table, foe):
        return True
    return expected_hits(table, hero, foe) > 0


def heard(table: DungeoneerTable, foes: list[Combatant]) -> list[Combatant]:
    """The room-mates of these foes that are out of sight, but near, awake and not sneaking.

    Players size up a whole room as its door opens, however little of it the doorway shows.
    """
    board, homes, mates = table.board, [], []
    for foe in foes:
        post = board.monsters.get(foe.id)
        if not post or post.stance == "wander":
            continue
        if (home := board.areas[post.tiles[0]].first) in homes:
            continue
        homes.append(home)
        for stand_in in table.delve.recall(_room_mates, home):
            mate = table.figures.get(stand_in.id, stand_in)
            inert = mate.asleep or mate.neutral or mate.peace
            if not mate.tiles or mate.in_sight or mate.hidden or inert:
                continue
            if any(distance(mate.tile, foe.tile) <= _EARSHOT for foe in foes):
                mates.append(mate)
    return mates


def _room_mates(delve: Setup[Combatant], home: Tile) -> list[Combatant]:
    """Stand-ins for an area's monsters as they would come into play, without their treasure."""
    mates, tiles = [], delve.board.areas[home].tiles
    for spawn in delve.board.posts():
        stats = spawn.stats
        waking = spawn.stance in ("guard", "wander")
        if spawn.tiles[0] in tiles and waking and not spawn.is_character:
            assert isinstance(stats, MonsterStats)
            mate = Combatant(spawn.id, spawn.name, MONSTERS, spawn.size)
            mate.tile, mate.tiles, mate.hidden = (
                spawn.tiles[0],
                spawn.tiles,
                "sneak" in stats.abilities,
            )
            mate.attack, mate.defence, mate.magic = stats.attack, stats.defence, stats.magic
            mate.toughness, mate.abilities = stats.toughness, stats.abilities
            if stats.casts_spells or "create-zombies" in stats.abilities:
                mate.spells = HOSTILE  # Nobody knows its cards, only that it has some.
            mates.append(mate)
    return mates


def shuffled(table: DungeoneerTable, foes: list[Combatant]) -> list[Combatant]:
    """In an order that favours no id, and lasts the game, so that friends break ties alike."""
    if len(foes) < 2:
        return foes
    return sorted(foes, key=lambda foe: _lot(table.players.orientation, foe.id))


_lot = lru_cache(maxsize=4_096)(scrambled)


def sturdiness(hero: Combatant) -> int:
    return hero.toughness + hero.defence + hero.attack


def frail(hero: Combatant) -> bool:
    """A Wizard, say: no match for anything, hand to hand."""
    return hero.attack + hero.defence <= 2


def endangered(hero: Combatant) -> bool:
    return hero.toughness < hero.full and (hero.toughness == 1 or 3 * hero.toughness <= hero.full)


def needs_healing(hero: Combatant) -> bool:
    missing = hero.full - hero.toughness
    return bool(hero.poisoned_by) or missing >= 2 or hero.toughness == 1 < hero.full


def anybody_hurt(figures: list[Combatant]) -> bool:
    for figure in figures:  # noqa: SIM110 (asked at every move, and a loop is far quicker)
        if figure.toughness < figure.full or figure.poisoned_by:
            return True
    return False


def way_out(table: DungeoneerTable, hero: Combatant) -> list[Tile] | None:
    return Routes(table, hero.tile).path(exits(table))
