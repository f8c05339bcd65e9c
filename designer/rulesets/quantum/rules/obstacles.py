"""Locks, doors, traps and checks. Each is one throw, and the targets are ours (QD-R18)."""

from designer.engine.board.features import Trap
from designer.engine.core.choices import Odds, Play
from designer.engine.core.parts import DISARM, FIND_DOOR, FIND_TRAP, FORCE, PICK, Obstacles
from designer.engine.rules.traps import spring
from designer.model.base import Frozen
from designer.rulesets.quantum.book.odds import damage_dice
from designer.rulesets.quantum.book.stats import CheckStats, DoorStats, LockStats, TrapStats
from designer.rulesets.quantum.rules.harm import hurt, roll_damage
from designer.rulesets.quantum.rules.rolls import Throw, make_throw, passes, roll_throw, skill_throw
from designer.rulesets.quantum.rules.state import Fighter, QuantumTable, Stake

_FUMBLE = 4
"""A total of this or less sets off the trap that was being disarmed."""


class QuantumObstacles(Obstacles[Fighter, QuantumTable]):
    queues_traps = True

    def odds(self, table: QuantumTable, hero: Fighter, verb: str, target: int) -> Odds | None:
        return _throw(table, hero, verb, target).odds

    def attempt(self, table: QuantumTable, hero: Fighter, verb: str, target: int) -> Play[bool]:
        throw = _throw(table, hero, verb, target)
        if verb in (FIND_DOOR, FIND_TRAP):
            # To offer a reroll would give away that there is something to find.
            return roll_throw(table, throw, secret=True).total >= throw.need
        roll = yield from make_throw(table, throw, Stake.MEDIUM if verb == DISARM else Stake.LOW)
        if verb == DISARM and roll.total <= _FUMBLE and roll.total < throw.need:
            yield from spring(table, table.known.traps[target], hero)
        return roll.total >= throw.need

    def sneaking_odds(self, table: QuantumTable, hero: Fighter) -> Odds | None:
        return _sneaking(table, hero).odds

    def sneak(self, table: QuantumTable, hero: Fighter) -> Play[bool]:
        return passes(table, _sneaking(table, hero))

    def spring(self, table: QuantumTable, trap: Trap, hero: Fighter) -> Play[None]:
        stats = trap.stats
        assert isinstance(stats, TrapStats)
        dice = damage_dice(stats.damage)
        doing = "tries to land well" if trap.pit else "tries to dodge"
        throw = skill_throw(table, hero, "physical", stats.dodge, doing, "to escape harm")
        stake = Stake.HIGH if dice.chance(hero.stamina) >= 0.5 else Stake.MEDIUM
        if not (yield from passes(table, throw, stake)):
            damage = yield from roll_damage(table, None, hero, dice, f"the {trap.name}")
            hero.needs_rest = True
            yield from hurt(table, hero, damage, trap.id)

    def check(self, table: QuantumTable, hero: Fighter, stats: Frozen) -> Play[bool]:
        assert isinstance(stats, CheckStats)
        name = stats.skill.title()
        throw = skill_throw(table, hero, stats.skill, stats.target, f"throws {name}", f"for {name}")
        return (yield from passes(table, throw))


def _sneaking(table: QuantumTable, hero: Fighter) -> Throw:
    """Anybody may try, and the dark is no hindrance."""
    need, doing = table.settings.task, "tries to keep quiet"
    return skill_throw(table, hero, "stealth", need, doing, "to go unnoticed", by_sight=False)


def _throw(table: QuantumTable, hero: Fighter, verb: str, target: int) -> Throw:
    board = table.board
    if verb in (FIND_DOOR, FIND_TRAP):
        need, trap = table.settings.task, board.traps.get(target) if verb == FIND_TRAP else None
        if trap and isinstance(trap.stats, TrapStats):
            need = trap.stats.find
        helped = "Stonework" if "dwarf" in hero.traits else ""
        return skill_throw(table, hero, "craft", need, "searches", "to find", help_from=helped)
    if verb == FORCE:
        lock = board.locks[target]
        assert isinstance(lock.door, DoorStats)
        doing = f"heaves at the {lock.name}"
        return skill_throw(table, hero, "physical", lock.door.force, doing, "to force it")
    helped = "Burglar" if "burglar" in hero.traits else ""
    stats = (board.locks if verb == PICK else board.traps)[target].stats
    if isinstance(stats, LockStats):
        need, doing = stats.pick, "tries to pick the lock"
        return skill_throw(table, hero, "stealth", need, doing, "to pick it", help_from=helped)
    assert isinstance(stats, TrapStats)
    doing = f"tries to disarm the {board.traps[target].name}"
    return skill_throw(table, hero, "craft", stats.disarm, doing, "to disarm it", help_from=helped)
