"""Moving one figure, and what it sets off on the way: doors, traps, pits and stairs."""

from collections.abc import Sequence

from designer.engine.board.features import OPEN, SHUT, Door, Spawn, Trap
from designer.engine.board.grid import Tile
from designer.engine.core.choices import Play
from designer.engine.core.figure import F
from designer.engine.core.log import Climbed, Moved
from designer.engine.core.state import Table
from designer.engine.rules.awareness import bring_into_play, update_sight, wake_up
from designer.engine.rules.doors import open_and_look, open_door
from designer.engine.rules.free_squares import free_near, has_room
from designer.engine.rules.perception import enter, look, look_about, spotter_among, uncover
from designer.engine.rules.traps import spring


def move_monster(table: Table[F], monster: F, path: Sequence[Tile], manner: str = "moves") -> None:
    """A monster's move. It opens doors on its way, and knows where the traps are."""
    doors_at, opened = table.board.doors_at, []
    for covered in monster.tiles if doors_at else ():
        here, offset = covered, covered - monster.tile
        for step in path:
            if here in doors_at and (door := doors_at[here].get(step + offset)):
                opened.append(door)
            here = step + offset
    table.log.append(Moved(monster.id, monster.tile, path, manner, unseen=not monster.in_sight))
    table.place(monster, path[-1])
    table.clock.note_activity()
    for door in opened:
        if table.door_states[door.index] == SHUT:
            open_door(table, monster, door)


def walk(
    table: Table[F], hero: F, path: Sequence[Tile], manner: str = "moves", leading: bool = False
) -> Play[int]:
    """A hero's move. Gives the number of steps taken, for a surprise cuts it short.

    The leader of a march looks about at every step, with the eyes of the whole party, and stops
    for a fight. Anybody else with no `manner`, the log's verb, is following, and stops for nothing.
    """
    board, known, occupant = table.board, table.known, table.occupant
    spotter = spotter_among(table, table.present if leading else [hero]) if board.traps else None
    here, logged = hero.tile, 0
    first: Moved | None = None
    wary = bool(manner) or leading
    area = board.areas[here].tiles

    def log_steps(steps: int) -> None:
        nonlocal logged, first
        if steps > logged:
            moved = Moved(hero.id, hero.tile, path[logged:steps], "" if first else manner)
            table.log.append(moved)
            if first:
                first.further += steps - logged
            first = first or moved
            table.place(hero, path[steps - 1])
            logged = steps

    for taken, there in enumerate(path):
        if here in board.portals and there not in board.links[here]:
            door = board.doors_at.get(here, {}).get(there)
            # Stairs or a circle may lead to just the other side of a door that cannot be passed.
            if door is None or (here in board.shafts and _is_barred(table, door, here)):
                log_steps(taken)
                arrive(table, hero, there)
                return taken + (hero.tile != here)
            known.unwitnessed.pop(door.id, None)
            if table.door_states[door.index] != OPEN:
                log_steps(taken)
                startled = yield from open_and_look(table, hero, door, spotter)
                if hero.down or (wary and (startled or (leading and table.in_fight))):
                    return taken
        if there in board.posted:
            # Nobody may have looked from here, and a monster is not in play until it is seen.
            for sight in board.sights[there]:
                if sight.id not in table.figures and isinstance(sight, Spawn):
                    bring_into_play(table, sight)
        if there in occupant and occupant[there].is_monster:
            log_steps(taken)
            _bump(table, hero, occupant[there])
            return taken
        before, here = here, there
        if wary and here in board.events_over:
            table.story.came_from = before
        if here not in area:
            area = board.areas[here].tiles
            if board.areas[here].first not in known.visited or board.lurkers:
                log_steps(taken + 1)
                enter(table, hero, here)
        trap = None if hero.flying else board.trap_at.get(here)
        if trap and trap.id not in table.disarmed and not (trap.ledge and trap.id in known.traps):
            log_steps(taken + 1)
            news = trap.id not in known.traps
            yield from spring(table, trap, hero)
            if trap.pit and not hero.fallen:
                _fall_into(table, hero, trap, before)
            halted = table.in_fight and (leading or board.ground_rules.traps_halt)
            if hero.down or trap.pit or halted or (leading and news):
                if not hero.fallen:
                    look(table, hero, hero.tile, spotter)
                return taken + 1
        if leading or (manner and not known.seen.issuperset(board.touch[here])):
            mark = len(table.log)
            if look(table, hero, here, spotter) or (leading and table.in_fight):
                # The step comes before what it revealed.
                sights = table.log[mark:]
                del table.log[mark:]
                log_steps(taken + 1)
                table.log += sights
                return taken + 1
    log_steps(len(path))
    if manner:
        look(table, hero, here, spotter)
    return len(path)


def _is_barred(table: Table[F], door: Door, here: Tile) -> bool:
    return table.door_states[door.index] > SHUT or here in door.wrong_side


def leap(table: Table[F], figure: F, tile: Tile, manner: str = "", unseen: bool = False) -> None:
    """Put a figure on a tile that it does not walk to."""
    table.log.append(Moved(figure.id, figure.tile, [tile], manner, leap=True, unseen=unseen))
    table.place(figure, tile)


def change_places(table: Table[F], figure: F, other: F, unseen: bool = False) -> None:
    table.say(figure, "changes places with", other, private=unseen)
    for mover, tile in ((figure, other.tile), (other, figure.tile)):
        table.log.append(Moved(mover.id, mover.tile, [tile], ""))
        table.place(mover, tile)


def arrive(table: Table[F], hero: F, landing: Tile) -> None:
    """Go by stairs or a pit. With no room at the other end, the hero stays."""
    stairs = table.board.stairway_at.get(hero.tile)
    mark = len(table.log)
    look(table, hero, landing, None)
    if tile := free_near(table, landing):
        table.log.insert(mark, Climbed(hero.id, tile, stairs.id if stairs else 0))
        table.place(hero, tile)
        look_about(table, hero)
    update_sight(table)


def find_hidden_beside(table: Table[F], hero: F) -> None:
    """Whatever is hidden beside a hero who has stopped comes to light."""
    if table.board.hiding_places:
        uncover(table, hero, table.board.ring(hero.tiles, table.door_states).union(hero.tiles))


def _fall_into(table: Table[F], hero: F, pit: Trap, brink: Tile) -> None:
    if pit.leads_to:
        arrive(table, hero, pit.leads_to)
    if hero.tile == pit.tiles[0]:
        manner = "climbs back"
        if table.board.against_arrow(hero.tile, brink):
            beyond = (t for t in table.links(hero.tile) if t not in table.board.trap_at)
            if free := next((t for t in beyond if has_room(table, t, hero.size)), None):
                brink, manner = free, "climbs out"
        table.log.append(Moved(hero.id, hero.tile, [brink], manner))
        table.place(hero, brink)


def _bump(table: Table[F], hero: F, monster: F) -> None:
    """Walking into a monster that was not seen gives it away."""
    if not monster.in_sight:
        table.say(hero, "walks into", monster)
        wake_up(table, monster, hero.tile)
        monster.hidden = False
        look(table, hero, hero.tile, None)


def move_along(table: Table[F], figure: F, path: list[Tile], manner: str = "moves") -> Play[int]:
    """Gives the steps used up, which are at least one, so that every move comes to an end."""
    if figure.is_monster:
        move_monster(table, figure, path, manner)
        return len(path)
    return max((yield from walk(table, figure, path, manner)), 1)


def land(table: Table[F], figure: F, tile: Tile, manner: str = "") -> Play[None]:
    """Put a figure where it did not walk to. A hero looks about, and may set off a trap."""
    leap(table, figure, tile, manner, figure.unseen)
    yield from look_on_landing(table, figure)


def look_on_landing(table: Table[F], figure: F) -> Play[None]:
    """A hero who was put on a tile looks about, and sets off any trap there but a pit."""
    if figure.is_monster or not figure.tiles:
        return
    look_about(table, figure)
    trap = table.board.trap_at.get(figure.tile)
    if trap and not (trap.pit or figure.flying) and trap.id not in table.disarmed:
        yield from spring(table, trap, figure)
