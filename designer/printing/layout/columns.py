"""Laying out blocks of text in columns, page after page."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from designer.drawing.direction import isolated
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.typesetting import (
    ASIDE,
    HEADING,
    Strip,
    height_of,
    paragraph,
    squeezed,
    stacked,
)

GUTTER = 20
_WORTH_FILLING = 150
"""Rather than leave this many points of a column empty, a block runs on into the next."""

_SMALLEST_START, _SMALLEST_END = 50, 30
_NOTHING = Strip(0)


@dataclass(frozen=True)
class Block:
    """What belongs together, such as a room. It is never parted by a page that could hold it."""

    strips: Sequence[Strip]
    resumed: Strip = _NOTHING
    """Goes above the rest of it, wherever it has to be parted."""
    bookmark: str = ""
    loose: bool = False
    """Plain reading, which may be parted anywhere if it is long."""
    head: Strip | None = None
    """For a page that it begins, in place of the usual one."""

    @cached_property
    def height(self) -> float:
        return height_of(self.strips)


class _Set(NamedTuple):
    block: Block
    column: int
    y: float


class _Filling(NamedTuple):
    """One page: what is set, how many blocks were begun, and what is left of the last."""

    page: list[_Set]
    taken: int
    rest: Block | None = None

    def left_over(self, waiting: list[Block]) -> float:
        later = waiting[: len(waiting) - self.taken]
        return sum(block.height for block in (*later, self.rest) if block)


@dataclass(frozen=True)
class Columns:
    booklet: Booklet
    count: int
    head: Strip
    """For each new page."""
    gap: float = 0
    foot: float = 0
    """Space to keep free at the bottom of each page."""
    bookmark_depth: int = 0
    least_end: float = 0
    """A last page with less than this on it takes some from the page before. For one column."""

    @property
    def width(self) -> float:
        return column_width(self.booklet, self.count)

    def pour(self, blocks: Sequence[Block], opening: Strip | None = None, title: str = "") -> None:
        """From where the booklet has got to. `opening` divides it from what is on that page."""
        booklet, waiting = self.booklet, list(reversed(blocks))
        while waiting:
            depth = booklet.free - self.foot - (opening.height if opening else 0)
            page, taken, rest = self._fill(waiting, depth)
            if taken == len(waiting) and not rest:
                page = self._balanced(waiting, depth) or page
            elif page and self.least_end:
                page, taken, rest = self._sharing(waiting, _Filling(page, taken, rest))
            if page:
                if title:
                    booklet.bookmark(title, self.bookmark_depth - 1, booklet.y)
                if opening:
                    booklet.put(opening)
                self._draw(page)
                title = ""
            opening = None
            waiting[len(waiting) - taken :] = [rest] if rest else []
            if waiting:
                booklet.pages[-1].runs_on = bool(page)
                booklet.new_page(waiting[-1].head or self.head)

    def _draw(self, page: list[_Set]) -> None:
        booklet, top = self.booklet, self.booklet.y
        for block, column, y in page:
            x, y = booklet.left + column * (self.width + GUTTER), top + y
            if block.bookmark:
                booklet.bookmark(block.bookmark, self.bookmark_depth, y)
            for strip in block.strips:
                booklet.draw(strip.at(x, y))
                y += strip.height
            booklet.y = max(booklet.y, y)

    @property
    def _full(self) -> float:
        """The depth of a page that has nothing else on it."""
        return self.booklet.bottom - self.foot - self.booklet.margin - self.head.height

    def _sharing(self, waiting: list[Block], filling: _Filling) -> _Filling:
        if (lack := self.least_end - filling.left_over(waiting)) <= 0:
            return filling
        block, _, y = filling.page[-1]
        shorter = self._fill(waiting, y + block.height - lack)
        return shorter if shorter.page and shorter.left_over(waiting) <= self._full else filling

    def _fill(self, waiting: list[Block], depth: float) -> _Filling:
        full = self._full
        page: list[_Set] = []
        column, y = 0, 0.0
        for taken, whole in enumerate(reversed(waiting)):
            block = whole
            while block.height > depth - y:
                spare, more = depth - y, self.count - 1 - column
                # Parting costs a heading, and the lines that cling to their neighbours.
                cost = block.resumed.height + 36
                fits_here = block.height <= spare + more * (depth - cost)
                fits_a_page = block.height <= full + (self.count - 1) * (full - cost)
                loose = block.loose and block.height > _WORTH_FILLING
                if block is whole and not loose and fits_a_page:
                    next_column = more > 0 and block.height <= depth
                    if next_column and spare < _WORTH_FILLING:
                        spare = 0
                    elif not fits_here and (page or depth < full):
                        return _Filling(page, taken)
                first, rest = _parted(block, spare, forced=not y and depth >= full)
                if first:
                    page.append(_Set(first, column, y))
                block, column, y = rest, column + 1, 0
                if column == self.count:
                    return _Filling(page, taken + 1, block)
            page.append(_Set(block, column, y))
            y += block.height + self.gap
        return _Filling(page, len(waiting))

    def _balanced(self, waiting: list[Block], depth: float) -> list[_Set] | None:
        """The last page's columns as even as whole blocks allow."""
        blocks = waiting[::-1]
        least = max(sum(b.height for b in blocks) / self.count, *(b.height for b in blocks))
        while least <= depth:
            page, column, y = [], 0, 0.0
            for block in blocks:
                if y + block.height > least:
                    column, y = column + 1, 0
                page.append(_Set(block, column, y))
                y += block.height + self.gap
            if column < self.count:
                return page
            least += 4
        return None


def titled(title: str, width: float, body: list[Strip], *, loose: bool = False) -> Block:
    head = stacked([*paragraph(title, width, HEADING), Strip(2)], clings=True)
    return Block([head, *body], continued(title, width), title, loose)


def continued(title: str, width: float) -> Strip:
    return Strip(15, [squeezed(f"{isolated(title)}, continued", 0, 9, width, ASIDE)], clings=True)


def column_width(booklet: Booklet, count: int) -> float:
    return (booklet.width - GUTTER * (count - 1)) / count


def _parted(block: Block, spare: float, *, forced: bool) -> tuple[Block | None, Block]:
    """As much as fits, and the rest. An empty page is `forced` to take something."""
    cut, fitting, y = 0, 0, 0.0
    for strip in block.strips:
        y += strip.height
        if y > spare:
            break
        fitting += 1
        if not strip.clings and _SMALLEST_START <= y <= block.height - _SMALLEST_END:
            cut = fitting
    if not cut and forced and spare:
        cut = max(2, fitting)
    if not cut:
        return None, block
    rest = replace(block, strips=[block.resumed, *block.strips[cut:]], bookmark="")
    return replace(block, strips=block.strips[:cut]), rest
