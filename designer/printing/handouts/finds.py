"""The dungeon's own handouts, as the players hold them. The window shows the same drawings."""

from dataclasses import replace
from random import Random

from designer.content.themes import theme
from designer.drawing.level_scene import level_scene
from designer.drawing.look import Look
from designer.drawing.scene import Group, Item, placed, rectangle
from designer.geometry.known import torn_level
from designer.model.dungeon import Dungeon
from designer.model.handouts import Handout
from designer.printing.handouts import paper
from designer.printing.handouts.paper import PARCHMENT, PLAIN, ROLL, Inks
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.illustration import illustration
from designer.printing.layout.typesetting import (
    Strip,
    Style,
    capitals,
    height_of,
    paragraph,
    prose,
    stacked,
)

WIDTH = 420
_PAD = 42
_INNER = WIDTH - 2 * _PAD
_TEAR = 22
_LARGEST_SQUARE = 34
_LABEL = 22
_WATER, _GROUNDS = "#DDE0CE", ("lava", "grass", "path")
_SIZES = (15, 13.5, 12, 11)
"""The text is set in the largest at which it fits one sheet."""


def lay_out_handouts(booklet: Booklet) -> None:
    """Each has its number beside it, which is cut away."""
    dungeon, head = booklet.dungeon, booklet.running_head("Handouts", "Cut or tear them out")
    if not dungeon.handouts and set(booklet.parts) == {"handouts"}:
        booklet.warn("This dungeon has no handouts.")
    inks, most = PLAIN if booklet.settings.ink_saver else PARCHMENT, booklet.free_under(head)
    left, first = booklet.left + (booklet.width - WIDTH) / 2, True
    for number, handout in enumerate(dungeon.handouts, 1):
        if handout.kind == "map" and not torn_level(dungeon, handout):
            booklet.warn(f"Handout {number} is a piece of map with no floor on it.")
        for each in sheets_of(dungeon, handout, inks, most - _LABEL):
            if first or each.height + _LABEL > booklet.free:
                booklet.new_page(head)
            if first:
                booklet.bookmark("Handouts")
            label = capitals(f"Handout {number}", booklet.left, booklet.y + 8)
            booklet.draw(label, each.at(left, booklet.y + _LABEL - 6))
            booklet.y, first = booklet.y + each.height + _LABEL, False
    if not first:
        booklet.y = booklet.bottom


def sheets_of(
    dungeon: Dungeon, handout: Handout, inks: Inks = PARCHMENT, most: float = 680
) -> list[Strip]:
    """`WIDTH` wide and at most so deep. Only a long text takes more than one."""
    random, room = Random(handout.id), most - 2 * _PAD - 2 * ROLL
    if handout.kind == "map":
        top = _torn_map(dungeon, handout, inks, room * 0.75)
    else:
        png = dungeon.pictures.get(handout.picture) if handout.kind == "picture" else None
        top = [illustration(png, _INNER, room * 0.7), Strip(14)] if png else []
    for size in _SIZES:
        strips = [*top, *_words(handout, size, inks)]
        if height_of(strips) <= room:
            break
    parts: list[list[Strip]] = [[]]
    used = 0.0
    for strip in strips:
        if used and used + strip.height > room:
            parts.append([])
            used = 0
        parts[-1].append(strip)
        used += strip.height
    if handout.kind == "riddle":
        return [_scroll(stacked(part), inks, random) for part in parts]
    sealed = parts[-1] if handout.kind == "letter" else None
    torn = handout.kind == "map"
    return [_leaf(stacked(part), inks, random, torn, part is sealed) for part in parts]


def _words(handout: Handout, size: float, inks: Inks) -> list[Strip]:
    align = 0 if handout.kind == "letter" else 0.5
    text = prose(handout.text, _INNER, Style(size, size * 1.42, "italic", inks.ink), align=align)
    if not handout.title.strip():
        return text
    style = Style(size * 1.4, size * 1.7, "bold", inks.ink)
    title = paragraph(handout.title.strip(), _INNER, style, align=0.5)
    rule = Strip(24, [placed(paper.flourish(170, inks), (_INNER / 2, 9))])
    return [*title, rule, *text] if text else title


def _leaf(words: Strip, inks: Inks, random: Random, torn: bool, sealed: bool) -> Strip:
    height = max(words.height + 2 * _PAD + 2 * ROLL * sealed, 150)
    outline = paper.ragged(WIDTH, height, (5, _TEAR, _TEAR, 5) if torn else (4,) * 4, random)
    under = [*paper.wear(WIDTH, height, inks, random), words.at(_PAD, _PAD)]
    items = paper.sheet(outline, under, inks)
    if sealed:
        items.append(placed(paper.seal(inks, random), (WIDTH - _PAD - 28, height - _PAD - 14)))
    return Strip(height, items)


def _scroll(words: Strip, inks: Inks, random: Random) -> Strip:
    height = max(words.height + 2 * _PAD + ROLL, 150)
    outline = paper.ragged(WIDTH - 48, height - ROLL, (0, 5, 0, 5), random)
    items: list[Item] = [placed(paper.sheet(outline, [], inks), (24, ROLL / 2))]
    items += [
        placed(paper.roll(WIDTH, inks), (WIDTH / 2, y)) for y in (ROLL / 2, height - ROLL / 2)
    ]
    return Strip(height, [*items, words.at(_PAD, (height - words.height) / 2)])


def _torn_map(dungeon: Dungeon, handout: Handout, inks: Inks, most: float) -> list[Strip]:
    """Where it fills the sheet, it runs off the torn edges."""
    level, box = torn_level(dungeon, handout), handout.box
    if not (level and box):
        return []
    across, down = box.width + 1, box.height + 1
    scale = min((WIDTH - 2 * _TEAR) / across, most / down, _LARGEST_SQUARE)
    colours = theme("saver").for_print()
    if inks.aged:
        papers = dict.fromkeys(("paper", "floor", "chest", "hatch_backing"), inks.paper)
        papers |= {"water": _WATER}
        ground = colours.ground.but(deep_water=_WATER, **dict.fromkeys(_GROUNDS, inks.paper))
        colours = colours.but(
            **papers, wall_width=0.14, ink=inks.ink, hatch=inks.edge, secret=inks.red, ground=ground
        )
    look = replace(Look.of(dungeon, monsters=False), theme=colours, grid=False)
    items: list[Item] = [level_scene(level, box.grown(1), look, max(scale, 8))]
    if handout.cross and handout.cross.level == level.id and box.holds(at := handout.cross.at):
        items.append(placed([paper.cross(inks)], (at[0] + 0.5, at[1] + 0.5), max(1, 20 / scale)))
    x, y = box.centre
    piece = Group(items, clip=rectangle(x, y, across, down))
    depth, spare = down * scale, (WIDTH - across * scale) / 2
    middle = _INNER / 2, depth / 2 - 22
    drawn = placed([piece], (middle[0] - x * scale, middle[1] - y * scale), scale)
    if spare > 64:
        return [Strip(depth - 10, [drawn, placed(paper.compass(inks), (-4, 14))])]
    return [Strip(depth + 36, [drawn, placed(paper.compass(inks), (_INNER / 2, depth + 12), 0.8)])]
