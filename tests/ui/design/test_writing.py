from random import Random

import pytest
from PIL import Image
from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from designer.editing.levels import add_level
from designer.editing.switching import Switch
from designer.editing.writing.references import Targets
from designer.formats.opening import open_dungeon
from designer.model.events import Event, Riddle
from designer.model.limits import MAX_PROSE
from designer.model.markup import plain, references
from designer.model.text_edits import plays_alike
from designer.model.things import Monster, Prop, Room
from designer.rulesets import GAMES, catalogue
from designer.ui.writing.document import prose_of
from designer.ui.writing.entries import FRONT, contents_of
from designer.ui.writing.picker import ReferencePicker
from designer.ui.writing.prose_box import ProseBox
from tests.benchmarks.huge import warren
from tests.editing.plots import keyed
from tests.engine.scenes import edited, sketch
from tests.printing.dungeons import altered, cellar, with_thing


def write(user, dungeon=None, number=1, field="notes"):
    user.desk.open(dungeon or cellar())
    user.go_to("Write")
    user.window.write.sheet.go_to(room(user, number).id, field)
    user.settle()
    return user.window.write.sheet


def room(user, number=1):
    return keyed(user.desk.dungeon)[number - 1]


def refer(user, sought):
    user.keys("Ctrl+K")
    picker = next(p for p in user.window.findChildren(ReferencePicker) if p.isVisible())
    picker.search.setText(sought)
    picker.search.returnPressed.emit()
    user.focus()


def paste(user, text, html=""):
    data = QMimeData()
    data.setText(text)
    if html:
        data.setHtml(html)
    QApplication.focusWidget().insertFromMimeData(data)
    user.settle()


@pytest.mark.parametrize("game", GAMES)
def test_the_whole_key_is_written_with_tab_and_is_saved_as_it_is_typed(user, tmp_path, game):
    user.desk.open(before := Switch(cellar(), game).done())
    user.go_to("Write")
    for text in ("Why", "Secret", "Hall", "Dark", "Rats", "Den"):
        user.type(text)
        user.keys("Tab")
    user.type("Damp")
    user.answers = [tmp_path / "key.dungeon"]
    user.keys("Ctrl+S")
    saved = open_dungeon(tmp_path / "key.dungeon")
    first, second, _ = keyed(saved)
    assert (saved.introduction, saved.background) == ("Why", "Secret")
    assert (first.name, first.read_aloud, first.notes) == ("Hall", "Dark", "Rats")
    assert (second.name, second.read_aloud) == ("Den", "Damp")
    assert plays_alike(before, user.desk.dungeon) and user.window.size().toTuple() == (1366, 730)


def test_flowers_and_rubble_are_not_counted():
    kinds = ["flowers", "rubble", "tree"] * 2
    props = [Prop(id=90 + x, at=(x, 0), kind=kind) for x, kind in enumerate(kinds)]
    dungeon = edited(sketch("......\n......\n......"), put=props)
    (level,) = dungeon.levels
    words = contents_of(level, level.all(Room)[0], catalogue(dungeon))
    assert words == "Flowers · Rubble · 2 Trees"


def test_the_map_and_the_key_follow_each_other(user):
    sheet = write(user)
    assert sheet.live[room(user).id].contents.text() == "2 Goblins · Entrance"
    user.keys("Tab")
    assert user.desk.things == [room(user, 2)]
    user.click(*room(user, 3).at)
    user.type("Gold")
    assert room(user, 3).read_aloud == "Gold"
    user.go_to("Design")
    assert user.row("read_aloud").editor.field.toPlainText() == "Gold"


def test_a_room_on_another_level_brings_its_map(user):
    dungeon = add_level(cellar(), 1)
    below = dungeon.levels[1].changed(put=[Room(id=dungeon.next_id, at=(0, 0), number=4)])
    sheet = write(user, dungeon.with_level(below).but(next_id=dungeon.next_id + 1), 3)
    user.keys("Tab")
    assert user.canvas.level.id == user.level.id == below.id
    user.menu("Go up a level")
    assert sheet.current == room(user).id and user.canvas.level.id != below.id


def test_styles_and_lists_need_no_syntax_and_typed_signs_stay(user):
    write(user)
    user.type("*a* <b> ")
    user.keys("Ctrl+B")
    user.type("b")
    user.press("Italic")
    user.type("c")
    user.keys("Ctrl+B", "Ctrl+I", "Return")
    user.press("Bulleted")
    user.type("d")
    user.keys("Return", "Ctrl+Shift+L")
    user.type("e")
    user.keys("Return", "Return")
    user.type("- f")
    assert room(user).notes == "*a* <b> ⟦b⟧b⟦/b⟧⟦b⟧⟦i⟧c⟦/i⟧⟦/b⟧\n⟦-⟧d\n⟦#⟧e\n- f"


def test_the_inspector_has_the_same_buttons(user):
    user.desk.open(altered(cellar(), Room, notes="Hush"))
    user.desk.go_to(user.level.id, room(user))
    user.row("notes").editor.field.setFocus()
    user.keys("Ctrl+A", "Ctrl+B")
    user.press("Numbered")
    assert room(user).notes == "⟦#⟧⟦b⟧Hush⟦/b⟧"
    user.keys("Ctrl+Z")
    assert user.row("notes").editor.field.prose == room(user).notes == "⟦b⟧Hush⟦/b⟧"


def test_undo_takes_back_a_sentence_and_goes_to_its_room(user):
    sheet = write(user)
    user.type("One. Two")
    user.keys("Tab")
    user.type("Den")
    user.keys("Ctrl+Z")
    assert (room(user).notes, room(user, 2).name) == ("One. Two", "")
    user.keys("Ctrl+Z")
    user.type("!")
    assert (room(user).notes, sheet.current) == ("One.!", room(user).id)


def test_a_reference_is_picked_follows_a_name_and_is_erased_whole(user):
    sheet = write(user, altered(cellar(), Room, 1, name="Den"))
    refer(user, "den")
    user.type("s")
    user.keys("Tab")
    user.type("t")
    box = sheet.live[room(user).id].fields["notes"]
    assert box.toPlainText() == "Dents" and [r.words for r in references(box.prose)] == ["Dent"]
    user.keys("Shift+Backtab", "Backspace", "Backspace")
    assert room(user).notes == ""


def test_a_reference_that_is_typed_into_or_over_is_plain_text(user):
    write(user)
    refer(user, "ogre")
    user.keys("Left")
    user.type("x")
    assert room(user).notes == "Ogrxe"
    user.keys("Ctrl+Z", "Ctrl+A")
    user.type("no")
    assert room(user).notes == "no"


def test_a_reference_to_what_is_deleted_is_struck_out(user):
    dungeon = cellar()
    level, ogre = next(pair for pair in dungeon.all(Monster) if pair[1].size == (2, 2))
    user.desk.open(dungeon.but(background=Targets(dungeon).to("monster", ogre).mark))
    for struck in (False, True):
        user.go_to("Write")
        box = user.window.write.sheet.live[FRONT].fields["background"]
        assert box.toPlainText() == "Ogre"
        assert box.document().begin().begin().fragment().charFormat().fontStrikeOut() == struck
        user.go_to("Design")
        user.desk.edit("Delete", lambda d: d.with_level(level.changed(remove=[ogre])))


def test_copied_text_keeps_its_marks_here_and_is_plain_elsewhere(user):
    write(user)
    user.keys("Ctrl+B")
    user.type("See ")
    refer(user, "room 2")
    user.keys("Ctrl+A")
    data = QApplication.focusWidget().createMimeDataFromSelection()
    user.keys("Tab", "Tab")
    QApplication.focusWidget().insertFromMimeData(data)
    assert data.text() == "See room 2"
    assert room(user, 2).read_aloud == room(user).notes and references(room(user).notes)


def test_a_paste_from_elsewhere_brings_only_bold_italic_and_lists(user):
    write(user)
    paste(
        user, "Big\none", '<p style="color:red"><b>Big</b></p><ul><li><a href="x">one</a></li></ul>'
    )
    assert room(user).notes == "⟦b⟧Big⟦/b⟧\n⟦-⟧one"
    user.keys("Tab", "Tab")
    paste(user, typed := "<i>a</i> ⟦b⟧\xa0\n\n**b**")
    assert plain(room(user, 2).read_aloud) == typed


def test_too_long_a_paste_is_refused_and_the_text_stays(user):
    write(user, altered(cellar(), Room, notes="Kept"))
    paste(user, "word " * (MAX_PROSE // 5))
    assert QApplication.focusWidget().toPlainText() == room(user).notes == "Kept"
    assert "Notes" in user.window.status.hint.text()


def test_pictures_are_chosen_and_a_bad_file_is_refused(user, tmp_path):
    sheet = write(user)
    Image.new("RGB", (3000, 2000), "red").save(tmp_path / "a.jpg")
    (tmp_path / "b.png").write_text("no")
    user.answers = [tmp_path / "a.jpg", tmp_path / "b.png", tmp_path / "a.jpg"]
    user.press("Picture", entry := sheet.live[room(user).id])
    assert room(user).picture in user.desk.dungeon.pictures and entry.picture.isVisible()
    user.press("Cover picture")
    assert "not a picture" in user.window.status.hint.text() and not user.desk.dungeon.cover
    user.press("Cover picture")
    user.press("Remove picture", entry)
    assert user.desk.dungeon.cover and not room(user).picture


def test_a_huge_key_has_few_widgets_and_typing_survives_scrolling(user):
    sheet = write(user, warren(512, 2000, 0), 1500)
    user.type("a")
    bar = sheet.verticalScrollBar()
    for value in (0, 5000, bar.maximum()):
        bar.setValue(value)
        user.settle()
    last = sheet.live[room(user, 2000).id]
    assert sheet.viewport().rect().contains(last.geometry())
    user.type("b")
    user.settle()
    assert room(user, 1500).notes == "ab" and len(sheet.findChildren(ProseBox)) < 30
    assert sheet.viewport().rect().intersects(sheet.live[room(user, 1500).id].geometry())


def test_after_any_keys_the_sheet_shows_just_what_the_dungeon_holds(user):
    sheet, random = write(user, altered(cellar(), Room, 1, name="Den")), Random(3)
    keys = "A . Space Return Backspace Del Left Right Up Home Shift+Left Shift+Up Tab Shift+Backtab"
    keys += " Ctrl+B Ctrl+I Ctrl+L Ctrl+Shift+L Ctrl+Z Ctrl+Y Ctrl+Backspace PgDown refer paste"
    for key in random.choices(keys.split(), k=400):
        box = QApplication.focusWidget()
        if not sheet.isAncestorOf(box):
            sheet.go_to(room(user).id)
        elif key == "refer" and isinstance(box, ProseBox):
            box.refer_to(user.desk.targets.to("room-name", room(user, 2)))
        elif key == "paste" and isinstance(box, ProseBox):
            box.insertFromMimeData(box.createMimeDataFromSelection())
        elif key not in ("refer", "paste"):
            user.keys(key)
        user.settle()
        for entry in sheet.live.values():
            for name, field in entry.fields.items():
                shown = prose_of(field.document()) if isinstance(field, ProseBox) else field.text()
                assert shown == getattr(entry.subject, name)


def test_looking_at_old_text_changes_nothing(user):
    write(user, altered(cellar(), Room, notes="a\r\nb\x0c\t⟦b⟧c\ufffc"))
    user.keys("Left", "Shift+Left", "Tab")
    user.menu("Light colours")
    user.menu("Light colours")
    user.go_to("Design")
    assert not user.desk.unsaved


def test_a_riddles_question_is_text():
    dungeon = with_thing(cellar(), Event, at=(1, 1), check="riddle")
    assert plays_alike(dungeon, altered(dungeon, Event, riddle=Riddle(question="Who?")))
    assert not plays_alike(dungeon, altered(dungeon, Event, riddle=Riddle(chance=1)))
