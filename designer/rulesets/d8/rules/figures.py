"""A figure from its stats, and back into words."""

from designer.engine.board.features import Spawn
from designer.engine.core.figure import Card
from designer.engine.rules.figures import is_spared
from designer.rulebook.rulebook import Stat
from designer.rulesets.d8.book.book import main_stats, modifier
from designer.rulesets.d8.book.kit import capacity, kit_of
from designer.rulesets.d8.book.stats import HeroStats, MonsterStats
from designer.rulesets.d8.rules.items import free_slots, load
from designer.rulesets.d8.rules.state import D8Table, Fighter
from designer.text import counted


def make_figure(table: D8Table, spawn: Spawn, side: int) -> Fighter:
    stats = spawn.stats
    assert isinstance(stats, HeroStats | MonsterStats)
    pack = list(spawn.member.items if spawn.member else ())
    figure = Fighter(
        spawn.id,
        spawn.name,
        side,
        spawn.size,
        level=stats.level,
        luck=stats.luck,
        full_luck=stats.luck,
        thews=stats.thews,
        guile=stats.guile,
        wizardry=stats.wizardry,
        kit=kit_of(stats, [table.item(item) for item in pack]),
        held=stats.weapon,
        pack=pack,
        memorised=list(stats.spells),
        points=stats.level,
    )
    if isinstance(stats, HeroStats):
        figure.five_stats = list(stats.five.items())
        figure.luck = max(stats.luck - stats.luck_lost, 0)
    return figure


def card(table: D8Table, figure: Fighter) -> Card:
    level = Stat("Level", "Lv", str(figure.level))
    if table.in_fight:
        level = Stat("Points", "Pts", f"{figure.points}/{figure.level}")
    stats = (
        level,
        Stat("Armour", "Ar", str(figure.armour)),
        *main_stats(figure.thews, figure.guile, figure.wizardry),
        *(modifier(*stat) for stat in figure.five_stats),
    )
    gear = [figure.held.title, *(spell.title for spell in figure.memorised)]
    gear += map(table.item_name, figure.pack)
    if not figure.is_monster:
        gear.append(f"{load(table, figure)} of {capacity(figure.thews)} slots")
    conditions = _conditions(table, figure)
    return Card(stats, tuple(gear), conditions, max(figure.luck, 0), figure.full_luck)


def _conditions(table: D8Table, figure: Fighter) -> tuple[str, ...]:
    if figure.fallen:
        return ()
    over = -free_slots(table, figure)
    rounds = counted(figure.dies_after - table.clock.turn + 1, "round")
    fading = "Down" if is_spared(table, figure) else "Dying"
    marks = {
        f"{fading}: {rounds}": figure.helpless and figure not in table.escaped,
        "Asleep": figure.asleep,
        "Ready": figure.watching,
        f"Focus +{figure.focus}": figure.focus,
        f"Ward {figure.ward}": figure.ward,
        f"Overloaded −{over}": over > 0,
    }
    return tuple(mark for mark, applies in marks.items() if applies)
