"""Everything that can be put on a level."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from designer.model.base import Coordinate, Frozen, Id, Name, Position, Prose, shown
from designer.model.entries import Kept, Role
from designer.model.events import Event
from designer.model.grid import Box, Compass, Edge, Square
from designer.model.limits import MAX_ROOM_SIDE
from designer.model.numbers import ONE, Headcount
from designer.model.placed import Notes, Place, Placed, Ruled, Sized
from designer.model.recipe import Recipe
from designer.text import capitalised, without_article

Hidden = Annotated[bool, Field(title="Hidden", description="Left off the players’ map")]


class Treasure(Frozen):
    """Gold or items left as `None` are rolled in play, on the game's tables."""

    gold: int | None = Field(default=None, ge=0, le=1_000_000, title="Gold")
    items: tuple[Name, ...] | None = Field(default=None, max_length=100)
    """Library entries, by id."""
    keys: tuple[Name, ...] = Field(default=(), max_length=100)
    """Each opens every lock whose `key` has that name, in any letter case."""
    handouts: tuple[Id, ...] = Field(default=(), max_length=100)


Loot = Annotated[Treasure, Field(title="Treasure", json_schema_extra=shown(editor="treasure"))]
NO_TREASURE = Treasure(gold=0, items=())


class Lockable(Ruled):
    locked: bool = Field(default=False, title="Locked", json_schema_extra=shown(when="takes_lock"))
    key: Name = Field(
        default="",
        title="Key",
        description="The name of the key that opens it",
        json_schema_extra=shown(when="locked"),
    )
    trapped: bool = Field(default=False, title="Trapped")

    @property
    def takes_lock(self) -> bool:
        return True

    @property
    def roles(self) -> tuple[Role, ...]:
        lock: tuple[Role, ...] = ("lock",) if self.locked else ()
        return (*lock, "trap") if self.trapped else lock


class Slant(Frozen):
    """Where a door stands that is off the grid's lines."""

    ends: tuple[tuple[Position, Position], tuple[Position, Position]]
    edges: tuple[Edge, ...] = Field(min_length=1, max_length=4 * MAX_ROOM_SIDE)
    """Those that it bars, for the rules."""

    @model_validator(mode="after")
    def _has_length(self) -> Self:
        if self.ends[0] == self.ends[1]:
            raise ValueError("a door’s two ends must be apart")
        return self


class Door(Lockable):
    """A door on the north or west side of `at`. An arch is always open unless locked or secret."""

    type: Literal["door"] = "door"
    side: Literal["north", "west"]
    width: int = Field(default=1, ge=1, le=MAX_ROOM_SIDE)
    """In squares, to the east or the south."""
    slant: Slant | None = None
    """With one, `at` and `side` are the first of its edges, and `width` counts for nothing."""
    style: Literal["plain", "double", "portcullis", "arch", "curtain"] = Field(
        default="plain", title="Style"
    )
    sealed: bool = Field(
        default=False,
        title="Sealed",
        description="Only an event opens it. It cannot be picked or forced",
        json_schema_extra=shown(when="takes_seal"),
    )
    secret: bool = Field(default=False, title="Secret", description="Looks like wall until found")
    one_way: bool = Field(
        default=False, title="One way", description="Nobody opens or passes it against its arrow"
    )
    reversed: bool = Field(
        default=False,
        title="Reversed",
        description="Turns its arrow round",
        json_schema_extra=shown(when="one_way"),
    )
    recess: tuple[Coordinate, Coordinate] | None = None
    """One of its `recesses`, which stands for them all."""
    notes: Notes = ""

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        if self.recess is not None and self.recess not in self.squares:
            raise ValueError("the recess must be one of the squares beside the door")
        if self.slant and self.slant.edges[0] != self.edge:
            raise ValueError("a slanted door must be at the first of its edges")
        if self.locked and not self.takes_lock:
            raise ValueError(f"a {'sealed door' if self.sealed else 'curtain'} cannot be locked")
        return self

    @property
    def takes_lock(self) -> bool:
        return self.style != "curtain" and not self.sealed

    @property
    def takes_seal(self) -> bool:
        return not self.locked

    @property
    def noun(self) -> str:
        kind = {"plain": "door", "double": "double door"}.get(self.style, self.style)
        return f"one-way {kind}" if self.one_way else kind

    @property
    def edge(self) -> Edge:
        """The first of its `edges`."""
        return Edge(*self.at, self.side)

    @property
    def edges(self) -> tuple[Edge, ...]:
        if self.slant:
            return self.slant.edges
        (x, y), (dx, dy) = self.at, (1, 0) if self.side == "north" else (0, 1)
        return tuple(Edge(x + n * dx, y + n * dy, self.side) for n in range(self.width))

    @property
    def squares(self) -> tuple[Square, ...]:
        """Those on both sides of it."""
        return tuple(dict.fromkeys(square for edge in self.edges for square in edge.squares))

    @property
    def recesses(self) -> tuple[Square, ...]:
        """The squares by which it passes through a thick wall: rock to the players while secret."""
        if self.recess is None or self.slant:
            return (self.recess,) if self.recess else ()
        rows = zip(*(edge.squares for edge in self.edges), strict=True)
        return next(row for row in rows if self.recess in row)

    @property
    def ends(self) -> tuple[tuple[float, float], tuple[float, float]]:
        """Of the line on which it is drawn."""
        return self.slant.ends if self.slant else (self.at, self.edges[-1].ends[1])

    @property
    def middle(self) -> tuple[float, float]:
        (x0, y0), (x1, y1) = self.ends
        return (x0 + x1) / 2, (y0 + y1) / 2

    @property
    def heading(self) -> tuple[float, float]:
        """The way that its arrow points: a right turn from its `ends`, unless it is `reversed`."""
        (x0, y0), (x1, y1) = self.ends[::-1] if self.reversed else self.ends
        return y0 - y1, x1 - x0

    @property
    def wrong_side(self) -> tuple[Square, ...]:
        """The squares from which it can be neither opened nor passed."""
        if not self.one_way:
            return ()
        dx, dy = self.heading
        return tuple(max(e.squares, key=lambda s: s[0] * dx + s[1] * dy) for e in self.edges)

    def pointing(self, way: tuple[float, float]) -> Self:
        """With its arrow, if it has one, turned round if it points against this direction."""
        dx, dy = self.heading
        against = self.one_way and dx * way[0] + dy * way[1] < 0
        return self.but(reversed=not self.reversed) if against else self

    @property
    def box(self) -> Box:
        return Box.around(edge[:2] for edge in self.edges)

    def over(self, edges: Iterable[Edge], ends: Sequence[tuple[float, float]] = ()) -> Self:
        """On these edges: a straight run of them, unless the `ends` of a slant are given."""
        first, *rest = ordered = sorted(edges)
        straight = self.but(
            at=first[:2], side=first.side, width=1 + len(rest), slant=None, recess=None
        )
        door = straight
        if ends and (list(straight.edges) != ordered or set(ends) != set(straight.ends)):
            door = straight.but(width=1, slant={"ends": ends, "edges": ordered})
        recess = next((s for s in self.recesses if s in door.squares), None)
        return door.but(recess=recess).pointing(self.heading)

    @property
    def roles(self) -> tuple[Role, ...]:
        return ("door", *super().roles) if self.locked else super().roles


class Chest(Lockable):
    type: Literal["chest"] = "chest"
    hidden: Hidden = False
    treasure: Loot = Treasure()
    kept: Mapping[Name, Kept] = Field(default_factory=dict)
    notes: Notes = ""


class Trap(Ruled):
    type: Literal["trap"] = "trap"
    pit: bool = Field(default=False, title="Pit", description="A hole that figures fall into")
    ledge: Compass | None = Field(
        default=None,
        title="Ledge",
        description="The side by which it can be passed safely",
        json_schema_extra=shown(when="pit"),
    )
    leads_to: Place | None = Field(
        default=None, title="Lands at", json_schema_extra=shown(editor="place", when="pit")
    )
    notes: Notes = ""

    @property
    def roles(self) -> tuple[Role, ...]:
        return ("trap",)


Stance = Literal["guard", "wander", "sleep", "ambush", "reserve"]
"""One in reserve is off the map until an event brings it in."""
Attitude = Literal["hostile", "parley", "neutral", "friendly", "captive"]
"""One who parleys is an enemy that talks before it fights."""
Morale = Literal["fights", "surrenders", "flees"]
Waking = Literal["approach", "entry", "search"]


class Monster(Ruled, Sized):
    type: Literal["monster"] = "monster"
    name: Name = Field(default="", title="Name", description="Leave empty to go by its kind")
    number: int = Field(default=0, ge=0, le=1_000_000)
    """As in Goblin 2. One with a name, or alone of its kind, has none: written 0."""
    picture: Name = ""
    figure: Recipe | None = Field(
        default=None, title="Figure", json_schema_extra=shown(editor="figure")
    )
    """Without one, it looks like its kind, varied by its name or number."""
    attitude: Attitude = Field(
        default="hostile", title="Attitude", description="How it meets the party"
    )
    want: Name = Field(
        default="",
        title="Wants",
        description="As in “to get home for supper”",
        json_schema_extra=shown(when="has_voice"),
    )
    says: Prose = Field(
        default="",
        title="Says",
        description="One thing to say on each line, for when a hero talks to them",
        json_schema_extra=shown(editor="prose", when="has_voice"),
    )
    morale: Morale = Field(
        default="fights",
        title="If losing",
        description="What it does once it is badly hurt, or half of those in its room are beaten",
    )
    stance: Stance = Field(
        default="guard", title="Stance", description="What it does until it meets the party"
    )
    wakes: Waking = Field(
        default="approach",
        title="Stirs on",
        description="A hero coming near, entering its room, or searching its room",
        json_schema_extra=shown(when="is_dormant"),
    )
    wakes_within: int = Field(
        default=2,
        ge=1,
        le=30,
        title="Within",
        description="How many squares count as near",
        json_schema_extra=shown(when="wakes_on_approach"),
    )
    headcount: Headcount = Field(
        default=ONE, title="How many", json_schema_extra=shown(editor="headcount")
    )
    treasure: Loot = Treasure()
    kept: Mapping[Name, Kept] = Field(default_factory=dict)
    special_rule: Prose = Field(
        default="",
        title="Special rule",
        description="In words, for you to apply at the table. It is not simulated",
        json_schema_extra=shown(editor="prose"),
    )
    notes: Notes = ""

    def in_group(self, nth: int) -> "Monster":
        """For drawing one of those that it stands for, from 0. Their numbers make them differ."""
        return self.model_copy(update={"number": max(self.number, 1) + nth})

    @property
    def roles(self) -> tuple[Role, ...]:
        return ("monster",)

    @property
    def is_character(self) -> bool:
        """Whether it is somebody to meet, and no enemy to be defeated."""
        return self.attitude not in ("hostile", "parley")

    @property
    def has_voice(self) -> bool:
        """Whether the party might come to talk to it."""
        spoken = bool(self.want or self.says)
        return spoken or self.attitude != "hostile" or self.morale == "surrenders"

    @property
    def habit(self) -> Stance:
        """Its stance as it is played. Only one who is plainly hostile sleeps, lurks or roams."""
        return self.stance if self.attitude == "hostile" or self.stance == "reserve" else "guard"

    @property
    def is_dormant(self) -> bool:
        return self.habit in ("sleep", "ambush")

    @property
    def wakes_on_approach(self) -> bool:
        return self.is_dormant and self.wakes == "approach"


StairsStyle = Literal["straight", "spiral", "ladder", "trapdoor", "teleport"]


class Stairs(Sized):
    """Stairs, or any other way to another place that a hero takes by choice."""

    type: Literal["stairs"] = "stairs"
    style: StairsStyle = Field(default="straight", title="Style")
    way: Literal["down", "up"] = Field(
        default="down", title="Going", json_schema_extra=shown(when="climbs")
    )
    facing: Compass = Field(
        default="south",
        title="Towards",
        description="The way one walks to take them",
        json_schema_extra=shown(when="climbs"),
    )
    use: Literal["link", "exit", "scenery"] = Field(
        default="link",
        title="Use",
        description="A link leads to another square, an exit out of the dungeon",
    )
    leads_to: Place | None = Field(
        default=None, title="Lead to", json_schema_extra=shown(editor="place", when="is_link")
    )
    hidden: Hidden = False
    notes: Notes = ""

    @property
    def is_link(self) -> bool:
        return self.use == "link"

    @property
    def climbs(self) -> bool:
        return self.style != "teleport"

    @property
    def kind(self) -> str:
        names = {"straight": "stairs", "spiral": "spiral stairs", "teleport": "teleport circle"}
        return names.get(self.style, self.style)

    @property
    def noun(self) -> str:
        """Stairs down, ladder up, trapdoor."""
        plain = not self.climbs or (self.style, self.way) == ("trapdoor", "down")
        return self.kind if plain else f"{self.kind} {self.way}"

    @property
    def far_style(self) -> StairsStyle:
        """What is found at the other end."""
        return "ladder" if self.style == "trapdoor" else self.style


class Entrance(Placed):
    """Where the party starts and leaves. A dungeon has at most one."""

    type: Literal["entrance"] = "entrance"


class Room(Placed):
    """A key entry, pinned to one square of a region. Its number is drawn there."""

    type: Literal["room"] = "room"
    number: int = Field(ge=1, le=1_000_000, title="Number")
    name: Name = Field(default="", title="Name")
    lit: bool = Field(default=False, title="Lit", description="Heroes need no torch here")
    hidden: Hidden = False
    read_aloud: Prose = Field(
        default="",
        title="Read aloud",
        description="What the heroes see as they come in",
        json_schema_extra=shown(editor="prose"),
    )
    notes: Notes = ""
    picture: Name = Field(
        default="", title="Picture", json_schema_extra=shown(editor="illustration")
    )

    @property
    def title(self) -> str:
        return self.name.strip() or f"Room {self.number}"


Nudge = Annotated[float, Field(ge=-0.5, le=0.5)]


class Prop(Sized):
    """Furniture. `size` is the squares that it covers as it now stands."""

    type: Literal["prop"] = "prop"
    kind: Name = Field(min_length=1, title="Kind", json_schema_extra=shown(editor="choice"))
    """One of those in `resources/props/`. Any other is kept, and drawn as a question mark."""
    name: Name = Field(
        default="",
        title="Name",
        description="For the room key, and for the log, which the players see",
    )
    picture: Name = Field(default="", title="Picture", json_schema_extra=shown(editor="picture"))
    facing: Compass = Field(default="south", title="Facing")
    nudge: tuple[Nudge, Nudge] = (0, 0)
    """How far off the middle of its squares it is drawn, as for a column on a grid corner."""
    tall: bool = Field(default=False, title="Tall", description="Blocks steps and arrows")
    flammable: bool = Field(default=False, title="Flammable", description="A torch destroys it")
    conceals: bool = Field(
        default=False,
        title="Conceals",
        description="What lies only behind it is left off the players’ map",
    )
    hidden: Hidden = False
    treasure: Loot = NO_TREASURE
    kept: Mapping[Name, Kept] = Field(default_factory=dict)
    notes: Notes = ""

    @staticmethod
    def of(event: Event) -> "Prop":
        """All that shows of an event that looks like one."""
        return Prop(id=event.id, at=event.at, size=event.size, kind=event.prop)

    @property
    def kind_name(self) -> str:
        return self.kind.replace("-", " ")

    @property
    def title(self) -> str:
        return capitalised(self.name.strip() or self.kind_name)

    @property
    def noun(self) -> str:
        """What follows “the” in a sentence."""
        return without_article(self.name) or self.kind_name


class Label(Placed):
    """Free text, centred on its square."""

    type: Literal["label"] = "label"
    text: Name = Field(min_length=1, title="Text")
    height: Literal["small", "medium", "large"] = Field(default="medium", title="Size")
    hidden: Hidden = False


Thing = Door | Chest | Trap | Monster | Stairs | Entrance | Room | Prop | Label | Event
AnyThing = Annotated[Thing, Field(discriminator="type")]
"""For validating a thing whose kind is not known beforehand."""
