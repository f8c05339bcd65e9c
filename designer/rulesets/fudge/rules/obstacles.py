"""Locks, doors, traps and checks, each one roll on a trait (FU-R17), and the secrets that
dwarves, elves and thieves notice in passing (FU-07, FU-10, FU-R20)."""

from collections.abc import Iterator
from weakref import WeakKeyDictionary

from designer.engine.board.board import Board
from designer.engine.board.features import SECRET, Door, Feature, Trap
from designer.engine.board.grid import Tile, footprint, offset
from designer.engine.core.choices import Odds
from designer.engine.core.figure import HEROES
from designer.engine.core.parts import DISARM, FIND_DOOR, FIND_TRAP, FORCE, PICK, Obstacles
from designer.engine.rules.perception import reveal, spot_trap, uncover
from designer.engine.rules.routes import together
from designer.model.base import Frozen
from designer.rulebook.dice import Roll
from designer.rulesets.fudge.book.odds import GOOD, RUNG, SIDES
from designer.rulesets.fudge.book.stats import CheckStats, DoorStats, LockStats, TrapStats
from designer.rulesets.fudge.rules.attack import trap_attack
from designer.rulesets.fudge.rules.rolls import (
    LUCK,
    check,
    check_odds,
    log_check,
    roll,
    rung,
    stealth_check,
    stealth_odds,
)
from designer.rulesets.fudge.rules.state import FudgeFigure, FudgeTable, able_heroes

_Test = tuple[str, int]
"""The trait that a hero would roll, and what it needs."""
_NOTICING = "to notice something"
_HIDING_PLACES: WeakKeyDictionary[Board, dict[Tile, list[Feature]]] = WeakKeyDictionary()
_AIMS = {
    PICK: "to pick the lock",
    FORCE: "to break the door down",
    DISARM: "to remove the trap",
    FIND_DOOR: "to find a secret door",
    FIND_TRAP: "to find a trap",
}


def notice(table: FudgeTable, hero: FudgeFigure, tile: Tile) -> None:
    """Roll for the secrets near a tile. On the march, everybody passes where the leader does."""
    for secret in list(_secrets(table, tile)):
        for passer in [hero] if table.in_fight else able_heroes(table):
            test = _noticing_test(table, passer, secret)
            if not test or not (passer is hero or together(table, passer)):
                continue
            if _roll_to_notice(table, passer, secret, test):
                _find(table, passer, secret)
                break


def _notices_in_search(table: FudgeTable, hero: FudgeFigure, target: int) -> bool:
    """Use a hero's one chance to notice a door or floor trap, which a search brings it close to."""
    trap = table.board.traps.get(target)
    secret = trap if trap and not trap.on else table.board.doors.get(target)
    if not secret or (isinstance(secret, Door) and table.door_states[secret.index] != SECRET):
        return False
    test = _noticing_test(table, hero, secret)
    return test is not None and _roll_to_notice(table, hero, secret, test)


def log_misses(table: FudgeTable) -> None:
    """Log the failed rolls to notice. Logging them at once would halt the march, and so tell."""
    unlogged_misses = table.state.unlogged_misses
    for hero, trait, needed, (bonus, *faces) in unlogged_misses:
        rolled = Roll(tuple(faces), bonus, HEROES, SIDES, signs=True)
        log_check(table, table.figures[hero], trait, _NOTICING, rolled, needed, private=True)
    unlogged_misses.clear()


def _secrets(table: FudgeTable, tile: Tile) -> Iterator[Feature]:
    """The secrets within reach of a tile, and in view of it, that the party has yet to find."""
    board, reach = table.board, table.settings.noticing
    if board not in _HIDING_PLACES:
        _HIDING_PLACES[board] = _hiding_places(board, reach)
    for secret in _HIDING_PLACES[board].get(tile, ()):
        if isinstance(secret, Door):
            unknown = table.door_states[secret.index] == SECRET
        elif isinstance(secret, Trap):
            unknown = secret.id not in table.known.traps and secret.id not in table.disarmed
            unknown &= not secret.on or secret.id in table.known.noticed
        else:
            unknown = secret.id not in table.known.noticed
        if unknown and not table.view(tile).isdisjoint(secret.tiles):
            yield secret


def _hiding_places(board: Board, reach: int) -> dict[Tile, list[Feature]]:
    """Every secret, under each tile from which it might be noticed."""
    doors = (door for door in board.doors.values() if board.first_states[door.index] == SECRET)
    stairs = (stairs for stairs in board.stairways.values() if stairs.hidden)
    places: dict[Tile, list[Feature]] = {}
    side = 2 * reach + 1
    for secret in (*doors, *stairs, *board.traps.values()):
        corners = (tile - offset(reach, reach) for tile in secret.tiles)
        for tile in {t for corner in corners for t in footprint(corner, (side, side))}:
            places.setdefault(tile, []).append(secret)
    return places


def _noticing_test(table: FudgeTable, hero: FudgeFigure, secret: Feature) -> _Test | None:
    """`None` for a hero who cannot notice it, or has had its one chance."""
    if hero.helpless or (hero.id, secret.id) in table.state.noticing_tried:
        return None
    if isinstance(secret, Trap) and secret.on:
        assert isinstance(secret.stats, TrapStats)
        return ("find_traps", RUNG[secret.stats.difficulty]) if "thief" in hero.abilities else None
    elven = "door-sense" in hero.abilities and isinstance(secret, Door)
    return (LUCK, GOOD) if elven or "stone-sense" in hero.abilities else None


def _roll_to_notice(table: FudgeTable, hero: FudgeFigure, secret: Feature, test: _Test) -> bool:
    table.state.noticing_tried.add((hero.id, secret.id))
    trait, needed = test
    rolled = roll(table, hero, _NOTICING, rung(table, hero, trait), secret=True)
    if rolled.total < needed:
        table.state.unlogged_misses.append((hero.id, trait, needed, [rolled.bonus, *rolled.faces]))
        return False
    log_check(table, hero, trait, _NOTICING, rolled, needed, private=False)
    return True


def _find(table: FudgeTable, hero: FudgeFigure, secret: Feature) -> None:
    if isinstance(secret, Trap):
        spot_trap(table, hero, secret)
    elif isinstance(secret, Door):
        table.credit(hero, "find")
        table.say(hero, "comes upon the hidden door")
        reveal(table, secret)
    else:
        uncover(table, hero, frozenset(secret.tiles))


class FudgeObstacles(Obstacles[FudgeFigure, FudgeTable]):
    search_turns = 10
    everybody_searches = True
    look_round = False
    spring = staticmethod(trap_attack)
    notice = staticmethod(notice)

    def odds(self, table: FudgeTable, hero: FudgeFigure, verb: str, target: int) -> Odds | None:
        test = _test(table, hero, verb, target)
        return check_odds(table, hero, *test, _AIMS[verb]) if test else None

    def attempt(self, table: FudgeTable, hero: FudgeFigure, verb: str, target: int) -> bool:
        test = _test(table, hero, verb, target)
        secret = verb in (FIND_DOOR, FIND_TRAP)
        if secret and _notices_in_search(table, hero, target):
            return True
        return test is not None and check(table, hero, *test, _AIMS[verb], secret)

    def check(self, table: FudgeTable, hero: FudgeFigure, stats: Frozen) -> bool:
        assert isinstance(stats, CheckStats)
        return check(table, hero, stats.trait, RUNG[stats.needs], "")

    def sneaking_odds(self, table: FudgeTable, hero: FudgeFigure) -> Odds | None:
        able = "thief" in hero.abilities
        return stealth_odds(table, hero, "move_silently", "to go unnoticed") if able else None

    def sneak(self, table: FudgeTable, hero: FudgeFigure) -> bool:
        return stealth_check(table, hero, "move_silently")


def _test(table: FudgeTable, hero: FudgeFigure, verb: str, target: int) -> _Test | None:
    thief = "thief" in hero.abilities
    if verb in (PICK, FORCE):
        lock = table.board.locks[target]
        assert isinstance(lock.stats, LockStats)
        if lock.stats.magical:
            return None
        if verb == FORCE:
            return ("strength", RUNG[lock.door.force]) if isinstance(lock.door, DoorStats) else None
        return ("open_locks", RUNG[lock.stats.pick]) if thief else None
    if thief and verb != FIND_DOOR and target:
        stats = table.board.traps[target].stats
        assert isinstance(stats, TrapStats)
        return "find_traps", RUNG[stats.difficulty]
    return None if verb == DISARM else ("wisdom", RUNG[table.settings.search])
