"""What keeps a door or a chest shut, and what opens it."""

from designer.model.entries import Role
from designer.model.events import Verb
from designer.model.things import Chest, Door
from designer.printing.key.wording import figures
from designer.printing.layout.booklet import Booklet
from designer.text import a, listed, sentence

_MOST_SOURCES = 3
_DONE: dict[Verb, str] = {"open": "opened", "shut": "shut", "lock": "locked", "disarm": "made safe"}


def lock_words(booklet: Booklet, thing: Door | Chest) -> str:
    """Sentences on its door, lock, trap, key and events, each with a space before it."""
    said = [_obstacle(booklet, thing, role) for role in thing.roles]
    # A door is read of from both its sides, so nothing is simply “here”.
    names, causes = booklet.names(None if isinstance(thing, Door) else thing), booklet.causes
    if thing.locked and thing.key.strip():
        places = [*dict.fromkeys(map(names.room_of, causes.key_sources(thing.key)))]
        source = f", from {listed(places, 'or')}," * (0 < len(places) <= _MOST_SOURCES)
        said.append(f"{names.key(thing.key)}{source} opens it")
    by = {verb: causes.of(names, thing, verb) for verb in _DONE}
    if isinstance(thing, Door) and thing.sealed:
        opener = by.pop("open")
        said.append(f"opened only by {opener}" if opener else "nothing opens it")
    if revealer := causes.of(names, thing, "reveal"):
        said.append(f"revealed by {revealer}")
    said += (f"{_DONE[verb]} by {cause}" for verb, cause in by.items() if cause)
    return "".join(f" {sentence(words)}" for words in said if words)


def _obstacle(booklet: Booklet, thing: Door | Chest, role: Role) -> str:
    """Such as "Rusty lock (Pick over 5)". Nothing, if the game has no such kinds."""
    catalogue = booklet.catalogue
    if not catalogue.library.of(role):
        return ""
    name, numbers = catalogue.entry(thing, role).name, figures(catalogue.summary(thing, role))
    if role != "door" and role not in name.casefold():
        name = f"{name} lock" if role == "lock" else f"its trap is {a(name.lower())}"
    return f"{name} ({numbers})" if numbers else name
