"""How any entry, placed monster or hero looks."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache

from designer.content.figures.kinds import kind_for, recipe_for
from designer.content.figures.variety import individual
from designer.content.folders import data_folder
from designer.content.library import built_in
from designer.model.entries import ANY_MONSTER_ICON, Entry
from designer.model.party import Member
from designer.model.recipe import Recipe
from designer.model.things import Monster


@dataclass(frozen=True)
class Appearance:
    """Show the picture if there is one, or else the icon if there is one, or else the recipe."""

    recipe: Recipe
    picture: bytes | None = None
    icon: str = ""


def appearance(
    entry: Entry, pictures: Mapping[str, bytes], who: Monster | Member | None = None
) -> Appearance:
    """For a kind of figure, or for one of that kind, whose own picture or recipe comes first."""
    recipe = recipe_of(entry, who)
    if who and (png := pictures.get(who.picture)):
        return Appearance(recipe, png)
    if who and who.figure:
        return Appearance(recipe)
    if png := pictures.get(entry.picture):
        return Appearance(recipe, png)
    return Appearance(recipe, icon=chosen_icon(entry))


def recipe_of(entry: Entry, who: Monster | Member | None = None) -> Recipe:
    """Its figure, even if a picture or an icon is shown instead."""
    if recipe := (who and who.figure) or entry.figure:
        return recipe
    name, number = who.name if who else "", who.number if isinstance(who, Monster) else 0
    return _from_names(entry.name, entry.like, not entry.is_monster, name, number)


@lru_cache(maxsize=8192)
def _from_names(kind: str, like: tuple[str, ...], hero: bool, name: str, number: int) -> Recipe:
    recipe = recipe_for(kind, like, hero=hero)
    return individual(recipe, kind_for(kind, like), kind, "" if name == kind else name, number)


def chosen_icon(entry: Entry) -> str:
    """Its icon, unless that only came with the built-in entry that it is or was copied from."""
    if entry.icon in ("", ANY_MONSTER_ICON):
        return ""
    games = (entry.rules, *_games())
    came = any({(entry.icon, entry.id), (entry.icon, entry.like)} & _stock(g) for g in games)
    return "" if came else entry.icon


@cache
def _games() -> list[str]:
    return sorted(folder.name for folder in data_folder("libraries").iterdir())


@cache
def _stock(rules: str) -> set[tuple[str, object]]:
    """Each built-in figure's icon, paired with its id and with what it is like."""
    return {(e.icon, sign) for e in built_in(rules) if e.is_figure for sign in (e.id, e.like)}
