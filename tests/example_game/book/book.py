"""What the editor and the printer are told of the game."""

from pathlib import Path

from designer.model.base import Frozen
from designer.rulebook.rulebook import Rulebook, Stat, Summary, by_role
from tests.example_game.book import stats as models


class SnowballBook(Rulebook[models.Settings]):
    id = "snowball"
    name = "Snowball Fight"
    author = "Overfiend"
    scale = "One square is one big stride"
    folder = Path(__file__).parents[1] / "library"
    party_sizes = range(1, 5)
    usual_party = ("pitcher", "catcher")
    stat_models = by_role(models)
    settings_model = models.Settings
    most_sides = 8
    harm_name = "Warmth"

    def summary(self, stats: Frozen) -> Summary:
        shown = tuple(Stat(name.title(), name.title(), str(value)) for name, value in stats)
        return Summary(shown, boxes=stats.warmth if isinstance(stats, models.HeroStats) else 0)


BOOK = SnowballBook()
