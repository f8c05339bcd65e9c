import pytest
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QToolButton

from designer.model.things import Prop


@pytest.fixture
def hall(user):
    user.draw_room((2, 2), (13, 9))
    return user


def places(user):
    return sorted(prop.at for prop in user.level.all(Prop))


def test_a_drag_lays_a_colonnade_that_is_previewed_and_undone_as_one(hall):
    hall.take("Prop", "Pillar")
    hall.drag((3, 4), (10, 5), release=False)
    assert (hall.design.tool.readout(), places(hall)) == ("4 props", [])
    assert hall.canvas.grab().toImage().pixelColor(hall.point(7, 4)).lightness() < 128
    hall.keys("Esc")
    hall.drag((3, 4), (10, 5))
    assert places(hall) == [(3, 4), (5, 4), (7, 4), (9, 4)]
    hall.keys("Ctrl+Z")
    assert places(hall) == []


def test_the_gap_can_be_changed_and_is_kept_for_each_kind(hall):
    hall.take("Prop", "Pillar")
    hall.press("Gap in a row 2")
    hall.take("Prop", "Barrel")
    hall.drag((3, 8), (5, 8))
    hall.take("Prop", "Pillar")
    hall.drag((12, 9), (6, 3))
    assert places(hall) == [(3, 8), (4, 8), (5, 8), (6, 3), (9, 6), (12, 9)]


def test_squares_that_do_not_fit_are_skipped_and_a_row_of_none_is_refused(hall):
    hall.place("Prop", "Statue", (11, 4))
    hall.take("Prop", "Pillar")
    hall.drag((9, 4), (15, 4), release=False)
    assert hall.design.tool.readout() == "2 props, 2 skipped"
    hall.keys("Esc")
    hall.drag((9, 4), (15, 4))
    refusals = []
    hall.desk.refused.connect(refusals.append)
    hall.drag((3, 12), (9, 12))
    assert places(hall) == [(9, 4), (11, 4), (13, 4)]
    assert refusals == ["That needs floor to stand on."]


def test_a_row_backs_on_to_the_wall_that_it_follows_and_a_fence_runs_along_itself(hall):
    hall.take("Prop", "Chair")
    hall.drag((2.2, 1.8), (2.2, 5))
    assert [prop.facing for prop in hall.level.all(Prop)] == ["east"] * 4
    hall.take("Prop", "Fence")
    hall.drag((7, 3.5), (7, 7.5))
    assert [prop.size for prop in hall.desk.things] == [(1, 2)] * 3


def test_only_a_boat_floats_on_deep_water(hall):
    hall.take("Brush", "Deep water")
    hall.drag((6, 3), (6, 8))
    hall.place("Prop", "Cart", (6, 5))
    hall.place("Prop", "Boat", (6, 5.4))
    boat = hall.only(Prop)
    assert (boat.kind, hall.level.terrain(boat.at).noun) == ("boat", "deep water")


def test_a_click_that_slips_places_one(hall):
    hall.take("Prop", "Barrel")
    hall.drag((5.4, 5), (5.6, 5))
    assert places(hall) == [(5, 5)]


def test_a_throne_stands_on_a_rug_and_is_picked_first(hall):
    hall.place("Prop", "Throne", (6, 5))
    hall.place("Prop", "Rug", (6, 5.4))
    hall.place("Prop", "Chair", (7, 5))
    assert len(places(hall)) == 3
    hall.keys("V", "Esc")
    hall.click(6, 5)
    assert hall.design.inspector.title.text() == "Throne"


@pytest.mark.parametrize(
    ("typed", "found"), [("witch", "Cauldron"), ("cask", "Cask"), ("fallen col", "Fallen column")]
)
def test_a_search_finds_related_words_and_prefers_the_name(hall, typed, found):
    hall.take("Prop")
    hall.design.kit.search.setFocus()
    hall.type(typed)
    hall.keys("Return")
    hall.click(6, 5)
    assert hall.design.inspector.title.text() == found


def test_a_name_and_a_whole_picture_go_with_a_prop_to_another_dungeon(hall, tmp_path):
    picture = QImage(900, 300, QImage.Format.Format_ARGB32)
    picture.fill(QColor("#00C000"))
    picture.save(str(tmp_path / "green.png"))
    hall.place("Prop", "Table", (6.5, 9))
    hall.enter("name", "Grand piano")
    hall.answers = [tmp_path / "green.png", "Don’t save"]
    hall.row("picture").editor.field.click()
    hall.canvas.setFocus()
    hall.keys("Ctrl+C")
    hall.window.files.new()
    hall.draw_room((2, 2), (9, 7))
    hall.keys("Ctrl+V")
    hall.click(5, 5)
    prop = hall.only(Prop)
    kept = QImage.fromData(hall.desk.dungeon.pictures[prop.picture])
    assert (prop.name, prop.facing, kept.size().toTuple()) == ("Grand piano", "south", (512, 170))
    hall.keys("Esc", "Esc")
    assert hall.canvas.grab().toImage().pixelColor(hall.point(*prop.at)).name() == "#00c000"


def test_a_prop_backs_on_to_the_broken_wall_of_a_ruin(hall):
    hall.take("Brush", "Grass")
    hall.design.kit.choose_size(5)
    hall.click(3, 3)
    hall.take("Room", "Rectangular")
    hall.drag((5, 4), (10, 8))
    hall.place("Prop", "Bed", (9.8, 6))
    assert hall.only(Prop).facing == "west"


def test_another_tool_starts_with_no_search_and_nothing_to_clear(hall, qtbot):
    hall.take("Prop")
    search = hall.design.kit.search
    search.setText("tree")
    assert sum(each.isVisible() for each in search.findChildren(QToolButton)) == 2
    hall.take("Monster")
    qtbot.waitUntil(lambda: sum(b.isVisible() for b in search.findChildren(QToolButton)) == 1)
    assert search.text() == ""
