"""Fudge Dungeon Crawl on paper: its cards and its hero sheets."""

from designer.engine.handouts import Handouts, PlayingCard, Score, Section, Sheet, Track, blanked
from designer.engine.lines import sentence, signed
from designer.model.base import Frozen
from designer.model.entries import Entry
from designer.model.party import Member
from designer.rulesets.fudge.equipment import ARMOURS, SHIELD, WEAPONS, Weapon, called
from designer.rulesets.fudge.folk import ATTRIBUTES, CALLINGS, CRAFTS, RACES, training
from designer.rulesets.fudge.grimoire import PAGES, PRAYERS, SPELLS
from designer.rulesets.fudge.kit import put_on
from designer.rulesets.fudge.ladder import RUNG, word
from designer.rulesets.fudge.reference import reference
from designer.rulesets.fudge.stats import HeroStats, ItemStats
from designer.rulesets.fudge.tables import Tables

_AIMS = {
    "self": "On yourself",
    "touch": "By touch",
    "anybody": "On yourself or another",
    "foe": "On a foe in sight",
    "foes": "On foes in sight",
    "square": "On a square",
    "door": "On a nearby door",
}
_AT_ONCE = ("mystic-bolt", "wizards-key", "calming-touch", "healing-hands", "purify")
_WOUNDS = (
    *["Scratch\n1–2"] * 3,
    *("Hurt\n3–4: −1", "Very Hurt\n5–6: −2", "Incapacitated\n7–8", "Near Death\n9+", "Dead"),
)
_OLD_WOUNDS = {"none": (), "hurt": (3,), "very-hurt": (4,)}


class FudgeHandouts(Handouts):
    tables: Tables

    def reference(self) -> list[Section]:
        return reference(self, self.tables)

    def deck(self) -> list[PlayingCard]:
        return [*(_spell("Magic-User", s) for s in SPELLS), *(_spell("Cleric", p) for p in PRAYERS)]

    def spell_cards(self, stats: Frozen) -> list[PlayingCard]:
        if not isinstance(stats, HeroStats):
            return []
        book = [_spell("Magic-User", spell) for spell in stats.book if stats.is_magic_user]
        return book + [_spell("Cleric", stats.prayer)] * stats.is_cleric

    def item_card(self, entry: Entry) -> PlayingCard | None:
        item = self.catalogue.entry_stats(entry)
        if not (isinstance(item, ItemStats) and item.magical):
            return None
        sort, use, aside = "Magic item", self.figures(item), ""
        if spell := item.scroll or item.at_will:
            use, aside = use or _AIMS[PAGES[spell].aim], "Two rounds to read" * bool(item.scroll)
            sort = "Scroll" if item.scroll else sort
        return PlayingCard(sort, entry.name, entry.icon, entry.about, use, aside, entry.ours)

    def findable(self) -> list[str]:
        return [entry.id for entry in self.catalogue.rules.library.of("item")]

    def sheet(self, member: Member | None) -> Sheet:
        hero = self.catalogue.member_stats(member) if member else HeroStats()
        assert isinstance(hero, HeroStats)
        owned = self.catalogue.items(dict.fromkeys(member.items if member else ()), ItemStats)
        things = {e.name: item for e, item in owned}
        worn = put_on(hero, list(things.values()))
        scores = []
        for name in ATTRIBUTES:
            rung = RUNG[getattr(hero, name)] + sum(getattr(t, name, 0) for t in worn)
            scores.append(Score(name.title(), word(rung), f"4dF {signed(rung)}" if member else ""))
        ddf = sum(ARMOURS[t.armour] + SHIELD * t.shield + t.ddf for t in worn)
        scores += [Score("DDF", signed(ddf), "off damage"), Score("Experience", hero.experience)]
        hint = "If a box is full, tick the next"
        tracks = [Track("Wounds", hint, len(_WOUNDS), _WOUNDS, _OLD_WOUNDS[hero.wound])]
        if not member:
            titles = "Weapons and armour", "Race, class and skills", "Spells", "Gear"
            return Sheet("", blanked(scores), tracks, [Section(title) for title in titles])
        arms = {called(kind).capitalize(): kind for kind in hero.weapons}
        arms |= {name: thing.weapon for name, thing in things.items() if thing.weapon}
        tracks += [
            Track(name, "Tick one for each shot", WEAPONS[kind].shots)
            for name, kind in arms.items()
            if WEAPONS[kind].shots
        ]
        gear = [("", ", ".join(map(called, hero.gear)))]
        sections = [
            Section("Weapons and armour", _arms(hero, arms)),
            Section("Race, class and skills", _gifts(hero)),
            Section("Gear", [*gear, *self.belongings(member)]),
        ]
        if cards := self.spell_cards(hero):
            sections.insert(2, Section("Spells", [(card.name, card.text) for card in cards]))
        kind = f"{hero.race.title()} {'/'.join(calling.title() for calling in hero.classes)}"
        return Sheet(kind, scores, tracks, sections)


def _spell(caster: str, spell: str) -> PlayingCard:
    page = PAGES[spell]
    lasts = "Works at once" if spell in _AT_ONCE else "Lasts 6 + 4dF rounds"
    text, icon = sentence(page.does), f"mdi6.{page.icon}"
    return PlayingCard(f"{caster} spell", page.name, icon, text, _AIMS[page.aim], lasts)


def _arms(hero: HeroStats, arms: dict[str, Weapon]) -> list[tuple[str, str]]:
    untrained = word(training(hero.classes).untrained)
    lines = [
        (name, f"{hero.skills.get(kind, untrained).title()}, ODF {signed(WEAPONS[kind].odf)}")
        for name, kind in arms.items()
    ]
    spare = [f"{called(k)} {r.title()}" for k, r in hero.skills.items() if k not in arms.values()]
    lines.append(("Other weapons", ", ".join([*spare, f"{'the rest ' * bool(spare)}{untrained}"])))
    if hero.armour != "none":
        lines.append((called(hero.armour).capitalize(), f"DDF {signed(ARMOURS[hero.armour])}"))
    return lines + [("Shield", f"DDF {signed(SHIELD)}")] * hero.shield


def _gifts(hero: HeroStats) -> list[tuple[str, str]]:
    return [
        (hero.race.title(), RACES[hero.race].about),
        *((calling.title(), CALLINGS[calling].about) for calling in hero.classes),
        *((name, getattr(hero, craft).title()) for craft, name in CRAFTS.items() if hero.is_thief),
    ]
