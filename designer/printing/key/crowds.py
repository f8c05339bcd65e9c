"""A monster's stance and headcount, in words."""

from collections.abc import Sequence

from designer.model.numbers import Headcount
from designer.model.things import Monster
from designer.printing.layout.booklet import Booklet
from designer.rulebook.catalogue import Catalogue
from designer.rulebook.names import one_of_many
from designer.text import capitalised, counted_name, listed, plural

_NUMBERS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def stance_words(booklet: Booklet, monster: Monster) -> str:
    """Nothing for a guard, which is what a reader expects."""
    if monster.habit == "reserve":
        cause = booklet.causes.of(booklet.names(monster), monster, "bring")
        return f"Not here until brought in by {cause}" if cause else "Kept off the map"
    if not monster.is_dormant:
        return "Roams the level" * (monster.habit == "wander")
    near = monster.wakes_within
    cue = {
        "approach": f"a hero comes within {near}\xa0square{'s' * (near > 1)}",
        "entry": "a hero comes in",
        "search": "the place is searched",
    }[monster.wakes]
    if cause := booklet.causes.of(booklet.names(monster), monster, "wake"):
        cue += f", or until roused by {cause}"
    if monster.habit == "ambush":
        return f"In ambush until {cue}"
    return f"Asleep{' and hidden' * (monster.wakes == 'search')} until {cue}"


def headcount_words(booklet: Booklet, headcount: Headcount) -> str:
    """Such as "One for each hero, so 4 against the usual party". Nothing, if it is fixed."""
    least = f"here only if there are {headcount.least_party} or more heroes"
    if not headcount.follows_party:
        return least.capitalize() if headcount.least_party > 1 else ""
    library = booklet.catalogue.library
    special = [
        (entry.name, number)
        for kind, number in headcount.per_kind.items()
        if (entry := library.get("hero", kind))
    ]
    each = [f"{_spelt(n)} for each {name}" for name, n in special if n or headcount.per_hero]
    if headcount.per_hero:
        each.append(f"{_spelt(headcount.per_hero)} for each {'other ' * bool(special)}hero")
    if headcount.fixed or not each:
        each.append(_spelt(headcount.fixed) + " more" * bool(each))
    whose, met = "this" if booklet.dungeon.party else "the usual", headcount.count(_party(booklet))
    words = f"{capitalised(listed(each))}, so {whose} party meets {_spelt(met)}"
    return f"{words}. They are {least}" if headcount.least_party > 1 else words


def _spelt(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def expected(booklet: Booklet, monster: Monster) -> int:
    """How many the dungeon's own party meets."""
    return monster.headcount.count(_party(booklet))


def figure_names(booklet: Booklet, monster: Monster) -> list[tuple[str, str]]:
    """Each as its name and its number, as in play, with enough for a party of the largest size."""
    catalogue, headcount, party = booklet.catalogue, monster.headcount, _party(booklet)
    number = f" {monster.number}" if monster.number and not monster.name.strip() else ""
    name = catalogue.name(monster).removesuffix(number)
    size = max(booklet.rules.party_sizes[-1], headcount.least_party)
    worst = max(headcount.per_kind, key=headcount.per_kind.__getitem__, default="")
    most = max(headcount.count([*party, *[kind] * (size - len(party))]) for kind in ("", worst))
    if most == 1:
        return [(name, number)]
    return [(name, number + one_of_many(name + number, nth)) for nth in range(most)]


def crowd_name(catalogue: Catalogue, monster: Monster) -> str:
    """3 Goblins, or Goblins when their number depends on the party."""
    name = monster.name.strip() or catalogue.entry(monster, "monster").name
    if monster.headcount.follows_party:
        return plural(name)
    return counted_name(monster.headcount.fixed, name)


def _party(booklet: Booklet) -> list[Sequence[str]]:
    return booklet.catalogue.party_kinds(booklet.dungeon.party)
