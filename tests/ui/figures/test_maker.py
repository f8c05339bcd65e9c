"""The figure maker, by each of its three ways in."""

from io import BytesIO

import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from designer.content.figures.pieces import pieces
from designer.drawing.figures.appearance import appearance
from designer.engine.delve import Delve
from designer.engine.game import Game
from designer.engine.record import Record
from designer.formats import open_dungeon, save_dungeon
from designer.formats.native.own_library import OwnLibrary
from designer.formats.native.saved_game import open_game, save_game
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry
from designer.model.recipe import SLOTS, Recipe
from designer.model.things import Monster
from designer.printing import Settings
from designer.printing.layout.booklet import Booklet
from designer.rulesets import GAMES, ruleset
from designer.ui.dialogs.library import LibraryDialog
from designer.ui.figures.choices import choices, sample, whole_figures
from designer.ui.figures.maker import FigureMaker
from designer.ui.inn.parties import Parties
from designer.ui.play.map.pieces import token_of


def opened(row):
    row.editor.field.click()
    return next(maker for maker in row.findChildren(FigureMaker) if maker.isVisible())


def pick(maker, page, name):
    maker.tabs[page].click()
    gallery = maker.gallery
    (item,) = gallery.findItems(name, Qt.MatchFlag.MatchExactly)
    gallery.scrollToItem(item)
    middle = gallery.visualItemRect(item).center()
    QTest.mouseClick(gallery.viewport(), Qt.MouseButton.LeftButton, pos=middle)


@pytest.fixture
def drawing(tmp_path):
    Image.new("RGB", (600, 1400), "#00C000").save(path := tmp_path / "green.png")
    return path


@pytest.fixture
def lair(user):
    user.draw_room((2, 2), (9, 7))
    user.place("Monster", "Goblin", (4, 4))
    return user


def test_a_monsters_new_hat_is_one_edit_and_is_saved(lair, tmp_path):
    maker = opened(lair.row("figure"))
    pick(maker, "hat", "Crown")
    maker.paints["skin"].pots["frost"].click()
    assert lair.only(Monster).figure is None
    maker.finish.click()
    figure = lair.only(Monster).figure
    assert (figure.head, figure.hat, figure.skin) == ("goblin", "crown", "frost")
    save_dungeon(lair.desk.dungeon, tmp_path / "a.dungeon")
    assert [m.figure for _, m in open_dungeon(tmp_path / "a.dungeon").all(Monster)] == [figure]
    lair.desk.undo()
    assert lair.only(Monster).figure is None


def test_a_surprise_can_be_undone_cancelled_or_reset(lair):
    maker = opened(lair.row("figure"))
    usual = maker.recipe
    maker.surprise.click()
    assert maker.recipe != usual
    maker.undo.click()
    assert maker.recipe == usual
    maker.surprise.click()
    maker.reject()
    assert lair.only(Monster).figure is None
    for press, has_figure in (("surprise", True), ("usual", False)):
        maker = opened(lair.row("figure"))
        getattr(maker, press).click()
        maker.finish.click()
        assert bool(lair.only(Monster).figure) == has_figure


def test_looking_at_every_page_changes_nothing_and_fits_a_small_screen(lair):
    maker = opened(lair.row("figure"))
    for tab in maker.tabs.values():
        tab.click()
        maker.gallery.setFocus(Qt.FocusReason.TabFocusReason)
        lair.settle()
    assert not maker.undo.isEnabled()
    assert maker.minimumSizeHint().width() <= 1300
    assert maker.minimumSizeHint().height() <= 660
    maker.reject()


def test_an_unknown_part_is_named_and_kept_until_its_slot_is_changed(lair):
    odd = lair.only(Monster).but(figure=Recipe(hat="fez", skin="tartan"))
    lair.desk.commit("Odd", lambda d: d.with_level(lair.level.changed(put=[odd])))
    assert "no hat called “fez”" in lair.row("figure").editor.trouble.text()
    maker = opened(lair.row("figure"))
    pick(maker, "body", "Wolf")
    assert (maker.recipe.hat, maker.recipe.skin) == ("fez", "tartan")
    assert "“fez”" in maker.note.text()
    pick(maker, "hat", "None")
    maker.finish.click()
    assert lair.only(Monster).figure == Recipe(body="wolf", skin="tartan")


def test_a_picture_is_kept_whole_and_a_bad_one_is_refused(lair, drawing, tmp_path):
    (tmp_path / "words.png").write_text("no picture")
    lair.answers = [tmp_path / "words.png", drawing]
    maker = opened(lair.row("figure"))
    maker.own.click()
    assert "words.png: it is not a picture" in maker.note.text()
    maker.own.click()
    maker.finish.click()
    (png,) = lair.desk.dungeon.pictures.values()
    assert Image.open(BytesIO(png)).size == (600, 1400)
    lair.focus()
    lair.keys("Esc", "Esc", "Esc")
    assert lair.canvas.grab().toImage().pixelColor(lair.point(4, 4)).name() == "#00c000"


def test_a_chosen_icon_stays_until_a_figure_is_picked(user):
    blob = Entry(
        rules="dungeoneer", role="monster", id="own-a", name="Blob", icon="mdi6.teddy-bear"
    )
    user.desk.shelf.keep([blob], {})
    library = LibraryDialog(user.window, user.desk)
    library.show()
    library.show_id(blob.id)
    opened(library.form.rows["figure"]).finish.click()
    assert OwnLibrary().entries == (blob,)
    maker = opened(library.form.rows["figure"])
    maker.search.setText("troll")
    pick(maker, None, "Troll")
    maker.finish.click()
    looks = appearance(OwnLibrary().entries[0], {})
    assert (looks.icon, looks.recipe.head) == ("", "troll")
    library.close()


@pytest.mark.parametrize("word", ["goblin", "troll"])
def test_a_search_finds_the_figure_first(word):
    assert whole_figures(word, hero=False)[0].recipe.head == word


@pytest.mark.parametrize("slot", SLOTS)
def test_every_part_is_offered_with_a_picture(slot):
    offered = choices(Recipe(), slot)
    assert {getattr(choice.recipe, slot) for choice in offered} >= pieces(slot).keys()
    assert all(sample(choice.recipe, slot).items for choice in offered)


@pytest.mark.parametrize("game", GAMES)
def test_a_heros_figure_and_picture_follow_it_into_play_and_print(guest, game, drawing, tmp_path):
    (tmp_path / "room.txt").write_text(f"rules: {game}\n#####\n#@..#\n#...#\n#####\n")
    dungeon = open_dungeon(tmp_path / "room.txt")
    guest.arrive(Dungeon(rules=game))
    guest.press("Take the usual party")
    maker = opened(guest.row("figure"))
    pick(maker, "hair", "Plaits")
    maker.paints["skin"].pots["ebony"].click()
    maker.finish.click()

    def first_hero():
        (party,) = Parties().of(game)
        table = Game.start(Delve(ruleset(game), dungeon, party), seed=1).table
        return party, token_of(table, table.figures[-1]).appearance

    recipe = first_hero()[1].recipe
    assert (recipe.hair, recipe.skin) == ("plaits", "ebony")
    guest.answers = [drawing]
    maker = opened(guest.row("figure"))
    maker.own.click()
    maker.finish.click()
    party, looks = first_hero()
    assert looks.picture == drawing.read_bytes()
    assert looks.picture in Booklet(dungeon, Settings(party=party)).look.pictures.values()
    save_game(Record(Delve(ruleset(game), dungeon, party), 1), tmp_path / "a.delve")
    assert open_game(tmp_path / "a.delve")[0].delve.roster == party
    guest.window.visit.undo()
    party, looks = first_hero()
    assert (looks.picture, looks.recipe, party.pictures) == (None, recipe, {})
