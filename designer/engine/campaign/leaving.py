"""Reading off a table how the party leaves its dungeon."""

from collections.abc import Iterator
from itertools import groupby
from typing import get_args

from designer.engine.board.features import Loot
from designer.engine.board.grid import Tile, square_at
from designer.engine.campaign.matching import landmark
from designer.engine.core.figure import Figure
from designer.engine.core.state import ID_RISE, Table
from designer.engine.rules.goal_states import goal_met, state_of
from designer.model.campaign import (
    Change,
    DoorState,
    Fate,
    Happening,
    LeftDungeon,
    Patch,
    Remains,
    Standing,
)
from designer.model.placed import Place
from designer.model.things import Entrance

DOOR_STATES: tuple[DoorState, ...] = get_args(DoorState)
"""In the order of the engine's numbers for them."""


def as_left(table: Table, day: str = "") -> LeftDungeon:
    board, known, story = table.delve.original.board, table.known, table.story
    dungeon, before = table.delve.dungeon, table.delve.left
    piles = board.loot.keys() | board.events.keys()
    doors = {
        door.id: DOOR_STATES[table.door_states[door.index]]
        for door in board.doors.values()
        if table.door_states[door.index] != board.first_states[door.index]
    }
    opened = (known.noticed & board.locks.keys()) - known.locks.keys() - board.doors.keys()
    left = LeftDungeon(
        title=dungeon.title.strip(),
        day=day,
        won=(goal_met(table) and not all(hero.fallen for hero in table.party))
        or bool(before and before.won),
        seen=tuple(_patches(table)),
        noticed=tuple(sorted(known.noticed - board.monsters.keys() - table.newcomers.keys())),
        doors=doors,
        doors_as_seen={
            door: DOOR_STATES[table.as_last_seen(board.doors[door])]
            for door in sorted(known.unwitnessed.keys() & board.doors.keys())
        },
        unlocked=tuple(sorted(opened | story.unlocked)),
        emptied=tuple(sorted(table.looted & piles)),
        remains={
            loot.id: _remains(table, loot)
            for loot in known.loot.values()
            if loot.id in piles and loot.picked_over
        },
        traps_found=tuple(sorted(known.traps)),
        traps_spent=tuple(sorted(table.disarmed & board.traps.keys())),
        burnt=table.burnt,
        moved={thing: _place(table, tile) for thing, tile in table.moved},
        hidden=table.concealed,
        things_as_seen={
            thing: _place(table, tile)
            for thing, tile in sorted(known.things_were.items())
            if thing in known.unwitnessed
        },
        ground=(
            *(
                Change(place=_place(table, tile), ground=ground, seen=tile not in known.old_ground)
                for tile, ground in story.ground
            ),
            *(Change(place=_place(table, tile)) for tile in table.bridged),
        ),
        figures=tuple(_fates(table)),
        events=dict(_happenings(table)),
        keys=tuple(table.keys),
        handouts=tuple(story.handouts),
        goals=tuple(
            goal.id
            for goal in table.delve.goals
            if state_of(table, goal) == "met" and (goal.is_treasure or goal.id in story.goals)
        ),
    )
    ids = {*left.noticed, *doors, *left.unlocked, *left.emptied, *left.remains, *left.events}
    ids |= {*left.traps_found, *left.traps_spent, *left.burnt, *known.entered}
    ids |= {*left.moved, *left.hidden}
    ids |= {fate.id for fate in left.figures} | {way.id for _, way in dungeon.all(Entrance)}
    things = (found[1] for found in map(dungeon.find, sorted(ids)) if found)
    left = left.but(things={thing.id: landmark(dungeon, thing) for thing in things})
    return (
        _with_designed_ids(left, table.delve.spare_id + ID_RISE // 2) if table.revisions else left
    )


def _with_designed_ids(left: LeftDungeon, least: int) -> LeftDungeon:
    """What a ruling took into the game goes by its id in the design. No count is as high."""

    def lowered(value: object) -> object:
        if isinstance(value, dict):
            return {lowered(k): v if k == "gold" else lowered(v) for k, v in value.items()}
        if isinstance(value, tuple):
            return tuple(map(lowered, value))
        return value - ID_RISE if isinstance(value, int) and value >= least else value

    return LeftDungeon.model_validate(lowered(left.model_dump()))


def _place(table: Table, tile: Tile) -> Place:
    return Place(level=table.board.level_id(tile), at=square_at(tile))


def _patches(table: Table) -> Iterator[Patch]:
    board, known = table.board, table.known
    rest = set(filter(board.terrain, known.seen))
    while rest:
        area = board.areas[min(rest)]
        tiles = sorted(rest & area.tiles)
        rest -= area.tiles
        runs = groupby(enumerate(tiles), lambda pair: pair[1] - pair[0])
        rows = ([square_at(tile) for _, tile in run] for _, run in runs)
        entered = 0 if area.room and area.room.id in known.entered else None
        yield Patch(
            level=board.level_id(area.first),
            room=area.room.id if area.room else None,
            rows=tuple((row[0][1], row[0][0], row[-1][0]) for row in rows),
            searches=known.visited.get(area.first, entered),
        )


def _remains(table: Table, loot: Loot) -> Remains:
    return Remains(
        place=_place(table, loot.tiles[0]),
        gold=loot.gold,
        items=loot.items,
        keys=loot.keys,
        handouts=loot.handouts,
        picked_over=loot.picked_over,
    )


def _fates(table: Table) -> Iterator[Fate]:
    """The rest of a crowd have ids that change with the design, so they go by their token's."""
    board, story = table.delve.original.board, table.story
    crowds = {one: (ids[0], nth) for ids in board.crowds.values() for nth, one in enumerate(ids)}
    for figure in (table.figures[one] for one in board.monsters if one in table.figures):
        token, nth = crowds.get(figure.id, (figure.id, 0))
        standing, loot = _standing(table, figure), table.known.loot.get(figure.id)
        waits = standing in ("neutral", "friendly", "surrendered")
        fate = Fate(
            id=token,
            nth=nth,
            standing=standing,
            place=_place(table, figure.tile) if waits and figure.tiles else None,
            met=figure.met,
            looted=figure.id in table.looted,
            gave_keys=figure.id in story.gave_keys,
            yielded=figure.id in story.yielded,
            joined=figure.id in story.joined,
            remains=_remains(table, loot) if loot and loot.tiles else None,
        )
        if fate != Fate(id=token, nth=nth):
            yield fate


def _standing(table: Table, figure: Figure) -> Standing | None:
    spawn = table.spawn(figure.id)
    if figure.fallen:
        return "dead"
    if not figure.is_monster and figure.id not in table.story.joined:
        return "gone" if figure in table.escaped else None  # Its spell wears off.
    if not figure.is_monster or figure.peace in ("escort", "out"):
        own = [goal for goal in table.delve.goals if goal.target == figure.id]
        if any(goal.to and state_of(table, goal) == "open" for goal in own):
            return "escort"
        got_out = figure.peace == "out" or figure in table.escaped
        return "out" if got_out and (own or spawn.attitude == "captive") else "friendly"
    if figure.peace == "" and (spawn.peace or spawn.stance == "reserve"):
        return "hostile"
    match figure.peace:
        case "neutral" | "friendly" | "surrendered" | "gone" | "fled" as peace:
            as_designed = peace == spawn.peace and figure.tiles == spawn.tiles
            return None if as_designed and spawn.stance != "reserve" else peace
    return None


def _happenings(table: Table) -> Iterator[tuple[int, Happening]]:
    """One that was set off as the game ended has not happened, and may be set off again."""
    story, cued = table.story, {event for event, _ in table.triggered}
    due = {event: max(turn - table.clock.turn, 0) for turn, event in story.timers}
    for event in table.board.events:
        happening = Happening(
            times=story.times.get(event, 0),
            passed=event in story.happened,
            spent=event in story.spent and event not in cued,
            resting=event in story.resting and event not in cued,
            due_in=due.get(event),
        )
        if happening != Happening():
            yield event, happening
