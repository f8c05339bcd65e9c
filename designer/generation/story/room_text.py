"""A room's text, written from what is in it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from designer.content.props import prop_kind
from designer.generation.story.teller import Teller
from designer.generation.theme_format import DungeonTheme, Purpose
from designer.geometry.regions import region_at
from designer.model.dungeon import Dungeon
from designer.model.events import Event
from designer.model.grid import Box, Square
from designer.model.level import Level
from designer.model.terrain import Terrain
from designer.model.things import Chest, Door, Monster, Prop, Room, Stairs, Thing, Trap
from designer.rulebook.catalogue import Catalogue
from designer.rulesets import catalogue
from designer.text import a, listed, plural

_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight")
_BEASTS = {"beast", "slime", "dragon"}
_CREATURES = {*_BEASTS, "undead"}
_GROUNDS = {
    Terrain.LAVA: "lava",
    Terrain.CHASM: "chasm",
    Terrain.DEEP_WATER: "water",
    Terrain.WATER: "water",
    Terrain.LEDGE: "ledge",
    Terrain.DAIS: "dais",
    Terrain.GRASS: "grass",
}
_ENOUGH = 3
"""Sentences to read aloud. A room with no more than these gets one about its air as well."""
_MOST_KINDS = 3
_BUSY = 3
"""A room with so many things to do needs no game from the Overfiend to liven it up."""


def contents(level: Level, room: Room) -> tuple[set[Square], list[Thing]]:
    """Its floor, and all that is in it, with its doors."""
    floor = set(region_at(level, room.at) or [room.at])
    near = sorted(level.things_in(Box.around(floor).grown(1)), key=lambda thing: thing.id)
    squares = (t.squares if isinstance(t, Door) else [t.at] for t in near)
    return floor, [t for t, own in zip(near, squares, strict=True) if not floor.isdisjoint(own)]


def purpose_of(theme: DungeonTheme, level: Level, room: Room) -> Purpose | None:
    """One that its name speaks of, if it has the chief furniture for that."""
    kinds = {thing.kind for thing in contents(level, room)[1] if isinstance(thing, Prop)}
    named = (p for p in theme.rooms if p.purpose.casefold() in room.name.casefold())
    return next((p for p in named if all(f.prop in kinds for f in p.furniture[:1])), None)


def with_text(dungeon: Dungeon, room_id: int, teller: Teller, purpose: Purpose | None) -> Dungeon:
    """Only what is blank is written: its read-aloud text, its notes, and those of its traps."""
    level, room = dungeon.find(room_id) or (None, None)
    assert level and isinstance(room, Room)
    text = _RoomText(teller, catalogue(dungeon), level, room)
    if not room.read_aloud.strip():
        room = room.but(read_aloud=text.read_aloud(purpose), notes=room.notes or text.notes())
        unmentioned = []
    else:
        unmentioned = list(text.feature_notes())
    return dungeon.with_level(level.changed(put=[room, *unmentioned, *text.trap_notes()]))


class _RoomText:
    def __init__(self, teller: Teller, catalogue: Catalogue, level: Level, room: Room) -> None:
        self._teller, self._theme, self._catalogue = teller, teller.theme, catalogue
        self._level, (self._floor, things) = level, contents(level, room)
        self._things = [thing for thing in things if not getattr(thing, "hidden", False)]
        self._monsters = [thing for thing in things if isinstance(thing, Monster)]

    def read_aloud(self, purpose: Purpose | None) -> str:
        teller = self._teller
        first = teller.say(f"text {purpose.purpose}", purpose.text) if purpose else ""
        first = first or teller.line("any_room")
        rest = [*self._features(), *self._ways(), *self._occupants(purpose)]
        scene = [first, self._ground(), self._furniture(purpose)]
        if sum(map(bool, scene + rest)) <= _ENOUGH:
            scene.append(teller.aside("detail", self._theme.lines["detail"]))
        return " ".join(filter(None, scene + rest))

    def notes(self) -> str:
        teller = self._teller
        if lurkers := [m for m in self._monsters if m.habit == "ambush"]:
            return teller.line("ambush", len(lurkers) > 1, who=self._who(lurkers, known=True))
        to_do = sum(isinstance(thing, Event | Trap) for thing in self._things)
        if self._monsters or to_do >= _BUSY or any(isinstance(t, Chest) for t in self._things):
            return ""
        return teller.aside("rummage", self._theme.lines["rummage"])

    def trap_notes(self) -> Iterator[Thing]:
        """Each trap that has no notes, with some on how it looks and works."""
        traps = self._theme.traps
        for thing in self._things:
            if isinstance(thing, Trap) or (isinstance(thing, Chest) and thing.trapped):
                name = self._catalogue.entry(thing, "trap").name.casefold()
                words = ["chest"] if isinstance(thing, Chest) else re.findall(r"\w+", name)
                kind = next((word for word in words if word in traps), "any")
                if not thing.notes:
                    yield thing.but(notes=self._teller.say(f"trap {kind}", traps[kind]))

    def feature_notes(self) -> Iterator[Event]:
        """For a room whose own text is kept: what the story put there, with how it looks."""
        for event in self._things:
            if isinstance(event, Event) and not event.notes and (seen := self._seen(event)):
                yield event.but(notes=f"Add to the room’s description: {seen}")

    def _seen(self, event: Event) -> str:
        """Nothing, unless it is one of the theme's."""
        same = (f for f in self._theme.features if (f.name, f.prop) == (event.name, event.prop))
        return self._teller.say(f"seen {event.name}", next((each.seen for each in same), ()))

    def _ground(self) -> str:
        terrains = {self._level.terrain(square) for square in self._floor}
        covers = {terrain.under for terrain in terrains}
        ground = next((name for cover, name in _GROUNDS.items() if cover in covers), "")
        if not ground:
            return ""
        ways = sorted(terrain.noun for terrain in terrains if terrain.crossing)
        crossing = self._teller.line(ways[0].replace(" ", "_")) if ways else ""
        return f"{self._teller.say(ground, self._theme.grounds[ground])} {crossing}".strip()

    def _furniture(self, purpose: Purpose | None) -> str:
        """Something about one of its first few kinds, or else a plain list of them."""
        counts = Counter(t.kind for t in self._things if isinstance(t, Prop) and not t.name)
        kinds = list(counts)[:_MOST_KINDS]
        for kind in kinds:
            many = kind.endswith("s") if prop_kind(kind).uncounted else counts[kind] > 1
            for props in (purpose.props if purpose else {}, self._theme.props):
                it = _some(kind, counts[kind])
                if said := self._teller.aside(kind, props.get(kind, ()), many, it=it):
                    return said
        everything = listed(_some(kind, counts[kind]) for kind in kinds)
        return self._teller.line("furniture", it=everything) if kinds else ""

    def _features(self) -> Iterator[str]:
        for event in self._things:
            if isinstance(event, Event) and event.prop:
                yield self._seen(event) or self._teller.line("any_prop", it=a(event.noun))
        if chests := sum(isinstance(thing, Chest) for thing in self._things):
            yield self._teller.line("chest", chests > 1, it=_some("chest", chests))

    def _ways(self) -> Iterator[str]:
        doors = [thing for thing in self._things if isinstance(thing, Door) and not thing.secret]
        if gates := [door for door in doors if door.style == "portcullis"]:
            is_sealed = any(gate.sealed for gate in gates)
            yield self._teller.line("portcullis" if is_sealed else "light_portcullis")
        solid = [door for door in doors if door.style != "portcullis"]
        if any(door.locked and door.key for door in solid):
            yield self._teller.line("locked_door")
        # A riddler speaks for its own door.
        has_riddler = any(isinstance(t, Event) and t.check == "riddle" for t in self._things)
        if sum(door.sealed for door in solid) > has_riddler:
            yield self._teller.line("sealed_door")
        stairs = (thing for thing in self._things if isinstance(thing, Stairs))
        if any(each.way == "down" and each.style in ("straight", "spiral") for each in stairs):
            yield self._teller.line("stairs_down")

    def _occupants(self, purpose: Purpose | None) -> Iterator[str]:
        teller, lines = self._teller, self._theme.lines
        shown = [m for m in self._monsters if m.habit in ("guard", "sleep")]
        crowd = [monster for monster in shown if not monster.name and not monster.is_character]
        awake = [monster for monster in crowd if monster.habit == "guard"]
        beasts = [m for m in awake if _BEASTS & {*self._catalogue.entry(m, "monster").like}]
        folk = [monster for monster in awake if monster not in beasts]
        if band := folk or beasts:
            busy = (
                ((purpose and purpose.doing) or lines["doing"]) if folk else lines["beasts_doing"]
            )
            doing = teller.phrase(f"doing {_are_many(band)} {not folk}", busy, _are_many(band))
            yield teller.line("occupants", _are_many(band), who=self._who(band), doing=doing)
        if folk and beasts:
            several = _are_many(beasts)
            doing = teller.phrase(f"pets {several}", lines["beasts_doing"], several)
            yield teller.line("pets", several, who=self._who(beasts), doing=doing)
        if asleep := [monster for monster in crowd if monster.habit == "sleep"]:
            yield teller.line("sleepers", _are_many(asleep), who=self._who(asleep))
        for monster in (monster for monster in shown if monster not in crowd):
            line = "leader" if not monster.is_character else "character"
            line = "villain" if monster.name == teller.names.get("villain") else line
            line = "captive" if monster.attitude == "captive" else line
            entry = self._catalogue.entry(monster, "monster")
            kind = entry.name.lower()
            # That somebody is a troll is worth saying, but not that a captain is a soldier.
            is_creature = bool(_CREATURES & {*entry.like}) or kind in {*entry.like} - {"bandit"}
            line += "_creature" if is_creature and line in ("leader", "villain") else ""
            yield teller.line(line, who=monster.name or a(kind), it=kind)

    def _who(self, monsters: Sequence[Monster], known: bool = False) -> str:
        """With no numbers, so that it stays true when one is added or taken away."""
        kinds: dict[str, list[Monster]] = {}
        for monster in monsters:
            name = self._catalogue.entry(monster, "monster").name.lower()
            kinds.setdefault(name, []).append(monster)
        if known:
            return listed(f"the {plural(k) if _are_many(m) else k}" for k, m in kinds.items())
        return listed(f"some {plural(k)}" if _are_many(m) else a(k) for k, m in kinds.items())


def _are_many(monsters: Sequence[Monster]) -> bool:
    return len(monsters) > 1 or monsters[0].headcount.is_several


def _some(kind: str, count: int) -> str:
    name = kind.replace("-", " ")
    if prop_kind(kind).uncounted:
        return name
    if count == 1:
        return a(name)
    return f"{_NUMBERS[count - 2] if count - 2 < len(_NUMBERS) else 'many'} {plural(name)}"
