"""Picking, forcing, disarming and searching, by the rolls of a game's `Obstacles`."""

from collections.abc import Collection
from math import prod

from designer.engine.board.features import SECRET, Feature
from designer.engine.board.grid import Tile
from designer.engine.core.action import Action, thing_option
from designer.engine.core.choices import Choice, Odds, Option, Play, played
from designer.engine.core.figure import F
from designer.engine.core.parts import DISARM, FIND_DOOR, FIND_TRAP, FORCE, PICK, Expert
from designer.engine.core.simple_actions import spots_by
from designer.engine.core.state import Table
from designer.engine.explore.actions import spend_searching
from designer.engine.explore.march import step_up
from designer.engine.explore.turn import ExploreTurn
from designer.engine.rules.doors import open_and_look, unlock
from designer.engine.rules.perception import (
    look_about,
    reveal,
    search_area,
    spot_trap,
    spotter_among,
)
from designer.engine.rules.routes import together
from designer.engine.rules.traps import disarm

SEARCH = "search"


class Attempt(Action[ExploreTurn]):
    """The best hero for the job steps up to a lock or a trap. It takes a turn."""

    def __init__(self, verb: str) -> None:
        self.verb = verb

    def targets(self, turn: ExploreTurn) -> list[int]:
        table = turn.table
        if self.verb == DISARM:
            things = [trap.id for trap in table.known.traps.values() if not trap.pit]
        else:
            locks = table.known.locks.values()
            things = [lock.id for lock in locks if self.verb == PICK or lock.door is not None]
        return [thing for thing in things if _expert(table, self.verb, thing)]

    def spots(self, turn: ExploreTurn, choice: Choice) -> Collection[Tile]:
        return spots_by(turn.table, self._thing(turn.table, choice.target))

    def option(self, turn: ExploreTurn, choice: Choice) -> Option:
        table = turn.table
        thing, expert = self._thing(table, choice.target), _expert(table, self.verb, choice.target)
        label = f"{self.verb.capitalize()} the {thing.name}" + "’s lock" * (self.verb == PICK)
        return thing_option(table, choice, thing, label, expert.odds if expert else None)

    def do(self, turn: ExploreTurn, choice: Choice) -> Play[None]:
        table, target = turn.table, choice.target
        table.clock.spend(1)
        if not (expert := _expert(table, self.verb, target)):
            return
        hero = table.figures[expert.hero]
        arrived = yield from step_up(table, hero, self.spots(turn, choice))
        if not arrived or hero.helpless or target not in self.targets(turn):
            return
        if not (yield from _attempt(table, hero, self.verb, target)):
            return
        table.credit(hero, "trap" if self.verb == DISARM else "lock")
        if self.verb == DISARM:
            disarm(table, target)
            return
        unlock(table, target)
        if self.verb == FORCE:
            spotter = spotter_among(table, table.present)
            yield from open_and_look(table, hero, table.board.doors[target], spotter, quietly=True)

    def _thing(self, table: Table, target: int) -> Feature:
        return table.known.traps[target] if self.verb == DISARM else table.known.locks[target]


class Search(Action[ExploreTurn]):
    """The whole party searches an area, with a roll for each secret that is there."""

    verb = SEARCH

    def targets(self, turn: ExploreTurn) -> Collection[int]:
        return turn.table.known.visited if _expert(turn.table, FIND_DOOR, 0) else ()

    def spots(self, turn: ExploreTurn, choice: Choice) -> Collection[Tile]:
        return turn.table.board.areas[choice.target].tiles

    def option(self, turn: ExploreTurn, choice: Choice) -> Option:
        area = turn.table.board.areas[choice.target]
        here = turn.figure.tile in area.tiles
        place = f"room {area.room.number}" if area.room else "this passage" if here else "a passage"
        odds = self.odds(turn.table)
        return Option(choice, f"Search {place}", "none" if here else "thing", (), odds)

    def odds(self, table: Table) -> Odds | None:
        """Of finding a secret door, if there is one."""
        each = [expert.odds for expert in _searchers(table, FIND_DOOR, 0)]
        if len(each) < 2:
            return each[0] if each else None
        details = tuple(detail for odds in each for detail in odds.details)
        return each[0]._replace(chance=1 - prod(1 - odds.chance for odds in each), details=details)

    def do(self, turn: ExploreTurn, choice: Choice) -> Play[None]:
        table, board, known = turn.table, turn.table.board, turn.table.known
        tiles = board.areas[choice.target].tiles & known.seen
        spend_searching(table, table.delve.rules.obstacles.search_turns)
        known.visited[choice.target] += 1
        edges = (edge for tile in sorted(tiles) for edge in board.doors_at.get(tile, {}).values())
        for door in dict.fromkeys(e.id for e in edges if table.door_states[e.index] == SECRET):
            if hero := (yield from _finder(table, FIND_DOOR, door)):
                table.credit(hero, "find")
                table.say(hero, "comes upon the hidden door")
                reveal(table, board.doors[door])
                look_about(table, hero)
        traps = (trap for tile in sorted(tiles & board.trapped) for trap in board.traps_over[tile])
        for trap in dict.fromkeys(trap.id for trap in traps):
            unknown = trap not in known.traps and trap not in table.disarmed
            findable = unknown and (not board.traps[trap].on or trap in known.noticed)
            if findable and (hero := (yield from _finder(table, FIND_TRAP, trap))):
                spot_trap(table, hero, board.traps[trap])
        if table.heroes:
            search_area(table, table.heroes[0], choice.target)


def _expert(table: Table, verb: str, target: int) -> Expert | None:
    return table.delve.rules.obstacles.expert(table, verb, target)


def _attempt(table: Table[F], hero: F, verb: str, target: int) -> Play[bool]:
    return played(table.delve.rules.obstacles.attempt(table, hero, verb, target))


def _searchers(table: Table, verb: str, target: int) -> list[Expert]:
    obstacles = table.delve.rules.obstacles
    experts = obstacles.experts(table, verb, target)
    if not obstacles.everybody_searches:
        return experts[:1]
    return [each for each in experts if together(table, table.figures[each.hero])]


def _finder(table: Table[F], verb: str, target: int) -> Play[F | None]:
    for expert in _searchers(table, verb, target):
        hero = table.figures[expert.hero]
        if (yield from _attempt(table, hero, verb, target)):
            return hero
    return None


OBSTACLE_ACTIONS = Attempt(DISARM), Attempt(PICK), Attempt(FORCE), Search()
"""Every game has them, but none is offered unless its `Obstacles` let a hero try."""
