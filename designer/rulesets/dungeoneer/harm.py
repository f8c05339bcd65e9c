"""Blows, wounds, poison and healing."""

from designer.engine.events import Did
from designer.engine.features import Snare
from designer.engine.trouble import fell, start_trouble
from designer.rulesets.dungeoneer import belongings
from designer.rulesets.dungeoneer.chances import helpless, hits_scored
from designer.rulesets.dungeoneer.conditions import wake
from designer.rulesets.dungeoneer.events import Hurt, Mended, Poisoned, Recovered, Struck
from designer.rulesets.dungeoneer.figures import Combatant, DungeoneerTable
from designer.rulesets.dungeoneer.sneaking import open_eyes
from designer.rulesets.dungeoneer.stats import TrapStats
from designer.rulesets.dungeoneer.switches import (
    LATE_POISON,
    THREE_HITS,
    WHOLE_BLOW,
    ZOMBIES_COLLAPSE,
)


def strike(
    table: DungeoneerTable, attacker: int, bonus: int, defender: Combatant, manner: str
) -> int:
    """One blow by a figure or a trap. Gives the Toughness that it cost."""
    roll, trap = table.dice.roll, manner == "springs"
    blow = roll(6, None, "for the trap") if trap else roll(6, table.figures[attacker], "to hit")
    guard = 0 if defender.asleep and helpless(table, defender) else roll(6, defender, "to defend")
    hits, before = hits_scored(blow + bonus, guard + defender.defence), defender.toughness
    if hits > 3 and THREE_HITS in table.delve.house_rules:
        hits = 3
    if hits:
        _take(table, defender, hits, blow=True)
    after = defender.toughness
    told = Struck(
        attacker, defender.id, manner, blow, bonus, guard, defender.defence, hits, before, after
    )
    told.private = trap and defender.unseen
    table.log.append(told)
    _reel(table, defender, attacker)
    return before - after


def hurt(table: DungeoneerTable, figure: Combatant, cause: int, by: str, hits: int = 1) -> int:
    """Hits with no roll. Gives the Toughness that they cost."""
    before = figure.toughness
    _take(table, figure, hits, blow=False)
    table.tell(Hurt(figure.id, by, before, figure.toughness, hits, figure.unseen))
    _reel(table, figure, cause)
    return before - figure.toughness


def trap_stats(trap: Snare) -> TrapStats:
    assert isinstance(trap.stats, TrapStats)
    return trap.stats


def spring(table: DungeoneerTable, trap: Snare, victim: Combatant) -> None:
    """A trap attacks as a monster would (DG-51)."""
    stats = trap_stats(trap)
    if strike(table, trap.id, stats.attack, victim, "springs") and stats.poisoned:
        poison(table, victim, trap.id)


def poison(table: DungeoneerTable, figure: Combatant, cause: int) -> None:
    """Turns are counted while it lasts (DG-57)."""
    if figure.fallen or (figure.poisoned_by and LATE_POISON not in table.delve.house_rules):
        return
    figure.doses = figure.doses + 1 if figure.poisoned_by else 1
    if not figure.poisoned_by:
        figure.poisoned_by, figure.poisoned_in = cause, table.turn
    table.tell(Poisoned(figure.id, figure.unseen))
    start_trouble(table)


def mend(
    table: DungeoneerTable, figure: Combatant, points: int, healer: int = 0, face: int = 0
) -> None:
    """By a healer or a potion, either of which cures poison."""
    before, cured = figure.toughness, bool(figure.poisoned_by)
    figure.toughness, figure.poisoned_by = min(before + points, figure.full), 0
    table.tell(Mended(figure.id, healer, face, before, figure.toughness, cured, figure.unseen))


def recover(table: DungeoneerTable, figure: Combatant, points: int, verb: str) -> None:
    before = figure.toughness
    if before < figure.full:
        figure.toughness = min(before + points, figure.full)
        table.tell(Recovered(figure.id, verb, before, figure.toughness, figure.unseen))


def refresh(figure: Combatant) -> None:
    """Death ends every poison and spell."""
    figure.poisoned_by = 0
    figure.asleep = figure.hidden = figure.holy = figure.dormant = False
    figure.charms.clear()
    open_eyes(figure)


def die(table: DungeoneerTable, figure: Combatant, cause: int) -> None:
    tiles = figure.tiles
    figure.toughness = 0
    fell(table, figure, cause)
    refresh(figure)
    belongings.drop_treasure(table, figure, tiles)
    if ZOMBIES_COLLAPSE in table.delve.house_rules:
        for zombie in [f for f in table.friends(figure) if f.raised_by == figure.id]:
            table.tell(Did(zombie.id, "cannot outlast", figure.id, private=zombie.unseen))
            die(table, zombie, cause)


def _take(table: DungeoneerTable, figure: Combatant, hits: int, blow: bool) -> None:
    if "undead" in figure.abilities and figure.shrugged != table.turn:
        if WHOLE_BLOW not in table.delve.house_rules:
            figure.shrugged, hits = table.turn, hits - 1
        elif blow:
            figure.shrugged, hits = table.turn, 0
    figure.toughness = figure.toughness - hits if hits < figure.toughness else 0
    if figure.toughness < figure.lowest:
        figure.lowest, table.progressed = figure.toughness, table.turn


def _reel(table: DungeoneerTable, figure: Combatant, cause: int) -> None:
    if not figure.toughness:
        die(table, figure, cause)
    elif figure.asleep or figure.dormant:
        wake(table, figure)
