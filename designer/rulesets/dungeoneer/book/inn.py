"""The Duck’n’Cover: spell cards (DG-19), training (DG-77), supplies (DG-78) and hirelings."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import ceil

from pydantic import ValidationError

from designer.model.party import Member, Party
from designer.rulebook.inn import Counter, Inn, Offer, with_member
from designer.rulesets.dungeoneer.book import stats as models
from designer.rulesets.dungeoneer.book.kit import fits, load_of
from designer.rulesets.dungeoneer.book.lists import ABILITIES, SPELL_CARDS
from designer.rulesets.dungeoneer.book.settings import BOTTOMLESS, Settings
from designer.text import counted, sentence

_ICONS = {
    "attack": "sword", "defence": "shield", "magic": "auto-fix", "move": "run",
    "toughness": "heart", "kick-down-doors": "door-open", "cast-spells": "book-open-variant",
    "open-locks": "lock-open-variant", "disarm-traps": "tools", "find-secret-doors": "magnify",
}  # fmt: skip


class DuckNCover(Inn):
    name = "The Duck’n’Cover"
    stats: Callable[[Member], models.HeroStats]
    settings: Settings

    def counters(self, party: Party, index: int) -> list[Counter]:
        goods = super().counters(party, index)
        if party.members[index].role != "hero":
            return goods
        return [self._cards(party, index), self._training(party, index), *goods]

    def faults(self, party: Party, index: int) -> list[str]:
        member, most = party.members[index], self.settings.wizard_cards
        stats = self.stats(member)
        faults = [
            f"{member.name} is trained in {ABILITIES[skill].name}, but lacks that skill."
            for skill in models.SKILLS
            if skill in stats.training and skill not in self._abilities(member)
        ]
        if stats.casts_spells and len(stats.spells) > most:
            cards = f"{len(stats.spells)} spell cards"
            faults.append(f"{member.name} has {cards}. The rules allow {most}.")
        return faults

    def party_faults(self, party: Party) -> list[str]:
        if fits(self.catalogue, party.members, self.house_rules):
            return super().party_faults(party)
        used, places = load_of(self.catalogue, party.members)
        laden = f"Their things need {used} places, and their knapsacks have {places}."
        return [*super().party_faults(party), laden]

    def recruits(self, party: Party) -> list[Counter]:
        heroes, hirelings = super().recruits(party)
        note = "Hired for one delve; a pony is for good. The purse pays first, then the heroes."
        return [heroes, replace(hirelings, note=note)]

    def stays_on(self, member: Member) -> bool:
        stats = self.stats(member)
        return isinstance(stats, models.HenchmanStats) and stats.beast

    def supplies(self, party: Party, index: int) -> Counter:
        counter, member = super().supplies(party, index), party.members[index]
        used, places = load_of(self.catalogue, party.members)

        def if_it_fits(offer: Offer) -> Offer:
            """Whatever takes no more room may be bought even by a party that is overloaded."""
            assert offer.entry
            laden = member.model_copy(update={"items": (*member.items, offer.entry.id)})
            members = (*party.members[:index], laden, *party.members[index + 1 :])
            after = load_of(self.catalogue, members)
            if offer.why_not or after.used <= max(after.places, used):
                return offer
            return replace(offer, why_not="The knapsacks are full. Buy another, or hire a Porter.")

        note = "Each hero gets a knapsack and torches for nothing."
        if BOTTOMLESS in self.house_rules:
            return replace(counter, note=note)
        note += f" Room left: {max(places - used, 0)} of {places} places."
        return Counter(counter.title, note, [if_it_fits(offer) for offer in counter.offers])

    def training_for(self, gold: int, hero: Member) -> str:
        bonus, toughness = self.settings.bonus_cost, self.settings.toughness_cost
        if not bonus:
            return "Training a bonus, such as Attack, is free here."
        if not gold:
            return f"That buys no training: +1 to a bonus, such as Attack, costs {bonus:,} gold."
        if gold < bonus:
            delves = counted(ceil(bonus / gold), "delve")
            return f"Training costs {bonus:,} gold for +1 to a bonus: that takes {delves}."
        tougher = f", or +{gold // toughness:,} Toughness" if 0 < toughness <= gold else ""
        return f"In training, that buys +{gold // bonus:,} to a bonus such as Attack{tougher}."

    def _cards(self, party: Party, index: int) -> Counter:
        member, most = party.members[index], self.settings.wizard_cards
        stats = self.stats(member)

        def card(spell: models.Spell) -> Offer:
            held, trait = spell in stats.spells, SPELL_CARDS[spell]
            hand = [s for s in stats.spells if s != spell] if held else [*stats.spells, spell]
            full = not held and len(hand) > most
            return Offer(
                trait.name,
                sentence(trait.meaning),
                lambda _: with_member(party, index, self.with_stats(member, spells=hand)),
                why_not=f"{member.name} holds {most} cards. Put one back first." if full else "",
                picture=trait.name,
                held=int(held),
            )

        note = f"{len(stats.spells)} of {most} chosen. Click a card to take it or to put it back."
        note += "" if stats.spells else " With none, they are picked for you."
        cards = [card(spell) for spell in models.SPELLS] if stats.casts_spells else []
        return Counter("Spell cards", note, cards)

    def _training(self, party: Party, index: int) -> Counter:
        """Only a skill that takes a roll can be bettered, and there is no ceiling (DG-R33)."""
        member, settings = party.members[index], self.settings
        stats, offers = self.stats(member), []

        def offer(what: str, name: str, about: str, cost: int, **changes: object) -> None:
            learn = partial(self.with_stats, **changes)
            sale = self.sale(party, index, name, about, cost, learn, icon=f"mdi6.{_ICONS[what]}")
            try:
                stats.but(**changes)
            except ValidationError:
                sale = replace(sale, why_not=f"{member.name} can learn no more of that.")
            offers.append(sale)

        for bonus in ("attack", "defence", "magic", "move"):
            if (now := getattr(stats, bonus)) is not None:
                about = f"From {now:+d} to {now + 1:+d}."
                offer(bonus, f"+1 {bonus.title()}", about, settings.bonus_cost, **{bonus: now + 1})
        tougher = stats.toughness + 1
        about = f"From {stats.toughness} to {tougher}."
        offer("toughness", "+1 Toughness", about, settings.toughness_cost, toughness=tougher)
        for skill in models.SKILLS:
            if skill in self._abilities(member):
                now, more = stats.training.count(skill), (*stats.training, skill)
                about = f"From +{now} to +{now + 1} on its rolls."
                name = f"+1 {ABILITIES[skill].name}"
                offer(skill, name, about, settings.skill_cost, training=more)
        return Counter("Training", "A hero’s own gold goes first, and then the purse.", offers)

    def _abilities(self, member: Member) -> set[str]:
        """Their own, and those that their belongings grant."""
        owned = self.catalogue.items(set(member.items), models.ItemStats)
        granted = (ability for _, thing in owned for ability in thing.abilities)
        return {*self.stats(member).abilities, *granted}
