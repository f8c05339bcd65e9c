"""Classic Hit Dice, armour class and damage, in this game's numbers (QD-24).

The rulebook's own tables are not public, so these are ours (QD-R8).
"""

import re
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from designer.model.errors import Refusal
from designer.rulesets.quantum.book.odds import MOST_DICE, Pool, damage_dice

UNARMOURED = 7
_SMALL_DICE = ("0", "1", "1d6D", "1d6", "1d6A")
_D6 = Fraction(7, 2)


class Numbers(NamedTuple):
    hit_dice: int
    """Less than one counts as one."""
    stamina: int
    """What its Stamina dice come to on average, rounded up."""
    combat: int
    defense: int
    damage: str

    @property
    def stamina_dice(self) -> Pool:
        return Pool(self.hit_dice, 0, self.stamina - ceil(self.hit_dice * _D6))


def convert(
    hit_dice: str, armour_class: int, damage: str = "1d6", *, ascending: bool = False
) -> Numbers:
    """Hit Dice are as printed: "3", "4+1", "1-1", "1/2". Raises `Refusal` for what is not."""
    dice, pips = _hit_dice(hit_dice)
    rising = armour_class if ascending else 19 - armour_class
    return Numbers(
        ceil(dice),
        max(ceil(dice * _D6) + pips, 1),
        ceil(dice / 2),
        UNARMOURED + (rising - 10) // 2,
        convert_damage(damage),
    )


def convert_damage(classic: str) -> str:
    """The d6s with the nearest average. It reads "1d8", "2d6+1", "2-8" and "1"."""
    text = tidied(classic)
    if dice := re.fullmatch(r"([0-9]{0,2})d([1-9][0-9]{0,2})([+-][0-9]{1,3})?", text):
        mean = int(dice[1] or 1) * (int(dice[2]) + 1) / 2 + int(dice[3] or 0)
    elif span := re.fullmatch(r"([0-9]{1,3})(?:-([0-9]{1,3}))?", text):
        mean = (int(span[1]) + int(span[2] or span[1])) / 2
    else:
        raise Refusal(f"“{classic}” is not classic damage, such as 1d8, 2d6+1 or 2-8.")
    if mean > 5:
        return f"{min(round(mean / 3.5), MOST_DICE)}d6"
    return min(_SMALL_DICE, key=lambda small: abs(damage_dice(small).mean - mean))


def experience(hit_dice: int, specials: int, rate: int) -> int:
    """The XP for slaying a monster (QD-R6)."""
    return rate * hit_dice * (hit_dice + specials)


def _hit_dice(printed: str) -> tuple[Fraction, int]:
    text = tidied(printed).replace("½", "1/2").rstrip("*")
    match = re.fullmatch(r"([1-9][0-9]?(?:/[1-9])?)([+-][0-9]{1,3})?", text)
    if not match:
        raise Refusal(f"“{printed}” is not a number of Hit Dice, such as 3, 4+1, 1-1 or 1/2.")
    return Fraction(match[1]), int(match[2] or 0)


def tidied(text: str) -> str:
    """With no spaces, and one plain sign for each of “plus”, “+ -” and the dashes."""
    text = re.sub("[–−—]|minus", "-", "".join(text.lower().split())).replace("plus", "+")
    return text.replace("+-", "-")
