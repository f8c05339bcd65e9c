"""What those at peace do between rounds: follow the party, keep out of its way, and get hurt."""

from collections.abc import Iterator
from itertools import islice

from designer.engine.board.grid import Tile, distance, footprint, level_of
from designer.engine.core.clock import EXPLORING
from designer.engine.core.figure import MONSTERS, F
from designer.engine.core.log import Moved
from designer.engine.core.state import Table
from designer.engine.rules.awareness import see_bystanders
from designer.engine.rules.characters.parley import hold_parleys
from designer.engine.rules.characters.sides import wound
from designer.engine.rules.free_squares import has_room
from designer.engine.rules.movement import leap
from designer.engine.rules.routes import Routes
from designer.rulebook.dice import Roll

_HURT_ON = 4
"""On a d6, in every game."""
_CLOSE = 3
"""An escort keeps within so many steps of a hero."""


def settle(table: Table[F]) -> None:
    for one in table.bystanders:
        if one.peace == "escort" and one.id not in table.apart:
            _keep_up(table, one)
        elif not _is_free(table, one, one.tile):
            _step_aside(table, one)
        one.in_sight = one.peace == "escort"
    for hero in table.heroes:
        see_bystanders(table, hero, table.sight(hero))
    table.story.just_met = False
    hold_parleys(table)


def strike_escorts(table: Table[F]) -> None:
    """After a round of a fight, each monster beside an escort has a swipe at it."""
    for escort in [one for one in table.bystanders if one.peace == "escort"]:
        near = table.board.ring(escort.tiles, table.door_states).union(escort.tiles)
        for monster in list(table.monsters):
            able = monster.last_saw_hero_at and not (monster.asleep or monster.helpless)
            if able and escort.tiles and not near.isdisjoint(monster.tiles):
                face = table.dice.roll(6, monster, f"to hurt {escort.name}")
                hit, roll = face >= _HURT_ON, Roll((face,), 0, MONSTERS)
                table.rolled(
                    monster,
                    "lashes out at",
                    escort,
                    roll=roll,
                    verdict="Hurt" if hit else "Miss",
                    failed=not hit,
                    note=f"It takes a {_HURT_ON} or more",
                    private=False,
                )
                if hit:
                    wound(table, escort, monster.id)


def _is_free(table: Table[F], figure: F, tile: Tile) -> bool:
    tiles = footprint(tile, figure.size)
    others = (t for other in table.bystanders if other is not figure for t in other.tiles)
    return has_room(table, tile, figure.size) and set(tiles).isdisjoint(others)


def _is_safe(table: Table[F], figure: F, tile: Tile) -> bool:
    return tile not in table.board.trap_at and _is_free(table, figure, tile)


def _step_aside(table: Table[F], figure: F) -> None:
    places = (tile for tile in table.board.outward(figure.tile) if _is_safe(table, figure, tile))
    if tile := next(places, None):
        leap(table, figure, tile, unseen=figure.unseen)


def _steps_from(table: Table[F], hero: F) -> Iterator[tuple[int, Tile]]:
    """The squares that the party has seen near a hero, with how many steps away each is."""
    for steps, layer in enumerate(islice(Routes(table, hero.tile).safe.layers(), _CLOSE + 1)):
        for tile in table.in_order(layer & table.known.seen):
            if level_of(tile) == level_of(hero.tile) and distance(tile, hero.tile) <= steps:
                yield steps, tile


def _keep_up(table: Table[F], escort: F) -> None:
    """Behind the last hero, or in a fight as far from the monsters in sight as is close to one."""
    leader, last = table.heroes[0], table.present[-1]
    # A fight that has only just begun finds it where it was.
    wary = table.in_fight and table.clock.phase != EXPLORING
    foes = [monster.tile for monster in table.monsters if monster.in_sight and wary]

    def rank(place: tuple[int, Tile]) -> tuple[int, ...]:
        steps, tile = place
        danger = -min((distance(tile, foe) for foe in foes), default=0)
        return (
            danger,
            steps,
            tile != escort.tile,
            -distance(tile, leader.tile),
            distance(tile, escort.tile),
        )

    places = [place for place in _steps_from(table, last) if _is_safe(table, escort, place[1])]
    # With no room anywhere near, it squeezes in with the last hero.
    tile = min(places, key=rank)[1] if places else last.tile
    if tile == escort.tile or not table.board.fits(footprint(tile, escort.size)):
        return
    path = Routes(table, escort.tile).safe.path((tile,))
    if path and table.board.shafts.isdisjoint((escort.tile, *path)):
        table.log.append(Moved(escort.id, escort.tile, path, ""))
        table.place(escort, tile)
    else:
        leap(table, escort, tile)
