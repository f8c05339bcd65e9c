"""A character sheet for each of the party, filled in or blank."""

import math
from collections.abc import Sequence
from dataclasses import replace

from designer.drawing.scene import Item, Path, Shape, disc, lines, placed, rectangle, rounded
from designer.drawing.tokens import Token, token_symbol
from designer.model.party import Member
from designer.printing.handouts.reminders import reminder_strip
from designer.printing.key.wording import entry_words
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.columns import GUTTER, Block, Columns, column_width
from designer.printing.layout.one_sheet import side_by_side
from designer.printing.layout.typesetting import (
    ASIDE,
    BODY,
    HEADING,
    INK,
    MUTED,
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
from designer.rulebook.handouts import Score, Section, Sheet, Track

_TITLE = "Hero Sheets"
_RULED = 19
"""From one line for handwriting to the next."""
_HINT = replace(ASIDE, size=7.5)
_BOX, _STEP, _FIVES_GAP, _TRACK_NAME = 12, 14.5, 6, 118
_MOST_BOXES = 100
"""Beyond this, a line to keep count on is of more use."""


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
        booklet.put(_particulars(booklet, member))
        booklet.put(_scores(sheet.scores, booklet.width))
        for track in sheet.tracks:
            booklet.put(_track(track, booklet.width))
        _sections(booklet, sheet, name)


def _particulars(booklet: Booklet, member: Member | None) -> Strip:
    """A portrait, and the lines that every game has."""
    items: list[Item] = [Shape(disc(24, 24, 23.5), None, MUTED, 0.6)]
    fields = {"Name": "", "Kind": "", "Player": "", "Gold": ""}
    if member:
        entry = booklet.catalogue.entry_called(member.role, member.entry)
        token = Token.of(entry, booklet.look.pictures, member).as_of_its_kind()
        items = [placed(token_symbol(token, booklet.look.theme), (24, 24), 52)]
        fields = {
            "Player": "",
            "Party": booklet.party.name,
            "Gold": f"{member.gold:,}" * bool(member.gold),
        }
    step = (booklet.width - 48) / len(fields)
    for index, (label, value) in enumerate(fields.items()):
        x, style = 62 + index * step, Style(11, 13)
        items += [
            squeezed(value, x, 27, step - 16, style),
            rule(x, x + step - 14, 32, colour=MUTED),
            capitals(label, x, 42),
        ]
    return Strip(58, items)


def _scores(scores: Sequence[Score], width: float) -> Strip:
    across = math.ceil(len(scores) / math.ceil(len(scores) / 6)) if scores else 1
    step, rows = (width + 6) / across, []
    for start in range(0, len(scores), across):
        items: list[Item] = []
        for index, (name, value, hint) in enumerate(scores[start : start + across]):
            x, room = (index + 0.5) * step - 3, step - 12
            items += [
                Shape(rounded(x, 26, step - 6.8, 52, 5), None, INK, 0.8),
                _squeezed(name, x, 13, room, Style(9, 11, "bold")),
                _squeezed(str(value), x, 35, room, Style(19, 22, "bold")),
                _squeezed(hint, x, 47, room, _HINT),
            ]
        rows.append(Strip(58, items))
    return stacked([*rows, Strip(4)])


def _squeezed(text: str, x: float, baseline: float, width: float, style: Style) -> Item:
    size = style.size * min(1, width / max(1, style.width(text)))
    return write(text, x, baseline, replace(style, size=size), 0.5)


def _track(track: Track, width: float) -> Strip:
    name = squeezed(track.name, 0, 11, _TRACK_NAME - 6, Style(10, 12, "bold"))
    items: list[Item] = [name, write(track.hint, 0, 21, _HINT)]
    room, height = width - _TRACK_NAME, 27.0
    if track.boxes > _MOST_BOXES:
        tally = write(f"{track.boxes:,}, less:", _TRACK_NAME, 16, BODY)
        return Strip(height, [*items, tally, rule(_TRACK_NAME + 50, width, 18, colour=MUTED)])
    if track.labels:
        step, height = room / track.boxes, 42
        places = [(_TRACK_NAME + (n + 0.5) * step, 10.0) for n in range(track.boxes)]
        for (x, _), label in zip(places, track.labels, strict=True):
            for row, words in enumerate(label.splitlines()):
                items.append(_squeezed(words, x, 26 + 9 * row, step - 2, Style(7.5, 9)))
    else:
        each = 5 * int((room + _FIVES_GAP) / (5 * _STEP + _FIVES_GAP))
        cells = [divmod(n, each) for n in range(track.boxes)]
        places = [
            (_TRACK_NAME + _BOX / 2 + n * _STEP + n // 5 * _FIVES_GAP, 12.0 + row * 16)
            for row, n in cells
        ]
        height += 16 * (max(track.boxes - 1, 0) // each)
    boxes = Path([rectangle(x, y, _BOX, _BOX).contours[0] for x, y in places])
    done = [places[n] for n in track.ticked[: len(places)] if n < len(places)]
    ticks = lines([(x - 3.5, y), (x - 1, y + 3.5), (x + 4, y - 4)] for x, y in done)
    return Strip(
        height, [*items, Shape(boxes, None, INK, 0.7), Shape(ticks, None, INK, 1, "round")]
    )


def _sections(booklet: Booklet, sheet: Sheet, name: str) -> None:
    """In two columns, with whatever room is left ruled for handwriting."""
    width, foot = column_width(booklet, 2), reminder_strip(booklet)
    panels = [_panel(section, width) for section in (*sheet.sections, Section("Notes"))]
    depth = booklet.free - foot.height - 4

    def tallest(cut: int) -> float:
        sides = panels[:cut], panels[cut:]
        return max(sum(height_of(panel) + _RULED for panel in side) for side in sides)

    cut = min(range(1, len(panels) + 1), key=tallest)
    if tallest(cut) <= depth:
        sides = panels[:cut], panels[cut:]
        booklet.put(side_by_side([_ruled(side, width, depth) for side in sides], width + GUTTER))
    else:
        head = booklet.running_head(name, "Hero sheet, continued")
        blocks = [Block(panel, loose=True) for panel in panels[:-1]]
        Columns(booklet, 2, head, foot=foot.height).pour(blocks)
    booklet.y = booklet.bottom - foot.height
    booklet.put(foot)


def _panel(section: Section, width: float) -> list[Strip]:
    head = [Strip(8), *paragraph(section.title, width, HEADING)]
    strips = [stacked([*head, Strip(3, [rule(0, width, 1, 0.8, INK)])], clings=True)]
    for name, text in section.lines:
        if name or text:
            strips += [Strip(2.5), *paragraph(entry_words(name, text), width, BODY)]
    return strips


def _ruled(panels: Sequence[list[Strip]], width: float, depth: float) -> list[Strip]:
    spare = int((depth - sum(map(height_of, panels))) / _RULED)
    strips: list[Strip] = []
    for index, panel in enumerate(panels):
        count = (spare + index) // len(panels)
        strips += [*panel, *[Strip(_RULED, [rule(0, width, _RULED - 1)])] * count]
    return strips
