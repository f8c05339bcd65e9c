"""What the party could do next between fights, as plans, and finding the nearest of them."""

from collections.abc import Collection, Iterator
from itertools import chain

from designer.engine.board.features import Lock, Trap
from designer.engine.board.grid import Tile
from designer.engine.core.choices import Choice
from designer.engine.core.clock import PATIENCE
from designer.engine.core.simple_actions import spots_by
from designer.engine.core.state import Table
from designer.engine.explore import actions
from designer.engine.explore.actions import LookRound
from designer.engine.explore.turn import MARCH, ExploreTurn
from designer.engine.rules.doors import has_key
from designer.engine.rules.routes import RouteSearch
from designer.engine.tactics import characters, events, goals

Plan = tuple[Collection[Tile], Choice | None]
"""Where to go, and what to do there. With nothing to do, going there is the plan."""


SEARCHES = {"cautious": 2, "standard": 1, "reckless": 1}
"""How often a room is searched before the party moves on. No wall is searched more than twice."""


def nearest(
    table: Table, search: RouteSearch, plans: list[Plan], explore: bool = False
) -> Choice | None:
    if not plans and not explore:
        return None
    for depth, layer in enumerate(search.layers()):
        for spots, choice in plans:
            if not layer.isdisjoint(spots) and (choice or depth):
                choice = choice or Choice(MARCH, table.first(layer.intersection(spots)))
                if worth_trying(table, choice):
                    return choice
        if explore and not layer <= table.known.seen:
            for tile in table.in_order(layer - table.known.seen):
                if worth_trying(table, Choice(MARCH, tile)):
                    return Choice(MARCH, tile)
    return None


def worth_trying(table: Table, choice: Choice | None) -> bool:
    return choice is not None and table.known.tries.get(choice[:2], 0) < PATIENCE


def dealing_plans(turn: ExploreTurn) -> Iterator[Plan]:
    return ((turn.spots(choice), choice) for choice in characters.dealings(turn))


def loot_plans(turn: ExploreTurn) -> Iterator[Plan]:
    """Things to examine or use, and treasure."""
    table = turn.table
    if table.bystanders or table.story.joined:
        yield from dealing_plans(turn)
    for use, event in events.event_choices(turn) if table.board.events else ():
        if events.is_tempting(table, event):
            yield turn.spots(use), use
    for loot in table.known.loot.values():
        if loot.picked_over:
            continue
        choice = _disarming(table, loot.id)
        if not choice and loot.id in table.known.traps and table.players.temper == "cautious":
            continue
        if not choice and loot.id in table.known.locks:
            choice = _unlocking(table, table.known.locks[loot.id])
        elif not choice and loot.id in turn.actions[actions.LOOT.verb].targets(turn):
            choice = Choice(actions.LOOT.verb, loot.id)
        if choice:
            yield spots_by(table, loot), choice


def hunting_plans(table: Table) -> Iterator[Plan]:
    for monster in table.monsters:
        if monster.last_seen:
            tiles = monster.tiles if monster.in_sight else (monster.last_seen,)
            ring = table.board.ring(tiles, table.door_states)
            at_hand = monster.in_sight and table.heroes[0].tile in ring
            yield ring, Choice(actions.START_FIGHT.verb, monster.id) if at_hand else None


def onward_plans(table: Table) -> Iterator[Plan]:
    board = table.board
    yield from hunting_plans(table)
    for room in table.known.glimpsed.values():
        yield board.areas[room.tiles[0]].tiles, None
    for trap in table.known.traps.values():
        in_the_way = trap.id in board.doors or not (trap.on or board.areas[trap.tiles[0]].room)
        if in_the_way and (disarming := _disarming(table, trap.id)):
            yield spots_by(table, trap), disarming
    for lock in table.known.locks.values():
        if lock.door is not None and not table.known.seen.issuperset(lock.tiles):
            yield from _through(table, lock)


def last_resorts(turn: ExploreTurn) -> Iterator[Plan]:
    table = turn.table
    yield from ((turn.spots(choice), choice) for choice in events.second_looks(turn))
    for lock in table.known.locks.values():
        if lock.door is not None:
            yield from _through(table, lock)
    for door in turn.actions[actions.OPEN_DOOR.verb].targets(turn):
        yield (
            spots_by(table, table.board.doors[door]),
            _disarming(table, door) or Choice(actions.OPEN_DOOR.verb, door),
        )
    for choice, event in events.event_choices(turn):
        if events.is_last_resort(table, event):
            yield turn.spots(choice), choice
    for choice in chain(
        table.delve.rules.tactics.last_resorts(turn), characters.last_resorts(turn)
    ):
        yield turn.spots(choice), choice


def search_plans(table: Table, rooms: bool) -> Iterator[Plan]:
    for first, searches in table.known.visited.items():
        area = table.board.areas[first]
        due = bool(area.room) == rooms and searches < max(SEARCHES.values())
        if due and (search := search_of(table, first)):
            yield area.tiles, search


def last_look(table: Table) -> Iterator[Plan]:
    """One more round of the rooms, for whatever hides or has wandered in since."""
    for first, searches in table.known.visited.items():
        area = table.board.areas[first]
        if not area.room:
            continue
        if not searches:
            if (look := look_round_in(table, first)) and look[:2] not in table.known.tries:
                yield area.tiles, look
        elif goals.must_clear(table):
            # Nothing hides in a room that has been searched, so walking through it will do.
            spot = table.first(filter(table.board.can_stand, area.tiles & table.known.seen))
            if (MARCH, spot) not in table.known.tries:
                yield (spot,), None


def look_round_in(table: Table, area: Tile) -> Choice | None:
    if table.delve.rules.obstacles.look_round:
        return Choice(LookRound.verb, area)
    return table.delve.rules.tactics.way_to_search(table, area)


def _through(table: Table, lock: Lock) -> Iterator[Plan]:
    if unlocking := _unlocking(table, lock):
        yield spots_by(table, lock), _disarming(table, lock.id) or unlocking


def search_of(table: Table, area: Tile) -> Choice | None:
    choice = table.delve.rules.tactics.way_to_search(table, area)
    return choice if worth_trying(table, choice) else None


def _unlocking(table: Table, lock: Lock) -> Choice | None:
    if has_key(table, lock.id):
        return Choice(actions.USE_KEY.verb, lock.id)
    return table.delve.rules.tactics.way_past_lock(table, lock.id)


def _disarming(table: Table, trap: int) -> Choice | None:
    choice = (
        table.delve.rules.tactics.way_past_trap(table, trap) if trap in table.known.traps else None
    )
    return choice if worth_trying(table, choice) else None


def traps_on(table: Table, path: list[Tile]) -> list[Trap]:
    """The known traps that a path would set off, in order."""
    if not table.known.traps:
        return []
    board, here, found = table.board, table.heroes[0].tile, []
    for there in path:
        for thing in (board.doors_at.get(here, {}).get(there), board.trap_at.get(there)):
            if thing and thing.id in table.known.traps and not table.known.traps[thing.id].ledge:
                found.append(table.known.traps[thing.id])
        here = there
    return found


def clearing_traps(table: Table, path: list[Tile]) -> Choice | None:
    """Disarming the first trap on a path, if that can be done."""
    traps = traps_on(table, path)
    return _disarming(table, traps[0].id) if traps else None
