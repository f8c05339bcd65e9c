"""The players' map and the battle map, as a reader of the PDF finds them."""

import re
from itertools import groupby, pairwise

import numpy as np
import pytest

from designer.formats.importers.sketch.reader import read_sketch
from designer.model.errors import Refusal
from designer.model.things import Room
from designer.printing.layout.page_ranges import page_numbers
from designer.printing.maps.battle_plan import best_plan
from tests.printing.dungeons import altered, cellar, warren

SECRETIVE = """
g = Goblin
########################
#@..#...#..............#
#.^.*.g.?..$...........#
#...#...#....>.........#
##?#####################
#...####################
level: Dragon Vault
#<..#
#...#
"""
PLAIN = "#########\n#@..#...#\n#...+...#\n#...#...#\n#########"


def hall(across, down):
    return read_sketch("\n".join(["." * across] * down))


def line_gaps(picture, scale):
    """Between the upright lines that cross a page's middle, in points."""
    band = np.array(picture.convert("L"))[int(300 * scale) : int(380 * scale), int(36 * scale) :]
    dark = (band < 240).all(axis=0)
    runs = (list(xs) for inked, xs in groupby(range(len(dark)), dark.__getitem__) if inked)
    return [(b - a) / scale for a, b in pairwise(sum(xs) / len(xs) for xs in runs)]


@pytest.mark.parametrize("part", ["players-map", "battle-map"])
def test_the_players_get_the_pages_of_a_dungeon_without_its_secrets(printed, part):
    dungeon = altered(read_sketch(SECRETIVE), Room, name="Ambush", notes="Beware")
    secretive, plain = printed(dungeon, [part]), printed(read_sketch(PLAIN), [part])
    assert secretive.pages == plain.pages
    assert secretive.bookmarks == plain.bookmarks
    for page in range(len(plain.pages)):
        assert secretive.picture(page).tobytes() == plain.picture(page).tobytes()
    assert not re.search("Goblin|Trap|Secret|Locked|Dragon|Ambush|Beware", secretive.text)


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(("square", "points"), [("1in", 72), ("25mm", 70.866)])
@pytest.mark.parametrize("part", ["battle-map", "room-tiles", "scale-test"])
def test_a_square_is_true_to_scale(printed, part, paper, square, points):
    printout = printed(hall(7, 9), [part], paper, square=square, ink_saver=True)
    gaps = [gap for gap in line_gaps(printout.picture(-1 % len(printout.pages), 3), 3) if gap > 20]
    assert len(gaps) >= 6
    assert sum(gaps[1:5]) / 4 == pytest.approx(points, abs=0.15)
    assert f"must measure {'1 inch' if square == '1in' else '25 mm'}" in printout.pages[-1]
    assert printout.document.get_page_size(0) == pytest.approx(
        (612, 792) if paper == "letter" else (595.3, 841.9), abs=0.1
    )


def test_every_square_is_on_one_sheet_and_no_sheet_is_empty():
    level = read_sketch("\n".join(["." * 30, *["."] * 25])).levels[0]
    plan, floor = best_plan(list(level.floor()), (7, 10), (10, 6), lambda: None), set(level.floor())
    shown = [floor.intersection(plan.box(cell).squares()) for cell in plan.cells]
    assert all(shown)
    assert sum(map(len, shown)) == len(floor)
    assert len(plan.cells) == 7


def test_the_offset_is_chosen_to_save_a_sheet():
    level = read_sketch("." + "#" * 12 + "\n" + "#" * 6 + "." * 7).levels[0]
    assert len(best_plan(list(level.floor()), (7, 1), (7, 1), lambda: None).cells) == 2


def test_the_paper_is_turned_to_save_a_sheet(printed):
    printout = printed(hall(10, 6), ["battle-map"])
    assert [page.get_width() > page.get_height() for page in printout.document] == [False, True]


def test_sheets_name_their_neighbours_and_overlap_them(printed):
    printout = printed(hall(14, 20), ["battle-map"], ink_saver=True)
    assert "4 sheets" in printout.pages[0]
    joins = [sorted(re.findall(r"Joins (\w+)", page)) for page in printout.pages[1:]]
    assert joins == [["A2", "B1"], ["A1", "B2"], ["A1", "B2"], ["A2", "B1"]]
    assert printout.bookmarks[2:] == [
        (f"Sheet {name}", n) for n, name in enumerate(("A1", "B1", "A2", "B2"), 1)
    ]
    grey, right, top = printout.picture(1, 2).convert("L"), (595.3 + 504) / 2, 63.4
    assert grey.getpixel((2 * right + 14, 2 * top)) < 80, "the north wall runs on past the cut"
    assert grey.getpixel((2 * right, 2 * top - 30)) < 160, "a cut mark"


@pytest.mark.parametrize(("paper", "margin"), [("a4", 6), ("letter", 14), ("letter", 25)])
def test_nothing_is_out_of_a_printers_reach(printed, paper, margin):
    parts = ["players-map", "battle-map", "room-tiles", "miniatures", "scale-test"]
    printout = printed(cellar(), parts, paper, margin=margin)
    for page in range(len(printout.pages)):
        grey = printout.picture(page).convert("L")
        left, top, right, bottom = grey.point(lambda shade: shade < 250).getbbox()
        assert min(left, top, grey.width - right, grey.height - bottom) >= 15
        assert f"Page {page + 1} of" in printout.pages[page]


@pytest.mark.parametrize("theme", ["ink", "blue"])
def test_ink_saver_saves_ink(printed, theme):
    def ink(saving):
        printout = printed(cellar().but(theme=theme), ["players-map"], ink_saver=saving)
        return 255 - np.array(printout.picture(0, 2).convert("L")).mean()

    assert ink(True) < 0.8 * ink(False)


def test_a_range_keeps_its_pages_numbers_and_bookmarks(printed):
    whole = printed(warren(2, 2), ["battle-map"])
    some = printed(warren(2, 2), ["battle-map"], pages="4-, 2")
    assert some.pages == [whole.pages[1], *whole.pages[3:]]
    assert some.bookmarks[0] == ("Sheet A1", 0)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("0", "no page 0"), ("3-9", "no page 9"), ("4-2", "backwards"), ("two", "not a page")],
)
def test_a_bad_range_is_explained(typed, cause):
    with pytest.raises(Refusal, match=cause):
        page_numbers(typed, 5)


def test_no_piece_is_a_single_square_if_that_costs_little_paper():
    floor = [*((x, y) for x in range(7) for y in range(8)), (7, 3)]
    plan = best_plan(floor, (7, 10), (10, 6), lambda: None)
    assert min(box.width * box.height for box in plan.cells.values()) > 2
