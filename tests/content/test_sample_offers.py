"""The samples' offers, tolls and passwords, played by hand."""

import pytest

from designer.engine import rulings
from designer.engine.board.grid import tile_at
from designer.engine.rules.characters.standing import standing
from designer.engine.rules.goal_states import goal_met
from designer.formats import open_dungeon
from designer.model.things import Entrance, Monster
from tests.engine.mazes import SAMPLES
from tests.engine.scenes import altered, do, edited, labels, log, start, until, where, who


def begin(number, at=None, only=None, **settings):
    """In a sample with no wanderers. The way in can be moved, and all but some monsters removed."""
    dungeon = open_dungeon(SAMPLES[number - 1]).but(wanderers={})
    if at:
        dungeon = altered(dungeon, Entrance, at=at)
    if only is not None:
        others = [m for m in dungeon.levels[0].all(Monster) if m.id not in only]
        dungeon = edited(dungeon, remove=others)
    return start(dungeon, tactics="standard", **settings)


def walk(game, square):
    for _ in range(8):
        if not game.table.in_fight and where(game, game.table.heroes[0].name) != square:
            do(game, square)


def beat(game, *names):
    for name in names:
        game.choose(rulings.remove(who(game, name).id))
    until(game, lambda: not game.table.in_fight)


def stands(game, name):
    return standing(game.table, who(game, name).id)


def test_the_goblin_who_is_left_alone_draws_the_way_to_the_chief():
    game = begin(1, (3, 4))
    beat(game, "Goblin 1")
    until(game, lambda: "Talk to Goblin 2" in labels(game))
    do(game, "Talk to Goblin 2", "Ask where the Chief is")
    assert "Goblin 2 surrenders" in log(game)
    assert "gets the piece of map “Where the Chief is”" in log(game)
    assert game.table.delve.dungeon.handouts[0].cross.at == (32, 4)


def test_the_old_miller_takes_a_promise():
    game = begin(1, (23, 11))
    do(game, "Promise to take the bell away")
    assert (stands(game, "The Old Miller"), game.table.in_fight) == ("peace", False)


@pytest.mark.parametrize(("roll", "side"), [(6, "peace"), (1, "hostile")])
def test_a_lullaby_settles_mugwump_unless_it_is_badly_sung(roll, side):
    game = begin(1, (11, 21))
    do(game, "Sing him a lullaby", dice=[roll])
    assert stands(game, "Mugwump") == side


def test_the_stone_lady_gives_away_the_millers_hoard():
    game = begin(1, (26, 20), only=())
    assert 17 not in game.table.known.noticed
    do(game, "Wipe off the moustache")
    assert 17 in game.table.known.noticed


def test_the_chief_gives_up_the_bell_and_only_the_bell_wins():
    game = begin(1, (31, 2))
    game.choose(rulings.remove(who(game, "Hobgoblin 1").id))
    game.choose(rulings.remove(who(game, "Hobgoblin 2").id))
    until(game, lambda: "Chief Snagtooth surrenders" in log(game))
    assert not goal_met(game.table)
    until(game, lambda: game.table.keys)
    assert "and the Supper Bell" in log(game)
    assert game.finish().ending == "victory"


def test_aunt_agatha_lets_in_only_those_who_have_washed():
    game = begin(2, (15, 21), only=[43])
    do(game, "Show her your hands")
    assert "Filthy!" in log(game)
    assert stands(game, "Aunt Agatha") == "hostile"
    game = begin(2, (23, 0), only=[43])
    do(game, "Wash your hands")
    until(game, lambda: "Show her your hands" in labels(game))
    do(game, "Show her your hands")
    assert stands(game, "Aunt Agatha") == "peace"


def at_the_toll(*first, **settings):
    game = begin(3, **settings)
    do(game, *first)
    until(game, lambda: "Pay 50 gold" in labels(game))
    return game


@pytest.mark.parametrize("party", [(), ("Fighter", "Wizard")], ids=["five", "two"])
@pytest.mark.parametrize(("offer", "gold"), [("Pay 50 gold", 0), ("Give him a leg", 50)])
def test_the_tollkeeper_takes_gold_or_a_leg_and_calls_off_his_ambush(offer, gold, party):
    game = at_the_toll("Pull the loose leg off the stool", "Empty the abandoned pack", party=party)
    do(game, offer)
    walk(game, (13, 22))
    walk(game, (17, 22))
    assert (game.table.gold, game.table.in_fight) == (gold, False)
    assert where(game, game.table.heroes[0].name) == (17, 22)


def test_a_party_that_does_not_pay_is_ambushed():
    game = at_the_toll()
    walk(game, (13, 22))
    assert game.table.in_fight
    assert [stands(game, name) for name in ("Tollkeeper Nib", "Goblin 1")] == ["hostile"] * 2


def test_the_dwarves_note_is_a_handout():
    game = begin(3, (6, 13))
    do(game, "Read the note")
    assert "gets the letter “To whoever comes after”" in log(game)


@pytest.mark.parametrize("right", [True, False])
def test_the_password_wins_the_sergeants_key(right):
    game = begin(6, (22, 18))
    do(game, "Give the password", f"They get it {'right' if right else 'wrong'}")
    assert (game.table.keys == ["Pointed key"], game.table.in_fight) == (right, not right)


def test_the_old_king_can_be_freed_and_brought_home_with_the_jewel():
    game = begin(6, only=[78])
    until(game, lambda: "Free The Old King" in labels(game))
    do(game, "Free The Old King")
    assert game.finish().ending == "victory"
    assert "the Black Jewel" in log(game)
    assert stands(game, "The Old King") == "out"


def test_a_party_that_has_had_enough_still_takes_the_jewel_that_is_at_hand():
    game = begin(6, (18, 3), only=())
    game.table.retreating = True
    assert game.finish().ending == "victory"


def test_the_deputys_chest_comes_unlocked_when_he_falls():
    game = begin(7, only=())
    until(game, lambda: game.decision.between_actions)
    game.choose(rulings.move(game.table.heroes[0].id, tile_at(1, (12, 13))))
    until(game, lambda: "Attack The Deputy Dark Lord" in labels(game))
    assert 80 not in game.table.story.unlocked
    beat(game, "The Deputy Dark Lord")
    until(game, lambda: 80 in game.table.looted)
    assert "something goes click" in log(game)
