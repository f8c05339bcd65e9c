"""An event as seen from what it acts on: what opens this door, or brings this monster in."""

from collections import defaultdict

from designer.drawing.direction import isolated
from designer.drawing.events.names import Names
from designer.model.dungeon import Dungeon
from designer.model.events import Allegiance, Event, Result, Verb
from designer.model.level import Level
from designer.model.things import Chest, Monster, Prop, Thing
from designer.text import counted, listed


def cause_name(names: Names, event: Event, *, failed: bool = False, chained: bool = False) -> str:
    """What follows “opened by”, or can begin a sentence: “defeating the Ogre in room 2”."""
    itself = names.thing(event.id)
    if event.check == "riddle":
        asker = names.thing(event.subject, "character") if event.when == "talk" else itself
        return f"a wrong answer to {asker}" if failed else f"answering {asker}"
    if failed:
        return f"a failed roll at {itself}"
    plain = not (event.name.strip() or event.prop)
    match event.when:
        case "talk" if event.action.strip() and names.is_captive(event.subject):
            choice, talker = isolated(event.action.strip()), names.thing(event.subject, "character")
            return f"choosing “{choice}” with {talker}"
        case "talk":
            verb = "paying" if event.price_parts else "a deal with"
            return f"{verb} {names.thing(event.subject, 'character')}"
        case "fall":
            return f"defeating {names.thing(event.subject, 'monster')}"
        case "hurt":
            return f"badly hurting {names.thing(event.subject, 'monster')}"
        case "open":
            return f"opening {names.thing(event.subject, 'door')}"
        case "take":
            return f"taking the treasure from {names.thing(event.subject, 'chest')}"
        case "entry":
            return f"entering {names.place_of(event)}"
        case "search":
            return f"searching {names.place_of(event)}"
        case "approach" if plain:
            return f"passing the marked spot in {names.place_of(event)}"
        case "after" if not chained:
            _, first = names.dungeon.find(event.subject or 0) or (None, None)
            if isinstance(first, Event):
                delay = f" (after {counted(event.turns, 'turn')})" * bool(event.turns)
                return cause_name(names, first, chained=True) + delay
        case "use" if event.partner:
            return f"using {itself} together with {names.thing(event.partner, 'event')}"
    return itself


class Causes:
    """A dungeon's events and keys, looked up by the thing that they bear on."""

    def __init__(self, dungeon: Dungeon) -> None:
        self._acts: defaultdict[int, list[tuple[Event, Result, bool]]] = defaultdict(list)
        self._keys: defaultdict[str, list[Thing]] = defaultdict(list)
        for _, event in dungeon.all(Event):
            for index, result in enumerate(event.results):
                if result.target:
                    self._acts[result.target].append((event, result, index >= len(event.success)))
                if result.do == "give":
                    self._keys[result.key.strip().casefold()].append(event)
        holders: list[tuple[Level, Monster | Chest | Prop]]
        holders = [*dungeon.all(Monster), *dungeon.all(Chest), *dungeon.all(Prop)]
        for _, holder in holders:
            for key in holder.treasure.keys:
                self._keys[key.strip().casefold()].append(holder)

    def of(self, names: Names, thing: Thing, verb: Verb, side: Allegiance | None = None) -> str:
        """All that does this to it, as words to follow “by”. Nothing, if there is none."""
        said = (
            cause_name(names, event, failed=failed)
            for event, result, failed in self._acts.get(thing.id, ())
            if result.do == verb and side in (None, result.side)
        )
        return listed(dict.fromkeys(said), "or by")

    def key_sources(self, key: str) -> list[Thing]:
        return self._keys.get(key.strip().casefold(), [])
