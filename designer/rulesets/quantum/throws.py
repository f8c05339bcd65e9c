"""Making a throw (QD-01), and spending a Hero Point to have it made again (QD-09, QD-10)."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from designer.engine.decisions import Choice, Decision, Odds, Option, Play
from designer.engine.lines import Phrase, Roll, Span, counted, phrase
from designer.rulesets.quantum.events import Threw, say, worded
from designer.rulesets.quantum.figures import Fighter, QuantumTable, Stake, expedition
from designer.rulesets.quantum.hardship import hindrance
from designer.rulesets.quantum.pools import Pool, edge_of
from designer.rulesets.quantum.switches import KEEP_THE_BETTER

REROLL, KEEP, HUSH = Choice("reroll"), Choice("keep"), Choice("hush")


@dataclass(slots=True)
class Throw:
    figure: Fighter
    deed: str
    """As in "attacks {}"."""
    why: str
    """As in "to hit"."""
    pool: Pool
    need: int = 0
    other: Fighter | None = None
    verdicts: tuple[str, str] | None = None
    """For failing and for passing. Without them the log shows no target."""
    reading: Callable[[Roll], str] | None = None
    """For a roll that has more than two results."""
    note: str = ""
    hint: str = ""
    """What hangs on it, for somebody who may reroll it."""
    harmful: bool = False
    """A high roll is bad for whoever throws it."""

    @property
    def hostile(self) -> bool:
        """Whether the heroes hope for a low roll."""
        return bool(self.figure.side) != self.harmful

    @property
    def chance(self) -> float:
        return self.pool.chance(self.need)

    @property
    def odds(self) -> Odds:
        details = (f"{self.pool}, needing {self.need}", self.note)
        return Odds(self.chance, self.why, tuple(filter(None, details)))


def skill_throw(
    table: QuantumTable,
    figure: Fighter,
    skill: str,
    need: int,
    deed: str,
    why: str,
    verdicts: tuple[str, str] = ("Failure", "Success"),
    *,
    other: Fighter | None = None,
    help_from: str = "",
    by_sight: bool = True,
) -> Throw:
    """2d6 and a skill, with whatever helps or hinders."""
    helped = help_from or ("a talent" if skill in figure.gifted else "")
    hindered = hindrance(table, figure, other, by_sight)
    notes = [f"Advantage: {helped}"] * bool(helped) + [f"Disadvantage: {hindered}"] * bool(hindered)
    pool = Pool(2, edge_of(bool(helped), bool(hindered)), figure.skills.get(skill, 0))
    return Throw(figure, deed, why, pool, need, other, verdicts, note=". ".join(notes))


def roll_for(table: QuantumTable, throw: Throw, *, secret: bool = False) -> Roll:
    """A secret throw is told to the party only if it passes."""
    figure, other, verdicts = throw.figure, throw.other, throw.verdicts
    roll = throw.pool.roll(table.dice, figure, throw.why, figure.side)
    passed = roll.total >= throw.need
    verdict = throw.reading(roll) if throw.reading else verdicts[passed] if verdicts else ""
    private = (secret and not passed) or (figure.unseen and (not other or bool(other.side)))
    table.tell(
        Threw(
            figure.id,
            throw.deed,
            other.id if other else 0,
            roll,
            throw.need if verdicts else None,
            verdict,
            bool(verdicts) and not passed,
            throw.note,
            private,
        )
    )
    return roll


def make(table: QuantumTable, throw: Throw, stake: Stake = Stake.TELLING) -> Play[Roll]:
    return (yield from second_chance(table, throw, roll_for(table, throw), stake))


def passes(table: QuantumTable, throw: Throw, stake: Stake = Stake.TELLING) -> Play[bool]:
    return (yield from make(table, throw, stake)).total >= throw.need


def points_for(table: QuantumTable, hero: Fighter) -> int:
    """Its own, and the party's."""
    return 0 if hero.side or hero.follower else hero.points + expedition(table).shared_points


def spend_point(table: QuantumTable, hero: Fighter, on: str) -> None:
    state = expedition(table)
    if hero.points:
        hero.points -= 1
    else:
        state.shared_points -= 1
    left = f"{hero.points} left, and {state.shared_points} shared"
    say(table, hero, f"spends a Hero Point {on}", note=left, notable=True)


def hope_in(throw: Throw) -> float:
    """The chance that a fresh roll goes the heroes' way."""
    return 1 - throw.chance if throw.hostile else throw.chance


def second_chance(table: QuantumTable, throw: Throw, roll: Roll, stake: Stake) -> Play[Roll]:
    """A roll matters if it went against the heroes, and another might not."""
    hero = throw.other if throw.figure.side else throw.figure
    if not hero or not points_for(table, hero):
        return roll
    adverse = (roll.total >= throw.need) == throw.hostile
    hope = hope_in(throw) if adverse else 0
    stake = stake if hope else Stake.SLIGHT
    if stake < expedition(table).asking:
        return roll
    choice = yield Reroll(table, hero, throw, roll, hope, stake)
    if choice == HUSH:
        expedition(table).asking = Stake.GRAVE
    return reroll(table, hero, throw, roll) if choice == REROLL else roll


def reroll(table: QuantumTable, hero: Fighter, throw: Throw, old: Roll) -> Roll:
    """All the dice are rolled again, and the new result stands (QD-R14)."""
    spend_point(table, hero, "on a reroll")
    new = roll_for(table, throw)
    worse = new.total > old.total if throw.hostile else new.total < old.total
    if worse and KEEP_THE_BETTER in table.delve.house_rules:
        say(table, hero, f"keeps the first roll, of {old.total}")
        return old
    return new


def worth_a_point(table: QuantumTable, stake: Stake, hope: float) -> bool:
    """Sensible heroes save their points for when a life is at stake."""
    if stake == Stake.GRAVE:
        return hope >= 0.15
    return stake == Stake.TELLING and table.delve.tactics == "reckless" and hope >= 0.4


def reroll_option(hero: Fighter, throw: Throw, hope: float) -> Option:
    what = "Force a reroll" if throw.figure.side else "Reroll"
    label = f"{what}, for a {'' if hero.points else 'shared '}Hero Point"
    return Option(REROLL, label, odds=Odds(hope, "that it goes better") if hope else None)


class Reroll(Decision[Fighter]):
    __slots__ = ("hope", "roll", "stake", "throw")

    def __init__(
        self,
        table: QuantumTable,
        hero: Fighter,
        throw: Throw,
        roll: Roll,
        hope: float,
        stake: Stake,
    ) -> None:
        super().__init__(table, hero)
        self.throw, self.roll, self.hope, self.stake = throw, roll, hope, stake

    def prompt(self) -> Phrase:
        throw, other = self.throw, self.throw.other
        need = f", needing {throw.need}" if throw.verdicts else ""
        hint = throw.reading(self.roll).lower() if throw.reading else throw.hint
        points = counted(points_for(self.table, self.figure), "Hero Point")
        return (
            *worded(self.table, throw.figure.id, throw.deed, other.id if other else 0),
            *phrase(": ", Span(str(self.roll.total), stressed=True), need),
            *phrase(f" ({hint})" if hint else ""),
            *phrase(". ", self.figure, f" can call on {points}."),
        )

    def options(self) -> Iterator[Option]:
        yield reroll_option(self.figure, self.throw, self.hope)
        yield Option(KEEP, "Let it stand")
        if self.stake < Stake.GRAVE:
            yield Option(HUSH, "Ask only when a life is at stake")

    def allows(self, choice: Choice) -> bool:
        return choice in (REROLL, KEEP) or (choice == HUSH and self.stake < Stake.GRAVE)

    def advice(self) -> Choice:
        return REROLL if worth_a_point(self.table, self.stake, self.hope) else KEEP

    def why_not(self, choice: Choice) -> str:
        return "First say whether to spend a Hero Point on that roll."
