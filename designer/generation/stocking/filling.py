"""Filling one evening's rooms, at a given strength and crowd.

Strength sets the danger. Crowd, from -1 to 1, sets the length: it spends the same threat on a few
short fights or on many long ones. A little more of either gives a little more of the same.
"""

from collections.abc import Collection, Sequence
from math import exp, log, sqrt
from random import Random
from typing import NamedTuple

from designer.analysis.simulate.tally import Difficulty
from designer.editing.numbers import number_monsters, take_ids
from designer.generation.stocking.bestiary import Breed
from designer.generation.stocking.lairs import Contents, Lair, Role
from designer.generation.stocking.leaders import NO_CEILING, NO_FLOOR, Leader, Rank
from designer.generation.stocking.sites import Site
from designer.generation.stocking.survey import Survey
from designer.model.dungeon import Dungeon
from designer.model.things import Thing

_ROLES: tuple[Role, ...] = (
    *("fight", "trap", "fight", "quiet", "fight", "treasure"),
    *("fight", "fight", "trap", "fight", "quiet"),
)
"""Dealt in turn where there is no story, so that fights and quiet rooms alternate."""
_WEIGHTS: dict[Role, float] = {"finale": 1.9, "lieutenant": 1.1, "setback": 0.6}
"""How strong such a fight is, against an ordinary one at the far end. Danger that comes late
makes a better story, and leaves the length the same however the evening ends."""
_CLIMAX: dict[Difficulty, float] = {"easy": 1, "fair": 1, "hard": 1.15, "deadly": 1.5}
"""The finale's weight is multiplied by this, so that most parties still come to it."""
_LEADERS_SHARE = 0.65
_WEAKEST, _STRONGEST = log(0.003), log(12)
_HALVINGS = 12
_LEAST_THREAT = 0.02
"""What any dungeon has, from its wanderers and its story."""


class Plan(NamedTuple):
    contents: tuple[Contents, ...]
    leaders: tuple[Breed | None, ...]
    threats: tuple[float, ...]
    """Of each site, and then of each leader who has none: its might for each hero, squared."""
    ceiling: Rank
    """What nothing but the villain is above."""

    @property
    def threat(self) -> float:
        return _LEAST_THREAT + sum(self.threats)

    def unlikeness(self, other: "Plan") -> float:
        """From 0 to 1: how much of their threat is in places where they differ."""
        same = (
            mine + theirs
            for mine, theirs in zip(self.threats, other.threats, strict=True)
            if mine == theirs
        )
        return 1 - (sum(same) + 2 * _LEAST_THREAT) / (self.threat + other.threat)


class Filler:
    def __init__(
        self,
        survey: Survey,
        rooms: Collection[int] | None,
        leaders: Sequence[Leader],
        floor: Rank | None,
        ceiling: Rank = NO_CEILING,
    ) -> None:
        """Given a `floor`, the first of the leaders is the villain, and is at least that."""
        self._survey, self._leaders, self._floor, self._ceiling = survey, leaders, floor, ceiling
        sites = [site for site in survey.sites if rooms is None or site.room in rooms]
        self.lairs = _lairs(survey, sites, bool(leaders))
        weights: dict[Role, float] = {
            **_WEIGHTS,
            "finale": _WEIGHTS["finale"] * _CLIMAX[survey.order.difficulty],
        }
        self._weights = [
            weights.get(lair.role, 0.55 + 0.35 * (n + 1) / len(sites))
            for n, lair in enumerate(self.lairs)
        ]
        homes = {lair.site.room: n for n, lair in enumerate(self.lairs)}
        self._homes = [homes.get(leader.room) for leader in leaders]
        self._shares = [
            weights["finale" if floor and not n else "lieutenant"] for n in range(len(leaders))
        ]
        for home, share in reversed([*zip(self._homes, self._shares, strict=True)]):
            if home is not None:
                self._weights[home] = share

    def likely_strength(self, threat: float) -> float:
        """It depends on no room's dice, so that rolling one again leaves the others as they are."""
        beats, alone = self._survey.order.beats, self._survey.whole
        weights = [share**2 for share in self._shares]
        for n, (lair, weight) in enumerate(zip(self.lairs, self._weights, strict=True)):
            if n not in self._homes:
                dealt = alone and lair.site.room not in beats and lair.role != "finale"
                share = {"fight": 1, "lieutenant": 1, "finale": 1, "setback": 0.5}.get(lair.role, 0)
                weights.append(weight**2 * (0.55 if dealt else share))
        return sqrt(threat / max(sum(weights), 1))

    def nearest(self, threat: float, crowd: float) -> Plan:
        low, high, plans = _WEAKEST, _STRONGEST, []
        for _ in range(_HALVINGS):
            middle = (low + high) / 2
            plans.append(self.plan(exp(middle), crowd))
            low, high = (middle, high) if plans[-1].threat < threat else (low, middle)
        return min(reversed(plans), key=lambda plan: abs(log(plan.threat / threat)))

    def plan(self, strength: float, crowd: float) -> Plan:
        """At strength 1, an ordinary fight at the far end is a stiff one."""
        heroes, beats, ceiling = self._survey.heroes, self._survey.order.beats, self._ceiling
        breeds, mights = list[Breed | None](), [0.0] * len(self.lairs)
        for leader, home, share in zip(self._leaders, self._homes, self._shares, strict=True):
            might = heroes * strength * share * _LEADERS_SHARE * exp(-0.3 * crowd)
            floor = NO_FLOOR if breeds else self._floor or NO_FLOOR
            breed = leader.breed(might, floor, ceiling)
            if breed and self._floor and not breeds:
                ceiling = Rank.below(breed)
            breeds.append(breed)
            if home is None:
                mights.append(breed.might if breed else 0)
            elif breed:
                mights[home] += breed.might
        contents = []
        for n, (lair, weight) in enumerate(zip(self.lairs, self._weights, strict=True)):
            led, peril = n in self._homes, strength * weight
            might = heroes * peril * (1 if led else 0.85 + 0.3 * lair.roll("might"))
            fights = led or lair.has_fight(crowd, lair.site.room in beats)
            might = max(might - mights[n], 0) * fights
            contents.append(lair.contents(peril, might, crowd, ceiling, led))
            mights[n] += sum(breed.might for breed in contents[-1].band)
        threats = [(might / heroes) ** 2 for might in mights]
        for n, each in enumerate(contents):
            threats[n] += each.trap_threat
        return Plan(tuple(contents), tuple(breeds), tuple(threats), ceiling)

    def filled(self, dungeon: Dungeon, plan: Plan) -> Dungeon:
        """The dungeon is the surveyed one, or any part of it that has these rooms."""
        dressed, added = [], list[Thing]()
        for leader, breed in zip(self._leaders, plan.leaders, strict=True):
            dressed.append(leader.dressed(breed) if breed else leader.monster)
            level = dungeon.level(leader.level.id)
            dungeon = dungeon.with_level(level.changed(remove=[leader.monster], put=dressed[-1:]))
        for n, (lair, contents) in enumerate(zip(self.lairs, plan.contents, strict=True)):
            here = [m for m, home in zip(dressed, self._homes, strict=True) if home == n]
            drafts = list(lair.things(contents, here))
            dungeon, ids = take_ids(dungeon, len(drafts))
            things = [t.model_copy(update={"id": i}) for t, i in zip(drafts, ids, strict=True)]
            dungeon = dungeon.with_level(dungeon.level(lair.site.level).changed(put=things))
            added += things
        return number_monsters(dungeon, added)


def _lairs(survey: Survey, sites: Sequence[Site], led: bool) -> list[Lair]:
    order, lairs = survey.order, []
    finale = None if led or order.beats else _finale(survey, sites)
    for n, site in enumerate(sites):
        own = order.room_seeds.get(site.room)
        seed = f"{order.seed}/{site.room}" if own is None else own
        if sum(other.room == site.room for other in sites) > 1:
            seed += f"/{site.free[0]}"
        role: Role
        if site.room in order.beats:
            role = order.beats[site.room]
        elif n == finale or not survey.whole:
            role = "finale" if n == finale else "fight"
        elif site.secret:
            role = "treasure"
        else:
            role = (
                _ROLES[(n + order.seed) % len(_ROLES)]
                if own is None
                else Random(seed).choice(_ROLES)
            )
        lairs.append(Lair(survey, site, role, (n + 1) / len(sites), seed))
    return lairs


def _finale(survey: Survey, sites: Sequence[Site]) -> int | None:
    """The roomiest of the deepest third."""
    space = [len(survey.unwatched(site)) for site in sites]
    hidden = [n for n in range(len(sites)) if space[n]]
    plain = [n for n in hidden if not sites[n].secret] or hidden[-1:]
    return max(plain[len(plain) * 2 // 3 :], key=lambda n: (space[n], n), default=None)
