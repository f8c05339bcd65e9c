"""Aiming an event at things and places, and what that does to them."""

from typing import NamedTuple

from designer.editing import edges, slanted
from designer.editing.events.holds import released
from designer.editing.events.targets import Aim
from designer.editing.things import revise
from designer.geometry.slants import Doorway, doorway_near
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.events import Event, Ground, Result
from designer.model.grid import Box, Square, beside
from designer.model.level import Level
from designer.model.limits import MAX_FOOTPRINT
from designer.model.placed import Place
from designer.model.terrain import Terrain
from designer.model.things import Chest, Door, Monster, Thing

_UNDER_A_BRIDGE: dict[Terrain, Ground] = {
    Terrain.WATER: "water",
    Terrain.DEEP_WATER: "deep-water",
    Terrain.LAVA: "lava",
    Terrain.CHASM: "chasm",
}


class Click(NamedTuple):
    level: int
    point: tuple[float, float]
    box: Box
    """The squares that were dragged over."""
    thing: int | None = None
    """What was under the pointer, if it was of the kind that was wanted."""

    @staticmethod
    def on(level_id: int, square: Square, thing: int | None = None) -> "Click":
        box = Box.at(square, (1, 1))
        return Click(level_id, box.centre, box, thing)


def find_event(dungeon: Dungeon, event_id: int) -> tuple[Level, Event]:
    level, event = dungeon.find(event_id) or (None, None)
    if not level or not isinstance(event, Event):
        raise Refusal("The event is gone. Press Esc.")
    return level, event


def revise_event(dungeon: Dungeon, event: Event) -> Dungeon:
    """A door or a monster that waited for this event alone, and now has none, is let go."""
    level, old = find_event(dungeon, event.id)
    revised = _password_rewritten(revise(dungeon, level.id, [event]), event, old.riddle.answer)
    return released(dungeon, revised)


def aim_at(dungeon: Dungeon, event_id: int, aim: Aim, target: int | None) -> Dungeon:
    """At a thing, which is made ready: a door to be opened is sealed, and so on."""
    _, event = find_event(dungeon, event_id)
    dungeon = revise_event(dungeon, aim.changed(event, target=target))
    result, found = aim.of(event), dungeon.find(target or 0)
    if not (found and isinstance(result, Result)):
        return dungeon
    at_peace = isinstance(found[1], Monster) and found[1].is_character
    if at_peace and (result.do, result.side) == ("side", "neutral"):  # There is no peace to make.
        dungeon = revise_event(dungeon, aim.changed(event, target=target, side="party"))
    return revise(dungeon, found[0].id, [_made_ready(dungeon, found[1], result)])


def aim_by_click(dungeon: Dungeon, event_id: int, aim: Aim, click: Click) -> Dungeon:
    _, event = find_event(dungeon, event_id)
    if not (want := aim.want(event)):
        raise Refusal("That part of the event is gone. Press Esc.")
    if click.thing:
        return aim_at(dungeon, event_id, aim, click.thing)
    level = dungeon.level(click.level)
    if want.ground in ("gate", "door"):
        dungeon, door = door_at(dungeon, click, "portcullis" if want.ground == "gate" else "plain")
        return aim_at(dungeon, event_id, aim, door)
    if not want.ground:
        raise Refusal(f"Click {want.prompt}.")
    if want.ground == "area":
        return revise_event(dungeon, aim.changed(event, **_area(level, click.box)))
    if level.terrain(click.box[:2]).ground not in (Terrain.FLOOR, Terrain.WATER):
        raise Refusal("Pick a square that a hero can stand on.")
    return revise_event(dungeon, aim.changed(event, place=Place(level=level.id, at=click.box[:2])))


def gate_site(level: Level, point: tuple[float, float]) -> edges.DoorSite | Doorway | None:
    """Where a door near this point would bar the way. `None` in the open."""
    site = edges.door_site(level, *point)
    if site is None or any(level.cut(square) for edge in site.edges for square in edge.squares):
        return doorway_near(level, point, 1)
    return site if edges.is_doorway(level, site) else None


def door_at(dungeon: Dungeon, click: Click, style: str) -> tuple[Dungeon, int]:
    """The id of the door that was clicked. In a bare doorway, one of this style is hung."""
    level = dungeon.level(click.level)
    if click.thing:
        return dungeon, click.thing
    if not (site := gate_site(level, click.point)):
        raise Refusal(
            "Click a door, a doorway or a passage. A portcullis here could be walked round."
        )
    if isinstance(site, Doorway):
        dungeon, door = slanted.hang_door(dungeon, level.id, site, style=style)
    elif isinstance(old := level.barrier(site.edge), Door):
        door = old
    else:
        dungeon, door = edges.add_door(dungeon, level.id, site, style=style)
    return dungeon, door.id


def area_under(level: Level, box: Box) -> Box:
    """A click on a bridge means all of it."""
    squares = [box[:2]] if box.width == box.height == 1 and level.terrain(box[:2]).crossing else []
    for square in squares:
        for near in beside(square):
            grown = Box.around([*squares, near])
            fits = max(grown.width, grown.height) <= MAX_FOOTPRINT
            if fits and near not in squares and level.terrain(near).crossing:
                squares.append(near)
    return Box.around(squares) if squares else box


def _area(level: Level, dragged: Box) -> dict[str, object]:
    """The fields of a change of ground. A bridge will fall, and a gap will be bridged."""
    box = area_under(level, dragged)
    if max(box.width, box.height) > MAX_FOOTPRINT:
        raise Refusal(f"One result changes at most {MAX_FOOTPRINT}×{MAX_FOOTPRINT} squares.")
    if not (floor := [terrain for terrain in map(level.terrain, box.squares()) if terrain]):
        raise Refusal("Pick some floor. Rock stays rock.")
    fields = {"place": Place(level=level.id, at=box[:2]), "size": (box.width, box.height)}
    if bridge := next((terrain for terrain in floor if terrain.crossing), None):
        return fields | {"ground": _UNDER_A_BRIDGE[bridge.under]}
    gap = any(terrain.ground is Terrain.CHASM for terrain in floor)
    return fields | {"ground": "bridge"} if gap else fields


def password_words(answer: str) -> str:
    return f"The word is {answer.strip().upper()}."


def _password_rewritten(dungeon: Dungeon, event: Event, old_answer: str) -> Dungeon:
    """A clue that spells out the answer goes on doing so."""
    level, clue = (event.clue and dungeon.find(event.clue.target or 0)) or (None, None)
    if not level or not isinstance(clue, Event):
        return dungeon
    text = clue.success_text.replace(
        password_words(old_answer), password_words(event.riddle.answer)
    )
    return revise(dungeon, level.id, [clue.but(success_text=text)])


def _made_ready(dungeon: Dungeon, thing: Thing, result: Result) -> Thing:
    """A lock or a secret holds a door already, and one that an event shuts starts out free."""
    match thing, result.do:
        case Monster(), "bring":
            return thing.but(stance="reserve")
        case Chest(), "open":
            return thing.but(locked=True)
        case Door(secret=False, locked=False) as door, ("open" | "shut" | "lock"):
            results = (r for _, event in dungeon.all(Event) for r in event.results)
            shut = any(r.do in ("shut", "lock") and r.target == door.id for r in results)
            style = "portcullis" if door.style in ("arch", "curtain") else door.style
            return door.but(style=style, sealed=door.sealed or not shut)
    return thing
