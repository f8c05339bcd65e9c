"""What the computer chooses for the hero, and what the simulator reads of it."""

from designer.engine.core.choices import Choice
from designer.model.things import Monster
from designer.rulesets.kazuhiko.game import RULES
from tests.engine.scenes import altered, do, who
from tests.rulesets.kazuhiko.scenes import hero, meet, rooms


def test_even_a_reckless_hero_breaks_off_a_hopeless_fight():
    dungeon = altered(rooms(".w."), Monster, profiles={"monster": {"strength": 9}})
    game = meet(dungeon, tactics="reckless", strength=4, life=4)
    do(game, "Fight Wolf by strength", dice=[1, 6])
    assert game.decision.advice() == Choice("break-off")


def test_a_slip_fights_the_next_easiest_monster_by_an_attribute_that_it_has():
    game = meet(".rh", strength=7, will=3)
    best = game.decision.advice()
    assert best == Choice("strength", who(game, "Giant Rat").id)
    assert RULES.tactics.second_best(game.decision, best) == Choice("will", who(game, "Ghost").id)


def test_health_is_what_the_card_shows_and_a_kill_is_a_deed():
    game = meet(".r.", life=3)
    table, rat = game.table, who(game, "Giant Rat")
    do(game, "Fight Giant Rat by strength", dice=[6, 1])
    for figure, left in ((hero(game), 3), (rat, 0)):
        assert RULES.health(table, figure) == RULES.card(table, figure).left == left
    assert table.deeds == {("hit", hero(game).id): 1}
