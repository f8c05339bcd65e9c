"""Putting a new table back as the party left the dungeon. What no longer matches is as designed."""

from collections.abc import Iterable
from dataclasses import replace

from designer.engine.board.features import OPEN, SECRET, Loot, Spawn
from designer.engine.board.grid import Tile, footprint, level_of
from designer.engine.campaign.leaving import DOOR_STATES
from designer.engine.campaign.matching import still_there, tiles_of
from designer.engine.core.state import Table
from designer.engine.rules.awareness import bring_into_play
from designer.engine.rules.causes import spawns_of
from designer.engine.rules.doors import rebuild_board
from designer.engine.rules.free_squares import room_near
from designer.engine.rules.goal_states import players_state
from designer.engine.rules.perception import discover, notice
from designer.engine.rules.rulings.things import find_thing, fits, is_movable
from designer.model.campaign import Fate, LeftDungeon, Remains
from designer.model.placed import Place
from designer.model.things import Label, Prop


def go_back(table: Table, left: LeftDungeon) -> None:
    """Before anybody is on the board. Monsters that live have healed, and are at their posts."""
    unmoved = still_there(left, table.delve.dungeon)
    there = unmoved.keys()
    _ground(table, left, there)
    _rulings(table, left, {thing for thing in there if unmoved[thing]})
    _doors(table, left, there)
    _events(table, left, there)
    board, known = table.board, table.known
    table.keys += left.keys
    table.story.handouts += filter(table.delve.dungeon.handout, left.handouts)
    table.story.unlocked |= there & left.unlocked
    table.looted |= there & left.emptied
    table.disarmed |= there & left.traps_spent
    _map(table, left)
    for thing in sorted((there & left.noticed) - known.noticed):
        hidden = board.loot.get(thing) or board.stairways.get(thing)
        if hidden and not known.seen.isdisjoint(hidden.tiles):
            notice(table, hidden)
        elif not hidden and _is_scenery_on_map(table, thing):
            known.noticed.add(thing)
    for thing in (*table.looted, *table.burnt):
        known.loot.pop(thing, None)
    for thing in sorted(there & left.remains.keys()):
        _leave_pile(table, board.loot.get(thing) or _pile(thing), left.remains[thing])
    for trap in sorted(there & left.traps_found & board.traps.keys()):
        if unmoved[trap] or not known.seen.isdisjoint(board.traps[trap].tiles):
            known.traps[trap] = board.traps[trap]
    for fate in left.figures:
        for spawn in spawns_of(table, fate.id)[fate.nth :][:1] if fate.id in there else ():
            _figure(table, spawn, fate)
    goals = table.delve.goals
    table.story.goals |= {goal.id for goal in goals if goal.id in left.goals}
    table.story.goals_told |= {g.id for g in goals if players_state(table, g) in ("met", "lost")}


def _ground(table: Table, left: LeftDungeon, there: Iterable[int]) -> None:
    changes = [(t, change) for change in left.ground if (t := table.board.corner_of(change.place))]
    table.burnt = tuple(sorted(table.board.props.keys() & left.burnt & set(there)))
    table.story.ground = tuple((tile, change.ground) for tile, change in changes if change.ground)
    table.bridged = tuple(tile for tile, change in changes if not change.ground)
    table.known.old_ground = {tile for tile, change in changes if not change.seen}
    if changes or table.burnt:
        rebuild_board(table)


def _rulings(table: Table, left: LeftDungeon, unmoved: set[int]) -> None:
    """What the design has since put elsewhere, or has left no room for, is as designed."""
    standing = unmoved.difference(table.burnt)
    table.concealed = tuple(sorted(standing.intersection(left.hidden)))
    if table.concealed:
        rebuild_board(table)
    waiting = sorted(standing & left.moved.keys() - table.board.doors.keys())
    # One may have been put where another stood.
    while done := [thing for thing in waiting if _put_back(table, thing, left.moved[thing])]:
        waiting = [thing for thing in waiting if thing not in done]
    for thing_id in sorted(standing & left.things_as_seen.keys()):
        if was := table.board.tile_of(left.things_as_seen[thing_id]):
            thing, tiles = find_thing(table, thing_id)
            table.known.things_were[thing_id] = was
            table.known.unwitnessed[thing_id] = (
                footprint(was, (thing.box.width, thing.box.height)) + tiles
            )


def _put_back(table: Table, thing_id: int, place: Place) -> bool:
    (thing, old), tile = find_thing(table, thing_id), table.board.tile_of(place)
    if not (tile and is_movable(thing) and level_of(tile) == level_of(old[0])):
        return False
    if not fits(table, thing, old, footprint(tile, (thing.box.width, thing.box.height))):
        return False
    table.moved = tuple(sorted((*table.moved, (thing_id, tile))))
    rebuild_board(table)
    return True


def _is_scenery_on_map(table: Table, thing_id: int) -> bool:
    thing, tiles = find_thing(table, thing_id)
    return isinstance(thing, Prop | Label) and not table.known.seen.isdisjoint(tiles)


def _doors(table: Table, left: LeftDungeon, there: Iterable[int]) -> None:
    board, known = table.board, table.known
    for door in (board.doors[each] for each in there if each in board.doors):
        if left.doors.get(door.id) == "secret":
            for edge in board.edges_of(door.id) if door.id in table.concealed else ():
                table.door_states[edge.index] = SECRET
        elif door.id in left.doors:
            state = DOOR_STATES.index(left.doors[door.id])
            for edge in board.edges_of(door.id):
                table.door_states[edge.index] = OPEN if state == OPEN else edge.found
            table.door_states[door.index] = state
        if was := left.doors_as_seen.get(door.id):
            known.unwitnessed[door.id] = door.tiles
            known.doors_were[door.id] = DOOR_STATES.index(was)


def _events(table: Table, left: LeftDungeon, there: Iterable[int]) -> None:
    story = table.story
    for event in sorted(left.events.keys() & table.board.events.keys() & set(there)):
        happening = left.events[event]
        if happening.times:
            story.times[event] = happening.times
        if happening.passed:
            story.happened.add(event)
        if happening.spent:
            story.spent.add(event)
        if happening.spent and happening.resting:
            story.resting.add(event)
        if happening.due_in is not None:
            story.timers.append((table.clock.turn + happening.due_in, event))


def _map(table: Table, left: LeftDungeon) -> None:
    """A room that was entered on an earlier day counts as entered in turn 0."""
    known, seen = table.known, set[Tile]()
    for patch in left.seen:
        seen.update(tiles := tiles_of(patch, table.board))
        if tiles and patch.searches is not None:
            known.visited[table.board.areas[tiles[0]].first] = patch.searches
            if patch.room:
                known.entered[patch.room] = 0
                known.described.add(patch.room)
    discover(table, frozenset(seen))


def _pile(thing: int) -> Loot:
    return Loot(thing, "pile", (), 0, (), ())


def _leave_pile(table: Table, loot: Loot, remains: Remains) -> None:
    """If its floor has gone, it lies where its owner was placed."""
    tile, library = table.board.tile_of(remains.place), table.delve.catalogue.library
    in_place = loot.tiles and (loot.id in table.board.loot or not tile)
    if not (tile or in_place):
        return
    table.known.loot[loot.id] = replace(
        loot,
        tiles=loot.tiles if in_place else (tile,),
        gold=remains.gold,
        items=remains.items and tuple(i for i in remains.items if library.get("item", i)),
        keys=remains.keys,
        handouts=remains.handouts,
        picked_over=remains.picked_over,
    )


def _figure(table: Table, spawn: Spawn, fate: Fate) -> None:
    story, board = table.story, table.board
    post = spawn.tiles[0]
    if spawn.stance == "reserve":  # Its square is not kept free, and a whole crowd shares it.
        post = room_near(table, post, spawn.size) or post
    figure = bring_into_play(table, spawn, post)
    figure.met = fate.met
    for so, ids in (
        (fate.looted, table.looted),
        (fate.gave_keys, story.gave_keys),
        (fate.yielded, story.yielded),
        (fate.joined, story.joined),
    ):
        if so:
            ids.add(spawn.id)
    if fate.remains:
        body = replace(spawn.loot or _pile(spawn.id), name=spawn.name, is_body=True)
        _leave_pile(table, replace(body, tiles=spawn.tiles), fate.remains)
    if fate.standing:
        table.remove(figure)
        figure.hidden = figure.asleep = figure.dormant = False
    match fate.standing:
        case "dead":
            # Dismissed, so that nobody is rewarded for it a second time.
            figure.fallen = figure.dismissed = True
            if loot := table.known.loot.get(spawn.id):
                figure.tile = loot.tiles[0]
        case "out" | "gone" | "fled" as peace:
            figure.peace = peace
        case "hostile":
            figure.peace = ""
            table.monsters.append(figure)
            table.place(figure, post)
        case "neutral" | "friendly" | "surrendered" | "escort" as peace:
            figure.peace = peace
            table.bystanders.append(figure)
            tile = board.entrance if peace == "escort" else board.tile_of(fate.place)
            fits = tile and board.fits(footprint(tile, spawn.size))
            table.place(figure, tile if fits else post)
    if figure.met and figure.tiles and figure.tile in table.known.seen and not figure.hidden:
        figure.last_seen = figure.tile
