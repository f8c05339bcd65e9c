"""Moving one figure, and what it sets off on the way: doors, traps, pits and stairs."""

from collections.abc import Sequence

from designer.engine.decisions import Play
from designer.engine.events import Bumped, Climbed, Moved, Opened, Swapped
from designer.engine.features import OPEN, SHUT, Gate, Recruit, Snare
from designer.engine.locks import disarm
from designer.engine.looking import enter, look, look_about, spotter_among, uncover
from designer.engine.standing import free_near
from designer.engine.table import AnyTable, F, Table
from designer.engine.tiles import Tile
from designer.engine.trouble import muster, rouse, watch


def stride(table: Table[F], monster: F, path: Sequence[Tile], manner: str = "moves") -> None:
    """A monster's move. It opens doors on its way, and knows where the traps are."""
    gates_at, opened = table.board.gates_at, []
    for covered in monster.tiles if gates_at else ():
        here, offset = covered, covered - monster.tile
        for step in path:
            if here in gates_at and (gate := gates_at[here].get(step + offset)):
                opened.append(gate)
            here = step + offset
    table.log.append(Moved(monster.id, monster.tile, path, manner, unseen=not monster.in_sight))
    table.place(monster, path[-1])
    table.stirred = table.turn
    for gate in opened:
        if table.gates[gate.index] == SHUT:
            swing(table, monster, gate)


def walk(
    table: Table[F], hero: F, path: Sequence[Tile], manner: str = "moves", leading: bool = False
) -> Play[int]:
    """A hero's move. Gives the number of steps taken, for a surprise cuts it short.

    The leader of a march looks about at every step, with the eyes of the whole party, and stops
    for any trouble. Anybody else with no manner is following, and stops for nothing.
    """
    board, seen = table.board, table.seen
    spotter = spotter_among(table, table.heroes if leading else [hero]) if board.traps else None
    here, told = hero.tile, 0
    first: Moved | None = None
    wary = bool(manner) or leading
    area = board.areas[here].tiles

    def catch_up(steps: int) -> None:
        nonlocal told, first
        if steps > told:
            moved = Moved(hero.id, hero.tile, path[told:steps], "" if first else manner)
            table.log.append(moved)
            if first:
                first.further += steps - told
            first = first or moved
            table.place(hero, path[steps - 1])
            told = steps

    for taken, there in enumerate(path):
        if here in board.portals and there not in board.links[here]:
            gate = board.gates_at.get(here, {}).get(there)
            if gate is None:
                catch_up(taken)
                arrive(table, hero, there)
                return taken + (hero.tile != here)
            table.unwitnessed.pop(gate.id, None)
            if table.gates[gate.index] != OPEN:
                catch_up(taken)
                startled = yield from open_door(table, hero, gate, spotter)
                if hero.down or (wary and (startled or (leading and table.trouble))):
                    return taken
        if there in board.posted:
            # Nobody may have looked from here, and a monster is not in play until it is seen.
            for sight in board.sights[there]:
                if sight.id not in table.figures and isinstance(sight, Recruit):
                    muster(table, sight)
        if there in table.occupant and table.occupant[there].side:
            catch_up(taken)
            _bump(table, hero, table.occupant[there])
            return taken
        before, here = here, there
        if here not in area:
            area = board.areas[here].tiles
            if board.areas[here].first not in table.visited or board.lurkers:
                catch_up(taken + 1)
                enter(table, hero, here)
        trap = None if hero.aloft else board.trap_at.get(here)
        if trap and trap.id not in table.disarmed and not (trap.ledge and trap.id in table.traps):
            catch_up(taken + 1)
            news = trap.id not in table.traps
            yield from spring(table, trap, hero)
            if trap.pit and not hero.fallen:
                _tumble(table, hero, trap, before)
            halted = table.trouble and (leading or board.ground_rules.traps_halt)
            if hero.down or trap.pit or halted or (leading and news):
                if not hero.fallen:
                    look(table, hero, hero.tile, spotter)
                return taken + 1
        if leading or (manner and not seen.issuperset(board.touch[here])):
            mark = len(table.log)
            if look(table, hero, here, spotter) or (leading and table.trouble):
                # The step comes before what it revealed.
                sights = table.log[mark:]
                del table.log[mark:]
                catch_up(taken + 1)
                table.log += sights
                return taken + 1
    catch_up(len(path))
    if manner:
        look(table, hero, here, spotter)
    return len(path)


def leap(table: Table[F], figure: F, tile: Tile, manner: str = "", unseen: bool = False) -> None:
    """Put a figure on a tile that it does not walk to."""
    table.tell(Moved(figure.id, figure.tile, [tile], manner, leap=True, unseen=unseen))
    table.place(figure, tile)


def change_places(table: Table[F], figure: F, other: F, unseen: bool = False) -> None:
    table.tell(Swapped(figure.id, other.id, unseen))
    for mover, tile in ((figure, other.tile), (other, figure.tile)):
        table.tell(Moved(mover.id, mover.tile, [tile], ""))
        table.place(mover, tile)


def swing(table: Table[F], figure: F, door: Gate, quietly: bool = False) -> None:
    """A door comes open, and stays so. Every hero takes in the new view."""
    table.gates[door.index] = OPEN
    if door.is_curtain:
        for edge in table.board.edges_of(door.id):
            table.gates[edge.index] = OPEN
    table.stirred = table.turn
    unseen = bool(figure.side) and all(table.sight(h).isdisjoint(door.tiles) for h in table.heroes)
    if unseen and not table.seen.isdisjoint(door.tiles):
        table.unwitnessed[door.id] = door.tiles
    if not quietly:
        table.tell(Opened(figure.id, door.id, unseen))
    if table.trouble:
        for hero in table.heroes:
            look_about(table, hero)


def open_door(
    table: Table[F], hero: F, door: Gate, spotter: F | None, quietly: bool = False
) -> Play[bool]:
    """True if there is a new monster or trap behind it."""
    known = _known(table)
    swing(table, hero, door, quietly)
    yield from spring_guard(table, door.id, hero)
    if not hero.fallen:
        look(table, hero, hero.tile, spotter)
    return _known(table) > known


def _known(table: AnyTable) -> int:
    known = len(table.traps)
    for monster in table.monsters:
        known += monster.met
    return known


def spring(table: Table[F], trap: Snare, hero: F) -> Play[None]:
    table.traps[trap.id] = trap
    yield from table.delve.rules.spring(table, trap, hero)


def arrive(table: Table[F], hero: F, landing: Tile) -> None:
    """Go by stairs or a pit. With no room at the other end, the hero stays."""
    stairs = table.board.stairway_at.get(hero.tile)
    mark = len(table.log)
    look(table, hero, landing, None)
    if tile := free_near(table, landing):
        table.log.insert(mark, Climbed(hero.id, tile, stairs.id if stairs else 0))
        table.place(hero, tile)
        look_about(table, hero)
    watch(table)


def feel_about(table: Table[F], hero: F) -> None:
    """Whatever is hidden beside a hero who has stopped comes to light."""
    if table.board.hiding_places:
        uncover(table, hero, table.board.ring(hero.tiles, table.gates).union(hero.tiles))


def spring_guard(table: Table[F], thing: int, hero: F) -> Play[None]:
    """The trap on a door or chest. Nothing is ever shut again, so it is then spent."""
    if thing in table.board.traps and thing not in table.disarmed:
        yield from spring(table, table.board.traps[thing], hero)
        disarm(table, thing)


def _tumble(table: Table[F], hero: F, pit: Snare, brink: Tile) -> None:
    if pit.leads_to:
        arrive(table, hero, pit.leads_to)
    if hero.tile == pit.tiles[0]:
        table.log.append(Moved(hero.id, hero.tile, [brink], "climbs back"))
        table.place(hero, brink)


def _bump(table: Table[F], hero: F, monster: F) -> None:
    """Walking into a monster that was not seen gives it away."""
    if not monster.in_sight:
        table.tell(Bumped(hero.id, monster.id))
        rouse(table, monster, hero.tile)
        monster.hidden = False
        look(table, hero, hero.tile, None)
