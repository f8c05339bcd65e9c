"""Traps going off, and being made safe."""

from designer.engine.board.features import Trap
from designer.engine.core.choices import Play
from designer.engine.core.clock import EXPLORING
from designer.engine.core.figure import F
from designer.engine.core.state import Table
from designer.text import a


def spring(table: Table[F], trap: Trap, hero: F) -> Play[None]:
    """A hero sets off a trap, which the party knows of from now on."""
    table.known.traps[trap.id] = trap
    yield from strike(table, trap, hero)


def strike(table: Table[F], trap: Trap, hero: F) -> Play[None]:
    """A trap does its harm, now or once the march has halted."""
    obstacles = table.delve.rules.obstacles
    if obstacles.queues_traps:
        what = "falls into a pit" if trap.pit else f"sets off {a(trap.name)}"
        table.say(hero, what, tone="notable")
        if table.clock.phase == EXPLORING and (not trap.on or trap.id in table.board.doors):
            table.sprung.append((trap.id, hero.id))
            return
    yield from obstacles.spring(table, trap, hero) or ()


def resolve_sprung_traps(table: Table[F]) -> Play[None]:
    """The traps that were set off on the march do their harm."""
    obstacles = table.delve.rules.obstacles
    while table.sprung:
        trap, hero_id = table.sprung.pop(0)
        if (hero := table.figures[hero_id]).tiles:
            yield from obstacles.spring(table, table.board.traps[trap], hero) or ()


def spring_trap_on(table: Table[F], thing: int, hero: F) -> Play[None]:
    """The trap on a door or chest. It goes off only once."""
    if thing in table.board.traps and thing not in table.disarmed:
        yield from spring(table, table.board.traps[thing], hero)
        disarm(table, thing)


def disarm(table: Table, trap: int) -> None:
    """For a trap that the party knows of."""
    table.disarmed.add(trap)
    table.known.noticed.add(trap)
    del table.known.traps[trap]
