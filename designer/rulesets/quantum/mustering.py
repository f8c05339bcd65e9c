"""A figure from its stats, and back into words."""

from collections import Counter
from collections.abc import Iterator

from designer.engine.features import Recruit
from designer.engine.lines import counted, listed, tallied
from designer.engine.rulebook import Stat
from designer.engine.ruleset import Card
from designer.rulesets.quantum.figures import Fighter, QuantumTable, Weapon, expedition, numbers
from designer.rulesets.quantum.gear import free_slots, kit_of, rearm, slots_of
from designer.rulesets.quantum.hardship import hindrance
from designer.rulesets.quantum.sorcery import ready
from designer.rulesets.quantum.stats import HeroStats, MonsterStats
from designer.rulesets.quantum.talents import SKILLS

_NIGHT_VISION = 12


def muster(table: QuantumTable, recruit: Recruit, side: int) -> Fighter:
    figure, stats = Fighter(recruit.id, recruit.name, side, recruit.size), recruit.stats
    if isinstance(stats, MonsterStats):
        _as_monster(table, figure, stats)
        return figure
    assert isinstance(stats, HeroStats)
    figure.full, figure.level = stats.stamina, stats.level
    figure.points = numbers(table).hero_points
    figure.skills = {skill: getattr(stats, skill) for skill in SKILLS}
    figure.traits, figure.gifted = (stats.kin, *stats.talents), tuple(stats.own_talents.values())
    figure.spells = stats.spells if stats.circles else ()
    figure.dark_sight = _NIGHT_VISION if stats.kin == "elf" else 1
    figure.items = kit_of(table.delve.catalogue.library, recruit.name, stats)
    figure.items += recruit.member.items if recruit.member else ()
    rearm(table, figure)
    return figure


def _as_monster(table: QuantumTable, figure: Fighter, stats: MonsterStats) -> None:
    given = stats.numbers
    figure.full, figure.level, figure.defense = given.stamina, given.hit_dice, given.defense
    if stats.rolled:
        figure.full = max(given.stamina_dice.roll(table.stock, figure, "for Stamina").total, 1)
    figure.skills = {"combat": given.combat, "lore": stats.lore}
    figure.traits, figure.spells = stats.abilities, stats.spells
    figure.shield = "shield" in stats.abilities
    figure.melee = Weapon(stats.weapon or "Weapon", given.damage, stats.reach)
    figure.missile = None if stats.reach == "close" else figure.melee


def card(table: QuantumTable, figure: Fighter) -> Card:
    stats = [
        Stat("Combat", "Com", str(figure.combat)),
        Stat("Defense Value", "DV", str(figure.defense)),
        Stat("Parry Dice", "Parry", str(figure.parry_dice)),
    ]
    weapons = dict.fromkeys(filter(None, (figure.melee, figure.missile)))
    gear = [f"{weapon.name} {weapon.damage}" for weapon in weapons]
    if spells := ready(figure):
        gear.append(f"Casts {listed(spell.name for spell in spells)}")
    if figure in table.party:
        points = f"{figure.points}+{expedition(table).shared_points}"
        stats.append(Stat("Hero Points, own and shared", "Hero", points))
        rest = Counter(figure.items) - Counter(weapon.item for weapon in weapons)
        gear += tallied(map(table.delve.item_name, rest.elements()))
        gear.append(f"{slots_of(figure) - free_slots(table, figure)} of {slots_of(figure)} slots")
    conditions = () if figure.fallen else tuple(_conditions(table, figure))
    return Card(tuple(stats), tuple(gear), conditions, figure.stamina, figure.full)


def _conditions(table: QuantumTable, figure: Fighter) -> Iterator[str]:
    if figure.wounds:
        yield counted(figure.wounds, "Wound")
    if figure.helpless:
        yield f"In bed for {counted(figure.laid_up, 'day')}" if figure.laid_up else "Down"
    elif figure.tiles and (why := hindrance(table, figure)):
        yield "In the dark" if why == "darkness" else why.capitalize()
    states = {
        "Asleep": figure.asleep,
        "Maimed": figure.maimed,
        "Dazed": figure.dazed,
        "Commanded": figure.commanded,
        "Blessed weapon": figure.blessed,
        "Sanctified weapon": figure.sanctified,
        "Immune": "immune" in figure.traits,
    }
    yield from (name for name, so in states.items() if so)
