"""A lone scout who keeps out of the monsters' notice, by the rolls of a game's `Obstacles`."""

from collections.abc import Iterable, Sequence

from designer.engine.board.grid import Tile
from designer.engine.core.choices import Play, played
from designer.engine.core.figure import F
from designer.engine.core.state import Table
from designer.engine.rules.awareness import update_sight
from designer.engine.rules.perception import look_about


def may_sneak(table: Table[F], hero: F) -> bool:
    """Nobody can slip out of sight while a monster is looking."""
    if hero.hidden or table.delve.rules.obstacles.sneaking_odds(table, hero) is None:
        return False
    view = table.view(hero.tile)
    return not any(m.in_sight and not m.asleep and m.tile in view for m in table.monsters)


def start_sneaking(table: Table[F]) -> None:
    """A hero who goes on alone sneaks if it can."""
    scout, *others = table.present
    escorted = any(o.peace == "escort" and o.id not in table.apart for o in table.bystanders)
    if not (others or escorted) and may_sneak(table, scout):
        table.sneaking.add(scout.id)
        scout.hidden = True


def stop_sneaking(table: Table[F], figures: Iterable[F]) -> None:
    if scouts := [one for one in figures if one.id in table.sneaking]:
        for scout in scouts:
            table.sneaking.remove(scout.id)
            scout.hidden = False
        update_sight(table)


def risk_being_heard(table: Table[F], scout: F, start: Tile, path: Sequence[Tile]) -> Play[None]:
    """One roll for going into a room, or for doing anything in view of a monster that was seen.

    A room takes a roll even if it is empty, so that the roll gives no lurker away.
    """
    if scout.down or not scout.tiles or table.in_fight:
        return
    trodden = path[: path.index(scout.tile)] if scout.tile in path else path
    views = [table.view(tile) for tile in (*trodden, scout.tile)]
    area = table.board.areas[scout.tile]
    risky = (area.room and start not in area.tiles) or any(
        monster.last_seen in view for monster in table.monsters for view in views
    )
    if risky and not (yield from played(table.delve.rules.obstacles.sneak(table, scout))):
        stop_sneaking(table, [scout])
        look_about(table, scout)
