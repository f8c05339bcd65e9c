"""Monsters that surrender or flee once they are losing."""

from designer.engine.board.features import Spawn
from designer.engine.core.figure import F
from designer.engine.core.state import Table
from designer.engine.rules.causes import is_badly_hurt
from designer.engine.rules.characters.sides import give_in
from designer.engine.rules.characters.standing import is_beaten


def check_morale(table: Table[F]) -> None:
    """Between turns. One that has given in before, and was then attacked, fights on."""
    for spawn in table.board.wavering if table.heroes else ():
        monster = table.figures.get(spawn.id)
        if monster is None or not monster.in_sight or monster not in table.monsters:
            continue
        alert = not (monster.asleep or monster.dormant or spawn.id in table.story.yielded)
        if alert and (is_badly_hurt(table, monster) or _outnumbered(table, spawn)):
            give_in(table, monster, flees=spawn.morale == "flees")


def _outnumbered(table: Table[F], spawn: Spawn) -> bool:
    """Whether half of the enemies who were placed in its room are beaten."""
    room = table.board.areas[spawn.tiles[0]].tiles
    mates = [
        table.figures.get(mate.id)
        for mate in table.board.monsters.values()
        if mate.tiles[0] in room and not mate.is_character and not table.in_reserve(mate)
    ]
    beaten = sum(is_beaten(mate) for mate in mates if mate)
    return 2 * beaten >= len(mates) and beaten > 0
