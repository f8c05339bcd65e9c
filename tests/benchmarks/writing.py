"""Write mode with 2,000 written rooms: `python -m tests.benchmarks.writing`."""

import os
import tempfile
import time
from statistics import median

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from designer.editing.writing.references import Targets
from designer.model.things import Room
from designer.ui.app import open_window, spare_the_collector
from tests.benchmarks.huge import warren


def timed(name, action, times):
    took = []
    for count in range(times):
        start = time.thread_time()
        action(count)
        QApplication.processEvents()
        took.append((time.thread_time() - start) * 1000)
    print(f"{name:<28}median {median(took):5.0f} ms, worst {max(took):5.0f} ms")


def main():
    dungeon = warren(512, 2000, 2000)
    level, to = dungeon.levels[0], Targets(dungeon).to
    rooms = level.all(Room)
    written = [
        room.but(read_aloud="Cold and dark. " * 12, notes=f"See {to('room', rooms[n - 1]).mark}.")
        for n, room in enumerate(rooms)
    ]
    window = open_window()
    window.resize(1366, 730)
    window.show()
    window.desk.open(dungeon.with_level(level.changed(put=written)))
    QTest.qWaitForWindowActive(window)
    spare_the_collector()
    sheet, bar = window.write.sheet, window.write.sheet.verticalScrollBar()

    def type_letter(_):
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_A)

    timed("Entering Write mode", lambda _: window.show_mode("write"), 1)
    timed("Going to a far room", lambda n: sheet.go_to(rooms[n * 97].id, "notes"), 20)
    timed("A letter of notes", type_letter, 60)
    sheet.go_to(sheet.current, "name")
    timed("A letter of a name", type_letter, 30)
    timed("A notch of the wheel", lambda _: bar.setValue(bar.value() - 96), 60)
    window.desk.mark_saved(None)
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["OVERFIEND_HOME"] = home
        app = QApplication([])
        main()
