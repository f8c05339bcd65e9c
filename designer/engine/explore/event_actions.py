"""Setting off an event on purpose: examining a thing, or using it."""

from functools import partial

from designer.engine.board.features import LOCKED, Door, Event
from designer.engine.core.choices import Play
from designer.engine.core.figure import F, Figure
from designer.engine.core.simple_actions import PlainAction, ThingAction, spots_by
from designer.engine.core.state import Table
from designer.engine.explore.march import step_up
from designer.engine.rules.causes import conditions_met, heroes_for, holds, progress, set_off
from designer.engine.rules.events import read_out
from designer.engine.rules.routes import Routes
from designer.text import counted

_A_WHILE = 5
"""In turns."""


def is_offered(table: Table, event: Event) -> bool:
    """One that has nothing to show or say stays out of sight until the story has got to it."""
    design = event.design
    if event.id in table.story.spent:
        return False
    return bool(design.prop or design.unmet_text.strip()) or all(
        condition.is_carried or holds(table, condition) for condition in design.only_if
    )


def refuse(table: Table[F], event: Event, hero: F, why: str = "Nothing happens.") -> None:
    """The party has tried an event whose conditions are not met."""
    table.story.refused[event.id] = progress(table)
    read_out(table, event, [hero], event.design.unmet_text.strip() or why)


def _waiting(when: str, table: Table, leader: Figure) -> list[Event]:
    usable = table.board.usable
    noticed = (usable[event] for event in sorted(usable.keys() & table.known.noticed))
    return [event for event in noticed if event.design.when == when and is_offered(table, event)]


def _label(table: Table, leader: Figure, event: Event) -> str:
    words = event.design.action.strip() or f"{event.design.when.capitalize()} the {event.name}"
    return f"{words} ({event.design.only_for} only)" if event.design.only_for else words


def _use(table: Table[F], leader: F, event: Event) -> Play[None]:
    table.clock.spend(1)
    if event.design.only_for:
        if not (expert := (yield from _expert(table, leader, event))):
            return
        leader = expert
    other = table.board.partner_of(event)
    if not conditions_met(table, event) or (other and not conditions_met(table, other)):
        table.say(leader, f"tries the {event.name}")
        refuse(table, event, leader)
    elif other is None:
        set_off(table, leader, [event])
    elif other.id in table.known.noticed and (
        Routes(table, leader.tile).path(spots_by(table, other)) is not None
    ):
        yield from _use_both(table, leader, event, other)
    else:
        table.say(leader, f"tries the {event.name}")
        refuse(
            table, event, leader, "It springs back. Something else must be held at the same time."
        )


def _expert(table: Table[F], leader: F, event: Event) -> Play[F | None]:
    """The one hero who can do it steps up, unless it waits elsewhere."""
    able = heroes_for(table, event)
    hero = next((hero for hero in table.present if hero.id in able and not hero.down), None)
    if hero is None:
        table.story.refused[event.id] = progress(table)
        note = f"This is for one hero only: {event.design.only_for}"
        table.say(leader, f"can do nothing with the {event.name}", note=note)
    return hero if hero and (yield from step_up(table, hero, spots_by(table, event))) else None


def _use_both(table: Table[F], leader: F, event: Event, other: Event) -> Play[None]:
    helper = next((hero for hero in table.present if hero is not leader and not hero.down), None)
    if helper is None:
        table.say(leader, f"wedges the {event.name}, with nobody to hold it")
    hero = helper or leader
    if (yield from step_up(table, hero, spots_by(table, other))):
        set_off(table, leader, [event])
        set_off(table, hero, [other])


def _plates(table: Table, leader: Figure) -> list[Event]:
    """What can be seen, and is set off by a step on it."""
    events = table.board.events
    noticed = (events[event] for event in sorted(events.keys() & table.known.noticed))
    shown = (event for event in noticed if event.design.prop and is_offered(table, event))
    return [event for event in shown if event.design.on_approach and not event.design.within]


def _step_on(table: Table[F], leader: F, event: Event) -> None:
    """The walk there has usually set it off already."""
    table.story.refused[event.id] = progress(table)
    set_off(table, leader, [event])


def _sealed_doors(table: Table, leader: Figure) -> list[Door]:
    noticed = sorted(table.known.noticed & table.board.doors.keys() - table.known.locks.keys())
    doors = (table.board.doors[door] for door in noticed if table.board.events)
    return [door for door in doors if table.as_last_seen(door) == LOCKED]


def _try_door(table: Table, leader: Figure, door: Door) -> None:
    table.story.refused[door.id] = len(table.story.happened)
    note = "It has no lock, and will not move. Something else must open it"
    table.say(leader, f"tries the {door.name}", note=note)


def _may_linger(table: Table, leader: Figure) -> bool:
    """It is offered in every dungeon, and so gives nothing away."""
    return True


def _linger(table: Table, leader: Figure) -> None:
    """It is cut short only for an event that is read out, or that another would follow at once."""
    due = sorted((turn - table.clock.turn, event) for turn, event in table.story.timers)
    due = [(turns, event) for turns, event in due if turns <= _A_WHILE]
    telling = len(due) > 1 or any(table.board.events[e].design.success_text for _, e in due)
    turns = max(due[0][0], 1) if telling else _A_WHILE
    table.say(f"{table.the_party} waits for {counted(turns, 'turn')}")
    table.clock.spend(turns)


LINGER = PlainAction("linger", "Wait and see", _may_linger, _linger)
EXAMINE = ThingAction("examine", _label, partial(_waiting, "examine"), _use)
USE = ThingAction("use-thing", _label, partial(_waiting, "use"), _use)
STEP_ON = ThingAction(
    "step-on", "Step on the {}", _plates, _step_on, stand_at=lambda _, event: event.tiles
)
TRY_DOOR = ThingAction("try-door", "Try the {}", _sealed_doors, _try_door)
