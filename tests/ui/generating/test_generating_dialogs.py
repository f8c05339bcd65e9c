import pytest

from designer.editing.selection import Selection
from designer.generation.adventure import Recipe, lay_out
from designer.model.things import Monster, Room
from designer.ui.generating.generate import GenerateDialog
from designer.ui.generating.stock import StockDialog
from tests.ui.design.user import User

PATIENCE = 120_000


@pytest.fixture
def user(qtbot, monkeypatch):
    user = User(qtbot, monkeypatch)
    yield user
    user.leave()


def answer(monkeypatch, user, kind, act):
    def run(dialog):
        dialog.show()
        act(dialog)
        user.qtbot.waitUntil(dialog.isHidden, timeout=PATIENCE)
        return dialog.result()

    monkeypatch.setattr(kind, "exec", run)


def test_the_welcome_page_opens_the_dungeon_that_was_previewed(user, monkeypatch):
    wanted = lay_out(Recipe(9, "d8", rooms=4, caves=True))

    def act(dialog):
        dialog.seed.setValue(9)
        dialog.rooms.setValue(4)
        dialog.kind.buttons[1].click()
        user.qtbot.waitUntil(lambda: dialog.preview.level == wanted.levels[0], timeout=PATIENCE)
        dialog.filled.click()
        dialog.go.click()

    answer(monkeypatch, user, GenerateDialog, act)
    user.window.welcome.generating_wanted.emit("d8")
    assert user.desk.dungeon == wanted
    assert user.desk.unsaved


def test_stocking_a_room_can_be_cancelled_and_is_one_step_to_undo(user, monkeypatch):
    user.desk.open(bare := lay_out(Recipe(4, "kazuhiko", rooms=3)))
    user.desk.select(Selection.of(user.level, user.level.all(Room)[-1]))

    def act(dialog):
        dialog.go.click()
        dialog.cancel.click()
        assert dialog.isVisible()
        assert dialog.state.text() == "Stopped. Nothing was changed."
        dialog.seed.setValue(1)
        dialog.go.click()

    answer(monkeypatch, user, StockDialog, act)
    user.window.menus.actions["Stock the dungeon"].trigger()
    assert user.level.count(Monster)
    user.desk.undo()
    assert user.desk.dungeon is bare
