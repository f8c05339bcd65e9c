"""Every registered game, through the window."""

from io import BytesIO

import pytest
from PIL import Image
from PySide6.QtWidgets import QPushButton

from designer.formats import open_dungeon
from designer.model.placed import Ruled
from designer.model.things import Monster
from designer.printing import Settings, print_dungeon
from designer.rulesets import GAMES, rulebook
from designer.ui.dialogs.house_rules import HouseRules
from designer.ui.dialogs.library import LibraryDialog
from designer.ui.dialogs.switching import SwitchDialog
from designer.ui.files import samples
from designer.ui.inn.dialog import InnDialog
from designer.ui.inspector.item_signs import as_icon, named_sign
from tests.ui.play.player import Player

every_game = pytest.mark.parametrize("game", GAMES)


@pytest.fixture
def user(qtbot, monkeypatch):
    player = Player(qtbot, monkeypatch)
    yield player
    player.leave()


def pick(menu, caption):
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text().startswith(caption)).trigger()


def inspect_everything(user):
    """One of each sort of thing. Gives their titles."""
    sorts = {
        (type(thing), *(user.desk.catalogue.entry(thing, role).id for role in thing.roles)): thing
        for thing in user.level.things()
        if isinstance(thing, Ruled)
    }
    for thing in sorts.values():
        user.desk.go_to(user.level.id, thing)
        yield user.design.inspector.title.text()


@every_game
def test_a_new_dungeon_is_stocked_printed_and_played(user, game, tmp_path):
    rules = rulebook(game)
    user.window.welcome.game.setCurrentText(rules.name)
    user.press("New dungeon")
    assert user.desk.dungeon.rules == game
    user.draw_room((0, 0), (9, 7))
    user.place("Entrance", None, (0, 0))
    user.place("Monster", rules.library.of("monster")[0].name, (6, 5))
    user.place("Trap", "Pit", (8, 1))
    user.place("Chest", "Locked and trapped", (4, 7))
    user.place("Event", "Check", (2, 2))
    assert len(set(inspect_everything(user))) == 4
    assert print_dungeon(user.desk.dungeon, tmp_path / "new.pdf", Settings()).pages
    user.press("Play")
    user.view.briefing.seed.setValue(1)
    user.press("Begin the delve")
    user.wait()
    for _ in range(12):
        if not user.game.outcome:
            user.press(user.prompt.buttons[0].accessibleName(), user.prompt)
            user.wait()
    assert bool(user.view.strip.clock) == (
        "wait" in user.table.delve.actions and not user.game.outcome
    )
    if not user.game.outcome:
        user.press("To the end")
        user.wait()
    assert user.prompt.text.startswith(user.game.outcome.title)


def test_each_library_and_its_house_rules_can_be_browsed(user):
    for game in GAMES:
        pick(user.window.menus.new_games, rulebook(game).name)
        library, house = LibraryDialog(user.window, user.desk), HouseRules(user.window, user.desk)
        for tab in library.roles.buttons:
            tab.click()
            for index in range(library.entries.count()):
                library.entries.setCurrentRow(index)
            library.clone_entry()
            assert library.entry.name.startswith("My ") and not library.entry.ours
            assert library.form.rows["name"].isEnabled()
        next(iter(house.switches.values())).click()
        assert house.draft.house_rules == tuple(rulebook(game).house_rules)[:1]
        assert user.desk.dungeon.rules == game


@pytest.mark.parametrize("game", GAMES[1:])
def test_a_sample_is_changed_to_it_in_one_step(user, game, monkeypatch, tmp_path):
    last = rulebook(game).library.of("monster")[-1]

    def choose(dialog):
        kind = next(kind for kind in dialog.kinds if kind[0] == "monster")
        dialog.kinds[kind].setCurrentText(last.name)
        dialog.names[kind].setChecked(True)
        dialog.names[kind].click()
        return True

    monkeypatch.setattr(SwitchDialog, "exec", choose)
    user.window.files.open(samples()[1])
    user.choose("rules", rulebook(game).name)
    desk = user.desk
    assert desk.dungeon.rules == game
    assert last in [desk.catalogue.entry(each, "monster") for _, each in desk.dungeon.all(Monster)]
    assert all(inspect_everything(user))
    user.take("Monster", last.name)
    assert print_dungeon(desk.dungeon, tmp_path / "changed.pdf", Settings()).pages
    user.press("Play")
    user.press("Begin the delve")
    assert user.table.delve.rules.book.id == game
    user.press("Design")
    user.menu("Undo")
    assert desk.dungeon == open_dungeon(samples()[1])


def test_thinking_better_of_it_changes_nothing(user, monkeypatch):
    monkeypatch.setattr(SwitchDialog, "exec", lambda dialog: False)
    user.window.files.open(samples()[0])
    user.choose("rules", rulebook(GAMES[-1]).name)
    assert not user.desk.unsaved
    assert user.row("rules").editor.combo.currentText() == "Dungeoneer!"


@every_game
def test_the_menus_offer_its_sample_and_change_the_game(user, game, monkeypatch):
    monkeypatch.setattr(SwitchDialog, "exec", lambda dialog: True)
    menus = user.window.menus
    menus.samples.aboutToShow.emit()
    next(a for a in menus.samples.actions() if a.text().endswith(rulebook(game).name)).trigger()
    assert user.desk.dungeon.rules == game
    other = GAMES[GAMES.index(game) - 1]
    pick(menus.games, rulebook(other).name)
    assert user.desk.dungeon.rules == other
    assert all(inspect_everything(user))


def test_each_usual_party_is_made_at_the_inn(user, monkeypatch):
    def visit(inn):
        inn.show()
        user.press("Take the usual party", inn)
        user.press("Play with this party", inn)
        return inn.result()

    monkeypatch.setattr(InnDialog, "exec", visit)
    for game in GAMES:
        user.window.files.new(game)
        assert user.desk.dungeon.rules == game
        user.window.visit_inn()
        assert len(user.view.picker.saved.members) == len(rulebook(game).usual_party)


@every_game
def test_a_monsters_stance_treasure_and_notes_need_no_scrolling_on_a_small_screen(user, game):
    pick(user.window.menus.new_games, rulebook(game).name)
    user.window.resize(1366, 705)
    user.draw_room((2, 2), (9, 7))
    user.place("Monster", None, (4, 4))
    user.choose("stance", "Sleeps")
    user.design.odds.show()
    user.settle()
    for key in ("stance", "wakes_within", "notes", "treasure.gold", "treasure.keys"):
        assert user.row(key).editor.field.visibleRegion().boundingRect().height() >= 20, key


@every_game
@pytest.mark.parametrize("tool", ["Chest", "Monster", "Prop"])
def test_a_new_item_is_made_from_the_list_of_treasure(user, monkeypatch, game, tool):
    monkeypatch.setattr(
        LibraryDialog, "exec", lambda dialog: dialog.form.rows["name"].editor.entered.emit("Spoon")
    )
    pick(user.window.menus.new_games, rulebook(game).name)
    user.draw_room((2, 2), (9, 7))
    user.place(tool, None, (4, 4))
    user.add("treasure.items", "New item…")
    user.settle()
    (entry,) = user.desk.dungeon.entries
    assert (entry.name, user.desk.things[0].treasure.items) == ("Spoon", (entry.id,))
    chips = user.window.findChildren(QPushButton)
    chip = next(chip for chip in chips if chip.accessibleName() == "Remove Spoon")
    assert chip.icon().pixmap(24).toImage() == as_icon(named_sign, "Spoon").pixmap(24).toImage()


def test_an_item_keeps_the_whole_of_a_picture_that_is_chosen_for_it(user, tmp_path):
    Image.new("RGB", (600, 200), "red").save(tmp_path / "wand.png")
    dialog = LibraryDialog(user.window, user.desk, "item")
    dialog.new_item()
    dialog.form.rows["picture"].editor.entered.emit(tmp_path / "wand.png")
    assert Image.open(BytesIO(user.desk.pictures[dialog.entry.picture])).size == (600, 200)
    dialog.form.rows["picture"].editor.entered.emit(None)
    assert not dialog.entry.picture
