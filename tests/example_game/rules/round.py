"""The round of a fight."""

from designer.engine.core.action import by_verb
from designer.engine.core.choices import Play
from designer.engine.core.log import begin
from designer.engine.fight.moves import MOVES
from designer.engine.fight.turn import FightTurn, lose_track
from tests.example_game.rules.attack import THROW
from tests.example_game.rules.items import DRINK
from tests.example_game.rules.state import SnowTable, Thrower


class SnowTurn(FightTurn[Thrower, SnowTable]):
    actions = by_verb(THROW, DRINK, *MOVES)


def play_round(table: SnowTable) -> Play[None]:
    """The quickest go first, whichever side they are on. Children win a tie."""
    begin(table, 0)
    for figure in sorted([*table.heroes, *table.monsters], key=lambda each: -each.move):
        if table.clock.is_ambush and not (figure.is_monster or figure.forewarned):
            continue
        start = figure.tile
        yield from SnowTurn(table, figure, figure.move).play()
        if figure.is_monster:
            lose_track(table, figure, start)
