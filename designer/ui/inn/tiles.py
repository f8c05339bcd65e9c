"""The inn's cards: one for a member of the party, and one for something on offer."""

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from designer.drawing.icons import icon_path
from designer.drawing.scene import Item, Shape, placed, rounded
from designer.rulebook.inn import Offer
from designer.rulebook.rulebook import Stat
from designer.ui.inn.visit import Visit
from designer.ui.inspector.item_signs import item_sign, named_sign
from designer.ui.lettering import in_lines, stat_rows, write, write_stats
from designer.ui.style import chrome, icon
from designer.ui.widgets import as_tooltip, finish_typing, symbol_pixmap

_ROW, _MOST_LINES = 16, 4
_FACE, _TEXT = 38, 56
"""The side of a card's picture, and where its words start."""


class _Card(QAbstractButton):
    def __init__(self, height: int) -> None:
        super().__init__()
        self.lit = False
        self._face = QPixmap()
        self.setFixedHeight(height)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.pressed.connect(finish_typing)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = chrome()
        edge = colours.accent if self.lit else colours.faint if self.underMouse() else colours.rule
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setPen(QColor(colours.text if self.hasFocus() else edge))
            painter.setBrush(QColor(colours.accent_wash if self.lit else colours.card))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            self.paint_inside(painter)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """Take the height that its words need at this width."""
        raise NotImplementedError

    def paint_inside(self, painter: QPainter) -> None:
        raise NotImplementedError

    def ends(self, painter: QPainter, y: int, aside: str, shade: str, size: int = 12) -> float:
        """Writes at the right end of a line, and gives the room that is left on it."""
        x = write(
            painter, self.width() - 10, y, aside, shade, size, bold=True, right=True, room=130
        )
        return x - _TEXT - 8

    def stats(self, painter: QPainter, y: int, stats: tuple[Stat, ...]) -> None:
        """In as many rows as the card has room for."""
        room = self.width() - _TEXT - 8
        for line, some in zip(range(y, self.height(), _ROW), stat_rows(stats, room), strict=False):
            write_stats(painter, _TEXT, line, some, room)


class MemberCard(_Card):
    def __init__(self) -> None:
        super().__init__(68)
        self._name = self._kind = self._gold = self._warning = ""
        self._stats: tuple[Stat, ...] = ()
        self._dead = False

    def show_member(self, visit: Visit, index: int, stats: tuple[Stat, ...]) -> None:
        inn, member = visit.inn, visit.party.members[index]
        entry, faults = inn.entry(member), [] if member.dead else inn.faults(visit.party, index)
        self._face, self.lit, self._dead = (
            visit.face(entry, _FACE, member),
            index == visit.chosen,
            member.dead,
        )
        self._name = member.name
        self._kind = " · ".join(filter(None, (entry.name, member.player.strip())))
        self._gold = f"{member.gold:,} gold" if member.gold or member.role == "hero" else ""
        self._warning = "Dead" if member.dead else "Needs a look" if faults else ""
        self._stats = stats
        self.setAccessibleName(", ".join(filter(None, (member.name, entry.name, self._warning))))
        self.setToolTip(as_tooltip(" ".join(faults)))
        self._fit()
        self.update()

    def _fit(self) -> None:
        rows = len(stat_rows(self._stats, self.width() - _TEXT - 8))
        self.setFixedHeight(52 + _ROW * max(rows, 1))

    def paint_inside(self, painter: QPainter) -> None:
        colours = chrome()
        painter.setOpacity(0.35 if self._dead else 1)
        painter.drawPixmap(QPoint(9, 14), self._face)
        self.stats(painter, 57, self._stats)
        painter.setOpacity(1)
        room, shade = self.ends(painter, 22, self._gold, colours.accent), colours.text
        write(painter, _TEXT, 22, self._name, shade, 14, bold=True, room=room)
        room = self.ends(painter, 39, self._warning, colours.danger, 11)
        write(painter, _TEXT, 39, self._kind, colours.muted, 12, room=room)


class OfferCard(_Card):
    """One that cannot be had is dimmed, but can still be pressed to hear why."""

    offer: Offer

    def __init__(self) -> None:
        super().__init__(70)
        # It is as tall as the tallest in its row.
        self.setMaximumHeight(38 + _ROW * _MOST_LINES)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._about = ""
        self._stats: tuple[Stat, ...] = ()

    def show_offer(self, visit: Visit, offer: Offer) -> None:
        self.offer, self.lit, self._stats = offer, bool(offer.held), ()
        entry, game, more = offer.entry, visit.inn.catalogue, []
        self._about = offer.about
        if entry and entry.role != "item":
            summary = game.rules.summary(game.entry_stats(entry))
            self._face, self._stats = visit.face(entry, _FACE), summary.stats
            self._about = " · ".join(trait.name for trait in summary.traits) or offer.about
            more = [f"{stat.name} {stat.value}." for stat in summary.stats]
            more += [f"{trait.name}: {trait.meaning}." for trait in summary.traits]
        elif entry:
            self._face = symbol_pixmap(item_sign(entry, visit.pictures), _FACE)
        else:
            sign = named_sign(offer.picture) if offer.picture else _sign(offer.icon)
            self._face = symbol_pixmap(sign, _FACE)
        self.setAccessibleName(offer.name)
        words = " ".join(filter(None, (offer.why_not, offer.about, *more)))
        self.setAccessibleDescription(f"{offer.price} {words}".strip())
        self.setToolTip(as_tooltip(words))
        self._fit()
        self.update()

    def _lines(self) -> list[str]:
        most = 1 if self._stats else _MOST_LINES
        return in_lines(self._about[:400], self.width() - _TEXT - 8, most)

    def _fit(self) -> None:
        stats = stat_rows(self._stats, self.width() - _TEXT - 8)
        lines = 1 + len(stats) if stats else len(self._lines())
        self.setMinimumHeight(38 + _ROW * max(2, min(lines, _MOST_LINES)))

    def paint_inside(self, painter: QPainter) -> None:
        colours, offer = chrome(), self.offer
        painter.setOpacity(0.6 if offer.why_not else 1)
        painter.drawPixmap(QPoint(9, 15), self._face)
        shade = colours.muted if offer.why_not else colours.text
        painter.setOpacity(1)
        count = f" × {offer.held}" if offer.held > 1 else ""
        room = self.ends(painter, 22, offer.price, shade if offer.why_not else colours.accent)
        write(painter, _TEXT, 22, offer.name + count, shade, bold=True, room=room)
        if offer.held:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.accent_fill))
            painter.drawEllipse(QRect(33, 40, 17, 17))
            icon("mdi6.check-bold", "on_accent").paint(painter, QRect(35, 42, 13, 13))
        room = self.width() - _TEXT - 8
        for index, line in enumerate(self._lines()):
            write(painter, _TEXT, 40 + _ROW * index, line, colours.muted, 12, room=room)
        self.stats(painter, 57, self._stats)


def _sign(name: str) -> list[Item]:
    colours = chrome()
    disc = Shape(rounded(0, 0, 0.94, 0.94, 0.47), fill=colours.window)
    return [disc, placed([Shape(icon_path(name), fill=colours.accent)], (0, 0), 0.6)]
