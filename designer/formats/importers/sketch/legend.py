"""A legend as people write one beside a map: “# wall”, “D = door”, “1. Guard room”."""

import re
from collections.abc import Iterator

from designer.formats.importers.sketch.cells import SEPARATORS

SYMBOL_NAMES = {
    "#": "rock",
    ".": "floor",
    "~": "shallow water",
    "@": "the entrance",
    "+": "a door",
    "*": "a locked door",
    "?": "a secret door",
    "^": "a trap",
    "$": "a chest",
    ">": "stairs down",
    "<": "stairs up",
}
DRAWING_MARKS = dict.fromkeys((*map(chr, range(0x2500, 0x2571)), *"█▓■"), "#") | {"·": "."}
"""Box lines, blocks and middle dots need no legend."""
HEADING = re.compile(
    r"(?:#+ )?(?:map |room )?(?:legend|key|symbols|rooms|notes)\s*(?::(.*))?", re.I
)

# The first that fits is taken.
_MEANINGS = {
    "?": r"(secret|hidden|concealed) door(way)?|door secret",
    "*": r"(locked|barred) door|door locked",
    "+": r"(\w+ )?door(way)?",
    "#": r"(\w+ )?(wall|rock)|(solid )?stone",
    ".": r"(\w+ )?floor|(open|empty)( space)?|corridor|passage|path|ground|room",
    "~": r"(\w+ )?water|pool|river|stream",
    "@": r"(\w+ )?(entrance|start)|entry|way in|start(ing)? \w+|you|player|party|heroe?",
    "^": r"(\w+ )?trap",
    "$": r"(treasure )?chest|treasure|gold|loot",
    ">": r"stair(case|way)?s? (going )?down|down ?stair",
    "<": r"stair(case|way)?s? (going )?up|up ?stair",
}
_SIGN = r"(?:\s*[=:]|\s+[-–—]\s|(?<=\d)[.)]\s)"
_WORDS = r"\s*([^\W\d_]{2}[^#]*)"
_ENTRY = re.compile(rf"(\d{{1,3}}|\S){_SIGN}{_WORDS}")
_BARE_ENTRY = re.compile(rf"(\d{{1,3}}|\S)(?:{_SIGN}|[{SEPARATORS} ]){_WORDS}")
_ASSIGNMENT = re.compile(r"(\d{1,3}|\S)\s*=(.*)")
_NEXT_ENTRY = re.compile(
    rf"(?:[{SEPARATORS}]|  )(?=(?:\d{{1,3}}|\S){_SIGN}| \S{_SIGN}| ?[^\w\s] \w)"
)
_LONGEST = 2000


def entries(line: str, under_heading: bool) -> list[tuple[str, str]]:
    """Each mark and its meaning, or nothing for another kind of line.

    Under a heading such as “Legend:”, a space or a cell's edge will do between the two.
    """
    if len(line) > _LONGEST:
        return []
    line = re.sub(f'"([{SEPARATORS}])"', r"\1", line)
    line = re.sub(r"(?i)^room (?=\d)", "", line)
    entry = _BARE_ENTRY if under_heading else _ENTRY
    parts = [part.strip(SEPARATORS + ' "') for part in _NEXT_ENTRY.split(line)]
    found = [_ASSIGNMENT.fullmatch(part) or entry.fullmatch(part) for part in parts if part]
    pairs = [(match[1], match[2].strip(SEPARATORS + ' "')) for match in found if match]
    return pairs if len(pairs) == len(found) else []


def plain_words(meaning: str) -> Iterator[str]:
    """All of it, and then its first part: in small letters, with no article and no last “s”."""
    for part in (meaning, re.split(r"[(/,]| or ", meaning)[0]):
        words = " ".join(re.findall(r"\w+", part.casefold()))
        yield re.sub(r"^(an?|the) |s$", "", words)


def symbol_for(meaning: str) -> str:
    """Our own symbol for what a legend describes, if there is one."""
    for words in plain_words(meaning):
        for symbol, known in _MEANINGS.items():
            if re.fullmatch(known, words):
                return symbol
    return ""
