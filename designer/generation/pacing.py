"""Which room is for what: the beats of a story, dealt onto rooms that are already joined."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Literal

Beat = Literal[
    "opening",
    "fight",
    "lieutenant",
    "talk",
    "quiet",
    "setback",
    "feat",
    "treasure",
    "finale",
    "reward",
]
"""A feat is a challenge that only one hero can meet. A treasure room is optional, and the reward
lies behind the finale."""
Route = Literal["main", "hard", "easy", "side"]
"""Everybody comes through a main room. Hard and easy are the two ways round a loop."""
FIGHTS: tuple[Beat, ...] = ("fight", "lieutenant", "finale")
_FIGHTING_SHARE = 0.4
_SETBACK_FROM, _LIEUTENANT_FROM, _TALK_FROM = 7, 6, 4


@dataclass
class Stop:
    """A room that is waiting for its beat."""

    route: Route
    level: int = 0
    depth: float = 0
    beat: Beat | None = None
    neighbours: list[int] = field(default_factory=list)


def deal_beats(
    stops: Sequence[Stop], chapters: Sequence[range], random: Random, feats: int
) -> list[Beat]:
    """The stops are in the order of the story. Those that have a beat already keep it."""
    dealer, total = _Dealer(stops, random), len(stops)
    if total >= _SETBACK_FROM:
        dealer.setback()
    if not any(stop.beat == "fight" for stop in stops[:3]):
        dealer.give("fight", range(1, min(total, 4)))
    for chapter in chapters:
        for _ in range(max(len(chapter) // 7, total >= _LIEUTENANT_FROM)):
            dealer.lieutenant(chapter)
        if total >= _TALK_FROM:
            dealer.give("talk", dealer.by_route(chapter, "easy", "main"))
    dealer.fights(chapters, 1 / 3)
    for n in range(feats):
        chapter = chapters[n % len(chapters)]
        dealer.give("feat", [*dealer.by_route(chapter, "side", "easy", "hard"), *range(total)])
    dealer.fights(chapters, _FIGHTING_SHARE)
    return [dealer.calm(n) for n in range(total)]


class _Dealer:
    def __init__(self, stops: Sequence[Stop], random: Random) -> None:
        self._stops, self._random = stops, random

    def give(self, beat: Beat, choices: Iterable[int]) -> bool:
        """To the first of them that can take it."""
        for n in choices:
            if not self._stops[n].beat and (beat not in FIGHTS or self._may_fight(n)):
                self._stops[n].beat = beat
                return True
        return False

    def by_route(self, rooms: Iterable[int], *first: Route) -> list[int]:
        """Shuffled, but with those on these routes first."""
        order = [*first, "main", "hard", "side", "easy"]
        return sorted(
            rooms, key=lambda n: order.index(self._stops[n].route) + self._random.random()
        )

    def setback(self) -> None:
        def unfitness(n: int) -> tuple[bool, bool, float]:
            stop = self._stops[n]
            return stop.depth <= 0.5, stop.route != "main", abs(stop.depth - 0.7)

        self.give("setback", sorted(range(len(self._stops)), key=unfitness))

    def lieutenant(self, chapter: range) -> None:
        """Late in the chapter, and where neither way round its loop is forced on the party."""
        stops = self._stops

        def fitness(n: int) -> tuple[bool, float]:
            return stops[n].route in ("main", "side"), n + 4 * self._random.random()

        if not self.give("lieutenant", sorted(chapter, key=fitness, reverse=True)):
            # The first fight stays a plain one, unless the adventure is too short for both.
            first = int(len(stops) > _LIEUTENANT_FROM)
            for n in [n for n in chapter if stops[n].beat == "fight"][first:][-1:]:
                stops[n].beat = "lieutenant"

    def fights(self, chapters: Sequence[range], share: float) -> None:
        owed = 0.0
        for chapter in chapters:
            owed += share * len(chapter) - sum(map(self._is_fight, chapter))
            while owed >= 0.5 and self.give("fight", self.by_route(chapter, "main", "hard")):
                owed -= 1

    def calm(self, n: int) -> Beat:
        """Its beat. One that has none yet gets something that its neighbours are not."""
        stop = self._stops[n]
        if not stop.beat:
            near = [self._stops[other].beat for other in stop.neighbours]
            choices: list[Beat] = ["quiet", "quiet", "talk"]
            if stop.route == "side" and len(near) == 1:
                choices += ["treasure", "treasure"]
            stop.beat = self._random.choice([b for b in choices if b not in near] or choices)
        return stop.beat

    def _is_fight(self, n: int) -> bool:
        return 0 <= n < len(self._stops) and self._stops[n].beat in FIGHTS

    def _may_fight(self, n: int) -> bool:
        """Never three running, whether on a walk or in the room key."""
        stops, fight = self._stops, self._is_fight
        near = list(filter(fight, stops[n].neighbours))
        walked = len(near) > 1 or any(fight(far) for m in near for far in stops[m].neighbours)
        read = any(fight(n + a) and fight(n + b) for a, b in ((-2, -1), (-1, 1), (1, 2)))
        return stops[n].route != "easy" and not walked and not read
