"""Locks, traps and secret doors, for a game that settles each with one hero's roll."""

from abc import abstractmethod
from collections.abc import Collection
from math import prod
from typing import NamedTuple

from designer.engine.decisions import Choice, Odds, Option, Play
from designer.engine.deeds import Deed, option_on, spots_by
from designer.engine.events import Rummaged, SawTrap, Uncovered
from designer.engine.features import SECRET, Feature
from designer.engine.locks import disarm, unlock
from designer.engine.looking import look_about, ransack, reveal, spotter_among
from designer.engine.marching import together
from designer.engine.ruleset import Ruleset
from designer.engine.stepping import step_up
from designer.engine.table import F, Table
from designer.engine.tiles import Tile
from designer.engine.walking import open_door

PICK, FORCE, DISARM = "pick", "force", "disarm"
FIND_DOOR, FIND_TRAP = "find-door", "find-trap"
SEARCH = "search"


class Expert(NamedTuple):
    hero: int
    odds: Odds


class Knacks(Ruleset[F]):
    """The target of a roll is the id of a lock, a trap or a secret door."""

    search_turns: int = 1
    """How long it takes to search a room."""
    everybody_searches: bool = False
    """Each hero rolls for each secret, and not only the best."""

    @abstractmethod
    def knack(self, table: Table[F], hero: F, verb: str, target: int) -> Odds | None:
        """`None` if this hero may not try. For finding, the target may be 0: whatever is there."""

    @abstractmethod
    def attempt(self, table: Table[F], hero: F, verb: str, target: int) -> Play[bool]:
        """Roll, tell of it, and inflict the price of failing. A failure to find is private."""

    def expert(self, table: Table[F], verb: str, target: int) -> Expert | None:
        return next(iter(self._ranked(table, verb, target)), None)

    def searchers(self, table: Table[F], verb: str, target: int) -> list[Expert]:
        """Those who roll to find a secret, the best first."""
        ranked = self._ranked(table, verb, target)
        if not self.everybody_searches:
            return ranked[:1]
        return [each for each in ranked if together(table, table.figures[each.hero])]

    def _ranked(self, table: Table[F], verb: str, target: int) -> list[Expert]:
        able = (hero for hero in table.heroes if not hero.helpless and not hero.follower)
        chances = ((hero, self.knack(table, hero, verb, target)) for hero in able)
        experts = [Expert(hero.id, odds) for hero, odds in chances if odds]
        return sorted(experts, key=lambda expert: -expert.odds.chance)

    def knack_deeds(self) -> tuple[Deed[F], ...]:
        """For the game's `deeds`."""
        return *(_Attempt(self, verb) for verb in (DISARM, PICK, FORCE)), _Search(self)

    def way_past_lock(self, table: Table[F], lock: int) -> Choice | None:
        verbs = (PICK, FORCE) if table.locks[lock].door is not None else (PICK,)
        experts = [(verb, expert) for verb in verbs if (expert := self.expert(table, verb, lock))]
        best = max(experts, key=lambda pair: pair[1].odds.chance, default=None)
        return Choice(best[0], lock) if best and best[1].odds.chance else None

    def way_past_trap(self, table: Table[F], trap: int) -> Choice | None:
        expert = None if table.traps[trap].pit else self.expert(table, DISARM, trap)
        return Choice(DISARM, trap) if expert and expert.odds.chance else None

    def way_to_search(self, table: Table[F], area: int) -> Choice | None:
        return Choice(SEARCH, area) if self.expert(table, FIND_DOOR, 0) else None


class _Attempt(Deed[F]):
    def __init__(self, rules: Knacks[F], verb: str) -> None:
        self._rules, self.verb = rules, verb

    def targets(self, table: Table[F]) -> list[int]:
        if self.verb == DISARM:
            things = [trap.id for trap in table.traps.values() if not trap.pit]
        else:
            locks = table.locks.values()
            things = [lock.id for lock in locks if self.verb == PICK or lock.door is not None]
        return [thing for thing in things if self._rules.expert(table, self.verb, thing)]

    def spots(self, table: Table[F], target: int) -> Collection[Tile]:
        return spots_by(table, self._thing(table, target))

    def option(self, table: Table[F], target: int) -> Option:
        thing, expert = self._thing(table, target), self._rules.expert(table, self.verb, target)
        label = f"{self.verb.capitalize()} the {thing.name}" + "’s lock" * (self.verb == PICK)
        return option_on(table, self.verb, thing, label, expert.odds if expert else None)

    def do(self, table: Table[F], target: int) -> Play[None]:
        table.turn += 1
        if not (expert := self._rules.expert(table, self.verb, target)):
            return
        hero = table.figures[expert.hero]
        arrived = yield from step_up(table, hero, self.spots(table, target))
        if not arrived or hero.helpless or target not in self.targets(table):
            return
        if not (yield from self._rules.attempt(table, hero, self.verb, target)):
            return
        if self.verb == DISARM:
            disarm(table, target)
            return
        unlock(table, target)
        if self.verb == FORCE:
            spotter = spotter_among(table, table.heroes)
            yield from open_door(table, hero, table.board.doors[target], spotter, quietly=True)

    def _thing(self, table: Table[F], target: int) -> Feature:
        return table.traps[target] if self.verb == DISARM else table.locks[target]


class _Search(Deed[F]):
    """The whole party searches, and its `searchers` roll for each secret that is there."""

    verb = SEARCH

    def __init__(self, rules: Knacks[F]) -> None:
        self._rules = rules

    def targets(self, table: Table[F]) -> Collection[int]:
        return table.visited if self._rules.expert(table, FIND_DOOR, 0) else ()

    def spots(self, table: Table[F], target: int) -> Collection[Tile]:
        return table.board.areas[target].tiles

    def option(self, table: Table[F], target: int) -> Option:
        each = [expert.odds for expert in self._rules.searchers(table, FIND_DOOR, 0)]
        if len(each) > 1:
            chance = 1 - prod(1 - odds.chance for odds in each)
            details = tuple(detail for odds in each for detail in odds.details)
            each = [each[0]._replace(chance=chance, details=details)]
        return search_option(table, target, each[0] if each else None)

    def do(self, table: Table[F], target: int) -> Play[None]:
        board, rules = table.board, self._rules
        tiles = board.areas[target].tiles & table.seen
        table.tell(Rummaged(table.heroes[0].id, rules.search_turns))
        table.turn += rules.search_turns
        table.visited[target] += 1
        gates = (gate for tile in sorted(tiles) for gate in board.gates_at.get(tile, {}).values())
        for door in dict.fromkeys(g.id for g in gates if table.gates[g.index] == SECRET):
            if hero := (yield from self._finder(table, FIND_DOOR, door)):
                table.tell(Uncovered(hero.id, "door"))
                reveal(table, board.doors[door])
                look_about(table, hero)
        traps = (trap for tile in sorted(tiles & board.trapped) for trap in board.traps_over[tile])
        for trap in dict.fromkeys(trap.id for trap in traps):
            unknown = trap not in table.traps and trap not in table.disarmed
            findable = unknown and (not board.traps[trap].on or trap in table.noticed)
            if findable and (hero := (yield from self._finder(table, FIND_TRAP, trap))):
                table.traps[trap] = board.traps[trap]
                table.tell(SawTrap(hero.id, trap))
        if table.heroes:
            ransack(table, table.heroes[0], target)

    def _finder(self, table: Table[F], verb: str, target: int) -> Play[F | None]:
        for expert in self._rules.searchers(table, verb, target):
            hero = table.figures[expert.hero]
            if (yield from self._rules.attempt(table, hero, verb, target)):
                return hero
        return None


def search_option(table: Table[F], first: Tile, odds: Odds | None) -> Option:
    area = table.board.areas[first]
    here = table.heroes[0].tile in area.tiles
    place = f"room {area.room.number}" if area.room else "this passage" if here else "a passage"
    return Option(Choice(SEARCH, first), f"Search {place}", "none" if here else "thing", (), odds)
