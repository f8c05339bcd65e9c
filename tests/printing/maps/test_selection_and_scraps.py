"""Colour, choosing levels and rooms, and sharing sheets."""

import re
from itertools import combinations
from random import Random

import numpy as np
import pytest

from designer.cli.commands import main
from designer.formats import open_dungeon, save_dungeon
from designer.formats.importers.sketch.reader import read_sketch
from designer.model.terrain import Terrain
from designer.printing.layout.rectangles import pack_rectangles
from designer.printing.selection import Selection
from tests.engine.mazes import SAMPLES
from tests.printing.dungeons import warren

TWO_LEVELS = """
g = Goblin
O = Ogre
@...#####....#####....
.g..+...+.g$.+...+..>.
....#####....#####....
level: Deeps
<....
..OO.
..OO.
"""
MAPS = ["map", "players-map", "battle-map", "room-tiles"]


def pixels(printout):
    pictures = (printout.picture(page) for page in range(len(printout.pages)))
    return np.concatenate([np.array(each, dtype=int).reshape(-1, 3) for each in pictures])


@pytest.mark.parametrize("part", MAPS)
def test_water_is_blue_unless_ink_is_saved(printed, part):
    dungeon = read_sketch("@......\n" + ".......\n" * 5)
    river = dict.fromkeys(((x, y) for x in (3, 4) for y in range(6)), Terrain.WATER)
    dungeon = dungeon.with_level(dungeon.levels[0].changed(terrain=river))
    coloured, saved = (pixels(printed(dungeon, [part], ink_saver=on)) for on in (False, True))
    assert (coloured[:, 2] > coloured[:, 0] + 15).sum() > 2000
    assert np.ptp(saved, axis=1).max() < 15


def test_a_sheet_of_flagstones_is_only_a_wash(printed):
    hall = read_sketch("\n".join(["." * 7] * 10)).but(theme="colour")
    assert 225 < np.array(printed(hall, ["battle-map"]).picture(1)).mean() < 245


def test_a_passage_comes_only_between_two_chosen_rooms():
    dungeon = read_sketch(TWO_LEVELS)

    def columns(*rooms):
        return {x for x, _ in Selection(dungeon, (), rooms).floor(dungeon.levels[0])}

    assert columns(1, 2) == set(range(13))
    assert columns(1, 3).isdisjoint(range(5, 17))


def test_miniatures_follow_the_choice(printed):
    def text(**choice):
        return printed(read_sketch(TWO_LEVELS), ["miniatures"], figures="tokens", **choice).text

    def cast(**choice):
        return set(re.findall(r"Goblin \d|Ogre|Chest|Fighter", text(**choice)))

    assert cast(levels=(2,)) == {"Fighter", "Ogre"}
    assert cast(rooms=(2,)) == cast(levels=(1,), rooms=(2,)) == {"Fighter", "Goblin 2", "Chest"}
    assert cast(levels=(2,), rooms=(1,)) == {"Fighter", "Goblin 1", "Ogre"}


@pytest.mark.parametrize("part", ["players-map", "battle-map", "room-tiles"])
def test_a_chosen_level_keeps_its_number(printed, part):
    printout = printed(read_sketch(TWO_LEVELS), [part], levels=(2,))
    assert set(re.findall(r"Level \d", " ".join(t for t, _ in printout.bookmarks))) == {"Level 2"}


def test_chosen_tiles_keep_their_numbers(printed):
    text = printed(warren(3, 2), ["room-tiles"], rooms=(5,)).text
    assert re.findall(r"Tile \d+", text) == ["Tile 5"]


@pytest.mark.parametrize("part", ["players-map", "battle-map"])
def test_choosing_rooms_gives_away_no_secret(printed, part):
    """Room 2 is secret, and so is the second door of the passage from room 1 to room 3."""
    rows = "@...#####....", "....+...{}....", "....#####....", "#{}###########"
    secretive = read_sketch("\n".join(rows).format("?", "?") + "\n.....\n.....\n.....")
    plain = read_sketch("@...####\n....+...\n....####")
    chosen, only = printed(secretive, [part], rooms=(1, 2, 3)), printed(plain, [part], rooms=(1,))
    assert chosen.pages == only.pages
    assert (pixels(chosen) == pixels(only)).all()
    assert "do not know of room 2 or room 3" in chosen.result.warnings[0]


@pytest.mark.parametrize(
    ("option", "typed", "cause"),
    [
        ("--level", "3", "no level 3. The levels go from 1 to 2"),
        ("--level", "0", "no level 0"),
        ("--room", "9", "no room 9. The rooms go from 1 to 4"),
        ("--room", "hall", "--room takes a whole number"),
    ],
)
def test_a_level_or_room_that_is_not_there_is_refused(tmp_path, capsys, option, typed, cause):
    file, pdf = tmp_path / "two.dungeon", tmp_path / "two.pdf"
    save_dungeon(read_sketch(TWO_LEVELS), file)
    words = ["print", str(file), "-o", str(pdf), "--parts", "battle-map", option, "1"]
    assert main([*words, option, typed]) == 2
    assert cause in capsys.readouterr().err
    assert not pdf.exists()


def test_a_choice_that_limits_nothing_says_so(printed):
    assert "was not used" in printed(warren(2, 1), ["key"], rooms=(1,)).result.warnings[0]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_scraps_share_sheets_and_are_where_the_plan_says(printed, paper):
    printout = printed(open_dungeon(SAMPLES[1]), ["battle-map"], paper)
    plans = [page for page in printout.pages if "pieces, 1 inch" in page]
    pieces = sum(int(re.search(r"(\d+) pieces, 1 inch", plan)[1]) for plan in plans)
    scraps = [
        (f"Level {level} · {name}", int(page))
        for level, plan in enumerate(plans, 1)
        for name, page in set(re.findall(r"([A-Z]\d) p\.(\d+)", plan))
    ]
    assert all(name in printout.pages[page - 1] for name, page in scraps)
    whole = sum(title.startswith("Sheet") for title, _ in printout.bookmarks)
    assert whole + len(scraps) == pieces > len(printout.pages)


def test_rectangles_stay_apart_and_on_their_sheets():
    random = Random(2)
    sizes = [(random.uniform(1, 7), random.uniform(1, 9)) for _ in range(60)]
    slots = pack_rectangles(sizes, (7, 10), [(7, 3)], turning=True)
    boxes = []
    for size, (sheet, x, y, turned) in zip(sizes, slots, strict=True):
        width, height = size[::-1] if turned else size
        assert x + width < 7.02
        assert y + height < (10.02 if sheet else 3.02)
        boxes.append((sheet, x, y, x + width - 0.02, y + height - 0.02))
    for a, b in combinations(boxes, 2):
        assert a[0] != b[0] or a[3] < b[1] or b[3] < a[1] or a[4] < b[2] or b[4] < a[2]
