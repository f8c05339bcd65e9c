"""Who can be put to sleep, who tends the dying, what is sold, and whose deeds are counted."""

import pytest

from designer.engine.board.grid import tile_at
from designer.engine.core.choices import Choice
from designer.engine.result import result_of
from designer.engine.rulings import apply_ruling
from designer.model.things import Chest, Treasure
from designer.rulesets.fudge.book.wounds import AFRAID, NEAR_DEATH
from designer.rulesets.fudge.rules.harm import wound
from tests.engine.scenes import altered, do, labels, log, where, who
from tests.rulesets.fudge.scenes import (
    APART,
    BESIDE,
    EMPTY,
    act,
    caster,
    hero,
    plan,
    scene,
    turn_of,
)


@pytest.mark.parametrize(
    ("monster", "rules", "sleeps"),
    [
        ("Zombie", (), False),
        ("Wraith", (), True),
        ("Wraith", ("sleepless-undead",), False),
        ("Goblin", ("sleepless-undead",), True),
    ],
)
def test_sleep_spares_the_mindless_and_by_a_house_rule_all_undead(monster, rules, sleeps):
    game = turn_of(scene(plan(APART, monster), caster("sleep"), rules=rules), "Ann")
    assert ("Cast Sleep" in labels(game)) == sleeps


def test_a_frightened_hero_is_told_why_it_cannot_attack():
    game = turn_of(scene(BESIDE), "Ann")
    who(game, "Ann").effects[AFRAID] = 1_000
    why = game.decision.why_not(Choice("attack", who(game, "Goblin").id))
    assert why == "Ann is too frightened to do anything but run."


@pytest.mark.parametrize(("heroes", "faces"), [(5, [10]), (6, [12]), (7, [20, 7])])
def test_a_real_die_of_many_sides_picks_whom_a_spider_drops_on(heroes, faces):
    rows = ".....\n.@...\n...m.\n.....\n....."
    game = scene(plan(rows, "Giant Spider"), *(hero(name=f"H{n}") for n in range(heroes)))
    turn_of(game, "Giant Spider")
    for number, one in enumerate(game.table.heroes):
        game.table.place(one, tile_at(0, (number % 5, number // 5 * 4)))
    for face in faces:
        apply_ruling(game.table, Choice("overrule:die", face), True)
    last = game.table.heroes[-1]
    do(game, "Drop on somebody at random")
    assert f"Giant Spider drops on {last.name}" in log(game)


@pytest.mark.parametrize("square", [(6, 1), (4, 2)])
def test_the_nearest_hero_tends_a_dying_friend(square):
    game = scene(EMPTY, hero(), hero(name="Bob"), hero(name="Cy"))
    table, start = game.table, where(game, "Ann")
    table.place(who(game, "Bob"), tile_at(0, square))
    table.place(who(game, "Cy"), tile_at(0, (7, 2)))
    wound(table, who(game, "Cy"), NEAR_DEATH, 0)
    do(game, "Tend Cy")
    assert "Bob binds the wounds of Cy" in log(game)
    assert where(game, "Ann") == start and where(game, "Bob")[0] >= 6
    assert table.deeds == {("heal", who(game, "Bob").id): 1}


def with_chest(*items):
    return altered(plan("@$......\n........"), Chest, treasure=Treasure(gold=100, items=items))


def test_a_ruby_that_is_found_counts_once_in_the_gold_and_an_heirloom_is_kept():
    game = scene(with_chest("ruby", "thirsty-dagger"), hero(items=("gem",)))
    assert game.finish().gold == 600
    assert result_of(game.table).members[0].items == ("gem", "thirsty-dagger")


def test_finds_that_suit_everybody_are_shared_evenly():
    game = scene(with_chest(*["rope"] * 4), hero(), hero(name="Bob"))
    game.finish()
    assert [len(one.items) for one in game.table.party] == [2, 2]


def test_a_hit_and_a_spell_are_deeds_and_a_miss_is_not():
    game = scene(plan(BESIDE, ddf=9), caster("sleep"))
    ann = who(game, "Ann").id
    act(game, "Ann", "Attack Goblin (staff)", -4, 4)
    assert not game.table.deeds
    act(game, "Ann", "Attack Goblin (staff)", 4, -4)
    act(game, "Ann", "Cast Sleep", 0, 0)
    assert game.table.deeds == {("hit", ann): 1, ("help", ann): 1}
