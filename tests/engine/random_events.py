"""Random events of every kind, aimed at anything in a dungeon, fitting or not."""

from random import Random
from typing import get_args

from designer.model.events import Allegiance, Condition, Event, Ground, Result, Riddle, Verb, When
from designer.model.handouts import Handout
from designer.model.placed import Place
from designer.model.terrain import Terrain
from designer.model.things import Attitude, Chest, Door, Monster, Trap
from designer.rulesets import rulebook
from tests.engine.mazes import maze

FITTING = {
    **dict.fromkeys(("open", "shut", "lock", "reveal"), Door),
    **dict.fromkeys(("bring", "wake", "attack", "side", "harm", "heal"), Monster),
    **dict.fromkeys(("talk", "fall", "hurt", "alive"), Monster),
    **dict.fromkeys(("after", "happened", "use"), Event),
    "disarm": Trap,
    "take": Chest,
}


def eventful(seed, rules, count=24):
    random, dungeon = Random(seed), maze(seed, rules, lively=seed % 2)
    for level, thing in [*dungeon.all(Door), *dungeon.all(Monster)]:
        changed = dungeon.level(level.id).changed(put=[_varied(random, thing)])
        dungeon = dungeon.with_level(changed)
    for level, monster in list(dungeon.all(Monster))[::2]:
        # Or few parties would live to see an event.
        dungeon = dungeon.with_level(dungeon.level(level.id).changed(remove=[monster]))
    ids = range(dungeon.next_id, dungeon.next_id + count)
    dungeon = dungeon.but(handouts=[Handout(id=ids.stop, title="Note")], next_id=ids.stop + 1)
    writer = _Writer(random, dungeon, ids)
    for event_id in ids:
        place = writer.place()
        level = dungeon.level(place.level).changed(put=[writer.event(event_id, place.at)])
        dungeon = dungeon.with_level(level)
    return dungeon


def _varied(random, thing):
    if random.random() < 0.6:
        return thing
    if isinstance(thing, Door):
        return thing.but(locked=False, sealed=True)
    if random.random() < 0.3:
        return thing.but(stance="reserve")
    return thing.but(attitude=random.choice(get_args(Attitude)), says="Good day.")


class _Writer:
    def __init__(self, random, dungeon, event_ids):
        self.random, self.dungeon, self.event_ids = random, dungeon, event_ids
        self.items = [entry.id for entry in rulebook(dungeon.rules).library.of("item")] or [""]
        self.items = random.choices(self.items, k=3)

    def place(self):
        level = self.random.choice(self.dungeon.levels)
        floor = [square for square in level.floor() if level.terrain(square) is Terrain.FLOOR]
        return Place(level=level.id, at=self.random.choice(sorted(floor)))

    def target(self, word):
        kind, luck = FITTING.get(word), self.random.random()
        if luck < 0.1 or kind is None:
            return self.random.choice([None, self.random.randint(1, self.dungeon.next_id + 5)])
        ids = self.event_ids if kind is Event else [t.id for _, t in self.dungeon.all(kind)]
        return self.random.choice([*ids, None])

    def belongings(self):
        return {
            "gold": self.random.choice([0, 5, 5_000]),
            "item": self.random.choice(self.items),
            "key": self.random.choice(["", "iron", "Bell"]),
            "handout": self.dungeon.handouts[0].id,
        }

    def condition(self):
        kind = self.random.choice(get_args(Condition.model_fields["kind"].annotation))
        negated = self.random.random() < 0.5
        return Condition(kind=kind, target=self.target(kind), negated=negated, **self.belongings())

    def results(self):
        pick = self.random.choice
        return [
            Result(
                do=verb,
                target=None if verb in ("harm", "heal") and pick([0, 1]) else self.target(verb),
                place=self.place(),
                size=(pick([1, 2, 4]), pick([1, 3])),
                ground=pick(get_args(Ground)),
                side=pick(get_args(Allegiance)),
                goal=1,
                **self.belongings(),
            )
            for verb in self.random.choices(get_args(Verb), k=pick([0, 1, 2, 4]))
        ]

    def event(self, event_id, at):
        pick = self.random.choice
        when = pick([*get_args(When), "use", "use", "approach", "after"])
        return Event(
            id=event_id,
            at=at,
            prop=pick(["", "lever"]),
            when=when,
            subject=self.target(when),
            turns=pick([0, 1, 5]),
            partner=pick([None, None, self.target("use")]),
            only_if=[self.condition() for _ in range(pick([0, 0, 1, 2]))],
            check=pick(["none", "none", "roll", "riddle"]),
            riddle=Riddle(question="Why?", chance=pick([0, 50, 100]), clue=self.condition()),
            everybody=pick([False, False, True]),
            success_text="Well done.",
            success=self.results(),
            failure=self.results(),
            repeats=pick(["once", "until-passed", "always"]),
        )
