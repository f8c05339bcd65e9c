"""The check of 2d8 against 10, and spending Luck on a roll."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from designer.engine.core.choices import Choice, Odds, Option, Play
from designer.engine.core.words import Phrase, Span, phrase
from designer.rulebook.dice import Roll
from designer.rulesets.d8.book.odds import D8, TARGET, to_pass
from designer.rulesets.d8.book.stats import TrapStats
from designer.rulesets.d8.rules.items import free_slots
from designer.rulesets.d8.rules.luck import LUCK, add_luck
from designer.rulesets.d8.rules.questions import NO, offer
from designer.rulesets.d8.rules.state import Bonus, D8Table, Fighter
from designer.text import capitalised, signed

Stake = Literal["attack", "event", "disarm"] | Fighter | TrapStats | None
"""What hangs on a roll: an attack, an event's check, disarming a trap, the target of a spell, a
trap to dodge, or nothing much."""


class SpendLuck(NamedTuple):
    """The topic of the question whether to make up a roll with Luck."""

    cost: int
    stake: Stake


def roll_d8(
    table: D8Table,
    figure: Fighter,
    why: str,
    dice: int = 1,
    bonus: int = 0,
    secret: bool = False,
    summed: bool = True,
) -> Roll:
    by_total = table.dice.holds_total(figure, secret)
    faces = tuple(table.dice.rolls(dice, D8, figure, why, False, secret, summed))
    return Roll(faces, bonus, figure.side, D8, (), False, by_total)


def total(bonuses: Iterable[Bonus]) -> int:
    return sum(number for _, number in bonuses)


def with_focus_and_load(table: D8Table, figure: Fighter, *bonuses: Bonus) -> tuple[Bonus, ...]:
    """These modifiers, and those of any check: the figure's focus (D8-19) and its load (D8-33)."""
    return *bonuses, ("focus", figure.focus), ("overloaded", min(free_slots(table, figure), 0))


def itemised(bonuses: Iterable[Bonus]) -> list[str]:
    """Modifiers in words. The first is the stat, which is named even when it adds nothing."""
    return [f"{name} {signed(n)}" for index, (name, n) in enumerate(bonuses) if n or not index]


@lru_cache(maxsize=1_024)
def odds_of(bonuses: tuple[Bonus, ...], of: str) -> Odds:
    """The odds of a check. They are cached, as the tactics keep asking who is best at a lock."""
    return Odds(to_pass(total(bonuses)), of, (f"2d8 needs {TARGET}", *itemised(bonuses)))


def offer_luck(
    table: D8Table, figure: Fighter, roll: Roll, short: int, aim: str, stake: Stake, kind: str
) -> Play[int]:
    """Offer the Luck that would change the result (D8-23, D8-R8). Gives how much is spent."""
    if not 0 < short <= figure.luck:
        return 0

    def words() -> Phrase:
        lack = Span(f"{short} short", stressed=True)
        return phrase(figure, f" rolls {roll}: ", lack, f". Spend Luck {aim}?")

    options = [Option(Choice(LUCK, 0, short), f"Spend {short} Luck, leaving {figure.luck - short}")]
    topic = SpendLuck(short, stake)
    if (yield from offer(table, figure, kind, words, lambda: options, topic)) == NO:
        return 0
    figure.luck -= short
    return short


def check(
    table: D8Table,
    figure: Fighter,
    bonuses: Sequence[Bonus],
    aim: str,
    stake: Stake = None,
    target: Fighter | None = None,
    secret: bool = False,
) -> Play[int]:
    """Roll a check, and give its total. `aim` follows "tries", as in "to pick the lock".

    A secret roll is the Overfiend's: to offer Luck would give away that something is there.
    """
    roll = roll_d8(table, figure, aim, 2, total(bonuses), secret)
    figure.focus, spent = 0, 0
    if not secret:
        # Each aim is a kind of its own, so that switching off locks leaves dodging on.
        kind = f"{LUCK} {' '.join(aim.split()[:2])}"
        asked = f"{aim} on {target.name}" if target else aim
        spent = yield from offer_luck(table, figure, roll, TARGET - roll.total, asked, stake, kind)
        if stake == "disarm" and roll.total + spent <= table.settings.fumble:
            spent += yield from add_luck(table, figure, roll, "to keep the trap from going off")
    result = roll.total + spent
    passed = result >= TARGET
    words = (figure, f"tries {aim} on", target) if target else (figure, f"tries {aim}")
    private = (secret and not passed) or (figure.unseen and not target)
    verdict = "Succeeds" if passed else "Fails"
    log_check(table, words, roll, (*bonuses, ("Luck", spent)), verdict, passed, private)
    return result


def log_check(
    table: D8Table,
    words: Sequence[Fighter | str],
    roll: Roll,
    bonuses: Sequence[Bonus],
    verdict: str,
    passed: bool,
    private: bool = False,
) -> None:
    """Log a roll against 10, with all its modifiers."""
    table.rolled(
        *words,
        roll=roll._replace(bonus=total(bonuses)),
        against=TARGET,
        verdict=verdict,
        failed=not passed,
        note=capitalised(", ".join(itemised(bonuses))),
        private=private,
    )
