import pytest

from tests.ui.play.player import Player


class Host(Player):
    """An Overfiend with the players' screen open."""

    def __init__(self, qtbot, monkeypatch):
        super().__init__(qtbot, monkeypatch)
        self.screen, self.controls = self.view.players_screen, self.view.screen_controls
        self.keys("F9")
        self.screen.window.resize(640, 360)
        self.focus()

    @property
    def map(self):
        return self.screen.window.map

    @property
    def news(self):
        return self.screen.window.turn.news

    def picture(self):
        return self.screen.window.grab().toImage()

    def choose_from(self, button, caption):
        menu = button.menu()
        menu.popup(button.pos())
        self.pick(self.offered(), caption)


@pytest.fixture
def host(qtbot, monkeypatch):
    host = Host(qtbot, monkeypatch)
    yield host
    host.close_menus()
    host.leave()
