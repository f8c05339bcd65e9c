"""The classic one-page dungeon: a level's map and all its key on a single side."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from designer.drawing.direction import isolated
from designer.drawing.level_scene import map_area
from designer.drawing.scene import placed
from designer.model.level import Level
from designer.model.things import Monster, Room
from designer.printing.key.contents import brief_words
from designer.printing.key.figures import monster_facts
from designer.printing.key.goals import goal_lines
from designer.printing.key.room_key import passage_words, position_words
from designer.printing.key.wanderers import wanderer_words
from designer.printing.key.wording import number_ranges
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.one_sheet import Filled, even_fill, fill, side_by_side
from designer.printing.layout.typesetting import (
    INK,
    Span,
    Strip,
    Style,
    bold,
    height_of,
    inline,
    italic,
    marked,
    paragraph,
    rule,
    stacked,
)
from designer.printing.maps.map_picture import READABLE
from designer.printing.maps.room_numbers import number_sign, number_width
from designer.printing.maps.small_map import DETAILED, SmallMap
from designer.text import listed, sentence

_COLUMNS, _GUTTER = 3, 13
_SIZES = (9.5, 9, 8.5, 8, 7.5, 7)
_LEAST_SHARE, _SHARE_OF_A_BIG_MAP = 0.3, 0.5
"""Of the page, for the map: when all the text can be kept, and when it cannot."""
_AMPLE = 12
"""Points a square, beyond which a bigger map is not worth smaller type."""
_NOTICE = Style(8.5, 11, "bold")
_MOST_LETTERS = 16_000
"""More than the page holds in its smallest type, so a longer text need not be set to be sure."""


class _Entry(NamedTuple):
    title: str
    words: Sequence[str | Span]
    aloud: str = ""
    number: int = 0
    """A room's."""


def lay_out_one_page(booklet: Booklet) -> None:
    for level in booklet.levels:
        _page(booklet, level)


def _page(booklet: Booklet, level: Level) -> None:
    dungeon = booklet.dungeon
    title = dungeon.level_title(level.id) if len(dungeon.levels) > 1 else ""
    note = booklet.byline(level)
    label = booklet.level_label(level, "One page") if title else "A one-page dungeon"
    booklet.new_page(booklet.masthead(dungeon.shown_title, label, note))
    booklet.bookmark(f"{title} on one page" if title else "One-page dungeon")
    entries, width = _entries(booklet, level), (booklet.width + _GUTTER) / _COLUMNS - _GUTTER
    plan = SmallMap(booklet, level)
    notice = _notice(booklet, "The read-aloud text does not fit on this page, and is left out.")
    lost, foot = "", 0.0
    if not (columns := _fitted(booklet, plan, entries, width, booklet.free)):
        lost, foot = "its read-aloud text", notice.height
        silent = [entry._replace(aloud="") for entry in entries]
        columns = _fitted(booklet, plan, silent, width, booklet.free - foot)
        if not columns:
            foot = 8 + 3 * _NOTICE.leading
            depth = booklet.free * (1 - _SHARE_OF_A_BIG_MAP) - foot
            columns, out = _as_much_as_fits(booklet, silent, width, depth)
            # With an endless note gone, the rest may well fit in larger type.
            gone = {id(entry) for entry in out}
            rest = [entry for entry in silent if id(entry) not in gone]
            columns = _fitted(booklet, plan, rest, width, booklet.free - foot) or columns
            lost = _lost(out, any(entry.aloud.strip() for entry in entries))
            notice = _notice(booklet, f"The text does not fit on one page. Left out: {lost}.")
    band = booklet.free - foot - max(map(height_of, columns))
    booklet.put(plan.drawn(band))
    booklet.put(side_by_side(columns, width + _GUTTER))
    subject = title or "The dungeon"
    if lost:
        booklet.y = booklet.bottom - notice.height
        booklet.put(notice)
        booklet.warn(f"{subject} does not fit on one page. Left out: {lost}.")
    if plan.scale(band) < READABLE / 2:
        area = map_area(level)
        size_words = f"{area.width} by {area.height} squares"
        booklet.warn(f"{subject} is {size_words}, so its one-page map is hard to read.")
    booklet.y = booklet.bottom


def _notice(booklet: Booklet, words: str) -> Strip:
    lines = paragraph(f"{words} The room key has it all.", booklet.width, _NOTICE)
    return stacked([Strip(8, [rule(0, booklet.width, 5, 0.6, INK)]), *lines])


def _fitted(
    booklet: Booklet, plan: SmallMap, entries: list[_Entry], width: float, room: float
) -> Filled | None:
    """In the type that does best by both the reader's eyes and the map."""
    fits = []
    for size in _SIZES:
        booklet.report()
        strips = _strips(booklet, entries, width, size)
        if columns := even_fill(strips, _COLUMNS, room * (1 - _LEAST_SHARE)):
            scale = plan.scale(room - max(map(height_of, columns)))
            fits.append((min(scale, _AMPLE) + 2 * (scale >= DETAILED) + 1.5 * size, columns))
    return max(fits, key=lambda fit: fit[0])[1] if fits else None


def _as_much_as_fits(
    booklet: Booklet, entries: list[_Entry], width: float, depth: float
) -> tuple[Filled, list[_Entry]]:
    """The columns, and the entries that are left out of them. None is cut short."""

    def strips(some: list[_Entry]) -> Iterator[Strip]:
        return _strips(booklet, some, width, _SIZES[-1])

    kept: list[Strip] = []
    out: list[_Entry] = []
    full = False
    for entry in entries:
        # One endless note must not cost the page every room that comes after it.
        if full or not fill(strips([entry]), _COLUMNS - 1, depth):
            out.append(entry)
        elif fill(more := [*kept, *strips([entry])], _COLUMNS, depth):
            kept = more
        else:
            full = True
            out.append(entry)
    return even_fill(kept, _COLUMNS, depth) or [[]], out


def _lost(out: list[_Entry], spoken: bool) -> str:
    lost = ["all read-aloud text"] * spoken
    if rooms := [entry.number for entry in out if entry.number]:
        numbers = number_ranges(rooms)
        named = f"room{'s' * (len(rooms) > 1)} {numbers}"
        lost.append(named if len(numbers) < 40 else f"{len(rooms):,} of the rooms")
    return listed([*lost, *(f"“{isolated(entry.title)}”" for entry in out if not entry.number)])


def _strips(booklet: Booklet, entries: list[_Entry], width: float, size: float) -> Iterator[Strip]:
    style, ring = Style(size, size * 1.22), size * 1.55
    for entry in entries:
        title = f"{sentence(entry.title)} " if entry.title else ""
        spoken = [*inline(entry.aloud, "italic"), italic(" ")] if entry.aloud.strip() else []
        # Spaces that cannot break keep room for the number on the first line alone.
        across = number_width(entry.number) * ring if entry.number else 0
        gap = "\xa0" * math.ceil(across * 1.25 / style.width("\xa0"))
        words = [gap, bold(title), *spoken, *entry.words]
        if sum(len(w if isinstance(w, str) else w.text) for w in words) > _MOST_LETTERS:
            yield Strip(math.inf, [rule(0, 0, 0)])
            continue
        lines = paragraph(words, width, style)
        if entry.number:
            sign = number_sign(entry.number, booklet.look.theme)
            lines = marked(lines, placed(sign, (across / 2 + 0.4, style.leading / 2 - 0.4), ring))
        yield from (Strip(size * 0.65, clings=True), *lines)


def _entries(booklet: Booklet, level: Level) -> list[_Entry]:
    """What every room needs comes first, so that it is the last to be left out."""
    dungeon, survey = booklet.dungeon, booklet.survey(level)
    entries = []
    if level is booklet.levels[0]:
        if dungeon.introduction.strip():
            entries.append(_Entry("Introduction", inline(dungeon.introduction)))
        entries += (_Entry(label, [words]) for label, words in goal_lines(booklet))
    if monsters := _monsters(booklet, level):
        entries.append(_Entry("Monsters", monsters))
    if roaming := wanderer_words(booklet):
        entries.append(_Entry("Wandering monsters", roaming))
    entries += [_room(booklet, level, room) for room in survey.rooms]
    strays = [
        brief_words(booklet, [thing], position_words(level, thing)) for thing in survey.strays
    ]
    if any(strays):
        entries.append(_Entry("Outside the rooms", [*chain.from_iterable(strays)]))
    if level is booklet.levels[0] and (background := inline(dungeon.background)):
        entries.append(_Entry("Background", background))
    return entries


def _monsters(booklet: Booklet, level: Level) -> list[str | Span]:
    """Each kind's numbers, once. One with numbers of its own has them in its room."""
    catalogue, kinds = booklet.catalogue, {}
    for monster in level.all(Monster):
        if not monster.profile(booklet.rules.id, "monster").overrides:
            kinds[catalogue.entry(monster, "monster").name] = monster
    return [
        words
        for name, monster in sorted(kinds.items())
        for words in (italic(isolated(name)), f"{monster_facts(catalogue, monster)} ")
    ]


def _room(booklet: Booklet, level: Level, room: Room) -> _Entry:
    survey = booklet.survey(level)
    words: list[str | Span] = [italic("A hidden room. ")] * room.hidden
    words += [*inline(room.notes), " "] if room.notes.strip() else []
    words += brief_words(booklet, survey.contents[room.id])
    for way in survey.exits[room.id]:
        # A door between two rooms is told of once, under the first.
        told = isinstance(way.beyond, Room) and way.beyond.number < room.number
        doors = [way.door] if way.door and not told else []
        words += brief_words(booklet, doors, f"To the {way.direction}")
        words += brief_words(booklet, way.things, passage_words(way))
    words = words or ["" if room.read_aloud.strip() else "Empty. "]
    words += [italic("The room is lit.")] * room.lit
    return _Entry(room.name.strip(), words, room.read_aloud, room.number)
