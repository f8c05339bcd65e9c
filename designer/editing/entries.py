"""The user's own library entries and pictures, which a dungeon carries with it."""

from collections.abc import Iterable, Mapping

from pydantic import JsonValue

from designer.editing.merging import entry_differences, merged_entry
from designer.editing.writing.references import items_referred_to
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry
from designer.model.errors import Refusal
from designer.model.events import Event
from designer.model.placed import Ruled
from designer.model.things import Chest, Monster, Prop, Room, Thing
from designer.rulesets import GAMES, catalogue, rulebook


def embed(
    dungeon: Dungeon,
    entries: Iterable[Entry],
    pictures: Mapping[str, bytes],
    things: Iterable[Thing] = (),
    *,
    overwrite: bool = False,
) -> Dungeon:
    """With these entries, and whichever of the pictures they and the things show."""
    held = {key_of(entry): entry for entry in dungeon.entries}
    fresh = {key_of(entry): entry for entry in entries if overwrite or key_of(entry) not in held}
    shown = _pictures_shown(fresh.values(), things) & pictures.keys() - dungeon.pictures.keys()
    if not shown and all(held.get(key) == entry for key, entry in fresh.items()):
        return dungeon
    added = {name: pictures[name] for name in sorted(shown)}
    return dungeon.but(entries=(*(held | fresh).values(),), pictures={**dungeon.pictures, **added})


def entries_used(dungeon: Dungeon, things: Iterable[Thing]) -> list[Entry]:
    """Under any game, since changing the game and back must lose nothing."""
    if not dungeon.entries:
        return []
    wanted: set[tuple[str, str, str]] = set()
    items: set[str] = set()
    heroes = set(dungeon.party).union(*(kept.party for kept in dungeon.kept.values()))
    for thing in things:
        wanted |= items_referred_to(thing)
        if isinstance(thing, Ruled):
            for rules, roles in thing.profiles.items():
                wanted.update((rules, role, profile.entry) for role, profile in roles.items())
        if isinstance(thing, Monster | Chest | Prop):
            items.update(thing.treasure.items or (), *(k.items for k in thing.kept.values()))
            heroes.update(*(kept.per_kind for kept in thing.kept.values()))
        if isinstance(thing, Event):
            items.update(thing.items, *(kept.items for kept in thing.kept.values()))
        if isinstance(thing, Monster):
            heroes.update(thing.headcount.per_kind)
    named = {"item": items, "hero": heroes}
    used = (e for e in dungeon.entries if key_of(e) in wanted or e.id in named.get(e.role, ()))
    return [entry for entry in used if not in_rulebook(entry)]


def without_unused(dungeon: Dungeon) -> Dungeon:
    """For saving: only the entries and pictures that something uses."""
    if not dungeon.entries and not dungeon.pictures:
        return dungeon
    things = [thing for level in dungeon.levels for thing in level.things()]
    used = {key_of(entry) for entry in entries_used(dungeon, things)} | _in_tables(dungeon)
    used |= items_referred_to(dungeon)
    entries = [entry for entry in dungeon.entries if key_of(entry) in used or in_rulebook(entry)]
    shown = _pictures_shown(entries, things)
    shown.add(dungeon.cover)
    shown.update(level.backdrop.picture for level in dungeon.levels if level.backdrop)
    shown.update(handout.picture for handout in dungeon.handouts)
    pictures = {name: png for name, png in dungeon.pictures.items() if name in shown}
    return dungeon.but(entries=entries, pictures=pictures)


def update_entry(dungeon: Dungeon, entry: Entry, pictures: Mapping[str, bytes]) -> Dungeon:
    """Pass a change in the library on to a dungeon that uses the entry.

    Monsters that still had its old footprint take the new one. Its old picture stays if the new
    one is not to hand.
    """
    old = version_in(dungeon.entries, entry)
    if old is None:
        return dungeon
    if entry.picture and entry.picture not in {*pictures, *dungeon.pictures}:
        entry = entry.but(picture=old.picture)
    for level in dungeon.levels if old.size != entry.size else ():
        kin = (m for m in level.all(Monster) if m.profile(entry.rules, "monster").entry == entry.id)
        resized = [m.but(size=entry.size) for m in kin if sorted(m.size) == sorted(old.size)]
        dungeon = dungeon.with_level(level.changed(put=resized))
    return embed(dungeon, [entry], pictures, overwrite=True)


def pass_on_change(
    dungeon: Dungeon, before: Entry, after: Entry, pictures: Mapping[str, bytes]
) -> Dungeon:
    """Make the same change to the dungeon's copy. Whatever else differs in that copy stays."""
    if (copy := version_in(dungeon.entries, before)) is None:
        return dungeon
    changed = merged_entry(before, after, copy)
    try:
        catalogue(dungeon).entry_stats(changed)
    except Refusal:  # Its game forbids the new value beside the copy's other stats.
        return dungeon
    return update_entry(dungeon, changed, pictures)


def version_in(entries: Iterable[Entry], entry: Entry) -> Entry | None:
    """The one with the same game, role and id."""
    key = key_of(entry)
    return next((each for each in entries if key_of(each) == key), None)


def outdated_copies(dungeon: Dungeon, library: Iterable[Entry]) -> list[Entry]:
    """The entries of the user's library of which the dungeon has a different copy."""
    copies = {key_of(copy): copy for copy in dungeon.entries}
    held = ((entry, copies.get(key_of(entry))) for entry in library)
    return [entry for entry, copy in held if copy and entry_differences(entry, copy)]


def restated(dungeon: Dungeon, printed: Entry, stats: Mapping[str, JsonValue] | None) -> Dungeon:
    """With its own numbers for one of the rulebook's entries, or with `None` the printed ones."""
    if stats is None:
        return dungeon.but(entries=[e for e in dungeon.entries if key_of(e) != key_of(printed)])
    return embed(dungeon, [printed.but(stats=stats)], {}, overwrite=True)


def without_restated(dungeon: Dungeon) -> Dungeon:
    """With all of its game's entries as the rulebook prints them."""
    others = (e for e in dungeon.entries if e.rules != dungeon.rules or not in_rulebook(e))
    return dungeon.but(entries=tuple(others))


def in_rulebook(entry: Entry) -> bool:
    """A dungeon's copy of one is a house rule: it stays, used or not, and is never pasted."""
    rules = rulebook(entry.rules) if entry.rules in GAMES else None
    return rules is not None and rules.library.get(entry.role, entry.id) is not None


def _in_tables(dungeon: Dungeon) -> set[tuple[str, str, str]]:
    """The wandering monsters, and the items that a game's changed tables name."""
    rows = (row.entries.items() for row in dungeon.wanderers.rows)
    monsters = {(game, "monster", kind) for row in rows for game, kind in row}
    tables = dungeon.tables.items()
    return monsters | {
        (g, "item", v) for g, held in tables for v in held.values() if type(v) is str
    }


def key_of(entry: Entry) -> tuple[str, str, str]:
    return entry.rules, entry.role, entry.id


def _pictures_shown(entries: Iterable[Entry], things: Iterable[Thing]) -> set[str]:
    pictured = (thing for thing in things if isinstance(thing, Monster | Prop | Room))
    return {entry.picture for entry in entries} | {thing.picture for thing in pictured}
