"""A party that lasts from one dungeon to the next."""

from base64 import b64decode, b64encode
from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, JsonValue, PlainSerializer, WithJsonSchema

from designer.model.base import Frozen, Name, Prose
from designer.model.campaign import Count, LeftDungeon
from designer.model.entries import Entry
from designer.model.limits import MAX_PARTY
from designer.model.recipe import Recipe

Gold = Annotated[int, Field(ge=0, le=1_000_000_000)]
Png = Annotated[
    bytes,
    BeforeValidator(lambda png: b64decode(png, validate=True) if isinstance(png, str) else png),
    PlainSerializer(lambda png: b64encode(png).decode(), when_used="json"),
    WithJsonSchema(
        {"type": "string", "contentEncoding": "base64", "contentMediaType": "image/png"}
    ),
]
_HEADLINES = {
    "victory": "Victory!",
    "retreat": "Home to tell the tale",
    "wipe": "A brave last stand",
}


class Member(Frozen):
    """A library entry, the stats in which this one differs from it, and what it owns."""

    name: Name = Field(min_length=1, title="Name")
    player: Name = Field(default="", title="Player")
    """Whoever plays this hero at the table."""
    role: Literal["hero", "henchman"] = "hero"
    entry: Name = Field(min_length=1)
    overrides: Mapping[str, JsonValue] = Field(default_factory=dict)
    gold: Gold = Field(default=0, title="Gold")
    items: tuple[Name, ...] = Field(default=(), max_length=1_000)
    """Library entries, by id."""
    dead: bool = Field(default=False, title="Dead")
    figure: Recipe | None = None
    """Without one, it looks like its entry, varied to suit its name."""
    picture: Name = ""
    """One of its party's pictures, which is shown in place of its figure."""

    @property
    def billing(self) -> str:
        """As in "Freya (Sam)"."""
        return f"{self.name} ({self.player.strip()})" if self.player.strip() else self.name


class Tribute(Frozen):
    """A hero as they looked on an adventure, and their best moment."""

    hero: Member
    moment: Prose = ""

    @property
    def words(self) -> str:
        if self.hero.dead:
            return f"{self.moment}, and fell bravely." if self.moment else "Fell bravely."
        return f"{self.moment}." if self.moment else ""


class Adventure(Frozen):
    """One delve in a party's chronicle. It holds nothing that the players do not know."""

    title: Name
    day: Name = ""
    """As in 2031-05-17."""
    ending: Literal["victory", "retreat", "wipe", "stalled"]
    went_back: bool = False
    story: tuple[Prose, ...] = ()
    goals: tuple[Prose, ...] = ()
    """The words of those that were met."""
    rooms: Count = 0
    """Those entered for the first time."""
    slain: Count = 0
    gold: Count = 0
    heroes: tuple[Tribute, ...] = ()
    minutes: Count = 0
    """At the table, if it was played by hand."""
    pace: Annotated[float, Field(ge=0.1, le=10)] | None = None
    """How many times as long it took as Balance's steady pace allows."""

    @property
    def headline(self) -> str:
        return _HEADLINES.get(self.ending, "To be continued")


class Party(Frozen):
    name: Name = Field(default="", title="Name")
    rules: Name = "dungeoneer"
    members: tuple[Member, ...] = Field(default=(), max_length=MAX_PARTY)
    """In marching order."""
    purse: Gold = Field(default=0, title="Purse", description="Gold that belongs to them all")
    entries: tuple[Entry, ...] = ()
    """The user's own library entries that it uses."""
    pictures: Mapping[Name, Png] = Field(default_factory=dict)
    """Those that its members and entries show, by the SHA-256 of their bytes."""
    chronicle: tuple[Adventure, ...] = ()
    """Oldest first."""
    dungeons: tuple[LeftDungeon, ...] = ()
    """How it left each one. Only a `Delve` that is given one as `left` goes back to it."""

    def with_pictures(self, offered: Mapping[str, bytes]) -> "Party":
        """With just those that it shows, out of its own and these."""
        held = {**offered, **self.pictures}
        shown = {each.picture for each in self.members} | {each.picture for each in self.entries}
        shown |= {each.hero.picture for delve in self.chronicle for each in delve.heroes}
        return self.but(pictures={name: held[name] for name in sorted(shown & held.keys())})
