"""An event's form, in the order in which things happen."""

from collections.abc import Mapping, Sequence

from designer.model.entries import Role
from designer.model.events import Event
from designer.ui.desk import Desk
from designer.ui.inspector.slots import Section, Slot


def event_sections(
    desk: Desk,
    events: Sequence[Event],
    slots: Mapping[str, Slot],
    stats: Mapping[Role, Section],
) -> list[Section]:
    return [Section("", list(slots.values())), *stats.values()]
