"""What the cards of Fudge Dungeon Crawl say."""

from collections.abc import Iterator
from types import MappingProxyType

from designer.model.base import Frozen
from designer.model.entries import Entry
from designer.rulebook.handouts import Handouts, PlayingCard, adds
from designer.rulesets.fudge.book import lists
from designer.rulesets.fudge.book.settings import Settings
from designer.rulesets.fudge.book.stats import HeroStats, ItemStats, MonsterStats
from designer.text import listed

_SPELLS = {
    "cast-illusions": "Make something appear that is not there. Monsters who see it go to look, "
    "until one touches it.",
    "charm": "One monster becomes your friend and fights for you, unless it rolls Great "
    "Intelligence.",
    "create-light": "A magic light shines all round you.",
    "invisibility": "Turn yourself or a friend invisible, so that no foe can aim at them.",
    "levitate": "Float up high, safe from swords and floor traps. You move at half speed.",
    "mage-wagon": "A floating disc carries a heavy load for you, even a fallen friend.",
    "mystic-armor": "Take 2 off the damage when you are hit, or 4 off if you are shot.",
    "mystic-bolt": "Zap a foe with a bolt that never misses. It does 4 damage, before armour.",
    "protection-from-monsters": "Take 2 off the damage whenever a monster hits you.",
    "read-languages": "You can read any writing, however strange it is.",
    "see-invisible": "You can see invisible foes within {nearby} squares.",
    "sense-magic": "You can feel any magic within {nearby} squares.",
    "sleep": "Roll the dice and add 4. Pick that many foes to fall asleep. Hurting one wakes it.",
    "ventriloquism": "Make your voice come from somewhere else. Monsters near it go to look.",
    "wizards-key": "Undo a Wizard’s Lock, so that its door can open.",
    "wizards-lock": "Shut a door, and lock it tight with magic.",
    "calming-touch": "Touch a frightened friend, and they are brave again.",
    "healing-hands": "Touch a friend or yourself, and heal every Scratch.",
    "holy-warmth": "Touch a friend, and cold cannot hurt them. It works on you too.",
    "protection-from-evil": "Take 2 off the damage whenever something evil hits you.",
    "purify": "Make rotten food and dirty water good again.",
    "sense-evil": "You can feel any evil within {nearby} squares, even through walls.",
}
_AIMS = {
    "self": "On yourself",
    "touch": "By touch",
    "anybody": "On yourself or another",
    "foe": "On a foe that you can see",
    "foes": "On foes that you can see",
    "square": "On a square",
    "door": "On a nearby door",
}
_AT_ONCE = ("mystic-bolt", "wizards-key", "calming-touch", "healing-hands", "purify")
_POWERS = {
    "infravision": "It sees in the dark.",
    "evil": "Clerics can sense it.",
    "undead": "A Cleric can scare it off with a Great roll.",
    "drops": "It falls on you from above.",
    "slime": "Only fire hurts it. It eats whatever it touches.",
    "dies-hard": "Only 5 or more damage in one blow can stop it.",
    "shoots": "It can hit you from far away.",
    "chilling": "Its touch is icy. Holy Warmth keeps you safe.",
    "frightening": "If it hits you, pass a Wisdom roll or run!",
    "mindless": "Sleep and Charm do not work on it.",
}
_VENOMS = {
    "paralysing": "If it hurts you, roll Great Constitution or be stuck for a day.",
    "deadly": "If it hits you, roll Mediocre Constitution or die in a day.",
}
_SPEEDS = {"slow": "It moves at half speed.", "still": "It never moves."}


class FudgeCards(Handouts[Settings, HeroStats, ItemStats]):
    plain_names = MappingProxyType({"ODF": "Damage", "DDF": "Armour"})

    def deck(self) -> list[PlayingCard]:
        spells = [self._spell("Magic-User", spell) for spell in lists.SPELLS]
        return spells + [self._spell("Cleric", prayer) for prayer in lists.PRAYERS]

    def spell_cards(self, stats: Frozen) -> list[PlayingCard]:
        if not isinstance(stats, HeroStats):
            return []
        book = [self._spell("Magic-User", spell) for spell in stats.book if stats.is_magic_user]
        return book + [self._spell("Cleric", stats.prayer)] * stats.is_cleric

    def _spell(self, caster: str, spell: str) -> PlayingCard:
        """The two spells that both kinds of caster know have a picture for each."""
        info, text = lists.SPELL_INFO[spell], _SPELLS[spell].format(nearby=self.settings.nearby)
        lasts = "Works at once" if spell in _AT_ONCE else "Lasts 6 rounds, plus a Fudge roll"
        holy = {"create-light": "sun", "sense-magic": "orb"} if caster == "Cleric" else {}
        use, picture = _AIMS[info.aim], holy.get(spell, "")
        return PlayingCard(f"{caster} spell", info.name, text, use, lasts, picture=picture)

    def item_card(self, entry: Entry) -> PlayingCard | None:
        item = self.item(entry)
        sort = "Magic item" if item.magical else "Treasure" * bool(item.worth)
        numbers = self.plain_stats(item)
        use, aside = ", ".join(f"{s.name} {s.value}" for s in numbers if s.short != "Ignores"), ""
        if spell := item.scroll or item.at_will:
            use = use or _AIMS[lists.SPELL_INFO[spell].aim]
        if item.scroll:
            sort, aside = "Scroll", "Magic-Users: one use, two rounds to read"
        return self.card_for(entry, sort, self._does(item), use, aside)

    def _does(self, item: ItemStats) -> Iterator[str]:
        if item.weapon:
            yield f"It adds {lists.WEAPONS[item.weapon].odf} to your damage."
        if item.weapon and item.thirsty:
            yield "Each Near Death blow lets you ignore one more minus when you attack, until dawn."
        if ddf := lists.ARMOURS[item.armour] + lists.SHIELD * item.shield + item.ddf:
            change = f"Take {ddf} off" if ddf > 0 else f"Add {-ddf} to"
            yield f"{change} the damage when you are hit."
        yield from adds({"Strength": item.strength, "Dexterity": item.dexterity})
        minuses = {
            "attack": item.attack_minuses * bool(item.weapon),
            "defend": item.defence_minuses,
            "use Strength": item.strength_minuses,
            "use Dexterity": item.dexterity_minuses,
        }
        for count in dict.fromkeys(filter(None, minuses.values())):
            when = listed((roll for roll, n in minuses.items() if n == count), "or")
            yield f"When you {when}, ignore {count} minus{'es' * (count > 1)} on your dice."
        if item.at_will:
            yield f"Cast {lists.SPELL_INFO[item.at_will].name} as often as you like."
        yield from (self._spell("", spell).text for spell in (item.at_will, item.scroll) if spell)
        if item.worth:
            yield f"Sell it in town for {item.worth:,} gold."

    def findable(self) -> list[str]:
        return [entry.id for entry in self.catalogue.rules.library.of("item")]

    def powers(self, stats: Frozen) -> list[tuple[str, str]]:
        assert isinstance(stats, MonsterStats)
        spells = listed(lists.SPELL_INFO[spell].name for spell in stats.spells)
        lines = [
            *(
                (lists.display_name(power).capitalize(), _POWERS[power])
                for power in stats.abilities
            ),
            ("Venom", _VENOMS.get(stats.venom, "")),
            (stats.speed.title(), _SPEEDS.get(stats.speed, "")),
            ("Spells", spells and f"It knows {spells}."),
        ]
        return [line for line in lines if line[1]]
