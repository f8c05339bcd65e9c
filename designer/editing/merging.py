"""Making a change to a library entry or a party that has meanwhile been changed elsewhere.

The change is from `before` to `after`. Only the parts in which those differ are written.
"""

from collections.abc import Mapping
from typing import Any

from designer.model.entries import Entry
from designer.model.party import Party
from designer.rulesets import GAMES, rulebook

_Parts = dict[tuple[str, Any], Any]
"""By a field's name and, for a stat or a member, which one."""


def entry_differences(one: Entry, other: Entry) -> set[tuple[str, str]]:
    """A stat is `("stats", name)`, and any other field is `(name, "")`."""
    return set() if one == other else _differences(_entry_parts(one), _entry_parts(other))


def merged_entry(before: Entry, after: Entry, current: Entry) -> Entry:
    """`current` with the change. Where both have changed a field, the change wins."""
    if current == before:
        return after
    parts = _merged(_entry_parts(before), _entry_parts(after), _entry_parts(current))
    stats = {stat: value for (field, stat), value in parts.items() if field == "stats"}
    fields = {field: value for (field, _), value in parts.items() if field != "stats"}
    return current.but(**fields, stats=stats)


def merged_party(before: Party, after: Party, current: Party) -> Party | None:
    """`current` with the change, or None if both have changed one member, the purse or the name.

    Even a like change is a clash: two purchases may each have left the purse with the same gold.
    """
    if current in (before, after):
        return after
    old, new, held = map(_party_parts, (before, after, current))
    if _differences(old, new) & _differences(old, held):
        return None
    parts = _merged(old, new, held)
    places = sorted(place for field, place in parts if field == "members")
    entries = {(e.role, e.id): e for e in (*after.entries, *current.entries)}
    return current.but(
        name=parts["name", ""],
        purse=parts["purse", ""],
        chronicle=parts["chronicle", ""],
        dungeons=parts["dungeons", ""],
        members=[parts["members", place] for place in places],
        entries=tuple(entries.values()),
    ).with_pictures(after.pictures)


def _entry_parts(entry: Entry) -> _Parts:
    """With every stat written out, since one that is left at its default is the same stat."""
    stats: Mapping[str, Any] = entry.stats
    if entry.rules in GAMES and (model := rulebook(entry.rules).stat_models.get(entry.role)):
        stats = model.model_validate(stats).model_dump(mode="json")
    fields = {(field, ""): value for field, value in entry if field != "stats"}
    return fields | {("stats", stat): value for stat, value in stats.items()}


def _party_parts(party: Party) -> _Parts:
    members = {("members", place): member for place, member in enumerate(party.members)}
    whole = ("name", "purse", "chronicle", "dungeons")
    return {(field, ""): getattr(party, field) for field in whole} | members


def _differences(one: _Parts, other: _Parts) -> set[tuple[str, Any]]:
    return {key for key in one | other if one.get(key) != other.get(key)}


def _merged(before: _Parts, after: _Parts, current: _Parts) -> _Parts:
    changed = _differences(before, after)
    kept = {key: value for key, value in current.items() if key not in changed}
    return kept | {key: value for key, value in after.items() if key in changed}
