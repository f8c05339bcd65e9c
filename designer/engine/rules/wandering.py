"""What the monsters do while the party takes its time: some roam, and others turn up."""

from designer.engine.board.grid import NOWHERE, Tile
from designer.engine.core.figure import MONSTERS, F
from designer.engine.core.state import Table
from designer.engine.core.words import Span
from designer.engine.rules.awareness import start_fight, update_sight
from designer.engine.rules.figures import summon
from designer.engine.rules.move_range import MoveRange, dangers, window_for
from designer.engine.rules.movement import move_monster
from designer.engine.rules.routes import RouteSearch
from designer.rulebook.dice import Roll
from designer.text import listed

_STROLL = 2
"""Squares a turn."""
_LONGEST_STROLL = 12
_EARSHOT = 8
"""How many steps away wandering monsters come on the scene, if that is out of sight."""


def wander(table: Table[F], turns: int) -> None:
    """Move the roaming monsters and roll for new ones, after some turns without a fight."""
    for spawn in table.board.roamers:
        monster = table.figures[spawn.id]
        if monster.tiles and monster.is_monster and not (monster.asleep or monster.in_sight):
            _roam(table, monster, min(turns * _STROLL, _LONGEST_STROLL))
    if table.board.roamers:
        update_sight(table)
    if table.delve.wanderers:
        wanderers = table.delve.dungeon.wanderers
        table.clock.quiet += turns
        while table.clock.quiet >= wanderers.every and not table.in_fight:
            table.clock.quiet -= wanderers.every
            face = table.dice.roll(6, None, "for wandering monsters", secret=True)
            come = arrivals(table) if face <= wanderers.chance else []
            names = Span(listed([table.figures[m].name for m in come] or ["nothing"]), MONSTERS)
            words, roll = "The roll for wandering monsters brings", Roll((face,), 0, MONSTERS)
            table.rolled(words, names, roll=roll, tone="quiet", private=True)
            update_sight(table)
        table.clock.quiet %= wanderers.every


def arrivals(table: Table[F]) -> list[int]:
    """A row of the dungeon's table comes looking for the party. Gives the ids of those who fit."""
    rows = [row for row in table.delve.wanderers for _ in range(row.weight)]
    if not rows:
        return []
    row, tile = rows[table.hidden_dice.roll(len(rows)) - 1], _arrival_tile(table)
    number = row.fewest - 1 + table.hidden_dice.roll(row.most - row.fewest + 1)
    entry, come = row.entries[table.delve.rules.book.id], []
    for _ in range(number if tile else 0):
        if monster := summon(table, entry, MONSTERS, tile, treasure=True):
            monster.last_saw_hero_at = table.heroes[0].tile
            come.append(monster.id)
            start_fight(table)
    return come


def _arrival_tile(table: Table) -> Tile:
    """Somewhere that the party has been or is about to go, and cannot now see if that may be."""
    watched = frozenset[Tile]().union(*map(table.sight, table.heroes))
    best = NOWHERE
    for depth, layer in enumerate(RouteSearch(table, table.heroes[0].tile).layers()):
        unwatched = table.in_order(layer - watched)
        if unwatched and depth >= _EARSHOT // 2:
            best = unwatched[table.tie_break % len(unwatched)]
            if depth >= _EARSHOT:
                break
        elif depth and (not best or best in watched):
            best = table.first(unwatched or layer)
    return best


def _roam(table: Table[F], monster: F, allowance: int) -> None:
    """One time in three it is drawn by the party's noise."""
    ground = window_for(table, monster, allowance)
    others = ground.window.mask(tile for tile, f in table.occupant.items() if f is not monster)
    reach = MoveRange(ground, monster, allowance, others | dangers(table, ground, monster)[0])
    tile = NOWHERE
    if table.tactics_dice.roll(3) == 1:
        tile = reach.toward(ground.ring[table.heroes[0].tiles])
    if not tile and (tiles := reach.tiles()):
        tile = tiles[table.tactics_dice.roll(256) * 997 % len(tiles)]
    if path := reach.path(tile):
        move_monster(table, monster, path, "")
