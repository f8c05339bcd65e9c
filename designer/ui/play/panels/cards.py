"""One figure's card: its harm, its conditions, its stats and its gear."""

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFontMetrics,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QWidget

from designer.content.themes import Theme
from designer.drawing.qt_painter import paint
from designer.drawing.scene import Item, placed
from designer.drawing.tokens import token_symbol
from designer.engine.core.figure import AT_PEACE, Card, Figure
from designer.engine.core.state import Table
from designer.engine.core.words import Phrase, Span, Written, phrase, plain
from designer.ui.lettering import BOLD, Lettering, in_lines, in_rows, stat_rows, write, write_stats
from designer.ui.play.map.pieces import token_of
from designer.ui.play.panels.wound_track import paint_bare, paint_named, track_rows
from designer.ui.style import chrome, font, set_icon
from designer.ui.widgets import as_tooltip, icon_button

_LINE = 198
"""The width of a line on a card, with the gap after its last word."""
_TRACK_ROW = 17
ROW, BRIEF = 44, 49
"""Heights: a monster, and a hero in brief."""


class FigureCard(QWidget):
    """A hero has a whole card if there is room, and a monster one row."""

    clicked = Signal(int)
    menu_wanted = Signal(int, QPoint)

    def __init__(self, table: Table, figure: Figure, theme: Theme) -> None:
        super().__init__()
        self.figure, self.card, self.status, self.active = figure, Card(), "", False
        self.side, self.entry = figure.side, table.spawn(figure.id).entry
        self.peace = figure.peace
        """As they were when the card was made. Any may change in play."""
        self._kind = self.entry.name
        token = token_of(table, figure, portrait=True)
        self._token: list[Item] = token_symbol(token, theme)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.hand = icon_button("mdi6.hand-back-right", "", side=22)
        self.hand.setParent(self)
        self.hand.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._by_hand: bool | None = None
        self._brief = self._ample = False
        self.special_rule = ""
        """As prose. It is left empty while the players are looking."""

    @property
    def rule_height(self) -> int:
        return self._rule().height + 6 if self.special_rule else 0

    def show_hand(self, by_hand: bool) -> None:
        self.hand.setVisible(bool(self.figure.tiles) and not self.peace)
        if by_hand != self._by_hand:
            self._by_hand, name = by_hand, self.figure.name
            now, other = ("hand", "tactics") if by_hand else ("tactics", "hand")
            set_icon(self.hand, "mdi6.hand-back-right" if by_hand else "mdi6.robot")
            self.hand.setToolTip(as_tooltip(f"{name} is run by {now}. Click to run by {other}"))
            self.hand.setAccessibleName(f"Run {name} by {other}")

    def show_state(self, card: Card, status: str, active: bool, brief: bool, roomy: bool) -> None:
        self.card, self.status, self.active, self._brief = card, status, active, brief
        self._ample = active or roomy
        own = ROW if self.figure.is_monster else BRIEF if brief else whole_height(card, self._ample)
        self.setFixedHeight(own + self.rule_height)
        self.setAccessibleDescription(plain(self._rule_words()) if self.special_rule else "")
        self._place_hand()
        harm = [card.harm.replace("/", "of")] if card.full else []
        self.setAccessibleName(", ".join([self.figure.name, self._kind, *harm, *card.conditions]))
        stats = ", ".join(f"{stat.name} {stat.value}" for stat in card.stats)
        facts = (", ".join(card.conditions), stats, ", ".join(card.gear))
        self.setToolTip(as_tooltip(". ".join(filter(None, facts))))
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(self.figure.id)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_wanted.emit(self.figure.id, event.globalPos())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_hand()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.figure.is_monster:
                self._paint_row(
                    painter,
                    0,
                    0,
                    chrome().character if self.figure.shown_side == AT_PEACE else chrome().monster,
                )
            else:
                self._paint_hero(painter)
            if self.special_rule:
                left = 2 if self.figure.is_monster else 12
                self._rule().draw(painter, left, self.height() - self.rule_height)

    def _rule_words(self) -> Phrase:
        label = Span("Special rule, not simulated: ", stressed=True)
        return phrase(label, Written(self.special_rule))

    def _rule(self) -> Lettering:
        return Lettering(self._rule_words(), _LINE - 6, 12)

    def _paint_hero(self, painter: QPainter) -> None:
        colours, card, end = chrome(), self.card, self.width() - 12
        painter.setPen(QColor(colours.accent if self.active else colours.card))
        painter.setBrush(QColor(colours.accent_wash if self.active else colours.card))
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        painter.setOpacity(0.5 if self.figure.fallen else 1)
        if self._brief:
            self._paint_row(painter, 8, 3, colours.hero)
            return
        paint(painter, [placed(self._token, (29, 28), 38)])
        shade = colours.accent if self.active else colours.muted
        x = write(painter, end, 25, self.status, shade, 12, bold=self.active, right=True)
        write(painter, 56, 25, self.figure.name, colours.text, 14, bold=True, room=x - 62)
        write(painter, 56, 42, self._kind, colours.muted, 12, room=end - 76)
        y = 42
        for boxes in track_rows(card.track, _LINE):
            y += _TRACK_ROW
            paint_named(painter, 12, y + 3, boxes)
        if card.track:
            y += 3
        elif card.full:
            y += 22
            self._paint_pips(painter, 12, y, self._paint_tally(painter, end, y), colours.hero)
        for conditions in _condition_rows(card):
            y, x = y + 22, 12
            for words in conditions:
                x += _paint_chip(painter, x, y, words, end - x) + 4
        for stats in stat_rows(card.stats, _LINE):
            y += 19
            write_stats(painter, 12, y, stats, _LINE)
        for number, line in enumerate(_gear(card, self._ample), 1):
            write(painter, 12, y + 18 * number, line, colours.muted, 12, room=end - 12)

    def _paint_row(self, painter: QPainter, margin: int, top: int, pips: str) -> None:
        colours, x, end = chrome(), margin + 42, self.width() - margin - 2
        paint(painter, [placed(self._token, (margin + 17, top + 21), 34)])
        tally = self._paint_tally(painter, end, top + 17)
        shade = colours.accent if self.active else colours.text
        after = write(painter, x, top + 17, self.figure.name, shade, bold=True, room=tally - x - 6)
        if self.peace or not self.figure.is_monster:
            words = self.status or self._kind
            write(painter, after + 6, top + 17, words, colours.muted, 12, room=tally - after - 12)
        self._paint_harm(painter, x, top + 35, end - 16, pips)

    def _place_hand(self) -> None:
        top = 20 if self.figure.is_monster else 23 if self._brief else 28
        self.hand.move(self.width() - (22 if self.figure.is_monster else 29), top)

    def _paint_tally(self, painter: QPainter, end: float, y: float) -> float:
        tally = "" if self.card.track else self.card.harm
        return write(painter, end, y, tally, chrome().text, bold=True, right=True)

    def _paint_harm(self, painter: QPainter, x: float, y: float, end: float, shade: str) -> None:
        """In one row: as many conditions as fit, and the pips in the room that is left."""
        card = self.card
        if card.conditions:
            room = end - x - (64 if card.track else 44 if card.full else 0)
            first, *more = card.conditions
            words = " · ".join(card.conditions)
            if _chip_width(words) > room and more:
                words = f"{first} · …"
            width = min(_chip_width(words), room)
            end -= width + 7
            _paint_chip(painter, end if card.full else x, y, words, width)
        self._paint_pips(painter, x, y, end, shade)

    def _paint_pips(self, painter: QPainter, x: float, y: float, end: float, shade: str) -> None:
        """A pip a point, or else a bar."""
        colours, card = chrome(), self.card
        if not card.full:
            return
        if card.track:
            paint_bare(painter, x, y, end - 4, card.track)
            return
        room, middle = end - x - 8, y - 4.5
        pitch = min(15, room / max(card.full, 1))
        if pitch < 8:
            painter.fillRect(QRectF(x, middle - 3, room, 6), colours.rule)
            painter.fillRect(
                QRectF(x, middle - 3, room * min(max(card.left / card.full, 0), 1), 6), shade
            )
            return
        for pip in range(card.full):
            filled = pip < card.left
            painter.setPen(QPen(QColor(shade if filled else colours.muted), 1.1))
            painter.setBrush(QColor(shade) if filled else Qt.BrushStyle.NoBrush)
            painter.drawEllipse(QPointF(x + pitch * (pip + 0.35), middle), pitch * 0.3, pitch * 0.3)


def whole_height(card: Card, ample: bool) -> int:
    track = _TRACK_ROW * len(track_rows(card.track, _LINE))
    harm = track + 3 if track else 22 * bool(card.full)
    return (
        54
        + harm
        + 22 * len(_condition_rows(card))
        + 19 * len(stat_rows(card.stats, _LINE))
        + 18 * len(_gear(card, ample))
    )


def _condition_rows(card: Card) -> list[list[str]]:
    return in_rows(card.conditions, _LINE, lambda words: _chip_width(words) + 4)


def _gear(card: Card, ample: bool) -> list[str]:
    """A dot stays with the word before it, so that no line begins with one."""
    return in_lines("\xa0· ".join(card.gear), _LINE, 3 if ample else 1)


def _chip_width(words: str) -> float:
    return QFontMetrics(font(11, BOLD)).horizontalAdvance(words) + 14


def _paint_chip(painter: QPainter, x: float, y: float, words: str, room: float) -> float:
    """Gives its width."""
    width, wash = min(_chip_width(words), room), QColor(chrome().danger)
    wash.setAlpha(44)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(wash)
    painter.drawRoundedRect(QRectF(x, y - 13, width, 18), 9, 9)
    write(painter, x + 7, y, words, chrome().danger, 11, bold=True, room=width - 12)
    return width
