import pytest

from designer.formats.importers.sketch.reader import read_sketch
from designer.geometry.regions import region_at, room_at
from designer.model.errors import BadFile
from designer.model.grid import Box, Edge
from designer.model.placed import Place
from designer.model.terrain import Terrain, Wall
from designer.model.things import Chest, Door, Monster, Room, Stairs, Trap
from designer.rulesets import catalogue
from tests.formats.maps import opened


def level_of(text):
    return read_sketch(text).levels[0]


def test_an_indented_sketch_starts_at_its_first_map_character():
    dungeon = read_sketch("""
        TITLE: The Cellar
        Rules: Dungeoneer!
        party: fighter, ELF
        z = zombie
        @..~.^
          .z$
    """)
    [level] = dungeon.levels
    assert (dungeon.title, dungeon.party) == ("The Cellar", ("fighter", "elf"))
    assert dungeon.entrance == Place(level=level.id, at=(0, 0))
    assert level.lit
    assert level.floor_count() == 9
    assert level.terrain((3, 0)) is Terrain.WATER
    assert [level.all(kind)[0].at for kind in (Monster, Trap, Chest)] == [(3, 1), (5, 0), (4, 1)]
    ids = [level.id, *(thing.id for thing in level.things())]
    assert sorted(ids) == list(range(1, dungeon.next_id))


def test_a_door_is_on_its_north_or_west_edge_and_owns_its_square():
    level = level_of("""
        ..+..
        ..#..
        *###?
        .###.
    """)
    assert [(d.edge, d.recess, d.locked, d.secret) for d in level.all(Door)] == [
        (Edge(2, 0, "west"), (2, 0), False, False),
        (Edge(0, 2, "north"), (0, 2), True, False),
        (Edge(4, 2, "north"), (4, 2), False, True),
    ]


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        (".....\n#+++#\n.....", [Edge(x, 1, "north") for x in (1, 2, 3)]),
        ("@++.", [Edge(1, 0, "west"), Edge(2, 0, "west")]),
        ("+..", [Edge(1, 0, "west")]),
        (".+\n#.", [Edge(1, 0, "west")]),
    ],
)
def test_doors_in_awkward_places_still_bar_the_way(text, edges):
    assert [door.edge for door in level_of(text).all(Door)] == edges


def test_a_room_is_just_the_room():
    level = level_of("""
        #$#########
        @..#..###..
        ...+.......
        ...#..###..
    """)
    rooms = level.all(Room)
    assert [(room.number, len(region_at(level, room.at))) for room in rooms] == [
        (1, 10),
        (2, 6),
        (3, 6),
    ]
    assert [room.at for room in rooms] == [(1, 1), (4, 1), (9, 1)]
    assert room_at(level, (3, 2)) is None
    assert room_at(level, (7, 2)) is None
    assert dict(level.walls()) == {Edge(x, 2, "west"): Wall.OPENING for x in (4, 6, 9)}


def test_large_monsters_cover_their_letters_either_way_round():
    level = level_of("""
        D = Dragon
        O = Ogre
        DDD.DDDD.OOOO
        DDD.DDDD.OOOO
        ....DDDD.....
    """)
    assert [monster.box for monster in level.all(Monster)] == [
        Box(0, 0, 3, 2),
        Box(4, 0, 6, 3),
        Box(6, 0, 8, 3),
        Box(9, 0, 11, 2),
        Box(11, 0, 13, 2),
    ]


def test_levels_share_their_numbering_and_are_joined_by_stairs():
    dungeon = read_sketch("""
        g = Goblin
        G = Goblin
        s = Skeleton
        @g..>
        ..###
        >####
        level: Crypt
        <.Gs#
        ##..<
    """)
    upper, lower = dungeon.levels
    names = [catalogue(dungeon).name(monster) for _, monster in dungeon.all(Monster)]
    assert names == ["Goblin 1", "Goblin 2", "Skeleton"]
    assert [room.number for _, room in dungeon.all(Room)] == [1, 2]
    assert lower.name == "Crypt"
    assert [(s.way, s.facing, s.leads_to) for _, s in dungeon.all(Stairs)] == [
        ("down", "east", Place(level=lower.id, at=(0, 0))),
        ("down", "south", Place(level=lower.id, at=(4, 1))),
        ("up", "west", Place(level=upper.id, at=(4, 0))),
        ("up", "east", Place(level=upper.id, at=(0, 2))),
    ]


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("g = Gobiln\n@g", "line 1", "Did you mean Goblin?"),
        ("party: Fihgter\n@.", "line 1", "Did you mean Fighter?"),
        ("rules: dungeonere\n@.", "line 1", "Did you mean dungeoneer?"),
        ("heroes: Elf\n@.", "line 1", "no “heroes:” line"),
        ("#gob.orc#\n@.", "line 1, column 2", "“g” stands for no monster"),
        ("titel: A\n@.", "line 1", "Did you mean “title:”?"),
        ("\n  @.\n  .x", "line 3, column 4", "“x” stands for no monster"),
        ("g = Goblin\n@G", "line 2, column 2", "Did you mean “g”?"),
        ("@.%", "line 1, column 3", "not a map symbol"),
        ("@.\t.", "line 1, column 3", "a tab"),
        ("@;.;.\n.;..", "line 1, column 2", "only if it parts them all"),
        ("# # # #\n# @ . #\n# .. #\n# # # #", "line 3", "a gap or rock"),
        ("# # #\n@ . x", "line 2, column 5", "“x” stands for no monster"),
        ("title: One\nAnother\n@.", "line 2", "given already"),
        ("O = Ogre\n@OO\n.O.", "line 2, column 2", "Ogre covers 2×2"),
        ("@.@", "line 1, column 3", "already, at line 1, column 1"),
        ("...\n.+.\n...", "line 2, column 2", "across a passage"),
        ("g = Goblin\ng = Ogre\n@g", "line 2", "already, on line 1"),
        ("@.\nlevel: Deep", "line 2", "no map"),
        ("title: Nothing", "", "no map"),
        ("###", "", "all rock"),
        pytest.param("." * 1026, "line 1", "at most 1,025", id="wide"),
        pytest.param(".\n" * 1026, "line 1026", "at most 1,025", id="long"),
        pytest.param("level:\n.\n" * 101, "line 201", "at most 100 levels", id="deep"),
        pytest.param(("^" * 1000 + "\n") * 101, "", "100,000 things", id="crowded"),
    ],
)
def test_a_mistake_is_placed_and_explained(text, place, cause):
    with pytest.raises(BadFile) as refused:
        read_sketch(text, "cave.txt")
    assert (refused.value.file, refused.value.place) == ("cave.txt", place)
    assert cause in refused.value.cause


def test_the_twelve_room_sketch_has_twelve_rooms(shared):
    dungeon = read_sketch((shared / "sketches/delve.txt").read_text(encoding="utf-8"))
    assert [level.count(Room) for level in dungeon.levels] == [8, 4]
    assert sum(level.count(Monster) for level in dungeon.levels) == 15


ROWS = ("#####", "#@.g#", "  .$#", "#####")


@pytest.mark.parametrize("between", [";", ",", "|", "\t", " ", ", ", " | "])
@pytest.mark.parametrize("legend", ["g = Goblin", ""])
def test_squares_may_be_parted_and_a_title_may_be_plain(tmp_path, between, legend):
    rows = [row if legend else row.replace("g", ".") for row in ROWS]
    plain = read_sketch("\n".join(["title: Dad's Cellar, No. 2", legend, *rows]))
    lines = [line + between * 4 for line in ("Dad's Cellar, No. 2", "", legend)]
    assert opened(tmp_path, "\n".join([*lines, *map(between.join, rows)])).dungeon == plain


def test_the_heading_may_be_written_as_people_write():
    plain = read_sketch(
        "title: Pit\nparty: Fighter,Thief,Priest\ng=Goblin\nz=Zombie\nlevel: A\n@gz"
    )
    text = '# Pit\n"party: Fighter, Thief and Priest",,\ng = Goblin; z = Zombie\nlevel:,A\n"@",g,z'
    assert read_sketch(text) == plain


def test_a_first_row_of_monsters_is_no_title_and_spaces_may_still_be_rock():
    assert level_of("g = Goblin\nz = Zombie\ngzg\n@..").count(Monster) == 3
    assert level_of("@....\n. . .\n. . .\n. . .").bounds().width == 5


@pytest.mark.parametrize(
    "title", ["Dungeon #2", "Map v1.2", "[Level one]", "Quest 1: The Cellar", "My cellar\n======"]
)
def test_a_title_may_hold_symbols_or_be_underlined(tmp_path, title):
    sketch = "\ng = Goblin\n@.g"
    plain = read_sketch(f"title: {title.splitlines()[0]}{sketch}")
    assert opened(tmp_path, title + sketch).dungeon == plain


@pytest.mark.parametrize("top", ["Pit\nFor Sam\nMay 2024", "For Sam\nMay 2024\ntitle: Pit"])
def test_other_words_at_the_top_are_the_introduction(top):
    dungeon = read_sketch(f"{top}\n@..")
    assert (dungeon.title, dungeon.introduction) == ("Pit", "For Sam\nMay 2024")
