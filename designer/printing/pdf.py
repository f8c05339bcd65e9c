"""A dungeon as a PDF file."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from designer.content.saving import write_atomically
from designer.drawing.pdf_painter import PdfPainter, blank_canvas
from designer.drawing.scene import Group
from designer.drawing.shaping import cleaned
from designer.editing.writing.references import refreshed
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.page_ranges import page_numbers
from designer.printing.parts import PARTS
from designer.printing.settings import Progress, Settings
from designer.text import listed

MANY_SHEETS = 200
"""More than this are made only after asking."""

_NAMED = 20
"""How many missing characters a warning lists."""


@dataclass(frozen=True)
class Printed:
    pages: int
    warnings: tuple[str, ...] = ()


def print_dungeon(dungeon: Dungeon, path: Path | str, settings: Settings) -> Printed:
    """Raises `Refusal` or `BadFile` if it cannot, and then any old file is as it was."""
    data, printed = as_pdf(lay_out(dungeon, settings))
    write_atomically(path, data)
    return printed


def lay_out(dungeon: Dungeon, settings: Settings, progress: Progress | None = None) -> Booklet:
    """The parts come in the order of `PARTS`, however they are asked for."""
    parts = settings.parts
    choices = f"Choose from {', '.join(PARTS)}."
    for name in parts:
        if name not in PARTS:
            raise Refusal(f"There is no part called “{name}”. {choices}")
    if not parts:
        raise Refusal(f"No part was chosen for printing. {choices}")
    if not any(level.floor_count() for level in dungeon.levels):
        raise Refusal("There is nothing to print: the dungeon has no floor yet. Draw a room first.")
    booklet = Booklet(refreshed(dungeon), settings, progress)
    chosen = [part for name, part in PARTS.items() if name in parts]
    if not (booklet.selection.is_everything or any(part.tabletop for part in chosen)):
        limited = listed(name for name, part in PARTS.items() if part.tabletop)
        booklet.warn(f"The choice of levels and rooms was not used. It limits only {limited}.")
    for part in chosen:
        if part.in_front:
            part.in_front(booklet)
    for_levels = [part.for_level for part in chosen if part.for_level]
    for level in dungeon.levels if for_levels else ():
        if not level.bounds():
            booklet.warn(f"{dungeon.level_title(level.id)} is empty, and was left out.")
            continue
        for lay_out_level in for_levels:
            lay_out_level(booklet, level)
    # Parts that share their sheets share a function.
    for lay_out_whole in dict.fromkeys(part.for_dungeon for part in chosen if part.for_dungeon):
        lay_out_whole(booklet)
    if not booklet.pages:
        raise Refusal(" ".join(("There is nothing to print in these parts.", *booklet.warnings)))
    return booklet


def chosen_pages(booklet: Booklet) -> list[int]:
    """Their numbers, from 1."""
    return page_numbers(booklet.settings.pages, len(booklet.pages))


def as_pdf(
    booklet: Booklet, numbers: Sequence[int] | None = None, progress: Progress | None = None
) -> tuple[bytes, Printed]:
    """The chosen pages, or else these. Each keeps the number that it has in the whole."""
    numbers = chosen_pages(booklet) if numbers is None else numbers
    output = BytesIO()
    canvas = blank_canvas(output, booklet.size)
    canvas.setTitle(cleaned(booklet.dungeon.shown_title))
    canvas.setSubject(f"A dungeon for {booklet.rules.name} by {booklet.rules.author}")
    canvas.setAuthor(cleaned(booklet.dungeon.author.strip()))
    canvas.setCreator("Overfiend")
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference(
        "Duplex", "DuplexFlipLongEdge" if booklet.settings.two_sided else "Simplex"
    )
    canvas.showOutline()
    painter, deepest = PdfPainter(canvas), 0
    for done, number in enumerate(numbers):
        if progress:
            progress(done, len(numbers))
        page = booklet.pages[number - 1]
        canvas.setPageSize(page.size)
        height = page.size[1]
        for index, (title, wanted, y) in enumerate(page.bookmarks):
            # A page range may have left out the bookmark that this one belongs under.
            key, depth = f"{number}.{index}", min(wanted, deepest)
            canvas.bookmarkPage(key, fit="XYZ", left=0, top=height - max(0, y - 8))
            canvas.addOutlineEntry(cleaned(title) or "…", key, depth, closed=depth > 0)
            deepest = depth + 1 if depth == wanted else depth
        items = [*page.later(), *page.items, *booklet.footer(number)]
        painter.paint([Group(items, (1, 0, 0, -1, 0, height))])
        canvas.showPage()
    canvas.save()
    return output.getvalue(), Printed(len(numbers), (*booklet.warnings, *_faults(painter)))


def _faults(painter: PdfPainter) -> list[str]:
    faults = []
    if missing := sorted(painter.missing):
        names = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in missing[:_NAMED])
        more = f" and {len(missing) - _NAMED:,} more" if len(missing) > _NAMED else ""
        faults.append(
            f"No installed font can print {names}{more}. Each was printed as a question mark."
        )
    if painter.damaged_pictures:
        faults.append("A damaged picture was left out.")
    return faults
