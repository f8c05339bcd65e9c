"""The Edit and Level menus' commands, as they apply to the selection and the level in view."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Literal

from designer.editing import arranging, levels
from designer.editing.clip import Clip, Motion
from designer.editing.numbers import renumber_rooms
from designer.editing.selection import Selection
from designer.model.grid import Box
from designer.model.level import WORLD
from designer.ui.desk import Desk


class Arranger:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.clipboard: Clip | None = None
        """It outlives the open dungeon, so a room can be carried to another."""
        desk.opened.connect(self._opened)
        desk.changed.connect(self._edited)

    def copy(self) -> None:
        self.clipboard = self._clip() or self.clipboard

    def cut(self) -> None:
        self.copy()
        self.delete("Cut")

    def delete(self, name: str = "Delete") -> None:
        level_id, selection = self._desk.level.id, self._desk.selection
        self._desk.edit(name, lambda d: (arranging.delete(d, level_id, selection), Selection()))

    def duplicate(self) -> None:
        desk = self._desk
        if desk.edit("Duplicate", lambda d: arranging.duplicate(d, desk.level.id, desk.selection)):
            desk.sought.emit(self._clip().box)

    def rearrange(self, name: str, motion: Callable[[Box], Motion]) -> None:
        if clip := self._clip():
            self._desk.move(name, motion(clip.box))

    def select_all(self) -> None:
        self._desk.select(Selection.within(self._desk.level, WORLD))

    def renumber(self, order: Literal["entrance", "reading"]) -> None:
        self._desk.edit("Renumber rooms", partial(renumber_rooms, order=order))

    def add_level(self, *, below: bool) -> None:
        index = self._index + below
        if self._desk.edit("Add level", partial(levels.add_level, index=index)):
            self._desk.show_level(self._desk.dungeon.levels[index].id)

    def move_level(self, by: int) -> None:
        move = partial(levels.move_level, level_id=self._desk.level.id, index=self._index + by)
        self._desk.edit("Move level", move)

    def delete_level(self) -> None:
        self._desk.edit("Delete level", partial(levels.delete_level, level_id=self._desk.level.id))

    @property
    def _index(self) -> int:
        return self._desk.dungeon.level_number(self._desk.level.id) - 1

    def _opened(self) -> None:
        self._share_ids(0)

    def _edited(self) -> None:
        self._share_ids(self._desk.dungeon.next_id)

    def _share_ids(self, below: int) -> None:
        """Another dungeon gives the clipboard's ids to other things, and so may this after undo."""
        if self.clipboard is not None and below < self.clipboard.shared_ids:
            self.clipboard = replace(self.clipboard, shared_ids=below)

    def _clip(self) -> Clip:
        return Clip.of(self._desk.dungeon, self._desk.level.id, self._desk.selection)
