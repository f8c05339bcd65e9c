"""The tactics of exploring, for any game: what a party out of trouble does next.

They read only what the party has seen and noticed, and change nothing.
"""

from collections.abc import Collection, Iterator
from itertools import chain
from typing import NamedTuple

from designer.engine.board import Area
from designer.engine.decisions import Choice
from designer.engine.deeds import Carry, Fight, GiveUp, Leave, Loot, Open, Rummage, Unlock, spots_by
from designer.engine.entrance import exits
from designer.engine.features import Lock, Snare
from designer.engine.lines import listed
from designer.engine.locks import has_key
from designer.engine.survey import Routes, Survey
from designer.engine.table import AnyTable, Figure
from designer.engine.tiles import Tile, storey_of
from designer.engine.triggers import curiosities
from designer.engine.trouble import PATIENCE

MARCH = "march"

Errand = tuple[Collection[Tile], Choice | None]
"""Where to go, and what to do there. With nothing to do, going there is the errand."""

_A_FORK = 8
"""A way on is considered if it is no more than so many steps beyond the nearest."""
_SEARCHES = {"cautious": 2, "standard": 1, "reckless": 1}
"""How often a room is searched before the party moves on. No wall is searched more than twice."""


def next_errand(table: AnyTable, routes: Routes) -> Choice:
    rules, quest = table.delve.rules, table.delve.quest
    if (rest := rules.recovery(table)) and table.tries.get(rest[:2], 0) < table.delve.turn_cap:
        return rest
    for friend in Carry().targets(table):
        carry = Choice(Carry.verb, friend)
        if _worth_trying(table, carry) and routes.path(_spots(table, carry)) is not None:
            return carry
    enough = table.retreating or rules.battered(table) or rules.short_of_light(table)
    if not enough and (
        errand := _errand(table, routes, quest.kind != "clear" and quest.met(table))
    ):
        return errand
    way_out = routes.path(exits(table))
    if way_out is None:
        return _errand(table, routes, False) or Choice(GiveUp.verb)
    if table.tries.get((Leave.verb, 0), 0) >= PATIENCE:
        return Choice(GiveUp.verb)
    return _clearing(table, way_out) or Choice(Leave.verb)


class Reason(NamedTuple):
    """Why a party goes home."""

    words: str
    driven_off: bool = False
    feared: int = 0


def reason_to_leave(table: AnyTable, routes: Routes) -> Reason:
    """It has no words if the tactics would have gone on."""
    rules = table.delve.rules
    if table.delve.quest.met(table):
        return Reason("It has done what it came for")
    if rules.battered(table):
        return Reason(rules.complaint(table), driven_off=True)
    if rules.short_of_light(table):
        return Reason("Its light is running out" if table.light else "It has no light left")
    if _errand(table, routes, False):
        return Reason("")
    if feared := _feared(table):
        names = listed(monster.name for monster in feared)
        return Reason(f"It dares not take on {names}", driven_off=True, feared=feared[0].id)
    return Reason("It can find no way to go on")


def _feared(table: AnyTable) -> list[Figure]:
    return [m for m in table.monsters if m.last_seen and not table.delve.rules.dares(table, m)]


def _errand(table: AnyTable, routes: Routes, homeward: bool) -> Choice | None:
    """Finish with what is at hand, then push on, then take risks, then look again for secrets."""
    if approach := table.delve.approach:
        return _in_encounter(table, routes, approach.area)
    lairs = {tile for m in _feared(table) for tile in table.board.areas[m.last_seen].tiles}
    if lairs:
        routes = Routes(table, table.heroes[0].tile, lairs)
    spoils = list(_spoils(table))
    if found := _nearest(table, routes.safe, spoils):
        return found
    if homeward:
        return None
    here = table.board.areas[table.heroes[0].tile]
    if here.first in lairs:
        return None
    unsearched = here.room and table.visited.get(here.first, 0) < _SEARCHES[table.delve.tactics]
    if unsearched and here.tiles <= table.seen and (search := _search(table, here.first)):
        return search
    onward = list(_onward(table))
    if table.stairways and table.delve.rules.lingers(table):
        landings = {stairs.leads_to for stairs in table.stairways.values()}
        shunned = lairs | {t for t in landings if storey_of(t) != storey_of(here.first)}
        level = Survey(table, table.heroes[0].tile, shunned=shunned)
        if found := _nearest(table, level, onward, explore=True):
            return found
    if found := _nearest(table, routes.safe, onward, explore=True):
        unseen = found.verb == MARCH and found.target not in table.seen
        at_a_fork = unseen and here.room and found.target not in here.tiles
        return _on_a_whim(table, routes.safe) if at_a_fork else found
    needed = not table.delve.quest.met(table)
    resorts = (_last_resorts, _searching_rooms, _searching_passages, _rummaging) if needed else ()
    for errands in chain([spoils + onward], (list(resort(table)) for resort in resorts)):
        if found := _nearest(table, routes.bold, errands, explore=True):
            path = routes.path(_spots(table, found)) or []
            if clearing := _clearing(table, path):
                return clearing
            if needed or not _traps_on(table, path):
                return found
    return None


def _on_a_whim(table: AnyTable, survey: Survey) -> Choice:
    """Any of the ways on that are near. Players do not all take the same door."""
    ways: dict[Tile, Choice] = {}
    spare = _A_FORK
    for layer in survey.layers():
        for tile in sorted(layer - table.seen):
            if _worth_trying(table, Choice(MARCH, tile)):
                ways.setdefault(table.board.areas[tile].first, Choice(MARCH, tile))
        spare -= bool(ways)
        if not spare:
            break
    return list(ways.values())[table.whim % len(ways)]


def _in_encounter(table: AnyTable, routes: Routes, room: Area) -> Choice | None:
    """Only the one room matters: its monsters, then its far corners, then its hiding places."""
    stages: list[list[Errand]] = [list(_hunting(table)), [(room.tiles - table.seen, None)]]
    if (rummage := _rummage(table, room.first)) and rummage[:2] not in table.tries:
        stages.append([(room.tiles, rummage if room.first in table.visited else None)])
    for errands in stages:
        if found := _nearest(table, routes.safe, errands) or _nearest(table, routes.bold, errands):
            return found
    return None


def _nearest(
    table: AnyTable, survey: Survey, errands: list[Errand], explore: bool = False
) -> Choice | None:
    if not errands and not explore:
        return None
    for depth, layer in enumerate(survey.layers()):
        for spots, choice in errands:
            if not layer.isdisjoint(spots) and (choice or depth):
                choice = choice or Choice(MARCH, min(layer.intersection(spots)))
                if _worth_trying(table, choice):
                    return choice
        if explore and not layer <= table.seen:
            for tile in sorted(layer - table.seen):
                if _worth_trying(table, Choice(MARCH, tile)):
                    return Choice(MARCH, tile)
    return None


def _worth_trying(table: AnyTable, choice: Choice | None) -> bool:
    return choice is not None and table.tries.get(choice[:2], 0) < PATIENCE


def _spots(table: AnyTable, choice: Choice) -> Collection[Tile]:
    if choice.verb == MARCH:
        return (choice.target,)
    return table.delve.deeds[choice.verb].spots(table, choice.target)


def _spoils(table: AnyTable) -> Iterator[Errand]:
    if table.board.cues:
        yield from ((_spots(table, choice), choice) for choice in curiosities(table))
    for hoard in table.hoards.values():
        if hoard.picked_over:
            continue
        choice = _disarming(table, hoard.id)
        if not choice and hoard.id in table.traps and table.delve.tactics == "cautious":
            continue
        if not choice and hoard.id in table.locks:
            choice = _unlocking(table, table.locks[hoard.id])
        elif not choice and hoard.id in table.delve.deeds[Loot.verb].targets(table):
            choice = Choice(Loot.verb, hoard.id)
        if choice:
            yield spots_by(table, hoard), choice


def _hunting(table: AnyTable) -> Iterator[Errand]:
    for monster in table.monsters:
        if monster.last_seen:
            tiles = monster.tiles if monster.in_sight else (monster.last_seen,)
            ring = table.board.ring(tiles, table.gates)
            at_hand = monster.in_sight and table.heroes[0].tile in ring
            yield ring, Choice(Fight.verb, monster.id) if at_hand else None


def _onward(table: AnyTable) -> Iterator[Errand]:
    board = table.board
    yield from _hunting(table)
    for room in table.glimpsed.values():
        yield board.areas[room.tiles[0]].tiles, None
    for trap in table.traps.values():
        in_the_way = trap.id in board.doors or not (trap.on or board.areas[trap.tiles[0]].room)
        if in_the_way and (disarming := _disarming(table, trap.id)):
            yield spots_by(table, trap), disarming
    for lock in table.locks.values():
        if lock.door is not None and not table.seen.issuperset(lock.tiles):
            yield from _through(table, lock)


def _last_resorts(table: AnyTable) -> Iterator[Errand]:
    for lock in table.locks.values():
        if lock.door is not None:
            yield from _through(table, lock)
    for door in Open().targets(table):
        yield table.board.doors[door].tiles, _disarming(table, door) or Choice(Open.verb, door)
    for choice in table.delve.rules.errands(table):
        yield _spots(table, choice), choice


def _searching_rooms(table: AnyTable) -> Iterator[Errand]:
    return _searching(table, rooms=True)


def _searching_passages(table: AnyTable) -> Iterator[Errand]:
    return _searching(table, rooms=False)


def _searching(table: AnyTable, rooms: bool) -> Iterator[Errand]:
    for first, searches in table.visited.items():
        area = table.board.areas[first]
        due = bool(area.room) == rooms and searches < max(_SEARCHES.values())
        if due and (search := _search(table, first)):
            yield area.tiles, search


def _rummaging(table: AnyTable) -> Iterator[Errand]:
    """One more round of the rooms, for whatever hides or has wandered in since."""
    for first, searches in table.visited.items():
        area = table.board.areas[first]
        if not area.room:
            continue
        if not searches:
            if (rummage := _rummage(table, first)) and rummage[:2] not in table.tries:
                yield area.tiles, rummage
        elif table.delve.quest.kind == "clear":
            # Nothing hides in a room that has been searched, so walking through it will do.
            spot = min(filter(table.board.can_stand, area.tiles & table.seen))
            if (MARCH, spot) not in table.tries:
                yield (spot,), None


def _rummage(table: AnyTable, area: Tile) -> Choice | None:
    rules = table.delve.rules
    return Choice(Rummage.verb, area) if rules.rummages else rules.way_to_search(table, area)


def _through(table: AnyTable, lock: Lock) -> Iterator[Errand]:
    if unlocking := _unlocking(table, lock):
        yield lock.tiles, _disarming(table, lock.id) or unlocking


def _search(table: AnyTable, area: Tile) -> Choice | None:
    choice = table.delve.rules.way_to_search(table, area)
    return choice if _worth_trying(table, choice) else None


def _unlocking(table: AnyTable, lock: Lock) -> Choice | None:
    if has_key(table, lock.id):
        return Choice(Unlock.verb, lock.id)
    return table.delve.rules.way_past_lock(table, lock.id)


def _disarming(table: AnyTable, trap: int) -> Choice | None:
    choice = table.delve.rules.way_past_trap(table, trap) if trap in table.traps else None
    return choice if _worth_trying(table, choice) else None


def _traps_on(table: AnyTable, path: list[Tile]) -> list[Snare]:
    """The known traps that a path would set off, in order."""
    if not table.traps:
        return []
    board, here, found = table.board, table.heroes[0].tile, []
    for there in path:
        for thing in (board.gates_at.get(here, {}).get(there), board.trap_at.get(there)):
            if thing and thing.id in table.traps and not table.traps[thing.id].ledge:
                found.append(table.traps[thing.id])
        here = there
    return found


def _clearing(table: AnyTable, path: list[Tile]) -> Choice | None:
    """Disarming the first trap on a path, if that can be done."""
    traps = _traps_on(table, path)
    return _disarming(table, traps[0].id) if traps else None
