"""Throwing a snowball, and the question that it puts to its target."""

from designer.engine.board.grid import distance
from designer.engine.core.choices import Choice, Option, Play, Question
from designer.engine.core.simple_actions import FigureAction
from designer.engine.core.words import phrase
from designer.engine.fight.turn import known_foes
from designer.engine.rules.awareness import wake_up
from tests.example_game.rules.harm import chill
from tests.example_game.rules.rolls import odds_of, passes
from tests.example_game.rules.state import SnowTable, Thrower

CATCH, TAKE_IT = Choice("catch"), Choice("take-it")


def _foes_in_reach(table: SnowTable, figure: Thrower) -> list[Thrower]:
    def can_hit(tile: int) -> bool:
        return any(
            tile in table.view(own) and distance(own, tile) <= table.settings.reach
            for own in figure.tiles
        )

    return [foe for foe in known_foes(table, figure) if any(map(can_hit, foe.tiles))]


def _throw(table: SnowTable, figure: Thrower, foe: Thrower) -> Play[None]:
    """A hit takes 1 Warmth. A catch sends it back at the thrower, and a dropped catch takes 2."""
    table.clock.note_activity()
    ready = not (foe.asleep or foe.helpless)
    wake_up(table, foe, figure.tile)
    if not passes(table, figure, figure.aim, "to hit", "throws a snowball at", foe):
        return
    if not ready or (yield _catch_question(table, foe)) == TAKE_IT:
        chill(table, foe, 1, figure.id)
    elif passes(table, foe, foe.mittens, "to catch", "tries to catch it and fling it back"):
        chill(table, figure, 1, foe.id)
    else:
        chill(table, foe, 2, figure.id)


def _catch_question(table: SnowTable, foe: Thrower) -> Question[Thrower, SnowTable]:
    return Question(
        table,
        foe,
        lambda: phrase("A snowball is about to hit ", foe, "!"),
        lambda: [
            Option(CATCH, "Catch it", odds=odds_of(table, foe.mittens, "to catch")),
            Option(TAKE_IT, "Take the splat"),
        ],
        topic="catch",
    )


THROW = FigureAction(
    "throw",
    "Throw at {}",
    _foes_in_reach,
    _throw,
    odds=lambda table, figure, _: odds_of(table, figure.aim, "to hit"),
)
