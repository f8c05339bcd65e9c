"""Making a figure from its stats, and the card that describes it."""

from collections.abc import Iterator
from dataclasses import replace

from designer.engine.board.features import Spawn
from designer.engine.core.figure import Card
from designer.engine.rules.time import time_of
from designer.rulebook.rulebook import Stat
from designer.rulesets.fudge.book.lists import (
    ATTRIBUTES,
    FIGHTING_SPELLS,
    RACES,
    SPELL_INFO,
    display_name,
)
from designer.rulesets.fudge.book.odds import RUNG, ladder_word
from designer.rulesets.fudge.book.stats import HeroStats, MonsterStats
from designer.rulesets.fudge.book.wounds import AFRAID, SCRATCH, WOUND_LEVELS, WOUND_NAMES
from designer.rulesets.fudge.rules.harm import (
    boxes,
    scratches,
    states,
    track,
    worst_wound,
    wound_penalty,
)
from designer.rulesets.fudge.rules.items import add_supplies, equip, usable_gear
from designer.rulesets.fudge.rules.magic import favourite_spell
from designer.rulesets.fudge.rules.state import ROUND, FudgeFigure, FudgeTable, Weapon
from designer.text import counted, signed, tallied


def make_figure(table: FudgeTable, spawn: Spawn, side: int) -> FudgeFigure:
    stats = spawn.stats
    figure = FudgeFigure(spawn.id, spawn.name, side, spawn.size, pace=table.settings.pace)
    if isinstance(stats, HeroStats):
        figure.items = list(spawn.member.items) if spawn.member else []
        _make_hero(table, figure, stats)
    else:
        assert isinstance(stats, MonsterStats)
        _make_monster(figure, stats)
    if "infravision" in figure.abilities:
        figure.dark_sight = table.settings.infravision
    return figure


def _make_monster(monster: FudgeFigure, stats: MonsterStats) -> None:
    monster.traits = {name: RUNG[getattr(stats, name)] for name in ATTRIBUTES}
    monster.abilities, monster.venom, monster.ddf = stats.abilities, stats.venom, stats.ddf
    monster.pace = {"ordinary": monster.pace, "slow": monster.pace // 2, "still": 0}[stats.speed]
    monster.memorised = list(stats.spells)
    monster.flying, monster.neutral = "drops" in stats.abilities, "slime" in stats.abilities
    monster.weapons = [Weapon(stats.weapon.lower(), RUNG[stats.skill], stats.odf)]
    if "shoots" in stats.abilities:
        monster.weapons.append(replace(monster.weapons[0], missile=True))


def _make_hero(table: FudgeTable, hero: FudgeFigure, stats: HeroStats) -> None:
    hero.is_hero, hero.abilities = True, (*stats.classes, *RACES[stats.race].abilities)
    hero.wounds = [WOUND_LEVELS[stats.wound]] if stats.wound in WOUND_LEVELS else []
    if stats.is_magic_user and stats.book:
        hero.spell_book = list(stats.book)
        spell = stats.memorised if stats.memorised in hero.spell_book else favourite_spell(hero)
        hero.memorised = [spell]
        if spell in FIGHTING_SPELLS and spell != favourite_spell(hero):
            hero.usual_spell = spell
    if stats.is_cleric:
        hero.prayer, hero.may_pray = stats.prayer, True
    for gear in (*stats.gear, *(usable_gear(table, item) for item in hero.items)):
        add_supplies(table, gear)
    equip(table, hero, stats)


def card(table: FudgeTable, figure: FudgeFigure) -> Card:
    shown = ("strength", "dexterity", "constitution")
    stats = [Stat(a.title(), a[:3].title(), ladder_word(figure.traits[a])) for a in shown]
    stats.append(Stat("DDF", "DDF", signed(figure.ddf)))
    conditions = () if figure.fallen else tuple(_conditions(table, figure))
    gear = tuple(_gear(table, figure))
    return Card(
        tuple(stats), gear, conditions, *boxes(figure), track(table, figure), states(table, figure)
    )


def _gear(table: FudgeTable, figure: FudgeFigure) -> Iterator[str]:
    for spell in filter(None, (*figure.memorised, figure.prayer)):
        yield f"{SPELL_INFO[spell].name} ready"
    for weapon in [weapon for weapon in figure.weapons if weapon.kind] or figure.weapons[:1]:
        facts = [ladder_word(weapon.skill), f"ODF {signed(weapon.odf)}"]
        facts += [counted(figure.shots[weapon.kind], "shot")] if weapon.kind in figure.shots else []
        if minuses := weapon.minuses + figure.kills.get(weapon.item, 0):
            facts.append(f"ignores {minuses} minus{'es' * (minuses > 1)}")
        if not figure.neutral:
            yield f"{weapon.name.capitalize() or 'Attack'} ({', '.join(facts)})"
    yield from [display_name(figure.armour).capitalize()] * (figure.armour != "none")
    yield from ["Shield"] * figure.shield
    wielded = {weapon.item for weapon in figure.weapons}
    yield from tallied(table.item_name(item) for item in figure.items if item not in wielded)


def _conditions(table: FudgeTable, figure: FudgeFigure) -> Iterator[str]:
    if worst_wound(figure) > SCRATCH:
        less = "" if figure.helpless else f" ({signed(-wound_penalty(table, figure))})"
        yield WOUND_NAMES[worst_wound(figure)] + less
    elif count := scratches(figure):
        yield f"{count} Scratch{'es' * (count > 1)}"
    for effect, until in figure.effects.items():
        if effect in SPELL_INFO or effect == AFRAID:
            name = SPELL_INFO[effect].name if effect in SPELL_INFO else effect.title()
            # As the log counts them: in a fight, those after this one.
            rounds = (until - table.clock.seconds) // ROUND - table.in_fight
            yield f"{name}, {counted(rounds, 'round') if rounds > 0 else 'ending'}"
        else:
            yield f"{effect.title()}: {time_of(until)}"
    conditions = {
        "Slimed": bool(figure.slimed),
        "Hiding": figure.hiding,
        "Sneaking": figure.id in table.sneaking,
        "Overhead": figure.flying and not figure.is_hero,
        "Asleep": figure.asleep and figure.dormant,
        "Carried": figure.id in table.carried,
    }
    yield from (name for name, holds in conditions.items() if holds)
