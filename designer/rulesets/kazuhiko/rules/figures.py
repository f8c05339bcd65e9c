"""Making a figure from its stats, and the card that describes it."""

from designer.engine.board.features import Spawn
from designer.engine.board.grid import level_of
from designer.engine.core.figure import MONSTERS, Card
from designer.rulebook.dice import Roll
from designer.rulebook.rulebook import Stat
from designer.rulesets.kazuhiko.book.book import UNKNOWN, listed_scores, score_stats
from designer.rulesets.kazuhiko.book.stats import ATTRIBUTES, Attribute, HeroStats, MonsterStats
from designer.rulesets.kazuhiko.rules.items import equip, score
from designer.rulesets.kazuhiko.rules.state import Creature, KazuhikoTable
from designer.text import tallied


def make_figure(table: KazuhikoTable, spawn: Spawn, side: int) -> Creature:
    figure, stats = Creature(spawn.id, spawn.name, side, spawn.size), spawn.stats
    if isinstance(stats, HeroStats):
        figure.items = list(spawn.member.items if spawn.member else ())
        set_hero_stats(table, figure, stats)
        return figure
    assert isinstance(stats, MonsterStats)
    figure.neutral = True
    figure.scores = _roll_scores(table, figure, spawn) if stats.rolled else listed_scores(stats)
    return figure


def set_hero_stats(table: KazuhikoTable, hero: Creature, stats: HeroStats) -> None:
    hero.kin, hero.luck, hero.life, hero.full = stats.kin, stats.luck, stats.life, stats.life
    hero.scores = {"strength": stats.strength, "will": stats.will}
    hero.banked = {"strength": stats.banked_strength, "will": stats.banked_will}
    equip(table, hero, hero.items)


def _roll_scores(table: KazuhikoTable, monster: Creature, spawn: Spawn) -> dict[Attribute, int]:
    """They are higher on deeper levels (KZ-03, KZ-R9). A wanderer is of the hero's level."""
    tile = spawn.tiles[0] if spawn.tiles else table.state.tile
    bonus, kind = table.settings.per_level * level_of(tile), table.hidden_dice.roll()
    attributes = ATTRIBUTES if kind == 6 else ATTRIBUTES[:1] if kind <= 3 else ATTRIBUTES[1:]
    scores, note = {}, f"A roll of {kind} chose the attribute"
    for attribute in attributes:
        roll = Roll((table.hidden_dice.roll(),), bonus, MONSTERS)
        table.rolled(monster, f"is given {attribute}", roll=roll, note=note, private=True)
        scores[attribute] = roll.total
    return scores


def card(table: KazuhikoTable, figure: Creature) -> Card:
    if figure.is_monster:
        resting = ("Asleep",) if figure.asleep else ("Lurking",) if figure.dormant else ()
        return Card(score_stats(figure.scores), (), resting, figure.life, 1)
    if figure.kin == "unknown":
        return Card(UNKNOWN[1:], conditions=("Yet to touch the stone",))
    stats = score_stats({each: score(table, figure, each) for each in ATTRIBUTES})
    if figure.luck or figure.kin == "cat":
        stats += (Stat("Luck", "Luck", str(figure.luck)),)
    banked = "Banked " + ", ".join(f"{n} {name}" for name, n in figure.banked.items())
    gear = banked, *tallied(map(table.item_name, figure.items))
    return Card(stats, gear, (), figure.life, max(figure.life, figure.full))
