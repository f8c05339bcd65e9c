"""The rulebook has no traps, locks or secrets. Ours are each faced as a monster is."""

from designer.engine.decisions import Play
from designer.engine.features import Snare
from designer.engine.knacks import DISARM, FIND_DOOR, FORCE, PICK
from designer.engine.lines import a
from designer.rulesets.kazuhiko.contests import Trial, contest
from designer.rulesets.kazuhiko.figures import Creature, KazuhikoTable, numbers
from designer.rulesets.kazuhiko.gains import wound
from designer.rulesets.kazuhiko.stats import DoorStats, LockStats, TrapStats


def trial_of(table: KazuhikoTable, verb: str, target: int) -> Trial:
    if verb in (PICK, FORCE):
        lock, verdicts = table.locks[target], ("It opens", "It holds", "It holds")
        if verb == FORCE:
            assert isinstance(lock.door, DoorStats)
            return Trial(f"forces the {lock.name}", "strength", lock.door.strength, verdicts)
        assert isinstance(lock.stats, LockStats)
        return Trial(f"picks the {lock.name}’s lock", "will", lock.stats.will, verdicts)
    if verb == DISARM:
        trap, verdicts = table.traps[target], ("It is safe", "Not yet", "It goes off")
        stats = _stats(trap)
        return Trial(f"disarms the {trap.name}", "will", stats.score, verdicts, stats.harm)
    deed = f"looks for {'a secret door' if verb == FIND_DOOR else 'a trap'}"
    verdicts = ("Found", "Missed", "Missed")
    return Trial(deed, "will", numbers(table).secret_score, verdicts, secret=True)


def attempt(table: KazuhikoTable, hero: Creature, verb: str, target: int) -> Play[bool]:
    margin = yield from contest(table, hero, trial_of(table, verb, target))
    if margin < 0 and verb == DISARM:
        yield from spring(table, table.traps[target], hero)
    return margin > 0


def spring(table: KazuhikoTable, trap: Snare, hero: Creature) -> Play[None]:
    stats, verdicts = _stats(trap), ("Unhurt", "Unhurt", "Hurt")
    deed = f"sets off {a(trap.name)}, and resists"
    trial = Trial(deed, stats.attribute, stats.score, verdicts, stats.harm)
    if (yield from contest(table, hero, trial)) < 0:
        wound(table, hero, stats.harm, trap.id)


def _stats(trap: Snare) -> TrapStats:
    assert isinstance(trap.stats, TrapStats)
    return trap.stats
