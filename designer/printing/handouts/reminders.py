"""The few rules that go at the foot of a roster or a hero's sheet."""

from designer.drawing.scene import Item
from designer.printing.key.wording import house_rule_words
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.columns import GUTTER, column_width
from designer.printing.layout.typesetting import (
    INK,
    SMALL,
    Strip,
    bold,
    capitals,
    height_of,
    paragraph,
    rule,
    stacked,
)

_MOST_LINES = 5


def reminder_strip(booklet: Booklet) -> Strip:
    reminders = booklet.handouts.reminders()
    if not reminders:
        return Strip(0)
    width = column_width(booklet, len(reminders))
    texts = [paragraph(meaning, width, SMALL) for _, meaning in reminders]
    items: list[Item] = [rule(0, booklet.width, 6, 0.6, INK)]
    for index, ((name, _), text) in enumerate(zip(reminders, texts, strict=True)):
        x = index * (width + GUTTER)
        items += [capitals(name, x, 19), stacked(text).at(x, 22)]
    return stacked([Strip(22 + max(map(height_of, texts)), items), *_house_rules(booklet)])


def _house_rules(booklet: Booklet) -> list[Strip]:
    """They may undo a reminder. So many that they would crowd the page are pointed to."""
    dungeon, opening = booklet.dungeon, bold("House rules, which come first. ")
    if not dungeon.house_rules:
        return []
    spelt_out = " ".join(house_rule_words(booklet.catalogue, dungeon))
    lines = paragraph([opening, spelt_out], booklet.width, SMALL)
    if len(lines) > _MOST_LINES:
        where = f"The key and Rules at a Glance list all {len(dungeon.house_rules):,}."
        lines = paragraph([opening, where], booklet.width, SMALL)
    return [Strip(3), *lines]
