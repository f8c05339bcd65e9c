"""Dungeons for the tests of the example game, Snowball Fight, which must be in `LOADED`."""

from designer.model.dungeon import Dungeon
from tests.engine.scenes import sketch
from tests.example_game.book.book import BOOK


def snow_fort(rows: str, child: str = "pitcher", monster: str = "snowman") -> Dungeon:
    return sketch(f"rules: {BOOK.id}\nparty: {child}\nm = {monster}\n{rows}")
