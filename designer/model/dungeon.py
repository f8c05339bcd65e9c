"""The whole document."""

from collections.abc import Iterator, Mapping
from typing import Self, TypeVar

from pydantic import Field, JsonValue

from designer.model.base import Frozen, Id, Name, Prose, shown
from designer.model.entries import Entry
from designer.model.events import Event
from designer.model.goals import Endings, Goal, Goals
from designer.model.handouts import Handout
from designer.model.level import Level
from designer.model.limits import MAX_LEVELS, MAX_PARTY
from designer.model.numbers import Wanderers
from designer.model.origin import Origin
from designer.model.placed import Place, Placed
from designer.model.things import Entrance, Thing

T = TypeVar("T", bound=Placed)


class KeptRules(Frozen):
    """What a dungeon had under a game that it has left."""

    party: tuple[Name, ...] = Field(default=(), max_length=MAX_PARTY)
    house_rules: tuple[Name, ...] = ()
    first: bool = False
    """The dungeon was made for this game, so what it was here is the original."""


class Dungeon(Frozen):
    title: Name = Field(default="", title="Title")
    author: Name = Field(default="", title="Author")
    cover: Name = Field(default="", title="Cover", json_schema_extra=shown(editor="illustration"))
    """One of its pictures."""
    introduction: Prose = Field(
        default="",
        title="Introduction",
        description="Why the heroes have come",
        json_schema_extra=shown(editor="prose"),
    )
    background: Prose = Field(
        default="",
        title="Background",
        description="What is really going on. For your eyes only",
        json_schema_extra=shown(editor="prose"),
    )
    goals: Goals = (Goal(),)
    endings: Endings = Endings()
    handouts: tuple[Handout, ...] = ()
    rules: Name = "dungeoneer"
    house_rules: tuple[Name, ...] = ()
    tables: Mapping[Name, Mapping[Name, JsonValue]] = Field(default_factory=dict)
    """For each game, the costs, tables and difficulties that this dungeon has changed."""
    wanderers: Wanderers = Wanderers()
    dismissed: tuple[Name, ...] = ()
    """The checker's findings that the designer has no wish to hear of again."""
    origin: Origin = Origin()
    party: tuple[Name, ...] = Field(default=(), max_length=MAX_PARTY)
    """The heroes it is meant for, as library ids. Empty means the game's usual party."""
    kept: Mapping[Name, KeptRules] = Field(default_factory=dict)
    theme: Name = "ink"
    grid: bool = True
    """Whether its maps show the grid. Sheets that are played on always do."""
    levels: tuple[Level, ...] = Field(default=(Level(id=1),), min_length=1, max_length=MAX_LEVELS)
    entries: tuple[Entry, ...] = ()
    """The user's own library entries that it uses, so that it opens whole anywhere."""
    pictures: Mapping[str, bytes] = Field(default_factory=dict, repr=False)
    """PNG files, by the SHA-256 of their bytes."""
    next_id: Id = 2
    """Above every id in use. Levels, things and handouts share one series."""

    @property
    def shown_title(self) -> str:
        return self.title.strip() or "Untitled dungeon"

    @property
    def goal_links(self) -> frozenset[int]:
        """The ids of the things that its goals are about."""
        return frozenset(link for goal in self.goals for link in goal.links())

    @property
    def story_links(self) -> frozenset[int]:
        """The ids of the things that its goals and events name."""
        return self.goal_links.union(*(event.links() for _, event in self.all(Event)))

    def goal(self, goal_id: int | None) -> Goal | None:
        return next((goal for goal in self.goals if goal.id == goal_id), None)

    def handout(self, handout_id: int | None) -> Handout | None:
        return next((handout for handout in self.handouts if handout.id == handout_id), None)

    def level(self, level_id: int) -> Level:
        return self.levels[self.level_number(level_id) - 1]

    def level_number(self, level_id: int) -> int:
        """Counting from 1."""
        for number, level in enumerate(self.levels, 1):
            if level.id == level_id:
                return number
        raise KeyError(level_id)

    def has_level(self, level_id: int) -> bool:
        return any(level.id == level_id for level in self.levels)

    def level_title(self, level_id: int) -> str:
        title, name = f"Level {self.level_number(level_id)}", self.level(level_id).name.strip()
        return f"{title} · {name}" if name else title

    def with_level(self, level: Level) -> Self:
        """With this level in place of the one that has its id."""
        if level is self.level(level.id):
            return self
        levels = tuple(level if old.id == level.id else old for old in self.levels)
        return self.model_copy(update={"levels": levels})

    def all(self, kind: type[T]) -> Iterator[tuple[Level, T]]:
        """Every thing of one kind, level by level, oldest first."""
        return ((level, thing) for level in self.levels for thing in level.all(kind))

    def find(self, thing_id: int) -> tuple[Level, Thing] | None:
        for level in self.levels:
            if thing := level.thing(thing_id):
                return level, thing
        return None

    @property
    def entrance(self) -> Place | None:
        return next((Place(level=level.id, at=e.at) for level, e in self.all(Entrance)), None)
