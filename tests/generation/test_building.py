from collections import Counter
from random import Random

import pytest
from pydantic import ValidationError

from designer.analysis.check.checker import check
from designer.analysis.simulate.trial import Trial
from designer.content.props import is_underfoot
from designer.formats.native.dungeon_file import dungeon_bytes
from designer.generation.building.builder import build
from designer.generation.building.chambers import new_chamber
from designer.generation.building.designs import Furniture, RoomDesign
from designer.generation.building.furnishing import furnish, spots
from designer.generation.building.placing import place_rooms
from designer.generation.outline import MOST_WAYS, outline
from designer.generation.stocking.access import cut_off, reachable
from designer.geometry.region_graph import RegionGraph
from designer.geometry.regions import region_at
from designer.model.errors import Refusal
from designer.model.grid import STEPS, Box
from designer.model.things import Prop
from designer.rulesets import GAMES
from tests.generation.designs import GREAT, USUAL, built, design


def faults(dungeon):
    """Clues to secret doors come with the story."""
    return [each.message for each in check(Trial(dungeon)) if each.kind != "unfindable"]


def joined(dungeon, ids):
    """The pairs of rooms with only a passage or stairs between, by their place in the outline."""
    graph, places = RegionGraph(dungeon, frozenset()), {}
    for n, (level, room) in enumerate(map(dungeon.find, ids)):
        places[graph.areas(level.id, [room.at])[0]] = n
    pairs = set()
    for start, n in places.items():
        met = [start]
        for area in met:
            if area == start or area not in places:
                met += set(graph.next_to(area, secrets=True)).difference(met)
        pairs |= {(n, places[area]) for area in met if places.get(area, -1) > n}
    return pairs


def contents(dungeon, room_id):
    level, room = dungeon.find(room_id)
    region = region_at(level, room.at)
    props = [prop for prop in level.all(Prop) if prop.at in region]
    gaps = (
        abs(a.box.centre[0] - b.box.centre[0]) + abs(a.box.centre[1] - b.box.centre[1])
        for a in props
        for b in props
    )
    return Counter(map(level.terrain, region)), [prop.kind for prop in props], sorted(gaps)


@pytest.mark.parametrize("seed", range(10))
def test_the_map_is_the_outline_and_has_no_faults(seed):
    rooms, levels = 1 + 3 * seed, 1 + seed % 3
    plan, (dungeon, ids, doors) = built(seed, rooms, levels, seed % 4 == 1, GAMES[seed % 5])
    assert [dungeon.find(room)[1].number for room in ids] == list(range(1, rooms + 1))
    assert len(dungeon.levels) == levels
    assert faults(dungeon) == []
    assert joined(dungeon, ids) == {link.ends for link in plan.links}
    for link, door_id in zip(plan.links, doors, strict=True):
        if link.gate in ("key", "lever", "riddle", "secret"):
            level, door = dungeon.find(door_id)
            near = region_at(level, dungeon.find(ids[link.ends[0]])[1].at)
            assert any(square in near for square in door.squares)
            assert door.secret == (link.gate == "secret") and not door.locked
            assert (door.style == "portcullis") == (link.gate == "lever")


def test_a_seed_gives_one_file():
    first, again, other = (dungeon_bytes(built(seed, 7)[1].dungeon) for seed in (1, 1, 2))
    assert first == again != other


def test_a_room_keeps_its_shape_and_furniture_when_the_map_is_rolled_again():
    plan, seeds = outline(12, 1, Random(1)), list("abcdefghijkl")
    one, two = (build(plan, USUAL[:12], seeds, seed, GAMES[0], False) for seed in "xy")
    assert one.dungeon != two.dungeon
    for first, second in zip(one.rooms, two.rooms, strict=True):
        assert contents(one.dungeon, first) == contents(two.dungeon, second)


def choices(field):
    kind = RoomDesign.model_fields[field].annotation
    return (kind.__args__[0] if field == "shapes" else kind).__args__


@pytest.mark.parametrize("ground", choices("ground"))
def test_every_shape_and_size_can_be_walked_from_door_to_door(ground):
    for n, shape in enumerate(choices("shapes")):
        for size in choices("size"):
            furniture = USUAL[(n + len(size)) % len(USUAL)].furniture
            plan = RoomDesign(size=size, shapes=(shape,), ground=ground, furniture=furniture)
            chamber = new_chamber(plan, ground, caves=False)
            floor, solid = chamber.floor, [p for p in chamber.props if not is_underfoot(p)]
            clear = floor.walkable - {square for prop in solid for square in prop.box.squares()}
            assert len(floor.ports) >= MOST_WAYS
            assert {port.inside for port in floor.ports} <= clear, (shape, size)
            assert floor.walk(floor.ports[0].inside, clear).keys() == clear, (shape, size)
            if size == "great":
                assert any(clear.issuperset(Box.at(at, (4, 4)).squares()) for at in clear), shape


def test_chairs_face_their_table_and_a_throne_faces_the_way_in():
    table, *chairs = new_chamber(
        design("large", "square", "plain", "1 table centre, 4 chair around"), "a", False
    ).props
    assert len(chairs) == 4
    for chair in chairs:
        assert table.box.holds(tuple(map(sum, zip(chair.at, STEPS[chair.facing], strict=True))))
    hall = new_chamber(GREAT[0], "a", False)
    (throne, left, right, *_), way_in = hall.props, hall.floor.ports[0]
    assert throne.at == (way_in.inside[0], 0) and STEPS[throne.facing] == way_in.step
    assert left.at[0] + right.at[0] == 2 * throne.at[0]


def bare(seed):
    designs = [each.but(furniture=()) for each in USUAL[:12]]
    return build(outline(12, 2, Random(seed)), designs, list("abcdefghijkl"), "x", GAMES[0], False)


def test_a_drawn_room_is_furnished_without_blocking_it():
    dungeon, ids, _ = bare(1)
    for room, wanted in zip(ids, USUAL[1:], strict=False):
        dungeon = furnish(dungeon, room, wanted, "a")
        assert wanted.furniture[0].prop in contents(dungeon, room)[1]
    assert faults(dungeon) == []


def test_filling_every_spot_leaves_the_ways_open():
    dungeon, ids, _ = built(4)[1]
    level = dungeon.levels[0]
    places = [spots(dungeon, room) for room in ids]
    assert all(all(each) for each in places)
    squares = sorted({square for each in places for kind in each for square in kind})
    assert not any(map(level.things_at, squares))
    statues = [Prop(id=9000 + n, at=at, kind="statue", tall=True) for n, at in enumerate(squares)]
    filled = dungeon.with_level(level.changed(put=statues)).but(next_id=99_999)
    assert cut_off(filled, reachable(filled)) == []


def test_a_design_names_a_prop_that_there_is_not():
    with pytest.raises(ValidationError, match="no prop called “sofa”"):
        Furniture(prop="sofa", at="walls")


def test_rooms_that_cannot_be_fitted_together_are_refused_and_not_tried_for_ever():
    floor = new_chamber(RoomDesign(), "1", False).floor
    too_many_ways = [(0, n) for n in range(1, 6)]
    floors = dict.fromkeys(range(6), floor)
    with pytest.raises(Refusal, match="would not fit together"):
        place_rooms(floors, too_many_ways, floor.ports[0], None, False, Random(1))
