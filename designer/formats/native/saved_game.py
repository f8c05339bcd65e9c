"""A game in progress: its dungeon and party, its choices, and how the table stood."""

import json
import math
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from designer.content.saving import write_atomically
from designer.engine.board.grid import Tile
from designer.engine.core.choices import Choice
from designer.engine.core.state import Table
from designer.engine.delve import Delve
from designer.engine.lines import transcript
from designer.engine.record import Record, TableTime
from designer.engine.saved_state import restore, snapshot
from designer.formats.native.dungeon_file import dungeon_bytes, read_native
from designer.formats.native.envelope import Envelope, Lines, Section, fields_of
from designer.formats.native.pictures import check_pictures
from designer.formats.native.validate import check_dungeon
from designer.formats.reading import Json, faults_at
from designer.model.campaign import Count, LeftDungeon
from designer.model.errors import BadFile, Refusal
from designer.model.party import Party
from designer.rulebook.dice import RealDice
from designer.rulesets import ruleset

SUFFIX = ".delve"


def _to_format_2(game: Json) -> Json:
    """The table holds its sprung traps and its players, and a roll says how it is shown."""
    saved = game["snapshot"]
    saved["facts"]["sprung"] = saved["state"].pop("sprung", [])
    saved["facts"]["players"] = {"temper": game["tactics"]}
    for line in saved["log"]:
        for roll in (line.get("roll"), line.get("against")):
            if isinstance(roll, list):
                roll += [roll[3] == 3, False]  # Only dice with signs had three sides.
    return game


ENVELOPE = Envelope("game", [_to_format_2])

_FROM_THE_ROUND = (
    "The rules have been corrected since this game was saved, so it goes on from the start of its "
    "last round, and cannot be rewound past that."
)
_NO_REWIND = "This game goes on from where it was saved, but cannot be rewound past its last round."
_MISFITS = (ValueError, LookupError, TypeError, Refusal)
"""What may come of data that was made under other rules, or damaged."""


class Position(BaseModel):
    """How play stood. It tells a corrected rule from a log that is only worded otherwise."""

    turn: int
    gold: int
    asked: int | None
    """The figure that must choose."""
    dice: tuple[int, int]
    """How far the stream of dice has run."""
    figures: list[tuple[int, Tile, int]]
    """The id, tile and health of each one on the board."""


class SavedGame(BaseModel):
    seed: int
    tactics: str
    house_rules: list[str] = []
    room: int | None = None
    party: Party
    chosen: bool = False
    left: LeftDungeon | None = None
    """How the party had left the dungeon, if it went back to that."""
    seconds: tuple[Count, Count, Count] = (0, 0, 0)
    """At the table: in all, by hand, and what Balance would allow for those by hand."""
    for_players: bool = False
    log: list[str] = []
    choices: list[Choice] | None = None
    """From the entrance. A game that was itself resumed from a snapshot has none."""
    since: list[Choice] = []
    rolling: list[Choice] = []
    """A choice that is waiting for real dice, after the faces that it has had so far."""
    position: Position
    snapshot: dict[str, Any]
    dungeon: dict[str, Any]


def save_game(record: Record[Any], path: Path | str) -> None:
    write_atomically(path, game_bytes(record, path))


def game_bytes(record: Record[Any], path: Path | str) -> bytes:
    delve, (table, since) = record.delve, record.last_round()
    now = _played(Record(delve, record.seed, table.copy()), since)
    contents = {
        "seed": record.seed,
        "tactics": delve.tactics,
        "house_rules": sorted(delve.house_rules.difference(delve.dungeon.house_rules)),
        "room": delve.room,
        "party": fields_of(delve.roster),
        "chosen": delve.chosen,
        "left": delve.left and fields_of(delve.left),
        "seconds": [math.ceil(seconds) for seconds in record.time],
        "for_players": record.for_players,
        "log": Lines(_log(now)),
        "choices": record.settled() if record.whole else None,
        "since": since,
        "rolling": record.rolling,
        "position": _position(now).model_dump(),
        "snapshot": Section(snapshot(table)),
        "dungeon": Section(json.loads(dungeon_bytes(delve.dungeon, path))),
    }
    return ENVELOPE.wrap(contents, path)


def is_saved_game(path: Path) -> bool:
    """By how it begins, or else by its name, so that a damaged one is refused as a game."""
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                if mark := re.search(rb'"overfiend"\s*:\s*"(\w+)"', file.read(200)):
                    return mark[1] == ENVELOPE.kind.encode()
    return path.suffix.lower() == SUFFIX


def open_game(path: Path | str) -> tuple[Record[Any], str]:
    """The game, and anything that its user should be told."""
    raw = ENVELOPE.read(path)
    with faults_at(path):
        saved = SavedGame.model_validate(raw)
        check_pictures(saved.party.pictures, path)
        dungeon = read_native(saved.dungeon, path)
        rules = ruleset(dungeon.rules)
        delve = Delve(
            rules,
            dungeon,
            saved.party,
            saved.tactics,
            saved.house_rules,
            saved.room,
            left=saved.left,
        )
    delve.chosen = saved.chosen
    record, remark = _resumed(delve, saved, path)
    if record.game.table.revisions:
        check_dungeon(record.game.table.delve.dungeon, path)
    record.for_players, record.time = saved.for_players, TableTime(*saved.seconds)
    if remark != _FROM_THE_ROUND:
        with suppress(Refusal):
            record.roll_again(len(record.choices), saved.rolling)
    return record, remark


def _resumed(delve: Delve[Any], saved: SavedGame, path: Path | str) -> tuple[Record[Any], str]:
    """By the first way that works: all its choices, those of its last round, or its snapshot."""
    try:
        table = restore(delve, saved.snapshot)
        last_round = Record(delve, saved.seed, table.copy())
    except _MISFITS:
        table = None
    if saved.choices is not None:
        record = Record(delve, saved.seed, players=table.players if table else None)
        if _arrives(record, saved.choices, saved.position) and (
            _log(record) == saved.log or (table and _facts(record.last_round()[0]) == _facts(table))
        ):
            return record, ""
    if table is None:
        raise BadFile(path, "it does not suit the game's own dungeon", "snapshot")
    if _arrives(last_round, saved.since, saved.position):
        return last_round, _NO_REWIND
    table.dice.real = RealDice.NONE
    return Record(delve, saved.seed, table), _FROM_THE_ROUND


def _arrives(record: Record[Any], choices: list[Choice], position: Position) -> bool:
    """Play the choices, and say whether they still lead where they did."""
    with suppress(*_MISFITS):
        return _played(record, choices).settled() == choices and _position(record) == position
    return False


def _position(record: Record[Any]) -> Position:
    table, decision = record.game.table, record.game.decision
    health = table.delve.rules.health
    return Position(
        turn=table.clock.turn,
        gold=table.gold,
        asked=decision.figure.id if decision else None,
        dice=(table.dice.blocks, len(table.dice.pool)),
        figures=sorted((f.id, f.tile, health(table, f)) for f in (*table.heroes, *table.monsters)),
    )


def _facts(table: Table) -> dict[str, object]:
    """All that bears on how play goes on."""
    return snapshot(replace(table, deeds={}, credited_to={})) | {"log": None, "witnessed": None}


def _played(record: Record[Any], choices: list[Choice]) -> Record[Any]:
    """As far as the choices are legal."""
    try:
        for choice in choices:
            record.choose(choice)
    except Refusal:
        record.withdraw()
    return record


def _log(record: Record[Any]) -> list[str]:
    return transcript(record.game.table).split("\n")
