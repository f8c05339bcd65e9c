"""Quantum Dungeons by Omer Golan-Joel, as the editor and the printed page describe it."""

from collections.abc import Mapping
from random import Random

from pydantic import JsonValue

from designer.engine.rulebook import Rulebook, Stat, Summary, Trait, by_role
from designer.model.base import Frozen
from designer.model.things import Treasure
from designer.rulesets.quantum import table_rows
from designer.rulesets.quantum.handouts import QuantumHandouts
from designer.rulesets.quantum.inn import Waystation
from designer.rulesets.quantum.spells import SPELL
from designer.rulesets.quantum.stats import (
    CheckStats,
    DoorStats,
    HeroStats,
    ItemStats,
    LockStats,
    MonsterStats,
    TrapStats,
)
from designer.rulesets.quantum.switches import HOUSE_RULES
from designer.rulesets.quantum.tables import Tables
from designer.rulesets.quantum.talents import INNATE, LORD_AT, SKILLS, TRAITS

_SHORT = dict(zip(SKILLS, ("Com", "Cra", "Lor", "Phy", "Soc", "Ste"), strict=True))


class QuantumBook(Rulebook):
    id = "quantum"
    name = "Quantum Dungeons"
    author = "Omer Golan-Joel"
    scale = "One square is three metres"
    party_sizes = range(2, 7)
    usual_party = ("fighter", "priest", "thief", "sorcerer")
    stat_models = by_role(
        HeroStats, MonsterStats, TrapStats, DoorStats, LockStats, CheckStats, ItemStats
    )
    tables_model = Tables
    inn = Waystation
    handouts = QuantumHandouts
    house_rules = HOUSE_RULES
    harm_name = "Stamina"
    table_columns = table_rows.COLUMNS
    reminders = (
        Trait("Attack", "Move {near} squares, then throw 2d6 + Combat to reach the target’s DV."),
        Trait(
            "Parry",
            "Spend 1, 2 or 3 dice for 1d6, 2d6 or 2d6A + Combat, and match the attack. "
            "A spare die strikes back.",
        ),
        Trait("Wounds", "A hero at 0 Stamina throws Physical {fight_on}+ to fight on."),
    )

    def summary(self, stats: Frozen) -> Summary:
        match stats:
            case HeroStats():
                return _hero(stats)
            case MonsterStats():
                return _monster(stats)
            case TrapStats():
                throws = (
                    _throw("Dodge", stats.dodge),
                    _throw("Find", stats.find),
                    _throw("Disarm", stats.disarm),
                )
                return Summary((Stat("Damage", "Dmg", stats.damage), *throws))
            case DoorStats():
                return Summary((_throw("Force", stats.force),))
            case LockStats():
                return Summary((_throw("Pick", stats.pick),))
            case CheckStats():
                return Summary((_throw(stats.skill.title(), stats.target),))
            case ItemStats():
                dice = Stat("Damage", "Dmg", stats.dice), Stat("Heals", "Heals", stats.dice)
                armor = Stat("Defense", "DV", str(stats.defense))
                use = {"weapon": dice[:1], "potion": dice[1:], "armor": (armor,)}
                return Summary((*use.get(stats.kind, ()), Stat("Slots", "Slots", str(stats.slots))))
        return Summary()

    def row_stats(
        self, cells: Mapping[str, str], given: Mapping[str, JsonValue], notes: list[str]
    ) -> Mapping[str, JsonValue]:
        return table_rows.row_stats(cells, given, notes)

    def usual_treasure(self, tables: Frozen, monster: Frozen | None) -> tuple[str, str]:
        assert isinstance(tables, Tables)
        if isinstance(monster, MonsterStats):
            return str(tables.monster_gold * monster.numbers.hit_dice), ""
        return f"2d6 × {tables.chest_gold}", ""

    def roll_treasure(
        self, tables: Frozen, monster: Frozen | None, treasure: Treasure, random: Random
    ) -> Treasure:
        assert isinstance(tables, Tables)
        gold = treasure.gold
        if gold is None and isinstance(monster, MonsterStats):
            gold = tables.monster_gold * monster.numbers.hit_dice
        elif gold is None:
            gold = tables.chest_gold * (random.randint(1, 6) + random.randint(1, 6))
        return treasure.but(gold=gold, items=treasure.items or ())


def _throw(name: str, target: int) -> Stat:
    return Stat(name, name, f"{target}+")


def _hero(hero: HeroStats) -> Summary:
    skills = (Stat(s.title(), _SHORT[s], str(n)) for s in SKILLS if (n := getattr(hero, s)))
    traits = [INNATE[hero.kin]] if hero.kin in INNATE else []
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
    traits += (SPELL[spell].trait for spell in monster.spells)
    if monster.spells:
        traits.append(Trait("Lore", f"casts at {monster.lore:+d}"))
    reach = "" if monster.reach == "close" else f"reaches {monster.reach.title()}"
    gear = ", ".join(filter(None, (monster.weapon, reach)))
    return Summary(stats, tuple(traits), gear, numbers.stamina)


BOOK = QuantumBook()
