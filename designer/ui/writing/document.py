"""Prose as a Qt document, and back again."""

from collections.abc import Callable, Iterator
from itertools import groupby

from PySide6.QtGui import (
    QColor,
    QFont,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextListFormat,
)

from designer.model.markup import (
    Listing,
    Paragraph,
    Reference,
    Run,
    marked_up,
    paragraphs,
    references,
)
from designer.ui.style import chrome
from designer.ui.widgets import as_tooltip

BOLD = QFont.Weight.DemiBold
_MARK = QTextFormat.Property.UserProperty + 1
_LISTS = {"bullet": QTextListFormat.Style.ListDisc, "number": QTextListFormat.Style.ListDecimal}
_BULLETS = {_LISTS["bullet"], QTextListFormat.Style.ListCircle, QTextListFormat.Style.ListSquare}
_PICTURE = "\ufffc"
"""Stands for one in text that is pasted from another program."""

IsGone = Callable[[Reference], bool]


def insert_prose(cursor: QTextCursor, text: str, is_gone: IsGone) -> None:
    for index, line in enumerate(paragraphs(text)):
        above = cursor.currentList() if index else None
        if index:
            cursor.insertBlock(QTextBlockFormat(), QTextCharFormat())
        if line.listing and above and above.format().style() == _LISTS[line.listing]:
            above.add(cursor.block())
        elif line.listing:
            cursor.createList(_LISTS[line.listing])
        for run in line.runs:
            cursor.insertText(run.text, _format(run, is_gone))


def prose_of(document: QTextDocument) -> str:
    return marked_up(paragraphs_of(document))


def paragraphs_of(document: QTextDocument) -> list[Paragraph]:
    return [Paragraph(tuple(_runs(block)), listing_of(block)) for block in _blocks(document)]


def is_tidy(document: QTextDocument) -> bool:
    """Whether it looks as its prose would: with no half references, and its lists counted right."""
    number = 0
    for block in _blocks(document):
        number = number + 1 if listing_of(block) == "number" else 0
        if number and block.textList().itemNumber(block) + 1 != number:
            return False
        if any(run.reference and not _times(run) for run in _pieces(block)):
            return False
    return True


def listing_of(block: QTextBlock) -> Listing:
    if (held := block.textList()) is None:
        return ""
    return "bullet" if held.format().style() in _BULLETS else "number"


def reference_of(style: QTextCharFormat) -> Reference | None:
    return next(iter(references(style.stringProperty(_MARK))), None)


def for_typing(style: QTextCharFormat) -> QTextCharFormat:
    """Bold or italic as this is, but no part of a reference."""
    return _format(Run("", style.fontWeight() >= BOLD, style.fontItalic()), bool)


def _format(run: Run, is_gone: IsGone) -> QTextCharFormat:
    style = QTextCharFormat()
    if run.bold:
        style.setFontWeight(BOLD)
    if run.italic:
        style.setFontItalic(True)
    if run.reference:
        gone = is_gone(run.reference)
        tip = "is no longer in the dungeon" if gone else "follows any change of name or number"
        style.setProperty(_MARK, run.reference.mark)
        style.setForeground(QColor(chrome().danger if gone else chrome().accent))
        style.setFontStrikeOut(gone)
        style.setFontUnderline(not gone)
        style.setToolTip(as_tooltip(f"“{run.text}” {tip}"))
    return style


def _blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    block = document.begin()
    while block.isValid():
        yield block
        block = block.next()


def _runs(block: QTextBlock) -> Iterator[Run]:
    """A reference whose words have been altered is ordinary text."""
    for run in _pieces(block):
        if run.reference and (times := _times(run)):
            yield from [run._replace(text=run.reference.words)] * times
        else:
            yield run._replace(reference=None)


def _times(run: Run) -> int:
    """How often its text is the words of its reference, or 0 if it is anything else."""
    words = run.reference.words if run.reference else ""
    times = len(run.text) // len(words) if words else 0
    return times if words * times == run.text else 0


def _pieces(block: QTextBlock) -> Iterator[Run]:
    """A reference is in one piece, with the style of its start."""
    found, walk = [], block.begin()
    while not walk.atEnd():
        part = walk.fragment()
        style, text = part.charFormat(), part.text().replace(_PICTURE, "").replace("\u2028", "\n")
        found.append(Run(text, style.fontWeight() >= BOLD, style.fontItalic(), reference_of(style)))
        walk += 1
    for reference, alike in groupby(found, lambda run: run.reference):
        runs = list(alike)
        yield from [runs[0]._replace(text="".join(r.text for r in runs))] if reference else runs
