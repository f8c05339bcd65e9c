"""The slide that ends a delve: the ending, over each hero and their best moment."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from designer.drawing.figures.render import full_length
from designer.drawing.qt_painter import paint
from designer.drawing.tokens import Token
from designer.engine.chronicle import adventure_of
from designer.engine.core.state import Table
from designer.engine.core.words import Span
from designer.engine.epilogue import epilogue
from designer.engine.rules.goal import Outcome
from designer.model.party import Tribute
from designer.ui.play.endings import ending_of
from designer.ui.play.map.pieces import token_of
from designer.ui.players_screen import ink
from designer.ui.players_screen.ink import Passage, say, serif
from designer.ui.players_screen.slides import Slide, Words, torchlight

_BAND, _FIGURE, _WIDEST = 470, 250, 400
_MOST = 10
"""More heroes than this would be too small to read."""


@dataclass(frozen=True)
class Finale(Slide):
    ending: Words
    heroes: Sequence[tuple[Token, Tribute]]

    def paint(self, painter: QPainter, box: QRectF) -> None:
        torchlight(painter, box)
        self.ending.paint_sheet(painter, box.adjusted(60, 36, -60, -_BAND - 16))
        heroes = self.heroes[:_MOST]
        width = min(_WIDEST, (box.width() - 60) / len(heroes))
        for place, (token, tribute) in enumerate(heroes):
            left = box.center().x() + (place - len(heroes) / 2) * width
            _hero(
                painter, QRectF(left + 10, box.bottom() - _BAND, width - 20, _BAND), token, tribute
            )


def ending_slide(table: Table, outcome: Outcome) -> Slide:
    words = Words(
        outcome.title, "\n\n".join([ending_of(table, outcome), *epilogue(table, outcome)])
    )
    if table.delve.room:
        return words
    tokens = (token_of(table, hero, portrait=True) for hero in table.party)
    return Finale(words, list(zip(tokens, adventure_of(table, outcome).heroes, strict=True)))


def _hero(painter: QPainter, box: QRectF, token: Token, tribute: Tribute) -> None:
    looks, middle = token.appearance, (box.center().x(), box.top() + _FIGURE / 2)
    if looks.picture or looks.icon:
        ink.paint_token(painter, token, QPointF(*middle), min(box.width(), _FIGURE))
    else:
        paint(painter, [full_length(looks.recipe).fitted(middle, box.width(), _FIGURE, stand=True)])
    line, size = QRectF(box.left(), box.top() + _FIGURE + 6, box.width(), 56), box.width() / 9
    say(painter, line, tribute.hero.billing, serif(min(44, size * 1.3), True), ink.GOLD, "centre")
    words = Passage([Span(tribute.words)], box.width(), min(30, size), ink.TEXT, "centre")
    words.draw(painter, box.left(), line.bottom() + 2)
