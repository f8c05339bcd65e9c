"""The game's one roll: a d8 and a bonus, against the Target."""

from designer.engine.core.choices import Odds
from designer.engine.core.words import Part
from designer.rulebook.dice import Roll
from tests.example_game.rules.state import SnowTable, Thrower

SIDES = 8


def odds_of(table: SnowTable, bonus: int, why: str) -> Odds:
    return Odds(min((SIDES + 1 + bonus - table.settings.target) / SIDES, 1), why)


def passes(
    table: SnowTable, who: Thrower, bonus: int, why: str, *doing: Part, private: bool | None = None
) -> bool:
    roll = Roll((table.dice.roll(SIDES, who, why),), bonus, who.side, sides=SIDES)
    need = table.settings.target
    failed = roll.total < need
    verdict = "Fails" if failed else "Succeeds"
    table.rolled(
        who, *doing, roll=roll, against=need, verdict=verdict, failed=failed, private=private
    )
    return not failed
