"""What only the first release's files need. `test_frozen.py` opens each of them whole."""

from designer.engine.board.grid import square_at
from designer.formats.native.library_file import read_library, save_library
from designer.formats.native.party_file import read_party, save_party
from designer.formats.native.saved_game import open_game
from tests.promises.frozen import FORMAT1, assert_resumed, changed, migrated, stored


def test_sprung_traps_and_dice_with_signs_are_migrated():
    data = stored(FORMAT1 / "quantum.delve")
    data["snapshot"]["state"]["sprung"] = [[7, -1]]
    saved = migrated(data)["snapshot"]
    assert saved["facts"]["sprung"] == [[7, -1]] and "sprung" not in saved["state"]
    for game, signs in (("fudge", True), ("d8", False)):
        log = migrated(stored(FORMAT1 / f"{game}.delve"))["snapshot"]["log"]
        assert {line["roll"][-2] for line in log if line.get("roll")} == {signs}


def test_a_fight_outlives_a_correction_to_the_library(tmp_path):
    data = stored(FORMAT1 / "dungeoneer.delve")
    tougher = stored(FORMAT1 / "mine.library")["entries"][0] | {"id": "goblin", "size": [1, 1]}
    tougher["stats"] |= {"toughness": 9, "defence": 6}
    data["dungeon"]["entries"].append(tougher)
    record, remark = open_game(
        changed(FORMAT1 / "dungeoneer.delve", tmp_path, dungeon=data["dungeon"])
    )
    assert "cannot be rewound" in remark
    assert_resumed(record, remark, data)
    assert {monster.full for monster in record.game.table.monsters} <= {1, 2, 3, 4}


def test_a_saved_tile_names_the_same_square():
    assert square_at(25622534) == (1, 0) and square_at(8540844) == (0, 0)


def test_parties_and_libraries_gain_no_key_until_something_new_is_used(tmp_path):
    """So the first release, which refuses keys that it does not know, still opens them."""
    again = tmp_path / "again"
    for file in FORMAT1.glob("*.party"):
        save_party(read_party(file), again)
        assert stored(again) == stored(file)
    save_library(read_library(FORMAT1 / "mine.library"), again)
    assert stored(again) == stored(FORMAT1 / "mine.library")
