"""Turning the names of rooms and people into references, which follow a renaming."""

import re
from collections.abc import Iterator
from typing import Literal

from designer.model.dungeon import Dungeon
from designer.model.markup import Reference
from designer.model.prose import prose_in
from designer.model.things import Monster, Room


def all_prose(dungeon: Dungeon) -> Iterator[str]:
    things = (thing for level in dungeon.levels for thing in level.things())
    return (text for model in (dungeon, *things) for text in prose_in(model) if text)


class Links:
    def __init__(self, dungeon: Dungeon) -> None:
        """What this dungeon says already is its owner's, and is left as it is."""
        self._own = {line for text in all_prose(dungeon) for line in text.split("\n")}
        self._marks: dict[str, str] = {}

    def add(self, kind: Literal["room-name", "monster"], thing: Room | Monster) -> None:
        self._marks[thing.name] = Reference(kind, str(thing.id), thing.name).mark

    def __call__(self, text: str) -> str:
        return "\n".join(map(self._linked, text.split("\n"))) if text else text

    def _linked(self, line: str) -> str:
        names = sorted((name for name in self._marks if name in line), key=len, reverse=True)
        if not names or line in self._own:
            return line
        either = "|".join(map(re.escape, names))
        return re.sub(rf"⟦.*?⟧|\b(?:{either})\b", lambda m: self._marks.get(m[0], m[0]), line)
