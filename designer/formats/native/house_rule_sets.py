"""Named sets of house rules, kept in the user's folder for any dungeon and any game."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

from pydantic import Field, JsonValue

from designer.content.folders import user_folder
from designer.content.saving import write_atomically
from designer.editing.entries import embed, in_rulebook, without_restated
from designer.formats.native.envelope import Envelope, fields_of
from designer.formats.native.validate import check_entries
from designer.formats.reading import faults_at
from designer.model.base import Frozen, Name
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry
from designer.model.errors import BadFile, Refusal
from designer.rulebook.gentle import KNOCKED_OUT
from designer.rulesets import GAMES, catalogue, rulebook

_ENVELOPE = Envelope("houserules")


class HouseRuleSet(Frozen):
    """A game takes from it the switches that it knows, and its own numbers."""

    name: Name
    switches: tuple[Name, ...] = ()
    tables: Mapping[Name, Mapping[Name, JsonValue]] = Field(default_factory=dict)
    entries: tuple[Entry, ...] = ()
    """Changed prices and difficulties, and the user's own items that the tables name."""

    def applied_to(self, dungeon: Dungeon) -> Dungeon:
        """In place of its game's house rules. What it holds for other games stays."""
        game, known = dungeon.rules, rulebook(dungeon.rules).house_rules
        switches = [name for name in dungeon.house_rules if name not in known]
        switches += (name for name in dict.fromkeys(self.switches) if name in known)
        tables = {**dungeon.tables, game: self.tables.get(game, {})}
        changed = without_restated(dungeon).but(
            house_rules=switches, tables={game: held for game, held in tables.items() if held}
        )
        entries = [entry for entry in self.entries if entry.rules == game]
        changed = embed(changed, entries, {})
        try:
            rules = catalogue(changed)
            _ = rules.settings, [rules.entry_stats(entry) for entry in entries]
        except Refusal as refusal:
            raise Refusal(f"“{self.name}” does not suit this game: {refusal}") from None
        return changed

    def taking(self, dungeon: Dungeon) -> "HouseRuleSet":
        """With this dungeon's house rules for its game. What it holds for other games stays."""
        game, known = dungeon.rules, rulebook(dungeon.rules).house_rules
        numbers = dungeon.tables.get(game, {})
        own = (
            entry.but(picture="")
            for entry in dungeon.entries
            if entry.rules == game
            and (in_rulebook(entry) or (entry.role == "item" and entry.id in numbers.values()))
        )
        switches = {*self.switches}.difference(known) | {*dungeon.house_rules}.intersection(known)
        return self.but(
            switches=sorted(switches),
            tables={g: held for g, held in {**self.tables, game: numbers}.items() if held},
            entries=(*(entry for entry in self.entries if entry.rules != game), *own),
        )

    def is_in_force(self, dungeon: Dungeon) -> bool:
        game, known = dungeon.rules, rulebook(dungeon.rules).house_rules
        theirs = HouseRuleSet(name=self.name).taking(dungeon)
        return (
            {*self.switches}.intersection(known) == {*theirs.switches}
            and self.tables.get(game) == theirs.tables.get(game)
            and {(e.role, e.id): e.stats for e in self.entries if e.rules == game}
            == {(e.role, e.id): e.stats for e in theirs.entries}
        )


def built_in_sets() -> list[HouseRuleSet]:
    gentle = (KNOCKED_OUT, *(name for game in GAMES for name in rulebook(game).for_children))
    return [HouseRuleSet(name="By the book"), HouseRuleSet(name="Young children", switches=gentle)]


def saved_sets() -> tuple[list[HouseRuleSet], list[str]]:
    """By name, and what is wrong with each file that cannot be read."""
    sets, faults = [], []
    for path in sorted(_folder().glob("*.json")):
        try:
            sets.append(_read(path))
        except BadFile as fault:
            faults.append(str(fault))
    return sorted(sets, key=lambda each: each.name.casefold()), faults


def save_set(name: str, dungeon: Dungeon) -> None:
    """A set that has this name already keeps what it holds for other games."""
    if not name.strip():
        raise Refusal("Give the set a name.")
    if any(name.casefold() == each.name.casefold() for each in built_in_sets()):
        raise Refusal(f"“{name}” comes with Overfiend. Choose another name.")
    path = _path(name)
    held = _read(path).but(name=name) if path.exists() else HouseRuleSet(name=name)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadFile(path.parent, f"the folder cannot be made: {error.strerror}") from None
    write_atomically(path, _ENVELOPE.wrap(fields_of(held.taking(dungeon)), path))


def delete_set(name: str) -> None:
    for path in _folder().glob("*.json"):
        try:
            if _read(path).name == name:
                path.unlink()
        except BadFile:
            continue
        except OSError as error:
            raise BadFile(path, f"it cannot be deleted: {error.strerror}") from None


def _read(path: Path) -> HouseRuleSet:
    raw = _ENVELOPE.read(path)
    with faults_at(path):
        held = HouseRuleSet.model_validate(raw)
    check_entries(held.entries, path)
    return held


def _folder() -> Path:
    return user_folder() / "house-rules"


def _path(name: str) -> Path:
    """A name may have any letters, which a file's may not."""
    digest = hashlib.sha256(name.casefold().encode("utf-8", "replace")).hexdigest()
    return _folder() / f"{digest[:16]}.json"
