import re

import pypdfium2.raw as pdfium
import pytest

from designer.formats import open_dungeon
from designer.formats.importers.sketch.reader import read_sketch
from designer.model.things import Chest, Monster
from designer.printing.key import roster
from designer.rulesets import rulebook
from tests.engine.mazes import SAMPLES
from tests.printing.dungeons import altered, cellar, menagerie, monster_profile, warren, with_thing


def tick_boxes(pdf):
    """Rows of them are the only paths that are 8 points high."""
    count = 0
    for page in pdf.document:
        for shape in page.get_objects([pdfium.FPDF_PAGEOBJ_PATH]):
            left, bottom, _, top = shape.get_bounds()
            if left > 130 and 8 <= top - bottom <= 9.3:
                count += pdfium.FPDFPath_CountSegments(shape.raw) // 5
    return count


def test_a_kind_has_one_block_and_each_figure_its_boxes(printed):
    pdf = printed(cellar(), ["roster"])
    assert pdf.text.count("Sneak: goes unnoticed until it attacks.") == 1
    assert "1 Goblin 1" in pdf.text and "1 Goblin 2" in pdf.text and "2 Ogre" in pdf.text
    assert tick_boxes(pdf) == 2 + 2 + 10
    assert "70 gold in all" in pdf.text and "2D6 × 10 gold (once)" in pdf.text


@pytest.mark.parametrize(
    ("changes", "heading", "boxes"),
    [
        ({"name": "Snik"}, "Snik", 14),
        ({"profiles": monster_profile("goblin", toughness=999)}, "altered", 1011),
    ],
)
def test_an_individual_gets_a_block_of_its_own(printed, changes, heading, boxes):
    pdf = printed(altered(cellar(), Monster, **changes), ["roster"])
    assert pdf.text.count("Sneak:") == 2 and heading in pdf.text
    assert tick_boxes(pdf) == boxes
    assert not pdf.strays_into_margins()


def test_sixty_kinds_are_neither_dropped_nor_split(printed):
    pdf = printed(menagerie(60, "It lurks in the dark. " * 12), ["roster"], "letter")
    for n in range(60):
        pages = [page for page in pdf.pages if f"Beast{n:02}" in page]
        assert len(pages) == 1 and f"End{n:02}." in pages[0]
    assert not pdf.strays_into_margins()


def test_a_horde_runs_on_over_the_page(printed):
    pdf = printed(warren(12, 10), ["roster"])
    assert sorted(map(int, re.findall(r"Goblin (\d+)\b(?! gold)", pdf.text))) == list(range(1, 121))
    assert "Goblin, continued" in pdf.pages[1]


def test_no_monsters_cost_no_page(printed):
    pdf = printed(read_sketch("@..\n..."))
    assert len(pdf.pages) == 1 and "No monsters have been placed." in pdf.text


@pytest.mark.parametrize("kinds", [7, 8, 9])
def test_the_last_page_is_never_nearly_empty(printed, kinds):
    dungeon = with_thing(menagerie(kinds), Chest, at=(9, 9))
    pages = printed(dungeon, ["roster"]).pages
    assert "Total treasure" in pages[-1] and pages[-1].count("Beast") >= 2 * 2
    assert sum(page.count("End0") for page in pages) == kinds


def test_the_kinds_close_ranks_to_save_a_page(printed, monkeypatch):
    crypt = open_dungeon(SAMPLES[1])
    pdf = printed(crypt, ["roster"])
    assert len(pdf.pages) == 1 and "Total treasure" in pdf.text
    monkeypatch.setattr(roster, "_LEAST_AIR", roster._AIR)
    assert len(printed(crypt, ["roster"]).pages) == 2


def test_house_rules_stand_under_the_reminders_that_they_overrule(printed):
    assert "House rules" not in printed(cellar(), ["roster"]).text
    text = printed(cellar().but(house_rules=("monsters-never-run",)), ["roster"]).text
    assert "House rules, which come first. A monster left on 1 Toughness stands" in text
    every = tuple(rulebook("dungeoneer").house_rules)
    pdf = printed(cellar().but(house_rules=every), ["roster"])
    assert f"list all {len(every)}." in pdf.text and not pdf.strays_into_margins()
