"""The monster roster: a stat block for each kind, and boxes to tick for each figure."""

from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import zip_longest

from designer.drawing.direction import isolated
from designer.drawing.scene import Item, Shape, lines, placed, rectangle
from designer.drawing.tokens import token_symbol
from designer.model.level import Level
from designer.model.markup import literal
from designer.model.things import Monster
from designer.printing.handouts.reminders import reminder_strip
from designer.printing.key.crowds import expected, figure_names
from designer.printing.key.figures import attitude_words, habit_words, want_words
from designer.printing.key.survey import Exit
from designer.printing.key.treasury import treasure_block
from designer.printing.key.wanderers import wanderers
from designer.printing.key.wording import (
    gold_and_chance,
    gold_words,
    number_ranges,
    special_rule_words,
    spell_deck,
    spell_name,
    trait_words,
)
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.columns import GUTTER, Block, Columns, column_width
from designer.printing.layout.tick_lines import LINE, Figure, column_titles, figure_lines
from designer.printing.layout.typesetting import (
    ASIDE,
    FAINT,
    HEADING,
    INK,
    MUTED,
    SMALL,
    Span,
    Strip,
    Style,
    bold,
    height_of,
    paragraph,
    prose,
    rule,
    squeezed,
    stacked,
    write,
)
from designer.rulebook.rulebook import Summary
from designer.text import counted, plural, sentence

_TITLE = "Monster Roster"
_TEXT = 42
"""Where a stat block starts, to the right of its token."""

_BESIDE = 14
"""A kind that needs more lines than this has them below its stats, two abreast."""
_LEAST_END = 220
"""Points of the last page that are filled, so that it does not look like an afterthought."""
_AIR, _LEAST_AIR = 8.0, 3.5
"""Above and below each kind."""


def lay_out_roster(booklet: Booklet) -> None:
    kinds = figures_by_kind(booklet)
    treasure = treasure_block(booklet)
    running = booklet.running_head(booklet.dungeon.shown_title, _TITLE)
    if not kinds:
        _without_monsters(booklet, running, treasure)
        return
    titles, reminders = column_titles(booklet), reminder_strip(booklet)
    counts = Counter[str]()
    for _, monster in booklet.dungeon.all(Monster):
        counts["character" if monster.is_character else "monster"] += expected(booklet, monster)
    label = ", ".join(counted(counts[who], who) for who in ("monster", "character") if counts[who])
    ticks = "Tick the boxes as harm is taken" if booklet.rules.harm_name else ""
    booklet.new_page(stacked([booklet.masthead(_TITLE, label, ticks), titles]))
    booklet.bookmark(_TITLE)
    spare = booklet.free - reminders.height - sum(block.height for block in treasure)
    first, blocks = len(booklet.pages) - 1, _kinds_within(booklet, kinds, spare)
    head = stacked([running, titles])
    columns = Columns(
        booklet, 1, head, foot=reminders.height, bookmark_depth=1, least_end=_LEAST_END
    )
    columns.pour([*blocks, *(replace(block, head=running) for block in treasure)])
    for page in booklet.pages[first:]:
        page.items.append(reminders.at(booklet.left, booklet.bottom - reminders.height))
    booklet.y = booklet.bottom


def _without_monsters(booklet: Booklet, running: Strip, treasure: list[Block]) -> None:
    """Saying so is not worth a page, unless nothing else is printed."""
    note = paragraph("No monsters have been placed.", booklet.width, ASIDE)
    if booklet.pages:
        head = paragraph(_TITLE, booklet.width, HEADING)
        strips, opening = [*head, *note], Strip(22, [rule(0, booklet.width, 12, 0.6, INK)])
        if not treasure and opening.height + height_of(strips) > booklet.free:
            return
    else:
        booklet.new_page(booklet.masthead(_TITLE, "", booklet.dungeon.shown_title))
        strips, opening = note, None
    Columns(booklet, 1, running, bookmark_depth=1).pour([Block(strips), *treasure], opening, _TITLE)


def figures_by_kind(booklet: Booklet) -> list[list[Figure]]:
    """In the order that the key meets them. One with a name, or other stats, is its own kind."""
    catalogue = booklet.catalogue
    kinds: dict[object, list[Figure]] = {}
    figures = [
        Figure(level, monster, *name, nth)
        for level, monster in sorted(booklet.dungeon.all(Monster), key=partial(_order, booklet))
        for nth, name in enumerate(figure_names(booklet, monster))
    ]
    for row, monster in wanderers(booklet):
        figures += [Figure(None, monster, "Wandering", "", nth) for nth in range(row.most)]
    for figure in figures:
        monster = figure.monster
        entry, summary = catalogue.entry(monster, "monster"), catalogue.summary(monster, "monster")
        key = entry.id, monster.name.strip(), summary, monster.size, monster.picture, monster.figure
        kinds.setdefault((key, monster.special_rule.strip(), monster.is_character), []).append(
            figure
        )
    return list(kinds.values())


def _order(booklet: Booklet, found: tuple[Level, Monster]) -> tuple[int, float, int]:
    level, monster = found
    home = booklet.survey(level).home(monster)
    room = home.room if isinstance(home, Exit) else home
    level_index = booklet.dungeon.level_number(level.id)
    return level_index, room.number if room else float("inf"), monster.number


def _kinds_within(booklet: Booklet, kinds: list[list[Figure]], depth: float) -> list[Block]:
    """They close ranks if that is all it takes to save a second page."""
    blocks = [_kind(booklet, figures, _AIR) for figures in kinds]
    air = _AIR - (sum(block.height for block in blocks) + 1 - depth) / (2 * len(kinds))
    if _LEAST_AIR <= air < _AIR:
        return [_kind(booklet, figures, air) for figures in kinds]
    return blocks


def _kind(booklet: Booklet, figures: list[Figure], air: float) -> Block:
    monster, catalogue = figures[0].monster, booklet.catalogue
    entry, summary = catalogue.entry(monster, "monster"), catalogue.summary(monster, "monster")
    name, half = monster.name.strip() or entry.name, column_width(booklet, 2)
    left = _stat_block(booklet, figures, name, half + 8)
    about = _remarks(booklet, figures, half + 8)
    rows = [figure_lines(booklet, figure, summary, half) for figure in figures]
    below: list[Strip] = []
    if len(about) > _BESIDE:
        about, below = [], [*_remarks(booklet, figures, booklet.width), Strip(6)]
    if sum(map(len, rows)) > _BESIDE:
        for one, other in zip_longest(rows[::2], rows[1::2], fillvalue=list[Strip]()):
            for a, b in zip_longest(one, other, fillvalue=Strip(0)):
                below.append(Strip(LINE, [a.at(0, 0), b.at(half + GUTTER, 0)]))
        rows = []
    stats, beside = stacked([*left, *about]), stacked(line for row in rows for line in row)
    top = Strip(
        max(stats.height, beside.height) + air + 4 * bool(below),
        [stats.at(0, air), beside.at(half + GUTTER, air)],
        clings=True,
    )
    if below:
        below[-1] = replace(below[-1], clings=True)
    resumed = squeezed(f"{isolated(name)}, continued", 0, 13, booklet.width, ASIDE)
    return Block(
        [top, *below, Strip(air, [rule(0, booklet.width, air)])],
        Strip(20, [resumed], clings=True),
        name,
    )


def _remarks(booklet: Booklet, figures: list[Figure], width: float) -> list[Strip]:
    monster = figures[0].monster
    # What is true of its kind may not be true of somebody with a name.
    about = "" if monster.name.strip() else booklet.catalogue.entry(monster, "monster").about
    special = special_rule_words(monster)[1:]
    strips = paragraph(special, width, SMALL, _TEXT) if special else []
    habits = map(literal, _habits(booklet, figures))
    return strips + prose("\n".join((*habits, literal(about))), width, ASIDE, _TEXT)


def _habits(booklet: Booklet, figures: list[Figure]) -> list[str]:
    """Who talks, sleeps, lurks or roams, and whose number depends on the party."""
    tokens = {figure.monster.id: figure.monster for figure in figures if figure.level}
    habits: dict[str, list[Monster]] = {}
    for monster in tokens.values():
        own = attitude_words(booklet, monster), *habit_words(booklet, monster), want_words(monster)
        for habit in filter(None, own):
            habits.setdefault(habit, []).append(monster)
    said: dict[str, list[str]] = {}
    for habit, some in habits.items():
        kind = booklet.catalogue.entry(some[0], "monster").name
        numbers = number_ranges(monster.number for monster in some if monster.number)
        who = f"{plural(kind) if some[1:] else kind}\xa0{numbers}: "
        said.setdefault(who * (bool(numbers) and len(some) < len(tokens)), []).append(habit)
    lines = ((who, " ".join(map(sentence, own))) for who, own in said.items())
    return [who + (words[0].lower() + words[1:] if who else words) for who, words in lines]


def _stat_block(booklet: Booklet, figures: list[Figure], name: str, width: float) -> list[Strip]:
    monster, catalogue, look = figures[0].monster, booklet.catalogue, booklet.look
    entry, summary = catalogue.entry(monster, "monster"), catalogue.summary(monster, "monster")
    remarks = [entry.name] if monster.name.strip() else []
    if summary != booklet.rules.summary(catalogue.entry_stats(entry)):
        remarks.append("altered")
    if entry.ours:
        remarks.append("Overfiend’s own, not in the rulebook")
    elif ours := catalogue.our_stats(entry):
        remarks.append(f"Overfiend’s choice of {' and '.join(ours)}")
    if monster.size != (1, 1):
        remarks.append("{}×{}".format(*monster.size))
    purses = {gold_and_chance(catalogue, figure.monster)[0] for figure in figures}
    gold = gold_words(*purses) + " each" * (len(figures) > 1) if len(purses) == all(purses) else ""
    across = width - ASIDE.width(gold) - 8
    title, remark = paragraph(name, across, HEADING, _TEXT), ", ".join(remarks)
    token = token_symbol(look.token(monster).as_of_its_kind(), look.theme)
    marks: list[Item] = [placed(token, (16.5, 17), 35), write(gold, width, 11.8, ASIDE, align=1)]
    end = _TEXT + HEADING.width(name) + 6
    if end + ASIDE.width(remark) <= across:
        marks.append(write(remark, end, 11.8, ASIDE))
    elif remark:
        title += paragraph(remark, width, ASIDE, _TEXT)
    strips = [Strip(0, marks), *title, Strip(3), _stat_table(summary, width), Strip(3)]
    words: list[str | Span] = [f"{sentence(summary.gear)} "] if summary.gear else []
    for trait in dict.fromkeys(summary.traits):
        words += [bold(f"{trait.name}: "), f"{trait_words(catalogue, trait)}. "]
    count, deck = spell_deck(catalogue, monster)
    words += [f"It draws {counted(count, 'spell')} at random from these. "] * bool(deck)
    for spell in deck:
        words += [bold(f"{spell_name(spell)}: "), f"{trait_words(catalogue, spell)}. "]
    return strips + (paragraph(words, width, SMALL, _TEXT) if words else [])


def _stat_table(summary: Summary, right: float) -> Strip:
    """Six to a row at most, for games with more numbers."""
    rows = []
    for start in range(0, len(summary.stats), 6):
        stats = summary.stats[start : start + 6]
        cell, label = (right - _TEXT) / len(stats), Style(7.2, 9, colour=MUTED)
        bars = ([(_TEXT + n * cell, 0.0), (_TEXT + n * cell, 27.0)] for n in range(1, len(stats)))
        items: list[Item] = [
            Shape(lines(bars), None, FAINT, 0.4),
            Shape(rectangle((_TEXT + right) / 2, 13.5, right - _TEXT, 27), None, MUTED, 0.5),
        ]
        for index, stat in enumerate(stats):
            x, value = _TEXT + (index + 0.5) * cell, Style(11, 13, "bold")
            name = stat.name if label.width(stat.name) <= cell - 3 else stat.short
            value = replace(value, size=11 * min(1, (cell - 4) / max(1, value.width(stat.value))))
            items += [write(name, x, 9.5, label, 0.5), write(stat.value, x, 22.3, value, 0.5)]
        rows.append(Strip(27, items))
    return stacked(rows)
