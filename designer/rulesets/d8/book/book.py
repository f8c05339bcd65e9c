"""D8 Dungeoneering, as the editor and the printed page describe it."""

from designer.model.base import Frozen
from designer.rulebook.rulebook import Die, Rulebook, Stat, Summary, Trait, by_role
from designer.rulesets.d8.book import stats as models
from designer.rulesets.d8.book.handouts import D8Handouts
from designer.rulesets.d8.book.inn import Octahedron
from designer.rulesets.d8.book.kit import armour_of, kit_of
from designer.rulesets.d8.book.odds import D8
from designer.rulesets.d8.book.settings import FOR_CHILDREN, HOUSE_RULES, Settings
from designer.rulesets.d8.book.yardstick import YARDSTICK
from designer.text import signed

_GRIPS = {
    "one-handed": "one-handed, +1 to hit",
    "two-handed": "two-handed, the better of two damage rolls",
    "thrown": "+1 to hit, and can be thrown",
    "bow": "shot with Guile, the better of two damage rolls",
    "unarmed": "armour comes off its damage",
}
_SPELLS = {
    "bolt": "harms a foe in sight",
    "mend": "gives Luck back, even from below 0",
    "ward": "hinders attackers for a round",
}


class D8Book(Rulebook[Settings]):
    id = "d8"
    name = "D8 Dungeoneering"
    author = "d8 Claytonians"
    scale = "One square is one hex of the rules"
    party_sizes = range(1, 7)
    usual_party = ("fighter", "thief", "priest", "wizard")
    most_sides = D8
    stat_models = by_role(models)
    settings_model = Settings
    inn = Octahedron
    handouts = D8Handouts
    house_rules = HOUSE_RULES
    for_children = FOR_CHILDREN
    harm_name = "Luck"
    trap_handling = ("Find", "Disarm", "To find", "To disarm")
    fighting_stats = ("luck", "level", "armour")
    yardstick = YARDSTICK
    reminders = (
        Trait("Attacks", "2d8 + Thews − armour needs 10, and takes d8 Luck. Below 0 is down."),
        Trait("Points", "Level a round: 1 a square, 1 an attack, 1 for each −1 of defence."),
        Trait("Who leads", "Foes go first on 1 to 3 of a d8. A foe goes after each hero."),
        Trait(
            "Spells (ours)",
            "Bolt is d8 + {bolt_per_level} a level, Mend d8 + {mend_per_level} a level, and "
            "Ward −{ward_per_level} a level.",
        ),
    )

    def summary(self, stats: Frozen) -> Summary:
        match stats:
            case models.HeroStats() | models.MonsterStats():
                return _figure(stats)
            case models.TrapStats():
                rolls = {"Dodge": stats.dodge, "Find": stats.find, "Disarm": stats.disarm}
                harm = Stat("Damage", "Damage", f"{stats.dice}d8")
                return Summary((harm, *(modifier(*roll) for roll in rolls.items())))
            case models.DoorStats():
                return Summary((modifier("Force", stats.force),))
            case models.LockStats():
                return Summary((modifier("Pick", stats.pick),))
            case models.CheckStats():
                return Summary((modifier(stats.stat, stats.modifier),))
            case models.ItemStats():
                return _item(stats)
        return Summary()

    def usual_treasure(self, settings: Settings, monster: Frozen | None) -> tuple[str, str]:
        gold = gold_per_pip(settings, monster)
        return f"d8 × {gold}" if gold else "0", ""

    def roll_gold(self, settings: Settings, monster: Frozen | None, die: Die) -> int:
        return die(D8) * gold_per_pip(settings, monster)


def gold_per_pip(settings: Settings, monster: Frozen | None) -> int:
    """What a d8 is multiplied by, for the gold of a monster or else a chest."""
    if isinstance(monster, models.MonsterStats):
        return settings.gold_per_level * monster.level * monster.purse
    return settings.chest_gold


def modifier(name: str, number: int, short: str = "") -> Stat:
    return Stat(name, short or name, signed(number))


def main_stats(thews: int, guile: int, wizardry: int) -> tuple[Stat, ...]:
    return (
        modifier("Thews", thews, "Th"),
        modifier("Guile", guile, "Gu"),
        modifier("Wizardry", wizardry, "Wiz"),
    )


def _weapon(weapon: models.Weapon) -> Trait:
    more = f", {signed(weapon.bonus)} besides" if weapon.bonus else ""
    return Trait(weapon.title, _GRIPS[weapon.grip] + more)


def _spell(spell: models.Spell) -> Trait:
    return Trait(spell.title, _SPELLS[spell.kind])


def _figure(stats: models.HeroStats | models.MonsterStats) -> Summary:
    kit = kit_of(stats)
    five = stats.five.items() if isinstance(stats, models.HeroStats) else ()
    return Summary(
        (
            Stat("Level", "Lv", str(stats.level)),
            Stat("Luck", "Luck", str(stats.luck)),
            Stat("Armour", "Ar", str(armour_of(kit, stats.weapon))),
            *main_stats(stats.thews, stats.guile, stats.wizardry),
            *(modifier(*stat) for stat in five),
        ),
        (*map(_weapon, kit.weapons), *map(_spell, stats.spells)),
        "Shield" if stats.shield else "",
        stats.luck,
        spells=tuple(map(_spell, stats.spells)),
    )


def _item(stats: models.ItemStats) -> Summary:
    numbers = [Stat("Slots", "Slots", str(stats.slots))]
    if stats.armour or stats.shield:
        numbers.append(Stat("Armour", "Armour", str(stats.armour) if stats.armour else "+1"))
    if stats.mends:
        numbers.append(Stat("Luck", "Luck", f"d8+{stats.mends}"))
    arms = [_weapon(stats.weapon)] if stats.weapon else []
    return Summary(tuple(numbers), (*arms, *map(_spell, stats.spells)))


BOOK = D8Book()
