import pytest

from designer.editing import edges, floor
from designer.model.errors import Refusal
from designer.model.grid import Box, Edge
from designer.model.terrain import Terrain, Wall
from designer.model.things import Door
from tests.editing.plots import LEVEL, keyed, rooms, top


def west(x, *ys):
    return [Edge(x, y, "west") for y in ys]


def clicked(dungeon, x, y, **fields):
    return edges.add_door(dungeon, LEVEL, edges.door_site(top(dungeon), x, y), **fields)


def dragged(dungeon, run, **fields):
    return edges.add_door(dungeon, LEVEL, edges.site_on(top(dungeon), run), **fields)


def corridor(width):
    stroke = list(Box(6, 1, 14, 1 + width).squares())
    return floor.paint(rooms((0, 0, 6, 8), (14, 0, 20, 8)), LEVEL, stroke, Terrain.FLOOR)


@pytest.mark.parametrize("width", [1, 2, 3, 6])
@pytest.mark.parametrize("x", [6, 10])
def test_a_click_spans_an_opening_or_a_corridor(width, x):
    dungeon, door = clicked(corridor(width), x + 0.1, 1 + width / 2)
    assert list(door.edges) == west(x, *range(1, 1 + width))
    assert len(keyed(dungeon)) == 2


def test_a_click_in_a_small_room_does_not_cut_it_in_two():
    assert clicked(rooms((0, 0, 3, 3)), 1.1, 1.5)[1].width == 1


def test_a_click_on_a_wide_door_changes_its_kind_and_keeps_its_width():
    dungeon, door = clicked(corridor(3), 6, 2.5)
    assert clicked(dungeon, 6, 3.5, locked=True)[1] == door.but(locked=True)


def test_a_wide_door_digs_through_a_thick_wall_and_fills_it_again_as_it_narrows():
    plain = rooms((0, 0, 4, 5), (5, 0, 9, 5))
    dungeon, door = dragged(plain, west(4, 1, 2), secret=True, notes="A bookcase")
    assert door.recesses == ((4, 1), (4, 2))
    for ys in ([0, 1, 2, 3], [3]):
        dungeon = edges.set_span(dungeon, LEVEL, door, west(4, *ys))
        (door,) = top(dungeon).all(Door)
        assert door.recesses == tuple((4, y) for y in ys)
        assert set(top(dungeon).floor()) - set(top(plain).floor()) == set(door.recesses)
        assert (door.notes, keyed(dungeon)) == ("A bookcase", keyed(plain))


def test_a_narrowed_door_leaves_wall_beside_it():
    dungeon, door = clicked(corridor(3), 10, 2.5)
    dungeon = edges.set_span(dungeon, LEVEL, door, west(10, 2))
    assert [top(dungeon).barrier(edge) for edge in west(10, 1, 3)] == [Wall.THIN, Wall.THIN]


@pytest.mark.parametrize(
    ("ys", "why"),
    [([], "at least one"), ([1, 2, 3], "a door there"), ([-1, 0, 1], "floor beside it")],
)
def test_a_span_that_does_not_fit_is_refused(ys, why):
    dungeon, door = dragged(rooms((0, 0, 4, 5), (4, 0, 9, 5)), west(4, 1))
    dungeon, _ = dragged(dungeon, west(4, 3))
    with pytest.raises(Refusal, match=why):
        edges.set_span(dungeon, LEVEL, door, west(4, *ys))
