"""One site, with dice of its own: what it holds at a given peril, and where each thing stands."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import dist, exp, log
from random import Random
from typing import Literal, NamedTuple

from designer.editing.things import misfit
from designer.generation.outline import Beat
from designer.generation.stocking.bestiary import Breed
from designer.generation.stocking.leaders import Rank
from designer.generation.stocking.sites import Site
from designer.generation.stocking.survey import Survey
from designer.generation.stocking.tuning import tuned
from designer.model.entries import Entry, Profile
from designer.model.events import Event
from designer.model.grid import Square, beside
from designer.model.things import Chest, Monster, Stance, Thing, Trap

Role = Beat | Literal["trap"]
_FIGHTS = ("fight", "lieutenant", "finale")
_SQUARES_EACH = 2
_TRAP_FLOOR = 5
"""With fewer free squares there is no walking round a trap."""
_GRADES = {"easy": 0.1, "ordinary": 0.17, "hard": 0.3}
"""Roughly the peril of a fight that does as much harm as such a trap."""
_ALIKE = 1.3
"""Kinds whose might is within this factor will do for one another."""
_VETERANS = (2, 4, 6)
"""The notches at which the toughest small kind comes again, for when nothing else is enough."""


class Contents(NamedTuple):
    band: tuple[Breed, ...] = ()
    trap: Entry | None = None
    chest: bool = False
    chest_trap: Entry | None = None

    @property
    def trap_threat(self) -> float:
        kinds = filter(None, (self.trap, self.chest_trap))
        return sum(next((_GRADES[w] for w in k.like if w in _GRADES), 0.17) ** 2 for k in kinds)


class Lair:
    def __init__(self, survey: Survey, site: Site, role: Role, depth: float, seed: str) -> None:
        self._survey, self.site, self.role, self.depth, self._seed = (
            survey,
            site,
            role,
            depth,
            seed,
        )
        self._level, self._luck = survey.dungeon.level(site.level), dict[str, float]()
        self._traps = survey.board.catalogue.library.of("trap")
        self._spots = survey.unwatched(site)
        self._most = min(len(self._spots) // _SQUARES_EACH or 1, 2 * survey.heroes + 2)
        own = survey.dwellers[site.level]
        self._breeds = [breed for breed in own if self._fits(breed)]
        small = [breed for breed in self._breeds if breed.entry.size == (1, 1)]
        ladder = survey.bestiary.ladder(small[-1]) if small else ()
        self._veterans = [breed for breed in ladder if breed.notches in _VETERANS]

    @cached_property
    def _shown(self) -> Contents | None:
        """What the user has seen here, in a preview."""
        if (things := self._survey.order.shown.get(self.site.room)) is None:
            return None
        game, bestiary = self._survey.board.catalogue, self._survey.bestiary
        chests = [thing for thing in things if isinstance(thing, Chest)]
        return Contents(
            tuple(bestiary.placed(t) for t in things if isinstance(t, Monster) and not t.name),
            next((game.entry(t, "trap") for t in things if isinstance(t, Trap)), None),
            bool(chests),
            next((game.entry(chest, "trap") for chest in chests if chest.trapped), None),
        )

    def roll(self, what: str) -> float:
        """From 0 to 1, and the same each time that it is asked."""
        if what not in self._luck:
            self._luck[what] = Random(f"{self._seed}/{what}").random()
        return self._luck[what]

    def has_fight(self, crowd: float, planned: bool) -> bool:
        """A short evening has fewer fights. A long one has more, where no story forbids it."""
        if self._shown is not None:
            return bool(self._shown.band)
        if self.role == "fight":
            # A story's first fight is never spared, or its hard way round might be no harder.
            fights = (room for room, beat in self._survey.order.beats.items() if beat == "fight")
            return self.site.room == next(fights, None) or self.roll("spared") >= -0.6 * crowd
        if self.role == "setback":
            return bool(self._breeds) and self.roll("ambush") < 0.5 + crowd
        if self.role in ("quiet", "trap") and not planned:
            return self.roll("crowded") < 0.7 * crowd
        return self.role in _FIGHTS

    def contents(
        self, peril: float, might: float, crowd: float, ceiling: Rank, led: bool
    ) -> Contents:
        """`might` is that of its band, in all."""
        if (shown := self._shown) is not None:
            bestiary, most = self._survey.bestiary, self._most - led
            return shown._replace(band=tuned(bestiary, shown.band, might, most, crowd, ceiling))
        role, sprung = self.role, self.roll("sprung")
        if role in ("opening", "talk", "feat"):
            return Contents()
        band = self._band(might, crowd, ceiling, led) if might else ()
        planned = self.site.room in self._survey.order.beats
        rich = self.roll("rich") < 0.15 + 0.3 * self.depth
        chest = role in ("treasure", "reward") or (
            not planned and (role == "finale" or (rich and role != "quiet"))
        )
        chest = chest and not self.site.has_treasure and len(self.site.free) > bool(band)
        odds = {"setback": float(not band), "trap": 6 * peril, "quiet": 0.8 * peril * planned}
        # As it grows fierce, the other rooms are trapped too.
        trapped = sprung < max(odds.get(role, 0), (peril - 0.8) * (role != "reward"))
        return Contents(
            band,
            self._trap(peril) if trapped and len(self.site.free) >= _TRAP_FLOOR else None,
            chest,
            self._trap(peril, on_chest=True)
            if role == "treasure" and chest and self.roll("lid") < peril
            else None,
        )

    def _trap(self, peril: float, on_chest: bool = False) -> Entry | None:
        nasty = peril * (0.3 + self.roll("nasty"))
        grade = "easy" if nasty < 0.15 else "ordinary" if nasty < 0.5 else "hard"
        kinds = [kind for kind in self._traps if grade in kind.like] or self._traps[:1]
        kinds = [kind for kind in kinds if not (on_chest and _is_pit(kind))]
        return max(kinds, key=lambda kind: self.roll(kind.id), default=None)

    def _band(self, might: float, crowd: float, ceiling: Rank, led: bool) -> tuple[Breed, ...]:
        """Followers of one kind, and perhaps a captain. More `crowd` means more, and weaker."""
        breeds = list(filter(ceiling.admits, self._breeds))
        most = self._most - led
        if not breeds or most < 1:
            return ()
        weakest = breeds[0]
        if might < weakest.might:
            # A room that is meant for a fight gets one for as long as that can be afforded.
            least = weakest.might * (0.5 if led else 0.1 + 0.3 * self.roll("few"))
            fry = (b for b in breeds if b.might <= _ALIKE * weakest.might)
            return (max(fry, key=lambda b: self.roll(b.entry.id)),) * (might > least)
        if might > most * breeds[-1].might or breeds[-1].entry.size != (1, 1):
            fair = self._survey.bestiary.is_fair_game
            breeds += [b for b in self._veterans if ceiling.admits(b) and fair(b)]
        heads = (0.6 * self._survey.heroes + 0.6) * exp(0.7 * crowd + self.roll("heads") - 0.5)

        def best(each: float, total: float, room_for: int) -> Breed:
            def flaw(breed: Breed) -> float:
                full = breed.might * (room_for if breed.entry.size == (1, 1) else 1)
                misses = max(log(total / full), log(breed.might / total / _ALIKE), 0)
                taste = 1.2 * self.roll(breed.entry.id)
                taste -= room_for > 1 and breed.is_like(["caster"])
                return abs(log(breed.might / each)) + 4 * misses + 0.4 * breed.notches - taste

            return min(breeds, key=flaw)

        band: list[Breed] = []
        if not led and most > 2 and (self.role == "finale" or self.roll("captain") < 0.4):
            captain = best(0.5 * might, 0.5 * might, 1)
            if weakest.might < captain.might <= might - weakest.might:
                band, might, heads = [captain], might - captain.might, max(heads - 1, 1)
                breeds = [b for b in breeds if b.might < captain.might]
                breeds = [b for b in breeds if b.entry.size == (1, 1)] or breeds
        follower = best(might / heads, might, most - len(band))
        count = max(int(might / follower.might + 0.5 * self.roll("round")), 1)
        band += [follower] * min(count, most - len(band) if follower.entry.size == (1, 1) else 1)
        if len(band) < most and might - count * follower.might >= weakest.might:
            band.append(weakest)
        return tuple(band)

    def things(self, contents: Contents, leaders: Sequence[Monster]) -> Iterator[Thing]:
        """Without ids. It keeps clear of its leaders, as they will stand."""
        taken = {square for leader in leaders for square in leader.box.squares()}
        free = [square for square in self.site.free if square not in taken]
        if contents.chest and free:
            chest = Chest(id=1, at=self._nook(free), trapped=bool(contents.chest_trap))
            free.remove(chest.at)
            yield self._armed(chest, contents.chest_trap)
        if contents.trap and len(free) > 1:
            trap = Trap(id=1, at=free.pop(1), pit=_is_pit(contents.trap))
            yield self._armed(trap, contents.trap)
        spots = self._posts([square for square in free if square in self._spots], leaders)
        stance = self._stance(leaders)
        for breed in contents.band:
            if monster := self._stand(breed, spots):
                spots = [square for square in spots if not monster.box.holds(square)]
                yield monster.but(
                    stance=stance, wakes="entry" if stance == "ambush" else "approach"
                )

    def _nook(self, free: Sequence[Square]) -> Square:
        """Far in, by a wall, and not where a hero must stand to use something."""

        def fitness(square: Square) -> tuple[bool, bool]:
            near = (thing for side in beside(square) for thing in self._level.things_at(side))
            return not any(isinstance(t, Event | Chest) for t in near), square in self.site.by_wall

        return max(reversed(free), key=fitness)

    def _armed(self, thing: Chest | Trap, kind: Entry | None) -> Thing:
        return thing.with_profile(kind.rules, "trap", Profile(entry=kind.id)) if kind else thing

    def _posts(self, free: Sequence[Square], leaders: Sequence[Monster]) -> list[Square]:
        """The best first: round the leader, or else about the far half of the room."""
        random = Random(f"{self._seed}/posts")
        scatter = {square: random.random() for square in self.site.free}
        depth = {square: n / len(free) for n, square in enumerate(free)}

        def flaw(square: Square) -> float:
            if leaders:
                middle = square[0] + 0.5, square[1] + 0.5
                return abs(dist(middle, leaders[0].box.centre) - 1.8) + scatter[square]
            return 0.4 * (square in self.site.by_wall) - depth[square] - 0.7 * scatter[square]

        return sorted(free, key=flaw)

    def _stance(self, leaders: Sequence[Monster]) -> Stance:
        if leaders:
            return "ambush" if leaders[0].habit == "ambush" else "guard"
        if self.role != "fight":
            return "ambush" if self.role == "setback" else "guard"
        mood, planned = self.roll("mood"), self.site.room in self._survey.order.beats
        lurks = mood < 0.12 and not planned and self._survey.order.difficulty != "easy"
        return "ambush" if lurks else "sleep" if mood > 0.88 else "guard"

    def _fits(self, breed: Breed) -> bool:
        return bool(self._spots if breed.entry.size == (1, 1) else self._stand(breed, self._spots))

    def _stand(self, breed: Breed, spots: Sequence[Square]) -> Monster | None:
        """On the first of them where it fits, and from which it could give chase."""
        draft, (width, height) = breed.draft(), breed.entry.size
        if width * height > 1 and len(self.site.free) < 4 * width * height:
            return None
        for square in spots:
            monster = draft.model_copy(update={"at": square})
            if (
                all(each in spots for each in monster.box.squares())
                and not self._survey.pens.hold(self.site.level, monster)
                and not misfit(self._level, monster)
            ):
                return monster
        return None


def _is_pit(kind: Entry) -> bool:
    return "pit" in kind.name.casefold().split()
