"""Trying the orders in which things could be done, for stories that shut, take or destroy.

Whatever can do no harm is done as soon as it is in reach, so the search branches only at risky
deeds and at one-way steps. It stops after a fixed amount of work, which is the same on any machine.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from designer.analysis.check.flood import flood
from designer.analysis.check.haste import Trail
from designer.analysis.check.plot import Deed, Outcome, Passage, Plot, State

MOST_WORK = 700_000
"""Places and deeds looked at."""
_MOST_SEQUELS = 200


class _TooMany(Exception):
    """One move sets off more chances than can be followed."""


class Move(NamedTuple):
    what: Deed | Passage
    place: int


class Sequel(NamedTuple):
    """One way in which a move can turn out."""

    state: State
    played: tuple[tuple[Deed, Outcome], ...] = ()
    likely: bool = True
    """One that is not may save the party, but is never held against the dungeon."""


@dataclass(eq=False, slots=True)
class Node:
    state: State
    around: set[int]
    """The places that the party can go to and come back from."""
    may_leave: bool
    may_win: bool
    untried: int = 0
    onward: list[tuple[Move, Sequel, "Node"]] = field(default_factory=list)


class Slip(NamedTuple):
    """A move after which the party cannot get out, or else cannot win."""

    move: Move
    sequel: Sequel
    strands: bool
    hasty: bool
    """It is so only for a party that has left something undone."""


class Search:
    def __init__(self, plot: Plot) -> None:
        self.plot, self._work, self._order = plot, 0, count()
        self.nodes: dict[State, Node] = {}
        self.passed: set[Deed] = set()
        """All that some line of play does."""
        self._queue: list[tuple[bool, int, int, Node, Move]] = []
        self._firsts: dict[Move, tuple[State, Node]] = {}
        """For each risky move, the least that must be done before it is first made."""
        self._back: list[list[Passage]] = [[] for _ in plot.passages]
        for passage in (passage for some in plot.passages for passage in some):
            self._back[passage.to].append(passage)
        self.root = self._node(plot.start)
        while self._queue and self._work < MOST_WORK:
            *_, node, move = heappop(self._queue)
            sequels = self._sequels(node.state, move)
            node.untried -= sequels is not None
            for sequel in sequels or ():
                self.passed.update(deed for deed, outcome in sequel.played if outcome.passed)
                if not self._is_idle(node, sequel.state):
                    node.onward.append((move, sequel, self._node(sequel.state)))
        nodes = self.nodes.values()
        self.complete = not any(node.untried for node in nodes)
        self.settled = not any(node.untried and node.may_win for node in nodes)
        """Every line of play that might win has been followed to its end."""
        out = [node for node in nodes if not plot.exits.isdisjoint(node.around)]
        self.ends = [node.state for node in out]
        """The states in which the party can leave."""
        wins = [node for node in out if plot.victory.met(*node.state[1:])]
        self.won = bool(wins)
        self.homeward = self._leading_to(out + [n for n in nodes if n.untried and n.may_leave])
        self.hopeful = self._leading_to(wins + [n for n in nodes if n.untried and n.may_win])

    @property
    def impossible(self) -> bool:
        return self.root not in self.hopeful

    def slips(self) -> Iterator[Slip]:
        for node in self.nodes.values():
            for move, sequel, after in node.onward:
                strands = node in self.homeward and after not in self.homeward
                loses = self.won and node in self.hopeful and after not in self.hopeful
                if sequel.likely and (strands or loses):
                    yield Slip(move, sequel, strands, False)
        for move, (state, node) in self._firsts.items():
            for sequel in (node in self.homeward and self._sequels(state, move)) or ():
                may_leave, may_win = self._hopes(sequel.state)
                if sequel.likely and (
                    not may_leave or (self.won and node in self.hopeful and not may_win)
                ):
                    yield Slip(move, sequel, not may_leave, state[1:] != node.state[1:])

    def _leading_to(self, ends: list[Node]) -> set[Node]:
        sources: dict[Node, list[Node]] = {}
        for node in self.nodes.values():
            for _, _, after in node.onward:
                sources.setdefault(after, []).append(node)
        found = set(ends)
        for node in ends:
            fresh = set(sources.get(node, ())) - found
            found |= fresh
            ends += fresh
        return found

    def _hopes(self, state: State) -> tuple[bool, bool]:
        """Whether the party might yet get out, and whether it might yet win."""
        hope = flood(self.plot, state)
        self._work += hope.work
        may_leave = not self.plot.exits.isdisjoint(hope.places)
        return may_leave, may_leave and hope.allows(self.plot.victory)

    def _is_idle(self, node: Node, after: State) -> bool:
        """Whether a move has done nothing, or nothing but spend."""
        if after.facts != node.state.facts or after.place not in node.around:
            return False
        pairs = enumerate(zip(node.state.purse, after.purse, strict=True))
        return all(
            now == was or (now < was and t not in self.plot.counted) for t, (was, now) in pairs
        )

    # Doing all that is harmless.

    def _node(self, state: State) -> Node:
        trail, firsts = Trail(self.plot, state), dict[Move, State]()
        done = set[Deed]()
        while True:
            around = self._around(state)
            moves, harmless = self._choices(state, around)
            harmless = {deed: place for deed, place in harmless.items() if deed not in done}
            trail.reach(around, state.facts)
            for move in (*moves, *(Move(*pair) for pair in harmless.items() if pair[0].one_try)):
                if move not in self._firsts and move not in firsts:
                    firsts[move] = trail.least_for(*move)
            before = state
            for deed, place in harmless.items():
                if (after := self._doing(state, deed)) is not state:
                    state = after
                    done.add(deed)
                    trail.note(deed, place)
            if state == before:
                break
        state = state._replace(place=min(around))
        if state not in self.nodes:
            node = self.nodes[state] = Node(state, around, *self._hopes(state), len(moves))
            for move in moves:
                rank = not node.may_win, -state.facts.bit_count(), next(self._order)
                heappush(self._queue, (*rank, node, move))
        self._firsts |= {move: (least, self.nodes[state]) for move, least in firsts.items()}
        return self.nodes[state]

    def _doing(self, state: State, deed: Deed) -> State:
        """The very same state, if it cannot be done."""
        outcome, (place, facts, purse) = deed.outcomes[0], state
        if deed.spent & facts or not outcome.need.met(facts, purse):
            return state
        self.passed.add(deed)
        facts = facts & ~outcome.clears | outcome.sets
        return State(place, facts, self.plot.paid(purse, outcome.gains))

    def _around(self, state: State) -> set[int]:
        facts, ahead, front = state.facts, {state.place}, [state.place]
        for place in front:
            for way in self.plot.passages[place]:
                if way.to not in ahead and not way.needs & ~facts and not self._halts(way, state):
                    ahead.add(way.to)
                    front.append(way.to)
        around, front = {state.place}, [state.place]
        for place in front:
            for way in self._back[place]:
                fresh = way.start in ahead and way.start not in around
                if fresh and not way.needs & ~facts and not self._halts(way, state):
                    around.add(way.start)
                    front.append(way.start)
        self._work += 3 * (len(ahead) + len(around))
        return around

    def _halts(self, way: Passage, state: State) -> bool:
        return bool(way.triggers) and any(
            self._must(deed, state) and self.plot.is_risky(deed, state.purse)
            for deed in way.triggers
        )

    def _must(self, deed: Deed, state: State) -> bool:
        return deed.forced and deed.is_ready(state)

    def _choices(self, state: State, around: set[int]) -> tuple[list[Move], dict[Deed, int]]:
        """The moves that are risky, and the deeds that are harmless, each with a place."""
        plot, (_, facts, purse) = self.plot, state
        risky, harmless = list[Move](), dict[Deed, int]()
        for place in (None, *sorted(around)):
            deeds = plot.deeds_at.get(place, ())
            self._work += 2 + len(deeds)
            for deed in deeds:
                if not deed.is_ready(state):
                    continue
                if deed.partner_places is not None and not self._has_partner(deed, state, around):
                    continue
                here = state.place if place is None else place
                if not plot.is_risky(deed, purse):
                    harmless.setdefault(deed, here)
                elif place is None or deed.in_a_fight:
                    risky += [Move(deed, p) for p in sorted({here} | self._sides(deed) & around)]
                else:
                    risky.append(Move(deed, here))
            for way in () if place is None else plot.passages[place]:
                if not way.needs & ~facts and (way.to not in around or self._halts(way, state)):
                    risky.append(Move(way, way.start))
        return risky, harmless

    def _has_partner(self, deed: Deed, state: State, around: set[int]) -> bool:
        """Whether a second hero can walk to the other lever, whatever happens on the way."""
        wanted, front, reached = deed.partner_places or frozenset(), list(around), set(around)
        for place in front:
            if not wanted.isdisjoint(reached):
                break
            fresh = {
                w.to for w in self.plot.passages[place] if not w.needs & ~state.facts
            } - reached
            reached |= fresh
            front += fresh
        self._work += len(reached) // 4
        return not wanted.isdisjoint(reached)

    def _sides(self, deed: Deed) -> set[int]:
        """Where it matters that the party stands, for a deed that could find it anywhere."""
        chain, undone = [deed], 0
        for each in chain:
            for outcome in each.outcomes:
                undone |= outcome.clears
                chain += [
                    d for d in map(self.plot.events.get, outcome.then) if d and d not in chain
                ]
        ways = (way for some in self.plot.passages for way in some if way.needs & undone)
        return {place for way in ways for place in (way.start, way.to)}

    # Making a risky move.

    def _sequels(self, state: State, move: Move) -> list[Sequel] | None:
        self._work += 20
        start = Sequel(state._replace(place=move.place))
        try:
            if isinstance(move.what, Passage):
                return self._arriving(start, move.what.to)
            return self._playing(start, move.what, None)
        except _TooMany:
            return None

    def _arriving(self, before: Sequel, place: int) -> list[Sequel]:
        came_from = before.state.place
        arrived = before._replace(state=before.state._replace(place=place))
        return self._setting_off([arrived], self.plot.triggers(came_from, place), came_from)

    def _setting_off(
        self, sequels: list[Sequel], deeds: Iterable[Deed], came_from: int | None
    ) -> list[Sequel]:
        """Events that are set off together. None is played twice in one chain, so loops end."""
        deeds, found = list(deeds), []
        for first in sequels:
            lines, seen = [first], {deed for deed, _ in first.played}
            for deed in deeds:
                if deed not in seen and deed.is_ready(first.state):
                    played = [s for line in lines for s in self._playing(line, deed, came_from)]
                    lines = played if deed.forced and played else played + lines
                    if len(lines) > _MOST_SEQUELS or self._work > 2 * MOST_WORK:
                        raise _TooMany
            found += lines
        return found

    def _playing(self, before: Sequel, deed: Deed, came_from: int | None) -> list[Sequel]:
        plot, (place, facts, purse), found = self.plot, before.state, []
        for outcome in deed.outcomes:
            if not outcome.need.met(facts, purse):
                continue
            self._work += 10
            now = facts & ~outcome.clears | outcome.sets
            state = State(place, now, plot.paid(purse, outcome.gains))
            for event in map(plot.events.__getitem__, outcome.then if outcome.fleeting else ()):
                if not (event.need.unsure or event.is_ready(state)):
                    state = state._replace(facts=state.facts & ~event.cue)
            sequel = Sequel(state, (*before.played, (deed, outcome)), before.likely)
            if outcome.lands is not None and self._bears(outcome.lands, now):
                moved = self._arriving(self._glancing(sequel), outcome.lands)
            else:
                moved = self._leaping(sequel, came_from)
            found += self._setting_off(moved, (plot.events[e] for e in outcome.then), None)
        return found

    def _glancing(self, sequel: Sequel) -> Sequel:
        """A party that is whisked away has at least set foot here."""
        state = sequel.state
        for deed in self.plot.deeds_at.get(state.place, ()):
            if deed.kind == "reach" and deed.is_ready(state):
                state = self._doing(state, deed)
        return sequel._replace(state=state)

    def _bears(self, place: int, facts: int) -> bool:
        return not self.plot.footing.get(place, 0) & ~facts

    def _leaping(self, sequel: Sequel, came_from: int | None) -> list[Sequel]:
        """Off ground that has given way: onward, as a rule."""
        state, gone, banks = sequel.state, [sequel.state.place], list[int]()
        if self._bears(state.place, state.facts):
            return [sequel]
        for place in gone:
            for way in self.plot.passages[place]:
                if way.thing is None and way.to not in (*gone, *banks):
                    (banks if self._bears(way.to, state.facts) else gone).append(way.to)
        if not banks:
            stuck = state._replace(facts=state.facts | self.plot.footing[state.place])
            return [sequel._replace(state=stuck)]
        return [
            Sequel(
                state._replace(place=bank),
                sequel.played,
                sequel.likely and (bank != came_from or len(banks) == 1),
            )
            for bank in banks
        ]
