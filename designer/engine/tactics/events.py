"""Which levers, riddles and offers the party tries. It knows only what it has seen them do."""

from collections.abc import Iterator

from designer.engine.board.features import Event
from designer.engine.board.grid import Tile
from designer.engine.core.choices import Choice
from designer.engine.core.state import Table
from designer.engine.explore.event_actions import EXAMINE, LINGER, STEP_ON, TRY_DOOR, USE
from designer.engine.explore.turn import ExploreTurn
from designer.engine.rules.causes import conditions_met, is_badly_hurt, progress
from designer.engine.rules.riddles import may_guess

_MOST_TRIES = 4
"""Of a thing that hurts when it fails, or that has worked already."""
_THROWN_BACK = 3
"""How often the party is teleported from one place before it stops going there."""


def event_choices(turn: ExploreTurn) -> Iterator[tuple[Choice, Event]]:
    for action in (EXAMINE, USE, STEP_ON):
        for choice in action.choices(turn):
            yield choice, turn.table.board.events[choice.target]


def is_tempting(table: Table, event: Event) -> bool:
    """It is new, or the party now has what it lacked, or failing it has cost nothing.

    A pressure plate never is, since it may well be a trap.
    """
    story, design = table.story, event.design
    if event.id in story.happened or design.on_approach:
        return False
    if event.id in story.refused and not (
        design.only_if
        and all(condition.is_carried for condition in design.only_if)
        and story.refused[event.id] != progress(table)
        and conditions_met(table, event)
    ):
        return False
    if design.check == "riddle":
        return event.id not in story.guessed or may_guess(table, event)
    return event.id not in story.times or not design.failure


def is_last_resort(table: Table, event: Event) -> bool:
    """For a party that can get no further."""
    story = table.story
    if story.refused.get(event.id) == progress(table):
        return False
    if event.design.check == "riddle" and event.id in story.guessed:
        return may_guess(table, event)
    return story.times.get(event.id, 0) < _MOST_TRIES


def second_looks(turn: ExploreTurn) -> Iterator[Choice]:
    """Going back to a sealed door, which whatever has happened since may have opened."""
    table = turn.table
    for choice in TRY_DOOR.choices(turn) if table.story.happened else ():
        if table.story.refused.get(choice.target) != len(table.story.happened):
            yield choice


def lingering(turn: ExploreTurn) -> Choice | None:
    """A party with nothing left to try waits a little, in case what it has done takes time."""
    table, choice = turn.table, Choice(LINGER.verb)
    patient = table.known.tries.get(choice[:2], 0) <= len(table.story.happened)
    delays = any(event.design.when == "after" for event in table.board.events.values())
    return choice if patient and delays and turn.allows(choice) else None


def healing(turn: ExploreTurn) -> Choice | None:
    """Going back to something that has healed the party before."""
    table = turn.table
    for choice, event in event_choices(turn):
        cures = any(r.do == "heal" and not r.target for r in event.design.success)
        if cures and event.id in table.story.happened and conditions_met(table, event):
            patients = table.heroes if event.design.everybody else [turn.figure]
            if any(is_badly_hurt(table, hero) for hero in patients) and turn.allows(choice):
                return choice
    return None


def dead_ends(table: Table) -> set[Tile]:
    """Where the party has found, time and again, that a step only sends it elsewhere."""
    return {
        tile
        for tile in table.story.hazards
        for event in table.board.events_over.get(tile, ())
        if table.story.times.get(event.id, 0) >= _THROWN_BACK
        and any(result.do == "teleport" for result in event.design.results)
    }
