"""What the readers of other programs' maps share: lenient models, and the report."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from pydantic import BaseModel, ConfigDict, Field, model_validator

from designer.model.dungeon import Dungeon
from designer.model.events import Event
from designer.model.grid import Square
from designer.model.limits import MAX_NAME, MAX_THINGS
from designer.model.things import (
    Chest,
    Door,
    Label,
    Lockable,
    Monster,
    Prop,
    Room,
    Stairs,
    Thing,
    Trap,
)
from designer.text import counted, listed

MAX_AREA = 1_000_000
"""A few bytes can ask for a rectangle of any size. Real maps have a few thousand squares."""

MANY = Field(max_length=MAX_THINGS, fail_fast=True)

_MOST_LISTED = 5


def as_object(raw: object) -> object:
    """Some languages write an empty object as an empty list."""
    return {} if raw == [] else raw


class Part(BaseModel):
    """An object of somebody else's JSON. Unknown keys, blanks and letter case are ignored."""

    model_config = ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _blank_is_absent(cls, raw: object) -> object:
        raw = as_object(raw)
        if not isinstance(raw, dict):
            raise ValueError("must be an object")
        return {key.lower(): value for key, value in raw.items() if value not in (None, "")}


class Remarks:
    """What could not come in or had to be guessed: each said once, with where it happened."""

    def __init__(self) -> None:
        self._places: defaultdict[str, list[Square]] = defaultdict(list)

    def add(self, remark: str, *at: Square) -> None:
        self._places[remark] += at

    def __iter__(self) -> Iterator[str]:
        for remark, squares in self._places.items():
            places = first_few([f"{x}, {y}" for x, y in squares], "; ")
            yield f"{remark} (at {places})." if places else f"{remark}."

    def title(self, text: str) -> str:
        title = " ".join(printable(text).split())
        if len(title) > MAX_NAME:
            self.add(f"The title was cut to {MAX_NAME} characters")
        return title[:MAX_NAME]


def printable(text: str) -> str:
    """The joiners are kept, as Persian, Indic scripts and emoji are spelled with them."""
    return "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in text)


def first_few(words: Sequence[str], between: str = ", ", most: int = _MOST_LISTED) -> str:
    shown, more = between.join(words[:most]), len(words) - most
    return f"{shown} and {more:,} more" if more > 0 else shown


def _tally(things: Sequence[Thing]) -> list[tuple[int, str, str]]:
    """As `overfiend info` counts: an open archway is no door, and a trapped lock is a trap."""
    kinds, doors = Counter(map(type, things)), (t for t in things if isinstance(t, Door))
    arches = sum(door.style == "arch" and not (door.secret or door.locked) for door in doors)
    fitted = sum(isinstance(thing, Lockable) and thing.trapped for thing in things)
    where = f" ({fitted:,} on doors or chests)" if fitted else ""
    pillars = sum(isinstance(thing, Prop) and thing.kind == "pillar" for thing in things)
    return [
        (kinds[Room], "room", ""),
        (kinds[Door] - arches, "door", ""),
        (arches, "archway", ""),
        (kinds[Stairs], "flight", " of stairs"),
        (kinds[Monster], "monster", ""),
        (kinds[Trap] + fitted, "trap", where),
        (kinds[Chest], "chest", ""),
        (pillars, "pillar", ""),
        (kinds[Prop] - pillars, "other prop" if pillars else "prop", ""),
        (kinds[Label], "label", ""),
        (kinds[Event], "corridor feature", ""),
    ]


def what_came_in(dungeon: Dungeon, source: str) -> str:
    levels = dungeon.levels
    if not any(level.chunks for level in levels):
        return "The picture came in as a backdrop to trace."
    parts = [counted(len(levels), "level")] if len(levels) > 1 else []
    parts.append(counted(sum(level.floor_count() for level in levels), "floor square"))
    things = [thing for level in levels for thing in level.things()]
    parts += [counted(number, noun) + tail for number, noun, tail in _tally(things) if number]
    if rows := dungeon.wanderers.rows:
        parts.append(f"{counted(len(rows), 'kind')} of wanderer")
    parts += ["a backdrop"] if levels[0].backdrop else []
    return f"From {source} came {listed(parts)}."
