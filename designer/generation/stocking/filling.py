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
_WEIGHTS: dict[Role, float] = {"finale": 2.1, "lieutenant": 1.35, "setback": 0.75}
"""How strong such a fight is, against an ordinary one that lies as deep."""
_SLOPES: dict[Difficulty, float] = {"easy": 0.35, "fair": 0.4, "hard": 0.5, "deadly": 0.75}
"""How much weaker a fight is at the entrance than at the far end."""
_CLIMAX: dict[Difficulty, float] = {"easy": 0.4, "fair": 0.6, "hard": 1.2, "deadly": 2.5}
"""The finale has at least this many times the threat of all the rest. Danger that comes late makes
a better story, and leaves the length much the same however the evening ends."""
_SHARES: dict[Role, float] = {"fight": 1, "lieutenant": 1, "finale": 1, "setback": 0.5}
_DEALT_SHARE = 0.55
"""How likely a site is to have a fight: by its role, or where the roles are dealt."""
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
        homes = {lair.site.room: n for n, lair in enumerate(self.lairs)}
        self._homes = [homes.get(leader.room) for leader in leaders]
        self._weigh()

    def _weigh(self) -> None:
        """Each site, and then each leader who has none, gets a weight that no dice affect."""
        order, lairs = self._survey.order, self.lairs
        roles, depths = [lair.role for lair in lairs], [lair.depth for lair in lairs]
        chances = [
            _DEALT_SHARE
            if self._survey.whole and lair.site.room not in order.beats and lair.role != "finale"
            else _SHARES.get(lair.role, 0)
            for lair in lairs
        ]
        self._places: list[int] = []
        for home in self._homes:
            self._places.append(len(roles) if home is None else home)
            if home is None:
                roles, depths, chances = [*roles, "lieutenant"], [*depths, 1], [*chances, 1]
        for nth, place in reversed([*enumerate(self._places)]):
            roles[place], chances[place] = "finale" if self._floor and not nth else "lieutenant", 1
        self._weights = [
            _WEIGHTS.get(role, 1) * (1 - _SLOPES[order.difficulty] * (1 - depth))
            for role, depth in zip(roles, depths, strict=True)
        ]
        threats = [c * weight**2 for c, weight in zip(chances, self._weights, strict=True)]
        if "finale" in roles:
            last = roles.index("finale")
            rest = sum(threats) - threats[last]
            threats[last] = max(_WEIGHTS["finale"] ** 2, _CLIMAX[order.difficulty] * rest)
            self._weights[last] = sqrt(threats[last])
        self._likely_threat = max(sum(threats), 1)

    def likely_strength(self, threat: float) -> float:
        return sqrt(threat / self._likely_threat)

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
        breeds, mights = list[Breed | None](), [0.0] * len(self._weights)
        for leader, place in zip(self._leaders, self._places, strict=True):
            might = heroes * strength * self._weights[place] * _LEADERS_SHARE * exp(-0.3 * crowd)
            floor = NO_FLOOR if breeds else self._floor or NO_FLOOR
            breed = leader.breed(might, floor, ceiling)
            if breed and self._floor and not breeds:
                ceiling = Rank.below(breed)
            breeds.append(breed)
            mights[place] += breed.might if breed else 0
        contents = []
        for n, (lair, weight) in enumerate(zip(self.lairs, self._weights, strict=False)):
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
