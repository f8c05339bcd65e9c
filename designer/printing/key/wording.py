"""Things in words, for the room key and the roster."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from designer.drawing.direction import isolated
from designer.drawing.events.names import key_name
from designer.model.dungeon import Dungeon
from designer.model.things import Chest, Monster, Prop
from designer.printing.layout.typesetting import Span, bold, inline, italic
from designer.rulebook.catalogue import Catalogue
from designer.rulebook.handouts import OURS
from designer.rulebook.rulebook import Rulebook, Summary, Trait
from designer.text import counted, listed, sentence, some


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


def short_names(rules: Rulebook) -> str:
    """What the short names in a monster's `stat_line` stand for."""
    stats = rules.summary(rules.stat_models["monster"]()).stats
    names = {stat.short: rules.handouts.plain_names.get(stat.name, stat.name) for stat in stats}
    meanings = [f"{short} is {name}" for short, name in names.items() if short != name]
    return f"{listed(meanings)}." if meanings else ""


def figures(summary: Summary) -> str:
    """The few numbers of a trap, a lock or an item, named in full."""
    stats = (f"{stat.name}\xa0{stat.value}" for stat in summary.stats)
    return ", ".join((*stats, *(trait.name for trait in summary.traits)))


def spell_name(spell: Trait) -> str:
    return spell.name.removesuffix(" spell")


def spell_deck(catalogue: Catalogue, monster: Monster) -> tuple[int, tuple[Trait, ...]]:
    return catalogue.rules.spell_deck(catalogue.settings, catalogue.stats(monster, "monster"))


def spell_words(catalogue: Catalogue, monster: Monster) -> str:
    """Those that it knows, or else those that it draws from."""
    if known := Counter(map(spell_name, catalogue.summary(monster, "monster").spells)):
        spells = (name + f" ({times(count)})" * (count > 1) for name, count in known.items())
        return f"Casts {listed(spells)}"
    count, deck = spell_deck(catalogue, monster)
    return f"Draws {counted(count, 'spell')} from {listed(map(spell_name, deck))}" if deck else ""


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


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
        *(some(count, name) for name, count in items.items()),
        *(key_name(dungeon, key) for key in thing.treasure.keys),
        *handout_names(dungeon, thing.treasure.handouts),
        re.sub(r" (\S+ \S+)$", lambda end: end[0].replace(" ", "\xa0"), chance),
    ]
    return listed([word for word in words if word])
