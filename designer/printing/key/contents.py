"""The things in one place, as lines of the room key, each beside its sign from the map."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from designer.content.props import prop_kind
from designer.drawing.direction import isolated
from designer.drawing.events.sentences import event_words
from designer.drawing.scene import Item, placed
from designer.drawing.symbols import event_sign
from designer.drawing.things import thing_symbol
from designer.drawing.tokens import token_symbol
from designer.model.events import Event
from designer.model.numbers import ONE
from designer.model.things import Chest, Door, Entrance, Label, Monster, Prop, Stairs, Thing, Trap
from designer.printing.key.crowds import crowd_name, headcount_words, stance_words
from designer.printing.key.exits import door_name, heading_words, is_notable, place_words
from designer.printing.key.wording import (
    figures,
    lock_words,
    number_ranges,
    special_rule_words,
    stat_line,
    treasure_words,
)
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.typesetting import (
    BODY,
    Span,
    Strip,
    bold,
    inline,
    italic,
    marked,
    paragraph,
    prose,
)
from designer.rulebook.catalogue import Catalogue
from designer.text import counted_name, listed, plural, sentence

INDENT = 16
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
        strips += prose(getattr(thing, "notes", ""), width, BODY, INDENT)
    props = [t for t in things if isinstance(t, Prop) and not _is_keyed(booklet, t)]
    sorts = []
    for flammable, note in ((False, ""), (True, " (flammable)")):
        if kinds := Counter(prop.kind for prop in props if prop.flammable == flammable):
            sorts.append(listed(_props_counted(n, kind) for kind, n in kinds.items()) + note)
    if sorts:
        opening = [italic(f"{where or 'Features'}: ")]
        strips += [Strip(2.5), *paragraph([*opening, f"{'; '.join(sorts)}."], width)]
    return strips


def _props_counted(count: int, kind: str) -> str:
    """As in "3 broken columns": a kind's name is ours, and ends with its noun."""
    if count == 1 or prop_kind(kind).uncounted:
        return kind.replace("-", " ")
    *first, noun = kind.split("-")
    return " ".join([str(count), *first, plural(noun)])


def brief_words(booklet: Booklet, things: Sequence[Thing], where: str = "") -> list[str | Span]:
    """Run together, with no furniture, nor the stats that a monster shares with its kind."""
    said: list[str | Span] = []
    for thing, words in _lines(booklet, things, brief=True):
        notes = getattr(thing, "notes", "").strip()
        said += [*words, " ", *inline(notes), " " * bool(notes)]
    return [italic(f"{where}: "), *said] if where and said else said


def _lines(booklet: Booklet, things: Sequence[Thing], *, brief: bool = False) -> Iterator[_Line]:
    for kind in _ORDER:
        alike: dict[object, list[Thing]] = {}
        for thing in things:
            if isinstance(thing, kind) and _is_keyed(booklet, thing):
                own = isinstance(thing, Monster) and (thing.name.strip() or thing.headcount != ONE)
                key = tuple(_words(booklet, [thing])[1:]), _name(booklet, thing)
                alone = own or getattr(thing, "notes", "").strip() or kind in (Door, Stairs, Event)
                alike.setdefault(thing.id if alone else key, []).append(thing)
        yield from (
            _Line(group[0], _words(booklet, group, brief=brief)) for group in alike.values()
        )


def _is_keyed(booklet: Booklet, thing: Thing) -> bool:
    """Whether there is more to say than the map shows."""
    match thing:
        case Door():
            return is_notable(thing) or bool(thing.notes.strip())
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
            return " ".join((*(word for word, true in qualities if true), "chest")).capitalize()
        case Prop():
            return f"Hidden {thing.noun}" if thing.hidden else thing.title
        case Stairs():
            return f"Hidden {thing.noun}" if thing.hidden else thing.noun.capitalize()
        case Event():
            return thing.title
    return "The entrance"


def _words(booklet: Booklet, group: Sequence[Thing], *, brief: bool = False) -> list[str | Span]:
    """Of things that are all alike. The first span names them."""
    thing, catalogue = group[0], booklet.catalogue
    name, each = bold(counted_name(len(group), _name(booklet, thing))), len(group) > 1
    match thing:
        case Monster():
            return _monsters(
                booklet, [one for one in group if isinstance(one, Monster)], brief=brief
            )
        case Trap():
            facts = [catalogue.entry(thing, "trap").name if thing.pit else ""]
            facts.append(figures(catalogue.summary(thing, "trap")))
            words = f" ({', '.join(filter(None, facts))})." if any(facts) else "."
            if thing.pit and thing.ledge:
                words += f" A ledge on the {thing.ledge} side is safe."
            if thing.pit and (below := place_words(booklet, thing.leads_to)):
                words += f" It drops to {below}."
            return [name, words]
        case Door():
            return [name, lock_words(catalogue, thing), f"{heading_words(thing)}."]
        case Chest():
            treasure = treasure_words(catalogue, thing, booklet.dungeon)
            holds = f"{', each with' if each else ' with'} {treasure}" if treasure else ", empty"
            return [name, lock_words(catalogue, thing), f"{holds}."]
        case Prop():
            treasure = treasure_words(catalogue, thing, booklet.dungeon)
            words = f"{', each with' if each else ' with'} {treasure}." if treasure else "."
            words = f" ({thing.kind_name}){words}" if _needs_its_kind(thing) else words
            words += " Hides what lies behind." if thing.conceals else ""
            return [name, words + (f" {_burns(thing)}" if thing.flammable else "")]
        case Stairs(use="exit"):
            return [name, ", out of the dungeon."]
        case Stairs(use="link"):
            end = place_words(booklet, thing.leads_to)
            return [name, f" to {end}." if end else ", leading off the map."]
        case Event():
            return [
                name,
                ". ",
                *inline(event_words(booklet.dungeon, catalogue, thing, quoted=True)),
            ]
        case Entrance():
            return [name, ", where the party starts."]
    return [name, "."]


def _needs_its_kind(prop: Prop) -> bool:
    """Whether its name is no help in finding its sign on the map."""
    return not prop.picture and prop.kind_name not in prop.noun.casefold()


def _burns(prop: Prop) -> str:
    maybe_plural = prop.name.strip() or prop_kind(prop.kind).uncounted
    return "Flammable." if maybe_plural else f"The {prop.kind_name} burns."


def monster_facts(catalogue: Catalogue, monster: Monster) -> str:
    """What follows its name: stats, gear and abilities."""
    summary = catalogue.summary(monster, "monster")
    facts = stat_line(summary), summary.gear, ", ".join(trait.name for trait in summary.traits)
    return f": {' '.join(sentence(fact) for fact in facts if fact)}" if any(facts) else "."


def _monsters(booklet: Booklet, group: list[Monster], *, brief: bool) -> list[str | Span]:
    monster, catalogue = group[0], booklet.catalogue
    kind, crowd = catalogue.entry(monster, "monster").name, monster.headcount != ONE
    words: list[str | Span] = [
        bold(crowd_name(catalogue, monster) if crowd else catalogue.name(monster))
    ]
    if len(group) > 1:
        numbers = number_ranges(each.number for each in group if each.number)
        words = [bold(counted_name(len(group), kind)), f" (nos.\xa0{numbers})" if numbers else ""]
    elif monster.name.strip():
        words.append(f" ({isolated(kind)})")
    elif crowd and monster.number:
        words.append(f" (no.\xa0{monster.number})")
    plain = brief and not monster.profile(booklet.rules.id, "monster").overrides
    words.append("." if plain else monster_facts(catalogue, monster))
    if number := headcount_words(booklet, monster.headcount):
        words.append(italic(f" How many: {number}."))
    if stance := stance_words(monster):
        words.append(italic(f" {stance}."))
    if crowd:
        words.append(_crowd_treasure(booklet, monster))
    elif treasure := treasure_words(catalogue, monster, booklet.dungeon):
        words.append(f" {'Each has' if len(group) > 1 else 'Has'} {treasure}.")
    return [*words, *special_rule_words(monster)]


def _crowd_treasure(booklet: Booklet, monster: Monster) -> str:
    """Only the first has the keys, handouts and items that were chosen for it."""
    catalogue, dungeon, whole = booklet.catalogue, booklet.dungeon, monster.treasure
    shared = whole.but(keys=(), handouts=(), items=None if whole.items is None else ())
    each = treasure_words(catalogue, monster.but(treasure=shared), dungeon)
    first = treasure_words(
        catalogue, monster.but(treasure=whole.but(gold=0, items=whole.items or ())), dungeon
    )
    return f" Each has {each}." * bool(each) + f" The first has {first}." * bool(first)


def _sign(booklet: Booklet, thing: Thing) -> Item:
    look = booklet.look
    if isinstance(thing, Monster):
        items = token_symbol(look.token(thing).as_of_its_kind(), look.theme)
        return placed(items, (5.8, BODY.leading / 2), 12)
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
