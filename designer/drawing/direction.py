"""The order of mixed left-to-right and right-to-left text. python-bidi works it out."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby
from typing import Any, TypeVar

from bidi import algorithm, get_base_level, get_display

T = TypeVar("T")

_ISOLATE, _END_ISOLATE, _OVERRIDE = "\u2068", "\u2069", "\u202e"
_CONTROLS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_RIGHT_TO_LEFT = frozenset(("R", "AL", "AN", "RLE", "RLI", "RLO"))


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and not _RIGHT_TO_LEFT.isdisjoint(
        map(unicodedata.bidirectional, text)
    )


def starts_right_to_left(text: str) -> bool:
    """A paragraph runs the way of its first letter."""
    return has_right_to_left(text) and get_base_level(text) == 1


def isolated(text: str) -> str:
    """A user's words for use in our sentence. Each keeps its own direction and punctuation."""
    return "\n".join(
        f"{_ISOLATE}{line}{_END_ISOLATE}" if has_right_to_left(line) else line
        for line in text.split("\n")
    )


def one_way(text: str, level: int) -> str:
    """Part of a line that has been ordered already, marked so that a painter keeps its way."""
    return _OVERRIDE * (level % 2) + _CONTROLS.sub("", text)


def levels(paragraph: str, right_to_left: bool) -> list[int]:
    """Each character's embedding level, which is odd where it runs from right to left."""
    if not has_right_to_left(paragraph):
        return [0] * len(paragraph)
    # The library gives its levels only in this report, one for each byte of UTF-8.
    report = str(get_display(paragraph, base_dir="R" if right_to_left else "L", debug=True))
    found = re.findall(r"Level\(\s*(\d+)", report[report.rindex(" levels: [") :])
    return [
        int(level)
        for byte, level in zip(paragraph.encode(), found, strict=False)
        if byte & 0xC0 != 0x80
    ]


def ordered_runs(line: Iterable[tuple[str, int, T]]) -> list[tuple[str, int, T]]:
    """Characters, each with its level and style, joined into runs and listed from the left.

    The text of a run stays in the order that it was typed, as a shaper needs it.
    """
    runs = [
        ("".join(each[0] for each in run), level, style)
        for (level, style), run in groupby(line, lambda each: each[1:])
    ]
    # The library orders characters, so a plain letter stands for each run.
    letters: list[dict[str, Any]] = [
        {"ch": "x", "orig": "L", "level": run[1], "run": run} for run in runs
    ]
    algorithm.reorder_resolved_levels({"chars": letters, "base_level": 0}, False)
    return [letter["run"] for letter in letters]
