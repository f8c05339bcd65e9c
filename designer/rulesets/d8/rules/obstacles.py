"""Locks, traps and the designer's checks. Each is 2d8 and a stat against 10 (D8-03)."""

from designer.engine.board.features import Trap
from designer.engine.core.choices import Odds, Play
from designer.engine.core.figure import MONSTERS
from designer.engine.core.parts import DISARM, FIND_DOOR, FIND_TRAP, FORCE, PICK, Obstacles
from designer.engine.rules.traps import spring
from designer.model.base import Frozen
from designer.rulesets.d8.book.odds import TARGET
from designer.rulesets.d8.book.stats import CheckStats, DoorStats, LockStats, TrapStats
from designer.rulesets.d8.rules.harm import hurt
from designer.rulesets.d8.rules.rolls import Stake, check, odds_of, roll_d8, with_focus_and_load
from designer.rulesets.d8.rules.state import Bonus, D8Table, Fighter
from designer.text import a

_AIMS = {
    PICK: "to pick the lock",
    FORCE: "to force the door",
    DISARM: "to disarm the trap",
    FIND_DOOR: "to find a secret door",
    FIND_TRAP: "to find a trap",
}


class D8Obstacles(Obstacles[Fighter, D8Table]):
    queues_traps = True

    def odds(self, table: D8Table, hero: Fighter, verb: str, target: int) -> Odds:
        return odds_of(_modifiers(table, hero, verb, target), _AIMS[verb])

    def attempt(self, table: D8Table, hero: Fighter, verb: str, target: int) -> Play[bool]:
        bonuses, secret = _modifiers(table, hero, verb, target), verb in (FIND_DOOR, FIND_TRAP)
        if secret and table.state.luck_on_search:
            bonuses = (*bonuses, ("Luck", table.state.luck_on_search))
        stake: Stake = "disarm" if verb == DISARM else None
        result = yield from check(table, hero, bonuses, _AIMS[verb], stake, secret=secret)
        if verb == DISARM and result <= table.settings.fumble:
            yield from spring(table, table.known.traps[target], hero)
        return result >= TARGET

    def spring(self, table: D8Table, trap: Trap, hero: Fighter) -> Play[None]:
        stats = trap.stats
        assert isinstance(stats, TrapStats)
        if not hero.helpless:
            bonuses = with_focus_and_load(table, hero, hero.stat("Guile"), ("trap", stats.dodge))
            aim = "to land softly" if trap.pit else "to dodge"
            if (yield from check(table, hero, bonuses, aim, stats)) >= TARGET:
                return
        roll = roll_d8(table, hero, "for the trap’s damage", stats.dice)
        hurt(table, hero, roll._replace(side=MONSTERS), trap.id)

    def check(self, table: D8Table, hero: Fighter, stats: Frozen) -> Play[bool]:
        assert isinstance(stats, CheckStats)
        stat = hero.stat(stats.stat)
        bonuses = with_focus_and_load(table, hero, stat, ("difficulty", stats.modifier))
        name = stats.stat if stats.is_another else stat[0]
        aim = f"to pass {a(name)} check"
        return (yield from check(table, hero, bonuses, aim, "event")) >= TARGET


def _modifiers(table: D8Table, hero: Fighter, verb: str, target: int) -> tuple[Bonus, ...]:
    stat, difficulty = "Senses", table.settings.secret_door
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
    return with_focus_and_load(table, hero, hero.stat(stat), ("difficulty", difficulty))
