"""Monsters, traps and treasure for some sites, at a given strength.

Each site has dice of its own, so a little more strength means a little more of the same.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from random import Random

from designer.analysis.simulate.trial import Trial
from designer.editing.numbers import number_monsters, take_ids
from designer.editing.things import misfit
from designer.generation.stocking.access import Pens
from designer.generation.stocking.bestiary import Breed, dwellers, fair_game, stand_ins
from designer.generation.stocking.sites import Site
from designer.generation.themes import theme_called, theme_to_suit
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry, Profile
from designer.model.grid import Square
from designer.model.things import Chest, Monster, Stance, Thing, Trap
from designer.rulesets import catalogue

_ROLES = ("lair", "trap", "lair", "bare", "lair", "cache", "lair", "lair", "trap", "lair", "bare")
"""Dealt in turn, so that fights and quiet rooms alternate whatever the dice do."""
_SQUARES_EACH = 2


class Filler:
    def __init__(
        self,
        trial: Trial,
        sites: Sequence[Site],
        theme: str,
        seed: int,
        all_lairs: bool,
        gentle: bool = False,
        beats: Mapping[int, str] | None = None,
    ) -> None:
        """If `gentle`, no monster but the chief is too big to leave its room."""
        self._dungeon = dungeon = trial.dungeon
        self._sites, self._seed, self._all_lairs = sites, seed, all_lairs
        self._beats = beats or {}
        delve = trial.delve()
        self._heroes, self._pens = len(delve.party), Pens(delve.board) if gentle else None
        self._traps = catalogue(dungeon).library.of("trap")
        breeds, random = fair_game(trial, gentle), Random(f"{seed}/haunts")
        self._dwellers = {
            level.id: dwellers(
                breeds,
                theme_called(theme) if theme else theme_to_suit(level, dungeon.title, random),
            )
            for level in dungeon.levels
        }
        for own in self._dwellers.values() if gentle else ():
            own[:] = sorted(own + stand_ins(breeds, own), key=lambda breed: breed.might)
        roomy = [n for n, site in enumerate(sites) if not site.secret] or [len(sites) - 1]
        self._finale = max(roomy[len(roomy) * 2 // 3 :], key=lambda n: (len(sites[n].free), n))

    def filled(self, strength: float, deal: int = 0, chief: bool = True) -> Dungeon:
        """At strength 1, a middling room has a weak monster for each hero."""
        dungeon, added = self._dungeon, list[Thing]()
        for index, site in enumerate(self._sites):
            drafts = list(self._contents(index, strength, deal, chief))
            dungeon, ids = take_ids(dungeon, len(drafts))
            things = [t.model_copy(update={"id": i}) for t, i in zip(drafts, ids, strict=True)]
            dungeon = dungeon.with_level(dungeon.level(site.level).changed(put=things))
            added += things
        return number_monsters(dungeon, added)

    def _contents(self, index: int, strength: float, deal: int, chief: bool) -> Iterator[Thing]:
        site, random = self._sites[index], Random(f"{self._seed}/{deal}/{index}")
        depth, finale = (index + 1) / len(self._sites), index == self._finale
        role = "cache" if site.secret else _ROLES[(index + self._seed) % len(_ROLES)]
        role = "lair" if finale or self._all_lairs else role
        if beat := self._beats.get(site.room):
            if beat in ("opening", "talk", "feat", "quiet"):
                return
            finale = beat == "finale"
            role = {"setback": "trap", "treasure": "cache", "reward": "cache"}.get(beat, "lair")
        peril, free = strength * (0.5 + 0.8 * depth), list(site.free)
        rich, nasty, sprung = (random.random() for _ in range(3))
        if role == "cache" or finale or (role != "bare" and rich < 0.15 + 0.3 * depth):
            nook = next((s for s in reversed(free) if s in site.by_wall), free[-1])
            if len(free) > 1 or role != "lair":
                free.remove(nook)
                chest = Chest(id=1, at=nook, trapped=role == "cache" and sprung < peril / 2)
                yield self._armed(chest, nasty * peril, random) if chest.trapped else chest
        # As it grows fierce, the quiet rooms and then the lairs are trapped too.
        wary = {"trap": 3 * peril, "bare": peril - 1.5}.get(role, (peril - 2) / 2)
        if sprung < wary and self._traps and len(free) > 4:
            yield self._armed(Trap(id=1, at=free.pop(1)), nasty * peril, random)
        if role == "lair":
            dice = Random(f"{self._seed}/{deal}/{index}/group")
            might = self._heroes * peril * dice.uniform(0.8, 1.2) * (1.4 if finale else 1)
            yield from self._group(site, free, max(might, finale), peril, dice, chief and finale)

    def _armed(self, thing: Chest | Trap, peril: float, random: Random) -> Thing:
        grade = "easy" if peril < 0.15 else "ordinary" if peril < 0.7 else "hard"
        kinds = [kind for kind in self._traps if grade in kind.like] or self._traps[:1]
        if isinstance(thing, Chest):
            kinds = [kind for kind in kinds if not _is_pit(kind)]
        if not kinds:
            return thing
        kind = random.choice(kinds)
        thing = thing.but(pit=True) if _is_pit(kind) else thing
        return thing.with_profile(self._dungeon.rules, "trap", Profile(entry=kind.id))

    def _group(
        self,
        site: Site,
        free: list[Square],
        might: float,
        peril: float,
        random: Random,
        chief: bool,
    ) -> Iterator[Monster]:
        most = max(min(len(free) // _SQUARES_EACH, 2 * self._heroes + 2), 1)
        mood = random.random()
        stance: Stance = "ambush" if mood < 0.15 * peril else "sleep" if mood > 0.9 else "guard"
        # They stand about the far half of the room, leaving the party space to come in.
        order = {
            s: n / len(free) + random.random() * 0.7 - 0.4 * (s in site.by_wall)
            for n, s in enumerate(free)
        }
        spots = sorted(free, key=lambda square: -order[square])
        own = self._dwellers[site.level]
        breeds = [b for b in own if self._stand(site, b, spots)]
        chiefs = [b for b in own if self._stand(site, b, spots, True)] if chief else breeds
        for place, breed in enumerate(_band(chiefs, breeds, might, most, random)):
            if monster := self._stand(site, breed, spots, chief and not place):
                spots = [square for square in spots if not monster.box.holds(square)]
                yield monster.but(
                    stance=stance, wakes="entry" if stance == "ambush" else "approach"
                )

    def _stand(
        self, site: Site, breed: Breed, spots: Collection[Square], chief: bool = False
    ) -> Monster | None:
        draft, level = breed.draft(self._dungeon.rules), self._dungeon.level(site.level)
        for square in spots:
            monster = draft.model_copy(update={"at": square})
            if any(s not in spots for s in monster.box.squares()):
                continue
            penned = self._pens and not chief and self._pens.hold(site.level, monster)
            if not penned and not misfit(level, monster):
                return monster
        return None


def _is_pit(kind: Entry) -> bool:
    return "pit" in kind.name.casefold().split()


def _band(
    chiefs: Sequence[Breed], breeds: Sequence[Breed], might: float, most: int, random: Random
) -> list[Breed]:
    """A leader, and followers of one kind. They grow tougher when there is no room for more."""
    taste = {breed.entry.id: random.random() for breed in chiefs}
    might += random.random() * 0.9
    if not (leaders := [breed for breed in chiefs if breed.might <= might]):
        return []
    leader = max(leaders, key=lambda b: taste[b.entry.id] + 1.5 * b.might / might)
    might -= leader.might
    kin = [breed for breed in breeds if breed.might <= min(leader.might, might)]
    if not kin or most == 1:
        return [leader]
    enough = [breed for breed in kin if breed.might * (most - 1) >= might]
    follower = max(enough, key=lambda b: taste[b.entry.id] / b.might) if enough else kin[-1]
    band = [leader, *[follower] * min(int(might / follower.might), most - 1)]
    if len(band) < most and might % follower.might >= kin[0].might:
        band.append(kin[0])
    return band
