"""What all things on a level have in common. A thing's `at` is its north-west square."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import Field

from designer.model.base import Coordinate, Frozen, Id, Prose, Side, shown
from designer.model.entries import Profile, Role
from designer.model.grid import Box

Notes = Annotated[
    Prose,
    Field(title="Notes", description="For your eyes only", json_schema_extra=shown(editor="prose")),
]


class Place(Frozen):
    """A square of a level, which is named by its id."""

    level: Id
    at: tuple[Coordinate, Coordinate]


class Placed(Frozen):
    id: Id
    at: tuple[Coordinate, Coordinate]

    @property
    def box(self) -> Box:
        """The squares that it covers."""
        x, y = self.at
        return Box(x, y, x + 1, y + 1)


class Sized(Placed):
    size: tuple[Side, Side] = Field(
        default=(1, 1), title="Squares", json_schema_extra=shown(editor="size")
    )

    @property
    def box(self) -> Box:
        return Box.at(self.at, self.size)


class Ruled(Placed):
    """A thing with stats. They are kept for each game, so changing the game loses none."""

    profiles: Mapping[str, Mapping[Role, Profile]] = Field(default_factory=dict)

    @property
    def roles(self) -> tuple[Role, ...]:
        """The profiles that count: an unlocked door keeps its lock's, but does not use it."""
        raise NotImplementedError

    def profile(self, rules: str, role: Role) -> Profile:
        return self.profiles.get(rules, {}).get(role) or _ORDINARY

    def with_profile(self, rules: str, role: Role, profile: Profile) -> Self:
        for_game = {**self.profiles.get(rules, {}), role: profile}
        return self.but(profiles={**self.profiles, rules: for_game})


_ORDINARY = Profile()
