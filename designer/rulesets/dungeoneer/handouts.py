"""Dungeoneer! on paper: its cards and its hero sheets."""

from collections import Counter

from designer.engine.handouts import (
    OURS,
    Handouts,
    PlayingCard,
    Score,
    Section,
    Sheet,
    Track,
    blanked,
)
from designer.engine.lines import counted
from designer.model.base import Frozen
from designer.model.entries import Entry
from designer.model.party import Member
from designer.rulesets.dungeoneer import switches
from designer.rulesets.dungeoneer.carrying import sorted_out
from designer.rulesets.dungeoneer.choices import HOSTILE, RAISE, SPELL_NAMES
from designer.rulesets.dungeoneer.reference import reference
from designer.rulesets.dungeoneer.stats import HeroStats, ItemStats, MonsterStats
from designer.rulesets.dungeoneer.tables import WONDER, Tables
from designer.rulesets.dungeoneer.traits import ABILITIES, SPELL_ICONS

_EFFECTS = {
    "heal": "Heals 1D6",
    "mend-each-turn": "Mends 1 a turn",
    "see-through-doors": "Sees through doors",
    "revive": "Revives the fallen",
}
_PLACES = {
    "pack": "Kept in a knapsack",
    "hand": "Carried in one hand",
    "weapon": "Set in a weapon",
    "armour": "Set in armour",
    "shield": "Carried as a shield",
}
_HINTS = {
    "attack": "+ 1D6 to strike",
    "defence": "+ 1D6 when struck",
    "magic": "+ 1D6 to cast or resist",
    "move": "+ 1D6 squares",
}
_BLANK_BOXES, _QUIVER = 15, 12


class DungeoneerHandouts(Handouts):
    tables: Tables

    def reference(self) -> list[Section]:
        return reference(self, self.tables)

    def deck(self) -> list[PlayingCard]:
        return [self._spell(spell) for spell in SPELL_NAMES]

    def spell_cards(self, stats: Frozen) -> list[PlayingCard]:
        if isinstance(stats, HeroStats | MonsterStats) and stats.casts_spells:
            usual = tuple(SPELL_NAMES)[: self.tables.wizard_cards] * isinstance(stats, HeroStats)
            return [self._spell(spell) for spell in dict.fromkeys(stats.spells or usual)]
        return []

    def _spell(self, spell: str) -> PlayingCard:
        tables = self.tables
        blind = self.unless(switches.BLIND_FOR_GOOD, "For 1D6 turns†", "From now on†")
        texts = {
            "blind": f"{blind}, an enemy in sight notices only those who attack it.",
            "create-zombie": "A body beside you gets up as a Zombie, and fights for you from next "
            f"turn. You may keep {tables.wizard_zombies} at a time.",
            "daze-monster": "An enemy in sight makes no attack for 1D6 turns. It can still move, "
            "defend and cast.",
            "dragonscale": "Until this turn ends, no weapon wounds you unless it is magic.",
            "invisibility": "You vanish, and Sneak on your next move. It ends if you attack, or "
            "when spells are next cast.",
            "sleep": "An enemy in sight sleeps for a turn, and for 1D6 more if it is left alone. "
            "Any attack wakes it.",
            "take-that-you-fiend": f"A bolt deals {counted(tables.fiend_damage, 'hit')} to one "
            "enemy in sight.",
            "teleport": "Jump to any empty square that you can see.",
            "terrifying": "For a turn, whoever would attack you must first beat your 1D6 + Magic "
            "with theirs, or run away.",
        }
        use, aside = "No roll", "Not on the Undead" if spell == RAISE else "Cast on yourself"
        if spell in HOSTILE:
            use, aside = "Cast: 1D6 + Magic", "Resisted by a higher roll"
        icon = f"mdi6.{SPELL_ICONS[spell]}"
        return PlayingCard("Wizard spell", SPELL_NAMES[spell], icon, texts[spell], use, aside)

    def item_card(self, entry: Entry) -> PlayingCard | None:
        item = self.catalogue.entry_stats(entry)
        assert isinstance(item, ItemStats)
        bonus = item.attack or item.defence or item.magic or item.move
        if not (bonus or item.abilities or item.effect in _EFFECTS or entry.id in self.findable()):
            return None
        gifts = [ABILITIES[ability] for ability in item.abilities]
        uses = self.figures(item), *(gift.name for gift in gifts), _EFFECTS.get(item.effect or "")
        about = entry.about.replace("up to three", f"up to {self.tables.crystals}")
        place = _PLACES.get(item.slot, "Worn: one of its kind at a time")
        use = ", ".join(filter(None, uses))
        return PlayingCard("Magic item", entry.name, entry.icon, about, use, place, entry.ours)

    def findable(self) -> list[str]:
        found = [self.tables.item(face) for face in range(1, 7)]
        found += [self.tables.wonder(face) for face in range(1, 7) if WONDER in found]
        return [item for item in found if item != WONDER]

    def sheet(self, member: Member | None) -> Sheet:
        hero = self.catalogue.member_stats(member) if member else HeroStats()
        assert isinstance(hero, HeroStats)
        owned = self.catalogue.items(member.items if member else (), ItemStats)
        worn, _ = sorted_out(self.tables, hero, (item for _, item in owned))
        scores = []
        for name, hint in _HINTS.items():
            own, more = getattr(hero, name), sum(getattr(item, name) for item in worn)
            value = "–" if own is None else f"{own + more:+d}"
            scores.append(Score(name.title(), value, f"with {more:+d} from gear" if more else hint))
        scores.append(Score("Toughness", hero.toughness, "hits to kill"))
        boxes = hero.toughness if member else _BLANK_BOXES
        tracks = [Track("Toughness", "Tick a box for each hit", boxes)]
        if arrows := hero.arrows if member else _QUIVER:
            tracks.append(Track("Arrows", "Tick one for each shot", arrows))
        if type(hero) is HeroStats and (torches := self.tables.starting_torches):
            tracks.append(Track("Torches", f"{self.tables.torch_turns} turns each", torches))
        trained = Counter[str](hero.training)
        abilities = [
            (ABILITIES[a].name + f" +{trained[a]}" * bool(trained[a]), ABILITIES[a].meaning)
            for a in dict.fromkeys((*hero.abilities, *(a for item in worn for a in item.abilities)))
        ]
        arms = ("Weapon", hero.weapon + " (magic)" * hero.magic_weapon), ("Armour", hero.armour)
        sections = [
            Section("Abilities", abilities),
            Section("Weapon and armour", [arm for arm in arms if arm[1]]),
            Section("Knapsack, and things worn", self.belongings(member)),
        ]
        if hero.casts_spells or not member:
            cards = [(card.name, card.text.replace(OURS, "")) for card in self.spell_cards(hero)]
            sections.insert(1, Section("Spell cards", cards))
        return Sheet(self.kind(member), scores if member else blanked(scores), tracks, sections)
