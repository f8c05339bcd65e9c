"""Giving the villain and the lieutenants a kind each, to suit their story and the strength."""

from collections.abc import Iterable
from math import inf, log
from typing import NamedTuple

from designer.editing.things import misfit
from designer.generation.stocking.bestiary import Breed
from designer.generation.stocking.survey import Survey
from designer.geometry.regions import room_at
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.grid import Box, Square
from designer.model.level import Level
from designer.model.things import Monster

_EDGE = 1.1
"""The villain is at least this many times the might of anything else."""
_ELBOW_ROOM = 3
"""A large leader needs a room with this many times its own squares free."""

# What counts against a breed. Each is worth about as much as being that far off, in log might.
_NEXT_WORD, _NO_WORD, _STRANGER = 0.3, 1.5, 0.5
_RAISED, _LOWERED, _PENNED = 0.04, 0.25, 0.3


class Rank(NamedTuple):
    might: float
    boxes: float

    @staticmethod
    def above(breeds: Iterable[Breed]) -> "Rank":
        """The least that a villain must be, to be tougher than all of these."""
        mights, boxes = zip((0, 0), *((b.might, b.boxes) for b in breeds), strict=True)
        return Rank(_EDGE * max(mights), max(boxes))

    @staticmethod
    def below(villain: Breed) -> "Rank":
        return Rank(villain.might / _EDGE + 1e-9, villain.boxes)

    def admits(self, breed: Breed) -> bool:
        return breed.might <= self.might and breed.boxes <= self.boxes

    def reached_by(self, breed: Breed) -> bool:
        return breed.might >= self.might and breed.boxes >= self.boxes


NO_CEILING, NO_FLOOR = Rank(inf, inf), Rank(0, 0)


class Leader:
    """A named monster on the map, and all that it might be."""

    def __init__(self, survey: Survey, level: Level, monster: Monster, may_grow: bool) -> None:
        self._survey, self.level, self.monster = survey, level, monster
        self.room = room.id if (room := room_at(level, monster.at)) else 0
        site = next((site for site in survey.sites if site.room == self.room), None)
        self._spare = set(survey.unwatched(site)) if site and may_grow else set()
        self._squares: dict[tuple[int, int], Square | None] = {}
        words, bestiary = survey.order.leaders[monster.id], survey.bestiary
        dwellers = survey.themes[level.id].dwellers
        self._options: list[tuple[Breed, float]] = []
        for kind in self._shown_kinds() or bestiary.kinds:
            suits = kind.is_like(words) or kind in survey.dwellers[level.id]
            if suits and (at := self.square_for(kind)):
                flaw = _unlikeness(kind, words) + _STRANGER * (not kind.is_like(dwellers))
                flaw += _PENNED * survey.pens.hold(level.id, kind.draft().but(at=at))
                self._options += [(b, flaw + _oddness(b)) for b in bestiary.ladder(kind)]

    def _shown_kinds(self) -> list[Breed]:
        """The one that the user has seen it as, if any."""
        bestiary, things = self._survey.bestiary, self._survey.order.shown.get(self.room, ())
        shown = (t for t in things if isinstance(t, Monster) and t.name == self.monster.name)
        return [bestiary.breed(bestiary.placed(monster).entry) for monster in shown]

    def breed(self, might: float, floor: Rank, ceiling: Rank) -> Breed | None:
        """The best within these bounds, or else the nearest to them. `None` if nothing fits."""

        def flaws(option: tuple[Breed, float]) -> tuple[float, float]:
            breed, flaw = option
            over = log(breed.might / might)
            short = 0 if floor.reached_by(breed) else 1 + 1 / (breed.might * (breed.boxes + 1))
            tall = 0 if ceiling.admits(breed) else breed.might
            return short + tall, flaw + max(2 * over, -over)

        breeds = (breed for breed, _ in sorted(self._options, key=flaws))
        return next(filter(self._survey.bestiary.is_fair_game, breeds), None)

    def dressed(self, breed: Breed) -> Monster:
        return breed.worn_by(self.monster).but(at=self.square_for(breed))

    def is_penned(self, dungeon: Dungeon) -> bool:
        """Whether, as it is there, it is too big to leave its room."""
        monster = dungeon.level(self.level.id).thing(self.monster.id)
        return isinstance(monster, Monster) and self._survey.pens.hold(self.level.id, monster)

    def square_for(self, breed: Breed) -> Square | None:
        """As near as may be to where it stands."""
        size = breed.entry.size
        if size not in self._squares:
            self._squares[size] = self._square_for(size)
        return self._squares[size]

    def _square_for(self, size: tuple[int, int]) -> Square | None:
        monster, (x, y) = self.monster, self.monster.at
        own = set(monster.box.squares())
        seen = any(self._survey.is_watched(self.level.id, square) for square in own)
        if own.issuperset(Box.at(monster.at, size).squares()) and not (seen and self._spare):
            return monster.at
        if size != (1, 1) and len(self._spare) < _ELBOW_ROOM * size[0] * size[1]:
            return None
        floor = self._spare if seen else self._spare | own

        def distance(square: Square) -> tuple[float, Square]:
            across, down = Box.at(square, size).centre
            return abs(across - x - 0.5) + abs(down - y - 0.5), square

        for square in sorted(floor, key=distance):
            if floor.issuperset(Box.at(square, size).squares()) and not misfit(
                self.level, monster.but(at=square, size=size)
            ):
                return square
        return None


def leaders_of(survey: Survey) -> list[Leader]:
    """The villain first."""
    leaders, order = list[Leader](), survey.order
    for named in order.leaders:
        level, monster = survey.dungeon.find(named) or (None, None)
        if not (level and isinstance(monster, Monster)):
            raise Refusal("one of the story’s leaders is no longer on the map.")
        room = room_at(level, monster.at)
        # Only one in a room may move, so that no two take the same squares.
        may_grow = not room or all(other.room != room.id for other in leaders)
        leaders.append(Leader(survey, level, monster, may_grow))
    return sorted(leaders, key=lambda leader: order.beats.get(leader.room) != "finale")


def _unlikeness(kind: Breed, words: tuple[str, ...]) -> float:
    """A kind's first word is what it is. Its others are only what it could pass for."""
    like = kind.entry.like
    return min(
        (
            _NEXT_WORD * (n + 0.6 * (word != like[0]))
            for n, word in enumerate(words)
            if word in like
        ),
        default=_NO_WORD + _NEXT_WORD * (len(words) + 2 * kind.is_like(("beast", "slime"))),
    )


def _oddness(breed: Breed) -> float:
    """A leader is seldom feebler than its kind, and one of the small fry has to stand out."""
    usual = 2 if breed.is_like(["weak"]) else 0
    return max(_RAISED * (breed.notches - usual), _LOWERED * (usual - breed.notches))
