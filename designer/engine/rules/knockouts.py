"""Heroes coming round, under the house rule that they are knocked out and never killed."""

from designer.engine.board.grid import distance, level_of
from designer.engine.core.figure import F
from designer.engine.core.state import Table
from designer.engine.rules.figures import revive
from designer.engine.rules.perception import look_about


def come_round(table: Table[F]) -> None:
    """Between fights each is helped up beside the nearest friend, so that nobody is left behind."""
    rules = table.delve.rules
    for hero in _knocked_out(table):
        helper = _nearest_friend(table, hero)
        if hero.tile not in table.board.ring(helper.tiles, table.door_states):
            hero.tile = helper.tile
        if revive(table, hero):
            rules.set_health(table, hero, rules.health_on_coming_round)
            table.say(hero, "comes round, feeling weak", tone="notable")
            look_about(table, hero)


def wake_outside(table: Table[F]) -> None:
    """As the game ends. They stay `fallen`, which is how a defeat is told from a retreat."""
    for hero in _knocked_out(table):
        table.say(hero, "comes round safe outside", tone="notable")


def _knocked_out(table: Table[F]) -> list[F]:
    return [figure for figure in table.figures.values() if figure.knocked_out]


def _nearest_friend(table: Table[F], hero: F) -> F:
    """Of those who are going on, since the hero is to go with them."""
    going = table.present
    near = [friend for friend in going if level_of(friend.tile) == level_of(hero.tile)]
    return min(near, key=lambda friend: distance(friend.tile, hero.tile), default=going[0])
