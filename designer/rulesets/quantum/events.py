"""What happens in Quantum Dungeons, for the log."""

from dataclasses import dataclass

from designer.engine.events import Did
from designer.engine.lines import Event, Line, Phrase, Roll, phrase
from designer.engine.table import AnyTable
from designer.rulesets.quantum.figures import Fighter, QuantumTable


@dataclass(slots=True)
class Threw(Event):
    figure: int
    deed: str
    other: int
    roll: Roll
    against: int | None
    verdict: str
    failed: bool
    note: str
    private: bool

    def line(self, table: AnyTable) -> Line:
        words = worded(table, self.figure, self.deed, self.other)
        return Line(
            words,
            self.roll,
            self.against,
            self.verdict,
            self.note,
            failed=self.failed,
            private=self.private,
        )


def worded(table: AnyTable, figure: int, deed: str, other: int) -> Phrase:
    if not other:
        return phrase(table.figures[figure], f" {deed}")
    before, _, after = deed.partition("{}")
    return phrase(table.figures[figure], f" {before}", table.figures[other], after)


def say(
    table: QuantumTable,
    figure: Fighter,
    deed: str,
    other: Fighter | None = None,
    note: str = "",
    *,
    rest: str = "",
    notable: bool = False,
) -> None:
    table.tell(Did(figure.id, deed, other.id if other else 0, note, figure.unseen, notable, rest))
