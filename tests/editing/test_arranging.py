import math

import pytest

from designer.editing import arranging, edges, floor, levels, links, things
from designer.editing.clip import Clip, Motion
from designer.editing.entries import embed, without_unused
from designer.editing.props import new_prop
from designer.editing.selection import Selection
from designer.geometry.cuts import true_outline
from designer.geometry.polygons import oval
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.grid import Box, Edge
from designer.model.terrain import Terrain, Wall
from designer.model.things import Door, Entrance, Monster, Prop, Stairs
from designer.rulesets import catalogue
from tests.editing.plots import LEVEL, keyed, monster, rooms, stocked, top, written


@pytest.fixture
def den():
    """Six by three, with a door in its east wall, a pool, a thin wall and some contents."""
    dungeon = written(rooms((0, 0, 6, 3)), 1, name="Den", notes="Smelly.")
    dungeon, _ = edges.add_door(dungeon, LEVEL, edges.DoorSite(Edge(6, 1, "west")), locked=True)
    dungeon = floor.paint(dungeon, LEVEL, [(5, 2)], Terrain.WATER)
    dungeon = edges.set_walls(dungeon, LEVEL, [Edge(4, 0, "west")], Wall.THIN)
    return stocked(
        dungeon, monster("goblin", (3, 1)), new_prop("bed", (1, 0)), Entrance(id=1, at=(2, 2))
    )


def whole(dungeon, square=(2, 1)):
    return Selection.region(top(dungeon), square)


def only(dungeon, kind):
    ((_, thing),) = dungeon.all(kind)
    return thing


def test_a_room_moves_with_everything_in_it(den):
    moved, selection = arranging.move(den, LEVEL, whole(den), Motion(shift=(-20, 17)))
    assert set(top(moved).floor()) == selection.squares == set(Box(-20, 17, -14, 20).squares())
    assert only(moved, Monster).at == (-17, 18)
    assert only(moved, Door).edge == Edge(-14, 18, "west")
    assert list(top(moved).walls()) == [(Edge(-16, 17, "west"), Wall.THIN)]
    assert top(moved).terrain((-15, 19)) is Terrain.WATER
    assert keyed(moved)[0].notes == "Smelly."


def test_a_quarter_turn_turns_the_contents_too(den):
    turned, _ = arranging.move(den, LEVEL, whole(den), Motion.turn(Box(0, 0, 6, 3)))
    assert top(turned).bounds() == Box(1, -1, 4, 5)
    assert only(turned, Door).edge == Edge(2, 5, "north")
    assert (only(turned, Prop).facing, only(turned, Prop).box) == ("west", Box(2, 0, 4, 1))


@pytest.mark.parametrize(
    ("motion", "times"),
    [
        (Motion.turn, 4),
        (lambda box: Motion.turn(box, clockwise=False), 4),
        (lambda box: Motion.flip(box, left_to_right=True), 2),
        (lambda box: Motion.flip(box, left_to_right=False), 2),
    ],
)
def test_turns_and_flips_come_back_to_the_start(den, motion, times):
    dungeon, selection = den, whole(den)
    for done in range(1, times + 1):
        box = Box.around(selection.squares)
        dungeon, selection = arranging.move(dungeon, LEVEL, selection, motion(box))
        assert (dungeon == den) == (done == times)


def test_a_room_is_not_dropped_on_another_or_off_the_map(den):
    den = floor.draw_room(den, LEVEL, Box(10, 0, 13, 3))
    with pytest.raises(Refusal, match="overlap room 2"):
        arranging.move(den, LEVEL, whole(den), Motion(shift=(6, 0)))
    with pytest.raises(Refusal, match="off the edge"):
        arranging.move(den, LEVEL, whole(den), Motion(shift=(0, 1023)))


def test_a_room_pushed_against_another_is_walled_from_it_but_for_its_door(den):
    den = floor.draw_room(den, LEVEL, Box(10, 0, 13, 3))
    moved, _ = arranging.move(den, LEVEL, whole(den), Motion(shift=(4, 0)))
    barriers = [top(moved).barrier(Edge(10, y, "west")) for y in range(3)]
    assert barriers == [Wall.THIN, only(moved, Door), Wall.THIN]
    assert len(keyed(moved)) == 2


def test_a_copy_has_numbers_of_its_own_and_no_second_entrance(den):
    copied, selection = arranging.duplicate(den, LEVEL, whole(den))
    assert [(room.number, room.name) for room in keyed(copied)] == [(1, "Den"), (2, "Den")]
    assert [catalogue(copied).name(m) for _, m in copied.all(Monster)] == ["Goblin 1", "Goblin 2"]
    assert only(copied, Entrance).at == (2, 2)
    assert len({thing.id for thing in top(copied).things()}) == 9
    assert selection.squares.isdisjoint(top(den).floor())


def test_a_room_cut_to_another_level_is_still_itself(den):
    den = levels.add_level(den, 1)
    clip = Clip.of(den, LEVEL, whole(den))
    pasted, _ = arranging.paste(
        arranging.delete(den, LEVEL, whole(den)), den.levels[1].id, clip, (0, 0)
    )
    assert pasted.levels[0].chunks == {}
    assert pasted.levels[1].chunks == top(den).chunks


def test_a_round_room_keeps_its_circle():
    dungeon = floor.draw_room(Dungeon(), LEVEL, oval(Box(0, 0, 5, 5)))
    moved, _ = arranging.move(dungeon, LEVEL, whole(dungeon), Motion(shift=(2, 1)))
    outline = true_outline(top(moved), list(top(moved).floor()))
    assert {round(math.dist(corner, (4.5, 3.5)), 1) for corner in outline[0]} == {2.5}


def test_a_link_follows_the_stairs_that_it_leads_to(den):
    den, down = things.add(den, LEVEL, Stairs(id=1, at=(0, 2)))
    den = links.add_far_end(den, LEVEL, down)
    moved, _ = arranging.move(den, LEVEL, whole(den), Motion(shift=(10, 0)))
    assert moved.levels[1].all(Stairs)[0].leads_to.at == (10, 2)


def test_a_marquee_takes_whole_rooms_but_only_the_things_of_part_of_one(den):
    assert Selection.within(top(den), Box(3, 1, 5, 2)) == Selection(
        frozenset([only(den, Monster).id])
    )
    assert len(Selection.within(top(den), Box(-5, -5, 50, 50)).squares) == 18


def test_a_pasted_monster_brings_its_own_kind_to_another_dungeon():
    rat = catalogue(Dungeon()).library.get("monster", "goblin").but(id="rat", name="Rat")
    source = stocked(embed(rooms((0, 0, 3, 3)), [rat], {}), monster("rat", (1, 1)))
    pasted, _ = arranging.paste(Dungeon(), LEVEL, Clip.of(source, LEVEL, whole(source)), (5, 5))
    assert catalogue(pasted).name(only(pasted, Monster)) == "Rat"
    assert without_unused(pasted).entries == (rat,)
    assert without_unused(things.remove(pasted, LEVEL, [only(pasted, Monster)])).entries == ()
