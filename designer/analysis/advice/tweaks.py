"""Small, concrete edits that might make a dungeon easier or harder."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import dist

from pydantic import ValidationError

from designer.editing import things
from designer.editing.edges import set_walls
from designer.geometry.regions import Region, region_at
from designer.model.base import Frozen
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry, Profile, Role
from designer.model.errors import Refusal
from designer.model.grid import Edge, Square, beside
from designer.model.level import Level
from designer.model.terrain import Terrain, Wall
from designer.model.things import Chest, Door, Monster, Place, Room, Ruled, Trap, Treasure
from designer.rulebook.catalogue import Catalogue
from designer.rulesets import catalogue
from designer.text import a

_RANKS = ("easy", "weak", "ordinary", "middling", "hard", "strong", "mighty")
_FRAILER, _HARDIER = (0.75, 0.5), (1.5,)
"""Shares of the harm that a monster can take: finer steps than one monster more or fewer."""


@dataclass(frozen=True)
class Tweak:
    words: str
    place: Place
    edit: Callable[[Dungeon], Dungeon]
    """Raises `Refusal` if it cannot be made."""
    subject: int = 0
    """The id of the thing that it changes. Two tweaks of one thing do not go together."""

    def then(self, other: "Tweak") -> "Tweak":
        words = f"{self.words}, and {other.words[0].lower()}{other.words[1:]}"
        return Tweak(words, self.place, lambda dungeon: other.edit(self.edit(dungeon)))


def _strength(game: Catalogue, entry: Entry) -> tuple[int, int]:
    """Only for putting kinds in a rough order. The simulator has the last word."""
    rank = next((_RANKS.index(word) for word in entry.like if word in _RANKS), 3)
    return rank, game.rules.summary(game.entry_stats(entry)).boxes


def _with_stat(stats: Frozen, stat: str, value: int) -> Frozen | None:
    try:
        return stats.but(**{stat: value})
    except ValidationError:
        return None


def _hardiness(game: Catalogue, stats: Frozen) -> str | None:
    """The stat that gives a monster its boxes to tick."""
    boxes = game.rules.summary(stats).boxes
    for stat, value in stats:
        more = type(value) is int and value == boxes and _with_stat(stats, stat, boxes + 1)
        if more and game.rules.summary(more).boxes == boxes + 1:
            return stat
    return None


class RoomTweaks:
    def __init__(self, dungeon: Dungeon, level: Level, room: Room) -> None:
        self._dungeon, self._level, self._room = dungeon, level, room
        self._game = catalogue(dungeon)
        self._region: Region | tuple[()] = region_at(level, room.at) or ()
        self._where = f"room {room.number}"
        self._monsters = [m for m in level.all(Monster) if m.at in self._region]

    def easier(self) -> Iterator[Tweak]:
        for monster in self._one_of_each():
            name = self._game.name(monster)
            if monster.id != self._dungeon.goal.target and not monster.treasure.keys:
                remove = partial(things.remove, level_id=self._level.id, things=[monster])
                yield self._tweak(f"Take {name} out of {self._where}", monster, remove)
            yield from self._toughened(monster, _FRAILER)
            yield from self._swaps(monster, "monster", -1)
        guarded = (t for t in self._level.things() if isinstance(t, Trap | Chest | Door))
        for thing in sorted(guarded, key=lambda thing: thing.id):
            squares = thing.edge.squares if isinstance(thing, Door) else (thing.at,)
            if "trap" in thing.roles and any(square in self._region for square in squares):
                yield from self._swaps(thing, "trap", -1)
        yield from self._doorways()

    def harder(self) -> Iterator[Tweak]:
        kinds = [self._game.entry(monster, "monster") for monster in self._one_of_each()]
        for kind in kinds or self._newcomers():
            for number in (1, 2, 4):
                some = a(kind.name) if number == 1 else f"{number} × {kind.name}"
                add = partial(self._reinforced, kind=kind, number=number)
                # Reinforcements of one room are alternatives, and are never added together.
                tweak = self._tweak(f"Add {some} to {self._where}", self._room, add)
                yield replace(tweak, subject=self._room.id)
        for monster in self._one_of_each():
            yield from self._toughened(monster, _HARDIER)
            yield from self._swaps(monster, "monster", 1)
        yield from self._doorways()

    def potion(self) -> Iterator[Tweak]:
        items = self._game.library.of("item")
        if potion := next((item for item in items if item.like[:1] == ("healing",)), None):
            chest = Chest(id=1, at=self._room.at, treasure=Treasure(gold=0, items=(potion.id,)))
            words = f"Put {a(potion.name)} in a chest in {self._where}"
            yield self._tweak(words, self._room, partial(self._placed, draft=chest, near=None))

    def _tweak(self, words: str, thing: Ruled | Room, edit: Callable[[Dungeon], Dungeon]) -> Tweak:
        subject = 0 if isinstance(thing, Room) else thing.id
        return Tweak(words, Place(level=self._level.id, at=thing.at), edit, subject)

    def _one_of_each(self) -> list[Monster]:
        """The last placed of each kind, and of those a nameless one."""
        by_name = sorted(self._monsters, key=lambda monster: not monster.name.strip())
        return list({self._game.entry(m, "monster").id: m for m in by_name}.values())

    def _newcomers(self) -> list[Entry]:
        """For an empty room: the dungeon's first kind, and a middling and a strong one."""
        game = self._game
        known = sorted(game.library.of("monster"), key=partial(_strength, game))
        first = next((game.entry(m, "monster") for _, m in self._dungeon.all(Monster)), known[0])
        spread = first, known[len(known) // 2], known[len(known) * 3 // 4]
        return list({kind.id: kind for kind in spread}.values())

    def _toughened(self, monster: Monster, shares: Sequence[float]) -> Iterator[Tweak]:
        """It and its like in the room, in a game where one stat says how much harm they take."""
        game, stats = self._game, self._game.stats(monster, "monster")
        if not (stat := _hardiness(game, stats)):
            return
        kind, old = game.entry(monster, "monster"), getattr(stats, stat)
        alike = [
            other
            for other in self._monsters
            if game.entry(other, "monster") == kind and game.stats(other, "monster") == stats
        ]
        who = f"each {kind.name}" if len(alike) > 1 else game.name(monster)
        title = type(stats).model_fields[stat].title
        for new in dict.fromkeys(round(old * share) for share in shares):
            if new != old and _with_stat(stats, stat, new):
                words = f"Give {who} in {self._where} {title} {new}, not {old}"
                edit = partial(self._overridden, monsters=alike, stats={stat: new})
                yield self._tweak(words, monster, edit)

    def _overridden(
        self, dungeon: Dungeon, monsters: Sequence[Monster], stats: Mapping[str, int]
    ) -> Dungeon:
        changed = []
        for monster in monsters:
            profile = monster.profile(dungeon.rules, "monster")
            profile = profile.but(overrides={**profile.overrides, **stats})
            changed.append(monster.with_profile(dungeon.rules, "monster", profile))
        return things.revise(dungeon, self._level.id, changed)

    def _swaps(self, thing: Ruled, role: Role, way: int) -> Iterator[Tweak]:
        """For the next kind up or down, and for the next of its own sort if that is another."""
        game, old = self._game, self._game.entry(thing, role)
        rank = partial(_strength, game)
        beyond = [
            e
            for e in game.library.of(role)
            if rank(e) != rank(old) and (rank(e) > rank(old)) == (way > 0)
        ]
        beyond.sort(key=rank, reverse=way < 0)
        akin = [e for e in beyond if set(e.like) & set(old.like) - set(_RANKS)]
        a_tier_on = [e for e in beyond if rank(e)[0] != rank(old)[0]]
        for kind in {e.id: e for e in (*akin[:1], *a_tier_on[:1])}.values():
            name = game.name(thing) if isinstance(thing, Monster) else f"the {old.name.lower()}"
            new = kind.name if role == "monster" else kind.name.lower()
            swap = partial(self._swapped, thing=thing, role=role, kind=kind)
            yield self._tweak(f"Make {name} in {self._where} {a(new)}", thing, swap)

    def _swapped(self, dungeon: Dungeon, thing: Ruled, role: Role, kind: Entry) -> Dungeon:
        changed = thing.with_profile(dungeon.rules, role, Profile(entry=kind.id))
        if isinstance(changed, Monster):
            changed = changed.but(size=kind.size, number=0)
        assert isinstance(changed, Monster | Trap | Chest | Door)
        return things.revise(dungeon, self._level.id, [changed])

    def _reinforced(self, dungeon: Dungeon, kind: Entry, number: int) -> Dungeon:
        draft = Monster(id=1, at=self._room.at, size=kind.size)
        draft = draft.with_profile(dungeon.rules, "monster", Profile(entry=kind.id))
        if self._monsters:
            like = self._monsters[-1]
            draft = draft.but(stance=like.stance, wakes=like.wakes, wakes_within=like.wakes_within)
        for _ in range(number):
            dungeon = self._placed(
                dungeon, draft, self._monsters[-1].at if self._monsters else None
            )
        return dungeon

    def _placed(self, dungeon: Dungeon, draft: Monster | Chest, near: Square | None) -> Dungeon:
        """On the nearest empty floor that is clear of the doorways. `None` is the room's middle."""
        level, squares = dungeon.level(self._level.id), sorted(self._region)
        middle = near or tuple(sum(s[axis] for s in squares) / len(squares) for axis in (0, 1))
        mouths = {inside for inside, _ in self._mouths()}
        for square in sorted(squares, key=partial(dist, middle)):
            thing = draft.model_copy(update={"at": square})
            covered = list(thing.box.squares())
            clear = all(s in self._region and s not in mouths for s in covered)
            if clear and not level.things_in(thing.box) and not things.misfit(level, thing):
                return things.add(dungeon, level.id, thing)[0]
        raise Refusal("There is no room for it.")

    def _mouths(self) -> list[tuple[Square, Square]]:
        """Each way out, as the squares inside and outside it."""
        level = self._level
        return [
            (inside, outside)
            for inside in sorted(self._region)
            for outside in beside(inside)
            if outside not in self._region and level.is_floor(outside)
            if level.barrier(Edge.between(inside, outside)) not in (Wall.THIN, Wall.WINDOW)
        ]

    def _doorways(self) -> Iterator[Tweak]:
        """Either may help or harm, for it depends on who outnumbers whom."""
        level, mouths = self._level, self._mouths()
        entrance = self._dungeon.entrance
        start = entrance.at if entrance and entrance.level == level.id else self._room.at
        if not self._monsters or not mouths:
            return
        inside, outside = min(mouths, key=lambda mouth: dist(mouth[1], start))
        dx, dy = outside[1] - inside[1], outside[0] - inside[0]
        place, door = Place(level=level.id, at=inside), level.barrier(Edge.between(inside, outside))
        if isinstance(door, Door) and (door.locked or door.secret or door.trapped):
            return
        sideways = [
            ((inside[0] + n * dx, inside[1] + n * dy), (outside[0] + n * dx, outside[1] + n * dy))
            for n in (1, -1, 2, -2)
        ]
        if wide := [Edge.between(*pair) for pair in sideways if pair in mouths]:
            if sideways[0] in mouths or sideways[1] in mouths:
                narrow = partial(set_walls, level_id=level.id, edges=wide, wall=Wall.THIN)
                yield Tweak(
                    f"Narrow the way into {self._where} to one square",
                    place,
                    narrow,
                    -self._room.id,
                )
        elif flank := next((p for p in sideways[:2] if p[0] in self._region), None):
            widen = partial(self._widened, pairs=((inside, outside), flank))
            yield Tweak(
                f"Widen the way into {self._where} to two squares", place, widen, -self._room.id
            )

    def _widened(self, dungeon: Dungeon, pairs: Sequence[tuple[Square, Square]]) -> Dungeon:
        level, (_, dug) = dungeon.level(self._level.id), pairs[1]
        if not level.is_floor(dug):
            own = {square for pair in pairs for square in pair}
            corridor = region_at(level, pairs[0][1]) or ()
            if any(level.is_floor(s) and s not in own and s not in corridor for s in beside(dug)):
                raise Refusal("It would break through into somewhere else.")
        edges = [Edge.between(*pair) for pair in pairs]
        doors = [door for edge in edges if isinstance(door := level.barrier(edge), Door)]
        terrain = {} if level.is_floor(dug) else {dug: Terrain.FLOOR}
        walls = dict.fromkeys(edges, Wall.OPENING)
        return dungeon.with_level(level.changed(remove=doors).changed(terrain=terrain, walls=walls))
