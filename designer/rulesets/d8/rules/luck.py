"""Spending Luck on any roll (D8-23), for a party that has asked to be offered it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from designer.engine.board.features import Loot
from designer.engine.core.action import Action, Turn
from designer.engine.core.choices import Choice, Option, Play
from designer.engine.core.parts import FIND_DOOR
from designer.engine.core.words import Phrase, phrase
from designer.engine.explore.actions import LOOT
from designer.engine.explore.obstacles import Search
from designer.engine.explore.turn import ExploreTurn
from designer.engine.rules.treasure import take_loot
from designer.rulebook.dice import Roll
from designer.rulesets.d8.book.book import gold_per_pip
from designer.rulesets.d8.book.stats import MOST_LUCK
from designer.rulesets.d8.rules.questions import offer
from designer.rulesets.d8.rules.state import D8Table, Fighter

LUCK = "luck"


@dataclass(frozen=True)
class AddLuck:
    """The topic of the question how much Luck to add, where no success hangs on it."""


def add_luck(
    table: D8Table,
    hero: Fighter,
    roll: Roll | None,
    aim: str,
    most: int = MOST_LUCK,
    least: int = 1,
    for_initiative: bool = False,
) -> Play[int]:
    """Offer Luck on a roll, or on one that the hero is not shown. Gives how much is spent."""
    most = min(most, hero.luck)
    if not table.state.luck_on_every_roll or hero.is_monster or most < least:
        return 0

    def words() -> Phrase:
        if roll:
            return phrase(f"The roll is {roll}. Does ", hero, f" spend Luck {aim}?")
        return phrase("Does ", hero, f" spend Luck {aim}?")

    def options() -> Iterator[Option]:
        for spent in range(least, most + 1):
            yield Option(Choice(LUCK, 0, spent), f"Spend {spent} Luck, leaving {hero.luck - spent}")

    kind = f"{LUCK} {' '.join(aim.split()[:3])}"
    spent = (yield from offer(table, hero, kind, words, options, AddLuck(), for_initiative)).amount
    hero.luck -= spent
    return spent


class OfferLuck(Action[Turn[Fighter, D8Table]]):
    """Switch between being offered Luck on every roll, and only where it brings success."""

    verb = "offer-luck"

    def targets(self, turn: Turn[Fighter, D8Table]) -> list[int]:
        return [] if turn.figure.is_monster else [0]

    def option(self, turn: Turn[Fighter, D8Table], choice: Choice) -> Option:
        always = turn.table.state.luck_on_every_roll
        label = "Offer Luck only when it brings success" if always else "Offer Luck on every roll"
        return Option(choice, label, "amount", turn.figure.tiles)

    def do(self, turn: Turn[Fighter, D8Table], choice: Choice) -> None:
        turn.table.state.luck_on_every_roll ^= True


class SearchWithLuck(Search):
    """Luck is spent before a search, as a question after the roll would give the secret away."""

    def do(self, turn: ExploreTurn[Any, Any], choice: Choice) -> Play[None]:
        table: D8Table = turn.table
        state, obstacles = table.state, table.delve.rules.obstacles
        if state.luck_on_every_roll and (expert := obstacles.expert(table, FIND_DOOR, 0)):
            hero = table.figures[expert.hero]
            state.luck_on_search = yield from add_luck(table, hero, None, "on the search")
            if state.luck_on_search:
                table.say(hero, f"spends {state.luck_on_search} Luck on the search")
        yield from super().do(turn, choice)
        state.luck_on_search = 0


def _loot_with_luck(table: D8Table, hero: Fighter, loot: Loot) -> Play[None]:
    """Luck can be added to a roll for gold."""
    yield from take_loot(table, hero, loot)
    if not table.state.luck_on_every_roll or loot.gold is not None or hero.down:
        return
    each = gold_per_pip(table.settings, table.spawn(loot.id).stats if loot.is_body else None)
    aim = f"for more gold, at {each} a point"
    if each and (spent := (yield from add_luck(table, hero, None, aim))):
        table.gold += spent * each
        table.say(hero, f"adds {spent} Luck to the roll", note=f"Finds {spent * each} more gold")


OFFER_LUCK = OfferLuck()
LOOT_WITH_LUCK = replace(LOOT, effect=_loot_with_luck)
