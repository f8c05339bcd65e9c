"""Events that are keyed under something else: an offer under whoever makes it, and the like."""

from collections import defaultdict

from designer.model.dungeon import Dungeon
from designer.model.events import WITH_SUBJECT, Event
from designer.model.things import Chest, Door, Monster, Prop, Thing


class Hosts:
    def __init__(self, dungeon: Dungeon) -> None:
        self._dungeon = dungeon
        self._guests: defaultdict[int, list[Event]] = defaultdict(list)
        self._moved: set[int] = set()
        for _, event in dungeon.all(Event):
            if host := self._host(event):
                self._guests[host.id].append(event)
                self._moved.add(event.id)

    def under(self, thing: Thing) -> list[Event]:
        return self._guests.get(thing.id, [])

    def has_own_line(self, event: Event) -> bool:
        """One that looks like a prop is also looked for where it stands."""
        return bool(event.prop) or event.id not in self._moved

    def _host(self, event: Event) -> Thing | None:
        """What begins the chain of events that leads to it. None, if the chain is a ring."""
        thing: Thing = event
        seen = {event.id}
        while isinstance(thing, Event) and thing.when in WITH_SUBJECT:
            _, subject = self._dungeon.find(thing.subject or 0) or (None, None)
            if not isinstance(subject, Monster | Door | Chest | Prop | Event):
                break
            if subject.id in seen:
                return None
            seen.add(subject.id)
            thing = subject
        return None if thing is event else thing
