"""What the party knows and remembers. Its tactics read nothing else about the dungeon."""

from dataclasses import dataclass, field

from designer.engine.board.bitboards import Window
from designer.engine.board.features import Lock, Loot, Room, Stairway, Trap
from designer.engine.board.grid import Footprint, Tile
from designer.engine.board.sight import View
from designer.rulebook.saved import saved

_MANY_SIGHTINGS = 100
"""Past this, it is quicker to test each square of a window."""


@dataclass(slots=True, eq=False)
class Knowledge:
    seen: set[Tile] = saved("seen", set)
    noticed: set[int] = saved("noticed", set)
    """The ids of the things that it has seen."""
    unwitnessed: dict[int, Footprint] = saved("unwitnessed", dict)
    """Doors and things that have changed since it last saw them, with the tiles that show so."""
    doors_were: dict[int, int] = saved("doors_were", dict)
    """The state in which it last saw each of those."""
    things_were: dict[int, Tile] = saved("things_were", dict)
    """Where it last saw each thing that a ruling has moved or hidden, while that is unwitnessed."""
    old_ground: set[Tile] = saved("old_ground", set)
    """Squares that an event has changed since it last saw them."""
    loot: dict[int, Loot] = saved("hoards", dict)
    """The chests and bodies with something in them."""
    entered: dict[int, int] = saved("entered", dict)
    """The turn in which each room was first entered."""
    visited: dict[Tile, int] = saved("visited", dict)
    """How often each area that the party has been in was searched, by its first tile."""
    tries: dict[tuple[str, int], int] = saved("tries", dict)
    """How often each action was begun between fights, by verb and target."""

    # These are saved as ids.
    locks: dict[int, Lock] = field(default_factory=dict)
    """Those still locked."""
    traps: dict[int, Trap] = field(default_factory=dict)
    """Those still live."""
    stairways: dict[int, Stairway] = field(default_factory=dict)
    glimpsed: dict[int, Room] = field(default_factory=dict)
    """Rooms seen but not entered."""

    described: set[int] = field(default_factory=set)
    """Rooms whose read-aloud text has come. A saved game has them in its log."""

    # Caches of `seen`, which are not saved.
    sightings: list[View] = field(default_factory=list)
    """The views that added up to it."""
    charted: int = 0
    """Its tiles, as the bits that the board's views give them. Clearing it changes no result."""
    masks: dict[Window, tuple[int, int]] = field(default_factory=dict)
    """Its bitboard in each window, with the number of sightings that this includes."""

    shared_out: list[tuple[object, ...]] = field(default_factory=list)
    """A cache for the tactics: who had which items, when last none had a better owner."""

    def seen_in(self, window: Window) -> int:
        """The tiles seen, as a bitboard."""
        count, mask = self.masks.get(window, (0, 0))
        if fresh := len(self.sightings) - count:
            if fresh > _MANY_SIGHTINGS:
                mask = window.mask(self.seen.intersection(window.index))
            else:
                for view in self.sightings[count:]:
                    mask |= window.views[view]
            self.masks[window] = len(self.sightings), mask
        return mask
