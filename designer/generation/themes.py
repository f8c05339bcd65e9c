"""The themes of an adventure: ours in `resources/adventures/`, and the user's own."""

import re
import tomllib
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from random import Random
from typing import Any

from pydantic import ValidationError

from designer.content.folders import data_folder, user_folder
from designer.content.text import read_text
from designer.generation.templates import names_in
from designer.generation.theme_format import DungeonTheme, Text, unknown
from designer.model.errors import BadFile, Refusal, first_fault
from designer.model.level import Level
from designer.model.markup import plain
from designer.model.things import Room

_COMMON = "common"
_LONGEST = 1_000_000
"""Of a file, in characters."""
_MOST_BLANKS = 200
"""That one list of words may lead to."""
Steps = Sequence[int | str]


def own_themes_folder() -> Path:
    return user_folder() / "themes"


def theme_files(own: bool = True) -> dict[str, Path]:
    """By id, which is the file's name. One of the user's `own` takes the place of ours."""
    folders = [data_folder("resources") / "adventures", *[own_themes_folder()] * own]
    files = (file for folder in folders for file in sorted(folder.glob("*")))
    found = {f.stem.casefold(): f for f in files if f.suffix.casefold() == ".toml"}
    return {name: file for name, file in found.items() if name != _COMMON and name[0] != "."}


def theme_called(name: str) -> DungeonTheme:
    """Raises `BadFile`, with the line, if its file is broken."""
    if not (file := theme_files().get(name.casefold())):
        known = ", ".join(theme_files())
        raise Refusal(f"there is no theme called “{name}”. Choose from {known}.")
    return _theme(file, _changed(file))


def any_theme(random: Random, caves: bool = False) -> DungeonTheme:
    """One of those that come with the app, so that a seed gives the same on any machine."""
    ours = list(theme_files(own=False))
    random.shuffle(ours)
    themes = map(theme_called, ours)
    return next((theme for theme in themes if theme.caves or not caves), theme_called(ours[0]))


def theme_to_suit(level: Level, title: str, random: Random) -> DungeonTheme:
    """By the words of its key. With none to go on, rough walls mean caves."""
    rooms = level.all(Room)
    texts = (f"{room.name} {plain(room.read_aloud)} {plain(room.notes)}" for room in rooms)
    words = Counter(re.findall(r"\w+", " ".join((title, level.name, *texts)).casefold()))

    def mentions(theme: DungeonTheme) -> int:
        named = (p.purpose.casefold() in r.name.casefold() for p in theme.rooms for r in rooms)
        return sum(words[sign] for sign in theme.signs) + 3 * sum(named)

    if words and mentions(best := max(map(theme_called, theme_files(own=False)), key=mentions)):
        return best
    return any_theme(random, any(level.terrain(room.at).rough for room in rooms))


def is_common(part: object) -> bool:
    """Whether a twist, a feature or the like is one of those that every theme has."""
    return id(part) in _common_parts()


@cache
def common_sentences() -> frozenset[str]:
    """Those about ground, props and traps, and the other lines, that every theme has."""
    common = _common()
    tables = (common.lines, common.props, common.grounds, common.traps)
    return frozenset(each for table in tables for text in table.values() for each in text)


@cache
def _common_parts() -> set[int]:
    return {id(part) for _, parts in _common() if isinstance(parts, tuple) for part in parts}


def _changed(file: Path) -> int:
    return file.stat().st_mtime_ns if file.exists() else 0


@lru_cache(maxsize=32)
def _theme(file: Path, changed: int) -> DungeonTheme:
    return _read(file, _common()).model_copy(update={"id": file.stem.casefold()})


@cache
def _common() -> DungeonTheme:
    return _read(data_folder("resources") / "adventures" / f"{_COMMON}.toml", None)


def _read(file: Path, common: DungeonTheme | None) -> DungeonTheme:
    if len(text := read_text(file)) > _LONGEST:
        raise BadFile(file, f"a theme may have at most {_LONGEST:,} characters")
    try:
        fields = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        cause, _, place = str(error).partition(" (at ")
        last = f"line {text.rstrip().count(chr(10)) + 1}"
        line = place.partition(",")[0] if place.startswith("line") else last
        advice = 'Look for a missing comma or bracket, and use straight quotes (") round each text'
        raise BadFile(file, f"{cause}. {advice}", line) from None
    lists = [fields.get("names"), fields.get("words")]
    lists += [common.names, common.words] if common else []
    known = {name for some in lists if isinstance(some, Mapping) for name in some}
    try:
        own = DungeonTheme.model_validate(fields, context=known)
    except ValidationError as error:
        fault = error.errors()[0]
        field = next((s for s in reversed(fault["loc"]) if isinstance(s, str) and s[0] != "["), "")
        cause = f"“{field}”: {first_fault(error)[1]}"
        raise BadFile(file, cause, _line(text, fault["loc"], fault["input"])) from None
    theme = _merged(own, common) if common else own
    for table in ("lines", "grounds") if common else ():
        for name in sorted(getattr(own, table).keys() - getattr(common, table).keys()):
            cause = str(unknown(f"entry of [{table}]", name, set(getattr(common, table))))
            raise BadFile(file, cause, _line(text, (table, name)))
    for table in ("names", "words"):
        for name in getattr(own, table):
            if _never_ends(name, {**theme.words, **theme.names}):
                cause = f"“{name}” leads back to itself, or to more than {_MOST_BLANKS} blanks"
                raise BadFile(file, cause, _line(text, (table, name)))
    return theme


def _never_ends(name: str, lists: Mapping[str, Text]) -> bool:
    names = [name]
    for each in names:
        names += {other for text in lists.get(each, ()) for other in names_in(text)}
        if len(names) > _MOST_BLANKS:
            return True
    return False


def _line(text: str, steps: Steps, value: object = None) -> str:
    """Where a key is, or else the table that lacks it."""
    at, header = 0, None
    for step in steps:
        if isinstance(step, str):
            key = rf"(?m)(^[ \t\[]*(\w+\.)*|[{{,] *)\"?{re.escape(step)}\"?[ \t]*[=\].]"
            table = re.compile(rf"(?m)^[ \t]*\[\[[ \t]*{re.escape(step)}[ \t]*\]\]")
            if found := table.search(text, at) or re.compile(key).search(text, at):
                at, header = found.start(), table if found.re is table else None
        elif header:
            at, header = [found.start() for found in header.finditer(text, at)][step], None
    if isinstance(value, str) and value.strip():
        at = max(at, text.find(value.strip().splitlines()[0], at))
    return f"line {text.count(chr(10), 0, at) + 1}"


def _merged(own: DungeonTheme, common: DungeonTheme) -> DungeonTheme:
    """A theme adds to what is common, but its own words, villains, plots and rooms replace it."""
    fields: dict[str, Any] = {}
    for field, ours in common:
        theirs = getattr(own, field)
        if field in ("names", "words"):
            fields[field] = {**ours, **theirs}
        elif field in ("dwellers", "villains", "plots"):
            fields[field] = theirs or ours
        elif field == "rooms":
            fields[field] = theirs + tuple(
                room.model_copy(update={"beats": beats})
                for room in ours
                if (beats := tuple(b for b in room.beats if all(b not in r.beats for r in theirs)))
            )
        elif isinstance(ours, Mapping):
            fields[field] = {k: theirs.get(k, ()) + ours.get(k, ()) for k in {**ours, **theirs}}
        elif isinstance(ours, tuple):
            fields[field] = theirs + ours
    return own.model_copy(update=fields)
