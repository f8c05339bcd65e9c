"""Contests of one die each plus a score (KZ-08), and spending luck on them (KZ-21, KZ-R16)."""

from collections.abc import Iterator
from typing import NamedTuple

from designer.engine.core.choices import Choice, Odds, Option, Play, Question
from designer.engine.core.figure import HEROES, MONSTERS
from designer.engine.core.words import Part, Phrase, phrase
from designer.rulebook.dice import Roll
from designer.rulesets.kazuhiko.book.odds import Chances, chances
from designer.rulesets.kazuhiko.book.settings import OWN_DIE
from designer.rulesets.kazuhiko.book.stats import Attribute
from designer.rulesets.kazuhiko.rules.items import score
from designer.rulesets.kazuhiko.rules.state import Creature, KazuhikoTable

KEEP, ADD, REROLL, REROLL_THEIRS = map(Choice, ("keep", "add-one", "reroll", "reroll-theirs"))
_FACES = range(1, 7)
_LUCK_WORDS = {
    KEEP: "lets it stand",
    ADD: "spends luck to add 1",
    REROLL: "spends luck to roll again",
    REROLL_THEIRS: "spends luck to reroll the other die",
}


class Contest(NamedTuple):
    """What the hero rolls against."""

    doing: str
    """For the log, as in "forces the door"."""
    attribute: Attribute
    score: int
    verdicts: tuple[str, str, str]
    """The log's words for a win, a tie and a loss."""
    harm: int = 0
    monster: Creature | None = None
    secret: bool = False
    """The hero does not know of the roll unless it is won, so luck is not offered."""

    def chances(self, table: KazuhikoTable, hero: Creature) -> Chances:
        return chances(score(table, hero, self.attribute) - self.score)

    def verdict(self, margin: int) -> str:
        win, tie, lose = self.verdicts
        return win if margin > 0 else lose if margin else tie


class SpendLuck(NamedTuple):
    """The topic of the question whether to spend luck on a contest that is not being won."""

    contest: Contest
    behind: int
    rerolls: dict[Choice, float]
    """The chance of winning by each reroll that is allowed."""


def lead_over(table: KazuhikoTable, hero: Creature, monster: Creature, attribute: Attribute) -> int:
    """How much higher the hero's score is than the monster's."""
    return score(table, hero, attribute) - monster.scores[attribute]


def roll_contest(table: KazuhikoTable, hero: Creature, contest: Contest) -> Play[int]:
    """Roll both dice, and offer luck. Gives the hero's margin, which is 0 for a tie."""
    dice, why, monster = table.dice, f"for {contest.attribute}", contest.monster
    their_why = why if monster else f"against {hero.name}"
    face = dice.roll(6, hero, why, secret=contest.secret)
    own = Roll((face,), score(table, hero, contest.attribute), HEROES)
    other = Roll(
        (dice.roll(6, monster, their_why, secret=contest.secret),), contest.score, MONSTERS
    )
    words: tuple[Part, ...] = (contest.doing, monster or "", f"by {contest.attribute}")
    choice, note = None, ""
    while True:
        margin = own.total - other.total
        may_spend = not (margin > 0 or contest.secret or choice == KEEP)
        may_spend = may_spend and _luck_could_help(table, hero, own, other)
        table.rolled(
            hero,
            *words,
            roll=own,
            against=other,
            verdict="" if may_spend else contest.verdict(margin),
            failed=margin <= 0,
            note=note,
            private=contest.secret and margin <= 0,
        )
        if not may_spend:
            return margin
        choice = yield _ask_luck(table, hero, contest, own, other)
        if choice == ADD:
            own = own._replace(bonus=own.bonus + 1)
        elif choice == REROLL:
            own = _rerolled(own, dice.roll(6, hero, why))
        elif choice == REROLL_THEIRS:
            other = _rerolled(other, dice.roll(6, monster, their_why))
        hero.luck -= choice != KEEP
        words, note = (_LUCK_WORDS[choice],), f"{hero.luck} luck left"


def _luck_could_help(table: KazuhikoTable, hero: Creature, own: Roll, other: Roll) -> bool:
    """Whether all the luck that is left could at least bring a tie."""
    if not hero.luck:
        return False
    theirs = 0 if OWN_DIE in table.delve.house_rules else other.faces[0] - 1
    gains = sorted((6 - own.faces[0], theirs, *[1] * hero.luck), reverse=True)
    return sum(gains[: hero.luck]) >= other.total - own.total


def _ask_luck(
    table: KazuhikoTable, hero: Creature, contest: Contest, own: Roll, other: Roll
) -> Question:
    behind = other.total - own.total
    rerolls = {REROLL: sum(face + own.bonus > other.total for face in _FACES) / 6}
    if OWN_DIE not in table.delve.house_rules:
        rerolls[REROLL_THEIRS] = sum(own.total > face + other.bonus for face in _FACES) / 6

    def prompt() -> Phrase:
        state = f"{behind} behind" if behind else "a stand-off"
        return phrase(hero, f" has {own} against {other}: {state}. Spend luck? {hero.luck} left.")

    def options() -> Iterator[Option]:
        yield Option(KEEP, "Let it stand")
        yield Option(ADD, "Add 1", odds=None if behind else Odds(1, "to win"))
        for choice, chance in rerolls.items():
            label = "Reroll my die" if choice == REROLL else "Reroll their die"
            yield Option(choice, label, odds=Odds(chance, "to win"))

    topic = SpendLuck(contest, behind, rerolls)
    return Question(table, hero, prompt, options, topic, legal=(KEEP, ADD, *rerolls))


def _rerolled(roll: Roll, face: int) -> Roll:
    return roll._replace(faces=(face,), dropped=(*roll.dropped, *roll.faces))
