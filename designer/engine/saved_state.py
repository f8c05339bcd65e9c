"""A table between rounds as plain JSON data, and back. The log is kept as its lines.

Each field that is saved names its own key with `saved`, so renaming a field changes no file.
"""

from collections.abc import Callable, Iterator, Mapping, Set
from copy import copy
from dataclasses import dataclass, fields, make_dataclass, replace
from functools import cache, reduce
from typing import Annotated, Any, get_type_hints

from pydantic import BaseModel, Field, TypeAdapter

from designer.engine.board.features import SECRET, Loot
from designer.engine.board.grid import Tile
from designer.engine.core.clock import Clock
from designer.engine.core.figure import MONSTERS, F, Figure
from designer.engine.core.knowledge import Knowledge
from designer.engine.core.log import Began, LogEntry
from designer.engine.core.state import Table
from designer.engine.core.story import Story
from designer.engine.core.words import Line, Span
from designer.engine.delve import Delve
from designer.engine.redesign.apply import revised
from designer.engine.rules.doors import board_changes, rebuild_board
from designer.engine.rules.figures import newcomer
from designer.engine.witness import masked_line, perceived_ids, witnessed_line
from designer.model.entries import Role

_FIGURE_LISTS: dict[str, Callable[[Table], list[Figure]]] = {
    "party": lambda table: table.party,
    "heroes": lambda table: table.heroes,
    "monsters": lambda table: table.monsters,
    "bystanders": lambda table: table.bystanders,
    "waiting": lambda table: table.waiting,
    "escaped": lambda table: table.escaped,
}
_KNOWN: dict[str, Callable[[Table], tuple[dict[int, Any], Mapping[int, Any]]]] = {
    "locks": lambda table: (table.known.locks, table.board.locks),
    "traps": lambda table: (table.known.traps, table.board.traps),
    "stairways": lambda table: (table.known.stairways, table.board.stairways),
    "glimpsed": lambda table: (table.known.glimpsed, table.board.rooms),
}
"""What is saved as ids, by its key: those that the party knows of, and all that the board has."""
_PAIRS = "pairs"


@dataclass(slots=True)
class SavedLine(LogEntry):
    """A line of a saved log, whose event is gone."""

    logged: Line
    witnessed: Line | None

    def line(self, table: Table) -> Line:
        return self.logged

    def line_for_party(self, table: Table, seen: Set[int]) -> Line | None:
        return self.witnessed


class Witnessed(BaseModel):
    """What the party saw of the saved log, and whom it perceived at its end."""

    lines: dict[int, Line | None]
    """By index, for those that it had otherwise or not at all."""
    figures: list[int]


def _saved_fields(kind: type) -> list[Any]:
    return [each for each in fields(kind) if "alias" in each.metadata]


Facts = make_dataclass(
    "Facts",
    [
        (each.name, get_type_hints(kind)[each.name], copy(each))
        for kind in (Table, Clock, Knowledge, Story)
        for each in _saved_fields(kind)
    ],
    kw_only=True,
)
"""The `saved` fields of a table, of its clock, its knowledge and its story, side by side."""


class Snapshot(BaseModel):
    """Its field names are keys of the file."""

    facts: Facts  # type: ignore[valid-type]
    gates: list[tuple[int, Tile, Tile, Annotated[int, Field(ge=0, le=SECRET)]]]
    """Each door edge that is not as it began: its id, its two sides and its state."""
    state: Any
    figures: list[Any]
    newcomers: list[tuple[int, str, Role, str, Loot | None]]
    ids: dict[str, list[int]]
    log: list[Line | Began]
    witnessed: Witnessed | None = None


_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def snapshot(table: Table) -> dict[str, object]:
    rules, board = table.delve.rules, table.delve.original.board
    parts = table, table.clock, table.known, table.story
    facts = Facts(**{f.name: getattr(p, f.name) for p in parts for f in _saved_fields(type(p))})
    log = list(_lines(table))
    whole = Snapshot.model_construct(
        facts=facts,
        gates=[
            (*name, table.door_states[index])
            for name, index in board.door_places().items()
            if table.door_states[index] != board.first_states[index]
        ],
        state=_adapter(rules.state_type).dump_python(table.state, by_alias=True),
        figures=[
            _adapter(rules.figure_type).dump_python(f, by_alias=True)
            for f in table.figures.values()
        ],
        newcomers=[
            (r.id, r.name, r.entry.role, r.entry.id, r.loot) for r in table.newcomers.values()
        ],
        ids={key: [figure.id for figure in of(table)] for key, of in _FIGURE_LISTS.items()}
        | {key: list(of(table)[0]) for key, of in _KNOWN.items()},
        log=[logged for logged, _ in log],
        witnessed=Witnessed(
            lines={place: seen for place, (logged, seen) in enumerate(log) if seen != logged},
            figures=sorted(perceived_ids(table)),
        ),
    )
    data = whole.model_dump(by_alias=True)
    # A saved line has its party's version beside it, so its spans need no ids.
    for line in (*data["log"], *data["witnessed"]["lines"].values()):
        if line and "words" in line:
            line["words"] = [span[:3] for span in line["words"]]
    return {name: _encoded(part) for name, part in data.items()}


def restore(delve: Delve[F], data: object) -> Table[F]:
    """Raises `ValueError` or `LookupError` if the data does not suit the delve."""
    rules, saved = delve.rules, Snapshot.model_validate(_decoded(data))
    delve = reduce(revised, saved.facts.revisions, delve)  # type: ignore[attr-defined]
    door_states, places = bytearray(delve.board.first_states), delve.board.door_places()
    for door, near, far, now in saved.gates:
        door_states[places[door, near, far]] = now

    def facts_of(kind: type) -> dict[str, Any]:
        return {each.name: getattr(saved.facts, each.name) for each in _saved_fields(kind)}

    table: Table[F] = Table(
        delve=delve,
        board=delve.board,
        settings=delve.settings,
        state=_adapter(rules.state_type).validate_python(saved.state),
        clock=Clock(**facts_of(Clock)),
        known=Knowledge(**facts_of(Knowledge)),
        story=Story(**facts_of(Story)),
        door_states=door_states,
        **facts_of(Table),
    )
    if any(board_changes(table)):
        rebuild_board(table)
    table.log += _saved_lines(saved)
    table.known.described.update(e.room for e in saved.log if isinstance(e, Line) and e.room)
    table.known.described.update(table.known.entered)
    table.known.sightings.append(frozenset(table.known.seen))
    for figure_id, name, role, entry_id, loot in saved.newcomers:
        entry = delve.catalogue.entry_called(role, entry_id)
        table.newcomers[figure_id] = newcomer(table, figure_id, name, entry, loot)
    for figure in map(_adapter(rules.figure_type).validate_python, saved.figures):
        table.figures[table.spawn(figure.id).id] = figure
        table.occupant.update(dict.fromkeys(() if figure.peace else figure.tiles, figure))
    for key, figures_of in _FIGURE_LISTS.items():
        figures_of(table).extend(table.figures[figure] for figure in saved.ids.get(key, ()))
    for key, things_of in _KNOWN.items():
        known, on_board = things_of(table)
        known.update((thing, on_board[thing]) for thing in saved.ids[key])
    for figure in (*table.heroes, *table.monsters, *table.bystanders):
        if figure.tiles[:1] != (figure.tile,) or not all(map(table.board.can_stand, figure.tiles)):
            raise ValueError(f"{figure.name} is not on the floor")
    met = (figure.id for figure in table.figures.values() if figure.met and figure.fallen)
    perceived = saved.witnessed.figures if saved.witnessed else met
    table.witnessed.append((len(table.log), frozenset(perceived)))
    return table


def _lines(table: Table) -> Iterator[tuple[Line | Began, Any]]:
    """Each entry of the log, as the Overfiend has it and as the party does."""
    for index, event in enumerate(table.log):
        if isinstance(event, Began):
            yield event, event
        elif line := event.line(table):
            yield line, witnessed_line(table, index)


def _saved_lines(saved: Snapshot) -> Iterator[LogEntry]:
    for index, entry in enumerate(saved.log):
        if isinstance(entry, Began):
            yield entry
        elif saved.witnessed:
            yield SavedLine(entry, saved.witnessed.lines.get(index, entry))
        else:
            yield SavedLine(entry, _without_monsters(entry))


def _without_monsters(line: Line) -> Line | None:
    """For a file that does not say which monsters the party saw. None of them is named."""
    unknown = Span("", MONSTERS, figure=1)
    words = tuple(unknown if span.side == MONSTERS else span for span in line.words)
    return masked_line(replace(line, words=words), frozenset())


def _encoded(value: object) -> object:
    """JSON has no sets, and no keys but text."""
    if isinstance(value, Mapping):
        if all(isinstance(key, str) for key in value) and _PAIRS not in value:
            return {key: _encoded(item) for key, item in value.items()}
        return {_PAIRS: _encoded(list(value.items()))}
    if isinstance(value, set | frozenset):
        return _encoded(sorted(value))
    return [_encoded(item) for item in value] if isinstance(value, list | tuple) else value


def _decoded(value: object) -> object:
    if isinstance(value, dict):
        if _PAIRS in value:
            pairs = value[_PAIRS]
            return {tuple(k) if isinstance(k, list) else k: _decoded(item) for k, item in pairs}
        return {key: _decoded(item) for key, item in value.items()}
    return [_decoded(item) for item in value] if isinstance(value, list) else value
