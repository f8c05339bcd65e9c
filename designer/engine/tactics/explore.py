"""What the party does next between fights. It goes only by what it has seen and noticed."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from typing import cast

from designer.engine.board.board import Area
from designer.engine.board.features import Lock, Trap
from designer.engine.board.grid import Tile, level_of
from designer.engine.core.action import Turn
from designer.engine.core.choices import Choice
from designer.engine.core.clock import PATIENCE
from designer.engine.core.figure import F, Figure
from designer.engine.core.parts import DISARM, FIND_DOOR, FORCE, PICK, Reason, Tactics
from designer.engine.core.simple_actions import spots_by
from designer.engine.core.state import T, Table
from designer.engine.explore import actions
from designer.engine.explore.actions import Leave, LookRound
from designer.engine.explore.character_actions import ATTACK
from designer.engine.explore.event_actions import USE
from designer.engine.explore.obstacles import SEARCH
from designer.engine.explore.turn import MARCH, ExploreTurn
from designer.engine.rules.characters.parley import challengers, guarded, trespass
from designer.engine.rules.doors import has_key
from designer.engine.rules.figures import exits
from designer.engine.rules.routes import Routes, RouteSearch
from designer.engine.tactics import characters, events, goals
from designer.engine.tactics.fight import second_best, stalemate
from designer.text import listed

Plan = tuple[Collection[Tile], Choice | None]
"""Where to go, and what to do there. With nothing to do, going there is the plan."""


_A_FORK = 8
"""A way on is considered if it is no more than so many steps beyond the nearest."""


_AT_HAND = 16
"""How many steps out of its way a party goes, when it is unfit to go on."""


_SEARCHES = {"cautious": 2, "standard": 1, "reckless": 1}
"""How often a room is searched before the party moves on. No wall is searched more than twice."""


class SharedTactics(Tactics[F, T]):
    """The tactics of exploring. A game adds `fight`, and overrides whichever answers differ."""

    def recovery(self, turn: ExploreTurn[F, T]) -> Choice | None:
        """An action that would heal or rest the party before it goes on."""
        return None

    def should_retreat(self, table: T) -> str:
        """Why a party of this temper has had enough, if it has."""
        return ""

    def short_of_light(self, table: T) -> bool:
        """Whether the party must go home for want of light."""
        return False

    def clears_level_first(self, table: T) -> bool:
        """Whether the party finishes with a level before it takes any stairs."""
        return False

    def last_resorts(self, turn: ExploreTurn[F, T]) -> Iterable[Choice]:
        """The game's own actions that are worth trying when the party can get no further."""
        return ()

    def way_past_lock(self, table: T, lock: int) -> Choice | None:
        expert_at = table.delve.rules.obstacles.expert
        verbs = (PICK, FORCE) if table.known.locks[lock].door is not None else (PICK,)
        experts = [(verb, expert) for verb in verbs if (expert := expert_at(table, verb, lock))]
        best = max(experts, key=lambda pair: pair[1].odds.chance, default=None)
        return Choice(best[0], lock) if best and best[1].odds.chance else None

    def way_past_trap(self, table: T, trap: int) -> Choice | None:
        if table.known.traps[trap].pit:
            return None
        expert = table.delve.rules.obstacles.expert(table, DISARM, trap)
        return Choice(DISARM, trap) if expert and expert.odds.chance else None

    def way_to_search(self, table: T, area: int) -> Choice | None:
        able = table.delve.rules.obstacles.expert(table, FIND_DOOR, 0)
        return Choice(SEARCH, area) if able else None

    def second_best(self, turn: Turn[F, T], best: Choice) -> Choice:
        return second_best(turn, best)

    def reason_to_flee(self, table: T, hero: F) -> str:
        return stalemate(table)

    def explore(self, turn: ExploreTurn[F, T]) -> Choice:
        """Recover, pick up the helpless, press on if the party is fit to, and else go home."""
        table = turn.table
        rest = self.recovery(turn)
        if rest and table.known.tries.get(rest[:2], 0) < table.delve.turn_cap:
            return rest
        if table.board.usable and _worth_trying(table, cure := events.healing(turn)) and cure:
            return cure
        for carry in turn.actions[actions.CARRY.verb].choices(turn):
            if _worth_trying(table, carry) and turn.allows(carry):
                return carry
        unfit = table.retreating or self.should_retreat(table) or self.short_of_light(table)
        if not unfit and (choice := _press_on(turn, goals.is_homeward(table))):
            return choice
        if unfit and (choice := _last_grab(turn)):
            return choice
        way_out = turn.routes.path(exits(table))
        if way_out is None:
            return _press_on(turn) or Choice(actions.ABANDON.verb)
        if table.known.tries.get((Leave.verb, 0), 0) >= PATIENCE:
            return Choice(actions.ABANDON.verb)
        return _clearing(table, way_out) or Choice(Leave.verb)

    def reason_to_leave(self, turn: ExploreTurn[F, T]) -> Reason:
        table = turn.table
        who = table.the_party if table.delve.rules.book.lone else "It"
        if why := goals.reason_to_leave(table):
            return Reason(why)
        if why := self.should_retreat(table):
            return Reason(why, driven_off=True)
        if self.short_of_light(table):
            return Reason("Its light is running out" if table.light else "It has no light left")
        if _press_on(turn):
            return Reason("")
        if feared := _feared(table):
            names = listed(monster.name for monster in feared)
            return Reason(f"{who} dares not take on {names}", driven_off=True, feared=feared[0].id)
        return Reason(f"{who} can find no way to go on")


def _tactics(table: Table) -> SharedTactics:
    return cast("SharedTactics", table.delve.rules.tactics)


def _feared(table: Table) -> list[Figure]:
    will_fight = table.delve.rules.tactics.will_fight
    foes = [*table.monsters, *challengers(table)] if table.bystanders else table.monsters
    return [m for m in foes if m.last_seen and not will_fight(table, m)]


def _press_on(turn: ExploreTurn, homeward: bool = False) -> Choice | None:
    """The first of these steps that gives a choice. A party on its way home only loots."""
    table, routes = turn.table, turn.routes
    if approach := table.delve.approach:
        dealing = _nearest(table, routes.safe, list(_dealings(turn)))
        return dealing or _in_encounter(table, routes, approach.area)
    lairs = {tile for m in _feared(table) for tile in table.board.areas[m.last_seen].tiles}
    one_way = table.board.has_one_way_doors
    here = table.board.areas[turn.figure.tile]
    in_lair = here.first in lairs
    if table.story.hazards:
        lairs |= events.dead_ends(table)
    if lairs or one_way:
        routes = Routes(table, turn.figure.tile, lairs, wary=True)
    if table.story.halted_at and not homeward and (choice := _raise_the_toll(turn, lairs)):
        return choice
    spoils = list(_spoils(turn))
    if table.delve.tracks_goals:
        spoils += ((spots, None) for spots in goals.deliveries(table))
    found = _nearest(table, routes.safe, spoils)
    if found or homeward or in_lair:
        return found
    if search := _search_here(table, here):
        return search
    onward = list(_onward(table))
    found = _finish_level(table, here, lairs, onward) or _go_on_safely(table, here, routes, onward)
    if not found and one_way and _must_go_on(turn):
        # There may be no coming back through a one-way door, so it is left until last.
        routes = Routes(table, turn.figure.tile, lairs)
        found = _go_on_safely(table, here, routes, spoils + onward)
    return found or _take_risks(turn, routes, spoils + onward)


def _raise_the_toll(turn: ExploreTurn, lairs: set[Tile]) -> Choice | None:
    """A party that cannot meet a challenger's price looks elsewhere before it fights."""
    table, here = turn.table, turn.figure.tile
    if not (keepers := list(characters.too_dear(turn))):
        return None
    ground = {tile for keeper in keepers for tile in guarded(table, keeper)}
    # A party that stands on that ground must cross some of it to go back.
    shunned = lairs if here in ground else lairs | ground
    plans: list[Plan] = [
        (set(spots) - ground, choice)
        for spots, choice in chain(_spoils(turn), _onward(table))
        if not choice or choice.verb != ATTACK.verb
    ]
    search = RouteSearch(table, here, shunned=shunned, wary=True)
    unseen = {tile for layer in search.layers() for tile in layer - table.known.seen}
    plans.append((unseen - ground, None))
    while choice := _nearest(table, search, plans):
        if not trespass(table, turn.path(choice), True):
            return choice
        spoilt = set(turn.spots(choice))
        plans = [(set(spots) - spoilt, other) for spots, other in plans if other != choice]
    return None


def _last_grab(turn: ExploreTurn) -> Choice | None:
    """A battered party that has won its fight does not go home without what it came for."""
    table = turn.table
    if not goals.seeks_an_object(table) or any(m.last_seen for m in table.monsters):
        return None
    near: list[Plan] = [
        (spots, choice)
        for spots, choice in _spoils(turn)
        if choice
        and choice.verb in (actions.LOOT.verb, USE.verb)
        and choice.target not in table.known.traps
        and (path := turn.routes.safe.path(spots)) is not None
        and len(path) <= _AT_HAND
    ]
    return _nearest(table, turn.routes.safe, near)


def _dealings(turn: ExploreTurn) -> Iterator[Plan]:
    return ((turn.spots(choice), choice) for choice in characters.dealings(turn))


def _must_go_on(turn: ExploreTurn) -> bool:
    """The party is short of its goal, or a one-way door or an event has cut off its way home."""
    table = turn.table
    may_be = table.board.has_one_way_doors or table.story.times
    cut_off = bool(may_be) and turn.routes.path(exits(table)) is None
    return cut_off or goals.calls_for_risks(table)


def _search_here(table: Table, here: Area) -> Choice | None:
    due = here.room and table.known.visited.get(here.first, 0) < _SEARCHES[table.players.temper]
    return _search(table, here.first) if due and here.tiles <= table.known.seen else None


def _finish_level(table: Table, here: Area, lairs: set[Tile], plans: list[Plan]) -> Choice | None:
    if not (table.known.stairways and _tactics(table).clears_level_first(table)):
        return None
    landings = {stairs.leads_to for stairs in table.known.stairways.values()}
    shunned = lairs | {tile for tile in landings if level_of(tile) != level_of(here.first)}
    level = RouteSearch(table, table.heroes[0].tile, shunned=shunned, wary=True)
    return _nearest(table, level, plans, explore=True)


def _go_on_safely(table: Table, here: Area, routes: Routes, plans: list[Plan]) -> Choice | None:
    found = _nearest(table, routes.safe, plans, explore=True)
    unseen = found and found.verb == MARCH and found.target not in table.known.seen
    if found and unseen and here.room and found.target not in here.tiles:
        return _any_way_on(table, routes.safe)
    return found


def _take_risks(turn: ExploreTurn, routes: Routes, plans: list[Plan]) -> Choice | None:
    """Go past known traps. Short of the goal, try everything, and look again for secrets."""
    table = turn.table
    needed = _must_go_on(turn)
    resorts = (
        (_last_resorts(turn), _searching(table, True), _searching(table, False), _last_look(table))
        if needed
        else ()
    )
    for some in chain([plans], map(list, resorts)):
        if found := _nearest(table, routes.bold, some, explore=True):
            path = routes.path(turn.spots(found)) or []
            if clearing := _clearing(table, path):
                return clearing
            if needed or not _traps_on(table, path):
                return found
    return events.lingering(turn) if needed and table.story.happened else None


def _any_way_on(table: Table, search: RouteSearch) -> Choice:
    """Any of the ways on that are near. Players do not all take the same door."""
    ways: dict[Tile, Choice] = {}
    spare, seen = _A_FORK, table.known.seen
    for layer in search.layers():
        for tile in () if layer <= seen else table.in_order(layer - seen):
            area = table.board.areas[tile].first
            if area not in ways and _worth_trying(table, choice := Choice(MARCH, tile)):
                ways[area] = choice
        spare -= bool(ways)
        if not spare:
            break
    return list(ways.values())[table.tie_break % len(ways)]


def _in_encounter(table: Table, routes: Routes, room: Area) -> Choice | None:
    """Only the one room matters: its monsters, then its far corners, then its hiding places."""
    stages: list[list[Plan]] = [list(_hunting(table)), [(room.tiles - table.known.seen, None)]]
    if (look := _look_round(table, room.first)) and look[:2] not in table.known.tries:
        stages.append([(room.tiles, look if room.first in table.known.visited else None)])
    for plans in stages:
        if found := _nearest(table, routes.safe, plans) or _nearest(table, routes.bold, plans):
            return found
    return None


def _nearest(
    table: Table, search: RouteSearch, plans: list[Plan], explore: bool = False
) -> Choice | None:
    if not plans and not explore:
        return None
    for depth, layer in enumerate(search.layers()):
        for spots, choice in plans:
            if not layer.isdisjoint(spots) and (choice or depth):
                choice = choice or Choice(MARCH, table.first(layer.intersection(spots)))
                if _worth_trying(table, choice):
                    return choice
        if explore and not layer <= table.known.seen:
            for tile in table.in_order(layer - table.known.seen):
                if _worth_trying(table, Choice(MARCH, tile)):
                    return Choice(MARCH, tile)
    return None


def _worth_trying(table: Table, choice: Choice | None) -> bool:
    return choice is not None and table.known.tries.get(choice[:2], 0) < PATIENCE


def _spoils(turn: ExploreTurn) -> Iterator[Plan]:
    """Things to examine or use, and treasure."""
    table = turn.table
    if table.bystanders or table.story.joined:
        yield from _dealings(turn)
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


def _hunting(table: Table) -> Iterator[Plan]:
    for monster in table.monsters:
        if monster.last_seen:
            tiles = monster.tiles if monster.in_sight else (monster.last_seen,)
            ring = table.board.ring(tiles, table.door_states)
            at_hand = monster.in_sight and table.heroes[0].tile in ring
            yield ring, Choice(actions.START_FIGHT.verb, monster.id) if at_hand else None


def _onward(table: Table) -> Iterator[Plan]:
    board = table.board
    yield from _hunting(table)
    for room in table.known.glimpsed.values():
        yield board.areas[room.tiles[0]].tiles, None
    for trap in table.known.traps.values():
        in_the_way = trap.id in board.doors or not (trap.on or board.areas[trap.tiles[0]].room)
        if in_the_way and (disarming := _disarming(table, trap.id)):
            yield spots_by(table, trap), disarming
    for lock in table.known.locks.values():
        if lock.door is not None and not table.known.seen.issuperset(lock.tiles):
            yield from _through(table, lock)


def _last_resorts(turn: ExploreTurn) -> Iterator[Plan]:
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
    for choice in chain(_tactics(table).last_resorts(turn), characters.last_resorts(turn)):
        yield turn.spots(choice), choice


def _searching(table: Table, rooms: bool) -> Iterator[Plan]:
    for first, searches in table.known.visited.items():
        area = table.board.areas[first]
        due = bool(area.room) == rooms and searches < max(_SEARCHES.values())
        if due and (search := _search(table, first)):
            yield area.tiles, search


def _last_look(table: Table) -> Iterator[Plan]:
    """One more round of the rooms, for whatever hides or has wandered in since."""
    for first, searches in table.known.visited.items():
        area = table.board.areas[first]
        if not area.room:
            continue
        if not searches:
            if (look := _look_round(table, first)) and look[:2] not in table.known.tries:
                yield area.tiles, look
        elif goals.must_clear(table):
            # Nothing hides in a room that has been searched, so walking through it will do.
            spot = table.first(filter(table.board.can_stand, area.tiles & table.known.seen))
            if (MARCH, spot) not in table.known.tries:
                yield (spot,), None


def _look_round(table: Table, area: Tile) -> Choice | None:
    if table.delve.rules.obstacles.look_round:
        return Choice(LookRound.verb, area)
    return _tactics(table).way_to_search(table, area)


def _through(table: Table, lock: Lock) -> Iterator[Plan]:
    if unlocking := _unlocking(table, lock):
        yield spots_by(table, lock), _disarming(table, lock.id) or unlocking


def _search(table: Table, area: Tile) -> Choice | None:
    choice = _tactics(table).way_to_search(table, area)
    return choice if _worth_trying(table, choice) else None


def _unlocking(table: Table, lock: Lock) -> Choice | None:
    if has_key(table, lock.id):
        return Choice(actions.USE_KEY.verb, lock.id)
    return _tactics(table).way_past_lock(table, lock.id)


def _disarming(table: Table, trap: int) -> Choice | None:
    choice = _tactics(table).way_past_trap(table, trap) if trap in table.known.traps else None
    return choice if _worth_trying(table, choice) else None


def _traps_on(table: Table, path: list[Tile]) -> list[Trap]:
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


def _clearing(table: Table, path: list[Tile]) -> Choice | None:
    """Disarming the first trap on a path, if that can be done."""
    traps = _traps_on(table, path)
    return _disarming(table, traps[0].id) if traps else None
