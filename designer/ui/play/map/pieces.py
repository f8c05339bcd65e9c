"""What play adds to the map: tokens, the fallen and opened doors."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from designer.content.themes import WHITE, Theme
from designer.drawing.icons import icon_path
from designer.drawing.scene import Item, Shape, Stamp, Text, disc, faded, lines, placed, rounded
from designer.drawing.symbols import open_leaves
from designer.drawing.tokens import Token, token_symbol
from designer.engine.board.features import OPEN
from designer.engine.board.grid import Footprint, footprint, level_of, square_at
from designer.engine.core.figure import Card, Figure
from designer.engine.core.state import Table
from designer.engine.witness import perceived_ids
from designer.model.grid import Edge
from designer.model.things import Door, Monster
from designer.ui.play.map.marks import ACTIVE, box_of

_HALE, _HURT, _DYING = "#23794A", "#B5730A", "#C8321F"
_SIGNS = {
    "poison": ("mdi6.water", "#3F7D1F"),
    "sleep": ("mdi6.sleep", "#4A55A8"),
    "blind": ("mdi6.eye-off", "#44474F"),
    "dark": ("mdi6.weather-night", "#44474F"),
    "daze": ("mdi6.star-four-points", "#A86A00"),
    "terrif": ("mdi6.ghost", "#7A2E8A"),
    "invisible": ("mdi6.incognito", "#44474F"),
    "hid": ("mdi6.incognito", "#44474F"),
    "sneak": ("mdi6.incognito", "#44474F"),
    "ambush": ("mdi6.incognito", "#44474F"),
    "hurt": ("mdi6.bandage", _HURT),
    "wound": ("mdi6.bandage", _HURT),
    "scratch": ("mdi6.bandage", _HALE),
    "dying": ("mdi6.heart-pulse", _DYING),
    "death": ("mdi6.heart-pulse", _DYING),
    "incapac": ("mdi6.heart-pulse", _DYING),
    "scale": ("mdi6.shield", "#1F7A7A"),
}
"""By a part of the condition's name, in any game."""


def token_of(table: Table, figure: Figure, portrait: bool = False, numbered: bool = True) -> Token:
    """A portrait is one square, with no number. Unless `numbered`, all of a kind look alike."""
    recruit, dungeon = table.spawn(figure.id), table.delve.dungeon
    ending = re.search(r" ([0-9]{1,6})$", figure.name)
    number = int(ending[1]) if ending and numbered else 0
    who = recruit.member or _placed_as(table, figure) or Monster(id=1, at=(0, 0), number=number)
    if isinstance(who, Monster) and not numbered:
        who = who.but(number=0)
    pictures = {**table.delve.roster.pictures, **dungeon.pictures}
    token = replace(Token.of(recruit.entry, pictures, who), hero=not figure.is_monster)
    peace = figure.peace if figure.id in table.figures else recruit.peace
    # Those who only hold back with a speaker look like the enemies that they are.
    token = replace(token, peace="" if peace == "parley" != recruit.attitude else peace)
    if portrait:
        return token.as_of_its_kind()
    # Once it is in play, its conditions say what it is up to.
    habit = "" if figure.id in table.figures else token.habit
    return replace(token, size=figure.size, number=number, habit=habit, several=False)


def _placed_as(table: Table, figure: Figure) -> Monster | None:
    """Its token in the design."""
    board = table.delve.original.board
    first = next((first for first, crowd in board.crowds.items() if figure.id in crowd), figure.id)
    if spawn := board.monsters.get(first):
        level = table.delve.dungeon.levels[level_of(spawn.tiles[0])]
        for thing in level.things_at(square_at(spawn.tiles[0])):
            if isinstance(thing, Monster) and thing.id == first:
                nth = board.crowds.get(first, [first]).index(figure.id)
                return thing.in_group(nth)
    return None


def remains(table: Table, level_index: int, theme: Theme, for_party: bool) -> Iterator[Item]:
    """Signs of the fallen, of emptied chests and of disarmed traps, and doors ajar."""
    board, grey = table.board, faded(theme.ink, 0.55)

    def shows(tiles: Footprint) -> bool:
        return level_of(tiles[0]) == level_index and not (
            for_party and table.known.seen.isdisjoint(tiles)
        )

    def sign(icon: str, tiles: Footprint, colour: str, scale: float = 0.62) -> Iterator[Item]:
        if shows(tiles):
            yield placed([Shape(icon_path(icon), fill=colour)], box_of(tiles).centre, scale)

    unseen = table.figures.keys() - perceived_ids(table) if for_party else set()
    for figure in table.figures.values():
        if figure.fallen and not figure.dismissed and figure.id not in unseen:
            colour, tiles = (
                grey if figure.is_monster else theme.hero,
                footprint(figure.tile, figure.size),
            )
            icon = "mdi6.sleep" if figure.knocked_out else "mdi6.skull-crossbones"
            yield from sign(icon, tiles, colour, 0.62 * min(figure.size))
    unseen -= table.story.yielded.difference(table.known.unwitnessed)
    for hoard in table.known.loot.values():
        if hoard.id not in board.loot and hoard.id not in unseen and shows(hoard.tiles):
            x, y = square_at(hoard.tiles[0])
            yield Shape(disc(x + 0.8, y + 0.78, 0.14), theme.chest, theme.ink, 0.03)
    for hoard in (board.loot[h] for h in table.looted - table.known.loot.keys() if h in board.loot):
        if hoard.name == "chest":
            yield from sign("mdi6.treasure-chest", hoard.tiles, faded(theme.ink, 0.25))
    for trap in (board.traps[trap] for trap in table.disarmed if trap in board.traps):
        if not (trap.on or trap.pit or (for_party and trap.id not in table.known.noticed)):
            yield from sign("mdi6.checkbox-marked-outline", trap.tiles, faded(theme.ink, 0.25))
    for gate in board.door_edges:
        if (
            gate.is_prop
            and not for_party
            and table.door_states[gate.index] != OPEN
            and shows(gate.tiles)
        ):
            ends = Edge.between(*map(square_at, gate.tiles)).ends
            yield Shape(lines([ends]), None, theme.secret, 0.09, dash=(0.14, 0.1))
    for door in board.doors.values():
        state = table.as_last_seen(door) if for_party else table.door_states[door.index]
        swung = door.name == "door" and not door.is_prop and state == OPEN
        if swung and shows(door.tiles):
            drawn = board.dungeon.levels[level_of(door.tiles[0])].barrier(
                board.doorways(door.tiles)[0]
            )
            if isinstance(drawn, Door):
                yield open_leaves(drawn, theme)


@lru_cache(maxsize=256)
def stamped_piece(
    token: Token, card: Card, theme: Theme, detailed: bool, helpless: bool, unseen: bool
) -> Stamp:
    """A `piece` that is drawn once, and then copied for each frame."""
    veils = [helpless_veil(token.size)] * helpless + [
        unseen_veil(token.size, token.is_square)
    ] * unseen
    x, y = (side / 2 + 0.2 for side in token.size)
    return Stamp(piece(token, card, theme, detailed, veils), (-x, -y, x, y))


def piece(token: Token, card: Card, theme: Theme, detailed: bool, veils: list[Item]) -> list[Item]:
    """About the origin: a token, a heart for the harm it can still take, and its conditions."""
    items = [*token_symbol(token, theme, detailed=detailed), *veils]
    if not detailed:
        return items
    right, bottom = (side / 2 - 0.18 * (min(token.size) > 1) for side in token.size)
    if card.full:
        share = max(card.left, 0) / card.full
        colour = _HALE if share > 0.67 else _HURT if share > 0.34 else _DYING
        digits, (x, y) = str(card.left), (0.14 - right, bottom - 0.16)
        items.append(placed([Shape(icon_path("mdi6.heart"), colour, WHITE, 0.07)], (x, y), 0.44))
        if not card.track:
            size = 0.32 if card.left < 10 else 0.25
            items.append(Text(digits, (x, y - 0.02), size, WHITE, "bold"))
    for place, condition in enumerate(card.conditions[:3]):
        icon, colour = _sign_of(condition)
        items.append(
            placed(badge(icon, colour, WHITE), (0.13 - right + 0.29 * place, 0.11 - bottom), 0.88)
        )
    return items


def underfoot(table: Table, level_index: int, theme: Theme) -> Iterator[tuple[Figure, Item]]:
    """A small sign for each body that somebody is standing on."""
    for figure in table.figures.values():
        covered = figure.fallen and not figure.dismissed and figure.tile in table.occupant
        if covered and level_of(figure.tile) == level_index:
            (x, y), colour = square_at(figure.tile), "#55585F" if figure.is_monster else theme.hero
            icon = "mdi6.sleep" if figure.knocked_out else "mdi6.skull"
            sign = placed(badge(icon, colour, WHITE), (x + 0.88, y + 0.52), 0.8)
            yield figure, sign


def badge(icon: str, colour: str, ink: str) -> list[Item]:
    mark = placed([Shape(icon_path(icon), fill=ink)], (0, 0), 0.22)
    return [Shape(disc(0, 0, 0.18), colour, WHITE, 0.035), mark]


def _sign_of(condition: str) -> tuple[str, str]:
    """A condition that has no sign of its own wears its initial."""
    word = condition.lower()
    initial = f"mdi6.alpha-{word[:1]}"
    return next((sign for stem, sign in _SIGNS.items() if stem in word), (initial, "#5B4A8A"))


def halo(size: tuple[int, int]) -> Item:
    return Shape(rounded(0, 0, size[0] + 0.04, size[1] + 0.04, min(size) / 2), WHITE, ACTIVE, 0.09)


def carried_token(token: Token, theme: Theme) -> Item:
    """A friend who is being carried, on the bearer's shoulder."""
    rim = Shape(disc(0, 0, 0.52), WHITE)
    return placed([rim, *token_symbol(token, theme)], (0.3, 0.26), 0.5, 90)


def helpless_veil(size: tuple[int, int]) -> Item:
    """Over a figure that is helpless."""
    return Shape(rounded(0, 0, size[0] - 0.1, size[1] - 0.1, min(size) / 2), faded(WHITE, 0.45))


def unseen_veil(size: tuple[int, int], square: bool) -> Item:
    """Over a monster that the Overfiend can see and the party cannot."""
    ring = rounded(
        0, 0, size[0] - 0.08, size[1] - 0.08, min(size) * (0.2 if square else 0.5) - 0.04
    )
    return Shape(ring, faded("#2A2C36", 0.42), "#C9CBD3", 0.04, dash=(0.12, 0.09))
