"""The window on Windows and macOS, as far as it can be tried anywhere."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QFont, QInputDevice, QPointingDevice, QWheelEvent
from PySide6.QtWidgets import QApplication, QLabel, QMenu, QMenuBar, QWidget

from designer.ui.dialogs.keys import KeysDialog
from designer.ui.style import font, styled_afterwards
from tests.ui.design.user import NO_KEYS, User


@pytest.fixture
def mac_user(qtbot, monkeypatch):
    """Only the modules that ask are told of the Mac, since the libraries would believe it."""
    for module in ("widgets", "canvas.canvas"):
        monkeypatch.setattr(f"designer.ui.{module}.sys", type("sys", (), {"platform": "darwin"}))
    monkeypatch.setattr(QMenuBar, "isNativeMenuBar", lambda _: True)
    user = User(qtbot, monkeypatch, new=True)
    yield user
    user.leave()


def test_a_mac_shows_whether_the_work_is_saved_outside_the_menu_bar(mac_user):
    mac_user.window.menuBar().hide()
    mac_user.draw_room((2, 2), (5, 5))
    labels = mac_user.window.findChildren(QLabel)
    assert "Not saved" in [each.text() for each in labels if each.isVisible()]


def test_no_hint_on_a_mac_says_ctrl(mac_user):
    window = mac_user.window
    said = [each.toolTip() + each.accessibleName() for each in window.findChildren(QWidget)]
    window.status.show_hint("", "Ctrl-click to fill · With Ctrl, pull · Ctrl+R turns it")
    assert window.status.hint.text() == "⌘-click to fill · With ⌘, pull · ⌘+R turns it"
    assert "⌘+Left" in " ".join(said)
    assert [words for words in said if "Ctrl" in words] == []
    keys = KeysDialog(window, window.menuBar()).findChildren(QLabel)
    assert {"⌘+wheel, pinch", "Option+arrows"} <= {each.text() for each in keys}


def test_a_macs_mouse_wheel_still_zooms_once_the_trackpad_has_been_used(mac_user):
    kind, pointer = QInputDevice.DeviceType.TouchPad, QPointingDevice.PointerType.Generic
    device = QPointingDevice("both", 1, kind, pointer, QInputDevice.Capability.Scroll, 1, 3)

    def zooms(phase):
        at, size, none = QPointF(200, 200), mac_user.canvas.square, Qt.MouseButton.NoButton
        source = Qt.MouseEventSource.MouseEventNotSynthesized
        turn = QPoint(0, 2), QPoint(0, 120)
        event = QWheelEvent(at, at, *turn, none, NO_KEYS, phase, False, source, device)
        QApplication.sendEvent(mac_user.canvas, event)
        return mac_user.canvas.square != size

    assert not zooms(Qt.ScrollPhase.ScrollUpdate)
    assert zooms(Qt.ScrollPhase.NoScrollPhase)


def test_menus_keep_our_font_where_the_system_has_one_for_them(user):
    QApplication.setFont(QFont("Courier", 9), "QMenu")
    with styled_afterwards():
        menu = QMenu(user.window)
    menu.ensurePolished()
    assert (menu.font().family(), menu.font().pixelSize()) == (font().family(), 13)
