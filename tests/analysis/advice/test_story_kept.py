"""Suggest, Stock and rolling for treasure leave a story alone."""

from collections import Counter
from random import Random

import pytest

from designer.analysis.advice.aims import Danger
from designer.analysis.advice.moves import Limits, Moves
from designer.analysis.advice.styles import next_moves, styles_for
from designer.analysis.simulate.trial import Trial
from designer.editing.rolling import pending, settle_pending
from designer.generation.stocking.sites import empty_sites
from designer.model.things import Monster, Trap, Treasure
from designer.rulesets import GAMES
from tests.analysis.check.halls import Halls, ground, teleports


def story(rules):
    halls = Halls(4, rules)
    for room in (1, 2, 3):
        halls.join(room)
    cast = {
        "captive": halls.monster(2, attitude="captive"),
        "hermit": halls.monster(3, attitude="neutral"),
        "gaoler": halls.monster(2),
        "speaker": halls.monster(4, attitude="parley"),
        "reserve": halls.monster(4, stance="reserve"),
        "trap": halls.put(Trap, at=halls.spot(4)),
    }
    halls.monster(2)
    halls.event(2, {"do": "bring", "target": cast["reserve"]}, when="fall", subject=cast["gaoler"])
    halls.lever(1, {"do": "disarm", "target": cast["trap"]})
    return halls, cast


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("way", [-1, 1])
def test_no_run_of_suggestions_touches_a_character_or_removes_what_is_named(rules, way):
    halls, cast = story(rules)
    dungeon = first = halls.done()
    limits, weights = Limits(Trial(first).delve()), dict.fromkeys(halls.rooms.values(), 1.0)
    for style in styles_for(Danger("fair"), way):
        dungeon, made = first, Counter()
        while made.total() < 25 and (
            move := next(next_moves(limits, dungeon, style, weights, made), None)
        ):
            made[move[0]] += 1
            dungeon = move[1]
        assert made and all(map(dungeon.find, cast.values()))
        for name in ("captive", "hermit"):
            now, was = (each.find(cast[name])[1].but(number=0) for each in (dungeon, first))
            assert now == was
        assert [m.id for _, m in dungeon.all(Monster) if m.at[0] // 9 == 2] == [cast["hermit"]]


def test_a_character_does_not_count_as_the_rooms_last_monster():
    halls = Halls(2)
    halls.join(1)
    halls.monster(2, attitude="friendly")
    halls.monster(2)
    dungeon = halls.done()
    assert list(Moves(Limits(Trial(dungeon).delve()), dungeon, halls.rooms[2]).fewer()) == []


def test_stock_leaves_rooms_with_an_event_or_a_character_and_keeps_off_what_events_change():
    halls = Halls(6)
    for room in range(1, 6):
        halls.join(room)
    halls.lever(2, teleports(halls.place(6)), ground(halls.place(5), "chasm"))
    halls.monster(3, attitude="friendly")
    halls.event(4, {"do": "reveal"}, when="examine")
    sites = {site.room: site.free for site in empty_sites(halls.done(), None)}
    assert sites.keys() == {halls.rooms[4], halls.rooms[5]}
    assert halls.place(5).at not in sites[halls.rooms[5]]


@pytest.mark.parametrize("rules", GAMES)
def test_nothing_is_rolled_for_a_character(rules):
    halls, cast = story(rules)
    halls.change(cast["hermit"], treasure=Treasure())
    dungeon = halls.done()
    assert pending(dungeon) == 0 and settle_pending(dungeon, Random(1)) == dungeon
