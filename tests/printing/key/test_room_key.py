import re

import pytest

from designer.editing import corridors
from designer.editing.props import new_prop
from designer.formats.importers.sketch.reader import read_sketch
from designer.model.events import Event
from designer.model.goals import Goal
from designer.model.grid import Edge
from designer.model.placed import Place
from designer.model.terrain import Terrain, Wall
from designer.model.things import Chest, Door, Monster, Prop, Room, Stairs, Trap, Treasure
from designer.printing.key.wording import number_ranges
from designer.text import counted_name
from tests.editing.plots import LEVEL, brushed, meadow, rooms, stocked
from tests.engine.scenes import edited
from tests.printing.dungeons import altered, cellar, warren, with_thing


def test_the_key_begins_under_the_map(printed):
    page = printed(cellar().but(introduction="Rats, they said.")).pages[0]
    assert page.index("North") < page.index("Rats, they said.") < page.index("The way in")


def test_a_room_has_its_monsters_traps_and_exits(printed):
    text = printed(cellar(), ["key"]).text
    assert "2 Goblins (nos. 1–2): A +1, D +2, Mg +1, Mv +1, T 2. Spear. Sneak." in text
    assert "EAST Door, then a passage to room 2 (locked door)." in text
    assert "In the east passage: Simple trap (Attack +2, Disarm over 4)." in text
    assert (
        "WEST Locked door, then a passage to room 1 (door). Wooden (Strength 6). "
        "Ordinary lock (Pick over 5). On the way is a trap (see room 1)."
    ) in text
    assert "EAST Secret door to room 3." in text and "WEST Secret door to room 2." in text


def test_treasure_keys_and_the_goal_are_spelled_out(printed):
    loot = Treasure(gold=1200, items=("magic-shield",), keys=("Brass key",))
    dungeon = altered(cellar(), Chest, treasure=loot, locked=True, key="Tin")
    chest = next(dungeon.all(Chest))[1]
    text = printed(dungeon.but(goals=[Goal(kind="fetch", target=chest.id)]), ["key"]).text
    assert "with 1,200 gold, a Magic Shield and the Brass key." in text
    assert "The key “Tin” opens it." in text
    assert "Bring out the treasure of the chest in room 3" in text


def test_no_note_is_dropped_wherever_its_thing_stands(printed):
    dungeon = cellar()
    for kind in (Door, Trap, Chest, Monster, Room):
        dungeon = altered(dungeon, kind, notes=f"About the {kind.__name__}.")
    dungeon = with_thing(dungeon, Prop, at=(9, 2), kind="statue", notes="In a passage.")
    dungeon = with_thing(dungeon, Door, at=(10, 2), side="west", notes="Midway.")
    dungeon = with_thing(dungeon, Monster, at=(8, 4), notes="Walled up.")
    dungeon = with_thing(dungeon, Room, at=(9, 4), number=9, notes="In the rock.")
    text = printed(dungeon, ["key"]).text
    for _, thing in (
        found for kind in (Door, Trap, Chest, Monster, Room, Prop) for found in dungeon.all(kind)
    ):
        assert thing.notes in text
    assert "Outside the rooms" in text


def test_a_passage_that_comes_back_says_so(printed):
    text = printed(read_sketch("...+.\n...#.\n...+."), ["key"]).text
    for which in ("northern", "southern"):
        assert f"EAST Door (the {which} one), then a passage to this room again." in text


def test_stairs_say_where_they_come_out(printed):
    dungeon = read_sketch("@..\n..>\nlevel: Deep\n<.+..\n###..")
    text = printed(dungeon, ["key"]).text
    assert "Stairs down to the passage west of room 2 on level 2." in text
    assert "In the west passage: Stairs up to room 1 on level 1." in text


def test_stairs_that_run_out_of_a_room_are_no_dead_end(printed):
    dungeon = altered(read_sketch("@...\n..>.\n##.\n##.\nlevel: Deep\n<."), Stairs, size=(1, 3))
    level = dungeon.levels[0].changed(walls={Edge(2, 2, "north"): Wall.OPENING})
    assert "SOUTH Passage to stairs down." in printed(dungeon.with_level(level), ["key"]).text


@pytest.mark.parametrize("field", ["notes", "read_aloud"])
def test_a_text_many_pages_long_flows_on(printed, field):
    words = [f"w{n}" for n in range(3000)]
    pdf = printed(altered(cellar(), Room, **{field: " ".join(words)}))
    assert re.findall(r"\bw\d+", pdf.text) == words
    assert "Room 1, continued" in pdf.pages[2]
    assert not pdf.strays_into_margins()


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_room_never_needs_a_page_turned(printed, paper):
    dungeon = warren(4, 3)
    for n in range(12):
        notes = f"Start{n}. {'Dust lies thick here. ' * (n * 37 % 150)} End{n}."
        dungeon = altered(dungeon, Room, n, notes=notes)
    pages = printed(dungeon, ["map", "key"], paper).pages
    for n in range(12):
        assert sum(f"Start{n}." in page and f"End{n}." in page for page in pages) == 1


def test_counting_in_words():
    names = ("Mummy", "Dwarf", "Lich", "Shaman", "Lizardman", "Eye of Doom", "Гоблин")
    assert [counted_name(2, name)[2:] for name in names] == [
        "Mummies", "Dwarves", "Liches", "Shamans", "Lizardmen", "Eyes of Doom", "× Гоблин",
    ]  # fmt: skip
    assert number_ranges([7, 1, 3, 2]) == "1–3, 7"


def test_an_event_is_keyed_and_the_legend_explains_it_and_the_badges(printed):
    dungeon = cellar()
    event = Event(
        id=dungeon.next_id,
        at=dungeon.entrance.at,
        name="bench",
        when="examine",
        check="roll",
        success_text="A <b>note</b>.",
        failure=[{"do": "harm"}],
    )
    dungeon = edited(dungeon, put=[event, dungeon.levels[0].all(Monster)[0].but(stance="sleep")])
    key, legend = printed(dungeon, ["key"]).text, printed(dungeon, ["map"]).text
    assert "Bench. When examined, the hero rolls Magic over 5." in key
    assert "Success: “A <b>note</b>.” Failure hurts the hero (Attack +2" in key
    assert "Event" in legend and "Asleep" in legend and "In ambush" not in legend


def test_one_way_doors_and_teleport_circles_say_where_they_lead(printed):
    gate = Door(id=90, at=(4, 1), side="west", width=2, one_way=True).pointing((1, 0))
    circle = Stairs(id=91, at=(6, 2), style="teleport", leads_to=Place(level=1, at=(1, 1)))
    dungeon = edited(rooms((0, 0, 4, 4), (4, 0, 8, 4)), put=[gate, circle])
    text = printed(dungeon, ["key"]).text
    assert text.count("One-way door") == 2
    assert "EAST One-way door, out only, to room 2." in text
    assert "WEST One-way door, in only, to room 1." in text
    assert "Teleport circle to room 1." in text


def test_a_named_prop_has_a_line_and_heaps_are_not_counted(printed):
    dungeon = with_thing(cellar(), Prop, at=(9, 2), kind="throne", name="The Seat <of> Woe")
    for x in (7, 8):
        dungeon = with_thing(dungeon, Prop, at=(x, 2), kind="bones")
    text = printed(dungeon, ["key"]).text
    assert "The Seat <of> Woe (throne)." in text
    assert "bones." in text and "2 bones" not in text


def test_the_key_tells_of_the_ground(printed):
    dungeon = brushed(meadow(0, 0, 6, 6), Terrain.DEEP_WATER, 2, 0, 4, 6)
    text = printed(brushed(dungeon, Terrain.BRIDGE, 0, 2, 6, 3)).text
    assert "Ground: deep water (too deep to wade) and a bridge; open to the sky." in text
    assert "Ground" not in printed(rooms((0, 0, 4, 4))).text


def test_props_of_one_kind_are_counted_in_plain_english(printed):
    props = (
        new_prop(kind, (x, y))
        for x, kind in ((1, "broken-column"), (3, "sarcophagus"))
        for y in (1, 4)
    )
    text = printed(stocked(rooms((0, 0, 8, 8)), *props), ["key"]).text
    assert "2 broken columns and 2 sarcophagi." in text


def test_a_wide_passage_that_meets_a_step_in_the_wall_is_one_exit(printed):
    dungeon = rooms((0, 0, 8, 3), (0, 8, 8, 12), (4, 7, 8, 10))
    dungeon = corridors.join(dungeon, LEVEL, corridors.line((3, 1), (3, 9)), width=2)
    assert printed(dungeon, ["key"]).text.count("Passage to room 1") == 1
