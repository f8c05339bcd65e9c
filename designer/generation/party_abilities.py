"""Asking a game's rules what a party can do, away from any real map."""

from dataclasses import replace
from functools import cache

from designer.analysis.simulate.trial import Trial
from designer.engine.board.features import Spawn
from designer.engine.core.state import Table
from designer.engine.delve import lay_table
from designer.model.dungeon import Dungeon
from designer.model.grid import Box
from designer.model.level import Level
from designer.model.limits import MAX_FOOTPRINT
from designer.model.terrain import Terrain
from designer.model.things import Entrance, Monster

_HALL = Box(0, 0, 2 * MAX_FOOTPRINT, MAX_FOOTPRINT)


def bare_hall(trial: Trial, monster: Monster | None = None) -> Table:
    """The party at one end, and perhaps a monster at the other."""
    others = [monster.but(id=3, at=(0, 0))] if monster else []
    hall = Level(id=1, lit=True).changed(
        terrain=dict.fromkeys(_HALL.squares(), Terrain.FLOOR),
        put=[Entrance(id=2, at=(_HALL.right - 1, 0)), *others],
    )
    dungeon = trial.dungeon.model_copy(update={"levels": (hall,), "next_id": 4})
    return lay_table(replace(trial, dungeon=dungeon, room=None).delve(), 0)


@cache
def usual_party_searches(rules: str) -> bool:
    """Whether it has anybody who can find a secret door."""
    table = bare_hall(Trial(Dungeon(rules=rules)))
    here = table.board.areas[table.board.entrance].first
    return table.delve.rules.tactics.way_to_search(table, here) is not None


def heroes_of(trial: Trial) -> list[Spawn]:
    return [hero for hero in bare_hall(trial).delve.party if hero.entry.role == "hero"]
