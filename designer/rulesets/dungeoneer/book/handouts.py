"""Dungeoneer! on paper: its hero sheets and its page of rules."""

from collections import Counter

from designer.model.party import Member
from designer.rulebook.gentle import KNOCKED_OUT
from designer.rulebook.handouts import (
    OURS,
    Handouts,
    Score,
    Section,
    Sheet,
    Track,
    blanked,
    pack_section,
)
from designer.rulesets.dungeoneer.book import settings as on
from designer.rulesets.dungeoneer.book.cards import DungeoneerCards
from designer.rulesets.dungeoneer.book.kit import worn_and_packed
from designer.rulesets.dungeoneer.book.lists import (
    ABILITIES,
)
from designer.rulesets.dungeoneer.book.settings import WONDER, Settings
from designer.rulesets.dungeoneer.book.sheet_words import ABILITY_WORDS
from designer.rulesets.dungeoneer.book.stats import HeroStats
from designer.rulesets.dungeoneer.book.treasure import faces_from
from designer.text import capitalised, counted

_HINTS = {
    "attack": "+ 1D6 to strike",
    "defence": "+ 1D6 when struck",
    "magic": "+ 1D6 to cast or resist",
    "move": "+ 1D6 squares",
}
_FIGHT = (
    "Fight",
    "Roll a die and add your Attack. The monster rolls and adds its Defence. If you get more, "
    "you hit!",
)
_BLANK_BOXES, _QUIVER = 15, 12


class DungeoneerHandouts(DungeoneerCards):
    def reference(self) -> list[Section]:
        order = "heroes move, monsters move, spells, combat, and then skills."
        turn = [("", "Nobody counts squares until there is trouble."), ("Five phases", order)]
        rules = [section(self, self.settings) for section in (_moving, _fighting, _magic)]
        return [Section("A turn", turn), *rules, *_delving(self, self.settings)]

    def sheet(self, member: Member | None) -> Sheet:
        hero, owned = self.hero(member), self.items(member.items if member else ())
        worn, _ = worn_and_packed(self.settings, hero, (item for _, item in owned))
        scores = []
        for name, hint in _HINTS.items():
            own, more = getattr(hero, name), sum(getattr(item, name) for item in worn)
            value = "–" if own is None else f"{own + more:+d}"
            if name == "move" and on.FIXED_MOVEMENT in self.house_rules:
                hint = f"+ {self.settings.hero_pace} squares"
            scores.append(Score(name.title(), value, f"with {more:+d} from gear" if more else hint))
        scores.append(Score("Toughness", hero.toughness, "your hearts"))
        boxes = hero.toughness if member else _BLANK_BOXES
        tracks = [Track("Toughness", "Cross off a heart for each hit", boxes, hearts=True)]
        if arrows := hero.arrows if member else _QUIVER:
            tracks.append(Track("Arrows", "Cross one off for each shot", arrows))
        if type(hero) is HeroStats and (torches := self.settings.starting_torches):
            tracks.append(Track("Torches", f"{self.settings.torch_turns} turns each", torches))
        trained = Counter[str](hero.training)
        abilities = [
            (
                ABILITIES[a].name + f" +{trained[a]}" * bool(trained[a]),
                ABILITY_WORDS[a].format_map(dict(self.settings)),
            )
            for a in dict.fromkeys((*hero.abilities, *(a for item in worn for a in item.abilities)))
        ]
        weapon = "Your magic weapon" if hero.magic_weapon else "Your weapon"
        arms = (capitalised(hero.weapon), weapon), (capitalised(hero.armour), "Your armour")
        sections = [
            Section("What you can do", [_FIGHT, *abilities]),
            Section("Weapon and armour", [arm for arm in arms if arm[0]], gear=True),
            pack_section("Knapsack, and things worn", self.belongings(member)),
        ]
        if hero.casts_spells or not member:
            cards = [(card.name, card.text.replace(OURS, "")) for card in self.spell_cards(hero)]
            sections.insert(1, Section("Spell cards", cards))
        return Sheet(self.kind(member), scores if member else blanked(scores), tracks, sections)


def _moving(page: Handouts, t: Settings) -> Section:
    corners = page.unless(on.CUT_CORNERS, ", but never round a wall’s corner")
    free = page.unless(on.EVERY_ENEMY_STOPS, " that nobody else is fighting")
    pace = page.unless(on.FIXED_MOVEMENT, "1D6", f"{t.hero_pace}†")
    rules = [
        ("Pace", f"Heroes go {pace} + Move squares, and monsters {t.monster_pace} + Move. A "
         f"diagonal is one square{corners}.† An unlocked door opens as you pass."),
        ("Halting", f"Your move ends beside an enemy{free}, unless you have Sneak."),
        ("Sneak", "You go unnoticed until you attack, except by those with Spot."),
    ]  # fmt: skip
    return Section("Moving", rules)


def _fighting(page: Handouts, t: Settings) -> Section:
    more = page.unless(on.THREE_HITS, ", and so on")
    who = page.unless(on.MONSTERS_STAND, "Anybody", "A hero")
    may = page.unless(on.MUST_RUN, "may", "must")
    end = page.unless(KNOCKED_OUT, "you are dead", "a hero is knocked out, and comes round on 1")
    undead = page.unless(on.WHOLE_BLOW, "first hit", "first blow")
    rules = [
        ("Blows", "One each, heroes first. Roll 1D6 + Attack against a neighbour’s 1D6 + "
         f"Defence. Higher is one hit, double is two, triple is three{more}."),
        ("Hits", f"Each takes 1 Toughness. At none, {end}."),
        ("Bows", "They need a line with no figure or tall thing in it."),
        ("Running away", f"{who} left on 1 Toughness {may} flee "
         f"{counted(t.run_away, 'square')} at once."),
        ("Undead", f"They shrug off the {undead} of each turn."),
        ("Poison", "One more hit each turn, until a healer or a potion cures it."),
    ]  # fmt: skip
    return Section("Fighting", rules)


def _magic(page: Handouts, t: Settings) -> Section:
    again = page.unless(on.NO_SPELL_TWICE, "as often as you like", "never the same twice running")
    rules = [
        ("Spells", f"A Wizard picks {counted(t.wizard_cards, 'card')}, and a casting monster "
         f"draws {t.monster_cards}. Cast one a turn, {again}. A target must be in sight, and "
         "resists by rolling higher on 1D6 + Magic."),
        ("Healing", f"In place of attacking, a Priest shares {t.healing} Toughness among "
         "neighbouring friends."),
        ("Holy Light", "No Undead can step beside its bearer, who may only move."),
    ]  # fmt: skip
    return Section("Magic", rules)


def _delving(page: Handouts, t: Settings) -> list[Section]:
    def table(rows: list[str]) -> str:
        names = {entry.id: entry.name for entry, _ in page.items(rows)} | {WONDER: "a wonder"}
        return ", ".join(f"{n}\xa0{names.get(row, row)}" for n, row in enumerate(rows, 1)) + "."

    def item(least: int) -> str:
        return f", and a magic item on a {faces_from(least)}" if least <= 6 else ""

    faces = range(1, 7)
    obstacles = [
        ("Kick, pick or disarm", "With the right ability, roll 1D6 + Attack over the number in "
         "the key. A failed disarming costs a hit."),
        ("Traps", "Only those who can disarm them see them. One attacks whoever sets it off, "
         "every time."),
        ("Secret doors", "Only a hero with Find Secret Doors, such as an Elf, may search. It tries "
         f"{counted(t.walls_a_turn, 'square')} of wall a turn, and finds one on a "
         f"{faces_from(t.secret_door_on)}."),
        ("Light", page.unless(on.ALL_LIT, f"A torch lasts {t.torch_turns} turns, and a flask of "
         f"oil {t.oil_turns}.† Either fills a small room, or reaches {t.light_radius} squares.†")),
    ]  # fmt: skip
    treasure = [
        ("Monsters", f"Toughness × {t.gold_per_toughness} gold{item(t.monster_item_on)}."),
        ("Chests", f"{t.chest_dice}D6 × {t.chest_gold_per_pip} gold{item(t.chest_item_on)}."),
        ("Magic items", table([t.item(face) for face in faces])),
        ("Wonders", table([t.wonder(face) for face in faces])),
        ("Knapsacks", page.unless(on.BOTTOMLESS, f"Each holds {counted(t.knapsack_items, 'item')} "
         f"or {t.knapsack_gold} gold.")),
        ("Training", f"Gold is shared afterwards. {t.bonus_cost} buys +1 to a bonus, "
         f"{t.skill_cost} buys +1 to a skill, and {t.toughness_cost} buys 1 Toughness."),
    ]  # fmt: skip
    return [Section("Locks, traps and the dark", obstacles), Section("Treasure", treasure)]
