"""How quick the checker is on 200 rooms with 100 events: `python -m tests.benchmarks.checker`."""

import time
from collections import Counter
from itertools import cycle

from designer.analysis.check.checker import check
from designer.analysis.simulate.trial import Trial
from designer.rulesets import GAMES
from tests.analysis.check.halls import Halls, ground, locks, opens, teleports

ROOMS, ACROSS, EVENTS = 200, 20, 100


def lever(halls, room):
    halls.lever(room, opens(halls.gate(room)))


def plate(halls, room):
    halls.event(room, opens(halls.gate(room)), within=0)


def riddle(halls, room):
    halls.chest(room, handouts=[letter := halls.handout(f"Rhyme {room}")])
    clue = {"clue": {"kind": "handout", "handout": letter}}
    halls.lever(room, opens(halls.gate(room)), check="riddle", riddle=clue, repeats="until-passed")


def toll(halls, room):
    halls.chest(room, gold=25)
    price = [{"kind": "gold", "gold": 10}]
    halls.lever(room, {"do": "take", "gold": 10}, opens(halls.gate(room)), only_if=price)


def alarm(halls, room):
    halls.join(room, locked=True, key=f"key {room}")
    halls.chest(room, keys=[f"key {room}"])
    halls.event(room, {"do": "bring", "target": halls.monster(room, stance="reserve")})


def slam(halls, room):
    door = halls.join(room)
    halls.event(room + 1, locks(door), when="entry")
    halls.lever(room + 1, opens(door), repeats="always")


def bridge(halls, room):
    span = halls.span(room)
    halls.event(room, ground(span, "lava"), at=span.at, within=0)
    halls.lever(room + 1, teleports(halls.place(1)), repeats="always")


def misplaced(halls, room):
    halls.lever(room + 1, opens(halls.gate(room)))


STORIES = {
    "only opens": [lever, plate, riddle, toll, alarm],
    "also shuts and destroys": [lever, slam, riddle, bridge, toll, alarm],
    "full of faults": [lever, riddle, toll, slam, bridge, plate, alarm, misplaced],
}


def story(kinds, rules):
    """Ten rows of rooms off one spine, with a monster in each room."""
    halls, kinds = Halls(ROOMS, rules, ACROSS), cycle(kinds)
    for room in range(1, ROOMS + 1):
        halls.monster(room)
        if room % ACROSS == 1 and room + ACROSS <= ROOMS:
            halls.join(room, room + ACROSS)
    for room in sorted(range(1, ROOMS), key=lambda room: room % 2 == 0):
        if room % ACROSS:
            events = sum(thing.type == "event" for thing in halls.things.values())
            kind = next(kinds) if events < EVENTS - 1 else lever if events < EVENTS else Halls.join
            kind(halls, room)
    return halls.done()


def main():
    for name, kinds in STORIES.items():
        times = []
        for rules in GAMES:
            trial, start = Trial(story(kinds, rules)), time.process_time()
            findings = Counter(finding.kind for finding in check(trial))
            times.append(time.process_time() - start)
        print(f"{name} (at most 2 s): {min(times):.2f} to {max(times):.2f} s; {dict(findings)}")


if __name__ == "__main__":
    main()
