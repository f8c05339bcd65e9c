"""Locks coming undone, and traps made safe."""

from designer.engine.events import Unlocked
from designer.engine.features import SHUT
from designer.engine.table import AnyTable, Figure


def unlock(table: AnyTable, lock: int) -> None:
    del table.locks[lock]
    if door := table.board.doors.get(lock):
        table.gates[door.index] = SHUT


def has_key(table: AnyTable, lock: int) -> bool:
    wanted = table.board.locks[lock].key
    return bool(wanted) and any(key.strip().casefold() == wanted for key in table.keys)


def use_key(table: AnyTable, hero: Figure, lock: int) -> None:
    table.tell(Unlocked(hero.id, lock))
    unlock(table, lock)


def disarm(table: AnyTable, trap: int) -> None:
    """For a trap that the party knows of."""
    table.disarmed.add(trap)
    del table.traps[trap]
