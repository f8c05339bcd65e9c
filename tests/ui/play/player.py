"""Somebody at the window in Play mode."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QMenu, QPushButton

from designer.engine.board.grid import square_at
from designer.ui.dialogs.one_line import OneLine
from tests.engine.scenes import log, sketch, who
from tests.ui.design.user import NO_KEYS, User

DEN = """
    party: Fighter, Dwarf
    g = Goblin
    ...#.....
    @..+...g.
    ...#....$
"""
HALL = """
    party: Fighter, Dwarf
    z = Zombie
    ............
    @..........z
    ...........z
"""


class Player(User):
    def __init__(self, qtbot, monkeypatch):
        super().__init__(qtbot, monkeypatch)
        self.view = self.window.play
        self.live_game, self.prompt = self.view.live_game, self.view.prompt
        self.live_game.pause = 0
        self.faults = []
        monkeypatch.setattr(OneLine, "exec", lambda dialog: self._type_numbers(dialog))

    @property
    def game(self):
        return self.view.game

    @property
    def table(self):
        return self.game.table

    @property
    def log(self):
        return log(self.game)

    @property
    def captions(self):
        return [answer.caption for answer in self.prompt.answers]

    def lay(self, scene):
        self.desk.open(sketch(scene) if isinstance(scene, str) else scene)
        self.go_to("Play")

    def begin(self, scene, seed=1):
        self.lay(scene)
        self.view.briefing.seed.setValue(seed)
        self.press("Begin the delve")
        self.wait()

    def wait(self):
        self.qtbot.waitUntil(lambda: not self.live_game.running, timeout=60_000)
        self.view.repaint()

    def until(self, condition):
        """Step the tactics on until something is so."""
        for _ in range(500):
            if condition():
                return
            self.press("Step")
        raise AssertionError("it never came about")

    def who(self, name):
        return who(self.game, name)

    def where(self, name):
        return square_at(self.who(name).tile)

    def hover(self, x, y):
        at, none = QPointF(self.point(x, y)), Qt.MouseButton.NoButton
        move = QMouseEvent(QEvent.Type.MouseMove, at, at, none, none, NO_KEYS)
        QApplication.sendEvent(self.canvas, move)
        self.canvas.repaint()

    def right_click(self, x, y):
        return self.right_click_on(self.canvas, self.point(x, y))

    def right_click_on(self, widget, point):
        """Gives what the menu offers, by caption."""
        self.close_menus()
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, widget.mapToGlobal(point))
        QApplication.sendEvent(widget, event)
        return self.offered()

    def offered(self):
        menu = QApplication.activePopupWidget()
        return dict(_actions(menu)) if menu else {}

    def pick(self, offered, caption):
        next(action for text, action in offered.items() if text.startswith(caption)).trigger()
        self.close_menus()

    def close_menus(self):
        while menu := QApplication.activePopupWidget():
            menu.close()
        self.focus()

    def _type_numbers(self, dialog):
        dialog.show()
        while dialog.isVisible():
            dialog.field.setText(self.answers.pop(0))
            next(b for b in dialog.findChildren(QPushButton) if b.isDefault()).click()
            self.faults += [dialog.fault.text()] if dialog.isVisible() else []
        return dialog.result()


def _actions(menu):
    inner = {each.menuAction(): each for each in menu.findChildren(QMenu)}
    for action in menu.actions():
        if action in inner:
            yield from ((f"{action.text()} > {text}", a) for text, a in _actions(inner[action]))
        elif action.text() and action.isVisible() and action.isEnabled():
            yield action.text(), action
