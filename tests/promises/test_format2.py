"""What only the second release's files need. `test_frozen.py` opens each of them whole."""

import shutil
import tomllib

import pytest

from designer.cli import main
from designer.engine.campaign.matching import left_by
from designer.engine.delve import Delve, lay_table
from designer.formats import open_dungeon
from designer.formats.native.house_rule_sets import saved_sets
from designer.formats.native.party_file import read_party
from designer.formats.native.saved_game import open_game
from designer.generation.themes import theme_called
from designer.model.dungeon import Dungeon
from designer.rulesets import catalogue
from tests.promises.frozen import (
    FORMAT2,
    assert_holds,
    plain,
    stored,
    without,
)

GAMES = ["dungeoneer", "fudge", "quantum", "d8", "kazuhiko"]


def put(name, folder):
    folder.mkdir()
    shutil.copy(FORMAT2 / name, folder)


@pytest.mark.parametrize("game", GAMES)
def test_a_game_keeps_its_rulings_its_scout_and_its_typed_dice(game):
    (record, _), data = open_game(FORMAT2 / f"{game}.delve"), stored(FORMAT2 / f"{game}.delve")
    table = record.game.table
    assert record.wanted and [list(choice) for choice in record.rolling] == data["rolling"]
    assert (record.for_players, record.time) == (True, (90, 60, 45))
    assert table.gold >= 25 and [table.board.key_name(key) for key in table.keys] == ["the Tin key"]
    assert len(table.apart) == len(table.party) - 1


def test_a_party_finds_its_dungeon_as_it_left_it():
    party, den = (
        read_party(FORMAT2 / "veterans.party"),
        open_game(FORMAT2 / "dungeoneer.delve")[0].delve,
    )
    left = left_by(party, den.dungeon)
    table = lay_table(Delve(den.rules, den.dungeon, party, left=left), 1)
    assert len(table.known.entered) == 3
    assert table.figures[5].fallen and table.figures[7].fallen


def test_a_set_of_house_rules_opens_whole_and_applies(user_folder):
    put("house-rules.json", user_folder / "house-rules")
    (rules,), faults = saved_sets()
    assert not faults
    assert_holds(plain(rules), without(stored(FORMAT2 / "house-rules.json")))
    dungeon = rules.applied_to(Dungeon())
    assert set(dungeon.house_rules) == {"cut-corners", "knocked-out-not-dead"}
    game = catalogue(dungeon)
    assert game.settings.run_away == 4
    assert game.library.get("item", "potion-of-healing").stats["cost"] == 3


def assert_theme_holds(now, then):
    """A lone text is a list of one, and the common stock may follow the theme's own."""
    if isinstance(then, dict):
        for key in then.keys() - {"furniture"}:
            assert_theme_holds(now[key], then[key])
    elif isinstance(now, list):
        own = then if isinstance(then, list) else [then]
        for pair in zip(now[: len(own)], own, strict=True):
            assert_theme_holds(*pair)
    else:
        assert now == then


def test_a_theme_opens_whole_and_makes_an_adventure(user_folder, tmp_path):
    put("laundry.toml", user_folder / "themes")
    theme = plain(theme_called("laundry"))
    assert_theme_holds(theme, tomllib.loads((FORMAT2 / "laundry.toml").read_text("utf-8")))
    assert_holds(
        theme["rooms"][0]["furniture"], [{"prop": "barrel", "at": "corners", "count": [2, 3]}]
    )
    out = tmp_path / "made.dungeon"
    words = "generate --theme laundry --rooms 6 --seed 1 --empty -o"
    assert main([*words.split(), str(out)]) == 0
    assert open_dungeon(out).origin.theme == "laundry"
