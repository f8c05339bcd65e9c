"""Dungeons for the tests of the example game, Snowball Fight."""

from designer.model.dungeon import Dungeon
from designer.model.things import Monster
from tests.engine.scenes import altered, sketch
from tests.example_game.book.book import BOOK


def snow_fort(rows: str, child: str = "pitcher", monster: str = "snowman") -> Dungeon:
    """A sketch with at most one `m`, for a monster. Its `rules:` line could not name this game."""
    dungeon = sketch(f"m = Goblin\n{rows}").but(rules=BOOK.id, party=(child,))
    return altered(dungeon, Monster, profiles={"monster": monster}) if "m" in rows else dungeon
