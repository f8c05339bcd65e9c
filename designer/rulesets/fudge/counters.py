"""What the tavern offers one hero: race, class, skills, spells, free kit and training."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from designer.engine.inn import Inn, with_member
from designer.engine.lines import counted, sentence, signed
from designer.engine.offers import Counter, Offer
from designer.model.party import Party
from designer.rulesets.fudge import creation
from designer.rulesets.fudge.equipment import ARMOURS, GEAR, SHIELD, WEAPONS, Weapon, called
from designer.rulesets.fudge.folk import ATTRIBUTES, CALLINGS, CRAFTS, RACES, training
from designer.rulesets.fudge.grimoire import PAGES, PRAYERS, SPELLS
from designer.rulesets.fudge.ladder import FAIR, RUNG, SUPERB, rank_of, word
from designer.rulesets.fudge.stats import HeroStats
from designer.rulesets.fudge.tables import Tables

_ICONS = {
    "human": "account", "dwarf": "pickaxe", "elf": "leaf", "halfling": "foot-print",
    "fighter": "sword", "magic-user": "wizard-hat", "cleric": "cross", "thief": "domino-mask",
    "strength": "arm-flex", "intelligence": "head-lightbulb", "wisdom": "owl", "dexterity": "run",
    "constitution": "heart", "charisma": "account-star", "pick_pockets": "hand-coin",
    "open_locks": "lock-open-variant", "find_traps": "tools", "move_silently": "shoe-print",
    "hide_in_shadows": "weather-night",
}  # fmt: skip


def toggled(held: Iterable[str], one: str) -> tuple[str, ...]:
    held = tuple(held)
    return tuple(other for other in held if other != one) if one in held else (*held, one)


class Outfitter:
    def __init__(self, inn: Inn, party: Party, index: int) -> None:
        self._inn, self._party, self._index = inn, party, index
        stats, tables = inn.stats(party.members[index]), inn.catalogue.tables
        assert isinstance(stats, HeroStats)
        assert isinstance(tables, Tables)
        self._stats, self._tables, self._name = stats, tables, party.members[index].name

    def offer(
        self,
        key: str,
        name: str,
        about: str,
        after: HeroStats,
        held: bool = False,
        faults: Callable[[HeroStats], Iterator[str]] | None = None,
    ) -> Offer:
        """To become `after`, unless that would break a rule. Giving up is always allowed."""
        inn, party, index = self._inn, self._party, self._index
        fault = next(faults(after), "") if faults and not held else ""
        entry = inn.catalogue.library.get("item", key)
        icon = PAGES[key].icon if key in PAGES else _ICONS.get(key, "")
        return Offer(
            name,
            about,
            lambda _: with_member(
                party, index, inn.with_stats(party.members[index], **dict(after))
            ),
            why_not=f"{self._name} {fault}" if fault else "",
            icon=f"mdi6.{icon}" if icon else entry.icon if entry else "mdi6.tshirt-crew",
            held=int(held),
        )

    def origins(self) -> Counter:
        stats, offers = self._stats, []
        for race, heritage in RACES.items():
            adjusts = [f"{signed(by)} {name.title()}" for name, by in heritage.adjusts.items()]
            about = sentence("; ".join([*adjusts, heritage.about]))
            after = creation.of_race(stats, race)
            offers.append(self.offer(race, race.title(), about, after, race == stats.race))
        for calling, trade in CALLINGS.items():
            about = f"{sentence(trade.about)} Best with Good {trade.needs.title()}."
            held = calling in stats.classes
            classes = tuple(c for c in CALLINGS if (c in stats.classes) != (c == calling))
            if not held and any(creation.class_faults(stats.but(classes=classes))):
                classes, about = (calling,), f"{about} Replaces the present class."
            after = creation.of_classes(stats, classes or stats.classes)
            offers.append(self.offer(calling, calling.title(), about, after, held))
        note = "A second class needs Good in the attribute of each. Click one again to drop it."
        return Counter("Race and class", note, offers)

    def weapon_skills(self) -> Counter:
        stats, allowed, offers = self._stats, training(self._stats.classes), []
        for weapon, make in WEAPONS.items():
            held, skills = weapon in stats.skills, dict(stats.skills)
            if not skills.pop(weapon, None):
                skills[weapon] = rank_of(allowed.starts_at)
            weapons = dict.fromkeys((*stats.weapons, weapon))
            after = stats.but(
                skills=skills, weapons=[w for w in weapons if w != weapon or not held]
            )
            about = f"ODF {signed(make.odf)}" + (f", {make.shots} shots." if make.shots else ".")
            name = called(weapon).capitalize()
            offers.append(self.offer(weapon, name, about, after, held, creation.skill_faults))
        note = (
            f"{len(stats.skills)} of {allowed.weapons} chosen. Each starts at "
            f"{word(allowed.starts_at)}, and any other is {word(allowed.untrained)}. "
            "Click a chosen one to give it up."
        )
        return Counter("Weapons", note, offers)

    def training(self) -> Counter:
        stats = self._stats
        weapon_left, craft_left = (
            creation.weapon_raises_left(stats),
            creation.craft_raises_left(stats),
        )
        offers = [self._weapon_raise(weapon, weapon_left > 0) for weapon in stats.skills]
        for craft, name in CRAFTS.items() if stats.is_thief else ():
            offers.append(self._trait_raise(craft, name, 0 if craft_left > 0 else 1))
        times = self._tables.attribute_times
        offers += (self._trait_raise(name, name.title(), times) for name in ATTRIBUTES)
        free = max(weapon_left, 0) + max(craft_left, 0) * stats.is_thief
        note = f"{counted(free, 'free level')} and {stats.experience:,} experience to spend."
        return Counter("Training", f"{note} Experience is our own rule.", offers)

    def _weapon_raise(self, weapon: Weapon, free: bool) -> Offer:
        now = RUNG[self._stats.skills[weapon]]
        after = self._stats.but(skills={**self._stats.skills, weapon: rank_of(now + 1)})
        return self._raise(weapon, called(weapon), now, after, 0 if free else 1)

    def _trait_raise(self, trait: str, name: str, times: int) -> Offer:
        now = RUNG[getattr(self._stats, trait)]
        return self._raise(trait, name, now, self._stats.but(**{trait: rank_of(now + 1)}), times)

    def _raise(self, key: str, name: str, now: int, after: HeroStats, times: int) -> Offer:
        cost = times * self._tables.skill_cost * 2 ** max(now + 1 - FAIR, 0)
        due = 0 if self._inn.free else cost
        short = due - after.experience
        if cost and short <= 0:
            after = after.but(experience=-short, trained=(*after.trained, key))
        offer = self.offer(key, f"Raise {name}", f"From {word(now)} to {word(now + 1)}.", after)
        why_not = f"{self._name} needs {short} more experience." if short > 0 else ""
        if now >= SUPERB:
            return replace(offer, about="Superb already.", why_not="Nobody trains past Superb.")
        return replace(offer, price=f"{cost} experience" if cost else "Free", why_not=why_not)

    def spell_book(self) -> Counter:
        stats, offers = self._stats, []
        for spell in SPELLS if stats.is_magic_user else ():
            book, page = toggled(stats.book, spell), PAGES[spell]
            after = stats.but(
                book=book, memorised=stats.memorised if stats.memorised in book else None
            )
            held = spell in stats.book
            offers.append(
                self.offer(spell, page.name, sentence(page.does), after, held, creation.book_faults)
            )
        room = len(stats.book) + creation.pages_left(stats)
        return Counter("Spell book", f"{len(stats.book)} of {room} chosen.", offers)

    def prayers(self) -> Counter:
        stats = self._stats
        offers = [
            self.offer(
                p, PAGES[p].name, sentence(PAGES[p].does), stats.but(prayer=p), p == stats.prayer
            )
            for p in (PRAYERS if stats.is_cleric else ())
        ]
        return Counter("Prayer", "The one spell that is asked for each morning.", offers)

    def kit(self) -> Counter:
        stats, faults = self._stats, creation.armour_faults
        offers = []
        for armour, ddf in ARMOURS.items():
            if not ddf:
                continue
            held = armour == stats.armour
            after = stats.but(armour="none" if held else armour)
            name = called(armour).capitalize()
            offers.append(self.offer(armour, name, f"DDF {signed(ddf)}.", after, held, faults))
        after = stats.but(shield=not stats.shield)
        offers.append(
            self.offer("shield", "Shield", f"DDF {signed(SHIELD)}.", after, stats.shield, faults)
        )
        for gear in GEAR:
            entry = self._inn.catalogue.entry_called("item", gear)
            after = stats.but(gear=toggled(stats.gear, gear))
            offers.append(self.offer(gear, entry.name, entry.about, after, gear in stats.gear))
        return Counter("Armour and gear", "All of it is free. Click again to put it back.", offers)
