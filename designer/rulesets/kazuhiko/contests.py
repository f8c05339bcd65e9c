"""One die each, plus a score (KZ-08), and what luck can do about it (KZ-21, KZ-R16)."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from designer.engine.decisions import Choice, Decision, Odds, Option, Play
from designer.engine.lines import Phrase, Roll, phrase
from designer.engine.table import HEROES, MONSTERS
from designer.rulesets.kazuhiko.events import Contested, TriedLuck
from designer.rulesets.kazuhiko.figures import Creature, KazuhikoTable
from designer.rulesets.kazuhiko.gear import score
from designer.rulesets.kazuhiko.stats import Attribute
from designer.rulesets.kazuhiko.switches import OWN_DIE

KEEP, ADD, REROLL, REROLL_THEIRS = map(Choice, ("keep", "add-one", "reroll", "reroll-theirs"))
_FACES = range(1, 7)
_DEEDS = {
    KEEP: "lets it stand",
    ADD: "spends luck to add 1",
    REROLL: "spends luck to roll again",
    REROLL_THEIRS: "spends luck to reroll the other die",
}


class Chances(NamedTuple):
    win: float
    stand_off: float
    lose: float


@cache
def chances(lead: int) -> Chances:
    """For a hero whose score is so much higher."""
    margins = [lead + own - other for own in _FACES for other in _FACES]
    wins, losses = sum(m > 0 for m in margins), sum(m < 0 for m in margins)
    return Chances(wins / 36, margins.count(0) / 36, losses / 36)


class Trial(NamedTuple):
    """What the hero is up against, and the log's words for winning, a stand-off and losing."""

    deed: str
    attribute: Attribute
    score: int
    verdicts: tuple[str, str, str]
    harm: int = 0
    monster: Creature | None = None
    secret: bool = False
    """The hero does not know of the roll unless it is won, so luck is not offered."""

    def chances(self, table: KazuhikoTable, hero: Creature) -> Chances:
        return chances(score(table, hero, self.attribute) - self.score)


class Luck(Decision[Creature]):
    """Both dice are on the table, and the hero is not ahead."""

    def __init__(self, table: KazuhikoTable, hero: Creature, trial: Trial, own: Roll, other: Roll):
        super().__init__(table, hero)
        self._trial, self._own, self._other = trial, own, other
        self._behind = other.total - own.total

    def prompt(self) -> Phrase:
        state = f"{self._behind} behind" if self._behind else "a stand-off"
        rolls = f" has {self._own} against {self._other}: {state}."
        return phrase(self.figure, f"{rolls} Spend luck? {self.figure.luck} left.")

    def options(self) -> Iterator[Option]:
        yield Option(KEEP, "Let it stand")
        yield Option(ADD, "Add 1", odds=None if self._behind else Odds(1, "to win"))
        for choice, chance in self._rerolls().items():
            label = "Reroll my die" if choice == REROLL else "Reroll their die"
            yield Option(choice, label, odds=Odds(chance, "to win"))

    def advice(self) -> Choice:
        """Luck never comes back, so it goes on a hard kill that is within reach, or on living."""
        hero, trial, rerolls = self.figure, self._trial, self._rerolls()
        reroll = max(rerolls, key=rerolls.__getitem__)
        if self._behind and trial.harm >= hero.life:
            return ADD if self._behind <= hero.luck else reroll
        if not trial.monster or trial.chances(self.table, hero).win > 0.4:
            return KEEP
        if self._behind < min(hero.luck, 2):
            return ADD
        return reroll if rerolls[reroll] >= 0.5 else KEEP

    def _rerolls(self) -> dict[Choice, float]:
        own, other = self._own, self._other
        odds = {REROLL: sum(face + own.bonus > other.total for face in _FACES) / 6}
        if OWN_DIE not in self.table.delve.house_rules:
            odds[REROLL_THEIRS] = sum(own.total > face + other.bonus for face in _FACES) / 6
        return odds


def contest(table: KazuhikoTable, hero: Creature, trial: Trial) -> Play[int]:
    """Gives the hero's margin, which is 0 for a stand-off."""
    dice, why, monster = table.dice, f"for {trial.attribute}", trial.monster
    their_why = why if monster else f"against {hero.name}"
    own = Roll((dice.roll(6, hero, why),), score(table, hero, trial.attribute), HEROES)
    other = Roll((dice.roll(6, monster, their_why),), trial.score, MONSTERS)
    foe, lucky = monster.id if monster else 0, _may_spend(table, hero, trial, own, other)
    verdict = "" if lucky else _verdict(trial, own, other)
    private = trial.secret and own.total <= other.total
    table.tell(Contested(hero.id, trial.deed, foe, trial.attribute, own, other, verdict, private))
    while lucky:
        choice = yield Luck(table, hero, trial, own, other)
        if choice == ADD:
            own = own._replace(bonus=own.bonus + 1)
        elif choice == REROLL:
            own = _again(own, dice.roll(6, hero, why))
        elif choice == REROLL_THEIRS:
            other = _again(other, dice.roll(6, monster, their_why))
        hero.luck -= choice != KEEP
        lucky = choice != KEEP and _may_spend(table, hero, trial, own, other)
        verdict = "" if lucky else _verdict(trial, own, other)
        table.tell(TriedLuck(hero.id, _DEEDS[choice], own, other, verdict, hero.luck))
    return own.total - other.total


def _may_spend(table: KazuhikoTable, hero: Creature, trial: Trial, own: Roll, other: Roll) -> bool:
    """Not if all the luck that is left could not so much as draw level."""
    if not hero.luck or own.total > other.total or trial.secret:
        return False
    theirs = 0 if OWN_DIE in table.delve.house_rules else other.faces[0] - 1
    gains = sorted((6 - own.faces[0], theirs, *[1] * hero.luck), reverse=True)
    return sum(gains[: hero.luck]) >= other.total - own.total


def _verdict(trial: Trial, own: Roll, other: Roll) -> str:
    win, stand_off, lose = trial.verdicts
    return stand_off if own.total == other.total else win if own.total > other.total else lose


def _again(roll: Roll, face: int) -> Roll:
    return roll._replace(faces=(face,), dropped=(*roll.dropped, *roll.faces))
