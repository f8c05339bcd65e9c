"""Falling snow, frozen latches and searching."""

from designer.engine.board.features import Trap
from designer.engine.core.choices import Odds
from designer.engine.core.parts import FIND_DOOR, FIND_TRAP, Obstacles
from tests.example_game.book.stats import TrapStats
from tests.example_game.rules.harm import chill
from tests.example_game.rules.rolls import odds_of, passes
from tests.example_game.rules.state import SnowTable, Thrower


class SnowObstacles(Obstacles[Thrower, SnowTable]):
    def spring(self, table: SnowTable, trap: Trap, hero: Thrower) -> None:
        assert isinstance(trap.stats, TrapStats)
        hero.soggy = True
        table.say(hero, f"sets off the {trap.name}, and is soggy")
        chill(table, hero, trap.stats.chill, trap.id)

    def odds(self, table: SnowTable, hero: Thrower, verb: str, target: int) -> Odds:
        return odds_of(table, hero.mittens, "to succeed")

    def attempt(self, table: SnowTable, hero: Thrower, verb: str, target: int) -> bool:
        if verb in (FIND_DOOR, FIND_TRAP):
            return passes(table, hero, hero.mittens, "to search", "digs about", private=True)
        return passes(table, hero, hero.mittens, f"to {verb} it", f"tries to {verb} it")
