"""The handles of whatever is selected, and the drag of one of them."""

import math
from collections.abc import Callable

from designer.drawing.scene import Item, Path, Shape, disc, rectangle
from designer.editing.reshaping.shapes import is_one_room
from designer.editing.reshaping.things import Resizable
from designer.model.things import Door, Room
from designer.ui.canvas import Canvas, Pointer
from designer.ui.desk import Desk
from designer.ui.reshaping.subjects import (
    DoorSubject,
    Draft,
    Handle,
    RoomSubject,
    SlantedDoorSubject,
    Subject,
    ThingSubject,
)
from designer.ui.tools import marks
from designer.ui.tools.rehearsal import Rehearsal

_REACH, _SLIP = 7, 4
"""In pixels: how near the pointer must be to a handle, and how far a click may slip."""
_SMALLEST = 6
"""With fewer pixels a square than this, there are no handles."""


class Handles:
    def __init__(self, desk: Desk, canvas: Canvas, kinds: Callable[[], tuple[type, ...]]) -> None:
        """`kinds` gives the things that have handles under the tool in hand."""
        self._desk, self._canvas, self._kinds = desk, canvas, kinds
        self._state: tuple[object, ...] = ()
        self._found: Subject | None = None
        self._held: tuple[Handle, Pointer] | None = None
        self._aim: object = None
        self._draft: Draft | None = None
        self._rehearsal = Rehearsal(desk, canvas)
        self.hovered: Handle | None = None

    @property
    def is_held(self) -> bool:
        return self._held is not None

    @property
    def is_dragged(self) -> bool:
        return self._draft is not None

    def hover(self, at: Pointer | None) -> None:
        subject, pixels = self._subject(), self._canvas.square
        self.hovered = None
        if at and subject:
            near = ((math.dist((at.x, at.y), h.at), h) for h in subject.handles(pixels))
            distance, handle = min(near, key=lambda pair: pair[0])
            reach = _REACH / pixels if isinstance(subject, RoomSubject) else 0.3
            self.hovered = handle if distance <= min(_REACH / pixels, reach) else None

    def press(self, at: Pointer) -> bool:
        """Whether it took hold of one."""
        self.hover(at)
        self._held = (self.hovered, at) if self.hovered else None
        return self.is_held

    def drag(self, at: Pointer) -> None:
        subject, pixels = self._subject(), self._canvas.square
        if not (self._held and subject):
            return
        handle, start = self._held
        step = at.x - start.x, at.y - start.y
        if self._draft is None and math.hypot(*step) * pixels < _SLIP:
            return
        if (aim := subject.aim(handle, step, at)) != self._aim:
            self._aim, self._draft = aim, subject.draft(handle, aim, pixels)
            if self._draft.edit:
                self._rehearsal.want(aim, self._draft.edit)
            else:
                self._rehearsal.stop()

    def release(self, at: Pointer) -> bool:
        """Whether it was a drag, and no mere click."""
        self.drag(at)
        draft, subject, held, aim = self._draft, self._subject(), self._held, self._aim
        rehearsed = self._rehearsal.outcome(aim)
        self.cancel()
        if not (draft and subject and held):
            return False
        if not draft.edit:
            self._desk.refused.emit(draft.words)
        elif aim != subject.aim(held[0], (0, 0), at):
            self._desk.reshape(subject.name, rehearsed or draft.edit)
        return True

    def cancel(self) -> None:
        self._held = self._aim = self._draft = None
        self._rehearsal.stop()

    def readout(self) -> str:
        if self._draft:
            return self._rehearsal.refusal or self._draft.words
        return self.hovered.about if self.hovered else ""

    def overlay(self) -> list[Item]:
        subject, pixels = self._subject(), self._canvas.square
        if self._draft:
            counted = self._draft.counted and (self._rehearsal.floor or self._draft.counted)
            tint = [marks.tinted(counted, pixels)] if counted else []
            return [*self._draft.items, *tint, *self._rehearsal.items]
        if subject is None:
            return []
        knobs = [_knob(h, pixels, lit=h == self.hovered) for h in subject.handles(pixels)]
        return [*subject.guides(pixels), *knobs]

    def _subject(self) -> Subject | None:
        desk = self._desk
        if self._canvas.square < _SMALLEST or not self._kinds() or len(desk.selection.ids) != 1:
            return None
        state = (desk.selection, self._kinds(), id(desk.level), desk.level)
        if state != self._state:
            self._state, self._found = state, self._new_subject()
        return self._found

    def _new_subject(self) -> Subject | None:
        desk = self._desk
        thing = next(iter(desk.things), None)
        if not isinstance(thing, self._kinds()):
            return None
        if isinstance(thing, Room):
            return RoomSubject(desk) if is_one_room(desk.level, desk.selection) else None
        if desk.selection.squares:
            return None
        if isinstance(thing, Door):
            return (SlantedDoorSubject if thing.slant else DoorSubject)(desk, thing)
        return ThingSubject(desk, thing) if isinstance(thing, Resizable) else None


def _knob(handle: Handle, pixels: float, *, lit: bool) -> Shape:
    """Square on the frame, round on a corner, and smaller in the middle of a wall."""
    side = min((9 if lit else 7) / pixels, 0.6)
    path: Path = rectangle(*handle.at, side, side)
    if handle.kind != "frame":
        path = disc(*handle.at, side * (0.62 if handle.kind == "corner" else 0.45))
    return Shape(path, marks.ACCENT if lit else "#FFFFFF", marks.ACCENT, 1.5 / pixels)
