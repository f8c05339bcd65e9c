"""The ruleset, which joins up the book, the rules and the tactics."""

from designer.engine.board.features import Spawn
from designer.engine.core.choices import Play
from designer.engine.core.figure import Card
from designer.engine.core.parts import Timing
from designer.engine.core.ruleset import Ruleset
from designer.engine.rules.figures import die
from designer.rulebook.rulebook import Stat
from tests.example_game.book.book import BOOK
from tests.example_game.book.stats import HeroStats
from tests.example_game.rules.items import DRINK, SnowTreasure
from tests.example_game.rules.obstacles import SnowObstacles
from tests.example_game.rules.round import play_round
from tests.example_game.rules.state import Sledge, SnowTable, Thrower
from tests.example_game.tactics.explore import SnowTactics


class SnowTiming(Timing[Thrower, SnowTable]):
    phases = ("Snowballs",)


class SnowballFight(Ruleset[Thrower, SnowTable]):
    book = BOOK
    obstacles = SnowObstacles()
    treasure = SnowTreasure()
    tactics = SnowTactics()
    timing = SnowTiming()
    actions = (DRINK,)
    figure_type = Thrower
    state_type = Sledge

    def figure(self, table: SnowTable, spawn: Spawn, side: int) -> Thrower:
        stats = spawn.stats
        assert isinstance(stats, HeroStats)
        figure = Thrower(spawn.id, spawn.name, side, spawn.size)
        figure.warmth = figure.full = stats.warmth
        figure.aim, figure.mittens, figure.boots = stats.aim, stats.mittens, stats.boots
        return figure

    def card(self, table: SnowTable, figure: Thrower) -> Card:
        numbers = {"Aim": figure.aim, "Mittens": figure.mittens, "Boots": figure.move}
        return Card(
            stats=tuple(Stat(name, name, str(value)) for name, value in numbers.items()),
            left=figure.warmth,
            full=figure.full,
            conditions=("Soggy",) if figure.soggy else (),
        )

    def round(self, table: SnowTable) -> Play[None]:
        return play_round(table)

    def set_health(self, table: SnowTable, figure: Thrower, left: int) -> None:
        figure.warmth, figure.full = left, max(figure.full, left)
        if not left:
            die(table, figure, 0)


RULES = SnowballFight()
