"""Sketches drawn in other people's ways: spaces for floor, numbers, legends and empty rows."""

from textwrap import dedent

import pytest

from designer.formats import open_dungeon
from designer.formats.importers.sketch.reader import read_sketch
from designer.geometry.regions import room_at
from designer.model.errors import BadFile
from designer.model.terrain import Terrain
from designer.model.things import Room
from tests.formats.maps import opened

MAP = """\
#########
#@..#.g.#
#...+..$#
#########
"""


@pytest.mark.parametrize(
    "drawing",
    [
        MAP,
        # The spaces between the two towers are outside.
        """
        ####   ####
        #@.#   #..#
        #..#####.$#
        #..+...*..#
        ###########
        """,
        # Doorways in the outer wall: a gap, a door and the entrance.
        """
        ##.###+###
        #....#...#
        #....+...@
        ##########
        """,
        """
        #######
        ....$.#
        #######
        """,
        # A maze, most of whose rows alternate.
        """
        #######
        #@....#
        #.#.#.#
        #.#.#.#
        #.#.#.#
        #.#.#.#
        #.#.#$#
        #######
        """,
        # No corner stones.
        """
         ###
        #@..#
        #..>#
         ###
        level: Below
        #####
        #<..#
        #####
        """,
    ],
)
@pytest.mark.parametrize("between", ["", ","])
def test_spaces_within_walls_are_floor_where_there_are_no_full_stops(drawing, between):
    lines = dedent(drawing).replace(".", " ").splitlines()
    rows = [line if ":" in line else between.join(line) for line in lines]
    dotted = read_sketch("g = Goblin\n" + dedent(drawing))
    assert read_sketch("\n".join(["g = Goblin", *rows])) == dotted


def test_scenery_does_not_turn_spaces_to_rock():
    assert read_sketch("######\n#@ R #\n######\nKey:\nR rubble").levels[0].floor_count() == 4


def test_spaces_are_still_rock_beside_full_stops():
    assert read_sketch("#######\n#@.  .#\n#..  .#\n#######").levels[0].floor_count() == 6


@pytest.mark.parametrize("between", ["", ";"])
def test_a_number_is_floor_and_numbers_its_room(between):
    rows = [["12", ".", "#", ".", ".", "#", "1", "."], list("..+..+..")]
    if not between:
        rows[0][1] = ""
    [level] = read_sketch("\n".join(map(between.join, rows))).levels
    assert level.floor_count() == 14
    assert [room_at(level, (x, 1)).number for x in (0, 3, 6)] == [12, 2, 1]


def test_numbers_that_cannot_be_kept_are_reported(tmp_path):
    result = opened(tmp_path, "1..3\n...>\nlevel: Deep\n<.1\n...")
    assert [room.number for _, room in result.dungeon.all(Room)] == [1, 2]
    assert result.report == (
        "A second number in one room was left out (at 3, 0).",
        "A second room 1 became room 2 (at 2, 0).",
    )


@pytest.mark.parametrize(
    "legend",
    [
        "Legend:\n# wall\n. floor\n+ door\n@ start\n$ treasure\ng goblin",
        "KEY\n---\n# = Walls\n. = Floor\ng = Goblin\n^ = a pit trap",
        "Legend: # wall, . floor, + door, g = Goblin",
        "## Map key\n  # - solid rock    + - wooden door\n  g - Goblin",
        "Legend:,,\n#,wall,\ng,Goblin,",
        "Key:\n# Wall (stone)\n. Floor / path\nS statue\ng Goblin",
        "#: wall\ng: Goblin",
        "Symbols:\n# wall   . floor   + door\ng\tGoblin",
    ],
)
def test_a_legend_is_no_part_of_the_map(tmp_path, legend):
    plain = read_sketch(f"title: Den\ng = Goblin\n{MAP}")
    for text in (f"{MAP}{legend}", f"{MAP}\n{legend}\n", f"{legend}\n{MAP}"):
        result = opened(tmp_path, f"title: Den\n{text}")
        assert (result.dungeon, result.report) == (plain, ())


def test_a_legend_gives_marks_their_meaning(tmp_path):
    theirs = "XXXXXXX\nXE_D_*X\nX__XTSX\nXXXXX_X\nLegend:\nX wall\n_ floor\nE entrance\nD door\n"
    theirs += "* treasure\nT trap\nS secret door"
    assert opened(tmp_path, theirs).dungeon == read_sketch("#######\n#@.+.$#\n#..#^?#\n#####.#")


@pytest.mark.parametrize(
    ("meaning", "gap"),
    [("Lava", Terrain.LAVA), ("deep water", Terrain.DEEP_WATER), ("a chasm", Terrain.CHASM)],
)
def test_a_legend_names_ground(tmp_path, meaning, gap):
    legend = f"~ = {meaning}\nB = Bridge\nL = Ledge\ns = steps\nd = dais\nv = grass\n"
    result = opened(tmp_path, legend + "v@v.~..LLL\nvvv.B.sL$L\n.d..~..LLL")
    level = result.dungeon.levels[0]
    assert result.report == ()
    assert [level.terrain((x, 1)) for x in (4, 6, 8)] == [
        Terrain.BRIDGE.over(gap),
        Terrain.STEPS,
        Terrain.LEDGE,
    ]
    assert [level.terrain(at) for at in ((4, 0), (1, 0), (1, 2))] == [
        gap,
        Terrain.GRASS,
        Terrain.DAIS,
    ]


def test_a_legend_names_rooms_and_what_it_cannot_give_is_reported(tmp_path):
    text = "1.+2~\n..#R.\nKey:\n1. Guard room\nRoom 2: Treasure\n~ slime\nR rubble\nBy Mum"
    result = opened(tmp_path, text + "\nlevel: Deep\n..")
    assert [room.name for _, room in result.dungeon.all(Room)] == ["Guard room", "Treasure"]
    assert [level.floor_count() for level in result.dungeon.levels] == [9, 2]
    assert result.report == (
        "Words in the legend that explain no mark were left out: line 8.",
        "The legend calls ~ “slime”. It came in as shallow water.",
        "The legend calls R “rubble”. It came in as floor.",
    )


@pytest.mark.parametrize("empty", [",,", '"","",""', " , , ", "", ",,\n,,"])
def test_an_empty_row_inside_a_spreadsheets_map_is_rock(empty):
    rock = "###\n" * len(empty.split("\n"))
    sheet = f"Cells,,\n{empty}\n@,.,.\n.,.,.\n{empty}\n.,.,$\n.,.,.\n{empty}\n"
    assert read_sketch(sheet) == read_sketch(f"Cells\n@..\n...\n{rock}..$\n...")
    assert read_sketch(sheet.replace(",", "\t")) == read_sketch(sheet)


def test_a_blank_line_inside_a_typed_map_is_skipped_and_reported(tmp_path):
    result = opened(tmp_path, "@.\n..\n\n..")
    assert result.dungeon == read_sketch("@.\n..\n..")
    assert result.report == ("A blank line inside the map was skipped. For rock, write #.",)


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("########\n#@  $#.#\n#    #.#\n########", "line 2, column 2", "cut off by spaces"),
        ("@111\n.101", "line 1, column 2", "a room’s, from 1 to 999"),
        ("@.0", "line 1, column 3", "a room’s, from 1 to 999"),
        ("1 = Goblin\n@.1", "line 1", "only a letter"),
        ("@.b\nLegend:\nb goblni", "line 3", "no monster called"),
        pytest.param("@" + "\n" * 400_000, "", "lines", id="endless"),
    ],
)
def test_what_could_be_read_two_ways_is_refused(text, place, cause):
    with pytest.raises(BadFile) as refused:
        read_sketch(text)
    assert refused.value.place == place
    assert cause in refused.value.cause


@pytest.mark.parametrize("top", ["", "sep=;\n"])
def test_a_spreadsheet_may_quote_every_cell_and_name_its_separator(top):
    table = [["", "title: Den", ""], ["@", ".", "g"], ["Key", "", ""], ["g", "Goblin", ""]]
    sheet = "\n".join(";".join(f'"{cell}"' for cell in row) for row in table)
    assert read_sketch(top + sheet) == read_sketch("title: Den\ng = Goblin\n@.g")


@pytest.mark.parametrize(
    "drawing", ["█████\n█@·$█\n█···█\n█████\n", "┌───┐\n│@ $│\n│   │\n└───┘\n"]
)
def test_blocks_and_box_lines_are_walls_with_no_legend(tmp_path, drawing):
    assert opened(tmp_path, drawing).dungeon == read_sketch("#####\n#@.$#\n#...#\n#####\n")


def test_a_blank_line_beside_a_wall_needs_no_remark(tmp_path):
    result = opened(tmp_path, "####\n#@.#\n####\n\n####\n#.$#\n####\n")
    assert (len(list(result.dungeon.levels[0].floor())), result.report) == (4, ())


@pytest.mark.parametrize(
    ("typed", "usual"),
    [
        ("+---+---+\n|@..|.g.|\n|...+..$|\n+---+---+", MAP),
        ("+---+---+\n|@  | g |\n|   +  $|\n+---+---+", MAP),
        ("---------\n|@..|.g.|\n|...+..$|\n---------", MAP),
        ("+---+\n|@..|\n+-+-+\n|ggg|\n+---+", "#####\n#@..#\n##+##\n#ggg#\n#####"),
        ("+---+\n|@..|\n|.#.|\n|...|\n+---+", "#####\n#@..#\n#.#.#\n#...#\n#####"),
        ("+-+-+\n|@  |\n+-+ +\n|   |\n+-+-+", "#####\n#@..#\n###.#\n#...#\n#####"),
        ("----  ----\n|@.+##...|\n|..|  |..|\n----  ----", "#\n#@.+.....#\n#..####..#"),
    ],
    ids=["corners", "spaces", "no corners", "door across", "pillar", "maze", "corridor"],
)
def test_walls_of_dashes_and_bars_are_rock(typed, usual):
    above = "The Half-Way Inn\n----------------\n\ng = Goblin\n"
    assert read_sketch(above + typed) == read_sketch(above + usual)


def test_a_frame_of_dashes_and_bars_is_a_map_unless_it_holds_words(tmp_path):
    (file := tmp_path / "map.txt").write_text("+---+\n|   |\n|   |\n+---+\n")
    assert open_dungeon(file).levels[0].floor_count() == 6
    file.write_text("+-------+\n| Bread |\n+-------+\n")
    with pytest.raises(BadFile, match="not a map"):
        open_dungeon(file)
