"""Each move does what its sentence says, and no run of moves spoils a dungeon."""

from collections import Counter

import pytest

from designer.analysis.advice.aims import Danger
from designer.analysis.advice.edits import edits_to
from designer.analysis.advice.moves import Limits, Moves
from designer.analysis.advice.styles import moves_for_a_hero, next_moves, styles_for
from designer.analysis.check.checker import check
from designer.analysis.simulate.trial import Trial
from designer.formats import open_dungeon
from designer.model.goals import Goal
from designer.model.numbers import Headcount
from designer.model.things import Chest, Monster, Room, Trap
from tests.engine.mazes import SAMPLES
from tests.engine.scenes import altered, sketch

DEN = """
    party: Dwarf
    z = Zombie
    ..###.z....
    @...+..^...
    ..###...z..
"""


def moved(dungeon, *moves):
    """The dungeon after these moves in its last room, and their sentences."""
    limits, room = Limits(Trial(dungeon).delve()), list(dungeon.all(Room))[-1][1]
    for move in moves:
        dungeon = next(move(Moves(limits, dungeon, room.id)), dungeon)
    return dungeon, [edit.words for edit in edits_to(limits, dungeon)]


def kinds(dungeon, kind=Monster, role="monster"):
    return [thing.profile("dungeoneer", role).entry for _, thing in dungeon.all(kind)]


def test_each_kind_of_move_does_what_it_says():
    den = altered(sketch(DEN), Trap, profiles={"trap": "tough"})
    edited, words = moved(den, Moves.fewer)
    assert (kinds(edited), words) == (["zombie"], ["Take Zombie 2 out of room 2."])
    edited, words = moved(den, Moves.demote)
    assert kinds(edited) == ["zombie", "skeleton"]
    assert words == ["Change Zombie 2 in room 2 into a Skeleton."]
    edited, words = moved(den, Moves.soften_trap)
    assert kinds(edited, Trap, "trap") == ["simple"]
    assert words == ["Make the tough trap in room 2 a simple trap."]
    edited, words = moved(den, Moves.reinforce, Moves.reinforce)
    assert (kinds(edited), words) == (["zombie"] * 4, ["Add 2 Zombies to room 2."])
    edited, words = moved(den, Moves.potion, Moves.potion)
    assert [chest.treasure.items for _, chest in edited.all(Chest)] == [("potion-of-healing",) * 2]
    assert words == ["Put a chest in room 1, with Potion of Healing ×2."]


def test_monsters_of_a_kind_are_weakened_together():
    edited, words = moved(sketch(DEN), Moves.weaken, Moves.weaken)
    assert words == ["Give 2 Zombies in room 2 Toughness 3 (not 4) and Attack 1 (not 2)."]
    changes = [
        zombie.profile("dungeoneer", "monster").overrides for _, zombie in edited.all(Monster)
    ]
    assert changes == [{"toughness": 3, "attack": 1}] * 2


def test_a_crowd_loses_one_at_a_time():
    den = altered(sketch("g = Goblin\n@....\n....g"), Monster, headcount=Headcount(fixed=4))
    edited, words = moved(den, Moves.fewer)
    assert next(edited.all(Monster))[1].headcount.fixed == 3
    assert words == ["Have 3 Goblins in room 1, not 4, for a party of any size."]


def test_the_boss_is_weakened_but_never_taken_out():
    den = sketch("O = Ogre\n@..OO\n...OO")
    den = den.but(goals=[Goal(kind="slay", target=next(den.all(Monster))[1].id)])
    assert moved(den, Moves.fewer, Moves.clear_out, Moves.demote)[1] == []
    assert moved(den, Moves.weaken)[1] == ["Give Ogre in room 1 Toughness 8 (not 10)."]


def test_a_goblin_stays_a_goblin_however_often_it_is_strengthened():
    edited, _ = moved(sketch("g = Goblin\n@..\n..g"), *[Moves.strengthen] * 30)
    overrides = next(edited.all(Monster))[1].profile("dungeoneer", "monster").overrides
    assert overrides == {"attack": 2, "magic": 3, "toughness": 4}


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_no_run_of_moves_puts_an_error_into_a_sample_and_each_has_its_sentence(sample):
    original = open_dungeon(sample)
    limits = Limits(Trial(original).delve())
    weights = {room.id: 1 for _, room in original.all(Room)}
    styles = [styles_for(Danger("fair"), way)[2] for way in (1, -1)]
    for style in (*styles, [moves_for_a_hero(limits)]):
        dungeon, made, edits = original, Counter(), ()
        for _ in range(25):
            if not (move := next(next_moves(limits, dungeon, style, weights, made), None)):
                break
            made[move[0]] += 1
            dungeon, before, edits = move[1], edits, edits_to(limits, move[1])
            assert edits != before
        assert edits
        assert [f.message for f in check(Trial(dungeon)) if f.severity == "error"] == []
