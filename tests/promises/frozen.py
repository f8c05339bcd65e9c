"""Files that releases wrote, and what it means to open one whole."""

import base64
import json
from copy import deepcopy
from pathlib import Path

import shapely

from designer.engine.saved_state import snapshot
from designer.formats.native.cut_list import cut_list
from designer.formats.native.saved_game import ENVELOPE
from designer.formats.native.terrain_rows import SYMBOLS
from designer.geometry.cuts import true_outline
from designer.model.terrain import Circle

FORMAT1, FORMAT2 = Path(__file__).parent / "format1", Path(__file__).parent / "format2"
GROUND = {sign: terrain for terrain, sign in SYMBOLS.items()}
"""`pinned/file_fields.txt` holds what each sign means."""


def frozen(pattern):
    return sorted(file for folder in (FORMAT1, FORMAT2) for file in folder.glob(pattern))


def stored(file):
    return json.loads(file.read_text(encoding="utf-8"))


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
    return {name: base64.b64decode(text) for name, text in data.get("pictures", {}).items()}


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
        apart = "origin", "terrain", "walls", "things", "circles", "cuts"
        assert_holds(plain(level, "chunks"), without(then, *apart))
        for circle in (Circle(**each) for each in then.get("circles", ())):
            assert_is_round(level, circle)
        if data["format"] > 1:
            assert json.loads(json.dumps(cut_list(level))) == then.get("cuts", [])
        left, top = then["origin"]
        assert {square: level.terrain(square) for square in level.floor()} == {
            (left + x, top + y): GROUND[sign]
            for y, row in enumerate(then["terrain"])
            for x, sign in enumerate(row)
            if sign != " "
        }
        assert sorted([*edge, wall] for edge, wall in level.walls()) == sorted(
            then.get("walls", ())
        )
        things = sorted(level.things(), key=lambda thing: thing.id)
        assert_holds([plain(thing) for thing in things], list(map(as_now, then.get("things", ()))))


def assert_stands_as_saved(record, data):
    record.withdraw()  # The position is that before a choice that waits for dice.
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
        saved = migrated(data)["snapshot"]
        saved["facts"]["dice"].pop("real", None)  # The app rolls until it is told otherwise.
        assert_holds(snapshot(record._checkpoints[0].table), saved)
    else:
        assert_stands_as_saved(record, data)


def changed(file, tmp_path, **changes):
    path = tmp_path / "changed.delve"
    path.write_text(json.dumps(stored(file) | changes), encoding="utf-8")
    return path
