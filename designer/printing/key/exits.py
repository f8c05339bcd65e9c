"""Doors, stairs and a room's ways out, in words."""

from designer.model.placed import Place
from designer.model.things import Door, Entrance, Monster, Room, Stairs, Thing, Trap
from designer.printing.key.survey import Exit, Passage
from designer.printing.key.wording import lock_words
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
    dx, dy = door.heading
    least = max(abs(dx), abs(dy)) / 2
    parts = (
        ("south" if dy > 0 else "north") * (abs(dy) > least),
        ("east" if dx > 0 else "west") * (abs(dx) > least),
    )
    return f", passed only going {'-'.join(filter(None, parts))}" if door.one_way else ""


def exit_words(booklet: Booklet, way: Exit) -> list[str | Span]:
    door, beyond = way.door, way.beyond
    # A single square between two rooms is only the thickness of the wall.
    walked = isinstance(beyond, Passage) and beyond.length > (door.width if door else 1)
    name = door_name(door) if door else "passage" if walked else "opening"
    name = name.capitalize()
    words: list[str | Span] = [bold(name) if door and is_notable(door) else name]
    if door:
        words.append(lock_words(booklet.catalogue, door))
        if door.one_way:
            words.append(", in only," if way.against else ", out only,")
    if isinstance(beyond, Passage):
        words.append(f"{', then a passage' if door and walked else ''} to {_ends(way, beyond)}")
    else:
        words.append(f" to room\xa0{beyond.number}" if beyond else ", with rock behind it")
    words.append(".")
    if isinstance(beyond, Passage):
        words.append(_dangers(way, beyond))
    return words


def place_words(booklet: Booklet, place: Place | None) -> str:
    """Where stairs or a pit lead."""
    dungeon = booklet.dungeon
    if place is None or not dungeon.has_level(place.level):
        return ""
    level = f"level\xa0{dungeon.level_number(place.level)}"
    match booklet.survey(dungeon.level(place.level)).whereabouts(place.at):
        case Room(number=number):
            return f"{level}, room\xa0{number}"
        case Exit(room=room, direction=direction):
            return f"{level}, {direction} of room\xa0{room.number}"
    return level


def _others(way: Exit, passage: Passage) -> list[Exit]:
    near = passage.exits if len(passage.exits) <= _FEW else way.neighbours
    return sorted((other for other in near if other is not way), key=lambda o: o.room.number)


def _ends(way: Exit, passage: Passage) -> str:
    rooms: dict[int, str] = {}
    for other in _others(way, passage):
        door = other.door
        barred = door and door is not way.door and (is_notable(door) or door.style != "arch")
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
    dangers, rooms = (listed(list(dict.fromkeys(words))) for words in zip(*found, strict=True))
    return f" On the way: {dangers} (see\xa0{rooms})."


def _danger(thing: Thing) -> str:
    if isinstance(thing, Door):
        return door_name(thing) if is_notable(thing) else ""
    return thing.type if isinstance(thing, Trap | Monster) else ""
