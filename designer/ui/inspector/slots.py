"""A form as data: what each field is called, what it holds and how to change it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from designer.drawing.scene import Item


class Special(Enum):
    MIXED = "The selected things differ"
    NOT_OVERRIDDEN = "This is the value in the library"


@dataclass(frozen=True)
class Tweak:
    """Entered in place of a value where the selected things differ, to change each one's own."""

    of: Callable[[Any], Any]


def resolved(value: Any, old: Any) -> Any:
    return value.of(old) if isinstance(value, Tweak) else value


@dataclass
class Slot:
    key: str
    title: str
    editor: str
    """A name in `editors.EDITORS`."""
    value: Any
    enter: Callable[[Any], None]
    """Raises `Refusal` or pydantic's `ValidationError` for a bad value."""
    about: str = ""
    options: Callable[[], Mapping[Any, str]] = dict
    """Called only when they are shown, since there may be thousands."""
    name_of: Callable[[Any], str] | None = None
    """The caption of one value, where that is quicker than listing them all."""
    blank: str = ""
    """What an empty field means."""
    usual: Any = Special.NOT_OVERRIDDEN
    reset: Callable[[], None] | None = None
    remove: Callable[[], None] | None = None
    """For one row of a list or a mapping."""
    move_up: Callable[[], None] | None = None
    """For a row of a list whose order matters."""
    rename: Callable[[str], None] | None = None
    """For a row whose title is the user's own word."""
    nested: bool = False
    """It is a part of the field above, and is set in from it."""
    heads: bool = False
    """Its title is set as the heading of the rows that follow."""
    actions: Mapping[str, Callable[[], object]] = field(default_factory=dict)
    """For a list: what its menu offers before the options."""
    sign: Callable[[Any], list[Item]] | None = None
    """A small picture for one value, in the unit square."""

    def caption(self, value: Any) -> str:
        return self.name_of(value) if self.name_of else self.options().get(value, str(value))


@dataclass
class Section:
    title: str
    slots: list[Slot]
    actions: dict[str, Callable[[], object]] = field(default_factory=dict)
    note: str = ""


def remark(key: str, words: str) -> Slot:
    """Words among the fields. Unlike a section's note, they can change while the user types."""
    return Slot(key, "", "group", words, lambda _: None, blank=words)


def common(values: Sequence[Any]) -> Any:
    return values[0] if all(value == values[0] for value in values) else Special.MIXED
