"""What has been measured of a game, so that stocking can make a good first guess."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

_ALWAYS_ONE_SITTING = 30
"""Rooms."""
_LONG_SITTING = 180
"""Minutes."""


class Yardstick(NamedTuple):
    """It is for the usual party. The simulator has the last word, so a new game can do without.

    `python -m tests.benchmarks.yardsticks` measures it.
    """

    might: Mapping[str, float] = MappingProxyType({})
    """By a monster's id. One monster of might 1 for each hero makes a stiff fight."""
    notch: float = 1.2
    """What a monster's might is multiplied by, for each notch that its stats are raised."""
    zero_is_none: bool = False
    """A fighting stat of 0 means that the monster has no such stat, so it is never raised."""
    threat: tuple[float, float, float, float] = (0.2, 0.8, 1.8, 4)
    """The `Plan.threat` of a dungeon that is easy, fair, hard and deadly."""
    minutes: tuple[float, float, float, float] = (6, 7, 7, 6)
    """At the table, for each room of the same four."""
    turns: int = 5
    """Without a fight, for each room."""
    one_blow: bool = False
    """A monster falls to the first blow that lands, so a story cannot count on its surrender."""

    @property
    def most_rooms(self) -> int:
        """In one sitting. A dungeon of more is a great one, and takes several evenings."""
        return max(_ALWAYS_ONE_SITTING, round(_LONG_SITTING / self.minutes[1]))
