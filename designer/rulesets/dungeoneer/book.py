"""Dungeoneer! by Craig Cartmell, as the editor and the printed page describe it."""

from collections.abc import Iterable, Mapping
from random import Random

from pydantic import JsonValue

from designer.engine.lines import counted
from designer.engine.rulebook import Rulebook, Stat, Summary, Trait, by_role
from designer.model.base import Frozen
from designer.model.things import Treasure
from designer.rulesets.dungeoneer.choices import MONSTERS_DECK
from designer.rulesets.dungeoneer.handouts import DungeoneerHandouts
from designer.rulesets.dungeoneer.inn import DuckNCover
from designer.rulesets.dungeoneer.stats import (
    CheckStats,
    DoorStats,
    FigureStats,
    HenchmanStats,
    HeroStats,
    ItemStats,
    LockStats,
    MonsterStats,
    TrapStats,
)
from designer.rulesets.dungeoneer.switches import HOUSE_RULES, TREASURE_ON_DEATH
from designer.rulesets.dungeoneer.tables import Tables
from designer.rulesets.dungeoneer.traits import ABILITIES, SPELL_CARDS
from designer.rulesets.dungeoneer.treasure import faces_from, item_on, roll_gold, roll_items


class DungeoneerBook(Rulebook):
    id = "dungeoneer"
    name = "Dungeoneer!"
    author = "Craig Cartmell"
    scale = "One square is one yard"
    party_sizes = range(3, 6)
    usual_party = ("fighter", "wizard", "thief", "priest")
    stat_models = by_role(
        HeroStats,
        HenchmanStats,
        MonsterStats,
        TrapStats,
        DoorStats,
        LockStats,
        CheckStats,
        ItemStats,
    )
    tables_model = Tables
    inn = DuckNCover
    late_items_rule = TREASURE_ON_DEATH
    handouts = DungeoneerHandouts
    house_rules = HOUSE_RULES
    harm_name = "Toughness"
    reminders = (
        Trait("Combat", "Both roll 1D6 and add their bonus. Higher is one hit, double is two."),
        Trait(
            "Movement",
            "Monsters go {monster_pace} + Move squares, and heroes 1D6 + Move. "
            "Halt beside a free enemy.",
        ),
        Trait("Running away", "A figure left on 1 Toughness may flee {run_away} squares at once."),
    )

    def summary(self, stats: Frozen) -> Summary:
        match stats:
            case HeroStats():
                return _figure(stats, stats.armour)
            case MonsterStats():
                return _figure(stats)
            case TrapStats():
                attack = Stat("Attack", "A", f"{stats.attack:+d}")
                poison = _traits(["poisonous"] if stats.poisoned else [])
                return Summary((attack, Stat("Disarm over", "Disarm", str(stats.disarm))), poison)
            case DoorStats():
                return Summary((Stat("Strength", "Strength", str(stats.strength)),))
            case CheckStats():
                name = stats.adds.title()
                return Summary((Stat(f"{name} over", f"{name} over", str(stats.over)),))
            case LockStats():
                return Summary((Stat("Pick over", "Pick", str(stats.pick)),))
            case ItemStats():
                bonuses = tuple(stat for stat in _bonuses(stats) if stat.value != "+0")
                bonuses += (Stat("Lockpicking", "Locks", f"{stats.locks:+d}"),) * bool(stats.locks)
                return Summary(bonuses, _traits(stats.abilities))
        return Summary()

    def summons(self, tables: Frozen, kind: str, stats: Frozen) -> Mapping[str, int]:
        """A caster with no cards chosen may yet draw Create Zombie (DG-26)."""
        assert isinstance(tables, Tables)
        assert isinstance(stats, HeroStats | MonsterStats)
        if "create-zombies" in stats.abilities:
            return {"zombie": tables.necromancer_zombies}
        raises = stats.casts_spells and (not stats.spells or "create-zombie" in stats.spells)
        return {"zombie": tables.wizard_zombies} if raises else {}

    def usual_treasure(self, tables: Frozen, monster: Frozen | None) -> tuple[str, str]:
        assert isinstance(tables, Tables)
        toughness = monster.toughness if isinstance(monster, FigureStats) else None
        gold = f"{tables.chest_dice}D6 × {tables.chest_gold_per_pip}"
        if toughness is not None:
            gold = str(toughness * tables.gold_per_toughness)
        least = item_on(tables, toughness)
        if 1 < least <= 6:
            return gold, f"a magic item on a {faces_from(least)}"
        return gold, "a magic item" if least == 1 else "no magic item"

    def roll_treasure(
        self, tables: Frozen, monster: Frozen | None, treasure: Treasure, random: Random
    ) -> Treasure:
        def d6(_why: str) -> int:
            return random.randint(1, 6)

        assert isinstance(tables, Tables)
        toughness = monster.toughness if isinstance(monster, FigureStats) else None
        return treasure.but(
            gold=roll_gold(tables, toughness, d6) if treasure.gold is None else treasure.gold,
            items=roll_items(tables, toughness, d6) if treasure.items is None else treasure.items,
        )

    def draws_cards(self, monster: Frozen) -> bool:
        return isinstance(monster, MonsterStats) and monster.casts_spells and not monster.spells

    def draw_cards(self, tables: Frozen, random: Random) -> dict[str, JsonValue]:
        assert isinstance(tables, Tables)
        return {"spells": [*random.sample(MONSTERS_DECK, tables.monster_cards)]}


def _bonuses(stats: FigureStats | ItemStats) -> tuple[Stat, ...]:
    return (
        Stat("Attack", "A", f"{stats.attack:+d}"),
        Stat("Defence", "D", f"{stats.defence:+d}"),
        Stat("Magic", "Mg", f"{stats.magic:+d}"),
        Stat("Move", "Mv", "–" if stats.move is None else f"{stats.move:+d}"),
    )


def _traits(abilities: Iterable[str]) -> tuple[Trait, ...]:
    return tuple(ABILITIES[ability] for ability in abilities)


def _figure(stats: HeroStats | MonsterStats, armour: str = "") -> Summary:
    weapon = f"Magic {stats.weapon.lower() or 'weapon'}" if stats.magic_weapon else stats.weapon
    cards = (SPELL_CARDS[spell] for spell in stats.spells if stats.casts_spells)
    traits = [*_traits(stats.abilities), *(Trait(f"{name} spell", does) for name, does in cards)]
    if isinstance(stats, HenchmanStats) and stats.knapsacks:
        traits.append(Trait("Carry Stuff", f"bears {counted(stats.knapsacks, 'knapsack')}"))
    return Summary(
        (*_bonuses(stats), Stat("Toughness", "T", str(stats.toughness))),
        tuple(traits),
        ", ".join(filter(None, (weapon, armour))),
        stats.toughness,
    )


BOOK = DungeoneerBook()
