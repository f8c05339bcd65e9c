"""Fudge Dungeon Crawl, as the editor and the printed page describe it."""

from collections.abc import Iterator, Mapping
from functools import partial
from random import Random

from designer.engine.lines import signed
from designer.engine.rulebook import Rulebook, Stat, Summary, Trait, by_role
from designer.model.base import Frozen
from designer.model.things import Treasure
from designer.rulesets.fudge.equipment import ARMOURS, SHIELD, WEAPONS, called
from designer.rulesets.fudge.folk import ATTRIBUTES, CALLINGS, CRAFTS, RACES, training
from designer.rulesets.fudge.grimoire import PAGES
from designer.rulesets.fudge.handouts import FudgeHandouts
from designer.rulesets.fudge.inn import Tavern
from designer.rulesets.fudge.ladder import rank_of
from designer.rulesets.fudge.stats import (
    Ability,
    CheckStats,
    DoorStats,
    HeroStats,
    ItemStats,
    LockStats,
    MonsterStats,
    TrapStats,
)
from designer.rulesets.fudge.switches import HOUSE_RULES
from designer.rulesets.fudge.tables import Tables
from designer.rulesets.fudge.treasure import roll_gold, roll_items
from designer.rulesets.fudge.wounds import HERO_BOXES, MONSTER_BOXES

_ABILITIES: Mapping[Ability, Trait] = {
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
}
_OTHERS = {
    "paralysing": Trait("Paralysing venom", "if wounded, roll Great Constitution or lie a day"),
    "deadly": Trait("Deadly venom", "if hit, roll Mediocre Constitution or die in a day"),
    "slow": Trait("Slow", "moves at half pace"),
    "still": Trait("Still", "never moves"),
}


class FudgeBook(Rulebook):
    id = "fudge"
    name = "Fudge Dungeon Crawl"
    author = "an unnamed author, after Steffan O’Sullivan’s Fudge"
    scale = "One square is five feet"
    party_sizes = range(2, 7)
    usual_party = ("fighter", "cleric", "thief", "magic-user")
    stat_models = by_role(
        HeroStats, MonsterStats, TrapStats, DoorStats, LockStats, CheckStats, ItemStats
    )
    tables_model = Tables
    inn = Tavern
    handouts = FudgeHandouts
    house_rules = HOUSE_RULES
    harm_name = "Wound boxes"
    reminders = (
        Trait("Ladder", "Terrible −3, Poor −2, Mediocre −1, Fair 0, Good +1, Great +2, Superb +3."),
        Trait(
            "Combat",
            "Skill + 4dF must beat Dexterity + 4dF. Damage is the margin + Strength (hand to hand)"
            " + ODF − DDF − Constitution.",
        ),
        Trait(
            "Wound boxes",
            "Three Scratches (1–2), Hurt (3–4, rolls at −1), Very Hurt (5–6, −2), Incapacitated"
            " (7–8), Near Death (9+), dead. If a box is full, tick the next.",
        ),
    )

    def summary(self, stats: Frozen) -> Summary:
        match stats:
            case HeroStats():
                return _hero(stats)
            case MonsterStats():
                return _monster(stats)
            case TrapStats():
                return _trap(stats)
            case DoorStats():
                return Summary((Stat("Strength to break", "Break", stats.force.title()),))
            case LockStats() if stats.magical:
                return Summary(traits=(Trait("Wizard’s Lock", "cannot be picked or broken"),))
            case LockStats():
                return Summary((Stat("Open Locks", "Pick", stats.pick.title()),))
            case CheckStats():
                trait = stats.trait.title()
                return Summary((Stat(trait, trait, stats.needs.title()),))
            case ItemStats():
                return Summary(tuple(_item(stats)))
        return Summary()

    def summons(self, tables: Frozen, kind: str, stats: Frozen) -> Mapping[str, int]:
        """Whoever a slime kills becomes more of it (FU-55)."""
        return {kind: 1} if isinstance(stats, MonsterStats) and "slime" in stats.abilities else {}

    def usual_treasure(self, tables: Frozen, monster: Frozen | None) -> tuple[str, str]:
        """Monsters keep theirs in chests (FU-57)."""
        assert isinstance(tables, Tables)
        if monster:
            return "", ""
        items = f"a gem on {tables.gem_on.title()}, a magic item on {tables.magic_on.title()}"
        return f"{tables.chest_gold} + 4dF × {tables.gold_step}", items

    def roll_treasure(
        self, tables: Frozen, monster: Frozen | None, treasure: Treasure, random: Random
    ) -> Treasure:
        assert isinstance(tables, Tables)
        if monster:
            return super().roll_treasure(tables, monster, treasure, random)
        die = partial(random.randint, 1)
        return treasure.but(
            gold=roll_gold(tables, die) if treasure.gold is None else treasure.gold,
            items=roll_items(tables, die) if treasure.items is None else treasure.items,
        )


def _attribute(stats: HeroStats | MonsterStats, name: str) -> Stat:
    return Stat(name.title(), name[:3].title(), getattr(stats, name).title())


def _spell(spell: str) -> Trait:
    return Trait(f"{PAGES[spell].name} spell", PAGES[spell].does)


def _hero(stats: HeroStats) -> Summary:
    traits = [Trait(stats.race.title(), RACES[stats.race].about)]
    traits += (Trait(calling.title(), CALLINGS[calling].about) for calling in stats.classes)
    if stats.is_thief:
        crafts = (f"{name} {getattr(stats, craft).title()}" for craft, name in CRAFTS.items())
        traits.append(Trait("Thief skills", ", ".join(crafts)))
    traits += map(_spell, stats.book if stats.is_magic_user else ())
    traits += [_spell(stats.prayer)] if stats.is_cleric else []
    untrained = rank_of(training(stats.classes).untrained)
    gear = [
        f"{called(weapon).capitalize()} ({stats.skills.get(weapon, untrained).title()}, "
        f"ODF {signed(WEAPONS[weapon].odf)})"
        for weapon in stats.weapons
    ]
    worn = [called(stats.armour)] * (stats.armour != "none") + ["shield"] * stats.shield
    if worn:
        ddf = ARMOURS[stats.armour] + SHIELD * stats.shield
        gear.append(f"{' and '.join(worn).capitalize()} (DDF {signed(ddf)})")
    attributes = tuple(_attribute(stats, name) for name in ATTRIBUTES)
    return Summary(attributes, tuple(traits), ", ".join(gear), HERO_BOXES)


def _monster(stats: MonsterStats) -> Summary:
    """Attributes are Fair unless they are given (FU-51)."""
    numbers = (
        Stat("Attack skill", "Att", stats.skill.title()),
        _attribute(stats, "dexterity"),
        Stat("ODF", "ODF", signed(stats.odf)),
        Stat("DDF", "DDF", signed(stats.ddf)),
    )
    unusual = (a for a in ATTRIBUTES if a != "dexterity" and getattr(stats, a) != "fair")
    traits = [_ABILITIES[ability] for ability in stats.abilities]
    traits += (_OTHERS[key] for key in (stats.venom, stats.speed) if key in _OTHERS)
    traits += map(_spell, stats.spells)
    gear = [stats.weapon, *(f"{getattr(stats, a).title()} {a.title()}" for a in unusual)]
    boxes = 1 if {"slime", "dies-hard"} & {*stats.abilities} else MONSTER_BOXES
    return Summary(
        numbers, tuple(traits), ", ".join(filter(None, gear)), boxes, "SSSHVI" * (boxes > 1)
    )


def _trap(stats: TrapStats) -> Summary:
    harm = [Stat("Attack skill", "Att", stats.skill.title()), Stat("ODF", "ODF", signed(stats.odf))]
    if stats.wound:
        harm = [Stat("Sure wound", "Wound", called(stats.wound).title())]
    traits = [_OTHERS[stats.venom]] if stats.venom in _OTHERS else []
    traits += [_ABILITIES["chilling"]] * stats.cold
    traits += [Trait("Magical", "dwarves and halflings resist it on Great")] * stats.magical
    return Summary((*harm, Stat("Find and remove", "Find", stats.difficulty.title())), (*traits,))


def _item(stats: ItemStats) -> Iterator[Stat]:
    bonuses = {
        "ODF": WEAPONS[stats.weapon].odf if stats.weapon else 0,
        "DDF": ARMOURS[stats.armour] + SHIELD * stats.shield + stats.ddf,
        "Strength": stats.strength,
        "Dexterity": stats.dexterity,
    }
    yield from (Stat(name, name[:3], signed(bonus)) for name, bonus in bonuses.items() if bonus)
    minuses = stats.attack_minuses + stats.defence_minuses
    if minuses := minuses + stats.strength_minuses + stats.dexterity_minuses:
        yield Stat("Minuses ignored", "Ignores", str(minuses))
    if stats.worth:
        yield Stat("Worth in gold", "Worth", f"{stats.worth:,}")


BOOK = FudgeBook()
