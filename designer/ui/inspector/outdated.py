"""Saying how a dungeon's copy of an entry differs from the one in the user's library."""

from designer.editing.entries import version_in
from designer.editing.merging import entry_differences
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry
from designer.rulesets import rulebook


def outdated_note(dungeon: Dungeon, entry: Entry) -> str:
    """Empty if the dungeon has no copy of the library's `entry`, or the same one."""
    copy = version_in(dungeon.entries, entry)
    if not copy or not (differences := entry_differences(entry, copy)):
        return ""
    model = rulebook(entry.rules).stat_models.get(entry.role, Entry)
    fields = {(name, ""): info for name, info in Entry.model_fields.items()}
    fields |= {("stats", name): info for name, info in model.model_fields.items()}
    titles = ", ".join(
        info.title for key, info in fields.items() if key in differences and info.title
    )
    return f"This dungeon’s copy differs from your library’s{f' in: {titles}' if titles else ''}."
