"""Rulings that make a monster surrender, flee or change sides."""

from typing import Literal

from designer.engine.core.figure import F, Figure
from designer.engine.core.state import Table
from designer.engine.rules.characters.sides import give_in, set_peace, take_side, take_up_arms
from designer.engine.rules.free_squares import room_near
from designer.engine.rules.movement import leap
from designer.engine.rules.rulings.figures import as_it_stands, in_play
from designer.engine.rules.rulings.log import log_ruling, privately
from designer.model.errors import Refusal

Stand = Literal["surrender", "flee", "neutral", "party", "hostile"]

_WORDS: dict[Stand, str] = {
    "surrender": "gives in",
    "flee": "flees",
    "neutral": "makes peace",
    "party": "joins the party",
    "hostile": "is an enemy",
}


def stands_for(table: Table, figure: Figure) -> list[Stand]:
    """Those that a figure could take now. Heroes and their henchmen stay on their side."""
    spawn = table.spawn(figure.id)
    if spawn.entry.role != "monster" or not figure.tiles:
        return []
    peace = figure.peace if figure.id in table.figures else spawn.peace
    with_party = not figure.is_monster or peace == "escort"
    allowed: dict[Stand, bool] = {
        "surrender": not with_party and peace in ("", "parley"),
        "flee": True,
        "neutral": peace not in ("neutral", "friendly", "surrendered"),
        "party": not with_party,
        "hostile": with_party or bool(peace),
    }
    return [stand for stand, may in allowed.items() if may]


def change_side(table: Table[F], figure_id: int, wanted: str) -> None:
    view, figure = as_it_stands(table, figure_id)
    stand = next((each for each in stands_for(view, figure) if each == wanted), None)
    if stand is None:
        raise Refusal(f"{figure.name} cannot do that now.")
    arrives = stand == "party" and figure.unseen
    near = view.heroes[0].tile if arrives else figure.tile
    if (arrives or (stand == "hostile" and figure.peace)) and not room_near(
        view, near, figure.size
    ):
        raise Refusal(f"There is no room for {figure.name}.")
    figure = in_play(table, figure_id)
    unseen, tiles = figure.unseen and not arrives, figure.tiles
    log_ruling(table, "rules that", figure, _WORDS[stand], private=unseen)
    with privately(table):
        for condition in table.delve.rules.conditions:
            if condition.sways and condition.has(figure):
                condition.clear(table, figure)
    if arrives:
        leap(table, figure, room_near(table, near, figure.size), unseen=True)
    with privately(table, unseen):
        if stand in ("surrender", "flee"):
            give_in(table, figure, flees=stand == "flee")
            if unseen and figure.id in table.known.loot:
                table.known.unwitnessed[figure.id] = tiles
        elif not unseen:
            take_side(table, figure, stand)
        elif stand == "hostile":
            take_up_arms(table, figure)  # It starts no fight until it sees a hero.
        else:
            set_peace(table, figure, "neutral")  # It keeps its keys until they meet.
