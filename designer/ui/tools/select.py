"""Selecting and moving."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from designer.drawing.level_scene import level_scene
from designer.drawing.look import Look
from designer.drawing.scene import Group, Item, placed
from designer.drawing.things import thing_scene
from designer.editing import things
from designer.editing.clip import Clip, Motion
from designer.editing.reshaping.courses import Course
from designer.editing.reshaping.moving import corridor_at, longest_leg, shift_corridor, shifted_leg
from designer.editing.selection import Selection
from designer.geometry.regions import region_at
from designer.model.events import Event
from designer.model.grid import Box, Square
from designer.model.things import Door, Monster, Prop, Room, Stairs
from designer.ui.canvas import Canvas, Pointer
from designer.ui.canvas.canvas import ARROWS
from designer.ui.desk import Desk, Reshaping
from designer.ui.tools import marks
from designer.ui.tools.picking import pick, things_under
from designer.ui.tools.rehearsal import Rehearsal
from designer.ui.tools.tool import Tool

_DRAWN_IN_FULL = 2500
"""A clip of more squares than this is carried as a bare outline."""


def carried(clip: Clip, tool: Tool) -> list[Item]:
    """A clip as it looks while it follows the pointer."""
    look = Look.of(clip.source.but(theme=tool.desk.dungeon.theme))
    frame = marks.tinted(marks.floor_outline(clip.level, clip.terrain.keys()), tool.canvas.square)
    if not clip.terrain:
        return [thing_scene(thing, look) for thing in clip.things[:300]]
    if len(clip.terrain) > _DRAWN_IN_FULL:
        return [frame]
    area = clip.box.grown(2)
    return [Group([level_scene(clip.level, area, look)], clip=marks.box_path(area)), frame]


class SelectTool(Tool):
    name, icon, shortcut = "Select", "mdi6.cursor-default-outline", "V"
    hint = "Click, Shift-click or drag a box · Drag to move: corridors follow, unless Shift is held"
    mirrors = False

    def __init__(self, desk: Desk, canvas: Canvas) -> None:
        super().__init__(desk, canvas)
        self._moving = self._twice = False
        self._was_selected = False
        self._pin: Room | None = None
        self._carried: list[Item] | None = None
        self._corridor: Course | None = None
        self._rehearsal = Rehearsal(desk, canvas)

    def resizes(self) -> tuple[type, ...]:
        return Room, Door, Prop, Stairs, Monster, Event

    def press(self, at: Pointer) -> None:
        super().press(at)
        self._twice = False
        under, selection = things_under(self.level, at), self.desk.selection
        adding = at.shift or at.ctrl
        self._was_selected = any(thing.id in selection.ids for thing in under)
        self._pin = under[0] if under and isinstance(under[0], Room) and not adding else None
        self._carried = None
        if under and not adding and not self._was_selected:
            self.desk.select(Selection.of(self.level, under[0]))
        self._moving = at.square in selection.squares or (bool(under) and not adding)
        self._corridor = corridor_at(self.level, self.desk.selection, at.square)

    def drag(self, at: Pointer) -> None:
        super().drag(at)
        step = _step(self.start, at) if self.start and self._moving else (0, 0)
        if self.start and any(step) and not (self._pin and self._pin_spot(self._pin, step)):
            self._rehearsal.want((step, at.shift), self._move(self.start, at))
        else:
            self._rehearsal.stop()

    def cancel(self) -> None:
        super().cancel()
        self._rehearsal.stop()

    def readout(self) -> str:
        return self._rehearsal.refusal

    def grab(self, at: Pointer) -> None:
        """Start moving the selection, for another tool."""
        super().press(at)
        self._moving, self._was_selected, self._pin, self._carried = True, False, None, None

    def double_click(self, at: Pointer) -> None:
        self.press(at)
        self._twice = True

    def finish(self, start: Pointer, end: Pointer) -> None:
        step, adding = _step(start, end), end.shift or end.ctrl
        rehearsed = self._rehearsal.outcome((step, end.shift))
        self._rehearsal.stop()
        if not any(step) and self._twice and self._moving:
            self.desk.typing_wanted.emit()
        elif not any(step) and (self._moving or start.square == end.square):
            self._click(start, adding)
        elif self._pin and (spot := self._pin_spot(self._pin, step)):
            moved = [self._pin.but(at=spot)]
            self.desk.edit("Move number", lambda d: things.revise(d, self.level.id, moved))
        elif self._corridor and not end.shift:
            self.desk.reshape("Move corridor", rehearsed or self._move(start, end))
        elif self._moving:
            self.desk.move("Move", Motion(shift=step), joined=not end.shift, edit=rehearsed)
        else:
            boxed = Selection.within(self.level, Box.around([start.square, end.square]))
            self.desk.select(self.desk.selection.joined(boxed) if adding else boxed)

    def key(self, event: QKeyEvent) -> bool:
        level, selection = self.level, self.desk.selection
        if event.key() not in ARROWS or not selection or self.start:
            return False
        step = ARROWS[event.key()]
        joined = not event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        square = longest_leg(level, selection, step) if joined and not selection.ids else None
        if square and (course := corridor_at(level, selection, square)):
            self.desk.reshape(
                "Move corridor", lambda d: shift_corridor(d, level.id, course, square, step)
            )
        else:
            self.desk.move("Move", Motion(shift=step), joined=joined)
        return True

    def preview(self) -> Sequence[Item]:
        if not self.start or not self.at:
            return ()
        step = _step(self.start, self.at)
        if not self._moving:
            if self.start.square == self.at.square:
                return ()
            box = Box.around([self.start.square, self.at.square])
            return [marks.tinted(marks.box_path(box), self.canvas.square, strength=0.08)]
        if not any(step):
            return ()
        if self._pin and self._pin_spot(self._pin, step):
            return [placed([thing_scene(self._pin, self.desk.look)], step)]
        if self._corridor and not self.at.shift:
            leg = marks.outline(shifted_leg(self._corridor, self.start.square, step))
            colour = marks.REFUSED if self._rehearsal.refusal else marks.ACCENT
            return self._rehearsal.items or [marks.tinted(leg, self.canvas.square, colour, 0.3)]
        if self._carried is None:
            self._carried = carried(
                Clip.of(self.desk.dungeon, self.level.id, self.desk.selection), self
            )
        return [placed(self._carried, step), *self._rehearsal.items]

    def _move(self, start: Pointer, end: Pointer) -> Reshaping:
        course, step = self._corridor, _step(start, end)
        if course and not end.shift:
            return lambda d: shift_corridor(d, self.level.id, course, start.square, step)
        return self.desk.moving(Motion(shift=step), joined=not end.shift)

    def _click(self, at: Pointer, adding: bool) -> None:
        """Clicking again on a pile of things goes down through it."""
        under, ids = things_under(self.level, at), self.desk.selection.ids
        if adding:
            self.desk.select(self.desk.selection.toggled(pick(self.level, at)))
        elif self._was_selected and under and len(ids) == 1:
            index = next((i for i, thing in enumerate(under) if thing.id in ids), -1)
            self.desk.select(Selection.of(self.level, under[(index + 1) % len(under)]))
        elif self._was_selected or not under:
            self.desk.select(pick(self.level, at))

    def _pin_spot(self, pin: Room, step: Square) -> Square | None:
        """A room's number can be dragged about inside it. Dragged outside, it takes the room."""
        spot = Motion(shift=step).square(pin.at)
        alone = self.desk.selection.ids == {pin.id}
        return spot if alone and spot in (region_at(self.level, pin.at) or ()) else None


def _step(start: Pointer, end: Pointer) -> Square:
    return round(end.x - start.x), round(end.y - start.y)
