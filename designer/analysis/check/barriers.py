"""Locks, secret doors and sealed doors that the party comes to and cannot get past."""

from collections.abc import Iterator, Set

from designer.analysis.check.findings import Finding, Severity
from designer.analysis.check.flood import flood
from designer.analysis.check.ledger import key_token, moved_by
from designer.analysis.check.outlook import Outlook
from designer.engine.board.board import Board
from designer.engine.board.features import Feature, Lock
from designer.engine.board.grid import Tile, level_of, tile_at
from designer.model.things import Door
from designer.text import capitalised


def square_of(board: Board, thing: Feature) -> Tile:
    """A door's tiles are both its sides, but it belongs to one of them."""
    found = board.dungeon.find(thing.id)
    if found and isinstance(door := found[1], Door):
        return tile_at(level_of(thing.tiles[0]), door.recess or door.at)
    return thing.tiles[0]


def barrier_faults(outlook: Outlook, told: Set[int]) -> Iterator[Finding]:
    """`told` are the events whose own findings already say why a door stays shut."""
    yield from _locks(outlook)
    board, doors, facts = outlook.board, outlook.doors, outlook.hope.facts
    for door in board.doors.values():
        if not (doors.needs(door.id) & ~facts and outlook.gets_to(door)):
            continue
        if doors.found(door.id) & ~facts:
            words = "Nobody in this party can search for secret doors, so this one stays shut."
            yield _barring(outlook, door, "unfindable", words)
        elif doors.is_sealed(door):
            openers = [
                event.id
                for event in board.events.values()
                if any(r.do == "open" and r.target == door.id for r in event.design.results)
            ]
            noun = outlook.names(door.id).thing(openers[0]) if openers else ""
            words = f"This {door.name} is sealed, and no event opens it."
            if openers:
                words = f"{capitalised(noun)} opens this {door.name}, but is out of reach."
            partners = filter(None, (board.partner_of(board.events[one]) for one in openers))
            if told.isdisjoint([*openers, *(partner.id for partner in partners)]):
                yield _barring(outlook, door, "sealed-shut", words)


def _barring(outlook: Outlook, thing: Feature, kind: str, words: str) -> Finding:
    bars = outlook.bars_the_goal(outlook.doors.needs(thing.id))
    severity: Severity = "error" if bars else "warning"
    return Finding.at(square_of(outlook.board, thing), kind, severity, words, thing.id)


def _locks(outlook: Outlook) -> Iterator[Finding]:
    board, doors = outlook.board, outlook.doors
    placed = {key_token(key) for loot in outlook.stage.ways.all_loot() for key in loot.keys}
    gifts = (r for event in board.events.values() for r in event.design.results if r.do == "give")
    placed.update(token for gift in gifts for token, _ in moved_by(gift))
    for lock in filter(outlook.gets_to, board.locks.values()):
        problem = ""
        if lock.key and key_token(lock.key) not in placed:
            problem = " Its key is nowhere in the dungeon."
        elif lock.key and _key_is_behind(outlook, lock):
            problem = " Its key is behind its own lock."
        if doors.unbarred(lock.id) & ~outlook.hope.facts and lock.id not in doors.picked:
            if not (lock.key and outlook.hope.allows(outlook.ledger.has_key(lock.key))):
                words = f"Nobody in this party can open this locked {lock.name}."
                words += problem or " Its key is out of their reach." * bool(lock.key)
                yield _barring(outlook, lock, "unopenable", words)
        elif problem:
            how = "picked or forced" if lock.id in doors.picked else "opened by an event"
            words = f"This locked {lock.name} must be {how}.{problem}"
            yield Finding.at(square_of(board, lock), "useless-key", "warning", words, lock.id)


def _key_is_behind(outlook: Outlook, lock: Lock) -> bool:
    """It cannot be had until this lock is open, though every other lock were picked."""
    plot, own, key = outlook.plot, outlook.doors.unbarred(lock.id), outlook.ledger.has_key(lock.key)
    facts = plot.start.facts
    for other in outlook.board.locks:
        facts |= outlook.doors.unbarred(other)
    shut, picked = (plot.start._replace(facts=some) for some in (facts & ~own, facts))
    return not flood(plot, shut).allows(key) and flood(plot, picked).allows(key)
