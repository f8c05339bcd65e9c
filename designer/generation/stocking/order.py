"""What is asked of a stocking."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from designer.analysis.simulate.tally import Difficulty
from designer.analysis.simulate.trial import Trial
from designer.generation.outline import Beat
from designer.model.things import Thing

GENTLE: tuple[Difficulty, ...] = ("easy", "fair")


@dataclass(frozen=True)
class Order:
    trial: Trial
    difficulty: Difficulty
    seed: int
    theme: str = ""
    """The id of one. With none, each level gets one to suit it."""
    rooms: frozenset[int] | None = None
    """By id. Given some, the difficulty is theirs and not the whole delve's."""
    minutes: int | None = None
    """At the table, at the steady pace."""
    beats: Mapping[int, Beat] = field(default_factory=dict)
    """What each room is for, by its id. These are stocked whatever the story has put in them."""
    leaders: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    """Named monsters on the map, by id, with the words of `Entry.like` that suit each, best first.

    Each is given a kind. The villain is the one in the finale's room, or else the first.
    """
    room_seeds: Mapping[int, str] = field(default_factory=dict)
    """By the room's id. What is rolled for such a room does not depend on `seed`."""
    shown: Mapping[int, tuple[Thing, ...]] = field(default_factory=dict)
    """By the room's id, what the user has seen in a preview. Only its numbers may be changed."""

    @property
    def gentle(self) -> bool:
        """Whether it is meant to be won."""
        return self.difficulty in GENTLE
