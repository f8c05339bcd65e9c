"""Pools of six-sided dice, with Advantage or without, and their exact odds (QD-02, QD-25)."""

import re
from collections import Counter
from functools import cache
from typing import NamedTuple

from designer.rulebook.dice import Dice, Roll, Roller

ADVANTAGE, DISADVANTAGE = 1, -1
MOST_DICE = 30
_SUFFIXES = {ADVANTAGE: "A", 0: "", DISADVANTAGE: "D"}


def net_advantage(helped: bool, hindered: bool = False) -> int:
    """1 for Advantage, -1 for Disadvantage, and 0 for both or neither (QD-R13)."""
    return helped - hindered


class Pool(NamedTuple):
    dice: int
    advantage: int = 0
    """Unless this is 0, one more die is rolled, and the worst or the best is dropped."""
    bonus: int = 0

    def __str__(self) -> str:
        if not self.dice:
            return str(self.bonus)
        bonus = f"{self.bonus:+d}" if self.bonus else ""
        return f"{self.dice}d6{_SUFFIXES[self.advantage]}{bonus}"

    @property
    def most(self) -> int:
        return 6 * self.dice + self.bonus

    @property
    def mean(self) -> float:
        return self.bonus + _mean(self.dice, self.advantage)

    def with_advantage(self) -> "Pool":
        return self._replace(advantage=min(self.advantage + 1, ADVANTAGE)) if self.dice else self

    def chance(self, need: int) -> float:
        """The chance of a total of at least `need`."""
        return _at_least(self.dice, self.advantage, need - self.bonus)

    def roll(
        self, dice: Dice, who: Roller | None, why: str, side: int = 0, secret: bool = False
    ) -> Roll:
        count, by_total = self.dice + abs(self.advantage), dice.holds_total(who, secret)
        faces = dice.rolls(count, 6, who, why, False, secret, not self.advantage)
        if not self.advantage:
            return Roll(tuple(faces), self.bonus, side, 6, (), False, by_total)
        dropped = min(faces) if self.advantage == ADVANTAGE else max(faces)
        faces.remove(dropped)
        return Roll(tuple(faces), self.bonus, side, dropped=(dropped,))


@cache
def damage_dice(text: str) -> Pool:
    """A pool from text such as "1d6A", "3d6" or a plain number."""
    match = re.fullmatch(r"([0-9]{0,2})d6([ad]?)|([0-9]{1,2})", "".join(text.lower().split()))
    if match and match[3]:
        return Pool(0, 0, int(match[3]))
    if not match or not 1 <= int(match[1] or 1) <= MOST_DICE:
        raise ValueError(f"must be like 1d6D, 1d6, 1d6A, 2d6 or 1, with at most {MOST_DICE} dice")
    return Pool(int(match[1] or 1), net_advantage(match[2] == "a", match[2] == "d"))


@cache
def _distribution(dice: int, advantage: int) -> dict[int, float]:
    """The chance of each total, counted by the sum so far and the die that would be dropped."""
    rolled, pick = dice + abs(advantage), min if advantage == ADVANTAGE else max
    ways = Counter({(0, 6 if advantage == ADVANTAGE else 0): 1})
    for _ in range(rolled):
        before, ways = ways, Counter()
        for (total, dropped), count in before.items():
            for face in range(1, 7):
                ways[total + face, pick(dropped, face) if advantage else 0] += count
    totals = Counter[int]()
    for (total, dropped), count in ways.items():
        totals[total - dropped] += count
    return {total: count / 6**rolled for total, count in totals.items()}


@cache
def _mean(dice: int, advantage: int) -> float:
    return sum(total * share for total, share in _distribution(dice, advantage).items())


@cache
def _at_least(dice: int, advantage: int, need: int) -> float:
    if need <= dice:
        return 1.0
    shares = _distribution(dice, advantage)
    return sum((share for total, share in shares.items() if total >= need), 0.0)
