"""A monster or a character in words: who it is, what it does, and what it has."""

import re
from collections.abc import Sequence

from designer.drawing.direction import isolated
from designer.drawing.events.sentences import quote
from designer.model.markup import marked_up, paragraphs
from designer.model.things import Monster
from designer.printing.key.crowds import crowd_name, headcount_words, stance_words
from designer.printing.key.wording import (
    number_ranges,
    special_rule_words,
    spell_words,
    stat_line,
    treasure_words,
)
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.typesetting import Span, bold, inline, italic
from designer.rulebook.catalogue import Catalogue
from designer.text import counted_name, sentence

_MORALES = {"surrenders": "Will surrender if losing", "flees": "Will run away if losing"}


def monster_facts(catalogue: Catalogue, monster: Monster) -> str:
    """What follows its name: stats, gear, abilities and spells."""
    summary = catalogue.summary(monster, "monster")
    traits = ", ".join(trait.name for trait in summary.traits if trait not in summary.spells)
    facts = stat_line(summary), summary.gear, traits, spell_words(catalogue, monster)
    return f": {' '.join(sentence(fact) for fact in facts if fact)}" if any(facts) else "."


def attitude_words(booklet: Booklet, monster: Monster) -> str:
    """Nothing for an enemy, which is what a reader expects."""
    if monster.attitude == "hostile":
        return ""
    by = booklet.causes.of(booklet.names(monster), monster, "side", side="party")
    match monster.attitude:
        case "captive":
            return f"Held captive, and will follow the party once freed{f' by {by}' * bool(by)}"
        case "friendly":
            return f"Friendly, and will come along {f'if won over by {by}' if by else 'if asked'}"
        case "neutral":
            return "Will not fight unless attacked"
    return "Will talk before fighting"


def habit_words(booklet: Booklet, monster: Monster) -> list[str]:
    """Whether it is here, how it waits, and how it loses."""
    habits = headcount_words(booklet, monster.headcount), stance_words(booklet, monster)
    return [*filter(None, (*habits, _MORALES.get(monster.morale)))]


def want_words(monster: Monster) -> str:
    want = re.sub(r"(?i)^wants? +", "", monster.want.strip())
    want = re.sub(r"^(To|An?|The|Some|His|Her|Their)\b", lambda word: word[0].lower(), want)
    return want and f"Wants {isolated(want.rstrip('.'))}"


def figure_words(
    booklet: Booklet, group: Sequence[Monster], facts: str | None = None
) -> list[str | Span]:
    """Of those that are all alike. `facts` stands in for stats that are given elsewhere."""
    monster = group[0]
    facts = facts or monster_facts(booklet.catalogue, monster)
    words, habits = _name(booklet, group), habit_words(booklet, monster)
    attitude = attitude_words(booklet, monster)
    if attitude:
        # Somebody to meet is a person first, and numbers only if it comes to that.
        words += [". ", italic(" ".join(map(sentence, (attitude, *habits)))), *_voice(monster)]
        words += [] if facts == "." else [" In a fight", facts]
    else:
        words += [facts, *(italic(f" {sentence(habit)}") for habit in habits), *_voice(monster)]
    return [*words, _treasure(booklet, group), *special_rule_words(monster)]


def _name(booklet: Booklet, group: Sequence[Monster]) -> list[str | Span]:
    monster, catalogue = group[0], booklet.catalogue
    kind, crowd = catalogue.entry(monster, "monster").name, monster.headcount.is_several
    if len(group) > 1:
        numbers = number_ranges(each.number for each in group if each.number)
        return [bold(counted_name(len(group), kind)), f" (nos.\xa0{numbers})" if numbers else ""]
    name = bold(crowd_name(catalogue, monster) if crowd else catalogue.name(monster))
    if monster.name.strip():
        return [name, f" ({isolated(kind)})"]
    return [name, f" (no.\xa0{monster.number})" if crowd and monster.number else ""]


def _voice(monster: Monster) -> list[str | Span]:
    words: list[str | Span] = [f" {sentence(want)}"] if (want := want_words(monster)) else []
    lines = [marked_up([line]) for line in paragraphs(monster.says) if line.text.strip()]
    for index, line in enumerate(lines):
        words += [" Then: " if index else " Says: ", *inline(quote(line))]
    return words


def _treasure(booklet: Booklet, group: Sequence[Monster]) -> str:
    """Of a crowd, only the first has the keys, handouts and items that were chosen for it."""
    monster, catalogue, dungeon = group[0], booklet.catalogue, booklet.dungeon
    if not monster.headcount.is_several:
        treasure = treasure_words(catalogue, monster, dungeon)
        return treasure and f" {'Each has' if len(group) > 1 else 'Has'} {treasure}."
    whole = monster.treasure
    shared = whole.but(keys=(), handouts=(), items=None if whole.items is None else ())
    each = treasure_words(catalogue, monster.but(treasure=shared), dungeon)
    first = treasure_words(
        catalogue, monster.but(treasure=whole.but(gold=0, items=whole.items or ())), dungeon
    )
    return f" Each has {each}." * bool(each) + f" The first has {first}." * bool(first)
