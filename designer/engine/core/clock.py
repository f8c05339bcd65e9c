"""The turn, the time of day, and how long ago things last happened."""

from dataclasses import dataclass

from designer.rulebook.saved import saved

EXPLORING = -1
"""The phase between fights."""
PATIENCE = 30
"""A party gives up a fight or an obstacle after this many turns without progress."""


@dataclass(slots=True)
class Clock:
    turn: int = saved("turn", 1)
    phase: int = saved("phase", EXPLORING - 1)
    seconds: int = saved("seconds", 0)
    """Since the party set out."""
    paces: int = saved("paces", 0)
    """Squares marched that have not yet added up to a turn."""
    passed_to: int = saved("clock", 1)
    """The turn up to which torches have burnt and monsters have wandered."""
    days: int = saved("days", 0)
    """The dawns that the rules have been told of."""
    quiet: int = saved("quiet", 0)
    """Turns without a fight since the last roll for wandering monsters."""
    last_activity: int = saved("stirred", 0)
    """The last turn in which a fight began, a blow was struck, or a monster or door moved."""
    last_harm: int = saved("progressed", 0)
    """The last turn in which a fight began or a monster was harmed."""
    ambushed: int = saved("ambushed", 0)
    """The last turn that began with the party taken by surprise. -1 if the next one will."""

    def spend(self, turns: int = 0, seconds: int = 0) -> None:
        """Let time go by. Between fights an action spends turns, and its round adds the seconds."""
        self.turn += turns
        self.seconds += seconds

    def note_activity(self) -> None:
        self.last_activity = self.turn

    def note_harm(self) -> None:
        self.last_harm = self.turn

    def note_fight(self) -> None:
        self.last_activity = self.last_harm = self.turn

    @property
    def since_activity(self) -> int:
        return self.turn - self.last_activity

    @property
    def since_harm(self) -> int:
        return self.turn - self.last_harm

    @property
    def is_ambush(self) -> bool:
        return self.ambushed == self.turn
