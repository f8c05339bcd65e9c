"""The counters that stand for heroes and monsters."""

from collections.abc import Mapping
from dataclasses import dataclass

from designer.content.themes import WHITE, Theme
from designer.drawing.icons import icon_path
from designer.drawing.scene import (
    Colour,
    Group,
    Item,
    Picture,
    Point,
    Shape,
    Text,
    faded,
    placed,
    rounded,
)
from designer.model.entries import Entry
from designer.model.numbers import ONE
from designer.model.things import Monster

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
    icon: str
    hero: bool = False
    size: tuple[int, int] = (1, 1)
    number: int = 0
    picture: bytes | None = None
    habit: str = ""
    """The icon of a stance other than guarding."""
    several: bool = False
    peace: str = ""
    """An attitude other than hostile, or what has become of it in play."""

    @property
    def is_square(self) -> bool:
        """Enemies and heroes are round. Whoever is at peace has corners."""
        return self.peace not in ("", "parley")

    @property
    def badge(self) -> str:
        return self.habit or _AT_PEACE.get(self.peace, ("", ""))[0]

    def colour(self, theme: Theme) -> Colour:
        return theme.hero if self.hero else theme.character if self.is_square else theme.monster

    def as_of_its_kind(self) -> "Token":
        """Small, and with nothing that belongs to one individual."""
        return Token(self.icon, self.hero, picture=self.picture, peace="neutral" * self.is_square)

    @staticmethod
    def of(entry: Entry, pictures: Mapping[str, bytes], monster: Monster | None = None) -> "Token":
        """For a kind of figure, or for one placed monster of that kind."""
        picture = pictures.get(monster.picture if monster and monster.picture else entry.picture)
        if monster is None:
            return Token(entry.icon, entry.role != "monster", entry.size, 0, picture)
        habit, several = _HABITS.get(monster.habit, ""), monster.headcount != ONE
        peace = "" if monster.attitude == "hostile" else monster.attitude
        size, number = monster.size, monster.number
        return Token(entry.icon, False, size, number, picture, habit, several, peace)


def token_symbol(token: Token, theme: Theme, *, detailed: bool = True) -> list[Item]:
    """About the origin, filling the token's footprint but never leaving it."""
    large = min(token.size) > 1
    width, height = (side - (0.2 if large else 0.12) for side in token.size)
    across = min(width, height)
    corner = across * (0.16 if token.is_square else 0.5)
    body, colour = rounded(0, 0, width, height, corner), token.colour(theme)
    if not detailed:
        return [Shape(body, fill=colour)]
    items: list[Item] = []
    if theme.shadow:
        items.append(placed([Shape(body, fill=faded(theme.ink, 0.22))], (0.03, 0.04)))
    items.append(Shape(body, fill=colour if theme.solid_tokens else theme.floor))
    if token.picture:
        items.append(
            Group([placed([Picture(token.picture)], (0, 0), max(width, height))], clip=body)
        )
    else:
        mark = WHITE if theme.solid_tokens else colour
        items.append(placed([Shape(icon_path(token.icon), fill=mark)], (0, 0), across * 0.6))
        if large and theme.solid_tokens:
            inner = rounded(0, 0, width - 0.2, height - 0.2, corner - 0.1)
            items.append(Shape(inner, stroke=faded(WHITE, 0.35), width=0.03))
    if token.picture or not theme.solid_tokens:
        items.append(Shape(body, stroke=colour, width=0.06))
    inset = 0.28 if large else 0.17
    x, y = width / 2 - inset, height / 2 - inset
    if token.number:
        items += _badge(token.number, x, y, colour, theme)
    for icon, at in ((token.badge, (x, -y)), (_SEVERAL * token.several, (-x, -y))):
        if icon:
            items += _tag(icon, at, colour, theme)
    return items


def badge_signs(token: Token, theme: Theme) -> dict[str, list[Item]]:
    """The badges that a monster's token wears, enlarged, by what they mean."""
    icons = filter(None, (token.badge, _SEVERAL * token.several))
    colour = token.colour(theme)
    return {_MEANINGS[i]: [placed(_tag(i, (0, 0), colour, theme), (0, 0), 1.8)] for i in icons}


def _tag(icon: str, at: Point, colour: Colour, theme: Theme) -> list[Item]:
    plate = Shape(rounded(*at, 0.4, 0.4, 0.2), theme.floor, colour, 0.03)
    return [plate, placed([Shape(icon_path(icon), fill=colour)], at, 0.28)]


def _badge(number: int, x: float, y: float, colour: Colour, theme: Theme) -> list[Item]:
    digits = str(number)
    width = min(0.26 + 0.15 * len(digits), 0.9)
    x -= (width - 0.4) / 2
    plate = Shape(rounded(x, y, width, 0.4, 0.2), theme.floor, colour, 0.03)
    return [plate, Text(digits, (x, y), min(0.35, 1.5 / len(digits)), colour, "bold")]
