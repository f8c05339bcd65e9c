"""Torches, lanterns and Create Light (FU-13, FU-27). The leader carries whichever is burning."""

from designer.engine.board.grid import Tile
from designer.engine.board.lighting import Light
from designer.engine.rules.awareness import update_sight
from designer.engine.rules.perception import look_about
from designer.engine.rules.time import MINUTE
from designer.rulesets.fudge.rules.items import has_gear
from designer.rulesets.fudge.rules.state import FudgeFigure, FudgeTable

_CONJURED = Light(3)
"""Thirty feet across."""


def has_fire(table: FudgeTable) -> bool:
    state = table.state
    return bool(state.flame or state.torches or state.flasks)


def fuel(table: FudgeTable) -> str:
    """What would be lit next."""
    state = table.state
    if state.flasks and has_gear(table, "lantern"):
        return "lantern"
    return "torch" if state.torches else ""


def tend_light(table: FudgeTable) -> None:
    """Replace a flame that has burnt out. However long a wait has been, only one more is lit."""
    state, settings = table.state, table.settings
    if state.flame and (state.doused or table.clock.seconds >= state.flame_until):
        table.say(f"The {state.flame} {'is put' if state.doused else 'burns'} out")
        state.flame = ""
    wanted = not (state.flame or state.doused or table.delve.lighting.throughout)
    if wanted and (flame := fuel(table)):
        torch = flame == "torch"
        state.flame = flame
        state.torches -= torch
        state.flasks -= not torch
        minutes = settings.torch_minutes if torch else settings.oil_minutes
        state.flame_until = table.clock.seconds + minutes * MINUTE
        table.say(f"The party lights a {flame}")
    if state.flame:
        table.light = Light(settings.torch_reach)
    else:
        conjured = any("create-light" in hero.effects for hero in table.heroes)
        table.light = _CONJURED if conjured else None


def relight(table: FudgeTable) -> None:
    """Tend the light in the middle of a round, and look about by it."""
    tend_light(table)
    for hero in list(table.heroes):
        look_about(table, hero)
    update_sight(table)


def blind(table: FudgeTable, figure: FudgeFigure, tile: Tile) -> bool:
    """Whether it cannot make out what is on a tile."""
    lit = tile in table.glow() if table.apart else table.light
    return not (lit or "infravision" in figure.abilities or table.board.is_lit(tile))
