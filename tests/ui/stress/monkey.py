"""A user who does anything that can be done, and prefers what has been done least."""

from collections import Counter
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QMenu,
    QMenuBar,
    QPlainTextEdit,
    QScrollArea,
    QSplitterHandle,
    QTabBar,
    QTextEdit,
    QWidget,
)

from designer.ui.canvas import Canvas
from tests.ui.stress.hands import LEFT, MIDDLE, NO_KEYS, RIGHT, Hands, Move, name_of, there

_KEY = Qt.KeyboardModifier
_HELD = (*[NO_KEYS] * 6, _KEY.ShiftModifier, _KEY.ControlModifier, _KEY.AltModifier)
_PLAIN_KEYS = (
    *("Esc", "Return", "Return", "Space", "Tab", "Tab", "Shift+Tab", "Del", "Backspace", "Home"),
    *("End", "Left", "Right", "Up", "Down", "Shift+Down", "Alt+Left", "PgUp", "PgDown", "Menu"),
    *"1234ARX",
)
_TEXTS = (
    *("", " ", "0", "1", "2", "3", "6", "12", "-1", "2.5", "999999999999", "1e9", "nan", "²", "٣"),
    *("2d6", "1d6+1", "d0", "100d100", "1-3", "9-2", "1,2", "6 6 6", "goblin", "Old Tom", "a/b"),
    *("<b>bold</b> &amp; <img src=x>", "%s {0} $x \\", "[*]", "#a# [b]", "=1+1", "..", "'\""),
    *("two\nlines\tand a tab", "🐉 Ærø 竜", "\u202eשלום", "a\x00b", "W" * 300, "word " * 600),
)
_FIELDS = (QLineEdit, QPlainTextEdit, QTextEdit)
_CONTROLS = (
    *(QAbstractButton, QComboBox, QAbstractSpinBox, QAbstractSlider, QSplitterHandle, QTabBar),
    *(QAbstractScrollArea, QLineEdit),
)
_ENDS_THE_WORK = ("&New", "&Close", "&Quit", "Light &colours")
_LEAVES = ("Cancel", "Close", "Done")
_PATIENCE = 250
"""Moves in one dialog, after which it starts looking for the way out."""


class Monkey(Hands):
    def __init__(self, window, random, files):
        super().__init__(window)
        self.random, self._files = random, files
        self.tried = Counter()

    def gesture(self, moves_in_dialog=0):
        front, random = self.front, self.random
        if isinstance(front, QMenu):
            return self._in_menu(front)
        if front is self.window:
            ways = {
                self._on_map: 5 if self.window.mode != "welcome" else 0,
                self._control: 9,
                self._shortcut: 3,
                self._open_menu: 1.5,
                self._plain_key: 1.5,
                self._on_players_screen: 1 if self.window.play.players_screen.is_open else 0,
                self._undo_storm: 0.2,
                self._resize: 0.1,
                self._drop: 0.04,
            }
        elif moves_in_dialog > _PATIENCE and random.random() < 0.3:
            return self.keys("Esc")
        else:
            ways = {self._control: 12, self._plain_key: 1, self._resize: 0.15, self._shut: 0.05}
        return random.choices([*ways], [*ways.values()])[0]()

    def choose(self, command):
        """By the mouse. From a list, it takes any entry."""
        for menu, action in command.path:
            yield from self.click_in_menu(menu, action)
        while isinstance(menu := self.front, QMenu) and (actions := _choices(menu)):
            if not (command.listing and command.listing.isVisible()):
                break
            yield from self.click_in_menu(menu, self._command(actions))

    def right_click_map(self):
        yield from self.click(self.window.canvas, self._place(self.window.canvas), RIGHT)

    def _fresh(self, choices):
        """From (name, weight, choice). Many of one name count as one."""
        names = Counter(name for name, _, _ in choices)
        weights = [w / names[name] / (1 + self.tried[name]) ** 0.5 for name, w, _ in choices]
        name, _, choice = self.random.choices(choices, weights)[0]
        self.tried[name] += 1
        return choice

    def _command(self, actions):
        return self._fresh(
            [(a.text(), 0.1 if a.text() in _ENDS_THE_WORK else 1, a) for a in actions]
        )

    def _point(self, widget):
        return QPoint(*(self.random.randrange(max(1, side)) for side in widget.size().toTuple()))

    def _plain_key(self):
        yield from self.keys(self.random.choice(_PLAIN_KEYS))

    def _shortcut(self):
        actions = [a for a in self.window.menus.actions.values() if a.isEnabled() and a.shortcuts()]
        yield from self.keys(self.random.choice(self._command(actions).shortcuts()).toString())

    def _undo_storm(self):
        for chord in ("Ctrl+Z", "Ctrl+Y", "Ctrl+Z")[: self.random.randint(1, 3)]:
            yield from self.keys(*[chord] * self.random.randint(1, 8))

    def _on_players_screen(self):
        screen, luck = self.window.play.players_screen.window, self.random.random()
        if luck < 0.5:
            return self._paw(screen, partial(self._point, screen))
        if luck < 0.7:
            return self.keys(self.random.choice((*_PLAIN_KEYS, "Esc", "F9")), to=screen)
        return (self._resize if luck < 0.96 else self._shut)(screen)

    def _resize(self, window=None):
        size = self.random.randint(300, 1700), self.random.randint(200, 1000)
        yield Move(f"resize to {size}", partial((window or self.front).resize, *size))

    def _shut(self, window=None):
        front = window or self.front
        yield Move("shut by the title bar", front.windowHandle().close)

    def _drop(self):
        yield from self.drop(self._files.any_file())

    def _open_menu(self):
        bar = self.window.menuBar()
        menus = bar.actions()
        (menu,) = self.random.choices(menus, [len(each.menu().actions()) for each in menus])
        yield from self.click(bar, bar.actionGeometry(menu).center())

    def _in_menu(self, menu):
        actions = _choices(menu)
        if not actions or self.random.random() < 0.08:
            yield from self.keys(self.random.choice(("Esc", "Esc", "Down", "Return", "Ctrl+2")))
            return
        yield from self.click_in_menu(menu, self._command(actions))

    def _control(self):
        front = self.front
        choices = [
            (name_of(each), _appeal(each), each)
            for each in front.findChildren(QWidget)
            if each.isVisible() and each.isEnabled() and _usable(each)
        ]
        if not choices:
            yield from self.keys("Esc")
            return
        widget = self._fresh(choices)
        holder = widget.parentWidget()
        while holder is not None and not isinstance(holder, QScrollArea):
            holder = holder.parentWidget()
        if holder is not None:
            yield Move("scroll to it", partial(holder.ensureWidgetVisible, widget))
        if there(widget):
            yield from self._use(widget)

    def _use(self, widget):
        luck = self.random.random()
        if isinstance(widget, Canvas):
            return self._on_map(widget)
        if isinstance(widget, QAbstractButton):
            point = QPoint(min(10, widget.width() // 2), widget.height() // 2)
            return (self.double_click if luck < 0.06 else self.click)(widget, point)
        if isinstance(widget, _FIELDS) and luck < 0.93:
            return self._type_in(widget)
        if isinstance(widget, QAbstractItemView) and luck < 0.85:
            return self._pick_from(widget)
        if isinstance(widget, QComboBox) and luck < 0.85:
            return self.click(widget, QPoint(widget.width() - 8, widget.height() // 2))
        return self._paw(widget, partial(self._point, widget))

    def _type_in(self, field):
        random = self.random
        yield from self.click(field, self._point(field))
        if random.random() < 0.8:
            yield from self.keys("Ctrl+A")
        if random.random() < 0.3:
            yield from self.keys(*random.choices("0123456D", k=random.randint(1, 2)))
        else:
            yield from self.write(random.choice(_TEXTS))
        yield from self.keys(*random.choice(((), ("Return",), ("Tab",), ("Tab",), ("Ctrl+Z",))))

    def _pick_from(self, view):
        port, random = view.viewport(), self.random
        points = [self._point(port) for _ in range(12)]
        point = next((each for each in points if view.indexAt(each).isValid()), points[0])
        if random.random() < 0.2:
            point.setX(12)
        yield from (self.double_click if random.random() < 0.2 else self.click)(port, point)

    def _on_map(self, canvas=None):
        canvas = canvas or self.window.canvas
        for _ in range(self.random.randint(1, 3)):
            if there(canvas) and canvas.window() is self.front:
                yield from self._paw(canvas, partial(self._place, canvas))

    def _place(self, canvas):
        """Mostly on something, or near where the pointer is."""
        random, luck = self.random, self.random.random()
        boxes = [thing.box for thing in canvas.level.things()]
        if boxes and luck < 0.5:
            x, y = random.choice(boxes).centre
        elif canvas.pointer and luck < 0.85:
            x, y = (at + random.uniform(-3, 3) for at in (canvas.pointer.x, canvas.pointer.y))
        else:
            return self._point(canvas)
        point = canvas.point_of(x, y)
        return point if canvas.rect().contains(point) else self._point(canvas)

    def _paw(self, widget, place):
        random = self.random
        luck, keys, point = random.random(), random.choice(_HELD), place()
        if luck < 0.35:
            yield from self.click(widget, point, LEFT, keys)
        elif luck < 0.42:
            yield from self.double_click(widget, point)
        elif luck < 0.54:
            yield from self.click(widget, point, RIGHT)
        elif luck < 0.64:
            turn = random.choice(((0, 120), (0, -120), (0, 600), (0, -600), (17, -33)))
            yield from self.wheel(widget, point, QPoint(*turn), keys)
        else:
            yield from self._drag(widget, point, place, keys)

    def _drag(self, widget, point, place, keys):
        random = self.random
        button = random.choice((*[LEFT] * 8, MIDDLE, RIGHT))
        yield from self.hover(widget, point)
        yield from self.press(widget, point, button, keys)
        for _ in range(random.randint(1, 4)):
            if not there(widget):
                break
            point = place() if random.random() < 0.9 else place() * 2 - QPoint(200, 200)
            yield from self.hover(widget, point)
            luck = random.random()
            if luck < 0.12:
                yield from self._shortcut()
            elif luck < 0.17:
                yield from self._plain_key()
            elif luck < 0.2:
                yield from self.keys(f"Ctrl+{random.choice('123ZY')}")
            elif luck < 0.22:
                yield from self.wheel(widget, point, QPoint(0, 120))
        yield from self.release(widget, point, button, keys)


def _choices(menu):
    return [a for a in menu.actions() if a.isEnabled() and a.isVisible() and a.text()]


def _usable(widget):
    if isinstance(widget, QLabel) and "href" in widget.text():
        return True
    own = [vars(kind) for kind in type(widget).__mro__ if kind.__module__.startswith("designer")]
    handles = any(name.startswith(("mouse", "wheel", "contextMenu")) for v in own for name in v)
    return (handles or isinstance(widget, _CONTROLS)) and not isinstance(widget, QMenuBar)


def _appeal(widget):
    if isinstance(widget, QAbstractButton):
        return 0.2 if widget.text() in _LEAVES else 2 if widget.property("tone") == "primary" else 1
    if isinstance(widget, QAbstractItemView):
        return 3
    return 0.2 if isinstance(widget, QAbstractSlider | QSplitterHandle | QScrollArea) else 1


def give_focus(front):
    """A desktop does this when a dialog opens or shuts. With no screen, nothing does."""
    if not QApplication.activePopupWidget() and QApplication.activeWindow() is not front:
        front.activateWindow()
