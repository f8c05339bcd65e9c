"""A game's stats as slots, wherever they are edited: on the map, in the library or at the inn."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any

from pydantic import ValidationError

from designer.model.base import Frozen
from designer.rulebook.rulebook import Rulebook
from designer.ui.inspector.fields import shown_fields, slots_for
from designer.ui.inspector.item_signs import signs_for
from designer.ui.inspector.slots import Slot, common, remark


def stat_slots(
    rules: Rulebook,
    prefix: str,
    stats: Sequence[Frozen],
    enter: Callable[..., None],
    usual: Sequence[Frozen] = (),
    overridden: Collection[str] = (),
) -> list[Slot]:
    """`enter` gets a stat's name and a value or a `Tweak`, or the name alone to reset it."""
    slots = []
    for name, info in shown_fields(stats):
        parts = slots_for(name, info, stats, partial(enter, name))
        for slot in parts:
            slot.sign = signs_for(slot.options())
        if name in overridden:
            parts[0].usual = common([getattr(each, name) for each in usual])
            parts[0].reset = partial(enter, name)
        if parts[0].editor in ("chips", "bag"):
            _explain(parts[0], rules, stats[0], name)
        for slot in parts:
            slot.key = f"{prefix}.{slot.key}"
        slots += parts
    return [*_worked_out(rules, prefix, stats), *slots]


def _worked_out(rules: Rulebook, prefix: str, stats: Sequence[Frozen]) -> list[Slot]:
    """The stats that have no field just now, because they follow from others."""
    titles = {info.title for info in type(stats[0]).model_fields.values()}
    hidden = titles - {info.title for _, info in shown_fields(stats)}
    summary = rules.summary(stats[0]).stats if len(stats) == 1 else ()
    words = ", ".join(f"{stat.name} {stat.value}" for stat in summary if stat.name in hidden)
    return [remark(f"{prefix}.worked_out", f"This gives {words}.")] if words else []


def _explain(slot: Slot, rules: Rulebook, stats: Frozen, field: str) -> None:
    """Caption each ability with what the game says it does: the trait that it alone adds."""
    plain = slot.options()

    def traits(*values: Any) -> set[tuple[str, str]]:
        return set(rules.summary(stats.but(**{field: values})).traits)

    def caption(value: Any) -> str:
        try:
            added = traits(value) - traits()
        except ValidationError:  # It cannot be had alone, or cannot be done without.
            added = set()
        return ": ".join(added.pop()) if len(added) == 1 else plain.get(value, str(value))

    slot.name_of, slot.options = caption, lambda: {value: caption(value) for value in plain}
