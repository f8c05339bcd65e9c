"""What a party can do between fights: spells, study, prayer, tending, light and climbing."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any

from designer.engine.board.grid import Tile
from designer.engine.core.action import Action
from designer.engine.core.choices import Choice, Option, Play
from designer.engine.core.simple_actions import spots_beside
from designer.engine.core.words import phrase
from designer.engine.explore.actions import Leave
from designer.engine.explore.obstacles import OBSTACLE_ACTIONS
from designer.engine.explore.turn import ExploreTurn
from designer.engine.explore.waiting import Wait
from designer.engine.rules.awareness import update_sight
from designer.engine.rules.figures import company
from designer.engine.rules.movement import land
from designer.engine.rules.routes import Routes
from designer.engine.rules.time import DAY, HOUR, time_of
from designer.rulesets.fudge.book.lists import PRAYERS, SPELL_INFO, scroll_of
from designer.rulesets.fudge.book.wounds import DYING
from designer.rulesets.fudge.rules import magic
from designer.rulesets.fudge.rules.actions import Climb
from designer.rulesets.fudge.rules.hazards import tend
from designer.rulesets.fudge.rules.items import sell_valuables
from designer.rulesets.fudge.rules.light import fuel, relight
from designer.rulesets.fudge.rules.movement import climb, climbing_odds, is_below
from designer.rulesets.fudge.rules.state import ROUND, FudgeFigure, FudgeTable, able_heroes
from designer.rulesets.fudge.rules.time import wear_off

Exploring = ExploreTurn[FudgeFigure, FudgeTable]
_NOON = 3 * HOUR
"""The seconds from setting out to the first noon."""


def _spend_rounds(table: FudgeTable, rounds: int) -> None:
    table.clock.spend(seconds=rounds * ROUND)
    wear_off(table)


def _ask_spell(
    table: FudgeTable, hero: FudgeFigure, doing: str, spells: Iterable[str]
) -> Play[str]:
    options = [Option(Choice(s), f"{SPELL_INFO[s].name}: {SPELL_INFO[s].does}") for s in spells]
    words = phrase("Which spell does ", hero, f" {doing}?")
    return (yield from magic.ask_caster(table, hero, words, options)).verb


def wanted_spell(table: FudgeTable, hero: FudgeFigure) -> str:
    """The spell that a Magic-User would have in mind."""
    locked_out = "wizards-key" in hero.spell_book and magic.spell_targets(
        table, hero, "wizards-key"
    )
    return "wizards-key" if locked_out else magic.favourite_spell(hero)


@dataclass
class HeroAction(Action[Exploring]):
    """A button for each able hero who can do something. The target is that hero."""

    verb: str
    label: str
    possible: Callable[[FudgeTable, FudgeFigure], object]
    effect: Callable[[FudgeTable, FudgeFigure], Play[None]]

    def targets(self, turn: Exploring) -> list[int]:
        return [hero.id for hero in able_heroes(turn.table) if self.possible(turn.table, hero)]

    def option(self, turn: Exploring, choice: Choice) -> Option:
        return Option(choice, f"{turn.table.figures[choice.target].name}: {self.label}")

    def do(self, turn: Exploring, choice: Choice) -> Play[None]:
        return self.effect(turn.table, turn.table.figures[choice.target])


class CastBetweenFights(Action[Exploring]):
    """Cast one spell. The target is the caster, who is then asked where to aim."""

    def __init__(self, spell: str) -> None:
        self._spell, self.verb = spell, magic.CAST + spell

    def targets(self, turn: Exploring) -> list[int]:
        table, spell = turn.table, self._spell
        able = able_heroes(table)
        casters = (h for h in able if spell in (*magic.in_mind(table, h), *magic.scrolls(table, h)))
        return [hero.id for hero in casters if magic.spell_targets(table, hero, spell)]

    def option(self, turn: Exploring, choice: Choice) -> Option:
        hero = turn.table.figures[choice.target]
        how = "cast" if self._spell in magic.in_mind(turn.table, hero) else "read the scroll of"
        return Option(choice, f"{hero.name}: {how} {SPELL_INFO[self._spell].name}")

    def do(self, turn: Exploring, choice: Choice) -> Play[None]:
        table, hero, spell = turn.table, turn.table.figures[choice.target], self._spell
        words = phrase("Where does ", hero, f" aim {SPELL_INFO[spell].name}?")
        targets = magic.spell_targets(table, hero, spell)
        options = [magic.cast_option(table, hero, spell, target) for target in targets]
        aim = yield from magic.ask_caster(table, hero, words, options)
        read = spell not in magic.in_mind(table, hero)
        table.clock.spend(seconds=ROUND * (magic.READING_ROUNDS - 1) * read)
        yield from magic.cast(table, hero, spell, aim.target, read)
        _spend_rounds(table, 1)


def _unmemorised(table: FudgeTable, hero: FudgeFigure) -> list[str]:
    return [spell for spell in hero.spell_book if spell not in hero.memorised]


def _memorise(table: FudgeTable, hero: FudgeFigure) -> Play[None]:
    spells = sorted(_unmemorised(table, hero), key=wanted_spell(table, hero).__ne__)
    magic.memorise(table, hero, (yield from _ask_spell(table, hero, "memorise", spells)))
    _spend_rounds(table, magic.STUDY_ROUNDS)


def _write(table: FudgeTable, hero: FudgeFigure) -> Play[None]:
    spell = yield from _ask_spell(table, hero, "write out", hero.spell_book)
    hero.items.append(scroll_of(spell))
    a_turn = table.delve.rules.timing.turn_seconds
    table.clock.spend(1, DAY - a_turn)
    table.clock.quiet += table.delve.dungeon.wanderers.every
    note = time_of(table.clock.seconds + a_turn)
    table.say(hero, f"spends a day on a scroll of {SPELL_INFO[spell].name}", note=note)


def _may_pray(table: FudgeTable, hero: FudgeFigure) -> bool:
    return hero.may_pray and table.clock.seconds < table.clock.days * DAY + _NOON


def _pray(table: FudgeTable, hero: FudgeFigure) -> Play[None]:
    """A Cleric chooses the day's spell, once each morning (FU-23)."""
    prayers = sorted(PRAYERS, key=hero.prayer.__ne__)
    hero.prayer = yield from _ask_spell(table, hero, "pray for", prayers)
    hero.may_pray = False
    table.say(hero, f"prays for {SPELL_INFO[hero.prayer].name}")


class Tend(Action[Exploring]):
    """The nearest hero does it. The party marches over only if nobody is a short walk away."""

    verb = "tend"

    def targets(self, turn: Exploring) -> list[int]:
        return [hero.id for hero in company(turn.table) if DYING in hero.effects]

    def spots(self, turn: Exploring, choice: Choice) -> Collection[Tile]:
        friend = turn.table.figures[choice.target]
        near = _nearest_helper(turn.table, friend)
        return turn.figure.tiles if near else spots_beside(turn.table, friend)

    def option(self, turn: Exploring, choice: Choice) -> Option:
        return Option(choice, f"Tend {turn.table.figures[choice.target].name}")

    def do(self, turn: Exploring, choice: Choice) -> Play[None]:
        table, friend = turn.table, turn.table.figures[choice.target]
        hero, path = _nearest_helper(table, friend) or (turn.figure, [])
        table.clock.spend(1)
        if path:
            yield from land(table, hero, path[-1])
            update_sight(table)
        if not hero.down:
            tend(table, hero, friend)


def _nearest_helper(
    table: FudgeTable, friend: FudgeFigure
) -> tuple[FudgeFigure, list[Tile]] | None:
    """The hero who could be at a friend's side soonest, within one move, and the way there."""
    if not friend.tiles:
        return table.figures[table.carried[friend.id]], []
    ring, ways = spots_beside(table, friend), []
    free = ring.intersection(table.known.seen).difference(table.occupant)
    for hero in able_heroes(table):
        path = [] if hero.tile in ring else Routes(table, hero.tile).safe.path(free)
        if path is not None and len(path) <= hero.pace:
            ways.append((hero, path))
    return min(ways, key=lambda way: len(way[1]), default=None)


class LeaveAndSell(Leave):
    def do(self, turn: ExploreTurn[Any, Any], choice: Choice) -> Play[None]:
        yield from super().do(turn, choice)
        sell_valuables(turn.table)


class ToggleLight(Action[Exploring]):
    verb = "kindle"

    def targets(self, turn: Exploring) -> list[int]:
        state = turn.table.state
        return [0] if state.flame or (state.doused and fuel(turn.table)) else []

    def option(self, turn: Exploring, choice: Choice) -> Option:
        flame = turn.table.state.flame
        return Option(choice, f"Put out the {flame}" if flame else f"Light a {fuel(turn.table)}")

    def do(self, turn: Exploring, choice: Choice) -> None:
        turn.table.state.doused = bool(turn.table.state.flame)
        relight(turn.table)


class ClimbOut(Action[Exploring]):
    """Everybody at the foot of a pit has one try."""

    verb = Climb.verb

    def targets(self, turn: Exploring) -> list[int]:
        return [pit for pit in turn.table.known.traps if self.below(turn.table, pit)]

    def below(self, table: FudgeTable, pit: int) -> list[FudgeFigure]:
        return [hero for hero in table.heroes if is_below(table, hero, table.known.traps[pit])]

    def spots(self, turn: Exploring, choice: Choice) -> Collection[Tile]:
        board, pit = turn.table.board, turn.table.known.traps[choice.target]
        foot = board.ring((pit.leads_to,), turn.table.door_states)
        return *foot, pit.leads_to, *board.links[pit.tiles[0]]

    def option(self, turn: Exploring, choice: Choice) -> Option:
        table = turn.table
        hero = self.below(table, choice.target)[0]
        chance = climbing_odds(table, self._climber(table, hero), table.known.traps[choice.target])
        return Option(choice, f"Get {hero.name} out of the pit", odds=chance)

    def do(self, turn: Exploring, choice: Choice) -> Play[None]:
        table, pit = turn.table, turn.table.known.traps[choice.target]
        table.clock.spend(1)
        for hero in self.below(table, pit.id):
            yield from climb(table, self._climber(table, hero), hero, pit)

    def _climber(self, table: FudgeTable, hero: FudgeFigure) -> FudgeFigure:
        helpers = able_heroes(table) if hero.helpless else ()
        return max(helpers, key=lambda friend: friend.traits["dexterity"], default=hero)


MEMORISE = HeroAction("memorise", "memorise a spell", _unmemorised, _memorise)
EXPLORE_ACTIONS: tuple[Action[Exploring], ...] = (
    *OBSTACLE_ACTIONS,
    Tend(),
    ClimbOut(),
    *map(CastBetweenFights, SPELL_INFO),
    MEMORISE,
    HeroAction("pray", "choose today’s spell", _may_pray, _pray),
    HeroAction("scribe", "spend a day writing a scroll", lambda _, hero: hero.spell_book, _write),
    ToggleLight(),
    Wait(),
    LeaveAndSell(),
)
