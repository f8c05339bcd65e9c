"""Streams of dice. A stream's whole state is a name, a count and the bytes not yet used."""

from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import blake2b
from random import randrange
from typing import Protocol

from designer.model.saved import saved


class Named(Protocol):
    id: int
    name: str


class DieWanted(Exception):
    """Real dice are in use, and none has been typed in for this roll."""

    def __init__(self, sides: int, who: str, why: str, figure: int = 0) -> None:
        super().__init__(sides, who, why, figure)
        self.sides, self.who, self.why, self.figure = sides, who, why, figure


@dataclass(slots=True)
class Dice:
    """The same name gives the same rolls on every machine and version of Python."""

    name: str = saved("name")
    script: list[int] = saved("script", list)
    """Faces to give before any is rolled, the next one last. A 0 is rolled after all."""
    blocks: int = saved("blocks", 0)
    pool: list[int] = saved("pool", list)
    real: bool = saved("real", False)
    """When the script runs out, ask for a face instead of rolling."""

    def load(self, faces: Iterable[int]) -> None:
        """Make these the next faces, in this order."""
        self.script += reversed(list(faces))

    def roll(self, sides: int = 6, who: Named | None = None, why: str = "") -> int:
        """One die, of up to 256 sides. `who` and `why` are for somebody asked to roll it."""
        if self.script:
            if face := self.script.pop():
                return min(face, sides)
        elif self.real:
            raise DieWanted(sides, who.name if who else "", why, who.id if who else 0)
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
