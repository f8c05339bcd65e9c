"""The counters that stand for heroes and monsters."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from designer.content.themes import WHITE, Theme
from designer.drawing.figures.appearance import Appearance, appearance
from designer.drawing.figures.cropping import face_of
from designer.drawing.figures.render import portrait
from designer.drawing.icons import icon_path
from designer.drawing.scene import (
    Colour,
    Group,
    Item,
    Path,
    Point,
    Shape,
    Stamp,
    Text,
    faded,
    placed,
    polygons,
    rounded,
)
from designer.model.entries import Entry
from designer.model.numbers import ONE
from designer.model.party import Member
from designer.model.things import Monster

Rim = Literal["round", "spiked", "square"]

_BADGE = 0.33
_HABITS = {
    "sleep": "mdi6.sleep",
    "ambush": "mdi6.eye-off",
    "wander": "mdi6.shoe-print",
    "reserve": "mdi6.timer-sand",
}
_SEVERAL = "mdi6.account-multiple"
_AT_PEACE = {
    "parley": ("mdi6.chat-processing", "Talks first"),
    "friendly": ("mdi6.emoticon-happy-outline", "Friendly"),
    "captive": ("mdi6.lock", "Captive"),
    "surrendered": ("mdi6.flag", "Has surrendered"),
    "escort": ("mdi6.walk", "Follows the party"),
}
_MEANINGS = {
    **dict(_AT_PEACE.values()),
    _HABITS["sleep"]: "Asleep",
    _HABITS["ambush"]: "In ambush",
    _HABITS["wander"]: "Wanders",
    _HABITS["reserve"]: "In reserve",
    _SEVERAL: "A group",
}


@dataclass(frozen=True)
class Token:
    appearance: Appearance
    hero: bool = False
    size: tuple[int, int] = (1, 1)
    number: int = 0
    habit: str = ""
    """The icon of a stance other than guarding."""
    several: bool = False
    peace: str = ""
    """An attitude other than hostile, or what has become of it in play."""

    @property
    def is_square(self) -> bool:
        return self.peace not in ("", "parley")

    @property
    def rim(self) -> Rim:
        """Heroes are round, enemies have spikes, and whoever is at peace has corners."""
        return "square" if self.is_square else "round" if self.hero else "spiked"

    @property
    def badge(self) -> str:
        return self.habit or _AT_PEACE.get(self.peace, ("", ""))[0]

    def colour(self, theme: Theme) -> Colour:
        return theme.hero if self.hero else theme.character if self.is_square else theme.monster

    def as_of_its_kind(self) -> "Token":
        """Small, and with nothing that belongs to one individual."""
        return Token(self.appearance, self.hero, peace="neutral" * self.is_square)

    @staticmethod
    def of(
        entry: Entry, pictures: Mapping[str, bytes], who: Monster | Member | None = None
    ) -> "Token":
        """For a kind of figure, or for one placed monster or party member of that kind."""
        looks = appearance(entry, pictures, who)
        if not isinstance(who, Monster):
            return Token(looks, entry.role != "monster", entry.size)
        habit, several = _HABITS.get(who.habit, ""), who.headcount != ONE
        peace = "" if who.attitude == "hostile" else who.attitude
        return Token(looks, False, who.size, who.number, habit, several, peace)


def token_symbol(token: Token, theme: Theme, *, detailed: bool = True) -> list[Item]:
    """About the origin, filling the token's footprint but never leaving it."""
    colour, (width, height) = token.colour(theme), token.size
    if not detailed:
        return [Shape(_plate(token.size, token.rim, 0.06), fill=colour)]
    shadow = faded(theme.ink, 0.22) if theme.shadow else None
    line_art = not theme.solid_tokens
    items: list[Item] = [_face(token.appearance, token.size, token.rim, colour, shadow, line_art)]
    # Badges keep to the corners, which the face leaves free.
    inset = max(0.14 * min(token.size), _BADGE / 2 + 0.015)
    x, y = width / 2 - inset, height / 2 - inset
    if token.number:
        items += _badge(token.number, x, y, colour, theme)
    for icon, at in ((token.badge, (x, -y)), (_SEVERAL * token.several, (-x, -y))):
        if icon:
            items += _tag(icon, at, colour, theme)
    return items


def spot(monster: Monster, theme: Theme) -> list[Item]:
    """Its token from far off, without the cost of working out its figure."""
    if monster.is_character:
        return [Shape(_plate(monster.size, "square", 0.06), theme.character)]
    return [Shape(_plate(monster.size, "spiked", 0.06), theme.monster)]


@lru_cache(maxsize=1024)
def _face(
    looks: Appearance,
    size: tuple[int, int],
    rim: Rim,
    colour: Colour,
    shadow: Colour | None,
    line_art: bool,
) -> Stamp:
    """All of a token but its badges."""
    (width, height), weight = size, math.sqrt(min(size))
    inset = (0.125 if rim == "spiked" else 0.105) * weight
    edge = _spikes(size, 0.075 * weight) if rim == "spiked" else _plate(size, rim, 0.04 * weight)
    window, across = _plate(size, rim, inset), min(size) - 2 * inset
    items: list[Item] = [placed([Shape(edge, shadow)], (0.02, 0.03))] if shadow else []
    hollow = line_art and rim != "spiked"
    items.append(Shape(edge, WHITE, colour, 0.025) if hollow else Shape(edge, colour))
    if looks.picture:
        picture = placed([face_of(looks.picture)], (0, 0), max(size) - 2 * inset)
        items += [Shape(window, WHITE), Group([picture], clip=window)]
    elif looks.icon:
        mark = Shape(icon_path(looks.icon), colour if line_art else WHITE)
        items += [
            Shape(window, WHITE if line_art else colour),
            placed([mark], (0, 0), across * 0.68),
        ]
    else:
        face = placed([portrait(looks.recipe, line_art=line_art)], (0, 0), across)
        items.append(Shape(window, WHITE))
        items += [] if line_art else [Shape(window, faded(colour, 0.17))]
        items.append(Group([face], clip=_plate((min(size), min(size)), rim, inset)))
    items.append(Shape(window, stroke=colour, width=0.022))
    return Stamp(items, (-width / 2, -height / 2, width / 2, height / 2))


@lru_cache(maxsize=256)
def _plate(size: tuple[int, int], rim: Rim, inset: float) -> Path:
    width, height = (side - 2 * inset for side in size)
    return rounded(0, 0, width, height, min(width, height) * (0.14 if rim == "square" else 0.5))


def _spikes(size: tuple[int, int], depth: float) -> Path:
    """Round the ends of its footprint, and along the sides of one that is long."""
    radius, (wide, tall) = min(size) / 2 - 0.02, ((side - min(size)) / 2 for side in size)

    def pegs() -> Iterator[tuple[float, float, float]]:
        """Where each point is measured from, and which way."""
        corners = (wide, tall), (-wide, tall), (-wide, -tall), (wide, -tall)
        for quarter, (x, y) in enumerate(corners):
            yield from ((x, y, (quarter + step / 6) * math.pi / 2) for step in range(6))
            next_x, next_y = corners[(quarter + 1) % 4]
            steps = 2 * round(math.hypot(next_x - x, next_y - y) * 2 / radius)
            for share in (step / steps for step in range(steps)):
                yield (
                    x + (next_x - x) * share,
                    y + (next_y - y) * share,
                    (quarter + 1) * math.pi / 2,
                )

    reaches = (radius, radius - depth)
    ring = [
        (x + reaches[n % 2] * math.cos(way), y + reaches[n % 2] * math.sin(way))
        for n, (x, y, way) in enumerate(pegs())
    ]
    return polygons([ring])


def badge_signs(token: Token, theme: Theme) -> dict[str, list[Item]]:
    """The badges that a monster's token wears, enlarged, by what they mean."""
    icons = filter(None, (token.badge, _SEVERAL * token.several))
    colour = token.colour(theme)
    return {_MEANINGS[i]: [placed(_tag(i, (0, 0), colour, theme), (0, 0), 2.2)] for i in icons}


def _tag(icon: str, at: Point, colour: Colour, theme: Theme) -> list[Item]:
    plate = Shape(rounded(*at, _BADGE, _BADGE, _BADGE / 2), theme.floor, colour, 0.03)
    return [plate, placed([Shape(icon_path(icon), fill=colour)], at, 0.235)]


def _badge(number: int, x: float, y: float, colour: Colour, theme: Theme) -> list[Item]:
    digits = str(number)
    width = min(_BADGE + 0.13 * (len(digits) - 1), 0.9)
    x -= (width - _BADGE) / 2
    plate = Shape(rounded(x, y, width, _BADGE, _BADGE / 2), theme.floor, colour, 0.03)
    return [plate, Text(digits, (x, y), min(0.32, 1.5 / len(digits)), colour, "bold")]
