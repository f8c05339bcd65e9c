"""Quantum Dungeons on paper: its cards and its hero sheets."""

from designer.engine.handouts import Handouts, PlayingCard, Score, Section, Sheet, Track, blanked
from designer.engine.lines import sentence
from designer.model.base import Frozen
from designer.model.entries import Entry
from designer.model.party import Member
from designer.rulesets.quantum.figures import Fighter
from designer.rulesets.quantum.gear import equip, kit_of, slots_for, slots_taken
from designer.rulesets.quantum.reference import reference
from designer.rulesets.quantum.spells import CIRCLES, SPELL, SPELL_ICONS, SPELLS, Spell
from designer.rulesets.quantum.stats import HeroStats, ItemStats
from designer.rulesets.quantum.tables import Tables

_USES = {
    "combat": "hit and parry", "craft": "search, disarm", "lore": "cast spells",
    "physical": "fight on, dodge", "social": "command", "stealth": "pick locks",
}  # fmt: skip
_BLANK_BOXES, _WOUND_BOXES = 30, 5


class QuantumHandouts(Handouts):
    tables: Tables

    def reference(self) -> list[Section]:
        return reference(self, self.tables)

    def deck(self) -> list[PlayingCard]:
        return [self._spell(spell) for spell in SPELLS]

    def spell_cards(self, stats: Frozen) -> list[PlayingCard]:
        known = stats.spells if isinstance(stats, HeroStats) else ()
        return [self._spell(SPELL[spell]) for spell in dict.fromkeys(known)]

    def _spell(self, spell: Spell) -> PlayingCard:
        return PlayingCard(
            f"{CIRCLES[spell.circle - 1]} Circle spell",
            spell.name,
            f"mdi6.{SPELL_ICONS[spell.kind]}",
            sentence(spell.does),
            f"Cast: 2d6 + Lore, {self.tables.casting_target(spell.circle)}+",
            "Mishap on two ones, or under 5",
            ours=True,
        )

    def item_card(self, entry: Entry) -> PlayingCard | None:
        item = self.catalogue.entry_stats(entry)
        if not (isinstance(item, ItemStats) and (item.magic or item.kind == "potion")):
            return None
        use = self.figures(item)
        return PlayingCard("Magic item", entry.name, entry.icon, entry.about, use, "", entry.ours)

    def sheet(self, member: Member | None) -> Sheet:
        hero = self.catalogue.member_stats(member) if member else HeroStats()
        assert isinstance(hero, HeroStats)
        kit = kit_of(self.catalogue.library, member.name, hero) if member else []
        owned = self.catalogue.items((*kit, *member.items) if member else (), ItemStats)
        things = [(e.id, e.name, item) for e, item in owned]
        armed = Fighter(0, "", 0, (1, 1), traits=(hero.kin,))
        equip(armed, things)
        slots = slots_taken((item for _, _, item in things), hero.talents)
        next_level = f"next level at {self.tables.xp_for(hero.level + 1):,}" if member else ""
        scores = [
            *(Score(skill.title(), getattr(hero, skill), use) for skill, use in _USES.items()),
            Score("Level", hero.level),
            Score("XP", f"{hero.xp:,}", next_level),
            Score("Stamina", hero.stamina),
            Score("Defense", armed.defense, "the throw to hit you"),
            Score("Parry Dice", max(hero.combat, 0) + armed.shield, "each round"),
            Score("Slots", f"{slots} of {slots_for(hero.physical)}", "10 + 2 × Physical"),
        ]
        tracks = [
            Track("Stamina", "Tick off damage", hero.stamina if member else _BLANK_BOXES),
            Track("Wounds", f"Physical {self.tables.fight_on}+ to fight on", _WOUND_BOXES),
            Track("Hero Points", "Each rerolls a roll", self.tables.hero_points),
        ]
        spells = [(card.name, f"{card.text} {card.use}") for card in self.spell_cards(hero)]
        traits = self.catalogue.rules.summary(hero.but(spells=())).traits
        sections = [Section("Talents", traits), Section("Gear", self.belongings(member, kit))]
        if spells or not member:
            sections.insert(1, Section("Spells", spells))
        if not member:
            return Sheet("", blanked(scores), tracks, sections)
        kin, kind = hero.kin.title(), self.kind(member)
        return Sheet(kind if kin == kind else f"{kin} {kind}", scores, tracks, sections)
