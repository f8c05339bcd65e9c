"""Quantum Dungeons by Omer Golan-Joel, as the editor and the printed page describe it."""

from types import MappingProxyType

from designer.model.base import Frozen
from designer.rulebook.gentle import KNOCKED_OUT
from designer.rulebook.rulebook import Die, Rulebook, Stat, Summary, Trait, by_role
from designer.rulesets.quantum.book import stats as models
from designer.rulesets.quantum.book.handouts import QuantumHandouts
from designer.rulesets.quantum.book.inn import Waystation
from designer.rulesets.quantum.book.lists import KIN_TRAITS, LORD_AT, SKILLS, SPELL, TRAITS
from designer.rulesets.quantum.book.monster_tables import rows
from designer.rulesets.quantum.book.settings import FOR_CHILDREN, HOUSE_RULES, Settings
from designer.rulesets.quantum.book.stats import HeroStats, MonsterStats
from designer.rulesets.quantum.book.yardstick import YARDSTICK

_SHORT = dict(zip(SKILLS, ("Com", "Cra", "Lor", "Phy", "Soc", "Ste"), strict=True))


class QuantumBook(Rulebook[Settings]):
    id = "quantum"
    name = "Quantum Dungeons"
    author = "Omer Golan-Joel"
    scale = "One square is three metres"
    square = (3, "m")
    party_sizes = range(2, 7)
    usual_party = ("fighter", "priest", "thief", "sorcerer")
    stat_models = by_role(models)
    settings_model = Settings
    inn = Waystation
    handouts = QuantumHandouts
    house_rules = HOUSE_RULES
    for_children = FOR_CHILDREN
    harm_name = "Stamina"
    trap_handling = ("Find", "Disarm")
    fighting_stats = ("stamina", "combat", "defense")
    yardstick = YARDSTICK
    table_columns = rows.COLUMNS
    row_stats = staticmethod(rows.row_stats)
    reminders = (
        Trait("Attack", "Move {near} squares, then throw 2d6 + Combat to reach the foe’s Defense."),
        Trait(
            "Parry",
            "Spend 1, 2 or 3 dice for 1d6, 2d6 or 2d6A + Combat, and match the attack. "
            "A spare die strikes back.",
        ),
        Trait("Wounds", "A hero at 0 Stamina throws Physical {fight_on}+ to fight on."),
    )
    house_reminders = MappingProxyType(
        {
            KNOCKED_OUT: Trait(
                "Wounds", "A hero at 0 Stamina throws Physical {fight_on}+, or is knocked out."
            )
        }
    )

    def summary(self, stats: Frozen) -> Summary:
        match stats:
            case HeroStats():
                return _hero(stats)
            case MonsterStats():
                return _monster(stats)
            case models.TrapStats():
                needs = {"Dodge": stats.dodge, "Find": stats.find, "Disarm": stats.disarm}
                throws = (_throw(name, need) for name, need in needs.items())
                return Summary((Stat("Damage", "Dmg", stats.damage), *throws))
            case models.DoorStats():
                return Summary((_throw("Force", stats.force),))
            case models.LockStats():
                return Summary((_throw("Pick", stats.pick),))
            case models.CheckStats():
                return Summary((_throw(stats.skill.title(), stats.target),))
            case models.ItemStats():
                dice = Stat("Damage", "Dmg", stats.dice), Stat("Heals", "Heals", stats.dice)
                armor = Stat("Defense", "DV", str(stats.defense))
                use = {"weapon": dice[:1], "potion": dice[1:], "armor": (armor,)}
                return Summary((*use.get(stats.kind, ()), Stat("Slots", "Slots", str(stats.slots))))
        return Summary()

    def usual_treasure(self, settings: Settings, monster: Frozen | None) -> tuple[str, str]:
        if isinstance(monster, MonsterStats):
            return str(settings.monster_gold * monster.numbers.hit_dice), ""
        return f"2d6 × {settings.chest_gold}", ""

    def roll_gold(self, settings: Settings, monster: Frozen | None, die: Die) -> int:
        if isinstance(monster, MonsterStats):
            return settings.monster_gold * monster.numbers.hit_dice
        return settings.chest_gold * (die(6) + die(6))


def _throw(name: str, target: int) -> Stat:
    return Stat(name, name, f"{target}+")


def _hero(hero: HeroStats) -> Summary:
    skills = (Stat(s.title(), _SHORT[s], str(n)) for s in SKILLS if (n := getattr(hero, s)))
    traits = [KIN_TRAITS[hero.kin]] if hero.kin in KIN_TRAITS else []
    traits += (TRAITS[talent] for talent in dict.fromkeys(hero.talents))
    traits += (Trait(name, f"Advantage in {s.title()}") for name, s in hero.own_talents.items())
    traits += (SPELL[spell].trait for spell in hero.spells)
    if hero.level >= LORD_AT:
        traits.append(Trait("Lord", "has lands and a title, and retires at level 10"))
    stats = Stat("Level", "Lv", str(hero.level)), Stat("Stamina", "Sta", str(hero.stamina)), *skills
    return Summary(stats, tuple(traits), ", ".join(dict.fromkeys(hero.kit)), hero.stamina)


def _monster(monster: MonsterStats) -> Summary:
    numbers = monster.numbers
    stats = (
        Stat("Combat", "Com", str(numbers.combat)),
        Stat("Defense", "DV", str(numbers.defense)),
        Stat("Damage", "Dmg", numbers.damage),
        Stat("Stamina", "Sta", str(numbers.stamina)),
    )
    traits = [TRAITS[ability] for ability in monster.abilities]
    traits += (spells := tuple(SPELL[spell].trait for spell in monster.spells))
    if monster.spells:
        traits.append(Trait(f"Lore {monster.lore:+d}", "added when it casts"))
    reach = "" if monster.reach == "close" else f"reaches {monster.reach.title()}"
    gear = ", ".join(filter(None, (monster.weapon, reach)))
    return Summary(stats, tuple(traits), gear, numbers.stamina, spells=spells)


BOOK = QuantumBook()
