"""Faults in how events and goals are linked up, whoever the party is: gaps and loops."""

from collections.abc import Iterator

from designer.analysis.check.findings import Finding
from designer.analysis.check.wording import called, goal_called, place_of
from designer.engine.board.board import Board
from designer.engine.board.grid import tile_at
from designer.model.events import WITH_SUBJECT, Condition, Event, Result
from designer.model.goals import Goal
from designer.model.limits import MAX_EVENT_TIMES
from designer.model.placed import Placed
from designer.model.things import Chest, Door, Monster, Prop, Room, Trap
from designer.text import capitalised, listed

Kinds = tuple[type[Placed], ...]
_HOLDERS: Kinds = Chest, Prop, Monster
_SUBJECTS: dict[str, tuple[str, Kinds]] = {
    "talk": ("the character to talk to", (Monster,)),
    "open": ("the door whose opening sets it off", (Door, Prop)),
    "fall": ("the monster whose fall sets it off", (Monster,)),
    "hurt": ("the monster whose wounds set it off", (Monster,)),
    "take": ("the treasure whose taking sets it off", _HOLDERS),
    "after": ("the event that it comes after", (Event,)),
}
_TARGETS: dict[str, tuple[str, Kinds]] = {
    "open": ("the door to open", (Door, Chest, Prop)),
    "shut": ("the door to shut", (Door,)),
    "lock": ("the door to lock", (Door,)),
    "disarm": ("the trap to disarm", (Trap, Door, Chest)),
    "bring": ("the monster to bring in", (Monster,)),
    "side": ("the figure that changes sides", (Monster,)),
}
_OPTIONAL_TARGETS: dict[str, tuple[str, Kinds]] = {
    "reveal": ("the secret to reveal", (Placed,)),
    "harm": ("the figure to harm", (Monster,)),
    "heal": ("the figure to heal", (Monster,)),
    "wake": ("the monster to wake", (Monster,)),
    "attack": ("the monster that attacks", (Monster,)),
}
_AIMED_AT: dict[str, tuple[str, Kinds]] = {
    "slay": ("the monster to slay", (Monster,)),
    "fetch": ("the treasure to fetch", _HOLDERS),
    "bring": ("what is to be brought", _HOLDERS),
    "reach": ("the room to reach", (Room,)),
    "rescue": ("the character to rescue", (Monster,)),
    "escort": ("the character to escort", (Monster,)),
}


def link_faults(board: Board) -> Iterator[Finding]:
    dungeon = board.dungeon
    for event in board.events.values():
        if gaps := list(dict.fromkeys(_gaps(board, event.design))):
            words = f"{capitalised(called(event.design))} is missing {listed(gaps)}."
            yield Finding.at(event.tiles[0], "missing-target", "error", words, event.id)
    for goal in dungeon.goals:
        if gaps := list(_goal_gaps(board, goal)):
            words = f"{capitalised(goal_called(dungeon, goal))} is missing {listed(gaps)}."
            yield Finding.at(place_of(board, goal), "missing-target", "warning", words, goal.id)
    for index, level in enumerate(dungeon.levels):
        for holder in (t for t in level.things() if isinstance(t, Chest | Prop | Monster)):
            if not all(map(dungeon.handout, holder.treasure.handouts)):
                words = "The treasure here has a handout that has been deleted."
                tile = tile_at(index, holder.at)
                yield Finding.at(tile, "missing-target", "warning", words, holder.id)
    yield from _loops(board)


def _unless(board: Board, thing: int | None, words: str, kinds: Kinds) -> list[str]:
    found = board.dungeon.find(thing) if thing else None
    return [] if found and isinstance(found[1], kinds) else [words]


def _gaps(board: Board, event: Event) -> Iterator[str]:
    if event.when in WITH_SUBJECT:
        yield from _unless(board, event.subject, *_SUBJECTS[event.when])
    if event.when == "use" and event.partner:
        yield from _unless(board, event.partner, "the other thing to be used with it", (Event,))
    for condition in event.only_if:
        yield from (f"the {noun} that it depends on" for noun in _lacking(board, condition))
    if event.clue:
        yield from (f"the {noun} that is its clue" for noun in _lacking(board, event.clue))
    for result in event.results:
        yield from _result_gaps(board, result)


def _lacking(board: Board, condition: Condition) -> list[str]:
    match condition.kind:
        case "happened":
            return _unless(board, condition.target, "event", (Event,))
        case "alive":
            return _unless(board, condition.target, "monster", (Monster,))
        case "item":
            return [] if board.catalogue.library.get("item", condition.item) else ["item"]
        case "key":
            return [] if condition.key.strip() else ["key"]
        case "handout":
            return [] if board.dungeon.handout(condition.handout) else ["handout"]
    return []


def _result_gaps(board: Board, result: Result) -> Iterator[str]:
    verb, dungeon = result.do, board.dungeon
    if verb in _TARGETS or (verb in _OPTIONAL_TARGETS and result.target):
        yield from _unless(board, result.target, *(_TARGETS | _OPTIONAL_TARGETS)[verb])
    elif verb == "teleport":
        if not ((landing := board.tile_of(result.place)) and board.can_stand(landing)):
            yield "open floor to teleport the party to"
    elif verb == "terrain":
        corner = board.corner_of(result.place) if result.place else None
        floor = result.place and corner and dungeon.level(result.place.level).is_floor
        if not (floor and result.box and any(map(floor, result.box.squares()))):
            yield "the ground to change"
    elif verb in ("give", "take"):
        if result.item and not board.catalogue.library.get("item", result.item):
            yield f"the item to {verb}"
        elif not (result.gold or result.item or result.key.strip()):
            yield f"something to {verb}"
    elif verb == "handout" and not dungeon.handout(result.handout):
        yield "the handout to show"
    elif verb == "goal" and not dungeon.goal(result.goal):
        yield "the goal to meet"


def _goal_gaps(board: Board, goal: Goal) -> Iterator[str]:
    by_key = goal.kind == "bring" and not goal.target and goal.key.strip()
    if goal.kind in _AIMED_AT and not by_key:
        yield from _unless(board, goal.target, *_AIMED_AT[goal.kind])
    if goal.kind in ("escort", "bring") and goal.to:
        yield from _unless(board, goal.to, "where it is to end", (Room, Monster))
    results = (result for event in board.events.values() for result in event.design.results)
    if goal.kind == "event" and not any(r.do == "goal" and r.goal == goal.id for r in results):
        yield "an event that meets it"


def _loops(board: Board) -> Iterator[Finding]:
    """Events that repeat, and set each other off with the party doing nothing."""
    repeating = {e.id: e.design for e in board.events.values() if e.design.repeats == "always"}
    onward = {
        one: _set_off_by(board, design) & repeating.keys() for one, design in repeating.items()
    }
    reach: dict[int, set[int]] = {}
    for first in repeating:
        found = list(onward[first])
        for one in found:
            found += onward[one].difference(found)
        reach[first] = set(found)
    for first in repeating:
        ring = sorted(one for one in reach[first] if first in reach[one])
        designs = [repeating[one] for one in ring]
        shut = {r.target for d in designs for r in d.results if r.do in ("shut", "lock")}
        doors_rest = any(d.when == "open" and d.subject not in shut for d in designs)
        if ring[:1] == [first] and not doors_rest and any(d.when != "after" for d in designs):
            names = capitalised(listed(called(design, "an event") for design in designs))
            words = (
                f"{names} {'set each other' if ring[1:] else 'sets itself'} off, round and round."
            )
            words += f" Play stops an event after {MAX_EVENT_TIMES} times."
            yield Finding.at(board.events[first].tiles[0], "event-loop", "warning", words, first)


def _set_off_by(board: Board, event: Event) -> set[int]:
    found = {e.id for e in board.events_on.get(event.id, ()) if e.design.when == "after"}
    for result in event.results:
        if result.do == "open":
            watchers = board.events_on.get(result.target or 0, ())
            found.update(e.id for e in watchers if e.design.when == "open")
        elif result.do == "teleport":
            there = board.events_over.get(board.tile_of(result.place), ())
            found.update(e.id for e in there if e.id != event.id)
    return found
