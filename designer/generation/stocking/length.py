"""How many rooms fill the time."""

from designer.analysis.simulate.tally import Difficulty


def rooms_for(minutes: int, rules: str, heroes: int, difficulty: Difficulty) -> int:
    return max(round((minutes - 5) / 8), 3)
