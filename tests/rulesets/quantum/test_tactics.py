"""What the tactics do in a tight spot."""

import pytest

from designer.engine import rulings
from designer.engine.board.grid import tile_at
from tests.engine.scenes import do, labels, log, until, where, who
from tests.rulesets.quantum.scenes import hero, start_fight, turn_of

BEND = "@.....\n#####.\n#####.\n#####o"


def queue(spell):
    """Ann holds an orc round a corner. Bob and Di wait behind her, and Cy behind them."""
    cy = hero("Cy", talents=["sorcerer"], spells=[spell], lore=2)
    game = start_fight(hero(combat=2), hero("Bob"), hero("Di"), cy, rows=BEND, orc={"stamina": 99})
    for name, square in (("Ann", (5, 2)), ("Bob", (5, 1)), ("Di", (5, 0)), ("Cy", (4, 0))):
        game.choose(rulings.move(who(game, name).id, tile_at(0, square)))
    return game


def play_turn(game, name):
    turn_of(game, name)
    until(game, lambda: game.decision.figure is not who(game, name))


def test_a_caster_pushes_past_idle_friends_for_a_line_of_sight():
    game = queue("spark")
    play_turn(game, "Cy")
    assert "Cy changes places with Di" in log(game)
    assert "Cy casts Spark" in log(game)


def test_a_healer_pushes_past_them_to_a_friend_who_is_flagging():
    game = queue("respite")
    game.choose(rulings.set_health(who(game, "Ann").id, 2))
    play_turn(game, "Cy")
    assert "Cy casts Respite on Ann" in log(game)


def placed(game, **squares):
    for name, square in squares.items():
        game.table.place(who(game, name), tile_at(0, square))
    return game


def knock_down(game, name):
    figure = who(game, name)
    figure.harm, figure.helpless, figure.wounds = figure.full + 5, True, 1


def test_a_friend_who_is_down_is_given_the_potion_from_their_own_pack():
    game = start_fight(hero(), hero("Bob", ["healing-potion"]), rows="@.......o\n.........")
    knock_down(game, "Bob")
    placed(game, Ann=(3, 0), Bob=(0, 1))
    play_turn(game, "Ann")
    assert "Bob gets up" in log(game) and not who(game, "Bob").items
    assert game.table.deeds == {("heal", who(game, "Ann").id): 1}


def test_healing_counts_up_from_no_stamina():
    game = start_fight(hero(items=["healing-potion"]))
    who(game, "Ann").harm = 17
    do(game, "Drink a potion", dice=[3, 3])
    assert "Ann now has 3 of 10 Stamina" in log(game)


def test_a_hero_steps_away_from_a_foe_that_only_a_friend_can_harm():
    cy = hero("Cy", talents=["sorcerer"], spells=["spark"], lore=2)
    game = start_fight(hero(combat=1), cy, orc={"abilities": ["immune"]})
    play_turn(game, "Ann")
    assert not game.table.foes_beside(who(game, "Ann"))


def test_a_caster_prefers_a_spell_that_is_likely_to_work():
    cy = hero("Cy", talents=["sorcerer"] * 5, spells=["spark", "thunderbolt"])
    game = start_fight(cy)
    play_turn(game, "Cy")
    assert "Cy casts Spark" in log(game)


def test_nobody_leaves_the_others_behind_to_meet_a_crowd():
    rows = "@........o\n.........o\n.........o"
    game = placed(start_fight(hero(combat=1), hero("Bob"), rows=rows), Ann=(2, 0), Bob=(0, 0))
    play_turn(game, "Ann")
    assert where(game, "Ann")[0] == 3


def test_a_hero_who_cannot_harm_a_foe_does_not_push_aside_one_who_can():
    rows, ann, bob = "@..oo", hero(combat=3), hero("Bob", ["rune-sword"])
    game = placed(start_fight(ann, bob, rows=rows), Ann=(1, 0), Bob=(2, 0))
    game.table.occupant[tile_at(0, (3, 0))].traits = ("immune",)
    play_turn(game, "Ann")
    assert "changes places" not in log(game)


def test_a_hero_with_nothing_to_strike_commands_a_friend():
    game = start_fight(hero(combat=2), hero("Bob"), rows="@.o")
    placed(game, Ann=(1, 0), Bob=(0, 0))
    play_turn(game, "Bob")
    assert "Bob calls out a command to Ann" in log(game)


def test_a_party_on_its_way_home_does_not_run_from_one_weak_foe():
    game = start_fight(hero(combat=1), hero("Bob"), orc={"stamina": 2})
    game.table.retreating = True
    assert game.decision.advice().verb == "attack"


def test_potions_are_shared_out_and_a_weapon_goes_to_whoever_needs_it():
    game = start_fight(hero(combat=3), hero("Bob", ["knife"]))
    table, found = game.table, ("healing-potion", "healing-potion", "sword")
    table.delve.rules.treasure.take(table, table.heroes[0], None, 0, found)
    assert who(game, "Ann").items == ["sword", "healing-potion"]
    assert who(game, "Bob").items == ["knife", "healing-potion", "sword"]


def test_a_monster_does_not_throw_its_breath():
    orc = {"weapon": "Fire and fangs", "reach": "near"}
    game = start_fight(rows="@..o", orc=orc, orc_first=True)
    do(game, "Attack Ann from a distance")
    assert "attacks Ann from a distance" in log(game)


def test_a_priest_blesses_their_own_weapon():
    game = start_fight(hero(talents=["priest"], level=4))
    do(game, "Bless Ann’s sword")
    assert "Ann blesses their own sword" in log(game)
    assert game.table.deeds == {("help", who(game, "Ann").id): 1}


def test_a_blow_that_lands_is_one_deed():
    game = start_fight()
    do(game, next(label for label in labels(game) if label.startswith("Attack")), dice=[6, 6, 3])
    assert game.table.deeds == {("hit", who(game, "Ann").id): 1}


@pytest.mark.parametrize(
    ("weapon", "bob_at", "cy_at"), [("bow", (4, 0), (5, 0)), ("sword", (5, 0), (5, 1))]
)
def test_nobody_takes_a_casters_line_of_sight_to_no_purpose(weapon, bob_at, cy_at):
    cy = hero("Cy", talents=["sorcerer"], spells=["spark"], lore=2)
    game = start_fight(hero("Bob", [weapon], combat=1), cy, hero(combat=2), rows=BEND)
    placed(game, Bob=bob_at, Cy=cy_at, Ann=(5, 2))
    play_turn(game, "Bob")
    assert "changes places" not in log(game)


def test_a_party_runs_when_a_foe_that_it_cannot_harm_bars_the_way_to_the_others():
    game = start_fight(rows="@oo")
    game.table.occupant[tile_at(0, (1, 0))].traits = ("immune",)
    until(game, lambda: game.table.retreating)
    assert game.table.clock.turn <= 5 and "Nothing that it has can harm" in log(game)


def test_the_only_hero_who_can_harm_a_foe_comes_up_through_the_queue():
    heroes = hero("Cy", ["rune-sword"]), hero("Bob", combat=2), hero(combat=3)
    game = placed(start_fight(*heroes, rows="@....oo"), Ann=(4, 0), Bob=(3, 0), Cy=(2, 0))
    game.table.occupant[tile_at(0, (5, 0))].traits = ("immune",)
    play_turn(game, "Cy")
    assert "Cy attacks" in log(game)


def test_heroes_strike_a_sleeper_that_keeps_them_from_a_waking_foe():
    game = start_fight(hero(combat=3), rows="@oo", orc={"stamina": 1})
    game.table.monsters[0].asleep = True
    until(game, lambda: game.outcome)
    assert "gone nowhere" not in log(game) and game.table.monsters == []
