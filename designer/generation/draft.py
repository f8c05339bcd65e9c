"""A story on a map, before and after it is stocked.

draft = generate(recipe)            or add_story(order), for a map that is drawn already
stocked = stock(draft.order, ...)   or first_guess(draft.order), for a preview
draft.finished(stocked.dungeon)
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from designer.generation.stocking import Order
from designer.generation.story.links import all_prose
from designer.generation.story.room_text import with_text
from designer.generation.story.stage import Stage
from designer.generation.story.teller import Memory, Part
from designer.generation.theme_format import Purpose
from designer.model.dungeon import Dungeon
from designer.model.prose import all_rewritten

MAP = "map"
"""The label of the draw that decides how the rooms lie."""


class Adventure(NamedTuple):
    dungeon: Dungeon
    rooms: tuple[int, ...]
    """Their ids, in the order of the outline, which is the same after every roll."""
    memory: Memory

    def keeping(self, rooms: Collection[int]) -> Memory:
        """For the same story on a new map, with these rooms as they are."""
        kept = {None, *map(self.rooms.index, rooms)}
        return {d: v for d, v in self.memory.items() if d.room in kept and d.label != MAP}

    def without(self, room: int, part: Part) -> Memory:
        """For the same adventure, but for one room's text or contents."""
        lost = self.rooms.index(room), part
        return {d: v for d, v in self.memory.items() if (d.room, d.part) != lost}


class Draft:
    """It waits for its monsters, and for the words about them."""

    def __init__(
        self,
        order: Order,
        stage: Stage,
        purposes: Sequence[Purpose | None],
        remarks: Sequence[str] = (),
    ) -> None:
        self.dungeon, self.remarks = stage.dungeon, tuple(remarks)
        self._stage, self._purposes = stage, purposes
        beats = (room.beat for room in stage.outline.rooms)
        seeds = stage.teller.room_seeds(len(stage.rooms), "contents")
        self.order = replace(
            order,
            trial=replace(order.trial, dungeon=stage.dungeon),
            theme=stage.theme.id,
            beats=dict(zip(stage.rooms, beats, strict=True)),
            leaders=stage.leaders,
            room_seeds=dict(zip(stage.rooms, seeds, strict=True)),
        )

    def finished(self, stocked: Dungeon) -> Adventure:
        """It only adds text, so it plays just as `stocked` does."""
        stage, teller = self._stage, self._stage.teller.copy()
        before = set(all_prose(stocked))
        for index, (room, purpose) in enumerate(zip(stage.rooms, self._purposes, strict=True)):
            with teller.about(index):
                stocked = with_text(stocked, room, teller, purpose)
        origin = stocked.origin.with_texts(set(all_prose(stocked)) - before)
        stocked = stocked.model_copy(update={"origin": origin.but(theme=stage.theme.id)})
        return Adventure(all_rewritten(stocked, stage.links), tuple(stage.rooms), teller.drawn)
