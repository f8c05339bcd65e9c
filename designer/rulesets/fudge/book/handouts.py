"""Fudge Dungeon Crawl on paper: its hero sheets and its page of rules."""

from designer.model.party import Member
from designer.rulebook.gentle import KNOCKED_OUT
from designer.rulebook.handouts import (
    Handouts,
    Score,
    Section,
    Sheet,
    Track,
    blanked,
    pack_section,
)
from designer.rulebook.rulebook import Trait
from designer.rulesets.fudge.book import lists
from designer.rulesets.fudge.book.cards import FudgeCards
from designer.rulesets.fudge.book.kit import worn_items
from designer.rulesets.fudge.book.odds import RUNG, ladder_word
from designer.rulesets.fudge.book.settings import PENALTIES_ADD, QUICK_SCRATCHES, Settings
from designer.rulesets.fudge.book.sheet_words import FIGHT, ORIGIN_WORDS, SKILL_WORDS
from designer.rulesets.fudge.book.stats import HeroStats
from designer.text import signed

_WOUNDS = (
    *["Scratch\n1–2"] * 3,
    *("Hurt\n3–4: −1", "Very Hurt\n5–6: −2", "Incapacitated\n7–8", "Near Death\n9+", "Dead"),
)
_OLD_WOUNDS = {"none": (), "hurt": (3,), "very-hurt": (4,)}


class FudgeHandouts(FudgeCards):
    def reference(self) -> list[Section]:
        return reference(self, self.settings)

    def sheet(self, member: Member | None) -> Sheet:
        hero = self.hero(member)
        things = {entry.name: item for entry, item in self.items(member.items if member else ())}
        worn = worn_items(hero, list(things.values()))
        scores = []
        for name in lists.ATTRIBUTES:
            rung = RUNG[getattr(hero, name)] + sum(getattr(t, name, 0) for t in worn)
            hint = f"your roll {signed(rung)}" if member else ""
            scores.append(Score(name.title(), ladder_word(rung), hint))
        ddf = sum(lists.ARMOURS[t.armour] + lists.SHIELD * t.shield + t.ddf for t in worn)
        scores += [
            Score("Armour", signed(ddf), "taken off damage"),
            Score("Experience", hero.experience),
        ]
        hint = "If a box is full, cross off the next"
        boxes = (*_WOUNDS[:5], "Knocked out\n7+") if KNOCKED_OUT in self.house_rules else _WOUNDS
        tracks = [Track("Wounds", hint, len(boxes), boxes, _OLD_WOUNDS[hero.wound])]
        if not member:
            blanks = map(Section, ("Race, class and skills", "Spells", "Weapons and armour"))
            return Sheet("", blanked(scores), tracks, [*blanks, pack_section("Gear", ())])
        weapons = {lists.display_name(kind).capitalize(): kind for kind in hero.weapons}
        weapons |= {name: thing.weapon for name, thing in things.items() if thing.weapon}
        tracks += [
            Track(name, "Cross one off for each shot", lists.WEAPONS[kind].shots)
            for name, kind in weapons.items()
            if lists.WEAPONS[kind].shots
        ]
        gear = [("", ", ".join(map(lists.display_name, hero.gear)))]
        sections = [
            Section("What you can do", _abilities(hero)),
            Section("Weapons and armour", _weapon_lines(hero, weapons), gear=True),
            pack_section("Gear", [*gear, *self.belongings(member)]),
        ]
        if cards := self.spell_cards(hero):
            sections.insert(1, Section("Spells", [(card.name, card.text) for card in cards]))
        kind = f"{hero.race.title()} {'/'.join(hero_class.title() for hero_class in hero.classes)}"
        return Sheet(kind, scores, tracks, sections)


def _weapon_lines(hero: HeroStats, weapons: dict[str, lists.WeaponKind]) -> list[tuple[str, str]]:
    untrained = ladder_word(lists.training(hero.classes).untrained)
    lines = []
    for name, kind in weapons.items():
        skill, odf = hero.skills.get(kind, untrained).title(), signed(lists.WEAPONS[kind].odf)
        lines.append((name, f"You are {skill} with it. Damage {odf}"))
    others = (kind for kind in hero.skills if kind not in weapons.values())
    spare = [f"{lists.display_name(kind)} {hero.skills[kind].title()}" for kind in others]
    rest = ", ".join([*spare, f"{'the rest ' * bool(spare)}{untrained}"])
    if hero.armour != "none":
        name = lists.display_name(hero.armour).capitalize()
        lines.append((name, f"It stops {lists.ARMOURS[hero.armour]} damage"))
    lines += [("Shield", f"It stops {lists.SHIELD} damage")] * hero.shield
    return [*lines, ("", f"Other weapons: {rest}")]


def _abilities(hero: HeroStats) -> list[tuple[str, str]]:
    lines = [FIGHT, *((name.title(), ORIGIN_WORDS[name]) for name in (hero.race, *hero.classes))]
    for skill, name in lists.THIEF_SKILLS.items() if hero.is_thief else ():
        lines.append((f"{name}: {getattr(hero, skill).title()}", SKILL_WORDS[skill]))
    return lines


def origin_traits(hero: HeroStats) -> list[Trait]:
    """Its race and each of its classes."""
    classes = (Trait(name.title(), lists.CLASSES[name].about) for name in hero.classes)
    return [Trait(hero.race.title(), lists.RACES[hero.race].about), *classes]


def thief_skills(hero: HeroStats) -> list[tuple[str, str]]:
    skills = lists.THIEF_SKILLS.items() if hero.is_thief else ()
    return [(name, getattr(hero, skill).title()) for skill, name in skills]


def reference(handouts: Handouts, t: Settings) -> list[Section]:
    ladder = ", ".join(f"{ladder_word(rung)}\xa0{signed(rung)}" for rung in range(-4, 5))
    rolling = [
        ("4dF", "Roll four Fudge dice, each −, blank or +, and move that far along the ladder "
         "from your trait. Reach the level asked for, and you pass."),
        ("The ladder", f"{ladder}."),
        ("No Fudge dice?", "On a plain die, read 1–2 as −, 3–4 as blank and 5–6 as +."),
    ]  # fmt: skip
    fights = [
        ("A round", f"Ten seconds, with fresh initiative. On your go, move up to {t.pace} squares† "
         "and then do one thing.† The surprised lose a round."),
        ("Attacks", "Weapon skill + 4dF must beat Dexterity + 4dF. The helpless defend at Poor."),
        ("Damage", "The margin + Strength (hand to hand) + ODF − DDF − Constitution."),
        ("Missiles", "They reach anybody in sight, but not with a foe beside you.†"),
    ]  # fmt: skip
    worst = handouts.unless(PENALTIES_ADD, " Only the worst penalty counts.")
    clear = handouts.unless(QUICK_SCRATCHES, "at dawn", "after a fight")
    grave = [
        ("7–8", "Incapacitated. A monster is beaten.†"),
        ("9 or more", "Near Death: dead in an hour, unless tended.†"),
    ]
    if KNOCKED_OUT in handouts.house_rules:
        grave = [("7 or more", "A monster is beaten.† A hero is knocked out, and wakes Very Hurt.")]
    wounds = [
        ("1–2", "A Scratch. There are three boxes."),
        ("3–4", "Hurt: −1 on trait rolls."),
        ("5–6", "Very Hurt: −2."),
        *grave,
        ("", f"If a box is full, tick the next one up.{worst} Scratches clear {clear}, and other "
         "wounds mend a level a week.†"),
    ]  # fmt: skip
    magic = [
        ("Magic-Users", "One spell is in mind at a time. Another takes four rounds to memorise, "
         "and a scroll two to read."),
        ("Clerics", f"One spell a day. On a Great roll, undead within {t.nearby} squares† flee."),
        ("Lasting", "Most spells last 6 + 4dF rounds."),
    ]  # fmt: skip
    exploring = [
        ("Secrets", f"Ten minutes and {t.search.title()} Wisdom find one.† Elves and dwarves "
         f"notice on Good, from {t.noticing} squares.†"),
        ("Thieves", f"Hiding, creeping and stealing need {t.stealth.title()}.† Locks and traps "
         "are in the key."),
        ("Light", f"A torch lights {t.torch_reach} squares for {t.torch_minutes} minutes, and a "
         f"lantern for {t.oil_minutes}.† Infravision reaches {t.infravision}.† In the dark nobody "
         f"shoots, and blows are at {signed(-t.darkness)}.†"),
        ("Chests", f"{t.chest_gold} + 4dF × {t.gold_step} gold, a gem on {t.gem_on.title()}, and a "
         f"magic item on {t.magic_on.title()}.†"),
        ("Experience", f"{t.delve_points} for coming home, and {t.victory_points} more for "
         f"winning. A skill costs {t.skill_cost} up to Fair, doubling at each level above. An "
         f"attribute costs {t.attribute_times} times that.†"),
    ]  # fmt: skip
    return [
        Section("Rolling", rolling),
        Section("Fights", fights),
        Section("Wounds, by damage", wounds),
        Section("Weapons and armour", _equipment()),
        Section("Magic", magic),
        Section("Exploring", exploring),
    ]


def _equipment() -> list[tuple[str, str]]:
    by_odf: dict[int, list[str]] = {}
    for kind, weapon_stats in lists.WEAPONS.items():
        name = lists.display_name(kind) + "†" * (kind == "staff")
        by_odf.setdefault(weapon_stats.odf, []).append(name)
    suits = [f"{lists.display_name(a)} {signed(ddf)}" for a, ddf in lists.ARMOURS.items() if ddf]
    return [
        *((f"ODF {signed(odf)}", ", ".join(kinds)) for odf, kinds in sorted(by_odf.items())),
        ("DDF", ", ".join((*suits, f"shield {signed(lists.SHIELD)}"))),
    ]
