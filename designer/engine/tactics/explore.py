"""What the party does next between fights. It goes only by what it has seen and noticed."""

from itertools import chain
from typing import cast

from designer.engine.board.board import Area
from designer.engine.board.grid import Tile, level_of
from designer.engine.core.action import Turn
from designer.engine.core.choices import Choice
from designer.engine.core.clock import PATIENCE
from designer.engine.core.figure import F, Figure
from designer.engine.core.parts import DISARM, FIND_DOOR, FORCE, PICK, Reason, Tactics
from designer.engine.core.state import T, Table
from designer.engine.explore import actions
from designer.engine.explore.actions import Leave
from designer.engine.explore.character_actions import ATTACK
from designer.engine.explore.event_actions import USE
from designer.engine.explore.obstacles import SEARCH
from designer.engine.explore.turn import MARCH, ExploreTurn
from designer.engine.rules.characters.parley import challengers, guarded, trespass
from designer.engine.rules.figures import exits
from designer.engine.rules.routes import Routes, RouteSearch
from designer.engine.tactics import characters, events, goals
from designer.engine.tactics.fight import second_best, stalemate
from designer.engine.tactics.plans import (
    SEARCHES,
    Plan,
    clearing_traps,
    dealing_plans,
    hunting_plans,
    last_look,
    last_resorts,
    look_round_in,
    loot_plans,
    nearest,
    onward_plans,
    search_of,
    search_plans,
    traps_on,
    worth_trying,
)
from designer.text import listed

_A_FORK = 8
"""A way on is considered if it is no more than so many steps beyond the nearest."""


_AT_HAND = 16
"""How many steps out of its way a party goes, when it is unfit to go on."""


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
        if table.board.usable and worth_trying(table, cure := events.healing(turn)) and cure:
            return cure
        for carry in turn.actions[actions.CARRY.verb].choices(turn):
            if worth_trying(table, carry) and turn.allows(carry):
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
        return clearing_traps(table, way_out) or Choice(Leave.verb)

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
        dealing = nearest(table, routes.safe, list(dealing_plans(turn)))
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
    spoils = list(loot_plans(turn))
    if table.delve.tracks_goals:
        spoils += ((spots, None) for spots in goals.deliveries(table))
    found = nearest(table, routes.safe, spoils)
    if found or homeward or in_lair:
        return found
    if search := _search_here(table, here):
        return search
    onward = list(onward_plans(table))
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
        for spots, choice in chain(loot_plans(turn), onward_plans(table))
        if not choice or choice.verb != ATTACK.verb
    ]
    search = RouteSearch(table, here, shunned=shunned, wary=True)
    unseen = {tile for layer in search.layers() for tile in layer - table.known.seen}
    plans.append((unseen - ground, None))
    while choice := nearest(table, search, plans):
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
        for spots, choice in loot_plans(turn)
        if choice
        and choice.verb in (actions.LOOT.verb, USE.verb)
        and choice.target not in table.known.traps
        and (path := turn.routes.safe.path(spots)) is not None
        and len(path) <= _AT_HAND
    ]
    return nearest(table, turn.routes.safe, near)


def _must_go_on(turn: ExploreTurn) -> bool:
    """The party is short of its goal, or a one-way door or an event has cut off its way home."""
    table = turn.table
    may_be = table.board.has_one_way_doors or table.story.times
    cut_off = bool(may_be) and turn.routes.path(exits(table)) is None
    return cut_off or goals.calls_for_risks(table)


def _search_here(table: Table, here: Area) -> Choice | None:
    due = here.room and table.known.visited.get(here.first, 0) < SEARCHES[table.players.temper]
    return search_of(table, here.first) if due and here.tiles <= table.known.seen else None


def _finish_level(table: Table, here: Area, lairs: set[Tile], plans: list[Plan]) -> Choice | None:
    if not (table.known.stairways and _tactics(table).clears_level_first(table)):
        return None
    landings = {stairs.leads_to for stairs in table.known.stairways.values()}
    shunned = lairs | {tile for tile in landings if level_of(tile) != level_of(here.first)}
    level = RouteSearch(table, table.heroes[0].tile, shunned=shunned, wary=True)
    return nearest(table, level, plans, explore=True)


def _go_on_safely(table: Table, here: Area, routes: Routes, plans: list[Plan]) -> Choice | None:
    found = nearest(table, routes.safe, plans, explore=True)
    unseen = found and found.verb == MARCH and found.target not in table.known.seen
    if found and unseen and here.room and found.target not in here.tiles:
        return _any_way_on(table, routes.safe)
    return found


def _take_risks(turn: ExploreTurn, routes: Routes, plans: list[Plan]) -> Choice | None:
    """Go past known traps. Short of the goal, try everything, and look again for secrets."""
    table = turn.table
    needed = _must_go_on(turn)
    resorts = (
        (
            last_resorts(turn),
            search_plans(table, True),
            search_plans(table, False),
            last_look(table),
        )
        if needed
        else ()
    )
    for some in chain([plans], map(list, resorts)):
        if found := nearest(table, routes.bold, some, explore=True):
            path = routes.path(turn.spots(found)) or []
            if clearing := clearing_traps(table, path):
                return clearing
            if needed or not traps_on(table, path):
                return found
    return events.lingering(turn) if needed and table.story.happened else None


def _any_way_on(table: Table, search: RouteSearch) -> Choice:
    """Any of the ways on that are near. Players do not all take the same door."""
    ways: dict[Tile, Choice] = {}
    spare, seen = _A_FORK, table.known.seen
    for layer in search.layers():
        for tile in () if layer <= seen else table.in_order(layer - seen):
            area = table.board.areas[tile].first
            if area not in ways and worth_trying(table, choice := Choice(MARCH, tile)):
                ways[area] = choice
        spare -= bool(ways)
        if not spare:
            break
    return list(ways.values())[table.tie_break % len(ways)]


def _in_encounter(table: Table, routes: Routes, room: Area) -> Choice | None:
    """Only the one room matters: its monsters, then its far corners, then its hiding places."""
    stages: list[list[Plan]] = [list(hunting_plans(table)), [(room.tiles - table.known.seen, None)]]
    if (look := look_round_in(table, room.first)) and look[:2] not in table.known.tries:
        stages.append([(room.tiles, look if room.first in table.known.visited else None)])
    for plans in stages:
        if found := nearest(table, routes.safe, plans) or nearest(table, routes.bold, plans):
            return found
    return None
