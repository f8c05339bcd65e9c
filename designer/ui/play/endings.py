"""The words for how a game ended, or why none can begin."""

from designer.engine.core.state import Table
from designer.engine.rules.goal import Outcome
from designer.model.dungeon import Dungeon
from designer.model.party import Party

UNEXPLORED = "Nothing has been seen yet", "The players’ map fills in as the party explores."
INTERRUPTED = (
    "The design has changed",
    "Your game began before the change, and is kept. Carry on with it, or begin another.",
    "Carry on with the old design",
)
UNKEPT = (
    "The last result has not been kept",
    "Go back to it first, if the party is to bring what it won to this dungeon.",
    "Back to the last result",
)
"""A notice's title and words, and the button that answers it."""

_DELVES = {
    "victory": "{} did what it came for, and got out.",
    "retreat": "{} turned back with its work undone.",
    "wipe": "Nobody came back.",
    "stalled": "The delve went on so long that it was called off.",
}
_LONE = _DELVES | {
    "victory": "{} got the job done, and got out.",
    "retreat": "{} turned back with the work undone.",
}
_ENCOUNTERS = {
    "victory": "{} won the fight.",
    "retreat": "The fight ended with monsters still standing.",
    "wipe": "Nobody came through the fight.",
    "stalled": "The fight went on so long that it was called off.",
}


def ending_of(table: Table, outcome: Outcome) -> str:
    if outcome.ending == "wipe" and outcome.knockouts:
        return f"{table.the_party} woke up outside, sore but safe, and without the gold."
    endings = _ENCOUNTERS if table.delve.room else _LONE if table.delve.rules.book.lone else _DELVES
    return endings[outcome.ending].format(table.the_party)


def obstacle_advice(design: Dungeon, party: Party | None) -> str:
    if design.entrance is None:
        return "Go back to Design, pick the Entrance tool and click a floor square."
    if party:
        return "Pick another party, or put this one right at the inn."
    return "Go back to Design and put it right."
