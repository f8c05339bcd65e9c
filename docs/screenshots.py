"""Makes the manual's pictures from the real window: `python docs/screenshots.py [NAME...]`."""

import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import pypdfium2
from PIL import Image, ImageQt
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from designer.drawing.level_scene import map_area
from designer.engine.core.choices import Option
from designer.formats import open_dungeon
from designer.model.things import Monster, Room
from designer.printing import Settings, print_dungeon
from designer.ui.app import open_window
from designer.ui.files import samples
from designer.ui.generating.generate import GenerateDialog
from designer.ui.play.map.marks import box_of
from designer.ui.play.view import PlayView
from designer.ui.printing.dialog import PrintDialog
from designer.ui.window import Window

PICTURES = Path(__file__).parent / "pictures"
WINDOW, SCALE = (1280, 780), 1.25
"""1,600 pixels across, which is sharp in the reader's column on a screen at 200%."""
TUTORIAL_SEED, TUTORIAL_SQUARE = 3220, (9, -5)
"""The adventure, and a square of a room with monsters and a clear east wall."""


def keep(picture: Image.Image, name: str) -> None:
    """In 256 colours, which takes a third of the bytes."""
    few = picture.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1)
    few.save(PICTURES / f"{name}.png", optimize=True)


def take(window: Window, name: str, widget: QWidget | None = None) -> None:
    QTest.qWait(600)
    window.canvas.finish_drawing()
    keep(ImageQt.fromqpixmap((widget or window).grab()), name)


def wait_while(busy: Callable[[], bool]) -> None:
    while busy():
        QApplication.processEvents()
        time.sleep(0.005)


def wait_for_odds(window: Window) -> None:
    window.lab.wake()
    window.design.evening.wake()
    QTest.qWait(1000)
    wait_while(lambda: window.design.odds.job.running or window.design.checker.running)
    wait_while(lambda: window.design.evening.job.running)


def telling_charge(play: PlayView) -> Option | None:
    """A hero's move up to a monster, in a fight that has some blows in its log."""
    offers = play.map_pointer.offers
    if not offers or offers.decision.figure.side or not offers.decision.table.in_fight:
        return None
    if " attacks " not in "".join(map(str, play.log.entries[-9:])):
        return None
    return next((o for o in offers.others if o.odds and offers.decision.path(o.choice)[1:]), None)


def play_to_a_charge(window: Window, seed: int) -> None:
    play = window.play
    play.briefing.seed.setValue(seed)
    play.live_game.pause = 0
    play.lifecycle.begin()
    while play.game and not play.game.outcome and not telling_charge(play):
        play.live_game.step()
    if not (charge := telling_charge(play)):
        raise SystemExit(f"Seed {seed} no longer leads to a charge. Choose another.")
    QTest.qWait(600)
    play.canvas.fit(box_of(charge.tiles).grown(6))
    play.map_pointer.preview(charge)


def design(window: Window) -> None:
    window.files.open(samples()[0])
    window.design.take_up("Monster")
    level, chief = next(pair for pair in window.desk.dungeon.all(Monster) if pair[1].name)
    window.desk.go_to(level.id, chief)
    wait_for_odds(window)
    take(window, "design")


def play(window: Window) -> None:
    window.files.open(samples()[1])
    window.show_mode("play")
    window.show_players(True)
    play_to_a_charge(window, 7)
    take(window, "play")
    window.show_players(False)


def players_screen(window: Window) -> None:
    window.files.open(samples()[7])
    window.show_mode("play")
    screen, live_game = window.play.players_screen, window.play.live_game
    screen.toggle()
    assert screen.window
    screen.window.resize(1280, 720)
    live_game.pause = 0
    window.play.briefing.seed.setValue(3)
    window.play.lifecycle.begin()
    while not ((news := screen.window.turn.news).rolls and news.rolls[0].against and news.fighting):
        live_game.step()
    take(window, "players-screen", screen.window)
    screen.close()


def balance(window: Window) -> None:
    window.files.open(samples()[0])
    survey, advice = window.balance.survey, window.balance.advice
    window.party.choose(window.party.kinds[:3])
    survey.tactics, survey.runs, survey.seed = "reckless", 300, 4172
    window.show_mode("balance")
    wait_while(lambda: survey.running)
    window.balance.pick(max(survey.rooms.values(), key=lambda room: room.danger.value).id)
    advice.target.setCurrentIndex(advice.target.findData("fair"))
    advice.ask()
    wait_while(lambda: advice.running)
    take(window, "balance")


def printed(window: Window) -> None:
    """A page from each of four parts, side by side."""
    pages = {"map": 0, "key": 0, "miniatures": 0, "cards": 0}
    spread, path = (
        Image.new("RGB", (1600, 570), "#8D8A82"),
        Path(os.environ["OVERFIEND_HOME"], "p.pdf"),
    )
    for place, (part, number) in enumerate(pages.items()):
        print_dungeon(open_dungeon(samples()[1]), path, Settings(parts=(part,)))
        with pypdfium2.PdfDocument(path) as pdf:
            page = pdf[number].render(scale=2).to_pil()
        page.thumbnail((380, 538), Image.Resampling.LANCZOS)
        spread.paste(page, (16 + place * 396, (570 - page.height) // 2))
    keep(spread, "printed")


def generated(window: Window) -> None:
    """The tutorial's first step, which leaves its adventure open."""
    dialog = GenerateDialog(window, window.lab, window.party.parties, "dungeoneer")
    dialog.resize(WINDOW[0], 720)
    dialog.show()
    dialog.minutes.setValue(60)
    dialog.bands.buttons[0].click()
    dialog.seed.setValue(TUTORIAL_SEED)
    QTest.qWait(300)
    wait_while(lambda: dialog.sketching.running)
    take(window, "generate", dialog)
    dialog.begin()
    wait_while(lambda: dialog.job.running)
    assert dialog.made
    window.files.take(dialog.made.dungeon)


def tutorial(window: Window) -> None:
    """Changed with the mouse, as the tutorial tells."""
    generated(window)
    canvas, desk = window.canvas, window.desk
    QTest.qWait(100)

    def use(tool: str, *strokes: tuple[float, ...]) -> None:
        window.design.take_up(tool)
        for stroke in strokes:
            start, end = (canvas.point_of(x + 0.5, y + 0.5) for x, y in (stroke[:2], stroke[-2:]))
            QTest.mousePress(canvas, Qt.MouseButton.LeftButton, pos=start)
            QTest.mouseMove(canvas, end)
            QTest.mouseRelease(canvas, Qt.MouseButton.LeftButton, pos=end)

    x, y = TUTORIAL_SQUARE
    east = round(map_area(desk.dungeon.levels[0]).right) + 1
    use("Monster", (x - 2, y - 1), (x - 2, y + 1))
    use("Room", (east, y - 2, east + 5, y + 2))
    use("Corridor", (east + 2, y), (x, y))
    use("Chest", (east + 5, y - 2))
    level, room = max(desk.dungeon.all(Room), key=lambda pair: pair[1].id)
    named = room.but(name="The Pantry", read_aloud="It smells of old socks and cheese.")
    written = level.changed(remove=[room], put=[named])
    desk.edit("Write", lambda dungeon: dungeon.with_level(written))
    use("Select", (east + 3, y + 1))
    canvas.fit()
    wait_for_odds(window)
    if window.design.checker.findings:
        raise SystemExit("The tutorial's room no longer fits. Choose another seed or square.")
    take(window, "tutorial-stocked")
    dialog = PrintDialog(window, desk, Path("adventure.pdf"))
    dialog.resize(WINDOW[0], 720)
    dialog.show()
    wait_while(lambda: not dialog.save.isEnabled())
    take(window, "tutorial-print", dialog)
    dialog.reject()
    window.show_mode("play")
    play_to_a_charge(window, 3)
    take(window, "tutorial-play")


SCENES = {
    scene.__name__: scene for scene in (design, play, players_screen, balance, printed, tutorial)
}


def main(names: list[str]) -> None:
    if unknown := set(names) - SCENES.keys():
        raise SystemExit(f"There is no {', '.join(unknown)}. Choose from {', '.join(SCENES)}.")
    app = QApplication(["overfiend"])
    for name in names or SCENES:
        window = open_window()
        window.resize(*WINDOW)
        window.show()
        app.processEvents()
        try:
            SCENES[name](window)
        finally:
            window.play.leave()
            window.lab.close()
            window.hide()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(OVERFIEND_HOME=scratch, QT_SCALE_FACTOR=str(SCALE))
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        main(sys.argv[1:])
