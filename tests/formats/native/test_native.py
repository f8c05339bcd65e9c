import hashlib
import json
import re
import struct
from functools import reduce
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.internal.conjecture import providers

from designer.formats import open_dungeon, read_file, save_dungeon
from designer.formats.importers.sketch.reader import read_sketch
from designer.formats.native import dungeon_file
from designer.formats.native.envelope import Envelope
from designer.formats.native.library_file import Shelf, read_library, save_library
from designer.geometry.cuts import with_curve
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry, Profile
from designer.model.errors import BadFile
from designer.model.goals import Goal
from designer.model.grid import Edge
from designer.model.level import Level
from designer.model.limits import MAX_COORDINATE, MAX_THINGS
from designer.model.placed import Place
from designer.model.terrain import EVERY_TERRAIN, Circle, Terrain, Wall
from designer.model.things import Chest, Door, Label, Monster, Prop, Room, Stairs, Trap, Treasure


def png_start(width, height):
    return b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", width, height)


def by_hash(picture):
    return {hashlib.sha256(picture).hexdigest(): picture}


PICTURES = by_hash(png_start(8, 8))
RAT = Entry(
    rules="dungeoneer",
    role="monster",
    id="rat",
    name="Крыса",
    picture=next(iter(PICTURES)),
    stats={"attack": 1, "abilities": ["sneak"]},
)
CELLAR = read_sketch("""
    title: Cellar
    g = Goblin
    @..*.g
    .~.#..
""")

coordinates = st.integers(-20, 20) | st.sampled_from([-MAX_COORDINATE, MAX_COORDINATE])
squares = st.tuples(coordinates, coordinates)
sides = st.sampled_from(["north", "west"])
words = st.text(max_size=12)
flags = st.booleans()
places = st.none() | st.builds(Place, level=st.integers(1, 9), at=squares)
loot = st.builds(
    Treasure,
    gold=st.sampled_from([None, 0, 25]),
    items=st.sampled_from([None, (), ("magic-shield",)]),
    keys=st.lists(words, max_size=2),
)
kinds = st.builds(
    Profile,
    entry=st.sampled_from(["", "ogre", "rat"]),
    overrides=st.sampled_from([{}, {"move": None}, {"attack": 4, "abilities": ["undead"]}]),
)
games = st.dictionaries(
    st.sampled_from(["dungeoneer", "a-later-game"]), st.fixed_dictionaries({"monster": kinds})
)
nudges = st.floats(-0.5, 0.5)


def some(kind, **fields):
    return st.builds(kind, id=st.just(1), at=squares, **fields)


things = st.one_of(
    some(Door, side=sides, secret=flags, locked=flags, key=words),
    some(Chest, treasure=loot, hidden=flags),
    some(Trap, pit=flags, leads_to=places),
    some(Monster, profiles=games, treasure=loot, name=words, size=st.just((3, 2))),
    some(Stairs, leads_to=places),
    some(Room, number=st.integers(1, 99), notes=words),
    some(Prop, treasure=loot, nudge=st.tuples(nudges, nudges)),
    some(Label, text=st.text(min_size=1, max_size=5)),
)


@st.composite
def dungeons(draw):
    levels, next_id = [], 1
    for _ in range(draw(st.integers(1, 2))):
        placed = draw(st.lists(things, max_size=6))
        circles = draw(st.lists(st.builds(Circle, at=squares, across=st.just(5)), max_size=1))
        edges = st.builds(Edge, coordinates, coordinates, sides)
        levels.append(
            Level(id=next_id, name=draw(words), lit=draw(flags)).changed(
                terrain=draw(
                    st.dictionaries(squares, st.sampled_from(sorted(EVERY_TERRAIN)), max_size=12)
                ),
                walls=draw(st.dictionaries(edges, st.sampled_from(Wall), max_size=4)),
                put=[thing.but(id=n) for n, thing in enumerate(placed, next_id + 1)],
            )
        )
        levels[-1] = reduce(with_curve, circles, levels[-1])
        next_id += len(placed) + 1
    return Dungeon(
        title=draw(words),
        introduction=draw(st.text()),
        goals=[draw(st.sampled_from([Goal(), Goal(kind="slay", target=999)]))],
        levels=levels,
        entries=[RAT],
        pictures=PICTURES,
        next_id=next_id,
    )


@pytest.fixture
def path(tmp_path):
    return tmp_path / "cellar.dungeon"


@pytest.fixture
def raw():
    return json.loads(dungeon_file.dungeon_bytes(CELLAR))


def refusal(path, raw):
    path.write_text(json.dumps(raw), encoding="utf-8")
    with pytest.raises(BadFile) as refused:
        open_dungeon(path)
    return str(refused.value)


# Hypothesis would comb every loaded module for constants: slow, and different in each run.
@patch.object(providers, "_get_local_constants", providers.Constants)
@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(dungeon=dungeons())
def test_what_is_saved_opens_the_same(tmp_path_factory, dungeon):
    path = tmp_path_factory.getbasetemp() / "подземелье.dungeon"
    save_dungeon(dungeon, path)
    opened = read_file(path)
    assert (opened.dungeon, opened.native, opened.report) == (dungeon, True, ())
    assert dungeon_file.dungeon_bytes(opened.dungeon) == path.read_bytes()


def test_a_new_dungeon_saves_only_what_is_not_a_default(path):
    save_dungeon(Dungeon(), path)
    assert json.loads(path.read_bytes()) == {
        "overfiend": "dungeon",
        "format": 2,
        "rules": "dungeoneer",
        "levels": [{"id": 1}],
    }
    assert open_dungeon(path) == Dungeon()


def test_digging_a_square_and_changing_a_door_changes_two_lines():
    [level] = CELLAR.levels
    [door] = level.all(Door)
    level = level.changed(terrain={(6, 1): Terrain.FLOOR}, put=[door.but(secret=True)])
    before, after = (
        dungeon_file.dungeon_bytes(d).decode().splitlines()
        for d in (CELLAR, CELLAR.with_level(level))
    )
    row, thing = (new for old, new in zip(before, after, strict=True) if old != new)
    assert row.strip() == '".~. ..."'
    assert json.loads(thing.rstrip(","))["secret"] is True


def test_an_older_format_is_migrated_before_it_is_checked(path, raw, monkeypatch):
    def rename(old):
        return {"title": old.pop("name"), **old}

    monkeypatch.setattr(dungeon_file, "ENVELOPE", Envelope("dungeon", [rename]))
    raw["format"] = 1
    assert "not a whole file of format 1" in refusal(path, raw)
    raw["name"] = raw.pop("title")
    path.write_text(json.dumps(raw), encoding="utf-8")
    assert open_dungeon(path) == CELLAR
    save_dungeon(CELLAR, path)
    assert json.loads(path.read_bytes())["format"] == 2


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 3, "levels": "who knows"}, "newer Overfiend, in format 3"),
        ({"format": "new"}, "format: must be a whole number"),
        ({"overfiend": "library"}, "an Overfiend library, not a dungeon"),
        ({"rules": "chess"}, "rules: there is no game called “chess”"),
        ({"next_id": 3}, "next_id: must be above the highest id"),
        ({"party": ["figter"]}, "party: there is no hero called “figter”. Did you mean Fighter?"),
        ({"colour": 1}, "colour: is not a known field"),
        ({"levels": [{"id": 1}] * 101}, "1 to 100 levels"),
        ({"levels": [{"id": 1}] * 2}, "level 2: the id 1 is used twice"),
        ({"entries": [RAT.model_dump()] * 2}, "entries[1]: another monster has the id"),
        ({"entries": [{**RAT.model_dump(), "stats": {"toughness": 0}}]}, "must be 1 or more"),
        ({"pictures": {"abc": "AAAA"}}, "pictures.abc: the picture is damaged"),
        ({"pictures": {"abc": "é"}}, "must be base64"),
    ],
)
def test_an_unsound_dungeon_is_refused(path, raw, change, message):
    assert message in refusal(path, raw | change)


def monster(**profile):
    profiles = {"dungeoneer": {"monster": profile}}
    return {"type": "monster", "id": 2, "at": [4, 1], "profiles": profiles}


def entrance(number, x):
    return {"type": "entrance", "id": number, "at": [x, 0]}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"terrain": ["..", ".x"]}, "levels[0].terrain[1], column 2: 'x' is not terrain"),
        ({"terrain": ["." * 5000]}, "terrain[0]: runs off the map"),
        ({"origin": [10**30, 0]}, "origin[0]: must be 1024 or less"),
        ({"walls": [[0, 0, "up", "wall"]]}, "walls[0][2]: must be 'north' or 'west'"),
        ({"chunks": {}}, "chunks: is not a known field"),
        ({"things": [{}] * (MAX_THINGS + 1)}, "at most 100,000 things"),
        ({"things": [entrance(2, 0), entrance(2, 1)]}, "the id 2 is used twice"),
        ({"things": [entrance(2, 0), entrance(2, 99)]}, "the id 2 is used twice"),
        ({"things": [entrance(2, 0), entrance(3, 1)]}, "there is also one on level 1"),
        ({"things": [monster(entry="gobiln")]}, "level 1, the monster at 4, 1: there is no"),
        ({"things": [monster(overrides={"attack": "x"})]}, "attack must be a whole number"),
        ({"things": [monster() | {"treasure": {"items": ["x"]}}]}, "no item called “x”"),
    ],
)
def test_an_unsound_level_is_refused(path, raw, change, message):
    raw["levels"][0] |= change
    assert message in refusal(path, raw)


def test_too_much_floor_is_refused(path, raw):
    level = {"origin": [-1000, -1000], "terrain": ["." * 2000] * 2000}
    raw["levels"] = [{"id": number, **level} for number in (1, 2, 3)]
    assert "at most 10,000,000 floor squares" in refusal(path, raw)


@pytest.mark.parametrize(
    "change", [{"next_id": 2}, {"pictures": by_hash(png_start(100_000, 100_000))}]
)
def test_what_would_not_open_never_replaces_a_good_file(path, change):
    save_dungeon(CELLAR, path)
    with pytest.raises(BadFile, match="nothing was saved"):
        save_dungeon(CELLAR.but(**change), path)
    assert open_dungeon(path) == CELLAR


def test_a_library_opens_as_it_was_saved(path):
    shelf = Shelf(entries=[RAT, RAT.but(rules="a-later-game", stats={"x": 1})], pictures=PICTURES)
    save_library(shelf, path)
    assert read_library(path) == shelf


def test_a_library_is_checked_as_a_dungeon_is(path):
    save_library(Shelf(entries=[RAT]), path)
    path.write_bytes(path.read_bytes().replace(b'"attack": 1', b'"attack": 500'))
    with pytest.raises(BadFile, match=r"entries\[0\]: Крыса: attack must be 99 or less"):
        read_library(path)
    path.write_text('{"overfiend": "library", "format": 7}', encoding="utf-8")
    with pytest.raises(BadFile, match="newer Overfiend"):
        read_library(path)
    save_dungeon(CELLAR, path)
    with pytest.raises(BadFile, match="an Overfiend dungeon, not a library"):
        read_library(path)


@pytest.mark.parametrize(
    ("parts", "at", "message"),
    [
        ([[[0, 0], [1000, 0], [0, 1000]]], [500, 500], "square 500, 500 is rock"),
        ([[[0, 0], [1500, 0], [0, 1000]]], [0, 0], "must lie within its square"),
        ([[[0, 0], [9000, 0], [0, 1000]]], [0, 0], r"cuts\[0\].parts"),
        ([], [0, 0], r"cuts\[0\].parts"),
    ],
)
def test_an_unsound_cut_is_refused(path, raw, parts, at, message):
    raw["levels"][0]["cuts"] = [{"parts": parts, "at": [at]}]
    assert re.search(message, refusal(path, raw))
