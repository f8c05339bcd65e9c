"""The form for the dungeon and the level, shown when nothing is selected."""

from collections.abc import Callable
from functools import partial
from typing import Any

from designer.content.themes import themes
from designer.rulesets import rulebook, rulebooks
from designer.text import counted
from designer.ui.desk import Desk
from designer.ui.dialogs.house_rules import changed_numbers, switch_title
from designer.ui.inspector.backdrop_section import backdrop_section
from designer.ui.inspector.fields import shown_fields, slot_for
from designer.ui.inspector.goal_sections import endings_section, goal_sections
from designer.ui.inspector.monster_sections import wanderers_section
from designer.ui.inspector.pictures import illustrate
from designer.ui.inspector.slots import Section, Slot
from designer.ui.naming import NO_HOUSE_RULES

_TYPED = ("title", "author", "introduction", "background")


def dungeon_sections(
    desk: Desk,
    edit_house_rules: Callable[[], None],
    change_game: Callable[[str], None],
    edit_handouts: Callable[[], None],
) -> list[Section]:
    def set_dungeon(name: str, value: Any) -> None:
        changed = desk.dungeon.but(**{name: value})
        desk.commit(f"Change {name}", lambda _: changed, name if name in _TYPED else None)

    def set_level(name: str, value: Any) -> None:
        changed, run = desk.level.but(**{name: value}), desk.level.id if name == "name" else None
        desk.commit(f"Change level {name}", lambda dungeon: dungeon.with_level(changed), run)

    about, level = (
        Section("Dungeon", []),
        Section(f"Level {desk.dungeon.level_number(desk.level.id)}", []),
    )
    for name, info in shown_fields([desk.dungeon]):
        about.slots.append(slot := slot_for(name, info, [desk.dungeon], partial(set_dungeon, name)))
        if slot.editor == "illustration":
            slot.enter = partial(illustrate, desk, ())
    names = {theme_id: theme.name for theme_id, theme in themes().items()}
    choose = partial(set_dungeon, "theme")
    about.slots.append(
        Slot("theme", "Map style", "choice", desk.dungeon.theme, choose, options=lambda: names)
    )
    for name, info in shown_fields([desk.level]):
        level.slots.append(slot_for(name, info, [desk.level], partial(set_level, name)))
        level.slots[-1].key = f"level.{name}"
    about.slots.insert(1, _game_slot(desk, change_game))
    about.slots.append(_party_slot(desk))
    rules = Section("House rules", [], {"Change…": edit_house_rules}, _house_rules(desk))
    backdrop = [backdrop_section(desk, desk.level.backdrop)] if desk.level.backdrop else []
    titles = " · ".join(handout.label for handout in desk.dungeon.handouts)
    note = titles or "Letters, riddles, pictures and pieces of map, for the players to find."
    story = *goal_sections(desk), Section("Handouts", [], {"Edit…": edit_handouts}, note)
    return [*backdrop, about, *story, level, rules, wanderers_section(desk), endings_section(desk)]


def _game_slot(desk: Desk, change_game: Callable[[str], None]) -> Slot:
    return Slot(
        "rules",
        "Game",
        "choice",
        desk.dungeon.rules,
        change_game,
        "The rules that it is played by. Changing them loses nothing",
        lambda: {rules.id: rules.name for rules in rulebooks()},
        lambda game: rulebook(game).name,
    )


def _party_slot(desk: Desk) -> Slot:
    heroes = {entry.id: entry for entry in desk.library.of("hero")}
    names = {kind: entry.name for kind, entry in heroes.items()}

    def enter(kinds: Any) -> None:
        own = [heroes[kind] for kind in kinds if kind in heroes]
        desk.commit("Change party", lambda d: desk.using(d, *own).but(party=kinds))

    usual = ", ".join(names[kind] for kind in desk.catalogue.rules.usual_party)
    party, blank = desk.dungeon.party or None, f"The usual party: {usual}"
    return Slot("party", "Meant for", "bag", party, enter, options=lambda: names, blank=blank)


def _house_rules(desk: Desk) -> str:
    known = rulebook(desk.dungeon.rules).house_rules
    changes = [switch_title(name) for name in desk.dungeon.house_rules if name in known]
    if numbers := changed_numbers(desk.dungeon):
        changes.append(f"{counted(numbers, 'number')} changed")
    return " · ".join(changes) or f"{NO_HOUSE_RULES}."
