"""The part of the level's form that is about its backdrop."""

from collections.abc import Callable
from functools import partial
from typing import Any

from designer.editing.backdrops import with_backdrop
from designer.model.backdrop import Backdrop
from designer.ui.desk import Desk
from designer.ui.inspector.fields import shown_fields, slot_for
from designer.ui.inspector.slots import Section
from designer.ui.tracing import remove_backdrop

_OWN_EXPORT = "This is an export of the Overfiend’s map, so the players never see it."
_SECRETS = "While a secret way or room lies in the picture, the players’ map is drawn without it."


def backdrop_section(desk: Desk, backdrop: Backdrop) -> Section:
    def enter(name: str, value: Any) -> None:
        level = desk.level
        changed = level.backdrop and level.backdrop.but(**{name: value})
        run = (level.id, name) if name == "strength" else None
        desk.commit("Change backdrop", lambda d: with_backdrop(d, level.id, changed), run)

    fields = shown_fields([backdrop])
    slots = [slot_for(name, info, [backdrop], partial(enter, name)) for name, info in fields]
    actions: dict[str, Callable[[], object]] = {
        "Line up…": desk.lining_up_wanted.emit,
        "Remove": partial(remove_backdrop, desk),
    }
    note = _SECRETS if backdrop.is_shared and not backdrop.despite_secrets else ""
    return Section("Backdrop", slots, actions, _OWN_EXPORT if backdrop.overfiend_only else note)
