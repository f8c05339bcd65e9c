"""My library, beside an old dungeon or another window."""

import hashlib
import io

import pytest
from PIL import Image

from designer.editing.entries import update_entry
from designer.formats.native import recovery
from designer.formats.native.library_file import read_library
from designer.formats.native.own_library import OwnLibrary
from designer.model.entries import Entry
from designer.ui.dialogs.library import LibraryDialog


def picture(colour):
    Image.new("RGB", (4, 4), colour).save(png := io.BytesIO(), "PNG")
    return {hashlib.sha256(png.getvalue()).hexdigest(): png.getvalue()}


RED, BLUE = picture("red"), picture("blue")
OLD = Entry(
    rules="dungeoneer",
    role="monster",
    id="own-toad",
    name="Toad",
    picture=next(iter(RED)),
    stats={"toughness": 3},
)
NEW = OLD.but(picture=next(iter(BLUE)), about="Warty", stats={"toughness": 9})


@pytest.fixture
def dialog(user):
    """The dungeon has the old Toad, and another window has since made the new one."""
    user.desk.shelf.keep([OLD], RED)
    user.draw_room((2, 2), (6, 6))
    user.place("Monster", "Toad", (4, 4))
    OwnLibrary().keep([NEW], BLUE)
    dialog = LibraryDialog(user.window, user.desk)
    dialog.show()
    yield dialog
    dialog.close()


def enter(dialog, key, value):
    dialog.form.rows[key].editor.entered.emit(value)


def brief(entries):
    return [(e.name, e.about, e.stats["toughness"]) for e in entries]


@pytest.mark.parametrize(("key", "value"), [("name", "Toads"), ("stats.attack", 4)])
def test_an_old_dungeon_never_overwrites_the_library(user, dialog, key, value):
    enter(dialog, key, value)
    library = OwnLibrary()
    (kept,), (copy,) = library.entries, user.desk.dungeon.entries
    assert (kept.about, kept.stats["toughness"], library.pictures) == ("Warty", 9, BLUE)
    assert (copy.about, copy.stats["toughness"], copy.picture) == ("", 3, OLD.picture)
    for entry in (kept, copy):
        assert (entry.name if key == "name" else entry.stats["attack"]) == value


def test_an_outdated_copy_is_updated_when_asked(user, dialog):
    user.press("Update this dungeon’s copy", dialog)
    assert user.desk.dungeon.entries == (NEW,)
    assert NEW.picture in user.desk.dungeon.pictures
    assert not dialog.update_copy.isVisible()
    dialog.close()
    user.desk.undo()
    assert user.desk.dungeon.entries == (OLD,)
    user.take("Select")
    user.click(4, 4)
    user.press("Update from library")
    assert user.desk.dungeon.entries == (NEW,)


def test_a_copy_never_names_a_picture_that_its_dungeon_lacks(user, dialog):
    assert update_entry(user.desk.dungeon, NEW, {}).entries == (NEW.but(picture=OLD.picture),)


def test_a_deleted_entry_comes_back_only_when_asked(user, dialog):
    user.answers = ["Delete"]
    user.press("Delete", dialog)
    enter(dialog, "name", "Toads")
    assert (OwnLibrary().entries, brief(user.desk.dungeon.entries)) == ((), [("Toads", "", 3)])
    user.press("Add to my library", dialog)
    assert (brief(OwnLibrary().entries), OwnLibrary().pictures) == ([("Toads", "", 3)], RED)


def test_sharing_and_cloning_use_the_library_and_every_game(user, dialog, tmp_path):
    other = Entry(rules="quantum", role="monster", id="own-newt", name="Newt")
    OwnLibrary().keep([other], {})
    user.answers = [tmp_path / "all.library"]
    user.press("Share mine", dialog)
    shared = read_library(tmp_path / "all.library")
    assert (shared.entries, shared.pictures) == ((NEW, other), BLUE)
    user.press("Clone", dialog)
    assert brief(OwnLibrary().entries[2:]) == [("My Toad", "Warty", 9)]


def test_two_windows_change_different_fields_of_one_entry(dialog):
    OwnLibrary().keep([NEW.but(about="Slimy", stats={"toughness": 7})], {})
    enter(dialog, "stats.attack", 4)
    assert brief(OwnLibrary().entries) == [("Toad", "Slimy", 7)]
    assert OwnLibrary().entries[0].stats["attack"] == 4


@pytest.mark.parametrize(
    ("answer", "abouts"),
    [("Cancel", ["Slimy"]), ("Overwrite", ["Damp"]), ("Keep both", ["Slimy", "Damp"])],
)
def test_two_windows_change_the_same_field(user, dialog, answer, abouts):
    OwnLibrary().change(NEW, NEW.but(about="Slimy"), {})
    user.answers = [answer]
    enter(dialog, "about", "Damp")
    assert "changed on disk" in user.told[-1]
    assert [entry.about for entry in OwnLibrary().entries] == abouts
    assert dialog.entry.about == abouts[-1]
    copy = next(c for c in recovery.all_copies(recovery.recovery_folder()) if c.note.replaced)
    assert (read_library(copy.path).entries[0].about == "Slimy") == (answer == "Overwrite")


def test_the_window_says_where_a_damaged_library_went(user, user_folder):
    (user_folder / "mine.library").write_text("{ half a file")
    LibraryDialog(user.window, user.desk).clone_entry()
    (aside,) = user_folder.glob("unreadable*")
    assert str(aside) in user.window.notice.text.text()


def test_another_tab_opens_at_the_name_and_picture(dialog):
    bar = dialog.page.verticalScrollBar()
    bar.setValue(bar.maximum())
    assert bar.value() > 0
    dialog.roles.chosen.emit(2)
    assert bar.value() == 0
