"""What both windows say under a figure's name."""

from designer.engine.core.figure import Figure
from designer.engine.core.state import Table


def absence_of(table: Table, figure: Figure) -> str:
    """Why it is off the board. Empty if it is on it."""
    if figure.fallen:
        return "Knocked out" if figure.knocked_out else "Fallen"
    if figure.id in table.carried:
        return "Carried"
    if not figure.tiles:
        return "Waiting" if figure in table.waiting else "Got out"
    return ""


def player_of(table: Table, figure: Figure) -> str:
    """The name of whoever plays it at the table, if that is known."""
    member = table.spawn(figure.id).member
    return member.player.strip() if member else ""
