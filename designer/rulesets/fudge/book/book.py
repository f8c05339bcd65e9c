"""Fudge Dungeon Crawl, as the editor and the printed page describe it."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType

from designer.model.base import Frozen
from designer.rulebook.gentle import KNOCKED_OUT
from designer.rulebook.rulebook import Die, Rulebook, Stat, Summary, Trait, by_role
from designer.rulesets.fudge.book import lists
from designer.rulesets.fudge.book import stats as models
from designer.rulesets.fudge.book.handouts import FudgeHandouts, origin_traits, thief_skills
from designer.rulesets.fudge.book.inn.tavern import Tavern
from designer.rulesets.fudge.book.odds import rank_of
from designer.rulesets.fudge.book.settings import FOR_CHILDREN, HOUSE_RULES, Settings
from designer.rulesets.fudge.book.treasure import chest_gold, chest_items
from designer.rulesets.fudge.book.wounds import HERO_BOXES, MONSTER_BOXES
from designer.rulesets.fudge.book.yardstick import YARDSTICK
from designer.text import signed

_ABILITIES: Mapping[models.Ability, Trait] = {
    "infravision": Trait("Infravision", "sees in the dark"),
    "evil": Trait("Evil", "a Cleric’s spells sense it and ward it off"),
    "undead": Trait("Undead", "a Cleric turns it on Great"),
    "drops": Trait("Drops", "clings overhead, out of reach, and falls on its prey"),
    "slime": Trait("Slime", "only fire harms it; eats wood, metal and flesh at a touch"),
    "dies-hard": Trait(
        "Dies hard", "only a blow of 5 damage or more does anything, and that kills"
    ),
    "shoots": Trait("Shoots", "attacks anybody in sight"),
    "chilling": Trait("Chilling", "harms by cold, which Holy Warmth stops"),
    "frightening": Trait("Frightening", "whoever it hits must roll Wisdom or flee"),
    "mindless": Trait("Mindless", "Sleep and Charm do nothing to it"),
}
_OTHERS = {
    "paralysing": Trait("Paralysing venom", "if wounded, roll Great Constitution or lie a day"),
    "deadly": Trait("Deadly venom", "if hit, roll Mediocre Constitution or die in a day"),
    "slow": Trait("Slow", "moves at half pace"),
    "still": Trait("Still", "never moves"),
}


class FudgeBook(Rulebook[Settings]):
    id = "fudge"
    name = "Fudge Dungeon Crawl"
    author = "an unnamed author, after Steffan O’Sullivan’s Fudge"
    scale = "One square is five feet"
    square = (5, "ft")
    party_sizes = range(2, 7)
    usual_party = ("fighter", "cleric", "thief", "magic-user")
    most_sides = 20
    stat_models = by_role(models)
    settings_model = Settings
    inn = Tavern
    handouts = FudgeHandouts
    house_rules = HOUSE_RULES
    for_children = FOR_CHILDREN
    harm_name = "Wound boxes"
    trap_handling = ("Find and remove", "Climb out")
    fighting_stats = ("ddf", "skill", "odf")
    yardstick = YARDSTICK
    reminders = (
        Trait("Ladder", "Terrible −3, Poor −2, Mediocre −1, Fair 0, Good +1, Great +2, Superb +3."),
        Trait(
            "Combat",
            "Skill + 4dF (four Fudge dice) must beat Dexterity + 4dF. Damage is the margin"
            " + Strength (hand to hand) + weapon (ODF) − armour (DDF) − Constitution.",
        ),
        Trait(
            "Wound boxes",
            "Three Scratches (1–2), Hurt (3–4, rolls at −1), Very Hurt (5–6, −2), Incapacitated"
            " (7–8), Near Death (9+), dead. If a box is full, tick the next.",
        ),
    )
    house_reminders = MappingProxyType(
        {
            KNOCKED_OUT: Trait(
                "Wound boxes",
                "Three Scratches (1–2), Hurt (3–4, rolls at −1), Very Hurt (5–6, −2), knocked out"
                " (7+). If a box is full, tick the next. A hero comes round Very Hurt.",
            )
        }
    )

    def summary(self, stats: Frozen) -> Summary:
        match stats:
            case models.HeroStats():
                return _hero(stats)
            case models.MonsterStats():
                return _monster(stats)
            case models.TrapStats():
                return _trap(stats)
            case models.DoorStats():
                return Summary((Stat("Strength to break", "Break", stats.force.title()),))
            case models.LockStats() if stats.magical:
                return Summary(traits=(Trait("Wizard’s Lock", "cannot be picked or broken"),))
            case models.LockStats():
                return Summary((Stat("Open Locks", "Pick", stats.pick.title()),))
            case models.CheckStats():
                trait = stats.trait.title()
                return Summary((Stat(trait, trait, stats.needs.title()),))
            case models.ItemStats():
                return Summary(tuple(_item(stats)))
        return Summary()

    def kinds_of(self, kind: str, stats: Frozen) -> Sequence[str]:
        """The library's plain heroes are named after the classes (KR-R13)."""
        assert isinstance(stats, models.HeroStats)
        return (*stats.classes, *(() if kind in lists.CLASSES else (kind,)))

    def summons(self, settings: Settings, kind: str, stats: Frozen) -> Mapping[str, int]:
        """Whoever a slime kills becomes more of it (FU-55)."""
        is_slime = isinstance(stats, models.MonsterStats) and "slime" in stats.abilities
        return {kind: 1} if is_slime else {}

    def usual_treasure(self, settings: Settings, monster: Frozen | None) -> tuple[str, str]:
        """Monsters keep theirs in chests (FU-57)."""
        if monster:
            return "", ""
        items = f"a gem on {settings.gem_on.title()}, a magic item on {settings.magic_on.title()}"
        return f"{settings.chest_gold} + four Fudge dice × {settings.gold_step}", items

    def roll_gold(self, settings: Settings, monster: Frozen | None, die: Die) -> int:
        return 0 if monster else chest_gold(settings, die)

    def roll_items(self, settings: Settings, monster: Frozen | None, die: Die) -> tuple[str, ...]:
        return () if monster else chest_items(settings, die)


def _attribute(stats: models.HeroStats | models.MonsterStats, name: str) -> Stat:
    return Stat(name.title(), name[:3].title(), getattr(stats, name).title())


def _spell(spell: str) -> Trait:
    return Trait(f"{lists.SPELL_INFO[spell].name} spell", lists.SPELL_INFO[spell].does)


def _hero(stats: models.HeroStats) -> Summary:
    traits = origin_traits(stats)
    if stats.is_thief:
        skills = (f"{name} {rank}" for name, rank in thief_skills(stats))
        traits.append(Trait("Thief skills", ", ".join(skills)))
    traits += map(_spell, stats.book if stats.is_magic_user else ())
    traits += [_spell(stats.prayer)] if stats.is_cleric else []
    untrained = rank_of(lists.training(stats.classes).untrained)
    gear = [
        f"{lists.display_name(weapon).capitalize()} "
        f"({stats.skills.get(weapon, untrained).title()}, ODF {signed(lists.WEAPONS[weapon].odf)})"
        for weapon in stats.weapons
    ]
    worn = [lists.display_name(stats.armour)] * (stats.armour != "none") + ["shield"] * stats.shield
    if worn:
        ddf = lists.ARMOURS[stats.armour] + lists.SHIELD * stats.shield
        gear.append(f"{' and '.join(worn).capitalize()} (DDF {signed(ddf)})")
    attributes = tuple(_attribute(stats, name) for name in lists.ATTRIBUTES)
    return Summary(attributes, tuple(traits), ", ".join(gear), HERO_BOXES)


def _monster(stats: models.MonsterStats) -> Summary:
    """Attributes are Fair unless they are given (FU-51)."""
    numbers = (
        Stat("Attack skill", "Att", stats.skill.title()),
        _attribute(stats, "dexterity"),
        Stat("ODF", "ODF", signed(stats.odf)),
        Stat("DDF", "DDF", signed(stats.ddf)),
    )
    unusual = (a for a in lists.ATTRIBUTES if a != "dexterity" and getattr(stats, a) != "fair")
    traits = [_ABILITIES[ability] for ability in stats.abilities]
    traits += (_OTHERS[key] for key in (stats.venom, stats.speed) if key in _OTHERS)
    traits += (spells := tuple(map(_spell, stats.spells)))
    gear = [stats.weapon, *(f"{getattr(stats, a).title()} {a.title()}" for a in unusual)]
    boxes = 1 if {"slime", "dies-hard"} & {*stats.abilities} else MONSTER_BOXES
    marks = "SSSHVI" * (boxes > 1)
    return Summary(numbers, tuple(traits), ", ".join(filter(None, gear)), boxes, marks, spells)


def _trap(stats: models.TrapStats) -> Summary:
    harm = [Stat("Attack skill", "Att", stats.skill.title()), Stat("ODF", "ODF", signed(stats.odf))]
    if stats.wound:
        harm = [Stat("Sure wound", "Wound", lists.display_name(stats.wound).title())]
    traits = [_OTHERS[stats.venom]] if stats.venom in _OTHERS else []
    traits += [_ABILITIES["chilling"]] * stats.cold
    traits += [Trait("Magical", "dwarves and halflings resist it on Great")] * stats.magical
    return Summary((*harm, Stat("Find and remove", "Find", stats.difficulty.title())), (*traits,))


def _item(stats: models.ItemStats) -> Iterator[Stat]:
    bonuses = {
        "ODF": lists.WEAPONS[stats.weapon].odf if stats.weapon else 0,
        "DDF": lists.ARMOURS[stats.armour] + lists.SHIELD * stats.shield + stats.ddf,
        "Strength": stats.strength,
        "Dexterity": stats.dexterity,
    }
    yield from (Stat(name, name[:3], signed(bonus)) for name, bonus in bonuses.items() if bonus)
    if stats.minuses:
        yield Stat("Minuses ignored", "Ignores", str(stats.minuses))
    if stats.worth:
        yield Stat("Worth", "Worth", f"{stats.worth:,} gold")


BOOK = FudgeBook()
