"""The pictures of items and spells."""

from collections import Counter

import pytest

from designer.content.figures.pictures import UNKNOWN, depiction_for, illustrations
from designer.drawing.figures.pictures import illustration, item_icon, item_picture, key_name
from designer.drawing.scene import Picture
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry
from designer.rulesets import GAMES, catalogue, rulebook


def own(name, **more):
    return Entry(rules="dungeoneer", role="item", id="own-1", name=name, **more)


def test_every_picture_is_in_colour_and_has_line_art():
    def inks(art):
        return {colour for shape in art.items for colour in (shape.fill, shape.stroke)} - {None}

    for key in illustrations():
        assert depiction_for(key).key == key
        assert inks(illustration(key, line_art=True)) == {"#231F20", "#FFFFFF"}, key
        assert inks(illustration(key)) - {"#231F20", "#FFFFFF"}, key
        assert min(shape.width for shape in illustration(key).items) > 0, key


@pytest.mark.parametrize("game", GAMES)
def test_each_item_and_spell_of_a_game_has_a_picture_of_its_own(game):
    book = rulebook(game)
    items = book.library.of("item")
    spells = book.handouts(catalogue(Dungeon(rules=game))).deck()
    shown = [depiction_for(entry.name, entry.like) for entry in items]
    shown += [depiction_for(card.picture or card.name) for card in spells]
    assert UNKNOWN not in {each.key for each in shown}
    assert not any(map(item_icon, items))
    # Colour is not enough: line art has none.
    assert not [drawn for drawn, n in Counter(each[:2] for each in shown).items() if n > 1]


@pytest.mark.parametrize(
    ("name", "like", "key", "emblem"),
    [
        ("Flaming Sword", (), "sword", "flame"),
        ("Scroll of Wizard’s Lock", (), "scroll", "wizards-lock"),
        ("Key to the Chest", (), "key", "chest"),
        ("Old Leather Boots", (), "boots", ""),
        ("Granny’s Cakes", (), "cake", ""),
        ("Frost Fang", ("weapon",), "sword", "snowflake"),
        ("魔法", (), UNKNOWN, ""),
    ],
)
def test_a_name_calls_up_a_thing_and_its_emblem(name, like, key, emblem):
    assert depiction_for(name, like)[:2] == (key, emblem)


def test_a_key_is_a_key_unless_it_is_called_something_else():
    drawn = [depiction_for(key_name(name)) for name in ("Gold", "Crypt", "Silver bell")]
    assert [each.key for each in drawn] == ["key", "key", "bell"]
    assert (drawn[0].main, drawn[2].main) == ("gold", "silver")


def test_a_chosen_icon_or_picture_is_kept():
    assert item_icon(own("Ring of Power", icon="mdi6.ring")) == "mdi6.ring"
    png = b"\x89PNG" + bytes(20)
    drawn = item_picture(own("Ring", icon="mdi6.cat", picture="p"), {"p": png}, "#000000")
    assert drawn.items == [Picture(png)]


def test_an_icon_that_came_with_a_clone_or_a_new_item_gives_way():
    assert not item_icon(own("My Boots of Speed", icon="mdi6.shoe-sneaker"))
    assert not item_icon(own("Shield of Ice", icon="mdi6.shield-sun", like=("shield",)))
    assert not item_icon(own("Wand", icon="mdi6.gift"))
