"""The game's rules on one page, with this dungeon's numbers and the house rules in force."""

from collections.abc import Sequence
from dataclasses import replace

from designer.printing.key.wording import changed_numbers, entry_words, house_rule_words
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.columns import GUTTER, Block, Columns, column_width
from designer.printing.layout.one_sheet import Filled, even_fill, side_by_side
from designer.printing.layout.typesetting import (
    ASIDE,
    INK,
    Strip,
    Style,
    height_of,
    paragraph,
    rule,
    stacked,
)
from designer.rulebook.handouts import OURS, Section

_TITLE = "Rules at a Glance"
_SIZES = [half / 2 for half in range(23, 13, -1)]


def lay_out_rules(booklet: Booklet) -> None:
    dungeon, rules = booklet.dungeon, booklet.rules
    sections = booklet.handouts.reference()
    in_force = [("", words) for words in house_rule_words(booklet.catalogue, dungeon)]
    if changes := changed_numbers(booklet.catalogue):
        in_force.append(("Changed numbers", changes))
    sections.append(Section("House rules in force", in_force or [("", "None.")]))
    credit, width = _credit(booklet), column_width(booklet, 2)
    booklet.new_page(booklet.masthead(_TITLE, "Reference", rules.name))
    booklet.bookmark(_TITLE)
    depth = booklet.free - credit.height
    for size in _SIZES:
        if columns := _fitted(sections, width, size, depth):
            booklet.put(side_by_side(columns, width + GUTTER))
            break
    else:
        head = booklet.running_head(rules.name, _TITLE)
        block = Block(_strips(sections, width, 9, whole=False), loose=True)
        Columns(booklet, 2, head, foot=credit.height).pour([block])
        booklet.warn("So many rules are changed that the reference runs over a page.")
    booklet.y = booklet.bottom - credit.height
    booklet.put(credit)


def _fitted(sections: Sequence[Section], width: float, size: float, depth: float) -> Filled | None:
    """No section is parted between the columns, unless that would leave them lopsided."""
    columns = even_fill(_strips(sections, width, size, whole=True), 2, depth)
    if columns and min(map(height_of, columns)) > 0.75 * max(map(height_of, columns)):
        return columns
    return even_fill(_strips(sections, width, size, whole=False), 2, depth)


def _strips(sections: Sequence[Section], width: float, size: float, *, whole: bool) -> list[Strip]:
    body, heading = Style(size, size * 1.28), Style(size * 1.28, size * 1.6, "bold")
    strips: list[Strip] = []
    for title, lines, *_ in sections:
        head = [*paragraph(title, width, heading), Strip(3, [rule(0, width, 1)])]
        section = [stacked(head, clings=True)]
        for name, text in lines:
            if text:
                gap = Strip(size * 0.3, clings=True)
                # A rule is never parted between columns, unless it is a long list of changes.
                said = paragraph(entry_words(name, text), width, body)
                section += [gap, *([stacked(said)] if len(said) < 8 else said)]
        strips += [Strip(size, clings=True), *([stacked(section)] if whole else section)]
    return strips


def _credit(booklet: Booklet) -> Strip:
    rules = booklet.rules
    words = (
        f"{rules.name} is by {rules.author}. This summary is unofficial, and in our own words. "
        f"{OURS}\xa0marks a house default: a number or a ruling that is Overfiend’s, not the "
        "author’s."
    )
    lines = paragraph(words, booklet.width, replace(ASIDE, colour=INK))
    return Strip(
        14 + height_of(lines), [rule(0, booklet.width, 9, 0.6, INK), stacked(lines).at(0, 14)]
    )
