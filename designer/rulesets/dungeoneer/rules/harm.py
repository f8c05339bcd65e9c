"""Blows, wounds, poison, healing and death, and how long spells last."""

from dataclasses import dataclass

from designer.engine.board.features import Trap
from designer.engine.core.figure import MONSTERS
from designer.engine.core.log import LogEntry
from designer.engine.core.state import Table
from designer.engine.core.words import Line, spaced
from designer.engine.rules.awareness import start_fight, update_sight, wake_up
from designer.engine.rules.figures import die
from designer.rulebook.dice import Roll
from designer.rulesets.dungeoneer.book.lists import BLIND, DAZE, INVISIBILITY, SLEEP, TERRIFYING
from designer.rulesets.dungeoneer.book.odds import hits_scored
from designer.rulesets.dungeoneer.book.settings import (
    LATE_POISON,
    THREE_HITS,
    WHOLE_BLOW,
    ZOMBIES_COLLAPSE,
)
from designer.rulesets.dungeoneer.book.stats import TrapStats
from designer.rulesets.dungeoneer.rules.movement.stealth import unhide, update_spotting
from designer.rulesets.dungeoneer.rules.rolls import log_duration, shrugs, undefended_sleeper
from designer.rulesets.dungeoneer.rules.state import Combatant, DungeoneerTable
from designer.text import a, counted

_MULTIPLES = {2: "Double", 3: "Treble"}


@dataclass(slots=True)
class _Struck(LogEntry):
    """One blow. It is logged so often that wording it at once would slow the simulator."""

    attacker: int
    defender: int
    manner: str
    """The verb for a figure's blow. Empty for a trap's."""
    attack_face: int
    attack: int
    defence_face: int
    """0 for a sleeper who cannot defend."""
    defence: int
    hits: int
    before: int
    after: int
    private: bool

    def line(self, table: Table) -> Line:
        defender = table.figures[self.defender]
        blow = Roll((self.attack_face,), self.attack, MONSTERS - defender.side)
        guard = Roll((self.defence_face,), self.defence, defender.side)
        if self.manner:
            words = spaced(table.figures[self.attacker], self.manner, defender)
        else:
            trap = table.board.traps[self.attacker]
            verb = "falls into" if trap.pit else "springs"
            words = spaced(defender, verb, a(trap.name), f"on the {trap.on}" if trap.on else "")
        notes = ["A tie goes to the defender"] if blow.total == guard.total else []
        if self.hits > 1:
            times = blow.total // max(guard.total, 1)
            notes.append(f"{_MULTIPLES.get(times, f'{times} times')} the defence")
        note = ". ".join(notes + _loss_notes(self.hits, self.before, self.after))
        against = guard if self.defence_face else self.defence
        verdict = counted(self.hits, "hit") if self.hits else "Miss"
        return Line(words, blow, against, verdict, note, failed=not self.hits, private=self.private)


def strike(
    table: DungeoneerTable, attacker: int, bonus: int, defender: Combatant, manner: str = ""
) -> int:
    """One blow by a figure, or with no manner by a trap. Gives the Toughness that it cost."""
    roll, before, defence = table.dice.roll, defender.toughness, defender.defence
    if manner:
        blow = roll(6, table.figures[attacker], "to hit")
    else:
        blow = roll(6, None, "for the trap", secret=defender.unseen)
    guard = 0 if undefended_sleeper(table, defender) else roll(6, defender, "to defend")
    hits = hits_scored(blow + bonus, guard + defence)
    if hits > 3 and THREE_HITS in table.delve.house_rules:
        hits = 3
    if hits:
        _take_hits(table, defender, hits, blow=True)
        if manner:
            table.credit(table.figures[attacker], "hit")
    after, private = defender.toughness, not manner and defender.unseen
    table.log.append(
        _Struck(
            attacker, defender.id, manner, blow, bonus, guard, defence, hits, before, after, private
        )
    )
    _die_or_wake(table, defender, attacker)
    return before - after


def hurt(table: DungeoneerTable, figure: Combatant, cause: int, by: str, hits: int = 1) -> int:
    """Hits with no roll. Gives the Toughness that they cost."""
    before = figure.toughness
    _take_hits(table, figure, hits, blow=False)
    verb = "is hurt by" if figure.toughness < before else "shrugs off"
    table.say(figure, verb, by, note=". ".join(_loss_notes(hits, before, figure.toughness)))
    _die_or_wake(table, figure, cause)
    return before - figure.toughness


def _loss_notes(hits: int, before: int, after: int) -> list[str]:
    """The notes on what some hits cost."""
    notes = []
    if after > max(before - hits, 0):
        whole = hits > 1 and after == before
        notes.append(f"The Undead ignore a turn’s first {'blow' if whole else 'hit'}")
    if after < before:
        notes.append(f"Toughness {before} → {after}")
    return notes


def trap_stats(trap: Trap) -> TrapStats:
    assert isinstance(trap.stats, TrapStats)
    return trap.stats


def trap_attacks(table: DungeoneerTable, trap: Trap, victim: Combatant) -> None:
    """A trap attacks as a monster would (DG-51)."""
    stats = trap_stats(trap)
    if strike(table, trap.id, stats.attack, victim) and stats.poisoned:
        poison(table, victim, trap.id)


def poison(table: DungeoneerTable, figure: Combatant, cause: int) -> None:
    """Poison a figure. That starts a fight, so that its turns are counted (DG-57)."""
    if figure.fallen or (figure.poisoned_by and LATE_POISON not in table.delve.house_rules):
        return
    figure.doses = figure.doses + 1 if figure.poisoned_by else 1
    if not figure.poisoned_by:
        figure.poisoned_by, figure.poisoned_in = cause, table.clock.turn
    table.say(figure, "is poisoned", note="One hit a turn until healed", tone="notable")
    start_fight(table)


def mend(figure: Combatant, points: int) -> str:
    """What a healer or a potion does, either of which cures poison. Gives a note for the log."""
    before, cured = figure.toughness, ["The poison is gone"] if figure.poisoned_by else []
    figure.toughness, figure.poisoned_by = min(before + points, figure.full), 0
    gained = [f"Toughness {before} → {figure.toughness}"] if figure.toughness > before else []
    return ". ".join(gained + cured)


def heal(table: DungeoneerTable, healer: Combatant, patient: Combatant, points: int) -> None:
    table.credit(healer, "heal")
    words = ("prays",) if healer is patient else ("heals", patient)
    table.say(healer, *words, note=mend(patient, points))


def recover(table: DungeoneerTable, figure: Combatant, points: int, verb: str) -> None:
    """Regain Toughness by its own nature, as a Troll or a Vampire does."""
    before = figure.toughness
    if before < figure.full:
        figure.toughness = min(before + points, figure.full)
        table.say(figure, verb, note=f"Toughness {before} → {figure.toughness}")


def clear_conditions(figure: Combatant) -> None:
    """Death ends every poison and spell."""
    figure.poisoned_by = 0
    figure.asleep = figure.hidden = figure.holy = figure.dormant = False
    figure.active_spells.clear()
    update_spotting(figure)


def kill(table: DungeoneerTable, figure: Combatant, cause: int) -> None:
    figure.toughness = 0
    clear_conditions(figure)
    die(table, figure, cause)
    if ZOMBIES_COLLAPSE in table.delve.house_rules:
        for zombie in [f for f in table.friends(figure) if f.raised_by == figure.id]:
            table.say(zombie, "cannot outlast", figure)
            kill(table, zombie, cause)


def _take_hits(table: DungeoneerTable, figure: Combatant, hits: int, blow: bool) -> None:
    """Only a new low counts as progress in a fight, on either side, since wounds are healed."""
    if shrugs(table, figure):
        if WHOLE_BLOW not in table.delve.house_rules:
            figure.shrugged_in, hits = table.clock.turn, hits - 1
        elif blow:
            figure.shrugged_in, hits = table.clock.turn, 0
    figure.toughness = figure.toughness - hits if hits < figure.toughness else 0
    if figure.toughness < figure.lowest:
        figure.lowest = figure.toughness
        table.clock.note_harm()


def _die_or_wake(table: DungeoneerTable, figure: Combatant, cause: int) -> None:
    if not figure.toughness:
        kill(table, figure, cause)
    elif figure.asleep or figure.dormant:
        wake(table, figure)


SLEEPING_ON = "slumber"
"""The further turns of a sleeper who is left alone."""
FOR_GOOD = 1_000_000_000

_ENDINGS = {BLIND: "can see again", DAZE: "is dazed no longer"}


def wear_off(table: DungeoneerTable) -> None:
    """The spells whose last turn has gone by."""
    for figure in (*table.heroes, *table.monsters):
        if figure.active_spells:
            for spell in [c for c, last in figure.active_spells.items() if last < table.clock.turn]:
                _end(table, figure, spell)


def as_spells_begin(table: DungeoneerTable) -> None:
    """Sleep, Invisibility and Terrifying run from one spell phase to another."""
    for figure in (*table.heroes, *table.monsters):
        active_spells = figure.active_spells
        if not active_spells:
            continue
        if SLEEP in active_spells and _left_alone(table, figure):
            face = table.dice.roll(6, figure, "for turns asleep")
            log_duration(table, figure, "is left alone, and sleeps on", face, figure.unseen)
            del active_spells[SLEEP]
            active_spells[SLEEPING_ON] = table.clock.turn + face
        for spell in (SLEEP, SLEEPING_ON, INVISIBILITY, TERRIFYING):
            if active_spells.get(spell, FOR_GOOD) <= table.clock.turn:
                _end(table, figure, spell)


def needs_turns_counted(table: DungeoneerTable) -> bool:
    """Whether a spell or poison needs turns to be counted, though no monster is about."""
    for hero in table.heroes:
        sickens = hero.poisoned_by and "undead" not in hero.abilities
        if sickens or hero.asleep or INVISIBILITY in hero.active_spells:
            return True
    for monster in table.monsters:
        if SLEEP in monster.active_spells or INVISIBILITY in monster.active_spells:
            return True
    return False


def wake(table: DungeoneerTable, figure: Combatant) -> None:
    """Any attack or harm ends sleep, in time to strike back (DG-30)."""
    figure.active_spells.pop(SLEEP, None)
    figure.active_spells.pop(SLEEPING_ON, None)
    if figure.dormant:
        wake_up(table, figure)
    elif figure.asleep:
        figure.asleep = False
        update_spotting(figure)
        table.say(figure, "wakes")
        update_sight(table)


def _left_alone(table: DungeoneerTable, figure: Combatant) -> bool:
    areas = {table.board.areas[tile].first for tile in figure.tiles}
    return all(table.board.areas[t].first not in areas for f in table.foes(figure) for t in f.tiles)


def _end(table: DungeoneerTable, figure: Combatant, spell: str) -> None:
    del figure.active_spells[spell]
    if spell in (SLEEP, SLEEPING_ON):
        wake(table, figure)
    elif spell == INVISIBILITY:
        unhide(table, figure, "reappears")
    elif spell in _ENDINGS:
        update_spotting(figure)
        table.say(figure, _ENDINGS[spell])
