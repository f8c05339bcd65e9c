from collections import Counter
from random import Random

import pytest

from designer.generation.outline import MOST_WAYS, outline
from designer.generation.outline_of import outline_of
from designer.generation.pacing import FIGHTS
from designer.model.errors import Refusal
from tests.generation.designs import built

SIZES = [(rooms, 1 + rooms % 3) for rooms in range(7, 41)] + [(12, 1)] * 40 + [(200, 10), (150, 1)]
PLANS = [outline(*size, Random(seed), feats=seed % 5) for seed, size in enumerate(SIZES)]


def beats(plan):
    return [room.beat for room in plan.rooms]


def reached(plan, without=None):
    """By a party that finds no secret, and opens each gate once it has been where it is solved."""
    rooms = {0}
    for _ in plan.rooms:
        before = len(rooms)
        for link in plan.links:
            solved = link.solved_in is None or link.solved_in in rooms
            if link != without and link.gate != "secret" and solved and rooms & set(link.ends):
                rooms.update(link.ends)
        if len(rooms) == before:
            break
    return rooms


def neighbours(plan, room):
    return [sum(link.ends) - room for link in plan.links if room in link.ends]


def test_any_number_of_rooms_fills_its_levels():
    for rooms in range(1, 26):
        for levels in range(1, min(rooms, 10) + 1):
            plan = outline(rooms, levels, Random(rooms), feats=4)
            assert len(plan.rooms) == rooms
            assert {room.level for room in plan.rooms} == set(range(levels))
            assert beats(plan).count("finale") == 1
            assert beats(plan)[0] == ("opening" if rooms > 1 else "finale")
            assert beats(plan).index("finale") in reached(plan)


def test_only_treasure_lies_behind_a_secret():
    for plan in PLANS:
        missed = set(range(len(plan.rooms))) - reached(plan)
        assert {plan.rooms[room].beat for room in missed} <= {"treasure"}


def test_a_gate_is_solved_before_it_is_met_and_a_lock_has_no_way_round():
    for plan in PLANS:
        for link in plan.links:
            assert (link.solved_in is not None) == (link.gate in ("key", "lever", "riddle"))
            if link.solved_in is not None:
                assert link.solved_in in reached(plan, without=link) - {0}
            if link.gate in ("key", "lever"):
                assert link.ends[1] not in reached(plan, without=link)


def test_the_story_is_paced():
    for plan in PLANS:
        told = beats(plan)
        assert told[0] == "opening" and "fight" in told[:4]
        assert {"talk", "lieutenant", "setback", "finale"} <= set(told)
        assert plan.rooms[told.index("setback")].depth > 0.5
        assert 0.28 <= sum(beat in FIGHTS for beat in told) / len(told) <= 0.5
        for room, beat in enumerate(told):
            near = neighbours(plan, room)
            assert len(near) + (room == 0) <= MOST_WAYS
            assert beat not in FIGHTS or sum(told[other] in FIGHTS for other in near) < 2


def test_there_is_a_choice_of_way_and_every_gate_is_common():
    for plan in PLANS:
        assert (
            sum(
                link.gate != "secret" and reached(plan, link) == reached(plan)
                for link in plan.links[:20]
            )
            >= 4
        )
    usual = [plan for plan in PLANS if len(plan.rooms) == 12]
    gates = Counter(gate for plan in usual for gate in {link.gate for link in plan.links})
    assert all(gates[gate] > len(usual) / 2 for gate in ("key", "lever", "riddle", "secret"))


def test_even_a_short_adventure_offers_a_fight_or_a_riddle():
    for rooms, hard in ((5, "fight"), (6, "lieutenant")):
        plan = outline(rooms, 1, Random(rooms), feats=4)
        ways = {(link.gate, beats(plan)[link.ends[1]]) for link in plan.links if not link.ends[0]}
        assert ways == {("door", hard), ("riddle", "talk")}


def test_loops_locks_and_secrets_can_be_left_out():
    plan = outline(15, 1, Random(1), loops=False, locks=False, secrets=False)
    assert len(plan.links) == 14
    assert {link.gate for link in plan.links} == {"open", "door"}


def test_each_hero_gets_a_feat_if_there_is_space():
    assert beats(outline(15, 1, Random(1), feats=4)).count("feat") == 4
    assert "feat" not in beats(outline(15, 1, Random(1)))


def test_a_level_needs_a_room():
    with pytest.raises(Refusal, match="3 levels need at least 3 rooms"):
        outline(2, 3, Random(1))


def test_a_drawn_map_gets_beats_in_its_empty_rooms_only():
    first, (dungeon, rooms, _) = built(2)
    empty = rooms[:2] + rooms[3:]
    plan, ids = outline_of(dungeon, empty, Random(1), feats=1)
    told = dict(zip(ids, beats(plan), strict=True))
    assert sorted(ids) == sorted(empty) and ids[0] == rooms[0]
    assert {"opening", "fight", "lieutenant", "talk", "setback", "feat"} <= set(told.values())
    for beat in ("finale", "reward", "treasure"):
        assert told[rooms[beats(first).index(beat)]] == beat
    assert beats(outline_of(dungeon, rooms[4:5], Random(1))[0]) == ["finale"]
    assert outline_of(dungeon, [], Random(1))[1] == ()
