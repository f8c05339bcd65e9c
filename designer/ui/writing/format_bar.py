"""The buttons for bold, italic, lists and references."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton, QWidget

from designer.ui.widgets import icon_button, row
from designer.ui.writing.document import BOLD
from designer.ui.writing.prose_box import ProseBox

_Use = Callable[[ProseBox], object]
_BUTTONS: tuple[tuple[str, str, _Use, _Use], ...] = (
    ("format-bold", "Bold (Ctrl+B)", ProseBox.toggle_bold, lambda box: box.fontWeight() >= BOLD),
    ("format-italic", "Italic (Ctrl+I)", ProseBox.toggle_italic, ProseBox.fontItalic),
    (
        "format-list-bulleted",
        "Bulleted list (Ctrl+L)",
        lambda box: box.toggle_list("bullet"),
        lambda box: box.listing == "bullet",
    ),
    (
        "format-list-numbered",
        "Numbered list (Ctrl+Shift+L)",
        lambda box: box.toggle_list("number"),
        lambda box: box.listing == "number",
    ),
    (
        "link-variant",
        "Refer to a room, a monster or an item (Ctrl+K)",
        ProseBox.pick_reference,
        lambda _: False,
    ),
)
"""Each with its icon, its name, what it does, and when it is down."""


class FormatBar(QWidget):
    """It serves one box at a time, and never takes the keyboard from it."""

    def __init__(self, side: int) -> None:
        super().__init__()
        self._box: ProseBox | None = None
        self.buttons: list[QToolButton] = []
        for icon, name, use, _ in _BUTTONS:
            self.buttons.append(
                each := icon_button(f"mdi6.{icon}", name, partial(self._use, use), side)
            )
            each.setCheckable(True)
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            each.setIconSize(each.size() * 0.72)
        self.setLayout(row(*self.buttons, gap=1))
        self.serve(None)

    def serve(self, box: ProseBox | None) -> None:
        for old in [self._box] if self._box else []:
            old.currentCharFormatChanged.disconnect(self._follow)
            old.cursorPositionChanged.disconnect(self._follow)
        self._box = box
        if box:
            box.currentCharFormatChanged.connect(self._follow)
            box.cursorPositionChanged.connect(self._follow)
        self.setEnabled(box is not None)
        self._follow()

    def _use(self, use: _Use) -> None:
        if self._box:
            use(self._box)
        self._follow()

    def _follow(self) -> None:
        for each, (*_, is_down) in zip(self.buttons, _BUTTONS, strict=True):
            each.setChecked(bool(self._box and is_down(self._box)))
