"""The map as cached pictures: panning only copies pixels, and an edit redraws only itself."""

import time
from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from designer.drawing.changes import changed_boxes
from designer.drawing.qt_painter import paint, qt_colour, start_painting
from designer.model.grid import Box, Square
from designer.ui.canvas.camera import Camera
from designer.ui.canvas.sheet import Sheet

_CACHE_BYTES = 96 * 2**20
_TILE_PIXELS = 320
_LONGEST_SPAN = 32
_LARGEST_PATCH = 600
_MOST_PATCHES = 6
_MOST_CHANGES = 50
"""With this many chunks changed, it is quicker to start again."""


@dataclass
class _Tile:
    image: QImage
    stale: bool = False


class Tiles:
    """Square tiles at one zoom. Those of the zoom before stand in until the new ones are drawn."""

    def __init__(self, sheet: Sheet, camera: Camera) -> None:
        self.sheet = sheet
        self._camera = camera
        self._pixels, self._span = 0.0, 1
        self._tiles: OrderedDict[Square, _Tile] = OrderedDict()
        self._stand_ins: list[tuple[Box, QImage]] = []
        self._bare: QImage | None = None
        self._patches: list[Box] = []
        self.drawn = 0
        """It changes whenever a tile in view does."""
        self.patching = True
        """Whether a small change is drawn at once. If not, `work` draws its tiles one by one."""

    def show(self, sheet: Sheet) -> bool:
        """Whether the tiles so far could be kept."""
        before, self.sheet = self.sheet, sheet
        boxes = changed_boxes(before.level, sheet.level)
        changes = list(islice(boxes, _MOST_CHANGES)) if sheet.matches(before) else None
        if changes is None or len(changes) == _MOST_CHANGES:
            self._tiles.clear()
            self.drawn += 1
            self._stand_ins, self._patches, self._bare = [], [], None
            return False
        for box in changes:
            near = [patch for patch in self._patches if patch.meets(box)]
            if _size(whole := Box.over([box, *near])) <= _LARGEST_PATCH:
                self._patches = [*(p for p in self._patches if p not in near), whole]
            else:
                self._patches.append(box)
        return True

    def work(self, seconds: float, *, ahead: bool = False) -> bool:
        """Draw missing tiles, from the middle out, until the time is up. Say if any were drawn.

        With `ahead`, go on to the ring just outside the view, ready for a pan.
        """
        self._follow_zoom()
        deadline, view = time.perf_counter() + seconds, self._camera.view
        self._mend(view)
        wanted = list(self._unready(view))
        if not wanted:
            self._stand_ins = []
            if ahead:
                wanted = list(self._unready(view.grown(self._span)))
        x, y = (middle / self._span - 0.5 for middle in view.centre)
        wanted.sort(key=lambda k: (k not in self._tiles, (k[0] - x) ** 2 + (k[1] - y) ** 2))
        for key in wanted:
            self._draw(key)
            if time.perf_counter() >= deadline:
                break
        return bool(wanted)

    @property
    def ready(self) -> bool:
        """Whether all that is in view is drawn as it now is."""
        self._follow_zoom()
        return not (self._patches or any(self._unready(self._camera.view)))

    def paint(self, painter: QPainter) -> None:
        """With a painter that works in real pixels."""
        self._follow_zoom()
        view = self._camera.view
        keys = list(self._keys(view))
        if missing := [self._area(key) for key in keys if key not in self._tiles]:
            gap = Box.over(missing)
            painter.drawImage(self._frame(gap), self.sheet.rough(gap))
            for area, image in self._stand_ins:
                if area.meets(gap):
                    painter.drawImage(self._frame(area), image)
        side, left, top = round(self._span * self._pixels), self._camera.left, self._camera.top
        for key in keys:
            if tile := self._tiles.get(key):
                self._tiles.move_to_end(key)
                painter.drawImage(key[0] * side - left, key[1] * side - top, tile.image)

    def _follow_zoom(self) -> None:
        if self._camera.pixels == self._pixels:
            return
        drawn = [(self._area(key), tile.image) for key, tile in self._tiles.items()]
        near = [pair for pair in (*self._stand_ins, *drawn) if pair[0].meets(self._camera.view)]
        self._stand_ins = near[-300:]
        self._tiles.clear()
        self._pixels, self._span, self._bare = self._camera.pixels, _LONGEST_SPAN, None
        while self._span > 2 and self._span * self._pixels > _TILE_PIXELS:
            self._span //= 2

    def _mend(self, view: Box) -> None:
        """Redraw small edits in place, from one scene each. Bigger ones go a tile at a time."""
        patches, self._patches = self._patches, []
        # Far out, the edge of a square falls inside a pixel, and a patch would leave a seam.
        quick = self.patching and len(patches) <= _MOST_PATCHES and self._pixels % 1 == 0
        for patch in patches:
            keys = [key for key in self._keys(patch) if key in self._tiles]
            if keys and quick and patch.meets(view) and _size(patch) <= _LARGEST_PATCH:
                picture, self.drawn = self._picture(patch), self.drawn + 1
                for key in keys:
                    corner = (a - b for a, b in zip(patch[:2], self._area(key)[:2], strict=True))
                    with QPainter(self._tiles[key].image) as painter:
                        painter.drawImage(QPointF(*corner) * self._pixels, picture)
            else:
                for key in keys:
                    self._tiles[key].stale = True

    def _draw(self, key: Square) -> None:
        area, side = self._area(key), round(self._span * self._pixels)
        bare = self.sheet.is_bare(area)
        self.drawn += area.meets(self._camera.view)
        if bare and self._bare is not None:
            image = QImage(self._bare)  # Qt shares the pixels until one of them is painted on.
        else:
            image = self._picture(area)
            if bare:
                self._bare = QImage(image)
        self._tiles[key] = _Tile(image)
        while len(self._tiles) * side * side * 4 > _CACHE_BYTES:
            self._tiles.popitem(last=False)

    def _picture(self, area: Box) -> QImage:
        width, height = round(area.width * self._pixels), round(area.height * self._pixels)
        image = QImage(width, height, QImage.Format.Format_RGB32)
        image.fill(qt_colour(self.sheet.look.theme.paper))
        with start_painting(image, area[:2], self._pixels) as painter:
            paint(painter, self.sheet.scene(area, self._pixels, self._camera.ratio))
        return image

    def _unready(self, box: Box) -> Iterator[Square]:
        return (key for key in self._keys(box) if key not in self._tiles or self._tiles[key].stale)

    def _keys(self, box: Box) -> Iterator[Square]:
        span = self._span
        return Box(*(v // span for v in box[:2]), *(-(-v // span) for v in box[2:])).squares()

    def _area(self, key: Square) -> Box:
        return Box.at((key[0] * self._span, key[1] * self._span), (self._span, self._span))

    def _frame(self, area: Box) -> QRectF:
        x, y, width, height = (v * self._pixels for v in (*area[:2], area.width, area.height))
        return QRectF(x - self._camera.left, y - self._camera.top, width, height)


def _size(box: Box) -> int:
    return box.width * box.height
