"""Dice: seeded streams of them, the result of a roll, and the exact odds of a pool."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from hashlib import blake2b
from random import randrange
from typing import NamedTuple, Protocol

from designer.rulebook.saved import saved


class Roller(Protocol):
    """A figure that a die is rolled for."""

    id: int
    name: str

    @property
    def is_monster(self) -> int: ...

    @property
    def unseen(self) -> bool: ...


class RealDice(IntEnum):
    """Which rolls are made with real dice. Saved games hold the numbers."""

    NONE = 0
    EVERY_DIE = 1
    """Secret rolls too, and moves that are not made. Games of format 1 were played so."""
    HEROES = 2
    ALL = 3
    """But for secret rolls, as to ask for one would give the secret away."""

    def covers(self, who: Roller | None, secret: bool = False) -> bool:
        """Whether a person makes this roll. One for nobody is the Overfiend's."""
        if self < RealDice.HEROES:
            return bool(self)
        if secret or (who and who.unseen):
            return False
        return self == RealDice.ALL or bool(who and not who.is_monster)


@dataclass(eq=False)
class DieWanted(Exception):
    """Real dice are in use, and none has been typed in for this roll."""

    sides: int
    who: str
    why: str
    figure: int = 0
    signs: bool = False
    count: int = 1
    summed: bool = True
    """Only the total of the dice matters, and not which faces make it."""


@dataclass(slots=True)
class Dice:
    """A stream of dice. The same name gives the same rolls on every machine."""

    name: str = saved("name")
    script: list[int] = saved("script", list)
    """Faces to give before any is rolled, the next one last. A 0 is rolled after all.

    One with a minus was never seen on a die: it is a share of a total that was typed.
    """
    blocks: int = saved("blocks", 0)
    pool: list[int] = saved("pool", list)
    real: RealDice = saved("real", RealDice.NONE)
    """The rolls that ask for a face when the script runs out. The script is kept for those."""

    @property
    def rolled(self) -> int:
        """About how many dice it has rolled: the few values that it throws away count too."""
        return self.blocks * blake2b.MAX_DIGEST_SIZE - len(self.pool)

    def load(self, faces: Iterable[int]) -> None:
        """Make these the next faces, in this order."""
        self.script += reversed(list(faces))

    def holds_total(self, who: Roller | None, secret: bool) -> bool:
        """Whether the next dice were typed as a total."""
        return bool(self.script) and self.script[-1] < 0 and self.real.covers(who, secret)

    def rolls(
        self,
        count: int,
        sides: int,
        who: Roller | None,
        why: str,
        signs: bool = False,
        secret: bool = False,
        summed: bool = True,
    ) -> list[int]:
        """Dice that are thrown together, and so are asked for together."""
        if self.real and (lacking := count - len(self.script)) > 0:
            self._ask(sides, who, why, signs, secret, lacking, summed)
        return [self.roll(sides, who, why, signs, secret) for _ in range(count)]

    def roll(
        self,
        sides: int = 6,
        who: Roller | None = None,
        why: str = "",
        signs: bool = False,
        secret: bool = False,
    ) -> int:
        """One die, of up to 256 sides. The other arguments are for somebody asked to roll it.

        A roll is `secret` if the players would learn something from its being made at all.
        """
        if self.script:
            if (not self.real or self.real.covers(who, secret)) and (face := self.script.pop()):
                return min(abs(face), sides)
        elif self.real:
            self._ask(sides, who, why, signs, secret, 1, True)
        while True:
            if not self.pool:
                self.blocks += 1
                self.pool = list(blake2b(f"{self.name}/{self.blocks}".encode()).digest())
            byte = self.pool.pop()
            # The top few values would favour the low faces.
            if byte < 256 - 256 % sides:
                return byte % sides + 1

    def _ask(
        self,
        sides: int,
        who: Roller | None,
        why: str,
        signs: bool,
        secret: bool,
        count: int,
        summed: bool,
    ) -> None:
        if self.real.covers(who, secret):
            name, figure = (who.name, who.id) if who else ("", 0)
            raise DieWanted(sides, name, why, figure, signs, count, summed)


def fresh_seed() -> int:
    """For somebody who names none. It is short enough to write down."""
    return randrange(1, 10_000)


class Roll(NamedTuple):
    faces: tuple[int, ...]
    bonus: int
    side: int
    sides: int = 6
    dropped: tuple[int, ...] = ()
    """Faces that were rolled with these, but do not count."""
    signs: bool = False
    """The dice are marked minus, blank and plus, and their faces count -1, 0 and +1."""
    by_total: bool = False
    """Only the total of the real dice was typed, so their faces are not known."""

    @property
    def as_told(self) -> "Roll":
        """To be shown. A typed total is one number, on a disc with no sides."""
        if not self.by_total:
            return self
        dropped = (sum(self.dropped),) if self.dropped else ()
        return Roll((sum(self.faces),), self.bonus, self.side, 0, dropped)

    @property
    def total(self) -> int:
        return sum(self.faces) + self.bonus

    @property
    def addition(self) -> str:
        """What stands between the dice and the total. Nothing, for one die with no bonus."""
        if self.bonus:
            return f"{'+' if self.bonus > 0 else '−'} {abs(self.bonus)} ="
        return "=" if len(self.faces) > 1 else ""

    def shown(self, face: int) -> str:
        return "− +"[face + 1] if self.signs else str(face).replace("-", "−")

    def __str__(self) -> str:
        if self.by_total:
            return str(self.as_told)
        dice = "".join(f"[{self.shown(face)}]" for face in self.faces)
        dice += "".join(f"({self.shown(face)})" for face in self.dropped)
        return f"{dice} {self.addition} {self.total}" if self.addition else dice


@cache
def totals(dice: int, sides: int = 6) -> Mapping[int, int]:
    """Each total of so many dice, with the number of ways to roll it, out of `sides ** dice`."""
    if not dice:
        return {0: 1}
    ways: Counter[int] = Counter()
    for total, count in totals(dice - 1, sides).items():
        for face in range(1, sides + 1):
            ways[total + face] += count
    return ways
