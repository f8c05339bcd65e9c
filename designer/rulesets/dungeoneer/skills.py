"""Kicking doors, picking locks and disarming traps."""

from designer.engine.decisions import Odds, Option, Play
from designer.engine.deeds import option_on
from designer.engine.features import Lock
from designer.engine.locks import disarm, unlock
from designer.engine.looking import spotter_among
from designer.engine.walking import open_door
from designer.rulesets.dungeoneer.figures import Combatant, DungeoneerTable
from designer.rulesets.dungeoneer.gear_events import Tried
from designer.rulesets.dungeoneer.harm import hurt, poison, trap_stats
from designer.rulesets.dungeoneer.kit import held, item_stats
from designer.rulesets.dungeoneer.sneaking import seen_at_work
from designer.rulesets.dungeoneer.stats import DoorStats, LockStats

KICK, PICK, DISARM, SEARCH = "kick", "pick", "disarm", "search"
ABILITY = {
    KICK: "kick-down-doors",
    PICK: "open-locks",
    DISARM: "disarm-traps",
    SEARCH: "find-secret-doors",
}
_WHY = {KICK: "to kick the door", PICK: "to pick the lock", DISARM: "to disarm the trap"}


def targets(table: DungeoneerTable, verb: str) -> list[int]:
    """The known locks or traps that a skill works on. A hole cannot be disarmed."""
    if verb == DISARM:
        return [trap.id for trap in table.traps.values() if not trap.pit]
    return [lock.id for lock in table.locks.values() if verb == PICK or lock.door is not None]


def to_beat(table: DungeoneerTable, verb: str, target: int) -> int:
    if verb == DISARM:
        return trap_stats(table.board.traps[target]).disarm
    lock = table.board.locks[target]
    stats = lock.door if verb == KICK else lock.stats
    assert isinstance(stats, DoorStats | LockStats)
    return stats.strength if isinstance(stats, DoorStats) else stats.pick


def bonus(table: DungeoneerTable, hero: Combatant, verb: str) -> int:
    """Attack and training, and for a lock the best of its lockpicks (DG-83)."""
    own = hero.training.count(ABILITY[verb]) + (0 if verb == SEARCH else hero.attack)
    return own + _lockpicks(table, hero) if verb == PICK else own


def expert(table: DungeoneerTable, verb: str) -> Combatant | None:
    """The best in the party. Between equals, the one who can better afford to fail."""
    ability = ABILITY[verb]
    able = [hero for hero in table.heroes if ability in hero.abilities]
    if len(able) < 2:
        return able[0] if able else None
    fit = [hero for hero in able if hero.toughness > 1] if verb == DISARM else able
    return max(fit or able, key=lambda hero: (bonus(table, hero, verb), hero.toughness))


def chance(table: DungeoneerTable, hero: Combatant, verb: str, target: int) -> float:
    return min(max(6 + bonus(table, hero, verb) - to_beat(table, verb, target), 0), 6) / 6


def offer(table: DungeoneerTable, hero: Combatant, verb: str, target: int) -> Option:
    thing = table.traps[target] if verb == DISARM else table.locks[target]
    roll, over = f"1D6{bonus(table, hero, verb):+d}", to_beat(table, verb, target)
    details = [
        f"{hero.name} rolls {roll} to beat {over}",
        *filter(None, [_aids(table, hero, verb)]),
    ]
    if verb == DISARM:
        details.append("Failing costs one hit")
    odds = Odds(chance(table, hero, verb, target), "to succeed", tuple(details))
    label = f"{verb.capitalize()} the {thing.name}"
    if verb == PICK and isinstance(thing, Lock):
        label += "’s lock"
    return option_on(table, verb, thing, label, odds)


def attempt(table: DungeoneerTable, hero: Combatant, verb: str, target: int) -> Play[bool]:
    """1D6 + Attack must beat the door, the lock or the trap (DG-14, DG-46, DG-48)."""
    face, added = table.dice.roll(6, hero, _WHY[verb]), bonus(table, hero, verb)
    over = to_beat(table, verb, target)
    table.tell(Tried(hero.id, verb, target, face, added, over, _aids(table, hero, verb)))
    if face + added <= over:
        if verb == DISARM:
            hurt(table, hero, target, "the trap")
            if trap_stats(table.traps[target]).poisoned:
                poison(table, hero, target)
        return False
    if verb == DISARM:
        disarm(table, target)
    else:
        unlock(table, target)
    if verb == KICK:
        spotter = spotter_among(table, [hero] if table.trouble else table.heroes)
        yield from open_door(table, hero, table.board.doors[target], spotter, quietly=True)
        if hero.tiles:
            seen_at_work(table, hero)
    return True


def _lockpicks(table: DungeoneerTable, hero: Combatant) -> int:
    return max((item_stats(table, item).locks for item in held(hero)), default=0)


def _aids(table: DungeoneerTable, hero: Combatant, verb: str) -> str:
    aids = {
        "training": hero.training.count(ABILITY[verb]),
        "lockpicks": _lockpicks(table, hero) if verb == PICK else 0,
    }
    named = " and ".join(f"{amount:+d} for {name}" for name, amount in aids.items() if amount)
    return named and f"That counts {named}"
