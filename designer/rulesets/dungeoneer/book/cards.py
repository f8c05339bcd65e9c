"""What the cards of Dungeoneer! say."""

from collections.abc import Iterator

from designer.model.base import Frozen
from designer.model.entries import Entry
from designer.rulebook.handouts import Handouts, PlayingCard, adds
from designer.rulesets.dungeoneer.book import settings as on
from designer.rulesets.dungeoneer.book.lists import ABILITIES, HOSTILE, RAISE, SPELL_NAMES
from designer.rulesets.dungeoneer.book.settings import WONDER, Settings
from designer.rulesets.dungeoneer.book.stats import HeroStats, ItemStats, MonsterStats
from designer.text import counted, listed

_MAGIC = {
    "heal": "Heals 1D6",
    "mend-each-turn": "Heals 1 a turn",
    "see-through-doors": "Sees through doors",
    "revive": "Revives the fallen",
}
_EFFECTS = {
    "heal": "Drink it, roll a die, and get back that much Toughness. It cures poison too.",
    "mend-each-turn": "Get back 1 Toughness at the end of every turn.",
    "see-through-doors": "Stand by a door, and you can see what is behind it.",
    "revive": "Bring a fallen friend beside you back to life, as good as new.",
    "torch": "It lights up the dark, and can set things on fire.",
    "lantern": "Fill it with oil, and it lights up the dark.",
    "lamp-oil": "It keeps a lantern burning.",
    "knapsack": "It lets you carry more gold and treasure.",
}
_GIFTS = {
    "kick-down-doors": "You can try to kick down locked doors.",
    "cast-spells": "You can cast any spell cards that you have.",
    "open-locks": "You can try to pick locks.",
    "disarm-traps": "You can see traps, and try to make them safe.",
    "holy-light": "You can shine a light that keeps the Undead away.",
    "heal-toughness": "You can heal friends beside you instead of attacking.",
    "spot": "You can see anybody who is sneaking.",
    "find-secret-doors": "You can search the walls for secret doors.",
    "sneak": "You can sneak about. Monsters do not notice you until you attack.",
}
_POWERS = {
    "cast-spells": "It can cast a spell each turn.",
    "create-zombies": "It turns the fallen into Zombies.",
    "dragonbreath": "Its fire burns everybody in the room.",
    "dragonscale": "Weapons bounce off, unless they are magic.",
    "poisonous": "If it hurts you, take a hit each turn until you are cured.",
    "regenerate": "It can heal itself instead of attacking.",
    "sneak": "It can creep up on you unseen.",
    "sucker": "It heals as much as it hurts you.",
    "teleport": "It can jump to any square that it sees.",
    "terrifying": "To attack it, first beat its Magic roll. If you fail, run!",
}
_PLACES = {
    "pack": "Keep it in your knapsack",
    "hand": "Carry it in one hand",
    "weapon": "Set it in your weapon",
    "armour": "Set it in your armour",
    "shield": "Carry only one shield",
    "goggles": "Wear one pair at a time",
    "boots": "Wear one pair at a time",
}


class DungeoneerCards(Handouts[Settings, HeroStats, ItemStats]):
    def deck(self) -> list[PlayingCard]:
        return [self._spell(spell) for spell in SPELL_NAMES]

    def spell_cards(self, stats: Frozen) -> list[PlayingCard]:
        if isinstance(stats, HeroStats | MonsterStats) and stats.casts_spells:
            usual = tuple(SPELL_NAMES)[: self.settings.wizard_cards] * isinstance(stats, HeroStats)
            return [self._spell(spell) for spell in dict.fromkeys(stats.spells or usual)]
        return []

    def _spell(self, spell: str) -> PlayingCard:
        blind = self.unless(on.BLIND_FOR_GOOD, "Roll a die. For that many turns†", "From now on†")
        texts = {
            "blind": f"{blind}, one enemy can only find those who attack it.",
            "create-zombie": "A body beside you gets up as a Zombie. It fights for you from next "
            f"turn. You can have {self.settings.wizard_zombies} at a time.",
            "daze-monster": "Roll a die. For that many turns, one enemy is too dizzy to attack. "
            "It can still move and cast spells.",
            "dragonscale": "For the rest of this turn, weapons bounce off you, unless they are "
            "magic.",
            "invisibility": "You vanish, and can sneak on your next move. It ends if you attack, "
            "or when it is time for spells again.",
            "sleep": "One enemy sleeps for a turn. If nobody attacks it, roll a die: it sleeps "
            "for that many more.",
            "take-that-you-fiend": "Zap one enemy that you can see. It takes "
            f"{counted(self.settings.fiend_damage, 'hit')}!",
            "teleport": "Vanish, and pop up on any empty square that you can see.",
            "terrifying": "You look scary for a turn. To attack you, an enemy must first beat "
            "your Magic roll, or run away.",
        }
        use, aside = "No roll", "Not on the Undead" if spell == RAISE else "Cast it on yourself"
        if spell in HOSTILE:
            use, aside = "Roll 1D6 + Magic", "It fails if the enemy rolls higher"
        return PlayingCard("Wizard spell", SPELL_NAMES[spell], texts[spell], use, aside)

    def item_card(self, entry: Entry) -> PlayingCard | None:
        item = self.item(entry)
        bonus = item.attack or item.defence or item.magic or item.move
        magic = bonus or item.abilities or item.effect in _MAGIC or entry.id in self.findable()
        gifts = (ABILITIES[ability].name for ability in item.abilities)
        use = ", ".join(filter(None, (self.figures(item), *gifts, _MAGIC.get(item.effect or ""))))
        place = _PLACES.get(item.slot, f"Wear one {item.slot} at a time")
        if item.effect in ("heal", "revive"):
            place = "Use it once. Not for the Undead"
        return self.card_for(entry, "Magic item" if magic else "", self._does(item), use, place)

    def _does(self, item: ItemStats) -> Iterator[str]:
        yield from adds({"Attack": item.attack, "Defence": item.defence, "Magic": item.magic})
        if item.move:
            more = f"{abs(item.move)} {'more' if item.move > 0 else 'fewer'}"
            yield f"Move {more} square{'s' * (abs(item.move) > 1)} every turn."
        yield from adds({"rolls to pick locks": item.locks})
        yield from (_GIFTS[ability] for ability in item.abilities)
        if item.climbs:
            yield f"It gets you over a gap {counted(item.span, 'square')} wide."
        elif item.effect:
            yield _EFFECTS[item.effect]
        if item.slot == "weapon":
            yield "It makes your weapon magic."
        if item.slot in ("weapon", "armour"):
            yield f"You can use up to {self.settings.crystals} of these at once."

    def findable(self) -> list[str]:
        found = [self.settings.item(face) for face in range(1, 7)]
        found += [self.settings.wonder(face) for face in range(1, 7) if WONDER in found]
        return [item for item in found if item != WONDER]

    def powers(self, stats: Frozen) -> list[tuple[str, str]]:
        assert isinstance(stats, MonsterStats)
        first = self.unless(on.WHOLE_BLOW, "hit", "blow")
        said = _POWERS | {"undead": f"The first {first} of each turn does not hurt it."}
        if cards := self.spell_cards(stats):
            said["cast-spells"] = f"It knows {listed(card.name for card in cards)}."
        return [(ABILITIES[ability].name, said[ability]) for ability in stats.abilities]
