"""The ruling that rolls any dice, typed as in “2d6+1 to jump the gap”."""

import re

from designer.engine.core.figure import MONSTERS
from designer.engine.core.state import Table
from designer.engine.core.words import Span
from designer.engine.rules.rulings.log import OVERFIEND, tidied
from designer.model.errors import Refusal
from designer.rulebook.dice import Dice, Roll

_MOST_DICE, _MOST_SIDES = 40, 100
_DICE = r"([0-9]{0,4}) *d *([0-9]{1,4}|f|%)"
_TERM = re.compile(rf"([+-]?) *(?:{_DICE}|([0-9]{{1,4}}))(?![\w%]) *", re.IGNORECASE)
_EXAMPLES = "Type dice such as 2d6+1, d20 or 4dF."


def read_dice(typed: str) -> tuple[list[int], int, str]:
    """The sides of each die, with 0 for a Fudge die; the bonus; and any words that follow."""
    rest, dice, bonus, terms = tidied(typed or "?").replace("−", "-"), list[int](), 0, 0
    while (term := _TERM.match(rest)) and (term[1] or not terms):
        sign, count, kind, number = term.groups()
        rest, terms = rest[term.end() :], terms + 1
        if number:
            bonus += int(sign + number)
            continue
        sides = 0 if kind in "fF" else 100 if kind == "%" else int(kind)
        if sign == "-":
            raise Refusal("Dice can be added, but only a number can be taken away.")
        if kind.isdigit() and not 2 <= sides <= _MOST_SIDES:
            raise Refusal(f"A die has from 2 to {_MOST_SIDES} sides.")
        dice += [sides] * int(count or 1)
    if not dice or re.match(r"[-+*/×0-9]|(x *|d)[0-9]", rest, re.IGNORECASE):
        raise Refusal(_EXAMPLES)
    if len(dice) > _MOST_DICE:
        raise Refusal(f"Roll at most {_MOST_DICE} dice at once.")
    if any(dice) and not all(dice):
        raise Refusal("Roll Fudge dice by themselves.")
    return dice, bonus, rest


def roll_freely(table: Table, typed: str, secret: bool) -> None:
    """It has dice of its own, so the game's next rolls are what they would have been."""
    kinds, bonus, _ = read_dice(typed)
    words = Span(tidied(typed))
    table.free_rolls += 1
    dice = Dice(f"{table.dice.name}/free/{table.free_rolls}")
    faces = tuple(dice.roll(sides) if sides else dice.roll(3) - 2 for sides in kinds)
    roll = Roll(faces, bonus, MONSTERS, max(kinds) or 3, signs=not any(kinds))
    verb = "secretly rolls" if secret else "rolls"
    table.rolled(OVERFIEND, verb, words, roll=roll, tone="notable", private=secret)
