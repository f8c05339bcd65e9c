"""What things are called in lists and headings."""

from designer.geometry.regions import room_at
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry
from designer.model.events import Event
from designer.model.placed import Place
from designer.model.things import Chest, Door, Label, Monster, Prop, Room, Stairs, Thing, Trap
from designer.rulebook.catalogue import Catalogue
from designer.text import counted

OURS = "Overfiend’s own choice, not from the rulebook"
NO_HOUSE_RULES = "None of your own. Where the rulebook is silent, our defaults are used"


def kind_name(entry: Entry) -> str:
    return f"{entry.name} (ours)" if entry.ours else entry.name


def whose(entry: Entry, catalogue: Catalogue) -> str:
    """How much of an entry is a house default. Nothing, if none of it is."""
    if entry.ours:
        return OURS
    stats = catalogue.our_stats(entry)
    return f"{OURS}: {', '.join(stats)}" if stats else ""


def name_of(thing: Thing, catalogue: Catalogue) -> str:
    match thing:
        case Monster():
            return catalogue.name(thing)
        case Room():
            return f"{thing.number}. {thing.name}" if thing.name.strip() else thing.title
        case Door() | Chest():
            flags = [
                flag
                for flag in ("secret", "sealed", "locked", "trapped")
                if getattr(thing, flag, False)
            ]
            noun = thing.noun if isinstance(thing, Door) else "chest"
            return f"{', '.join(flags)} {noun}".strip().capitalize()
        case Trap():
            return "Pit" if thing.pit else catalogue.entry(thing, "trap").name
        case Stairs(use="exit"):
            return "Way out"
        case Stairs(use="scenery", style="straight"):
            return "Steps"
        case Stairs():
            return thing.noun.capitalize()
        case Prop() | Event():
            return thing.title
        case Label():
            return f"“{thing.text}”"
    return "Entrance"


def whereabouts(dungeon: Dungeon, place: Place) -> str:
    """Level 2, room 7."""
    if not dungeon.has_level(place.level) or not dungeon.level(place.level).is_floor(place.at):
        return "Somewhere that is gone"
    room = room_at(dungeon.level(place.level), place.at)
    where = f"room {room.number}" if room else "square {}, {}".format(*place.at)
    if len(dungeon.levels) == 1:
        return where.capitalize()
    return f"Level {dungeon.level_number(place.level)}, {where}"


def house_rules(dungeon: Dungeon) -> list[str]:
    changes = [name.replace("-", " ").capitalize() for name in dungeon.house_rules]
    if numbers := dungeon.tables.get(dungeon.rules):
        changes.append(f"{counted(len(numbers), 'number')} changed")
    return changes
