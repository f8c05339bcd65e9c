"""The rules of making a hero (FU-01 to FU-20), apart from where they are shown."""

from collections.abc import Iterator

from designer.rulebook.dice import Dice
from designer.rulesets.fudge.book import lists
from designer.rulesets.fudge.book.odds import DICE, GOOD, RUNG, SIDES, SUPERB, Rank, rank_of
from designer.rulesets.fudge.book.stats import HeroStats
from designer.text import counted, listed

COPIED = "spell"
"""In `trained`, for a spell that was copied into the book."""


def roll_attribute(dice: Dice) -> int:
    """4dF. Abysmal and Legendary are rolled again."""
    while abs(rolled := sum(dice.roll(SIDES, signs=True) - 2 for _ in range(DICE))) > SUPERB:
        pass
    return rolled


def rolled(stats: HeroStats, dice: Dice) -> HeroStats:
    """The hero with newly rolled attributes. It keeps its race, and the classes they allow."""
    attributes = {name: rank_of(roll_attribute(dice)) for name in lists.ATTRIBUTES}
    after = of_race(stats.but(race="human", **attributes), stats.race)
    classes = [hero_class for hero_class in stats.classes if qualifies(after, hero_class)]
    return of_classes(after, tuple(classes) or stats.classes[:1])


def of_race(stats: HeroStats, race: lists.Race) -> HeroStats:
    """The hero as another race. The old adjustments are undone, and the new stop at ±3 (FU-R8)."""
    old, new = lists.RACES[stats.race].adjusts, lists.RACES[race].adjusts
    rungs = {a: RUNG[getattr(stats, a)] - old.get(a, 0) + new.get(a, 0) for a in (*old, *new)}
    ranks = {name: rank_of(max(-SUPERB, min(rung, SUPERB))) for name, rung in rungs.items()}
    return stats.but(race=race, **ranks)


def of_classes(stats: HeroStats, classes: tuple[lists.HeroClass, ...]) -> HeroStats:
    """The hero with other classes. Whatever they do not allow is given up."""
    if classes == stats.classes:
        return stats
    allowed, edged = lists.training(classes), lists.edged_weapons(classes)
    skills: dict[lists.WeaponKind, Rank] = {}
    spare = allowed.raises + sum(name in lists.WEAPONS for name in stats.trained)
    for weapon, rank in stats.skills.items():
        if len(skills) < allowed.weapons and (edged or not lists.WEAPONS[weapon].edged):
            raises = min(max(RUNG[rank] - lists.training(stats.classes).starts_at, 0), spare)
            skills[weapon], spare = rank_of(allowed.starts_at + raises), spare - raises
            edged -= lists.WEAPONS[weapon].edged
    heaviest = min(allowed.armour, lists.ARMOURS[stats.armour])
    wearable = (armour for armour, ddf in lists.ARMOURS.items() if ddf <= heaviest)
    armour = max(wearable, key=lists.ARMOURS.__getitem__)
    shield = stats.shield and allowed.shield
    return stats.but(classes=classes, skills=skills, armour=armour, shield=shield)


def qualifies(stats: HeroStats, hero_class: lists.HeroClass) -> bool:
    return RUNG[getattr(stats, lists.CLASSES[hero_class].needs)] >= GOOD


def weapon_raises_left(stats: HeroStats) -> int:
    allowed = lists.training(stats.classes)
    spent = sum(max(RUNG[rank] - allowed.starts_at, 0) for rank in stats.skills.values())
    return allowed.raises + sum(name in lists.WEAPONS for name in stats.trained) - spent


def thief_raises_left(stats: HeroStats) -> int:
    spent = sum(max(RUNG[getattr(stats, skill)], 0) for skill in lists.THIEF_SKILLS)
    return lists.THIEF_RAISES + sum(name in lists.THIEF_SKILLS for name in stats.trained) - spent


def pages_left(stats: HeroStats) -> int:
    return lists.BOOK_SPELLS + stats.trained.count(COPIED) - len(stats.book)


def class_faults(stats: HeroStats) -> Iterator[str]:
    """Words to follow the hero's name. A single class needs no Good attribute (FU-R8)."""
    if len(stats.classes) > (most := lists.RACES[stats.race].most_classes):
        yield f"may have at most {most} classes."
    unmet = [c for c in stats.classes if not qualifies(stats, c)] if len(stats.classes) > 1 else []
    if unmet:
        needs = listed(f"Good {lists.CLASSES[hero_class].needs.title()}" for hero_class in unmet)
        yield f"needs {needs} to have more than one class."


def skill_faults(stats: HeroStats) -> Iterator[str]:
    edged = sum(lists.WEAPONS[weapon].edged for weapon in stats.skills)
    if len(stats.skills) > (most := lists.training(stats.classes).weapons):
        yield f"may be skilled in only {counted(most, 'weapon')}."
    elif edged > lists.edged_weapons(stats.classes):
        yield "is a Cleric, whose weapons have no edge."


def armour_faults(stats: HeroStats) -> Iterator[str]:
    allowed = lists.training(stats.classes)
    if lists.ARMOURS[stats.armour] > allowed.armour:
        yield f"may not wear {lists.display_name(stats.armour)}."
    if stats.shield and not allowed.shield:
        yield "may not use a shield."


def book_faults(stats: HeroStats) -> Iterator[str]:
    if stats.is_magic_user and pages_left(stats) < 0:
        yield f"has room for only {len(stats.book) + pages_left(stats)} spells in the book."


def faults(stats: HeroStats) -> Iterator[str]:
    for name in lists.ATTRIBUTES:
        if abs(RUNG[rank := getattr(stats, name)]) > SUPERB:
            yield f"may not have {rank.title()} {name.title()}."
    for check in (class_faults, skill_faults, armour_faults, book_faults):
        yield from check(stats)
    if (left := weapon_raises_left(stats)) < 0:
        yield f"has {counted(-left, 'level')} too many in weapon skills."
    if stats.is_thief and (left := thief_raises_left(stats)) < 0:
        yield f"has {counted(-left, 'level')} too many in thief skills."
    if stats.is_magic_user and stats.memorised and stats.memorised not in stats.book:
        yield "can memorise only a spell that is in the book."
