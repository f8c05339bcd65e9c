import re

import pytest

from designer.content.fonts import interface_file
from designer.formats import open_dungeon
from designer.model.dungeon import Dungeon
from designer.model.errors import BadFile, Refusal
from designer.model.handouts import Handout
from designer.model.level import Level
from designer.model.things import Label, Monster, Room
from designer.printing import DEFAULT_PARTS, PARTS, Settings, default_paper, print_dungeon
from tests.printing.dungeons import altered, cellar, with_thing


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_every_page_is_the_right_size_numbered_and_credited(printed, paper, size):
    pdf = printed(cellar(), paper=paper)
    assert pdf.result.pages == len(pdf.pages) == 2
    assert pdf.result.warnings == ()
    for number, text in enumerate(pdf.pages, 1):
        assert tuple(map(round, pdf.document[number - 1].get_size())) == size
        assert f"Page {number} of 2" in text
        assert "Cellar · for Dungeoneer! by Craig Cartmell" in text


def test_bookmarks_lead_to_each_part_room_and_monster(printed):
    pdf = printed(altered(cellar(), Room, name="Погреб"))
    assert {("Map", 0), ("1. Погреб", 0), ("Monster Roster", 1), ("Ogre", 1)} <= set(pdf.bookmarks)


def test_all_is_vectors_and_every_font_is_embedded(printed):
    data = printed(cellar()).path.read_bytes()
    assert b"/Subtype /Image" not in data
    assert data.count(b"/BaseFont") == data.count(b"/FontFile2") == 3


def test_the_viewer_is_asked_for_one_side_and_no_scaling(printed):
    data = printed(cellar()).path.read_bytes()
    assert b"/Duplex /Simplex" in data and b"/PrintScaling /None" in data


MARKS = {
    "map": "OVERFIEND’S MAP",
    "key": "Introduction",
    "roster": "Total treasure",
    "cover": "An adventure for",
    "players-map": "PLAYERS’ MAP",
    "battle-map": "Battle Map",
    "room-tiles": "Room Tiles",
    "miniatures": "Miniatures",
    "cards": "Spell and Item Cards",
    "monster-cards": "Monster Cards",
    "handouts": "HANDOUT 1",
    "heroes": "PLAYER PARTY GOLD",
    "rules": "Rules at a Glance",
    "one-page": "A ONE-PAGE DUNGEON",
    "scale-test": "Scale Test",
}


@pytest.mark.parametrize("part", PARTS)
def test_a_part_prints_alone(printed, part):
    text = printed(cellar().but(handouts=[Handout(id=90)], next_id=91), [part]).text
    assert [name for name, mark in MARKS.items() if mark in text] == [part]


def test_markup_prints_as_typed(printed):
    typed = '<b>R&D</b> <img src="x"/> (\\)'
    dungeon = altered(cellar().but(title=typed), Room, read_aloud=f"1 {typed}", notes=f"2 {typed}")
    pdf = printed(altered(dungeon, Monster, name="<i>&amp;"))
    assert f"1 {typed}" in pdf.text and f"2 {typed}" in pdf.text
    assert pdf.text.startswith(typed)
    assert "<i>&amp;" in pdf.pages[-1]


def test_the_longest_names_stay_on_the_page(printed):
    name = "W" * 200
    dungeon = altered(altered(cellar().but(title=name), Room, name=name), Monster, name=name)
    pdf = printed(dungeon.with_level(dungeon.levels[0].but(name=name)))
    assert not pdf.strays_into_margins()
    # The level, the room and the monster, and the title at the head and foot of two pages.
    key = "".join(pdf.pages[:-1]).replace(" ", "")
    assert key.replace(f"{name},continued", "").count(name) == 7
    assert name in pdf.pages[-1].replace("10 gold", "").replace(" ", "")


def test_cyrillic_falls_back_from_the_italic(printed):
    dungeon = altered(cellar(), Room, read_aloud="Холодный зал")
    pdf = printed(with_thing(dungeon, Label, at=(8, 4), text="Σπήλαιο"))
    assert "Холодный зал" in pdf.text and "Σπήλαιο" in pdf.text
    assert pdf.result.warnings == ()


def test_a_warning_names_the_characters_that_no_font_has(printed, installed):
    installed()
    pdf = printed(cellar().but(introduction="Beware 龍\x00\u200b."))
    assert "Beware ?." in pdf.text
    assert re.findall(r"U\+\w+", " ".join(pdf.result.warnings)) == ["U+9F8D"]


def test_an_installed_font_fills_in_and_a_damaged_one_is_passed_over(printed, installed, tmp_path):
    damaged = tmp_path / "damaged.ttf"
    damaged.write_bytes(b"not a font")
    installed(damaged, interface_file())
    pdf = printed(cellar().but(introduction="Press ⌘ twice"))
    assert "Press ⌘ twice" in pdf.text
    assert pdf.result.warnings == ()


def test_an_empty_level_is_left_out_with_a_warning(printed):
    dungeon = cellar()
    pdf = printed(dungeon.but(levels=(Level(id=900), *dungeon.levels)))
    assert pdf.result.warnings == ("Level 1 is empty, and was left out.",)
    assert "Introduction" in pdf.pages[0]


@pytest.mark.parametrize(
    ("dungeon", "parts", "paper", "message"),
    [
        (Dungeon(), DEFAULT_PARTS, "a4", "nothing to print"),
        (cellar(), ["map", "menu"], "a4", "no part called “menu”. Choose from map, key, roster"),
        (cellar(), [], "a4", "No part was chosen"),
        (cellar(), DEFAULT_PARTS, "a9", "no paper called “a9”"),
    ],
)
def test_a_refusal_leaves_the_old_file_whole(tmp_path, dungeon, parts, paper, message):
    old = tmp_path / "old.pdf"
    old.write_bytes(b"old")
    with pytest.raises(Refusal, match=message):
        print_dungeon(dungeon, old, Settings(tuple(parts), paper))
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


def test_an_unwritable_path_is_named(tmp_path):
    with pytest.raises(BadFile, match=r"out\.pdf: cannot be written"):
        print_dungeon(cellar(), tmp_path / "missing" / "out.pdf", Settings())


@pytest.mark.parametrize(
    ("name", "paper"),
    [("en_US.UTF-8", "letter"), ("fr_CA", "letter"), ("en_GB.UTF-8", "a4"), ("C", "a4")],
)
def test_the_default_paper_follows_the_locale(monkeypatch, name, paper):
    monkeypatch.setenv("LC_ALL", name)
    assert default_paper() == paper


def test_every_room_of_every_imported_dungeon_is_keyed(printed, shared):
    for file in (shared / "formats/files/watabou").glob("*.json"):
        dungeon = open_dungeon(file)
        pdf = printed(dungeon, paper="letter")
        assert not pdf.strays_into_margins()
        for _, room in dungeon.all(Room):
            assert re.search(
                rf"\b{room.number} {re.escape(room.name.strip()) or '[A-Z]'}", pdf.text
            )
            assert " ".join(room.notes.split()) in pdf.text
