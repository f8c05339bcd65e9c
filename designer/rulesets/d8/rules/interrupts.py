"""Prepared attacks (D8-18), and the moves that set them off."""

from collections.abc import Iterator
from typing import NamedTuple

from designer.engine.board.features import SECRET, Door
from designer.engine.board.grid import Tile, footprint
from designer.engine.core.choices import Choice, Option, Play, Question
from designer.engine.core.words import phrase
from designer.engine.rules.awareness import update_sight
from designer.engine.rules.movement import move_along
from designer.rulesets.d8.rules.attack import attack_kind, odds_against, strike
from designer.rulesets.d8.rules.state import D8Table, Fighter

ANYBODY = -1
"""For `Fighter.watching`: whoever comes within reach."""
FIRE, CANCEL = Choice("interrupt"), Choice("cancel")


class Interrupt(NamedTuple):
    """The topic of the question whether to attack a figure that has set off an interrupt."""

    mover: Fighter


def doors_covered(table: D8Table, figure: Fighter) -> Iterator[Door]:
    """The doors at which a figure could attack somebody with the weapon in its hand."""
    for door in table.board.doors.values():
        known = table.door_states[door.index] != SECRET and (
            figure.is_monster or door.id in table.known.noticed
        )
        sides = (tile for tile in door.tiles if tile not in figure.tiles)
        if known and any(attack_kind(table, figure, (tile,), figure.held) for tile in sides):
            yield door


def cancel(table: D8Table, figure: Fighter) -> None:
    figure.watching = 0
    table.say(figure, "calls off the interrupt, for 1 point")


def move(table: D8Table, figure: Fighter, path: list[Tile], manner: str = "moves") -> Play[None]:
    """Move at a point a square (D8-11), stopping for each interrupt that it sets off."""
    while path:
        watchers = [f for f in (*table.heroes, *table.monsters) if f.watching and f is not figure]
        steps = _unwatched(table, figure, path, watchers) if watchers else len(path)
        before = [figure.tile, *path][steps - 1]
        out_of_reach = [w for w in watchers if not _covers(table, w, figure, before)]
        taken = yield from move_along(table, figure, path[:steps], manner)
        figure.points = max(figure.points - taken, 0)
        update_sight(table)
        if not figure.alert or figure.tile != path[steps - 1]:
            return
        door = table.board.doors_at.get(before, {}).get(figure.tile)
        for watcher in watchers:
            near = watcher.watching == ANYBODY and watcher in out_of_reach
            if figure.alert and (near or (door and door.id == watcher.watching)):
                yield from _interrupt(table, watcher, figure)
        path = path[steps:]
        if not figure.alert or len(path) > figure.points:
            return


def _covers(table: D8Table, watcher: Fighter, mover: Fighter, tile: Tile) -> bool:
    tiles = footprint(tile, mover.size)
    return watcher.alert and bool(attack_kind(table, watcher, tiles, watcher.held))


def _unwatched(table: D8Table, figure: Fighter, path: list[Tile], watchers: list[Fighter]) -> int:
    """The steps up to the first that might set off an interrupt, as any through a door may."""
    for steps, (here, there) in enumerate(zip([figure.tile, *path], path, strict=False), 1):
        if there in table.board.doors_at.get(here, ()):
            return steps
        for watcher in (watcher for watcher in watchers if watcher.watching == ANYBODY):
            if _covers(table, watcher, figure, there) and not _covers(table, watcher, figure, here):
                return steps
    return len(path)


def _interrupt(table: D8Table, watcher: Fighter, mover: Fighter) -> Play[None]:
    """An interrupt goes off, for a point. It hits even a friend, unless cancelled (D8-R15)."""
    if not watcher.alert or not (way := attack_kind(table, watcher, mover.tiles, watcher.held)):
        return
    watcher.watching = 0
    if not watcher.points:
        table.say(watcher, "has no point left for the interrupt")
        return

    def options() -> list[Option]:
        odds = odds_against(table, watcher, mover, way)
        attack = Option(FIRE, f"Attack {mover.name} (1 point)", "figure", mover.tiles, odds)
        return [attack, Option(CANCEL, "Call it off (1 point)")]

    words = phrase("Here comes ", mover, ", and ", watcher, " is ready to interrupt.")
    choice = yield Question(table, watcher, lambda: words, options, Interrupt(mover))
    watcher.points -= 1
    if choice == CANCEL:
        cancel(table, watcher)
        return
    table.say(watcher, "interrupts", mover, private=False)
    yield from strike(table, watcher, mover, way)
