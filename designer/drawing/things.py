"""Each kind of thing as it appears on the map."""

import math

from designer.drawing import symbols
from designer.drawing.look import Look
from designer.drawing.props import prop_symbol
from designer.drawing.scene import Group, Item, Text, placed
from designer.drawing.tokens import spot, token_symbol
from designer.geometry.cuts import Fit, fit
from designer.model.events import Event
from designer.model.grid import Box
from designer.model.level import Level
from designer.model.things import (
    Chest,
    Door,
    Entrance,
    Label,
    Monster,
    Prop,
    Room,
    Stairs,
    Thing,
    Trap,
)

UNDER_WALLS: tuple[type[Thing], ...] = (Stairs, Prop, Trap, Chest, Event)
OVER_WALLS: tuple[type[Thing], ...] = (Door, Entrance, Room, Label, Monster)
"""Each from the bottom up."""

LABEL_REACH = 16
"""A label too long for this many squares each side is set smaller."""


def thing_scene(
    thing: Thing, look: Look, level: Level | None = None, *, detailed: bool = True
) -> Group:
    """Given its level, it keeps inside a slanted or curved wall."""
    x, y = thing.middle if isinstance(thing, Door) else thing.box.centre
    free = isinstance(thing, Door | Label | Event)
    (dx, dy), scale = fit(level, thing.box) if level and not free else Fit()
    items = thing_symbol(thing, look, detailed=detailed)
    if getattr(thing, "hidden", False):
        items = [*items, *symbols.hidden_symbol((thing.box.width, thing.box.height), look.theme)]
    return placed(items, (x + dx, y + dy), scale)


def thing_symbol(thing: Thing, look: Look, *, detailed: bool = True) -> list[Item]:
    """About the origin."""
    theme = look.theme
    match thing:
        case Door():
            return symbols.door_symbol(thing, theme)
        case Stairs():
            return symbols.stairs_symbol(thing, theme)
        case Trap():
            return symbols.trap_symbol(thing.pit, thing.ledge, theme)
        case Event():
            prop = prop_symbol(Prop.of(thing), theme, {}) if thing.prop else []
            return [*prop, *symbols.event_symbol(thing.size, theme)]
        case Chest():
            return symbols.chest_symbol(thing.locked, thing.trapped, theme)
        case Entrance():
            return symbols.entrance_symbol(theme)
        case Room():
            return symbols.number_symbol(thing.number, theme) if detailed else []
        case Prop():
            return prop_symbol(thing, theme, look.pictures)
        case Label():
            words = " ".join(thing.text.split())
            return [Text(words, (0, 0), _label_size(thing), theme.ink, "italic", theme.floor)]
        case Monster() if not detailed:
            return spot(thing, theme)
        case Monster():
            return token_symbol(look.token(thing), theme)


def inked_box(thing: Thing) -> Box:
    """All the squares that drawing a thing may touch."""
    if isinstance(thing, Label):
        reach = math.ceil(label_width(thing) / 2)
        return Box(thing.at[0] - reach, thing.at[1] - 1, thing.at[0] + reach + 1, thing.at[1] + 2)
    return thing.box if isinstance(thing, Monster) else thing.box.grown(1)


def label_width(label: Label) -> float:
    """No less than its true width in squares, without asking a font."""
    return _label_ems(label) * _label_size(label)


def _label_ems(label: Label) -> float:
    return sum(
        0.55 if ch.isascii() and ch not in "mw@%&" and not ch.isupper() else 1 for ch in label.text
    )


def _label_size(label: Label) -> float:
    return min(symbols.LABEL_SIZES[label.height], 2 * (LABEL_REACH - 1) / _label_ems(label))
