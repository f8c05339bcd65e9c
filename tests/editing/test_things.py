import pytest

from designer.editing import arranging, edges, floor, levels, links, things
from designer.editing.props import new_prop
from designer.editing.selection import Selection
from designer.model.errors import Refusal
from designer.model.grid import Edge
from designer.model.placed import Place
from designer.model.terrain import Terrain, Wall
from designer.model.things import Door, Entrance, Monster, Stairs
from designer.rulesets import catalogue
from tests.editing.plots import LEVEL, keyed, monster, rooms, stocked, top


def names(dungeon):
    return [catalogue(dungeon).name(each) for _, each in dungeon.all(Monster)]


def door_at(dungeon, x, y):
    return edges.add_door(dungeon, LEVEL, edges.door_site(top(dungeon), x, y))


def test_monsters_are_numbered_only_when_there_are_several():
    one = stocked(rooms((0, 0, 6, 6)), monster("goblin", (1, 1)), monster("zombie", (1, 2)))
    assert names(one) == ["Goblin", "Zombie"]
    two = stocked(one, monster("goblin", (2, 1)))
    assert names(two) == ["Goblin 1", "Zombie", "Goblin 2"]
    assert names(things.remove(two, LEVEL, top(two).things_at((1, 1)))) == ["Zombie", "Goblin"]


def test_numbers_that_were_undone_or_are_in_another_dungeon_are_free():
    one = stocked(rooms((0, 0, 6, 6)), monster("goblin", (1, 1)))
    stocked(one, *(monster("goblin", (x, 2)) for x in range(4)))
    assert names(stocked(one, monster("goblin", (2, 1)))) == ["Goblin 1", "Goblin 2"]
    assert names(stocked(rooms((20, 0, 26, 6)), monster("goblin", (21, 1)))) == ["Goblin"]


@pytest.mark.parametrize(
    ("draft", "why"),
    [
        (monster("goblin", (9, 9)), "needs floor"),
        (monster("ogre", (5, 0), (2, 2)), "2×2 squares"),
        (monster("ogre", (2, 0), (2, 2)), "straddle"),
        (monster("goblin", (1, 2)), "pillar"),
        (monster("goblin", (4, 2)), "chasm"),
    ],
)
def test_a_monster_is_refused_where_it_cannot_stand(draft, why):
    dungeon = stocked(rooms((0, 0, 3, 3), (3, 0, 6, 3)), new_prop("pillar", (1, 2)))
    with pytest.raises(Refusal, match=why):
        stocked(floor.paint(dungeon, LEVEL, [(4, 2)], Terrain.CHASM), draft)


def test_a_second_entrance_takes_the_place_of_the_first():
    dungeon = stocked(rooms((0, 0, 4, 4)), Entrance(id=1, at=(1, 1)), Entrance(id=1, at=(2, 2)))
    assert [entrance.at for _, entrance in dungeon.all(Entrance)] == [(2, 2)]


@pytest.mark.parametrize("thickness", [1, 2, 3])
def test_a_door_digs_through_a_thick_wall(thickness):
    dungeon, door = door_at(rooms((0, 0, 3, 3), (3 + thickness, 0, 9, 3)), 2.8, 1.5)
    assert door.edge == Edge(3, 1, "west")
    assert all(top(dungeon).is_floor((x, 1)) for x in range(9))
    assert door.recess == ((3, 1) if thickness == 1 else None)
    assert len(keyed(dungeon)) == 2


def test_a_door_snaps_to_the_doorway_rather_than_the_open_floor():
    dungeon = floor.paint(rooms((0, 0, 5, 5)), LEVEL, [(5, 2), (6, 2), (7, 2)], Terrain.FLOOR)
    assert door_at(dungeon, 4.2, 2.4)[1].edge == Edge(5, 2, "west")
    assert edges.door_site(top(dungeon), 20, 20) is None


def test_removing_a_door_mends_its_wall():
    dungeon, door = door_at(rooms((0, 0, 3, 3), (3, 0, 6, 3)), 3, 1.5)
    dungeon = things.remove(dungeon, LEVEL, [door])
    assert top(dungeon).barrier(door.edge) is Wall.THIN
    assert list(dungeon.all(Door)) == []


def test_turning_a_bed_turns_its_footprint():
    assert things.with_field(new_prop("bed", (0, 0)), "facing", "east").size == (2, 1)


def two_levels():
    dungeon, down = things.add(rooms((0, 0, 4, 4)), LEVEL, Stairs(id=1, at=(4, 1), facing="east"))
    return links.add_far_end(dungeon, LEVEL, down)


def test_stairs_dig_their_floor_and_continue_to_a_new_level():
    dungeon = two_levels()
    (upper, down), (lower, up) = dungeon.all(Stairs)
    assert upper.is_floor((4, 1))
    assert lower.is_floor((4, 1))
    assert (down.leads_to, up.leads_to) == (
        Place(level=lower.id, at=(4, 1)),
        Place(level=LEVEL, at=(4, 1)),
    )
    assert (up.way, up.facing) == ("up", "west")


def test_links_survive_reordering_and_end_with_their_level():
    dungeon = two_levels()
    lower = dungeon.levels[1].id
    swapped = levels.move_level(dungeon, lower, 0)
    assert [level.id for level in swapped.levels] == [lower, LEVEL]
    assert all(stairs.leads_to for _, stairs in swapped.all(Stairs))
    assert [s.leads_to for _, s in levels.delete_level(dungeon, lower).all(Stairs)] == [None]


def test_deleting_stairs_unlinks_their_other_end():
    dungeon = two_levels()
    _, down = next(dungeon.all(Stairs))
    dungeon = arranging.delete(dungeon, LEVEL, Selection(frozenset([down.id])))
    assert [stairs.leads_to for _, stairs in dungeon.all(Stairs)] == [None]


def test_there_are_from_one_to_a_hundred_levels():
    dungeon = rooms()
    with pytest.raises(Refusal, match="at least one"):
        levels.delete_level(dungeon, LEVEL)
    for _ in range(99):
        dungeon = levels.add_level(dungeon, 0)
    with pytest.raises(Refusal, match="at most 100"):
        levels.add_level(dungeon, 0)


def test_a_monster_with_a_name_gives_up_its_number():
    dungeon = stocked(rooms((0, 0, 6, 6)), monster("goblin", (1, 1)), monster("goblin", (2, 1)))
    chief = things.with_field(top(dungeon).all(Monster)[0], "name", "Chief")
    dungeon = stocked(things.revise(dungeon, LEVEL, [chief]), monster("goblin", (3, 1)))
    assert names(dungeon) == ["Chief", "Goblin 1", "Goblin 2"]
