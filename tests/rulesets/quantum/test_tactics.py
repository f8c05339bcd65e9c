"""What the tactics do in a tight spot."""

from designer.engine import overrules
from designer.engine.board.grid import tile_at
from tests.engine.scenes import log, until, who
from tests.rulesets.quantum.scenes import hero, start_fight, turn_of

BEND = "@.....\n#####.\n#####.\n#####o"


def queue(spell):
    """Ann holds an orc round a corner. Bob and Di wait behind her, and Cy behind them."""
    cy = hero("Cy", talents=["sorcerer"], spells=[spell], lore=2)
    game = start_fight(hero(combat=2), hero("Bob"), hero("Di"), cy, rows=BEND, orc={"stamina": 99})
    for name, square in (("Ann", (5, 2)), ("Bob", (5, 1)), ("Di", (5, 0)), ("Cy", (4, 0))):
        game.choose(overrules.move(who(game, name).id, tile_at(0, square)))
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
    game.choose(overrules.set_health(who(game, "Ann").id, 2))
    play_turn(game, "Cy")
    assert "Cy casts Respite on Ann" in log(game)
