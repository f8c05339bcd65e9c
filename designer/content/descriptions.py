"""Names and read-aloud text for rooms, from a grammar. docs/grammars.md gives the convention."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from designer.content.folders import data_folder
from designer.content.grammar import START, SUFFIX, Grammar, Pick
from designer.content.grammar_script import BadGrammar
from designer.model.limits import MAX_NAME

ANY, SMALL, LARGE = "room_any", "room_small", "room_large"
SMALL_UP_TO, LARGE_FROM = 12, 60
"""Squares."""
_TRIES = 40


class Description(NamedTuple):
    name: str
    text: str
    trace: tuple[str, ...] = ()


def built_in_grammars() -> list[Path]:
    return sorted((data_folder("resources") / "grammars").glob(f"*{SUFFIX}"))


def start_for(grammar: Grammar, squares: int) -> str:
    sized = SMALL if squares <= SMALL_UP_TO else LARGE if squares >= LARGE_FROM else ANY
    for start in (sized, ANY, START):
        if name := grammar.as_written(start):
            return name
    raise BadGrammar(0, f"A rule called {ANY} is needed to start from, as in: {ANY} ::= A hall.")


def describe(
    grammar: Grammar, pick: Pick, squares: int, taken: Collection[str] = (), called: str = ""
) -> Description:
    """A room of this size. It tries for a name that is not `taken`, or else like `called`."""
    start, wanted = start_for(grammar, squares), _telling_words(called)
    for _ in range(_TRIES):
        found = _description(grammar, pick, start)
        suits = wanted & _telling_words(found.name) if wanted else found.name not in taken
        if suits or not found.name:
            break
    return found


def _description(grammar: Grammar, pick: Pick, start: str) -> Description:
    """The first of several lines is the name."""
    telling = grammar.tell(pick, start)
    name, _, text = telling.text.strip().partition("\n")
    if not name:
        raise BadGrammar(grammar.rules[start].line, f"“{start}” sometimes gives no text at all.")
    if not text or len(name) > MAX_NAME:
        return Description("", telling.text.strip(), telling.trace)
    return Description(name.strip(), text.strip(), telling.trace)


def _telling_words(name: str) -> set[str]:
    return set(re.findall(r"\w{3,}", name.casefold())) - {"the", "room"}
