"""Where a placed figure stands with the party."""

from typing import Literal

from designer.engine.core.figure import Figure, Peace
from designer.engine.core.state import Table

Standing = Literal["hostile", "peace", "party", "out", "gone", "dead"]
"""`out` has left the dungeon with the party, and `gone` has fled or gone its own way."""

_STANDINGS: dict[Peace, Standing] = {
    "": "hostile",
    "parley": "hostile",
    "escort": "party",
    "out": "out",
    "gone": "gone",
    "fled": "gone",
}


def standing(table: Table, figure_id: int) -> Standing:
    """Of one of `board.monsters`, in play or not. One who parleys is hostile until a deal."""
    if (figure := table.figures.get(figure_id)) is None:
        return _STANDINGS.get(table.board.monsters[figure_id].peace, "peace")
    if figure.fallen:
        return "gone" if figure.dismissed else "dead"
    if not figure.is_monster:
        return "out" if figure in table.escaped else "party"
    return _STANDINGS.get(figure.peace, "peace")


def is_defeated(table: Table, figure_id: int) -> bool:
    """Whether it is no enemy that the party has yet to deal with. A character never is one."""
    return table.board.monsters[figure_id].is_character or standing(table, figure_id) != "hostile"


def is_beaten(figure: Figure) -> bool:
    """It has fallen, surrendered or fled. To an event, these are all one."""
    return figure.fallen or figure.peace in ("surrendered", "fled")


def is_slain(figure: Figure) -> bool:
    """Whether it fell as an enemy."""
    return figure.fallen and bool(figure.is_monster) and not (figure.dismissed or figure.peace)


def companions(table: Table) -> list[Figure]:
    """The placed figures that are now with the party, fighters or not."""
    fighters = (hero for hero in table.heroes if hero.id in table.board.monsters)
    return [*fighters, *(one for one in table.bystanders if one.peace == "escort")]
