from pathlib import Path

import pypdfium2

from designer.model.grid import Box
from designer.model.things import Door, Monster, Room, Trap
from designer.ui import app
from designer.ui.printing.dialog import PrintDialog
from designer.ui.welcome import SampleCard
from tests.engine.scenes import log

MILL = Path(__file__).parents[2] / "formats" / "mill.json"


def test_import_draw_stock_save_reopen_play_and_print(user, tmp_path, monkeypatch):
    user.answers = [MILL]
    user.menu("Map from another program")
    assert user.design.tool.name == "Room"
    rooms_before, bounds = user.level.count(Room), user.level.bounds()
    # A new room goes one square of rock north of the northernmost floor.
    x, y = min(user.level.floor(), key=lambda square: (square[1], square[0]))
    user.canvas.fit(bounds.joined(Box(x - 2, y - 8, x + 8, y)))
    user.draw_room((x, y - 6), (x + 4, y - 2))
    user.enter("name", "Guard Post")
    user.place("Door", "Locked door", (x, y - 1.6))
    door = user.desk.things[0]
    user.place("Trap", "Tough trap", (x + 2, y - 2))
    user.place("Monster", "Goblin", (x + 1, y - 4), (x + 2, y - 5), (x + 3, y - 4))
    user.enter("name", "Grub")
    user.enter("monster.toughness", "3")
    assert user.level.count(Room) == rooms_before + 1
    assert isinstance(door, Door)
    assert (door.locked, door.recess) == (True, (x, y - 1))

    saved, drawn = tmp_path / "mill.dungeon", user.desk.dungeon
    user.answers = [saved]
    user.keys("Ctrl+S", "Ctrl+N")
    assert user.level.floor_count() == 0
    user.answers = [saved]
    user.keys("Ctrl+O")
    assert user.desk.dungeon == drawn
    assert user.desk.catalogue.entry(user.only(Trap), "trap").id == "tough"
    assert [user.desk.catalogue.stats(m, "monster").toughness for m in user.level.all(Monster)] == [
        2,
        2,
        3,
    ]

    user.press("Play")
    play = user.window.play
    play.live_game.pause = 0
    play.briefing.seed.setValue(1)
    user.press("Begin the delve")
    user.press("To the end")
    user.qtbot.waitUntil(lambda: play.game.outcome is not None, timeout=60_000)
    assert play.game.outcome.rooms_entered > 1
    user.window.test_encounter(next(r.id for r in user.level.all(Room) if r.name == "Guard Post"))
    user.press("Fight")
    user.qtbot.waitUntil(lambda: not play.live_game.running, timeout=60_000)
    assert all(name in log(play.game) for name in ("Goblin 1", "Goblin 2", "Grub", " attacks "))
    assert not user.desk.unsaved

    pdf = tmp_path / "mill.pdf"
    monkeypatch.setattr(PrintDialog, "exec", lambda dialog: dialog.save.click() or dialog.result())
    user.answers = [pdf, "Close"]
    user.press("Print")
    with pypdfium2.PdfDocument(pdf) as pages:
        text = " ".join(page.get_textpage().get_text_bounded() for page in pages)
    assert all(words in text for words in ("Guard Post", "Grub", "Monster Roster", "Locked door"))


def test_the_sample_is_shown_on_the_first_start_and_the_welcome_after(user, qtbot):
    app.begin(user.window, None)
    assert user.level.count(Room) == 9
    assert user.desk.path is None and "Tutorial" in user.window.notice.text.text()
    assert "Overfiend" in user.window.windowTitle()
    assert user.canvas.camera.view.joined(user.level.bounds()) == user.canvas.camera.view

    user.menu("Close")
    app.begin(user.window, None)
    assert user.window.mode == "welcome"
    cards = [card for card in user.window.findChildren(SampleCard) if card.isVisible()]
    assert len(cards) == 8
    qtbot.waitUntil(lambda: not any(c.picture.pixmap().isNull() for c in cards), timeout=60_000)
    user.press("Open the sample The Stolen")
    assert (user.window.mode, user.level.count(Room)) == ("design", 9)
