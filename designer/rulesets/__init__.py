"""The games, by id. Each is imported when it is first wanted, to keep start-up quick."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.rulebook.catalogue import Catalogue
from designer.rulebook.rulebook import Rulebook

if TYPE_CHECKING:
    from designer.engine.core.ruleset import Ruleset

GAMES = (
    "dungeoneer",
    "fudge",
    "quantum",
    "d8",
    "kazuhiko",
)  # fmt: skip
"""Each is a package here, with `game.RULES` and `book.book.BOOK`, and a folder in `libraries`."""

LOADED: "dict[str, Ruleset[Any, Any]]" = {}


def ruleset(rules_id: str) -> "Ruleset[Any, Any]":
    if rules_id not in LOADED:
        LOADED[rules_id] = _module(rules_id, "game").RULES
    return LOADED[rules_id]


def rulebook(rules_id: str) -> Rulebook:
    """All that reading, drawing and editing need. The rules of play take time to load."""
    return LOADED[rules_id].book if rules_id in LOADED else _module(rules_id, "book.book").BOOK


def _module(rules_id: str, name: str) -> ModuleType:
    if rules_id not in GAMES:
        raise Refusal(f"there is no game called “{rules_id}”. Choose from {', '.join(GAMES)}.")
    return import_module(f"{__name__}.{rules_id}.{name}")


def rulebooks() -> list[Rulebook]:
    return [rulebook(game) for game in GAMES]


def catalogue(dungeon: Dungeon) -> Catalogue:
    return Catalogue(rulebook(dungeon.rules), dungeon)
