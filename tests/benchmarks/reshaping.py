"""How quick resizing and moving are on a huge level: `python -m tests.benchmarks.reshaping`.

Times are taken as in the editor's benchmark, in the colour style. Each room has four corridors.
"""

import os
import tempfile
from functools import partial

from PySide6.QtCore import QEvent, QPointF
from PySide6.QtWidgets import QApplication

from tests.benchmarks.editor import open_hand, report
from tests.benchmarks.huge import PITCH, warren

PRESS, MOVE, RELEASE = (
    QEvent.Type.MouseButtonPress,
    QEvent.Type.MouseMove,
    QEvent.Type.MouseButtonRelease,
)


def drags(hand, inside, start, stops):
    """The frames, commits and undos of one drag, made again and again with a room selected."""
    desk, frames, commits, undos = hand.window.desk, [], [], []

    def send(kind, stop, rest=1 / 60):
        at = QPointF(hand.canvas.point_of(*start(*stop)))
        return hand.timed(partial(hand.send, kind, at), rest)

    for _ in range(12):
        hand.click(*inside)
        before = desk.dungeon
        send(PRESS, (0, 0))
        frames += [send(MOVE, stop) for stop in stops]
        commits.append(send(RELEASE, stops[-1], 0.1))
        assert desk.dungeon != before
        undos.append(hand.timed(desk.undo, 0.1))
    return frames, commits, undos


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app, hand = QApplication([]), open_hand()
    window = hand.window
    window.desk.open(warren(500, 2000, 5000, polygons=True).but(theme="colour"))
    app.processEvents()
    window.design.take_up("Select")
    stops = [(n, n) for n in (0.5, 1, 1.5, 2, 1, -1, -2, -1, 1, 2)]
    for name, column, off in (("rectangle", 22, 0), ("polygon", 21, 14 / 32)):
        x, y = column * PITCH + 1, 22 * PITCH + 1
        hand.look_at(x + 3, y + 3)
        for verb, (left, top) in (
            ("resize", (x + 7 + off, y + 7 + off)),
            ("move", (x + 3.5, y + 4.5)),
        ):
            times = drags(hand, (x + 3, y + 4), lambda i, j, a=left, b=top: (a + i, b + j), stops)
            for what, each in zip(("frame", "commit", "undo"), times, strict=True):
                report(f"{verb} a {name}: {what}", each)
    window.desk.mark_saved(None)
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["OVERFIEND_HOME"] = scratch
        main()
