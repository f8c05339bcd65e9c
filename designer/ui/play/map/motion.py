"""Brief animation: tokens slide along their paths, lunge as they strike, and show their harm."""

import math
import time
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from designer.content.themes import WHITE
from designer.drawing.scene import Item, Point, Shape, Text, disc, faded
from designer.engine.board.grid import Tile, distance, level_of, square_at
from designer.engine.core.figure import Card, Figure
from designer.engine.core.log import LogEntry, Moved
from designer.engine.core.state import Table
from designer.engine.witness import perceived
from designer.ui.play.map.fog import in_sight

_HURT, _MENDED, _MISSED = "#C8321F", "#1E7F45", "#55585F"
_LUNGE, _FLOAT, _BETWEEN_BLOWS = 0.22, 0.95, 0.25
"""Seconds."""
_MOST_EVENTS = 400


class _Slide(NamedTuple):
    start: float
    length: float
    tiles: Sequence[Tile]


class _Lunge(NamedTuple):
    start: float
    figure: int
    towards: Tile


class Flash(NamedTuple):
    start: float
    figure: Figure
    text: str
    colour: str


class Motion:
    """Only the picture is late. The game has always moved on, and can be answered at once."""

    def __init__(self) -> None:
        self.clock = time.monotonic
        self.flashes: list[Flash] = []
        self._slides: dict[int, _Slide] = {}
        self._lunges: list[_Lunge] = []
        self._left: dict[int, int] = {}
        self._told = 0
        self._end = 0.0

    @property
    def busy(self) -> bool:
        return self.clock() < self._end

    def catch_up(
        self, table: Table, cards: dict[int, Card], pace: int, for_party: bool = False
    ) -> None:
        """Animate what has happened since it was last called. With no pace, skip it."""
        rewound = len(table.log) < self._told
        events, self._told = table.log[self._told :], len(table.log)
        health = {figure_id: card.left for figure_id, card in cards.items()}
        before, self._left = self._left, health
        now = self.clock()
        if rewound or not pace or len(events) > _MOST_EVENTS:
            self.flashes, self._slides, self._lunges, self._end = [], {}, [], 0
            return
        if for_party:
            events = list(_as_witnessed(table, events))
        if not events:
            return
        self.flashes = [flash for flash in self.flashes if now < flash.start + _FLOAT]
        arrived = self._slide(events, now, min(pace / 1000 * 0.9, 0.8))
        struck = self._strike(table, events, arrived, min(_BETWEEN_BLOWS, pace / 2000))
        for figure_id, left in health.items():
            change, figure = left - before.get(figure_id, left), table.figures[figure_id]
            start, missed = struck.get(figure_id, (arrived, False))
            if change:
                text, colour = (f"+{change}", _MENDED) if change > 0 else (f"−{-change}", _HURT)
                wound = cards[figure_id].harm_at(left)
                self.flashes.append(Flash(start, figure, wound or text, colour))
            elif missed:
                self.flashes.append(Flash(start, figure, "Miss", _MISSED))
        ends = (flash.start + _FLOAT for flash in self.flashes)
        self._end = max(arrived, *ends, *(lunge.start + _LUNGE for lunge in self._lunges), now)

    def place(self, figure: Figure) -> tuple[Tile, Point]:
        """The tile that a token is passing, and where its north-west corner is."""
        now, slide = self.clock(), self._slides.get(figure.id)
        if slide and now < slide.start + slide.length:
            part = (now - slide.start) / slide.length
            step, rest = divmod(part * part * (3 - 2 * part) * (len(slide.tiles) - 1), 1)
            here, there = slide.tiles[int(step)], slide.tiles[int(step) + 1]
            if level_of(here) == level_of(there):
                return (there if rest > 0.5 else here), _between(here, there, rest)
            return here, square_at(here)
        for lunge in self._lunges:
            if lunge.figure == figure.id and 0 <= (part := (now - lunge.start) / _LUNGE) < 1:
                lean = (
                    0.35 * math.sin(math.pi * part) / max(distance(figure.tile, lunge.towards), 1)
                )
                return figure.tile, _between(figure.tile, lunge.towards, lean)
        return figure.tile, square_at(figure.tile)

    def lingers(self, figure: Figure) -> bool:
        """Whether a fallen figure's token stays up, for the blow that felled it to be seen."""
        now = self.clock()
        return any(f.figure.id == figure.id and now < f.start + _FLOAT / 2 for f in self.flashes)

    def drawn(self, flash: Flash) -> Iterator[Item]:
        part = (self.clock() - flash.start) / _FLOAT
        if 0 <= part < 1:
            (x, y), (width, height) = self.place(flash.figure)[1], flash.figure.size
            x, y, strength = x + width / 2, y + height / 2, min(1, 3 * (1 - part))
            if flash.colour != _MISSED and part < 0.4:
                ring = disc(x, y, max(width, height) / 2 + part * 0.7)
                yield Shape(ring, None, faded(flash.colour, 1 - part / 0.4), 0.1)
            at, size = (x, y - height / 2 - 0.5 * part), 0.55 if flash.colour == _MISSED else 0.85
            colour, halo = faded(flash.colour, strength), faded(WHITE, strength)
            yield Text(flash.text, at, size, colour, "bold", halo)

    def _slide(self, events: Sequence[LogEntry], now: float, longest: float) -> float:
        """Gives the time at which the last token arrives."""
        tracks: dict[int, list[Tile]] = {}
        for event in events:
            if isinstance(event, Moved):
                tracks.setdefault(event.figure, [event.start]).extend(event.path)
        if not tracks:
            return now
        steps = max(sum(min(distance(*p), 4) for p in pairwise(t)) for t in tracks.values())
        length = min(longest, 0.12 + 0.07 * steps)
        self._slides |= {f: _Slide(now, length, t) for f, t in tracks.items() if len(t) > 1}
        return now + length

    def _strike(
        self, table: Table, events: Sequence[LogEntry], start: float, gap: float
    ) -> dict[int, tuple[float, bool]]:
        """In any game, a blow is a line with a roll that names one figure and then its foe.

        Gives when each figure was last struck at, and whether that missed.
        """
        struck, self._lunges = {}, []
        for line in filter(None, (event.line(table) for event in events)):
            pair = [table.figures[span.figure] for span in line.words if span.figure]
            if line.roll and not line.private and len(pair) == 2 and pair[0].side != pair[1].side:
                when = start + gap * min(len(self._lunges), 6)
                self._lunges.append(_Lunge(when, pair[0].id, pair[1].tile))
                struck[pair[1].id] = when + _LUNGE / 2, line.failed
        return struck


def _as_witnessed(table: Table, events: Sequence[LogEntry]) -> Iterator[LogEntry]:
    """A monster's move begins where it came into sight for good, and so takes no telling time."""
    sight: set[Tile] | None = None
    for event in events:
        if not (isinstance(event, Moved) and table.figures[event.figure].is_monster):
            yield event
        elif perceived(table, table.figures[event.figure]):
            sight = in_sight(table) if sight is None else sight
            tiles = list(takewhile(sight.__contains__, reversed([event.start, *event.path])))[::-1]
            if tiles:
                yield Moved(event.figure, tiles[0], tiles[1:], "")


def _between(here: Tile, there: Tile, part: float) -> Point:
    (x, y), (to_x, to_y) = square_at(here), square_at(there)
    return x + (to_x - x) * part, y + (to_y - y) * part
