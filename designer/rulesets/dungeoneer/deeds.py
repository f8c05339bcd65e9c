"""Skills and healing out of trouble. Whoever is best at the job steps up, and it takes a turn."""

from collections.abc import Collection

from designer.engine.decisions import Choice, Option, Play, done
from designer.engine.deeds import Deed, spots_by
from designer.engine.knacks import search_option
from designer.engine.looking import ransack
from designer.engine.marching import together
from designer.engine.stepping import step_up
from designer.engine.survey import Routes
from designer.engine.tiles import Tile
from designer.rulesets.dungeoneer import harm, searching, skills
from designer.rulesets.dungeoneer.choices import HEAL
from designer.rulesets.dungeoneer.figures import Combatant, DungeoneerTable, ailing
from designer.rulesets.dungeoneer.kit import bearers, numbers
from designer.rulesets.dungeoneer.skills import DISARM, SEARCH, expert


class Attempt(Deed[Combatant]):
    def __init__(self, verb: str) -> None:
        self.verb = verb

    def targets(self, table: DungeoneerTable) -> list[int]:
        return skills.targets(table, self.verb) if expert(table, self.verb) else []

    def spots(self, table: DungeoneerTable, target: int) -> Collection[Tile]:
        return spots_by(table, table.traps[target] if self.verb == DISARM else table.locks[target])

    def option(self, table: DungeoneerTable, target: int) -> Option:
        return skills.offer(table, _expert(table, self.verb), self.verb, target)

    def do(self, table: DungeoneerTable, target: int) -> Play[None]:
        hero = _expert(table, self.verb)
        arrived = yield from step_up(table, hero, self.spots(table, target))
        if arrived and target in skills.targets(table, self.verb):
            yield from skills.attempt(table, hero, self.verb, target)
        table.turn += 1


class Search(Deed[Combatant]):
    """Every wall that the party has seen in one room or passage."""

    verb = SEARCH

    def targets(self, table: DungeoneerTable) -> Collection[int]:
        return table.visited if expert(table, SEARCH) else ()

    def spots(self, table: DungeoneerTable, target: int) -> Collection[Tile]:
        return table.board.areas[target].tiles

    def option(self, table: DungeoneerTable, target: int) -> Option:
        odds = searching.odds_of_finding(table, _expert(table, SEARCH))
        return search_option(table, target, odds)

    def do(self, table: DungeoneerTable, target: int) -> Play[None]:
        """A first search keeps clear of known traps, unless the leader is already beyond them."""
        hero, tiles = _expert(table, SEARCH), table.board.areas[target].tiles & table.seen
        parted = (
            bool(table.traps) and Routes(table, hero.tile).safe.path(table.heroes[0].tiles) is None
        )
        yield from searching.search_round(table, hero, tiles, parted or table.visited[target] > 0)
        if not table.trouble:
            table.visited[target] += 1
            if hero.tiles and hero.tile in tiles:
                ransack(table, hero, target)


class Heal(Deed[Combatant]):
    """A Priest or Physician works on, turn after turn, until everybody else is whole."""

    verb = HEAL

    def targets(self, table: DungeoneerTable) -> list[int]:
        healers = [hero for hero in table.heroes if "heal-toughness" in hero.abilities]
        return [healer.id for healer in healers if _patients(table, healer)]

    def option(self, table: DungeoneerTable, target: int) -> Option:
        return Option(Choice(HEAL, target), f"{table.figures[target].name} heals the party")

    def do(self, table: DungeoneerTable, target: int) -> Play[None]:
        points = 0
        for hero in _patients(table, table.figures[target]):
            points += hero.full - hero.toughness
            harm.mend(table, hero, hero.full, healer=target)
        table.turn += -(-points // numbers(table).healing)
        return done()


def _expert(table: DungeoneerTable, verb: str) -> Combatant:
    hero = expert(table, verb)
    assert hero, "only a party with the skill is offered the deed"
    return hero


def _patients(table: DungeoneerTable, healer: Combatant) -> list[Combatant]:
    hurt = [hero for hero in bearers(table) if hero is not healer and ailing(hero)]
    if not hurt or not together(table, healer):
        return []
    return [hero for hero in hurt if together(table, hero)]
