"""What happens in this game, and how the log words it."""

from dataclasses import dataclass

from designer.engine.lines import Event, Line, Roll, phrase
from designer.engine.table import AnyTable


@dataclass(slots=True)
class Told(Event):
    text: str

    def line(self, table: AnyTable) -> Line:
        return Line(phrase(self.text), tone="notable")


@dataclass(slots=True)
class Contested(Event):
    hero: int
    deed: str
    monster: int
    """0 against a trap, a lock or the like, which `deed` names."""
    attribute: str
    own: Roll
    other: Roll
    verdict: str
    private: bool = False

    def line(self, table: AnyTable) -> Line:
        foe = (" ", table.figures[self.monster]) if self.monster else ()
        words = phrase(table.figures[self.hero], f" {self.deed}", *foe, f" by {self.attribute}")
        failed = self.own.total <= self.other.total
        return Line(words, self.own, self.other, self.verdict, failed=failed, private=self.private)


@dataclass(slots=True)
class TriedLuck(Event):
    hero: int
    deed: str
    own: Roll
    other: Roll
    verdict: str
    left: int

    def line(self, table: AnyTable) -> Line:
        words, note = phrase(table.figures[self.hero], f" {self.deed}"), f"{self.left} luck left"
        failed = self.own.total <= self.other.total
        return Line(words, self.own, self.other, self.verdict, note, failed=failed)
