"""How many rooms fill the time, by what has been measured of each game."""

from designer.analysis.simulate.tally import BANDS, Difficulty
from designer.generation.outline import MOST_ROOMS
from designer.rulesets import rulebook

MOST_MINUTES = 6_000
_SETTING_UP = 5
_FEWEST_ROOMS = 3
_PARTY_POWER = 0.5
"""Twice the heroes meet twice the monsters, but explore no slower."""


def minutes_for(rooms: int, rules: str, heroes: int, difficulty: Difficulty) -> float:
    book = rulebook(rules)
    crowd: float = (max(heroes, 1) / len(book.usual_party)) ** _PARTY_POWER
    return _SETTING_UP + rooms * crowd * book.yardstick.minutes[list(BANDS).index(difficulty)]


def rooms_for(minutes: int, rules: str, heroes: int, difficulty: Difficulty) -> int:
    """The number that comes nearest to this long at the table. It plays nothing."""
    each = minutes_for(1, rules, heroes, difficulty) - _SETTING_UP
    return min(max(round((minutes - _SETTING_UP) / each), _FEWEST_ROOMS), MOST_ROOMS)
