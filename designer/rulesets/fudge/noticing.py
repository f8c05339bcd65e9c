"""What dwarves, elves and thieves notice in passing (FU-07, FU-10, FU-R20)."""

from collections.abc import Iterator
from weakref import WeakKeyDictionary

from designer.engine.board import Board
from designer.engine.events import SawTrap, Uncovered
from designer.engine.features import SECRET, Feature, Gate, Snare
from designer.engine.lines import FUDGE, Roll
from designer.engine.looking import reveal, uncover
from designer.engine.marching import together
from designer.engine.table import HEROES
from designer.engine.tiles import ROW, Tile, footprint
from designer.rulesets.fudge.events import Tried
from designer.rulesets.fudge.figures import Crawler, CrawlTable, able, crawl, numbers
from designer.rulesets.fudge.ladder import GOOD, RUNG
from designer.rulesets.fudge.rolls import LUCK, deed_of, roll, rung
from designer.rulesets.fudge.stats import TrapStats

_AIM = "to notice something"
_HIDING_PLACES: WeakKeyDictionary[Board, dict[Tile, list[Feature]]] = WeakKeyDictionary()


def notice(table: CrawlTable, walker: Crawler, tile: Tile) -> None:
    """On the march the whole party passes where its leader does."""
    glanced = crawl(table).glanced
    for secret in list(_secrets(table, tile)):
        for hero in [walker] if table.trouble else able(table):
            if (hero.id, secret.id) in glanced or not (test := _test(hero, secret)):
                continue
            if hero is not walker and not together(table, hero):
                continue
            glanced.add((hero.id, secret.id))
            if _glance(table, hero, *test):
                _find(table, hero, secret)
                break


def senses(table: CrawlTable, hero: Crawler, target: int) -> bool:
    """A search brings a hero close to every door and floor trap, so it has its one chance then."""
    board, glanced = table.board, crawl(table).glanced
    trap = board.traps.get(target)
    secret = trap if trap and not trap.on else board.doors.get(target)
    if isinstance(secret, Gate) and table.gates[secret.index] != SECRET:
        return False
    if not secret or (hero.id, target) in glanced or not (test := _test(hero, secret)):
        return False
    glanced.add((hero.id, target))
    return _glance(table, hero, *test)


def own_up(table: CrawlTable) -> None:
    """Failures are logged late, as a line in the log would halt the march and give them away."""
    missed = crawl(table).missed
    for hero, trait, needed, (bonus, *faces) in missed:
        rolled = Roll(tuple(faces), bonus, HEROES, FUDGE)
        table.tell(Tried(hero, deed_of(trait, _AIM), rolled, needed, private=True))
    missed.clear()


def _secrets(table: CrawlTable, tile: Tile) -> Iterator[Feature]:
    """Those within reach of a tile, and in view of it, that the party has yet to find."""
    board, reach = table.board, numbers(table).noticing
    if board not in _HIDING_PLACES:
        _HIDING_PLACES[board] = _hiding_places(board, reach)
    for secret in _HIDING_PLACES[board].get(tile, ()):
        if isinstance(secret, Gate):
            unknown = table.gates[secret.index] == SECRET
        elif isinstance(secret, Snare):
            unknown = secret.id not in table.traps and secret.id not in table.disarmed
            unknown &= not secret.on or secret.id in table.noticed
        else:
            unknown = secret.id not in table.noticed
        if unknown and not table.view(tile).isdisjoint(secret.tiles):
            yield secret


def _hiding_places(board: Board, reach: int) -> dict[Tile, list[Feature]]:
    """Every secret, under each tile from which it might be noticed."""
    doors = (door for door in board.doors.values() if board.first_states[door.index] == SECRET)
    stairs = (stairs for stairs in board.stairways.values() if stairs.hidden)
    places: dict[Tile, list[Feature]] = {}
    side = 2 * reach + 1
    for secret in (*doors, *stairs, *board.traps.values()):
        corners = (tile - reach * (ROW + 1) for tile in secret.tiles)
        for tile in {t for corner in corners for t in footprint(corner, (side, side))}:
            places.setdefault(tile, []).append(secret)
    return places


def _test(hero: Crawler, secret: Feature) -> tuple[str, int] | None:
    """The trait that it rolls, and what it needs."""
    if hero.helpless:
        return None
    if isinstance(secret, Snare) and secret.on:
        assert isinstance(secret.stats, TrapStats)
        return ("find_traps", RUNG[secret.stats.difficulty]) if "thief" in hero.gifts else None
    elven = "door-sense" in hero.gifts and isinstance(secret, Gate)
    return (LUCK, GOOD) if elven or "stone-sense" in hero.gifts else None


def _glance(table: CrawlTable, hero: Crawler, trait: str, needed: int) -> bool:
    rolled = roll(table, hero, _AIM, rung(table, hero, trait))
    if rolled.total < needed:
        crawl(table).missed.append((hero.id, trait, needed, [rolled.bonus, *rolled.faces]))
        return False
    table.tell(Tried(hero.id, deed_of(trait, _AIM), rolled, needed))
    return True


def _find(table: CrawlTable, hero: Crawler, secret: Feature) -> None:
    if isinstance(secret, Snare):
        table.traps[secret.id] = secret
        table.tell(SawTrap(hero.id, secret.id))
    elif isinstance(secret, Gate):
        table.tell(Uncovered(hero.id, "door"))
        reveal(table, secret)
    else:
        uncover(table, hero, frozenset(secret.tiles))
