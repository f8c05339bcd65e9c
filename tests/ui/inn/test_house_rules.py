import pytest

from designer.editing.entries import without_unused
from designer.engine.delve import Delve
from designer.formats import open_dungeon, save_dungeon
from designer.model.entries import Entry
from designer.rulesets import catalogue, ruleset
from designer.ui.desk import Desk
from designer.ui.dialogs.house_rules import HouseRules, edit_house_rules
from tests.engine.scenes import sketch


@pytest.fixture
def desk(guest):
    desk = Desk()
    desk.open(sketch("@.*.").but(house_rules=["of-another-game"]))
    return desk


@pytest.fixture
def edit(guest, desk, monkeypatch):
    """Opens the dialog, has `steps` done in it, and presses a button."""

    def run(steps, ending="Use these rules"):
        def be_open(dialog):
            guest.window = dialog
            dialog.show()
            guest.focus()
            steps(dialog)
            guest.press(ending)
            dialog.hide()
            return dialog.result()

        monkeypatch.setattr(HouseRules, "exec", be_open)
        edit_house_rules(guest.parent, desk)

    return run


@pytest.fixture
def changes(guest):
    def make(dialog):
        dialog.switches["treasure-on-death"].click()
        for page, key, typed in (
            ("Numbers", "bonus_cost", "30"),
            ("Prices", "item.rope.cost", "2"),
            (
                "Difficulties",
                next(k for k in dialog.forms["Difficulties"].rows if "pick" in k),
                "9",
            ),
        ):
            guest.press(page)
            guest.enter(key, typed, dialog.forms[page])

    return make


def test_changes_reach_play_are_saved_and_undo_as_one(edit, changes, desk, tmp_path):
    before = desk.dungeon
    edit(changes)
    save_dungeon(without_unused(desk.dungeon), tmp_path / "a.dungeon")
    delve = Delve(ruleset("dungeoneer"), open_dungeon(tmp_path / "a.dungeon"))
    assert "treasure-on-death" in delve.house_rules
    assert delve.dungeon.tables == {"dungeoneer": {"bonus_cost": 30}}
    assert delve.items["rope"].cost == 2
    assert [lock.stats.pick for lock in delve.board.locks.values()] == [9]
    desk.undo()
    assert desk.dungeon is before


def test_cancel_changes_nothing(edit, changes, desk):
    before = desk.dungeon
    edit(changes, "Cancel")
    assert desk.dungeon is before


def test_one_number_or_all_go_back_to_the_rulebook(edit, changes, desk, guest):
    before = desk.dungeon
    edit(changes)
    edit(lambda _: (guest.press("Numbers"), guest.press("Reset A better bonus")))
    assert (desk.dungeon.tables, len(desk.dungeon.entries)) == ({}, 2)
    edit(lambda _: guest.press("Back to the defaults"))
    assert desk.dungeon == before


def test_a_bad_number_is_refused_beside_its_field_and_keeps_the_dialog_open(edit, desk, guest):
    def blunder(dialog):
        guest.press("Numbers")
        guest.enter("wizard_cards", "12", dialog.forms["Numbers"])
        guest.press("Switches")
        guest.press("Use these rules")
        error = dialog.forms["Numbers"].rows["wizard_cards"].error
        assert (error.isVisible(), error.text()) == (True, "Wizard’s cards must be 9 or less.")

    edit(blunder, "Cancel")
    assert desk.dungeon.tables == {}


def test_the_users_own_item_in_a_treasure_table_stays_with_the_dungeon(edit, desk):
    desk.shelf.keep([Entry(rules="dungeoneer", role="item", id="own-1", name="Cake")], {})
    edit(lambda dialog: dialog.forms["Numbers"].rows["item_1"].editor.entered.emit("own-1"))
    game = catalogue(without_unused(desk.dungeon))
    assert game.library.get("item", game.settings.item_1).name == "Cake"
