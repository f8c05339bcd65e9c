import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from designer.model.dungeon import Dungeon
from designer.ui.dialogs.messages import Message
from designer.ui.dialogs.one_line import OneLine
from designer.ui.inn.dialog import InnDialog
from designer.ui.inn.parties import Parties
from designer.ui.inn.visit import Visit
from designer.ui.style import apply_style
from tests.ui.design.user import User


class Guest(User):
    """The same hands, at the inn's window."""

    def __init__(self, qtbot, monkeypatch):
        apply_style()
        self.qtbot, self.answers, self.told = qtbot, [], []
        monkeypatch.setattr(Message, "exec", lambda message: self._answer(message))
        monkeypatch.setattr(OneLine, "exec", lambda naming: self._name(naming))
        for dialog in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, dialog, lambda *_: (str(self.answers.pop(0)), ""))
        self.parent, self.parties = QWidget(), Parties()

    def arrive(self, dungeon=None):
        self.window = InnDialog(self.parent, Visit(dungeon or Dungeon(), self.parties))
        self.window.resize(1240, 690)
        self.window.show()
        self.focus()

    @property
    def saved(self):
        """As another window would find them."""
        return {party.name: party for party in Parties().of("dungeoneer")}

    @property
    def party(self):
        return self.saved[self.window.visit.party.name]

    @property
    def news(self):
        return self.window.news.text()

    def row(self, key):
        return self.window.sheet.form.rows[key]

    def meet(self, index):
        QTest.mouseClick(self.window.company.cards[index], Qt.MouseButton.LeftButton)

    def order(self, *names):
        for name in names:
            self.press(name, self.window.counters)

    def more(self, caption):
        actions = self.window.signboard.menu.actions()
        next(action for action in actions if action.text().startswith(caption)).trigger()

    def _name(self, naming):
        naming.field.setText(self.answers.pop(0))
        self.press_in(naming)
        if naming.fault.text():
            self.told.append(naming.fault.text())

    def press_in(self, naming):
        naming.show()
        QTest.keyClick(naming.field, Qt.Key.Key_Return)
        naming.hide()


@pytest.fixture
def guest(qtbot, monkeypatch):
    guest = Guest(qtbot, monkeypatch)
    yield guest
    assert guest.answers == [], "a question that was expected was never asked"
    guest.parent.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
