"""One figure's card: its harm, its conditions, its stats, abilities and gear."""

import re
from dataclasses import replace
from typing import NamedTuple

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
from designer.drawing.scene import Stamp, placed
from designer.drawing.tokens import token_symbol
from designer.engine.core.figure import AT_PEACE, MONSTERS, Boxes, Card, Figure
from designer.engine.core.state import Table
from designer.engine.core.words import Phrase, Span, Written, phrase, plain
from designer.engine.unnumbered import name_of
from designer.ui.lettering import BOLD, Lettering, in_rows, write
from designer.ui.play.figure_status import player_of
from designer.ui.play.map.pieces import token_of
from designer.ui.play.panels.wound_track import paint_bare, paint_named, track_rows
from designer.ui.style import chrome, font, icon, set_icon
from designer.ui.widgets import as_tooltip, icon_button

_LINE = 202
"""The width of a line on a card, even beside a scroll bar."""
_LEFT, _BESIDE_TOKEN = 8, 40
_TRACK_ROW, _CHIP_ROW, _HARM_ROW = 17, 21, 20
ROW = 46
"""The height of a folded card, with a short name and no conditions."""


class _Text(NamedTuple):
    """A card's words, wrapped. None is ever cut short."""

    title: Lettering
    conditions: list[list[str]]
    details: list[Lettering]
    """Its stats, abilities and gear, which folding hides."""
    rule: list[Lettering]


class FigureCard(QWidget):
    """Where there is no room for every card to be whole, some are folded until they are clicked."""

    clicked = Signal(int)
    menu_wanted = Signal(int, QPoint)

    def __init__(self, table: Table, figure: Figure, theme: Theme, for_party: bool) -> None:
        super().__init__()
        self.for_party, self.name = for_party, name_of(figure) if for_party else figure.name
        self.figure, self.card, self.status, self.active = figure, Card(), "", False
        self.side, self.entry = figure.side, table.spawn(figure.id).entry
        self.peace = figure.peace
        """As they were when the card was made. Any may change in play."""
        self._kind, self._player = self.entry.name, player_of(table, figure)
        token = token_of(table, figure, portrait=True, numbered=not for_party)
        self._token = Stamp(token_symbol(token, theme), (-0.6, -0.6, 0.6, 0.6))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.hand = icon_button("mdi6.hand-back-right", "", side=22)
        self.hand.setParent(self)
        self.hand.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._by_hand: bool | None = None
        self.folded = False
        self.abilities = _abilities(table, figure)
        self.special_rule = ""
        """As prose. It is left empty while the players are looking."""
        self._shown_abilities: tuple[str, ...] = ()
        self._cached: tuple[object, _Text] | None = None
        self._state: object = None
        self._face: object = None
        """What it last showed. Most moves change few cards."""

    def show_hand(self, by_hand: bool) -> None:
        self.hand.setVisible(bool(self.figure.tiles) and not self.peace)
        if by_hand != self._by_hand:
            self._by_hand, name = by_hand, self.name
            now, other = ("hand", "computer") if by_hand else ("computer", "hand")
            set_icon(self.hand, "mdi6.hand-back-right" if by_hand else "mdi6.robot")
            self.hand.setToolTip(as_tooltip(f"{name} is played by {now}. Click to play by {other}"))
            self.hand.setAccessibleName(f"Play {name} by {other}")

    def show_state(self, card: Card, status: str, active: bool, secret: bool) -> None:
        """If `secret`, its abilities and gear are kept from the players."""
        if (state := (card, status, active, secret, self.special_rule)) == self._state:
            return
        self._state = state
        self.card = card = replace(card, gear=()) if secret else card
        self.status, self.active = status, active
        self._shown_abilities = abilities = () if secret else _unlisted(self.abilities, card)
        self.setAccessibleDescription(plain(self._rule_words()) if self.special_rule else "")
        harm = [card.harm.replace("/", "of")] if card.full else []
        self.setAccessibleName(", ".join([self.name, self._kind, *harm, *card.conditions]))
        stats = [f"{stat.name} {stat.value}" for stat in card.stats]
        facts = map(", ".join, (card.conditions, stats, abilities, card.gear))
        self.setToolTip(as_tooltip(". ".join(filter(None, facts))))

    def height_if(self, folded: bool) -> int:
        text = self._text
        prose = text.rule if folded else [*text.details, *text.rule]
        rows = _CHIP_ROW * len(text.conditions) + _TRACK_ROW * len(self._named_track(folded))
        return 8 + text.title.height + _HARM_ROW + rows + sum(part.height + 2 for part in prose)

    def fold(self, folded: bool) -> None:
        self.folded = folded
        self.setFixedHeight(self.height_if(folded))
        self._place_hand()
        if (face := (self._text, folded, self.figure.fallen)) != self._face:
            self._face = face
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(self.figure.id)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_wanted.emit(self.figure.id, event.globalPos())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_hand()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, text = chrome(), self._text
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colours.accent if self.active else colours.card))
            painter.setBrush(QColor(colours.accent_wash if self.active else colours.card))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            painter.setOpacity(0.5 if self.figure.fallen else 1)
            paint(painter, [placed([self._token], (_LEFT + 16, 23), 34)])
            text.title.draw(painter, _LEFT + _BESIDE_TOKEN, 5)
            if self.folded and text.details:
                icon("mdi6.chevron-down", "muted").paint(painter, self.width() - 23, 5, 16, 16)
            y = 4 + text.title.height + _HARM_ROW
            self._paint_harm(painter, y - 5)
            for boxes in self._named_track(self.folded):
                y += _TRACK_ROW
                paint_named(painter, _LEFT, y - 3, boxes)
            for conditions in text.conditions:
                y, x = y + _CHIP_ROW, float(_LEFT)
                for words in conditions:
                    x += _paint_chip(painter, x, y - 6, words) + 4
            for part in text.rule if self.folded else [*text.details, *text.rule]:
                part.draw(painter, _LEFT, y + 2)
                y += part.height + 2

    @property
    def _text(self) -> _Text:
        card, abilities = self.card, self._shown_abilities
        key = card, abilities, self.status, self.active, self.special_rule, chrome()
        if not self._cached or self._cached[0] != key:
            details = ((_stat_words(card), "muted"), (_dotted(abilities), "text"))
            text = _Text(
                Lettering(self._title_words(), _LINE - _BESIDE_TOKEN - 14, 13, "muted"),
                in_rows(card.conditions, _LINE, lambda words: _chip_width(words) + 4),
                [
                    Lettering(words, _LINE, 11, shade)
                    for words, shade in (*details, (_dotted(card.gear), "muted"))
                    if words
                ],
                [Lettering(self._rule_words(), _LINE, 12)] if self.special_rule else [],
            )
            self._cached = key, text
        return self._cached[1]

    def _title_words(self) -> Phrase:
        figure = self.figure
        name = Span(self.name, None if self.active else figure.shown_side, self.active)
        kind = "" if self._kind.casefold() in self.name.casefold() else self._kind
        words = " · ".join(filter(None, (self._player, self.status or kind)))
        return name, Span(f"  {words}".rstrip())

    def _rule_words(self) -> Phrase:
        label = Span("Special rule, not simulated: ", stressed=True)
        return phrase(label, Written(self.special_rule))

    def _named_track(self, folded: bool) -> list[list[Boxes]]:
        return [] if folded else track_rows(self.card.track, _LINE)

    def _place_hand(self) -> None:
        self.hand.move(self.width() - 26, self._text.title.height + 3)

    def _paint_harm(self, painter: QPainter, y: float) -> None:
        colours, card, x, end = chrome(), self.card, _LEFT + _BESIDE_TOKEN, self.width() - 28.0
        if self._named_track(self.folded):
            write(painter, x, y, card.harm, colours.text, 12)
            return
        if not card.track:
            end = write(painter, end, y, card.harm, colours.text, 12, bold=True, right=True)
        sides = {MONSTERS: colours.monster, AT_PEACE: colours.character}
        self._paint_pips(painter, x, y, end, sides.get(self.figure.shown_side, colours.hero))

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


def _abilities(table: Table, figure: Figure) -> tuple[str, ...]:
    """Spells are left to its gear, which knows which of them are spent."""
    summary = table.delve.rules.book.summary(table.spawn(figure.id).stats)
    return tuple(trait.name for trait in summary.traits if trait not in summary.spells)


def _unlisted(abilities: tuple[str, ...], card: Card) -> tuple[str, ...]:
    """A game may count a weapon as an ability, too."""
    return tuple(name for name in abilities if name not in card.gear)


def _stat_words(card: Card) -> Phrase:
    spans: list[Span] = []
    for name, _, value in card.stats:
        spans += Span(f"{name} ".replace(" ", "\xa0")), Span(f"{value}  ", face="bold")
    return tuple(spans)


def _dotted(things: tuple[str, ...]) -> Phrase:
    """A dot stays with the word before it, and a number with the word after."""
    words = re.sub(r"(\d) ", "\\1\xa0", "\xa0· ".join(things))
    return (Span(words),) if things else ()


def _chip_width(words: str) -> float:
    return QFontMetrics(font(11, BOLD)).horizontalAdvance(words) + 14


def _paint_chip(painter: QPainter, x: float, y: float, words: str) -> float:
    """Gives its width."""
    width, wash = _chip_width(words), QColor(chrome().danger)
    wash.setAlpha(44)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(wash)
    painter.drawRoundedRect(QRectF(x, y - 13, width, 18), 9, 9)
    write(painter, x + 7, y, words, chrome().danger, 11, bold=True)
    return width
