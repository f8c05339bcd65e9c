"""The handouts that the party has found, held up over the map."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QFrame, QWidget

from designer.engine.core.state import Table
from designer.model.dungeon import Dungeon
from designer.ui.handouts.paper_view import PaperView
from designer.ui.widgets import button, column, icon_button, label, row, scrolling, surface

_WIDEST, _NARROWEST, _FRAME, _EDGE = 560, 380, 66, 14


class HandoutViewer(QFrame):
    shared = Signal(int)
    """The id of one that is to go on the players' screen."""

    def __init__(self, over: QWidget) -> None:
        super().__init__(over)
        self._over, self._dungeon, self._found = over, Dungeon(), list[int]()
        self._seen = 0
        """How many of those found have been held up, or were found before we were watching."""
        self.showing = 0
        """The id of the handout."""
        self.setProperty("surface", "float")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.paper, self._count = PaperView(), label(tone="small")
        self._back = icon_button("mdi6.chevron-left", "Earlier handout", partial(self._turn, -1))
        self._on = icon_button("mdi6.chevron-right", "Later handout", partial(self._turn, 1))
        away = button("Put it away", self.hide, tone="primary")
        sheet = scrolling(surface("clear", column(self.paper, None, gap=0)))
        self.share = button("Show the players", self._share, "mdi6.television")
        self.share.hide()
        foot = row(self._back, self._count, self._on, None, self.share, away)
        self.setLayout(column(sheet, foot, gap=6, margins=(_EDGE, 10, _EDGE, 10)))
        over.installEventFilter(self)
        self.hide()

    def start(self, table: Table | None) -> None:
        """With a game that is new, resumed or reworded."""
        self._seen = len(table.story.handouts) if table else 0
        self.hide()

    def follow(self, table: Table, *, at_leisure: bool) -> None:
        """A new one is held up as soon as play waits for the user."""
        self._dungeon, self._found = table.delve.dungeon, list(table.story.handouts)
        self._seen = min(self._seen, len(self._found))
        if self.showing not in self._found:
            self.hide()
        if at_leisure and self._seen < len(self._found):
            self.hold_up(self._found[self._seen])

    def hold_up(self, handout: int = 0) -> None:
        """By its id, or else the latest."""
        if not self._found:
            return
        self.showing = handout if handout in self._found else self._found[-1]
        self._seen, place = len(self._found), self._found.index(self.showing)
        self.paper.show_handout(self._dungeon, self._dungeon.handout(self.showing))
        self._count.setText(f"{place + 1} of {len(self._found)}")
        self._back.setEnabled(place > 0)
        self._on.setEnabled(place + 1 < len(self._found))
        for each in (self._back, self._count, self._on):
            each.setVisible(len(self._found) > 1)
        self._place()
        self.show()
        self.raise_()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _share(self) -> None:
        self.shared.emit(self.showing)
        self.hide()

    def _turn(self, step: int) -> None:
        self.hold_up(self._found[self._found.index(self.showing) + step])

    def _place(self) -> None:
        """It shrinks a little to show whole, and past that it scrolls."""
        across, down = self._over.width() - 24, self._over.height() - 24
        depth = max(self.paper.heightForWidth(_WIDEST), 1)
        inner = max(min(_WIDEST, _WIDEST * (down - _FRAME) // depth), _NARROWEST)
        width = min(inner + 2 * _EDGE, across)
        height = min(self.paper.heightForWidth(width - 2 * _EDGE) + _FRAME, down)
        self.setGeometry((across - width) // 2 + 12, (down - height) // 2 + 12, width, height)
