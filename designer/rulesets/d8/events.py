"""What can happen in D8 Dungeoneering, and how the log words it."""

from collections.abc import Iterable
from dataclasses import dataclass

from designer.engine.lines import Event, Line, Roll, capitalised, counted, phrase, signed
from designer.engine.table import MONSTERS, AnyTable
from designer.rulesets.d8.chances import D8, TARGET
from designer.rulesets.d8.figures import Part


def itemised(parts: Iterable[Part]) -> list[str]:
    """The first is named even when it adds nothing, as it is the stat that was rolled."""
    return [f"{name} {signed(n)}" for index, (name, n) in enumerate(parts) if n or not index]


@dataclass(slots=True)
class Led(Event):
    face: int
    foes_first: bool

    def line(self, table: AnyTable) -> Line:
        verdict = "The foes go first" if self.foes_first else "The heroes go first"
        roll = Roll((self.face,), 0, MONSTERS, D8)
        return Line(phrase("Who leads"), roll, verdict=verdict, tone="quiet")


@dataclass(slots=True)
class Checked(Event):
    """Any roll of 2d8 against 10."""

    figure: int
    deed: str
    other: int
    faces: tuple[int, ...]
    parts: tuple[Part, ...]
    verdict: str
    passed: bool
    secret: bool = False

    def line(self, table: AnyTable) -> Line:
        figure = table.figures[self.figure]
        other = [table.figures[self.other]] if self.other else []
        return Line(
            phrase(figure, f" {self.deed}", *other),
            Roll(self.faces, sum(number for _, number in self.parts), figure.side, D8),
            TARGET,
            self.verdict,
            capitalised(", ".join(itemised(self.parts))),
            failed=not self.passed,
            private=self.secret,
        )


@dataclass(slots=True)
class Dying(Event):
    figure: int
    face: int
    rounds: int

    def line(self, table: AnyTable) -> Line:
        figure = table.figures[self.figure]
        return Line(
            phrase(figure, " is dying"),
            Roll((self.face,), 0, figure.side, D8),
            verdict=f"Halved, {counted(self.rounds, 'more round')} to live",
            note="Only magic can help",
            tone="notable",
        )
