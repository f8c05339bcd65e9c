"""Moves, blows and wounds, with the dice that decided them, and how the log says it."""

from dataclasses import dataclass

from designer.engine.lines import Event, Line, Roll, a, counted, phrase
from designer.engine.table import HEROES, MONSTERS, AnyTable

_MULTIPLES = {2: "Double", 3: "Treble"}


def toll(hits: int, before: int, after: int) -> list[str]:
    """The notes on what some hits cost."""
    notes = []
    if after > max(before - hits, 0):
        whole = hits > 1 and after == before
        notes.append(f"The Undead ignore a turn’s first {'blow' if whole else 'hit'}")
    if after < before:
        notes.append(f"Toughness {before} → {after}")
    return notes


@dataclass(slots=True)
class RolledToMove(Event):
    hero: int
    face: int
    bonus: int
    squares: int

    def line(self, table: AnyTable) -> Line:
        roll = Roll((self.face,), self.bonus, HEROES)
        words = phrase(table.figures[self.hero], " rolls to move")
        return Line(words, roll, verdict=counted(self.squares, "square"), tone="quiet")


@dataclass(slots=True)
class Struck(Event):
    """One blow, by a figure or a trap. The Undead may lose less Toughness than the hits scored."""

    attacker: int
    defender: int
    manner: str
    attack_face: int
    attack: int
    defence_face: int
    """0 for a helpless sleeper."""
    defence: int
    hits: int
    before: int
    after: int
    private: bool = False

    def line(self, table: AnyTable) -> Line:
        defender = table.figures[self.defender]
        blow = Roll((self.attack_face,), self.attack, MONSTERS - defender.side)
        guard = Roll((self.defence_face,), self.defence, defender.side)
        if self.manner == "springs":
            trap = table.board.traps[self.attacker]
            where = f" on the {trap.on}" if trap.on else ""
            verb = "falls into" if trap.pit else "springs"
            words = phrase(defender, f" {verb} {a(trap.name)}{where}")
        else:
            words = phrase(table.figures[self.attacker], f" {self.manner} ", defender)
        notes = []
        if blow.total == guard.total:
            notes.append("A tie goes to the defender")
        if self.hits > 1:
            times = blow.total // max(guard.total, 1)
            notes.append(f"{_MULTIPLES.get(times, f'{times} times')} the defence")
        return Line(
            words,
            blow,
            guard if self.defence_face else self.defence,
            counted(self.hits, "hit") if self.hits else "Miss",
            ". ".join(notes + toll(self.hits, self.before, self.after)),
            failed=not self.hits,
            private=self.private,
        )


@dataclass(slots=True)
class Hurt(Event):
    """Hits that take no roll."""

    figure: int
    by: str
    before: int
    after: int
    hits: int = 1
    private: bool = False

    def line(self, table: AnyTable) -> Line:
        verb = "is hurt by" if self.after < self.before else "shrugs off"
        words = phrase(table.figures[self.figure], f" {verb} {self.by}")
        note = ". ".join(toll(self.hits, self.before, self.after))
        return Line(words, note=note, private=self.private)


@dataclass(slots=True)
class Poisoned(Event):
    figure: int
    private: bool = False

    def line(self, table: AnyTable) -> Line:
        words = phrase(table.figures[self.figure], " is poisoned")
        return Line(words, note="One hit a turn until healed", tone="notable", private=self.private)


@dataclass(slots=True)
class Mended(Event):
    """By a healer, or else by a potion whose die showed `face`."""

    figure: int
    healer: int
    face: int
    before: int
    after: int
    cured: bool
    private: bool = False

    def line(self, table: AnyTable) -> Line:
        figure = table.figures[self.figure]
        notes = [f"Toughness {self.before} → {self.after}"] if self.after > self.before else []
        note = ". ".join([*notes, "The poison is gone"] if self.cured else notes)
        if self.healer == self.figure:
            return Line(phrase(figure, " prays"), note=note)
        if self.healer:
            return Line(phrase(table.figures[self.healer], " heals ", figure), note=note)
        roll = Roll((self.face,), 0, figure.side)
        return Line(phrase(figure, " drinks a potion"), roll, note=note, private=self.private)


@dataclass(slots=True)
class Recovered(Event):
    """By its own nature: a Troll's, or a Vampire's."""

    figure: int
    verb: str
    before: int
    after: int
    private: bool = False

    def line(self, table: AnyTable) -> Line:
        words = phrase(table.figures[self.figure], f" {self.verb}")
        return Line(words, note=f"Toughness {self.before} → {self.after}", private=self.private)


@dataclass(slots=True)
class Contested(Event):
    """1D6 + Magic on each side: a spell and its resisting, or the facing of a terror."""

    figure: int
    verb: str
    other: int
    face: int
    bonus: int
    other_face: int
    other_bonus: int
    won: bool
    verdict: str
    note: str = ""

    def line(self, table: AnyTable) -> Line:
        figure, other = table.figures[self.figure], table.figures[self.other]
        return Line(
            phrase(figure, f" {self.verb} ", other),
            Roll((self.face,), self.bonus, figure.side),
            Roll((self.other_face,), self.other_bonus, other.side),
            self.verdict,
            self.note,
            failed=not self.won,
        )


@dataclass(slots=True)
class Lasts(Event):
    """The die for how many turns something goes on."""

    figure: int
    verb: str
    face: int
    private: bool = False

    def line(self, table: AnyTable) -> Line:
        figure = table.figures[self.figure]
        return Line(
            phrase(figure, f" {self.verb}"),
            Roll((self.face,), 0, MONSTERS - figure.side),
            verdict=f"For {counted(self.face, 'turn')}",
            private=self.private,
        )
