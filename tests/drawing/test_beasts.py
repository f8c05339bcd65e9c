import pytest

from designer.content.figures.kinds import recipe_for
from designer.content.figures.pieces import pieces
from designer.content.library import built_in
from designer.drawing.figures.appearance import recipe_of
from designer.drawing.figures.render import full_length
from designer.model.recipe import Recipe
from designer.rulesets import GAMES

BEASTS = [key for key, body in pieces("body").items() if not body.anchor("head")]
IN_LIBRARIES = {
    "Dragon": "dragon",
    "Giant Rat": "rat",
    "Giant Spider": "spider",
    "Giant Snake": "snake",
    "Giant Lizard": "lizard",
    "Wolf": "wolf",
    "Pit Pony": "pony",
    "Black Cat": "cat",
    "Green Slime": "slime",
    "Slime": "slime",
    "Wisp": "wisp",
    "Ghost": "ghost",
    "Wraith": "wraith",
    "Nameless Thing": "nameless-thing",
    "Classic Monster": "monster",
}


def test_each_beast_in_the_libraries_is_drawn_as_itself():
    entries = (e for game in GAMES for e in built_in(game) if e.name in IN_LIBRARIES)
    assert {(e.name, recipe_of(e).body) for e in entries} == set(IN_LIBRARIES.items())


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("Giant Stag Beetle", "beetle"),
        ("Giant Sea Horse", "fish"),
        ("Snake, Venomous", "snake"),
        ("Large Earth Elemental", "golem"),
        ("Vampire Bat", "bat"),
        ("Will-o'-the-Wisp", "wisp"),
        ("Dire Wolves", "wolf"),
        ("Rat King", "rat"),
    ],
)
def test_a_name_calls_up_its_beast(name, body):
    assert recipe_for(name).body == body


@pytest.mark.parametrize("body", BEASTS)
def test_a_beast_stands_on_the_ground_and_takes_its_recipes_colours(body):
    dyed = Recipe(body=body, skin="#123456")
    for back in (False, True):
        art = full_length(dyed, back=back)
        assert abs(art.bounds[3]) < 5
        assert any("#123456" in (shape.fill, shape.stroke) for shape in art.items)
