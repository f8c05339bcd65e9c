"""How dangerous figures are to each other, roughly, as a player would judge it."""

from designer.engine.board.grid import Tile
from designer.engine.rules.figures import exits
from designer.engine.rules.routes import Routes
from designer.rulesets.dungeoneer.book.lists import FIEND, HOSTILE
from designer.rulesets.dungeoneer.book.odds import chance_to_beat, mean_hits
from designer.rulesets.dungeoneer.rules.rolls import immune_to, terrifies
from designer.rulesets.dungeoneer.rules.state import Combatant, DungeoneerTable

_HOSTILE = frozenset(HOSTILE)
_POISON = 2.0
"""A poisoned wound is worth this many others."""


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


def way_out(table: DungeoneerTable, hero: Combatant) -> list[Tile] | None:
    return Routes(table, hero.tile).path(exits(table))
