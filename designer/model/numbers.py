"""Monsters whose number is settled only when a party comes."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Self

from pydantic import Field, model_validator

from designer.model.base import Frozen, Name
from designer.model.limits import MAX_PARTY

Few = Annotated[int, Field(ge=0, le=20)]


class Headcount(Frozen):
    """How many monsters one token stands for."""

    fixed: Few = Field(default=1, title="Always", description="However small the party")
    per_hero: Few = Field(default=0, title="For each hero")
    per_kind: Mapping[Name, Few] = Field(default_factory=dict)
    """For each hero of these kinds, by library id, in place of `per_hero`."""
    least_party: int = Field(
        default=0,
        ge=0,
        le=MAX_PARTY,
        title="Smallest party",
        description="A party with fewer heroes meets none",
    )

    @property
    def follows_party(self) -> bool:
        """Whether each hero brings more."""
        return bool(self.per_hero or any(self.per_kind.values()))

    @property
    def is_several(self) -> bool:
        return self.fixed > 1 or self.follows_party

    def count(self, kinds: Sequence[str | Sequence[str]]) -> int:
        """A hero of several kinds counts as whichever brings the most."""
        if len(kinds) < self.least_party:
            return 0
        heroes = ((kind,) if isinstance(kind, str) else kind for kind in kinds)
        return self.fixed + sum(
            max((self.per_kind[k] for k in hero if k in self.per_kind), default=self.per_hero)
            for hero in heroes
        )


ONE = Headcount()


class Wanderer(Frozen):
    """A row of the wandering-monster table."""

    entries: Mapping[Name, Name]
    """Its library id under each game."""
    fewest: int = Field(default=1, ge=1, le=20, title="Fewest")
    most: int = Field(default=1, ge=1, le=20, title="Most")
    weight: int = Field(default=1, ge=1, le=10, title="Weight", description="2 is twice as likely")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.fewest > self.most:
            raise ValueError("the fewest cannot be more than the most")
        return self


class Wanderers(Frozen):
    every: int = Field(
        default=20, ge=1, le=10_000, title="Roll every", description="Turns without a fight"
    )
    chance: int = Field(default=1, ge=1, le=6, title="Odds in 6")
    rows: tuple[Wanderer, ...] = Field(default=(), max_length=20)
