"""The wandering-monster table, as something to roll on with six-sided dice."""

from designer.model.entries import Profile
from designer.model.numbers import Wanderer
from designer.model.things import Monster
from designer.printing.key.figures import monster_facts
from designer.printing.key.wording import treasure_words
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.typesetting import BODY, Span, Strip, bold, marked, paragraph, write
from designer.text import counted_name

_INDENT = 34


def wanderers(booklet: Booklet) -> list[tuple[Wanderer, Monster]]:
    """The rows that name a monster of this game, each with one such monster, placed nowhere."""
    game, library, found = booklet.rules.id, booklet.catalogue.library, []
    for row in booklet.dungeon.wanderers.rows:
        if game in row.entries and (entry := library.get("monster", row.entries[game])):
            monster = Monster(id=1, at=(0, 0), size=entry.size)
            found.append((row, monster.with_profile(game, "monster", Profile(entry=entry.id))))
    return found


def wanderer_strips(booklet: Booklet, width: float) -> list[Strip]:
    opening, rows = _table(booklet)
    strips = paragraph(opening, width) if rows else []
    for label, words in rows:
        text = paragraph(words, width, BODY, _INDENT if label else 0)
        strips += [Strip(2.5), *marked(text, write(label, 0, 9.3, BODY))]
    return strips


def wanderer_words(booklet: Booklet) -> list[str | Span]:
    """The same, run together."""
    opening, rows = _table(booklet)
    said = [word for label, words in rows for word in (f" {label}: " if label else " ", *words)]
    return [opening, *said] if rows else []


def _table(booklet: Booklet) -> tuple[str, list[tuple[str, list[str | Span]]]]:
    """When to roll, and then each result with what it brings."""
    rows, table, catalogue = wanderers(booklet), booklet.dungeon.wanderers, booklet.catalogue
    if not rows:
        return "", []
    how, labels = _rolls([row.weight for row, _ in rows])
    when = "Every turn" if table.every == 1 else f"Every {table.every:,} turns"
    faces = {1: "a 1", 2: "a 1 or 2"}.get(table.chance, f"1 to {table.chance}")
    check = f", roll 1D6. On {faces}," if table.chance < 6 else ","
    words = f"{when} without a fight{check} monsters come looking for the party.{how}"
    results: list[tuple[str, list[str | Span]]] = []
    for (row, monster), label in zip(rows, labels, strict=True):
        name = counted_name(row.most, catalogue.name(monster))
        between = "or" if row.most == row.fewest + 1 else "to"
        name = name if row.fewest == row.most else f"{row.fewest} {between} {name}"
        facts = monster_facts(catalogue, monster)
        if treasure := treasure_words(catalogue, monster, booklet.dungeon):
            facts += f" {'Each has' if row.most > 1 else 'Has'} {treasure}."
        results.append((label, [bold(name), facts]))
    return words, results


def _rolls(weights: list[int]) -> tuple[str, list[str]]:
    """How to choose a row, and the results that give each."""
    total = sum(weights)
    if len(weights) == 1:
        return "", [""]
    if total <= 6:
        how, results = "Roll 1D6 for which", [str(n) for n in range(1, 7)]
    elif total <= 36:
        how = "Roll two dice for which, as tens and units"
        results = [f"{tens}{units}" for tens in range(1, 7) for units in range(1, 7)]
    else:
        how, results = f"Draw a number up to {total}", [str(n + 1) for n in range(total)]
    each, labels, start = len(results) // total, [], 0
    for weight in weights:
        low, high = results[start], results[start + weight * each - 1]
        labels.append(low if low == high else f"{low}–{high}")
        start += weight * each
    if start < len(results):
        how += f", and again on {results[start]}" + " or more" * (start + 1 < len(results))
    return f" {how}.", labels
