"""What the odds call a hero's fall: a death or, under a house rule, a knockout."""

from typing import NamedTuple


class FateWords(NamedTuple):
    noun: str
    falls: str
    """After "a hero"."""
    fell: str
    short: str
    """For the head of a column."""
    foe: str
    by: str
    chance: str
    outcomes: tuple[str, str, str]
    """A clean win, a costly one, and a wipe."""


DEATH = FateWords(
    noun="death",
    falls="dies",
    fell="died",
    short="Dies",
    foe="killer",
    by="Killed by",
    chance="The chance of not coming home",
    outcomes=("Win, all alive", "Win, some die", "Wiped out"),
)
KNOCKOUT = FateWords(
    noun="knockout",
    falls="is knocked out",
    fell="was knocked out",
    short="Falls",
    foe="foe",
    by="Knocked out by",
    chance="The chance of being knocked out",
    outcomes=("Win, none fall", "Win, some fall", "Knocked out"),
)
