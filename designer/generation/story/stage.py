"""A map whose rooms have their parts in an outline, and putting the story's things in them."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, TypeVar, cast

from designer.content.props import prop_kind
from designer.editing.numbers import take_ids
from designer.editing.things import misfit
from designer.generation.building.furnishing import Spots, spots
from designer.generation.outline import Beat, Outline
from designer.generation.story.links import Links
from designer.generation.story.teller import Teller
from designer.generation.theme_format import Feature, Purpose
from designer.model.dungeon import Dungeon
from designer.model.entries import Profile
from designer.model.errors import Refusal
from designer.model.events import Event, Result
from designer.model.grid import Box, Square
from designer.model.handouts import Handout
from designer.model.markup import Reference
from designer.model.things import Monster, Room, Thing
from designer.rulesets import catalogue
from designer.text import without_article

T = TypeVar("T", bound=Thing)
Where = Literal["by_wall", "middle", "far"]
_CROWDED = {"opening": 1.0, "finale": 9.0, "reward": 9.0, "treasure": 9.0, "lieutenant": 1.5}
"""How full a room counts as from the start, when a place is wanted for something to find."""


class NoSpace(Refusal):
    """A room is too small for something. What the story can do without is then left out."""


class Stage:
    """Rooms go by their place in the outline."""

    def __init__(
        self, dungeon: Dungeon, outline: Outline, rooms: Sequence[int], teller: Teller
    ) -> None:
        self.dungeon, self.outline, self.rooms, self.teller = dungeon, outline, rooms, teller
        self.theme, self.library = teller.theme, catalogue(dungeon).library
        self.leaders: dict[int, tuple[str, ...]] = {}
        self.hints: list[tuple[str, int, str]] = []
        """What a friend could tell: the name of a line, a room, and the thing that is there."""
        self.route: list[str] = []
        """For the background: what opens what."""
        self.links = Links(dungeon)
        self._levels = {room.id: level.id for level, room in dungeon.all(Room)}
        self._spots: dict[int, Spots] = {}
        self._taken = set[tuple[int, Square]]()
        self._load = Counter[int]()

    def name_rooms(self, purposes: Sequence[Purpose | None]) -> None:
        """Those that have neither a name nor any text."""
        for index, purpose in enumerate(purposes):
            if not ((room := self.room(index)).name or room.read_aloud):
                with self.teller.about(index):
                    names = purpose.name if purpose else self.theme.lines["room"]
                    room = room.but(name=self.teller.name("room", names))
                self.change(self.level_of(index), room)
                self.links.add("room-name", room)

    def called(self, index: int) -> str:
        """What follows "the", for the players. A room of the user's may have no name."""
        name = without_article(self.room(index).name)
        return name or f"room numbered {self.room(index).number}"

    def having(self, *beats: Beat) -> list[int]:
        return [index for index, room in enumerate(self.outline.rooms) if room.beat in beats]

    def level_of(self, index: int) -> int:
        return self._levels[self.rooms[index]]

    def room(self, index: int) -> Room:
        room = self.dungeon.level(self.level_of(index)).thing(self.rooms[index])
        assert isinstance(room, Room)
        return room

    def number(self, index: int) -> str:
        """As in "room 3", which follows a renumbering."""
        room = self.room(index)
        return Reference("room", str(room.id), f"room {room.number}").mark

    def put(self, index: int, draft: T, where: Where = "by_wall", near: Square | None = None) -> T:
        if index not in self._spots:
            self._spots[index] = spots(self.dungeon, self.rooms[index])
        free, level = self._spots[index], self.dungeon.level(self.level_of(index))
        squares = list(dict.fromkeys((*getattr(free, where), *free.by_wall, *free.middle)))
        squares = [square for square in squares if (level.id, square) not in self._taken]
        if near:
            squares.sort(key=lambda s: abs(s[0] - near[0]) + abs(s[1] - near[1]))
        else:
            # Things that stand apart are easier to tell apart, and to get at.
            squares.sort(key=lambda s: self._has_neighbour(level.id, s))
        fitting = (cast(T, draft.model_copy(update={"at": square})) for square in squares)
        for thing in fitting:
            if set(thing.box.squares()) <= set(squares) and not misfit(level, thing):
                self._taken.update((level.id, square) for square in thing.box.squares())
                self._load[index] += 1
                return self.add(level.id, thing)
        raise NoSpace(f"room {self.room(index).number} has no space for the story. Enlarge it.")

    def add(self, level_id: int, draft: T) -> T:
        """Just where it is."""
        thing = cast(T, draft.but(id=self.new_id()))
        self.change(level_id, thing)
        return thing

    def change(self, level_id: int, thing: Thing) -> None:
        self.dungeon = self.dungeon.with_level(self.dungeon.level(level_id).changed(put=[thing]))

    def new_id(self) -> int:
        self.dungeon, (new_id,) = take_ids(self.dungeon, 1)
        return new_id

    def add_handout(self, **fields: object) -> int:
        handout = Handout.model_validate({"id": self.new_id(), **fields})
        handouts = (*self.dungeon.handouts, handout)
        self.dungeon = self.dungeon.model_copy(update={"handouts": handouts})
        return handout.id

    def person(self, index: int, kind: str, where: Where, **fields: object) -> Monster:
        """Somebody with a name. A leader's kind is chosen later, by the stocking."""
        entry = self.library.get("monster", kind) or self.library.get("monster", "")
        assert entry
        draft = Monster(id=1, at=(0, 0), size=entry.size).but(**fields)
        draft = draft.with_profile(self.dungeon.rules, "monster", Profile(entry=entry.id))
        person = self.put(index, draft, where)
        self.links.add("monster", person)
        return person

    def offer(self, index: int, person: Monster, **fields: object) -> Event:
        event = Event(id=1, at=person.at, name="offer", when="talk", subject=person.id)
        return self.add(self.level_of(index), event.but(**fields))

    def feature(
        self,
        index: int,
        feature: Feature,
        words: dict[str, str] | None = None,
        near: Square | None = None,
        /,
        **fields: object,
    ) -> Event:
        """`words` fill the blanks of its text."""
        teller, words = self.teller, words or {}
        with teller.about(index):
            event = Event(id=1, at=(0, 0), name=feature.name, prop=feature.prop, when="use").but(
                action=teller.phrase("action", feature.action),
                success_text=teller.say(f"done {feature.name}", feature.done, **words)
                or teller.line("plainly", **words),
                failure_text=teller.say(f"failed {feature.name}", feature.failed),
            )
        event, size = event.but(**fields), prop_kind(feature.prop).size
        try:
            return self.put(index, event.but(size=size), near=near)
        except NoSpace:
            return self.put(index, event, near=near)

    def hide(self, index: int, thing: str, result: Result) -> None:
        """Somewhere in this room, to be found by looking."""
        with self.teller.about(index):
            place = self.teller.pick("hiding place", self.theme.hiding_places)
        self.feature(index, place, {"thing": thing}, success=[result])

    def hide_key(self, index: int, key: str) -> None:
        """Or any other named thing that somebody wants."""
        self.hide(index, f"the {key}", Result(do="give", key=key))

    def somewhere(self, before: int, avoiding: Sequence[int] = ()) -> int:
        """The emptiest room that the party may come to shortly before that one."""
        rooms, goal = self.outline.rooms, self.outline.rooms[before]

        def unfit(index: int) -> tuple[bool, float, int]:
            room, far = rooms[index], max(before - index - 10, 0)
            late = room.depth >= goal.depth or index in avoiding
            return late, self._load[index] + _CROWDED.get(room.beat, 0) + far, index

        return min(range(len(rooms)), key=unfit)

    def is_used(self, index: int) -> bool:
        return bool(self._load[index])

    def emptiest(self, rooms: Sequence[int]) -> int:
        return min(rooms, key=lambda index: self._load[index])

    def _has_neighbour(self, level_id: int, square: Square) -> bool:
        around = Box.at(square, (1, 1)).grown(1).squares()
        return any((level_id, near) in self._taken for near in around)
