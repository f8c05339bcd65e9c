"""The tavern where heroes are rolled up, fitted out, trained and nursed."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Protocol

from designer.model.entries import Entry
from designer.model.party import Member, Party
from designer.rulebook.dice import Dice
from designer.rulebook.inn import Counter, DelveResult, Inn, Offer, with_item, with_member
from designer.rulesets.fudge.book.inn import creation
from designer.rulesets.fudge.book.inn.counters import Outfitter
from designer.rulesets.fudge.book.lists import CLASSES, SPELL_INFO, scroll_of
from designer.rulesets.fudge.book.settings import Settings
from designer.rulesets.fudge.book.stats import HeroStats, ItemStats
from designer.rulesets.fudge.book.wounds import HURT, VERY_HURT
from designer.text import listed


class Survivor(Protocol):
    """What the inn reads of a hero's figure."""

    wounds: list[int]
    bonus_experience: int


class Tavern(Inn[Survivor]):
    name = "The Volcano’s Rest"
    rolls = True
    stats: Callable[[Member], HeroStats]
    settings: Settings

    def newcomer(self, party: Party, member: Member, dice: Dice) -> Member:
        return self.with_stats(member, **dict(creation.rolled(self.stats(member), dice)))

    def news_of_roll(self, member: Member) -> str:
        usual = self.stats(member.but(overrides={})).classes
        lost = [hero_class for hero_class in usual if hero_class not in self.stats(member).classes]
        if not lost:
            return ""
        names = listed(hero_class.title() for hero_class in lost)
        needs = listed(f"Good {CLASSES[hero_class].needs.title()}" for hero_class in lost)
        return f"{member.name} is no {names}: as one of several classes, that takes {needs}."

    def recruits(self, party: Party) -> list[Counter]:
        def as_written(entry: Entry, dice: Dice) -> Party:
            after = self.joined(party, entry, dice)
            return with_member(after, len(party.members), after.members[-1].but(overrides={}))

        def news(after: Party) -> str:
            return self.news_of_roll(after.members[-1])

        offers = super().recruits(party)[0].offers
        heroes = [(offer, offer.entry) for offer in offers if offer.entry]
        # With its entry, an offer would show attributes that the dice are about to replace.
        rolled = [replace(offer, entry=None, icon=entry.icon, news=news) for offer, entry in heroes]
        ready = [replace(offer, result=partial(as_written, entry)) for offer, entry in heroes]
        how_rolled = "Four Fudge dice for each attribute. If you hate the result, roll again."
        how_made = "With attributes of our choosing, to keep or change by hand."
        return [Counter("Roll a hero", how_rolled, rolled), Counter("Ready-made", how_made, ready)]

    def faults(self, party: Party, index: int) -> list[str]:
        member = party.members[index]
        return [f"{member.name} {fault}" for fault in creation.faults(self.stats(member))]

    def counters(self, party: Party, index: int) -> list[Counter]:
        shop = Outfitter(self, party, index)
        return [
            shop.origins(),
            shop.weapon_skills(),
            shop.training(),
            shop.spell_book(),
            shop.prayers(),
            shop.kit(),
            Counter("In town", "These prices are our own.", list(self._town_offers(party, index))),
            self.hand_overs(party, index),
        ]

    def training_for(self, gold: int, hero: Member) -> str:
        settings = self.settings
        return (
            f"Training takes experience, not gold: {settings.delve_points} for coming home, and "
            f"{settings.victory_points} more for the goal. "
            f"Writing a scroll costs {settings.scroll_cost:,} gold."
        )

    def _town_offers(self, party: Party, index: int) -> Iterator[Offer]:
        member = party.members[index]
        stats = self.stats(member)

        def offer(name: str, about: str, after: Member, icon: str, price: str = "") -> Offer:
            return Offer(name, about, lambda _: with_member(party, index, after), price, icon=icon)

        if stats.wound != "none":
            mended = self.with_stats(member, wound="hurt" if stats.wound == "very-hurt" else "none")
            yield offer("Rest for a week", "A wound mends by one level.", mended, "mdi6.bed")
        for entry, thing in self.catalogue.items(dict.fromkeys(member.items), ItemStats):
            left = list(member.items)
            left.remove(entry.id)
            if thing.worth:
                sold = member.but(items=left, gold=member.gold + thing.worth)
                price = f"for {thing.worth:,} gold"
                yield replace(offer(f"Sell: {entry.name}", "", sold, "", price), entry=entry)
            if thing.scroll and stats.is_magic_user and thing.scroll not in stats.book:
                book, trained = (*stats.book, thing.scroll), (*stats.trained, creation.COPIED)
                copied = self.with_stats(member.but(items=left), book=book, trained=trained)
                name = f"Copy {SPELL_INFO[thing.scroll].name}"
                yield offer(name, "Into the book. It uses up the scroll.", copied, "mdi6.feather")
        for spell in stats.book if stats.is_magic_user else ():
            entry = self.catalogue.entry_called("item", scroll_of(spell))
            held, write = member.items.count(entry.id), partial(with_item, item=entry.id)
            about = "Written out from the book, in a day."
            yield self.sale(party, index, entry, about, self.settings.scroll_cost, write, held=held)

    def rested(self, result: DelveResult[Survivor], member: Member, figure: Survivor) -> Member:
        """A week goes by, or as long as it takes to be up again. The town cures venom (FU-R15)."""
        left = min(max(figure.wounds, default=0) - 1, VERY_HURT)
        earned = self.settings.delve_points + figure.bonus_experience
        earned += self.settings.victory_points * result.goal_met
        wound = {HURT: "hurt", VERY_HURT: "very-hurt"}.get(left, "none")
        experience = self.stats(member).experience + earned
        return self.with_stats(member, wound=wound, experience=experience)
