"""Library entries, and how a placed thing refers to one."""

from collections.abc import Mapping
from typing import Literal

from pydantic import Field, JsonValue

from designer.model.base import Frozen, Name, Prose, Side, shown
from designer.model.limits import MAX_EVENT_PARTS
from designer.model.numbers import Few
from designer.model.recipe import Recipe

Role = Literal["hero", "henchman", "monster", "trap", "door", "lock", "check", "item"]
ANY_MONSTER_ICON = "mdi6.space-invaders"
"""What an imported monster is given, when it is like no other."""


class Entry(Frozen):
    """A kind of figure, obstacle or item. Its game checks the stats."""

    rules: Name
    role: Role
    id: Name = Field(min_length=1)
    name: Name = Field(min_length=1, title="Name")
    icon: Name = Field(
        default="", title="Icon", json_schema_extra=shown(editor="icon", when="is_object")
    )
    picture: Name = Field(
        default="", title="Picture", json_schema_extra=shown(editor="picture", when="is_item")
    )
    figure: Recipe | None = Field(
        default=None, title="Figure", json_schema_extra=shown(editor="figure", when="is_figure")
    )
    """Without one, it gets a figure from its name."""
    size: tuple[Side, Side] = Field(
        default=(1, 1), title="Squares", json_schema_extra=shown(editor="size", when="is_figure")
    )
    about: Prose = Field(default="", title="About", json_schema_extra=shown(editor="lines"))
    harmless: bool = Field(
        default=False,
        title="Harmless",
        description="No fighter: keeps back in a fight, and is never stocked as a monster",
        json_schema_extra=shown(when="is_monster"),
    )
    stats: Mapping[str, JsonValue] = Field(default_factory=dict)
    like: tuple[Name, ...] = Field(default=(), max_length=20)
    """What it resembles, most telling first. A change of game picks counterparts by these."""
    ours: bool = False
    """It is a house default, and not in the game's rulebook."""
    ours_in: tuple[Name, ...] = Field(default=(), max_length=20)
    """The stats that are house defaults, in an entry that is otherwise the rulebook's."""

    @property
    def is_monster(self) -> bool:
        return self.role == "monster"

    @property
    def is_figure(self) -> bool:
        return self.role in ("hero", "henchman", "monster")

    @property
    def is_object(self) -> bool:
        return not self.is_figure

    @property
    def is_item(self) -> bool:
        return self.role == "item"


class Profile(Frozen):
    """The entry that a thing is, and the stats in which it differs.

    With no entry named, it is the game's most ordinary kind: the first in the library.
    """

    entry: Name = ""
    overrides: Mapping[str, JsonValue] = Field(default_factory=dict)


class Kept(Frozen):
    """What a thing had under a game that the dungeon has left, besides its stats."""

    items: tuple[Name, ...] = Field(default=(), max_length=3 * MAX_EVENT_PARTS + 1)
    per_kind: Mapping[Name, Few] = Field(default_factory=dict)
    size: tuple[Side, Side] | None = None
    number: int = Field(default=0, ge=0, le=1_000_000)
