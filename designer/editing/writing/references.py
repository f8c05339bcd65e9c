"""Keeping the references in prose true to the rooms, monsters and items that they name."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import TypeVar
from urllib.parse import quote, unquote

from designer.model.base import Frozen
from designer.model.chunk import EMPTY, Chunk, unshared
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry
from designer.model.errors import Refusal
from designer.model.level import Level
from designer.model.markup import Kind, Reference, references, with_references
from designer.model.prose import prose_in, rewritten
from designer.model.things import Monster, Room, Thing
from designer.rulebook.catalogue import Catalogue
from designer.rulesets import catalogue

M = TypeVar("M", bound=Frozen)


class Targets:
    """What can be referred to in one dungeon."""

    def __init__(self, dungeon: Dungeon) -> None:
        self.dungeon = dungeon

    @cached_property
    def catalogue(self) -> Catalogue:
        return catalogue(self.dungeon)

    @cached_property
    def things(self) -> dict[int, Thing]:
        things: dict[int, Thing] = {}
        for level in self.dungeon.levels:
            for chunk in level.chunks.values():
                things.update(chunk.things)
        return things

    def words(self, reference: Reference) -> str:
        """What it should now read. Nothing, if its target is gone."""
        if reference.kind == "item":
            item = items_of(reference).get(self.dungeon.rules)
            entry = self.catalogue.library.get("item", item) if item else None
            return entry.name if entry else ""
        match reference.kind, self.things.get(reference.thing):
            case "room" | "room-name", Room() as room:
                name = room.name.strip() if reference.kind == "room-name" else ""
                return name or f"room {room.number}"
            case "monster", Monster() as monster:
                try:
                    return self.catalogue.name(monster)
                except Refusal:  # Of a kind that this game lacks.
                    return reference.words
        return ""

    def current(self, reference: Reference) -> Reference:
        return reference._replace(words=self.words(reference) or reference.words)

    def to(self, kind: Kind, target: Thing | Entry) -> Reference:
        name = _items({target.rules: target.id}) if isinstance(target, Entry) else str(target.id)
        return self.current(Reference(kind, name, ""))


def items_of(reference: Reference) -> dict[str, str]:
    """By game, the id of the library entry that it names."""
    pairs = (each.partition(":") for each in reference.target.split() if reference.kind == "item")
    return {game: unquote(item) for game, _, item in pairs}


def with_item(reference: Reference, game: str, item: str) -> Reference:
    return reference._replace(target=_items({**items_of(reference), game: item}))


def references_in(model: Frozen) -> list[Reference]:
    return [reference for text in prose_in(model) for reference in references(text)]


def items_referred_to(model: Frozen) -> set[tuple[str, str, str]]:
    """Each as its game, its role and its id."""
    pairs = (pair for reference in references_in(model) for pair in items_of(reference).items())
    return {(game, "item", item) for game, item in pairs}


def referring(level: Level) -> Iterator[tuple[Thing, list[Reference]]]:
    """The things whose prose has references."""
    for chunk in level.chunks.values():
        yield from chunk.derived(_referring)


def redirected(model: M, change: Callable[[Reference], Reference]) -> M:
    """A thing with each of its references changed, or a dungeon with those outside its levels."""
    return rewritten(model, lambda text: with_references(text, change))


def all_redirected(dungeon: Dungeon, change: Callable[[Reference], Reference]) -> Dungeon:
    for level in dungeon.levels:
        stale = (thing for thing, held in referring(level) if any(change(r) != r for r in held))
        dungeon = dungeon.with_level(level.changed(put=[redirected(t, change) for t in stale]))
    return redirected(dungeon, change)


def refreshed(dungeon: Dungeon) -> Dungeon:
    """With each reference worded as its target now is. One whose target is gone keeps its words."""
    return all_redirected(dungeon, Targets(dungeon).current)


def following(before: Dungeon, after: Dungeon) -> Dungeon:
    """`refreshed`, at no cost for an edit that names nothing anew."""
    alike = (before.rules, before.entries) == (after.rules, after.entries)
    if alike and len(before.levels) == len(after.levels):
        pairs = (
            (old.chunks.get(key, EMPTY), new.chunks.get(key, EMPTY))
            for old, new in zip(before.levels, after.levels, strict=True)
            for key in unshared(old.chunks, new.chunks)
        )
        if all(old.derived(_names) == new.derived(_names) for old, new in pairs):
            return after
    return refreshed(after)


def merged(dungeon: Dungeon, ids: Mapping[int, int]) -> Dungeon:
    """What referred to one of these rooms refers to the one that it has become part of."""
    return all_redirected(
        dungeon, lambda r: r._replace(target=str(ids[r.thing])) if r.thing in ids else r
    )


def pasted(model: M, copies: Mapping[int, int], shared_ids: int) -> M:
    """It refers to the `copies` of what came with it, and to nothing in another dungeon."""

    def change(reference: Reference) -> Reference:
        if reference.thing in copies:
            return reference._replace(target=str(copies[reference.thing]))
        return reference._replace(target="") if reference.thing >= max(shared_ids, 1) else reference

    return redirected(model, change)


def _items(items: Mapping[str, str]) -> str:
    return " ".join(f"{game}:{quote(item, safe='')}" for game, item in items.items())


def _referring(chunk: Chunk) -> list[tuple[Thing, list[Reference]]]:
    return [(thing, held) for thing in chunk.things.values() if (held := references_in(thing))]


def _names(chunk: Chunk) -> object:
    """All that the words of a reference come from, and the references that are held here."""
    named = (thing for thing in chunk.things.values() if isinstance(thing, Room | Monster))
    names = {t.id: (t.number, t.name, getattr(t, "profiles", None)) for t in named}
    return names, {thing.id: held for thing, held in chunk.derived(_referring)}
