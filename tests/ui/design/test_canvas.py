from random import Random

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QSplitter,
)

from designer.editing.selection import Selection
from designer.formats.importers.sketch.reader import read_sketch
from designer.formats.native.dungeon_file import dungeon_bytes
from designer.formats.native.validate import check_dungeon
from designer.geometry.regions import all_regions, rooms_in
from designer.model.grid import Box
from designer.model.level import Level
from designer.model.things import Room
from designer.ui import settings
from designer.ui.app import open_window
from designer.ui.canvas import Canvas, Pointer
from designer.ui.canvas.camera import Camera
from designer.ui.canvas.sheet import Sheet
from designer.ui.files import samples
from designer.ui.style import scheme
from tests.drawing.pixels import as_array
from tests.editing.halls import drawn
from tests.editing.plots import meadow, top
from tests.ui.design.user import NO_KEYS

CTRL = Qt.KeyboardModifier.ControlModifier
ARRANGING = (
    "Cut", "Copy", "Duplicate", "Delete", "Turn right", "Turn left", "Flip left to right",
    "Flip top to bottom", "Starting from the entrance", "Paste",
)  # fmt: skip
LEVELS = (
    "Add a level below",
    "Move this level up",
    "Delete this level",
    "Go up a level",
    "Go down a level",
)


def wheel(user, at, turn, keys=NO_KEYS, phase=Qt.ScrollPhase.NoScrollPhase):
    at, none = QPointF(at), Qt.MouseButton.NoButton
    QApplication.sendEvent(
        user.canvas, QWheelEvent(at, at, QPoint(), turn, none, keys, phase, False)
    )


def inspector_rows(inspector):
    """A change of game opens a dialog, and has tests of its own."""
    inspector.refresh()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return [row for key, row in inspector.form.rows.items() if key != "rules"]


def scribble(user, random):
    """One random gesture, command or change in the inspector. It may well be refused."""
    design, roll = user.design, random.random()
    floor = list(user.level.floor())
    x, y = (
        random.choice(floor)
        if floor and random.random() < 0.8
        else (random.randrange(30), random.randrange(26))
    )
    start = Pointer(x + random.random(), y + random.random())
    if roll < 0.55:
        design.take_up(random.choice([*design.tools, "Room", "Select"]))
        tool = design.tool
        tool.chosen, tool.size = (
            random.randrange(len(tool.variants) or 1),
            random.choice(tool.sizes or [1]),
        )
        end = Pointer(start.x + random.randint(-6, 6), start.y + random.randint(-6, 6))
        end = end if tool.drags or random.random() < 0.5 else start
        tool.press(start)
        tool.drag(end)
        tool.overlay()
        tool.release(end)
    elif roll < 0.75:
        action = user.window.menus.actions[random.choice(LEVELS if roll < 0.58 else ARRANGING)]
        action.trigger()
        if action.text() == "&Paste" and action.isEnabled():
            at = Pointer(random.uniform(-10, 40), random.uniform(-10, 36))
            user.canvas.handler.finish(at, at)
    elif rows := inspector_rows(design.inspector):
        editor = random.choice(rows).editor
        slot, number = editor.slot, random.randint(-1, 9)
        options = list(slot.options())
        values = {
            "tick": slot.value is not True,
            "number": number,
            "bonus": number,
            "size": (number, 2),
        }
        values |= {"text": f"Word {number}", "prose": f"Line {number}"}
        if options:
            values |= {
                "choice": random.choice(options),
                "chips": tuple(options[:2]),
                "bag": (options[0],),
            }
        if slot.editor in values:
            editor.entered.emit(values[slot.editor])


def test_a_thousand_random_edits_undo_to_the_first_file_and_redo_to_the_last(user):
    user.window.files.open(samples()[0])
    user.window.hide()
    desk, random, names = user.desk, Random(3), set()
    # Its rows cost ten times what an edit does, so they are made only when one is to be used.
    for signal in (desk.changed, desk.selected):
        signal.disconnect(user.design.inspector.refresh)
    first, steps = dungeon_bytes(desk.dungeon), 0
    while steps < 1000:
        before = desk.dungeon
        desk.history.end_run()
        scribble(user, random)
        if desk.dungeon is not before:
            steps += 1
            names.add(desk.history.undoable.name)
            check_dungeon(desk.dungeon, desk.history.undoable.name)
            pinned = [len(rooms_in(desk.level, region)) for region in all_regions(desk.level)]
            assert set(pinned) <= {0, 1}
            assert sum(pinned) == desk.level.count(Room)
            numbers = [room.number for _, room in desk.dungeon.all(Room)]
            assert len(set(numbers)) == len(numbers)
    last = dungeon_bytes(desk.dungeon)
    assert {
        "Delete level",
        "Change size",
        "Move",
        "Paste",
        "Erase",
        "Dig corridor",
        "Turn",
    } <= names
    for _ in range(1000):
        desk.undo()
    assert (dungeon_bytes(desk.dungeon), desk.unsaved) == (first, False)
    for _ in range(1000):
        desk.redo()
    assert dungeon_bytes(desk.dungeon) == last


def test_patched_tiles_look_as_fresh_ones_do(user):
    user.window.files.open(samples()[0])
    user.design.show_ghost(0)
    random, patched, fresh = Random(5), Canvas(), Canvas()
    for canvas in (patched, fresh):
        user.qtbot.addWidget(canvas)
        canvas.resize(700, 560)
        canvas.show()
        canvas.fit(user.level.bounds())
    for _ in range(120):
        scribble(user, random)
        patched.show_level(user.level, user.desk.look)
        patched.finish_drawing()
    fresh.show_level(user.level, user.desk.look)
    fresh.finish_drawing()
    difference = np.abs(as_array(patched.grab().toImage()) - as_array(fresh.grab().toImage()))
    assert user.level.floor_count() > 100
    assert (difference.max(axis=2) > 64).sum() < 20


def test_a_pan_draws_nothing_again_and_a_dab_only_its_surroundings(user, monkeypatch):
    user.window.files.open(samples()[0])
    user.take("Brush")
    user.canvas.finish_drawing()
    areas, scene = [], Sheet.scene
    monkeypatch.setattr(
        Sheet, "scene", lambda sheet, area, *rest: areas.append(area) or scene(sheet, area, *rest)
    )
    for step in (40, -40):
        user.canvas.pan_by(step, step)
        user.canvas.repaint()
    assert areas == []
    user.click(12, 7)
    assert areas
    assert all(area.holds((12, 7)) and area.width * area.height < 100 for area in areas)


def test_a_level_that_is_half_out_of_view_is_brought_in_at_the_same_zoom(user):
    user.desk.open(read_sketch(f"@...\n....\n{'.' * 30}\nlevel: Far\n{'#' * 25}{'.' * 15}"))
    user.settle()
    zoom = user.canvas.camera.zoom
    user.keys("PgDown")
    view = user.canvas.camera.view
    assert view.joined(user.level.bounds()) == view and user.canvas.camera.zoom == zoom


def test_the_level_above_shows_through(user):
    user.draw_room((2, 2), (9, 7))
    user.keys("Ctrl+L")
    user.draw_room((20, 20), (22, 22))
    user.desk.select(Selection())

    def tinted():
        image = user.canvas.grab().toImage()
        return image.pixelColor(user.point(5, 5)) != image.pixelColor(user.point(15, 5))

    assert tinted()
    user.menu("None")
    assert not tinted()


def test_zooming_holds_the_square_under_the_pointer(user):
    at, before = user.point(30, 7), user.canvas.square
    wheel(user, at, QPoint(0, 240), CTRL)
    pinch = Qt.NativeGestureType.ZoomNativeGesture
    spot, device = QPointF(at), QPointingDevice.primaryPointingDevice()
    QApplication.sendEvent(
        user.canvas, QNativeGestureEvent(pinch, device, 2, spot, spot, spot, 0.5, QPointF())
    )
    assert user.canvas.square > 2.2 * before
    assert (user.point(30, 7) - at).manhattanLength() <= 3


def test_two_fingers_pan_and_the_plain_wheel_is_a_setting(user):
    at, size = user.point(5, 5), user.canvas.square
    wheel(user, at, QPoint(40, 120), phase=Qt.ScrollPhase.ScrollUpdate)
    assert (user.point(5, 5) - at, user.canvas.square) == (QPoint(20, 60), size)
    settings.WHEEL_ZOOMS.set(False)
    wheel(user, at, QPoint(0, 120))
    assert user.canvas.square == size
    settings.WHEEL_ZOOMS.set(True)
    wheel(user, at, QPoint(0, 120))
    assert user.canvas.square > size


def test_space_drag_pans_and_draws_nothing(user):
    target = user.point(9, 8)
    QTest.keyPress(user.canvas, Qt.Key.Key_Space)
    user.drag((5, 5), (9, 8))
    QTest.keyRelease(user.canvas, Qt.Key.Key_Space)
    assert user.point(5, 5) == target
    assert user.level.floor_count() == 0


@pytest.mark.parametrize("ratio", [1, 1.5, 2])
def test_clicks_find_the_right_edge_at_any_screen_scale(ratio):
    camera = Camera()
    camera.resize(801, 603, ratio)
    camera.zoom_by(0.77, 10, 10)
    x, y = camera.to_widget(-3.94, 7.5)
    assert Pointer(*camera.to_map(round(x), round(y))).edge == (-4, 7, "west")
    assert camera.pixels == int(camera.pixels)


def test_the_window_fits_a_small_screen_and_every_control_has_a_name(user):
    user.window.files.open(samples()[0])
    kinds = (
        QAbstractButton,
        QComboBox,
        QAbstractSpinBox,
        QLineEdit,
        QPlainTextEdit,
        QAbstractItemView,
    )
    unnamed = set()
    for tool, thing in zip(user.design.tools, list(user.level.things())[::4], strict=False):
        user.design.take_up(tool)
        user.desk.go_to(user.level.id, thing)
        user.settle()
        assert user.window.size().toTuple() == (1366, 730)
        for widget in (w for kind in kinds for w in user.window.findChildren(kind)):
            inner = isinstance(widget.parent(), QAbstractSpinBox | QLineEdit) or isinstance(
                widget, QHeaderView
            )
            reachable = widget.focusPolicy() & Qt.FocusPolicy.TabFocus
            if widget.isVisible() and not inner and not (widget.accessibleName() and reachable):
                unnamed.add(widget)
    assert unnamed == set()


def test_the_layout_and_the_scheme_are_remembered(user):
    user.menu("Light colours")
    user.window.resize(1100, 640)
    user.settle()
    user.design.findChild(QSplitter).setSizes([300, 1100 - 48 - 2 - 640, 340])
    user.window.close()
    again = open_window()
    again.show()
    again.files.new()
    user.settle()
    assert (scheme(), again.height(), again.design.inspector.width() >= 296) == ("light", 640, True)
    assert settings.PANEL_WIDTHS.get() == (300, 340)
    again.close()
    again.deleteLater()


def test_the_walls_of_a_ruin_show_through_from_the_level_above(user):
    ruin = top(drawn(Box(4, 4, 9, 9), dungeon=meadow(0, 0, 14, 14)))
    canvas = Canvas()
    user.qtbot.addWidget(canvas)
    canvas.resize(600, 600)
    canvas.show()
    canvas.show_level(Level(id=2), user.desk.look, ghost=ruin)
    canvas.fit(ruin.bounds())
    canvas.finish_drawing()
    picture = canvas.grab().toImage()
    wall, floor = (
        picture.pixelColor(*map(int, canvas.camera.to_widget(x, 6.5))).red() for x in (4, 5)
    )
    assert wall < floor - 30
