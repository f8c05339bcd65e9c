"""The tavern where heroes are rolled up, fitted out, trained and nursed."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from designer.engine.dice import Dice
from designer.engine.inn import Inn, with_item, with_member
from designer.engine.lines import listed
from designer.engine.offers import Counter, Offer
from designer.engine.table import AnyTable, Figure
from designer.model.entries import Entry
from designer.model.party import Member, Party
from designer.rulesets.fudge import creation
from designer.rulesets.fudge.counters import Outfitter
from designer.rulesets.fudge.figures import Crawler
from designer.rulesets.fudge.folk import CALLINGS
from designer.rulesets.fudge.grimoire import PAGES, scroll_of
from designer.rulesets.fudge.stats import HeroStats, ItemStats
from designer.rulesets.fudge.tables import Tables
from designer.rulesets.fudge.wounds import HURT, VERY_HURT, worst


class Tavern(Inn):
    name = "The Volcano’s Rest"
    rolls = True
    stats: Callable[[Member], HeroStats]
    tables: Tables

    def newcomer(self, party: Party, member: Member, dice: Dice) -> Member:
        return self.with_stats(member, **dict(creation.rolled(self.stats(member), dice)))

    def news_of_roll(self, member: Member) -> str:
        usual = self.stats(member.but(overrides={})).classes
        lost = [calling for calling in usual if calling not in self.stats(member).classes]
        if not lost:
            return ""
        names = listed(calling.title() for calling in lost)
        needs = listed(f"Good {CALLINGS[calling].needs.title()}" for calling in lost)
        return f"{member.name} is no {names}: as one of several classes, that takes {needs}."

    def recruits(self, party: Party) -> list[Counter]:
        def as_written(entry: Entry, dice: Dice) -> Party:
            after = self.joined(party, entry, dice)
            return with_member(after, len(party.members), after.members[-1].but(overrides={}))

        def news(after: Party) -> str:
            return self.news_of_roll(after.members[-1])

        heroes = [
            (offer, offer.entry) for offer in super().recruits(party)[0].offers if offer.entry
        ]
        # With its entry, an offer would show attributes that the dice are about to replace.
        rolled = [replace(offer, entry=None, icon=entry.icon, news=news) for offer, entry in heroes]
        ready = [replace(offer, result=partial(as_written, entry)) for offer, entry in heroes]
        return [
            Counter(
                "Roll a hero",
                "4dF for each attribute. If you hate the result, roll again.",
                rolled,
            ),
            Counter(
                "Ready-made", "With attributes of our choosing, to keep or change by hand.", ready
            ),
        ]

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
            Counter("In town", "These prices are our own.", list(self._errands(party, index))),
            self.hand_overs(party, index),
        ]

    def _errands(self, party: Party, index: int) -> Iterator[Offer]:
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
                yield offer(
                    f"Sell: {entry.name}", "", sold, entry.icon, f"for {thing.worth:,} gold"
                )
            if thing.scroll and stats.is_magic_user and thing.scroll not in stats.book:
                book, trained = (*stats.book, thing.scroll), (*stats.trained, creation.COPIED)
                copied = self.with_stats(member.but(items=left), book=book, trained=trained)
                name = f"Copy {PAGES[thing.scroll].name}"
                yield offer(name, "Into the book. It uses up the scroll.", copied, "mdi6.feather")
        for spell in stats.book if stats.is_magic_user else ():
            entry = self.catalogue.entry_called("item", scroll_of(spell))
            held, write = member.items.count(entry.id), partial(with_item, item=entry.id)
            about = "Written out from the book, in a day."
            yield self.sale(party, index, entry, about, self.tables.scroll_cost, write, held=held)

    def rested(self, table: AnyTable, member: Member, figure: Figure) -> Member:
        """A week goes by, or as long as it takes to be up again. The town cures venom (FU-R15)."""
        assert isinstance(figure, Crawler)
        left = min(worst(figure) - 1, VERY_HURT)
        earned = self.tables.delve_points + figure.merits
        earned += self.tables.victory_points * table.delve.quest.met(table)
        return self.with_stats(
            member,
            wound={HURT: "hurt", VERY_HURT: "very-hurt"}.get(left, "none"),
            experience=self.stats(member).experience + earned,
        )
