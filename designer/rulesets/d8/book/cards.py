"""What the cards of D8 Dungeoneering say."""

from collections.abc import Iterator
from typing import get_args

from designer.model.base import Frozen
from designer.model.entries import Entry
from designer.rulebook.handouts import Handouts, PlayingCard, adds, fills
from designer.rulesets.d8.book.settings import Settings
from designer.rulesets.d8.book.stats import Armed, HeroStats, ItemStats, Magic, Spell, Weapon
from designer.text import listed, signed

_PICTURES = {
    "bolt": ("bolt", "mystic-bolt", "lightning", "thunderbolt"),
    "mend": ("mend", "mending", "healing-hands", "renewal"),
    "ward": ("ward", "aura", "protection-from-monsters", "mystic-armor"),
}
"""Each serves for two levels."""
_BEST = "Roll damage twice, and keep the best."
_GRIPS = {
    "thrown": "You can throw it.",
    "two-handed": f"It takes both hands. {_BEST}",
    "bow": f"Shoot it with Guile. {_BEST}",
    "unarmed": "Armour soaks up some of its damage.",
}
_THREATS = {
    "thrown": "It can throw this at you.",
    "two-handed": "It rolls damage twice, and keeps the best.",
    "bow": "It shoots from far away. It rolls damage twice, and keeps the best.",
    "unarmed": "Your armour soaks up some of the damage.",
}


class D8Cards(Handouts[Settings, HeroStats, ItemStats]):
    def deck(self) -> list[PlayingCard]:
        return [self._spell(Spell(kind=kind)) for kind in get_args(Magic)]

    def spell_cards(self, stats: Frozen) -> list[PlayingCard]:
        spells = stats.spells if isinstance(stats, Armed | ItemStats) else ()
        return [self._spell(spell) for spell in spells]

    def _spell(self, spell: Spell) -> PlayingCard:
        power = spell.level * getattr(self.settings, f"{spell.kind}_per_level")
        roll = f"Roll a d8 and add {power}."
        text = {
            "bolt": f"Zap a foe that you can see. {roll} It loses that much Luck.",
            "mend": f"{roll} You, or a friend beside you, get back that much Luck. It works "
            "even below 0.",
            "ward": f"Guard yourself, or a friend beside you. For this round, foes take {power} "
            "off their rolls to hit.",
        }[spell.kind]
        return PlayingCard(
            f"Level {spell.level} spell",
            spell.title,
            text,
            f"2d8 + Wizardry − {spell.level}, needs 10",
            "Pass or fail, you then forget it",
            ours=True,
            picture=_PICTURES[spell.kind][(spell.level - 1) // 2],
            stars=spell.level,
        )

    def item_card(self, entry: Entry) -> PlayingCard | None:
        item = self.item(entry)
        magic = item.mends or item.spells or (item.weapon and item.weapon.bonus > 0)
        aside = "Use it once" * bool(item.mends)
        return self.card_for(
            entry, "Magic item" * bool(magic), _does(item), fills(item.slots), aside
        )

    def powers(self, stats: Frozen) -> list[tuple[str, str]]:
        assert isinstance(stats, Armed)
        lines = []
        for weapon in filter(None, (stats.weapon, stats.spare)):
            aim = f"It gets {signed(_to_hit(weapon))} to hit you. " * bool(_to_hit(weapon))
            lines.append((weapon.title, (aim + _THREATS.get(weapon.grip, "")).strip()))
        spells = listed(dict.fromkeys(spell.title for spell in stats.spells))
        return lines + [("Spells", f"It knows {spells}.")] * bool(spells)


def _to_hit(weapon: Weapon) -> int:
    return weapon.bonus + (weapon.grip in ("one-handed", "thrown"))


def _does(item: ItemStats) -> Iterator[str]:
    if item.mends:
        yield f"Drink it, roll a d8 and add {item.mends}. Get back that much Luck."
        yield "It works even below 0 Luck."
    if item.weapon:
        yield from adds({"rolls to hit with this weapon": _to_hit(item.weapon)})
        yield _GRIPS.get(item.weapon.grip, "")
    if item.armour:
        yield f"Wear it, and foes take {item.armour} off their rolls to hit you."
    if item.shield:
        yield "If you have a hand free for it, add 1 to your armour."
    if item.spells:
        spells = listed((spell.title for spell in item.spells), "or")
        yield f"Read this book for an hour to learn {spells}."
