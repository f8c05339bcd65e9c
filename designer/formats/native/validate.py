"""The checks that no single model can make: ids, limits, and stats that suit their game.

A link or a goal that leads nowhere is sound. It is a flaw in the design, not in the file.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from designer.content.library import Library, built_in
from designer.formats.native.pictures import check_pictures
from designer.formats.reading import faults_at
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry, Profile, Role
from designer.model.errors import BadFile
from designer.model.events import Event
from designer.model.limits import MAX_SQUARES, MAX_THINGS
from designer.model.placed import Ruled
from designer.model.things import Entrance, Thing
from designer.rulebook.catalogue import Catalogue
from designer.rulesets import GAMES, catalogue, rulebook


def check_size(things: int, squares: int, file: object) -> None:
    if things > MAX_THINGS:
        raise BadFile(file, f"a dungeon holds at most {MAX_THINGS:,} things")
    if squares > MAX_SQUARES:
        raise BadFile(file, f"a dungeon has at most {MAX_SQUARES:,} floor squares")


def check_entries(entries: Sequence[Entry], file: object) -> None:
    """Those of a game that this version lacks are kept, unread."""
    named = {entry.rules for entry in entries}.intersection(GAMES)
    games = {name: Catalogue(rulebook(name), Dungeon()) for name in named}
    seen = set()
    for index, entry in enumerate(entries):
        place = f"entries[{index}]"
        if (entry.rules, entry.role, entry.id) in seen:
            raise BadFile(file, f"another {entry.role} has the id “{entry.id}”", place)
        seen.add((entry.rules, entry.role, entry.id))
        if entry.rules in games:
            with faults_at(file, place):
                games[entry.rules].entry_stats(entry)


def check_dungeon(dungeon: Dungeon, file: object) -> None:
    things = [(n, thing) for n, level in enumerate(dungeon.levels, 1) for thing in level.things()]
    check_size(len(things), sum(level.floor_count() for level in dungeon.levels), file)
    with faults_at(file, "rules"):
        game = catalogue(dungeon)
    check_entries(dungeon.entries, file)
    with faults_at(file, "tables"):
        game.settings  # noqa: B018
    with faults_at(file, "wanderers"):
        for row in dungeon.wanderers.rows:
            if dungeon.rules in row.entries:
                game.entry_called("monster", row.entries[dungeon.rules])
    check_pictures(dungeon.pictures, file)
    for number, level in enumerate(dungeon.levels, 1):
        if level.backdrop and level.backdrop.picture not in dungeon.pictures:
            raise BadFile(file, "its backdrop is not among the pictures", f"level {number}")
    _check_ids(dungeon, things, file)
    _check_profiles(game, things, file)
    # A party and treasure stay as they are when the game is changed, so any game may know them.
    own = Library(dungeon.entries)
    for role, name, place in _named(dungeon, things):
        libraries = chain((game.library, own), map(built_in, GAMES))
        if not name or not any(library.get(role, name) for library in libraries):
            raise BadFile(file, game.library.unknown(role, name), place)


def _place(level: int, thing: Thing) -> str:
    return f"level {level}, the {thing.type} at {thing.at[0]}, {thing.at[1]}"


def _check_ids(dungeon: Dungeon, things: Iterable[tuple[int, Thing]], file: object) -> None:
    used: set[int] = set()
    for number, level in enumerate(dungeon.levels, 1):
        if level.id in used:
            raise BadFile(file, f"the id {level.id} is used twice", f"level {number}")
        used.add(level.id)
    for index, handout in enumerate(dungeon.handouts):
        if handout.id in used:
            raise BadFile(file, f"the id {handout.id} is used twice", f"handouts[{index}]")
        used.add(handout.id)
    entrance = ""
    for number, thing in things:
        if thing.id in used:
            raise BadFile(file, f"the id {thing.id} is used twice", _place(number, thing))
        used.add(thing.id)
        if isinstance(thing, Entrance):
            if entrance:
                raise BadFile(file, f"there is also one on {entrance}", _place(number, thing))
            entrance = _place(number, thing)
    if dungeon.next_id <= max(used):
        raise BadFile(file, f"must be above the highest id, which is {max(used)}", "next_id")


def _check_profiles(game: Catalogue, things: Iterable[tuple[int, Thing]], file: object) -> None:
    """Most things are a plain entry, and each of those is looked at once."""
    sound: set[tuple[Role, str]] = set()
    for number, thing in things:
        if not isinstance(thing, Ruled):
            continue
        for role, profile in thing.profiles.get(game.rules.id, {}).items():
            if (profile.overrides or (role, profile.entry) not in sound) and profile != Profile():
                with faults_at(file, _place(number, thing)):
                    game.stats(thing, role)
                sound.add((role, profile.entry))


def _named(
    dungeon: Dungeon, things: Iterable[tuple[int, Thing]]
) -> Iterator[tuple[Role, str, str]]:
    for hero in dungeon.party:
        yield "hero", hero, "party"
    for number, thing in things:
        treasure = vars(thing).get("treasure")
        if treasure and treasure.items:
            yield from (("item", item, _place(number, thing)) for item in treasure.items)
        if isinstance(thing, Event):
            yield from (("item", item, _place(number, thing)) for item in thing.items)
