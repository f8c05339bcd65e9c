"""What a dungeon's events have done so far in one game."""

from dataclasses import dataclass

from designer.engine.board.grid import NOWHERE, Tile
from designer.model.events import Ground
from designer.rulebook.saved import saved


@dataclass(slots=True, eq=False)
class Story:
    spent: set[int] = saved("fired", set)
    """The events that cannot be set off, for now or for good."""
    resting: set[int] = saved("resting", set)
    """Those of them that are ready again once their cause is over."""
    times: dict[int, int] = saved("times", dict)
    """How often each event has been played out, whether it passed or failed."""
    happened: set[int] = saved("happened", set)
    """Those that have passed."""
    ruled: set[int] = saved("ruled", set)
    """Those that the Overfiend has set off, until they are played."""
    timers: list[tuple[int, int]] = saved("timers", list)
    """The turn on which each delayed event is due, with its id."""
    refused: dict[int, int] = saved("refused", dict)
    """Events and sealed doors that the party tried in vain, with how far it had then got."""
    guessed: dict[int, int] = saved("guessed", dict)
    """For each riddle, the best chance at which the dice have had their one try."""
    hazards: set[Tile] = saved("hazards", set)
    """Where the party has learnt that a step does harm, or moves it, every time."""
    came_from: Tile = saved("came_from", NOWHERE)
    """The square from which a hero last stepped into an event's reach."""
    unlocked: set[int] = saved("unlocked", set)
    """The chests that events have unlocked, and what was unlocked when a ruling hid it."""
    ground: tuple[tuple[Tile, Ground], ...] = saved("ground", ())
    """The squares whose terrain events have changed."""
    talks: dict[int, int] = saved("talks", dict)
    """How often each figure has been talked to."""
    halted_at: dict[int, Tile] = saved("halted_at", dict)
    """Where the party stood when each who parleys first spoke."""
    just_met: bool = saved("just_met", False)
    """Somebody at peace has come into sight in this round, which halts a march."""
    yielded: set[int] = saved("yielded", set)
    """Those who have surrendered or fled."""
    gave_keys: set[int] = saved("gave_keys", set)
    joined: set[int] = saved("joined", set)
    """Those who have ever come along with the party of their own will."""
    handouts: list[int] = saved("handouts", list)
    """Those that the party has, in the order found."""
    goals: set[int] = saved("goals", set)
    """Those that events and deliveries have met."""
    goals_told: set[int] = saved("goals_told", set)
    """Those that the log has given as met or lost."""
