"""The table of players whom the tactics stand in for."""

from dataclasses import dataclass
from typing import Literal, get_args
from zlib import crc32

from designer.engine.board.orientation import ORIENTATIONS
from designer.engine.core.figure import F
from designer.rulebook.dice import Dice
from designer.rulebook.saved import saved

Temper = Literal["cautious", "standard", "reckless"]
TEMPERS: tuple[Temper, ...] = get_args(Temper)
MIXED = "mixed"
TACTICS = (MIXED, *TEMPERS)
"""A temper is one table, which makes no slips. Mixed tactics draw another for each game."""

TEMPER_WORDS: dict[str, str] = {
    "cautious": "careful",
    "standard": "ordinary",
    "reckless": "headlong",
}
ASSUMED = (
    "Each delve has its own table of players: a quarter are careful, half ordinary and a quarter "
    "headlong. Up to one choice in six is second best."
)
_DRAWN_TEMPERS: tuple[Temper, ...] = ("cautious", "standard", "standard", "reckless")
_DRAWN_SLIPS = (0, 5, 10, 16)


@dataclass(frozen=True, slots=True)
class Players:
    temper: Temper = saved("temper", "standard")
    orientation: int = saved("orientation", 0)
    """Which of the `ORIENTATIONS` breaks ties between tiles."""
    slips: int = saved("slips", 0)
    """The percentage of a hero's choices that are plausible, but second best."""
    shuffle: int = saved("shuffle", 0)
    """Unless 0, the seed of a marching order that is not the best."""
    mixed: bool = saved("mixed", False)

    def reorder(self, heroes: list[F]) -> None:
        """Most often two neighbours change places. One time in three, it is any order."""
        if self.shuffle % 3 == 1:
            heroes.sort(key=lambda hero: scrambled(self.shuffle, hero.id))
        elif self.shuffle and len(heroes) > 1:
            at = self.shuffle // 3 % (len(heroes) - 1)
            heroes[at], heroes[at + 1] = heroes[at + 1], heroes[at]

    def __str__(self) -> str:
        slips = f"{self.slips}% of choices are second best" if self.slips else "no slips"
        order = ", in a marching order of their own" * bool(self.shuffle)
        return f"The play is {TEMPER_WORDS[self.temper]}{order}: {slips}"


def players_for(tactics: str, seed: int | str, keep_order: bool) -> Players:
    """Seeds in a row take the orientations and tempers in turn, which steadies a batch's odds."""
    dice = Dice(f"{seed}/players")
    number = seed - 1 if isinstance(seed, int) else dice.roll(256)
    orientation = number % len(ORIENTATIONS)
    if tactics in TEMPERS:
        return Players(tactics, orientation)
    temper = _DRAWN_TEMPERS[(number + number // len(ORIENTATIONS)) % len(_DRAWN_TEMPERS)]
    slips = _DRAWN_SLIPS[dice.roll(len(_DRAWN_SLIPS)) - 1]
    shuffle = 0 if keep_order or dice.roll(2) == 1 else dice.roll(252)
    return Players(temper, orientation, slips, shuffle, mixed=True)


def scrambled(*numbers: int) -> int:
    """A number that looks random, and is always the same for the same numbers."""
    return crc32(repr(numbers).encode()) * 0x9E3779B1 >> 16 & 0xFFFF
