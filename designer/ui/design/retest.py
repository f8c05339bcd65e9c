"""The button that tests the last encounter again."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from designer.model.things import Room
from designer.ui.desk import Desk
from designer.ui.style import set_icon
from designer.ui.widgets import finish_typing


class RetestButton(QPushButton):
    """It shows once a room of the open dungeon has been tested, for as long as it has that room."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._tested = desk, 0
        self.setProperty("tone", "link")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setToolTip("Play that encounter as it is now, with the same party and dice (F7)")
        set_icon(self, "mdi6.replay", "accent")
        self.pressed.connect(finish_typing)
        desk.changed.connect(self._refresh)
        desk.opened.connect(self.remember)
        self.hide()

    @property
    def room(self) -> Room | None:
        found = self._desk.dungeon.find(self._tested) if self._tested else None
        return found[1] if found and isinstance(found[1], Room) else None

    def remember(self, room_id: int = 0) -> None:
        self._tested = room_id
        self._refresh()

    def _refresh(self) -> None:
        if room := self.room:
            self.setAccessibleName(f"Test room {room.number} again")
            self.setText(f" {self.accessibleName()}")
        self.setVisible(bool(room))
