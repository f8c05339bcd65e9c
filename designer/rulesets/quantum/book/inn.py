"""Making a hero (QD-03 to QD-08), and its levels and experience (QD-11 to QD-14)."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Protocol

from designer.model.party import Member, Party
from designer.rulebook import inn
from designer.rulebook.dice import Dice
from designer.rulebook.inn import Counter, DelveResult, Homecoming, Inn, Offer
from designer.rulesets.quantum.book import growth, lists
from designer.rulesets.quantum.book.kit import Things, loadout, slots_for, slots_taken
from designer.rulesets.quantum.book.lists import CIRCLES, LORD_AT, RETIRES_AT
from designer.rulesets.quantum.book.monster_tables.conversion import experience
from designer.rulesets.quantum.book.odds import Pool
from designer.rulesets.quantum.book.settings import Settings
from designer.rulesets.quantum.book.stats import HeroStats, ItemStats, MonsterStats
from designer.text import counted, sentence

_FIRST_THINGS = ("provisions", "backpack", "waterskin", "knife")
_ICONS = {
    "combat": "sword-cross", "craft": "hammer-wrench", "lore": "book-open-variant",
    "physical": "arm-flex", "social": "bullhorn", "stealth": "incognito",
    "armor-training": "tshirt-crew", "heavy-hitter": "hammer", "healer": "medical-bag",
    "priest": "shield-cross", "sorcerer": "wizard-hat", "burglar": "lock-open-variant",
    "second-wind": "weather-windy", "level": "stairs-up", "chance": "dice-multiple",
}  # fmt: skip


class Survivor(Protocol):
    """What the inn reads of a hero's figure."""

    name: str
    maimed: int
    days_in_bed: int


class Waystation(Inn[Survivor]):
    name = "The Waystation"
    rolls = True
    stats: Callable[[Member], HeroStats]
    settings: Settings

    def newcomer(self, party: Party, member: Member, dice: Dice) -> Member:
        """A new hero rolls Stamina and gold, and buys what it can afford of its usual kit.

        One that starts above the first level has earned its kit already.
        """
        hero = self.stats(member)
        stamina = max(Pool(hero.level, 0, hero.physical).roll(dice, None, "for Stamina").total, 1)
        gold = 10 * Pool(3).roll(dice, None, "for gold").total
        items = list(_FIRST_THINGS)
        for item, _, stats in self._things(member):
            cost = 0 if self.free or hero.level > 1 else stats.cost or 0
            if item not in _FIRST_THINGS and cost <= gold:
                items.append(item)
                gold -= cost
        return self.with_stats(member, stamina=stamina, kit=()).but(gold=gold, items=items)

    def faults(self, party: Party, index: int) -> list[str]:
        member = party.members[index]
        hero, name = self.stats(member), member.name
        owed = {"skill point": growth.points_left(hero), "Talent": growth.talents_left(hero)}
        for circle, title in enumerate(CIRCLES, 1):
            owed[f"{title} Circle spell"] = growth.spells_left(hero, circle)
        faults = [
            f"{name} has {counted(abs(n), what)} {'still to choose' if n > 0 else 'too many'}."
            for what, n in owed.items()
            if n
        ]
        if (free := self._free_slots(member)) < 0:
            faults.append(f"{name} carries {counted(-free, 'slot')} too many.")
        if hero.level == RETIRES_AT:
            faults.append(f"{name} has reached level {RETIRES_AT}, and should retire in glory.")
        return faults

    def counters(self, party: Party, index: int) -> list[Counter]:
        own = [self._skills(party, index), self._talents(party, index), self._spells(party, index)]
        return [*own, self._levels(party, index), *super().counters(party, index)]

    def supplies(self, party: Party, index: int) -> Counter:
        member, counter = party.members[index], super().supplies(party, index)
        hero, free = self.stats(member), self._free_slots(member)
        armed = loadout((hero.kin,), self._things(member))
        note = (
            f"Defense {armed.defense}, damage {armed.melee.damage}, "
            f"Parry Dice {max(hero.combat, 0) + armed.shield}. "
            f"{free} of {slots_for(hero.physical)} slots are free, "
            f"and each holds {self.settings.coins_a_slot} coins of loot. The prices are ours."
        )
        return Counter(counter.title, note, [self._if_it_fits(member, o) for o in counter.offers])

    def hand_overs(self, party: Party, index: int) -> Counter:
        member, counter = party.members[index], super().hand_overs(party, index)
        return replace(counter, offers=[self._if_it_fits(member, o) for o in counter.offers])

    def rested(self, result: DelveResult[Survivor], member: Member, figure: Survivor) -> Member:
        hero = growth.after_delve(self.stats(member), self._share_of_xp(result), figure.maimed)
        return self.with_stats(member, **dict(hero))

    def homecoming(self, result: DelveResult[Survivor]) -> Homecoming:
        home = super().homecoming(result)
        # What a hero came with is among its items now.
        members, news = [self.with_stats(m, kit=()) for m in home.party.members], list(home.news)
        for figure in result.survivors:
            if figure.days_in_bed:
                maimed = ", and has lost Physical for good" if figure.maimed else ""
                days = counted(figure.days_in_bed, "day")
                news.append(f"{figure.name} spends {days} in bed{maimed}.")
        if share := self._share_of_xp(result):
            news.append(f"Each survivor earns {share:,} XP.")
        rising = (m for m in members if not (m.dead or self._why_no_level(m)))
        news += (f"{member.name} can rise a level." for member in rising)
        return Homecoming(home.party.but(members=members), tuple(news))

    def training_for(self, gold: int, hero: Member) -> str:
        level, xp_for = self.stats(hero).level, self.settings.xp_for
        xp = gold * self.settings.gold_xp
        worth = f"That is worth {xp:,} XP, and slain monsters add more."
        if level == RETIRES_AT:
            return worth
        step = xp_for(level + 1) - xp_for(level)
        return f"{worth} Level {level + 1} takes {step:,} XP more than level {level}."

    def _share_of_xp(self, result: DelveResult[Survivor]) -> int:
        settings, survivors = self.settings, len(result.survivors)
        xp = result.gold * settings.gold_xp
        for stats in result.slain:
            if isinstance(stats, MonsterStats):
                xp += experience(stats.numbers.hit_dice, stats.specials, settings.monster_xp)
        return xp // survivors if survivors else 0

    def _skills(self, party: Party, index: int) -> Counter:
        hero = self.stats(party.members[index])
        left, offers = max(growth.points_left(hero), 0), []
        why_not = "" if left else "The next skill point comes at an even level."
        for skill in lists.SKILLS:
            about = f"{HeroStats.model_fields[skill].description}."
            learn = self._change(party, index, partial(growth.trained, skill=skill))
            name, held = f"+1 {skill.title()}", max(getattr(hero, skill), 0)
            offers.append(Offer(name, about, learn, "", why_not, _icon(skill), held))
        offers.append(self._random_choices(party, index))
        return Counter("Skills", f"{counted(left, 'point')} to spend.", offers)

    def _random_choices(self, party: Party, index: int) -> Offer:
        hero = self.stats(party.members[index])
        settled = growth.with_random_choices(hero, Dice("trial")) == hero
        return Offer(
            "Let the dice choose",
            "Rolls for every skill point, Talent and spell that is still to be chosen.",
            lambda dice: self._with_hero(party, index, growth.with_random_choices(hero, dice)),
            why_not="There is nothing left to choose." if settled else "",
            icon=_icon("chance"),
        )

    def _talents(self, party: Party, index: int) -> Counter:
        hero = self.stats(party.members[index])
        left, offers = max(growth.talents_left(hero), 0), []
        for talent in lists.TALENTS:
            why_not = "" if left else "The next Talent comes at an odd level."
            why_not = why_not if growth.may_take(hero, talent) else "It cannot be taken again."
            learn = self._change(party, index, partial(growth.with_talent, talent=talent))
            (name, does), held = lists.TRAITS[talent], hero.talents.count(talent)
            offers.append(Offer(name, sentence(does), learn, "", why_not, _icon(talent), held))
        return Counter("Talents", f"{counted(left, 'Talent')} to choose.", offers)

    def _spells(self, party: Party, index: int) -> Counter:
        hero, offers = self.stats(party.members[index]), []
        for spell in (s for s in lists.SPELLS if s.circle <= hero.circles or s.id in hero.spells):
            held = spell.id in hero.spells
            full = not held and growth.spells_left(hero, spell.circle) <= 0
            why_not = "Two of that Circle are chosen. Put one back first." if full else ""
            learn = self._change(party, index, partial(growth.with_spell, spell=spell.id))
            about = sentence(spell.trait.meaning)
            offers.append(Offer(spell.name, about, learn, "", why_not, held=held, picture=spell.id))
        note = "Two of each Circle. Click one to take it or put it back. What they do is ours."
        return Counter("Spells", note, offers)

    def _levels(self, party: Party, index: int) -> Counter:
        member = party.members[index]
        hero = self.stats(member)
        level = min(hero.level + 1, RETIRES_AT)
        gain = "a Talent" if level % 2 else "a skill point"
        rank = {LORD_AT: " It makes the hero a lord.", RETIRES_AT: " Then the hero retires."}

        def news(after: Party) -> str:
            now = self.stats(after.members[index]).stamina
            rolled = f"1d6 adds {now - hero.stamina} Stamina, making {now}"
            return f"{member.name} is level {level}: {rolled}."

        offer = Offer(
            f"Rise to level {level}",
            f"1d6 more Stamina, and {gain}.{rank.get(level, '')}",
            lambda dice: self._with_hero(party, index, growth.levelled_up(hero, dice)),
            f"{self.settings.xp_for(level):,} XP",
            "" if self.free and hero.level < RETIRES_AT else self._why_no_level(member),
            _icon("level"),
            news=news,
        )
        note = f"Level {hero.level}, with {hero.xp:,} XP. The table of levels is ours."
        return Counter("Levels", note, [offer])

    def _why_no_level(self, member: Member) -> str:
        """Why a hero cannot rise a level."""
        hero = self.stats(member)
        if hero.level == RETIRES_AT:
            return f"{member.name} has reached the peak."
        short = self.settings.xp_for(hero.level + 1) - hero.xp
        return f"{member.name} is {short:,} XP short." if short > 0 else ""

    def _change(
        self, party: Party, index: int, change: Callable[[HeroStats], HeroStats]
    ) -> Callable[[Dice], Party]:
        return lambda _: self._with_hero(party, index, change(self.stats(party.members[index])))

    def _with_hero(self, party: Party, index: int, hero: HeroStats) -> Party:
        return inn.with_member(party, index, self.with_stats(party.members[index], **dict(hero)))

    def _if_it_fits(self, member: Member, offer: Offer) -> Offer:
        assert offer.entry
        laden = self._free_slots(inn.with_item(member, offer.entry.id))
        if offer.why_not or laden >= min(self._free_slots(member), 0):
            return offer
        return replace(offer, why_not=f"{member.name} has too few free slots.")

    def _free_slots(self, member: Member) -> int:
        hero, things = self.stats(member), self._things(member)
        return slots_for(hero.physical) - slots_taken((item for *_, item in things), hero.talents)

    def _things(self, member: Member) -> Things:
        kit = (self.catalogue.library.named("item", name) for name in self.stats(member).kit)
        ids = (*(entry.id for entry in kit if entry), *member.items)
        return [(e.id, e.name, item) for e, item in self.catalogue.items(ids, ItemStats)]


def _icon(what: str) -> str:
    return f"mdi6.{_ICONS[what]}"
