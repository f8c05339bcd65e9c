"""Doors, stairs and a room's ways out, in words."""

from designer.geometry.bearings import compass_point
from designer.model.placed import Place, Placed
from designer.model.things import Door, Entrance, Monster, Room, Stairs, Thing, Trap
from designer.printing.key.locks import lock_words
from designer.printing.key.survey import Exit, Passage
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.typesetting import Span, bold
from designer.text import a, listed

_FEW = 5
"""A passage with more exits than this is described only as far as the next rooms."""


def door_name(door: Door) -> str:
    barred = [word for word in ("secret", "sealed", "locked") if getattr(door, word)]
    style = "plain" if door.style == "arch" and barred else door.style
    return " ".join((*barred, *["trapped"] * door.trapped, door.but(style=style).noun))


def is_notable(door: Door) -> bool:
    barred = door.secret or door.sealed or door.locked or door.style == "portcullis"
    return barred or door.trapped or door.one_way


def heading_words(door: Door) -> str:
    """Which way a one-way door is passed."""
    return f", passed only going {compass_point(*door.heading)}" if door.one_way else ""


def exit_door(way: Exit) -> tuple[Door | None, bool]:
    """Its door, which may be at the far face of a thick wall, and whether it leads only in."""
    beyond = way.beyond
    if not way.door and isinstance(beyond, Passage) and len(beyond.exits) == 2:
        (other,) = (each for each in beyond.exits if each is not way)
        if other.door and beyond.length <= other.door.width:
            return other.door, not other.against
    return way.door, way.against


def _which(way: Exit, ways: list[Exit]) -> str:
    """Tells two on one side of a room apart."""
    axis = way.direction in ("east", "west")
    row = sorted(
        (each for each in ways if each.direction == way.direction), key=lambda e: e.at[axis]
    )
    if len(row) < 2 or way not in (row[0], row[-1]):
        return ""
    ends = ("northern", "southern") if axis else ("western", "eastern")
    return f" (the {ends[way is row[-1]]} one)"


def exit_words(booklet: Booklet, way: Exit, ways: list[Exit]) -> list[str | Span]:
    """`ways` are all those of its room."""
    (door, against), beyond = exit_door(way), way.beyond
    # A single square between two rooms is only the thickness of the wall.
    walked = isinstance(beyond, Passage) and beyond.length > (door.width if door else 1)
    name = door_name(door) if door else "passage" if walked else "opening"
    name = name.capitalize()
    words: list[str | Span] = [bold(name) if door and is_notable(door) else name, _which(way, ways)]
    if door and door.one_way:
        words.append(", in only," if against else ", out only,")
    if isinstance(beyond, Passage):
        passage = f"{'' if door.one_way else ','} then a passage" if door and walked else ""
        words.append(f"{passage} to {_ends(way, beyond, door)}")
    else:
        words.append(f" to room\xa0{beyond.number}" if beyond else ", with rock behind it")
    words += [".", lock_words(booklet, door) if door else ""]
    if isinstance(beyond, Passage):
        words.append(_dangers(way, beyond))
    return words


def place_words(booklet: Booklet, start: Placed, place: Place | None) -> str:
    """Where stairs or a pit lead."""
    dungeon = booklet.dungeon
    if place is None or not dungeon.has_level(place.level):
        return ""
    level = dungeon.level(place.level)
    number = f"level\xa0{dungeon.level_number(place.level)}"
    on = "" if level.thing(start.id) else f" on {number}"
    match booklet.survey(level).whereabouts(place.at):
        case Room() as room:
            return f"room\xa0{room.number}{on}"
        case Exit(room=room, direction=direction):
            return f"the passage {direction} of room\xa0{room.number}{on}"
    return number if on else "another part of this level"


def _others(way: Exit, passage: Passage) -> list[Exit]:
    near = passage.exits if len(passage.exits) <= _FEW else way.neighbours
    return sorted((other for other in near if other is not way), key=lambda o: o.room.number)


def _ends(way: Exit, passage: Passage, own: Door | None) -> str:
    rooms: dict[int, str] = {}
    for other in _others(way, passage):
        door = other.door
        barred = door and door is not own and (is_notable(door) or door.style != "arch")
        remark = f" ({door_name(door)})" if door and barred else ""
        # Of two ways into one room, the open one is what matters.
        if rooms.get(other.room.number) != "":
            rooms[other.room.number] = remark
    loops = rooms.pop(way.room.number, None) is not None
    ends = [f"{number}{remark}" for number, remark in rooms.items()]
    if ends:
        ends[0] = f"{'rooms' if len(ends) > 1 else 'room'}\xa0{ends[0]}"
    few = len(passage.exits) <= _FEW
    for thing in (*passage.things, *passage.flights) if few else way.things:
        if isinstance(thing, Entrance) or (isinstance(thing, Stairs) and thing.use == "exit"):
            ends.append("the way out")
        elif isinstance(thing, Stairs) and thing.is_link:
            ends.append(thing.noun if thing.kind.endswith("stairs") else a(thing.noun))
    nowhere = "this room again" if loops else "a dead end"
    return listed([*dict.fromkeys(ends), *([] if few else ["places beyond"])]) or nowhere


def _dangers(way: Exit, passage: Passage) -> str:
    """Point to whatever waits in the passage but is keyed under another room."""
    found = [
        (danger, str(other.room.number))
        for other in _others(way, passage)
        for danger in map(_danger, other.things)
        if danger and other.room is not way.room
    ]
    if not found:
        return ""
    dangers, rooms = ([*dict.fromkeys(words)] for words in zip(*found, strict=True))
    see = f"room{'s' * (len(rooms) > 1)}\xa0{listed(rooms)}"
    return f" On the way {'are' if dangers[1:] else 'is'} {listed(map(a, dangers))} (see {see})."


def _danger(thing: Thing) -> str:
    if isinstance(thing, Door):
        return door_name(thing) if is_notable(thing) else ""
    if isinstance(thing, Monster):
        return "" if thing.habit == "reserve" else "stranger" if thing.is_character else "monster"
    return "trap" if isinstance(thing, Trap) else ""
