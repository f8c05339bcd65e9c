"""An estimate of how long a game takes at a table. `docs/reference/odds.md` has the model."""

from typing import Literal, NamedTuple, get_args

from designer.engine.core.state import Table

NamedPace = Literal["brisk", "steady", "leisurely"]
Pace = NamedPace | float
"""A number is a table's own: how many times as long it takes as the steady pace allows."""
PACES: tuple[NamedPace, ...] = get_args(NamedPace)
USUAL_PACE: NamedPace = "steady"
PACE_FACTORS: dict[Pace, float] = {"brisk": 2 / 3, "steady": 1, "leisurely": 3 / 2}

# Seconds, at the steady pace.
_SETTING_UP = 300
_ROOM = 90
_PARTY_CHOICE = 25
_FIGURE_CHOICE = 8
_DIE = 3

_LEAST_TIMED = 10 * 60
_CREDIBLE = 0.25, 6
"""A shorter game, or a pace outside these, was a play-test and no evening at the table."""

_TICK = 10
"""Times are rounded to so many seconds, which keeps a tally of them small."""


class Minutes(NamedTuple):
    """One game in ten is shorter than `low`, half than `typical`, and nine in ten than `high`."""

    low: int
    typical: int
    high: int


def seconds_at_table(table: Table, choices: int) -> int:
    """For a game that has ended after so many choices, at the steady pace."""
    by_party = sum(table.known.tries.values())
    seconds = (
        _SETTING_UP * (table.delve.room is None)
        + _ROOM * len(table.known.entered)
        + _PARTY_CHOICE * by_party
        + _FIGURE_CHOICE * max(choices - by_party, 0)
        + _DIE * table.dice.rolled
    )
    return round(seconds / _TICK) * _TICK


def in_minutes(seconds: int, pace: Pace) -> int:
    return round(seconds * (PACE_FACTORS[pace] if isinstance(pace, str) else pace) / 60)


def own_pace(seconds: float, expected: float) -> float | None:
    """From how long some play took, and what the steady pace allows for it."""
    pace = round(seconds / max(expected, 1), 2)
    return pace if seconds >= _LEAST_TIMED and _CREDIBLE[0] <= pace <= _CREDIBLE[1] else None


def pace_in_words(pace: Pace) -> str:
    return f"a {pace} pace" if isinstance(pace, str) else "your own pace"


def pace_compared(pace: float) -> str:
    return f"An hour at Balance’s steady pace takes your table {round(pace * 60)} minutes."
