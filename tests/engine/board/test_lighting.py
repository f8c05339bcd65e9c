from designer.engine.board.grid import square_at
from designer.engine.board.lighting import Light
from designer.model.things import Room
from tests.engine.scenes import altered, log, sketch, start, who


def unlit(text):
    dungeon = sketch(text)
    dungeon = dungeon.with_level(dungeon.levels[0].but(lit=False))
    return altered(dungeon, Room, lit=False)


def hall(width, height, monster="."):
    rows = ["." * width] * (height - 1)
    return unlit(
        "\n".join(["party: Fighter", "z = Zombie", f"@{'.' * (width - 2)}{monster}", *rows])
    )


def furthest(game):
    return max(square_at(tile)[0] for tile in game.table.sight(game.table.heroes[0]))


def test_a_light_fills_a_modest_room_and_reaches_six_squares_in_a_great_one():
    assert furthest(start(hall(20, 5))) == 19
    great = start(hall(21, 5))
    assert furthest(great) == 6
    assert great.table.glow() == great.table.known.seen


def test_with_no_light_a_hero_sees_only_its_neighbours_unless_the_room_is_lit():
    for lit, reach in ((False, 1), (True, 20)):
        game = start(altered(hall(21, 5), Room, lit=lit))
        game.table.light = None
        assert furthest(game) == reach


def test_eyes_for_the_dark_need_no_light():
    game = start(hall(21, 5))
    game.table.light, game.table.heroes[0].dark_sight = Light(2), 9
    assert furthest(game) == 9


def test_a_monster_in_the_dark_sees_the_party_first():
    game = start(hall(21, 5, "z"))
    assert game.table.in_fight and not who(game, "Zombie").in_sight
    assert "Zombie sees the party, and is not seen" in log(game)
    assert not any("Zombie" in option.label for option in game.decision.options())
