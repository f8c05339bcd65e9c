"""The order in which keys, levers and clues open an adventure up, as plain data."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from designer.analysis.check.flood import flood
from designer.analysis.check.plot import Deed, Need, Outcome
from designer.analysis.check.plotting import Plotter
from designer.analysis.simulate.trial import Trial
from designer.engine.board.grid import level_of, square_at
from designer.engine.delve import lay_table
from designer.model.placed import Place


class Opening(NamedTuple):
    kind: Literal["door", "chest", "event", "clue", "figure", "way", "goal"]
    """A `clue` helps with a riddle. A `way` is new ground or a teleport."""
    id: int
    """Of the thing, of the riddle, of the event that makes the way, or of the goal."""
    rooms: tuple[int, ...] = ()
    """For a door or a way, the ids of the rooms that the party can now first get to."""


class Step(NamedTuple):
    kind: Literal["event", "take", "defeat", "join"]
    """An event happens, a treasure is taken, a monster is defeated, or a character comes along."""
    thing: int
    place: Place
    room: int | None
    """The id of the room that it is in."""
    keys: tuple[str, ...]
    items: tuple[str, ...]
    handouts: tuple[int, ...]
    """These three are what is got, as far as anything asks for it."""
    opens: tuple[Opening, ...]


def steps_of(trial: Trial) -> list[Step]:
    """In an order in which they can be taken, leaving out whatever opens nothing or cannot be done.

    No lock that has a key is picked. Raises `Refusal` if the party has nowhere to start.
    """
    return list(_Order(Plotter(lay_table(replace(trial, room=None).delve(), 0))).steps())


class _Order:
    def __init__(self, plotter: Plotter) -> None:
        self._plotter, self._board, self._plot = plotter, plotter.board, plotter.plot
        self._tokens = list(plotter.ledger.tokens)
        start, doors = self._plot.start, plotter.doors
        facts, hope = start.facts, flood(self._plot, start)
        for lock in self._board.locks.values():
            if lock.key and hope.allows(plotter.ledger.has_key(lock.key)):
                keyed = start._replace(facts=facts & ~doors.unbarred(lock.id))
                if flood(self._plot, keyed).facts & doors.unbarred(lock.id):
                    facts = keyed.facts
        self._hope = flood(self._plot, start._replace(facts=facts))
        for deed, outcome in self._hope.done:
            # What is found by searching, or simply opened, is no step.
            if deed.kind in ("find", "open"):
                facts |= outcome.sets
        self._facts = facts
        rooms = sorted(self._board.rooms.values(), key=lambda room: room.number)
        self._rooms = {room.id: plotter.stage.by(room) for room in rooms}
        self._places = set[int]()
        self._spread(start.place)

    def steps(self) -> Iterator[Step]:
        dungeon, fact = self._board.dungeon, self._plotter.ledger.fact
        for deed, outcome in self._hope.done:
            if deed.kind in ("unlock", "find", "open", "reach", "talk") or not outcome.passed:
                continue
            if not (opens := tuple(dict.fromkeys(self._opened_by(deed, outcome)))):
                continue
            tile, got = deed.thing.tiles[0], [self._tokens[t] for t, n in outcome.gains if n > 0]
            room = self._board.areas[tile].room
            yield Step(
                deed.kind,
                deed.thing.id,
                Place(level=dungeon.levels[level_of(tile)].id, at=square_at(tile)),
                room.id if room else None,
                tuple(self._spelt(name) for kind, name in got if kind == "key"),
                tuple(name for kind, name in got if kind == "item" and self._is_placed(deed)),
                tuple(h.id for h in dungeon.handouts if outcome.sets & fact("handout", h.id)),
                opens,
            )

    def _is_placed(self, deed: Deed) -> bool:
        """Whether its items are the designer's, and not left to the dice."""
        return getattr(deed.thing, "items", ()) is not None

    def _spelt(self, key: str) -> str:
        """As the designer first typed it."""
        results = (r for event in self._board.events.values() for r in event.design.results)
        held = (name for loot in self._plotter.stage.ways.all_loot() for name in loot.keys)
        names = (name.strip() for name in (*held, *(result.key for result in results)))
        return next((name for name in names if name.casefold() == key), key)

    def _opened_by(self, deed: Deed, outcome: Outcome) -> Iterator[Opening]:
        board, doors, plot = self._board, self._plotter.doors, self._plot
        kinds = ("key", "item") if self._is_placed(deed) else ("key",)
        got = {token for token, n in outcome.gains if n > 0 and self._tokens[token][0] in kinds}
        sets = outcome.sets

        def helps(need: Need) -> bool:
            return bool(need.facts & sets or got.intersection(token for token, _ in need.has))

        unlocked = [d.thing.id for d in plot.deeds if d.kind == "unlock" and helps(d.need)]
        for thing in dict.fromkeys((*board.doors, *board.locks)):
            if thing in unlocked or doors.needs(thing) & sets:
                kind: Literal["door", "chest"] = "door" if thing in board.doors else "chest"
                yield Opening(kind, thing, self._letting_in(doors.needs(thing)))
        ground = sum(firm for firm in plot.footing.values() if firm & sets)
        if ground or outcome.lands is not None:
            rooms = self._letting_in(ground)
            rooms += () if outcome.lands is None else self._spread(outcome.lands)
            yield from [Opening("way", deed.thing.id, rooms)] if rooms else []
        if deed.kind == "event" and (design := board.events[deed.thing.id].design).when == "talk":
            # Its speaker was at peace already, so one offer is no way to the next.
            sets &= ~self._plotter.ledger.fact("peace", design.subject)
        for other in plot.events.values():
            if other is not deed and helps(other.need):
                yield Opening("event", other.thing.id)
            if other is not deed and helps(other.clue):
                yield Opening("clue", other.thing.id)
        for token in sorted(self._plotter.cast.named) if deed.kind == "event" else ():
            if sets & (self._plotter.ledger.fact("joined", token)):
                yield Opening("figure", token)
        for aim in plot.aims:
            met = self._plotter.ledger.fact("goal", aim.goal.id)
            last = [d.need for d in plot.deeds if d.kind == "reach" and d.spent == met]
            if any(map(helps, (aim.need, *last))) and (aim.goal.kind != "clear" or sets & met):
                yield Opening("goal", aim.goal.id)

    def _letting_in(self, facts: int) -> tuple[int, ...]:
        self._facts |= facts
        ways = [way for place in self._places for way in self._plot.passages[place]]
        beyond = sorted({way.to for way in ways if way.needs & facts and self._is_open(way.needs)})
        return tuple(room for place in beyond for room in self._spread(place))

    def _is_open(self, needs: int) -> bool:
        return not needs & ~self._facts

    def _spread(self, start: int) -> tuple[int, ...]:
        """Go on from a place. Gives the rooms that are new, by number."""
        fresh = [] if start in self._places else [start]
        known = {room for room, places in self._rooms.items() if places & self._places}
        self._places.update(fresh)
        for place in fresh:
            for way in self._plot.passages[place]:
                if way.to not in self._places and self._is_open(way.needs):
                    self._places.add(way.to)
                    fresh.append(way.to)
        return tuple(r for r, places in self._rooms.items() if r not in known and places & {*fresh})
