"""Locks, traps and the designer's checks. Each is 2d8 and a stat against 10 (D8-03)."""

from dataclasses import dataclass

from designer.engine.decisions import Odds, Play
from designer.engine.deeds import Leave
from designer.engine.events import Did
from designer.engine.features import Snare
from designer.engine.knacks import DISARM, FIND_DOOR, FIND_TRAP, FORCE, PICK, Knacks
from designer.engine.lines import Roll, a
from designer.engine.table import EXPLORING, MONSTERS
from designer.engine.walking import spring
from designer.model.base import Frozen
from designer.model.saved import saved
from designer.rulesets.d8.chances import D8, TARGET
from designer.rulesets.d8.figures import D8Table, Fighter, Part, numbers
from designer.rulesets.d8.harm import hurt
from designer.rulesets.d8.reflexes import VITAL
from designer.rulesets.d8.rolls import check, d8s, odds_of, with_own
from designer.rulesets.d8.stats import CheckStats, DoorStats, LockStats, TrapStats

_AIMS = {
    PICK: "to pick the lock",
    FORCE: "to force the door",
    DISARM: "to disarm the trap",
    FIND_DOOR: "to find a secret door",
    FIND_TRAP: "to find a trap",
}


@dataclass(slots=True)
class Mishaps:
    sprung: list[tuple[int, int]] = saved("sprung", list)
    """Traps set off on the march, and by whom. They are rolled once the party has halted, as
    nobody can be asked about Luck while friends are still passing through each other."""


class Obstacles(Knacks[Fighter]):
    state_type = Mishaps

    def knack(self, table: D8Table, hero: Fighter, verb: str, target: int) -> Odds:
        return odds_of(_modifiers(table, hero, verb, target), _AIMS[verb])

    def attempt(self, table: D8Table, hero: Fighter, verb: str, target: int) -> Play[bool]:
        parts, secret = _modifiers(table, hero, verb, target), verb in (FIND_DOOR, FIND_TRAP)
        result = yield from check(table, hero, parts, _AIMS[verb], secret=secret)
        if verb == DISARM and result <= numbers(table).fumble:
            yield from spring(table, table.traps[target], hero)
        return result >= TARGET

    def spring(self, table: D8Table, trap: Snare, hero: Fighter) -> Play[None]:
        words = "falls into a pit" if trap.pit else f"sets off {a(trap.name)}"
        table.tell(Did(hero.id, words, notable=True))
        if table.phase == EXPLORING and (not trap.on or trap.id in table.board.doors):
            table.state.sprung.append((trap.id, hero.id))
        else:
            yield from _suffer(table, trap, hero)

    def interlude(self, table: D8Table) -> Play[None] | None:
        return _settle_traps(table) if table.state.sprung else None

    def check(self, table: D8Table, hero: Fighter, stats: Frozen) -> Play[bool]:
        assert isinstance(stats, CheckStats)
        stat = hero.stat(stats.stat)
        parts = with_own(table, hero, stat, ("difficulty", stats.modifier))
        name = stats.stat if stats.is_another else stat[0]
        return (yield from check(table, hero, parts, f"to pass {a(name)} check", 2)) >= TARGET


class LeaveAlive(Leave):
    """A trap on the last few squares still has its say."""

    def do(self, table: D8Table, target: int) -> Play[None]:
        yield from _settle_traps(table)
        if not table.trouble:
            yield from super().do(table, target)


def _settle_traps(table: D8Table) -> Play[None]:
    while table.state.sprung:
        trap, hero = table.state.sprung.pop(0)
        if table.figures[hero].tiles:
            yield from _suffer(table, table.board.traps[trap], table.figures[hero])


def _suffer(table: D8Table, trap: Snare, hero: Fighter) -> Play[None]:
    stats = trap.stats
    assert isinstance(stats, TrapStats)
    if not hero.helpless:
        parts = with_own(table, hero, hero.stat("Guile"), ("trap", stats.dodge))
        aim = "to land softly" if trap.pit else "to dodge"
        worth = VITAL if hero.luck < D8 * stats.dice else 4 * stats.dice
        if (yield from check(table, hero, parts, aim, worth)) >= TARGET:
            return
    roll = Roll(d8s(table, hero, "for the trap’s damage", stats.dice), 0, MONSTERS, D8)
    hurt(table, hero, roll, trap.id)


def _modifiers(table: D8Table, hero: Fighter, verb: str, target: int) -> list[Part]:
    stat, difficulty = "Senses", numbers(table).secret_door
    if verb == PICK:
        lock = table.board.locks[target].stats
        assert isinstance(lock, LockStats)
        stat, difficulty = "Guile", lock.pick
    elif verb == FORCE:
        door = table.board.locks[target].door
        assert isinstance(door, DoorStats)
        stat, difficulty = "Thews", door.force
    elif verb != FIND_DOOR and target:
        trap = table.board.traps[target].stats
        assert isinstance(trap, TrapStats)
        stat, difficulty = ("Guile", trap.disarm) if verb == DISARM else ("Senses", trap.find)
    return with_own(table, hero, hero.stat(stat), ("difficulty", difficulty))
