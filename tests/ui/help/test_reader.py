import pytest
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QColor, QImage, QTextCursor, QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QWidget

from designer.content.licences import licences
from designer.ui.help import reader as reading
from designer.ui.help.about import About
from designer.ui.help.licences import Licences
from designer.ui.help.manual import Manual, Page, Spot
from designer.ui.help.reader import Reader
from designer.ui.style import apply_style, chrome
from tests.ui.design.user import User

FILLER = "Nothing much.\n\n" * 60
PAGES = {
    "README.md": "# Start\n\n[Go](rats.md#giant-rats)\n\n## Beasts\n\n| Page |\n|---|\n"
    "| [All rats](rats.md) |\n",
    "rats.md": f"# Rats\n\n![A rat](rat.png)\n\nThe rat’s whiskers <b>twitch</b>.\n\n{FILLER}"
    f"## Giant rats\n\nThey bite.\n\n{FILLER}Their whiskers are long.\n\n## Whiskers\n\nSix.\n",
}


@pytest.fixture
def reader(qtbot, tmp_path):
    apply_style("dark")
    for name, text in PAGES.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    picture = QImage(3000, 300, QImage.Format.Format_RGB32)
    picture.fill(0)
    picture.save(str(tmp_path / "rat.png"))
    qtbot.addWidget(parent := QWidget())
    reader = Reader(parent, Manual(tmp_path))
    reader.take_shape(parent, slim=False)
    reader.show()
    reader.turn_to(Spot("README.md"))
    yield reader
    apply_style("dark")


@pytest.fixture
def user(qtbot, monkeypatch):
    user = User(qtbot, monkeypatch)
    yield user
    user.leave()


def in_view(reader, words):
    box = reader.sheet.cursorRect(reader.sheet.document().find(words))
    return reader.sheet.viewport().rect().contains(box.center())


def listed(reader):
    return [reader.contents.item(row).text() for row in range(reader.contents.count())]


def test_a_link_goes_to_its_heading_and_back_and_forward_retrace_the_way(reader):
    assert listed(reader) == ["The manual", "Beasts", "All rats"] and not reader.back.isEnabled()
    link = reader.sheet.cursorRect(reader.sheet.document().find("Go")).center() - QPoint(5, 0)
    QTest.mouseClick(reader.sheet.viewport(), Qt.MouseButton.LeftButton, pos=link)
    assert in_view(reader, "They bite") and not in_view(reader, "twitch")
    assert reader.contents.currentItem().text() == "All rats"
    reader.back.click()
    assert in_view(reader, "Start")
    reader.forward.click()
    assert in_view(reader, "They bite") and not reader.forward.isEnabled()


def test_search_puts_titles_first_and_shows_the_word(reader):
    QTest.keyClicks(reader.search, "WHISKERS")
    assert listed(reader) == ["Found: 3", "Whiskers", "Rats", "Giant rats"]
    for _ in range(3):
        QTest.keyClick(reader.search, Qt.Key.Key_Return)
    assert in_view(reader, "are long") and len(reader.sheet.extraSelections()) == 3
    reader.search.clear()
    assert "All rats" in listed(reader) and not reader.sheet.extraSelections()


@pytest.mark.parametrize(("typed", "found"), [("rat's", 1), ("bite rats", 1), ("([*\\", 0)])
def test_what_is_searched_for_is_plain_words(reader, typed, found):
    reader.search.setText(typed)
    QTest.keyClick(reader.search, Qt.Key.Key_Return)
    assert len(listed(reader)) - 1 == found
    assert bool(reader.sheet.extraSelections()) == bool(found)


@pytest.mark.parametrize("ratio", [1, 2])
def test_a_picture_fits_the_page_in_the_screens_own_pixels(reader, monkeypatch, ratio):
    sheet = reader.sheet
    monkeypatch.setattr(sheet, "devicePixelRatio", lambda: ratio)
    reader.turn_to(Spot("rats.md"))
    reader.resize(600, 500)
    kind, name = QTextDocument.ResourceType.ImageResource, QUrl("fitted:rat.png")
    pixels = sheet.document().resource(kind, name).width()
    assert sheet.viewport().width() - 12 <= pixels / ratio <= sheet.viewport().width()
    assert sheet.horizontalScrollBar().maximum() == 0


def test_the_page_keeps_its_place_through_a_resize_and_a_change_to_light(reader):
    reader.follow(QUrl("rats.md#giant-rats"))
    reader.resize(600, 500)
    apply_style("light")
    assert in_view(reader, "They bite")
    reader.go_back()
    link = QTextCursor(reader.sheet.document().find("Go"))
    assert link.charFormat().foreground().color() == QColor(chrome().accent)


def test_anchors_are_spelt_as_on_github():
    page = Page("a.md", "# Kazuhiko’s game!\n\n## `.dungeon` files\n\n## Twice\n\n## Twice\n")
    anchors = [section.spot.anchor for section in page.sections]
    assert anchors == ["kazuhikos-game", "dungeon-files", "twice", "twice-1"]


def test_help_opens_one_reader_at_the_page_for_the_mode(user):
    window = user.window
    window.welcome.tutorial.click()
    reader = window.findChild(Reader)
    assert reader.isVisible() and reader.spot.page == "tutorial.md"
    assert reader.width() < window.width() / 2 and reader.side.isHidden()
    window.files.new()
    for mode, page in (("design", "editing.md"), ("play", "play.md")):
        reader.close()
        window.show_mode(mode)
        user.focus()
        user.keys("F1")
        assert window.findChildren(Reader) == [reader] and reader.isVisible()
        assert reader.spot.page == page and reader.side.isVisible()


def test_a_missing_manual_is_explained(user, monkeypatch, tmp_path):
    monkeypatch.setattr(reading, "data_folder", lambda _: tmp_path)
    user.menu("Manual")
    assert user.told[0].startswith("The manual is missing")


def test_about_credits_the_authors_and_says_unofficial(qtbot):
    qtbot.addWidget(parent := QWidget())
    text = " ".join(each.text() for each in About(parent).findChildren(QLabel))
    for words in ("Cartmell", "O’Sullivan", "Golan-Joel", "Claytonians", "Kazuhiko", "unofficial"):
        assert words in text


def test_links_and_pictures_in_a_subfolder_are_relative_to_their_page(reader, tmp_path):
    (tmp_path / "cats").mkdir()
    (tmp_path / "cats/tom.md").write_text("# Tom\n\n![A rat](../rat.png)\n", encoding="utf-8")
    (tmp_path / "cats/tab.md").write_text("# Tab\n", encoding="utf-8")
    reader.manual = Manual(tmp_path)
    reader.follow(QUrl("cats/tab.md"))
    reader.follow(QUrl("tom.md"))
    assert reader.spot == Spot("cats/tom.md")
    assert 'src="fitted:../rat.png"' in reader.sheet.toHtml()
    reader.follow(QUrl("../rats.md#giant-rats"))
    assert reader.spot == Spot("rats.md", "giant-rats")


def test_each_licence_can_be_read(qtbot):
    qtbot.addWidget(dialog := Licences(None))
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in dialog.text.toPlainText()
    dialog.names.setCurrentRow(dialog.names.currentRow() + 1)
    assert dialog.text.toPlainText() == licences()[dialog.names.currentItem().text()]
