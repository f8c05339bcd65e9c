"""Somebody at the window, with a mouse and a keyboard, who answers its questions from a script."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog

from designer.ui.app import open_window
from designer.ui.dialogs.messages import Message

LEFT, NO_KEYS = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
SHIFT = Qt.KeyboardModifier.ShiftModifier


class User:
    def __init__(self, qtbot, monkeypatch, *, new=False):
        """At the welcome page, or else at a `new`, empty dungeon."""
        self.qtbot, self.answers, self.told = qtbot, [], []
        monkeypatch.setattr(Message, "exec", lambda message: self._answer(message))
        for dialog in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, dialog, lambda *_: (str(self.answers.pop(0)), ""))
        self.window = open_window()
        self.desk, self.design = self.window.desk, self.window.design
        self.window.resize(1366, 730)
        if new:
            self.window.files.new()
        self.window.show()
        self.focus()

    @property
    def level(self):
        return self.desk.level

    @property
    def canvas(self):
        return self.window.canvas

    def focus(self):
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)

    def leave(self):
        self.answers = ["Don’t save"]
        self.window.close()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def settle(self):
        QApplication.processEvents()

    def only(self, kind):
        ((_, thing),) = self.desk.dungeon.all(kind)
        return thing

    def keys(self, *chords):
        for chord in chords:
            combination = QKeySequence(chord)[0]
            target = QApplication.focusWidget() or self.window
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
            self.settle()

    def type(self, text):
        QTest.keyClicks(QApplication.focusWidget(), text)

    def press(self, name, within=None):
        self.settle()
        buttons = (within or self.window).findChildren(QAbstractButton)
        named = (b for b in buttons if b.isVisible() and b.accessibleName().startswith(name))
        QTest.mouseClick(next(named), LEFT)
        self.settle()

    def go_to(self, mode):
        """By its button, without waiting for the mode that is being left to be painted."""
        next(b for b in self.window.top.modes.buttons if b.accessibleName() == mode).click()
        self.settle()

    def take(self, tool, variant=None):
        self.press(f"{tool} (")
        if variant:
            rows = self.design.kit.rows
            (item,) = rows.findItems(variant, Qt.MatchFlag.MatchExactly)
            rows.scrollToItem(item)
            QTest.mouseClick(rows.viewport(), LEFT, pos=rows.visualItemRect(item).center())

    def point(self, x, y):
        """The middle of a square, so that x.5 is the edge to the east of it."""
        return self.canvas.point_of(x + 0.5, y + 0.5)

    def click(self, x, y, keys=NO_KEYS):
        self.drag((x, y), keys=keys)

    def drag(self, *squares, keys=NO_KEYS, release=True):
        QTest.mousePress(self.canvas, LEFT, keys, self.point(*squares[0]))
        for square in squares[1:]:
            at = QPointF(self.point(*square))
            move = QMouseEvent(QEvent.Type.MouseMove, at, at, Qt.MouseButton.NoButton, LEFT, keys)
            QApplication.sendEvent(self.canvas, move)
            self.settle()
        if release:
            QTest.mouseRelease(self.canvas, LEFT, keys, self.point(*squares[-1]))
        self.settle()

    def draw_room(self, start, end):
        self.take("Room")
        self.drag(start, end)

    def place(self, tool, variant, *squares):
        self.take(tool, variant)
        for square in squares:
            self.click(*square)

    def row(self, key):
        """A monster's tabs are looked through for it."""
        inspector = self.design.inspector
        for tab in inspector.tabs.buttons:
            if key not in inspector.form.rows and tab.isVisible():
                QTest.mouseClick(tab, LEFT)
                self.settle()
        return inspector.form.rows[key]

    def enter(self, key, text, form=None):
        (form.rows[key] if form else self.row(key)).editor.field.setFocus()
        self.keys("Ctrl+A", "Backspace") if not text else self.keys("Ctrl+A")
        self.type(text)
        self.keys("Tab")

    def tick(self, key):
        self.row(key).editor.field.setFocus()
        self.keys("Space")

    def choose(self, key, caption):
        combo = self.row(key).editor.combo
        combo.showPopup()
        view = combo.view()
        view.setCurrentIndex(
            combo.model().index(combo.findText(caption, Qt.MatchFlag.MatchStartsWith), 0)
        )
        QTest.keyClick(view, Qt.Key.Key_Return)
        self.settle()
        self.focus()

    def add(self, key, caption):
        menu = self.row(key).editor.menu
        menu.aboutToShow.emit()
        next(action for action in menu.actions() if action.text().startswith(caption)).trigger()

    def menu(self, name):
        action = self.window.menus.actions[name]
        assert action.isEnabled()
        action.trigger()
        self.settle()

    def _answer(self, message):
        self.told.append(f"{message.title.text()} {message.text.text()}".replace("\n", ""))
        message.buttons["OK" if list(message.buttons) == ["OK"] else self.answers.pop(0)].click()
