"""Getting cold."""

from designer.engine.rules.figures import die, harm
from tests.example_game.rules.state import SnowTable, Thrower


def chill(table: SnowTable, victim: Thrower, amount: int, cause: int) -> None:
    victim.warmth = max(victim.warmth - amount, 0)
    harm(table, victim)
    table.say(victim, f"loses {amount} Warmth", note=f"{victim.warmth} left")
    if not victim.warmth:
        die(table, victim, cause)
