"""How quick the editor is on a huge level: `python -m tests.benchmarks.editor`.

Each time runs from sending a real Qt event to the end of the repaint that it causes, in the whole
window, with a 1600×900 map. Between events the window gets one 60 Hz frame of idle time, as it
would under a hand, in which it may draw tiles ahead.

A third of the rooms are polygons, and the style is Colour. `--plain` has only rectangles, in Ink.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from designer.formats import save_dungeon
from designer.model.things import Monster
from designer.ui.app import open_window, spare_the_collector
from tests.benchmarks.huge import PITCH, warren

FRAME = 1 / 60


class Time(NamedTuple):
    """In milliseconds. The two differ when other programs are busy."""

    clock: float
    processor: float


class Hand:
    def __init__(self, window):
        self.window, self.canvas = window, window.design.canvas

    def timed(self, action, rest=FRAME):
        """The time for an action and its repaint."""
        start, used = time.perf_counter(), time.process_time()
        action()
        QApplication.sendPostedEvents()
        took = Time((time.perf_counter() - start) * 1000, (time.process_time() - used) * 1000)
        while time.perf_counter() - start < rest:
            QApplication.processEvents()
        return took

    def send(self, kind, point, button=Qt.MouseButton.LeftButton):
        moving, up = kind == QEvent.Type.MouseMove, kind == QEvent.Type.MouseButtonRelease
        none = Qt.MouseButton.NoButton
        event = QMouseEvent(
            kind,
            point,
            point,
            none if moving else button,
            none if up else button,
            Qt.KeyboardModifier.NoModifier,
        )
        QApplication.sendEvent(self.canvas, event)

    def on(self, x, y):
        return QPointF(self.canvas.point_of(x + 0.5, y + 0.5))

    def look_at(self, x, y):
        self.canvas.zoom_by(32 / self.canvas.square)
        self.canvas.camera.centre_on(x, y)
        self.canvas.finish_drawing()
        QApplication.processEvents()

    def strokes(self, left, top, count):
        """Each runs through the rock between two rows of rooms, crossing their passages."""
        self.window.design.take_up("Brush")
        dabs, commits, undos = [], [], []
        for n in range(count):
            y = top + 9 + n % 2 * PITCH
            dabs.append(
                self.timed(lambda y=y: self.send(QEvent.Type.MouseButtonPress, self.on(left, y)))
            )
            for x in range(left + 1, left + 30):
                dabs.append(
                    self.timed(lambda x=x, y=y: self.send(QEvent.Type.MouseMove, self.on(x, y)))
                )
            end = self.on(left + 29, y)
            commits.append(
                self.timed(lambda end=end: self.send(QEvent.Type.MouseButtonRelease, end), 0.1)
            )
            assert self.window.desk.level.is_floor((left + 29, y))
            undos.append(self.timed(self.window.desk.undo, 0.1))
        return dabs, commits, undos

    def click(self, x, y):
        self.send(QEvent.Type.MouseButtonPress, self.on(x, y))
        self.send(QEvent.Type.MouseButtonRelease, self.on(x, y))

    def placements(self, left, top):
        self.window.design.take_up("Monster")
        before = self.window.desk.level.count(Monster)
        squares = [
            (left + room * PITCH + x, top + row * PITCH + y)
            for row in (0, 1)
            for room in (0, 1, 2)
            for x in range(1, 8)
            for y in (4, 5, 6)
        ]
        times = [self.timed(lambda square=square: self.click(*square)) for square in squares]
        assert self.window.desk.level.count(Monster) == before + len(squares)
        return times

    def pan(self, step, frames):
        """`step` gives each frame's movement, in pixels."""
        middle, point = Qt.MouseButton.MiddleButton, QPointF(800, 450)
        self.send(QEvent.Type.MouseButtonPress, point, middle)
        times = []
        for frame in range(frames):
            point += step(frame)
            times.append(
                self.timed(lambda point=point: self.send(QEvent.Type.MouseMove, point, middle))
            )
        self.send(QEvent.Type.MouseButtonRelease, point, middle)
        return times


def open_hand():
    """A hand on a new window, whose map is 1600×900."""
    window = open_window()
    window.desk.opened.connect(spare_the_collector)
    window.show()
    window.files.new()
    QApplication.processEvents()
    hand = Hand(window)
    window.resize(
        window.width() + 1600 - hand.canvas.width(), window.height() + 900 - hand.canvas.height()
    )
    QApplication.processEvents()
    return hand


def p95(times):
    """The 95th percentile of each kind of time."""
    kinds = zip(*times, strict=True)
    return Time(*(statistics.quantiles(each, n=20, method="inclusive")[-1] for each in kinds))


def report(name, times):
    median, slow = statistics.median(each.clock for each in times), p95(times)
    print(
        f"{name:40} median {median:5.1f} ms   95th {slow.clock:5.1f} ms"
        f"   processor {slow.processor:5.1f} ms"
    )


def peak_megabytes():
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def main(folder, plain):
    os.environ["OVERFIEND_HOME"] = str(folder)
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    small, huge = folder / "small.dungeon", folder / "huge.dungeon"
    theme = "ink" if plain else "colour"
    save_dungeon(warren(50, 16, 40, polygons=not plain).but(theme=theme), small)
    save_dungeon(warren(500, 2000, 5000, polygons=not plain).but(theme=theme), huge)
    app = QApplication([])
    hand = open_hand()
    window = hand.window
    print(f"Map {hand.canvas.width()}×{hand.canvas.height()}, platform {app.platformName()}")

    figures = {}
    for name, file, corner in (("500×500", huge, 22 * PITCH), ("50×50", small, 0)):
        opening = hand.timed(lambda file=file: window.files.open(file), 0)
        print(
            f"{name}: open to first frame {opening.clock:.0f} ms, processor {opening.processor:.0f}"
        )
        if file is huge:
            sharpening = hand.timed(hand.canvas.finish_drawing)
            print(f"{name}: whole level sharp after {sharpening.clock:.0f} ms more")
            report(
                f"{name}: pan, whole level in view",
                hand.pan(lambda n: QPointF(12, 5) * (1 if n // 20 % 2 else -1), 160),
            )
            hand.look_at(60, 60)
            report(
                f"{name}: pan at 32 px, 16 px a frame", hand.pan(lambda n: QPointF(-14, -8), 400)
            )
        hand.look_at(corner + 18, corner + 12)
        dabs, commits, undos = hand.strokes(corner, corner, 40)
        placements = hand.placements(corner, corner)
        figures[name] = p95(dabs).clock, p95(placements).clock
        for what, times in (
            ("brush dab", dabs),
            ("placement", placements),
            ("commit of a stroke", commits),
            ("undo of a stroke", undos),
        ):
            report(f"{name}: {what}", times)
        if file is huge:
            random, before = Random(1), window.desk.dungeon
            window.design.take_up("Brush")
            for n in range(1000):
                x, y = n % 45 * PITCH + 9, n // 45 * PITCH + random.choice((1, 2, 6, 7))
                hand.canvas.camera.centre_on(x, y)
                hand.timed(lambda x=x, y=y: hand.click(x, y), 0)
            assert window.desk.level.floor_count() == before.levels[0].floor_count() + 1000
            print(f"{name}: peak memory after 1,000 more edits {peak_megabytes():.0f} MB")
        print(f"{name}: save {hand.timed(window.files.save, 0).clock:.0f} ms")
    dab, placement = (a / b for a, b in zip(figures["500×500"], figures["50×50"], strict=True))
    print(
        f"500×500 against 50×50, at the 95th percentile: dab {dab:.2f}×, placement {placement:.2f}×"
    )
    window.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plain", action="store_true")
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), parser.parse_args().plain)
