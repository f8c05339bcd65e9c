"""Making a figure from its stats, and the card that describes it."""

from collections import Counter
from collections.abc import Iterator

from designer.engine.board.features import Spawn
from designer.engine.core.figure import Card
from designer.rulebook.rulebook import Stat
from designer.rulesets.quantum.book.kit import Weapon, kit_of
from designer.rulesets.quantum.book.lists import SKILLS
from designer.rulesets.quantum.book.stats import HeroStats, MonsterStats
from designer.rulesets.quantum.rules.items import equip, free_slots, slots_of
from designer.rulesets.quantum.rules.magic import ready_spells
from designer.rulesets.quantum.rules.state import Fighter, QuantumTable
from designer.rulesets.quantum.rules.time import why_disadvantage
from designer.text import counted, listed, tallied

_NIGHT_VISION = 12


def make_figure(table: QuantumTable, spawn: Spawn, side: int) -> Fighter:
    figure, stats = Fighter(spawn.id, spawn.name, side, spawn.size), spawn.stats
    if isinstance(stats, MonsterStats):
        _as_monster(table, figure, stats)
        return figure
    assert isinstance(stats, HeroStats)
    figure.full, figure.level = stats.stamina, stats.level
    figure.points = table.settings.hero_points
    figure.skills = {skill: getattr(stats, skill) for skill in SKILLS}
    figure.traits = stats.kin, *stats.talents
    figure.advantage_in = tuple(stats.own_talents.values())
    figure.spells = stats.spells if stats.circles else ()
    figure.dark_sight = _NIGHT_VISION if stats.kin == "elf" else 1
    figure.items = kit_of(table.delve.catalogue.library, spawn.name, stats)
    figure.items += spawn.member.items if spawn.member else ()
    equip(table, figure)
    return figure


def _as_monster(table: QuantumTable, figure: Fighter, stats: MonsterStats) -> None:
    given = stats.numbers
    figure.full, figure.level, figure.defense = given.stamina, given.hit_dice, given.defense
    if stats.rolled:
        roll = given.stamina_dice.roll(table.hidden_dice, figure, "for Stamina")
        figure.full = max(roll.total, 1)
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
    if spells := ready_spells(figure):
        gear.append(f"Casts {listed(spell.name for spell in spells)}")
    if figure in table.party:
        points = f"{figure.points}+{table.state.shared_points}"
        stats.append(Stat("Hero Points, own and shared", "Hero", points))
        rest = Counter(figure.items) - Counter(weapon.item for weapon in weapons)
        gear += tallied(map(table.item_name, rest.elements()))
        gear.append(f"{slots_of(figure) - free_slots(table, figure)} of {slots_of(figure)} slots")
    conditions = () if figure.fallen else tuple(_conditions(table, figure))
    return Card(tuple(stats), tuple(gear), conditions, figure.stamina, figure.full)


def _conditions(table: QuantumTable, figure: Fighter) -> Iterator[str]:
    if figure.id in table.sneaking:
        yield "Sneaking"
    if figure.wounds:
        yield counted(figure.wounds, "Wound")
    if figure.helpless:
        yield f"In bed for {counted(figure.days_in_bed, 'day')}" if figure.days_in_bed else "Down"
    elif figure.tiles and (why := why_disadvantage(table, figure)):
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
