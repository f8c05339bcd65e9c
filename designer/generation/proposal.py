"""An adventure as it is previewed: with a first guess at its monsters, and rooms to roll again."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from designer.editing.rooms import room_by_id
from designer.generation.adventure import Recipe, generate
from designer.generation.stocking import Order, first_guess
from designer.generation.story.room_text import contents
from designer.generation.story.teller import Part
from designer.model.things import Monster, Room, Thing

_TRIES = 4
_UNSTOCKED = ("opening", "talk", "feat")


class Proposal:
    """Rooms go by their place in the outline, which is the same after every roll."""

    def __init__(self, recipe: Recipe, shown: Mapping[int, tuple[Thing, ...]] | None = None):
        """`shown` is what some of the rooms held before, and are to hold again."""
        self.recipe, self.draft = recipe, generate(recipe)
        order, filled = self.draft.order, self.draft.dungeon
        if recipe.story:
            rooms = list(order.beats)
            held = {rooms[index]: things for index, things in (shown or {}).items()}
            filled = first_guess(replace(order, shown=held))
        self._adventure = self.draft.finished(filled)
        self.dungeon, self.rooms = self._adventure.dungeon, self._adventure.rooms

    @property
    def order(self) -> Order:
        """For stocking it just as it is shown, but for the monsters' numbers."""
        shown = {room: self._stock(index) for index, room in enumerate(self.rooms)}
        return replace(self.draft.order, shown=shown)

    @property
    def villain(self) -> Monster | None:
        order = self.draft.order
        finale = (n for n, room in enumerate(self.rooms) if order.beats[room] == "finale")
        things = (thing for index in finale for thing in self._stock(index))
        return next((t for t in things if isinstance(t, Monster) and t.id in order.leaders), None)

    def is_stocked(self, index: int) -> bool:
        """Whether the story lets this room have monsters, traps or treasure."""
        return self.recipe.story and self.draft.order.beats[self.rooms[index]] not in _UNSTOCKED

    def keeping(self, rooms: Collection[int]) -> "Proposal":
        """The same story on a new map, with these rooms as they are."""
        kept = self._adventure.keeping([self.rooms[index] for index in rooms])
        recipe = replace(self.recipe, roll=self.recipe.roll + 1, kept=kept)
        return Proposal(recipe, {index: self._stock(index) for index in rooms})

    def with_new(self, index: int, part: Part) -> "Proposal":
        """With one room's text or contents rolled again, a few times if it comes out the same."""
        others = (n for n in range(len(self.rooms)) if n != index or part == "text")
        shown = {n: self._stock(n) for n in others}
        recipe = replace(self.recipe, kept=self._adventure.without(self.rooms[index], part))
        for step in range(1, _TRIES + 1):
            new = Proposal(replace(recipe, roll=recipe.roll + step), shown)
            if new.room(index).read_aloud != self.room(index).read_aloud:
                break
        return new

    def room(self, index: int) -> Room:
        return room_by_id(self.dungeon, self.rooms[index])[1]

    def _stock(self, index: int) -> tuple[Thing, ...]:
        """What the first guess put in a room, and its leaders."""
        level, room = room_by_id(self.dungeon, self.rooms[index])
        first, leaders = self.draft.dungeon.next_id, self.draft.order.leaders
        return tuple(t for t in contents(level, room)[1] if t.id >= first or t.id in leaders)
