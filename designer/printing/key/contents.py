"""The things in one place, as lines of the room key, each beside its sign from the map."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from designer.content.props import prop_kind
from designer.drawing.events.sentences import keyed_words
from designer.drawing.scene import Item, placed
from designer.drawing.symbols import event_sign
from designer.drawing.things import thing_symbol
from designer.drawing.tokens import token_symbol
from designer.model.events import Event
from designer.model.numbers import ONE
from designer.model.things import Chest, Door, Entrance, Label, Monster, Prop, Stairs, Thing, Trap
from designer.printing.key.exits import door_name, heading_words, is_notable, place_words
from designer.printing.key.figures import figure_words, monster_facts
from designer.printing.key.locks import lock_words
from designer.printing.key.wording import figures, treasure_words
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.typesetting import (
    BODY,
    Span,
    Strip,
    Style,
    bold,
    inline,
    italic,
    marked,
    paragraph,
    prose,
)
from designer.text import capitalised, counted_name, listed, plural, some

INDENT = 16
_NESTED = 12
_ORDER = (Entrance, Monster, Event, Trap, Door, Chest, Prop, Stairs)


class _Line(NamedTuple):
    thing: Thing
    words: list[str | Span]


def content_strips(
    booklet: Booklet, things: Sequence[Thing], width: float, where: str = ""
) -> list[Strip]:
    """`where` opens each line, for things that are not in the room itself."""
    strips: list[Strip] = []
    for thing, words in _lines(booklet, things):
        opening = [italic(f"{where}: ")] if where else []
        text = paragraph([*opening, *words], width, BODY, INDENT)
        strips += [Strip(2.5), *marked(text, _sign(booklet, thing))]
        strips += sequel_strips(booklet, thing, width, BODY, INDENT)
    if props := [t for t in things if isinstance(t, Prop) and not _is_keyed(booklet, t)]:
        opening = [italic(f"{where or 'Also here'}: ")]
        strips += [Strip(2.5), *paragraph([*opening, _furniture(props)], width)]
    return strips


def sequel_strips(
    booklet: Booklet, thing: Thing, width: float, style: Style, indent: float
) -> list[Strip]:
    """What goes under a thing's line: its notes, and the events that come of it."""
    strips = prose(getattr(thing, "notes", ""), width, style, indent)
    for event in booklet.hosts.under(thing):
        text = paragraph(_event(booklet, [event], thing), width, style, indent + _NESTED)
        sign = placed(event_sign(booklet.look.theme), (indent + 4.5, style.leading / 2), 9.5)
        strips += [Strip(1.5), *marked(text, sign)]
        strips += prose(event.notes, width, style, indent + _NESTED)
    return strips


def _furniture(props: Sequence[Prop]) -> str:
    kinds = Counter(prop.kind for prop in props)
    names = {kind: kind.replace("-", " ") for kind in kinds}
    heaps = {kind for kind in kinds if prop_kind(kind).uncounted}
    words = listed(names[k] if k in heaps else some(n, names[k]) for k, n in kinds.items())
    burning = Counter(prop.kind for prop in props if prop.flammable)
    if burning == kinds:
        each = "" if len(kinds) == 1 else "both " if len(props) == 2 else "all "
        return f"{words}, which can {each}burn."
    fuel = [
        f"{n} of the {plural(names[kind])}"
        if n < kinds[kind]
        else f"the {names[kind] if n == 1 or kind in heaps else plural(names[kind])}"
        for kind, n in burning.items()
    ]
    return f"{words}. {capitalised(listed(fuel))} can burn." if fuel else f"{words}."


def brief_words(booklet: Booklet, things: Sequence[Thing], where: str = "") -> list[str | Span]:
    """Run together, with no furniture, nor the stats that a monster shares with its kind."""
    said: list[str | Span] = []
    for thing, words in _lines(booklet, things, brief=True):
        said += [*words, " ", *inline(getattr(thing, "notes", "")), " "]
        for event in booklet.hosts.under(thing):
            said += [*_event(booklet, [event], thing), " ", *inline(event.notes), " "]
    said = [word for before, word in pairwise(["", *said]) if not before == word == " "]
    return [italic(f"{where}: "), *said] if where and said else said


def _lines(booklet: Booklet, things: Sequence[Thing], *, brief: bool = False) -> Iterator[_Line]:
    alike: dict[object, list[Thing]] = {}
    for thing in (each for kind in _ORDER for each in things if isinstance(each, kind)):
        if _is_keyed(booklet, thing):
            alike.setdefault(_likeness(booklet, thing), []).append(thing)
    above = None
    for group in alike.values():
        if monsters := [each for each in group if isinstance(each, Monster)]:
            first = monsters[0]
            facts = monster_facts(booklet.catalogue, first)
            told = brief and not first.profile(booklet.rules.id, "monster").overrides
            instead = "." if told else ": as above." if facts == above else None
            yield _Line(first, figure_words(booklet, monsters, instead))
            above = facts
        else:
            yield _Line(group[0], _words(booklet, group))


def _likeness(booklet: Booklet, thing: Thing) -> object:
    """Equal for things that can share a line."""
    if getattr(thing, "notes", "").strip() or booklet.hosts.under(thing):
        return thing.id
    match thing:
        case Monster() if not thing.name.strip() and thing.headcount == ONE:
            return _name(booklet, thing), *figure_words(booklet, [thing])[1:]
        case Monster() | Door() | Stairs():
            return thing.id
        case Event():
            named = bool(thing.name.strip() or thing.prop)
            return tuple(_event(booklet, [thing])[named:])
    return tuple(_words(booklet, [thing]))


def _event(
    booklet: Booklet, group: Sequence[Event], under: Thing | None = None
) -> list[str | Span]:
    heading, words = keyed_words(booklet.dungeon, booklet.catalogue, group[0], under)
    if group[1:] and (group[0].name.strip() or group[0].prop):
        nouns = Counter(event.noun for event in group)
        heading = capitalised(listed(counted_name(n, noun) for noun, n in nouns.items()))
        words = f"All work alike. {words}"
    elif group[1:]:
        heading += f", at {len(group)} spots"
    return [bold(heading + "." * (not heading.endswith((".", "!", "?")))), " ", *inline(words)]


def _is_keyed(booklet: Booklet, thing: Thing) -> bool:
    """Whether there is more to say than the map shows."""
    if isinstance(thing, Event):
        return booklet.hosts.has_own_line(thing)
    if booklet.hosts.under(thing):
        return True
    match thing:
        case Door():
            return is_notable(thing) or bool(thing.notes.strip() or lock_words(booklet, thing))
        case Prop():
            special = thing.hidden or thing.conceals or thing.notes.strip() or thing.name.strip()
            return bool(special or treasure_words(booklet.catalogue, thing, booklet.dungeon))
        case Stairs(use="scenery"):
            return thing.hidden or bool(thing.notes.strip())
    return not isinstance(thing, Label)


def _name(booklet: Booklet, thing: Thing) -> str:
    match thing:
        case Monster():
            return booklet.catalogue.entry(thing, "monster").name
        case Trap():
            return "Pit" if thing.pit else booklet.catalogue.entry(thing, "trap").name
        case Door():
            return door_name(thing).capitalize()
        case Chest():
            qualities = (
                ("hidden", thing.hidden),
                ("locked", thing.locked),
                ("trapped", thing.trapped),
            )
            return (
                f"{', '.join(word for word, true in qualities if true)} chest".strip().capitalize()
            )
        case Prop():
            return f"Hidden {thing.noun}" if thing.hidden else thing.title
        case Stairs():
            return f"Hidden {thing.noun}" if thing.hidden else thing.noun.capitalize()
    return "The entrance"


def _words(booklet: Booklet, group: Sequence[Thing]) -> list[str | Span]:
    """Of things that are all alike, and not monsters. The first span names them."""
    if events := [each for each in group if isinstance(each, Event)]:
        return _event(booklet, events)
    thing, catalogue, each = group[0], booklet.catalogue, len(group) > 1
    noun = _name(booklet, thing)
    name = bold(
        counted_name(len(group), noun.lower() if each and isinstance(thing, Chest) else noun)
    )
    match thing:
        case Trap():
            kind = catalogue.entry(thing, "trap").name
            facts = [kind if thing.pit and "pit" not in kind.casefold() else ""]
            facts.append(figures(catalogue.summary(thing, "trap")))
            words = f" ({', '.join(filter(None, facts))})." if any(facts) else "."
            if thing.pit and thing.ledge:
                words += f" A ledge on the {thing.ledge} side is safe."
            if thing.pit and (below := place_words(booklet, thing, thing.leads_to)):
                words += f" It drops to {below}."
            if cause := booklet.causes.of(booklet.names(thing), thing, "disarm"):
                words += f" Made safe by {cause}."
            return [name, words]
        case Door():
            return [name, f"{heading_words(thing)}.", lock_words(booklet, thing)]
        case Chest():
            treasure = treasure_words(catalogue, thing, booklet.dungeon)
            holds = f"{', each with' if each else ' with'} {treasure}" if treasure else ", empty"
            return [name, f"{holds}.", lock_words(booklet, thing)]
        case Prop():
            treasure = treasure_words(catalogue, thing, booklet.dungeon)
            words = f"{', each with' if each else ' with'} {treasure}." if treasure else "."
            words = f" ({thing.kind_name}){words}" if _needs_its_kind(thing) else words
            words += " Hides what lies behind it." if thing.conceals else ""
            return [name, words + " Can burn." * thing.flammable]
        case Stairs(use="exit"):
            return [name, ", out of the dungeon."]
        case Stairs(use="link"):
            end = place_words(booklet, thing, thing.leads_to)
            return [name, f" to {end}." if end else ", leading off the map."]
        case Entrance():
            return [name, ", where the party starts."]
    return [name, "."]


def _needs_its_kind(prop: Prop) -> bool:
    """Whether its name is no help in finding its sign on the map."""
    return not prop.picture and prop.kind_name not in prop.noun.casefold()


def _sign(booklet: Booklet, thing: Thing) -> Item:
    look = booklet.look
    if isinstance(thing, Monster):
        items = token_symbol(look.token(thing).as_of_its_kind(), look.theme)
        return placed(items, (5.4, BODY.leading / 2), 15)
    if isinstance(thing, Event) and thing.prop:
        thing = Prop.of(thing)
    if isinstance(thing, Event):
        return placed(event_sign(look.theme), (5.8, BODY.leading / 2), 12)
    if isinstance(thing, Prop):
        thing = thing.but(nudge=(0, 0))
    if isinstance(thing, Stairs):  # A long flight, shrunk to fit, would be a black bar.
        thing = thing.but(size=(1, 1))
    if isinstance(thing, Door):
        thing = thing.over([thing.edge])
    longest = max(thing.box.width, thing.box.height)
    full = isinstance(thing, Stairs | Prop | Door)
    return placed(
        thing_symbol(thing, look), (5.8, BODY.leading / 2), (10 if full else 13) / longest
    )
