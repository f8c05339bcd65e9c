"""The log: every roll with its faces and its arithmetic."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import takewhile

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QMenu,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from designer.engine.core.state import Table
from designer.engine.core.words import Line, Span
from designer.engine.lines import Pictured, ReadAloud, Reader
from designer.engine.witness import PartyReader
from designer.ui.lettering import Lettering, write
from designer.ui.play.panels.dice_rows import DIE, DiceRows
from designer.ui.play.panels.room_picture import fitted_picture, hold_up_picture
from designer.ui.style import chrome

WIDTH = 296
_LEFT, _TEXT = 16, WIDTH - 34
_HEADING, _GAP, _QUOTED, _PICTURE = 32, 7, 11, 150


class Log(QListWidget):
    rewind_wanted = Signal(int)
    """The index of the event to go back to."""
    handout_wanted = Signal(int)
    """The id of one whose line was clicked."""

    def __init__(self, save: Callable[[], object]) -> None:
        super().__init__()
        self.entries: list[str | Line] = []
        self.earliest = 0
        """The first event that can be rewound to."""
        self._indices: list[int] = []
        self._save = save
        self._source: tuple[Table, bool] | None = None
        self._reader: Reader | None = None
        self.setItemDelegate(_Entry(self))
        self.setAccessibleName("Log")
        self.setMouseTracking(True)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.verticalScrollBar().setSingleStep(24)
        self._following = True
        self.verticalScrollBar().rangeChanged.connect(self._keep_up)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)

    @property
    def text(self) -> str:
        lines = (f"\n{e}" if isinstance(e, str) else f"  {e}" for e in self.entries)
        return "\n".join(lines).lstrip("\n") + "\n"

    def catch_up(self, table: Table, for_party: bool) -> None:
        if self._reader and self._source == (table, for_party):
            fresh = list(_read(self._reader))
        else:
            self._source = table, for_party
            self._reader = (PartyReader if for_party else Reader)(table, aloud=True)
            fresh = list(_read(self._reader))
            # After a rewind most of it is as it was, and measuring lines is slow.
            pairs = zip(zip(self.entries, self._indices, strict=True), fresh, strict=False)
            same = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
            self.model().removeRows(same, self.count() - same)
            del self.entries[same:], self._indices[same:], fresh[:same]
            self._following = True
            self.scrollToBottom()
        for entry, index in fresh:
            self._append(entry, index)

    def may_rewind(self, row: int) -> bool:
        return 0 <= row < len(self._indices) and self._indices[row] >= self.earliest

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        index = self.indexAt(point.toPoint())
        on_button = rewind_button(self.visualRect(index).top()).contains(point)
        if event.button() == Qt.MouseButton.LeftButton and on_button:
            self._rewind(index.row())
        elif event.button() == Qt.MouseButton.LeftButton and index.isValid():
            entry = self.entries[index.row()]
            if isinstance(entry, Pictured):
                hold_up_picture(self, entry.png)
            elif isinstance(entry, Line) and entry.handout:
                self.handout_wanted.emit(entry.handout)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        row = self.indexAt(event.pos()).row() if by_mouse else self.currentRow()
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        back = menu.addAction("Rewind to just before this", partial(self._rewind, row))
        back.setEnabled(self.may_rewind(row))
        menu.addAction("Save the log…", self._save)
        menu.popup(event.globalPos())

    def _rewind(self, row: int) -> None:
        if self.may_rewind(row):
            self.rewind_wanted.emit(self._indices[row])

    def _append(self, entry: str | Line, index: int) -> None:
        self.entries.append(entry)
        self._indices.append(index)
        item = QListWidgetItem(str(entry))
        item.setSizeHint(QSize(_TEXT, _HEADING if isinstance(entry, str) else _height(entry)))
        item.setToolTip("Click to show it large" * isinstance(entry, Pictured))
        self.addItem(item)

    def _keep_up(self, _least: int, most: int) -> None:
        if self._following:
            self.verticalScrollBar().setValue(most)

    def _scrolled(self, value: int) -> None:
        """Somebody who has scrolled back to read is left there."""
        self._following = value >= self.verticalScrollBar().maximum() - DIE


class _Entry(QStyledItemDelegate):
    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._log = log

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        entry, top, colours = self._log.entries[index.row()], option.rect.top(), chrome()
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        marked = option.state & (QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus)
        if marked:
            painter.fillRect(option.rect, colours.card)
        if isinstance(entry, str):
            end = write(painter, _LEFT, top + 21, entry, colours.muted, 12, bold=True, room=_TEXT)
            painter.fillRect(QRectF(end + 8, top + 17, _LEFT + _TEXT - end - 8, 1), colours.rule)
        elif isinstance(entry, Pictured):
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(_LEFT, top + 2, fitted_picture(entry.png, _TEXT, _PICTURE))
        else:
            _paint_line(painter, entry, top + 2)
        if marked and self._log.may_rewind(index.row()):
            frame = rewind_button(top)
            painter.setPen(QColor(colours.accent))
            painter.setBrush(QColor(colours.accent_wash))
            painter.drawRoundedRect(frame, 9, 9)
            write(painter, frame.left() + 9, top + 15, "Rewind", colours.accent, 11, bold=True)
        painter.restore()


def _read(reader: Reader) -> Iterator[tuple[str | Line, int]]:
    """Each new entry, with the index of its event."""
    return ((entry, reader.index) for entry in reader.more())


def rewind_button(top: float) -> QRectF:
    """Of the entry that starts at this height."""
    return QRectF(_LEFT + _TEXT - 54, top + 1.5, 58, 19)


def _words(line: Line) -> Lettering:
    if isinstance(line, ReadAloud):
        return Lettering(line.words, _TEXT - _QUOTED)
    if line.tone == "notable" and any(span.face for span in line.words):
        return Lettering(line.words, _TEXT, shade="accent")
    if line.tone == "notable":
        spans = (span._replace(stressed=True) for span in line.words)
        return Lettering(spans, _TEXT)
    return Lettering(line.words, _TEXT, shade="muted" if line.tone == "quiet" else "text")


def _note(line: Line, dice: DiceRows) -> Lettering:
    words = ". ".join(filter(None, ("" if _verdict_fits(line, dice) else line.verdict, line.note)))
    return Lettering([Span(words)], _TEXT, 12, "muted")


def _verdict_fits(line: Line, dice: DiceRows) -> bool:
    """Beside the dice. Otherwise it goes under them."""
    return 7.5 * len(line.verdict) <= dice.spare


def _height(line: Line) -> int:
    if isinstance(line, Pictured):
        return fitted_picture(line.png, _TEXT, _PICTURE).height() // 2 + _GAP
    dice = DiceRows(line, _TEXT)
    note = _note(line, dice).height if line.note or not _verdict_fits(line, dice) else 0
    return _words(line).height + dice.height + note + _GAP


def _paint_line(painter: QPainter, line: Line, top: float) -> None:
    colours, words, dice = chrome(), _words(line), DiceRows(line, _TEXT)
    if isinstance(line, ReadAloud):
        painter.fillRect(QRectF(_LEFT, top + 1, 2, words.height - 2), colours.accent)
    words.draw(painter, _LEFT + _QUOTED * isinstance(line, ReadAloud), top)
    dice.draw(painter, _LEFT, top + words.height + 2)
    top += words.height + dice.height
    if _verdict_fits(line, dice):
        shade = colours.muted if line.failed else colours.text
        write(painter, _LEFT + _TEXT, top - 9, line.verdict, shade, bold=True, right=True)
    _note(line, dice).draw(painter, _LEFT, top)
