"""Telling an edit of a dungeon's text or pictures from one that changes how it plays."""

from collections.abc import Collection

from designer.model.base import Frozen
from designer.model.chunk import EMPTY, Chunk, ChunkKey, unshared
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry
from designer.model.goals import Goal
from designer.model.handouts import Handout
from designer.model.level import Level
from designer.model.prose import rewritten
from designer.model.things import Label

_OF_DUNGEON = {"title", "introduction", "theme", "grid", "pictures", "dismissed", "next_id"}
_OF_DUNGEON |= {"author", "cover", "background", "endings", "origin"}
_OF_GOAL = {"words", "met_text", "missed_text"}
_OF_HANDOUT = {"title", "text", "picture", "cross"}
_OF_LEVEL = {"name", "backdrop"}
_OF_ENTRY = {"name", "about", "icon", "picture", "figure"}
_OF_THING = {"name", "number", "notes", "read_aloud", "success_text", "failure_text", "picture"}
_OF_THING |= {"unmet_text", "action", "want", "says", "special_rule", "figure"}
"""The fields that no rule reads. A key's name is not among them: it decides what the key opens."""


def plays_alike(one: Dungeon, other: Dungeon) -> bool:
    """Whether the two differ in nothing but text, labels and pictures."""
    return one is other or (
        _outline(one) == _outline(other) and not any(map(changed_chunks, one.levels, other.levels))
    )


def changed_chunks(one: Level, other: Level) -> list[ChunkKey]:
    """Those that differ in more than text and labels."""
    keys = unshared(one.chunks, other.chunks)
    pairs = ((key, one.chunks.get(key, EMPTY), other.chunks.get(key, EMPTY)) for key in keys)
    return [key for key, a, b in pairs if _contents(a, b) != _contents(b, a)]


def differs_in_play(one: Frozen, other: Frozen) -> bool:
    """Whether two things, goals, handouts or entries differ in more than text and pictures."""
    for kind, text in ((Goal, _OF_GOAL), (Handout, _OF_HANDOUT), (Entry, _OF_ENTRY)):
        if isinstance(one, kind):
            return _without(one, text) != _without(other, text)
    return _as_played(one) != _as_played(other)


def with_text_of(played: Dungeon, edited: Dungeon) -> Dungeon:
    """Of two that play alike, the edited one, made to give the very same games as the other.

    Figures that join in play take their ids from `next_id`, so a newer label is left out.
    """
    if played.next_id == edited.next_id:
        return edited
    levels = tuple(
        level.changed(remove=[label for label in level.all(Label) if label.id >= played.next_id])
        for level in edited.levels
    )
    return edited.model_copy(update={"levels": levels, "next_id": played.next_id})


def _outline(dungeon: Dungeon) -> object:
    return (
        _without(dungeon, {*_OF_DUNGEON, "levels", "entries", "goals", "handouts"}),
        [_without(goal, _OF_GOAL) for goal in dungeon.goals],
        [_without(handout, _OF_HANDOUT) for handout in dungeon.handouts],
        [_without(level, {*_OF_LEVEL, "chunks"}) for level in dungeon.levels],
        [_without(entry, _OF_ENTRY) for entry in dungeon.entries],
    )


def _contents(chunk: Chunk, other: Chunk) -> object:
    """Without the things that it shares with the other."""
    own = (thing for thing in chunk.things.values() if other.things.get(thing.id) is not thing)
    things = (thing for thing in own if not isinstance(thing, Label))
    return chunk.terrain, chunk.walls, {thing.id: _as_played(thing) for thing in things}


def _as_played(thing: Frozen) -> object:
    """Prose that lies deeper, such as a riddle's question, is text too."""
    return _without(rewritten(thing, lambda _: ""), _OF_THING)


def _without(model: Frozen, names: Collection[str]) -> dict[str, object]:
    return {name: getattr(model, name) for name in type(model).model_fields if name not in names}
