"""In the form of a door, a monster or anything else: the events that have to do with it."""

from functools import partial

from designer.drawing.events.names import Names
from designer.drawing.events.sentences import event_words
from designer.editing.events.ready_made import add_offer
from designer.editing.selection import Selection
from designer.model.dungeon import Dungeon
from designer.model.events import Event
from designer.model.level import Level
from designer.model.things import Door, Monster, Thing
from designer.text import capitalised
from designer.ui.desk import Desk
from designer.ui.inspector.slots import Section, Slot


def mentions(desk: Desk, thing: Thing) -> Section:
    dungeon, section = desk.dungeon, Section("Events", [])
    events = [(level, event) for level, event in dungeon.all(Event) if thing.id in event.links()]
    names = Names(dungeon, desk.catalogue, thing)
    for row, (level, event) in enumerate(events):
        name = capitalised(names.of(level, event).removeprefix("the "))
        name = name if len(name) < 30 else f"{name[:28]}…"
        words = event_words(dungeon, desk.catalogue, event)
        show = partial(_show, desk, level, event)
        section.slots.append(Slot(f"event.{row}", name, "link", event.id, show, blank=words))
    verbs = {r.do for _, event in events for r in event.results if r.target == thing.id}
    if isinstance(thing, Door) and thing.sealed and "open" not in verbs:
        section.note = "No event opens it yet, so nobody can pass."
    if isinstance(thing, Monster):
        section.actions["Add an offer"] = partial(_offer, desk, thing)
        if thing.stance == "reserve" and "bring" not in verbs:
            section.note = "No event brings it in yet, so it will never appear."
    return section


def _show(desk: Desk, level: Level, event: Event, _: object) -> None:
    desk.go_to(level.id, event)


def _offer(desk: Desk, monster: Monster) -> None:
    def add(dungeon: Dungeon) -> tuple[Dungeon, Selection]:
        dungeon, offer = add_offer(dungeon, monster.id)
        return dungeon, Selection(frozenset([offer.id]))

    if desk.edit("Add offer", add):
        desk.typing_wanted.emit()
