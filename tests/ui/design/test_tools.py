from types import SimpleNamespace

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from designer.model.grid import Box, Edge
from designer.model.terrain import Terrain, Wall
from designer.model.things import Chest, Door, Entrance, Label, Monster, Prop, Room, Stairs, Trap
from designer.ui.canvas import Pointer
from designer.ui.design.variant_list import VARIANT_MIME
from tests.ui.design.user import LEFT, NO_KEYS, SHIFT


@pytest.fixture
def hall(user):
    user.draw_room((2, 2), (9, 7))
    return user


def test_a_drag_shows_its_size_and_commits_once(user):
    user.drag((2, 2), (4, 3), (7, 5), release=False)
    assert user.design.tool.readout() == "6 × 4"
    assert user.level.floor_count() == 0
    user.keys("Esc")
    assert user.level.floor_count() == 0
    user.drag((2, 2), (4, 3), (7, 5))
    assert user.level.bounds() == Box(2, 2, 8, 6)
    user.keys("Ctrl+Z")
    assert not user.desk.unsaved


def test_no_drag_or_pan_outlasts_its_button(user):
    canvas, middle = user.canvas, Qt.MouseButton.MiddleButton
    user.drag((2, 2), (7, 5), release=False)
    QTest.mousePress(canvas, middle, NO_KEYS, user.point(7, 5))
    for button in (LEFT, middle):
        QTest.mouseRelease(canvas, button, NO_KEYS, user.point(7, 5))
    assert user.level.bounds() == Box(2, 2, 8, 6)
    user.drag((12, 2), (15, 5), release=False)
    dialog = QDialog(user.window)
    dialog.open()
    dialog.activateWindow()
    user.qtbot.waitUntil(dialog.isActiveWindow)
    assert not canvas.cancel()
    dialog.close()
    QTest.mouseRelease(canvas, LEFT, NO_KEYS, user.point(15, 5))
    assert user.level.bounds() == Box(2, 2, 8, 6)


def test_both_redo_keys_work(hall):
    for redo in ("Ctrl+Y", "Ctrl+Shift+Z"):
        hall.keys("Ctrl+Z")
        assert hall.level.floor_count() == 0
        hall.keys(redo)
        assert hall.level.floor_count() == 48


def test_round_rooms_and_caves(user):
    user.take("Room", "Round")
    user.drag((6, 6), (2, 3))
    assert (user.level.bounds(), user.level.floor_count()) == (Box(2, 2, 7, 7), 21)
    assert user.level.cut((2, 3))
    user.take("Room", "Cave")
    user.drag((10, 2), (18, 8))
    assert (user.level.terrain((14, 5)), user.level.terrain((10, 2))) == (
        Terrain.ROUGH_FLOOR,
        Terrain.ROCK,
    )
    assert user.level.count(Room) == 2


def test_two_clicks_make_a_corridor(hall):
    hall.draw_room((15, 3), (18, 8))
    hall.place("Corridor", "With doors", (5, 4), (16, 4))
    assert all(hall.level.is_floor((x, 4)) for x in range(2, 19))
    assert hall.level.count(Door) == 2


def test_a_brush_shows_its_stroke_before_it_commits_and_leaves_no_gaps(user):
    user.take("Brush", "Floor")
    user.drag((1, 1), (7, 4), release=False)
    assert (user.canvas.level.floor_count(), user.level.floor_count()) == (10, 0)
    user.keys("Esc")
    assert user.canvas.level.floor_count() == 0


def test_shift_click_draws_a_straight_line_and_brushes_have_sizes(user):
    user.place("Brush", "Floor", (1, 1))
    user.click(9, 1, SHIFT)
    assert set(user.level.floor()) == set(Box(1, 1, 10, 2).squares())
    user.press("Size 3")
    user.click(5, 10)
    assert user.level.floor_count() == 18


def test_a_fill_is_one_click_and_one_undo(hall):
    before = hall.level
    hall.take("Brush", "Grass")
    hall.press("Fill")
    hall.click(4, 4)
    assert {hall.level.terrain(square) for square in before.floor()} == {Terrain.GRASS}
    hall.keys("Ctrl+Z")
    assert hall.level is before
    hall.press("Size 1")
    hall.click(4, 4, Qt.KeyboardModifier.ControlModifier)
    assert {hall.level.terrain(square) for square in before.floor()} == {Terrain.GRASS}


def test_the_grid_can_be_hidden(hall):
    hall.keys("Ctrl+'")
    assert not hall.canvas.look.grid
    hall.keys("Ctrl+Z")
    assert hall.canvas.look.grid


def test_a_wall_divides_a_room_and_the_eraser_takes_a_piece_out(hall):
    hall.take("Wall")
    hall.drag((5.5, 1.5), (5.5, 7.5))
    assert hall.level.count(Room) == 2
    hall.place("Wall", "Window", (5.45, 3))
    assert hall.level.barrier(Edge(6, 3, "west")) is Wall.WINDOW
    hall.place("Erase", "Anything", (5.45, 5))
    assert (hall.level.count(Room), hall.level.floor_count()) == (1, 48)


def test_each_key_takes_up_a_tool_that_places_selects_and_undoes(hall):
    for key, kind in [
        ("T", Trap),
        ("H", Chest),
        ("M", Monster),
        ("P", Prop),
        ("N", Entrance),
        ("S", Stairs),
        ("L", Label),
    ]:
        hall.keys(key)
        hall.click(5, 5)
        assert hall.desk.things == [hall.only(kind)]
        assert hall.only(kind).at == (5, 5)
        hall.keys("Ctrl+Z")
        assert hall.level.count(kind) == 0


def test_brackets_cycle_the_kind_and_a_refusal_says_why(hall):
    hall.keys("M", "]", "]", "]", "[")
    hall.click(20, 20)
    assert hall.window.status.hint.text() == "That needs 2×2 squares of floor to stand on."
    hall.click(5.4, 5.4)
    assert (hall.desk.catalogue.name(hall.only(Monster)), hall.only(Monster).box) == (
        "Ogre",
        Box(5, 5, 7, 7),
    )


def test_letters_typed_in_a_field_are_not_tool_keys(hall):
    hall.enter("name", "bwdte [?]")
    assert (hall.design.tool.name, hall.only(Room).name) == ("Room", "bwdte [?]")


def test_the_palette_is_searched_by_ability_and_dragged_from(hall):
    hall.take("Monster")
    hall.design.kit.search.setText("undead poison")
    rows, data, at = hall.design.kit.rows, QMimeData(), hall.point(4, 4)
    assert [rows.item(i).text() for i in range(rows.count()) if not rows.isRowHidden(i)] == [
        "Mummy"
    ]
    data.setData(VARIANT_MIME, b"")
    QApplication.sendEvent(
        hall.canvas, QDragEnterEvent(QPointF(at), Qt.DropAction.CopyAction, data, LEFT, NO_KEYS)
    )
    QApplication.sendEvent(
        hall.canvas, QDropEvent(QPointF(at), Qt.DropAction.CopyAction, data, LEFT, NO_KEYS)
    )
    assert hall.desk.catalogue.name(hall.only(Monster)) == "Mummy"


def test_a_bed_backs_on_to_the_wall_beside_it(hall):
    hall.place("Prop", "Bed", (8.8, 4))
    assert (hall.only(Prop).facing, hall.only(Prop).box) == ("west", Box(8, 4, 10, 5))


def test_tokens_and_rooms_are_dragged(hall):
    hall.place("Monster", "Goblin", (4, 4))
    hall.drag((4, 4), (6, 5))
    assert hall.only(Monster).at == (6, 5)
    hall.keys("Esc")
    hall.click(8, 3)
    hall.drag((8, 3), (18, 13))
    assert (hall.level.bounds(), hall.only(Monster).at) == (Box(12, 12, 20, 18), (16, 15))
    hall.drag((12, 12), (14, 13))
    assert (hall.level.bounds(), hall.only(Room).at) == (Box(12, 12, 20, 18), (14, 13))


def test_a_marquee_selects_several_and_delete_removes_them(hall):
    hall.place("Monster", "Goblin", (4, 4), (5, 4), (8, 6))
    hall.keys("V")
    hall.drag((3, 3), (6, 5))
    assert hall.design.inspector.title.text() == "2 monsters"
    hall.keys("Del")
    assert hall.only(Monster).at == (8, 6)


def test_a_room_is_copied_turned_and_pasted_on_another_level(hall):
    hall.place("Chest", "Chest", (9, 2))
    hall.keys("V")
    hall.click(5, 5)
    hall.keys("Ctrl+C", "Ctrl+L", "Ctrl+V", "Ctrl+R")
    hall.click(13, 14)
    assert hall.level is hall.desk.dungeon.levels[1]
    assert hall.level.bounds() == Box(10, 10, 16, 18)
    assert [chest.at for chest in hall.level.all(Chest)] == [(15, 17)]
    hall.keys("Ctrl+D", "PgUp")
    assert [level.count(Room) for level in hall.desk.dungeon.levels] == [1, 2]
    hall.keys("Ctrl+Z")
    assert hall.level is hall.desk.dungeon.levels[1]


def test_the_eraser_takes_a_thing_before_the_floor_under_it(hall):
    hall.place("Trap", "Pit", (5, 5))
    assert hall.only(Trap).pit
    hall.place("Erase", "Anything", (5, 5))
    assert (hall.level.count(Trap), hall.level.floor_count()) == (0, 48)
    hall.click(5, 5)
    assert hall.level.floor_count() == 47


def test_a_room_is_drawn_and_stocked_without_a_mouse(user):
    user.keys("Right", "Return", "Right", "Right", "Down", "Down", "Return", "M", "Left", "Return")
    assert user.level.floor_count() == 9
    assert user.level.bounds().holds(user.only(Monster).at)


def test_the_players_view_shows_no_secrets_and_changes_nothing(hall):
    hall.place("Monster", "Goblin", (4, 4))
    hall.draw_room((11, 2), (14, 5))
    hall.place("Door", "Secret door", (9.4, 3))
    hall.press("Players")
    assert not hall.canvas.level.chunks and "entrance" in hall.window.status.hint.text()
    hall.design.take_up("Entrance")
    hall.click(3, 3)
    drawn = hall.desk.dungeon
    hall.press("Players")
    hall.drag((20, 20), (25, 25))
    assert hall.canvas.level.floor_count() == 48
    assert [thing.type for thing in hall.canvas.level.things()] == ["entrance"]
    hall.keys("Ctrl+Z")
    assert hall.desk.dungeon is drawn
    telling = (
        hall.design.kit,
        hall.design.outline,
        hall.design.inspector,
        hall.window.status.counts,
    )
    assert not any(panel.isVisible() for panel in telling)
    hall.press("Overfiend")
    assert hall.canvas.level is hall.level


def test_levels_are_added_named_reordered_and_deleted(hall):
    hall.keys("Ctrl+L", "F2")
    hall.type("Crypt")
    hall.menu("Move this level up")
    levels = hall.window.top.levels
    assert [levels.itemText(i) for i in range(levels.count())] == ["Level 1 · Crypt", "Level 2"]
    hall.menu("Delete this level")
    assert (levels.count(), hall.level.floor_count()) == (1, 48)


def test_the_outline_finds_a_note_on_another_level_and_goes_there(hall):
    hall.place("Chest", "Chest", (5, 5))
    hall.enter("notes", "The golden spoon")
    hall.keys("Ctrl+L", "Ctrl+F")
    hall.canvas.pan_by(5000, 0)
    hall.type("SPOON gold")
    hall.keys("Return")
    assert hall.desk.things == [hall.only(Chest)]
    assert hall.canvas.camera.view.holds((5, 5))


def test_the_outline_lists_what_is_in_a_room(hall):
    hall.place("Monster", "Zombie", (5, 5))
    hall.keys("V")
    room = hall.design.outline.tree.topLevelItem(0).child(0)
    room.setExpanded(True)
    assert (room.text(0), room.child(0).text(0)) == ("Room 1", "Zombie")


def test_an_absurd_drag_is_refused(user):
    user.design.tool.finish(Pointer(-1000, -1000), Pointer(1000, 1000))
    assert "at most 200 squares" in user.window.status.hint.text()
    assert not user.desk.unsaved


def test_turning_with_a_prop_in_hand_turns_the_prop_and_not_the_last_room(hall):
    hall.take("Prop", "Table")
    hall.qtbot.mouseMove(hall.canvas, hall.point(5, 4.2))
    hall.keys("Ctrl+R", "Del")
    hall.click(5, 4.2)
    assert (hall.level.bounds(), hall.only(Prop).size) == (Box(2, 2, 10, 8), (1, 2))


def test_enter_finishes_a_label(hall):
    hall.place("Label", "Medium", (5, 5))
    hall.type("Hall")
    hall.keys("Return", "M")
    assert (hall.only(Label).text, hall.design.tool.name) == ("Hall", "Monster")


def test_a_room_can_be_dragged_straight_after_a_click_and_says_if_it_is_cut_off(hall):
    hall.place("Corridor", "Open", (5, 4), (16, 4))
    hall.keys("V")
    hall.click(5, 5)
    remarks = []
    hall.desk.remarked.connect(remarks.append)
    hall.design.tool.double_click(Pointer(5.5, 5.5))
    hall.design.tool.release(Pointer(5.5, 15.5, shift=True))
    assert hall.only(Room).at == (2, 12)
    assert "corridors stayed behind" in remarks[0]


def test_a_window_goes_in_an_outer_wall_and_moves_with_its_room(hall):
    hall.place("Wall", "Window", (5, 1.6))
    hall.keys("V")
    hall.click(5, 5)
    hall.keys("Down")
    assert list(hall.level.walls()) == [(Edge(5, 3, "north"), Wall.WINDOW)]


def test_a_hint_names_the_command_key_on_a_mac(user, monkeypatch):
    monkeypatch.setattr("designer.ui.widgets.sys", SimpleNamespace(platform="darwin"))
    user.take("Erase")
    assert "⌘+Z brings it back" in user.window.status.hint.text()


@pytest.mark.parametrize(("height", "roomy"), [(650, False), (760, True)])
def test_every_tool_is_in_view_on_a_low_screen(user, height, roomy):
    user.window.files.new()
    user.window.resize(1280, height)
    user.settle()
    last = user.design.rail["Erase"]
    assert last.visibleRegion().boundingRect() == last.rect()
    assert (last.height() == last.width()) == roomy
