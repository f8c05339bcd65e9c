"""What a batch of runs plays. It is plain data, so that it can be sent to a worker."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from designer.analysis.simulate.excerpt import excerpt
from designer.engine.board.approach import way_to_room
from designer.engine.core.choices import Choice
from designer.engine.delve import Delve
from designer.engine.record import Record
from designer.engine.saved_state import snapshot
from designer.geometry.arrival import WayIn
from designer.model.dungeon import Dungeon
from designer.model.party import Party
from designer.rulesets import ruleset

_RUNS_A_SEED = 1_000_000


def run_seed(batch_seed: int, run: int) -> int:
    """With this seed, Play mode and `overfiend play` give that very run. Runs count from 0."""
    return batch_seed * _RUNS_A_SEED + run


@dataclass(frozen=True)
class Position:
    """A game in progress: the table as its round began, and the choices since."""

    table: dict[str, object]
    since: tuple[Choice, ...]
    chosen: bool


@dataclass(frozen=True)
class Trial:
    dungeon: Dungeon
    party: tuple[str, ...] | Party = ()
    tactics: str = "mixed"
    house_rules: tuple[str, ...] = ()
    room: int | None = None
    """The id of a room, to play only its encounter."""
    position: Position | None = None
    way_in: WayIn | None = None

    @staticmethod
    def from_here(record: Record[Any]) -> Trial:
        delve, (table, since) = record.delve, record.last_round()
        table.log.clear()
        switches = tuple(sorted(delve.house_rules.difference(delve.dungeon.house_rules)))
        position = Position(snapshot(table), tuple(since), delve.chosen)
        return Trial(delve.dungeon, delve.roster, delve.tactics, switches, delve.room, position)

    def delve(self) -> Delve[Any]:
        """Raises `Refusal` if it cannot be played."""
        rules = ruleset(self.dungeon.rules)
        delve = Delve(
            rules, self.dungeon, self.party, self.tactics, self.house_rules, self.room, self.way_in
        )
        if self.position:
            delve.chosen = self.position.chosen
        return delve

    def without_pictures(self) -> Trial:
        party = self.party.but(pictures={}) if isinstance(self.party, Party) else self.party
        return replace(self, dungeon=self.dungeon.model_copy(update={"pictures": {}}), party=party)

    def pared(self) -> Trial:
        """With no more than its runs need: no pictures, and for one room only what is near it."""
        trial = self.without_pictures()
        # A position lists the state of every door, so it needs them all.
        if self.room is None or self.position or self.way_in:
            return trial
        way = way_to_room(self.dungeon, self.room)
        return replace(trial, dungeon=excerpt(trial.dungeon, self.room, way), way_in=way)
