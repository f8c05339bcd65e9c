"""Files that the first release wrote. Every later version must open them whole.

Never write these files again. When a test here fails, mend the app or add a migration.
"""

import base64
import hashlib
import json
from copy import deepcopy
from pathlib import Path

import pytest
import shapely

from designer.engine.board.grid import square_at
from designer.engine.lines import transcript
from designer.engine.saved_state import snapshot
from designer.formats import open_dungeon, save_dungeon
from designer.formats.native.library_file import read_library
from designer.formats.native.party_file import read_party
from designer.formats.native.saved_game import ENVELOPE, open_game, save_game
from designer.geometry.cuts import true_outline
from designer.model.terrain import Circle, Terrain

FROZEN = Path(__file__).parent / "format1"
GAMES = ["dungeoneer", "fudge", "quantum", "d8", "kazuhiko"]
GROUND = dict(zip(" .~:,=;", map(Terrain, (0, 1, 2, 3, 5, 6, 7)), strict=True))


def stored(name):
    return json.loads((FROZEN / name).read_text(encoding="utf-8"))


def without(data, *keys):
    return {key: value for key, value in data.items() if key not in ("overfiend", "format", *keys)}


def assert_holds(now, then, place=""):
    """Everything that was stored is there. A later version may have more keys."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert key in now, f"{place}.{key} is gone"
            assert_holds(now[key], value, f"{place}.{key}")
    elif isinstance(then, list):
        assert len(now) == len(then), place
        for index, pair in enumerate(zip(now, then, strict=True)):
            assert_holds(*pair, f"{place}[{index}]")
    else:
        assert now == then, place


def plain(model, *leaving):
    return model.model_dump(mode="json", exclude=set(leaving))


def pictures_in(data):
    return {name: base64.b64decode(text) for name, text in data["pictures"].items()}


def assert_is_round(level, circle):
    """Its squares together are the disc that was drawn."""
    disc = shapely.Point(circle.box.centre).buffer(circle.across / 2, quad_segs=24)
    squares = [square for square in circle.squares() if level.is_floor(square)]
    floor = shapely.Polygon(true_outline(level, squares)[0])
    assert floor.symmetric_difference(disc).area < 0.05


def as_now(thing):
    """A trigger is an event, whose results are lists."""
    if thing["type"] != "trigger":
        return thing
    effects = {key: thing.get(key, "nothing") for key in ("success", "failure")}
    results = {key: [] if do == "nothing" else [{"do": do}] for key, do in effects.items()}
    check = "roll" if thing.get("checked", True) else "none"
    return without(thing, "checked") | results | {"type": "event", "check": check}


def assert_whole(dungeon, data):
    then = without(data, "levels", "pictures", "goal")
    then |= {"goals": [data["goal"]]} if "goal" in data else {}
    assert_holds(plain(dungeon, "levels", "pictures"), then)
    assert dungeon.pictures == pictures_in(data)
    for level, then in zip(dungeon.levels, data["levels"], strict=True):
        apart = "origin", "terrain", "walls", "things", "circles"
        assert_holds(plain(level, "chunks"), without(then, *apart))
        for circle in (Circle(**each) for each in then.get("circles", ())):
            assert_is_round(level, circle)
        left, top = then["origin"]
        assert {square: level.terrain(square) for square in level.floor()} == {
            (left + x, top + y): GROUND[sign]
            for y, row in enumerate(then["terrain"])
            for x, sign in enumerate(row)
            if sign != " "
        }
        assert sorted([*edge, wall] for edge, wall in level.walls()) == sorted(then["walls"])
        things = sorted(level.things(), key=lambda thing: thing.id)
        assert_holds([plain(thing) for thing in things], list(map(as_now, then["things"])))


def test_the_frozen_files_are_as_they_were_written():
    digest = hashlib.sha256()
    for file in sorted(FROZEN.glob("[!.]*"), key=lambda file: file.name):
        digest.update(file.name.encode() + file.read_bytes())
    assert digest.hexdigest() == "6c214f57c7dbb8882f7ad57a3f9868572a50e54b2491a53bf3567b3308af8144"


def test_the_dungeon_opens_whole_and_stays_whole_when_saved(tmp_path):
    dungeon = open_dungeon(FROZEN / "winter.dungeon")
    assert_whole(dungeon, stored("winter.dungeon"))
    save_dungeon(dungeon, tmp_path / "again.dungeon")
    assert_whole(open_dungeon(tmp_path / "again.dungeon"), stored("winter.dungeon"))


def test_the_library_opens_whole():
    shelf, data = read_library(FROZEN / "mine.library"), stored("mine.library")
    assert_holds(plain(shelf, "pictures"), without(data, "pictures"))
    assert shelf.pictures == pictures_in(data)


@pytest.mark.parametrize("game", GAMES)
def test_a_party_opens_whole(game):
    assert_holds(plain(read_party(FROZEN / f"{game}.party")), without(stored(f"{game}.party")))


def assert_stands_as_saved(record, data):
    table, position = record.game.table, data["position"]
    health = table.delve.rules.health
    figures = sorted([f.id, f.tile, health(table, f)] for f in (*table.heroes, *table.monsters))
    assert figures == position["figures"]
    assert (table.clock.turn, table.gold) == (position["turn"], position["gold"])
    assert table.in_fight and record.game.decision.figure.id == position["asked"]


def migrated(data):
    return ENVELOPE.unwrap(deepcopy(data), "a frozen game")


def assert_resumed(record, remark, data):
    """Only a correction that changes the last round itself may cost the game that round."""
    if "start of its last round" in remark:
        assert_holds(snapshot(record._checkpoints[0].table), migrated(data)["snapshot"])
    else:
        assert_stands_as_saved(record, data)


def changed(game, tmp_path, **changes):
    path = tmp_path / "changed.delve"
    path.write_text(json.dumps(stored(f"{game}.delve") | changes), encoding="utf-8")
    return path


@pytest.mark.parametrize("game", GAMES)
def test_a_saved_fight_resumes_where_it_stood_and_plays_to_an_end(game, tmp_path):
    (record, remark), data = open_game(FROZEN / f"{game}.delve"), stored(f"{game}.delve")
    delve = record.delve
    assert_whole(delve.dungeon, data["dungeon"])
    assert_holds(plain(delve.roster), data["party"])
    assert (record.seed, delve.tactics) == (data["seed"], data["tactics"])
    assert delve.house_rules == {*data["house_rules"], *data["dungeon"]["house_rules"]}
    assert_resumed(record, remark, data)
    save_game(record, tmp_path / "again.delve")
    again, _ = open_game(tmp_path / "again.delve")
    assert transcript(again.game.table) == transcript(record.game.table)
    assert record.game.finish().ending != "stalled"


@pytest.mark.parametrize("game", GAMES)
def test_a_fight_that_no_longer_replays_keeps_every_fact_of_its_last_round(game, tmp_path):
    """A renamed field of a figure would come back as its default, and fail here."""
    record, remark = open_game(changed(game, tmp_path, choices=[], since=[["dance", 0, 0]]))
    assert "start of its last round" in remark
    assert_resumed(record, remark, stored(f"{game}.delve"))
    assert record.game.finish().ending != "stalled"


@pytest.mark.parametrize("game", GAMES)
def test_a_log_that_is_now_worded_otherwise_costs_a_game_nothing(game, tmp_path):
    as_saved, remark = open_game(FROZEN / f"{game}.delve")
    record, said = open_game(changed(game, tmp_path, log=["In other words"]))
    assert (said, record.choices) == (remark, as_saved.choices)
    assert transcript(record.game.table) == transcript(as_saved.game.table)


@pytest.mark.parametrize("game", GAMES)
def test_a_saved_fight_resumes_exactly_by_replaying_all_its_choices(game):
    record, remark = open_game(FROZEN / f"{game}.delve")
    assert (remark, record.whole) == ("", True)
    assert [list(choice) for choice in record.choices] == stored(f"{game}.delve")["choices"]


def test_sprung_traps_and_dice_with_signs_are_migrated():
    data = stored("quantum.delve")
    data["snapshot"]["state"]["sprung"] = [[7, -1]]
    saved = migrated(data)["snapshot"]
    assert saved["facts"]["sprung"] == [[7, -1]] and "sprung" not in saved["state"]
    for game, signs in (("fudge", True), ("d8", False)):
        log = migrated(stored(f"{game}.delve"))["snapshot"]["log"]
        assert {line["roll"][-1] for line in log if line.get("roll")} == {signs}


def test_a_fight_outlives_a_correction_to_the_library(tmp_path):
    data = stored("dungeoneer.delve")
    tougher = stored("mine.library")["entries"][0] | {"id": "goblin", "size": [1, 1]}
    tougher["stats"] |= {"toughness": 9, "defence": 6}
    data["dungeon"]["entries"].append(tougher)
    record, remark = open_game(changed("dungeoneer", tmp_path, dungeon=data["dungeon"]))
    assert "cannot be rewound" in remark
    assert_resumed(record, remark, data)
    assert {monster.full for monster in record.game.table.monsters} <= {1, 2, 3, 4}


def test_a_saved_tile_names_the_same_square():
    assert square_at(25622534) == (1, 0) and square_at(8540844) == (0, 0)
