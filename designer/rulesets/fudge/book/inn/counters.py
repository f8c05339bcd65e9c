"""What the tavern offers one hero: race, class, skills, spells, free kit and training."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from designer.model.party import Party
from designer.rulebook.inn import Counter, Inn, Offer, with_member
from designer.rulesets.fudge.book import lists
from designer.rulesets.fudge.book.inn import creation
from designer.rulesets.fudge.book.odds import FAIR, RUNG, SUPERB, ladder_word, rank_of
from designer.rulesets.fudge.book.settings import Settings
from designer.rulesets.fudge.book.stats import HeroStats
from designer.text import counted, sentence, signed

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
    """Builds the counters for one member of a party."""

    def __init__(self, inn: Inn, party: Party, index: int) -> None:
        self._inn, self._party, self._index = inn, party, index
        stats, settings = inn.stats(party.members[index]), inn.catalogue.settings
        assert isinstance(stats, HeroStats)
        assert isinstance(settings, Settings)
        self._stats, self._settings, self._name = stats, settings, party.members[index].name

    def offer(
        self,
        key: str,
        name: str,
        about: str,
        after: HeroStats,
        held: bool = False,
        faults: Callable[[HeroStats], Iterator[str]] | None = None,
    ) -> Offer:
        """An offer to become `after`, unless that would break a rule. Giving up never does."""
        inn, party, index = self._inn, self._party, self._index
        fault = next(faults(after), "") if faults and not held else ""
        entry = inn.catalogue.library.get("item", key)
        picture = entry.name if entry else "tunic" if key == "none" else key
        member = party.members[index]
        return Offer(
            name,
            about,
            lambda _: with_member(party, index, inn.with_stats(member, **dict(after))),
            why_not=f"{self._name} {fault}" if fault else "",
            icon=f"mdi6.{_ICONS[key]}" if key in _ICONS else "",
            picture="" if key in _ICONS else picture,
            held=int(held),
        )

    def origins(self) -> Counter:
        stats, offers = self._stats, []
        for race, race_rules in lists.RACES.items():
            adjusts = [f"{signed(by)} {name.title()}" for name, by in race_rules.adjusts.items()]
            about = sentence("; ".join([*adjusts, race_rules.about]))
            after = creation.of_race(stats, race)
            offers.append(self.offer(race, race.title(), about, after, race == stats.race))
        for hero_class, class_rules in lists.CLASSES.items():
            about = f"{sentence(class_rules.about)} Best with Good {class_rules.needs.title()}."
            held = hero_class in stats.classes
            classes = tuple(c for c in lists.CLASSES if (c in stats.classes) != (c == hero_class))
            if not held and any(creation.class_faults(stats.but(classes=classes))):
                classes, about = (hero_class,), f"{about} Replaces the present class."
            after = creation.of_classes(stats, classes or stats.classes)
            offers.append(self.offer(hero_class, hero_class.title(), about, after, held))
        note = "A second class needs Good in the attribute of each. Click one again to drop it."
        return Counter("Race and class", note, offers)

    def weapon_skills(self) -> Counter:
        stats, allowed, offers = self._stats, lists.training(self._stats.classes), []
        for weapon, weapon_stats in lists.WEAPONS.items():
            held, skills = weapon in stats.skills, dict(stats.skills)
            if not skills.pop(weapon, None):
                skills[weapon] = rank_of(allowed.starts_at)
            carried = dict.fromkeys((*stats.weapons, weapon))
            weapons = [w for w in carried if w != weapon or not held]
            after = stats.but(skills=skills, weapons=weapons)
            shots = f", {weapon_stats.shots} shots" if weapon_stats.shots else ""
            about = f"ODF {signed(weapon_stats.odf)}{shots}."
            name = lists.display_name(weapon).capitalize()
            offers.append(self.offer(weapon, name, about, after, held, creation.skill_faults))
        note = (
            f"{len(stats.skills)} of {allowed.weapons} chosen. Each starts at "
            f"{ladder_word(allowed.starts_at)}, and any other is {ladder_word(allowed.untrained)}. "
            "Click a chosen one to give it up."
        )
        return Counter("Weapons", note, offers)

    def training(self) -> Counter:
        stats = self._stats
        weapon_left = creation.weapon_raises_left(stats)
        thief_left = creation.thief_raises_left(stats)
        offers = [self._weapon_raise(weapon, weapon_left > 0) for weapon in stats.skills]
        for skill, name in lists.THIEF_SKILLS.items() if stats.is_thief else ():
            offers.append(self._trait_raise(skill, name, 0 if thief_left > 0 else 1))
        times = self._settings.attribute_times
        offers += (self._trait_raise(name, name.title(), times) for name in lists.ATTRIBUTES)
        free = max(weapon_left, 0) + max(thief_left, 0) * stats.is_thief
        note = f"{counted(free, 'free level')} and {stats.experience:,} experience to spend."
        return Counter("Training", f"{note} Experience is our own rule.", offers)

    def _weapon_raise(self, weapon: lists.WeaponKind, free: bool) -> Offer:
        now = RUNG[self._stats.skills[weapon]]
        after = self._stats.but(skills={**self._stats.skills, weapon: rank_of(now + 1)})
        return self._raise(weapon, lists.display_name(weapon), now, after, 0 if free else 1)

    def _trait_raise(self, trait: str, name: str, times: int) -> Offer:
        now = RUNG[getattr(self._stats, trait)]
        return self._raise(trait, name, now, self._stats.but(**{trait: rank_of(now + 1)}), times)

    def _raise(self, key: str, name: str, now: int, after: HeroStats, times: int) -> Offer:
        cost = times * self._settings.skill_cost * 2 ** max(now + 1 - FAIR, 0)
        due = 0 if self._inn.free else cost
        short = due - after.experience
        if cost and short <= 0:
            after = after.but(experience=-short, trained=(*after.trained, key))
        about = f"From {ladder_word(now)} to {ladder_word(now + 1)}."
        offer = self.offer(key, f"Raise {name}", about, after)
        why_not = f"{self._name} needs {short} more experience." if short > 0 else ""
        if now >= SUPERB:
            return replace(offer, about="Superb already.", why_not="Nobody trains past Superb.")
        return replace(offer, price=f"{cost} experience" if cost else "Free", why_not=why_not)

    def spell_book(self) -> Counter:
        stats, offers = self._stats, []
        for spell in lists.SPELLS if stats.is_magic_user else ():
            book, info = toggled(stats.book, spell), lists.SPELL_INFO[spell]
            memorised = stats.memorised if stats.memorised in book else None
            after = stats.but(book=book, memorised=memorised)
            held, about = spell in stats.book, sentence(info.does)
            offers.append(self.offer(spell, info.name, about, after, held, creation.book_faults))
        room = len(stats.book) + creation.pages_left(stats)
        return Counter("Spell book", f"{len(stats.book)} of {room} chosen.", offers)

    def prayers(self) -> Counter:
        stats, offers = self._stats, []
        for prayer in lists.PRAYERS if stats.is_cleric else ():
            info, held = lists.SPELL_INFO[prayer], prayer == stats.prayer
            after = stats.but(prayer=prayer)
            offers.append(self.offer(prayer, info.name, sentence(info.does), after, held))
        return Counter("Prayer", "The one spell that is asked for each morning.", offers)

    def kit(self) -> Counter:
        stats, faults = self._stats, creation.armour_faults
        offers = []
        for armour, ddf in lists.ARMOURS.items():
            if not ddf:
                continue
            held = armour == stats.armour
            after = stats.but(armour="none" if held else armour)
            name = lists.display_name(armour).capitalize()
            offers.append(self.offer(armour, name, f"DDF {signed(ddf)}.", after, held, faults))
        after, about = stats.but(shield=not stats.shield), f"DDF {signed(lists.SHIELD)}."
        offers.append(self.offer("shield", "Shield", about, after, stats.shield, faults))
        for gear in lists.GEAR:
            entry = self._inn.catalogue.entry_called("item", gear)
            after = stats.but(gear=toggled(stats.gear, gear))
            offers.append(self.offer(gear, entry.name, entry.about, after, gear in stats.gear))
        return Counter("Armour and gear", "All of it is free. Click again to put it back.", offers)
