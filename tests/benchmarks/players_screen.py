"""How quickly a move is repainted in both windows: `python -m tests.benchmarks.players_screen`.

The Overfiend's window is 1366×768, and the players' screen 1920×1080. Each time runs from a choice
to the end of the repaint of both. The frames of its animation, which follow, are timed too.
"""

import argparse
import os
import statistics
import tempfile
import time

from PySide6.QtWidgets import QApplication

from designer.ui.app import open_window, spare_the_collector
from designer.ui.files import samples

FRAME = 1 / 60


def timed(action):
    """In milliseconds: by the clock, and on the processor."""
    start, used = time.perf_counter(), time.process_time()
    action()
    QApplication.sendPostedEvents()
    return (time.perf_counter() - start) * 1000, (time.process_time() - used) * 1000


def report(name, times):
    clock, processor = (sorted(each) for each in zip(*times, strict=True))
    figures = (
        f"median {statistics.median(each):.0f}, 95th centile {each[len(each) * 95 // 100]:.0f}, "
        f"worst {each[-1]:.0f} ms"
        for each in (clock, processor)
    )
    print("{} ({}): {}. On the processor: {}".format(name, len(times), *figures))


def play(window, most):
    view = window.play
    live_game, party_map = view.live_game, view.players_screen.window.map
    moves, others, frames = [], [], []
    while live_game.game.decision and len(moves) + len(others) < most:
        before = {hero.id: hero.tile for hero in live_game.game.table.heroes}
        took = timed(live_game.step)
        after = {hero.id: hero.tile for hero in live_game.game.table.heroes}
        (moves if after != before else others).append(took)
        view.handouts.hide()
        until = time.perf_counter() + 0.5
        while time.perf_counter() < until:
            if party_map.map_view.motion.busy:
                frames.append(timed(lambda: (party_map.update(), view.canvas.update())))
            QApplication.processEvents()
            time.sleep(FRAME / 4)
    return moves, others, frames


def main(sample, most):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication([])
    window = open_window()
    window.resize(1366, 768)
    window.show()
    window.files.open(samples()[sample - 1])
    window.show_mode("play")
    window.play.players_screen.toggle()
    window.play.players_screen.window.resize(1920, 1080)
    window.play.briefing.seed.setValue(1)
    window.play.lifecycle.begin()
    app.processEvents()
    spare_the_collector()
    print(f"{window.desk.title}, platform {app.platformName()}")
    names = "A move", "Any other choice", "A frame of animation"
    for name, times in zip(names, play(window, most), strict=True):
        report(name, times)
    window.play.lifecycle.seat(None)
    window.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, default=8, help="its number")
    parser.add_argument("--choices", type=int, default=120)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["OVERFIEND_HOME"] = folder
        main(arguments.sample, arguments.choices)
