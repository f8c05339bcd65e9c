"""What the cards of Quantum Dungeons say."""

from collections.abc import Iterator

from designer.model.base import Frozen
from designer.model.entries import Entry
from designer.rulebook.handouts import Handouts, PlayingCard, fills
from designer.rulesets.quantum.book.lists import CIRCLES, SPELL, SPELLS, TRAITS, Spell
from designer.rulesets.quantum.book.odds import damage_dice
from designer.rulesets.quantum.book.settings import Settings
from designer.rulesets.quantum.book.stats import HeroStats, ItemStats, MonsterStats
from designer.text import counted, listed

_SPELLS = {
    "sleep": "Roll {dice} for sleep points. Spend them on foes within {near} squares, weakest "
    "first. Hurting one wakes it.",
    "heal": "Roll {dice}. A friend within {near} squares gets back that much Stamina. It works "
    "once a fight on each friend.",
    "bolt": "Zap a foe up to {far} squares away. Roll {dice} for damage. It cannot parry!",
    "light": "You make a magic light. It shines for as long as a torch.",
    "story": "You can understand any words, spoken or written.",
}
_SLEEP_COST = ". A foe’s cost is on its card (its Hit Dice)"
_POWERS = {
    "shield": "It gets one more Parry Die, and can block arrows.",
    "undead": "No spell can put it to sleep.",
    "immune": "Only spells, and magic or blessed weapons, can hurt it.",
    "regenerates": "It gets back 1 Stamina every round.",
    "venomous": "If it hurts you, pass a Physical throw or take more damage.",
}


class QuantumCards(Handouts[Settings, HeroStats, ItemStats]):
    def deck(self) -> list[PlayingCard]:
        return [self._spell(spell) for spell in SPELLS]

    def spell_cards(self, stats: Frozen) -> list[PlayingCard]:
        known = stats.spells if isinstance(stats, HeroStats) else ()
        return [self._spell(SPELL[spell]) for spell in dict.fromkeys(known)]

    def _spell(self, spell: Spell) -> PlayingCard:
        t, dice = self.settings, f"{spell.circle} dice" if spell.circle > 1 else "a die"
        return PlayingCard(
            f"{CIRCLES[spell.circle - 1]} Circle spell",
            spell.name,
            _SPELLS[spell.kind].format(dice=dice, near=t.near, far=t.far),
            f"Cast: 2d6 + Lore, {t.casting_target(spell.circle)}+",
            "Two ones, or under 5, is a Mishap" + _SLEEP_COST * (spell.kind == "sleep"),
            ours=True,
            stars=spell.circle,
        )

    def item_card(self, entry: Entry) -> PlayingCard | None:
        item = self.item(entry)
        sort = "Magic item" * (item.magic or item.kind == "potion")
        aside = "Use it once" * (item.kind == "potion")
        return self.card_for(entry, sort, self._does(item), fills(item.slots), aside)

    def gear_words(self, entry: Entry) -> str:
        stock = self.catalogue.rules.library.get("item", entry.id)
        words = " ".join(filter(None, self._does(self.item(entry))))
        return words if stock and words else entry.about

    def _does(self, item: ItemStats) -> Iterator[str]:
        match item.kind:
            case "potion":
                yield f"Drink it, then {_in_words(item.dice)}. Get back that much Stamina."
            case "weapon":
                yield f"For damage, {_in_words(item.dice)}."
                yield "It even hurts monsters that other weapons cannot." * item.magic
                yield f"You can throw it {self.settings.near} squares." * (item.reach == "near")
                yield f"It shoots {self.settings.far} squares." * (item.reach == "far")
                yield "It takes both hands." * item.two_handed
            case "armor":
                yield f"Wear it, and foes need {item.defense} or more to hit you."
            case "shield":
                yield "You get one more Parry Die, and you can block arrows."
            case "torches":
                yield "They light up the dark."
            case "provisions":
                yield "Eat before you sleep, and you wake with all your Stamina."

    def powers(self, stats: Frozen) -> list[tuple[str, str]]:
        assert isinstance(stats, MonsterStats)
        lines = [(TRAITS[ability].name, _POWERS[ability]) for ability in stats.abilities]
        if stats.reach != "close":
            reach = counted(getattr(self.settings, stats.reach), "square")
            lines.append(("", f"It can hit you from {reach} away."))
        spells = listed(SPELL[spell].name for spell in stats.spells)
        lines += [("Spells", f"It casts {spells}, with Lore {stats.lore}.")] * bool(spells)
        numbers = stats.numbers
        lines.append(("", f"You need {numbers.defense} or more to hit it."))
        if damage_dice(numbers.damage).advantage:
            lines.append(("", f"For its damage, {_in_words(numbers.damage)}."))
        if "undead" not in stats.abilities:
            lines.append(("", f"A sleep spell needs {counted(numbers.hit_dice, 'point')} for it."))
        return lines


def _in_words(dice: str) -> str:
    """As in “roll 2 dice and keep the best”."""
    pool = damage_dice(dice)
    if not pool.dice:
        return f"count {pool.bonus}"
    if not pool.advantage:
        return f"roll {pool.dice} dice" if pool.dice > 1 else "roll a die"
    kept = ("best" if pool.advantage > 0 else "worst") + f" {pool.dice}" * (pool.dice > 1)
    return f"roll {pool.dice + 1} dice and keep the {kept}"
