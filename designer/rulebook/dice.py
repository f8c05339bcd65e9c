"""Dice: seeded streams of them, the result of a roll, and the exact odds of a pool."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from hashlib import blake2b
from random import randrange
from typing import NamedTuple, Protocol

from designer.model.saved import saved


class Named(Protocol):
    id: int
    name: str


class DieWanted(Exception):
    """Real dice are in use, and none has been typed in for this roll."""

    def __init__(
        self, sides: int, who: str, why: str, figure: int = 0, signs: bool = False
    ) -> None:
        super().__init__(sides, who, why, figure, signs)
        self.signs = signs
        self.sides, self.who, self.why, self.figure = sides, who, why, figure


@dataclass(slots=True)
class Dice:
    """A stream of dice. The same name gives the same rolls on every machine."""

    name: str = saved("name")
    script: list[int] = saved("script", list)
    """Faces to give before any is rolled, the next one last. A 0 is rolled after all."""
    blocks: int = saved("blocks", 0)
    pool: list[int] = saved("pool", list)
    real: bool = saved("real", False)
    """When the script runs out, ask for a face instead of rolling."""

    @property
    def rolled(self) -> int:
        """About how many dice it has rolled: the few values that it throws away count too."""
        return self.blocks * blake2b.MAX_DIGEST_SIZE - len(self.pool)

    def load(self, faces: Iterable[int]) -> None:
        """Make these the next faces, in this order."""
        self.script += reversed(list(faces))

    def roll(
        self, sides: int = 6, who: Named | None = None, why: str = "", signs: bool = False
    ) -> int:
        """One die, of up to 256 sides. The other arguments are for somebody asked to roll it."""
        if self.script:
            if face := self.script.pop():
                return min(face, sides)
        elif self.real:
            raise DieWanted(sides, who.name if who else "", why, who.id if who else 0, signs)
        while True:
            if not self.pool:
                self.blocks += 1
                self.pool = list(blake2b(f"{self.name}/{self.blocks}".encode()).digest())
            byte = self.pool.pop()
            # The top few values would favour the low faces.
            if byte < 256 - 256 % sides:
                return byte % sides + 1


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
        return "− +"[face + 1] if self.signs else str(face)

    def __str__(self) -> str:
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
