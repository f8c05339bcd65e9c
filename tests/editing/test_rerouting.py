import pytest

from designer.editing import edges, floor, levels, links, slanted, things
from designer.editing.clip import Motion
from designer.editing.props import new_prop
from designer.editing.reshaping.moving import corridor_at, move_rooms, shift_corridor
from designer.editing.selection import Selection
from designer.geometry.polygons import regular
from designer.model.errors import Refusal
from designer.model.grid import Box, Edge
from designer.model.terrain import Terrain, Wall
from designer.model.things import Door, Monster, Prop, Stairs, Trap
from tests.editing.halls import drawn, gaol, joined, monastery, temple
from tests.editing.joins import connections, contents, passages, problems, scrapes
from tests.editing.plots import LEVEL, keyed, monster, stocked, top

WEST, EAST = Box(0, 0, 5, 5), Box(12, 0, 17, 5)


def pair(**corridor):
    return joined(drawn(WEST, EAST), (2, 2), (14, 2), **corridor)


def moved(dungeon, square, motion, **options):
    motion = motion if isinstance(motion, Motion) else Motion(shift=motion)
    chosen = Selection.region(top(dungeon), square)
    after, _ = move_rooms(dungeon, LEVEL, chosen, motion, **options)
    assert contents(top(after)) == contents(top(dungeon))
    assert not options.get("joined", True) or connections(top(after)) == connections(top(dungeon))
    return after


def dragged(dungeon, square, step):
    level = top(dungeon)
    course = corridor_at(level, Selection.region(level, square), square)
    after, chosen = shift_corridor(dungeon, LEVEL, course, square, step)
    assert connections(top(after)) == connections(level)
    assert chosen.squares == passages(top(after))
    return after


def row(y, left, right):
    return {(x, y) for x in range(left, right)}


def doors(dungeon):
    return [door.edge for door in top(dungeon).all(Door)]


def test_a_corridor_stretches_and_keeps_its_locked_secret_door():
    dungeon = pair(doors=True)
    door = top(dungeon).all(Door)[1].but(locked=True, key="Brass", secret=True, notes="Creaks")
    after = moved(things.revise(dungeon, LEVEL, [door]), (14, 2), (3, 0))
    assert passages(top(after)) == row(2, 5, 15)
    assert top(after).thing(door.id) == door.but(at=(15, 2))


def test_a_door_slides_a_little_rather_than_bend_its_corridor():
    after = moved(pair(doors=True), (14, 2), (0, 1))
    assert passages(top(after)) == row(2, 5, 12)


def test_a_room_taken_far_gets_a_corridor_with_one_or_two_bends_and_no_stub():
    after = top(moved(pair(doors=True), (14, 2), (0, 12)))
    way = passages(after)
    bends = [
        (x, y) for x, y in way if way & {(x - 1, y), (x + 1, y)} and way & {(x, y - 1), (x, y + 1)}
    ]
    assert 1 <= len(bends) <= 2
    assert len(way) <= 19
    assert scrapes(after, way) == []


def test_a_one_way_door_still_leads_the_same_way_when_its_room_is_turned():
    dungeon = pair(doors=True)
    door = top(dungeon).all(Door)[1].but(one_way=True).pointing((1, 0))
    after = moved(things.revise(dungeon, LEVEL, [door]), (14, 2), Motion.turn(EAST))
    assert EAST.holds(top(after).thing(door.id).wrong_side[0])


def test_wide_stays_wide_with_its_gate_and_rough_stays_rough():
    wide = pair(width=2)
    wide, _ = edges.add_door(wide, LEVEL, edges.door_site(top(wide), 12, 2.5))
    after = top(moved(wide, (14, 2), (2, 9)))
    way = passages(after)
    blocks = [set(Box.at(square, (2, 2)).squares()) for square in way]
    assert set().union(*(block for block in blocks if block <= way)) == way
    assert after.all(Door)[0].width == 2
    after = top(moved(pair(rough=True), (14, 2), (2, 9)))
    assert {after.terrain(square) for square in passages(after)} == {Terrain.ROUGH_FLOOR}


def test_what_is_in_a_corridor_stays_in_it_and_on_its_own_side_of_a_door():
    dungeon = stocked(
        pair(), Trap(id=1, at=(6, 2)), monster("goblin", (11, 2)), monster("goblin", (14, 1))
    )
    dungeon, _ = edges.add_door(dungeon, LEVEL, edges.DoorSite(Edge(9, 2, "west")))
    dungeon = floor.paint(dungeon, LEVEL, [(10, 2)], Terrain.WATER)
    after = top(moved(dungeon, (14, 2), (-2, 0)))
    (trap,), (door,), guard = after.all(Trap), after.all(Door), after.all(Monster)[0]
    assert trap.at[0] < door.at[0] <= guard.at[0] < 10
    assert Terrain.WATER in map(after.terrain, passages(after))


def test_a_branch_that_serves_another_room_stays():
    dungeon = joined(
        drawn(Box(6, 8, 11, 12), dungeon=pair(doors=True)), (8, 10), (8, 2), doors=True
    )
    after = top(moved(dungeon, (14, 2), (4, -6)))
    assert passages(after) >= row(2, 5, 9) | {(8, y) for y in range(3, 8)}


def test_rooms_that_touched_get_a_corridor_and_lose_it_when_they_touch_again():
    dungeon = drawn(WEST, Box(5, 0, 10, 5))
    dungeon, _ = edges.add_door(dungeon, LEVEL, edges.DoorSite(Edge(5, 2, "west")))
    apart = moved(dungeon, (7, 2), (3, 0))
    assert passages(top(apart)) == row(2, 5, 8)
    assert top(moved(apart, (9, 2), (-3, 0))).chunks == top(dungeon).chunks


def test_a_corridor_goes_round_other_rooms_and_round_a_room_that_is_put_on_it():
    dungeon = drawn(Box(7, 8, 10, 11), dungeon=pair(doors=True))
    after = top(moved(dungeon, (8, 9), (0, -7)))
    assert scrapes(after, passages(after)) == []
    assert passages(after).isdisjoint(Box(6, 0, 11, 5).squares())


def test_a_stairwell_goes_with_its_room_and_is_still_led_to():
    dungeon, down = things.add(pair(), LEVEL, Stairs(id=1, at=(17, 2), size=(3, 1), facing="east"))
    after = moved(links.add_far_end(dungeon, LEVEL, down), (14, 2), (0, 6))
    assert top(after).thing(down.id).at == after.levels[1].all(Stairs)[0].leads_to.at == (17, 8)


def test_a_pit_that_landed_in_a_corridor_still_does():
    dungeon = levels.add_level(pair(), 1)
    below = dungeon.levels[1].id
    dungeon, pit = things.add(
        floor.draw_room(dungeon, below, WEST), below, Trap(id=1, at=(1, 1), pit=True)
    )
    dungeon = links.link(dungeon, below, pit, links.Place(level=LEVEL, at=(11, 2)))
    after = moved(dungeon, (14, 2), (-3, 12))
    assert after.levels[1].thing(pit.id).leads_to.at in passages(top(after))


def test_a_door_behind_a_tapestry_does_not_slide_out():
    dungeon = stocked(pair(doors=True), new_prop("tapestry", (12, 2), "east").but(conceals=True))
    after = moved(dungeon, (14, 2), (0, 1))
    assert top(after).all(Prop)[0].at == doors(after)[1][:2] == (12, 3)


def test_a_move_that_would_cover_a_junction_is_refused_unless_corridors_stay_behind():
    dungeon = joined(drawn(Box(6, 8, 11, 12), dungeon=pair()), (8, 10), (8, 2))
    with pytest.raises(Refusal, match="where corridors meet"):
        moved(dungeon, (14, 2), (-5, -2))
    assert passages(top(moved(dungeon, (14, 2), (5, 0), joined=False))) == passages(top(dungeon))


def test_a_diagonal_passage_stays_diagonal_with_its_slanted_door():
    after = top(moved(temple(), (18, 16), (2, 2)))
    assert [sum(d.middle) for d in after.all(Door) if d.slant and d.at[1] > 6] == [17]
    assert all(after.is_floor((n + 1, n)) or after.is_floor((n, n)) for n in range(9, 16))
    assert sum(bool(after.cut(square)) for square in passages(after)) > 12


def test_grass_closes_behind_a_ruin_and_a_tree_makes_way():
    dungeon = monastery()
    after = moved(dungeon, (3, 3), (-3, 0))
    assert set(top(after).floor()) == set(top(dungeon).floor())
    assert top(after).terrain((5, 5)).cover is Terrain.GRASS
    assert top(after).barrier(Edge(-1, 0, "north")) is Wall.OPENING
    assert problems(after) == problems(dungeon)
    assert len(keyed(after)) == 4


def test_a_dragged_corridor_slides_its_doors_and_then_gains_bends():
    dungeon = stocked(pair(doors=True), Trap(id=1, at=(8, 2)))
    slid = dragged(dungeon, (8, 2), (1, -1))
    assert passages(top(slid)) == row(1, 5, 12)
    assert doors(slid) == [Edge(5, 1, "west"), Edge(12, 1, "west")]
    assert top(slid).all(Trap)[0].at == (8, 1)
    bent = top(dragged(dungeon, (8, 2), (0, 6)))
    assert passages(bent) >= row(8, 6, 11)
    assert scrapes(bent, passages(bent)) == []


def test_the_middle_leg_of_a_bent_corridor_is_dragged_alone():
    dungeon = joined(drawn(WEST, Box(12, 8, 17, 13)), (2, 2), (8, 2), doors=True)
    dungeon = joined(joined(dungeon, (8, 2), (8, 10)), (8, 10), (14, 10), doors=True)
    after = dragged(dungeon, (8, 6), (2, 0))
    assert passages(top(after)) == row(2, 5, 11) | {(10, y) for y in range(2, 11)} | {(11, 10)}
    with pytest.raises(Refusal, match="across its length"):
        dragged(dungeon, (8, 6), (0, 2))


@pytest.mark.parametrize("options", [{}, {"joined": False}])
def test_a_room_takes_its_cells_along(options):
    after = moved(gaol(), (5, 1), (1, 3), **options)
    assert {m.at for m in top(after).all(Monster)} == {(1, 10), (4, 10)}
    assert top(after).barrier(Edge(4, 9, "west")) is Wall.BARS


def test_a_room_in_the_crook_of_another_stays_if_it_leads_elsewhere():
    dungeon = joined(drawn(Box(0, 12, 3, 15), dungeon=gaol()), (1, 7), (1, 13))
    after = moved(dungeon, (5, 1), (0, -4))
    assert (0, 7) in {m.at for m in top(after).all(Monster)}


@pytest.mark.parametrize(
    ("rooms", "ends", "square", "step"),
    [
        (
            [regular(Box(0, 0, 9, 6), 4), regular(Box(19, -4, 25, 4), 8)],
            [(4, 1), (23, 2)],
            (22, 0),
            (-2, 1),
        ),
        (
            [regular(Box(0, 0, 10, 7), 3), regular(Box(16, 10, 24, 15), 8)],
            [(4, 2), (20, 12)],
            (5, 5),
            (-1, 0),
        ),
    ],
)
def test_a_door_met_at_a_glancing_angle_is_still_the_only_way_in(rooms, ends, square, step):
    route = slanted.diagonal_route(*ends)
    dungeon = slanted.dig_diagonal(drawn(*rooms), LEVEL, route, doors=True)
    assert top(moved(dungeon, square, step)).count(Door) == 2
