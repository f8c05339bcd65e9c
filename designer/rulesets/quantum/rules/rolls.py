"""Making a throw (QD-01), and spending a Hero Point to have it made again (QD-09, QD-10)."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from designer.engine.core.choices import Choice, Odds, Option, Play, Question
from designer.engine.core.words import Part, Phrase, Span, phrase, spaced
from designer.rulebook.dice import Roll
from designer.rulesets.quantum.book.odds import Pool, net_advantage
from designer.rulesets.quantum.book.settings import KEEP_THE_BETTER
from designer.rulesets.quantum.rules.state import Fighter, QuantumTable, Stake
from designer.rulesets.quantum.rules.time import why_disadvantage
from designer.text import counted

REROLL, KEEP, ASK_LESS = Choice("reroll"), Choice("keep"), Choice("hush")


@dataclass(slots=True)
class Throw:
    """A roll that is about to be made, with its words for the log."""

    figure: Fighter
    doing: str
    """As in "attacks {}"."""
    why: str
    """As in "to hit"."""
    pool: Pool
    need: int = 0
    other: Fighter | None = None
    verdicts: tuple[str, str] | None = None
    """For failing and for passing. Without them the log shows no target."""
    verdict_of: Callable[[Roll], str] | None = None
    """Gives the verdict of a roll that has more than two results."""
    note: str = ""
    hint: str = ""
    """What depends on it, for somebody who may reroll it."""
    harmful: bool = False
    """A high roll is bad for whoever throws it."""
    for_initiative: bool = False

    @property
    def words(self) -> tuple[Part, ...]:
        """For the log, with the other figure in the place of the braces."""
        if not self.other:
            return self.figure, self.doing
        before, _, after = self.doing.partition("{}")
        return self.figure, before.strip(), self.other, after.strip()

    @property
    def heroes_want_low(self) -> bool:
        """Whether the heroes hope for a low roll."""
        return bool(self.figure.is_monster) != self.harmful

    @property
    def chance(self) -> float:
        return self.pool.chance(self.need)

    @property
    def reroll_chance(self) -> float:
        """The chance that a fresh roll goes the heroes' way."""
        return 1 - self.chance if self.heroes_want_low else self.chance

    @property
    def odds(self) -> Odds:
        return _odds(self.pool, self.need, self.why, self.note)


@lru_cache(maxsize=1_024)
def _odds(pool: Pool, need: int, why: str, note: str) -> Odds:
    """They are cached, as the tactics keep asking who is best at a search or a lock."""
    return Odds(pool.chance(need), why, tuple(filter(None, (f"{pool}, needing {need}", note))))


def skill_throw(
    table: QuantumTable,
    figure: Fighter,
    skill: str,
    need: int,
    doing: str,
    why: str,
    other: Fighter | None = None,
    help_from: str = "",
    *,
    by_sight: bool = True,
) -> Throw:
    """2d6 and a skill, with whatever helps or hinders."""
    helped = help_from or ("a talent" if skill in figure.advantage_in else "")
    hindered = why_disadvantage(table, figure, other, by_sight)
    note = f"Advantage: {helped}" if helped else ""
    if hindered:
        note = f"{note}. Disadvantage: {hindered}" if note else f"Disadvantage: {hindered}"
    pool = Pool(2, net_advantage(bool(helped), bool(hindered)), figure.skills.get(skill, 0))
    return Throw(figure, doing, why, pool, need, other, ("Failure", "Success"), note=note)


def roll_throw(table: QuantumTable, throw: Throw, *, secret: bool = False) -> Roll:
    """Roll and log a throw. The party is told of a secret one only if it passes."""
    figure, other, verdicts = throw.figure, throw.other, throw.verdicts
    roll = throw.pool.roll(table.dice, figure, throw.why, figure.side, secret)
    passed = roll.total >= throw.need
    verdict = throw.verdict_of(roll) if throw.verdict_of else verdicts[passed] if verdicts else ""
    private = (secret and not passed) or (figure.unseen and (not other or bool(other.is_monster)))
    table.rolled(
        *throw.words,
        roll=roll,
        against=throw.need if verdicts else None,
        verdict=verdict,
        failed=bool(verdicts) and not passed,
        note=throw.note,
        private=private,
    )
    return roll


def make_throw(table: QuantumTable, throw: Throw, stake: Stake = Stake.MEDIUM) -> Play[Roll]:
    """Roll and log a throw, and offer a reroll. Gives the roll that stands."""
    return (yield from offer_reroll(table, throw, roll_throw(table, throw), stake))


def passes(table: QuantumTable, throw: Throw, stake: Stake = Stake.MEDIUM) -> Play[bool]:
    return (yield from make_throw(table, throw, stake)).total >= throw.need


def hero_points_of(table: QuantumTable, hero: Fighter) -> int:
    """The Hero Points that a hero can spend: its own and the party's."""
    return 0 if hero.is_monster or hero.follower else hero.points + table.state.shared_points


def spend_point(table: QuantumTable, hero: Fighter, on: str) -> None:
    state = table.state
    if hero.points:
        hero.points -= 1
    else:
        state.shared_points -= 1
    left = f"{hero.points} left, and {state.shared_points} shared"
    table.say(hero, f"spends a Hero Point {on}", note=left, tone="notable")


def offer_reroll(table: QuantumTable, throw: Throw, roll: Roll, stake: Stake) -> Play[Roll]:
    """Gives the roll that stands. The stake is low unless a reroll could help the heroes."""
    hero = throw.other if throw.figure.is_monster else throw.figure
    if not hero or not hero_points_of(table, hero):
        return roll
    adverse = (roll.total >= throw.need) == throw.heroes_want_low
    chance = throw.reroll_chance if adverse else 0
    stake = stake if chance else Stake.LOW
    if stake < table.state.reroll_stake:
        return roll
    choice = yield _ask_reroll(table, hero, throw, roll, Reroll(chance, stake))
    if choice == ASK_LESS:
        table.state.reroll_stake = Stake.HIGH
    return reroll(table, hero, throw, roll) if choice == REROLL else roll


def reroll(table: QuantumTable, hero: Fighter, throw: Throw, old: Roll) -> Roll:
    """All the dice are rolled again, and the new result stands (QD-R14)."""
    spend_point(table, hero, "on a reroll")
    new = roll_throw(table, throw)
    worse = new.total > old.total if throw.heroes_want_low else new.total < old.total
    if worse and KEEP_THE_BETTER in table.delve.house_rules:
        table.say(hero, f"keeps the first roll, of {old.total}")
        return old
    return new


def reroll_option(hero: Fighter, throw: Throw, chance: float) -> Option:
    what = "Force a reroll" if throw.figure.is_monster else "Reroll"
    label = f"{what}, for a {'' if hero.points else 'shared '}Hero Point"
    return Option(REROLL, label, odds=Odds(chance, "that it goes better") if chance else None)


class Reroll(NamedTuple):
    """The topic of the question whether to spend a Hero Point on a roll."""

    chance: float
    stake: Stake


def _ask_reroll(
    table: QuantumTable, hero: Fighter, throw: Throw, roll: Roll, topic: Reroll
) -> Question:
    legal = (REROLL, KEEP, ASK_LESS) if topic.stake < Stake.HIGH else (REROLL, KEEP)

    def prompt() -> Phrase:
        need = f", needing {throw.need}" if throw.verdicts else ""
        hint = throw.verdict_of(roll).lower() if throw.verdict_of else throw.hint
        points = counted(hero_points_of(table, hero), "Hero Point")
        total = phrase(": ", Span(str(roll.total), stressed=True), need, f" ({hint})" * bool(hint))
        return (*spaced(*throw.words), *total, *phrase(". ", hero, f" can call on {points}."))

    def options() -> Iterator[Option]:
        yield reroll_option(hero, throw, topic.chance)
        yield Option(KEEP, "Let it stand")
        if ASK_LESS in legal:
            yield Option(ASK_LESS, "Ask only when a life is at stake")

    refusal = "First say whether to spend a Hero Point on that roll."
    return Question(
        table,
        hero,
        prompt,
        options,
        topic,
        legal=legal,
        refusal=lambda _: refusal,
        for_initiative=throw.for_initiative,
    )
