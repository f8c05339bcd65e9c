"""What happens in Fudge Dungeon Crawl. Every roll is given its word on the ladder."""

from dataclasses import dataclass
from typing import NamedTuple

from designer.engine.lines import Event, Line, Roll, phrase
from designer.engine.table import AnyTable
from designer.rulesets.fudge.ladder import word


def _ignored(*rolls: Roll | int | None) -> str:
    count = sum(len(roll.dropped) for roll in rolls if isinstance(roll, Roll))
    return {0: "", 1: "1 minus ignored"}.get(count, f"{count} minuses ignored")


def _sentences(*parts: str) -> str:
    return ". ".join(filter(None, parts))


@dataclass(slots=True)
class Happened(Event):
    words: str

    def line(self, table: AnyTable) -> Line:
        return Line(phrase(self.words))


@dataclass(slots=True)
class Tried(Event):
    figure: int
    deed: str
    roll: Roll
    needed: int
    private: bool = False

    def line(self, table: AnyTable) -> Line:
        passed = self.roll.total >= self.needed
        return Line(
            phrase(table.figures[self.figure], f" {self.deed}"),
            self.roll,
            verdict=f"{'Passes' if passed else 'Fails'} with {word(self.roll.total)}",
            note=_sentences(f"Needs {word(self.needed)}", _ignored(self.roll)),
            failed=not passed,
            private=self.private,
        )


@dataclass(slots=True)
class Initiative(Event):
    figure: int
    roll: Roll
    private: bool

    def line(self, table: AnyTable) -> Line:
        words = phrase(table.figures[self.figure], " rolls initiative")
        verdict = word(self.roll.total)
        return Line(words, self.roll, verdict=verdict, tone="quiet", private=self.private)


@dataclass(slots=True)
class Counted(Event):
    """A number of rounds, or of creatures."""

    subject: str
    roll: Roll
    unit: str
    private: bool = False

    def line(self, table: AnyTable) -> Line:
        total = self.roll.total
        verdict = f"{total} {self.unit}{'s' * (total != 1)}"
        words = phrase(self.subject)
        return Line(words, self.roll, verdict=verdict, tone="quiet", private=self.private)


@dataclass(slots=True)
class Stocked(Event):
    """A roll for what is in a chest."""

    what: str
    roll: Roll
    verdict: str
    note: str

    def line(self, table: AnyTable) -> Line:
        words = phrase(f"The Overfiend rolls for {self.what}")
        return Line(words, self.roll, verdict=self.verdict, note=self.note, tone="quiet")


class Damage(NamedTuple):
    """The terms of FU-49."""

    margin: int
    strength: int
    odf: int
    ddf: int
    constitution: int

    @property
    def total(self) -> int:
        return self.margin + self.strength + self.odf - self.ddf - self.constitution

    def __str__(self) -> str:
        terms = (
            (self.strength, "Strength"),
            (self.odf, "ODF"),
            (-self.ddf, "DDF"),
            (-self.constitution, "Constitution"),
        )
        rest = "".join(f" {'+' if n > 0 else '−'} {abs(n)} {name}" for n, name in terms if n)
        return f"{self.margin} margin{rest} = {max(self.total, 0)} damage"


@dataclass(slots=True)
class Attacked(Event):
    attacker: int
    """A figure or a trap."""
    defender: int
    weapon: str
    roll: Roll
    defence: Roll | int
    damage: Damage | None

    def line(self, table: AnyTable) -> Line:
        defender = table.figures[self.defender]
        if self.attacker in table.figures:
            how = f" ({self.weapon})" if self.weapon else ""
            words = phrase(table.figures[self.attacker], " attacks ", defender, how)
        else:
            words = phrase(f"The {self.weapon} attacks ", defender)
        defence = self.defence.total if isinstance(self.defence, Roll) else self.defence
        hit = self.roll.total > defence
        return Line(
            words,
            self.roll,
            self.defence,
            f"{'Hits' if hit else 'Misses'}, {word(self.roll.total)} against {word(defence)}",
            _sentences(_ignored(self.roll, self.defence), str(self.damage or "")),
            failed=not hit,
        )


@dataclass(slots=True)
class Chosen(Event):
    """The die has two faces for each victim, so that three do not make it a Fudge die."""

    monster: int
    roll: Roll
    victim: int

    def line(self, table: AnyTable) -> Line:
        words = phrase(table.figures[self.monster], " picks on ", table.figures[self.victim])
        return Line(words, self.roll, tone="quiet")
