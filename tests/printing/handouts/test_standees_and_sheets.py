"""What the children hold: standees, doors, chests and hero sheets."""

import hashlib
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from pypdfium2 import raw

from designer.formats.importers.sketch.reader import read_sketch
from designer.model.numbers import Headcount
from designer.model.party import Member, Party
from designer.model.recipe import Recipe
from designer.model.things import Door, Monster
from designer.printing import Settings
from designer.printing.handouts.cast import minis
from designer.printing.handouts.cutouts import Inks, standee
from designer.printing.layout.booklet import Booklet
from designer.rulesets import rulebooks
from designer.rulesets.dungeoneer.book.lists import ABILITIES
from designer.rulesets.dungeoneer.book.sheet_words import ABILITY_WORDS
from designer.rulesets.quantum.book import lists as quantum
from designer.rulesets.quantum.book.sheet_words import TALENT_WORDS
from tests.printing.dungeons import altered, cellar, warren

FIGHTER = Party(members=(Member(name="Ada", entry="fighter"),))


def standees(dungeon, side=72):
    booklet = Booklet(dungeon, Settings(party=FIGHTER))
    inks = Inks(side, booklet.look.theme, False)
    return {mini.name: standee(mini, inks, (515, 700)) for mini in minis(booklet)}


def base_of(cutout):
    """Across, and the depth of both tabs: from its cut line, which is drawn last."""
    (x, end), (_, fold), *_ = cutout.draw()[0].items[-1].path.contours[0].points
    return 2 * x, 2 * (end - fold)


def colourful(printout):
    return (np.ptp(np.array(printout.picture(), dtype=int), axis=2) > 40).mean()


@pytest.mark.parametrize("side", [72, 70.866])
def test_a_standee_has_its_true_footprint_and_an_ogre_towers(side):
    cast = standees(cellar(), side)
    assert base_of(cast["Ada"]) == base_of(cast["Goblin"]) == pytest.approx((side, side))
    assert base_of(cast["Ogre"]) == pytest.approx((2 * side, 2 * side))
    tall = {name: each.size[1] - base_of(each)[1] for name, each in cast.items()}
    assert tall["Goblin"] < tall["Ada"] < tall["Ogre"] / 1.5


def test_numbered_goblins_differ():
    cast = minis(Booklet(warren(3, 2), Settings(party=FIGHTER)))[1:]
    assert [mini.number.strip() for mini in cast] == list("123456")
    assert len({mini.token.appearance for mini in cast}) == 6


@pytest.mark.parametrize("part", ["miniatures", "heroes"])
def test_ink_saver_gives_line_art(printed, part):
    assert colourful(printed(cellar(), [part])) > 0.01
    assert colourful(printed(cellar(), [part], ink_saver=True)) == 0


def test_the_users_picture_is_whole_and_as_fine_as_it_came(printed):
    png = BytesIO()
    Image.new("RGB", (300, 750), "teal").save(png, "PNG")
    name = hashlib.sha256(png.getvalue()).hexdigest()
    dungeon = altered(warren(1, 1).but(pictures={name: png.getvalue()}), Monster, picture=name)
    printout = printed(dungeon, ["miniatures"], party=FIGHTER)
    images = printout.document[0].get_objects([raw.FPDF_PAGEOBJ_IMAGE])
    assert [image.get_px_size() for image in images] == [(300, 750)] * 2
    rows, columns = np.nonzero((np.array(printout.picture(0, 2)) == (0, 128, 128)).all(axis=2))
    assert len(set(rows)) / 2 / len(set(columns)) == pytest.approx(2.5, abs=0.08)


def test_repeated_art_is_stored_once(printed):
    def size(rooms):
        return printed(warren(rooms, 6), ["miniatures"]).path.stat().st_size

    assert size(10) < 1.2 * size(3)


def test_doors_stand_in_their_own_styles_and_tell_of_no_lock(printed):
    def pages(**changes):
        printout = printed(altered(cellar(), Door, **changes), ["miniatures"], party=FIGHTER)
        return printout.text, printout.picture().tobytes()

    assert "Portcullis" in pages(style="portcullis")[0]
    assert pages(locked=True) == pages(locked=False)


@pytest.mark.parametrize("figures", ["standees", "tokens"])
def test_spare_doors_never_take_a_sheet_alone(printed, figures):
    for rooms in range(8, 20) if figures == "standees" else range(52, 64):
        printout = printed(warren(rooms, 1), ["miniatures"], figures=figures, party=FIGHTER)
        last = printout.pages[-1]
        assert "Goblin" in last or "Ada" in last or last.count("Door") > 6


@pytest.mark.parametrize("game", rulebooks(), ids=lambda game: game.id)
def test_each_heros_sheet_is_one_page_that_says_what_it_can_do(printed, game):
    dungeon = read_sketch(f"rules: {game.id}\n@..\n...")
    for entry in game.library.of("hero"):
        (page,) = printed(dungeon.but(party=(entry.id,)), ["heroes"], "letter").pages
        assert "What you can do" in page
        assert "you hit!" in page or "you win!" in page
    assert "Draw your hero" in printed(dungeon, ["heroes"], blank_heroes=True).pages[0]


def test_there_is_a_heart_for_each_point_of_toughness(printed):
    def pink(toughness):
        ada = Member(name="Ada", entry="fighter", overrides={"toughness": toughness})
        page = printed(cellar(), ["heroes"], party=Party(members=(ada,))).picture(0, 2)
        return (np.array(page) == (0xF9, 0xC9, 0xC4)).all(axis=2).sum()

    assert pink(7) / pink(1) == pytest.approx(7, abs=0.3)


def test_every_ability_has_words_for_a_child():
    assert ABILITY_WORDS.keys() == ABILITIES.keys()
    talents = [*quantum.KIN_TRAITS.values(), *(quantum.TRAITS[t] for t in quantum.TALENTS)]
    assert {trait.name for trait in talents} == TALENT_WORDS.keys()


def test_an_ogre_towers_even_on_one_square():
    ogre = next(n for n, (_, each) in enumerate(cellar().all(Monster)) if each.size == (2, 2))
    cast = standees(altered(cellar(), Monster, ogre, size=(1, 1)))
    assert base_of(cast["Ogre"]) == pytest.approx((72, 72))
    assert cast["Ogre"].size[1] > cast["Ada"].size[1] + 30


def test_those_of_one_group_differ():
    dungeon = altered(warren(1, 1), Monster, headcount=Headcount(fixed=6))
    cast = minis(Booklet(dungeon, Settings(party=FIGHTER)))[1:]
    assert len(cast) == len({mini.token.appearance for mini in cast}) == 6


@pytest.mark.parametrize("kind", ["Orc", "Giant Rat", "Giant Spider", "Warlock"])
def test_a_broad_figure_can_stand_in_a_rank(kind):
    booklet = Booklet(read_sketch(f"rules: quantum\nm = {kind}\n@..m"), Settings())
    inks = Inks(72, booklet.look.theme, False)
    assert {standee(mini, inks, (515, 700)).size[0] for mini in minis(booklet)} == {72}


@pytest.mark.parametrize(
    ("part", "names"),
    [("miniatures", ["Ada", "Goblin"]), ("heroes", ["Ada"]), ("monster-cards", ["Goblin"])],
)
def test_printing_names_an_unknown_part(printed, part, names):
    odd = Recipe(hat="fez")
    party = FIGHTER.but(members=(FIGHTER.members[0].but(figure=odd),))
    pdf = printed(altered(warren(1, 1), Monster, figure=odd), [part], party=party)
    cause = "is drawn with a simpler figure: there is no hat called “fez”."
    assert list(pdf.result.warnings) == [f"{name} {cause}" for name in names]
