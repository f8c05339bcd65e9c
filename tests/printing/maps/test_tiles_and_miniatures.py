import math
import re
from collections import Counter
from random import Random

import pytest

from designer.formats.importers.sketch.reader import read_sketch
from designer.geometry.cuts import with_curve
from designer.geometry.known import PlayersMap
from designer.geometry.pieces import Cutter, joined, parted
from designer.model.dungeon import Dungeon
from designer.model.grid import Box
from designer.model.level import Level
from designer.model.party import Member, Party
from designer.model.terrain import Circle, Terrain
from designer.model.things import Monster
from designer.printing.layout.packing import RIM, pack
from designer.rulesets import rulebooks
from tests.printing.dungeons import altered, cellar, warren


def test_every_floor_square_is_on_one_tile_that_fits_a_sheet():
    dungeon = read_sketch("\n".join(["@" + "." * 22 + "?..+.."] + ["." * 23] * 12))
    level = dungeon.levels[0]
    for evenly in (True, False):
        pieces = Cutter(level, PlayersMap(dungeon)).pieces()
        parts = [part for piece in pieces for part in parted(piece.cover, 7, 10, evenly=evenly)]
        assert Counter(square for part in parts for square in part) == Counter(level.floor())
        for box in map(Box.around, parts):
            assert min(box.width, box.height) <= 7
            assert max(box.width, box.height) <= 10


def test_packed_shapes_keep_their_rims_apart_and_on_the_sheet():
    random, taken = Random(1), Counter()
    scattered = ([s for s in Box(0, 0, 7, 9).squares() if random.random() < 0.5] for _ in range(9))
    shapes = [group for squares in scattered for group in joined(squares)]
    for shape, spot in zip(shapes, pack(shapes, 7.4, 9.7, lambda: None), strict=True):
        for _ in range(spot.turns):
            shape = {(-y, x) for x, y in shape}
        box = Box.around(shape)
        corners = [(spot.x - RIM + x - box.left, spot.y - RIM + y - box.top) for x, y in shape]
        thirds = {
            t for x, y in corners for t in Box.at((round(3 * x), round(3 * y)), (4, 4)).squares()
        }
        assert all(map(Box(0, 0, 22, 29).holds, thirds))
        taken.update((spot.sheet, third) for third in thirds)
    assert max(taken.values()) == 1


def test_a_bent_passage_wraps_round_a_room():
    bend = {(x, 0) for x in range(7)} | {(0, y) for y in range(9)}
    spots = pack([bend, set(Box(0, 0, 5, 7).squares())], 7.4, 9.7, lambda: None)
    assert [spot.sheet for spot in spots] == [0, 0]


def test_a_round_room_is_round_on_the_plan(printed):
    circle = Circle(at=(0, 0), across=7)
    floor = dict.fromkeys(circle.squares(), Terrain.FLOOR)
    dungeon = Dungeon(levels=(with_curve(Level(id=1).changed(terrain=floor), circle),), next_id=2)
    page = printed(dungeon, ["room-tiles"]).picture().convert("L")
    ink = page.crop((0, 135, page.width, 500)).point(lambda shade: shade < 200)
    ink = ink.crop(ink.getbbox())
    middle, squares = (ink.width / 2, ink.height / 2), Box(0, 0, *ink.size).squares()
    radii = [r for at in squares if ink.getpixel(at) and (r := math.dist(at, middle)) > 20]
    assert min(radii) > 0.95 * max(radii)


def test_secret_rooms_have_tiles_and_the_plan_names_them_all(printed):
    printout = printed(read_sketch("@..#...#...\n...+...?...\n...#...#..."), ["room-tiles"])
    assert "5 tiles on 1 sheet" in printout.pages[0]
    assert "Shaded tiles are secret" in printout.pages[0]
    for page in printout.document:
        assert {"2", "3", "P1", "P2"} <= set(
            re.findall(r"P?\d", page.get_textpage().get_text_range())
        )


def test_a_tile_gives_away_no_secret_beside_it_or_on_it():
    def first_tile(sketch):
        dungeon = read_sketch(sketch)
        cutter = Cutter(dungeon.levels[0], PlayersMap(dungeon))
        piece = next(piece for piece in cutter.pieces() if not piece.secret)
        alone = cutter.alone(piece, piece.cover)
        return set(alone.floor()), list(alone.walls()), [t.type for t in alone.things()]

    secretive = "g = Goblin\n@..#...\n.g^?...\n...#...\n#?#\n...\n..."
    assert first_tile(secretive) == first_tile("@..\n...\n...")


def test_figures_are_numbered_as_in_the_roster(printed):
    dungeon = warren(4, 3)
    roster, figures = (printed(dungeon, [part]).text for part in ("roster", "miniatures"))
    names = re.findall(r"Goblin \d+\b(?! gold)", roster)
    assert len(names) == 12
    assert Counter(re.findall(r"Goblin \d+", figures)) == Counter(names * 2)


def test_markers_and_spare_zombies_follow_the_dungeon(printed):
    text = printed(cellar(), ["miniatures"], figures="tokens").text
    counts = [text.count(name) for name in ("Door", "Secret door", "Chest", "Trap", "Zombie")]
    assert counts == [2, 1, 1, 1, 1]
    fighter = Party(members=(Member(name="<b>Bo&", entry="fighter"),))
    crypt = read_sketch("n = Necromancer\n@..\n..n")
    text = printed(crypt, ["miniatures"], figures="tokens", party=fighter).text
    assert (text.count("Zombie Spare"), text.count("<b>Bo&"), text.count("Wizard")) == (4, 1, 0)
    assert "Zombie" not in printed(cellar(), ["miniatures"], party=fighter).text


def test_flat_tokens_have_their_true_footprint(printed):
    page = printed(cellar(), ["miniatures"], figures="tokens").document[0]
    boxes = (each.get_bounds() for each in page.get_objects())
    sizes = {
        (round(right - left - 1), round(top - bottom - 1)) for left, bottom, right, top in boxes
    }
    assert {(72, 72), (144, 144)} <= sizes


def test_a_figure_too_large_for_the_paper_says_so(printed):
    printout = printed(altered(cellar(), Monster, -1, size=(8, 8)), ["miniatures"])
    assert printout.result.warnings == (
        "Goblin is too large for the paper, so its token is smaller than it is.",
    )


@pytest.mark.parametrize("game", rulebooks(), ids=lambda game: game.id)
def test_every_game_has_figures_for_its_usual_party(printed, game):
    printout = printed(read_sketch(f"rules: {game.id}\n@..\n..$"), ["miniatures"], figures="tokens")
    assert printout.text.count("Chest") == 1
    for kind in game.usual_party:
        assert game.library.get("hero", kind).name[:8] in printout.text
