"""The doors: where a hero is made, and spends what has been banked."""

from collections.abc import Callable
from dataclasses import replace

from designer.engine.dice import Dice
from designer.engine.inn import Inn, living_heroes, with_member
from designer.engine.offers import Counter, Offer
from designer.engine.table import AnyTable, Figure
from designer.model.party import Member, Party
from designer.rulesets.kazuhiko.characters import roll_character
from designer.rulesets.kazuhiko.figures import Creature
from designer.rulesets.kazuhiko.gear import HANDLESS, sorted_out
from designer.rulesets.kazuhiko.stats import ATTRIBUTES, MOST, Attribute, HeroStats, ItemStats
from designer.rulesets.kazuhiko.tables import Tables

_ICONS = {"strength": "mdi6.arm-flex", "will": "mdi6.brain", "luck": "mdi6.clover"}


class RedStone(Inn):
    name = "The Red Stone"
    rolls = True
    stats: Callable[[Member], HeroStats]
    tables: Tables

    def newcomer(self, party: Party, member: Member, dice: Dice) -> Member:
        """The Stranger may turn out to be anybody. A Human or an Elf rolls only their scores."""
        stats = roll_character(dice, self.stats(member).kin).stats
        return self.with_stats(self._as_kin(member, stats.kin), **stats.model_dump())

    def recruits(self, party: Party) -> list[Counter]:
        heroes = super().recruits(party)[0]
        full = "This game is played by one hero alone. Dismiss this one, or start a new party."
        offers = [replace(o, why_not=full if living_heroes(party) else "") for o in heroes.offers]
        return [Counter("Heroes", "Choose a kin, or let the stone choose: the Stranger.", offers)]

    def counters(self, party: Party, index: int) -> list[Counter]:
        stats, offers = self.stats(party.members[index]), []
        for tally in ATTRIBUTES:
            gains = (tally, "luck") if stats.kin == "cat" else (tally,)
            offers += [self._purchase(party, index, tally, gain) for gain in gains]
        note = f"Banked so far: {stats.banked_strength} strength and {stats.banked_will} will."
        return [Counter("Banked kills", note, offers)]

    def faults(self, party: Party, index: int) -> list[str]:
        member, game = party.members[index], self.catalogue
        kin, entries = self.stats(member).kin, game.library.of("item")
        known = {e.id: s for e in entries if isinstance(s := game.entry_stats(e), ItemStats)}
        _, left = sorted_out(kin, member.items, known, self.tables, self.house_rules)
        names = ", ".join(game.entry_called("item", item).name for item in left)
        why = "keeps nothing but keys" if kin in HANDLESS else "cannot carry so much"
        return [f"{member.name} {why}, and will leave behind: {names}."] if left else []

    def rested(self, table: AnyTable, member: Member, figure: Figure) -> Member:
        """Lost life comes back. Spent luck does not (KZ-R16)."""
        assert isinstance(figure, Creature)
        scores = {"life": max(figure.life, figure.full), "luck": figure.luck}
        scores.update(strength=figure.scores["strength"], will=figure.scores["will"])
        return self.with_stats(
            self._as_kin(member, figure.kin),
            kin=figure.kin,
            banked_strength=figure.banked["strength"],
            banked_will=figure.banked["will"],
            **{name: min(score, MOST) for name, score in scores.items()},
        )

    def _as_kin(self, member: Member, kin: str) -> Member:
        """A Stranger who has been found out goes by the library's entry for that kin."""
        known = self.stats(member).kin != "unknown" or kin == "unknown"
        return member if known else member.but(entry=kin)

    def _purchase(self, party: Party, index: int, tally: Attribute, gain: str) -> Offer:
        member, price = party.members[index], 0 if self.free else self.tables.price
        stats = self.stats(member)
        now, left = getattr(stats, gain), getattr(stats, f"banked_{tally}") - price
        changes = {gain: now + 1, f"banked_{tally}": left}
        why_not = f"{member.name} must bank {-left} more {tally}." if left < 0 else ""
        return Offer(
            f"+1 {gain.title()}",
            f"From {now} to {now + 1}.",
            lambda _: with_member(party, index, self.with_stats(member, **changes)),
            f"{self.tables.price} {tally}",
            f"{gain.title()} goes no higher." if now >= MOST else why_not,
            _ICONS[gain],
        )
