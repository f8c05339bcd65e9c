"""Dungeoneer! by Craig Cartmell, as the editor and the printed page describe it."""

from collections.abc import Iterable, Mapping
from random import Random
from types import MappingProxyType

from pydantic import JsonValue

from designer.model.base import Frozen
from designer.rulebook.rulebook import Die, Rulebook, Stat, Summary, Trait, by_role
from designer.rulesets.dungeoneer.book import stats as models
from designer.rulesets.dungeoneer.book.handouts import DungeoneerHandouts
from designer.rulesets.dungeoneer.book.inn import DuckNCover
from designer.rulesets.dungeoneer.book.lists import ABILITIES, MONSTERS_DECK, SPELL_CARDS
from designer.rulesets.dungeoneer.book.settings import (
    FIXED_MOVEMENT,
    FOR_CHILDREN,
    HOUSE_RULES,
    TREASURE_ON_DEATH,
    Settings,
)
from designer.rulesets.dungeoneer.book.treasure import faces_from, item_on, roll_gold, roll_items
from designer.rulesets.dungeoneer.book.yardstick import YARDSTICK
from designer.text import counted


class DungeoneerBook(Rulebook[Settings]):
    id = "dungeoneer"
    name = "Dungeoneer!"
    author = "Craig Cartmell"
    scale = "One square is one yard"
    square = (1, "yd")
    party_sizes = range(3, 6)
    usual_party = ("fighter", "wizard", "thief", "priest")
    stat_models = by_role(models)
    settings_model = Settings
    inn = DuckNCover
    late_items_rule = TREASURE_ON_DEATH
    handouts = DungeoneerHandouts
    house_rules = HOUSE_RULES
    for_children = FOR_CHILDREN
    harm_name = "Toughness"
    trap_handling = ("Disarm over",)
    fighting_stats = ("toughness", "attack", "magic", "defence")
    yardstick = YARDSTICK
    reminders = (
        Trait("Combat", "Both roll 1D6 and add their bonus. Higher is one hit, double is two."),
        Trait(
            "Movement",
            "Monsters go {monster_pace} + Move squares, and heroes 1D6 + Move. "
            "Halt beside a free enemy.",
        ),
        Trait("Running away", "A figure left on 1 Toughness may flee {run_away} squares at once."),
    )
    house_reminders = MappingProxyType(
        {
            FIXED_MOVEMENT: Trait(
                "Movement",
                "Monsters go {monster_pace} + Move squares, and heroes {hero_pace} + Move. "
                "Halt beside a free enemy.",
            )
        }
    )

    def summary(self, stats: Frozen) -> Summary:
        match stats:
            case models.HeroStats():
                return _figure(stats, stats.armour)
            case models.MonsterStats():
                return _figure(stats)
            case models.TrapStats():
                attack = Stat("Attack", "A", f"{stats.attack:+d}")
                poison = _traits(["poisonous"] if stats.poisoned else [])
                return Summary((attack, Stat("Disarm over", "Disarm", str(stats.disarm))), poison)
            case models.DoorStats():
                return Summary((Stat("Strength", "Strength", str(stats.strength)),))
            case models.CheckStats():
                name = stats.adds.title()
                return Summary((Stat(f"{name} over", f"{name} over", str(stats.over)),))
            case models.LockStats():
                return Summary((Stat("Pick over", "Pick", str(stats.pick)),))
            case models.ItemStats():
                bonuses = tuple(stat for stat in _bonuses(stats) if stat.value != "+0")
                bonuses += (Stat("Lockpicking", "Locks", f"{stats.locks:+d}"),) * bool(stats.locks)
                return Summary(bonuses, _traits(stats.abilities))
        return Summary()

    def summons(self, settings: Settings, kind: str, stats: Frozen) -> Mapping[str, int]:
        """A caster with no cards chosen may yet draw Create Zombie (DG-26)."""
        assert isinstance(stats, models.HeroStats | models.MonsterStats)
        if "create-zombies" in stats.abilities:
            return {"zombie": settings.necromancer_zombies}
        raises = stats.casts_spells and (not stats.spells or "create-zombie" in stats.spells)
        return {"zombie": settings.wizard_zombies} if raises else {}

    def usual_treasure(self, settings: Settings, monster: Frozen | None) -> tuple[str, str]:
        toughness = _toughness(monster)
        gold = f"{settings.chest_dice}D6 × {settings.chest_gold_per_pip}"
        if toughness is not None:
            gold = str(toughness * settings.gold_per_toughness)
        least = item_on(settings, toughness)
        if 1 < least <= 6:
            return gold, f"a magic item on a {faces_from(least)}"
        return gold, "a magic item" if least == 1 else "no magic item"

    def roll_gold(self, settings: Settings, monster: Frozen | None, die: Die) -> int:
        return roll_gold(settings, _toughness(monster), lambda _why: die(6))

    def roll_items(self, settings: Settings, monster: Frozen | None, die: Die) -> tuple[str, ...]:
        return roll_items(settings, _toughness(monster), lambda _why: die(6))

    def has_random_stats(self, monster: Frozen) -> bool:
        return (
            isinstance(monster, models.MonsterStats) and monster.casts_spells and not monster.spells
        )

    def spell_deck(self, settings: Settings, monster: Frozen) -> tuple[int, tuple[Trait, ...]]:
        drawn = self.has_random_stats(monster)
        return (settings.monster_cards, _cards(MONSTERS_DECK)) if drawn else (0, ())

    def roll_stats(self, settings: Settings, random: Random) -> dict[str, JsonValue]:
        return {"spells": [*random.sample(MONSTERS_DECK, settings.monster_cards)]}


def _toughness(monster: Frozen | None) -> int | None:
    return monster.toughness if isinstance(monster, models.FigureStats) else None


def _bonuses(stats: models.FigureStats | models.ItemStats) -> tuple[Stat, ...]:
    return (
        Stat("Attack", "A", f"{stats.attack:+d}"),
        Stat("Defence", "D", f"{stats.defence:+d}"),
        Stat("Magic", "Mg", f"{stats.magic:+d}"),
        Stat("Move", "Mv", "–" if stats.move is None else f"{stats.move:+d}"),
    )


def _traits(abilities: Iterable[str]) -> tuple[Trait, ...]:
    return tuple(ABILITIES[ability] for ability in abilities)


def _cards(spells: Iterable[str]) -> tuple[Trait, ...]:
    return tuple(
        Trait(f"{name} spell", does) for name, does in map(SPELL_CARDS.__getitem__, spells)
    )


def _figure(stats: models.HeroStats | models.MonsterStats, armour: str = "") -> Summary:
    weapon = f"Magic {stats.weapon.lower() or 'weapon'}" if stats.magic_weapon else stats.weapon
    cards = _cards(stats.spells if stats.casts_spells else ())
    traits = [*_traits(stats.abilities), *cards]
    if isinstance(stats, models.HenchmanStats) and stats.knapsacks:
        traits.append(Trait("Carry Stuff", f"bears {counted(stats.knapsacks, 'knapsack')}"))
    return Summary(
        (*_bonuses(stats), Stat("Toughness", "T", str(stats.toughness))),
        tuple(traits),
        ", ".join(filter(None, (weapon, armour))),
        stats.toughness,
        spells=cards,
    )


BOOK = DungeoneerBook()
