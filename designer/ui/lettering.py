"""Lines of text in more than one colour, set without markup so that any name stays plain text."""

import html
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QTextCharFormat, QTextLayout

from designer.engine.core.figure import AT_PEACE, MONSTERS
from designer.engine.core.words import Span
from designer.model.markup import paragraphs
from designer.rulebook.rulebook import Stat
from designer.ui.style import Chrome, chrome, font

BOLD = QFont.Weight.DemiBold
T = TypeVar("T")
_STAT_GAP = 5
_NEW_LINE = "\u2028"


class Lettering:
    """Spans, wrapped to a width. Names take their side's colour."""

    def __init__(self, spans: Iterable[Span], width: float, size: int = 13, shade: str = "text"):
        self._layout, self.height = _laid_out(tuple(spans), width, size, shade, chrome())

    def draw(self, painter: QPainter, x: float, y: float) -> None:
        self._layout.draw(painter, QPointF(x, y))


@lru_cache(maxsize=512)
def _laid_out(
    spans: tuple[Span, ...], width: float, size: int, shade: str, colours: Chrome
) -> tuple[QTextLayout, int]:
    """With its height. Most words are measured, and then painted many times."""
    parts = []
    for span in spans:
        words = _NEW_LINE if span.text == "\n" else span.text.replace("\n", " ")
        style = QTextCharFormat()
        style.setForeground(QColor(getattr(colours, shade)))
        if span.side is not None or span.stressed:
            named = {MONSTERS: colours.monster, AT_PEACE: colours.character}.get(
                span.side or 0, colours.hero
            )
            style.setForeground(QColor(colours.accent if span.side is None else named))
            style.setFontWeight(BOLD)
        if "bold" in span.face:
            style.setFontWeight(BOLD)
        style.setFontItalic("italic" in span.face)
        parts.append((words, style))
    layout = wrapped(parts, font(size), width, size + 5)
    return layout, layout.lineCount() * (size + 5)


def wrapped(
    parts: Iterable[tuple[str, QTextCharFormat]],
    face: QFont,
    width: float,
    line_height: float,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
) -> QTextLayout:
    """Pieces of text, each in its own style, broken into lines."""
    text, ranges = "", []
    for words, style in parts:
        part = QTextLayout.FormatRange()
        part.start, part.length, part.format = _length(text), _length(words), style
        ranges.append(part)
        text += words
    layout = QTextLayout(text, face)
    option = layout.textOption()
    option.setWrapMode(option.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setAlignment(align)
    layout.setTextOption(option)
    layout.setFormats(ranges)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, line.lineNumber() * line_height))
    layout.endLayout()
    return layout


def as_html(prose: str, most: int) -> str:
    """For a label, cut short after so many letters. All that was typed is escaped."""
    lines, left = [], most
    for line in paragraphs(prose.strip()):
        lines.append(f"{line.sign} " * bool(line.listing))
        for run in line.runs:
            text = html.escape(run.text if len(run.text) < left else f"{run.text[: left - 1]}…")
            text = f"<i>{text}</i>" if run.italic else text
            lines[-1] += f"<b>{text}</b>" if run.bold else text
            if (left := left - len(run.text)) <= 0:
                return "<br>".join(lines)
    return "<br>".join(lines)


def write(
    painter: QPainter,
    x: float,
    baseline: float,
    text: str,
    colour: str,
    size: int = 13,
    *,
    bold: bool = False,
    right: bool = False,
    room: float = 10_000,
) -> float:
    """One line, cut short to fit its room. Gives the x of its other end."""
    painter.setFont(font(size, BOLD) if bold else font(size))
    painter.setPen(QColor(colour))
    metrics = painter.fontMetrics()
    text = metrics.elidedText(text.replace("\n", " "), Qt.TextElideMode.ElideRight, int(room))
    width = metrics.horizontalAdvance(text)
    painter.drawText(QPointF(x - width if right else x, baseline), text)
    return x - width if right else x + width


def in_rows(parts: Iterable[T], width: float, width_of: Callable[[T], float]) -> list[list[T]]:
    rows, room = list[list[T]](), 0.0
    for part in parts:
        if not rows or width_of(part) > room:
            rows.append([])
            room = width
        rows[-1].append(part)
        room -= width_of(part)
    return rows


def in_lines(text: str, width: float, most: int) -> list[str]:
    """Small print, wrapped at its spaces. The last line takes whatever is left."""
    measure = QFontMetrics(font(12)).horizontalAdvance
    words = filter(None, text.replace("\n", " ").split(" "))
    lines = [" ".join(row) for row in in_rows(words, width, lambda w: measure(f"{w} ") + 1)]
    return [*lines[: most - 1], " ".join(lines[most - 1 :])] if len(lines) > most else lines


def stat_rows(stats: Iterable[Stat], width: float) -> list[list[Stat]]:
    """As `write_stats` sets them, with none cut in two."""
    plain, bold = (QFontMetrics(f).horizontalAdvance for f in (font(11), font(11, BOLD)))
    gaps = _STAT_GAP + 2
    return in_rows(stats, width + _STAT_GAP, lambda s: plain(s.short) + bold(s.value) + gaps)


def write_stats(painter: QPainter, x: float, y: float, stats: Iterable[Stat], room: float) -> None:
    end = x + room + 2
    for stat in stats:
        x = write(painter, x, y, stat.short, chrome().muted, 11, room=end - x) + 2
        x = write(painter, x, y, stat.value, chrome().text, 11, bold=True, room=end - x) + _STAT_GAP


def _length(text: str) -> int:
    """As Qt counts it, in UTF-16 units."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
