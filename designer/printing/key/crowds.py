"""A monster's stance and headcount, in words."""

from designer.model.numbers import Headcount
from designer.model.things import Monster
from designer.printing.layout.booklet import Booklet
from designer.rulebook.catalogue import Catalogue
from designer.rulebook.names import one_of_many
from designer.text import counted_name, listed


def stance_words(monster: Monster) -> str:
    """Nothing for a guard, which is what a reader expects."""
    if not monster.is_dormant:
        habits = {"wander": "Roams the level", "reserve": "Not here until an event brings it in"}
        return habits.get(monster.habit, "")
    near = monster.wakes_within
    cue = {
        "approach": f"a hero comes within {near}\xa0square{'s' * (near > 1)}",
        "entry": "a hero comes in",
        "search": "the place is searched",
    }[monster.wakes]
    if monster.habit == "ambush":
        return f"In ambush until {cue}"
    return f"Asleep{' and hidden' * (monster.wakes == 'search')} until {cue}"


def headcount_words(booklet: Booklet, headcount: Headcount) -> str:
    """Such as "1, plus 1 for each hero: 5 for a party of Fighter, ...". Nothing, if it is fixed."""
    if not varies(headcount):
        return ""
    library, parts = booklet.catalogue.library, [str(headcount.fixed)] * bool(headcount.fixed)
    special = [
        (entry.name, number)
        for kind, number in headcount.per_kind.items()
        if (entry := library.get("hero", kind))
    ]
    each = [f"{n or 'none'} for each {name}" for name, n in special if n or headcount.per_hero]
    if headcount.per_hero:
        each.append(f"{headcount.per_hero} for each {'other ' * bool(special)}hero")
    words = ", plus ".join([*parts, *([listed(each)] if each else [])]) or "none"
    if headcount.least_party > 1:
        words += f", but none for fewer than {headcount.least_party} heroes"
    whose = "this dungeon’s party" if booklet.dungeon.party else "the usual party"
    party = _party(booklet)
    return f"{words} ({headcount.count(party) or 'none'} for {whose} of {len(party)})"


def varies(headcount: Headcount) -> bool:
    return bool(headcount.per_hero or any(headcount.per_kind.values()) or headcount.least_party > 1)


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
    if varies(monster.headcount):
        plural = counted_name(2, name)
        return name if "×" in plural else plural.removeprefix("2 ")
    return counted_name(monster.headcount.fixed, name)


def _party(booklet: Booklet) -> tuple[str, ...]:
    return booklet.dungeon.party or booklet.rules.usual_party
