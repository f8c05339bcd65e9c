"""The difference between a dungeon and a suggestion for it, in sentences."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from designer.analysis.advice.moves import Limits, home_of
from designer.editing.things import put
from designer.model.base import Frozen
from designer.model.dungeon import Dungeon
from designer.model.placed import Place
from designer.model.things import Chest, Door, Monster, Thing, Trap
from designer.text import a, counted_name, listed, tallied


class Edit(NamedTuple):
    words: str
    place: Place | None = None
    things: tuple[int, ...] = ()
    """The ids of those that it changes. An edit of the wandering monsters has none."""


_WHO = "\0"
"""Stands in a sentence for the monsters that it is about."""


def edits_to(limits: Limits, edited: Dungeon) -> tuple[Edit, ...]:
    """Room by room. Monsters of one kind that are treated alike share a sentence."""
    original, game = limits.original, limits.game
    subjects: defaultdict[tuple[int, str, str], list[tuple[Thing, Place]]] = defaultdict(list)
    for was, now in zip(original.levels, edited.levels, strict=True):
        old, new = ({thing.id: thing for thing in level.things()} for level in (was, now))
        for thing_id in sorted(old.keys() | new.keys()):
            before, after = old.get(thing_id), new.get(thing_id)
            if before is after or not (thing := before or after):
                continue
            room, kind = home_of(was, thing), ""
            where = f"room {room.number}" if room else "the passages"
            if isinstance(thing, Monster):
                kind = thing.name.strip() or game.entry(thing, "monster").name
            for words in _sentences(limits, before, after, where):
                key = room.number if room else 0, words, kind
                subjects[key].append((thing, Place(level=was.id, at=thing.at)))
    edits = []
    for (_, words, kind), group in sorted(subjects.items(), key=lambda item: item[0][0]):
        first, place = group[0]
        if not isinstance(first, Monster) or _WHO not in words:
            edits += [Edit(f"{words}.", each, (thing.id,)) for thing, each in group]
            continue
        alone = game.name(first) if first.id < original.next_id else a(kind)
        count = sum(limits.count(thing) for thing, _ in group if isinstance(thing, Monster))
        who = counted_name(count, kind) if count > 1 else alone
        each = "each of " * (count > 1 and words.startswith("Change"))
        ids = tuple(thing.id for thing, _ in group)
        edits.append(Edit(f"{words.replace(_WHO, each + who)}.", place, ids))
    if (every := edited.wanderers.every) != (usual := original.wanderers.every):
        edits.append(Edit(f"Roll for wandering monsters every {every} turns, not {usual}."))
    return tuple(edits)


def undone(original: Dungeon, edited: Dungeon, edit: Edit) -> Dungeon:
    """With the things of one edit as they were. Raises `Refusal` if one no longer fits."""
    if not edit.place:
        return edited.model_copy(update={"wanderers": original.wanderers})
    levels = (dungeon.level(edit.place.level) for dungeon in (edited, original))
    now, was = (list(filter(None, map(level.thing, edit.things))) for level in levels)
    return put(edited, edit.place.level, now, was)


def _sentences(limits: Limits, old: Thing | None, new: Thing | None, where: str) -> Iterator[str]:
    game = limits.game
    match old, new:
        case Monster(), None:
            yield f"Take {_WHO} out of {where}"
        case None, Monster():
            yield f"Add {_WHO} to {where}{_unusual(limits, new)}"
        case Monster(), Monster():
            was, now = (game.entry(monster, "monster") for monster in (old, new))
            if old.headcount != new.headcount:
                crowd = counted_name(limits.count(new), was.name)
                crowd = f"1 {crowd}" if limits.count(new) == 1 else crowd
                yield f"Have {crowd} in {where}, not {limits.count(old)}, for a party of any size"
            if now != was:
                yield f"Change {_WHO} in {where} into {a(now.name)}{_unusual(limits, new)}"
            elif stats := _stat_changes(limits, game.stats(old, "monster"), new):
                yield f"Give {_WHO} in {where} {stats}"
        case None, Chest():
            items = listed(tallied(map(game.item_name, new.treasure.items or ())))
            chest = "locked " * new.locked + "trapped " * new.trapped + "chest"
            yield f"Put a {chest} in {where}, with {items or f'{new.treasure.gold} gold'}"
        case Trap() | Chest() | Door(), _:
            first, second = (_trap_name(limits, thing) for thing in (old, new))
            place = f"in {where}" if isinstance(old, Trap) else f"on the {old.type} in {where}"
            if first and second and first != second:
                yield f"Make the {first} {place} {a(second)}"
            elif first != second:
                yield f"Remove the {first} {place}" if first else f"Put {a(second)} {place}"


def _trap_name(limits: Limits, thing: Thing | None) -> str:
    if isinstance(thing, Trap | Chest | Door) and "trap" in thing.roles:
        return limits.game.entry(thing, "trap").name.lower()
    return ""


def _unusual(limits: Limits, monster: Monster) -> str:
    usual = limits.game.entry_stats(limits.game.entry(monster, "monster"))
    stats = _stat_changes(limits, usual, monster)
    return stats and f", with {stats}"


def _stat_changes(limits: Limits, old: Frozen, monster: Monster) -> str:
    new = limits.game.stats(monster, "monster")
    return listed(
        f"{type(old).model_fields[stat].title} {str(now).title()} (not {str(was).title()})"
        for stat in limits.game.rules.fighting_stats
        if (was := getattr(old, stat)) != (now := getattr(new, stat))
    )
