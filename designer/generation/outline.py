"""The plan of an adventure before it has a map: what each room is for, and how they are joined.

                  hard ── hard        side
    main ── main <            > main ── main ══ finale ── reward
                  easy ───────                ↑ a lock

That is a chapter, and a great dungeon is a row of them. No room has more than three ways out,
counting stairs and the entrance, because that is how many every room's furniture leaves clear.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from random import Random
from typing import Literal

from designer.generation.pacing import FIGHTS, Route, Stop, deal_beats
from designer.generation.pacing import Beat as Beat
from designer.model.errors import Refusal

Gate = Literal["open", "door", "key", "lever", "riddle", "secret", "stairs"]
MOST_ROOMS, MOST_LEVELS, MOST_WAYS = 200, 10, 3
_CHAPTER = 12
_LOOP_FROM, _REWARD_FROM, _SIDES_FROM = 5, 5, 7
_LOOP = 4
"""The fewest rooms in a loop: the fork, one on each way, and the room where they meet."""


@dataclass(frozen=True)
class PlannedRoom:
    level: int
    """From 0."""
    beat: Beat
    depth: float
    """How far along the way it is, from 0 at the entrance to 1 at the finale."""


@dataclass(frozen=True)
class Link:
    ends: tuple[int, int]
    """Rooms, by their place in the outline. The one nearer the entrance is first."""
    gate: Gate
    solved_in: int | None = None
    """The room that holds the key, the lever or the riddle's clue."""


@dataclass(frozen=True)
class Outline:
    rooms: tuple[PlannedRoom, ...]
    """In the order of the story. The first is the opening, unless it is alone: then, the finale."""
    links: tuple[Link, ...]


def outline(
    rooms: int,
    levels: int,
    random: Random,
    *,
    feats: int = 0,
    loops: bool = True,
    locks: bool = True,
    secrets: bool = True,
) -> Outline:
    if not (1 <= rooms <= MOST_ROOMS and 1 <= levels <= MOST_LEVELS):
        raise Refusal(f"it can have 1 to {MOST_ROOMS} rooms, on 1 to {MOST_LEVELS} levels.")
    if rooms < levels:
        raise Refusal(f"{levels} levels need at least {levels} rooms between them.")
    loops = loops and rooms >= (_LOOP_FROM if levels == 1 else _SIDES_FROM)
    sizes = _shares(rooms, levels)
    if loops and sizes[0] < _LOOP and rooms - _LOOP >= levels - 1:
        sizes = [_LOOP, *_shares(rooms - _LOOP, levels - 1)]
    # In the smallest, a choice of route is worth more than a room for the reward.
    rewarded = rooms >= _REWARD_FROM + loops
    plan, ends = _Plan(random), []
    for level, size in enumerate(sizes):
        for share in _chapter_sizes(size):
            last = len(plan.stops) + share == rooms
            ending: list[Beat] = ["finale", "reward"] if last else []
            ending = ending[: min(share, 1 + rewarded)]
            plan.add_chapter(level, share - len(ending), ending, loops, rooms >= _SIDES_FROM)
            ends.append(len(plan.stops))
    chapters = _chapters(ends)
    plan.mark_out(chapters, secrets)
    beats = deal_beats(plan.stops, chapters, random, feats)
    for chapter in chapters:
        if locks:
            plan.lock(chapter)
        if loops and secrets and random.random() < 0.5:
            plan.short_cut(chapter)
    planned = (PlannedRoom(s.level, b, s.depth) for s, b in zip(plan.stops, beats, strict=True))
    return Outline(tuple(planned), tuple(plan.links))


def chapters_of(rooms: int) -> list[range]:
    """For rooms that were not planned here."""
    return _chapters(list(accumulate(_chapter_sizes(rooms))))


def _chapter_sizes(rooms: int) -> list[int]:
    return _shares(rooms, max(1, round(rooms / _CHAPTER)))


def _shares(total: int, parts: int) -> list[int]:
    """As even as may be, the larger first."""
    return [(total + parts - 1 - n) // parts for n in range(parts)]


def _chapters(ends: Sequence[int]) -> list[range]:
    """Levels that are too small to be a chapter are run together."""
    starts = [0]
    for end in ends:
        if min(end - starts[-1], ends[-1] - end) >= _SIDES_FROM:
            starts.append(end)
    return [range(*pair) for pair in pairwise([*starts, ends[-1]])]


class _Plan:
    """A room comes after all that must be passed to reach it, and a side room before the next
    main one. So whatever solves a gate may lie in any earlier room."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self.stops: list[Stop] = []
        self.links: list[Link] = []
        self._way_in: dict[int, int] = {}
        """Each room's first link."""
        self._head: int | None = None
        """The last main room."""
        self._meetings: list[int] = []
        """The rooms where the two ways round a loop meet."""

    def add_chapter(
        self, level: int, size: int, ending: Sequence[Beat], loop: bool, sides: bool
    ) -> None:
        random, loop = self._random, loop and size >= _LOOP
        if loop:
            counts = {"before": 1, "hard": 1, "easy": 1, "after": 1, "side": 0}
            extras = ["after", "side", random.choice(("before", "before", "hard")), "side"]
            extras += random.sample(["before", "hard", "easy", "after", "side"], 5) * 2
            for part in extras[: size - _LOOP]:
                counts[part] += 1
        else:
            aside = size // 3 * sides
            counts = {"before": size - aside, "hard": 0, "easy": 0, "after": 0, "side": aside}
        parts = [part for part, count in counts.items() if part != "side" for _ in range(count)]
        junctions = (counts["before"] - 1, len(parts) - counts["after"]) if loop else ()
        hosts = [n for n in range(len(parts)) if n not in junctions]
        hosts = random.sample(hosts, min(counts["side"], len(hosts)))
        tips: dict[str, int] = {}
        waiting: list[int] = []
        for n, part in enumerate(parts):
            if part in ("hard", "easy"):
                route: Route = "hard" if part == "hard" else "easy"
                room = tips[part] = self._add(route, level, tips.get(part, self._head))
            else:
                room = self._head = self._add("main", level, tips.pop("hard", self._head))
                if tips:
                    self._join(tips.pop("easy"), room)
                    self._meetings.append(room)
            waiting += [room] * (n in hosts)
            while waiting and not tips:
                self._add("side", level, waiting.pop(0))
        for beat in ending:
            self._head = self._add("main", level, self._head)
            self.stops[-1].beat = beat

    def mark_out(self, chapters: Sequence[range], secrets: bool) -> None:
        """Sets the depths, and the beats that follow from the shape."""
        stops, walks = self.stops, [0]
        for n in range(1, len(stops)):
            walks.append(walks[self._parent(n)] + 1)
        whole = next(walk for walk, s in zip(walks, stops, strict=True) if s.beat == "finale")
        for n, stop in enumerate(stops):
            stop.depth = min(walks[n] / whole, 1) if whole else 1
            if stop.route == "hard" and stops[self._parent(n)].route == "main":
                stop.beat = "fight"
        stops[0].beat = stops[0].beat or "opening"
        for chapter in chapters:
            if sides := [n for n in chapter if stops[n].route == "side"]:
                stops[room := self._random.choice(sides)].beat = "treasure"
                if secrets:
                    self._bar(room, "secret")

    def lock(self, chapter: range) -> None:
        """A lock near its end, a riddle on the easy way, and one more gate if it is long."""
        stops, random = self.stops, self._random
        gated = [n for n in chapter if self._is_plain(n) and n not in self._meetings]
        holders = [n for n in chapter if n and stops[n].beat not in ("treasure", "finale")]
        main = [n for n in gated if stops[n].route == "main" and stops[n].beat != "reward"]
        spare: list[Gate] = ["lever", "lever", "key"]
        passed = [n for n in holders if stops[n].route in ("main", "side")]
        if main and (before := [n for n in passed if n < main[-1]]):
            holder = max(before, key=lambda n: (stops[n].beat == "lieutenant", self._worth(n)))
            keyed = stops[holder].beat == "lieutenant" or random.random() < 0.3
            self._bar(main[-1], "key" if keyed else "lever", holder)
            spare = ["lever", "lever", "lever", "riddle"] if keyed else ["key"]
            holders.remove(holder)
        for room in gated:
            fork = self._parent(room)
            if stops[room].route == "easy" and stops[fork].route == "main":
                clues = [n for n in holders if n <= fork and n in passed]
                if len(stops) < _SIDES_FROM:
                    self._bar(room, "riddle", fork)
                elif clues and random.random() < 0.8:
                    holders.remove(clue := random.choice(clues[-2:]))
                    self._bar(room, "riddle", clue)
        pairs = [
            (self._worth(holder) + (stops[room].route == "main"), room, holder)
            for room in gated
            if self._is_plain(room) and stops[room].route in ("main", "side")
            if stops[room].beat != "reward"
            for holder in passed
            if holder in holders and holder < room and holder != self._parent(room)
        ]
        if pairs and len(chapter) >= _SIDES_FROM:
            _, room, holder = max(pairs)
            self._bar(room, random.choice(spare), holder)

    def short_cut(self, chapter: range) -> None:
        """A secret passage that misses out one room, and goes round no gate or loop."""
        stops = self.stops
        for far in self._random.sample(chapter, len(chapter)):
            if self._is_plain(far) and self._is_plain(missed := self._parent(far)):
                near = self._parent(missed)
                ends = stops[near], stops[far]
                if (
                    all(stops[n].route == "main" for n in (near, missed))
                    and stops[far].route in ("main", "side")
                    and stops[missed].beat not in ("finale", "setback")
                    and stops[far].beat != "finale"
                    and max(len(ends[0].neighbours) + (not near), len(ends[1].neighbours))
                    < MOST_WAYS
                    and not all(end.beat in FIGHTS for end in ends)
                ):
                    self._join(near, far, "secret")
                    return

    def _worth(self, holder: int) -> float:
        """As a place for a key or a lever. The best is one that the party must turn aside for."""
        stop = self.stops[holder]
        return (stop.route == "side") - 1.5 * (stop.beat == "feat") + self._random.random()

    def _add(self, route: Route, level: int, parent: int | None) -> int:
        room = len(self.stops)
        self.stops.append(Stop(route, level))
        if parent is not None:
            self._way_in[room] = len(self.links)
            self._join(parent, room, "stairs" if self.stops[parent].level != level else None)
        return room

    def _join(self, near: int, far: int, gate: Gate | None = None) -> None:
        # No monster may stand in sight of the entrance, so the first room is shut off.
        gate = gate or ("open" if self._random.random() < 0.25 and near else "door")
        self.links.append(Link((near, far), gate))
        self.stops[near].neighbours.append(far)
        self.stops[far].neighbours.append(near)

    def _parent(self, room: int) -> int:
        return self.links[self._way_in[room]].ends[0]

    def _is_plain(self, room: int) -> bool:
        """Whether its way in is a passage with no gate."""
        return room > 0 and self.links[self._way_in[room]].gate in ("open", "door")

    def _bar(self, room: int, gate: Gate, solved_in: int | None = None) -> None:
        index = self._way_in[room]
        self.links[index] = replace(self.links[index], gate=gate, solved_in=solved_in)
