"""Things in words, for the room key and the roster."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from designer.drawing.direction import isolated
from designer.model.dungeon import Dungeon
from designer.model.entries import Role
from designer.model.placed import Ruled
from designer.model.things import Chest, Lockable, Monster, Prop
from designer.printing.layout.typesetting import Span, bold, inline, italic
from designer.rulebook.catalogue import Catalogue
from designer.rulebook.handouts import OURS
from designer.rulebook.rulebook import Summary, Trait
from designer.text import counted_name, listed, sentence


def number_ranges(numbers: Iterable[int]) -> str:
    """1–3, 7."""
    runs: list[list[int]] = []
    for number in sorted(set(numbers)):
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    return ", ".join(str(low) if low == high else f"{low}–{high}" for low, high in runs)


def entry_words(name: str, text: str) -> list[str | Span]:
    """A name in bold and what is said of it, either of which may be missing."""
    text = text.strip()
    said = text and (text if text.endswith((f".{OURS}", ":")) else sentence(text))
    if not name:
        return [said]
    return [bold(name + "." * (bool(said) and not name.endswith("?"))), f" {isolated(said)}"]


def special_rule_words(monster: Monster) -> list[str | Span]:
    """With a space before it, if it has one."""
    rule = inline(monster.special_rule)
    return [" ", bold("Special rule"), italic(" (not simulated): "), *rule] if rule else []


def stat_line(summary: Summary) -> str:
    return ", ".join(f"{stat.short}\xa0{stat.value}" for stat in summary.stats)


def figures(summary: Summary) -> str:
    """The few numbers of a trap, a lock or an item, named in full."""
    stats = (f"{stat.name}\xa0{stat.value}" for stat in summary.stats)
    return ", ".join((*stats, *(trait.name for trait in summary.traits)))


def obstacle(catalogue: Catalogue, thing: Ruled, role: Role) -> str:
    """Such as "Iron, Strength 8". Nothing, if the game has no such kinds."""
    if not catalogue.library.of(role):
        return ""
    numbers = figures(catalogue.summary(thing, role))
    return ", ".join(filter(None, (catalogue.entry(thing, role).name, numbers)))


def lock_words(catalogue: Catalogue, thing: Lockable) -> str:
    """The door, lock, key and trap that count, in brackets."""
    facts = [obstacle(catalogue, thing, role) for role in thing.roles]
    if thing.locked and thing.key.strip():
        facts.append(f"opened by {key_name(thing.key)}")
    return f" ({'; '.join(filter(None, facts))})" if any(facts) else ""


def key_name(key: str) -> str:
    return f"the key “{isolated(key.strip())}”"


def item_name(catalogue: Catalogue, item: str) -> str:
    entry = catalogue.library.get("item", item)
    return isolated(entry.name if entry else item)


def house_rule_words(catalogue: Catalogue, dungeon: Dungeon) -> list[str]:
    known = catalogue.rules.house_rules
    return [known.get(name) or sentence(name.replace("-", " ")) for name in dungeon.house_rules]


def changed_numbers(catalogue: Catalogue) -> str:
    """Such as "Healing: 4, not 3", for each of the game's numbers that the dungeon changes."""
    usual, changes = catalogue.rules.usual_settings, []
    for name, field in type(catalogue.settings).model_fields.items():
        own = getattr(catalogue.settings, name)
        if name in usual and own != usual[name]:
            now, was = (item_name(catalogue, str(value)) for value in (own, usual[name]))
            changes.append(f"{field.title or name}: {now}, not {was}")
    return "; ".join(changes)


def trait_words(catalogue: Catalogue, trait: Trait) -> str:
    """Its meaning, with whichever of the game's numbers names it as its `trait`."""
    words = trait.meaning.rstrip(".")
    for name, field in type(catalogue.settings).model_fields.items():
        hints = field.json_schema_extra
        if isinstance(hints, dict) and hints.get("trait") == trait.name:
            words += f" ({str(hints['wording']).format(getattr(catalogue.settings, name))})"
    return words


def gold_and_chance(catalogue: Catalogue, thing: Monster | Chest | Prop) -> tuple[str, str]:
    """Its gold, as a number or as dice, and what the tables may add to its items."""
    stats = catalogue.stats(thing, "monster") if isinstance(thing, Monster) else None
    gold, chance = catalogue.rules.usual_treasure(catalogue.settings, stats)
    if thing.treasure.gold is not None:
        gold = str(thing.treasure.gold)
    return "" if gold == "0" else gold, chance if thing.treasure.items is None else ""


def gold_words(gold: str) -> str:
    return (f"{int(gold):,}" if gold.isdecimal() else gold).replace(" ", "\xa0") + "\xa0gold"


def handout_names(dungeon: Dungeon, ids: Collection[int | None]) -> list[str]:
    """Each with the number that is printed beside it."""
    numbered = enumerate(dungeon.handouts, 1)
    return [f"{h.name} (handout\xa0{number})" for number, h in numbered if h.id in ids]


def treasure_words(catalogue: Catalogue, thing: Monster | Chest | Prop, dungeon: Dungeon) -> str:
    gold, chance = gold_and_chance(catalogue, thing)
    items = Counter(item_name(catalogue, item) for item in thing.treasure.items or ())
    words = [
        gold and gold_words(gold),
        *(counted_name(count, name) for name, count in items.items()),
        *map(key_name, thing.treasure.keys),
        *handout_names(dungeon, thing.treasure.handouts),
        re.sub(r" (\S+ \S+)$", lambda end: end[0].replace(" ", "\xa0"), chance),
    ]
    return listed([word for word in words if word])
