from typing import Literal, get_args

import pytest
from pydantic import Field
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from designer.editing.selection import Selection
from designer.formats import open_dungeon
from designer.formats.native.library_file import read_library
from designer.model.base import Frozen
from designer.model.placed import Place
from designer.model.things import Chest, Door, Monster, Stairs, Thing, Trap
from designer.ui.desk import Desk
from designer.ui.dialogs.library import LibraryDialog
from designer.ui.inspector.fields import shown_fields, slot_for
from tests.ui.design.user import SHIFT


@pytest.fixture
def lair(user):
    user.draw_room((2, 2), (9, 7))
    user.place("Monster", "Goblin", (4, 4))
    return user


def stats(user):
    return [user.desk.catalogue.stats(m, "monster") for _, m in user.desk.dungeon.all(Monster)]


def test_a_tick_box_carries_its_own_title_and_stairs_say_their_use(lair):
    assert lair.row("monster.magic_weapon").editor.field.text() == "Magic weapon"
    lair.place("Stairs", "Way out", (7, 6))
    assert lair.row("use").editor.combo.currentText() == "A way out"


def test_a_new_model_needs_no_code_of_its_own():
    class Mood(Frozen):
        nerve: int = Field(default=1, title="Nerve")
        temper: Literal["calm", "very-cross"] = Field(default="calm", title="Temper")
        fears: tuple[Literal["fire"], ...] = Field(default=(), title="Fears")
        untitled: int = 0

    slots = [slot_for(name, info, [Mood()], print) for name, info in shown_fields([Mood()])]
    assert [(slot.title, slot.editor) for slot in slots] == [
        ("Nerve", "number"),
        ("Temper", "choice"),
        ("Fears", "chips"),
    ]
    assert slots[1].caption("very-cross") == "Very cross"


def test_a_stat_is_overridden_and_reset(lair):
    lair.enter("monster.toughness", "12")
    assert stats(lair)[0].toughness == 12
    assert lair.row("monster.toughness").reset.text().strip() == "Reset to 2"
    lair.press("Reset Toughness")
    assert lair.only(Monster).profile("dungeoneer", "monster").overrides == {}


def test_a_bad_value_is_refused_beside_its_field(lair):
    for key, typed, why in [
        ("monster.toughness", "0", "Toughness must be 1 or more."),
        ("monster.toughness", "lots", "Toughness must be a whole number."),
        ("monster.toughness", "", "Toughness must be a whole number."),
        ("monster.attack", "+500", "Attack must be 99 or less."),
        ("treasure.gold", "-5", "Gold must be 0 or more."),
        ("size", "7", "That needs 7×1 squares of floor to stand on."),
    ]:
        before = lair.desk.dungeon
        lair.enter(key, typed)
        assert lair.row(key).error.isVisible()
        assert lair.row(key).error.text() == why
        assert lair.desk.dungeon is before
        lair.enter(key, "2")
        assert not lair.row(key).error.isVisible()


def test_a_name_undoes_as_one_step_even_from_inside_its_field(lair):
    lair.row("name").editor.field.setFocus()
    lair.type("Grub")
    lair.keys("Ctrl+Z")
    assert (lair.only(Monster).name, lair.row("name").editor.field.text()) == ("", "")


def test_a_number_still_being_typed_is_saved(lair, tmp_path):
    lair.row("monster.toughness").editor.field.setFocus()
    lair.keys("Ctrl+A", "9")
    lair.answers = [tmp_path / "a.dungeon"]
    lair.keys("Ctrl+S")
    ((_, goblin),) = open_dungeon(tmp_path / "a.dungeon").all(Monster)
    assert goblin.profile("dungeoneer", "monster").overrides == {"toughness": 9}


def test_several_things_are_edited_together(lair):
    lair.place("Monster", "Zombie", (6, 4))
    lair.keys("V")
    lair.click(4, 4, SHIFT)
    assert lair.row("monster.attack").editor.field.text() == ""
    lair.enter("monster.attack", "5")
    lair.choose("monster.kind", "Skeleton")
    assert [each.attack for each in stats(lair)] == [2, 2]
    lair.keys("Ctrl+Z")
    assert [(each.attack, each.toughness) for each in stats(lair)] == [(5, 2), (5, 4)]


def test_abilities_are_added_and_removed(lair):
    lair.add("monster.abilities", "Poisonous")
    lair.press("Remove Sneak")
    assert stats(lair)[0].abilities == ("poisonous",)


def test_a_lock_has_stats_and_a_key_that_a_monster_can_carry(lair):
    lair.place("Door", "Door", (9.4, 4))
    assert "lock.pick" not in lair.design.inspector.form.rows
    lair.tick("locked")
    lair.tick("trapped")
    lair.enter("key", "Iron key")
    lair.choose("lock.kind", "Magical")
    assert lair.desk.catalogue.stats(lair.only(Door), "lock").pick == 7
    assert "trap.attack" in lair.design.inspector.form.rows
    lair.keys("Esc", "V")
    lair.click(4, 4)
    lair.add("treasure.keys", "Iron key")
    assert lair.only(Monster).treasure.keys == ("Iron key",)
    lair.click(9.5, 4)
    lair.enter("key", "Bone key")
    assert lair.only(Monster).treasure.keys == ("Bone key",)


def test_treasure_is_left_to_play_rolled_now_or_fixed(lair):
    lair.place("Chest", "Chest", (7, 6))
    assert lair.only(Chest).treasure.gold is None
    lair.press("Roll now")
    assert lair.only(Chest).treasure.gold in range(20, 121, 10)
    assert lair.only(Chest).treasure.items is not None
    lair.press("Leave to be rolled")
    lair.enter("treasure.gold", "7")
    for _ in range(2):
        lair.add("treasure.items", "Potion of Healing")
    assert (lair.only(Chest).treasure.gold, lair.only(Chest).treasure.items) == (
        7,
        ("potion-of-healing",) * 2,
    )


def test_stairs_continue_below_and_a_pit_lands_where_it_is_told(lair):
    lair.place("Stairs", "Stairs down", (10, 4))
    lair.press("Continue below")
    lower = lair.desk.dungeon.levels[1]
    assert lair.level is lower
    lair.canvas.setFocus()
    lair.keys("PgUp")
    assert lair.level.all(Stairs)[0].leads_to == Place(level=lower.id, at=(10, 4))
    lair.place("Trap", "Pit", (7, 6))
    lair.choose("ledge", "North")
    lair.press("Pick on the map")
    lair.keys("PgDown")
    lair.click(10, 4)
    assert (lair.only(Trap).ledge, lair.only(Trap).leads_to) == (
        "north",
        Place(level=lower.id, at=(10, 4)),
    )


def test_the_dungeon_has_a_title_an_introduction_and_a_goal(lair):
    lair.menu("Title and goal")
    lair.type("<b>Mine</b> & yours")
    lair.enter("introduction", "Once.")
    lair.choose("goal", "Slay")
    lair.choose("goal.target", "Goblin")
    dungeon = lair.desk.dungeon
    assert (dungeon.introduction, dungeon.goals[0].kind, dungeon.goals[0].target) == (
        "Once.",
        "slay",
        lair.only(Monster).id,
    )
    showing = [each for each in lair.window.findChildren(QLabel) if "<b>Mine" in each.text()]
    assert showing
    assert all(each.textFormat() == Qt.TextFormat.PlainText for each in showing)


def test_every_kind_of_thing_has_a_heading(lair):
    for x, key in enumerate("THPNSL", 3):
        lair.canvas.setFocus()
        lair.keys(key)
        lair.click(x, 6)
    lair.place("Event", "Healing fountain", (2, 6))
    lair.place("Door", "Arch", (9.4, 4))
    titles = {}
    for thing in list(lair.level.things()):
        lair.desk.go_to(lair.level.id, thing)
        titles[type(thing)] = lair.design.inspector.title.text()
    assert titles.keys() == set(get_args(Thing))
    assert len(set(titles.values())) == len(titles)


def test_a_monster_of_ones_own_is_made_placed_kept_and_shared(lair, monkeypatch, tmp_path):
    def make(dialog):
        dialog.show()
        dialog.activateWindow()
        lair.qtbot.waitUntil(dialog.isActiveWindow)
        lair.enter("name", "Cave Rat", dialog.form)
        lair.enter("stats.toughness", "0", dialog.form)
        assert dialog.form.rows["stats.toughness"].error.text() == "Toughness must be 1 or more."
        lair.enter("stats.toughness", "6", dialog.form)
        lair.answers = [tmp_path / "rats"]
        lair.press("Share mine", dialog)
        dialog.accept()
        lair.focus()

    monkeypatch.setattr(LibraryDialog, "exec", make)
    lair.press("New monster")
    lair.click(6, 6)
    assert [each.toughness for each in stats(lair)] == [2, 6]
    (rat,) = lair.desk.dungeon.entries
    assert rat.name == "Cave Rat"
    assert Desk().shelf.entries == read_library(tmp_path / "rats.library").entries == (rat,)

    dialog = LibraryDialog(lair.window, lair.desk)
    dialog.form.rows["stats.toughness"].editor.entered.emit(8)
    assert [each.toughness for each in stats(lair)] == [2, 8]
    lair.answers = [tmp_path / "rats.library"]
    dialog.show()
    lair.press("Import", dialog)
    assert sorted(entry.stats["toughness"] for entry in lair.desk.shelf.entries) == [6, 8]
    dialog.close()


def test_a_damaged_library_is_set_aside_rather_than_overwritten(user, user_folder):
    (user_folder / "mine.library").write_text("{ half a file")
    desk = Desk()
    assert "mine.library" in desk.shelf.problem
    LibraryDialog(user.window, desk).clone_entry()
    assert [file.read_text() for file in user_folder.glob("unreadable*")] == ["{ half a file"]
    assert [entry.name for entry in Desk().shelf.entries] == ["My Goblin"]


def test_stepping_or_adding_changes_each_selected_thing_from_its_own_value(lair):
    lair.add("treasure.items", "Weapon Crystal")
    lair.place("Monster", "Zombie", (6, 4))
    lair.keys("V")
    lair.click(4, 4, SHIFT)
    lair.row("monster.toughness").editor.field.setFocus()
    lair.keys("Up")
    lair.add("monster.abilities", "Sucker")
    lair.add("treasure.items", "Magic Shield")
    assert [(each.toughness, each.abilities) for each in stats(lair)] == [
        (3, ("sneak", "sucker")),
        (5, ("undead", "sucker")),
    ]
    assert [m.treasure.items for m in lair.level.all(Monster)] == [
        ("weapon-crystal", "magic-shield"),
        ("magic-shield",),
    ]


@pytest.mark.parametrize(("then", "toughness"), [("Players", [25]), ("Duplicate", [25, 25])])
def test_a_typed_number_counts_before_a_button_acts(lair, then, toughness):
    lair.row("monster.toughness").editor.field.setFocus()
    lair.keys("Ctrl+A", "2", "0", "Up")
    assert stats(lair)[0].toughness == 21
    lair.keys("Ctrl+A", "2", "5")
    lair.press(then)
    assert [each.toughness for each in stats(lair)] == toughness


def test_a_page_that_was_put_by_comes_back_with_nothing_left_over(lair):
    first = lair.row("monster.toughness")
    lair.enter("monster.toughness", "many")
    assert first.error.isVisible()
    lair.desk.select(Selection())
    assert not first.isVisible()
    lair.desk.go_to(lair.level.id, lair.only(Monster))
    assert lair.row("monster.toughness") is first
    assert first.isVisible() and not first.error.isVisible()
    assert first.editor.field.text() == "2"
