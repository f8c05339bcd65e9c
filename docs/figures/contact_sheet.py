"""Draws figures, parts or pictures on one sheet, to be looked over. Run it with `--help`."""

import argparse
from collections.abc import Callable
from functools import partial

from designer.content.figures.kinds import kinds, recipe_for
from designer.content.figures.pictures import illustrations
from designer.content.figures.pieces import pieces
from designer.content.library import built_in
from designer.drawing import qt_painter
from designer.drawing.figures.appearance import recipe_of
from designer.drawing.figures.inking import Art
from designer.drawing.figures.pictures import illustration
from designer.drawing.figures.render import full_length, portrait
from designer.drawing.scene import Group, Item, Shape, Text, disc, placed
from designer.model.grid import Box
from designer.model.recipe import SLOTS, Recipe

INK = "#231F20"


def subjects(args: argparse.Namespace) -> list[tuple[str, Recipe | str]]:
    """Each caption, with a recipe or the name of an item or spell."""
    if args.pictures and args.game:
        return [(entry.name, entry.name) for entry in built_in(args.game).of("item")]
    if args.pictures:
        return [(key, key) for key in args.names or illustrations()]
    if args.game:
        return [(entry.name, recipe_of(entry)) for entry in built_in(args.game) if entry.is_figure]
    if args.slot:
        model = Recipe(clothes="tunic", face="smile")
        return [(key, model.but(**{args.slot: key})) for key in args.names or pieces(args.slot)]
    names = args.names or [key for key, kind in kinds().items() if kind.figure]
    return [(name, recipe_for(name, hero=args.heroes)) for name in names]


def cell(subject: Recipe | str, views: list[str], side: int) -> list[Item]:
    """Its views in a row, in pixels, with its small forms beneath."""
    items: list[Item] = []
    draw: Callable[..., Art]
    for n, view in enumerate(views):
        if isinstance(subject, str):
            draw = partial(illustration, subject)
        else:
            draw = partial(full_length, subject, back=view == "back")
        art = draw(line_art=view == "line")
        height = side * 0.95 * min(1, art.height / (100 if isinstance(subject, str) else 125))
        items.append(art.fitted(((n + 0.5) * side, side - height / 2), side * 0.96, height))
    for x, pixels in ((28, 48), (68, 24)):
        ring = disc(0, 0, 0.5)
        if isinstance(subject, str):
            small: list[Item] = [illustration(subject).fitted((0, 0), 1, 1)]
        else:
            face = Group([portrait(subject)], clip=ring)
            small = [Shape(ring, "#F3EEE2"), face, Shape(ring, None, INK, 0.05)]
        items.append(placed(small, (x, side + 28), pixels))
    return items


def save(shown: list[tuple[str, Recipe | str]], views: list[str], side: int, file: str) -> None:
    width, height = side * len(views), side + 76
    across = max(1, 1600 // width)
    items: list[Item] = []
    for n, (caption, subject) in enumerate(shown):
        label = Text(caption, (width / 2, side + 63), 15, INK, "bold")
        at = n % across * width, n // across * height
        items.append(placed([*cell(subject, views, side), label], at))
    qt_painter.load_serif()
    area = Box(0, 0, min(across, len(shown)) * width, -(-len(shown) // across) * height)
    qt_painter.render(items, area, 1, "#FFFFFF").save(file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", help="the PNG to write")
    parser.add_argument("names", nargs="*", help="any names; with none, every kind of figure")
    parser.add_argument("--game", help="the figures of one library instead")
    parser.add_argument("--slot", choices=SLOTS, help="the parts for one slot instead")
    parser.add_argument("--pictures", action="store_true", help="items and spells instead")
    parser.add_argument("--heroes", action="store_true", help="take the names as heroes'")
    parser.add_argument("--views", default="colour", help="any of colour,back,line")
    parser.add_argument("--size", type=int, default=200, help="pixels for each view")
    parser.add_argument("--no-captions", action="store_true", help="number them instead")
    args = parser.parse_intermixed_args()
    shown = subjects(args)
    if args.no_captions:
        shown = [(str(n), subject) for n, (_, subject) in enumerate(shown, 1)]
    save(shown, args.views.split(","), args.size, args.file)


if __name__ == "__main__":
    main()
