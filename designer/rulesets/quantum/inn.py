"""Making a hero (QD-03 to QD-08), and its levels and experience (QD-11 to QD-14)."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from designer.engine.dice import Dice
from designer.engine.inn import Inn, with_item, with_member
from designer.engine.lines import counted, sentence
from designer.engine.offers import Counter, Homecoming, Offer
from designer.engine.table import MONSTERS, AnyTable, Figure
from designer.model.party import Member, Party
from designer.rulesets.quantum import growth
from designer.rulesets.quantum.conversion import experience
from designer.rulesets.quantum.figures import Fighter
from designer.rulesets.quantum.gear import Things, equip, slots_for, slots_taken
from designer.rulesets.quantum.pools import Pool
from designer.rulesets.quantum.spells import CIRCLES, SPELL_ICONS, SPELLS
from designer.rulesets.quantum.stats import (
    LEAST_SKILL,
    MOST_XP,
    HeroStats,
    ItemStats,
    MonsterStats,
)
from designer.rulesets.quantum.tables import Tables
from designer.rulesets.quantum.talents import LORD_AT, RETIRES_AT, SKILLS, TALENTS, TRAITS

_FIRST_THINGS = ("provisions", "backpack", "waterskin", "knife")
_ICONS = {
    "combat": "sword-cross", "craft": "hammer-wrench", "lore": "book-open-variant",
    "physical": "arm-flex", "social": "bullhorn", "stealth": "incognito",
    "armor-training": "tshirt-crew", "heavy-hitter": "hammer", "healer": "medical-bag",
    "priest": "shield-cross", "sorcerer": "wizard-hat", "burglar": "lock-open-variant",
    "second-wind": "weather-windy", "level": "stairs-up", "chance": "dice-multiple",
    **SPELL_ICONS,
}  # fmt: skip


class Waystation(Inn):
    name = "The Waystation"
    rolls = True
    stats: Callable[[Member], HeroStats]
    tables: Tables

    def newcomer(self, party: Party, member: Member, dice: Dice) -> Member:
        """It rolls Stamina and gold, and buys what it can afford of its usual kit.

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
        figure = Fighter(0, member.name, 0, skills={"combat": hero.combat}, traits=(hero.kin,))
        equip(figure, self._things(member))
        note = (
            f"Defense {figure.defense}, damage {figure.melee.damage}, "
            f"Parry Dice {figure.parry_dice}. {free} of {slots_for(hero.physical)} slots are free, "
            f"and each holds {self.tables.coins_a_slot} coins of loot. The prices are ours."
        )
        return Counter(counter.title, note, [self._if_it_fits(member, o) for o in counter.offers])

    def hand_overs(self, party: Party, index: int) -> Counter:
        member, counter = party.members[index], super().hand_overs(party, index)
        return replace(counter, offers=[self._if_it_fits(member, o) for o in counter.offers])

    def rested(self, table: AnyTable, member: Member, figure: Figure) -> Member:
        assert isinstance(figure, Fighter)
        hero = self.stats(member)
        lost = min(figure.maimed, hero.physical - LEAST_SKILL)
        xp = min(hero.xp + self._share_of_xp(table), MOST_XP)
        physical, maimed = hero.physical - lost, hero.maimed + lost
        return self.with_stats(member, xp=xp, physical=physical, maimed=maimed)

    def homecoming(self, table: AnyTable) -> Homecoming:
        home = super().homecoming(table)
        # What a hero came with is among its items now.
        members, news = [self.with_stats(m, kit=()) for m in home.party.members], list(home.news)
        for figure in (hero for hero in table.party if not hero.fallen):
            if figure.laid_up:
                maimed = ", and has lost Physical for good" if figure.maimed else ""
                news.append(
                    f"{figure.name} spends {counted(figure.laid_up, 'day')} in bed{maimed}."
                )
        if share := self._share_of_xp(table):
            news.append(f"Each survivor earns {share:,} XP.")
        news += (f"{m.name} can rise a level." for m in members if not (m.dead or self._stuck(m)))
        return Homecoming(home.party.but(members=members), tuple(news))

    def _share_of_xp(self, table: AnyTable) -> int:
        tables, survivors = self.tables, sum(not hero.fallen for hero in table.party)
        slain = (f for f in table.figures.values() if f.side == MONSTERS and f.fallen)
        xp = table.gold * tables.gold_xp
        for stats in (
            table.recruit(monster.id).stats for monster in slain if not monster.dismissed
        ):
            if isinstance(stats, MonsterStats):
                xp += experience(stats.numbers.hit_dice, stats.specials, tables.monster_xp)
        return xp // survivors if survivors else 0

    def _skills(self, party: Party, index: int) -> Counter:
        hero = self.stats(party.members[index])
        left, offers = max(growth.points_left(hero), 0), []
        why_not = "" if left else "The next skill point comes at an even level."
        for skill in SKILLS:
            about = f"{HeroStats.model_fields[skill].description}."
            learn = self._change(party, index, partial(growth.trained, skill=skill))
            held = max(getattr(hero, skill), 0)
            offers.append(
                Offer(f"+1 {skill.title()}", about, learn, "", why_not, _icon(skill), held)
            )
        offers.append(self._chance(party, index))
        return Counter("Skills", f"{counted(left, 'point')} to spend.", offers)

    def _chance(self, party: Party, index: int) -> Offer:
        hero = self.stats(party.members[index])
        settled = growth.left_to_chance(hero, Dice("trial")) == hero
        return Offer(
            "Let the dice choose",
            "Rolls for every skill point, Talent and spell that is still to be chosen.",
            lambda dice: self._become(party, index, growth.left_to_chance(hero, dice)),
            why_not="There is nothing left to choose." if settled else "",
            icon=_icon("chance"),
        )

    def _talents(self, party: Party, index: int) -> Counter:
        hero = self.stats(party.members[index])
        left, offers = max(growth.talents_left(hero), 0), []
        for talent in TALENTS:
            why_not = "" if left else "The next Talent comes at an odd level."
            why_not = why_not if growth.may_take(hero, talent) else "It cannot be taken again."
            learn = self._change(party, index, partial(growth.with_talent, talent=talent))
            (name, does), held = TRAITS[talent], hero.talents.count(talent)
            offers.append(Offer(name, sentence(does), learn, "", why_not, _icon(talent), held))
        return Counter("Talents", f"{counted(left, 'Talent')} to choose.", offers)

    def _spells(self, party: Party, index: int) -> Counter:
        hero, offers = self.stats(party.members[index]), []
        for spell in (s for s in SPELLS if s.circle <= hero.circles or s.id in hero.spells):
            held = spell.id in hero.spells
            full = not held and growth.spells_left(hero, spell.circle) <= 0
            why_not = "Two of that Circle are chosen. Put one back first." if full else ""
            learn = self._change(party, index, partial(growth.with_spell, spell=spell.id))
            about = sentence(spell.trait.meaning)
            offers.append(Offer(spell.name, about, learn, "", why_not, _icon(spell.kind), held))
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
            lambda dice: self._become(party, index, growth.risen(hero, dice)),
            f"{self.tables.xp_for(level):,} XP",
            "" if self.free and hero.level < RETIRES_AT else self._stuck(member),
            _icon("level"),
            news=news,
        )
        note = f"Level {hero.level}, with {hero.xp:,} XP. The table of levels is ours."
        return Counter("Levels", note, [offer])

    def _stuck(self, member: Member) -> str:
        """Why a hero cannot rise a level."""
        hero = self.stats(member)
        if hero.level == RETIRES_AT:
            return f"{member.name} has reached the peak."
        short = self.tables.xp_for(hero.level + 1) - hero.xp
        return f"{member.name} is {short:,} XP short." if short > 0 else ""

    def _change(
        self, party: Party, index: int, change: Callable[[HeroStats], HeroStats]
    ) -> Callable[[Dice], Party]:
        return lambda _: self._become(party, index, change(self.stats(party.members[index])))

    def _become(self, party: Party, index: int, hero: HeroStats) -> Party:
        return with_member(party, index, self.with_stats(party.members[index], **dict(hero)))

    def _if_it_fits(self, member: Member, offer: Offer) -> Offer:
        assert offer.entry
        laden = self._free_slots(with_item(member, offer.entry.id))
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
