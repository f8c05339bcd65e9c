import pytest

from designer.engine.core.log import Began, Moved
from designer.engine.core.words import plain
from designer.model.errors import Refusal
from designer.model.grid import Box
from designer.model.things import Prop
from tests.engine.scenes import (
    changed_places,
    do,
    edited,
    labels,
    log,
    move,
    reachable,
    rule,
    sketch,
    start,
    until,
    where,
    who,
)


@rule("DG-07")
def test_a_turn_has_five_phases_in_order():
    game = start("party: Dwarf\nz = Zombie\n@z")
    until(game, lambda: game.table.clock.turn == 2)
    headings = [event.heading(game.table) for event in game.table.log if isinstance(event, Began)]
    assert [heading.removeprefix("Turn 1 · ") for heading in headings[1:6]] == [
        *("Heroes move", "Monsters move", "Spells", "Combat", "Skills")
    ]


@rule("DG-08", "DG-11")
def test_a_hero_moves_a_die_plus_move_in_eight_directions():
    rows = ["." * 12] * 3 + ["...@.......z"] + ["." * 12] * 3
    game = start("party: Fighter\nz = Zombie\n" + "\n".join(rows), dice=[1])
    assert reachable(game) == set(Box(1, 1, 6, 6).squares()) - {(3, 3)}
    with pytest.raises(Refusal, match="more than 2 steps"):
        game.choose(move((6, 3)))


@rule("DG-11")
def test_a_dwarf_who_rolls_one_stays_where_it_is():
    assert reachable(start("party: Dwarf\nz = Zombie\n@.....z", dice=[1])) == set()


@rule("DG-09")
def test_tall_furniture_blocks_and_low_does_not():
    def past(tall):
        prop = Prop(id=90, at=(1, 0), kind="statue", tall=tall)
        return reachable(start(edited(sketch("party: Elf\nz = Zombie\n@......z"), put=[prop]), [1]))

    assert (past(True), past(False)) == (set(), {(1, 0), (2, 0), (3, 0)})


@rule("DG-09")
def test_no_step_cuts_a_corner():
    game = start("party: Dwarf\nz = Zombie\n@....z\n#.####", dice=[2])
    assert reachable(game) == {(1, 0)}


@rule("DG-09")
def test_a_friend_blocks_the_way_but_will_change_places_for_one_square():
    game = changed_places(start("party: Fighter, Wizard\nz = Zombie\n@.......z", dice=[2]))
    assert reachable(game) == set()
    assert plain(game.decision.prompt()) == "Freya has no room to move."
    do(game, "Change places with Wendel")
    assert (where(game, "Wizard"), reachable(game)) == ((0, 0), {(2, 0), (3, 0)})


def test_a_hero_who_lets_another_go_first_keeps_its_roll():
    game = changed_places(start("party: Fighter, Wizard\nz = Zombie\n@.........z", dice=[2, 6]))
    do(game, "Next hero", (7, 0))
    assert reachable(game) == {(1, 0), (2, 0), (3, 0)}
    assert "Next hero" not in labels(game)


@rule("DG-12")
def test_a_monster_moves_three_plus_move():
    game = start("party: Fighter\ns = Skeleton\n@.........s")
    do(game, "Stay put")
    assert reachable(game) == {(6, 0), (7, 0), (8, 0), (9, 0)}


@rule("DG-13")
def test_an_unlocked_door_opens_on_the_way():
    game = start("party: Elf\nz = Zombie\n...+.@......z", dice=[3])
    do(game, (2, 0))
    assert "opens the door" in log(game)
    assert reachable(game) >= {(0, 0), (1, 0)}


@rule("DG-15")
def test_a_hero_must_stop_beside_an_unengaged_enemy():
    game = start("party: Fighter\nz = Zombie\n@.....\n...z..", dice=[6])
    assert reachable(game) == {(0, 1), (1, 0), (1, 1), (2, 0), (2, 1)}


@rule("DG-15")
def test_an_engaged_enemy_stops_nobody():
    game = start("party: Fighter, Elf\nz = Zombie\n@.....\n...z..", dice=[6, 6])
    do(game, (2, 1))
    assert (5, 1) in reachable(game)


@rule("DG-15")
def test_a_sneak_need_not_stop():
    assert (5, 1) in reachable(start("party: Halfling\nz = Zombie\n@.....\n...z..", dice=[6]))


@rule("DG-54")
def test_an_ogre_does_not_fit_a_narrow_passage():
    game = start("party: Fighter\nO = Ogre\n@.......OO\n######..OO")
    do(game, "Stay put")
    assert reachable(game) == {(6, 0), (7, 0)}


@rule("DG-60")
def test_the_devil_teleports_and_never_walks():
    game = start("party: Fighter\nd = Devil\n@" + "." * 20 + "d")
    do(game, "Stay put")
    assert {o.choice.verb for o in game.decision.options()} == {"stay", "teleport"}
    assert [len(event.path) for event in game.step() if isinstance(event, Moved)] == [1]
    assert where(game, "Devil") == (1, 0)


def test_a_monster_chases_to_where_it_last_saw_a_hero_and_then_the_fight_ends():
    game = start(
        """
        party: Thief
        z = Zombie
        @...z
        .####
        .........
        ########.
        """,
        dice=[6],
    )
    do(game, (0, 2))
    until(game, lambda: game.decision.figure is who(game, "Thief"))
    assert where(game, "Zombie") == (1, 0)
    game.table.place(who(game, "Thief"), move((8, 3)).target)  # Out of earshot.
    until(game, lambda: not game.table.in_fight)
    assert not who(game, "Zombie").in_sight


def test_a_hero_can_leave_in_the_middle_of_a_fight():
    game = start("party: Wizard\nz = Zombie\n@..z")
    do(game, "Leave the dungeon")
    assert game.outcome.ending == "retreat"


@rule("DG-10")
def test_movement_is_not_measured_until_a_fight_starts():
    game = start("party: Dwarf\nz = Zombie\n@" + "." * 20 + "+.z")
    do(game, (20, 0))
    assert (where(game, "Dwarf"), "rolls to move" in log(game)) == ((20, 0), False)
    do(game, "Open the door", dice=[3])
    assert reachable(game) == {(18, 0), (19, 0), (21, 0), (22, 0)}


def test_a_hero_whom_a_trap_stops_still_looks_about():
    game = start("party: Fighter\nz = Zombie\n@.^\n##.\n##z")
    do(game, (2, 0), dice=[1, 6])
    assert "sees Zombie" in log(game)
