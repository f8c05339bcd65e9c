"""The players' map must be that of a dungeon that never had the secrets."""

from designer.drawing.png import level_png
from designer.editing import things
from designer.editing.props import new_prop
from designer.formats.importers.sketch.reader import read_sketch
from designer.formats.native.dungeon_file import dungeon_bytes
from designer.geometry.known import PlayersMap, as_known, glimpses, known_level
from designer.model.grid import Box, Edge
from designer.model.level import Level
from designer.model.terrain import Wall
from designer.model.things import Chest, Door, Label, Room, Stairs
from tests.editing.plots import stocked


def pictures(dungeon):
    known = as_known(dungeon)
    return [level_png(known, level.id, 16) for level in known.levels]


def marked_hidden(dungeon, kind, index=0):
    level, thing = list(dungeon.all(kind))[index]
    return things.revise(dungeon, level.id, [thing.but(hidden=True)])


def test_it_matches_a_sketch_typed_without_the_secrets(qapp):
    secretive = read_sketch("""
        g = Goblin
        ################
        #@..#...#......#
        #.^.*.g.?..$...#
        #...#...#....>.#
        ##?#############
        #...############
        level: Below
        #<..#
        #...#
    """)
    plain = read_sketch("""
        #########
        #@..#...#
        #...+...#
        #...#...#
        #########
    """)
    assert pictures(secretive) == pictures(plain)
    assert pictures(plain) != [level_png(plain, plain.levels[0].id, 16)]


def test_a_secret_door_between_known_rooms_is_rock_from_both_sides(qapp):
    secretive = read_sketch("#@.#..#\n#..?..#\n#..+..#")
    assert pictures(secretive) == pictures(read_sketch("#@.#..#\n#..#..#\n#..+..#"))


def test_a_secret_door_in_a_thin_wall_is_wall():
    dungeon = read_sketch("#@.#..#\n#..?..#\n#..+..#")
    _, door = next(pair for pair in dungeon.all(Door) if pair[1].secret)
    dungeon = things.revise(dungeon, 1, [door.but(recess=None)])
    assert as_known(dungeon).levels[0].barrier(door.edge) == "wall"


def test_a_found_door_shows_what_lies_behind_it():
    dungeon = read_sketch("#@.#..#\n#..?..#")
    ((_, door),) = dungeon.all(Door)
    assert as_known(dungeon).levels[0].floor_count() == 4
    assert as_known(dungeon, {door.id}).levels[0].floor_count() == 9


def test_a_tapestry_hides_its_alcove(qapp):
    tapestry = new_prop("tapestry", (2, 1))
    alcove = stocked(read_sketch("@..##\n...$#\n...##"), tapestry.but(conceals=True))
    assert pictures(alcove) == pictures(stocked(read_sketch("@..\n...\n..."), tapestry))


def test_a_hidden_room_takes_with_it_what_lies_beyond():
    dungeon = marked_hidden(read_sketch("@.#..#..\n..+..+.."), Room, 1)
    assert as_known(dungeon).levels[0].bounds().right <= 3


def test_hidden_stairs_hide_the_level_below():
    dungeon = read_sketch("@.>\n...\nlevel: Below\n<..\n...")
    assert len(as_known(dungeon).levels) == 2
    assert len(as_known(marked_hidden(dungeon, Stairs)).levels) == 1


def test_a_tapestry_across_a_doorway_hangs_on_wall_even_between_known_rooms():
    tapestry = new_prop("tapestry", (2, 0)).but(facing="west", conceals=True)
    known = as_known(stocked(read_sketch("@....\n..#..\n....."), tapestry))
    assert list(known.levels[0].walls()) == [((3, 0, "west"), "wall")]


def test_a_room_that_nothing_leads_to_is_left_off_with_advice():
    players = PlayersMap(read_sketch("@.#..\n..#.."))
    assert players.dungeon.levels[0].floor_count() == 4
    assert "Nothing leads from the entrance to room 2 on level 1" in players.advice()
    assert PlayersMap(read_sketch("@.#..\n..?..")).advice() == ""


def test_with_no_entrance_all_is_shown_unless_something_is_secret():
    assert as_known(read_sketch("..#..\n..+..")).levels[0].floor_count() == 9
    players = PlayersMap(read_sketch("level: Vault\n..#..\n..?.."))
    assert players.dungeon.levels == (Level(id=1),)
    assert "Add an entrance" in players.advice()


def test_a_window_shows_the_square_behind_it_and_leads_nowhere():
    dungeon = read_sketch("@..$+.>\n....#..\nlevel: Crypt\n<.\n..")
    walls = {Edge(2, 0, "west"): Wall.WINDOW, Edge(2, 1, "west"): Wall.THIN}
    (level,) = as_known(dungeon.with_level(dungeon.levels[0].changed(walls=walls))).levels
    assert set(level.floor()) == {(0, 0), (1, 0), (0, 1), (1, 1), (2, 0)}
    assert [thing.type for thing in level.things()] == ["entrance"]
    assert list(level.walls()) == [(Edge(2, 0, "west"), Wall.WINDOW)]


def test_a_level_grows_as_it_is_seen_and_as_its_secrets_are_found():
    dungeon = read_sketch("@.#..\n..?.$")
    (whole,), ((_, door),) = dungeon.levels, dungeon.all(Door)

    def grown(level, seen, found):
        return known_level(whole, seen, found, glimpses(whole, seen, found), level)

    hall, everywhere = set(Box(0, 0, 2, 2).squares()), set(whole.floor())
    level = grown(None, hall, set())
    assert set(level.floor()) == hall
    level = grown(level, {(1, 1)}, {door.id})
    assert set(level.floor()) == hall | {(2, 1)}
    assert grown(level, everywhere - hall, {door.id}) == grown(None, everywhere, {door.id})


def test_no_private_word_is_left_in_the_copy():
    dungeon = stocked(
        read_sketch("@...\n...."),
        Chest(id=1, at=(1, 1), locked=True, key="PRIVATE", trapped=True, notes="PRIVATE"),
        Label(id=1, at=(2, 1), text="PRIVATE", hidden=True),
        Label(id=1, at=(3, 1), text="Signpost"),
    )
    ((_, room),) = dungeon.all(Room)
    dungeon = things.revise(dungeon, 1, [room.but(name="PRIVATE", notes="PRIVATE")])
    copy = dungeon_bytes(as_known(dungeon)).decode()
    assert "Signpost" in copy
    assert not any(word in copy for word in ("PRIVATE", "locked", "trapped"))


def test_a_label_beside_a_secret_room_is_secret_too():
    labels = (Label(id=1, at=(x, -2), text=text) for x, text in ((0, "Hall"), (6, "Vault")))
    dungeon = stocked(read_sketch("@..#...\n...?..."), *labels)
    assert [label.text for _, label in as_known(dungeon).all(Label)] == ["Hall"]
