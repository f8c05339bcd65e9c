"""Curtains, bars, portcullises, and the kinds of stairs."""

import pytest

from designer.analysis.check.checker import check
from designer.analysis.simulate.trial import Trial
from designer.editing import edges, links, things
from designer.editing.levels import add_level
from designer.editing.switching import Switch
from designer.engine.board.grid import tile_at
from designer.geometry.known import as_known
from designer.model.grid import Edge
from designer.model.placed import Place
from designer.model.terrain import Wall
from designer.model.things import Door, Entrance, Stairs
from designer.rulesets import GAMES, catalogue
from tests.editing.plots import LEVEL, rooms, stocked, top
from tests.engine.scenes import do, edited, labels, log, reachable, start, until

BETWEEN = Edge(4, 1, "west")


def two_rooms(rules="dungeoneer"):
    return stocked(rooms((0, 0, 4, 4), (4, 0, 8, 4)), Entrance(id=1, at=(1, 1))).but(rules=rules)


def with_door(rules="dungeoneer", **fields):
    return edges.add_door(two_rooms(rules), LEVEL, edges.DoorSite(BETWEEN), **fields)


def placed(dungeon, level=LEVEL, **fields):
    dungeon, stairs = things.add(dungeon, level, Stairs(id=1, **fields))
    return links.link_to_nearest(dungeon, level, stairs)


def sees_beyond(game):
    return tile_at(0, (5, 1)) in game.table.view(tile_at(0, (1, 1)))


def test_a_curtain_stops_eyes_but_not_feet():
    game = start(with_door(style="curtain")[0])
    assert not sees_beyond(game) and "Draw back the curtain" in labels(game)
    do(game, (4, 1))
    assert sees_beyond(game) and "draws back the curtain" in log(game)


def test_a_curtain_takes_no_lock():
    _, door = with_door(locked=True)
    assert not things.with_field(door, "style", "curtain").locked
    with pytest.raises(ValueError, match="a curtain cannot be locked"):
        door.but(style="curtain")


def test_bars_stop_feet_but_not_eyes():
    dungeon = edges.set_walls(two_rooms(), LEVEL, [BETWEEN], Wall.BARS)
    game = start(dungeon)
    assert sees_beyond(game) and (4, 1) not in reachable(game)
    assert top(as_known(dungeon)).barrier(BETWEEN) is Wall.BARS
    assert [finding.kind for finding in check(Trial(dungeon))] == ["unreachable"]


@pytest.mark.parametrize("rules", GAMES)
def test_a_portcullis_is_of_metal_in_every_game_and_after_a_change_of_game(rules):
    dungeon, gate = with_door(rules, style="portcullis", locked=True)
    assert catalogue(dungeon).entry(gate, "door").name in ("Iron", "Steel")
    for other in GAMES:
        switched = Switch(dungeon, other).done()
        assert catalogue(switched).entry(top(switched).thing(gate.id), "door").name in (
            "Iron",
            "Steel",
        )


@pytest.mark.parametrize("rules", GAMES)
def test_two_circles_link_up_and_take_the_party_there_and_back(rules):
    dungeon = placed(
        placed(two_rooms(rules), at=(2, 3), style="teleport"), at=(6, 2), style="teleport"
    )
    assert check(Trial(dungeon)) == []
    game = start(dungeon)
    until(game, lambda: "Take the teleport circle" in labels(game))
    until(game, lambda: not game.decision)
    assert "takes the teleport circle to room 2" in log(game)
    assert game.table.escaped and not game.table.heroes


def test_a_circle_does_not_open_the_locked_door_that_it_leads_past():
    dungeon = placed(with_door(locked=True)[0], at=(3, 1), style="teleport")
    game = start(placed(dungeon, at=(4, 1), style="teleport"))
    do(game, "Take the teleport circle")
    assert "to room 2" in log(game) and not sees_beyond(game)


def test_the_checker_knows_a_circle_that_leads_nowhere_or_has_no_way_back():
    dungeon = placed(with_door(one_way=True)[0], at=(2, 3), style="teleport")
    assert "This teleport circle leads nowhere" in " ".join(
        f.message for f in check(Trial(dungeon))
    )
    dungeon = edited(dungeon, remove=top(dungeon).all(Door), walls={BETWEEN: Wall.THIN})
    dungeon = links.link(dungeon, LEVEL, top(dungeon).all(Stairs)[0], Place(level=LEVEL, at=(6, 2)))
    assert [finding.kind for finding in check(Trial(dungeon))] == ["no-way-back"]


def test_far_ends_match_and_go_on_matching():
    dungeon = placed(two_rooms(), at=(2, 2), style="trapdoor")
    dungeon = links.add_far_end(dungeon, LEVEL, top(dungeon).all(Stairs)[0])
    assert [stairs.noun for _, stairs in dungeon.all(Stairs)] == ["trapdoor", "ladder up"]
    dungeon = things.revise(dungeon, LEVEL, [top(dungeon).all(Stairs)[0].but(style="spiral")])
    assert [s.noun for _, s in dungeon.all(Stairs)] == ["spiral stairs down", "spiral stairs up"]


def test_a_ladder_links_itself_to_a_trapdoor_and_not_to_nearer_stairs():
    dungeon = placed(placed(two_rooms(), at=(2, 2), style="trapdoor"), at=(6, 2))
    dungeon = add_level(dungeon, 1)
    below = dungeon.levels[1].id
    dungeon = placed(dungeon, below, at=(6, 2), style="ladder", way="up")
    assert dungeon.level(below).things_at((6, 2))[0].leads_to == Place(level=LEVEL, at=(2, 2))
