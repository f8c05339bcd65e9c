from io import BytesIO
from itertools import combinations
from random import Random

import numpy as np
import pytest
from PIL import Image

from designer.content.figures.kinds import kinds, recipe_for
from designer.content.figures.pieces import faults, pieces, swatches
from designer.content.figures.variety import surprise
from designer.content.library import built_in
from designer.drawing import qt_painter
from designer.drawing.figures.appearance import appearance, recipe_of
from designer.drawing.figures.cropping import face_of
from designer.drawing.figures.render import full_length, portrait
from designer.drawing.scene import Group, disc, placed
from designer.model.entries import ANY_MONSTER_ICON
from designer.model.grid import Box
from designer.model.party import Member
from designer.model.recipe import SLOTS, Recipe
from designer.model.things import Monster
from designer.rulebook.names import hero_names
from tests.drawing.pixels import as_array

GAMES = ("dungeoneer", "fudge", "quantum", "d8", "kazuhiko")
LIBRARY = built_in("dungeoneer")
GOBLIN, WIZARD = LIBRARY.get("monster", "goblin"), LIBRARY.get("hero", "wizard")
STRANGER = kinds()["stranger"].figure


def monster(**fields):
    return Monster(id=1, at=(0, 0), **fields)


def hero(entry, name):
    return recipe_of(entry, Member(name=name, entry=entry.id))


def colours(art):
    return {colour for shape in art.items for colour in (shape.fill, shape.stroke) if colour}


@pytest.mark.parametrize("slot", SLOTS)
def test_every_part_shows_and_has_line_art_in_black_and_white(slot):
    bare = full_length(Recipe())
    for key in pieces(slot):
        recipe = Recipe(**{slot: key})
        assert key in ("person", "round") or full_length(recipe).items != bare.items, key
        for back in (False, True):
            assert full_length(recipe, back=back).items
            lines = full_length(recipe, back=back, line_art=True)
            assert colours(lines) <= {"#231F20", "#FFFFFF"}, key


def test_the_kinds_name_only_parts_and_colours_that_exist():
    for key, kind in kinds().items():
        for changes in (kind.adds, kind.hero, *kind.varies):
            assert faults((kind.figure or Recipe()).but(**changes)) == [], key


def test_the_back_is_mirrored_and_has_no_face():
    recipe = Recipe(face="fangs", right="spear")
    front, back = full_length(recipe), full_length(recipe, back=True)
    assert back.bounds[0] == pytest.approx(-front.bounds[2])
    assert swatches()["cloth"]["red"] in colours(front)
    assert len(back.items) == len(full_length(recipe.but(face=""), back=True).items)


def test_a_thin_pole_can_be_coloured_in():
    empty, armed = (Recipe(body="small", right=held) for held in ("", "walking-stick"))
    assert whites(armed) == whites(empty) + 1


def whites(recipe):
    return sum(shape.stroke == "#FFFFFF" for shape in full_length(recipe, line_art=True).items)


@pytest.mark.parametrize("game", GAMES)
def test_a_games_figures_differ_at_24_pixels(game, qapp):
    tokens = {}
    for entry in filter(lambda entry: entry.is_figure, built_in(game)):
        looks = appearance(entry, {})
        assert not looks.icon
        assert looks.recipe != STRANGER, entry.name
        face = placed([Group([portrait(looks.recipe)], clip=disc(0, 0, 0.5))], (0.5, 0.5))
        image = qt_painter.render([face], Box(0, 0, 1, 1), 24, "#FFFFFF")
        tokens[entry.role, entry.name, looks.recipe] = as_array(image).astype(int)
    for (one, a), (other, b) in combinations(tokens.items(), 2):
        unlike = (np.abs(a - b).max(axis=2) > 40).sum()
        assert unlike > 130, (one[:2], other[:2])


def test_an_unknown_part_is_named_and_drawn_plain():
    odd = Recipe(body="blob", clothes="kilt", hat="fez", skin="tartan")
    assert faults(odd) == [
        "there is no body called “blob”",
        "there is no outfit called “kilt”",
        "there is no hat called “fez”",
        "there is no colour called “tartan”",
    ]
    plain = full_length(Recipe(clothes="tunic", face="smile")).items
    assert full_length(odd).items == full_length(Recipe(body="zeppelin")).items == plain
    assert portrait(odd).items


def test_what_the_user_chose_comes_first():
    pictures, own = {"kind": b"kind", "own": b"own"}, Recipe(hat="crown")
    entry = GOBLIN.but(figure=Recipe(hat="hood"))
    assert appearance(entry, pictures).recipe.hat == "hood"
    entry = entry.but(icon="mdi6.teddy-bear")
    assert appearance(entry, pictures).icon == "mdi6.teddy-bear"
    entry = entry.but(picture="kind")
    assert appearance(entry, pictures).picture == b"kind"
    looks = appearance(entry, pictures, monster(figure=own))
    assert (looks.recipe, looks.picture, looks.icon) == (own, None, "")
    assert appearance(entry, pictures, monster(figure=own, picture="own")).picture == b"own"


def test_an_icon_that_came_with_a_copy_or_an_import_gives_way_to_a_figure():
    copy = GOBLIN.but(id="own-1", name="Snaggle", rules="fudge")
    assert appearance(copy, {}) == appearance(GOBLIN, {})
    assert not appearance(copy.but(icon=ANY_MONSTER_ICON, like=()), {}).icon


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Frost Giant", {"body": "huge", "skin": "frost"}),
        ("GOBLIN KING", {"head": "goblin", "hat": "crown"}),
        ("King of the Goblins", {"head": "goblin", "hat": "crown"}),
        ("Skeleton, archer", {"head": "skull", "right": "bow"}),
        ("Cave Bear", {"body": "bear"}),
        ("Giant Rat", {"body": "rat"}),
        ("Swampgoblin", {"head": "goblin"}),
        ("Red Knight", {"main": "red", "skin": kinds()["knight"].figure.skin}),
    ],
)
def test_a_name_gives_a_fitting_figure(name, expected):
    assert recipe_for(name).model_dump().items() >= expected.items()


@pytest.mark.parametrize(
    ("name", "same_as"),
    [
        ("Dragon Slayer", "Slayer"),
        ("Dragonslayer", "Slayer"),
        ("Slayer of Dragons", "Slayer"),
        ("Giant-Killer", "Slayer"),
        ("Goblin Hunter", "Hunter"),
        ("Witch Hunters", "Hunter"),
        ("Giant Rat Catcher", "Hunter"),
        ("Dwarf Troll Slayer", "Dwarf Slayer"),
        ("Killer Bee", "Bee"),
    ],
)
def test_a_hunter_is_not_what_it_hunts(name, same_as):
    assert recipe_for(name) == recipe_for(same_as) != STRANGER


def test_a_hunter_may_be_of_any_people():
    assert recipe_for("Elf Hunter").head == "pointed-ears"
    assert recipe_for("Orc Dragon Slayer").head == "orc"
    assert recipe_for("Goblin the Hunter").head == "goblin"


def test_an_unknown_name_falls_back_on_what_it_is_like_and_then_on_a_stranger():
    assert recipe_for("Grabber", ("weak", "orc")) == recipe_for("Orc")
    assert recipe_for("Giant Xorble") == recipe_for("龍") == recipe_for("7") == STRANGER


def test_six_goblins_differ_and_six_archers_keep_their_bows():
    assert len({recipe_of(GOBLIN, monster(number=n)) for n in range(1, 7)}) == 6
    archer = GOBLIN.but(name="Goblin Archer")
    assert {recipe_of(archer, monster(number=n)).right for n in range(1, 7)} == {"bow"}


def test_a_trade_in_a_monsters_own_name_shows():
    cook = recipe_of(GOBLIN, monster(name="Grukk the Cook"))
    assert (cook.head, cook.hat) == ("goblin", "chef-hat")
    assert recipe_of(LIBRARY.get("monster", "villager"), monster(name="Queen Ada")).hat == "crown"


def test_heroes_vary_and_suit_their_names():
    assert hero(WIZARD, "Wendel").beard
    assert not hero(WIZARD, "Wilma").beard
    assert not recipe_of(WIZARD.but(name="Sorceress", role="monster")).beard
    assert hero(WIZARD, "Wolf").hat == "wizard-hat"
    heroes = LIBRARY.of("hero")
    party = map(hero, heroes, hero_names([entry.name for entry in heroes]))
    assert len({recipe.skin for recipe in party}) >= 4


@pytest.mark.parametrize("is_hero", [True, False])
def test_surprises_are_many_and_can_all_be_drawn(is_hero):
    made = {surprise(Random(seed), hero=is_hero) for seed in range(100)}
    assert len(made) > 90
    assert not any(map(faults, made))


def test_the_token_of_a_very_tall_photo_keeps_the_top_of_the_head():
    png = BytesIO()
    Image.new("RGB", (100, 300), "teal").save(png, "PNG")
    *_, tall, _, middle = face_of(png.getvalue()).transform
    lost = (tall / 2 - middle - 0.5) / tall
    assert 0 < lost < 0.03
