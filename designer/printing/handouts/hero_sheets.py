"""A character sheet for each of the party, filled in or blank."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from designer.drawing.figures.appearance import appearance
from designer.drawing.figures.pictures import illustration, item_picture
from designer.drawing.scene import Item, Shape, placed, rounded
from designer.model.party import Member
from designer.printing.handouts.harm_tracks import HINT, track_strip
from designer.printing.handouts.likeness import likeness, natural_size, warn_if_plain
from designer.printing.handouts.reminders import reminder_strip
from designer.printing.key.wording import entry_words
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.columns import GUTTER, Block, Columns, column_width
from designer.printing.layout.one_sheet import side_by_side
from designer.printing.layout.typesetting import (
    BODY,
    FAINT,
    HEADING,
    INK,
    MUTED,
    SMALL,
    Strip,
    Style,
    capitals,
    height_of,
    paragraph,
    rule,
    squeezed,
    stacked,
    write,
)
from designer.rulebook.handouts import Score, Section, Sheet

_TITLE = "Hero Sheets"
_RULED = 19
"""From one line for handwriting to the next."""
_FRAME, _FRAME_GAP = (136, 168), 12
_FIELDS = 40
_TINT = "#E9F1FA"
_TYPE = (Style(11, 14), BODY, SMALL)
"""The largest that keeps a sheet to one page is used."""
_SLOT, _SLOT_PICTURE = 46, 28
"""The depth of a row of empty slots, and the side of the picture in a full one."""
_MOST_ROWS = 4


def lay_out_heroes(booklet: Booklet) -> None:
    handouts = booklet.handouts
    members: list[Member | None] = [*booklet.party.members]
    if booklet.settings.blank_heroes:
        members = [None for member in booklet.party.members if member.role == "hero"]
    for index, member in enumerate(members):
        sheet = handouts.sheet(member)
        name = member.name if member else "Hero Sheet"
        booklet.new_page(booklet.masthead(name, booklet.rules.name, sheet.kind))
        if not index:
            booklet.bookmark(_TITLE)
        if member:
            booklet.bookmark(name, 1)
        left = _FRAME[0] + _FRAME_GAP
        width = booklet.width - left
        beside = stacked([_particulars(booklet, member, width), _scores(sheet.scores, width)])
        booklet.put(Strip(_FRAME[1] + 8, [*_portrait(booklet, member), beside.at(left, 0)]))
        for track in sheet.tracks:
            booklet.put(track_strip(track, booklet.width, line_art=booklet.settings.ink_saver))
        _sections(booklet, sheet, name)


def _portrait(booklet: Booklet, member: Member | None) -> list[Item]:
    """Or an empty frame to draw in."""
    (width, height), saving = _FRAME, booklet.settings.ink_saver
    frame = rounded(width / 2, height / 2, width - 1.2, height - 1.2, 9)
    if not member:
        words = write("Draw your hero here", width / 2, height - 8, HINT, 0.5)
        return [Shape(frame, None, INK, 1.2), words]
    entry = booklet.catalogue.entry_called(member.role, member.entry)
    looks = appearance(entry, booklet.look.pictures, member)
    warn_if_plain(booklet, member.name, looks)
    wide, tall = natural_size(looks)
    scale = min((width - 14) / wide, (height - 16) / tall)
    figure = likeness(looks, scale, booklet.look.theme.hero, line_art=saving)
    return [
        Shape(frame, None if saving or looks.picture else _TINT, INK, 1.2),
        placed([figure], (width / 2, (height + tall * scale) / 2)),
    ]


def _particulars(booklet: Booklet, member: Member | None, width: float) -> Strip:
    """The lines that every game has."""
    fields = {"Name": "", "Kind": "", "Player": "", "Gold": ""}
    if member:
        gold = f"{member.gold:,}" * bool(member.gold)
        fields = {"Player": member.player, "Party": booklet.party.name, "Gold": gold}
    step, items = (width + 10) / len(fields), list[Item]()
    for index, (label, value) in enumerate(fields.items()):
        x = index * step
        items += [
            squeezed(value, x, 16, step - 12, Style(11, 13)),
            rule(x, x + step - 10, 21, colour=MUTED),
            capitals(label, x, 31),
        ]
    return Strip(_FIELDS, items)


def _scores(scores: Sequence[Score], width: float) -> Strip:
    """They fill the room beside the portrait."""
    count = max(2, math.ceil(len(scores) / 4))
    across, depth = max(1, math.ceil(len(scores) / count)), (_FRAME[1] - _FIELDS + 4) / count
    rows, number = [], Style(min(22, depth * 0.36), 22, "bold")
    for start in range(0, len(scores), across):
        row, items = scores[start : start + across], list[Item]()
        step = (width + 4) / len(row)
        for index, (name, value, hint) in enumerate(row):
            x, room, middle = (index + 0.5) * step - 2, step - 10, depth / 2 - 2
            items += [
                Shape(rounded(x, middle, step - 4.8, depth - 4.8, 5), None, INK, 0.8),
                _squeezed(name, x, depth * 0.23, room, Style(9, 11, "bold")),
                _squeezed(str(value), x, middle + number.size * 0.38, room, number),
                _squeezed(hint, x, depth * 0.92 - 4.5, room, HINT),
            ]
        rows.append(Strip(depth, items))
    return stacked(rows)


def _squeezed(text: str, x: float, baseline: float, width: float, style: Style) -> Item:
    size = style.size * min(1, width / max(1, style.width(text)))
    return write(text, x, baseline, replace(style, size=size), 0.5)


def _sections(booklet: Booklet, sheet: Sheet, name: str) -> None:
    """In two columns. Whatever room is left has empty slots, and lines for handwriting."""
    width, foot = column_width(booklet, 2), reminder_strip(booklet)
    depth, sections = booklet.free - foot.height - 4, list(sheet.sections)
    for style in _TYPE:
        panels = [_panel(booklet, section, width, style) for section in sections]
        cut = min(range(1, len(panels) + 1), key=partial(_tallest, panels))
        if _tallest(panels, cut) <= depth:
            both = list(zip(sections, panels, strict=True))
            sides = [
                _filled(both[:cut], width, depth, "Notes"),
                _filled(both[cut:], width, depth, "Clues"),
            ]
            booklet.put(side_by_side(sides, width + GUTTER))
            break
    else:
        head = booklet.running_head(name, "Hero sheet, continued")
        blocks = [Block(panel, loose=True) for panel in panels]
        Columns(booklet, 2, head, foot=foot.height).pour(blocks)
    booklet.y = booklet.bottom - foot.height
    booklet.put(foot)


def _tallest(panels: Sequence[list[Strip]], cut: int) -> float:
    return max(sum(map(height_of, side)) for side in (panels[:cut], panels[cut:]))


def _panel(booklet: Booklet, section: Section, width: float, style: Style) -> list[Strip]:
    strips = [_heading(section.title, width)]
    for name, text in (line for line in section.lines if any(line)):
        if section.gear and name:
            strips += _full_slot(booklet, name, text, width, style)
        else:
            strips += [Strip(3.5), *paragraph(entry_words(name, text), width, style)]
    if section.spare_slots:
        return [*strips, _empty_slots(width)]
    return strips if strips[1:] else [*strips, _writing_line(width)]


def _heading(title: str, width: float) -> Strip:
    words = paragraph(title, width, HEADING)
    return stacked([Strip(8), *words, Strip(3, [rule(0, width, 1, 0.8, INK)])], clings=True)


def _full_slot(booklet: Booklet, name: str, text: str, width: float, style: Style) -> list[Strip]:
    """One with more to say than a slot holds runs on below it."""
    side, saving = _SLOT_PICTURE * style.size / _TYPE[0].size, booklet.settings.ink_saver
    small = replace(style, size=min(style.size, BODY.size), leading=min(style.leading, 11.5))
    words = paragraph(entry_words(name, text), width - 4, small, side + 9)
    held, rest = stacked(words[:5]), words[5:]
    height, kind = max(side + 4, held.height + 5), name.partition(" ×")[0]
    entry = next((e for e in booklet.catalogue.library.of("item") if e.name == kind), None)
    picture = (
        item_picture(entry, booklet.look.pictures, INK, line_art=saving)
        if entry
        else illustration(kind, line_art=saving).fitted((0, 0), 1, 1)
    )
    items: list[Item] = [
        Shape(rounded(width / 2, height / 2 + 3, width - 0.6, height, 5), None, FAINT, 0.7),
        placed([picture], (side / 2 + 4, height / 2 + 3), side - 1),
        held.at(0, (height - held.height) / 2 + 2.5),
    ]
    return [Strip(height + 3, items), *rest]


def _empty_slots(width: float) -> Strip:
    step = (width + 4) / 3
    slots = (
        rounded((n + 0.5) * step - 2, _SLOT / 2 + 2, step - 4.6, _SLOT - 4, 5) for n in range(3)
    )
    return Strip(_SLOT, [Shape(slot, None, MUTED, 0.6, dash=(3, 2)) for slot in slots])


def _writing_line(width: float) -> Strip:
    return Strip(_RULED, [rule(0, width, _RULED - 1)])


def _filled(
    side: Sequence[tuple[Section, list[Strip]]], width: float, depth: float, last: str
) -> list[Strip]:
    """A column, with more room in its open sections, and then lines under a `last` heading."""
    spare, strips = depth - sum(height_of(panel) for _, panel in side), []
    open_ones = sum(section.spare_slots or not section.lines for section, _ in side)
    for section, panel in side:
        strips += panel
        if section.spare_slots or not section.lines:
            more = _empty_slots(width) if section.spare_slots else _writing_line(width)
            count = min(int(spare / open_ones / more.height), _MOST_ROWS - 1)
            strips += [more] * count
            spare, open_ones = spare - count * more.height, open_ones - 1
    notes = _heading(last, width)
    if (count := int((spare - notes.height) / _RULED)) > 1:
        strips += [notes, *[_writing_line(width)] * count]
    return strips
