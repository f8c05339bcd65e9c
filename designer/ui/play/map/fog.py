"""Fog of war and torchlight: what the party sees, what it remembers, and what it never saw."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QRadialGradient, QRegion

from designer.engine.board.grid import Tile, level_of, square_at, tile_at
from designer.engine.core.state import Table
from designer.model.grid import Box, Square
from designer.model.level import Level
from designer.ui.canvas.camera import Camera

UNSEEN, REMEMBERED, DIM, LIT, TORCH_EDGE = "#111216", "#666A76", "#A5A9B6", "#FFFCF2", "#C9AE80"
_OVERFIEND_REMEMBERS, _OVERFIEND_VEIL = "#8F96AD", 160
"""The Overfiend has to read the whole map, so the fog is thinner."""
_DOTS, _MOST_DOTS = 10, 400_000
"""Pixels of the masks to a square, and to a view."""
_RIM, _WALL = 0.66, 0.14
"""How far light spills over rock, to show its hatching, and on to a wall with floor behind it."""
_SMOOTH = Qt.TransformationMode.SmoothTransformation
_Run = tuple[int, int, int]
"""A row, its first column, and the one after its last."""


class Lighting(NamedTuple):
    """One level's squares, as the party now makes them out."""

    level_index: int = 0
    seen: frozenset[Tile] = frozenset()
    """On any level. There may be a great many, so only those in view are looked up."""
    sight: frozenset[Square] = frozenset()
    torchlit: frozenset[Square] = frozenset()
    dim: frozenset[Square] = frozenset()
    torch: Square | None = None

    @staticmethod
    def of(table: Table, level_index: int) -> "Lighting":
        def here(tiles: set[Tile]) -> frozenset[Square]:
            return _squares(frozenset(tiles), level_index)

        sight = in_sight(table) if table.heroes else set(table.known.seen)
        dark = {tile for tile in sight if table.heroes and not table.board.is_lit(tile)}
        torchlit = dark.intersection(table.glow()) if dark else set()
        bearer = torch_bearer(table)
        torch = square_at(bearer) if bearer and level_of(bearer) == level_index else None
        return Lighting(
            level_index,
            frozenset(table.known.seen),
            here(sight),
            here(torchlit),
            here(dark - torchlit),
            torch,
        )

    def seen_in(self, box: Box) -> frozenset[Square]:
        if box.width * box.height < len(self.seen):
            return frozenset(s for s in box.squares() if tile_at(self.level_index, s) in self.seen)
        here = (square_at(tile) for tile in self.seen if level_of(tile) == self.level_index)
        return frozenset(filter(box.holds, here))


@lru_cache(maxsize=16)
def _squares(tiles: frozenset[Tile], level_index: int) -> frozenset[Square]:
    """Both windows want the same ones, and many a move changes none."""
    return frozenset(square_at(tile) for tile in tiles if level_of(tile) == level_index)


def in_sight(table: Table) -> set[Tile]:
    return set().union(*(table.sight(hero) for hero in table.heroes)) & table.known.seen


def torch_bearer(table: Table) -> Tile | None:
    bearer = table.light_bearer
    return bearer.tile if table.light and bearer else None


class Fog:
    """Two masks over the squares in view: one tints the map, and one hides it."""

    def __init__(self, lighting: Lighting, level: Level, for_party: bool) -> None:
        self.lighting, self.level, self.for_party = lighting, level, for_party
        self._box: Box | None = None
        self._masks: list[QImage] = []
        self._inked = Box(0, 0, 0, 0)

    @property
    def legend(self) -> list[tuple[str, str]]:
        """The name of each shade. Those of torchlight and gloom are there only when it has any."""
        theirs, lighting = self.for_party, self.lighting
        return [
            (LIT, "In sight"),
            *[(TORCH_EDGE, "Torchlit")] * bool(lighting.torchlit),
            *[(DIM, "In the dark")] * bool(lighting.dim),
            (REMEMBERED if theirs else _OVERFIEND_REMEMBERS, "Remembered"),
            (UNSEEN if theirs else "#3F4350", "Unseen"),
        ]

    def hides_as_much_as(self, other: "Fog") -> bool:
        """Whether it could stand in for the other, and give nothing away."""
        mine, theirs = self.lighting, other.lighting
        alike = (self.for_party, mine.level_index) == (other.for_party, theirs.level_index)
        return alike and mine.seen <= theirs.seen

    def paint(self, painter: QPainter, camera: Camera) -> None:
        view, box = camera.view, self._box
        if box is None or box.joined(view) != box or box.width > 3 * view.width + 12:
            box = self._box = view.grown(3 + view.width // 10)
            self._masks = self._draw(box)
        target = QRectF(*(QPointF(*camera.to_widget(*xy)) for xy in (box[:2], box[2:])))
        modes = QPainter.CompositionMode
        painter.save()
        if self.for_party:
            # Stretching the masks is slow, and far from all that has been seen they are plain.
            ends = (camera.to_widget(*xy) for xy in (self._inked[:2], self._inked[2:]))
            inked = QRectF(*(QPointF(*end) for end in ends)).toAlignedRect()
            painter.setClipRegion(QRegion(target.toAlignedRect()).subtracted(inked))
            painter.fillRect(target.toAlignedRect(), UNSEEN)
            painter.setClipRect(inked)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setCompositionMode(modes.CompositionMode_Multiply)
        painter.drawImage(target, self._masks[0])
        painter.setCompositionMode(modes.CompositionMode_SourceOver)
        painter.drawImage(target, self._masks[1])
        painter.restore()

    def _draw(self, box: Box) -> list[QImage]:
        dots = min(_DOTS, math.sqrt(_MOST_DOTS / (box.width * box.height)))
        lighting, near = self.lighting, box.grown(1)
        remembered = QColor(REMEMBERED if self.for_party else _OVERFIEND_REMEMBERS)
        hidden = QColor(UNSEEN)
        hidden.setAlpha(255 if self.for_party else _OVERFIEND_VEIL)
        lit = [
            (lighting.dim, QBrush(QColor(DIM))),
            (lighting.torchlit, self._torchlight()),
            (lighting.sight - lighting.dim - lighting.torchlit, QBrush(QColor(LIT))),
        ]
        seen = lighting.seen_in(near)
        self._inked = Box.around(seen).grown(2) if seen else Box(0, 0, 0, 0)
        known = [(seen, QBrush(Qt.GlobalColor.transparent))]
        return [self._mask(box, dots, remembered, lit), self._mask(box, dots, hidden, known)]

    def _mask(
        self, box: Box, dots: float, rest: QColor, parts: list[tuple[frozenset[Square], QBrush]]
    ) -> QImage:
        width, height = math.ceil(box.width * dots), math.ceil(box.height * dots)
        mask = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
        mask.fill(rest)
        near = box.grown(1)
        inked = [(runs_of(filter(near.holds, squares)), brush) for squares, brush in parts]
        with QPainter(mask) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            painter.scale(width / box.width, height / box.height)
            painter.translate(-box.left, -box.top)
            if dots > 3:
                painter.setPen(Qt.PenStyle.NoPen)
                for runs, brush in inked:
                    painter.setBrush(brush)
                    for run in runs:
                        painter.drawRoundedRect(_frame(run, _RIM), 0.8, 0.8)
                # The rim is for rock. It must not eat into the floor next door.
                every = [run for runs, _ in inked for run in runs]
                ring = {
                    (x, y + j) for y, a, b in every for j in (-1, 0, 1) for x in range(a - 1, b + 1)
                }
                ring = ring.difference(*(squares for squares, _ in parts))
                _fill(painter, runs_of(filter(self.level.is_floor, ring)), 0, rest)
            for rim in (_WALL, 0):
                for runs, brush in inked:
                    _fill(painter, runs, rim, brush)
        if dots <= 3:
            return mask
        # Shrinking and stretching it feathers the edges.
        small = mask.scaled(width // 3, height // 3, mode=_SMOOTH)
        return small.scaled(width, height, mode=_SMOOTH)

    def _torchlight(self) -> QBrush:
        torch, squares = self.lighting.torch, self.lighting.torchlit
        if torch is None or not squares:
            return QBrush(QColor(TORCH_EDGE))
        reach = max(math.dist(torch, square) for square in squares) + 1
        gradient = QRadialGradient(torch[0] + 0.5, torch[1] + 0.5, max(reach, 4))
        gradient.setColorAt(0.3, QColor(LIT))
        gradient.setColorAt(1, QColor(TORCH_EDGE))
        return QBrush(gradient)


def runs_of(squares: Iterable[Square]) -> list[_Run]:
    """Squares side by side are far quicker to paint as one."""
    runs: list[_Run] = []
    for y, x in sorted((y, x) for x, y in squares):
        if runs and runs[-1][2] == x and runs[-1][0] == y:
            runs[-1] = y, runs[-1][1], x + 1
        else:
            runs.append((y, x, x + 1))
    return runs


def _frame(run: _Run, rim: float) -> QRectF:
    y, left, right = run
    return QRectF(left - rim, y - rim, right - left + 2 * rim, 1 + 2 * rim)


def _fill(painter: QPainter, runs: list[_Run], rim: float, ink: QBrush | QColor) -> None:
    for run in runs:
        painter.fillRect(_frame(run, rim), ink)
