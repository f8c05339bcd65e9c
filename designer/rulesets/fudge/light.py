"""Torches, lanterns and Create Light (FU-13, FU-27). The leader carries whichever is burning."""

from designer.engine.looking import look_about
from designer.engine.table import Light
from designer.engine.tiles import Tile
from designer.engine.trouble import watch
from designer.engine.waiting import MINUTE
from designer.rulesets.fudge.events import Happened
from designer.rulesets.fudge.figures import Crawler, CrawlTable, crawl, numbers
from designer.rulesets.fudge.kit import has_gear

_CONJURED = Light(3)
"""Thirty feet across."""


def has_fire(table: CrawlTable) -> bool:
    state = crawl(table)
    return bool(state.flame or state.torches or state.flasks)


def fuel(table: CrawlTable) -> str:
    """What would be lit next."""
    state = crawl(table)
    return (
        "lantern" if state.flasks and has_gear(table, "lantern") else "torch" * bool(state.torches)
    )


def tend(table: CrawlTable) -> None:
    """However long a wait has been, only one more is lit: the party sat it out in the dark."""
    state, tables = crawl(table), numbers(table)
    if state.flame and (state.doused or table.seconds >= state.flame_until):
        table.tell(Happened(f"The {state.flame} {'is put' if state.doused else 'burns'} out"))
        state.flame = ""
    wanted = not (state.flame or state.doused or table.delve.lighting.throughout)
    if wanted and (flame := fuel(table)):
        torch = flame == "torch"
        state.flame = flame
        state.torches -= torch
        state.flasks -= not torch
        minutes = tables.torch_minutes if torch else tables.oil_minutes
        state.flame_until = table.seconds + minutes * MINUTE
        table.tell(Happened(f"The party lights a {flame}"))
    if state.flame:
        table.light = Light(tables.torch_reach)
    else:
        conjured = any("create-light" in hero.effects for hero in table.heroes)
        table.light = _CONJURED if conjured else None


def relight(table: CrawlTable) -> None:
    """In the middle of a round, when nobody else will see to looking about."""
    tend(table)
    for hero in list(table.heroes):
        look_about(table, hero)
    watch(table)


def blind(table: CrawlTable, figure: Crawler, tile: Tile) -> bool:
    """Whether it cannot make out what is on a tile."""
    return not (table.light or "infravision" in figure.gifts or table.board.is_lit(tile))
