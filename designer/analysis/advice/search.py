"""Finding an edited dungeon that meets an aim.

Small moves that all push one way make a ladder of drafts. A few runs on a few rungs show which
rung is nearest the aim. All drafts play the same seeds, so that like is compared with like.
"""

from collections import Counter
from dataclasses import dataclass, field
from math import inf

from designer.analysis.advice.aims import Gauge
from designer.analysis.advice.edits import Edit, edits_to, undone
from designer.analysis.advice.moves import Limits
from designer.analysis.advice.playing import Player, Waiting
from designer.analysis.advice.styles import (
    Move,
    Style,
    moves_for_a_hero,
    next_moves,
    room_weights,
    styles_for,
)
from designer.analysis.simulate.tally import Tally
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal

GLANCE = 32
"""Runs at a time. One room is quicker, and gets three times as many."""
_SURE = 1.3
"""Standard errors inside a range, or outside it, that are taken as settling the matter."""
_MOST_GLANCES = 5
_MOST_LOOKS, _MOST_ROUNDS, _LONGEST_STRIDE = 24, 3, 16
_TASTE = 3
"""Moves of one kind that are made together, to see what they do for a hero."""


class OutOfRuns(Exception):
    """The search has done all the work that it was allowed."""


@dataclass(eq=False)
class Draft:
    dungeon: Dungeon
    edits: tuple[Edit, ...] = ()
    tally: Tally = field(default_factory=Tally)


class Search:
    def __init__(self, limits: Limits, player: Player, room: int | None) -> None:
        self._limits, self._player, self._room = limits, player, room
        self.glance = GLANCE if room is None else 3 * GLANCE
        self.start = Draft(limits.original)
        self._drafts = {self.start.edits: self.start}
        self.most_choices = inf
        """Once the player has made more than this, `look` raises `OutOfRuns`."""
        self._helpful: list[Move] | None = None

    def look(self, draft: Draft) -> Waiting[None]:
        """Play some more of its runs."""
        if self._player.choices > self.most_choices:
            raise OutOfRuns
        runs = range(draft.tally.runs, draft.tally.runs + self.glance)
        yield from self._player.play(draft.dungeon, runs, draft.tally)

    def judge(self, draft: Draft, gauge: Gauge, glances: int = _MOST_GLANCES) -> Waiting[bool]:
        """Whether it is in the gauge's range, on as few runs as will show it.

        A wrong yes ends the search too soon, so only a yes is checked for all the `glances`.
        """
        if not draft.tally.runs:
            yield from self.look(draft)
        if draft.tally.runs == self.glance and gauge.margin(draft.tally) > -2 * _SURE:
            yield from self.look(draft)
        while -_SURE / 2 < gauge.margin(draft.tally) < _SURE:
            if draft.tally.runs >= (glances if gauge.met(draft.tally) else 3) * self.glance:
                break
            yield from self.look(draft)
        return gauge.met(draft.tally)

    def find(self, gauges: list[Gauge], variant: int) -> Waiting[Draft]:
        """The nearest that it can get. Meeting one gauge may upset another, so the last wins."""
        draft = self.start
        for attempt in range(_MOST_ROUNDS):
            began = draft
            for gauge in gauges:
                if not (yield from self.judge(draft, gauge)):
                    draft = yield from self._climb(draft, gauge, variant + attempt)
            if draft is began or all(gauge.met(draft.tally) for gauge in gauges):
                break
        return draft

    def prune(self, draft: Draft, edit: Edit, gauges: list[Gauge]) -> Waiting[Draft]:
        """The draft without one of its edits, if it is surely in range even so."""
        try:
            dungeon = undone(self._limits.original, draft.dungeon, edit)
        except Refusal:
            return draft
        edits = edits_to(self._limits, dungeon)
        shorter = self._drafts.setdefault(edits, Draft(dungeon, edits))
        for gauge in gauges:
            if not (yield from self.judge(shorter, gauge)) or gauge.margin(shorter.tally) < _SURE:
                return draft
        return shorter

    def _climb(self, foot: Draft, gauge: Gauge, variant: int) -> Waiting[Draft]:
        way = 1 if gauge.shortfall(foot.tally) > 0 else -1
        style = yield from self._style(gauge, way, variant)
        ladder, too_far = [foot], list[Draft]()

        def short(rung: int) -> float:
            return way * gauge.shortfall(ladder[rung].tally)

        for _ in range(_MOST_LOOKS):
            tried = [rung for rung, draft in enumerate(ladder) if draft.tally.runs]
            near = min(tried, key=lambda rung: abs(short(rung)))
            draft = ladder[near]
            if near and gauge.met(draft.tally) and abs(short(near)) < 3:
                enough = draft.tally.runs >= _MOST_GLANCES * self.glance
                if draft.tally.runs > self.glance and gauge.margin(draft.tally) >= _SURE:
                    return draft
                if not enough and gauge.margin(draft.tally) > 0.4 * _SURE:
                    yield from self.look(draft)
                    continue
            above = next((rung for rung in tried if short(rung) < 0), None)
            below = max(rung for rung in tried if above is None or rung < above)
            if above is None:
                stride = _stride(below, short(0), short(below))
                self._extend(ladder, below + stride, style, gauge, way, too_far)
                if len(ladder) == below + 1:
                    break
                rung = min(below + stride, len(ladder) - 1)
            elif above > below + 1:
                share = short(below) / (short(below) - short(above))
                rung = min(max(below + round((above - below) * share), below + 1), above - 1)
            elif unsure := [
                rung
                for rung in (below, above)
                if rung and gauge.margin(ladder[rung].tally) > -_SURE
                if ladder[rung].tally.runs < _MOST_GLANCES * self.glance
            ]:
                rung = min(unsure, key=lambda rung: abs(short(rung)))
            elif near and gauge.met(draft.tally):
                return draft
            else:
                # One move jumps right over the range, so another is made in its place.
                too_far.append(ladder[above])
                del ladder[above:]
                continue
            yield from self.look(ladder[rung])
        drafts = [draft for draft in (*ladder, *too_far) if draft.tally.runs]
        return min(drafts, key=lambda d: (not gauge.met(d.tally), abs(gauge.shortfall(d.tally))))

    def _extend(
        self,
        ladder: list[Draft],
        top: int,
        style: Style,
        gauge: Gauge,
        way: int,
        barred: list[Draft],
    ) -> None:
        """Add rungs up to `top`, in the rooms that mattered most in the last that was played."""
        last = next(draft for draft in reversed(ladder) if draft.tally.runs)
        weights = room_weights(last.dungeon, last.tally, gauge, way)
        if self._room is not None:
            weights = {self._room: 1}
        made = Counter[int]()
        while len(ladder) <= top:
            for room, edited in next_moves(self._limits, ladder[-1].dungeon, style, weights, made):
                edits = edits_to(self._limits, edited)
                draft = self._drafts.setdefault(edits, Draft(edited, edits))
                if draft not in (self.start, *ladder, *barred):
                    ladder.append(draft)
                    made[room] += 1
                    break
            else:
                return

    def _style(self, gauge: Gauge, way: int, variant: int) -> Waiting[Style]:
        if gauge.topic != "spotlight":
            styles = styles_for(gauge, way)
            return styles[variant % len(styles)]
        if self._helpful is None:
            gains = []
            for move in moves_for_a_hero(self._limits):
                ladder = [self.start]
                self._extend(ladder, _TASTE, ((move,),), gauge, 1, [])
                if len(ladder) > 1:
                    yield from self.look(ladder[-1])
                    gains.append((gauge.value(ladder[-1].tally), move))
            gains.sort(key=lambda gain: -gain[0])
            self._helpful = [move for value, move in gains if value > gauge.value(self.start.tally)]
        first = variant % max(min(len(self._helpful), 3), 1)
        return [(move,) for move in (*self._helpful[first:], *self._helpful[:first])]


def _stride(rung: int, at_foot: float, here: float) -> int:
    """How many more rungs it should take, going by the gain so far."""
    gain = max((at_foot - here + 2) / (rung + 2), 0.3)
    return min(max(round(here / gain), 1), rung + 5, _LONGEST_STRIDE)
