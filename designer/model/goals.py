"""What the party comes for, and what is read out at the end."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from designer.model.base import Frozen, Id, Name, Prose, shown
from designer.model.limits import MAX_GOALS

GoalKind = Literal["clear", "slay", "fetch", "reach", "rescue", "escort", "bring", "event"]
_PROSE = shown(editor="prose")


class Goal(Frozen):
    """One aim of the adventure. It reads only the fields that its kind needs.

    | Kind | Is met when | `target` | `to` |
    |---|---|---|---|
    | clear | Every room is entered, and every monster defeated | | |
    | slay | A monster is defeated | The monster | |
    | fetch | A treasure is taken | What holds it | |
    | reach | A room is entered | The room | |
    | rescue | A character gets out alive | The character | |
    | escort | A character comes to a room | The character | The room |
    | bring | A treasure, or else the `key`, is delivered | What holds it | A character or a room |
    | event | An event's result names it | | |

    What is brought to nowhere is to be carried out. A main goal whose target is gone counts as
    clearing the dungeon, and any other such goal is left out of play.
    """

    id: Id = 1
    """Unique among the goals. That of a dungeon's first goal need not be below `next_id`."""
    kind: GoalKind = "clear"
    target: Id | None = None
    key: Name = ""
    to: Id | None = None
    optional: bool = Field(
        default=False, title="Optional", description="The party can win without it"
    )
    words: Name = Field(
        default="", title="In your words", description="What the players are told to do"
    )
    met_text: Prose = Field(
        default="",
        title="If met",
        description="Read out at the end, if this goal is met",
        json_schema_extra=_PROSE,
    )
    missed_text: Prose = Field(
        default="",
        title="If missed",
        description="Read out at the end, if this goal is missed",
        json_schema_extra=_PROSE,
    )

    def links(self) -> tuple[int, ...]:
        """The ids of the things that it is about."""
        target = None if self.kind in ("clear", "event") else self.target
        return tuple(filter(None, (target, self.to if self.kind in ("escort", "bring") else None)))


def _sound(goals: tuple[Goal, ...]) -> tuple[Goal, ...]:
    if goals[0].optional:
        raise ValueError("the first goal is the main one, and cannot be optional")
    if len({goal.id for goal in goals}) < len(goals):
        raise ValueError("two goals have the same id")
    return goals


Goals = Annotated[
    tuple[Goal, ...], Field(min_length=1, max_length=MAX_GOALS), AfterValidator(_sound)
]
"""The first is the main goal."""


class Endings(Frozen):
    """The text for each way that the adventure can end."""

    victory: Prose = Field(
        default="",
        title="Victory",
        description="Read out when the party wins",
        json_schema_extra=_PROSE,
    )
    retreat: Prose = Field(
        default="",
        title="Turning back",
        description="Read out when the party leaves without winning",
        json_schema_extra=_PROSE,
    )
    wipe: Prose = Field(
        default="",
        title="Fallen",
        description="Read out when every hero has fallen",
        json_schema_extra=_PROSE,
    )
