from fractions import Fraction
from itertools import product

import pytest

from designer.engine import rulings
from designer.engine.board.grid import tile_at
from designer.engine.core.choices import Choice
from designer.engine.delve import Delve
from designer.engine.game import Game
from designer.model.errors import Refusal
from designer.model.things import Monster
from designer.rulesets.kazuhiko.book.book import BOOK
from designer.rulesets.kazuhiko.book.settings import BESIDE, OWN_DIE
from designer.rulesets.kazuhiko.game import RULES
from tests.engine.scenes import altered, do, labels, log, reachable, rule, sketch, until, where, who
from tests.rulesets.kazuhiko.scenes import INSIDE, KINDS, begin, hero, meet, rooms

WIN, LOSE = (6, 1, 1), (1, 6)
"""A win ends with the roll for treasure."""


@rule("KZ-01")
def test_the_hero_goes_alone_with_life_strength_will_and_belongings():
    with pytest.raises(Refusal, match="played by one hero alone, and the party has 2"):
        Delve(RULES, rooms(), ["Human", "Elf"])
    game = begin("...", items=("key",))
    with pytest.raises(Refusal, match="one hero alone"):
        game.choose(rulings.add_hero("elf", tile_at(0, (1, 1))))
    card = RULES.card(game.table, hero(game))
    assert ([stat.value for stat in card.stats], card.left) == (["6", "3"], 3)
    assert "Key" in card.gear


@rule("KZ-02")
def test_each_room_entered_is_a_turn_and_walking_and_fighting_take_none():
    game = begin(sketch(f"{KINDS}@.{'.' * 20}+.g\n..{'#' * 21}.."))
    do(game, (21, 0))
    assert game.table.clock.turn == 1
    do(game, "Open the door", (23, 0))
    do(game, *["Fight Goblin by will"] * 3, dice=(1, 2, 1, 2, *WIN))
    assert game.table.clock.turn == 2
    do(game, "Leave the dungeon")
    assert (game.outcome.ending, game.outcome.turns) == ("victory", 3)


@rule("KZ-03")
@pytest.mark.parametrize(
    ("kind", "scores"),
    [(3, {"strength": 6}), (4, {"will": 6}), (6, {"strength": 6, "will": 3})],
)
def test_a_rolled_monster_is_two_better_a_level_down(kind, scores):
    game = begin(sketch(f"{KINDS}@>\n..\nlevel: Deep\n<.n\n..."))
    game.table.hidden_dice.load([kind, 4, 1])
    do(game, "Take the stairs down")
    assert who(game, "Nameless Thing").scores == scores


@rule("KZ-03")
@pytest.mark.parametrize(("tactics", "first"), [("standard", "Giant Rat"), ("reckless", "Goblin")])
def test_all_but_the_reckless_finish_a_level_before_going_down(tactics, first):
    game = begin(
        sketch(f"{KINDS}>@..............+.r\n..###############..\nlevel: Deep\n<.g\n..."),
        tactics=tactics,
    )
    until(game, lambda: game.table.in_fight)
    assert labels(game)[0] == f"Fight {first} by strength"


@rule("KZ-04", "KZ-05")
def test_every_monster_has_one_round_and_the_rest_are_optional():
    game = meet(".rh", strength=1)
    assert labels(game) == ["Fight Giant Rat by strength", "Fight Ghost by will"]
    do(game, "Fight Ghost by will", dice=(2, 2))
    assert labels(game) == ["Fight Giant Rat by strength"]
    with pytest.raises(Refusal, match="Giant Rat must be fought for a round first"):
        game.choose(Choice("break-off"))
    do(game, "Fight Giant Rat by strength", dice=(2, 2))
    assert labels(game) == ["Fight Giant Rat by strength", "Fight Ghost by will", "Break off"]
    do(game, "Break off", (4, 1))
    assert not game.table.in_fight


@rule("KZ-04")
def test_survivors_force_another_round_on_return():
    game = meet(".h.")
    do(game, "Fight Ghost by will", "Break off", (0, 0), INSIDE, dice=(2, 2))
    assert labels(game) == ["Fight Ghost by will"]


def test_a_monster_round_a_corner_is_met_too_and_steps_into_sight():
    game = meet(sketch(f"{KINDS}@.+....\n..#....\n#####..\n#####..\n#####..\n#####h."))
    assert labels(game) == ["Fight Ghost by will"]
    assert who(game, "Ghost").in_sight


def test_a_survivor_in_a_passage_does_not_bar_it():
    game = begin(sketch(f"{KINDS}@.......h...\n..##########"))
    do(game, (7, 0))
    assert where(game, "Ann") == (5, 0)
    do(game, "Fight Ghost by will", "Break off", "Slip past Ghost", dice=(2, 2))
    assert (11, 0) in reachable(game)


def test_by_the_switch_a_monster_is_met_only_beside_it():
    game = meet("...h", rules=[BESIDE])
    assert not game.table.in_fight
    do(game, (5, 0))
    assert labels(game) == ["Fight Ghost by will"]


@rule("KZ-06")
def test_a_chest_cannot_be_emptied_while_a_monster_of_its_room_lives():
    game = meet(".h$")
    do(game, "Fight Ghost by will", "Break off", dice=(2, 2))
    assert "Empty the chest" not in labels(game)
    do(game, "Start a fight with Ghost", "Fight Ghost by will", dice=WIN)
    assert "Empty the chest" in labels(game)


@rule("KZ-06")
def test_reaching_for_treasure_brings_out_a_hidden_guard_with_an_edge():
    game = meet(altered(rooms(".$..h"), Monster, stance="ambush", wakes="search"))
    do(game, "Empty the chest")
    assert not game.table.looted
    do(game, *["Fight Ghost by will"] * 2, dice=(3, 2, 3, 3))
    assert "off guard, and fights Ghost by will: [3] + 3 = 6 vs [2] + 4 = 6" in log(game)
    assert "Ann fights Ghost by will: [3] + 3 = 6 vs [3] + 3 = 6" in log(game)


def test_a_sleeper_is_not_met_until_it_is_woken():
    game = meet(altered(rooms("....h"), Monster, stance="sleep"))
    assert not game.table.in_fight
    do(game, "Start a fight with Ghost")
    assert labels(game) == ["Fight Ghost by will"]


@rule("KZ-07")
def test_a_monster_is_fought_only_with_an_attribute_that_it_lists():
    assert labels(meet(".b.")) == ["Fight Bandit by strength", "Fight Bandit by will"]
    game = meet(".h.")
    with pytest.raises(Refusal, match="Ghost has no strength"):
        game.choose(Choice("strength", who(game, "Ghost").id))


@rule("KZ-08", "KZ-09", "KZ-10", "KZ-11")
@pytest.mark.parametrize(
    ("lead", "wins", "ties"),
    [
        (-6, "0", "0"), (-5, "0", "1/36"), (-4, "1/36", "1/18"), (-3, "1/12", "1/12"),
        (-2, "1/6", "1/9"), (-1, "5/18", "5/36"), (0, "5/12", "1/6"), (1, "7/12", "5/36"),
        (2, "13/18", "1/9"), (3, "5/6", "1/12"), (4, "11/12", "1/18"), (5, "35/36", "1/36"),
        (6, "1", "0"),
    ],
)  # fmt: skip
def test_all_36_rolls_give_the_known_odds(lead, wins, ties):
    dungeon, ends = altered(rooms(".w."), Monster, profiles={"monster": {"strength": 7}}), []
    delve = begin(dungeon, strength=7 + lead).table.delve
    for faces in product(range(1, 7), repeat=2):
        game = Game.start(delve, 1)
        do(game, "Open the door", INSIDE)
        offered = next(game.decision.options()).odds.chance
        do(game, "Fight Wolf by strength", dice=faces)
        ends.append((who(game, "Wolf").fallen, hero(game).life))
    won, tied, lost = (Fraction(ends.count(end), 36) for end in [(True, 3), (False, 3), (False, 2)])
    assert (won, tied, lost) == (Fraction(wins), Fraction(ties), 1 - won - tied)
    assert offered == pytest.approx(float(won))


@rule("KZ-10")
def test_the_last_life_ends_the_game():
    game = meet(".h.", life=1)
    do(game, "Fight Ghost by will", dice=LOSE)
    assert game.outcome.ending == "wipe"


@rule("KZ-12")
def test_a_kill_banks_only_the_score_that_was_beaten():
    game = meet(".bw")
    do(game, "Fight Bandit by will", dice=(6, 1))
    assert hero(game).banked == {"strength": 0, "will": 3}
    do(game, "Fight Wolf by strength", dice=WIN)
    assert hero(game).banked == {"strength": 4, "will": 3}


@rule("KZ-13")
def test_twenty_banked_buy_a_point_of_the_same_and_the_rest_stays():
    game = meet(".wh", banked_strength=19, banked_will=19)
    assert not any("Spend" in label for label in labels(game))
    do(game, "Fight Wolf by strength", dice=(6, 1))
    assert labels(game) == ["Fight Ghost by will", "Spend 20 strength on +1 strength"]
    do(game, "Spend 20 strength on +1 strength")
    assert hero(game).scores == {"strength": 7, "will": 3}
    assert hero(game).banked == {"strength": 3, "will": 19}


@rule("KZ-21")
def test_luck_rerolls_either_die_or_adds_one_as_often_as_it_lasts():
    game = meet(".h.", "cat", luck=4)
    do(game, "Fight Ghost by will", dice=(1, 6))
    do(game, "Reroll my die", "Reroll their die", dice=(6, 5))
    do(game, "Add 1", "Add 1", dice=[1])
    assert "[6](1) + 3 = 9 vs [5](6) + 3 = 8, wins" in log(game)
    assert (who(game, "Ghost").fallen, hero(game).luck, hero(game).life) == (True, 0, 9)


@rule("KZ-21")
def test_a_worse_reroll_stands_and_no_luck_means_no_question():
    game = meet(".h.", "cat", luck=1)
    do(game, "Fight Ghost by will", "Reroll my die", dice=(4, 2, 1))
    do(game, "Fight Ghost by will", dice=LOSE)
    assert (hero(game).life, "Break off" in labels(game)) == (7, True)


def test_by_the_switch_luck_touches_only_the_cats_own_die():
    game = meet(".h.", "cat", rules=[OWN_DIE])
    do(game, "Fight Ghost by will", dice=LOSE)
    assert labels(game) == ["Let it stand", "Add 1", "Reroll my die"]


def test_the_tactics_use_the_better_attribute_and_luck_to_stay_alive():
    assert meet(".b.", "elf").decision.advice().verb == "will"
    assert meet(".b.", "human").decision.advice().verb == "strength"
    for life, advice in ((9, "keep"), (1, "add-one")):
        game = meet(".h.", "cat", life=life)
        do(game, "Fight Ghost by will", dice=(3, 4))
        assert game.decision.advice().verb == advice


@pytest.mark.parametrize(("tactics", "advice"), [("standard", "break-off"), ("reckless", "will")])
def test_only_the_reckless_fight_on_against_the_odds(tactics, advice):
    game = meet(".h.", will=1, tactics=tactics)
    do(game, "Fight Ghost by will", dice=LOSE)
    assert game.decision.advice().verb == advice


def test_the_tactics_back_out_of_a_hard_room_and_try_another():
    game = begin(sketch(f"{KINDS}r.+...@.+.h\n..####..#.."), will=0, life=4)
    do(game, "Open the door", (9, 0), "Fight Ghost by will", dice=LOSE)
    assert game.finish().ending == "retreat"
    assert who(game, "Giant Rat").fallen
    assert "dares not take on Ghost" in log(game)
    assert max(game.table.known.visited.values()) == 1


def test_the_cat_is_not_asked_for_luck_that_could_not_help():
    game = meet(".h.", "cat", luck=1)
    do(game, "Fight Ghost by will", dice=(1, 6))
    assert "Let it stand" not in labels(game)
    assert (hero(game).luck, hero(game).life) == (1, 8)


def test_the_lone_hero_is_never_the_party():
    game = begin("...")
    assert "".join(span.text for span in game.decision.prompt()).endswith("Where does Ann go?")
    assert game.decision.pointing_at(hero(game).tile) == "Ann is already there."
    do(game, "Leave the dungeon")
    assert "party" not in log(game)


def test_tables_that_give_no_item_say_nothing_of_one():
    tables = begin("...").table.delve.catalogue.settings.but(treasure_on=7)
    assert BOOK.usual_treasure(tables, BOOK.stat_models["monster"]())[1] == ""
