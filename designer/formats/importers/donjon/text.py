"""Parsing donjon's descriptions, whose wording differs with the game it was asked for."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from designer.content.library import Library
from designer.model.entries import Entry

_LONGEST = 1000
_ASIDE = re.compile(r"\([^()]*\)")
_COUNT = re.compile(r"(\d{1,4})(?:d(\d{1,3})(?:\+(\d{1,3}))?|-(\d{1,3}))?(?: ?[x×])? (.+)", re.I)
_RANK = re.compile(r"\d+(?:st|nd|rd|th) level \w+ ", re.I)
_ACTIVITY = re.compile(r", (?!and )[a-z].*")
_CREATURES = re.compile(r"\d[\dd+-]* ?[x×] |[^()]*\((?:cr|level) \d", re.I)
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man"), ("i", "us"))
_TRAP = re.compile(r"\btrap\b|to disable|disable device|thievery|\bCR \d|\bsave\b|\bdamage\b", re.I)


class MonsterGroup(NamedTuple):
    name: str
    fewest: int
    most: int


def tidy(text: str) -> str:
    """donjon breaks its lines to suit its own page."""
    return " ".join(text.split())


def paragraphs(texts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, texts))


def headed(key: str, lines: Iterable[str]) -> str:
    """As in “Hidden treasure: …”."""
    text = "\n".join(map(tidy, lines))
    return text and f"{key.replace('_', ' ').capitalize()}: {text}"


def says(word: str, text: str) -> bool:
    """As a whole word, since “Unlocked” is not “Locked”."""
    return re.search(rf"\b{word}\b", text, re.I) is not None


def is_trap(text: str) -> bool:
    """Words in quotation marks are only graffiti."""
    return _TRAP.search(re.sub(r'"[^"]*"', "", text)) is not None


def monster_groups(text: str) -> Iterator[MonsterGroup]:
    """From “Hobgoblin (cr 1/2, mm 186) and 2 x Goblin (cr 1/4, mm 166); deadly, 200 xp”."""
    names = _ASIDE.sub("", tidy(text)[:_LONGEST]).partition(";")[0]
    if not names.islower():  # Names have capitals, and “, looking for food” has none.
        names = _ACTIVITY.sub("", names)
    for part in map(tidy, re.split(r",|\band\b", names)):
        if counted := _COUNT.fullmatch(part):
            number, sides, plus, top = (int(digits or 0) for digits in counted.groups()[:4])
            yield MonsterGroup(counted[5], number + plus, max(number * (sides or 1) + plus, top))
        elif part:
            yield MonsterGroup(part, 1, 1)


def room_monsters(summary: str, lines: Sequence[str], library: Library) -> Iterator[MonsterGroup]:
    """A room's list mixes its creatures with their treasure and stat blocks, which have colons."""
    first = list(monster_groups(summary or "".join(lines[:1])))
    yield from first
    summed_up = {_RANK.sub("", band.name) for band in first} if summary else set()
    for line in (tidy(line)[:_LONGEST] for line in lines[1:] if ":" not in line):
        for band in monster_groups(line):
            is_creature = _CREATURES.match(line) or entry_for(band.name, library)
            if is_creature and _RANK.sub("", band.name) not in summed_up:
                yield band


def entry_for(name: str, library: Library) -> Entry | None:
    """Only by its whole name: an Ogre Zombie is neither an ogre nor a zombie."""
    plain = _RANK.sub("", name).casefold()
    singulars = (plain.removesuffix(many) + one for many, one in _PLURALS if plain.endswith(many))
    names = (name, plain, *singulars)
    return next(filter(None, (library.named("monster", each) for each in names)), None)
