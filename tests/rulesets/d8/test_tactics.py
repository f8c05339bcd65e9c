"""What the tactics do in a tight spot."""

import pytest

from designer.engine.board.grid import square_at
from designer.engine.core.words import plain
from designer.engine.rules.figures import die
from tests.engine.scenes import do, log, start, until, where, who
from tests.rulesets.d8.scenes import BOW, DARTS, HEROES_LEAD, SWORD, duel, party, plan

DRAUGHT = {"items": ["lucky-draught"]}
HALL = "@.......m ........."


def dying(game, name, rounds=2):
    hero = who(game, name)
    hero.luck, hero.helpless, hero.points = -3, True, 0
    hero.dies_after = game.table.clock.turn + rounds


def play_round(game):
    turn = game.table.clock.turn
    until(game, lambda: game.outcome or game.table.clock.turn > turn)


def test_the_dying_are_saved_with_the_draught_from_their_own_pack():
    game = duel({}, DRAUGHT, rows=HALL, at=[(3, 1)])
    dying(game, "Bob", rounds=0)
    play_round(game)
    assert "Ann takes the Lucky Draught from Bob" in log(game)
    assert not who(game, "Bob").down
    assert game.table.deeds["heal", who(game, "Ann").id] == 1


@pytest.mark.parametrize("dead", [False, True])
def test_a_draught_is_fetched_from_one_friend_for_another_who_has_less_time(dead):
    game = duel({"level": 9}, DRAUGHT, {}, rows=HALL, at=[(2, 1), (3, 0)])
    dying(game, "Bob", rounds=3)
    dying(game, "Cy", rounds=0)
    game.table.place(who(game, "Cy"), who(game, "Bob").tile + 1)
    game.table.place(who(game, "Ann"), who(game, "Bob").tile + 4)
    if dead:
        die(game.table, who(game, "Bob"), 0)
    play_round(game)
    assert "Cy is out of danger" in log(game)


def test_nobody_charges_alone_at_a_crowd():
    game = duel({"weapon": SWORD}, {}, rows="@.....m ......m .......", at=[(0, 1)])
    assert game.decision.advice().verb == "charge"
    game = duel({"weapon": SWORD}, {}, rows="@.....m ......m ......m", at=[(0, 1)])
    game.step()
    assert "charges" not in log(game) and where(game, "Ann")[0] == 3


@pytest.mark.parametrize(("foe", "verb"), [({"level": 1, "luck": 1}, "attack"), ({}, "retreat")])
def test_the_last_hero_standing_runs_only_from_a_match(foe, verb):
    game = duel({}, {}, {}, rows="@m... .....", at=[(3, 1), (4, 1)], foe=foe)
    dying(game, "Bob")
    dying(game, "Cy")
    assert game.decision.advice().verb == verb


def test_a_bolt_that_cannot_work_is_not_cast():
    game = duel({"wizardry": -2, "spells": [{"kind": "bolt", "level": 8}]})
    assert game.decision.advice().verb == "attack"


@pytest.mark.parametrize("armour", [0, 3])
def test_a_thrower_is_left_in_front_only_in_better_armour(armour):
    bob = {"weapon": DARTS, "armour": armour}
    game = duel({"weapon": SWORD, "armour": 2}, bob, rows="..@.m", at=[(3, 0)])
    assert (game.decision.advice().verb == "swap") == (armour < 2)


def test_draughts_are_shared_out():
    game = duel({"thews": 3}, {}, rows=HALL)
    table = game.table
    for _ in range(2):
        table.delve.rules.treasure.stow(table, table.heroes[0], "lucky-draught")
    assert [hero.pack for hero in table.party] == [["lucky-draught"]] * 2


@pytest.mark.parametrize(("weapon", "waits"), [(SWORD, True), (BOW, False)])
def test_a_hero_waits_at_the_door_for_foes_who_must_come_out(weapon, waits):
    rows = "@..+..m.. ####..... ####..... ####....m"
    game = start(plan(rows, {"weapon": weapon}), party=party({"weapon": SWORD}))
    game.table.dice.load([HEROES_LEAD])
    until(game, lambda: game.table.in_fight)
    assert (game.decision.advice().verb != "charge") == waits


@pytest.mark.parametrize(("luck", "verb"), [(4, "cast"), (20, "focus")])
def test_a_bolt_is_focused_only_at_foes_who_will_still_be_there(luck, verb):
    wizard = {"wizardry": 3, "spells": [{"kind": "bolt", "level": 2}]}
    game = duel(wizard, {"weapon": BOW}, rows=HALL, at=[(0, 1)], foe={"luck": luck})
    assert game.decision.advice().verb == verb


def test_a_hero_in_a_rooms_mouth_steps_back_from_a_crowd():
    game = start("rules: d8\nm = Zombie\n.....mmm#....\n.....m..+..@.\n.....mmm#....")
    do(game, "Open the door")
    leader = game.table.heroes[0]
    assert square_at(leader.tile) == (8, 1)
    while game.table.clock.turn < 4 and square_at(leader.tile) == (8, 1):
        game.step()
    assert square_at(leader.tile) == (9, 1)


def test_the_prompt_says_why_rounds_go_on_with_no_foe_in_sight():
    game = duel({}, {}, rows="@m.. ....", at=[(0, 1)])
    dying(game, "Bob")
    assert "Bob" not in plain(game.decision.prompt())
    who(game, "Mog").in_sight = False
    assert "Rounds go on while Bob is down" in plain(game.decision.prompt())
