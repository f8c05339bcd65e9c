"""Rooms in a grid, for planting a story in: by hand, or at random."""

from itertools import count
from random import Random

from designer.model.dungeon import Dungeon
from designer.model.entries import Profile
from designer.model.events import Event
from designer.model.goals import Goal
from designer.model.grid import Box, Edge
from designer.model.handouts import Handout
from designer.model.level import Level
from designer.model.placed import Place
from designer.model.terrain import Terrain, Wall
from designer.model.things import Chest, Door, Entrance, Monster, Room, Treasure
from designer.rulesets import rulebook

PITCH = 9


class Halls:
    """Rooms of 4×4, numbered from 1 in rows. The party starts in the first.

    ....
    ....+.....+....     A passage has its door at its west or north end.
    ....       ....
    """

    def __init__(self, rooms=3, rules="dungeoneer", across=None):
        self.rules, self.across, self.ids = rules, across or rooms, count(2)
        self.terrain, self.walls, self.things = {}, {}, {}
        self.goals, self.handouts, self.used = [], [], {}
        self.rooms = {}
        for number in range(1, rooms + 1):
            box = Box.at(self.corner(number), (4, 4))
            self.terrain.update(dict.fromkeys(box.squares(), Terrain.FLOOR))
            self.rooms[number] = self.put(Room, at=self.corner(number), number=number)
        self.put(Entrance, at=(0, 1))

    def corner(self, room):
        return (room - 1) % self.across * PITCH, (room - 1) // self.across * PITCH

    def place(self, room):
        x, y = self.corner(room)
        return Place(level=1, at=(x + 2, y + 1))

    def spot(self, room):
        """A square by the south or east wall, which is free if any is."""
        taken = self.used[room] = self.used.get(room, -1) + 1
        dx, dy = [(3, 3), (2, 3), (0, 3), (3, 2), (3, 0), (2, 2), (2, 0)][taken % 7]
        x, y = self.corner(room)
        return x + dx, y + dy

    def passage(self, room, other):
        x, y = self.corner(room)
        return [(x + n, y + 1) if other == room + 1 else (x + 1, y + n) for n in range(4, PITCH)]

    def put(self, kind, **fields):
        thing = kind(id=next(self.ids), **fields)
        self.things[thing.id] = thing
        return thing.id

    def change(self, thing, **fields):
        self.things[thing] = self.things[thing].but(**fields)

    def join(self, room, other=None, **fields):
        """To the next room, or the one below. Gives the door."""
        squares = self.passage(room, other := other or room + 1)
        side = "west" if other == room + 1 else "north"
        self.terrain.update(dict.fromkeys(squares, Terrain.FLOOR))
        x, y = squares[-1]
        self.walls[Edge(x + (side == "west"), y + (side == "north"), side)] = Wall.OPENING
        door = self.put(Door, at=squares[0], side=side, **fields)
        if "reversed" not in fields:
            self.things[door] = self.things[door].pointing((1, 1))
        return door

    def gate(self, room, other=None):
        return self.join(room, other, sealed=True, style="portcullis")

    def span(self, room, other=None, ground=Terrain.BRIDGE.over(Terrain.CHASM)):  # noqa: B008
        """The middle of a passage is a bridge, or a gap. Gives where."""
        self.join(room, other)
        square = self.passage(room, other or room + 1)[2]
        self.terrain[square] = ground
        return Place(level=1, at=square)

    def event(self, room, *success, **fields):
        return self.put(Event, **{"at": self.spot(room), "success": success, **fields})

    def lever(self, room, *success, **fields):
        return self.event(room, *success, **{"when": "use", "prop": "lever", **fields})

    def chest(self, room, locked=False, key="", **treasure):
        treasure = Treasure(**{"gold": 0, "items": (), **treasure})
        return self.put(Chest, at=self.spot(room), treasure=treasure, locked=locked, key=key)

    def monster(self, room, keys=(), **fields):
        treasure = Treasure(gold=0, items=(), keys=keys)
        monster = self.put(Monster, at=self.spot(room), treasure=treasure, **fields)
        book = rulebook(self.rules)
        small = (e for e in book.library.of("monster") if e.size == (1, 1) and not e.harmless)
        weakest = min(small, key=lambda entry: ("goblin" not in entry.id, "rat" not in entry.id))
        profile = Profile(entry=weakest.id)
        self.things[monster] = self.things[monster].with_profile(self.rules, "monster", profile)
        return monster

    def handout(self, title):
        self.handouts.append(Handout(id=next(self.ids), title=title))
        return self.handouts[-1].id

    def goal(self, kind, target=None, **fields):
        self.goals.append(Goal(id=next(self.ids), kind=kind, target=target, **fields))
        return self.goals[-1].id

    def done(self):
        level = Level(id=1, lit=True)
        return Dungeon(
            rules=self.rules,
            levels=(
                level.changed(terrain=self.terrain, walls=self.walls, put=self.things.values()),
            ),
            goals=self.goals or [Goal()],
            handouts=self.handouts,
            next_id=next(self.ids),
        )


def opens(door):
    return {"do": "open", "target": door}


def locks(door):
    return {"do": "lock", "target": door}


def ground(place, kind):
    return {"do": "terrain", "place": place, "ground": kind}


def teleports(place):
    return {"do": "teleport", "place": place}


def happened(event, negated=False):
    return {"kind": "happened", "target": event, "negated": negated}


class Tale(Halls):
    """Six rooms with a story told by the dice. As often as not it cannot be finished."""

    KEYS = ("iron", "brass")

    def __init__(self, seed, rules):
        super().__init__(6, rules, across=3)
        self.random = random = Random(seed)
        self.doors, self.spans, self.events, self.passages = [], [], [], []
        self.letter = self.handout("Letter")
        pairs = [(1, 2), (2, 3), (1, 4), (4, 5), (5, 6), *random.sample([(2, 5), (3, 6)], seed % 3)]
        wanted = [self._way(*pair) for pair in pairs]
        self.chests = [
            self.chest(self._room(), keys=[key], gold=random.choice([0, 10])) for key in self.KEYS
        ]
        self.chests.append(self.chest(self._room(), handouts=[self.letter]))
        self.foe = self.monster(
            self._room(2),
            keys=random.choice([(), (), ("brass",)]),
            stance=random.choice(["guard", "guard", "sleep", "reserve"]),
            attitude=random.choice(["hostile", "hostile", "parley"]),
        )
        attitude = random.choice(["captive", "captive", "friendly", "neutral"])
        self.friend = self.monster(self._room(2), attitude=attitude, name="Pim")
        for optional in (False, *[random.random() < 0.5] * (seed % 2)):
            wanted.append(self._goal(optional))
        wanted += [{"do": "bring", "target": self.foe}] * (
            self.things[self.foe].stance == "reserve"
        )
        for result in filter(None, wanted):
            self._event([result, *(self._result() for _ in range(random.random() < 0.2))])
        for _ in range(random.randint(0, 3)):
            self._event([self._result() for _ in range(random.randint(1, 2))])

    def _room(self, first=1):
        return self.random.randint(first, 6)

    def _way(self, room, other):
        """Gives the result that would open it, if it needs one."""
        random = self.random
        self.passages.append(self.passage(room, other))
        kind = random.choice([*["door"] * 6, "gate", "sealed", "key", "arrow", "bridge", "gap"])
        if kind in ("bridge", "gap"):
            gap = {"ground": Terrain.LAVA} if kind == "gap" else {}
            self.spans.append(self.span(room, other, **gap))
            return ground(self.spans[-1], "bridge") if gap else None
        fields = {
            "gate": {"sealed": True, "style": "portcullis"},
            "sealed": {"sealed": True},
            "key": {"locked": True, "key": random.choice(self.KEYS)},
            "arrow": {"one_way": True},
        }.get(kind, {"secret": random.random() < 0.1})
        self.doors.append(self.join(room, other, **fields))
        return opens(self.doors[-1]) if "sealed" in fields else None

    def _goal(self, optional):
        random, room = self.random, self.rooms[self._room(2)]
        kind, fields = random.choice(
            [
                ("clear", {}),
                ("slay", {"target": self.foe}),
                ("fetch", {"target": random.choice(self.chests)}),
                ("reach", {"target": room}),
                ("rescue", {"target": self.friend}),
                ("escort", {"target": self.friend, "to": room}),
                ("bring", {"key": "iron", "to": random.choice([None, room, self.friend])}),
                ("event", {}),
            ]
        )
        goal = self.goal(kind, optional=optional, **fields)
        return {"do": "goal", "goal": goal} if kind == "event" else None

    def _result(self):
        random = self.random
        door, key = random.choice(self.doors or [None]), random.choice(self.KEYS)
        results = [
            teleports(self.place(self._room())),
            {"do": random.choice(["give", "take"]), "key": key},
            {"do": random.choice(["give", "take"]), "gold": 10},
            {"do": "handout", "handout": self.letter},
            {"do": "side", "target": self.friend, "side": random.choice(["party", "gone"])},
            {"do": "side", "target": self.foe, "side": random.choice(["neutral", "gone"])},
        ]
        results += [opens(door), locks(door), locks(door), {"do": "shut", "target": door}] * bool(
            door
        )
        results += [ground(span, random.choice(["lava", "chasm"])) for span in self.spans]
        return random.choice(results)

    def _condition(self):
        random = self.random
        conditions = [
            {"kind": "key", "key": random.choice(self.KEYS)},
            {"kind": "gold", "gold": random.choice([10, 20])},
            {"kind": "handout", "handout": self.letter},
            {"kind": "alive", "target": self.foe},
            *map(happened, self.events[-2:]),
        ]
        return {**random.choice(conditions), "negated": random.random() < 0.25}

    def _event(self, results):
        random = self.random
        causes = [
            *[{"when": "use", "prop": "lever"}] * 5,
            {"when": "examine", "prop": "statue"},
            {"when": "entry"},
            {"when": "approach", "within": 0, "at": random.choice(self.passages)[2]},
            {"when": "approach", "within": 1, "at": random.choice(self.passages)[2]},
            {"when": "talk", "subject": random.choice([self.foe, self.friend])},
            {"when": random.choice(["fall", "hurt"]), "subject": self.foe},
            {"when": "take", "subject": random.choice(self.chests)},
            *({"when": "open", "subject": door} for door in self.doors[:1]),
            *(
                {"when": "after", "subject": e, "turns": random.choice([0, 3])}
                for e in self.events[-1:]
            ),
        ]
        fields = dict(
            random.choice(causes), repeats=random.choice(["once", "until-passed", "always"])
        )
        if random.random() < 0.3:
            fields["only_if"] = [self._condition()]
        if random.random() < 0.25:
            fields["check"] = random.choice(["roll", "riddle"])
            fields["riddle"] = {"chance": random.choice([0, 50]), "clue": self._condition()}
            fields["failure"] = [self._result() for _ in range(random.random() < 0.4)]
        if fields["when"] == "use" and self.events and random.random() < 0.1:
            other = self.things[self.events[-1]]
            fields["partner"] = other.id if other.when == "use" else None
        self.events.append(self.event(self._room(), *results, **fields))
