"""The small edits of one room that suggestions are built from, and the limits that they keep."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from math import dist
from typing import Any, Literal, get_args, get_origin

from pydantic import ValidationError

from designer.analysis.simulate.tally import PASSAGES
from designer.editing import things
from designer.engine.core.figure import MONSTERS
from designer.engine.delve import Delve, lay_table
from designer.engine.rules.figures import newcomer
from designer.geometry.regions import region_at, room_at
from designer.model.base import Frozen
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry, Profile, Role
from designer.model.grid import Square, beside
from designer.model.level import Level
from designer.model.numbers import Headcount
from designer.model.things import Chest, Door, Monster, Room, Thing, Trap, Treasure

Edited = Iterator[Dungeon]
"""The dungeon after each way of making one move, the best first."""

_RANKS = ("easy", "weak", "ordinary", "middling", "hard", "strong", "mighty")
_MOST_ADDED, _MOST_BRUTES, _MOST_GIFTS, _SQUARES_EACH = 4, 2, 3, 4
_PURSE = Treasure(gold=10, items=())
_RAREST_WANDERERS = 4
"""They may be rolled for this many times less often."""


def home_of(level: Level, thing: Thing) -> Room | None:
    squares = thing.squares if isinstance(thing, Door) else (thing.at,)
    return next(filter(None, (room_at(level, square) for square in squares)), None)


def _scale(stats: Frozen, stat: str) -> Sequence[Any]:
    """The values of a stat, from worst to best."""
    kind = type(stats).model_fields[stat].annotation
    return get_args(kind) if get_origin(kind) is Literal else range(-100, 10_000)


class Limits:
    """What suggestions may do to the dungeon of a delve, for its party."""

    def __init__(self, delve: Delve[Any]) -> None:
        self.original, self.game, self._delve = delve.dungeon, delve.catalogue, delve
        self.named = delve.dungeon.story_links
        """What an event or a goal names is never removed."""
        self.one_room = delve.room is not None
        heroes = (hero for hero in delve.party if hero.entry.role == "hero")
        self._party = [self.game.rules.kinds_of(hero.entry.id, hero.stats) for hero in heroes]

    def count(self, monster: Monster) -> int:
        """How many enemies it stands for. A character is none."""
        return 0 if monster.is_character else monster.headcount.count(self._party)

    def strength(self, kind: Entry) -> tuple[int, int]:
        """Only for putting kinds in a rough order. The simulator has the last word."""
        rank = next((_RANKS.index(word) for word in kind.like if word in _RANKS), 3)
        stats = self.game.entry_stats(kind)
        tuned = self.game.rules.fighting_stats if kind.role == "monster" else ()
        return rank, sum(_scale(stats, stat).index(getattr(stats, stat)) for stat in tuned)

    @cached_property
    def extras(self) -> list[Entry]:
        """The kinds that may be brought in, weakest first. The party can hurt them all."""
        table, rules = lay_table(self._delve, 1), self._delve.rules

        def beatable(kind: Entry) -> bool:
            spawn = newcomer(table, table.delve.spare_id + 1_000, kind.name, kind)
            table.newcomers[spawn.id] = spawn
            return not rules.tactics.invulnerable(
                table, rules.figure(table, spawn, MONSTERS), set()
            )

        kinds = (k for k in self.game.library.of("monster") if set(k.like) & set(_RANKS[:-1]))
        return sorted((k for k in kinds if k.size == (1, 1) and beatable(k)), key=self.strength)

    def notched(self, monster: Monster, stat: str, way: int) -> Any:
        """A stat's next value up or down, or `None` if it would no longer suit the kind.

        It stays from half to twice the kind's own, and never above the best of the game's kinds
        that are at most one class stronger. One that was designed weaker can be halved from that.
        """
        kind, stats = self.game.entry(monster, "monster"), self.game.stats(monster, "monster")
        now, usual = getattr(stats, stat), getattr(self.game.entry_stats(kind), stat)
        scale, classes = _scale(stats, stat), self._classes
        mine = classes.get(self.strength(kind)[0], 0)
        book = [
            (classes[self.strength(k)[0]], scale.index(getattr(self.game.entry_stats(k), stat)))
            for k in self.game.rules.library.of("monster")
            if not k.harmless
        ]
        at, own = scale.index(now), scale.index(usual)
        size = max(usual, 1) if isinstance(usual, int) else 2
        best = max(value for rank, value in book if rank <= mine + 1)
        first = getattr(self._first_stats(monster), stat)
        if way < 0 and scale.index(first) < own:
            own, size = scale.index(first), max(first, 1) if isinstance(first, int) else 2
        least = max(own - max(size // 2, 1), min(value for _, value in book))
        notch = max(round(size / 6), 1)
        new = min(at + notch, best, own + max(size, 2)) if way > 0 else max(at - notch, least)
        # In some games a 0 means that the monster has no such stat at all.
        if (new - at) * way <= 0 or 0 in (now, scale[new]):
            return None
        try:
            stats.but(**{stat: scale[new]})
        except ValidationError:
            return None
        return scale[new]

    def notches_moved(self, monster: Monster, stat: str) -> float:
        """How far suggestions have moved a stat, as a share of what it was."""
        old, new = self._first_stats(monster), self.game.stats(monster, "monster")
        first, scale = getattr(old, stat), _scale(old, stat)
        moved = abs(scale.index(getattr(new, stat)) - scale.index(first))
        return moved / (max(first, 1) if isinstance(first, int) else 3)

    def _first_stats(self, monster: Monster) -> Frozen:
        """As it was designed. One that is new, or of a new kind, began with those of its kind."""
        kind, (_, was) = (
            self.game.entry(monster, "monster"),
            self.original.find(monster.id) or (0, 0),
        )
        if isinstance(was, Monster) and self.game.entry(was, "monster") == kind:
            return self.game.stats(was, "monster")
        return self.game.entry_stats(kind)

    @cached_property
    def _classes(self) -> dict[int, int]:
        kinds = self.game.rules.library.of("monster")
        ranks = {self.strength(kind)[0] for kind in kinds if not kind.harmless}
        return {rank: place for place, rank in enumerate(sorted(ranks))}


class Moves:
    """The moves in one room of a dungeon, or with `PASSAGES` in all that is outside rooms."""

    def __init__(self, limits: Limits, dungeon: Dungeon, room: int) -> None:
        self._limits, self._game, self._dungeon, self._id = limits, limits.game, dungeon, room

    # Easier.

    def thin_out(self) -> Edited:
        """One monster fewer, while at least half of those that were there are left."""
        if 2 * (self._headcount(self._dungeon) - 1) >= self._headcount(self._limits.original):
            yield from self.fewer()

    def fewer(self) -> Edited:
        """One nameless monster fewer, but not the last."""
        if self._headcount(self._dungeon) > 1:
            yield from self.remove_nameless()

    def remove_nameless(self) -> Edited:
        yield from self._without([p for p in self._monsters if not self._has_a_part(p[1])])

    def clear_out(self) -> Edited:
        """Any monster that neither the story nor a lock needs."""
        yield from self._without(self._monsters)

    def weaken(self) -> Edited:
        yield from self._tuned(-1, self._game.rules.fighting_stats)

    def demote(self) -> Edited:
        yield from self._swapped([p for p in self._monsters if not self._has_a_part(p[1])], -1)

    def demote_anybody(self) -> Edited:
        speechless = [pair for pair in self._monsters if pair[1].attitude == "hostile"]
        yield from self._swapped(speechless, -1)

    def soften_trap(self) -> Edited:
        kinds = sorted(self._game.library.of("trap"), key=self._limits.strength, reverse=True)
        for level, thing in self._traps:
            old = self._limits.strength(self._game.entry(thing, "trap"))
            if kind := next((k for k in kinds if self._limits.strength(k) < old), None):
                yield things.revise(self._dungeon, level.id, [self._as(thing, "trap", kind)])

    def remove_trap(self) -> Edited:
        for level, thing in self._traps:
            if thing.id in self._limits.named:
                continue
            if not isinstance(thing, Trap):
                yield things.revise(self._dungeon, level.id, [thing.but(trapped=False)])
            elif not thing.leads_to:
                yield things.remove(self._dungeon, level.id, [thing])

    def fewer_wanderers(self) -> Edited:
        now, was = self._dungeon.wanderers, self._limits.original.wanderers
        if (
            not self._limits.one_room
            and now.rows
            and now.every < min(was.every * _RAREST_WANDERERS, 5_000)
        ):
            yield self._dungeon.model_copy(update={"wanderers": now.but(every=now.every * 2)})

    def potion(self) -> Edited:
        items = self._game.library.of("item")
        if potion := next((item for item in items if item.like[:1] == ("healing",)), None):
            yield from self.gift(potion)

    def gift(self, item: Entry) -> Edited:
        """In a new chest in the first room, whichever room this is. One room's test gets none."""
        if self._limits.one_room:
            return
        dungeon, entrance = self._dungeon, self._dungeon.entrance
        first = entrance and room_at(dungeon.level(entrance.level), entrance.at)
        there = Moves(self._limits, dungeon, first.id if first else self._id)
        for level, chest in there._here(Chest):
            if self._is_new(chest) and (items := chest.treasure.items):
                if len(items) < _MOST_GIFTS:
                    fuller = chest.but(treasure=Treasure(gold=0, items=(*items, item.id)))
                    yield things.revise(dungeon, level.id, [fuller])
                return
        yield from there._placed(Chest(id=1, at=(0, 0), treasure=Treasure(gold=0, items=[item.id])))

    # Harder, longer or busier.

    def reinforce(self) -> Edited:
        """One more of the room's nameless kinds, or else of the dungeon's."""
        everywhere = [monster for _, monster in self._limits.original.all(Monster)]
        for monsters in ([monster for _, monster in self._monsters], everywhere):
            kinds = [self._kind(m) for m in monsters if not self._has_a_part(m)]
            kinds = [kind for kind in kinds if kind in self._limits.extras]
            for kind in sorted(kinds, key=kinds.count, reverse=True)[:1]:
                yield from self.add(kind)
                return
        for kind in self._limits.extras[:1]:
            yield from self.add(kind)

    def add_brute(self) -> Edited:
        """One of the next kind up from the room's weakest, until there are two newcomers."""
        old = [monster for _, monster in self._monsters if not self._is_new(monster)]
        if old and len(self._monsters) - len(old) < _MOST_BRUTES:
            for kind in self._next_kinds(self._kind(old[-1]), 1, akin=True)[:1]:
                yield from self.add(kind)

    def add(self, kind: Entry) -> Edited:
        """But not to a room where there are only characters to meet."""
        if not self._monsters and any(m.is_character for _, m in self._here(Monster)):
            return
        if sum(self._is_new(monster) for _, monster in self._monsters) >= _MOST_ADDED:
            return
        draft = self._as(Monster(id=1, at=(0, 0)), "monster", kind)
        for _, other in self._monsters:
            if self._kind(other) == kind and not self._has_a_part(other):
                draft = draft.but(profiles=other.profiles)
        if self._monsters and (like := self._monsters[0][1]).is_dormant:
            draft = draft.but(stance=like.stance, wakes=like.wakes, wakes_within=like.wakes_within)
        yield from self._placed(draft)

    def strengthen(self, stat: str = "") -> Edited:
        yield from self._tuned(1, (stat,) if stat else self._game.rules.fighting_stats)

    def promote(self) -> Edited:
        nameless = [pair for pair in self._monsters if not self._has_a_part(pair[1])]
        yield from self._swapped(nameless[::-1], 1)

    def lock_chest(self) -> Edited:
        """A new one, so that a failed lock costs the party nothing that it had."""
        if not any(self._is_new(chest) and chest.locked for _, chest in self._here(Chest)):
            yield from self._placed(Chest(id=1, at=(0, 0), locked=True, treasure=_PURSE))

    def trap_chest(self) -> Edited:
        """With the mildest trap that the game has."""
        kind = min(self._game.library.of("trap"), key=self._limits.strength, default=None)
        for level, chest in self._here(Chest):
            if kind and not chest.trapped:
                trapped = self._as(chest.but(trapped=True), "trap", kind)
                yield things.revise(self._dungeon, level.id, [trapped])

    # What is in the room.

    def _here(self, kind: Any, dungeon: Dungeon | None = None) -> list[tuple[Level, Any]]:
        return [
            (level, thing)
            for level, thing in (dungeon or self._dungeon).all(kind)
            if getattr(home_of(level, thing), "id", PASSAGES) == self._id
        ]

    @cached_property
    def _monsters(self) -> list[tuple[Level, Monster]]:
        """The enemies that this party meets. The goal comes first, and then the strongest."""

        def rank(pair: tuple[Level, Monster]) -> tuple[object, ...]:
            monster = pair[1]
            strength = self._limits.strength(self._kind(monster))
            return monster.id in self._dungeon.goal_links, strength, bool(monster.name), monster.id

        met = (pair for pair in self._here(Monster) if self._limits.count(pair[1]))
        return sorted(met, key=rank, reverse=True)

    @property
    def _traps(self) -> list[tuple[Level, Trap | Chest | Door]]:
        pairs = (pair for kind in (Trap, Chest, Door) for pair in self._here(kind))
        return [pair for pair in pairs if "trap" in pair[1].roles]

    def _headcount(self, dungeon: Dungeon) -> int:
        return sum(self._limits.count(monster) for _, monster in self._here(Monster, dungeon))

    def _kind(self, monster: Monster) -> Entry:
        return self._game.entry(monster, "monster")

    def _is_new(self, thing: Thing) -> bool:
        return thing.id >= self._limits.original.next_id

    def _has_a_part(self, monster: Monster) -> bool:
        """Whether it is part of the story."""
        return bool(monster.name.strip()) or self._must_stay(monster)

    def _must_stay(self, monster: Monster) -> bool:
        speaks = monster.attitude != "hostile" or monster.says.strip() or monster.want.strip()
        return bool(speaks) or monster.id in self._limits.named

    # Making the edits.

    def _without(self, monsters: list[tuple[Level, Monster]]) -> Edited:
        for level, monster in sorted(monsters, key=lambda pair: self._has_a_part(pair[1])):
            needed = monster.treasure.keys or monster.treasure.items or monster.treasure.handouts
            if (count := self._limits.count(monster)) > 1:
                fewer = monster.but(headcount=Headcount(fixed=min(count - 1, 20)))
                yield things.revise(self._dungeon, level.id, [fewer])
            elif not (self._must_stay(monster) or needed):
                yield things.remove(self._dungeon, level.id, [monster])

    def _tuned(self, way: int, stats: Sequence[str]) -> Edited:
        """One stat of one monster and its like. The leader's go furthest."""
        game, limits, rules = self._game, self._limits, self._dungeon.rules
        groups: list[list[tuple[Level, Monster]]] = []
        for pair in self._monsters:
            group = next((g for g in groups if self._alike(g[0], pair)), None)
            groups.append([pair]) if group is None else group.append(pair)
        choices = [(place, stat) for place in range(len(groups)) for stat in stats]

        def cost(choice: tuple[int, str]) -> float:
            """Any stat but the attack makes a fight longer more than harder, so it waits."""
            place, stat = choice
            waits = way > 0 and stat not in stats[1:2]
            return limits.notches_moved(groups[place][0][1], stat) + 0.3 * place + 0.6 * waits

        choices.sort(key=cost)
        for place, stat in choices:
            level, first = groups[place][0]
            if (value := limits.notched(first, stat, way)) is None:
                continue
            profile = first.profile(rules, "monster")
            profile = profile.but(overrides={**profile.overrides, stat: value})
            changed = [m.with_profile(rules, "monster", profile) for _, m in groups[place]]
            if game.summary(changed[0], "monster") != game.summary(first, "monster"):
                yield things.revise(self._dungeon, level.id, changed)

    def _alike(self, *pairs: tuple[Level, Monster]) -> bool:
        one, other = ((v.id, m.name, m.profile(self._dungeon.rules, "monster")) for v, m in pairs)
        return one == other

    def _swapped(self, monsters: list[tuple[Level, Monster]], way: int) -> Edited:
        """For the next kind up or down, of its own sort if there is one."""
        for level, monster in monsters:
            old = self._kind(monster)
            for kind in (self._next_kinds(old, way, akin=True) or self._next_kinds(old, way))[:1]:
                changed = self._as(monster, "monster", kind).but(size=(1, 1), number=0)
                yield things.revise(self._dungeon, level.id, [changed])

    def _next_kinds(self, old: Entry, way: int, *, akin: bool = False) -> list[Entry]:
        """Those of a higher class, or a lower, the nearest first."""
        strength, sort = self._limits.strength, set(old.like) - set(_RANKS)
        beyond = [
            k for k in self._limits.extras[::way] if (strength(k)[0] - strength(old)[0]) * way > 0
        ]
        # A hobgoblin is of a goblin's sort.
        return [k for k in beyond if not akin or any(word in " ".join(k.like) for word in sort)]

    def _as(self, thing: Any, role: Role, kind: Entry) -> Any:
        return thing.with_profile(self._dungeon.rules, role, Profile(entry=kind.id))

    def _placed(self, draft: Monster | Chest) -> Edited:
        """On empty floor clear of the ways in: a monster by its friends, a chest by a wall."""
        level, room = self._dungeon.find(self._id) or (None, None)
        if not (level and room and (region := region_at(level, room.at))):
            return
        squares = sorted(region)
        is_monster = isinstance(draft, Monster)
        if is_monster and len(squares) < _SQUARES_EACH * self._headcount(self._dungeon):
            return

        def outside(square: Square) -> list[Square]:
            return [other for other in beside(square) if other not in region]

        near = self._monsters[0][1].at if self._monsters else room.at
        squares.sort(key=partial(dist, near))
        if not is_monster:
            squares.sort(key=lambda square: -len(outside(square)))
        for square in squares:
            thing = draft.model_copy(update={"at": square})
            blocks = any(map(level.is_floor, outside(square)))
            if not (blocks or level.things_at(square) or things.misfit(level, thing)):
                yield things.add(self._dungeon, level.id, thing)[0]
                return
