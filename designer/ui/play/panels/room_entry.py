"""The key's entry for the room that the party is at, set just as it is printed."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from designer.drawing.qt_painter import paint
from designer.drawing.scene import Group, Item, Text, placed
from designer.engine.board.grid import Tile, level_of, square_at
from designer.engine.core.figure import MONSTERS, Figure
from designer.engine.core.state import Table
from designer.model.things import Room
from designer.printing.key.room_key import room_block
from designer.printing.key.survey import Exit
from designer.printing.key.wording import short_names
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.typesetting import Strip, height_of
from designer.printing.settings import Settings
from designer.ui.widgets import button, column, heading, row, rule, scrolling

_PAPER = "#F3EEE2"
_SCALE = 1.36
"""Pixels to a point."""
_MARGIN, _SCROLL_BAR = 10, 12
_TALLEST = 10_000


class RoomEntry(QWidget):
    """It is for the Overfiend alone: while the players look it is hidden, and holds nothing."""

    enlarged = Signal(bool)
    """Whether it wants the log's room as well as its own."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.room: Room | None = None
        self.page = _Page()
        self._width = (width - 2 * _MARGIN - _SCROLL_BAR) / _SCALE
        self._booklet: Booklet | None = None
        self._area = scrolling(self.page)
        self._area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._area.setAccessibleName("This room’s entry in the key")
        self.fold = button("Hide", self._fold, tone="link")
        self.larger, self._large = button("Larger", self._enlarge, tone="link"), False
        top = row(heading("This room"), None, self.larger, self.fold, margins=(16, 0, 12, 0))
        self.setLayout(column(rule(), top, self._area, gap=3))
        self.hide()

    def show_game(self, table: Table, actor: Figure | None, for_party: bool) -> None:
        dungeon = table.delve.dungeon
        if not (self._booklet and self._booklet.dungeon is dungeon):
            self._booklet, self.room = Booklet(dungeon, Settings()), None
            self.page.setToolTip(short_names(self._booklet.rules))
        tile = None if for_party else _scene(table, actor)
        survey = self._booklet.survey(dungeon.levels[level_of(tile)]) if tile else None
        place = survey.whereabouts(square_at(tile)) if survey and tile else None
        room = place.room if isinstance(place, Exit) else place
        if room is not self.room or (self.page.strips and not room):
            self.room = room
            block = (
                room_block(self._booklet, survey, room, self._width) if survey and room else None
            )
            self.page.show_strips(block.strips if block else ())
            self._area.verticalScrollBar().setValue(0)
            self._fit()
        self.setVisible(bool(room))
        if self._large and not room:
            self._enlarge()

    def _enlarge(self) -> None:
        self._large = not self._large
        self.larger.setText("Back to the log" if self._large else "Larger")
        self.fold.setVisible(not self._large)
        self._fit()
        self.enlarged.emit(self._large)

    def _fold(self) -> None:
        self.larger.setVisible(self._area.isHidden())
        self._area.setVisible(self._area.isHidden())
        self.fold.setText("Show" if self._area.isHidden() else "Hide")
        self._fit()

    def _fit(self) -> None:
        """Whatever a short entry does not need goes to the log."""
        page = 0 if self._area.isHidden() else self.page.minimumHeight() + 3
        self.setMaximumHeight(_TALLEST if self._large else self.fold.sizeHint().height() + 4 + page)


class _Page(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.strips: list[Strip] = []

    def show_strips(self, strips: Iterable[Strip]) -> None:
        self.strips = list(strips)
        self.setMinimumHeight(round(height_of(self.strips) * _SCALE) + 2 * _MARGIN)
        words = (text for strip in self.strips for text in _texts(strip.items))
        self.setAccessibleDescription(" ".join(" ".join(words).split()))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        y, wanted = float(_MARGIN), QRectF(event.rect()).adjusted(0, -30, 0, 30)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(event.rect(), QColor(_PAPER))
            for strip in self.strips:
                top, y = y, y + strip.height * _SCALE
                if top < wanted.bottom() and y > wanted.top():
                    paint(painter, [placed(strip.items, (_MARGIN, top), _SCALE)])


def _scene(table: Table, actor: Figure | None) -> Tile | None:
    """Where the foes in sight were posted, since the party may be still at the door."""
    posts = table.board.monsters
    for monster in table.monsters:
        if monster.in_sight and monster.id in posts and monster.shown_side == MONSTERS:
            return posts[monster.id].tiles[0]
    hero = actor if actor in table.heroes else next(iter(table.heroes), None)
    return hero.tile if hero else None


def _texts(items: Iterable[Item]) -> Iterator[str]:
    for item in items:
        if isinstance(item, Text):
            yield item.text
        elif isinstance(item, Group):
            yield from _texts(item.items)
