"""Lines from cause to effect. They are for the Overfiend alone."""

import cmath
from collections.abc import Iterator, Set
from typing import NamedTuple

from designer.content.themes import Theme
from designer.drawing.scene import (
    Contour,
    Item,
    Path,
    Point,
    Shape,
    Text,
    faded,
    polygons,
    rounded,
)
from designer.model.dungeon import Dungeon
from designer.model.events import WITH_SUBJECT, Event
from designer.model.grid import Box
from designer.model.level import Level
from designer.model.things import Door, Thing

_CLEAR = 0.42
"""How far short of a thing's middle a line stops."""
_BOW = 0.12
"""Of a line's length. It keeps lines off the walls and corridors that they run along."""
_STUB = 1.3 - 1.1j


class End(NamedTuple):
    level: int
    at: Point
    thing: int = 0
    area: Box | None = None
    """For a place."""


class Link(NamedTuple):
    cause: End
    effect: End
    direct: bool
    """Whether the one sets off or acts on the other. If not, it is only a condition or a clue."""


def links(dungeon: Dungeon) -> Iterator[Link]:
    """Those whose two ends are both there."""

    def end(thing_id: int | None) -> End | None:
        found = dungeon.find(thing_id) if thing_id else None
        return _end(*found) if found else None

    for level, event in dungeon.all(Event):
        own = _end(level, event)
        needed = [condition.target for condition in (*event.only_if, event.clue) if condition]
        needed += [event.partner] if event.when == "use" else []
        yield from (Link(cause, own, False) for cause in map(end, needed) if cause)
        if event.when in WITH_SUBJECT and (cause := end(event.subject)):
            yield Link(cause, own, True)
        for result in event.results:
            place, box = result.place, result.box
            if place and box and dungeon.has_level(place.level):
                yield Link(own, End(place.level, box.centre, area=box), True)
            elif effect := end(result.target):
                yield Link(own, effect, True)


def event_lines(
    dungeon: Dungeon, level_id: int, theme: Theme, chosen: Set[int] = frozenset()
) -> list[Item]:
    """Those of the `chosen` things stand out. One that leaves the level says where it goes."""
    items: list[Item] = []
    stubs: dict[tuple[Point, bool], set[int]] = {}
    for cause, effect, direct in dict.fromkeys(links(dungeon)):
        if level_id not in (cause.level, effect.level):
            continue
        strong = cause.thing in chosen or effect.thing in chosen
        colour, width = (theme.secret, 0.075) if strong else (faded(theme.secret, 0.7), 0.045)
        start, end = complex(*cause.at), complex(*effect.at)
        if effect.level != level_id:
            end = start + _STUB
            stubs.setdefault((cause.at, True), set()).add(dungeon.level_number(effect.level))
        elif cause.level != level_id:
            start = end - _STUB
            stubs.setdefault((effect.at, False), set()).add(dungeon.level_number(cause.level))
        weight, dash = (width, (0.22, 0.14)) if direct else (width + 0.03, (0.01, 0.2))
        items += _arrow(start, end, colour, weight, dash)
        if (box := effect.area) and effect.level == level_id:
            frame = rounded(*box.centre, box.width - 0.12, box.height - 0.12, 0.16)
            items.append(Shape(frame, None, colour, width, dash=(0.22, 0.14)))
    for (at, outward), numbers in stubs.items():
        words = f"{'to' if outward else 'from'} level {', '.join(map(str, sorted(numbers)))}"
        spot = _point(complex(*at) + _STUB * (1 if outward else -1))
        items.append(Text(words, spot, 0.42, theme.secret, "italic", theme.floor))
    return items


def line_sign(theme: Theme) -> list[Item]:
    """For the legend."""
    return _arrow(-0.9 + 0j, 0.9 + 0j, theme.secret, 0.06, (0.22, 0.14))


def _end(level: Level, thing: Thing) -> End:
    return End(level.id, thing.middle if isinstance(thing, Door) else thing.box.centre, thing.id)


def _arrow(
    start: complex, end: complex, colour: str, width: float, dash: tuple[float, ...]
) -> list[Item]:
    """Nothing, between things that touch."""
    if abs(end - start) < 1.2:
        return []
    bend = (start + end) / 2 - 1j * (end - start) * min(_BOW, 1.5 / abs(end - start))
    out, back = (cmath.rect(1, cmath.phase(bend - each)) for each in (start, end))
    tail, tip = start + out * _CLEAR, end + back * _CLEAR
    neck = tip + back * 0.3
    curve = [tail, (tail + 2 * bend) / 3, (neck + 2 * bend) / 3, neck]
    head = [tip, neck + back * 0.14j, neck - back * 0.14j]
    shaft = Path([Contour([*map(_point, curve)], closed=False, curved=True)])
    return [
        Shape(shaft, None, colour, width, "round", dash),
        Shape(polygons([[*map(_point, head)]]), fill=colour),
    ]


def _point(at: complex) -> Point:
    return at.real, at.imag
