"""A table between rounds as plain JSON data, and back. The log is kept as its lines."""

from collections.abc import Callable, Iterator, Mapping, Set
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Annotated, Any

from pydantic import BaseModel, Field, TypeAdapter

from designer.engine.alterations import relay
from designer.engine.board import Board
from designer.engine.delve import Delve
from designer.engine.features import SECRET, Hoard
from designer.engine.lines import Began, Event, Line, Span
from designer.engine.summoning import newcomer
from designer.engine.table import MONSTERS, AnyTable, F, Facts, Table
from designer.engine.tiles import Tile
from designer.engine.witness import masked_line, perceived_ids, witnessed_line
from designer.model.entries import Role

_FIGURE_LISTS = ("party", "heroes", "monsters", "waiting", "escaped")
_KNOWN = {"locks": "locks", "traps": "traps", "stairways": "stairways", "glimpsed": "rooms"}
"""What the party knows of, and where the board keeps each."""
_PAIRS = "pairs"


@dataclass(slots=True)
class Retold(Event):
    """A line of a saved log, whose event is gone."""

    told: Line
    witnessed: Line | None

    def line(self, table: AnyTable) -> Line:
        return self.told

    def line_for_party(self, table: AnyTable, seen: Set[int]) -> Line | None:
        return self.witnessed


class Witnessed(BaseModel):
    """What the party saw of the saved log, and whom it perceived at its end."""

    lines: dict[int, Line | None]
    """By index, for those that it had otherwise or not at all."""
    figures: list[int]


class Snapshot(BaseModel):
    facts: Facts
    gates: list[tuple[int, Tile, Tile, Annotated[int, Field(ge=0, le=SECRET)]]]
    """Each one that is not as it began: its id, its two sides and its state."""
    state: Any
    figures: list[Any]
    newcomers: list[tuple[int, str, Role, str, Hoard | None]]
    ids: dict[str, list[int]]
    log: list[Line | Began]
    witnessed: Witnessed | None = None


_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def snapshot(table: AnyTable) -> dict[str, object]:
    rules, board = table.delve.rules, table.delve.original.board
    facts = Facts(**{field.name: getattr(table, field.name) for field in fields(Facts)})
    log = list(_lines(table))
    whole = Snapshot.model_construct(
        facts=facts,
        gates=[
            (*name, table.gates[index])
            for name, index in _gates(board).items()
            if table.gates[index] != board.first_states[index]
        ],
        state=_adapter(rules.state_type).dump_python(table.state, by_alias=True),
        figures=[
            _adapter(rules.figure_type).dump_python(f, by_alias=True)
            for f in table.figures.values()
        ],
        newcomers=[
            (r.id, r.name, r.entry.role, r.entry.id, r.hoard) for r in table.newcomers.values()
        ],
        ids={name: [figure.id for figure in getattr(table, name)] for name in _FIGURE_LISTS}
        | {name: list(getattr(table, name)) for name in _KNOWN},
        log=[told for told, _ in log],
        witnessed=Witnessed(
            lines={place: seen for place, (told, seen) in enumerate(log) if seen != told},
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
    gates, places = bytearray(delve.board.first_states), _gates(delve.board)
    for gate_id, near, far, now in saved.gates:
        gates[places[gate_id, near, far]] = now
    facts = {field.name: getattr(saved.facts, field.name) for field in fields(Facts)}
    state = _adapter(rules.state_type).validate_python(saved.state)
    table = Table(delve, delve.board, gates, state, **facts)
    if table.burnt or table.bridged:
        relay(table)
    table.log += _retold(saved)
    table.sightings.append(frozenset(table.seen))
    for figure_id, name, role, entry_id, hoard in saved.newcomers:
        entry = delve.catalogue.entry_called(role, entry_id)
        table.newcomers[figure_id] = newcomer(table, figure_id, name, entry, hoard)
    for figure in map(_adapter(rules.figure_type).validate_python, saved.figures):
        table.figures[table.recruit(figure.id).id] = figure
        table.occupant.update(dict.fromkeys(figure.tiles, figure))
    for name in _FIGURE_LISTS:
        setattr(table, name, [table.figures[figure] for figure in saved.ids[name]])
    for name, kept in _KNOWN.items():
        setattr(table, name, {id_: getattr(table.board, kept)[id_] for id_ in saved.ids[name]})
    for figure in (*table.heroes, *table.monsters):
        if figure.tiles[:1] != (figure.tile,) or not all(map(table.board.can_stand, figure.tiles)):
            raise ValueError(f"{figure.name} is not on the floor")
    met = (figure.id for figure in table.figures.values() if figure.met and figure.fallen)
    perceived = saved.witnessed.figures if saved.witnessed else met
    table.witnessed.append((len(table.log), frozenset(perceived)))
    return table


def _gates(board: Board) -> dict[tuple[int, Tile, Tile], int]:
    """By where they are, since a later version may put them in another order."""
    return {(gate.id, min(gate.tiles), max(gate.tiles)): gate.index for gate in board.gates}


def _lines(table: AnyTable) -> Iterator[tuple[Line | Began, Any]]:
    """Each entry of the log, as the Overfiend has it and as the party does."""
    for index, event in enumerate(table.log):
        if isinstance(event, Began):
            yield event, event
        elif line := event.line(table):
            yield line, witnessed_line(table, index)


def _retold(saved: Snapshot) -> Iterator[Event]:
    for index, entry in enumerate(saved.log):
        if isinstance(entry, Began):
            yield entry
        elif saved.witnessed:
            yield Retold(entry, saved.witnessed.lines.get(index, entry))
        else:
            yield Retold(entry, _without_monsters(entry))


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
