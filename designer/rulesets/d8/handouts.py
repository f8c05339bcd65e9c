"""D8 Dungeoneering on paper: its cards and its hero sheets."""

from typing import get_args

from designer.engine.handouts import Handouts, PlayingCard, Score, Section, Sheet, Track, blanked
from designer.engine.lines import signed
from designer.model.base import Frozen
from designer.model.entries import Entry
from designer.model.party import Member
from designer.rulesets.d8.kit import armour_of, capacity, kit_of
from designer.rulesets.d8.reference import reference
from designer.rulesets.d8.stats import Armed, HeroStats, ItemStats, Magic, Spell
from designer.rulesets.d8.tables import Tables

_ICONS = {"bolt": "mdi6.flash", "mend": "mdi6.heart-plus", "ward": "mdi6.shield-star"}
_USES = {"thews": "strike, throw", "guile": "shoot, pick, dodge", "wizardry": "cast"}
_BLANK_BOXES, _MOST_DEEDS = 30, 8


class D8Handouts(Handouts):
    tables: Tables

    def reference(self) -> list[Section]:
        return reference(self, self.tables)

    def deck(self) -> list[PlayingCard]:
        return [self._spell(Spell(kind=kind)) for kind in get_args(Magic)]

    def spell_cards(self, stats: Frozen) -> list[PlayingCard]:
        return [
            self._spell(s) for s in (stats.spells if isinstance(stats, Armed | ItemStats) else ())
        ]

    def _spell(self, spell: Spell) -> PlayingCard:
        power = spell.level * getattr(self.tables, f"{spell.kind}_per_level")
        text = {
            "bolt": f"A foe in sight loses d8 + {power} Luck.",
            "mend": f"You or a friend beside you regains d8 + {power} Luck. It saves the dying.",
            "ward": f"For this round, rolls to hit you, or a friend beside you, are at −{power}.",
        }[spell.kind]
        use, aside = f"2d8 + Wizardry − {spell.level}, needs 10", "Pass or fail, it is forgotten"
        sort = f"Level {spell.level} spell"
        return PlayingCard(sort, spell.title, _ICONS[spell.kind], text, use, aside, ours=True)

    def item_card(self, entry: Entry) -> PlayingCard | None:
        item = self.catalogue.entry_stats(entry)
        assert isinstance(item, ItemStats)
        if not (item.mends or item.spells or (item.weapon and item.weapon.bonus > 0)):
            return None
        aside = "An hour to memorise a spell" * bool(item.spells)
        use = self.figures(item)
        return PlayingCard(
            "Magic item", entry.name, entry.icon, entry.about, use, aside, entry.ours
        )

    def sheet(self, member: Member | None) -> Sheet:
        hero = self.catalogue.member_stats(member) if member else HeroStats()
        assert isinstance(hero, HeroStats)
        owned = self.catalogue.items(member.items if member else (), ItemStats)
        kit = kit_of(hero, [item for _, item in owned])
        slots = f"{kit.slots + len(hero.spells)} of {capacity(hero.thews)}"
        scores = [
            Score("Level", hero.level, "points each round"),
            Score("Luck", hero.luck, "below 0 is dying"),
            Score("Armour", armour_of(kit, hero.weapon), "off attackers’ rolls"),
            *(Score(name.title(), signed(getattr(hero, name)), use) for name, use in _USES.items()),
            *(Score(name, signed(value)) for name, value in hero.five.items()),
            Score("Slots", slots, "10 + Thews"),
        ]
        luck, deeds = (hero.luck, hero.deeds_needed) if member else (_BLANK_BOXES, _MOST_DEEDS)
        tracks = [
            Track("Luck", "Tick what is lost or spent", luck, ticked=range(hero.luck_lost)),
            Track("Deeds of Renown", "Due for the next level", deeds, ticked=range(hero.deeds)),
        ]
        arms = [
            trait
            for weapon in (kit.weapons if member else ())
            for trait in self.catalogue.rules.summary(ItemStats(weapon=weapon)).traits
        ]
        worn = [("Armour", str(kit.armour))] * bool(kit.armour)
        worn += [("Shield", "+1 armour, with a hand free")] * kit.shield
        spells = [(card.name, card.text) for card in map(self._spell, kit.libram)]
        sections = [
            Section("Weapons and armour", [*arms, *worn]),
            Section("Spells", spells),
            Section("Gear", self.belongings(member)),
        ]
        return Sheet(self.kind(member), scores if member else blanked(scores), tracks, sections)
