"""An event: when it happens, on what conditions, its check, and its results."""

from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Literal, Self

from pydantic import Field

from designer.model.base import Frozen, Id, Name, Prose, Side, shown
from designer.model.entries import Kept, Role
from designer.model.grid import Box
from designer.model.limits import MAX_EVENT_PARTS
from designer.model.placed import Notes, Place, Ruled, Sized
from designer.model.terrain import CROSSABLE, Terrain
from designer.text import capitalised

Gold = Annotated[int, Field(ge=0, le=1_000_000)]
Percent = Annotated[int, Field(ge=0, le=100)]


class Condition(Frozen):
    """Something that must be so. One that names nothing is never so."""

    kind: Literal["gold", "item", "key", "handout", "happened", "alive"]
    target: Id | None = None
    """The event that has happened, or the monster that is alive."""
    gold: Gold = 0
    item: Name = ""
    """A library entry, by id."""
    key: Name = ""
    handout: Id | None = None
    negated: bool = False

    @property
    def is_carried(self) -> bool:
        """Whether it is about what the party has, which the party always knows."""
        return self.kind not in ("happened", "alive")


Verb = Literal[
    "open", "shut", "lock", "reveal", "disarm", "teleport", "harm", "heal", "give", "take",
    "bring", "wake", "attack", "side", "terrain", "handout", "goal", "forewarn", "reward",
]  # fmt: skip
Allegiance = Literal["hostile", "neutral", "party", "gone"]
Ground = Literal["floor", "water", "deep-water", "chasm", "lava", "bridge"]


def laid(ground: Ground, old: Terrain) -> Terrain:
    """What a square becomes. A bridge is laid only where there is something to cross."""
    if ground == "bridge":
        return Terrain.BRIDGE.over(old) if old.under in CROSSABLE else old
    return Terrain[ground.upper().replace("-", "_")].set_like(old)


class Result(Frozen):
    """One thing that an event does. It reads only the fields that its verb needs.

    | Verb | Reads | With no target |
    |---|---|---|
    | open, shut, lock | `target`: a door, or for open a chest | |
    | reveal | `target`: anything secret or hidden | All that is hidden in the event's room |
    | disarm | `target`: a trap, or a trapped door or chest | |
    | teleport | `place`, to which the whole party goes | |
    | harm, heal | `target`: a monster or character | The hero |
    | give, take | `gold`, `item` and `key` | |
    | bring | `target`: a monster in reserve | |
    | wake, attack | `target`: a monster | The nearest that sleeps or lurks in the room |
    | side | `target` and `side` | |
    | terrain | `place`, `size` and `ground` | |
    | handout, goal | The field of that name | |
    | forewarn, reward | | The hero |
    """

    do: Verb
    target: Id | None = None
    place: Place | None = None
    size: tuple[Side, Side] = (1, 1)
    ground: Ground = "chasm"
    side: Allegiance = "neutral"
    gold: Gold = 0
    item: Name = ""
    key: Name = ""
    handout: Id | None = None
    goal: Id | None = None

    @property
    def box(self) -> Box | None:
        return Box.at(self.place.at, self.size) if self.place else None

    @property
    def is_personal(self) -> bool:
        """Whether it is done to each hero in turn. Any other is done once."""
        aimless = self.do in ("harm", "wake", "attack") and self.target is None
        return aimless or self.do in ("forewarn", "reward")


Part = Condition | Result


class Riddle(Frozen):
    """A riddle or a password. Its chances are those of a party that the computer plays."""

    question: Prose = ""
    answer: Name = ""
    chance: Percent = 50
    clue: Condition | None = None
    chance_with_clue: Percent = 100


When = Literal[
    "approach", "entry", "search", "examine", "use", "talk", "open", "fall", "hurt", "take", "after"
]
Results = Annotated[tuple[Result, ...], Field(max_length=MAX_EVENT_PARTS)]
CHOSEN: tuple[When, ...] = ("examine", "use", "talk")
"""Those that the party sets off on purpose."""
WITH_SUBJECT: tuple[When, ...] = ("talk", "open", "fall", "hurt", "take", "after")


class Event(Ruled, Sized):
    """With no check, it always passes. It has *happened* once it has passed."""

    type: Literal["event"] = "event"
    name: Name = Field(default="", title="Name", description="As in “lever”, or “Webs overhead”")
    prop: Name = ""
    """The kind of prop that it looks like, which the players see. Empty for nothing."""
    when: When = "approach"
    within: int = Field(
        default=1,
        ge=0,
        le=30,
        title="Within",
        description="How many squares count as near",
        json_schema_extra=shown(when="on_approach"),
    )
    subject: Id | None = None
    """Who is talked to, falls or is badly hurt; the door that opens; the chest, prop or monster
    whose treasure is taken; or the event that this one comes after."""
    turns: int = Field(default=1, ge=0, le=1_000)
    """How long after."""
    action: Name = ""
    """The words on its button, as in “Pull the lever”. Empty leaves them to the game."""
    hero: Name = ""
    """The only one who can use or examine it: a hero's name, or a kind of hero."""
    partner: Id | None = None
    """Another event that a second hero must use at the same moment. Both then happen."""
    only_if: tuple[Condition, ...] = Field(default=(), max_length=MAX_EVENT_PARTS)
    unmet_text: Prose = ""
    """What is read out if the party tries it while a condition is not met."""
    check: Literal["none", "roll", "riddle"] = "none"
    riddle: Riddle = Riddle()
    everybody: bool = Field(
        default=False, title="Everybody", description="Not just the hero who sets it off"
    )
    success_text: Prose = ""
    success: Results = ()
    failure_text: Prose = ""
    failure: Results = ()
    repeats: Literal["once", "until-passed", "always"] = "once"
    kept: Mapping[Name, Kept] = Field(default_factory=dict)
    notes: Notes = ""

    @property
    def on_approach(self) -> bool:
        return self.when == "approach"

    @property
    def only_for(self) -> str:
        return self.hero.strip() if self.when in ("examine", "use") else ""

    @property
    def noun(self) -> str:
        """What follows “the” in a sentence."""
        return self.name.strip() or self.prop.replace("-", " ") or "spot"

    @property
    def title(self) -> str:
        return capitalised(self.noun) if self.name.strip() or self.prop else "Event"

    @property
    def results(self) -> tuple[Result, ...]:
        """All that can come of it."""
        return self.success if self.check == "none" else self.success + self.failure

    @property
    def parts(self) -> tuple[Part, ...]:
        """Its conditions, clue and results, with those that its check leaves idle."""
        return (*self.only_if, *filter(None, [self.riddle.clue]), *self.success, *self.failure)

    @property
    def items(self) -> tuple[str, ...]:
        """The library entries that its `parts` name."""
        return tuple(part.item for part in self.parts if part.item)

    @property
    def price_parts(self) -> tuple[Part, ...]:
        """A condition and a result that ask for and take the same gold, if it has such a pair."""
        takes = (Result(do="take", gold=result.gold) for result in self.success if result.gold)
        pairs = ((Condition(kind="gold", gold=take.gold), take) for take in takes)
        return next((p for p in pairs if p[0] in self.only_if and p[1] in self.success), ())

    @property
    def clue(self) -> Condition | None:
        return self.riddle.clue if self.check == "riddle" else None

    @property
    def harms(self) -> bool:
        return any(result.do == "harm" and result.is_personal for result in self.results)

    @property
    def roles(self) -> tuple[Role, ...]:
        check: tuple[Role, ...] = ("check",) if self.check == "roll" else ()
        return (*check, "trap") if self.harms else check

    def links(self) -> Iterator[int]:
        """The ids of the things that it depends on or acts on."""
        ids = [part.target for part in (*self.only_if, self.clue, *self.results) if part]
        ids += [self.subject] if self.when in WITH_SUBJECT else []
        ids += [self.partner] if self.when == "use" else []
        return filter(None, ids)

    def relinked(self, ids: Mapping[int, int]) -> Self:
        """Linked to other things, such as copies. An id that is not mapped stays."""

        def new(old: int | None) -> int | None:
            return old and ids.get(old, old)

        event = self.with_parts(lambda part: part.but(target=new(part.target)))
        return event.but(subject=new(self.subject), partner=new(self.partner))

    def with_parts(self, change: Callable[[Part], Part]) -> Self:
        """With each of its `parts` changed, in their order."""
        clue = self.riddle.clue
        return self.but(
            only_if=[*map(change, self.only_if)],
            riddle=self.riddle.but(clue=clue and change(clue)),
            success=[*map(change, self.success)],
            failure=[*map(change, self.failure)],
        )
