"""The inn, where a hero is made and spends its banked points."""

from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from designer.model.party import Member, Party
from designer.rulebook.dice import Dice
from designer.rulebook.inn import Counter, DelveResult, Inn, Offer, living_heroes, with_member
from designer.rulesets.kazuhiko.book import stats as models
from designer.rulesets.kazuhiko.book.characters import roll_character
from designer.rulesets.kazuhiko.book.kit import KEYS_ONLY, kept_and_left
from designer.rulesets.kazuhiko.book.settings import Settings

_ICONS = {"strength": "mdi6.arm-flex", "will": "mdi6.brain", "luck": "mdi6.clover"}


class Survivor(Protocol):
    """What the inn reads of a hero's figure."""

    kin: models.Kin
    life: int
    full: int
    luck: int
    scores: dict[models.Attribute, int]
    banked: dict[models.Attribute, int]


class RedStone(Inn[Survivor]):
    name = "The Red Stone"
    rolls = True
    stats: Callable[[Member], models.HeroStats]
    settings: Settings

    def newcomer(self, party: Party, member: Member, dice: Dice) -> Member:
        """The Stranger may turn out to be anybody. A Human or an Elf rolls only their scores."""
        stats, _ = roll_character(dice, self.stats(member).kin)
        return self.with_stats(self._as_kin(member, stats.kin), **stats.model_dump())

    def recruits(self, party: Party) -> list[Counter]:
        heroes = super().recruits(party)[0]
        full = "This game is played by one hero alone. Dismiss this one, or start a new party."
        offers = [replace(o, why_not=full if living_heroes(party) else "") for o in heroes.offers]
        return [Counter("Heroes", "Choose a kin, or let the stone choose: the Stranger.", offers)]

    def counters(self, party: Party, index: int) -> list[Counter]:
        stats, offers = self.stats(party.members[index]), []
        for tally in models.ATTRIBUTES:
            gains = (tally, "luck") if stats.kin == "cat" else (tally,)
            offers += [self._purchase(party, index, tally, gain) for gain in gains]
        note = f"Banked so far: {stats.banked_strength} strength and {stats.banked_will} will."
        return [Counter("Banked kills", note, offers)]

    def training_for(self, gold: int, hero: Member) -> str:
        price = self.settings.price
        return f"Gold buys nothing. Training takes kills: {price} banked points for +1 to a score."

    def faults(self, party: Party, index: int) -> list[str]:
        member, game = party.members[index], self.catalogue
        kin, entries = self.stats(member).kin, game.library.of("item")
        known = {e.id: s for e in entries if isinstance(s := game.entry_stats(e), models.ItemStats)}
        _, left = kept_and_left(kin, member.items, known, self.settings, self.house_rules)
        names = ", ".join(game.entry_called("item", item).name for item in left)
        why = "keeps nothing but keys" if kin in KEYS_ONLY else "cannot carry so much"
        return [f"{member.name} {why}, and will leave behind: {names}."] if left else []

    def rested(self, result: DelveResult[Survivor], member: Member, figure: Survivor) -> Member:
        """Lost life comes back. Spent luck does not (KZ-R16)."""
        scores = {"life": max(figure.life, figure.full), "luck": figure.luck}
        scores.update(strength=figure.scores["strength"], will=figure.scores["will"])
        return self.with_stats(
            self._as_kin(member, figure.kin),
            kin=figure.kin,
            banked_strength=figure.banked["strength"],
            banked_will=figure.banked["will"],
            **{name: min(score, models.MOST) for name, score in scores.items()},
        )

    def _as_kin(self, member: Member, kin: str) -> Member:
        """A Stranger whose kin has been rolled takes the library's entry for that kin."""
        known = self.stats(member).kin != "unknown" or kin == "unknown"
        return member if known else member.but(entry=kin)

    def _purchase(self, party: Party, index: int, tally: models.Attribute, gain: str) -> Offer:
        member, price = party.members[index], 0 if self.free else self.settings.price
        stats = self.stats(member)
        now, left = getattr(stats, gain), getattr(stats, f"banked_{tally}") - price
        changes = {gain: now + 1, f"banked_{tally}": left}
        why_not = f"{member.name} must bank {-left} more {tally}." if left < 0 else ""
        return Offer(
            f"+1 {gain.title()}",
            f"From {now} to {now + 1}.",
            lambda _: with_member(party, index, self.with_stats(member, **changes)),
            f"{self.settings.price} {tally}",
            f"{gain.title()} goes no higher." if now >= models.MOST else why_not,
            _ICONS[gain],
        )
