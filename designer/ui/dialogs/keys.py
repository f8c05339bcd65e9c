"""The list of keys, read from the menus so that it cannot fall out of date."""

from collections.abc import Iterator

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QMenu, QMenuBar, QWidget

from designer.ui.widgets import button, column, heading, label, native_keys, row, scrolling, surface

_ON_THE_MAP = (
    ("Move the map", "Space-drag, two fingers"),
    ("Zoom at the pointer", "Ctrl+wheel, pinch"),
    ("Straight line", "Shift-click"),
    ("Add to the selection", "Shift-click"),
    ("Leave corridors behind", "Shift-drag"),
    ("Cancel, or back to Select", "Esc"),
    ("Move the pointer or selection", "Arrows"),
    ("Half a square", "Alt+arrows"),
    ("Click; start or end a drag", "Enter"),
)
_IN_PLAY = (
    ("Press a button under the map", "1 to 9"),
    ("The same, with real dice", "Its letter"),
    ("Type a real die", "Digits, or − 0 +"),
    ("Type the total, or each die", "T"),
    ("Roll it for me", "R"),
    ("Take back a die", "Backspace"),
    ("Stop the computer, or aiming", "Esc"),
    ("Move any figure", "Drag it"),
    ("Make a ruling", "Right-click"),
)
_COLUMNS = 3


class KeysDialog(QDialog):
    def __init__(self, parent: QWidget, menus: QMenuBar) -> None:
        super().__init__(parent)
        self.setWindowTitle("Keyboard shortcuts")
        on_the_map = [(name, native_keys(keys)) for name, keys in _ON_THE_MAP]
        groups = {"On the map": on_the_map, "At the table": list(_IN_PLAY)}
        for menu in menus.findChildren(QMenu):
            if menu.title() and (keys := list(_keys(menu))):
                groups[menu.title().replace("&", "")] = keys
        columns, lengths = [column(gap=4) for _ in range(_COLUMNS)], [0] * _COLUMNS
        for title, keys in sorted(groups.items(), key=lambda group: -len(group[1])):
            shortest = lengths.index(min(lengths))
            lengths[shortest] += len(keys) + 2
            lines = (row(label(name, "muted"), None, label(key, "strong")) for name, key in keys)
            columns[shortest].addLayout(column(heading(title), *lines, 12, gap=4))
        for each in columns:
            each.addStretch(1)
        sheet = scrolling(surface("clear", row(*columns, gap=32, margins=(0, 0, 12, 0))))
        close = button("Close", self.accept, tone="primary")
        close.setDefault(True)
        self.setLayout(column(sheet, row(None, close), margins=(24, 20, 16, 16)))
        self.resize(1000, 640)


def _keys(menu: QMenu) -> Iterator[tuple[str, str]]:
    actions: list[QAction] = menu.actions()
    for action in actions:
        if action.shortcuts():
            native = QKeySequence.SequenceFormat.NativeText
            keys = " or ".join(key.toString(native) for key in action.shortcuts()[:2])
            yield action.text().replace("&", "").rstrip("…"), keys
