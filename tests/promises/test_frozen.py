"""Files that releases wrote. Every later version must open them whole.

Never write these files again. When a test here fails, mend the app or add a migration.
"""

import hashlib

import pytest

from designer.engine.lines import transcript
from designer.engine.rulings import real_dice
from designer.formats import open_dungeon, save_dungeon
from designer.formats.native.library_file import read_library, save_library
from designer.formats.native.party_file import read_party, save_party
from designer.formats.native.saved_game import open_game, save_game
from designer.rulebook.dice import RealDice
from tests.promises.frozen import (
    FORMAT1,
    FORMAT2,
    assert_holds,
    assert_resumed,
    assert_whole,
    changed,
    frozen,
    pictures_in,
    plain,
    stored,
    without,
)

DIGESTS = {
    FORMAT1: "6c214f57c7dbb8882f7ad57a3f9868572a50e54b2491a53bf3567b3308af8144",
    FORMAT2: "07544b2b7f6859e62708dacb57c335d3db3b2646717ddcf7e8ad4ce32dea19c1",
}


def each(pattern):
    return pytest.mark.parametrize(
        "file", frozen(pattern), ids=lambda f: f"{f.parent.name}/{f.name}"
    )


def finish(record):
    record.withdraw()
    record.choose(real_dice(RealDice.NONE))
    return record.game.finish()


@pytest.mark.parametrize("folder", DIGESTS, ids=lambda folder: folder.name)
def test_the_frozen_files_are_as_they_were_written(folder):
    digest = hashlib.sha256()
    for file in sorted(folder.glob("[!.]*"), key=lambda file: file.name):
        digest.update(file.name.encode() + file.read_bytes())
    assert digest.hexdigest() == DIGESTS[folder]


@each("*.dungeon")
def test_a_dungeon_opens_whole_and_stays_whole_when_saved(file, tmp_path):
    dungeon = open_dungeon(file)
    assert_whole(dungeon, stored(file))
    save_dungeon(dungeon, tmp_path / "again.dungeon")
    assert_whole(open_dungeon(tmp_path / "again.dungeon"), stored(file))


@each("*.library")
def test_a_library_opens_whole_and_stays_whole_when_saved(file, tmp_path):
    shelf, data = read_library(file), stored(file)
    assert_holds(plain(shelf, "pictures"), without(data, "pictures"))
    assert shelf.pictures == pictures_in(data)
    save_library(shelf, tmp_path / "again.library")
    assert read_library(tmp_path / "again.library") == shelf


@each("*.party")
def test_a_party_opens_whole_and_stays_whole_when_saved(file, tmp_path):
    party = read_party(file)
    assert_holds(plain(party), without(stored(file)))
    save_party(party, tmp_path / "again.party")
    assert read_party(tmp_path / "again.party") == party


@each("*.delve")
def test_a_saved_fight_resumes_where_it_stood_and_plays_to_an_end(file, tmp_path):
    (record, remark), data = open_game(file), stored(file)
    delve = record.delve
    assert_whole(delve.dungeon, data["dungeon"])
    assert_holds(plain(delve.roster), data["party"])
    assert (record.seed, delve.tactics) == (data["seed"], data["tactics"])
    assert delve.house_rules == {*data["house_rules"], *data["dungeon"].get("house_rules", ())}
    assert_resumed(record, remark, data)
    save_game(record, tmp_path / "again.delve")
    again, _ = open_game(tmp_path / "again.delve")
    assert transcript(again.game.table) == transcript(record.game.table)
    assert finish(record).ending != "stalled"


@each("*.delve")
def test_a_fight_that_no_longer_replays_keeps_every_fact_of_its_last_round(file, tmp_path):
    """A renamed field of a figure would come back as its default, and fail here."""
    record, remark = open_game(changed(file, tmp_path, choices=[], since=[["dance", 0, 0]]))
    assert "start of its last round" in remark
    assert_resumed(record, remark, stored(file))
    assert finish(record).ending != "stalled"


@each("*.delve")
def test_a_log_that_is_now_worded_otherwise_costs_a_game_nothing(file, tmp_path):
    as_saved, remark = open_game(file)
    record, said = open_game(changed(file, tmp_path, log=["In other words"]))
    assert (said, record.choices) == (remark, as_saved.choices)
    assert transcript(record.game.table) == transcript(as_saved.game.table)


@each("*.delve")
def test_a_saved_fight_resumes_exactly_by_replaying_all_its_choices(file):
    record, remark = open_game(file)
    assert (remark, record.whole) == ("", True)
    assert [list(choice) for choice in record.settled()] == stored(file)["choices"]
