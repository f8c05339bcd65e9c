"""A mouse and a keyboard. Events enter where the system's do, so Qt routes and blocks them alike.

A gesture is a generator of moves. A move is one event, with words that say what it was. Any move
may open a dialog and not return until later moves have shut it.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QInputMethodEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QMenu
from shiboken6 import isValid

from designer.ui.help.reader import Reader

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
MIDDLE = Qt.MouseButton.MiddleButton
NO_KEYS = Qt.KeyboardModifier.NoModifier


class Move(NamedTuple):
    words: str
    make: Callable[[], object]


def name_of(widget):
    if isinstance(widget, QAbstractButton):
        words = widget.text() or widget.toolTip()
    else:
        words = widget.title() if isinstance(widget, QMenu) else ""
    return f"{type(widget).__name__} {(widget.accessibleName() or words)[:30]!r}"


def there(widget):
    return isValid(widget) and widget.isVisible()


class Hands:
    def __init__(self, window):
        self.window = window

    @property
    def front(self):
        """The window that takes the user's input just now."""
        if above := QApplication.activePopupWidget() or QApplication.activeModalWidget():
            return above
        direct = Qt.FindChildOption.FindDirectChildrenOnly
        manual = self.window.findChild(Reader, options=direct)
        return manual if manual and manual.isVisible() else self.window

    def hover(self, widget, point):
        yield from self._mouse("move", QTest.mouseMove, widget, point)

    def press(self, widget, point, button=LEFT, keys=NO_KEYS):
        yield from self._mouse("press", QTest.mousePress, widget, point, button, keys)

    def release(self, widget, point, button=LEFT, keys=NO_KEYS):
        """A button comes up even if what it went down on has gone."""
        widget = widget if there(widget) else self.front
        yield from self._mouse("release", QTest.mouseRelease, widget, point, button, keys)

    def click(self, widget, point, button=LEFT, keys=NO_KEYS):
        yield from self.hover(widget, point)
        if there(widget):
            yield from self.press(widget, point, button, keys)
            yield from self.release(widget, point, button, keys)

    def double_click(self, widget, point):
        """Qt makes the double click itself, of two presses that are close in time."""
        yield from self.hover(widget, point)
        for _ in range(2):
            yield from self._mouse("press", partial(_soon, QTest.mousePress), widget, point, LEFT)
            widget = widget if there(widget) else self.front
            up = partial(_soon, QTest.mouseRelease)
            yield from self._mouse("release", up, widget, point, LEFT)

    def click_button(self, caption):
        """If the window in front has it."""
        for each in self.front.findChildren(QAbstractButton):
            if each.isVisible() and caption in (each.text().strip(), each.accessibleName()):
                yield from self.click(each, each.rect().center())
                return

    def click_in_menu(self, menu, action):
        """A menu ignores a click unless the pointer has moved over it."""
        point = menu.actionGeometry(action).center()
        yield from self.hover(menu, point + QPoint(9, 0))
        yield from self.click(menu, point)

    def wheel(self, widget, point, turn, keys=NO_KEYS):
        if there(widget):
            handle, at = widget.window().windowHandle(), widget.mapTo(widget.window(), point)
            turned = partial(QTest.wheelEvent, handle, QPointF(at), turn, QPoint(), keys)
            yield Move(f"wheel {turn.toTuple()} {keys.name} on {name_of(widget)}", turned)

    def keys(self, *chords, to=None):
        for chord in chords:
            combination = QKeySequence(chord)[0]
            key, held = combination.key(), combination.keyboardModifiers()
            for way, send in (("key", QTest.keyPress), ("key up", QTest.keyRelease)):
                # If Qt made it, its handle lasts only while this is held.
                front = to if to and there(to) else self.front
                yield Move(f"{way} {chord}", partial(send, front.windowHandle(), key, held))

    def write(self, text):
        """As an input method does, which can write anything."""
        if target := QApplication.focusWidget():
            event = QInputMethodEvent()
            event.setCommitString(text)
            send = partial(QApplication.sendEvent, target, event)
            yield Move(f"write {text[:40]!r} in {name_of(target)}", send)

    def drop(self, path):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path))])
        how = (Qt.DropAction.CopyAction, data, LEFT, NO_KEYS)

        def dropped():
            QApplication.sendEvent(self.window, QDragEnterEvent(QPointF(9, 9), *how))
            QApplication.sendEvent(self.window, QDropEvent(QPointF(9, 9), *how))

        yield Move(f"drop {path.name}", dropped)

    def _mouse(self, words, send, widget, point, *how):
        if there(widget):
            handle, at = widget.window().windowHandle(), widget.mapTo(widget.window(), point)
            said = " ".join((words, *(each.name for each in how if each != NO_KEYS)))
            said += f" at {point.toTuple()} on {name_of(widget)}"
            # QTest takes (0, 0) to mean the middle.
            yield Move(said, partial(send, handle, *how, at if not at.isNull() else QPoint(1, 0)))


def _soon(send, handle, button, at):
    send(handle, button, NO_KEYS, at, 1)
