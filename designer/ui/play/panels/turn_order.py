"""The order of initiative, in a line over the map."""

from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from designer.engine.core.figure import Figure
from designer.engine.core.state import Table
from designer.engine.core.words import Phrase, Span, plain
from designer.engine.unnumbered import name_of
from designer.engine.witness import turn_order, whose_go
from designer.ui.lettering import Lettering

_MARGIN, _MOST = 16, 16


class TurnOrder(QWidget):
    """Whoever acts is in the accent colour, and those who have had their go are grey."""

    def __init__(self) -> None:
        super().__init__()
        self.words: Phrase = ()
        self.hide()

    def show_order(self, table: Table | None, actor: Figure | None, for_party: bool) -> None:
        order = turn_order(table, for_party) if table else []
        # It stays between rounds, or the map would jump at each roll for initiative.
        waits = bool(self.words and table and table.in_fight and not for_party)
        going = whose_go(table, order, actor) if table else None
        words = _worded(order, going, for_party) if order or waits else ()
        if words == self.words:
            return
        self.words = words
        self.setAccessibleName(plain(self.words))
        self.setVisible(bool(self.words))
        self._fit()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._lettering().draw(painter, _MARGIN, 0)

    def _fit(self) -> None:
        self.setFixedHeight(self._lettering().height + 7)

    def _lettering(self) -> Lettering:
        return Lettering(self.words, max(self.width(), 300) - 2 * _MARGIN, 13, "muted")


def _worded(order: list[Figure], actor: Figure | None, for_party: bool) -> Phrase:
    now = order.index(actor) if actor and actor in order else 0
    first = max(min(now, len(order) - _MOST), 0)
    spans = [Span("Order:  " if order else "Order: to be rolled")]
    for place, figure in enumerate(order[first : first + _MOST], first):
        name = (name_of(figure) if for_party else figure.name).replace(" ", "\xa0")
        side = figure.side if place >= now else None
        spans += [Span("\xa0 ›  ")] * (place > first)
        spans.append(Span(name, stressed=True) if figure is actor else Span(name, side))
    if (more := len(order) - first - _MOST) > 0:
        spans.append(Span(f", and {more:,} more"))
    return tuple(spans)
