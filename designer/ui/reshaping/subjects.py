"""The handles of each kind of thing, and what dragging one of them would make of it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Literal

from designer.drawing.scene import Item, Path, Point, Shape, faded, lines, polygons
from designer.drawing.things import thing_scene
from designer.editing import edges, things
from designer.editing.reshaping import shapes, slanted_doors
from designer.editing.reshaping.rooms import resize_room
from designer.editing.reshaping.things import Resizable, over, resize_thing
from designer.editing.selection import Selection
from designer.geometry.polygons import snapped
from designer.geometry.squaring import squares_estimated
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.grid import Box, Square
from designer.model.level import WORLD
from designer.model.limits import MAX_FOOTPRINT, MAX_ROOM_SIDE
from designer.model.things import Door
from designer.ui.canvas import Pointer
from designer.ui.desk import Desk, Reshaping
from designer.ui.tools import marks

_SIDES = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
_STAND_OFF = 14
"""Pixels by which a room's frame stands clear of the handles on its walls."""
_COUNTED_UP_TO = 3600
"""In a larger polygon, finding the squares that count would slow each frame."""


@dataclass(frozen=True)
class Handle:
    at: Point
    kind: Literal["frame", "corner", "wall"] = "frame"
    side: Square = (0, 0)
    """Of the frame: -1 for west or north, 1 for east or south."""
    index: int = 0
    """Of the corner, or of the corner at which the wall starts."""
    about: str = ""


@dataclass
class Draft:
    """What a drag has come to. With no `edit`, the `words` say why not."""

    items: Sequence[Item] = field(default_factory=list)
    words: str = ""
    edit: Reshaping | None = None
    counted: Path | None = None
    """Round the squares of a polygon that would count."""


class Subject:
    """Something that has handles."""

    name = "Resize"

    def __init__(self, desk: Desk) -> None:
        self.desk, self.level = desk, desk.level

    def handles(self, pixels: float) -> list[Handle]:
        raise NotImplementedError

    def aim(self, handle: Handle, step: Point, at: Pointer) -> object:
        """What a drag asks for, snapped, so that most frames need no new draft."""
        raise NotImplementedError

    def draft(self, handle: Handle, aim: object, pixels: float) -> Draft:
        raise NotImplementedError

    def guides(self, pixels: float) -> list[Item]:
        return []


class ThingSubject(Subject):
    def __init__(self, desk: Desk, thing: Resizable) -> None:
        super().__init__(desk)
        self._thing = thing

    def handles(self, pixels: float) -> list[Handle]:
        box = self._thing.box
        roomy = [box.width * pixels >= 44, box.height * pixels >= 44]
        return [h for h in _frame(box, 0) if all(h.side[n] or roomy[n] for n in (0, 1))]

    def aim(self, handle: Handle, step: Point, at: Pointer) -> object:
        return _dragged(self._thing.box, handle.side, step, 1, MAX_FOOTPRINT)

    def draft(self, handle: Handle, aim: object, pixels: float) -> Draft:
        assert isinstance(aim, Box)
        thing, chosen = over(self._thing, aim), self.desk.selection
        why = things.misfit(self.level, thing)
        frame = marks.tinted(marks.box_path(aim), pixels, marks.REFUSED if why else marks.ACCENT)
        items: list[Item] = [thing_scene(thing, self.desk.look), frame]
        if why:
            return Draft(items, why)
        return Draft(
            items, _size(aim), lambda d: (resize_thing(d, self.level.id, self._thing, aim), chosen)
        )


class DoorSubject(Subject):
    def __init__(self, desk: Desk, door: Door) -> None:
        super().__init__(desk)
        self._door = door

    def handles(self, pixels: float) -> list[Handle]:
        (start, end), (x, y) = self._door.ends, (1, 0) if self._door.side == "north" else (0, 1)
        return [Handle(start, side=(-x, -y)), Handle(end, side=(x, y))]

    def aim(self, handle: Handle, step: Point, at: Pointer) -> object:
        return _dragged(self._door.box, handle.side, step, 1, MAX_ROOM_SIDE)

    def draft(self, handle: Handle, aim: object, pixels: float) -> Draft:
        assert isinstance(aim, Box)
        door = self._door.but(at=aim[:2], width=max(aim.width, aim.height), recess=None)
        chosen = self.desk.selection

        def edit(dungeon: Dungeon) -> tuple[Dungeon, Selection]:
            return edges.set_span(dungeon, self.level.id, self._door, door.edges), chosen

        try:
            edges.site_on(self.level, door.edges)
        except Refusal as refusal:
            return Draft([marks.edge_marks(door.edges, marks.REFUSED)], str(refusal))
        items: list[Item] = [marks.edge_marks(door.edges), thing_scene(door, self.desk.look)]
        return Draft(items, f"{door.width} wide", edit)


class SlantedDoorSubject(DoorSubject):
    def handles(self, pixels: float) -> list[Handle]:
        (x0, y0), (x1, y1) = ends = self._door.ends
        side = (x1 > x0) - (x1 < x0), (y1 > y0) - (y1 < y0)
        return [Handle(end, side=side, index=n) for n, end in enumerate(ends)]

    def aim(self, handle: Handle, step: Point, at: Pointer) -> object:
        start, end = (complex(*p) for p in slanted_doors.line_for(self._door, 1, handle.index))
        more = round((complex(*step) / (end - start)).real)
        return max(1, min(MAX_ROOM_SIDE, slanted_doors.width_of(self._door) + more))

    def draft(self, handle: Handle, aim: object, pixels: float) -> Draft:
        assert isinstance(aim, int)
        line, chosen = slanted_doors.line_for(self._door, aim, handle.index), self.desk.selection

        def edit(dungeon: Dungeon) -> tuple[Dungeon, Selection]:
            return slanted_doors.set_line(dungeon, self.level.id, self._door, line), chosen

        return Draft([Shape(lines([line]), None, marks.ACCENT, 0.2, "round")], f"{aim} wide", edit)


class RoomSubject(Subject):
    name = "Resize room"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._shape = shapes.Shape(desk.level, desk.selection.squares)
        self._corners = self._shape.corners
        self._framed = bool(self._corners) and not self._shape.is_box
        """Whether its frame has handles apart from those on its walls."""

    def handles(self, pixels: float) -> list[Handle]:
        box, corners = self._shape.box, self._corners
        if not self._framed:
            about = "Drag to resize" + " · With Ctrl, only this point" * bool(corners)
            return _frame(box, 0, about)
        found = _frame(box, _STAND_OFF / pixels, "Drag to resize")
        for n, (a, b) in enumerate(zip(corners, [*corners[1:], corners[0]], strict=True)):
            about = "Drag the corner · Drop it on the next to remove it"
            found.append(Handle(a, "corner", index=n, about=about))
            if math.dist(a, b) * pixels >= 36:
                middle = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
                about = "Drag the wall · With Ctrl, pull out a new corner"
                found.append(Handle(middle, "wall", index=n, about=about))
        return found

    def guides(self, pixels: float) -> list[Item]:
        if self._shape.is_box:
            return []
        off, (left, top, right, bottom) = self._framed * _STAND_OFF / pixels, self._shape.box
        xs, ys = (left - off, right + off), (top - off, bottom + off)
        ring = [(xs[0], ys[0]), (xs[1], ys[0]), (xs[1], ys[1]), (xs[0], ys[1])]
        dash = (4 / pixels, 4 / pixels)
        return [Shape(polygons([ring]), None, marks.ACCENT, 1 / pixels, dash=dash)]

    def aim(self, handle: Handle, step: Point, at: Pointer) -> object:
        corners, (x, y) = list(self._corners), handle.at
        if handle.kind == "frame" and not (at.ctrl and corners and not self._framed):
            even = all(handle.side) and self._shape.is_cut
            return self._box(handle.side, step, even), even, at.shift
        point = snapped(x + step[0], y + step[1])
        if handle.at in corners:
            corners[corners.index(handle.at)] = point
        elif at.ctrl:
            corners.insert(_wall_at(corners, handle.at) + 1, point)
        else:
            corners = _pushed(corners, handle.index, step)
        return tuple(corners), False, at.shift

    def draft(self, handle: Handle, aim: object, pixels: float) -> Draft:
        assert isinstance(aim, tuple)
        wanted, even, alone = aim
        theme, boxed = self.desk.look.theme, isinstance(wanted, Box)
        try:
            plan = self._shape.fitted(wanted, evenly=even) if boxed else self._shape.redrawn(wanted)
        except Refusal as refusal:
            path = marks.box_path(wanted) if boxed else polygons([wanted])
            return Draft([marks.tinted(path, pixels, marks.REFUSED)], str(refusal))
        outline = polygons(plan.rings)
        items = [Shape(outline, faded(theme.floor, 0.55), theme.ink, theme.wall_width)]
        box = plan.polygon.box if plan.polygon else wanted
        small = box.width * box.height <= _COUNTED_UP_TO
        counted = squares_estimated(plan.polygon) if plan.polygon and small else set()
        edit = partial(resize_room, level_id=self.level.id, plan=plan, joined=not alone)
        return Draft(items, _size(box), edit, marks.outline(counted) if counted else None)

    def _box(self, side: Square, step: Point, even: bool) -> Box:
        """A corner keeps a circle round, and a regular polygon regular."""
        box = self._shape.box
        if even and box.width == box.height:
            out = (step[0] * side[0] + step[1] * side[1]) / 2
            step = round(out) * side[0], round(out) * side[1]
        return _dragged(box, side, step, min(2, box.width, box.height), MAX_ROOM_SIDE)


def _frame(box: Box, off: float, about: str = "") -> list[Handle]:
    x, y = box.centre
    across, down = box.width / 2 + off, box.height / 2 + off
    return [Handle((x + i * across, y + j * down), side=(i, j), about=about) for i, j in _SIDES]


def _dragged(box: Box, side: Square, step: Point, least: int, most: int) -> Box:
    sides = list(box)
    for n in (0, 1):
        if side[n]:
            length = box[n + 2] - box[n] + side[n] * round(step[n])
            length = max(least, min(most, length))
            sides[n + 2 * (side[n] > 0)] = box[n + 2 * (side[n] < 0)] + side[n] * length
    return Box(*sides).cropped(WORLD)


def _wall_at(corners: list[Point], middle: Point) -> int:
    walls = enumerate(zip(corners, [*corners[1:], corners[0]], strict=True))
    return next(n for n, (a, b) in walls if ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) == middle)


def _pushed(corners: list[Point], index: int, step: Point) -> list[Point]:
    """With one wall moved in or out. Its ends slide along the walls that they meet."""
    ring = [complex(*corner) for corner in corners]
    before, a, b, after = (ring[(index + n) % len(ring)] for n in (-1, 0, 1, 2))
    along = b - a
    across = ((complex(*step) / along).imag * 1j) * along
    if along.real and along.imag:
        shift = complex(round(2 * across.real) / 2, round(2 * across.imag) / 2)
    else:
        shift = complex(round(across.real), round(across.imag))
    moved = list(corners)
    for n, end, other in ((index, a, before), (index + 1, b, after)):
        lean = ((end - other) / along).imag
        slid = end + (end - other) * (shift / along).imag / lean if lean else end + shift
        moved[n % len(ring)] = round(2 * slid.real) / 2, round(2 * slid.imag) / 2
    return moved


def _size(box: Box) -> str:
    return f"{box.width} × {box.height}"
