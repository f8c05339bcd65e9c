"""What is visible on each page of a Dungeon Scrawl file, measured in squares."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from designer.drawing.scene import Point
from designer.formats.importers.scrawl.file import (
    UNMOVED,
    Geometry,
    Node,
    OldScrawl,
    Scrawl,
    StoredAsset,
    Transform,
)
from designer.formats.reading import Json, faults_at
from designer.model.errors import BadFile
from designer.model.limits import MAX_COORDINATE, MAX_LEVELS, MAX_THINGS

MAX_CORNERS = 100_000
MAX_LENGTH = 200_000
"""Of all the lines together, in squares."""

_MAX_NODES = 3 * MAX_THINGS
_HAIR = 0.003
"""Corners are written a hair off the true ones, so that shapes which touch stay apart."""


@dataclass
class Drawing:
    """A layer, a door or a flight of stairs."""

    name: str
    polygons: list[list[list[Point]]] = field(default_factory=list)
    lines: list[list[Point]] = field(default_factory=list)


class Picture(NamedTuple):
    name: str
    corners: list[Point]
    """Clockwise from its own top left, however it is turned."""
    data: str


@dataclass
class Page:
    name: str = ""
    grid: str = "square"
    layers: list[Drawing] = field(default_factory=list)
    fittings: list[Drawing] = field(default_factory=list)
    texts: list[tuple[Point, str]] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)


class Pages:
    """Reads either format, and keeps count of its limits."""

    def __init__(self, data: Json, file: object) -> None:
        self._file, self._corners, self._length = file, 0, 0.0
        self._met: set[str] = set()
        self.pages: list[Page] = []
        self.hidden: list[str] = []
        self.unread: list[str] = []
        if any(key.lower() == "layercontroller" for key in data):
            self._read_old(OldScrawl.model_validate(data))
        else:
            self._read(Scrawl.model_validate(data))

    def _read_old(self, scrawl: OldScrawl) -> None:
        page, scale = Page(), 1 / scrawl.layercontroller.config.gridcellsize
        self.pages.append(page)
        for number, layer in enumerate(scrawl.layercontroller.layers):
            name, steps = layer.name or f"Layer {number}", layer.shape.shapememory
            if not layer.visible:
                self.hidden.append(name)
            elif layer.type not in (0, 1):
                self.unread.append(name)
            elif steps:
                place, step = f"layer “{name}”", layer.shape.currentshapeindex
                if step >= len(steps):
                    raise BadFile(self._file, "its current shape is missing", place)
                page.layers.append(drawing := Drawing(name))
                self._draw(drawing, {"polygons": steps[step]}, (scale, 0, 0, scale, 0, 0), place)

    def _read(self, scrawl: Scrawl) -> None:
        document = scrawl.state.document
        if len(document.nodes) > _MAX_NODES:
            raise BadFile(self._file, f"a map may have at most {_MAX_NODES:,} parts")
        waiting = [document.documentnodeid]
        while waiting:
            node = self._node(scrawl, waiting.pop())
            if node and node.type == "PAGE":
                if len(self.pages) == MAX_LEVELS:
                    raise BadFile(self._file, f"a map may have at most {MAX_LEVELS} pages")
                self.pages.append(page := Page(node.name, node.grid.type.lower()))
                self._read_page(scrawl, node, page)
            elif node:
                waiting += reversed(node.children)

    def _read_page(self, scrawl: Scrawl, top: Node, page: Page) -> None:
        scale = 1 / top.grid.celldiameter
        waiting: list[tuple[str, Transform, Drawing | None]]
        waiting = [(key, (scale, 0, 0, scale, 0, 0), None) for key in reversed(top.children)]
        while waiting:
            key, outer, drawing = waiting.pop()
            if not (node := self._node(scrawl, key)):
                continue
            transform = _combined(outer, node.transform)
            place = f"“{drawing.name if drawing else node.name or key}”"
            if node.type == "DUNGEON_ASSET":
                page.fittings.append(drawing := Drawing(node.name))
            elif node.type == "TEMPLATE" or (node.geometryid and not drawing):
                page.layers.append(drawing := Drawing(node.name))
            elif node.type == "TEXT":
                page.texts.append((self._point((0, 0), transform, place), node.content))
            elif node.type == "ASSET":
                stored = scrawl.data.assets.get(node.assetid, {})
                page.pictures.append(self._picture(node, stored, transform, 1 / scale, place))
            if node.geometryid and drawing:
                if node.geometryid not in scrawl.data.geometry:
                    raise BadFile(self._file, "its shape is missing from the file", place)
                self._draw(drawing, scrawl.data.geometry[node.geometryid], transform, place)
            waiting += [(child, transform, drawing) for child in reversed(node.children)]

    def _node(self, scrawl: Scrawl, key: str) -> Node | None:
        """`None` if it is hidden."""
        nodes, place = scrawl.state.document.nodes, f"nodes.{key}"
        if key not in nodes:
            raise BadFile(self._file, "is missing", place)
        if key in self._met:
            raise BadFile(self._file, "it is inside itself, or in two places at once", place)
        self._met.add(key)
        with faults_at(self._file, place):
            node = Node.model_validate(nodes[key])
        if not node.visible and node.type in _CONTENT:
            self.hidden.append(node.name or node.content or "unnamed")
        return node if node.visible else None

    def _draw(self, drawing: Drawing, raw: object, transform: Transform, place: str) -> None:
        self._corners += sum(_corners_in(raw))
        if self._corners > MAX_CORNERS:
            raise BadFile(self._file, f"a map may have at most {MAX_CORNERS:,} corners")
        with faults_at(self._file, place):
            geometry = Geometry.model_validate(raw)

        def run(points: list[Point]) -> list[Point]:
            placed = [self._point(point, transform, place) for point in points]
            self._length += sum(math.dist(a, b) for a, b in pairwise(placed))
            if self._length > MAX_LENGTH:
                raise BadFile(self._file, f"its walls run for more than {MAX_LENGTH:,} squares")
            return placed

        drawing.polygons += [list(map(run, rings)) for rings in geometry.polygons]
        drawing.lines += [run(line) for line in geometry.polylines if len(line) > 1]

    def _picture(
        self, node: Node, raw: object, transform: Transform, cell: float, place: str
    ) -> Picture:
        with faults_at(self._file, place):
            stored = StoredAsset.model_validate(raw)
        size, scale = stored.asset.dimensions, stored.asset.scale
        width, height = (size[0] * scale[0], size[1] * scale[1]) if size else (cell, cell)
        corners = ((0, 0), (width, 0), (width, height), (0, height))
        placed = [self._point(corner, transform, place) for corner in corners]
        return Picture(node.name or stored.asset.name, placed, stored.data)

    def _point(self, point: Point, transform: Transform, place: str) -> Point:
        x, y = _moved(point, transform)
        if not (abs(x) < MAX_COORDINATE and abs(y) < MAX_COORDINATE):
            cause = f"it lies more than {MAX_COORDINATE:,} squares from the middle of the map"
            raise BadFile(self._file, cause, place)
        return _snapped(x), _snapped(y)


_CONTENT = ("PAGE", "TEMPLATE", "GEOMETRY", "IMAGES", "DUNGEON_ASSET", "ASSET", "TEXT")
"""The other kinds of node are only styling."""


def _corners_in(geometry: object) -> Iterator[int]:
    """Counted before the geometry is checked, which takes far longer. An empty part counts."""
    runs = list(geometry.values()) if isinstance(geometry, dict) else []
    for run in runs:
        if isinstance(run, list) and run and isinstance(run[0], list):
            if run[0] and not isinstance(run[0][0], list):
                yield len(run)
            else:
                runs += run
        elif isinstance(run, list):
            yield len(run) or 1


def _moved(point: Point, transform: Transform) -> Point:
    (x, y), (a, b, c, d, right, down) = point, transform
    return a * x + c * y + right, b * x + d * y + down


def _combined(outer: Transform, inner: Transform) -> Transform:
    if inner == UNMOVED:
        return outer
    turn: Transform = (*outer[:4], 0, 0)
    return *_moved(inner[:2], turn), *_moved(inner[2:4], turn), *_moved(inner[4:], outer)


def _snapped(place: float) -> float:
    quarter = round(place * 4) / 4
    return quarter if abs(place - quarter) < _HAIR else place
