"""The panels round the map: the party along the foot, and whose turn it is, with the dice."""

import math
from dataclasses import replace

from PySide6.QtCore import QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QWidget

from designer.drawing.icons import icon_path
from designer.drawing.qt_painter import paint
from designer.drawing.scene import Shape, placed
from designer.drawing.tokens import Token
from designer.engine.core.figure import Card
from designer.engine.core.words import Line, Span, plain
from designer.rulebook.dice import Roll
from designer.ui.players_screen import ink
from designer.ui.players_screen.dice import paint_asked, paint_roll
from designer.ui.players_screen.ink import Passage, capitals, plate, sans, say, serif
from designer.ui.players_screen.news import Asked, News, Portrait

SIDE_WIDTH, FOOT_HEIGHT = 440, 176
"""On a screen of 1920×1080. Panels are drawn in those units, and scaled."""
_BANNER, _PURSE, _GAP = 290, 64, 14
_TALLEST_ROLL = 400
_HEART, _HALE, _HURT = "#E8503C", "#58B879", "#E5AC45"
_MOST_HEARTS, _MOST_CARDS, _MOST_IN_ORDER, _ORDER = 10, 14, 7, 70


class Panel(QWidget):
    """It is painted again only when its own part of the news changes."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.news, self.scale = News(), 1.0
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def tell(self, news: News) -> None:
        self.update(self.stale(news))
        self.news = news

    def stale(self, news: News) -> QRegion:
        """What this news would change."""
        raise NotImplementedError

    def draw(self, painter: QPainter, width: float, height: float, stale: QRegion) -> None:
        raise NotImplementedError

    def pixels_of(self, box: QRectF) -> QRect:
        box = box.adjusted(-3, -3, 3, 3)
        return QRectF(box.topLeft() * self.scale, box.size() * self.scale).toAlignedRect()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), ink.PANEL)
            hints = QPainter.RenderHint
            painter.setRenderHints(hints.Antialiasing | hints.SmoothPixmapTransform)
            painter.scale(self.scale, self.scale)
            self.draw(
                painter, self.width() / self.scale, self.height() / self.scale, event.region()
            )


class PartyStrip(Panel):
    def stale(self, news: News) -> QRegion:
        before, after = self._cards(self.news), self._cards(news)
        boxes = (
            box
            for box, hero in (*before, *after)
            if ((box, hero) in before) != ((box, hero) in after)
        )
        return sum((QRegion(self.pixels_of(box)) for box in boxes), QRegion())

    def draw(self, painter: QPainter, width: float, height: float, stale: QRegion) -> None:
        painter.fillRect(QRectF(0, 0, width, 2), ink.RULE)
        for box, hero in self._cards(self.news):
            if stale.intersects(self.pixels_of(box)):
                fill, rim = (ink.GOLD_WASH, ink.GOLD) if hero.acting else (ink.CARD, "")
                plate(painter, box, fill, 20, rim)
                (_paint_wide if box.width() > 280 else _paint_narrow)(painter, hero, box)

    def _cards(self, news: News) -> list[tuple[QRectF, Portrait]]:
        party, width, height = news.party, self.width() / self.scale, self.height() / self.scale
        if len(party) > _MOST_CARDS:
            at = next((place for place, hero in enumerate(party) if hero.acting), 0)
            party = party[at - at % _MOST_CARDS :][:_MOST_CARDS]
        pitch = min((width - _GAP) / max(len(party), 1), 560)
        left = (width - pitch * len(party) + _GAP) / 2
        first = QRectF(left, _GAP + 2, pitch - _GAP, height - 2 * _GAP - 2)
        return [(first.translated(place * pitch, 0), hero) for place, hero in enumerate(party)]


class TurnPanel(Panel):
    def stale(self, news: News) -> QRegion:
        both, stale = (self.news, news), QRegion()
        banner = QRegion(self._banner)
        actors = (n.actor and (n.actor.name, n.actor.token) for n in both)
        if len(set(actors)) > 1 or len({(n.heading, n.fighting, n.doing) for n in both}) > 1:
            stale += banner
        before, after = (replace(n, party=(), actor=None, heading="", doing="") for n in both)
        return stale if before == after else stale + QRegion(self.rect()).subtracted(banner)

    @property
    def _banner(self) -> QRect:
        return QRect(0, 0, self.width(), math.ceil(_BANNER * self.scale))

    def draw(self, painter: QPainter, width: float, height: float, stale: QRegion) -> None:
        if stale.intersects(self._banner):
            self._paint_banner(painter, width)
        if not stale.subtracted(self._banner).isEmpty():
            self._paint_tray(painter, width, height)
        painter.fillRect(QRectF(0, 0, 2, height), ink.RULE)

    def _paint_tray(self, painter: QPainter, width: float, height: float) -> None:
        tray = QRectF(22, _BANNER + 14, width - 44, height - _BANNER - _PURSE - 20)
        if self.news.order:
            _paint_order(painter, self.news.order, QRectF(14, _BANNER, width - 28, _ORDER))
            tray.setTop(tray.top() + _ORDER)
        if self.news.happened:
            size = 34 if len(plain(self.news.happened)) < 48 else 26
            words = Passage(self.news.happened, tray.width() - 28, size, ink.GOLD, "centre")
            box = QRectF(tray.topLeft(), QSizeF(tray.width(), words.height + 20))
            plate(painter, box, ink.CARD, 20)
            words.draw(painter, box.left() + 14, box.top() + 8)
            tray.setTop(box.bottom() + 12)
        if self.news.asked:
            tray.setTop(_paint_asking(painter, self.news.asked, tray) + 14)
            _paint_rolls(painter, self.news.rolls, tray, small=True)
        elif self.news.rolls:
            _paint_rolls(painter, self.news.rolls, tray, small=tray.height() < _TALLEST_ROLL)
        else:
            dice = Shape(icon_path("mdi6.dice-multiple"), ink.CARD)
            paint(painter, [placed([dice], tray.center().toTuple(), 170)])
        if self.news.gold:
            purse = QRectF(22, height - _PURSE, width - 44, _PURSE - 10)
            say(painter, purse, f"{self.news.gold:,} gold", serif(38, True), ink.GOLD, "centre")

    def _paint_banner(self, painter: QPainter, width: float) -> None:
        news, actor = self.news, self.news.actor
        glow = QLinearGradient(0, 0, 0, _BANNER)
        glow.setColorAt(0, QColor("#6B2119" if news.fighting else "#23405E"))
        glow.setColorAt(1, QColor(ink.PANEL))
        painter.fillRect(QRectF(0, 0, width, _BANNER), glow)
        say(painter, QRectF(16, 14, width - 32, 44), news.heading, capitals(27), ink.TEXT, "centre")
        if actor:
            ink.paint_token(painter, actor.token, QPointF(width / 2, 142), 160)
            words = actor.name + news.doing
            say(
                painter, QRectF(16, 226, width - 32, 60), words, serif(50, True), ink.GOLD, "centre"
            )


def _paint_order(painter: QPainter, order: tuple[tuple[Token, bool], ...], box: QRectF) -> None:
    """From left to right. Whoever acts has a gold ring, and those who have gone are faint."""
    now = next((place for place, (_, acting) in enumerate(order) if acting), 0)
    first = max(min(now - 1, len(order) - _MOST_IN_ORDER), 0)
    shown, pitch = order[first : first + _MOST_IN_ORDER], box.width() / _MOST_IN_ORDER
    for place, (token, acting) in enumerate(shown):
        middle = box.center() + QPointF(pitch * (place - (len(shown) - 1) / 2), 0)
        if acting:
            ring = QRectF(middle.x() - 31, middle.y() - 31, 62, 62)
            plate(painter, ring, ink.GOLD, 31)
        painter.setOpacity(0.3 if first + place < now else 1)
        ink.paint_token(painter, token, middle, 56)
        painter.setOpacity(1)


def _paint_asking(painter: QPainter, asked: Asked, tray: QRectF) -> float:
    """At the top of the tray. Returns where it ends."""
    x, y, width = tray.left() + 16, tray.top() + 8, tray.width() - 32
    die = f"{asked.count} Fudge dice" if asked.signs else f"{asked.count}D{asked.sides}"
    die = die.removeprefix("1") if asked.count == 1 else die
    words = Passage([Span(f"{die} {asked.why}")], width, 30, ink.TEXT, "centre")
    box = QRectF(tray.left(), tray.top(), tray.width(), words.height + 192)
    plate(painter, box, ink.GOLD_WASH, 20, ink.GOLD)
    say(
        painter, QRectF(x, y, width, 60), f"{asked.who}, roll!", serif(52, True), ink.TEXT, "centre"
    )
    words.draw(painter, x, y + 60)
    paint_asked(painter, asked, QRectF(x, y + 68 + words.height, width, 100))
    return box.bottom()


def _paint_rolls(
    painter: QPainter, rolls: tuple[Line, ...], tray: QRectF, small: bool = False
) -> None:
    """The latest is large, unless all are `small`. Earlier ones follow while there is room."""
    top = tray.top()
    for place, line in enumerate(rolls, small):
        assert line.roll
        size, width = (25 if place else 33), tray.width() - 28
        words = Passage(line.words, width, size, ink.TEXT, "centre")
        opposed = isinstance(line.against, Roll)
        die = 46 if place else 104 if opposed else 140
        versus = 0 if line.against is None or (place and opposed) else 40
        dice = die + versus + die * (opposed and not place)
        shade = ink.MUTED if line.failed else ink.GOLD
        large = 25 if place else 52 if len(line.verdict) < 15 else 34
        verdict = Passage([Span(line.verdict, stressed=True)], width, large, shade, "centre")
        height = words.height + dice + 34 + (verdict.height + 8) * bool(line.verdict)
        if place and top + height > tray.bottom():
            break
        plate(painter, QRectF(tray.left(), top, tray.width(), height), ink.CARD, 20)
        x, y = tray.left() + 14, top + 10
        words.draw(painter, x, y)
        y += words.height + 8
        if isinstance(line.against, Roll) and place:
            paint_roll(painter, line.roll, QRectF(x, y, width / 2 - 10, die))
            paint_roll(painter, line.against, QRectF(x + width / 2 + 10, y, width / 2 - 10, die))
        else:
            paint_roll(painter, line.roll, QRectF(x, y, width, die))
            if versus:
                against = "against" if opposed else f"against {line.against}".replace("-", "−")
                between = QRectF(x, y + die + 2, width, versus)
                say(painter, between, against, serif(size - 3), ink.MUTED, "centre")
            if isinstance(line.against, Roll):
                paint_roll(painter, line.against, QRectF(x, y + die + versus, width, die))
        verdict.draw(painter, x, y + dice + 10)
        top += height + 12


def _paint_wide(painter: QPainter, hero: Portrait, box: QRectF) -> None:
    side = min(box.height() - 14, box.width() * 0.34)
    _paint_face(painter, hero, QPointF(box.left() + 10 + side / 2, box.center().y()), side)
    x, top = box.left() + side + 22, box.top()
    width = box.right() - x - 16
    state = hero.status or " · ".join(hero.card.conditions)
    tally = "" if hero.card.states else hero.card.harm
    state = state or (hero.card.harm if hero.card.states else "")
    colour = ink.MUTED if hero.down else ink.TEXT
    name = QRectF(x, top + 8, width, 52)
    if hero.player:
        painter.setFont(sans(26))
        taken = min(painter.fontMetrics().horizontalAdvance(hero.player) + 2, width * 0.45)
        corner = name.adjusted(width - taken, 8, 0, 0)
        say(painter, corner, hero.player, sans(26), ink.GOLD, "right")
        name.setWidth(width - taken - 10)
    say(painter, name, hero.name, serif(42, bold=True), colour)
    _paint_health(painter, hero.card, QRectF(x, top + 62, width, 36))
    foot = QRectF(x, top + 102, width, 32)
    troubled = hero.down or hero.card.conditions
    say(painter, foot, state or tally, sans(26), ink.DANGER if troubled else ink.MUTED)


def _paint_narrow(painter: QPainter, hero: Portrait, box: QRectF) -> None:
    inner = box.adjusted(10, 0, -10, 0)
    _paint_face(painter, hero, QPointF(box.center().x(), box.top() + 42), 76)
    name = QRectF(inner.left(), box.top() + 80, inner.width(), 32)
    say(painter, name, hero.name, serif(28, bold=True), ink.TEXT, "centre")
    foot = name.translated(0, 32).adjusted(0, 0, 0, -8)
    if hero.status:
        say(painter, foot, hero.status, sans(20), ink.DANGER, "centre")
    else:
        _paint_bar(painter, hero.card, foot)


def _paint_face(painter: QPainter, hero: Portrait, middle: QPointF, side: float) -> None:
    painter.setOpacity(0.35 if hero.down else 1)
    ink.paint_token(painter, hero.token, middle, side)
    painter.setOpacity(1)


def _paint_health(painter: QPainter, card: Card, box: QRectF) -> None:
    """A heart for each point, or else a bar."""
    if not 0 < card.full <= _MOST_HEARTS:
        _paint_bar(painter, card, box)
        return
    pitch, heart = min(box.width() / card.full, 42), icon_path("mdi6.heart")
    for point in range(card.full):
        shape = Shape(heart, _HEART if point < card.left else "#4A4D58")
        at = box.left() + pitch * (point + 0.46), box.center().y()
        paint(painter, [placed([shape], at, pitch * 0.9)])


def _paint_bar(painter: QPainter, card: Card, box: QRectF) -> None:
    if not card.full:
        return
    bar, share = box.adjusted(0, 5, 0, -5), min(max(card.left / card.full, 0), 1)
    plate(painter, bar, "#4A4D58", bar.height() / 2)
    if share:
        bar.setWidth(max(bar.width() * share, bar.height()))
        colour = _HALE if share > 0.67 else _HURT if share > 0.34 else _HEART
        plate(painter, bar, colour, bar.height() / 2)
