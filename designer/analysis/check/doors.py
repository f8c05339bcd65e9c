"""Doors, chests and their locks, as a plot's facts and deeds.

A door may have to be *found*, *unbarred* and, if that sets off an event, *opened*.
"""

from collections.abc import Iterator

from designer.analysis.check.ledger import Ledger
from designer.analysis.check.plot import Deed, Need, Outcome
from designer.analysis.check.stage import Stage
from designer.engine.board.features import LOCKED, OPEN, SECRET, Door
from designer.engine.core.state import Table
from designer.engine.rules.causes import events_on


class Doors:
    """The rules are asked what the party at this table could do, as if it had seen everything."""

    def __init__(self, table: Table, ledger: Ledger) -> None:
        self._table, self._board, self._fact = table, table.board, ledger.fact
        self._ledger, board, tactics = ledger, table.board, table.delve.rules.tactics
        table.known.locks.update(board.locks)
        self.searches = tactics.way_to_search(table, board.areas[board.entrance].first) is not None
        self.picked = {lock for lock in board.locks if tactics.way_past_lock(table, lock)}
        results = (r for event in board.events.values() for r in event.design.results)
        self._locked_later = {r.target for r in results if r.do == "lock"} - self.picked

    def is_secret(self, thing: int) -> bool:
        door = self._board.doors.get(thing)
        return door is not None and self._board.first_states[door.index] == SECRET

    def is_sealed(self, door: Door) -> bool:
        return door.found == LOCKED and door.id not in self._board.locks

    def found(self, thing: int) -> int:
        """Each of these three gives 0 for a thing that has no need of the fact."""
        matters = not self.searches or self.unbarred(thing)
        return self._fact("found", thing) if matters and self.is_secret(thing) else 0

    def unbarred(self, thing: int) -> int:
        lock, door = self._board.locks.get(thing), self._board.doors.get(thing)
        if lock:
            matters = bool(lock.key) or thing not in self.picked
        else:
            barrable = door and (self.is_sealed(door) or thing in self._locked_later)
            matters = bool(door and barrable and not door.is_prop)
        return self._fact("unbarred", thing) if matters else 0

    def opened(self, thing: int) -> int:
        watched = thing in self._board.doors and events_on(self._table, thing, "open")
        return self._fact("opened", thing) if watched else 0

    def needs(self, thing: int) -> int:
        return self.found(thing) | self.unbarred(thing) | self.opened(thing)

    def revealed(self, thing: int) -> int:
        """What becomes so when it is found. Until then, no event can lock it."""
        door, found = self._board.doors.get(thing), self.found(thing)
        return found | self.unbarred(thing) if found and door and door.found != LOCKED else found

    def shut(self, thing: int, lock: bool) -> int:
        """What is so no longer, once it is shut or locked."""
        if not (door := self._board.doors.get(thing)) or door.is_prop:
            return 0
        bars = (lock or self.is_sealed(door)) and thing not in self.picked
        return self.opened(thing) | (self.unbarred(thing) if bars else 0)

    def first_facts(self) -> int:
        facts = 0
        for lock in self.picked:
            facts |= self.unbarred(lock)
        for door in self._board.doors.values():
            if (state := self._board.first_states[door.index]) < LOCKED:
                facts |= self.unbarred(door.id) | (self.opened(door.id) if state == OPEN else 0)
        return facts

    def deeds(self, stage: Stage) -> Iterator[Deed]:
        for lock in self._board.locks.values():
            if lock.key:
                need = self._ledger.has_key(lock.key).plus(Need(self.found(lock.id)))
                done = Outcome(sets=self.unbarred(lock.id))
                yield Deed("unlock", lock, stage.by(lock), need, [done])
        for door in self._board.doors.values():
            if self.searches and (found := self.found(door.id)):
                done = Outcome(sets=self.revealed(door.id))
                yield Deed("find", door, stage.within(door.tiles), Need(), [done], found)
            if opened := self.opened(door.id):
                events = tuple(event.id for event in events_on(self._table, door.id, "open"))
                done = Outcome(sets=opened, then=events)
                need = Need(self.found(door.id) | self.unbarred(door.id))
                yield Deed("open", door, stage.by(door), need, [done], opened)
