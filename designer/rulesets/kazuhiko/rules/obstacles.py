"""Traps, locks, secrets and checks. The rulebook has none, so each is a contest like a fight."""

from designer.engine.board.features import Trap
from designer.engine.core.choices import Odds, Play
from designer.engine.core.parts import DISARM, FIND_DOOR, FIND_TRAP, FORCE, PICK, Obstacles
from designer.model.base import Frozen
from designer.rulesets.kazuhiko.book.stats import CheckStats, DoorStats, LockStats, TrapStats
from designer.rulesets.kazuhiko.rules.harm import wound
from designer.rulesets.kazuhiko.rules.rolls import Contest, roll_contest
from designer.rulesets.kazuhiko.rules.rooms import step_on
from designer.rulesets.kazuhiko.rules.state import Creature, KazuhikoTable
from designer.text import a

_ODDS_WORDS = {DISARM: "to disarm it", FIND_DOOR: "to find a secret", FIND_TRAP: "to find a trap"}


class KazuhikoObstacles(Obstacles[Creature, KazuhikoTable]):
    notice = staticmethod(step_on)

    def odds(self, table: KazuhikoTable, hero: Creature, verb: str, target: int) -> Odds:
        win, _, lose = obstacle_contest(table, verb, target).chances(table, hero)
        risk = (f"{lose:.0%} to set it off",) if verb == DISARM else ()
        return Odds(win, _ODDS_WORDS.get(verb, "to open it"), risk)

    def attempt(self, table: KazuhikoTable, hero: Creature, verb: str, target: int) -> Play[bool]:
        margin = yield from roll_contest(table, hero, obstacle_contest(table, verb, target))
        if margin < 0 and verb == DISARM:
            yield from self.spring(table, table.known.traps[target], hero)
        return margin > 0

    def spring(self, table: KazuhikoTable, trap: Trap, hero: Creature) -> Play[None]:
        stats, verdicts = trap.stats, ("Unhurt", "Unhurt", "Hurt")
        assert isinstance(stats, TrapStats)
        doing = f"sets off {a(trap.name)}, and resists"
        contest = Contest(doing, stats.attribute, stats.score, verdicts, stats.harm)
        if (yield from roll_contest(table, hero, contest)) < 0:
            wound(table, hero, stats.harm, trap.id)

    def check(self, table: KazuhikoTable, hero: Creature, stats: Frozen) -> Play[bool]:
        assert isinstance(stats, CheckStats)
        contest = Contest("is tested", stats.attribute, stats.score, ("Passes", "Fails", "Fails"))
        return (yield from roll_contest(table, hero, contest)) > 0


def obstacle_contest(table: KazuhikoTable, verb: str, target: int) -> Contest:
    if verb in (PICK, FORCE):
        lock, verdicts = table.known.locks[target], ("It opens", "It holds", "It holds")
        if verb == FORCE:
            assert isinstance(lock.door, DoorStats)
            return Contest(f"forces the {lock.name}", "strength", lock.door.strength, verdicts)
        assert isinstance(lock.stats, LockStats)
        return Contest(f"picks the {lock.name}’s lock", "will", lock.stats.will, verdicts)
    if verb == DISARM:
        trap, verdicts = table.known.traps[target], ("It is safe", "Not yet", "It goes off")
        stats = trap.stats
        assert isinstance(stats, TrapStats)
        return Contest(f"disarms the {trap.name}", "will", stats.score, verdicts, stats.harm)
    doing = "looks for a secret door" if verb == FIND_DOOR else "looks for a trap"
    verdicts = ("Found", "Missed", "Missed")
    return Contest(doing, "will", table.settings.secret_score, verdicts, secret=True)
